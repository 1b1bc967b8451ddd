use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, ShotVisual, Status};

/// A named cast with its own element, status and look. Its range is the attack's `hit_reach`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Technique {
    /// The game's name for its element, such as `ice`.
    pub element: String,
    /// What is released.
    pub shape: TechniqueShape,
    /// How many waves of bolts there are.
    #[schemars(range(min = 1, max = 32))]
    pub waves: u32,
    /// Seconds between waves.
    #[schemars(range(min = 0))]
    pub wave_interval: f64,
    /// How many bolts each wave has.
    #[schemars(range(min = 1, max = 64))]
    pub bolts: u32,
    /// Radians between neighbouring bolts: three at 0.12 fly at -0.12, 0 and 0.12.
    #[schemars(range(min = 0))]
    pub spread: f64,
    /// A bolt's speed, in metres a second.
    #[schemars(range(min = 0.01))]
    pub speed: f64,
    /// A bolt's contact radius, in metres.
    #[schemars(range(min = 0))]
    pub radius: f64,
    /// How a bolt looks.
    pub visual: ShotVisual,
    /// The colour of its bolts or its burst.
    pub color: Color,
    /// A status that a landed hit may inflict.
    pub status: Option<Status>,
}

impl Default for Technique {
    fn default() -> Self {
        Self {
            element: String::new(),
            shape: TechniqueShape::Bolts,
            waves: 1,
            wave_interval: 0.15,
            bolts: 1,
            spread: 0.12,
            speed: 20.0,
            radius: 0.25,
            visual: ShotVisual::Orb,
            color: Color([0xc0, 0xa0, 0xff]),
            status: None,
        }
    }
}

/// What a technique releases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TechniqueShape {
    /// Straight shots, fanned about the facing.
    Bolts,
    /// An instant blast all round the caster.
    Burst,
}
