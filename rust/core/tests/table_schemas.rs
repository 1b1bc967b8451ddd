//! The schemas in data/ and the field lists in docs/ are made from the types.
//! After changing one, run `UPDATE=1 cargo test -p enemy-attacks-core --test table_schemas`.

use std::path::PathBuf;
use std::{env, fs};

use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::{Roster, Table};
use serde_json::Value;

const START: &str = "<!-- fields: ";
const END: &str = "<!-- end -->";

fn place(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "..", file].iter().collect()
}

fn read(file: &str) -> String {
    fs::read_to_string(place(file)).unwrap_or_default().replace("\r\n", "\n")
}

#[track_caller]
fn check_is_current(file: &str, expected: &str) {
    if env::var_os("UPDATE").is_some() {
        fs::write(place(file), expected).unwrap();
    }
    let command = "UPDATE=1 cargo test -p enemy-attacks-core --test table_schemas";
    assert!(read(file) == expected, "{file} is behind the types: run `{command}`");
}

#[test]
fn the_schemas_match_the_types() {
    check_is_current(
        "data/enemy_attacks.schema.json",
        &format!("{:#}\n", Table::format().schema()),
    );
    check_is_current(
        "data/enemy_logics.schema.json",
        &format!("{:#}\n", Logics::format().schema()),
    );
}

#[test]
fn the_reference_lists_every_field_as_the_types_have_it() {
    let attacks = with_field_lists("docs/tables.md", Table::format().schema());
    assert!(attacks.contains("| `windup_frac` | 0 to 1 | `0.35` |"));
    check_is_current("docs/tables.md", &attacks);
    let logics = with_field_lists("docs/patrol.md", Logics::format().schema());
    assert!(logics.contains("| `alert_duration` | 0 or more | `0.3` |"));
    check_is_current("docs/patrol.md", &logics);
}

fn with_field_lists(file: &str, schema: &Value) -> String {
    let page = read(file);
    let mut parts = page.split(START);
    let mut expected = parts.next().unwrap().to_owned();
    for part in parts {
        let (pointer, rest) = part.split_once(" -->").unwrap();
        let object = pointer.split('.').fold(schema, |schema, step| match step {
            "table" => schema,
            "*" => &schema["additionalProperties"],
            "[]" => &schema["items"],
            key => &schema["properties"][key],
        });
        let rows = rows(object, "", pointer.contains("archetypes") || pointer.contains("attack"));
        let heading = "| Key | Holds | Default | Meaning |\n|---|---|---|---|";
        let rest = rest.split_once(END).unwrap().1;
        expected += &format!("{START}{pointer} -->\n{heading}\n{rows}{END}{rest}");
    }
    expected
}

#[test]
fn the_examples_of_the_reference_are_sound() {
    let page = read("docs/tables.md");
    let examples: Vec<_> =
        page.split("```json\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(Table::validate(example.as_bytes(), &Roster::default()).diagnostics, []);
    }
}

fn rows(object: &Value, prefix: &str, with_inner: bool) -> String {
    let mut text = String::new();
    for (key, field) in object["properties"].as_object().unwrap() {
        let schema = field["anyOf"].get(0).unwrap_or(field);
        let default = match &field["default"] {
            Value::Null => String::new(),
            rows if rows[0].is_object() => String::new(),
            value => format!("`{}`", value.to_string().trim_end_matches(".0")),
        };
        let meaning = field["description"].as_str().unwrap().replace('\n', " ");
        text += &format!("| `{prefix}{key}` | {} | {default} | {meaning} |\n", holds(schema));
        if with_inner && schema["properties"].is_object() {
            text += &rows(schema, &format!("{prefix}{key}."), true);
        }
    }
    text
}

fn holds(schema: &Value) -> String {
    if let Some(choices) = schema["oneOf"].as_array() {
        let names = choices.iter().map(|it| format!("`{}`", it["const"].as_str().unwrap()));
        return names.collect::<Vec<_>>().join(", ");
    }
    let (least, most) = (&schema["minimum"], &schema["maximum"]);
    let range = match (least.as_f64() == Some(-1e6), most.as_f64() == Some(1e6)) {
        (true, _) => "number".into(),
        (false, true) => format!("{least} or more"),
        (false, false) if least == most => least.to_string(),
        (false, false) => format!("{least} to {most}"),
    };
    match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
        Some("number" | "integer") => range,
        Some("string") if schema["format"] == "color" => "colour".into(),
        Some("string") => "text".into(),
        Some("boolean") => "flag".into(),
        Some("array") => "list".into(),
        Some(other) => other.into(),
        None => "anything".into(),
    }
}
