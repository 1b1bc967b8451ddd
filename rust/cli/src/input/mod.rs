//! Reading what the command line is pointed at.

mod bone_paths;
mod enemies;
mod model;
mod project;
#[cfg(test)]
mod properties;
mod rigs;
mod tres;

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::json::{self, Document, pick_one, quoted};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::{Attack, Roster, Table};

pub use enemies::{EnemyFile, enemy_files};
pub use project::Project;
pub use rigs::{Clips, rigs};

use crate::console::{Console, Failure, Outcome};

/// By model id.
pub type Bones = BTreeMap<String, BTreeSet<String>>;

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

    /// The project that `table` lies in, or else the stats or the models.
    pub fn project(&self, table: &Path) -> Option<Project> {
        let others = self.enemies.iter().chain(&self.rigs).map(PathBuf::as_path);
        [table].into_iter().chain(others).find_map(Project::around)
    }

    /// `kit` with the paths that its `bone` hits follow, as far as the file of its rig gives them.
    pub fn with_bones(&self, kit: &Kit, game: &Game, model: Option<&str>) -> Option<Kit> {
        let wanted = Some(kit.wanted_paths()).filter(|wanted| !wanted.is_empty())?;
        let model = model.or_else(|| game.roster.model_with_clips(&kit.stats().id))?;
        let file = rigs::file_of(self.rigs.as_deref()?, model)?;
        let rig = bone_paths::add(kit, &wanted, &file)?;
        Some(Kit::new(&game.table, kit.stats().clone(), rig))
    }

    /// The roster, and the bones of each model that was read from its own file.
    pub fn read(&self, console: &mut Console) -> Outcome<(Roster, Bones)> {
        let files = self.enemies.as_ref().map(|folder| enemy_files(folder, console)).transpose()?;
        let mut rigs = rigs(self.rigs.as_slice(), console)?;
        if self.rigs.is_some() && self.enemies.is_none() {
            console.note(
                "with no --enemies to name their models, only enemies named as a model have clips",
            );
        }
        let bones = rigs.iter_mut().filter_map(|(id, it)| Some((id.clone(), it.bones.take()?)));
        let bones = bones.collect();
        let roster = Roster {
            enemies: files.into_iter().flatten().map(|(id, file)| (id, file.profile)).collect(),
            rigs: rigs.into_iter().map(|(id, model)| (id, Rig::new(model.clips))).collect(),
        };
        Ok((roster, bones))
    }
}

/// A 3D table or a boss table as the game loads it, with the stats and clips that go with it.
pub struct Game {
    pub table: Table,
    pub roster: Roster,
    /// The table's file.
    pub bytes: Vec<u8>,
    /// The bosses whose stats are their own table's.
    stand_ins: Vec<String>,
}

impl Game {
    pub fn read(file: &Path, roster: &RosterArgs, console: &mut Console) -> Outcome<Self> {
        let bytes = read_3d(file)?;
        let unread = || Failure::Data(format!("{} could not be read", file.display()));
        if is_of_bosses(&bytes) {
            let bosses = console.record(file, Bosses::parse(&bytes)).ok_or_else(unread)?;
            let (mut table, mut roster) = (Table::default(), roster.read(console)?.0);
            roster.enemies.retain(|id, _| bosses.bosses.contains_key(id));
            let lacks_file = |id: &&String| !roster.enemies.contains_key(*id);
            let stand_ins = bosses.bosses.keys().filter(lacks_file).cloned().collect();
            bosses.add_to(&mut table);
            bosses.complete(&mut roster);
            return Ok(Self { table, roster, bytes, stand_ins });
        }
        let table = console.record(file, Table::parse(&bytes)).ok_or_else(unread)?;
        Ok(Self { table, roster: roster.read(console)?.0, bytes, stand_ins: Vec::new() })
    }

