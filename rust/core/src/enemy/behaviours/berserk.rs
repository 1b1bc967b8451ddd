//! Leader loss: it spins, homes on its target, and explodes by its `berserk_only` attack.

use glam::DVec3;

use crate::enemy::activity::MISSING_DISPLAY;
use crate::enemy::motion::Stride;
use crate::enemy::{Activity, Enemy, State};
use crate::fight::Scene;
use crate::ground::Terrain;
use crate::kit::Playback;
use crate::plane::flat;
use crate::table::{Berserk, Pace};

/// It aims this far inside its blast's reach, so that rounding cannot leave the target out.
const INSIDE_THE_BLAST: f64 = 1e-3;

/// Outlasts a stagger, which an activity does not.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Frenzy {
    #[default]
    Calm,
    Spinning,
    Rushing,
}

impl Enemy {
    /// Whether it has gone berserk.
    pub fn is_berserk(&self) -> bool {
        self.habits.frenzy != Frenzy::Calm && self.state() != State::Dead
    }

    /// Whether the death of a leader of `model` at `place` sets it off.
    pub(crate) fn mourns(&self, place: DVec3, model: &str) -> bool {
        self.kit.preset().berserk.as_ref().is_some_and(|berserk| {
            self.controls.present
                && berserk.leader_model.as_deref() == Some(model)
                && !self.kit.stats().model_is(model)
                && flat(place - self.feet()).length() <= berserk.range
        })
    }

    pub(crate) fn go_berserk(&mut self, scene: &mut Scene) -> bool {
        let can = self.explosion().is_some()
            && self.controls.autonomous
            && !self.is_dormant()
            && self.state() != State::Dead;
        if can && !self.is_berserk() {
            self.habits.frenzy = Frenzy::Spinning;
            self.cancel_swing(scene);
            self.pick_target_now(&scene.targets);
            if self.state() != State::Hurt {
                self.engage(scene);
            }
        }
        can
    }

    /// False if it is calm. A spin that was broken off starts again, since it is the only warning.
    pub(super) fn resume_frenzy(&mut self, scene: &mut Scene) -> bool {
        match self.habits.frenzy {
            Frenzy::Calm => return false,
            Frenzy::Spinning => {
                let tuning = self.kit.preset().berserk.clone().unwrap_or_default();
                self.perform(scene, Activity::BerserkSpin, &tuning.spin_clip, MISSING_DISPLAY);
            }
            Frenzy::Rushing => self.begin_rush(scene),
        }
        true
    }

    pub(in crate::enemy) fn begin_rush(&mut self, scene: &mut Scene) {
        let kit = self.kit.clone();
        if let Some(index) = self.explosion() {
            self.play(&kit.entry().attacks[index].clip, Playback::Loop);
        }
        self.habits.frenzy = Frenzy::Rushing;
        self.begin(scene, Activity::BerserkRush, f64::INFINITY);
    }

    pub(in crate::enemy) fn rush(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        seconds: f64,
    ) {
        let Some(index) = self.explosion() else {
            // A reloaded table has taken its explosion away.
            self.habits.frenzy = Frenzy::Calm;
            return self.engage(scene);
        };
        let Some(sight) = self.sight(scene) else { return self.lose_interest(scene) };
        let reach = self.kit.entry().attacks[index].hit_reach + sight.radius;
        let is_near = sight.distance <= reach;
        if is_near && self.controls.can_attack && self.has_line(terrain, &sight) {
            self.blow(scene, index).blast(
                scene,
                terrain,
                self.position(),
                self.position(),
                self.facing,
            );
            return self.die(scene);
        }
        let stride =
            self.close_in(terrain, &sight, Pace::Fast, if is_near { sight.touch } else { 0.0 });
        let speed_mult = self
            .kit
            .preset()
            .berserk
            .as_ref()
            .map_or(Berserk::SPEED_MULT, |tuning| tuning.speed_mult);
        let room = if is_near { stride.room } else { sight.distance - reach + INSIDE_THE_BLAST };
        self.stalled = 0.0;
        self.stride(
            terrain,
            Stride { velocity: stride.velocity * speed_mult, look: self.cue.look, room, ..stride },
            seconds,
        );
    }

    fn explosion(&self) -> Option<usize> {
        self.kit.entry().attacks.iter().position(|attack| attack.berserk_only)
    }
}
