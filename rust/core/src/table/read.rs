//! From a file's sound values to a [`Table`]: defaults, and the rules that lie between values.

use std::collections::{BTreeMap, HashSet};

use once_cell::sync::Lazy;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Attack, BASELINE, Entry, Fsm, Kind, Preset, Table};
use crate::json::layer::{self, Names, merged, take, take_rows};
use crate::json::words::quoted;
use crate::json::{Findings, Object, Path};

/// The `max_range` of a lob, charge, lunge or leap that gives none.
const FAR_KIND_RANGE: f64 = 8.0;

static PRESETS: Lazy<Object> = Lazy::new(|| built_in(include_str!("archetypes.json")));
static TECHNIQUES: Lazy<Object> = Lazy::new(|| built_in(include_str!("techniques.json")));

fn built_in(text: &str) -> Object {
    serde_json::from_str(text).expect("a built-in file is a JSON object")
}

pub fn table(mut root: Object, findings: &mut Findings) -> Option<Table> {
    let top = Path::root();
    let techniques = section(&TECHNIQUES, &mut root, "techniques", findings);
    let mut archetypes = section(&PRESETS, &mut root, "archetypes", findings);
    let archetype_names = Names::new(archetypes.keys());
    for (name, preset) in &mut archetypes {
        check_preset(preset, &top.key("archetypes").key(name), &archetype_names, findings);
    }

    let mut reader = Reader {
        findings,
        archetypes: archetype_names,
        techniques: Names::new(techniques.keys()),
        default_fsm: Object::new(),
        default_attack: Object::new(),
    };
    let (default_fsm, default_attack) = reader.defaults(take(&mut root, "defaults"));
    let enemies = layer::objects(take(&mut root, "enemies")).map(|(id, row)| {
        let entry = reader.entry(row, &top.key("enemies").key(&id));
        (id, entry)
    });
    let enemies = enemies.collect();
    let clip_aliases = findings.typed(&top.key("clip_aliases"), take(&mut root, "clip_aliases"))?;
    let table =
        Table { enemies, default_fsm, default_attack, clip_aliases, techniques, archetypes };
    (!findings.is_refused(&top.key("enemies"))).then_some(table)
}

/// A section of named values over its built-in ones, which stay as they are if the file breaks them.
fn section<T: DeserializeOwned>(
    built_in: &Object,
    root: &mut Object,
    key: &str,
    findings: &mut Findings,
) -> BTreeMap<String, T> {
    let path = Path::root().key(key);
    // An inherited `by_model` would send enemies away from the very preset that they name.
    let all = layer::inherit(built_in, take(root, key), &["by_model"], &path, findings);
    let typed = |(name, object): (String, Object)| {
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
        let attack = self.finish_attack(alone, &path);
        self.default_attack = row;
        (fsm, attack.unwrap_or_default())
    }

    fn entry(&mut self, mut row: Object, path: &Path) -> Entry {
        let text = |row: &Object, key: &str| row.get(key).and_then(Value::as_str).map(String::from);
        let archetype = text(&row, "archetype").and_then(|name| {
            archetype(&name, &path.key("archetype"), &self.archetypes, self.findings)
        });
        let notes = take(&mut row, "clip_notes");
        let mirror = take(&mut row, "stats").into_iter();
        let (rows, attacks) = self.attacks(take_rows(&mut row, path, "attacks"));
        Entry {
            archetype: archetype.unwrap_or_else(|| BASELINE.into()),
            fsm: self.fsm(&mut take(&mut row, "fsm"), &path.key("fsm")),
            attacks,
            rows,
            stats_mirror: mirror.filter_map(|(key, value)| Some((key, value.as_f64()?))).collect(),
            model_scale: row.get("model_scale").and_then(Value::as_f64),
            idle_clip: text(&row, "idle_clip"),
            clip_notes: self.findings.typed(&path.key("clip_notes"), notes).unwrap_or_default(),
        }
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

    /// The sound attacks, and the index of each.
    fn attacks(&mut self, rows: Vec<(Path, Object)>) -> (Vec<usize>, Vec<Attack>) {
        let mut indices = Vec::with_capacity(rows.len());
        let mut attacks = Vec::with_capacity(rows.len());
        let mut ids = HashSet::new();
        for (path, mut row) in rows {
            self.check_own_values(&mut row, &path);
            let attack = self.finish_attack(merged(&self.default_attack, &row), &path);
            let Some(attack) = attack.filter(|_| !self.findings.has_error(&path)) else {
                self.findings.drop_row(&path, "the attack is dropped");
                continue;
            };
            if !ids.insert(attack.id.clone()) {
                let message = format!("duplicate attack id {}", quoted(&attack.id));
                let fix = "give each attack its own id: start_attack() finds only the first";
                self.findings.warning(&path.key("id"), message, fix);
            }
            indices.extend(path.last_index());
            attacks.push(attack);
        }
        (indices, attacks)
    }

    /// Checks what a row itself says, so that a fault in `defaults` is told once.
    fn check_own_values(&mut self, row: &mut Object, path: &Path) {
        self.check_telegraph(row, path);
        row.retain(|key, value| !(matches!(key.as_str(), "id" | "clip") && value == ""));
        if let Some(Value::String(tech)) = row.get_mut("tech") {
            let path = path.key("tech");
            match self.techniques.find(tech, &path, self.findings) {
                Some(name) => *tech = name,
                None => {
                    let message = format!(
                        "unknown technique {}: unless a technique_handler delivers it, `kind` does",
                        quoted(tech)
                    );
                    self.findings.warning(&path, message, self.techniques.fix(tech));
                }
            }
        }
    }

    fn check_telegraph(&mut self, row: &Object, path: &Path) {
        if row.get("telegraph_hold").and_then(Value::as_f64) == Some(0.0) {
            let message = "with no telegraph, the strike comes without warning";
            self.findings.warning(&path.key("telegraph_hold"), message, "give it 0.3 s or more");
        }
    }

    /// Fills in what a short row implies. `None` if its values contradict each other.
    fn finish_attack(&mut self, row: Object, path: &Path) -> Option<Attack> {
        let [has_id, has_reach, has_range] =
            ["id", "hit_reach", "max_range"].map(|key| row.contains_key(key));
        let mut attack: Attack = self.findings.typed(path, row)?;
        if !has_id {
            attack.id.clone_from(&attack.clip);
        }
        match attack.kind {
            Kind::Projectile if has_range && !has_reach => attack.hit_reach = attack.max_range,
            _ if has_range => {}
            Kind::MeleeArc | Kind::Projectile => attack.max_range = attack.hit_reach,
            _ => attack.max_range = FAR_KIND_RANGE,
        }

        let findings = &mut *self.findings;
        let range_is_guessed = !has_range
            && ["kind", "hit_reach"].iter().any(|key| findings.has_error(&path.key(key)));
        let band_holds = range_is_guessed
            || findings.in_order(
                path,
                ("min_range", attack.min_range),
                ("max_range", attack.max_range),
            );
        // A charge's window is its `lp` clip, whatever the fractions say.
        let window_holds = attack.kind == Kind::Charge
            || findings.in_order(
                path,
                ("windup_frac", attack.windup_frac),
                ("damage_end_frac", attack.damage_end_frac),
            );
        let casts_on_the_move = attack.tech.is_some() && attack.kind.travels();
        if casts_on_the_move {
            let message =
                format!("a {} travels, so it cannot cast a technique", attack.kind.name());
            findings.error(
                &path.key("tech"),
                message,
                "remove `tech`, or make the kind \"projectile\"",
            );
        }
        (band_holds && window_holds && !casts_on_the_move).then_some(attack)
    }
}
