//! A format's keys as a table in Markdown, for its manual.

use serde_json::Value;

use super::shape::{list, types};
use super::{Format, MAX_NUMBER};

impl Format {
    /// A row for each key of the object at `place`, and with `nested` for each key inside those.
    ///
    /// `place` is keys joined by dots, with `*` for any member of a map and `[]` for any item of a
    /// list, as in `books.*.chapters.[]`. `None` if the format has no object with keys there.
    pub fn reference(&self, place: &str, nested: bool) -> Option<String> {
        let mut steps = place.split('.').filter(|step| !step.is_empty());
        let object = steps.try_fold(self.schema(), |schema, step| match step {
            "*" => part(schema, "additionalProperties"),
            "[]" => part(schema, "items"),
            key => part(schema, "properties")?.get(key),
        })?;
        let heading = "| Key | Holds | Default | Meaning |\n|---|---|---|---|\n";
        Some(heading.to_owned() + &rows(object, "", nested)?)
    }
}

/// `schema` and every alternative in it, but for `null`.
fn alternatives(schema: &Value) -> Vec<&Value> {
    let inner = ["oneOf", "anyOf", "allOf"].into_iter().flat_map(|key| list(&schema[key]));
    let all = [schema].into_iter().chain(inner.flat_map(alternatives));
    all.filter(|it| it["type"] != "null").collect()
}

fn part<'s>(schema: &'s Value, key: &str) -> Option<&'s Value> {
    alternatives(schema).into_iter().map(|it| &it[key]).find(|it| it.is_object())
}

fn rows(object: &Value, prefix: &str, nested: bool) -> Option<String> {
    let mut text = String::new();
    let records = alternatives(object).into_iter().filter_map(|it| it["properties"].as_object());
    for (key, field) in records.flatten() {
        let default = match &field["default"] {
            Value::Null => String::new(),
            Value::Array(rows) if rows.iter().any(Value::is_object) => String::new(),
            value => format!("`{}`", value.to_string().trim_end_matches(".0")),
        };
        let meaning = field["description"].as_str().unwrap_or_default().replace('\n', " ");
        text += &format!("| `{prefix}{key}` | {} | {default} | {meaning} |\n", holds(field));
        let inside = [
            (Some(field), "."),
            (part(field, "items"), "[]."),
            (part(field, "additionalProperties"), ".*."),
        ];
        for (inner, joint) in inside.into_iter().filter(|_| nested) {
            text.extend(inner.and_then(|it| rows(it, &format!("{prefix}{key}{joint}"), true)));
        }
    }
    (!text.is_empty()).then_some(text)
}

fn holds(field: &Value) -> String {
    let (mut names, mut kinds) = (Vec::new(), Vec::new());
    for schema in alternatives(field) {
        let constants = list(&schema["enum"]).iter().chain([&schema["const"]]);
        let count = names.len();
        names.extend(constants.filter_map(Value::as_str).map(|name| format!("`{name}`")));
        if names.len() == count {
            kinds.extend(types(schema).filter(|it| *it != "null").map(|it| kind(it, schema)));
        }
    }
    kinds.dedup();
    if !names.is_empty() {
        kinds.insert(0, names.join(", "));
    }
    if kinds.is_empty() { "anything".into() } else { kinds.join(" or ") }
}

fn kind(name: &str, schema: &Value) -> String {
    let (least, most) = (&schema["minimum"], &schema["maximum"]);
    match name {
        "number" | "integer" if least.as_f64().is_none_or(|it| it == -MAX_NUMBER) => {
            "number".into()
        }
        "number" | "integer" if most.as_f64().is_none_or(|it| it == MAX_NUMBER) => {
            format!("{least} or more")
        }
        "number" | "integer" if least == most => least.to_string(),
        "number" | "integer" => format!("{least} to {most}"),
        "string" if schema["format"] == "color" => "colour".into(),
        "string" => "text".into(),
        "boolean" => "flag".into(),
        "array" if schema["minItems"] == 2 && schema["maxItems"] == 2 => "pair".into(),
        "array" => "list".into(),
        other => other.into(),
    }
}
