//! The parts of the table's schema that the room goes by.

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::table::Table;
use serde_json::Value;

/// Of the key `key` at the top of the file.
pub fn top(key: &str) -> &'static Value {
    &Table::format().schema()["properties"][key]
}

/// Of one member of `enemies`, `archetypes` or `techniques`.
pub fn member(section: &str) -> &'static Value {
    &top(section)["additionalProperties"]
}

pub fn attack() -> &'static Value {
    &member("enemies")["properties"]["attacks"]["items"]
}

/// Of one boss of a boss table.
pub fn boss() -> &'static Value {
    &Bosses::format().schema()["properties"]["bosses"]["additionalProperties"]
}

pub fn is_object(schema: &Value) -> bool {
    schema["properties"].is_object()
}

pub fn has_type(schema: &Value, name: &str) -> bool {
    let types = &schema["type"];
    types == name || types.as_array().is_some_and(|types| types.iter().any(|it| it == name))
}
