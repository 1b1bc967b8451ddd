//! Going after a target, by way of the threat that some archetypes make first.

use crate::enemy::activity::MISSING_DISPLAY;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;

impl Enemy {
    /// Takes up the fight: when it notices a target, and after a stagger or a rest.
    pub(in crate::enemy) fn engage(&mut self, scene: &mut Scene) {
        if !self.controls.autonomous {
            return self.rest(scene);
        }
        let was_roused = std::mem::replace(&mut self.senses.is_roused, true);
        if self.resume_frenzy(scene) {
            return;
        }
        match &self.kit.clone().preset().display_clip {
            Some(token) if !was_roused => {
                self.perform(scene, Activity::Display, token, MISSING_DISPLAY)
            }
            _ => self.begin(scene, Activity::Chase, f64::INFINITY),
        }
    }

    /// An entrance is not broken off for this.
    pub(in crate::enemy) fn rouse_if_idle(&mut self, scene: &mut Scene) {
        self.pick_target_now(&scene.targets);
        if matches!(self.activity, Activity::Stroll(_) | Activity::Lurk | Activity::Settle) {
            match self.sight(scene) {
                Some(_) => self.engage(scene),
                None => self.calm_down(),
            }
        }
    }

    pub(in crate::enemy) fn display(&mut self, scene: &mut Scene, seconds: f64) {
        let Some(sight) = self.sight(scene) else { return self.lose_interest(scene) };
        self.turn_to(sight.toward, seconds);
        let has_backed_off = self.kit.preset().disguise.as_ref().is_some_and(|disguise| {
            sight.distance > disguise.hide_range_mult * self.kit.entry().fsm.reveal_range
        });
        if has_backed_off && !self.senses.is_provoked {
            self.lose_interest(scene);
        } else if self.is_over() {
            self.engage(scene);
        }
    }
}
