//! The attack table, `enemy_attacks.json`, with every default filled in.

mod archetype;
mod attack;
mod combo;
mod file;
mod fsm;
pub(crate) mod read;
mod roster;
mod senses;
mod technique;
mod traits;

use std::collections::BTreeMap;

use once_cell::sync::Lazy;
use serde::Serialize;

pub use archetype::*;
pub use attack::{Attack, ChargeSegments, Color, Kind, RowState, ShotVisual};
pub use combo::{Aim, AttackEvent, FollowUp, LONGEST_COMBO, MOST_PULSES, When};
pub use fsm::Fsm;
pub use roster::{Profile, Roster};
pub use senses::Senses;
pub use technique::{MOST_SHOTS_OF_A_CAST, Origin, Technique, TechniqueShape};
pub use traits::{AnchorsFrom, BossPhase, Gems, Guard, Part, Poise, Reaction, Traits};

use crate::Stats;
use crate::clips::Aliases;
pub use crate::combat::Status;
use crate::json::{Audience, Format};
pub use crate::json::{Diagnostic, Loaded, Severity};
pub use crate::verbs::{Decoys, Hit, HitShape, Hold, Offset, Style, Summon, Travel, Verbs};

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
    /// The entry of an enemy that has none, if the baseline preset gives its entries anything.
    pub default_entry: Option<Entry>,
}

/// One enemy's part of the table.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Entry {
    /// The name of its preset.
    pub archetype: String,
    /// How it moves and waits.
    pub fsm: Fsm,
    /// Its attacks, in the table's order, and then those that it inherits.
    pub attacks: Vec<Attack>,
    /// Replaces the scale of its model.
    pub model_scale: Option<f64>,
    /// Metres by which its model is lifted.
    pub model_offset_y: f64,
    /// Replaces the idle clip.
    pub idle_clip: Option<String>,
    /// What each clip token shows, for designers. The game ignores it.
    pub clip_notes: BTreeMap<String, String>,
    /// The name of its own clip for each token.
    pub clips: BTreeMap<String, String>,
    /// Its own aliases, tried before the table's.
    pub clip_aliases: Aliases,
    /// Its poise, guard, parts, reactions, phases and anchors.
    #[serde(flatten)]
    pub traits: Traits,
    /// What it is instead where its model picks one of these presets, which give it other values.
    #[serde(skip)]
    pub by_preset: BTreeMap<String, Entry>,
    /// The index in the file's list of each attack that is not inherited. It differs once a faulty
    /// row is dropped.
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

    /// The names of the built-in presets that suit any game, such as `soldier`. A table's own preset of
    /// such a name replaces the built-in one, unless it `extends` that name.
    pub fn general_presets() -> impl Iterator<Item = &'static str> {
        read::presets::GENERAL.keys().map(String::as_str)
    }

    /// The format of its file.
    pub fn format() -> &'static Format {
        static FORMAT: Lazy<Format> = Lazy::new(Format::of::<file::TableFile>);
        &FORMAT
    }

    /// The entry that the enemy `id` fights by. One that is missing, or has no attack that it could
    /// choose, gets the attack `basic`, whose band ends at `attack_range`, and which reaches that far.
    pub fn entry(&self, id: &str, attack_range: f64) -> Entry {
        let entry =
            self.enemies.get(id).or(self.default_entry.as_ref()).cloned().unwrap_or_else(|| {
                Entry {
                    archetype: BASELINE.into(),
                    fsm: self.default_fsm.clone(),
                    ..Entry::default()
                }
            });
        self.with_an_attack(entry, attack_range)
    }

    /// The entry of the enemy with these `stats`, whose model may pick its preset.
    pub(crate) fn entry_for(&self, stats: &Stats) -> Entry {
        let mut entry = self.entry(&stats.id, stats.attack_range);
        let variant =
            self.preset_by_model(&entry, stats).and_then(|name| entry.by_preset.remove(name));
        variant.map_or(entry, |variant| self.with_an_attack(variant, stats.attack_range))
    }

    fn preset_by_model(&self, entry: &Entry, stats: &Stats) -> Option<&String> {
        let by_model = &self.archetypes.get(&entry.archetype)?.by_model;
        by_model.iter().rfind(|(model, _)| stats.model_is(model)).map(|(_, name)| name)
    }

    fn with_an_attack(&self, mut entry: Entry, attack_range: f64) -> Entry {
        if entry.attacks.iter().all(|attack| attack.berserk_only) {
            entry.attacks.push(Attack {
                id: "basic".into(),
                clip: "atk".into(),
                min_range: 0.0,
                max_range: attack_range,
                hit_reach: self.default_attack.hit_reach.max(attack_range),
                berserk_only: false,
                ..self.default_attack.clone()
            });
        }
        entry
    }

    /// The preset that an enemy with this `entry` and these `stats` behaves by.
    pub fn preset(&self, entry: &Entry, stats: &Stats) -> Preset {
        let named = self.archetypes.get(&entry.archetype);
        let by_model =
            self.preset_by_model(entry, stats).and_then(|name| self.archetypes.get(name));
        let preset = by_model
            .or(named)
            .filter(|preset| entry.fsm.tank_kit || preset.movement != Movement::Creep);
        preset.or(self.archetypes.get(BASELINE)).cloned().unwrap_or_default()
    }
}
