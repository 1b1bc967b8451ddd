//! What the room's boss tools need: a boss's phases and parts, and its places in the file.

use enemy_attacks_core::table::AnchorsFrom;
use serde_json::{Value, json};

use super::enemy_rows::EnemyRows;

/// `None` for an enemy that is no boss.
pub fn staging(enemy: &EnemyRows) -> Option<Value> {
    let traits = &enemy.kit.entry().traits;
    if traits.phases.is_empty() && !enemy.is_of_bosses {
        return None;
    }
    let path = enemy.path.key("anchors");
    // A boss table has a list of anchors, and an attack table a map.
    let listed = enemy.document.get(&path).filter(|_| enemy.is_of_bosses).unwrap_or_default();
    let listed = listed.as_array().map_or(&[][..], Vec::as_slice);
    let anchor = |(name, pos): (&String, &[f64; 3])| {
        let index = listed.iter().rposition(|it| it["name"] == name.as_str());
        let path = index.map_or_else(|| path.key(name), |index| path.index(index).key("pos"));
        json!({ "name": name, "pos": pos, "path": path })
    };
    let is_unused = |name: &String| !traits.anchors.contains_key(name);
    let mut names = (1..=traits.anchors.len() + 1).map(|number| format!("anchor_{number}"));
    let name = names.find(is_unused).unwrap_or_default();
    let new_path = if enemy.is_of_bosses { path.index(listed.len()) } else { path.key(&name) };
    Some(json!({
        "phases": traits.phases,
        "parts": traits.parts.keys().collect::<Vec<_>>(),
        "poise": traits.poise.as_ref().map(|poise| poise.max),
        "spawn_pos": traits.spawn_pos,
        "spawn_path": enemy.path.key("spawn_pos"),
        "anchors": traits.anchors.iter().map(anchor).collect::<Vec<_>>(),
        "anchors_follow_it": traits.anchors_from == AnchorsFrom::Post,
        "new_anchor": { "name": name, "path": new_path, "is_listed": enemy.is_of_bosses },
    }))
}
