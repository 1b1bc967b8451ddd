//! When a horde looks at its level.

use enemy_attacks_core::horde::{FARTHEST, MOST_CELLS_ACROSS, Solids, Survey};
use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::classes::Engine;
use godot::prelude::*;

use super::solids::{Walls2D, Walls3D};
use super::{HordeHandle, HordeSetup, PathSetup, Space};

const USUAL_CELL: f32 = 0.5;
const CELL_SIZES: [f32; 2] = [0.05, 20.0];
/// Metres beyond its range in which a wall shows that the range is too short.
const OUTSKIRTS: f32 = 1000.0;

#[derive(Clone, Copy, Default)]
pub struct Paths {
    last: Option<Look>,
    request: Option<Request>,
    /// The physics frame in which the horde came into its world, until it has looked.
    arrival: Option<u64>,
}

#[derive(Clone, Copy)]
struct Look {
    source: (PathSetup, Space, f32),
    centre: Vec2,
    range: f32,
    has_walls_beyond: bool,
}

/// Tiles, CSG and `queue_free()` reach the physics only at the end of a frame, so a request waits for
/// the next frame. A game that steps many times in one gets it on the second step.
#[derive(Clone, Copy)]
struct Request {
    frame: u64,
    has_waited: bool,
}

impl Paths {
    pub fn on_arrival() -> Self {
        Self { arrival: Some(frame()), ..Self::default() }
    }
}

impl HordeHandle {
    pub fn rebuild_paths(&self) {
        let paths = self.link.paths.get();
        // A game that asks on every tick must not put it off for ever.
        let has_waited = paths.request.is_some_and(|it| it.has_waited);
        self.link
            .paths
            .set(Paths { request: Some(Request { frame: frame(), has_waited }), ..paths });
    }

    /// Looks at the level if that is due. Only a warning runs scripts.
    pub(super) fn follow_level(&self, setup: &HordeSetup) {
        let mut paths = self.link.paths.get();
        let source = (setup.paths.sane(), self.space, self.link.horde.borrow().breed().radius());
        let is_asked = paths.request.is_some_and(|it| it.has_waited || it.frame < frame());
        if !is_asked && paths.last.is_some_and(|it| it.source == source) {
            paths.request.iter_mut().for_each(|it| it.has_waited = true);
            return self.link.paths.set(paths);
        }
        let Some(look) = self.look(source, &setup.target_group) else { return };
        let again = paths.request.map(|it| it.frame).or(paths.arrival);
        let again = again.filter(|&asked| asked == frame() && !is_asked);
        let request = again.map(|frame| Request { frame, has_waited: true });
        self.link.paths.set(Paths { last: Some(look), request, arrival: None });
        if look.range < source.0.range {
            self.link.warnings.once(format!(
                "{}: path_range is cut to {} m, since paths are at most {MOST_CELLS_ACROSS} cells \
                 across. Raise cell_size, or lower path_range.",
                self.describe(),
                look.range
            ));
        }
    }

    /// For a target at `point`.
    pub(super) fn warn_if_beyond_paths(&self, point: Vec2) {
        let is_beyond =
            |it: &Look| it.has_walls_beyond && (point - it.centre).abs().max_element() > it.range;
        if let Some(look) = self.link.paths.get().last.filter(is_beyond) {
            self.link.warnings.once_for("beyond".into(), || {
                format!(
                    "{}: a target is over {} m from the middle of the horde's paths, and members \
                     know no walls out there. Raise path_range, or move the horde's node nearer \
                     and call rebuild_paths().",
                    self.describe(),
                    look.range
                )
            });
        }
    }

    fn look(&self, source: (PathSetup, Space, f32), targets: &StringName) -> Option<Look> {
        let (PathSetup { world_mask, range, cell_size, highest_floor }, _, radius) = source;
        let node = self.node().filter(|node| node.is_inside_tree())?;
        let centre =
            self.space.place_of(&node).filter(|it| it.abs().cmple(Vec3::splat(FARTHEST)).all());
        let centre = centre.unwrap_or_default();
        let survey = Survey { centre, range, cell_size, radius, highest_floor };
        let solids: &mut dyn Solids = match self.space {
            Space::Spatial => {
                &mut Walls3D::new(&node.try_cast().ok()?, world_mask, targets, survey.tolerance())?
            }
            Space::Flat(pixels) => {
                &mut Walls2D::new(&node.try_cast().ok()?, world_mask, targets, pixels)?
            }
        };
        self.link.horde.borrow_mut().set_level(survey.run(solids));

        let (range, far) = (survey.covered_range(), survey.covered_range() + OUTSKIRTS);
        let has_walls_beyond =
            [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().any(|way| {
                let aside = way.cross(Vec3::Y) * far;
                let (a, b) = (way * range + aside + Vec3::Y, way * far - aside + Vec3::Y * 1.4);
                solids.touches(centre + a.min(b), centre + a.max(b))
            });
        Some(Look { source, centre: centre.xz(), range, has_walls_beyond })
    }
}

impl PathSetup {
    fn sane(self) -> Self {
        let within = |value: f32, [low, high]: [f32; 2], usual| {
            if value.is_nan() { usual } else { value.clamp(low, high) }
        };
        Self {
            range: within(self.range, [1.0, FARTHEST], 1.0),
            cell_size: within(self.cell_size, CELL_SIZES, USUAL_CELL),
            highest_floor: self.highest_floor.map(|it| within(it, [0.1, FARTHEST], 0.1)),
            ..self
        }
    }
}

/// What a game's first scene defers is done only at the end of frame 1, so its start counts as in that.
fn frame() -> u64 {
    Engine::singleton().get_physics_frames().max(1)
}
