//! The built-in presets, and which of them a table's own replace.

use once_cell::sync::Lazy;
use serde_json::Value;

use super::built_in;
use crate::json::words::folded;
use crate::json::{Object, Path};

static FIRST: Lazy<Object> = Lazy::new(|| built_in(include_str!("../archetypes.json")));
/// A table that is older than these may have a preset of its own by one of their names. So none
/// extends another.
pub static GENERAL: Lazy<Object> = Lazy::new(|| built_in(include_str!("../general_presets.json")));

/// The built-in presets of a table whose section `archetypes` is `own`.
pub fn built_in_beside(own: Option<&Value>) -> Object {
    let mut general = GENERAL.clone();
    for (name, preset) in own.and_then(Value::as_object).into_iter().flatten() {
        let name = folded(name);
        if preset.is_object() && preset["extends"].as_str().is_none_or(|it| folded(it) != name) {
            general.shift_remove(&name);
        }
    }
    FIRST.clone().into_iter().chain(general).collect()
}

/// Gives a preset's `max_range` to its rows of its own kind only, so that an archer's kick is not
/// begun from a bowshot away.
pub fn give_range(preset_attack: &mut Object, rows: &mut [(Path, Object)]) {
    let Some(kind) = preset_attack.get("kind").and_then(Value::as_str).map(folded) else { return };
    let Some(range) = preset_attack.shift_remove("max_range") else { return };
    for (_, row) in rows {
        let is_of_kind =
            row.get("kind").and_then(Value::as_str).is_none_or(|it| folded(it) == kind);
        if is_of_kind && !row.contains_key("hit_reach") {
            row.entry("max_range").or_insert(range.clone());
        }
    }
}
