use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How an enemy moves while it has a target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    /// Straight in: it walks, and runs once inside the charge ring.
    #[default]
    Chase,
    /// Straight in, always walking.
    Walk,
    /// Straight in, always running.
    Run,
    /// Round and slowly in, then a straight dash when it is ready to attack.
    Spiral,
    /// In, out or sideways, to stay about `standoff_range` away.
    KeepDistance,
    /// Slowly forward or back, facing the target, to stay between two distances.
    Creep,
    /// Not at all.
    Rooted,
}

/// What an enemy does after an attack.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Loaf {
    /// It sets off sideways and curves away.
    #[default]
    Curve,
    /// It stands, facing the target.
    Stand,
    /// It moves as it does when chasing.
    KeepMoving,
    /// It is ready again at once.
    Skip,
}

/// One of the `fsm` speed multipliers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// `walk_speed_mult`.
    Slow,
    /// `charge_speed_mult`.
    Fast,
    /// `evade_speed_mult`.
    Evade,
    /// `strafe_speed_mult`.
    Strafe,
}

/// Tunes the `spiral` movement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spiral {
    /// Metres inward for each metre round.
    #[schemars(range(min = 0))]
    pub inward: f64,
}

impl Default for Spiral {
    fn default() -> Self {
        Self { inward: 0.45 }
    }
}

/// Tunes the `keep_distance` movement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct KeepDistance {
    /// It retreats inside this multiple of `standoff_range`.
    #[schemars(range(min = 0))]
    pub near: f64,
    /// It approaches outside this multiple of `standoff_range`.
    #[schemars(range(min = 0))]
    pub far: f64,
    /// Its pace away.
    pub retreat: Pace,
    /// Its pace in.
    pub approach: Pace,
    /// Its pace sideways.
    pub circle: Pace,
    /// Metres sideways for each metre in or away: 0 is straight.
    #[schemars(range(min = 0))]
    pub slant: f64,
    /// Whether it faces the target, and not the way it goes.
    pub faces_target: bool,
}

impl Default for KeepDistance {
    fn default() -> Self {
        Self {
            near: 0.75,
            far: 1.3,
            retreat: Pace::Slow,
            approach: Pace::Slow,
            circle: Pace::Slow,
            slant: 0.0,
            faces_target: false,
        }
    }
}

/// Tunes the `creep` movement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Creep {
    /// Metres a second.
    #[schemars(range(min = 0))]
    pub speed: f64,
    /// It backs away inside this many metres.
    #[schemars(range(min = 0))]
    pub near: f64,
    /// It closes in outside this many metres.
    #[schemars(range(min = 0))]
    pub far: f64,
}

impl Default for Creep {
    fn default() -> Self {
        Self { speed: 0.9, near: 3.0, far: 8.0 }
    }
}

/// Moving in straight hops, with a pause to turn between them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Hop {
    /// The token of one hop, which lasts as long as this clip.
    pub jump_clip: String,
    /// The token that plays while it turns.
    pub turn_clip: String,
    /// Seconds between hops.
    #[schemars(range(min = 0))]
    pub pause: f64,
}

impl Default for Hop {
    fn default() -> Self {
        Self { jump_clip: "jmp".into(), turn_clip: "tur".into(), pause: 0.4 }
    }
}
