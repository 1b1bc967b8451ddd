use glam::{DVec2, DVec3};

use crate::plane::{SAME_PLACE, flat, left_of, turned_left};

/// Engines keep positions as 32-bit floats, so a target placed on a bound is about this far off it.
const ON_THE_BOUND: f64 = 1e-5;

/// The one hit shape: a flat sector with no vertical bound. A circle is an arc of 180°.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HitArc {
    /// Metres from the apex to the rim. A target's radius adds to it.
    pub reach: f64,
    /// Degrees from the facing to either edge. A target's radius does not add to it.
    pub half_angle_deg: f64,
}

impl HitArc {
    /// All round, out to `reach`.
    pub fn circle(reach: f64) -> Self {
        Self { reach, half_angle_deg: 180.0 }
    }

    /// Whether a target of `radius`, at `offset` from the apex, is inside. Bounds and apex count.
    /// `facing` is a unit vector of X and Z.
    pub fn contains(self, facing: DVec2, offset: DVec3, radius: f64) -> bool {
        self.first_contact(facing, offset, radius, 0.0).is_some()
    }

    /// How far the apex moves along `facing` before the target is inside, if `travel` is enough.
    pub(crate) fn first_contact(
        self,
        facing: DVec2,
        offset: DVec3,
        radius: f64,
        travel: f64,
    ) -> Option<f64> {
        let ahead = flat(offset).dot(facing);
        let aside = flat(offset).dot(left_of(facing)).abs();
        let rim = self.reach + radius + ON_THE_BOUND;
        if aside > rim {
            return None;
        }
        // Moving on only widens the angle to the target, so the rim decides the moment.
        let half_chord = (rim * rim - aside * aside).sqrt();
        let moved = (ahead - half_chord).max(0.0);
        let ahead = ahead - moved;
        let inside = moved <= travel
            && (moved > 0.0 || ahead >= -half_chord)
            && (ahead * ahead + aside * aside <= SAME_PLACE * SAME_PLACE
                || libm::atan2(aside, ahead) <= self.half_angle_deg.to_radians() + ON_THE_BOUND);
        inside.then_some(moved)
    }

    /// `segments` + 1 points along the rim, relative to the apex, for drawing.
    pub fn rim(self, facing: DVec2, segments: u32) -> impl Iterator<Item = DVec2> {
        let half_angle = self.half_angle_deg.min(180.0).to_radians();
        (0..=segments).map(move |step| {
            let across = 2.0 * f64::from(step) / f64::from(segments.max(1)) - 1.0;
            turned_left(facing, across * half_angle) * self.reach
        })
    }
}
