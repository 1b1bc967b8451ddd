//! In, out or round, to stay between two distances.

use crate::enemy::Enemy;
use crate::enemy::gate::Ranges;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::ground::Terrain;

/// The fewest seconds between changes of mind, so that it does not shiver on a boundary.
const DWELL: f64 = 0.3;
/// Metres that it goes on past a boundary, so that circling does not carry it straight back over.
const MARGIN: f64 = 0.25;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Drift {
    In,
    Out,
    #[default]
    Round,
}

impl Enemy {
    pub(super) fn keep_distance(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        ranges: &Ranges,
        is_ready: bool,
    ) -> Stride {
        let tuning = self.kit.preset().keep_distance.clone();
        let standoff = self.kit.entry().fsm.standoff_range;
        let drift =
            self.drift(sight, ranges, is_ready, tuning.near * standoff, tuning.far * standoff);
        let stride = match drift {
            Drift::In => {
                let straight = self.close_in(terrain, sight, tuning.approach, ranges.closest);
                let is_in_the_open = !ranges.is_blind
                    && !self.walker.is_on_detour()
                    && straight.velocity.normalize_or_zero().dot(sight.toward) > 0.999;
                if is_in_the_open && tuning.slant > 0.0 {
                    let heading = (sight.toward + self.circling(sight) * tuning.slant).normalize();
                    Stride { velocity: heading * straight.velocity.length(), ..straight }
                } else {
                    straight
                }
            }
            Drift::Out => {
                let heading = (self.circling(sight) * tuning.slant - sight.toward)
                    .normalize_or(-sight.toward);
                Stride::new(heading * self.kit.speed(tuning.retreat), self.kit.poses().back)
            }
            Drift::Round => {
                let heading = self.circling(sight);
                let look = self.sideways(sight, heading, tuning.faces_target);
                Stride::new(heading * self.kit.speed(tuning.circle), look)
            }
        };
        if tuning.faces_target { stride.facing(sight.toward) } else { stride }
    }

    /// As [`keep_distance`](Self::keep_distance), but it stands where the other would circle.
    pub(super) fn creep(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        ranges: &Ranges,
        is_ready: bool,
    ) -> Stride {
        let tuning = self.kit.preset().creep.clone();
        let stride = match self.drift(sight, ranges, is_ready, tuning.near, tuning.far) {
            Drift::In => self.close_in(terrain, sight, crate::table::Pace::Slow, ranges.closest),
            Drift::Out => self.back_off(sight),
            Drift::Round => self.stand(),
        };
        Stride { velocity: stride.velocity.normalize_or_zero() * tuning.speed, ..stride }
            .facing(sight.toward)
    }

    /// An enemy that is ready leaves its comfortable distance if no attack would reach from there.
    fn drift(
        &mut self,
        sight: &Sight,
        ranges: &Ranges,
        is_ready: bool,
        near: f64,
        far: f64,
    ) -> Drift {
        let margin = MARGIN.min((far - near) / 2.0);
        let (near, far) = match self.habits.drift_until.and(Some(self.habits.drift)) {
            Some(Drift::Out) => (near + margin, far),
            Some(Drift::In) => (near, far - margin),
            _ => (near, far),
        };
        let seeks_band = is_ready && !ranges.fits;
        let band_is_on_the_way_out =
            sight.distance < near && ranges.next_band.is_some_and(|band| band <= near);
        let wanted = match sight.distance {
            _ if seeks_band && ranges.is_too_near() => Drift::Out,
            _ if seeks_band
                && (ranges.is_blind || (ranges.has_nearer_band && !band_is_on_the_way_out)) =>
            {
                Drift::In
            }
            distance if distance < near => Drift::Out,
            distance if distance > far => Drift::In,
            _ => Drift::Round,
        };
        let changes = |until| wanted != self.habits.drift && self.has_passed(until);
        if self.habits.drift_until.is_none_or(changes) {
            (self.habits.drift, self.habits.drift_until) = (wanted, Some(self.clock + DWELL));
        }
        self.habits.drift
    }
}
