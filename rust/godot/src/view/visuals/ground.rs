//! The lie of the ground under a mark.

use enemy_attacks_core::Mark;
use enemy_attacks_core::ground::Surface;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The first surface within so many metres below a point, among the layers of a mask.
pub type FloorFinder<'a> = &'a dyn Fn(DVec3, f64, u32) -> Option<Surface>;

/// Metres above and below a mark within which its floor is.
const NEAR: f64 = 0.3;
/// Metres under which few levels have a ceiling.
const HEADROOM: f64 = 2.0;
/// Metres by which a level floor may differ from it.
const LEVEL: f64 = 0.02;
/// Metres between the heights that are taken, and the most of them from a mark's apex to its rim.
const SPACING: f64 = 0.3;
const MOST_STEPS: f64 = 16.0;
/// A mark that has moved by these metres, or turned beyond this cosine, lies on other ground.
const MOVED: f64 = 0.5;
const TURNED: f64 = 0.95;
/// A surface whose normal points up less is no floor.
const STEEPEST: f64 = 0.5;

/// Heights round the place where a mark began, which are taken as they are needed.
pub struct Ground {
    origin: DVec3,
    facing: DVec2,
    reach: f64,
    mask: u32,
    slope: f64,
    is_level: bool,
    heights: FxHashMap<IVec2, f64>,
}

impl Ground {
    pub fn under(mark: &Mark, mask: u32, floor: FloorFinder) -> Self {
        let (origin, facing, reach) = (mark.apex, mark.facing, mark.shape.reach());
        let is_level = is_level(mark, mask, floor);
        Self {
            origin,
            facing,
            reach,
            mask,
            slope: mark.slope,
            is_level,
            heights: FxHashMap::default(),
        }
    }

    /// Whether what is known of it holds for `mark` too.
    pub fn serves(&self, mark: &Mark) -> bool {
        mark.apex.distance(self.origin) < MOVED
            && (mark.apex.y - self.origin.y).abs() < LEVEL
            && mark.shape.reach() <= self.reach + MOVED
            && (!self.is_level
                || (mark.facing.dot(self.facing) > TURNED
                    && (mark.slope - self.slope).abs() < LEVEL))
    }

    pub fn is_level(&self) -> bool {
        self.is_level
    }

    pub fn spacing(&self) -> f64 {
        SPACING.max(self.reach / MOST_STEPS)
    }

    pub fn height_at(&mut self, point: DVec2, floor: FloorFinder) -> f64 {
        let place = (point - self.origin.xz()) / self.spacing();
        let place = place.clamp(DVec2::splat(-2.0 * MOST_STEPS), DVec2::splat(2.0 * MOST_STEPS));
        let (cell, share) = (place.floor().as_ivec2(), place - place.floor());
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|it| self.height_of(cell + it, floor));
        let (near, far) = (a + (b - a) * share.x, c + (d - c) * share.x);
        near + (far - near) * share.y
    }

    /// Each is sought near the height of the next toward the origin. So the mark follows its own floor
    /// up a slope, and takes neither a roof nor the bottom of a pit for that.
    fn height_of(&mut self, cell: IVec2, floor: FloorFinder) -> f64 {
        if let Some(&height) = self.heights.get(&cell) {
            return height;
        }
        let inward = cell - cell.signum();
        let near = if cell == inward { self.origin.y } else { self.height_of(inward, floor) };
        let (point, range) =
            (self.origin.xz() + cell.as_dvec2() * self.spacing(), NEAR + 1.5 * self.spacing());
        let found = floor(DVec3::new(point.x, near + range, point.y), 2.0 * range, self.mask);
        let height = found.filter(|it| it.normal.y >= STEEPEST).map_or(near, |it| it.point.y);
        *self.heights.entry(cell).or_insert(height)
    }
}

/// What takes a level shape at `point` onto the slope there, and leaves its outline from above as it is.
pub fn tilt_at(point: DVec3, mask: u32, floor: FloorFinder) -> Basis {
    let surface =
        floor(point + DVec3::Y * NEAR, 2.0 * NEAR, mask).filter(|it| it.normal.y >= STEEPEST);
    let rise = surface.map_or(DVec2::ZERO, |it| -it.normal.xz() / it.normal.y).as_vec2();
    Basis::from_cols(Vector3::new(1.0, rise.x, 0.0), Vector3::UP, Vector3::new(0.0, rise.y, 1.0))
}

/// A mark that is in the air is left as it is too, and so is a shot's that slopes clear of the ground.
fn is_level(mark: &Mark, mask: u32, floor: FloorFinder) -> bool {
    // A ray that began inside a ramp would find the level floor under that.
    let height = |offset: DVec2| {
        let above = (NEAR + offset.length()).min(HEADROOM);
        floor(mark.point(offset) + DVec3::Y * above, above + NEAR, mask).map(|it| it.point.y)
    };
    let Some(own) = height(DVec2::ZERO) else { return true };
    let corners = mark.outline(4).into_iter().filter(|&corner| corner != DVec2::ZERO);
    let mut points = corners.flat_map(|corner| [corner, corner / 2.0, corner / 4.0]);
    points.all(|point| match mark.slope {
        0.0 => height(point).is_some_and(|it| (it - own).abs() < LEVEL),
        _ => height(point).is_none_or(|it| it < mark.point(point).y + LEVEL),
    })
}
