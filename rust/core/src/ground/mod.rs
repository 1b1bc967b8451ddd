//! Floors and walls: what the core asks about them, and how an enemy moves among them.

mod route;
mod survey;
mod walker;

use glam::DVec3;

pub(crate) use route::Route;
pub use survey::STEP_HEIGHT;
pub(crate) use survey::{leg_length, standing_room};
pub(crate) use walker::{Obstacles, Walker};

/// A surface is floor if its normal points up at least this much: 45° and a little more.
const FLOOR_NORMAL_Y: f64 = 0.7;

/// How far above two characters' positions the line between them is drawn, in metres.
const SIGHT_HEIGHT: f64 = 0.8;

/// The level, as the core sees it. Characters are never part of it.
pub trait Terrain {
    /// The first surface on the way from `from` to `to`, among the layers of `mask`.
    fn ray(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface>;

    /// The surface that reaches deepest into `capsule`. Its normal points out of the solid.
    fn touch(&mut self, capsule: Capsule, mask: u32) -> Option<Surface>;

    /// Writes the first corners of a path from `from` to `to`, and returns how many it wrote.
    /// None, if the way is straight or the level has no navigation mesh.
    fn corners(&mut self, _from: DVec3, _to: DVec3, _corners: &mut [DVec3]) -> usize {
        0
    }

    /// Where a point that stood on `platform` at the last step is now.
    fn carry(&mut self, _platform: u64, point: DVec3) -> DVec3 {
        point
    }
}

/// A point on the level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Surface {
    /// Where it is.
    pub point: DVec3,
    /// The unit vector out of it.
    pub normal: DVec3,
    /// What to pass to [`Terrain::carry`], if it belongs to something that moves.
    pub platform: Option<u64>,
}

impl Surface {
    fn is_floor(&self) -> bool {
        self.normal.y >= FLOOR_NORMAL_Y
    }

    pub(crate) fn is_wall(&self) -> bool {
        self.normal.y.abs() < FLOOR_NORMAL_Y
    }
}

/// An upright capsule.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capsule {
    /// The centre of its lower cap.
    pub bottom: DVec3,
    /// Metres from there up to the centre of its upper cap.
    pub spine: f64,
    /// Its radius.
    pub radius: f64,
}

impl Capsule {
    /// The point of its axis that is nearest to `point`.
    pub(crate) fn axis_near(&self, point: DVec3) -> DVec3 {
        self.bottom.with_y(point.y.clamp(self.bottom.y, self.bottom.y + self.spine))
    }
}

/// The room that an enemy takes in the level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    /// How far it keeps from walls.
    pub radius: f64,
    /// From its feet to its top.
    pub height: f64,
    /// How far its feet are below its origin: 1 for a centred 2 m capsule.
    pub foot_depth: f64,
    /// The layers of floors and walls.
    pub mask: u32,
}

impl Default for Body {
    fn default() -> Self {
        Self { radius: 0.5, height: 1.5, foot_depth: 0.0, mask: 1 }
    }
}

/// Whether nothing solid stands between characters at `a` and `b`.
pub(crate) fn line_is_clear(terrain: &mut dyn Terrain, a: DVec3, b: DVec3, mask: u32) -> bool {
    let up = DVec3::Y * SIGHT_HEIGHT;
    a.distance_squared(b) < 1e-6 || terrain.ray(a + up, b + up, mask).is_none()
}
