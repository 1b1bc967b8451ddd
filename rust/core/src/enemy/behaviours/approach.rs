//! Straight in, and straight back.

use glam::DVec2;

use crate::enemy::Enemy;
use crate::enemy::gate::ARRIVAL_SLACK;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::ground::{Obstacles, Terrain};
use crate::table::Pace;

impl Enemy {
    /// To within `closest` of the target: by the navigation mesh, or else round what is in the way.
    pub(super) fn close_in(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        pace: Pace,
        closest: f64,
    ) -> Stride {
        let room = sight.distance - closest;
        if room <= if self.intent() == DVec2::ZERO { ARRIVAL_SLACK } else { 1e-6 } {
            return self.stand().facing(sight.toward);
        }
        let heading = self.detour(terrain, sight).unwrap_or(sight.toward);
        let look = if pace == Pace::Fast { self.kit.poses().run } else { self.kit.poses().walk };
        Stride {
            obstacles: Obstacles::Skirt,
            room,
            ..Stride::new(heading * self.kit.speed(pace), look)
        }
    }

    /// The way that the navigation mesh leads, where that is not straight at the target.
    pub(super) fn detour(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> Option<DVec2> {
        self.route.heading(
            terrain,
            &self.controls.body,
            self.walker.feet(),
            sight.position,
            self.clock,
        )
    }

    pub(super) fn back_off(&self, sight: &Sight) -> Stride {
        Stride::new(-sight.toward * self.kit.speed(Pace::Slow), self.kit.poses().back)
            .facing(sight.toward)
    }
}
