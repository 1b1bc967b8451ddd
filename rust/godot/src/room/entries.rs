//! Copying and deleting whole enemies and presets, and making presets.

use enemy_attacks_core::json::{Document, Object, Path, quoted};
use enemy_attacks_core::table::{BASELINE, Table};
use enemy_attacks_json::words::alike;
use serde_json::{Value, json};

use super::enemy_rows::{EnemyRows, parent_of};

pub fn preset_path(name: &str) -> Path {
    Path::root().key("archetypes").key(name)
}

/// Refuses a name that is empty, or that one of `taken` has in any spelling.
pub fn check_name<'a>(
    name: &str,
    mut taken: impl Iterator<Item = &'a String>,
) -> Result<(), String> {
    match taken.find(|other| alike(other, name)) {
        _ if name.is_empty() => Err("it needs a name".into()),
        Some(other) => Err(format!("the name {} is taken", quoted(other))),
        None => Ok(()),
    }
}

pub fn copy_enemy(enemy: &EnemyRows, document: &mut Document, id: &str) -> Result<(), String> {
    let Some(entry) = document.get(&enemy.path) else { return Ok(()) };
    set(document, &Path::root().key("enemies").key(id), &entry)
}

pub fn remove_enemy(enemy: &EnemyRows, document: &mut Document) -> Result<(), String> {
    let id = enemy.kit.stats().id.as_str();
    let ids: Vec<_> = enemy.table.enemies.keys().collect();
    let paths: Vec<_> =
        ids.iter().map(|id| Path::root().key("enemies").key(id).key("extends")).collect();
    let heirs =
        ids.into_iter().zip(document.get_each(&paths)).filter(|(_, parent)| parent.is_some());
    let mut heirs = heirs.filter(|(heir, _)| parent_of(document, enemy.table, heir) == Some(id));
    if let Some((heir, _)) = heirs.next() {
        return Err(format!(
            "{} extends {}, so change or delete that first",
            quoted(heir),
            quoted(id)
        ));
    }
    document.remove(&enemy.path).map_err(|fault| fault.to_string())
}

/// Gives the enemy a new preset: a copy of its own, or else the baseline's behaviour.
pub fn add_preset(
    enemy: &EnemyRows,
    document: &mut Document,
    name: &str,
    is_copy: bool,
) -> Result<(), String> {
    check_name(name, enemy.table.archetypes.keys())?;
    let (original, mut preset) = (enemy.preset_name(), Object::new());
    if is_copy && is_built_in(original) {
        preset.insert("extends".into(), json!(original));
    } else if is_copy && let Some(Value::Object(written)) = document.get(&preset_path(original)) {
        preset = written;
    }
    set(document, &preset_path(name), &preset.into())?;
    set(document, &enemy.path.key("archetype"), &json!(name))
}

/// Takes the enemy's preset out of the file. Unless a built-in one has that name, its enemies go
/// over to the one that it extends, or else to the baseline.
pub fn remove_preset(enemy: &EnemyRows, document: &mut Document) -> Result<(), String> {
    let (table, name) = (enemy.table, enemy.preset_name());
    if !is_built_in(name) {
        let names_it = |other: &String| alike(other, name);
        let mut users = table.archetypes.iter().filter(|(other, preset)| {
            *other != name && preset.extends.iter().chain(preset.by_model.values()).any(names_it)
        });
        if let Some((user, _)) = users.next() {
            let (user, name) = (quoted(user), quoted(name));
            return Err(format!("the preset {user} names {name}, so change or delete that first"));
        }
        let heir = enemy.kit.preset().extends.as_deref().unwrap_or(BASELINE);
        for (id, _) in table.enemies.iter().filter(|(_, entry)| entry.archetype == name) {
            let path = Path::root().key("enemies").key(id).key("archetype");
            if document.get(&path).is_some() {
                set(document, &path, &json!(heir))?;
            }
        }
    }
    document.remove(&preset_path(name)).map_err(|fault| fault.to_string())
}

fn is_built_in(preset: &str) -> bool {
    Table::default().archetypes.contains_key(preset)
}

fn set(document: &mut Document, path: &Path, value: &Value) -> Result<(), String> {
    document.set(path, value).map_err(|fault| fault.to_string())
}
