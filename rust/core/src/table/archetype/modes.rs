use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Passing for scenery until a target comes within `fsm.reveal_range`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Disguise {
    /// The token of the clip whose first frame is the disguise.
    pub pose_clip: String,
    /// The token of the twitch that gives it away.
    pub sway_clip: String,
    /// The chance of a twitch, every 3 to 7 s.
    #[schemars(range(min = 0, max = 1))]
    pub sway_chance: f64,
    /// The token of hiding again.
    pub hide_clip: String,
    /// It hides again if the target gets this multiple of `reveal_range` away during its display.
    #[schemars(range(min = 1))]
    pub hide_range_mult: f64,
}

impl Default for Disguise {
    fn default() -> Self {
        Self {
            pose_clip: "stt".into(),
            sway_clip: "wlk2".into(),
            sway_chance: 0.35,
            hide_clip: "tk2".into(),
            hide_range_mult: 1.5,
        }
    }
}

/// Sleeping whenever no target is within detection range. It wakes on its `display_clip`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Slumber {
    /// The token that loops while it sleeps.
    pub clip: String,
}

impl Default for Slumber {
    fn default() -> Self {
        Self { clip: "sleep".into() }
    }
}

/// A dash to a better place, when the target is far or no attack fits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Relocate {
    /// Metres beyond which the target counts as far.
    #[schemars(range(min = 0))]
    pub beyond: f64,
    /// The fewest seconds from the start of one dash to the next.
    #[schemars(range(min = 0))]
    pub interval: f64,
    /// Metres a second.
    #[schemars(range(min = 0))]
    pub speed: f64,
    /// The most seconds that it dashes.
    #[schemars(range(min = 0))]
    pub duration: f64,
    /// The token of setting off.
    pub start_clip: String,
    /// The token that loops on the way.
    pub loop_clip: String,
    /// The token of stopping.
    pub end_clip: String,
}

impl Default for Relocate {
    fn default() -> Self {
        Self {
            beyond: 10.0,
            interval: 7.0,
            speed: 5.5,
            duration: 1.6,
            start_clip: "run_st".into(),
            loop_clip: "run_lp".into(),
            end_clip: "run_ed".into(),
        }
    }
}

/// Homing on the target and exploding, by the enemy's `berserk_only` attack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Berserk {
    /// The `model_id` of the leader whose death sets it off.
    pub leader_model: Option<String>,
    /// Metres within which a leader's death is felt.
    #[schemars(range(min = 0))]
    pub range: f64,
    /// The token of the spin that warns of it.
    pub spin_clip: String,
    /// Multiplies the fast pace while it homes.
    #[schemars(range(min = 0))]
    pub speed_mult: f64,
}

impl Default for Berserk {
    fn default() -> Self {
        Self { leader_model: None, range: 30.0, spin_clip: "atk_an".into(), speed_mult: 1.2 }
    }
}

/// Falling down as if dead, once, then getting up and running away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlayDead {
    /// The fraction of its health at or below which a hit fells it.
    #[schemars(range(min = 0, max = 1))]
    pub below_health: f64,
    /// The token of falling.
    pub fall_clip: String,
    /// Seconds that it lies still.
    #[schemars(range(min = 0))]
    pub lie_duration: f64,
    /// The token of getting up.
    pub rise_clip: String,
    /// Seconds that it flees.
    #[schemars(range(min = 0))]
    pub flee_duration: f64,
}

impl Default for PlayDead {
    fn default() -> Self {
        Self {
            below_health: 0.35,
            fall_clip: "ded1".into(),
            lie_duration: 2.0,
            rise_clip: "stt1".into(),
            flee_duration: 4.0,
        }
    }
}

/// Vanishing after an attack, and appearing on clear floor `fsm.standoff_range` from the target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Warp {
    /// The token of vanishing.
    pub start_clip: String,
    /// The token of appearing.
    pub end_clip: String,
    /// The fewest seconds between warps.
    #[schemars(range(min = 0))]
    pub interval: f64,
}

impl Default for Warp {
    fn default() -> Self {
        Self { start_clip: "warp_st".into(), end_clip: "warp_ed".into(), interval: 5.0 }
    }
}

/// Approaching underground, at the fast pace, from outside the charge ring.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Burrow {
    /// The token of digging in.
    pub start_clip: String,
    /// The token that loops underground.
    pub loop_clip: String,
    /// The token of surfacing.
    pub end_clip: String,
    /// The most seconds that it stays under.
    #[schemars(range(min = 0))]
    pub duration: f64,
}

impl Default for Burrow {
    fn default() -> Self {
        Self {
            start_clip: "grd01".into(),
            loop_clip: "grd02".into(),
            end_clip: "grd03".into(),
            duration: 4.0,
        }
    }
}

/// A spring backwards as loafing begins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Backstep {
    /// The token of the spring, which lasts as long as this clip.
    pub clip: String,
    /// Metres that it covers.
    #[schemars(range(min = 0))]
    pub distance: f64,
}

impl Default for Backstep {
    fn default() -> Self {
        Self { clip: "backstep".into(), distance: 3.0 }
    }
}
