//! A walker in a save.

use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Footing, Leg, Walker};
use crate::ground::Surface;
use crate::stored::{Checked, Named, Numbers, is_direction, is_in_level, require};

/// Metres. A leg is far shorter, and its motion for each metre is about 1.
const LONGEST_LEG: f64 = 1e7;

/// Most floors are level, and their normals then take one byte.
pub fn serialize<S: Serializer>(floor: &Surface, to: S) -> Result<S::Ok, S::Error> {
    (floor.point, (floor.normal != DVec3::Y).then_some(floor.normal), floor.platform).serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Surface, D::Error> {
    let (point, normal, platform): (_, Option<_>, _) = Deserialize::deserialize(from)?;
    Ok(Surface { point, normal: normal.unwrap_or(DVec3::Y), platform })
}

impl Walker {
    pub fn relink(&mut self, numbers: &mut dyn Numbers) {
        if let Footing::On(Surface { platform, .. }) = &mut self.footing {
            *platform = platform.and_then(|it| numbers.number(Named::Node, it));
        }
    }

    pub fn check(&self) -> Checked {
        let is_inside = is_in_level(self.feet) && is_in_level(self.nudge.as_dvec3());
        require(is_inside, "an enemy stands outside any level")?;
        require(matches!(self.detour_side, 1 | -1), "a detour goes to neither side")?;
        require(self.leg.is_none_or(Leg::is_possible), "an enemy's stride is too long")?;
        match &self.footing {
            Footing::On(Surface { point, normal, .. }) => {
                require(is_in_level(*point) && normal.length() < 1.01, "a floor is out of shape")
            }
            Footing::Falling(fall) => fall.check(),
            Footing::Jumping(jump) => jump.check(),
        }
    }
}

impl Leg {
    fn is_possible(self) -> bool {
        is_direction(self.heading) && self.motion.length() * self.metres_left.abs() < LONGEST_LEG
    }
}
