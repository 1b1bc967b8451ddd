//! A draft, with the table and the findings that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::json::{Diagnostic, Path, Step};
use enemy_attacks_core::table::{BASELINE, Profile, Roster, Table};
use serde_json::{Value, json};

use super::draft::{Draft, Version};
use super::enemy_rows::EnemyRows;
use super::{edits, stats_edits};
use crate::registry::{BOSSES, TABLE};

/// While there is one, every enemy of the game fights by its draft.
pub struct OpenTable {
    pub draft: Draft,
    table: Arc<Table>,
    diagnostics: Vec<Diagnostic>,
    /// The project's as edited, and for a boss table the stats of each boss that the project lacks.
    roster: Roster,
    /// The table before the last gesture: each of its edits starts over from there.
    origin: Arc<Table>,
}

impl OpenTable {
    pub fn new(draft: Draft, roster: &Roster) -> Self {
        let (table, diagnostics, origin) = Default::default();
        let mut open = Self { draft, table, diagnostics, roster: Roster::default(), origin };
        withdraw();
        open.apply(roster);
        open
    }

    /// Reads the draft again, and puts it in play.
    pub fn apply(&mut self, roster: &Roster) {
        self.roster = self.draft.stats().applied_to(roster);
        if self.draft.is_of_bosses() {
            return self.apply_bosses();
        }
        let loaded = Table::validate(&self.draft.document().to_bytes(), roster);
        self.diagnostics = loaded.diagnostics;
        if let Some(table) = loaded.value {
            self.table = Arc::new(table);
        }
        TABLE.try_out(Some(self.table.clone()));
    }

    fn apply_bosses(&mut self) {
        let bytes = self.draft.document().to_bytes();
        let bosses = Bosses::parse(&bytes).value.unwrap_or_default();
        // The validator looks a boss's clips up by model, and which form is on show is not known.
        let mut by_model = self.roster.clone();
        for (id, boss) in bosses.bosses.iter().filter(|(_, boss)| boss.forms.is_empty()) {
            if let Some(rig) = self.roster.rigs.get(id) {
                by_model.rigs.insert(boss.stats.model_id.clone(), rig.clone());
            }
        }
        self.diagnostics = Bosses::validate(&bytes, &by_model).diagnostics;
        bosses.complete(&mut self.roster);
        // As in the game, they share the attack table's presets and aliases.
        let mut table = Table::clone(&TABLE.get());
        table.enemies.clear();
        bosses.add_to(&mut table);
        self.table = Arc::new(table);
        BOSSES.try_out(Some(Arc::new(bosses)));
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn enemy(&self, id: &str) -> EnemyRows<'_> {
        let is_of_bosses = self.draft.is_of_bosses();
        EnemyRows::new(self.draft.document(), is_of_bosses, &self.table, &self.roster, id)
    }

    /// Makes one step of the history from a change to the enemy `id`.
    pub fn edit(
        &mut self,
        roster: &Roster,
        id: &str,
        gesture: i64,
        change: impl FnOnce(&EnemyRows, &mut Version) -> Result<(), String>,
    ) -> Result<(), String> {
        if !self.draft.is_in_gesture(gesture) {
            self.origin = self.table.clone();
        }
        let is_of_bosses = self.draft.is_of_bosses();
        self.draft.edit(gesture, |version| {
            let before = version.document.clone();
            change(&EnemyRows::new(&before, is_of_bosses, &self.origin, &self.roster, id), version)
        })?;
        self.apply(roster);
        Ok(())
    }

    /// Makes one step of the history that sets values of the table, or stats, by their paths.
    pub fn set(
        &mut self,
        roster: &Roster,
        id: &str,
        gesture: i64,
        changes: &[(Path, Value)],
    ) -> Result<(), String> {
        self.edit(roster, id, gesture, |enemy, Version { document, stats }| {
            for (path, value) in changes {
                let mut place = Some(path.clone());
                if let Some(key) = stats_edits::key_at(path) {
                    let now = Profile { stats: enemy.kit.stats().clone(), ..Profile::default() };
                    stats.set(now, roster.enemies.get(id), key, value)?;
                    // An entry's copy of its stats is kept true.
                    place = Some(enemy.path.key("stats").key(key))
                        .filter(|mirror| document.get(mirror).is_some());
                }
                if let Some(place) = place {
                    edits::set(enemy, document, &place, value).map_err(|it| it.to_string())?;
                }
            }
            Ok(())
        })
    }

    /// The archetypes that have enemies: those of the table, and those that only have stats.
    /// In a boss table, each boss has a room of its own.
    pub fn index(&self) -> Vec<Value> {
        let roster = &self.roster;
        if self.draft.is_of_bosses() {
            let room = |id: String| {
                let (summary, stats) = (self.boss_summary(&id), roster.stats(&id, &self.table));
                json!({ "archetype": id, "summary": summary, "enemies": [stats] })
            };
            return self.draft.boss_ids().into_iter().map(room).collect();
        }
        let ids: BTreeSet<_> = self.table.enemies.keys().chain(roster.enemies.keys()).collect();
        let mut rooms = BTreeMap::<&str, Vec<Value>>::new();
        for id in ids {
            let archetype = self.table.enemies.get(id).map_or(BASELINE, |entry| &entry.archetype);
            rooms.entry(archetype).or_default().push(json!(roster.stats(id, &self.table)));
        }
        let room = |(name, enemies)| {
            let summary = self.table.archetypes.get(name).map_or("", |preset| &preset.summary);
            json!({ "archetype": name, "summary": summary, "enemies": enemies })
        };
        rooms.into_iter().map(room).collect()
    }

    /// Its `label` and its home stage.
    pub fn boss_summary(&self, id: &str) -> String {
        let boss =
            self.draft.document().get(&Path::root().key("bosses").key(id)).unwrap_or_default();
        let arena = boss["arena"].as_str().map(|arena| format!("arena {arena}"));
        let words = boss["label"].as_str().map(String::from).into_iter().chain(arena);
        words.collect::<Vec<_>>().join(", ")
    }

    /// The validator's findings, each with the enemy that it is about, if any.
    pub fn problems(&self) -> Vec<Value> {
        let problem = |diagnostic: &Diagnostic| {
            let mut problem = json!(diagnostic);
            problem["enemy"] = match diagnostic.path.steps() {
                [Step::Key(section), Step::Key(id), ..]
                    if section == "enemies" || section == "bosses" =>
                {
                    json!(id)
                }
                _ => json!(""),
            };
            problem
        };
        self.diagnostics.iter().map(problem).collect()
    }
}

/// Has enemies fight by the loaded tables again.
pub fn withdraw() {
    TABLE.try_out(None);
    BOSSES.try_out(None);
}

/// A first table: one swing for each enemy that has stats, or else an example.
pub fn starter(roster: &Roster) -> String {
    let entry = |reach: f64| {
        let reach = (reach * 100.0).round() / 100.0;
        let swing = json!({
            "id": "swing", "clip": "atk", "kind": "melee_arc", "windup_frac": 0.35,
            "damage_end_frac": 0.6, "hit_reach": reach, "max_range": reach,
        });
        json!({ "archetype": BASELINE, "attacks": [swing] })
    };
    let profiles = roster.enemies.iter();
    let mut enemies: BTreeMap<_, _> =
        profiles.map(|(id, it)| (id.as_str(), entry(it.stats.attack_range))).collect();
    if enemies.is_empty() {
        enemies.insert("example", entry(2.0));
    }
    format!("{:#}\n", json!({ "schema_version": 1, "enemies": enemies }))
}
