//! Changes to one enemy. What it inherits is overridden in its own entry, and left alone elsewhere.

use enemy_attacks_core::json::{Document, EditError, Object, Path, Step};
use enemy_attacks_core::table::Table;
use serde_json::{Value, json};

use super::enemy_rows::EnemyRows;
use super::schema;

/// Sets the value at `path`, where null removes it. The place after a list's last is a new item.
pub fn set(
    enemy: &EnemyRows,
    document: &mut Document,
    path: &Path,
    value: &Value,
) -> Result<(), EditError> {
    let lacks =
        |document: &Document, place: &Path| document.get(place).is_none_or(|it| it.is_null());
    if enemy.row_at(path).is_some_and(|(row, _)| enemy.is_generated(row)) {
        return Err(EditError::NotInList(path.clone()));
    }
    // Without this, one changed field would replace the whole preset.
    if let [Step::Key(section), Step::Key(name), _, ..] = path.steps()
        && section == "archetypes"
        && !value.is_null()
        && Table::general_presets().any(|it| it == name)
        && let preset = Path::root().key(section).key(name)
        && lacks(document, &preset)
    {
        document.set(&preset.key("extends"), &json!(name))?;
    }
    // A boss table inherits nothing.
    let list = if enemy.is_of_bosses { None } else { list_in_play(enemy, path) };
    let place = enemy.place_of(path);
    if let Some((row, _)) = enemy.row_at(path).filter(|_| !value.is_null() || list.is_some()) {
        write_row(enemy, document, row)?;
    }
    // A list replaces the one that it inherits, so it must start as a copy of that.
    if let Some((place, items)) = list.filter(|(place, _)| lacks(document, place)) {
        document.set(&place, &items)?;
    }
    match value {
        Value::Null => document.remove(&place),
        _ if matches!(place.steps(), [.., Step::Index(_)]) && document.get(&place).is_none() => {
            document.insert(&place, value)
        }
        _ => document.set(&place, value),
    }
}

/// Adds a copy of the row `original`, or else a plain attack.
pub fn add_row(
    enemy: &EnemyRows,
    document: &mut Document,
    original: Option<usize>,
) -> Result<(), EditError> {
    let end = enemy.row_path(enemy.written_rows);
    let original = original.filter(|&row| !enemy.is_generated(row));
    let Some((row, own)) = original.and_then(|row| Some((row, enemy.rows.get(row)?))) else {
        return document.insert(&end, &json!({ "id": enemy.unused_id("attack"), "clip": "atk" }));
    };
    let id = enemy.unused_id(if own.plan.is_some() { &own.id } else { "attack" }).into();
    if own.is_inherited && own.plan.is_some() {
        document.insert(&end, &enemy.written_of(&own.id).into())?;
        return document.set(&end.key("id"), &id);
    }
    write_row(enemy, document, row)?;
    let index = own.index.unwrap_or(enemy.written_rows);
    document.duplicate(&enemy.row_path(index))?;
    document.set(&enemy.row_path(index + 1).key("id"), &id)
}

/// As a person writes it: a whole number has no point.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// Gives an inherited row, or the default attack, a row in the entry.
fn write_row(enemy: &EnemyRows, document: &mut Document, row: usize) -> Result<(), EditError> {
    let (own, place) = (&enemy.rows[row], enemy.row_path(enemy.written_rows));
    let Some((_, plan)) =
        enemy.plan(row).filter(|_| own.index.is_none() && document.get(&place).is_none())
    else {
        return Ok(());
    };
    let attack = plan.attack();
    let written = match own.is_inherited {
        true => json!({ "id": attack.id }),
        false => json!({ "id": attack.id, "clip": attack.clip, "max_range": attack.max_range }),
    };
    document.insert(&place, &written)
}

/// The list of a row or of the entry that `path` goes into: its place, and what the enemy has of it.
fn list_in_play(enemy: &EnemyRows, path: &Path) -> Option<(Path, Value)> {
    let (owner, rest, values, schema) = match enemy.row_at(path) {
        Some((row, rest)) => {
            (enemy.row_path(row), rest, json!(enemy.plan(row)?.1.attack()), schema::attack())
        }
        None => {
            let rest = path.steps().strip_prefix(enemy.path.steps())?;
            (enemy.path.clone(), rest, json!(enemy.kit.entry()), schema::member("enemies"))
        }
    };
    let [Step::Key(key), Step::Index(_), ..] = rest else { return None };
    let items = Some(&values[key])
        .filter(|it| key != "attacks" && it.as_array().is_some_and(|it| !it.is_empty()))?;
    let fsm = json!(enemy.kit.entry().fsm);
    Some((enemy.place_of(&owner.key(key)), shortened(items, &schema["properties"][key], &fsm)))
}

/// Without what would be the same if it were left out. A phase's `fsm` starts from the enemy's.
fn shortened(value: &Value, schema: &Value, fsm: &Value) -> Value {
    match value {
        Value::Array(items) => {
            items.iter().map(|it| shortened(it, &schema["items"], fsm)).collect()
        }
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| {
                let schema = &schema["properties"][key];
                let short = match value.as_object().filter(|_| key == "fsm") {
                    Some(own) => own
                        .clone()
                        .into_iter()
                        .filter(|(key, it)| fsm[key] != *it)
                        .collect::<Object>()
                        .into(),
                    None => shortened(value, schema, fsm),
                };
                (!value.is_null() && *value != schema["default"]).then(|| (key.clone(), short))
            };
            members.iter().filter_map(member).collect::<Object>().into()
        }
        Value::Number(it) if it.is_f64() => it.as_f64().map_or(Value::Null, number),
        other => other.clone(),
    }
}
