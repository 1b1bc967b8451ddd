//! Archetypes as data: a preset picks a few shared behaviours, tunes them and names their clips.

mod modes;
mod movement;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use modes::{Backstep, Berserk, Burrow, Disguise, PlayDead, Relocate, Slumber, Warp};
pub use movement::{Creep, Hop, KeepDistance, Loaf, Movement, Pace, Spiral};

use super::Status;

/// How the enemies of one archetype behave. The default is the baseline: chase, swing, loaf.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Preset {
    /// The preset that this one starts from.
    pub extends: Option<String>,
    /// One line on how it behaves, for the enemy room.
    pub summary: String,
    /// Other presets to use instead, by `model_id`. A model's variants share its preset.
    /// `extends` does not pass it on.
    #[schemars(extend("maxProperties" = 256))]
    pub by_model: BTreeMap<String, String>,
    /// The clip tokens of its everyday poses.
    pub clips: PoseClips,
    /// How it moves while it has a target.
    pub movement: Movement,
    /// Tunes the `spiral` movement.
    pub spiral: Spiral,
    /// Tunes the `keep_distance` movement.
    pub keep_distance: KeepDistance,
    /// Tunes the `creep` movement.
    pub creep: Creep,
    /// What it does after an attack.
    pub loaf: Loaf,
    /// The token of a threat that it plays once, standing, when it is roused.
    pub display_clip: Option<String>,
    /// The clips of its telegraph.
    pub telegraph: Telegraph,
    /// Degrees a second that the model rolls forward during a charge.
    pub spin: f64,
    /// It starts an attack only when no wall is between it and the target.
    pub needs_clear_line: bool,
    /// A status for those of its projectiles that name none.
    pub projectile_status: Option<Status>,
    /// While idle it passes for scenery.
    pub disguise: Option<Disguise>,
    /// While idle it sleeps.
    pub slumber: Option<Slumber>,
    /// It dashes to a better place when it is badly placed.
    pub relocate: Option<Relocate>,
    /// It goes berserk when its leader dies.
    pub berserk: Option<Berserk>,
    /// Tunes the hops of an entry with `fsm.hops`.
    pub hop: Hop,
    /// Tunes the feint of an entry with `fsm.plays_dead`.
    pub play_dead: PlayDead,
    /// Tunes the warp of an entry with `fsm.warps`.
    pub warp: Warp,
    /// Tunes the digging of an entry with `fsm.burrows`.
    pub burrow: Burrow,
    /// Tunes the spring of an entry with `fsm.backsteps`.
    pub backstep: Backstep,
}

/// The clip tokens of an enemy's everyday poses.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PoseClips {
    /// Standing.
    pub idle: String,
    /// Moving slowly.
    pub walk: String,
    /// Moving fast.
    pub run: String,
    /// Moving away from the target. `walk`, if left out.
    pub back: Option<String>,
    /// Strafing to its left, or circling with the target on its left. `walk`, if left out.
    pub left: Option<String>,
    /// Strafing to its right, or circling with the target on its right. `walk`, if left out.
    pub right: Option<String>,
    /// Staggered.
    pub hurt: String,
    /// Dying.
    pub death: String,
}

impl Default for PoseClips {
    fn default() -> Self {
        Self {
            idle: "wat".into(),
            walk: "wlk".into(),
            run: "run".into(),
            back: None,
            left: None,
            right: None,
            hurt: "dmg".into(),
            death: "ded".into(),
        }
    }
}

/// The clip tokens of a telegraph.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Telegraph {
    /// Plays in full before the hold.
    pub rise_clip: Option<String>,
    /// Loops during the hold. The idle, if left out.
    pub hold_clip: Option<String>,
    /// Plays, standing, as loafing begins.
    pub lower_clip: Option<String>,
    /// On a rig with no `hold_clip`, the hold draws the attack's own clip back. Where that cannot be
    /// done, a glint shows over its head.
    pub winds_up: bool,
}
