//! What the form offers: names to pick from, and the values that new things start as.

use enemy_attacks_core::table::{Travel, Verbs};
use serde_json::{Value, json};

use crate::room::enemy_rows::EnemyRows;
use crate::room::schema;

const REACTIONS: [&str; 4] = ["hurt", "guarded", "parried", "poise_broken"];

/// The names that the text at `key` of a `group` may well be.
pub fn names(enemy: &EnemyRows, group: &str, key: &str) -> Vec<String> {
    let (table, entry) = (enemy.table, enemy.kit.entry());
    let traits = &entry.traits;
    match (group, key) {
        ("attack", "anchor") => traits.anchors.keys().cloned().collect(),
        (_, "parts") if enemy.is_of_bosses => Vec::new(),
        (_, "tech" | "cast" | "then") => table.techniques.keys().cloned().collect(),
        (_, "attack" | "on_break" | "enter") => {
            entry.attacks.iter().map(|it| it.id.clone()).collect()
        }
        (_, "parts" | "part_intact" | "part_broken") => traits.parts.keys().cloned().collect(),
        ("attack", "phases") => traits.phases.iter().map(|it| it.id.clone()).collect(),
        ("reactions", "on") => REACTIONS.map(String::from).into(),
        ("move", "to") => Travel::PLACES
            .map(String::from)
            .into_iter()
            .chain(traits.anchors.keys().cloned())
            .collect(),
        ("enemy", "extends") => {
            table.enemies.keys().filter(|id| **id != enemy.kit.stats().id).cloned().collect()
        }
        _ => Vec::new(),
    }
}

/// What an object or a span starts as when it is switched on.
pub fn first_value(key: &str, schema: &Value) -> Value {
    match key {
        "status" | "projectile_status" => json!({ "name": "poison" }),
        _ if schema::is_object(schema) => json!({}),
        _ => json!([0.2, 0.6]),
    }
}

/// The items that can be added to the list `key`, which has `count`, each under a word for it.
pub fn items(enemy: &EnemyRows, key: &str, schema: &Value, count: usize) -> Vec<(String, Value)> {
    let first = |key: &str| names(enemy, "", key).into_iter().next();
    match key {
        "events" => {
            let event = |&verb: &&str| {
                let schema = &schema["properties"][verb];
                let mut event = json!({ "at": 0.4 });
                if verb == "hit" {
                    event["until"] = json!(0.5);
                }
                event[verb] = match () {
                    () if schema::is_object(schema) => json!({}),
                    () if schema::has_type(schema, "number") => json!(0.1),
                    () => json!(first(verb).unwrap_or(verb.into())),
                };
                (verb.into(), event)
            };
            Verbs::KEYS.iter().map(event).collect()
        }
        // At a chance below 1, no choice makes a combo that never ends.
        "next" => (names(enemy, "", "attack").into_iter())
            .map(|id| (id.clone(), json!({ "attack": id, "chance": 0.5, "at_frac": 0.8 })))
            .collect(),
        "reactions" => {
            REACTIONS.map(|on| (on.into(), json!({ "on": on, "attack": first("attack") }))).into()
        }
        "phases" => {
            let mut phase = json!({ "id": format!("phase_{}", count + 1) });
            if count > 0 {
                phase["hp_frac"] = json!(0.5_f64.powi(count as i32));
            }
            vec![("phase".into(), phase)]
        }
        "anchors" if enemy.is_of_bosses => {
            let anchor = json!({ "name": format!("anchor_{}", count + 1), "pos": [0, 0, 0] });
            vec![("anchor".into(), anchor)]
        }
        "forms" => vec![("form".into(), json!({ "model_id": enemy.kit.stats().model_id }))],
        _ => vec![("item".into(), json!({}))],
    }
}

/// A few words that tell an item from the rest of its list.
pub fn title(item: &Value) -> String {
    let verb = Verbs::KEYS.iter().copied().find(|&verb| !item[verb].is_null());
    let detail =
        verb.map(|verb| &item[verb]).into_iter().flat_map(|it| [it, &it["shape"], &it["to"]]);
    let words = detail
        .chain(["id", "name", "model_id", "on", "attack"].map(|key| &item[key]))
        .filter_map(Value::as_str);
    let at = item["at"].as_f64().map(|at| format!("at {at}"));
    verb.into_iter().chain(words).map(String::from).chain(at).collect::<Vec<_>>().join(" ")
}
