//! Finding what loads, but would not play as meant.

mod assets;
mod choice;
mod tokens;
mod written;

use std::collections::{BTreeSet, HashSet};

pub use assets::Assets;

use self::written::Written;
use crate::Stats;
use crate::json::words::{folded, nearest, quoted};
use crate::json::{Audience, Findings, Loaded, MAX_NUMBER, Object, Path};
use crate::kit::{Kit, Plan};
use crate::table::{BASELINE, BOSS, Entry, Roster, Table, read};

/// Godot saves a number with about seven digits.
const SAME: f64 = 1e-6;

impl Table {
    /// Reads a table as [`parse`](Self::parse) does, and also finds what would load but not play as
    /// meant. The checks that need stats or clips are made for the enemies that `roster` knows.
    pub fn validate(bytes: &[u8], roster: &Roster) -> Loaded<Self> {
        validate(bytes, roster, None)
    }

    /// As [`validate`](Self::validate), for a game that is to be whole: it also finds each entry
    /// with no archetype, and each model, bone and scene that is missing.
    pub fn validate_with(bytes: &[u8], roster: &Roster, assets: &dyn Assets) -> Loaded<Self> {
        validate(bytes, roster, Some(assets))
    }
}

fn validate(bytes: &[u8], roster: &Roster, assets: Option<&dyn Assets>) -> Loaded<Table> {
    Table::format().read(bytes, Audience::Designer, |root, findings| {
        let (written, bases) = (Written::read(&root, findings), bases(&root));
        if assets.is_some() {
            check_archetypes(&root, findings);
        }
        let table = read::table(root, findings)?;
        written.check(&table, findings);
        // An entry that is only there to be extended need not be an enemy.
        let is_base = |id: &str| !roster.enemies.contains_key(id) && bases.contains(&folded(id));
        check_ids(&table, roster, is_base, findings);
        for id in table.enemies.keys() {
            check_entry(id, &table, roster, assets, is_base(id), findings);
        }
        if assets.is_some() && !roster.rigs.is_empty() {
            for id in table.enemies.keys().chain(roster.enemies.keys()).collect::<BTreeSet<_>>() {
                assets::check_model(id, roster, &enemies().key(id), findings);
            }
        }
        Some(table)
    })
}

fn enemies() -> Path {
    Path::root().key("enemies")
}

fn entries(root: &Object) -> impl Iterator<Item = (&String, &serde_json::Value)> {
    root.get("enemies").and_then(|section| section.as_object()).into_iter().flatten()
}

/// The ids that entries extend, in folded spelling.
fn bases(root: &Object) -> HashSet<String> {
    entries(root).filter_map(|(_, entry)| entry["extends"].as_str()).map(folded).collect()
}

fn check_archetypes(root: &Object, findings: &mut Findings) {
    for (id, entry) in entries(root) {
        let path = enemies().key(id);
        let is_given = |key| entry.get(key).is_some() || findings.is_refused(&path.key(key));
        if !is_given("archetype") && !is_given("extends") {
            let message = format!("{} has no archetype, so the baseline is used", quoted(id));
            let fix = format!("add \"archetype\": \"{BASELINE}\", or another preset's name");
            findings.advice(&path.key("archetype"), message, fix);
        }
    }
}

fn check_entry(
    id: &str,
    table: &Table,
    roster: &Roster,
    assets: Option<&dyn Assets>,
    is_base: bool,
    findings: &mut Findings,
) {
    let (entry, kit, profile) = (&table.enemies[id], roster.kit(id, table), roster.enemies.get(id));
    let mut check = Check { entry, kit: &kit, path: enemies().key(id), findings };
    if entry.archetype != BOSS && !is_base && !profile.is_some_and(|profile| profile.is_boss) {
        check.has_an_attack();
    }
    if let Some(profile) = profile {
        check.mirror(&profile.stats);
    }
    if let Some(rig) = roster.rig(id) {
        check.tokens(rig);
    }
    check.attacks();
    if let Some(assets) = assets {
        check.bones(roster, assets);
        check.scenes(assets);
    }
}

