//! The attack table, `enemy_attacks.json`, with every default filled in.

mod archetype;
mod attack;
mod file;
mod fsm;
pub(crate) mod read;
mod roster;
mod technique;

use std::collections::BTreeMap;

use once_cell::sync::Lazy;
use serde::Serialize;

pub use archetype::*;
pub use attack::{Attack, ChargeSegments, Color, Kind, ShotVisual, Status};
pub use fsm::Fsm;
pub use roster::{Profile, Roster};
pub use technique::{Technique, TechniqueShape};

use crate::Stats;
use crate::clips::Aliases;
use crate::json::{Audience, Format};
pub use crate::json::{Diagnostic, Loaded, Severity};

/// The archetype of an enemy whose entry names none.
pub const BASELINE: &str = "simple_melee";
/// The archetype of an enemy that needs no attack.
pub const BOSS: &str = "boss";

/// A whole table. The default one has no enemies, and only the built-in presets and techniques.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The entries by enemy id.
    pub enemies: BTreeMap<String, Entry>,
    /// The `fsm` of an enemy that has no entry.
    pub default_fsm: Fsm,
    /// A row that says nothing: the table's `defaults.attack` over the built-in values.
    pub default_attack: Attack,
    /// The table's own clip aliases.
    pub clip_aliases: Aliases,
    /// The built-in techniques and the table's own.
    pub techniques: BTreeMap<String, Technique>,
    /// The built-in presets and the table's own, with `extends` applied.
    pub archetypes: BTreeMap<String, Preset>,
}

/// One enemy's part of the table.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Entry {
    /// The name of its preset.
    pub archetype: String,
    /// How it moves and waits.
    pub fsm: Fsm,
    /// Its attacks, in the table's order.
    pub attacks: Vec<Attack>,
    /// Replaces the scale of its model.
    pub model_scale: Option<f64>,
    /// Replaces the idle clip.
    pub idle_clip: Option<String>,
    /// What each clip token shows, for designers. The game ignores it.
    pub clip_notes: BTreeMap<String, String>,
    /// The index of each attack in the file's list, which differs once a faulty row is dropped.
    #[serde(skip)]
    pub rows: Vec<usize>,
    /// Its `stats` block, for tools. The game ignores it.
    #[serde(skip)]
    pub stats_mirror: BTreeMap<String, f64>,
}

impl Default for Table {
    fn default() -> Self {
        static BUILT_IN: Lazy<Table> =
            Lazy::new(|| Table::parse(b"{}").value.expect("an empty table is sound"));
        BUILT_IN.clone()
    }
}

impl Table {
    /// Reads a table as the game does: a faulty attack is dropped, any other faulty value takes its
    /// default, and the rest loads. Only a file that cannot be understood at all gives no table.
    pub fn parse(bytes: &[u8]) -> Loaded<Self> {
        Self::format().read(bytes, Audience::Game, read::table)
    }

    /// The format of its file.
    pub fn format() -> &'static Format {
        static FORMAT: Lazy<Format> = Lazy::new(Format::of::<file::TableFile>);
        &FORMAT
    }

    /// The entry that the enemy `id` fights by. One that is missing, or has no attack that it could
    /// choose, gets the attack `basic`, whose band ends at `attack_range`.
    pub fn entry(&self, id: &str, attack_range: f64) -> Entry {
        let mut entry = self.enemies.get(id).cloned().unwrap_or_else(|| Entry {
            archetype: BASELINE.into(),
            fsm: self.default_fsm.clone(),
            ..Entry::default()
        });
        if entry.attacks.iter().all(|attack| attack.berserk_only) {
            entry.attacks.push(Attack {
                id: "basic".into(),
                clip: "atk".into(),
                min_range: 0.0,
                max_range: attack_range,
                berserk_only: false,
                ..self.default_attack.clone()
            });
        }
        entry
    }

    /// The preset that an enemy with this `entry` and these `stats` behaves by.
    pub fn preset(&self, entry: &Entry, stats: &Stats) -> Preset {
        let named = self.archetypes.get(&entry.archetype);
        let by_model = named.and_then(|preset| {
            let (_, name) = preset.by_model.iter().rfind(|(model, _)| stats.model_is(model))?;
            self.archetypes.get(name)
        });
        let preset = by_model
            .or(named)
            .filter(|preset| entry.fsm.tank_kit || preset.movement != Movement::Creep);
        preset.or(self.archetypes.get(BASELINE)).cloned().unwrap_or_default()
    }
}
