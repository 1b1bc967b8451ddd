//! Damage, stagger and death.

use glam::{DVec2, DVec3};

use super::{Activity, Enemy, State};
use crate::fight::{Happening, Scene};
use crate::ground::{Obstacles, Terrain};
use crate::kit::{Look, Playback};
use crate::plane::flat;

/// Metres a second. No game means more, and each metre costs questions to the level.
const HARDEST_KNOCKBACK: f64 = 1000.0;

impl Enemy {
    pub(crate) fn take_hit(&mut self, scene: &mut Scene, damage: f64, knockback: DVec3) -> i64 {
        if !self.can_be_harmed() {
            return 0;
        }
        let taken = (damage * self.damage_taken_multiplier()).max(0.0).round() as i64;
        self.health = (self.health - taken).max(0);
        self.tell(scene, Happening::Damaged(taken));
        match self.health {
            0 => self.die(scene),
            _ => self.stagger(scene, knockback),
        }
        taken
    }

    pub(crate) fn stagger(&mut self, scene: &mut Scene, knockback: DVec3) {
        if !self.can_be_harmed() {
            return;
        }
        self.senses.is_provoked = true;
        if !self.controls.can_stagger || self.is_in_punish_window() || self.is_feigning_death() {
            return self.rouse_if_idle(scene);
        }
        self.cancel_swing(scene);
        let kit = self.kit.clone();
        let velocity = Some(flat(knockback))
            .filter(|velocity| velocity.length().is_finite())
            .unwrap_or_default();
        self.play(&kit.preset().clips.hurt, Playback::Once);
        self.walker.halt();
        let hurt = Activity::Hurt(velocity.clamp_length_max(HARDEST_KNOCKBACK));
        self.begin(scene, hurt, kit.entry().fsm.hurt_duration);
    }

    pub(crate) fn set_health(&mut self, scene: &mut Scene, health: i64) {
        if self.state() == State::Dead {
            return;
        }
        self.health = health.max(0);
        self.max_health = self.max_health.max(health);
        if self.health == 0 {
            self.die(scene);
        }
    }

    /// Slides with the knockback, which dies away evenly over the stagger.
    pub(super) fn reel(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        velocity: DVec2,
        seconds: f64,
    ) {
        if seconds > 0.0 {
            let left = (self.until - self.clock).max(0.0);
            let slower = velocity * (left / (left + seconds));
            self.shift(terrain, velocity.midpoint(slower) * seconds, Obstacles::Slide);
            self.activity = Activity::Hurt(slower);
        }
        if self.is_over() {
            self.engage(scene);
        }
    }

    pub(super) fn die(&mut self, scene: &mut Scene) {
        self.cancel_swing(scene);
        self.health = 0;
        let seconds = self.show_death();
        self.begin(scene, Activity::Dying, seconds);
        self.tell(scene, Happening::Died);
        let place = self.position();
        scene.fallen_leaders.extend(self.kit.leads().iter().map(|model| (place, model.clone())));
    }

    /// Starts the death clip, and returns the seconds that it lasts.
    pub(super) fn show_death(&mut self) -> f64 {
        let kit = self.kit.clone();
        self.play(&kit.preset().clips.death, Playback::Once).unwrap_or_else(|| {
            // Without one it must at least stop breathing.
            if self.cue.look.playback == Playback::Loop {
                self.cue.restart(Look { playback: Playback::Still, ..self.cue.look });
            }
            0.0
        })
    }

    pub(super) fn finish_dying(&mut self, scene: &mut Scene) {
        self.begin(scene, Activity::Dead, f64::INFINITY);
        self.tell(scene, Happening::DeathFinished);
    }

    fn can_be_harmed(&self) -> bool {
        !self.is_dormant() && self.state() != State::Dead
    }
}
