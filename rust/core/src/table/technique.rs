use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, ShotVisual, Status};

/// The most shots that one cast makes, with all that its `then` leads to.
pub const MOST_SHOTS_OF_A_CAST: usize = 4096;

/// A named cast with its own element, status and look. Its range is the attack's `hit_reach`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Technique {
    /// The game's name for its element, such as `ice`.
    pub element: String,
    /// What is released.
    pub shape: TechniqueShape,
    /// How many waves there are.
    #[schemars(range(min = 1, max = 32))]
    pub waves: u32,
    /// Seconds between waves.
    #[schemars(range(min = 0))]
    pub wave_interval: f64,
    /// How many bolts, beams, pools or mines each wave has.
    #[schemars(range(min = 1, max = 64))]
    pub bolts: u32,
    /// Radians between neighbouring bolts: three at 0.12 fly at -0.12, 0 and 0.12.
    #[schemars(range(min = 0))]
    pub spread: f64,
    /// A bolt's speed, in metres a second. A shockwave's is 6 if left out.
    #[schemars(range(min = 0.01))]
    pub speed: f64,
    /// Its contact radius, in metres. If left out it is 2 for a pool, 1 for a mine and 0.4 for a
    /// shockwave. A burst has the attack's `hit_reach` if it gives none, or is its `tech` at itself.
    #[schemars(range(min = 0))]
    pub radius: f64,
    /// How a bolt looks.
    pub visual: ShotVisual,
    /// The colour of its bolts or its burst.
    pub color: Color,
    /// A status that a landed hit may inflict.
    pub status: Option<Status>,
    /// Degrees between neighbouring bolts, in place of `spread`: twelve at 30 make a ring.
    #[schemars(range(min = 0, max = 360))]
    pub spread_deg: Option<f64>,
    /// Degrees to the left that each wave is turned from the last, which makes each resolve afresh.
    /// A beam with one wave sweeps this far, across the facing.
    #[schemars(range(min = -3600, max = 3600))]
    pub turn_deg: f64,
    /// Metres a second that a bolt gains in a second. One that slows to a halt ends there.
    pub acceleration: f64,
    /// Metres a second that a bolt's fall gains in a second. It is thrown high enough to arrive.
    pub gravity: f64,
    /// Degrees a second that a bolt or a beam turns to its target.
    #[schemars(range(min = 0))]
    pub homing_deg: f64,
    /// How many targets a bolt passes through, or `true` for all.
    #[schemars(schema_with = "pierce_schema")]
    #[serde(deserialize_with = "pierce")]
    pub pierce: u32,
    /// A technique that is cast where a bolt ends or a mine goes off.
    pub then: Option<String>,
    /// Where it starts.
    pub origin: Origin,
    /// Seconds that it is marked on the ground, harmless, before it acts. If left out it is 0.6 for
    /// a pool, a mine and whatever starts at the target, and otherwise 0.
    #[schemars(range(min = 0))]
    pub delay: Option<f64>,
    /// Seconds that it lasts. If left out it is 1 for a beam, 4 for a pool and 12 for a mine, and
    /// bolts and shockwaves go to the attack's range.
    #[schemars(range(min = 0, max = 600))]
    pub duration: Option<f64>,
    /// Seconds after which a beam or a pool hits the same target again. A pool's is 0.5 if left out.
    #[schemars(range(min = 0.05))]
    pub pulse: Option<f64>,
    /// The first pool or mine of a wave lies at its origin, and the rest at random within these metres.
    #[schemars(range(min = 0))]
    pub scatter: Option<f64>,
    /// Its caster sets its mine off too, is hurt, and is held for as long as its status lasts.
    pub catches_caster: bool,
    /// The table gives its `radius`.
    #[schemars(skip)]
    #[serde(skip_serializing)]
    pub has_radius: bool,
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
            spread_deg: None,
            turn_deg: 0.0,
            acceleration: 0.0,
            gravity: 0.0,
            homing_deg: 0.0,
            pierce: 0,
            then: None,
            origin: Origin::Caster,
            delay: None,
            duration: None,
            pulse: None,
            scatter: None,
            catches_caster: false,
            has_radius: false,
        }
    }
}

impl Technique {
    /// The seconds that it is marked before it acts.
    pub fn warning(&self) -> f64 {
        let lies_in_wait = matches!(self.shape, TechniqueShape::Pool | TechniqueShape::Mine);
        self.delay.unwrap_or(if lies_in_wait || self.origin == Origin::Target { 0.6 } else { 0.0 })
    }

    /// The seconds that it lasts after that, unless its range decides.
    pub fn lifetime(&self) -> Option<f64> {
        self.duration.or(match self.shape {
            TechniqueShape::Beam => Some(1.0),
            TechniqueShape::Pool => Some(4.0),
            TechniqueShape::Mine => Some(12.0),
            _ => None,
        })
    }

    /// The seconds between its hits on one target, if it has more than one.
    pub fn pulse_seconds(&self) -> Option<f64> {
        self.pulse.or((self.shape == TechniqueShape::Pool).then_some(0.5))
    }

    /// Radians to the left of the facing at which one bolt of one wave leaves.
    pub(crate) fn angle(&self, wave: u32, bolt: u32) -> f64 {
        let spread = self.spread_deg.map_or(self.spread, f64::to_radians);
        let middle = f64::from(self.bolts.saturating_sub(1)) / 2.0;
        // A whole ring has no middle, and must not leave its gap right at the target.
        let is_ring = self.spread_deg.is_some_and(|it| it * f64::from(self.bolts) >= 359.0);
        (f64::from(bolt) - if is_ring { middle.ceil() } else { middle }) * spread
            + f64::from(wave) * self.turn_deg.to_radians()
    }
}

fn pierce_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "type": ["integer", "boolean"], "format": "uint32", "minimum": 0 })
}

fn pierce<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    Ok(value.as_f64().map_or(if value == true { u32::MAX } else { 0 }, |count| count as u32))
}

/// Where a technique starts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// At its caster, or where the bolt before it ended.
    #[default]
    #[serde(rename = "self")]
    Caster,
    /// Where the target stands as each wave leaves.
    Target,
}

/// What a technique releases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TechniqueShape {
    /// Straight shots, fanned about the facing.
    Bolts,
    /// A blast all round.
    Burst,
    /// A line from the caster to the attack's range or a wall, which turns with the caster.
    Beam,
    /// A patch of floor that hurts whoever stands in it.
    Pool,
    /// A ring that spreads along the floor, and can be jumped.
    Shockwave,
    /// A patch of floor that goes off when a target steps on it.
    Mine,
}

impl TechniqueShape {
    /// Its name in the table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bolts => "bolts",
            Self::Burst => "burst",
            Self::Beam => "beam",
            Self::Pool => "pool",
            Self::Shockwave => "shockwave",
            Self::Mine => "mine",
        }
    }
}
