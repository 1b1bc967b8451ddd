//! A jump is planned whole, to a floor that is known to be there, so a guard never leaps into a pit.

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

use super::{Walker, clear};
use crate::patrol::{Surface, Terrain};
use crate::stored::{Checked, is_in_level, require};

/// Its feet pass this many steps above the higher floor.
const CLEARANCE: f64 = 1.5;
/// The most places along the way, and floors over each other at one, that are tried for a landing.
const MOST_PLACES: u32 = 24;
const MOST_STOREYS: usize = 3;
/// The share of its width, each way from its centre, that a landing must hold. At more, a pillar
/// that is little wider than it could lie between two places.
const SOLES: f64 = 0.3;
/// The curve is tested against walls in this many straight pieces.
const PIECES: u32 = 10;

/// What a guard can jump. All is in pixels.
pub struct JumpLimits {
    pub height: f64,
    pub gap: f64,
    /// The farthest that its centre may go.
    pub room: f64,
    pub gravity: f64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Jump {
    /// Where its feet leave and land, and the y of their highest point.
    from: DVec2,
    to: DVec2,
    apex: f64,
    /// Seconds going up, and coming down.
    rise: f64,
    fall: f64,
    /// From when to when it moves along x. Beside a wall it must rise first.
    forward: [f64; 2],
    elapsed: f64,
}

impl Jump {
    pub fn moved(self, offset: DVec2) -> Self {
        Self { from: self.from + offset, to: self.to + offset, apex: self.apex + offset.y, ..self }
    }

    pub fn check(&self) -> Checked {
        let is_inside = [self.from, self.to].iter().all(|it| is_in_level(it.extend(self.apex)));
        let spans = [self.rise, self.fall, self.forward[1] - self.forward[0]];
        let lasts = spans.iter().all(|seconds| (1e-9..1e9).contains(seconds));
        require(is_inside && lasts && self.elapsed >= 0.0, "a guard jumps nowhere")
    }

    fn length(&self) -> f64 {
        self.rise + self.fall
    }

    fn at(&self, time: f64) -> DVec2 {
        let time = time.min(self.length());
        let (end, span) =
            if time < self.rise { (self.from.y, self.rise) } else { (self.to.y, self.fall) };
        let [begins, ends] = self.forward;
        let along = ((time - begins) / (ends - begins)).clamp(0.0, 1.0);
        let down = (time - self.rise) / span;
        dvec2(
            self.from.x + (self.to.x - self.from.x) * along,
            self.apex + (end - self.apex) * down * down,
        )
    }
}

impl Walker {
    pub fn is_jumping(&self) -> bool {
        self.jump.is_some()
    }

    /// Whether the y `height` is more than a step above its feet.
    pub fn is_below(&self, height: f64) -> bool {
        self.feet.y - height > self.step
    }

    /// Jumps `way` to the floor that is nearest to the y `goal`: past what `is_barred` it, or else to
    /// a storey that is nearer than its own. False if there is no such jump.
    pub fn jump(
        &mut self,
        way: f64,
        goal: f64,
        is_barred: bool,
        limits: &JumpLimits,
        terrain: &mut dyn Terrain,
    ) -> bool {
        let past = self.reach() + self.size.x / 2.0;
        let (nearest, farthest) = (if is_barred { past } else { 0.0 }, past + limits.gap);
        let places = ((farthest - nearest) / self.step).ceil().clamp(1.0, MOST_PLACES.into());
        let off_by = |y: f64| (y - goal).abs();
        let mut landings = Vec::new();
        for place in 0..=places as u32 {
            let distance = nearest + (farthest - nearest) * f64::from(place) / places;
            if distance <= limits.room {
                self.find_landings(self.feet.x + way * distance, limits, &mut landings, terrain);
            }
        }
        let knee = self.feet - DVec2::Y * self.step;
        // A slope or a stair is walked up: only another storey has its own floor pass beneath.
        let mut is_other_storey = |point: DVec2| {
            off_by(point.y) < off_by(self.feet.y) - self.step
                && clear(terrain, knee, knee.with_x(point.x)).is_some()
        };
        landings.retain(|it| is_barred || is_other_storey(it.point));
        // The sort is stable, so the nearest of a storey comes first.
        landings.sort_by_key(|it| (off_by(it.point.y) / self.step).round() as u64);
        self.jump = landings.into_iter().find_map(|floor| self.plan(floor, limits, terrain));
        if self.is_jumping() {
            (self.floor, self.fixed_floor, self.scouted) = (None, None, 0.0);
            (self.hop, self.hop_speed) = (0.0, 0.0);
        }
        self.is_jumping()
    }

