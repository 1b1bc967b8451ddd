use std::collections::BTreeMap;
use std::sync::Arc;

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::Level;
use enemy_attacks_core::table::{Loaded, Table};
use enemy_attacks_core::{Difficulty, Stats};
use glam::DVec3;
use serde_json::{Value, json};

use super::{Duel, TICK, at, merged};

const CLIPS: [(&str, f64); 6] =
    [("wat", 1.0), ("wlk", 1.0), ("run", 1.0), ("atk", 1.0), ("dmg", 0.3), ("ded", 1.0)];

/// All that a [`Duel`] starts from. With the default stats it walks at 1.5 m/s and runs at 4.5.
#[derive(Debug, Clone)]
pub struct Setup {
    pub table: Value,
    pub stats: Stats,
    pub clips: BTreeMap<String, f64>,
    pub level: Level,
    pub difficulty: Difficulty,
    pub rate: f64,
    pub seed: u64,
}

impl Setup {
    /// The enemy `id` of a whole table.
    pub fn of(table: Value, id: &str) -> Self {
        let setup = Self {
            table,
            stats: Stats { id: id.into(), ..Stats::default() },
            clips: BTreeMap::new(),
            level: Level::flat(),
            difficulty: Difficulty::Normal,
            rate: 1.0 / TICK,
            seed: 1,
        };
        setup.clips(&CLIPS)
    }

    /// An enemy with these rows.
    pub fn attacks(rows: Value) -> Self {
        Self::of(json!({"enemies": {"it": {"attacks": rows}}}), "it")
    }

    /// An enemy with this one row.
    pub fn attack(row: Value) -> Self {
        Self::attacks(json!([row]))
    }

    /// The baseline, with a row that says nothing.
    pub fn plain() -> Self {
        Self::attack(json!({}))
    }

    /// Adds keys to the table's top level.
    pub fn sections(self, sections: Value) -> Self {
        Self { table: merged(self.table, sections), ..self }
    }

    /// Adds keys to its entry.
    pub fn entry(mut self, keys: Value) -> Self {
        let entry = &mut self.table["enemies"][&self.stats.id];
        *entry = merged(entry.take(), keys);
        self
    }

    pub fn archetype(self, name: &str) -> Self {
        self.entry(json!({"archetype": name}))
    }

    /// Adds keys to its `fsm`.
    pub fn fsm(mut self, keys: Value) -> Self {
        let fsm = &mut self.table["enemies"][&self.stats.id]["fsm"];
        *fsm = merged(fsm.take(), keys);
        self
    }

    pub fn stats(mut self, change: impl FnOnce(&mut Stats)) -> Self {
        change(&mut self.stats);
        self
    }

    pub fn model(self, model_id: &str) -> Self {
        self.stats(|stats| stats.model_id = model_id.into())
    }

    /// Adds clips to its rig.
    pub fn clips(mut self, clips: &[(&str, f64)]) -> Self {
        self.clips.extend(clips.iter().map(|&(name, seconds)| (name.into(), seconds)));
        self
    }

    pub fn without_clips(self) -> Self {
        Self { clips: BTreeMap::new(), ..self }
    }

    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    pub fn rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A table with an error would quietly test the default attack instead.
    pub fn kit(&self) -> Arc<Kit> {
        let bytes = self.table.to_string().into_bytes();
        let table = match self.table.get("bosses") {
            None => sound(Table::parse(&bytes)),
            Some(_) => {
                let mut table = Table::default();
                sound(Bosses::parse(&bytes)).add_to(&mut table);
                table
            }
        };
        Arc::new(Kit::new(&table, self.stats.clone(), Rig::new(self.clips.clone())))
    }

    pub fn spawn(&self, position: DVec3) -> Spawn {
        Spawn::new(self.kit(), position, self.seed)
    }

    /// The enemy is left to itself, with the player `distance` in front of it.
    pub fn meet(&self, distance: f64) -> Duel {
        Duel::new(self, self.spawn(DVec3::ZERO), at(0.0, distance))
    }

    /// As [`meet`](Self::meet), but it never attacks by itself.
    pub fn stalk(&self, distance: f64) -> Duel {
        let mut duel = self.meet(distance);
        duel.control(|controls| controls.can_attack = false);
        duel
    }

    /// One attack begins at time 0, and no other follows.
    pub fn swing(&self, distance: f64) -> Duel {
        let mut duel = self.stalk(distance);
        assert!(duel.start_attack(None));
        duel
    }
}

fn sound<T>(loaded: Loaded<T>) -> T {
    assert!(!loaded.has_errors(), "{:#?}", loaded.diagnostics);
    loaded.value.expect("a table")
}
