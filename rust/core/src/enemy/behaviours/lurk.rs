//! Being idle without seeming an enemy: disguised, or slumbering.

use crate::enemy::activity::MISSING_DISPLAY;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::kit::Playback;

impl Enemy {
    /// False if its preset does not lurk.
    pub(super) fn begin_lurking(&mut self, scene: &mut Scene) -> bool {
        let kit = self.kit.clone();
        let seconds = match (&kit.preset().disguise, &kit.preset().slumber) {
            (Some(disguise), _) => {
                self.play(&disguise.pose_clip, Playback::Still);
                self.between(3.0, 7.0)
            }
            (None, Some(slumber)) => {
                self.play(&slumber.clip, Playback::Loop);
                f64::INFINITY
            }
            (None, None) => return false,
        };
        self.begin(scene, Activity::Lurk, seconds);
        true
    }

    /// False if it has no disguise to put back on.
    pub(super) fn begin_hiding(&mut self, scene: &mut Scene) -> bool {
        let kit = self.kit.clone();
        let Some(disguise) = &kit.preset().disguise else { return false };
        self.perform(scene, Activity::Settle, &disguise.hide_clip, MISSING_DISPLAY);
        true
    }

    pub(in crate::enemy) fn lurk(&mut self, scene: &mut Scene) {
        if self.notices(scene) {
            return self.engage(scene);
        }
        if !self.is_over() {
            return;
        }
        match &self.kit.clone().preset().disguise {
            Some(disguise)
                if self.activity == Activity::Lurk && self.chance(disguise.sway_chance) =>
            {
                self.perform(scene, Activity::Settle, &disguise.sway_clip, MISSING_DISPLAY);
            }
            _ => self.rest(scene),
        }
    }
}
