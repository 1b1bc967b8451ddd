//! `fsm.warps`: after an attack it vanishes, and appears on clear floor elsewhere round its target.

use std::f64::consts::PI;

use super::MISSING_SEGMENT;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::ground::{Terrain, Walker, line_is_clear, standing_room};
use crate::plane::{direction, level, turned_left};

/// It stays where it is if this many spots are all unfit.
const TRIES: u32 = 8;

impl Enemy {
    pub(super) fn try_warp(&mut self, scene: &mut Scene) -> bool {
        let kit = self.kit.clone();
        let warps = kit.entry().fsm.warps
            && self.has_passed(self.habits.trick_at)
            && self.sight(scene).is_some();
        if warps {
            self.habits.trick_at = self.clock + kit.preset().warp.interval;
            self.perform(scene, Activity::WarpOut, &kit.preset().warp.start_clip, MISSING_SEGMENT);
        }
        warps
    }

    pub(in crate::enemy) fn warp_in(&mut self, scene: &mut Scene, terrain: &mut dyn Terrain) {
        let (kit, body) = (self.kit.clone(), self.controls.body);
        if let Some(sight) = self.sight(scene) {
            let spot = (0..TRIES).find_map(|attempt| {
                // Later tries come nearer, for a room that is smaller than the standoff.
                let reach = kit.entry().fsm.standoff_range
                    * (1.0 - f64::from(attempt) / f64::from(2 * TRIES));
                let bearing = turned_left(
                    -sight.toward,
                    f64::from(self.either_side()) * self.between(PI / 3.0, PI),
                );
                let spot = standing_room(
                    terrain,
                    &body,
                    sight.position + level(bearing * reach.max(sight.touch + 0.5)),
                )?;
                line_is_clear(terrain, spot, sight.position, body.mask).then_some(spot)
            });
            if let Some(spot) = spot {
                self.walker = Walker::new(spot);
                self.facing = direction(spot, sight.position, self.facing);
                self.teleports = self.teleports.wrapping_add(1);
            }
        }
        self.perform(scene, Activity::WarpIn, &kit.preset().warp.end_clip, MISSING_SEGMENT);
    }
}
