//! `fsm.plays_dead`: once, at low health, it falls down, lies still, gets up and runs away.

use crate::enemy::activity::MISSING_DISPLAY;
use crate::enemy::motion::Stride;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::ground::{Obstacles, Terrain};
use crate::kit::Playback;
use crate::table::Pace;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::enemy) enum Feint {
    Lie,
    Rise,
    Flee,
}

impl Enemy {
    /// Hits still hurt it, but a flinch would give it away.
    pub(in crate::enemy) fn is_feigning_death(&self) -> bool {
        self.activity == Activity::Feint(Feint::Lie)
    }

    pub(super) fn try_play_dead(&mut self, scene: &mut Scene) -> bool {
        let falls = self.kit.entry().fsm.plays_dead
            && !self.habits.has_feigned
            && self.health as f64
                <= self.kit.preset().play_dead.below_health * self.max_health as f64;
        if falls {
            let kit = self.kit.clone();
            let tuning = &kit.preset().play_dead;
            let fall = self.play(&tuning.fall_clip, Playback::Once).unwrap_or(MISSING_DISPLAY);
            self.habits.has_feigned = true;
            self.begin(scene, Activity::Feint(Feint::Lie), fall + tuning.lie_duration);
        }
        falls
    }

    pub(in crate::enemy) fn feint(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        stage: Feint,
        seconds: f64,
    ) {
        if stage == Feint::Flee {
            let flight = self.sight(scene).map_or(self.stand(), |sight| {
                let away =
                    Stride::new(-sight.toward * self.kit.speed(Pace::Fast), self.kit.poses().run);
                Stride { obstacles: Obstacles::Skirt, ..away }
            });
            self.go(terrain, flight, seconds);
        }
        if self.is_over() {
            let kit = self.kit.clone();
            let tuning = &kit.preset().play_dead;
            match stage {
                Feint::Lie => self.perform(
                    scene,
                    Activity::Feint(Feint::Rise),
                    &tuning.rise_clip,
                    MISSING_DISPLAY,
                ),
                Feint::Rise => {
                    self.begin(scene, Activity::Feint(Feint::Flee), tuning.flee_duration)
                }
                Feint::Flee => self.engage(scene),
            }
        }
    }
}
