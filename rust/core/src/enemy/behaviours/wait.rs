//! Waiting for a turn under `max_attackers`: circling at a distance, spread round the target.

use crate::enemy::Enemy;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::fight::Scene;
use crate::ground::Terrain;
use crate::table::Pace;

/// The fewest metres that it leaves between itself and the target, for those whose turn it is.
const ELBOW_ROOM: f64 = 2.0;
/// Metres outside the ring at which it stops coming straight in.
const RING_WIDTH: f64 = 1.0;
/// The share of its slow pace at which the whole ring goes round.
const ORBIT: f64 = 0.4;

impl Enemy {
    pub(in crate::enemy) fn waiting_distance(&self, sight: &Sight) -> f64 {
        self.kit.charge_ring().max(sight.touch + ELBOW_ROOM)
    }

    pub(super) fn must_wait(&self, scene: &Scene, sight: &Sight) -> bool {
        scene.settings.max_attackers > 0
            && !self.holds_turn()
            && sight.distance <= self.waiting_distance(sight) + RING_WIDTH
    }

    pub(super) fn wait_for_turn(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> Stride {
        if self.detour(terrain, sight).is_some() && !self.has_line(terrain, sight) {
            return self.close_in(terrain, sight, Pace::Slow, sight.touch + ELBOW_ROOM);
        }
        let inward = (sight.distance - self.waiting_distance(sight)).clamp(-1.0, 1.0);
        let onward = (ORBIT + f64::from(self.off_place) * sight.distance).clamp(-1.0, 1.0);
        let heading = (sight.toward * inward - sight.toward.perp() * onward).clamp_length_max(1.0);
        let look = self.sideways(sight, heading, true);
        Stride::new(heading * self.kit.speed(Pace::Slow), look).facing(sight.toward)
    }
}
