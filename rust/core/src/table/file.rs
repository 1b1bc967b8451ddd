//! The table as it is written. These types only describe the file: its schema is made from them.
//!
//! What every enemy's kit looks through has a most, so that loading takes time in line with size.

#![expect(dead_code, reason = "no value of these types is ever made")]

use std::collections::BTreeMap;

use schemars::JsonSchema;

use super::{Attack, Fsm, Preset, Technique, Traits};

/// The attacks and behaviour of a game's 3D enemies.
#[derive(JsonSchema)]
#[schemars(title = "Enemy Attacks table")]
pub struct TableFile {
    /// Where an editor finds this schema.
    #[schemars(rename = "$schema")]
    schema: Option<String>,
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    schema_version: Option<u32>,
    /// Values for whatever an enemy or an attack leaves out.
    defaults: Option<Defaults>,
    /// The entries, by the `id` of each enemy's stats.
    enemies: Option<BTreeMap<String, EntryRow>>,
    /// Other names for each clip token, tried before the built-in ones.
    #[schemars(extend("maxProperties" = 256))]
    clip_aliases: Option<BTreeMap<String, AliasList>>,
    /// The game's own techniques, and changes to the built-in ones.
    techniques: Option<BTreeMap<String, TechniqueRow>>,
    /// The game's own presets, and changes to the built-in ones.
    #[schemars(extend("maxProperties" = 1024))]
    archetypes: Option<BTreeMap<String, PresetRow>>,
}

#[derive(JsonSchema)]
struct AliasList(#[schemars(length(max = 64))] Vec<String>);

#[derive(JsonSchema)]
struct Defaults {
    /// For every enemy.
    fsm: Option<Fsm>,
    /// For every attack.
    attack: Option<Attack>,
}

/// One enemy.
#[derive(JsonSchema)]
struct EntryRow {
    /// The id of another entry to start from. Objects merge by key, and attacks by `id`.
    extends: Option<String>,
    /// The name of its preset: a built-in one, or one under `archetypes`.
    archetype: Option<String>,
    /// A copy of its stats for other tools, which `seed` refreshes. The game ignores it.
    #[schemars(extend("x-tools-only" = true))]
    stats: Option<StatsMirror>,
    /// How it moves and waits.
    fsm: Option<Fsm>,
    /// What it can do to a target.
    attacks: Option<Vec<Attack>>,
    /// The name of its own clip for each token, such as `"wat": "Idle"`.
    #[schemars(extend("maxProperties" = 256))]
    clips: Option<BTreeMap<String, String>>,
    /// Other names for each clip token, tried before the table's.
    #[schemars(extend("maxProperties" = 256))]
    clip_aliases: Option<BTreeMap<String, AliasList>>,
    #[schemars(flatten)]
    traits: Traits,
    /// Metres by which its model is lifted. It changes nothing about the fight.
    model_offset_y: Option<f64>,
    /// Replaces the scale of its model.
    #[schemars(range(min = 0.0001))]
    model_scale: Option<f64>,
    /// The token of a clip that replaces the idle.
    idle_clip: Option<String>,
    /// What each clip token shows, for designers. The game ignores it.
    #[schemars(extend("x-tools-only" = true))]
    clip_notes: Option<BTreeMap<String, String>>,
    /// Anything, for designers. The game ignores it.
    #[schemars(extend("x-tools-only" = true))]
    notes: Option<serde_json::Value>,
}

/// How the enemies of one archetype behave. The default is the baseline: chase, swing, loaf.
#[derive(JsonSchema)]
struct PresetRow {
    #[schemars(flatten)]
    preset: Preset,
    /// Values for whatever its enemies' `fsm` leaves out.
    fsm: Option<Fsm>,
    /// Values for whatever their attacks leave out.
    attack: Option<Attack>,
    #[schemars(flatten)]
    traits: Traits,
}

#[derive(JsonSchema)]
struct StatsMirror {
    move_speed: Option<f64>,
    attack_range: Option<f64>,
    attack_cooldown: Option<f64>,
    detection_range: Option<f64>,
    attack_base: Option<f64>,
    hp_base: Option<f64>,
    collision_radius: Option<f64>,
}

#[derive(JsonSchema)]
struct TechniqueRow {
    /// The technique that this one starts from.
    extends: Option<String>,
    #[schemars(flatten)]
    technique: Technique,
}
