//! Lists, maps, pairs, optional objects and unions, at any depth.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use enemy_attacks_json::{Audience, Document, Format, Loaded, Path, layer, read};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct Show {
    /// In order.
    acts: Vec<Act>,
    /// By name.
    props: BTreeMap<String, Prop>,
}

#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct Act {
    cues: Vec<Cue>,
    cast: Vec<String>,
    /// From and to.
    #[schemars(inner(range(min = 0, max = 1)))]
    dark: Option<[f64; 2]>,
    size: Option<Size>,
    exit: Option<Exit>,
    lamp: Option<Lamp>,
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
struct Cue {
    at: f64,
    #[serde(flatten)]
    verb: Verb,
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Verb {
    /// A lamp to turn on.
    Light(Lamp),
    /// A line to say.
    Say(String),
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
struct Lamp {
    /// Its power.
    #[schemars(range(min = 0))]
    max_watts: f64,
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
struct Prop {
    /// In kilograms.
    weight: f64,
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
enum Size {
    Named(Named),
    Metres(f64),
    Box { box_width: f64 },
    Ball { radius: f64 },
    Several(Vec<f64>),
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
enum Exit {
    Named(Named),
    Door(String),
}

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Named {
    Small,
    VeryLarge,
}

static FORMAT: LazyLock<Format> = LazyLock::new(Format::of::<Show>);

fn outcome(loaded: Loaded<Show>) -> (Value, Vec<String>) {
    let messages =
        loaded.diagnostics.iter().map(|it| format!("{} {}: {}", it.line, it.path, it.message));
    (json!(loaded.value), messages.collect())
}

/// The first act of a show that has only `act`, and the messages.
fn act(act: &str) -> (Value, Vec<String>) {
    let (show, messages) = outcome(read(format!(r#"{{"acts": [{act}]}}"#).as_bytes()));
    (show["acts"][0].clone(), messages)
}

fn path(text: &str) -> Path {
    Path::parse(text).unwrap()
}

#[test]
fn a_faulty_item_of_a_nested_list_is_left_out_with_a_message_at_its_line() {
    let (act, messages) = act(r#"{ "cues": [
        { "at": 1, "say": "first" },
        7,
        { "at": 2, "light": { "max_watts": -5 } },
        { "say": "no time" },
        { "at": 3 },
        { "at": 4, "say": "both", "light": { "max_watts": 1 } },
        { "At": "5", "Light": { "Max-Watts": 60 } }
    ] }"#);
    let kept =
        json!([{ "at": 1.0, "say": "first" }, { "at": 5.0, "light": { "max_watts": 60.0 } }]);
    assert_eq!(act["cues"], kept);
    let expected = [
        "3 acts[0].cues[1]: expected an object, found the number 7: it is left out",
        "4 acts[0].cues[2].light.max_watts: -5 is negative: it is left out",
        "5 acts[0].cues[3].at: \"at\" is missing: it is left out",
        "6 acts[0].cues[4]: a key is missing: it is left out",
        "7 acts[0].cues[5].light: \"light\" cannot stand beside \"say\": it is left out",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn a_faulty_string_is_left_out_of_its_list() {
    let (act, messages) = act("{ \"cast\": [\"Ann\",\n3, \"Bo\"] }");
    assert_eq!(act["cast"], json!(["Ann", "Bo"]));
    assert_eq!(messages, ["2 acts[0].cast[1]: expected text, found the number 3: it is left out"]);
}

#[test]
fn a_pair_stands_or_falls_as_one() {
    assert_eq!(act(r#"{ "dark": [0, "0.5"] }"#).0["dark"], json!([0.0, 0.5]));
    for (pair, words) in [("[0]", "number of values: 1"), ("[0, 2]", "dark[1]: 2 is above")] {
        let (act, messages) = act(&format!(r#"{{ "dark": {pair} }}"#));
        assert!(
            act.is_null() && messages.len() == 1 && messages[0].contains(words),
            "{messages:?}"
        );
    }
}

#[test]
fn an_optional_object_may_be_null_but_not_incomplete() {
    assert_eq!(act(r#"{ "lamp": null }"#).1, [""; 0]);
    let missing = "1 acts[0].lamp.max_watts: \"max_watts\" is missing: it is left out";
    assert_eq!(act(r#"{ "lamp": {} }"#), (Value::Null, vec![missing.into()]));
}

#[test]
fn a_faulty_member_of_a_map_is_left_out() {
    let file = "{ \"props\": {\n\"hat\": {},\n\"cane\": 1,\n\"Cup\": { \"Weight\": 2 } } }";
    let (show, messages) = outcome(read(file.as_bytes()));
    assert_eq!(show["props"], json!({ "Cup": { "weight": 2.0 } }));
    let expected = [
        "2 props.hat.weight: \"weight\" is missing: it is left out",
        "3 props.cane: expected an object, found the number 1",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn every_alternative_of_a_union_is_read() {
    for (key, written, meant) in [
        ("size", json!("Very-Large"), json!("very_large")),
        ("size", json!(2), json!(2.0)),
        ("size", json!("2"), json!(2.0)),
        ("size", json!({ "Box Width": 3 }), json!({ "box_width": 3.0 })),
        ("size", json!({ "radius": "4" }), json!({ "radius": 4.0 })),
        ("size", json!([1, "2"]), json!([1.0, 2.0])),
        ("exit", json!("small"), json!("small")),
        ("exit", json!("trapdoor"), json!("trapdoor")),
    ] {
        let (act, messages) = act(&json!({ key: written }).to_string());
        assert_eq!((&act[key], messages), (&meant, vec![]));
    }
}

#[test]
fn a_value_that_fits_no_alternative_names_them_all() {
    let messages = act(r#"{ "size": true }"#).1;
    let all = "expected a name or a number or a list or an object, found true";
    assert!(messages[0].contains(all), "{messages:?}");
    assert!(act(r#"{ "size": "smal" }"#).1[0].contains("unknown value \"smal\""));
}

#[test]
fn an_inherited_list_is_pruned_too_and_its_fault_is_told_once() {
    let file =
        br#"{ "acts": [{ "cast": ["Ann", 3], "lamp": { "max_watts": 1 } }, { "dark": [0, 1] }] }"#;
    let loaded = FORMAT.read(file, Audience::Game, |mut root, findings| {
        let rows = layer::take_rows(&mut root, &Path::root(), "acts");
        let acts = rows.iter().map(|(path, row)| {
            let act = findings.typed(path, layer::merged(&rows[0].1, row));
            act.filter(|_| !findings.has_error(path))
        });
        Some(Show { acts: acts.collect::<Option<_>>()?, ..Show::default() })
    });
    let (show, messages) = outcome(loaded);
    assert_eq!((&show["acts"][1]["cast"], messages.len()), (&json!(["Ann"]), 1));
    assert_eq!(show["acts"][1]["lamp"], json!({ "max_watts": 1.0 }));
}

#[test]
fn edits_reach_any_depth_however_the_keys_are_spelled() {
    let file = r#"{ "acts": [{ "Cues": [{ "at": 1, "Light": { "Max-Watts": 5 } }], "size": { "Box-Width": 1 } }] }"#;
    let mut document = Document::parse(file.as_bytes(), &FORMAT).unwrap();
    document.set(&path("acts[0].cues[0].light.max_watts"), &json!(9)).unwrap();
    document.set(&path("acts[0].size.box_width"), &json!(2)).unwrap();
    document.insert(&path("acts[0].cues[1]"), &json!({ "at": 2, "say": "hi" })).unwrap();
    document.set(&path("acts[0].dark"), &json!([0, 0.5])).unwrap();
    document.set(&path("acts[0].dark[0]"), &json!(0.25)).unwrap();
    document.set(&path("props.hat.weight"), &json!(1)).unwrap();
    let expected = r#"{ "acts": [{ "Cues": [{ "at": 1, "Light": { "Max-Watts": 9 } }, { "at": 2, "say": "hi" }], "size": { "Box-Width": 2 }, "dark": [0.25, 0.5] }], "props": { "hat": { "weight": 1 } } }"#;
    assert_eq!(document.text(), expected);
}

#[test]
fn no_edit_loses_a_comment() {
    let file = "{\n  \"acts\": [\n    {\n      \"cues\": [\n        // none yet\n      ],\n      \
        \"dark\": [0, /* dusk */ 1],\n      \"cast\": /* all */ [\"a\", // lead\n\"b\"]\n    }\n  ]\n}";
    for place in ["acts", "acts[0]", "acts[0].cues", "acts[0].dark", "acts[0].cast"].map(path) {
        for new in [None, Some(json!([])), Some(json!([0.5, 1])), Some(json!([{ "at": 1 }]))] {
            let mut document = Document::parse(file.as_bytes(), &FORMAT).unwrap();
            match &new {
                Some(new) => document.set(&place, new).unwrap(),
                None => document.remove(&place).unwrap(),
            }
            assert_eq!(document.get(&place), new);
            for comment in ["// none yet", "/* dusk */", "/* all */", "// lead"] {
                assert_eq!(document.text().matches(comment).count(), 1, "{}", document.text());
            }
        }
    }
}

#[test]
fn the_reference_lists_nested_keys() {
    let reference = FORMAT.reference("", true).unwrap();
    for row in [
        "| `acts[].cues[].light` | object |  | A lamp to turn on. |",
        "| `acts[].cues[].light.max_watts` | 0 or more |  | Its power. |",
        "| `acts[].dark` | pair |  | From and to. |",
        "| `acts[].exit` | `small`, `very_large` or text |",
        "| `acts[].size.radius` | number |",
        "| `props.*.weight` | number |  | In kilograms. |",
    ] {
        assert!(reference.contains(row), "no {row} in\n{reference}");
    }
    assert!(FORMAT.reference("acts.[].lamp", false).unwrap().contains("| `max_watts` |"));
    assert_eq!(FORMAT.reference("acts.[].cast", false), None);
}

#[test]
fn bytes_that_are_not_text_are_refused_with_their_cause() {
    let utf_32: Vec<_> = "\u{feff}{}".chars().flat_map(|it| u32::from(it).to_le_bytes()).collect();
    for (bytes, words) in [
        (&b"{\n\"\xe9\": 1}"[..], "2 : byte 0xe9 is not UTF-8"),
        (b"\xef\xbb\xbf{\n\"\xe9\": 1}", "2 : byte 0xe9 is not UTF-8"),
        (b"\xff\xfe{\0\n\0}", "2 : the file is neither UTF-8 nor UTF-16"),
        (&utf_32, "1 : the file is neither UTF-8 nor UTF-16"),
    ] {
        let (show, messages) = outcome(read(bytes));
        assert!(show.is_null() && messages[0].starts_with(words), "{messages:?}");
    }
}
