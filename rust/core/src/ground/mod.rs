//! Floors and walls: what the core asks about them, and how an enemy moves among them.

mod air;
mod floor;
mod hull;
mod opening;
mod route;
mod survey;
mod walker;

use glam::DVec3;

pub use floor::STEP_HEIGHT;
pub(crate) use route::Route;
pub(crate) use survey::{leg_length, standing_room};
pub(crate) use walker::{Obstacles, Walker};

/// A surface is floor if its normal points up at least this much: 45° and a little more.
const FLOOR_NORMAL_Y: f64 = 0.7;

/// The gap left to a wall, so that the next question does not start in contact.
const SKIN: f64 = 0.01;

/// How far above two characters' positions the line between them is drawn, in metres.
const SIGHT_HEIGHT: f64 = 0.8;

/// The level, as the core sees it. Characters are never among its surfaces.
pub trait Terrain {
    /// The first surface on the way from `from` to `to`, among the layers of `mask`.
    fn ray(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface>;

    /// The surface that reaches deepest into `capsule`. Its normal points out of the solid.
    fn touch(&mut self, capsule: Capsule, mask: u32) -> Option<Surface>;

    /// As [`touch`](Self::touch), for a body that is too low to be a capsule. The default asks
    /// about a capsule that is as wide, and so may be taller.
    fn touch_cylinder(&mut self, cylinder: Cylinder, mask: u32) -> Option<Surface> {
        let Cylinder { base, height, radius } = cylinder;
        let spine = (height - 2.0 * radius).max(0.0);
        self.touch(Capsule { bottom: base + DVec3::Y * radius, spine, radius }, mask)
    }

    /// The nearest solid character within `reach` metres of `body` at `feet`, and level with it.
    /// Enemies do not count.
    fn character_near(&mut self, _body: &Body, _feet: DVec3, _reach: f64) -> Option<Cylinder> {
        None
    }

    /// Writes the first corners of a path from `from` to `to`, and returns how many it wrote.
    /// None, if the way is straight or the level has no navigation mesh.
    fn corners(&mut self, _from: DVec3, _to: DVec3, _corners: &mut [DVec3]) -> usize {
        0
    }

    /// As [`corners`](Self::corners), but with layers and links.
    fn path(&mut self, query: PathQuery, corners: &mut [DVec3]) -> Path {
        Path::Walk(self.corners(query.from, query.to, corners))
    }

    /// Where a point that stood on `platform` at the last step is now.
    fn carry(&mut self, _platform: u64, point: DVec3) -> DVec3 {
        point
    }

    /// False for a level that is seen from above, where no blow passes over or under a target.
    fn has_heights(&self) -> bool {
        true
    }
}

/// The path that an enemy asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PathQuery {
    /// Where it stands.
    pub from: DVec3,
    /// Where it wants to be.
    pub to: DVec3,
    /// The navigation layers that it may use.
    pub layers: u32,
    /// Whether it may cross a navigation link. The corners then end with both ends of the first.
    pub uses_links: bool,
}

/// How many corners [`Terrain::path`] wrote, and what to do at them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    /// Walk from each to the next.
    Walk(usize),
    /// Walk to all but the last, and jump to that.
    EndsInJump(usize),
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

/// An upright cylinder.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cylinder {
    /// The centre of its lower face.
    pub base: DVec3,
    /// Metres from there up to its upper face.
    pub height: f64,
    /// Its radius.
    pub radius: f64,
}

/// The room that an enemy takes in the level, and how it gets about there.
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
    /// The layers that it is on. A character is solid to it if either collides with the other.
    pub collision_layer: u32,
    /// The layers that it collides with.
    pub collision_mask: u32,
    /// The layers of the navigation mesh that it follows.
    pub navigation_layers: u32,
    /// It dies this many metres below where it last stood. 0 is never.
    pub kill_depth: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            radius: 0.5,
            height: 1.5,
            foot_depth: 0.0,
            mask: 1,
            collision_layer: 1,
            collision_mask: 1,
            navigation_layers: 1,
            kill_depth: 50.0,
        }
    }
}

/// Whether nothing solid stands between characters at `a` and `b`.
pub(crate) fn line_is_clear(terrain: &mut dyn Terrain, a: DVec3, b: DVec3, mask: u32) -> bool {
    let up = DVec3::Y * SIGHT_HEIGHT;
    a.distance_squared(b) < 1e-6 || terrain.ray(a + up, b + up, mask).is_none()
}