    /// Goes on with its jump for `seconds`. False once that is over, or if there is none.
    pub(super) fn follow_jump(&mut self, seconds: f64, terrain: &mut dyn Terrain) -> bool {
        let Some(mut jump) = self.jump.take() else { return false };
        self.just_placed = false;
        let (centre, before) = (DVec2::NEG_Y * self.size.y / 2.0, jump.elapsed);
        let pieces = (seconds / jump.length() * f64::from(PIECES)).ceil().min(PIECES.into());
        for piece in 1..=pieces as u32 {
            jump.elapsed = before + seconds.min(jump.length()) * f64::from(piece) / pieces;
            let next = jump.at(jump.elapsed);
            let front = (next - self.feet).normalize_or_zero() * self.size.min_element() / 4.0;
            // A door has shut since it left. It drops from here.
            if clear(terrain, self.feet + centre, next + centre + front).is_none() {
                return false;
            }
            self.feet = next;
        }
        let has_landed = jump.elapsed >= jump.length();
        if has_landed {
            self.stand_at(self.feet, self.step, terrain);
        }
        self.jump = (!has_landed).then_some(jump);
        !has_landed
    }

    /// Adds the floors at `x` that are within its jump, and that hold its soles.
    fn find_landings(
        &self,
        x: f64,
        limits: &JumpLimits,
        landings: &mut Vec<Surface>,
        terrain: &mut dyn Terrain,
    ) {
        let span = limits.height + self.step / 2.0;
        let (mut top, bottom) = (self.feet.y - span, self.feet.y + span);
        for _ in 0..MOST_STOREYS {
            let floor = (top < bottom).then(|| terrain.floor(dvec2(x, top), bottom - top));
            let Some(floor) = floor.flatten() else { return };
            let mut holds = |share: f64| {
                let sole = floor.point + DVec2::X * share * self.size.x;
                let beside = terrain.floor(sole - DVec2::Y * self.size.x, 2.0 * self.size.x);
                beside.is_some_and(Surface::is_walkable)
            };
            landings
                .extend((floor.is_walkable() && holds(-SOLES) && holds(SOLES)).then_some(floor));
            top = floor.point.y + self.step;
        }
    }

    /// The lowest and smoothest curve to `floor` that meets nothing.
    fn plan(&self, floor: Surface, limits: &JumpLimits, terrain: &mut dyn Terrain) -> Option<Jump> {
        let (from, to, clearance) = (self.feet, floor.point, CLEARANCE * self.step);
        let seconds_to_fall = |depth: f64| (2.0 * depth / limits.gravity).sqrt();
        let lowest = from.y.min(to.y) - clearance;
        let highest = lowest.min(from.y - limits.height - clearance);
        let usual = (lowest - (to.x - from.x).abs() / 8.0).max(highest);
        // On a slope a corner of its box is under the ground.
        let sole =
            (self.size.x / 2.0 * (floor.normal.x / floor.normal.y).abs()).min(self.size.y / 2.0);
        let middle = DVec2::NEG_Y * self.size.y / 2.0;
        [usual, lowest, highest].into_iter().find_map(|apex| {
            // Two rays rule out most that are hopeless, such as a floor inside a wall.
            clear(terrain, from.with_y(apex) + middle, to.with_y(apex) + middle)?;
            clear(terrain, to.with_y(apex) + middle, to + DVec2::NEG_Y * self.step)?;
            let [rise, fall] = [from.y, to.y].map(|y| seconds_to_fall(y - apex));
            let (over, lands) = (seconds_to_fall(clearance), rise + fall);
            let [late, early] = [rise - over, rise + over];
            let spans = [[0.0, lands], [late, lands], [0.0, early], [late, early]];
            let jumps =
                spans.map(|forward| Jump { from, to, apex, rise, fall, forward, elapsed: 0.0 });
            jumps.into_iter().filter(|jump| jump.check().is_ok()).find(|jump| {
                let at = |piece| jump.at(lands * f64::from(piece) / f64::from(PIECES));
                (0..PIECES).all(|piece| self.is_clear(at(piece), at(piece + 1), sole, terrain))
            })
        })
    }
}
