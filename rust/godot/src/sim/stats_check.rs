//! Warnings of stats that would be passed over in silence.

use godot::prelude::*;

use crate::convert::{to_number, to_text};
use crate::registry;
use crate::warnings::Warnings;

const NAMES: [&str; 2] = ["id", "model_id"];
const NUMBERS: [&str; 7] = [
    "hp_base",
    "attack_base",
    "move_speed",
    "attack_range",
    "detection_range",
    "attack_cooldown",
    "collision_radius",
];

/// Logs each fault of `data` once. It runs the resource's getters.
pub fn warn(data: &Gd<Resource>, warnings: &Warnings) {
    let fields = NAMES.into_iter().chain(NUMBERS).map(|field| (field, data.get(field)));
    let fields: Vec<_> = fields.filter(|(_, value)| !value.is_nil()).collect();
    if fields.is_empty() {
        warnings.once(format!(
            "The enemy_data {} has none of the fields that a brain reads, so the default stats are \
             used. Give it some of: {}, {}.",
            describe(data),
            NAMES.join(", "),
            NUMBERS.join(", "),
        ));
    }
    for (field, value) in fields {
        let (fits, wanted) = match NAMES.contains(&field) {
            true => (is_name(&value), "a String"),
            false => (to_number(&value).is_some(), "an int or a float"),
        };
        if !fits {
            warnings.once(format!(
                "The stat {field} of the enemy_data {} is of the type {}, which a brain cannot use. \
                 Make it {wanted}.",
                describe(data),
                godot::global::type_string(value.get_type().ord().into()),
            ));
        } else if field == "id" {
            warn_of_near_id(&to_text(&value), warnings);
        }
    }
}

/// An int may be a game's enum of enemies.
fn is_name(value: &Variant) -> bool {
    matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME | VariantType::INT)
}

/// An id with no entry is no fault, unless it is so like an entry's that it was meant for it.
fn warn_of_near_id(id: &str, warnings: &Warnings) {
    let table = registry::table();
    if table.enemies.contains_key(id) {
        return;
    }
    if let Some(meant) = table.enemies.keys().find(|known| letters(known).eq(letters(id))) {
        warnings.once(format!(
            "The attack table has no enemy {id:?}, so it gets one basic swing. It has {meant:?}: \
             spell the two alike, in case and spaces too."
        ));
    }
}

fn letters(id: &str) -> impl Iterator<Item = char> {
    id.chars().filter(|&it| !it.is_whitespace() && it != '_').flat_map(char::to_lowercase)
}

/// By its file, or else its script's, so that many of a kind share one warning.
fn describe(data: &Gd<Resource>) -> String {
    let script = data.get_script().map(|script| script.get_path());
    match [Some(data.get_path()), script].into_iter().flatten().find(|path| !path.is_empty()) {
        Some(path) => format!("from {path}"),
        None => format!("of the class {}", data.get_class()),
    }
}
