//! `fsm.burrows`: from outside the charge ring it approaches underground.

use super::{MISSING_SEGMENT, Segment};
use crate::enemy::gate::Ranges;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::ground::Terrain;
use crate::kit::Playback;
use crate::table::Pace;

/// Metres short of its closest at which it surfaces. A shorter trip is not worth digging for.
const SURFACING_GAP: f64 = 0.5;
/// The fewest seconds that it stays above ground.
const BREATHER: f64 = 2.0;

impl Enemy {
    pub(super) fn try_burrow(&mut self, scene: &mut Scene, sight: &Sight, ranges: &Ranges) -> bool {
        let digs = self.kit.entry().fsm.burrows
            && !self.kit.is_rooted()
            && self.has_passed(self.habits.trick_at)
            && (scene.settings.max_attackers == 0 || self.holds_turn())
            && sight.distance > self.kit.charge_ring().max(ranges.closest + 2.0 * SURFACING_GAP);
        if digs {
            let kit = self.kit.clone();
            self.perform(
                scene,
                Activity::Burrow(Segment::Start),
                &kit.preset().burrow.start_clip,
                MISSING_SEGMENT,
            );
        }
        digs
    }

    pub(in crate::enemy) fn burrow(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        segment: Segment,
        seconds: f64,
    ) {
        let kit = self.kit.clone();
        let tuning = &kit.preset().burrow;
        self.habits.trick_at = self.clock + BREATHER;
        match segment {
            Segment::Start if self.is_over() => {
                self.play(&tuning.loop_clip, Playback::Loop);
                self.begin(scene, Activity::Burrow(Segment::Loop), tuning.duration);
            }
            Segment::Loop => {
                let stride = self.sight(scene).map_or(self.stand(), |sight| {
                    let closest = self.ranges(terrain, &sight).closest + SURFACING_GAP;
                    self.close_in(terrain, &sight, Pace::Fast, closest)
                });
                // It must stay on the loop even when stuck, or it would stand up out of the ground.
                self.stalled = 0.0;
                self.stride(terrain, Stride { look: self.cue.look, ..stride }, seconds);
                if self.is_over() || stride.velocity.length_squared() == 0.0 {
                    self.perform(
                        scene,
                        Activity::Burrow(Segment::End),
                        &tuning.end_clip,
                        MISSING_SEGMENT,
                    );
                }
            }
            Segment::End if self.is_over() => self.engage(scene),
            Segment::Start | Segment::End => {}
        }
    }
}
