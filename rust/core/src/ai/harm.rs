//! Damage, stagger and death.

use glam::DVec3;

use super::{Activity, Agent};
use crate::combat::State;
use crate::kit::{Trigger, Watch};
use crate::moves::{Happening, Travel};
use crate::plane::flat;

/// Metres a second. No game means more, and each metre costs questions to the level.
const HARDEST_KNOCKBACK: f64 = 1000.0;

impl Agent<'_> {
    pub fn take_hit(&mut self, damage: f64, knockback: DVec3) -> i64 {
        if !self.can_be_harmed() {
            return 0;
        }
        let taken = self.me.health.lose(damage * self.step().map_or(1.0, |step| step.damage_taken));
        self.tell(Happening::Damaged(taken));
        match self.me.health.points() {
            0 => self.die(),
            _ => self.stagger(knockback),
        }
        taken
    }

    pub fn stagger(&mut self, knockback: DVec3) {
        if !self.can_be_harmed() {
            return;
        }
        self.mind.senses.provoke();
        if !self.controls.can_stagger || self.step().is_some_and(|step| step.is_armored) {
            return self.rouse_if_idle();
        }
        self.cancel_attack();
        self.react(Trigger::Staggered);
        self.me.motor.halt();
        if let Some(run) = &mut self.mind.run {
            let velocity =
                Some(flat(knockback)).filter(|it| it.length().is_finite()).unwrap_or_default();
            let slide =
                Travel::knockback(velocity.clamp_length_max(HARDEST_KNOCKBACK), run.time_left());
            run.lead(slide, run.facing());
        }
    }

    pub fn set_health(&mut self, health: i64) {
        if self.state() != State::Dead {
            self.me.health.set(health);
            if health <= 0 {
                self.die();
            }
        }
    }

    pub(super) fn die(&mut self) {
        self.cancel_attack();
        self.me.health.set(0);
        self.react(Trigger::Dies);
        self.tell(Happening::Died);
        self.world.deaths.push((self.id, self.me.motor.position(&self.controls.body)));
    }

    /// An entrance is not broken off for this.
    pub(super) fn rouse_if_idle(&mut self) {
        self.pick_target_now();
        let is_watchful =
            self.mind.run().is_some_and(|run| run.playing(self.run_kit()).watch == Watch::Noticing);
        if is_watchful || matches!(self.mind.activity, Activity::Stroll | Activity::Lurk) {
            match self.sight() {
                Some(_) => self.engage(),
                None => self.calm_down(),
            }
        }
    }

    fn can_be_harmed(&self) -> bool {
        !self.mind.is_dormant() && self.state() != State::Dead
    }
}
