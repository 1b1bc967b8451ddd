//! A body that is off the floor: falling, or jumping across a navigation link.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::floor::edge_below;
use super::{Body, Surface, Terrain};
use crate::plane::flat;
use crate::stored::{Checked, is_in_level, require};

const GRAVITY: f64 = 20.0;
const FASTEST_FALL: f64 = 60.0;
/// A body that was put down this near a floor stands on it at once.
const SNAP: f64 = 0.1;
/// How far below a body that has never stood a floor is looked for, before it counts as lost.
const DEEPEST_FLOOR: f64 = 10_000.0;
/// A jump peaks this far above its higher end, and more for each metre that it spans.
const JUMP_CLEARANCE: f64 = 0.6;
const JUMP_ARCH: f64 = 0.15;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Fall {
    speed: f64,
    /// The height at which it began.
    from: f64,
    /// False if the game put the body in the air.
    has_stood: bool,
    /// It has left the level, and falls no farther.
    pub is_lost: bool,
}

impl Fall {
    pub fn new(from: f64, has_stood: bool) -> Self {
        Self { speed: 0.0, from, has_stood, is_lost: false }
    }

    /// Lowers `feet` for `seconds`, unless they land on something.
    pub fn advance(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        feet: &mut DVec3,
        seconds: f64,
    ) -> Option<Surface> {
        if self.is_lost {
            return None;
        }
        let faster = (self.speed + GRAVITY * seconds).min(FASTEST_FALL);
        let drop = (self.speed + faster) / 2.0 * seconds;
        let reach = drop + if self.speed == 0.0 { SNAP } else { 0.0 };
        // From above the waist, for a body that was placed half in the floor.
        let waist = *feet + DVec3::Y * body.height * 0.6;
        let under = terrain.ray(waist, *feet - DVec3::Y * reach, body.mask);
        let gap = under.map_or(reach, |under| feet.y - under.point.y);
        let edge = (gap > 1e-3).then(|| edge_below(terrain, body, *feet, gap)).flatten();
        // The side of a slope is higher than the point under the middle, and is no edge.
        let is_higher = |edge: &Surface| {
            under.is_none_or(|under| (edge.point - under.point).dot(under.normal) > SNAP / 2.0)
        };
        let floor = edge.filter(is_higher).or(under);
        if floor.is_none() {
            (feet.y, self.speed) = (feet.y - drop, faster);
            self.check_depth(terrain, body, *feet);
        }
        floor
    }

    pub fn check(&self) -> Checked {
        require((0.0..=FASTEST_FALL).contains(&self.speed), "an enemy falls at no possible speed")
    }

    fn check_depth(&mut self, terrain: &mut dyn Terrain, body: &Body, feet: DVec3) {
        let is_too_deep = body.kill_depth > 0.0 && self.from - feet.y >= body.kill_depth.into();
        if !is_too_deep {
            return;
        }
        // One that is dropped into the level from high above has not left it.
        let below = feet - DVec3::Y * DEEPEST_FLOOR;
        match (!self.has_stood).then(|| terrain.ray(feet, below, body.mask)).flatten() {
            Some(floor) => self.from = floor.point.y,
            None => self.is_lost = true,
        }
    }
}

/// A flight under gravity from one floor to another. Whoever placed the link vouches for the way.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Jump {
    landing: DVec3,
    /// The velocity with which it will land.
    arrival: Vec3,
    seconds_left: f64,
}

impl Jump {
    pub fn new(from: DVec3, landing: DVec3) -> Self {
        let span = flat(landing - from).length();
        let peak = from.y.max(landing.y) + JUMP_CLEARANCE + JUMP_ARCH * span;
        let [up, down] = [from.y, landing.y].map(|end| (2.0 * (peak - end) / GRAVITY).sqrt());
        let arrival = ((landing - from) / (up + down)).with_y(-GRAVITY * down);
        Self { landing, arrival: arrival.as_vec3(), seconds_left: up + down }
    }

    /// Where the feet are after `seconds` more.
    pub fn advance(&mut self, seconds: f64) -> DVec3 {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        let left = self.seconds_left;
        self.landing - self.arrival.as_dvec3() * left - DVec3::Y * GRAVITY * left * left / 2.0
    }

    pub fn check(&self) -> Checked {
        let is_near = is_in_level(self.landing) && is_in_level(self.arrival.as_dvec3());
        require(is_near && (0.0..1e3).contains(&self.seconds_left), "a jump leaves the level")
    }

    pub fn is_over(&self) -> bool {
        self.seconds_left == 0.0
    }
}
