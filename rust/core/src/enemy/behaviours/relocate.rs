//! A dash to a better place, when the target is far or no attack fits.

use super::{Drift, MISSING_SEGMENT, Segment};
use crate::enemy::gate::Ranges;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::ground::Terrain;
use crate::kit::Playback;
use crate::table::Pace;

/// Within this many metres of its best distance it dashes sideways.
const WELL_PLACED: f64 = 1.0;

impl Enemy {
    pub(super) fn try_relocate(
        &mut self,
        scene: &mut Scene,
        sight: &Sight,
        ranges: &Ranges,
    ) -> bool {
        let is_due = self.kit.preset().relocate.as_ref().is_some_and(|tuning| {
            (sight.distance > tuning.beyond || !ranges.fits)
                && self.has_passed(self.habits.trick_at)
                && !self.kit.is_rooted()
        });
        if is_due && let Some(tuning) = &self.kit.clone().preset().relocate {
            self.habits.trick_at = self.clock + tuning.interval;
            self.habits.drift = match sight.distance - self.best_distance() {
                WELL_PLACED.. => Drift::In,
                gap if gap <= -WELL_PLACED => Drift::Out,
                _ => Drift::Round,
            };
            self.perform(
                scene,
                Activity::Relocate(Segment::Start),
                &tuning.start_clip,
                MISSING_SEGMENT,
            );
        }
        is_due
    }

    pub(in crate::enemy) fn relocate(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        segment: Segment,
        seconds: f64,
    ) {
        let kit = self.kit.clone();
        let (Some(tuning), Some(sight)) = (&kit.preset().relocate, self.sight(scene)) else {
            return self.engage(scene);
        };
        match segment {
            Segment::Start if self.is_over() => {
                self.play(&tuning.loop_clip, Playback::Loop);
                self.walker.halt();
                self.begin(scene, Activity::Relocate(Segment::Loop), tuning.duration);
            }
            Segment::Loop => {
                let best = self.best_distance();
                let stride = match self.habits.drift {
                    Drift::In => self.close_in(terrain, &sight, Pace::Fast, best),
                    Drift::Out if sight.distance >= best => self.stand(),
                    Drift::Out => Stride::new(self.circling(&sight) - sight.toward, self.cue.look),
                    Drift::Round => Stride::new(self.circling(&sight), self.cue.look),
                };
                let velocity = stride.velocity.normalize_or_zero() * tuning.speed;
                self.stride(terrain, Stride { velocity, look: self.cue.look, ..stride }, seconds);
                if self.is_over() || velocity.length_squared() == 0.0 || self.walker.is_blocked() {
                    self.perform(
                        scene,
                        Activity::Relocate(Segment::End),
                        &tuning.end_clip,
                        MISSING_SEGMENT,
                    );
                }
            }
            Segment::End if self.is_over() => self.engage(scene),
            Segment::Start | Segment::End => {}
        }
    }

    fn best_distance(&self) -> f64 {
        self.kit.preset().creep.near.midpoint(self.kit.preset().creep.far)
    }
}
