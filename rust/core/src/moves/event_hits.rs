//! Testing the hits whose shapes turn or move as they go.
//!
//! They are tested at fixed moments of their step, and not at the ends of ticks, so the same ones
//! land at any tick rate.

use glam::DVec3;

use super::Runner;
use super::blow::{Blow, Volume};
use crate::kit::{Action, Source};
use crate::shape::Shape;

/// Seconds of a step from one test to the next.
pub const TEST_PERIOD: f64 = 1.0 / 120.0;

impl Runner<'_> {
    /// False if no one was touched.
    pub(super) fn test_hits(&mut self) -> bool {
        let Some(plan) = self.plan() else { return false };
        let (step, serial) = (self.step(), self.run.serial());
        let (soles, facing) = (self.hit_origin(), self.run.facing);
        let (now, before) =
            (self.run.progress(), (self.run.elapsed - TEST_PERIOD) / self.run.length);
        let mut has_touched = false;
        if self.run.is_sweeping && step.is_sampled {
            let volume =
                self.flat(plan, Shape::Arc { arc: plan.arc(), length: 0.0 }, soles, facing);
            has_touched |= self.striker(plan, self.blow(plan, Source::Kind)).touch_all(
                volume,
                soles,
                facing,
                Some(serial),
            );
        }
        for place in (0..u32::BITS as u8).filter({
            let live = self.run.live_hits;
            move |place| live & 1 << place != 0
        }) {
            let mut begun = step.beats.iter().zip(1..).take(self.run.beats_done.into());
            let began = begun.by_ref().filter(|(beat, _)| matches!(beat.action, Action::Event { place: it, .. } if it == place)).last();
            let (Some(hit), Some((began, beat))) = (plan.hit_volume(place), began) else {
                continue;
            };
            let to_world = |own| hit.to_world(own, soles, facing);
            let volumes = match &hit.blade {
                None => [Some(self.flat(plan, hit.shape, to_world(DVec3::ZERO), facing)), None],
                Some(blade) => {
                    let rod = |ends: [DVec3; 2]| Volume::Rod {
                        ends: ends.map(to_world),
                        radius: blade.radius,
                        is_planar: !plan.minds_height(),
                    };
                    // The tip is swept from the last test, so that a fast swing skips no one.
                    let ends = blade.ends(now);
                    [Some(rod(ends)), Some(rod([blade.ends(before.max(began.at))[1], ends[1]]))]
                }
            };
            let blow = Blow {
                pulse: u32::from(self.run.step) << 16 | beat,
                ..self.blow(plan, Source::Event(place))
            };
            for volume in volumes.into_iter().flatten() {
                has_touched |=
                    self.striker(plan, blow).touch_all(volume, soles, facing, Some(serial));
            }
        }
        has_touched
    }
}
