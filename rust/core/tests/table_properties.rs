//! What holds of reading any file at all. `scripts/fuzz` searches further.

mod reading;

use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::Table;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use reading::check_reading;
use serde_json::{Value, json};

const TABLES: [&str; 2] = [
    include_str!("../../../data/enemy_attacks.json"),
    include_str!("../../../data/enemy_logics.json"),
];

/// Values for a `schema`: mostly of the right type, and often out of range or at odds.
fn values(schema: &Value) -> BoxedStrategy<Value> {
    let names = || select(&["a", "b", "barta", "Shooter", "ff8066", "\u{1b}[0m", ""][..]);
    let is = |name: &str| schema["type"].to_string().contains(name);
    let alternatives = schema["oneOf"].as_array().or(schema["anyOf"].as_array());
    let fitting = if let Some(alternatives) = alternatives {
        prop::strategy::Union::new(alternatives.iter().map(values)).boxed()
    } else if let Some(properties) = schema["properties"].as_object() {
        let chance = (4.0 / properties.len() as f64).min(0.7);
        let member = |(key, schema): (&String, &Value)| {
            let is_needed = ["enemies", "logics", "attacks"].contains(&key.as_str());
            let chance = if is_needed { 0.99 } else { chance };
            prop::option::weighted(chance, (Just(key.clone()), values(schema)))
        };
        let members = properties.iter().filter(|(key, _)| *key != "schema_version").map(member);
        members.collect::<Vec<_>>().prop_map(|it| it.into_iter().flatten().collect()).boxed()
    } else if is("object") {
        let member = (names(), values(&schema["additionalProperties"]));
        prop::collection::vec(member, 0..4).prop_map(Value::from_iter).boxed()
    } else if is("array") {
        prop::collection::vec(values(&schema["items"]), 0..4).prop_map(Value::from).boxed()
    } else if is("number") || is("integer") {
        select(&[0.0, 0.01, 0.5, 1.0, 1.0, 3.0, 1e6][..]).prop_map(Value::from).boxed()
    } else if is("boolean") {
        any::<bool>().prop_map(Value::from).boxed()
    } else if schema["const"].is_string() {
        Just(schema["const"].clone()).boxed()
    } else {
        names().prop_map(Value::from).boxed()
    };
    let wrong =
        select(vec![json!(null), json!(-1), json!(1e300), json!("2"), json!([[]]), json!({})]);
    prop_oneof![20 => fitting, 1 => wrong].boxed()
}

/// A shipped table with a few of its bytes replaced.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        ["", "\"", ",", "{", "]", "/*", "//", "\\ud800", "-", "e9", "\r", "\0", "é", "null"];
    let piece = prop_oneof![
        4 => select(pieces.to_vec()).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 0..3),
    ];
    let damage = prop::collection::vec((any::<Index>(), 0..4_usize, piece), 1..4);
    (select(&TABLES[..]), damage).prop_map(|(table, damage)| {
        let mut bytes = Vec::from(table);
        for (place, length, piece) in damage {
            let start = place.index(bytes.len() - length);
            bytes.splice(start..start + length, piece);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn any_bytes_give_a_sound_table_or_an_error(bytes in prop::collection::vec(any::<u8>(), 0..64)) {
        check_reading(&bytes);
    }

    #[test]
    fn a_damaged_table_gives_a_sound_table_or_an_error(bytes in damaged()) {
        check_reading(&bytes);
    }

    #[test]
    fn any_3d_values_give_a_sound_table_or_an_error(table in values(Table::format().schema())) {
        check_reading(format!("{table:#}").as_bytes());
    }

    #[test]
    fn any_2d_values_give_a_sound_table_or_an_error(table in values(Logics::format().schema())) {
        check_reading(format!("{table:#}").as_bytes());
    }
}
