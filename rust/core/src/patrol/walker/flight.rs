//! How a guard's body moves through the air. One-way platforms are not in its way.

use glam::{DVec2, dvec2};

use super::{STRIDE, Walker, clear};
use crate::patrol::Terrain;

/// The share of its box that must be clear, so that it slides along what it touches.
const FIT: f64 = 0.96;
/// How many heights above it, and how many below, are tried for a way past a wall.
const OPENINGS: u32 = 12;

impl Walker {
    /// Keeps it in the air.
    pub fn hover(&mut self, terrain: &mut dyn Terrain) {
        self.rise_out_of_floor(terrain);
        (self.floor, self.fixed_floor, self.jump) = (None, None, None);
        (self.airborne, self.fell_from, self.is_lost) = (0.0, self.feet.y, false);
        (self.hop, self.hop_speed) = (0.0, 0.0);
    }

    /// Whether it has room to fly `way`, which is 1 or -1.
    pub fn can_fly(&self, way: f64, terrain: &mut dyn Terrain) -> bool {
        self.is_clear(self.feet, self.feet + DVec2::X * way * self.step * STRIDE, 0.0, terrain)
    }

    /// Flies `distance` pixels along x. False if a wall stopped it.
    pub fn fly(&mut self, distance: f64, terrain: &mut dyn Terrain) -> bool {
        if self.scouted * distance.signum() < distance.abs() {
            let ahead = distance.abs().max(self.step * STRIDE).copysign(distance);
            if !self.is_clear(self.feet, self.feet + DVec2::X * ahead, 0.0, terrain) {
                self.scouted = 0.0;
                return false;
            }
            self.scouted = ahead;
        }
        self.scouted -= distance;
        self.feet.x += distance;
        true
    }

    /// Flies `distance` pixels along y. False if it stays where it is.
    pub fn sink(&mut self, distance: f64, terrain: &mut dyn Terrain) -> bool {
        // Its whole box stays out of the floor, and not only the part that must fit.
        let margin = (self.size.y * (1.0 - FIT) / 2.0).copysign(distance);
        let moves = distance.abs() > 1e-6
            && self.is_clear(self.feet, self.feet + DVec2::Y * (distance + margin), 0.0, terrain);
        if moves {
            self.feet.y += distance;
            self.scouted = 0.0;
        }
        moves
    }

    /// The nearest offset along y from which it could fly `way`, up to `farthest` pixels.
    pub fn opening(&self, way: f64, farthest: f64, terrain: &mut dyn Terrain) -> Option<f64> {
        let heights = (1..=OPENINGS).map(|count| farthest * f64::from(count) / f64::from(OPENINGS));
        heights.flat_map(|height| [-height, height]).find(|&offset| {
            let mut moved = self.clone();
            moved.sink(offset, terrain) && moved.can_fly(way, terrain)
        })
    }

    /// Whether its box, less `sole` pixels at the bottom, meets nothing as its feet go straight on.
    pub(super) fn is_clear(
        &self,
        from: DVec2,
        to: DVec2,
        sole: f64,
        terrain: &mut dyn Terrain,
    ) -> bool {
        let half = (self.size - DVec2::Y * sole) * FIT / 2.0;
        let (middle, way) = (DVec2::NEG_Y * (self.size.y + sole) / 2.0, to - from);
        let lead = half * way.signum();
        let (beside, over) = (dvec2(lead.x, -lead.y), dvec2(-lead.x, lead.y));
        let (from, to) = (from + middle, to + middle);
        // Each line starts at a point that is known to be in the open.
        let sides = [(beside, way.x), (over, way.y)].into_iter().filter(|&(_, run)| run != 0.0);
        let edges = sides.flat_map(|(side, _)| [[from + side, to + side], [to + side, to + lead]]);
        let mut lines = [[from + lead, to + lead], [from, to]].into_iter().chain(edges);
        way == DVec2::ZERO || lines.all(|[from, to]| clear(terrain, from, to).is_some())
    }
}
