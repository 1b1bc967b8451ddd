//! Changes to enemies' stats. They are undone and saved with the table, but go into other files.

use std::collections::{BTreeMap, BTreeSet};

use enemy_attacks_core::json::{MAX_NUMBER, Path, Step};
use enemy_attacks_core::table::{Profile, Roster};
use serde_json::{Value, json};

use super::edits::number;

/// The first key of a stat's path. No table has it.
const ROOT_KEY: &str = "@stats";

/// The stats that the room edits: each one's key, whether it is whole, and what it means.
pub const NUMBERS: [(&str, bool, &str); 7] = [
    ("hp_base", true, "Health at the start."),
    ("attack_base", true, "The damage of a hit, before the attack's damage_mult."),
    ("move_speed", false, "Metres a second. Walking, running and charging are multiples of it."),
    ("attack_range", false, "Metres. It starts to run at a multiple of this."),
    ("detection_range", false, "Metres at which it notices a target."),
    ("attack_cooldown", false, "The fewest seconds from the start of a strike to the next attack."),
    ("collision_radius", false, "Metres that it keeps from its target and from other enemies."),
];

#[derive(Clone, Default, PartialEq)]
pub struct StatsEdits(BTreeMap<String, Change>);

#[derive(Clone, Default, PartialEq)]
struct Change {
    /// What it starts from, if it has no file yet.
    new: Option<Profile>,
    /// The enemy whose files it gets a copy of.
    copy_of: Option<String>,
    values: BTreeMap<String, f64>,
    is_removed: bool,
}

/// What the room calls the stat `key` of the enemy `id`.
pub fn path_of(id: &str, key: &str) -> Path {
    Path::root().key(ROOT_KEY).key(id).key(key)
}

/// The stat that `path` names, if it names one.
pub fn key_at(path: &Path) -> Option<&str> {
    match path.steps() {
        [Step::Key(root), _, Step::Key(key)] if root == ROOT_KEY => Some(key),
        _ => None,
    }
}

impl StatsEdits {
    /// The project's `roster`, as it is with these changes.
    pub fn applied_to(&self, roster: &Roster) -> Roster {
        let mut roster = roster.clone();
        for (id, change) in &self.0 {
            let old = roster.enemies.remove(id);
            let Some(mut profile) = change.new.clone().or(old).filter(|_| !change.is_removed)
            else {
                continue;
            };
            let mut stats = json!(profile.stats);
            change.values.iter().for_each(|(key, value)| stats[key] = json!(value));
            profile.stats = serde_json::from_value(stats).unwrap_or(profile.stats);
            roster.enemies.insert(id.clone(), profile);
        }
        roster
    }

    /// Sets a stat of the enemy whose stats are `now`. `own` is what its file has, if it has one.
    pub fn set(
        &mut self,
        now: Profile,
        own: Option<&Profile>,
        key: &str,
        value: &Value,
    ) -> Result<(), String> {
        let is_whole = NUMBERS.iter().any(|&(name, is_whole, _)| name == key && is_whole);
        let fits = |it: &f64| (0.0..=MAX_NUMBER).contains(it) && !(is_whole && it.fract() != 0.0);
        let kind = if is_whole { "a whole number" } else { "a number" };
        let value = (value.as_f64().filter(fits)).ok_or_else(|| {
            format!("{key} must be {kind} from 0 to {MAX_NUMBER}, and not {value}")
        })?;
        let id = now.stats.id.clone();
        let change = self.0.entry(id.clone()).or_default();
        if own.is_none() || std::mem::take(&mut change.is_removed) {
            change.new.get_or_insert(now);
        }
        change.values.insert(key.into(), value);
        if change.new.is_none() && own.is_some_and(|own| json!(own.stats)[key] == value) {
            change.values.remove(key);
        }
        self.0.retain(|_, change| *change != Change::default());
        Ok(())
    }

    /// Gives the enemy `id` the stats of `original`.
    pub fn copy(&mut self, original: &Profile, id: &str) {
        let from = &original.stats.id;
        let first = self.0.get(from).and_then(|change| change.copy_of.clone());
        let mut new = original.clone();
        new.stats.id = id.into();
        if new.stats.model_id.is_empty() {
            new.stats.model_id = from.clone();
        }
        let copy_of = Some(first.unwrap_or(from.clone()));
        self.0.insert(id.into(), Change { new: Some(new), copy_of, ..Change::default() });
    }

    /// `has_file` is false for stats that have never been saved, which simply go.
    pub fn remove(&mut self, id: &str, has_file: bool) {
        self.0.remove(id);
        if has_file {
            self.0.insert(id.into(), Change { is_removed: true, ..Change::default() });
        }
    }

    /// The original of each copy.
    pub fn originals(&self) -> BTreeMap<&str, &str> {
        self.0.iter().filter_map(|(id, it)| Some((id.as_str(), it.copy_of.as_deref()?))).collect()
    }

    /// What must be written, now that the stats are `roster`'s and the files are as `saved` left them.
    /// Copies come first, since their originals may be among the removed.
    pub fn since(&self, saved: &Self, roster: &Roster) -> Vec<Value> {
        let ids: BTreeSet<_> = self.0.keys().chain(saved.0.keys()).collect();
        let changed = ids.into_iter().filter(|&id| self.0.get(id) != saved.0.get(id));
        let write = |id: &String| {
            let [now, before] = [self, saved].map(|it| it.0.get(id).cloned().unwrap_or_default());
            let stats = json!(roster.enemies.get(id).map(|profile| &profile.stats));
            let keys = now.values.keys().chain(before.values.keys());
            let values = keys.filter_map(|key| Some((key, number(stats[key].as_f64()?))));
            json!({
                "id": id,
                "stats": stats,
                "values": values.collect::<BTreeMap<_, _>>(),
                "is_new": now.new.is_some(),
                "is_removed": now.is_removed,
            })
        };
        let mut writes: Vec<_> = changed.map(write).collect();
        writes.sort_by_key(|write| write["is_new"] != true);
        writes
    }

    /// Takes over what `other` has for the enemy `id`.
    pub fn take_from(&mut self, other: &Self, id: &str) {
        self.0.remove(id);
        self.0.extend(other.0.get(id).map(|change| (id.to_owned(), change.clone())));
    }
}