    /// Refuses an `id` that neither the table nor a .tres file has.
    pub fn require(&self, id: &str) -> Outcome {
        let ids = self.table.enemies.keys().chain(self.roster.enemies.keys()).map(String::as_str);
        match self.has(id) {
            true => Ok(()),
            false => {
                let fix =
                    if ids.clone().count() > 0 { pick_one(id, ids) } else { "add one".into() };
                Err(Failure::WrongCall(format!("there is no enemy {}; {fix}", quoted(id))))
            }
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.table.enemies.contains_key(id) || self.roster.enemies.contains_key(id)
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
        if self.stand_ins.contains(&kit.stats().id) {
            guesses.push("no .tres file (--enemies): stats are the boss table's".into());
        }
        let tokens = kit.entry().attacks.iter().flat_map(Attack::clip_tokens);
        let lacking: BTreeSet<_> = tokens.filter(|token| kit.clip(token).is_none()).collect();
        if kit.rig().names().is_empty() {
            guesses.push("no rig (--rigs): clips last their fallback durations".into());
        } else if !lacking.is_empty() {
            let lacking = Vec::from_iter(lacking).join(", ");
            guesses.push(format!("the rig lacks {lacking}: fallback durations are used"));
        }
        let bones = kit.plans().iter().flat_map(|plan| plan.missing_bones());
        if bones.count() > 0 {
            guesses.push("no bone is moved here: an arc stands in for each bone hit".into());
        }
        if kit.entry().attacks.iter().any(|attack| attack.root_motion) {
            guesses.push("no bone is moved here: root_motion takes it nowhere".into());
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

/// Whether a table has `bosses` and no `enemies`, whatever its version.
pub fn is_of_bosses(bytes: &[u8]) -> bool {
    let has = |format, key| {
        let document = Document::parse(bytes, format);
        document
            .is_ok_and(|it| it.get_each(&[json::Path::root().key(key)]).iter().any(Option::is_some))
    };
    // Each format refuses the other's version.
    let formats = [Bosses::format(), Table::format()];
    formats.iter().any(|it| has(it, "bosses")) && !formats.iter().any(|it| has(it, "enemies"))
}

/// Whether a table has `logics` and no `enemies`, or only `defaults` with a logic's keys.
pub fn is_2d(bytes: &[u8]) -> bool {
    let root = json::Path::root();
    let has_any = |format, paths: &[json::Path]| {
        let document = Document::parse(bytes, format);
        document.is_ok_and(|document| document.get_each(paths).iter().any(Option::is_some))
    };
    let (logics, defaults) = (root.key("logics"), root.key("defaults"));
    let keys = Logics::format().schema()["properties"]["defaults"]["properties"].as_object();
    let of_2d = keys.into_iter().flatten().map(|(key, _)| defaults.key(key));
    let of_2d: Vec<_> = of_2d.chain([logics.clone()]).collect();
    let of_3d = ["archetypes", "techniques", "clip_aliases"].map(|key| root.key(key));
    let of_3d = [&of_3d[..], &["fsm", "attack"].map(|key| defaults.key(key))].concat();
    has_any(Logics::format(), &of_2d)
        && !has_any(Table::format(), &[root.key("enemies")])
        && (has_any(Logics::format(), &[logics]) || !has_any(Table::format(), &of_3d))
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::WrongCall(format!("cannot read {}: {error}", path.display()))
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// As [`walk`], where a folder that cannot be read or holds no such file is a wrong call.
fn files_in(folder: &Path, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    let mut failure = None;
    let files = walk(folder, extensions, &mut |folder, error| {
        failure.get_or_insert(unreadable(folder, &error));
    });
    match failure {
        Some(failure) => Err(failure),
        None if files.is_empty() => {
            let extensions = extensions.join(" or .");
            Err(Failure::WrongCall(format!("{} holds no .{extensions} file", folder.display())))
        }
        None => Ok(files),
    }
}

/// The files with one of `extensions` at any depth of `folder`, in order. As in Godot, hidden ones
/// are passed over and links are followed. No folder is read twice, since links may form a circle.
fn walk(
    folder: &Path,
    extensions: &[&str],
    cannot_read: &mut dyn FnMut(&Path, io::Error),
) -> Vec<PathBuf> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    let mut folders = VecDeque::from([folder.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        if folder.canonicalize().is_ok_and(|real| !seen.insert(real)) {
            continue;
        }
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        for entry in entries.map_err(|error| cannot_read(&folder, error)).unwrap_or_default() {
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                // Links come last, so that a folder is known by its own name if it can be.
                path if entry.file_type().is_ok_and(|it| it.is_dir()) => folders.push_front(path),
                path if path.is_dir() => folders.push_back(path),
                path if has_extension(&path, extensions) => files.push(path),
                _ => {}
            }
        }
    }
    files.sort();
    files
}