/// An entry with no stats and stats with no entry are often one typo.
fn check_ids(
    table: &Table,
    roster: &Roster,
    is_base: impl Fn(&str) -> bool,
    findings: &mut Findings,
) {
    if roster.enemies.is_empty() {
        return;
    }
    let enemies = enemies();
    let unlisted = roster.enemies.iter().filter(|(id, _)| !table.enemies.contains_key(*id));
    let unlisted: Vec<_> = unlisted.collect();
    for (id, _) in unlisted.iter().filter(|(_, profile)| !profile.is_boss) {
        if !findings.is_refused(&enemies.key(id)) {
            let message = format!("the enemy {} has no entry", quoted(id));
            findings.error(
                &enemies.key(id),
                message,
                "add one, or edit its attack in the enemy room",
            );
        }
    }
    for id in table.enemies.keys().filter(|id| !roster.enemies.contains_key(*id) && !is_base(id)) {
        let fix = match nearest(id, unlisted.iter().map(|(id, _)| id.as_str())) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => "give a stats resource this id, or remove the entry".into(),
        };
        findings.advice(&enemies.key(id), format!("no stats have the id {}", quoted(id)), fix);
    }
}

struct Check<'a, 's> {
    entry: &'a Entry,
    kit: &'a Kit,
    path: Path,
    findings: &'a mut Findings<'s>,
}

/// Where one of an entry's attacks comes from.
enum Row {
    Own(Path),
    /// The entry's `extends`.
    Inherited(Path),
}

impl Row {
    /// Where to show a fault that lies `inside` the row.
    fn place(&self, inside: impl FnOnce(&Path) -> Path) -> Path {
        match self {
            Self::Own(row) => inside(row),
            Self::Inherited(extends) => extends.clone(),
        }
    }
}

impl<'a> Check<'a, '_> {
    /// The attacks that the entry itself gives.
    fn own_rows(&self) -> impl Iterator<Item = (Path, &'a Plan)> + use<'a> {
        let list = self.path.key("attacks");
        let rows = self.entry.rows.iter().zip(self.kit.plans());
        rows.map(move |(&row, plan)| (list.index(row), &**plan))
    }

    /// With those that it inherits, which may not suit its rig.
    fn rows(&self) -> impl Iterator<Item = (Row, &'a Plan)> + use<'a> {
        let extends = self.path.key("extends");
        let all = self.kit.plans().iter().take(self.entry.attacks.len());
        let inherited = all.skip(self.entry.rows.len());
        let inherited = inherited.map(move |plan| (Row::Inherited(extends.clone()), &**plan));
        self.own_rows().map(|(path, plan)| (Row::Own(path), plan)).chain(inherited)
    }

    fn has_an_attack(&mut self) {
        let (list, attacks) = (self.path.key("attacks"), &self.entry.attacks);
        let traits = &self.entry.traits;
        let only_answers = !traits.reactions.is_empty() || !traits.phases.is_empty();
        if self.findings.has_error(&list) || self.findings.is_refused(&self.path.key("extends")) {
            return;
        }
        if attacks.iter().all(|attack| attack.berserk_only) {
            let fix = r#"add one to "attacks", such as { "clip": "atk" }"#;
            self.findings.error(&list, "this enemy has no attack that it can choose", fix);
        } else if !only_answers && !attacks.iter().any(|attack| attack.is_drawn()) {
            let fix = "remove \"opener\": false from one, unless the game calls start_attack()";
            self.findings.advice(&list, "no attack is an opener, so it never begins one", fix);
        }
    }

    fn mirror(&mut self, stats: &Stats) {
        let stats = serde_json::to_value(stats).unwrap_or_default();
        for (key, &copy) in &self.entry.stats_mirror {
            let real = stats[key].as_f64().unwrap_or(copy);
            if (real.min(MAX_NUMBER) - copy).abs() > SAME * copy.abs().max(1.0) {
                let message = format!("stale stats mirror: the game uses {key} {real}, not {copy}");
                let fix = "stats are changed in the .tres file: correct this copy, or remove it";
                self.findings.advice(&self.path.key("stats").key(key), message, fix);
            }
        }
    }
}
