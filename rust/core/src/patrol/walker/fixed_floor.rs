//! Spares most rays on a level floor that stays where it is.
//!
//! Walls and the ledge are still looked for before every stride. Only the floor underfoot, and a way
//! that was barred, are taken on trust between two checks.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{HEADROOM, STRIDE, Walker, clear};
use crate::patrol::{Surface, Terrain};

/// Seconds between two checks.
const TRUSTED_FOR: f64 = 0.2;
/// Pixels of difference that are the engine's rounding.
const NOISE: f64 = 0.01;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct FixedFloor {
    /// Seconds until the next check, and the x at which the last was made.
    trusted_for: f64,
    checked_at: f64,
    /// From which x to which the floor is known to be level.
    level: Option<[f64; 2]>,
    /// The way that it has found barred since the last check, and from which x.
    barred: Option<(f64, f64)>,
}

impl Walker {
    pub fn set_floor_is_fixed(&mut self, is_fixed: bool) {
        let is_fixed = is_fixed && self.floor.is_some();
        self.fixed_floor = is_fixed.then(|| self.fixed_floor.unwrap_or_default());
    }

    /// Lets `seconds` pass. False if its floor is due to be checked.
    pub(super) fn trusts_floor(&mut self, seconds: f64) -> bool {
        let Some(known) = &mut self.fixed_floor else { return false };
        known.trusted_for = known.trusted_for.min(TRUSTED_FOR) - seconds;
        if known.trusted_for > 0.0 {
            return true;
        }
        // While it stands, no ray tells it of the floor under its toes.
        let level = known.level.filter(|_| known.checked_at != self.feet.x);
        *known =
            FixedFloor { trusted_for: TRUSTED_FOR, checked_at: self.feet.x, level, barred: None };
        false
    }

    pub(super) fn is_known_level(&self, x: f64) -> bool {
        let level = self.fixed_floor.and_then(|known| known.level);
        level.is_some_and(|[from, to]| from - NOISE <= x && x <= to + NOISE)
    }

    pub(super) fn is_level_with(&self, floor: Surface) -> bool {
        self.floor == Some(floor.owner)
            && (floor.point.y - self.feet.y).abs() < NOISE
            && floor.normal.x.abs() < 1e-3
    }

    /// Whether it has room and floor for a stride going `way`.
    pub(super) fn is_free(&mut self, way: f64, terrain: &mut dyn Terrain) -> bool {
        let Some(mut known) = self.fixed_floor else { return self.scout(way, terrain).is_some() };
        let (x, toe) = (self.feet.x, self.feet.x + way * self.reach());
        if known.barred == Some((way, x)) {
            return false;
        }
        let goes_on = self.is_known_level(x)
            && self.is_known_level(toe - way * self.step * STRIDE)
            && self.scout_last_stride(way, terrain).is_some();
        let is_level = if goes_on { Some(true) } else { self.scout(way, terrain) };
        // It keeps what lies as far behind, for when it turns.
        let heel = x - way * self.reach();
        let from =
            known.level.filter(|_| goes_on).map_or(x, |[left, right]| heel.max(left).min(right));
        match is_level {
            Some(is_level) => known.level = is_level.then_some([from.min(toe), from.max(toe)]),
            None => known.barred = Some((way, x)),
        }
        self.fixed_floor = Some(known);
        is_level.is_some()
    }

    /// As `scout`, where the floor is known to be level up to the last stride.
    fn scout_last_stride(&self, way: f64, terrain: &mut dyn Terrain) -> Option<()> {
        let (toe, height) = (self.feet + DVec2::X * way * self.reach(), self.size.y * HEADROOM);
        let floor = terrain.floor(toe - DVec2::Y * height, height + self.step)?;
        self.is_level_with(floor).then_some(())?;
        [self.step, height / 2.0, height]
            .into_iter()
            .try_for_each(|up| clear(terrain, self.feet - DVec2::Y * up, toe - DVec2::Y * up))
    }
}
