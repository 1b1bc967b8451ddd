//! Round and slowly in, then a straight dash.

use crate::enemy::Enemy;
use crate::enemy::gate::Ranges;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::ground::Terrain;
use crate::table::Pace;

/// Metres short of its closest at which the spiral becomes a circle.
const INNER_CIRCLE: f64 = 0.5;
/// The cosine of the angle within which it counts as going the way of its dash.
const ON_COURSE: f64 = 0.7;

impl Enemy {
    pub(super) fn spiral(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        ranges: &Ranges,
        is_ready: bool,
    ) -> Stride {
        if is_ready && sight.distance <= self.kit.charge_ring().max(ranges.closest + INNER_CIRCLE) {
            let dash = self.close_in(terrain, sight, Pace::Fast, ranges.closest);
            if self.intent().dot(dash.velocity) < ON_COURSE * dash.velocity.length() {
                // It would otherwise finish the spiral's leg at full speed.
                self.walker.halt();
            }
            return dash;
        }
        if self.detour(terrain, sight).is_some() || self.is_skirting() {
            return self.close_in(terrain, sight, Pace::Slow, ranges.closest);
        }
        let inward = if sight.distance > ranges.closest + INNER_CIRCLE {
            self.kit.preset().spiral.inward
        } else {
            0.0
        };
        let heading = (self.circling(sight) + sight.toward * inward).normalize();
        Stride::new(heading * self.kit.speed(Pace::Slow), self.sideways(sight, heading, false))
    }

    /// Circling would only rub it along a wall that lies across its way in.
    fn is_skirting(&self) -> bool {
        self.walker.is_on_detour() || self.walker.is_blocked()
    }
}
