//! Reading what the command line is pointed at.

mod enemies;
mod model;
#[cfg(test)]
mod properties;
mod rigs;
mod tres;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::json::{self, Document, pick_one, quoted};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::{Attack, Roster, Table};

pub use enemies::{EnemyFile, enemy_files};
pub use rigs::{Clips, rigs};

use crate::console::{Console, Failure, Outcome};

/// Where the stats and the clips of a table's enemies are.
#[derive(clap::Args)]
pub struct RosterArgs {
    /// A folder of .tres files, for the enemies' stats
    #[arg(long, value_name = "DIR")]
    enemies: Option<PathBuf>,
    /// A folder of GLB or glTF files, or what `rigs --json` prints, for their clips
    #[arg(long, value_name = "PATH")]
    rigs: Option<PathBuf>,
}

impl RosterArgs {
    pub fn is_given(&self) -> bool {
        self.enemies.is_some() || self.rigs.is_some()
    }

    pub fn read(&self, console: &mut Console) -> Outcome<Roster> {
        let files = self.enemies.as_ref().map(|folder| enemy_files(folder, console)).transpose()?;
        let rigs = rigs(self.rigs.as_slice(), console)?;
        if self.rigs.is_some() && self.enemies.is_none() {
            console.note(
                "with no --enemies to name their models, only enemies named as a model have clips",
            );
        }
        Ok(Roster {
            enemies: files.into_iter().flatten().map(|(id, file)| (id, file.profile)).collect(),
            rigs: rigs.into_iter().map(|(model, clips)| (model, Rig::new(clips))).collect(),
        })
    }
}

/// A 3D table as the game loads it, with the stats and clips that go with it.
pub struct Game {
    pub table: Table,
    pub roster: Roster,
}

impl Game {
    pub fn read(file: &Path, roster: &RosterArgs, console: &mut Console) -> Outcome<Self> {
        let table = console.record(file, Table::parse(&read_3d(file)?));
        let unread = || Failure::Data(format!("{} could not be read", file.display()));
        Ok(Self { table: table.ok_or_else(unread)?, roster: roster.read(console)? })
    }

    /// Refuses an `id` that neither the table nor a .tres file has.
    pub fn require(&self, id: &str) -> Outcome {
        let ids = self.table.enemies.keys().chain(self.roster.enemies.keys()).map(String::as_str);
        match ids.clone().any(|known| known == id) {
            true => Ok(()),
            false => {
                let fix =
                    if ids.clone().count() > 0 { pick_one(id, ids) } else { "add one".into() };
                Err(Failure::WrongCall(format!("there is no enemy {}; {fix}", quoted(id))))
            }
        }
    }

    pub fn kit(&self, id: &str) -> Kit {
        self.roster.kit(id, &self.table)
    }

    /// What stands in for the files and clips that `kit` lacks.
    pub fn guesses(&self, kit: &Kit) -> Vec<String> {
        let mut guesses = Vec::new();
        if !self.roster.enemies.contains_key(&kit.stats().id) {
            guesses.push(
                "no .tres file (--enemies): stats are the table's mirror, or defaults".into(),
            );
        }
        let tokens = kit.entry().attacks.iter().flat_map(Attack::clip_tokens);
        let lacking: BTreeSet<_> = tokens.filter(|token| kit.clip(token).is_none()).collect();
        if kit.rig().names().is_empty() {
            guesses.push("no rig (--rigs): clips last their fallback durations".into());
        } else if !lacking.is_empty() {
            let lacking = Vec::from_iter(lacking).join(", ");
            guesses.push(format!("the rig lacks {lacking}: fallback durations are used"));
        }
        guesses
    }
}

pub fn read(file: &Path) -> Outcome<Vec<u8>> {
    json::read_bounded(file).map_err(|error| unreadable(file, &error))
}

pub fn read_3d(file: &Path) -> Outcome<Vec<u8>> {
    let bytes = read(file)?;
    if is_2d(&bytes) {
        let message = format!("{} is a 2D table, which only `validate` takes", file.display());
        return Err(Failure::WrongCall(message));
    }
    Ok(bytes)
}

/// Whether a table has `logics` and no `enemies`.
pub fn is_2d(bytes: &[u8]) -> bool {
    let has = |format, key| {
        let document = Document::parse(bytes, format);
        document.is_ok_and(|document| document.get(&json::Path::root().key(key)).is_some())
    };
    has(Logics::format(), "logics") && !has(Table::format(), "enemies")
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::WrongCall(format!("cannot read {}: {error}", path.display()))
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// The files with one of `extensions` at any depth of `folder`, in order. As in Godot, hidden ones
/// are passed over. Links to folders are not followed, since they may go round in a circle.
fn files_in(folder: &Path, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        for entry in entries.map_err(|error| unreadable(&folder, &error))? {
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                path if entry.file_type().is_ok_and(|kind| kind.is_dir()) => folders.push(path),
                path if has_extension(&path, extensions) => files.push(path),
                _ => {}
            }
        }
    }
    if files.is_empty() {
        let message = format!("{} holds no .{} file", folder.display(), extensions.join(" or ."));
        return Err(Failure::WrongCall(message));
    }
    files.sort();
    Ok(files)
}
