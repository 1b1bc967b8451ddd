//! An enemy's entry: what it `extends`, and what its preset gives it.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::{Reader, archetype, combos, links, presets, triggers};
use crate::json::layer::{self, Names, merged, take, take_rows};

use crate::json::{Findings, Object, Path};
use crate::table::{BASELINE, Entry, Fsm, Traits};

/// The keys of a preset that are its entries' defaults.
const SHARED: [&str; 14] = [
    "fsm",
    "attack",
    "poise",
    "guard",
    "parts",
    "reactions",
    "phases",
    "anchors",
    "anchors_from",
    "spawn_pos",
    "gems",
    "senses",
    "touch_damage",
    "touch_interval",
];
/// An entry whose chain of `extends` is longer inherits only the attacks of this many.
const MOST_ANCESTORS: usize = 32;

/// What a preset gives its entries, and the presets that stand in for it by model.
#[derive(Default)]
pub struct Shared {
    pub keys: Object,
    pub by_model: Vec<String>,
}

impl Shared {
    pub fn take_from(preset: &mut Object) -> Self {
        let keys = SHARED.iter().filter_map(|&key| preset.swap_remove_entry(key)).collect();
        Self { keys, by_model: Vec::new() }
    }
}

/// An entry with all that it inherits. Each attack has the place where it is written.
#[derive(Clone, Default)]
pub struct Written {
    keys: Object,
    attacks: Vec<(Path, Object)>,
}

/// The entries of the section `enemies`, with `extends` applied.
pub fn inherit(enemies: Object, path: &Path, findings: &mut Findings) -> BTreeMap<String, Written> {
    let mut rows = BTreeMap::new();
    let keys = layer::objects(enemies).map(|(id, mut keys)| {
        rows.insert(id.clone(), take_rows(&mut keys, &path.key(&id), "attacks"));
        (id, keys.into())
    });
    let not_passed_on = ["stats", "notes"];
    let all = layer::inherit(&Object::new(), keys.collect(), &not_passed_on, path, findings);
    let written = all.iter().map(|(id, keys)| {
        let mut seen = HashSet::new();
        let line =
            std::iter::successors(Some(id.as_str()), |id| all.get(*id)?.get("extends")?.as_str());
        let line: Vec<_> = line.take_while(|id| seen.insert(*id)).take(MOST_ANCESTORS).collect();
        let attacks = line
            .iter()
            .rev()
            .filter_map(|id| rows.get(*id))
            .fold(Vec::new(), |base, own| merge_rows(base, own));
        (id.clone(), Written { keys: keys.clone(), attacks })
    });
    written.collect()
}

/// `own` rows, each over its namesake in `base`, and then the rest of `base`.
fn merge_rows(base: Vec<(Path, Object)>, own: &[(Path, Object)]) -> Vec<(Path, Object)> {
    let by_id: BTreeMap<_, _> = base.iter().rev().map(|(_, row)| (row_id(row), row)).collect();
    let over = |(path, row): &(Path, Object)| {
        (path.clone(), by_id.get(row_id(row)).map_or_else(|| row.clone(), |base| merged(base, row)))
    };
    let own_ids: HashSet<_> = own.iter().map(|(_, row)| row_id(row)).collect();
    let kept = base.iter().filter(|(_, row)| !own_ids.contains(row_id(row))).cloned();
    own.iter().map(over).chain(kept).collect()
}

pub fn row_id(row: &Object) -> &str {
    ["id", "clip"]
        .iter()
        .find_map(|&key| row.get(key)?.as_str().filter(|it| !it.is_empty()))
        .unwrap_or("atk")
}

/// An entry whose names for its own parts are yet to be checked. That waits until every entry is
/// read, since a row with an error in it would be left out of the entries that inherit it.
pub struct Unlinked {
    entry: Entry,
    places: links::Places,
    /// Of its attacks, with those that were dropped.
    ids: Vec<String>,
    by_preset: Vec<(String, Unlinked)>,
}

impl Unlinked {
    pub fn link(self, findings: &mut Findings) -> Entry {
        let Self { mut entry, places, ids, by_preset } = self;
        triggers::check(&entry.traits, &places, findings);
        links::check(&mut entry, &places, &Names::new(&ids), findings);
        combos::check(&entry.attacks, &places.attacks, findings);
        for (preset, variant) in by_preset {
            let archetype = entry.archetype.clone();
            entry.by_preset.insert(preset, Entry { archetype, ..variant.link(findings) });
        }
        entry
    }
}

