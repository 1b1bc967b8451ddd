//! `fsm.backsteps`: a spring out of reach after each attack.

use glam::DVec2;

use super::MISSING_SEGMENT;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::ground::{Obstacles, Terrain};
use crate::kit::Playback;

impl Enemy {
    pub(super) fn try_backstep(&mut self, scene: &mut Scene) -> bool {
        let kit = self.kit.clone();
        let (backsteps, tuning) = (kit.entry().fsm.backsteps, &kit.preset().backstep);
        if backsteps {
            let seconds = self.play(&tuning.clip, Playback::Once).unwrap_or(MISSING_SEGMENT);
            self.walker.halt();
            self.begin(
                scene,
                Activity::Backstep(-self.facing * tuning.distance / seconds),
                seconds,
            );
        }
        backsteps
    }

    pub(in crate::enemy) fn backstep(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        velocity: DVec2,
        seconds: f64,
    ) {
        self.shift(terrain, velocity * seconds, Obstacles::Stop);
        if self.is_over() && !self.try_warp(scene) {
            self.resume_loaf(scene);
        }
    }
}
