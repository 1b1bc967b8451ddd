//! A draft, with the table and the findings that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use enemy_attacks_core::json::{Diagnostic, Document, EditError, Step};
use enemy_attacks_core::table::{BASELINE, Roster, Table};
use serde_json::{Value, json};

use super::draft::Draft;
use super::enemy_rows::EnemyRows;
use crate::registry::TABLE;

/// While there is one, every enemy of the game fights by its draft.
pub struct OpenTable {
    pub draft: Draft,
    table: Arc<Table>,
    diagnostics: Vec<Diagnostic>,
    /// The table before the last gesture: each of its edits starts over from there.
    origin: Arc<Table>,
}

impl OpenTable {
    pub fn new(draft: Draft, roster: &Roster) -> Self {
        let (table, diagnostics, origin) = Default::default();
        let mut open = Self { draft, table, diagnostics, origin };
        open.apply(roster);
        open
    }

    /// Reads the draft again, and puts it in play.
    pub fn apply(&mut self, roster: &Roster) {
        let loaded = Table::validate(&self.draft.document().to_bytes(), roster);
        self.diagnostics = loaded.diagnostics;
        if let Some(table) = loaded.value {
            self.table = Arc::new(table);
        }
        TABLE.try_out(Some(self.table.clone()));
    }

    pub fn enemy(&self, roster: &Roster, id: &str) -> EnemyRows<'_> {
        EnemyRows::new(self.draft.document(), &self.table, roster, id)
    }

    /// Makes one step of the history from a change to the enemy `id`.
    pub fn edit(
        &mut self,
        roster: &Roster,
        id: &str,
        gesture: i64,
        change: impl FnOnce(&EnemyRows, &mut Document) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        if !self.draft.is_in_gesture(gesture) {
            self.origin = self.table.clone();
        }
        self.draft.edit(gesture, |document| {
            let before = document.clone();
            change(&EnemyRows::new(&before, &self.origin, roster, id), document)
        })?;
        self.apply(roster);
        Ok(())
    }

    /// The archetypes that have enemies: those of the table, and those that only have stats.
    pub fn index(&self, roster: &Roster) -> Vec<Value> {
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

    /// The validator's findings, each with the enemy that it is about, if any.
    pub fn problems(&self) -> Vec<Value> {
        let problem = |diagnostic: &Diagnostic| {
            let mut problem = json!(diagnostic);
            problem["enemy"] = match diagnostic.path.steps() {
                [Step::Key(section), Step::Key(id), ..] if section == "enemies" => json!(id),
                _ => json!(""),
            };
            problem
        };
        self.diagnostics.iter().map(problem).collect()
    }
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