impl Reader<'_, '_> {
    pub(super) fn entry(&mut self, written: &Written, path: &Path) -> Unlinked {
        let named = written.keys.get("archetype").and_then(Value::as_str);
        let preset = named.and_then(|name| {
            archetype(name, &path.key("archetype"), &self.archetypes, self.findings)
        });
        let preset = preset.unwrap_or_else(|| BASELINE.into());
        let mut entry = self.entry_by(&preset, written.clone(), path);
        for other in self.shared.get(&preset).map(|it| it.by_model.clone()).unwrap_or_default() {
            let variant = self.entry_by(&other, written.clone(), path);
            entry.by_preset.push((other, variant));
        }
        entry
    }

    fn entry_by(
        &mut self,
        preset: &str,
        Written { keys, mut attacks }: Written,
        path: &Path,
    ) -> Unlinked {
        let shared = self.shared.get(preset).map(|shared| &shared.keys);
        let mut keys = shared.map_or_else(|| keys.clone(), |shared| merged(shared, &keys));
        let text =
            |keys: &Object, key: &str| keys.get(key).and_then(Value::as_str).map(String::from);
        let (notes, clips) = (take(&mut keys, "clip_notes"), take(&mut keys, "clips"));
        let aliases = take(&mut keys, "clip_aliases");
        let mirror = take(&mut keys, "stats").into_iter();
        let mut of_preset = take(&mut keys, "attack");
        presets::give_range(&mut of_preset, &mut attacks);
        let row_defaults = merged(&self.default_attack, &of_preset);
        let ids = attacks.iter().map(|(_, row)| row_id(row).to_owned()).collect::<Vec<_>>();
        let (paths, attacks) = self.attacks(attacks, &row_defaults);
        let mut fsm_row = take(&mut keys, "fsm");
        let mut entry = Entry {
            archetype: preset.into(),
            fsm: self.fsm(&mut fsm_row, &path.key("fsm")),
            attacks,
            rows: paths
                .iter()
                .filter(|it| it.starts_with(path))
                .filter_map(Path::last_index)
                .collect(),
            stats_mirror: mirror.filter_map(|(key, value)| Some((key, value.as_f64()?))).collect(),
            model_scale: keys.get("model_scale").and_then(Value::as_f64),
            model_offset_y: keys.get("model_offset_y").and_then(Value::as_f64).unwrap_or(0.0),
            clip_aliases: self
                .findings
                .typed(&path.key("clip_aliases"), aliases)
                .unwrap_or_default(),
            idle_clip: text(&keys, "idle_clip"),
            clip_notes: self.findings.typed(&path.key("clip_notes"), notes).unwrap_or_default(),
            clips: self.findings.typed(&path.key("clips"), clips).unwrap_or_default(),
            ..Entry::default()
        };
        let places = self.traits(&mut entry.traits, keys, &fsm_row, path);
        Unlinked {
            entry,
            places: links::Places { attacks: paths, ..places },
            ids,
            by_preset: Vec::new(),
        }
    }

    /// A faulty row of a list is left out.
    fn traits(
        &mut self,
        traits: &mut Traits,
        mut keys: Object,
        fsm: &Object,
        path: &Path,
    ) -> links::Places {
        let mut places = links::Places { entry: path.clone(), ..links::Places::default() };
        let (reactions, phases) =
            (take_rows(&mut keys, path, "reactions"), take_rows(&mut keys, path, "phases"));
        *traits = self.findings.typed(path, keys).unwrap_or_default();
        for (path, row) in reactions {
            match self.findings.typed(&path, row).filter(|_| !self.findings.has_error(&path)) {
                Some(reaction) => {
                    traits.reactions.push(reaction);
                    places.reactions.push(path);
                }
                None => self.findings.drop_row(&path, "the reaction is dropped"),
            }
        }
        for (path, mut row) in phases {
            let own_fsm = row.contains_key("fsm").then(|| merged(fsm, &take(&mut row, "fsm")));
            let own_fsm: Option<Fsm> = own_fsm.map(|mut row| self.fsm(&mut row, &path.key("fsm")));
            if let Some(phase) = self.findings.typed(&path, row) {
                traits.phases.push(crate::table::BossPhase { fsm: own_fsm, ..phase });
                places.phases.push(path);
            }
        }
        places
    }
}
