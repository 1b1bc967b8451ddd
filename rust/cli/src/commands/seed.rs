use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use enemy_attacks_core::Stats;
use enemy_attacks_core::json::{
    self, Diagnostic, Document, MAX_NUMBER, Object, Severity, pick_one, quoted, write_if_unchanged,
};
use enemy_attacks_core::table::{BOSS, Entry, Profile, Table};
use serde_json::{Value, json};

use crate::console::{Console, Failure, Outcome, counted};
use crate::input::{self, EnemyFile};

const NEW_TABLE: &str = "{\n  \"schema_version\": 1,\n  \"enemies\": {}\n}\n";
/// What every `stats` mirror holds.
const MIRRORED: [&str; 5] =
    ["move_speed", "attack_range", "attack_cooldown", "detection_range", "attack_base"];

/// Adds enemies from their .tres files, refreshes each stats mirror and stamps archetypes.
///
/// All else in the table stays byte for byte. A table that does not exist is made.
#[derive(clap::Args)]
pub struct Args {
    /// The 3D table
    table: PathBuf,
    /// A folder of .tres files
    #[arg(long, value_name = "DIR")]
    enemies: PathBuf,
    /// JSON of {model_id: archetype}, which adds to the built-in map
    #[arg(long, value_name = "FILE")]
    models: Option<PathBuf>,
    /// Write nothing, and exit with 1 if the table is not up to date
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let name = args.table.display();
    let untouched = |why: &str| Failure::Data(format!("{name} is left as it was: {why}"));
    let old = args.table.exists().then(|| input::read_3d(&args.table)).transpose()?;
    if old.as_deref().is_some_and(input::is_of_bosses) {
        let message =
            format!("{} is a boss table, which `seed` does not write", args.table.display());
        return Err(Failure::WrongCall(message));
    }
    let bytes = old.as_deref().unwrap_or(NEW_TABLE.as_bytes());
    let loaded = Table::parse(bytes);
    let (Some(table), Ok(mut document)) = (&loaded.value, Document::parse(bytes, Table::format()))
    else {
        console.record(&args.table, loaded);
        return Err(untouched("it could not be read"));
    };
    let faults = Faults::of(&loaded.diagnostics);
    if faults.within(&json::Path::root().key("archetypes")) {
        // A preset that failed to load would look unknown, and be stamped over.
        console.record(&args.table, loaded);
        return Err(untouched("its archetypes have errors"));
    }

    let models = Models::read(args.models.as_deref(), table, console)?;
    let (mut rows, mut log) = (Object::new(), Vec::new());
    for (id, file) in input::enemy_files(&args.enemies, console)? {
        let entry = table.enemies.get(&id);
        let is_faulty = |key| faults.within(&json::Path::root().key("enemies").key(&id).key(key));
        let current = entry.filter(|_| !is_faulty("archetype")).map(|it| it.archetype.as_str());
        let Some(archetype) = models.archetype(&file.profile, current) else {
            console.error(&file.path, unclassified(&file));
            continue;
        };
        let stats = &file.profile.stats;
        let mut row = json!({ "archetype": archetype, "stats": mirror(stats, entry) });
        let lacks_attacks = |entry: &Entry| entry.attacks.is_empty() && !is_faulty("attacks");
        if entry.is_none_or(|entry| lacks_attacks(entry) && archetype != BOSS) {
            row["attacks"] = first_attacks(stats);
        }
        let changes = changes(&row, entry, current);
        log.extend(changes.into_iter().map(|change| format!("{id}: {change}")));
        rows.insert(id, row);
    }
    if console.errors() > 0 {
        return Err(untouched(&counted(console.errors(), "error", "errors")));
    }

    let changes = Object::from_iter([("enemies".into(), rows.into())]);
    document.merge(&changes).map_err(|error| untouched(&error.to_string()))?;
    let new = document.to_bytes();
    let is_current = old.as_ref() == Some(&new);
    if !is_current && !args.check {
        let is_written = write_if_unchanged(&args.table, old.as_deref(), &new)
            .map_err(|error| Failure::WrongCall(format!("cannot write {name}: {error}")))?;
        if !is_written {
            let message = format!("{name} was saved meanwhile, and that stays: run seed again");
            return Err(Failure::Data(message));
        }
    }
    console.record(&args.table, if args.check { loaded } else { Table::parse(&new) });
    log.iter().try_for_each(|line| console.line(line))?;
    match (is_current, args.check) {
        (true, _) => console.line(format_args!("{name} is up to date")),
        (false, false) => console.line(format_args!("wrote {name}")),
        (false, true) => {
            Err(Failure::Data(format!("{name} is not up to date: run without --check")))
        }
    }
}

