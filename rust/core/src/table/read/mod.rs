//! From a file's sound values to a [`Table`]: defaults, and the rules that lie between values.

mod attacks;
mod combos;
mod entries;
mod links;
pub mod presets;
mod techniques;
mod triggers;

use std::collections::{BTreeMap, BTreeSet};

use once_cell::sync::Lazy;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::entries::{Shared, Written};
use super::{Attack, BASELINE, Fsm, Preset, Table};
use crate::json::layer::{self, Names, merged, take};
use crate::json::words::quoted;
use crate::json::{Findings, Object, Path};

static TECHNIQUES: Lazy<Object> = Lazy::new(|| built_in(include_str!("../techniques.json")));

fn built_in(text: &str) -> Object {
    serde_json::from_str(text).expect("a built-in file is a JSON object")
}

pub fn table(mut root: Object, findings: &mut Findings) -> Option<Table> {
    let top = Path::root();
    let mut techniques =
        section(&TECHNIQUES, &mut root, "techniques", findings, |_, it| techniques::fill_in(it));
    techniques::check_chains(&mut techniques, &top.key("techniques"), findings);
    let mut shared = BTreeMap::new();
    let presets = presets::built_in_beside(root.get("archetypes"));
    let mut archetypes = section(&presets, &mut root, "archetypes", findings, |name, preset| {
        shared.insert(name.to_owned(), Shared::take_from(preset));
    });
    let archetype_names = Names::new(archetypes.keys());
    for (name, preset) in &mut archetypes {
        check_preset(preset, &top.key("archetypes").key(name), &archetype_names, findings);
    }

    for (name, preset) in &archetypes {
        let has_keys =
            |name: &String| shared.get(name).is_some_and(|it: &Shared| !it.keys.is_empty());
        let mut by_model: Vec<_> =
            preset.by_model.values().filter(|it| has_keys(it) || has_keys(name)).cloned().collect();
        by_model.sort();
        by_model.dedup();
        shared.entry(name.clone()).or_default().by_model = by_model;
    }

    let mut reader = Reader {
        findings,
        shared,
        sound_rows: BTreeSet::new(),
        archetypes: archetype_names,
        techniques: Names::new(techniques.keys()),
        default_fsm: Object::new(),
        default_attack: Object::new(),
    };
    let (default_fsm, default_attack) = reader.defaults(take(&mut root, "defaults"));
    let path = top.key("enemies");
    let written = entries::inherit(take(&mut root, "enemies"), &path, reader.findings);
    let enemies: Vec<_> =
        written.iter().map(|(id, it)| (id.clone(), reader.entry(it, &path.key(id)))).collect();
    let baseline_gives = reader.shared.get(BASELINE).is_some_and(|it| !it.keys.is_empty());
    let default_entry = baseline_gives
        .then(|| reader.entry(&Written::default(), &top.key("archetypes").key(BASELINE)));
    let enemies = enemies.into_iter().map(|(id, entry)| (id, entry.link(findings))).collect();
    let default_entry = default_entry.map(|entry| entry.link(findings));
    let clip_aliases = findings.typed(&top.key("clip_aliases"), take(&mut root, "clip_aliases"))?;
    let table = Table {
        enemies,
        default_fsm,
        default_attack,
        clip_aliases,
        techniques,
        archetypes,
        default_entry,
    };
    (!findings.is_refused(&top.key("enemies"))).then_some(table)
}

/// A section of named values over its built-in ones, which stay as they are if the file breaks them.
fn section<T: DeserializeOwned>(
    built_in: &Object,
    root: &mut Object,
    key: &str,
    findings: &mut Findings,
    mut prepare: impl FnMut(&str, &mut Object),
) -> BTreeMap<String, T> {
    let path = Path::root().key(key);
    // An inherited `by_model` would send enemies away from the very preset that they name.
    let all = layer::inherit(built_in, take(root, key), &["by_model"], &path, findings);
    let typed = |(name, mut object): (String, Object)| {
        prepare(&name, &mut object);
        let value = findings.typed(&path.key(&name), object);
        let value = value.or_else(|| T::deserialize(built_in.get(&name)?).ok())?;
        Some((name, value))
    };
    all.into_iter().filter_map(typed).collect()
}

fn check_preset(preset: &mut Preset, path: &Path, names: &Names, findings: &mut Findings) {
    preset.by_model.retain(|model, name| {
        let found = archetype(name, &path.key("by_model").key(model), names, findings);
        found.map(|found| *name = found).is_some()
    });
    let (keep, creep) = (&mut preset.keep_distance, &mut preset.creep);
    for (key, near, far) in
        [("keep_distance", keep.near, &mut keep.far), ("creep", creep.near, &mut creep.far)]
    {
        findings.in_order(&path.key(key), ("near", near), ("far", *far));
        *far = far.max(near);
    }
}

fn archetype(name: &str, path: &Path, names: &Names, findings: &mut Findings) -> Option<String> {
    let found = names.find(name, path, findings);
    if found.is_none() {
        let message = format!("unknown archetype {}: the baseline is used", quoted(name));
        findings.error(path, message, names.fix(name));
    }
    found
}

struct Reader<'f, 's> {
    findings: &'f mut Findings<'s>,
    shared: BTreeMap<String, Shared>,
    sound_rows: BTreeSet<Path>,
    archetypes: Names,
    techniques: Names,
    default_fsm: Object,
    default_attack: Object,
}

impl Reader<'_, '_> {
    fn defaults(&mut self, mut defaults: Object) -> (Fsm, Attack) {
        let path = Path::root().key("defaults");
        let mut fsm_row = take(&mut defaults, "fsm");
        let fsm = self.fsm(&mut fsm_row, &path.key("fsm"));
        self.default_fsm = fsm_row;

        let path = path.key("attack");
        let mut row = take(&mut defaults, "attack");
        self.check_own_values(&mut row, &path);
        // The attack of an enemy with no entry has a band of its own.
        let mut alone = row.clone();
        if !alone.contains_key("max_range") {
            alone.shift_remove("min_range");
        }
        let attack = self.finish_attack(alone, &path, false);
        self.default_attack = row;
        (fsm, attack.unwrap_or_default())
    }

    /// Takes a faulty pair of loaf durations out of `row`, so that the inherited pair holds.
    fn fsm(&mut self, row: &mut Object, path: &Path) -> Fsm {
        const LOAF: [&str; 2] = ["loaf_duration_min", "loaf_duration_max"];
        self.check_telegraph(row, path);
        let fsm: Fsm =
            self.findings.typed(path, merged(&self.default_fsm, row)).unwrap_or_default();
        let (min, max) = (fsm.loaf_duration_min, fsm.loaf_duration_max);
        if self.findings.in_order(path, (LOAF[0], min), (LOAF[1], max)) {
            return fsm;
        }
        row.retain(|key, _| !LOAF.contains(&key.as_str()));
        self.findings.typed(path, merged(&self.default_fsm, row)).unwrap_or_default()
    }

    fn check_telegraph(&mut self, row: &Object, path: &Path) {
        if row.get("telegraph_hold").and_then(Value::as_f64) == Some(0.0) {
            let message = "with no telegraph, the strike comes without warning";
            self.findings.warning(&path.key("telegraph_hold"), message, "give it 0.3 s or more");
        }
    }
}
