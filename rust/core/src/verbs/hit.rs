use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Verb};
use crate::combat::Status;
use crate::json::{Findings, Path};

/// A shape that hits. What it leaves out comes from its attack.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Hit {
    /// What it covers.
    pub shape: HitShape,
    /// Metres from its origin to its rim or end. The attack's `hit_reach`, if left out.
    #[schemars(range(min = 0))]
    pub reach: Option<f64>,
    /// Degrees from the facing to either edge of an arc.
    #[schemars(range(min = 0, max = 180))]
    pub half_angle_deg: Option<f64>,
    /// The radius of a ring's hole. Half of `reach`, if left out.
    #[schemars(range(min = 0))]
    pub inner: Option<f64>,
    /// Metres across a line, 1 if left out. It makes a bone's hit a blade along the bone's +Y.
    #[schemars(range(min = 0))]
    pub width: Option<f64>,
    /// Moves its origin: metres ahead, or `[left, up, ahead]`.
    #[schemars(schema_with = "offset_schema")]
    pub offset: Option<Offset>,
    /// The bone that a `bone` hit follows.
    pub bone: Option<String>,
    /// Makes it a grab: the seconds that it holds whom it hits, or `true` until the attack ends.
    #[schemars(schema_with = "hold_schema")]
    pub hold: Option<Hold>,
    /// Seconds after which it hurts whom it holds again.
    #[schemars(range(min = 0.05))]
    pub hold_every: Option<f64>,
    /// Any hit on the enemy breaks the grab, and ends the attack.
    pub hold_breaks: bool,
    /// Multiplies the enemy's `attack_base`.
    #[schemars(range(min = 0))]
    pub damage_mult: Option<f64>,
    /// The length of the knockback vector given to the target.
    #[schemars(range(min = 0))]
    pub knockback: Option<f64>,
    /// Whether it knocks the target down.
    pub knockdown: Option<bool>,
    /// A status that it may inflict.
    pub status: Option<Status>,
}

/// What a `hit` event covers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HitShape {
    /// A sector in front.
    #[default]
    Arc,
    /// All round.
    Circle,
    /// All round, but for a hole in the middle.
    Ring,
    /// A strip straight ahead.
    Line,
    /// A ball or a blade that moves with a bone of the rig.
    Bone,
}

/// Where a hit's origin lies from the enemy's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Offset {
    /// Metres ahead.
    Ahead(f64),
    /// Metres left, up and ahead.
    Vector([f64; 3]),
}

/// How long a grab holds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Hold {
    /// The attack does not end before these seconds are over.
    Seconds(f64),
    /// Until the attack ends, or not at all.
    ToTheEnd(bool),
}

fn offset_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({
        "type": ["number", "array", "null"], "format": "double",
        "items": { "type": "number", "format": "double" }, "minItems": 3, "maxItems": 3,
    })
}

fn hold_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "type": ["number", "boolean", "null"], "format": "double", "minimum": 0, "maximum": 60 })
}

impl Hit {
    /// Metres left, up and ahead.
    pub(crate) fn origin(&self) -> DVec3 {
        match self.offset {
            Some(Offset::Ahead(metres)) => DVec3::Z * metres,
            Some(Offset::Vector(vector)) => vector.into(),
            None => DVec3::ZERO,
        }
    }
}

impl Verb for Hit {
    fn describe(&self) -> String {
        let shape = format!("{:?}", self.shape).to_lowercase();
        let verb =
            if matches!(self.hold, None | Some(Hold::ToTheEnd(false))) { "hit" } else { "grab" };
        let what = self.bone.as_ref().filter(|_| self.shape == HitShape::Bone).unwrap_or(&shape);
        format!("{verb} {what}{}", self.reach.map_or(String::new(), |it| format!(" {it} m")))
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        enemy.open_hit();
    }

    fn check(&self, path: &Path, findings: &mut Findings) {
        match (self.shape, &self.bone) {
            (HitShape::Bone, None) if !findings.has_error(path) => {
                findings.error(
                    path,
                    "this bone hit names no bone",
                    r#"add one, such as "bone": "hand.R""#,
                );
            }
            (HitShape::Bone, _) | (_, None) => {}
            (_, Some(_)) => {
                let message = "only a hit of the shape \"bone\" follows a bone";
                findings.warning(&path.key("bone"), message, r#"add "shape": "bone""#);
            }
        }
        if let (Some(inner), Some(reach)) = (self.inner, self.reach) {
            findings.in_order(path, ("inner", inner), ("reach", reach));
        }
    }
}
