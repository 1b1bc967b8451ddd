//! A folder of `.tres` files.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use enemy_attacks_core::json::{Diagnostic, quoted};
use enemy_attacks_core::table::Profile;

use super::project::{Project, text_of};
use super::tres::{Resource, Script};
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
    let (project, mut sources) = (Project::around(folder), HashMap::<(Script, PathBuf), _>::new());
    for path in files_in(folder, &["tres"])? {
        let Some(resource) = console.record(&path, Resource::parse(&read(&path)?)) else {
            continue;
        };
        let from = path.parent().unwrap_or(folder);
        let source = resource.script().and_then(|script| {
            let read = |(script, _): &(Script, PathBuf)| source_of(script, from, project.as_ref());
            sources.entry((script, from.to_owned())).or_insert_with_key(read).as_deref()
        });
        let profile = resource.profile(source.unwrap_or_default());
        let Some(profile) = console.record(&path, profile) else { continue };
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

/// The source of `script`, which a resource in the folder `from` has, and of the scripts it extends.
fn source_of(script: &Script, from: &Path, project: Option<&Project>) -> Option<String> {
    match (script, project) {
        (Script::BuiltIn(source), None) => Some(source.clone()),
        (Script::BuiltIn(source), Some(project)) => Some(project.with_bases(source.clone(), from)),
        (Script::File { uid, path }, _) => {
            let file = project?.script(uid.as_deref(), path, from)?;
            Some(project?.with_bases(text_of(&file)?, file.parent()?))
        }
    }
}