/// Where the table has errors, and so says more than was loaded.
struct Faults(BTreeSet<json::Path>);

impl Faults {
    fn of(diagnostics: &[Diagnostic]) -> Self {
        let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error);
        Self(errors.map(|error| error.path.clone()).collect())
    }

    fn within(&self, path: &json::Path) -> bool {
        self.0.range(path..).next().is_some_and(|fault| fault.starts_with(path))
    }
}

/// From model to archetype.
struct Models {
    built_in: BTreeMap<String, String>,
    own: BTreeMap<String, String>,
    /// The built-in presets that the built-in map leads to, by their name or by `by_model`.
    mapped_presets: BTreeSet<String>,
}

impl Models {
    fn read(file: Option<&Path>, table: &Table, console: &mut Console) -> Outcome<Self> {
        let mut own = BTreeMap::<String, String>::new();
        if let Some(file) = file {
            own = console.record(file, json::read(&input::read(file)?)).unwrap_or_default();
            if let Some((model, name)) = own.iter().find(|it| !table.archetypes.contains_key(it.1))
            {
                return Err(Failure::Data(format!(
                    "{}: the model {} has the unknown archetype {}; {}",
                    file.display(),
                    quoted(model),
                    quoted(name),
                    pick_one(name, table.archetypes.keys().map(String::as_str)),
                )));
            }
        }
        let built_in: BTreeMap<String, String> =
            serde_json::from_str(include_str!("models.json")).expect("the built-in map is sound");
        let presets = Table::default().archetypes.into_values();
        let by_model = presets.flat_map(|preset| preset.by_model.into_values());
        let mapped_presets = built_in.values().cloned().chain(by_model).collect();
        Ok(Self { built_in, own, mapped_presets })
    }

    fn archetype<'a>(&'a self, profile: &Profile, current: Option<&'a str>) -> Option<&'a str> {
        let Stats { id, model_id, .. } = &profile.stats;
        let model = if model_id.is_empty() { id } else { model_id };
        // Any other preset was picked by hand, and no map knows better.
        let by_hand = current.filter(|name| !self.mapped_presets.contains(*name));
        let mapped = families(model).find_map(|it| self.own.get(it).or(self.built_in.get(it)));
        let with_no_model = current.or(profile.is_boss.then_some(BOSS));
        by_hand.or(with_no_model.filter(|_| model_id.is_empty())).or(mapped.map(String::as_str))
    }
}

/// `model`, then each model that it may be a variant of: `lion_rare_b`, `lion_rare`, `lion`.
fn families(model: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(model), |model| Some(model.rsplit_once('_')?.0))
}

fn unclassified(file: &EnemyFile) -> Diagnostic {
    let Stats { id, model_id, .. } = &file.profile.stats;
    let (message, key) = match model_id.as_str() {
        "" => (format!("the enemy {} has no model_id, and so no archetype", quoted(id)), id),
        _ => (format!("the model {} has no archetype", quoted(model_id)), model_id),
    };
    let fix = format!("pass --models a file such as {{ {}: \"simple_melee\" }}", quoted(key));
    file.error("model_id", &message, &fix)
}

/// The usual fields, and any others that the entry already mirrors.
fn mirror(stats: &Stats, entry: Option<&Entry>) -> Value {
    let stats = json!(stats);
    let kept = entry.into_iter().flat_map(|entry| entry.stats_mirror.keys().map(String::as_str));
    let copy = |key| (key, stats[key].as_f64().map(|number| number.min(MAX_NUMBER)));
    MIRRORED.into_iter().chain(kept).map(copy).collect()
}

fn first_attacks(stats: &Stats) -> Value {
    let range = stats.attack_range.min(MAX_NUMBER);
    json!([{ "id": "basic", "clip": "atk", "min_range": 0, "max_range": range, "hit_reach": range }])
}

/// What `row` changes about `entry`, in words.
fn changes(row: &Value, entry: Option<&Entry>, old_archetype: Option<&str>) -> Vec<String> {
    let archetype = row["archetype"].as_str().unwrap_or_default();
    let Some(entry) = entry else { return vec![format!("added as {archetype}")] };
    let mut changes = Vec::new();
    if old_archetype != Some(archetype) {
        changes.push(format!("archetype {} -> {archetype}", old_archetype.unwrap_or("unknown")));
    }
    if entry.stats_mirror.is_empty() {
        changes.push("stats added".into());
    }
    for (key, &old) in &entry.stats_mirror {
        let new = row["stats"][key].as_f64().filter(|&new| new != old);
        changes.extend(new.map(|new| format!("stats.{key} {old} -> {new}")));
    }
    changes.extend(row.get("attacks").map(|_| "first attack added".into()));
    changes
}
