//! A folder of `.tres` files.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use enemy_attacks_core::json::{Diagnostic, quoted};
use enemy_attacks_core::table::Profile;

use super::tres::Resource;
use super::{files_in, read};
use crate::console::{Console, Failure, Outcome};

/// One enemy's stats, and where they are from.
pub struct EnemyFile {
    pub path: PathBuf,
    pub profile: Profile,
    resource: Resource,
}

impl EnemyFile {
    /// An error at the value of `key`.
    pub fn error(&self, key: &str, message: &str, fix: &str) -> Diagnostic {
        self.resource.error(key, message, fix)
    }
}

/// The enemies of `folder` by id. A resource that is no enemy's is passed over.
pub fn enemy_files(folder: &Path, console: &mut Console) -> Outcome<BTreeMap<String, EnemyFile>> {
    let errors_before = console.errors();
    let mut enemies = BTreeMap::<_, EnemyFile>::new();
    for path in files_in(folder, &["tres"])? {
        let Some(resource) = console.record(&path, Resource::parse(&read(&path)?)) else {
            continue;
        };
        let script = script_text(&path, &resource).unwrap_or_default();
        let Some(profile) = console.record(&path, resource.profile(&script)) else { continue };
        match enemies.entry(profile.stats.id.clone()) {
            Entry::Vacant(place) => {
                place.insert(EnemyFile { path, profile, resource });
            }
            Entry::Occupied(first) => {
                let (id, other) = (quoted(first.key()), first.get().path.display());
                let message = format!("the id {id} is also that of {other}");
                console.error(&path, resource.error("id", &message, "give each enemy its own id"));
            }
        }
    }
    if enemies.is_empty() && console.errors() == errors_before {
        return Err(Failure::WrongCall(format!("no .tres file in {} has an id", folder.display())));
    }
    Ok(enemies)
}

/// The source of the resource's script, if `file` is inside a Godot project.
fn script_text(file: &Path, resource: &Resource) -> Option<String> {
    let script = resource.script_path()?.strip_prefix("res://")?.to_owned();
    let file = std::path::absolute(file).ok()?;
    let project = file.ancestors().find(|folder| folder.join("project.godot").is_file())?;
    let script = Some(project.join(script)).filter(|script| script.is_file())?;
    String::from_utf8(read(&script).ok()?).ok()
}
