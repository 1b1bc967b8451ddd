//! What the game tells an enemy to do or to be.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{Activity, Controls, Enemy, Spawn, State};
use crate::attack::TargetId;
use crate::fight::{EnemyId, Happening, Quarry, Scene, Turn};
use crate::kit::{Kit, Look};

impl Enemy {
    pub(crate) fn reset(&mut self, scene: &mut Scene, spawn: Spawn) {
        self.cancel_swing(scene);
        let old = std::mem::replace(self, Self::new(self.id, spawn));
        self.cue.take = old.cue.take.wrapping_add(1);
        if old.state() != self.state() {
            self.tell(scene, Happening::StateChanged(old.state(), self.state()));
        }
    }

    /// Becomes `id` of another fight, whose targets it does not know.
    pub(crate) fn move_to(&mut self, id: EnemyId, seed: u64) {
        self.id = id;
        self.swing = None;
        self.senses.forget_targets();
        self.controls.quarry = Quarry::default();
        self.turn = Turn::None;
        self.set_seed(seed);
    }

    pub(crate) fn set_kit(&mut self, scene: &mut Scene, kit: Arc<Kit>) {
        let old = std::mem::replace(&mut self.kit, kit);
        let was_at = self.kit.plans().iter().map(|plan| old.index_of(plan));
        self.attack_ready_at =
            was_at.map(|index| index.map_or(0.0, |index| self.attack_ready_at[index])).collect();
        if old.full_health() != self.kit.full_health() {
            let share = self.health as f64 / self.max_health as f64;
            self.max_health = self.kit.full_health();
            self.health = (share * self.max_health as f64).ceil() as i64;
        }
        if old.rig() != self.kit.rig() {
            // What it was showing is a clip of the old rig.
            self.cue.restart(if self.is_dormant() {
                Look::default()
            } else {
                self.kit.poses().idle
            });
            self.habits.interrupt();
            self.abandon_attack(scene);
            if self.state() == State::Dead {
                self.show_death();
            }
        }
        match self.activity {
            Activity::Dormant => {}
            _ if self.state() != State::Idle => {}
            _ if self.clock == 0.0 => self.enter(scene),
            Activity::Entrance => {}
            _ => self.rest(scene),
        }
    }

    pub(crate) fn set_controls(&mut self, scene: &mut Scene, controls: Controls) {
        let (position, old_pace) = (self.position(), self.pace_of_time());
        let old = std::mem::replace(&mut self.controls, controls.sane());
        // A handler's hit-stop applies to the rest of the step that it interrupts.
        if old_pace > 0.0 {
            self.budget = self.budget / old_pace * self.pace_of_time();
        }
        if old.body != self.controls.body {
            self.place(position, self.facing);
        }
        if old.quarry != controls.quarry {
            self.pick_target_now(&scene.targets);
        }
        let is_busy = matches!(self.activity, Activity::Dormant | Activity::Entrance)
            || matches!(self.state(), State::Attacking | State::Hurt | State::Dead);
        if old.autonomous != controls.autonomous && !is_busy {
            self.rest(scene);
        }
    }

    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.rng = Pcg32::seed_from_u64(seed);
    }

    pub(crate) fn force_attack(&mut self, scene: &mut Scene, attack_id: Option<&str>) -> bool {
        if self.is_dormant() || matches!(self.state(), State::Attacking | State::Hurt | State::Dead)
        {
            return false;
        }
        self.pick_target_now(&scene.targets);
        let distance = self.sight(scene).map_or(0.0, |sight| sight.distance);
        let choice = match attack_id {
            Some(id) => self.kit.attack_index(id),
            None => {
                self.choose(distance, true, false).or_else(|| self.choose(distance, false, false))
            }
        };
        choice.map(|index| self.begin_swing(scene, index)).is_some()
    }

    pub(crate) fn abandon_attack(&mut self, scene: &mut Scene) {
        if self.cancel_swing(scene) {
            self.after_attack(scene);
        }
    }

    pub(crate) fn alert(&mut self, scene: &mut Scene, target: Option<TargetId>) {
        self.senses.alerted_to = target.or(self.senses.alerted_to);
        self.senses.is_alerted = true;
        self.senses.is_provoked = true;
        self.rouse_if_idle(scene);
    }

    pub(crate) fn make_dormant(&mut self, scene: &mut Scene) {
        if self.state() != State::Dead {
            self.cancel_swing(scene);
            self.calm_down();
            self.cue.restart(Look::default());
            self.begin(scene, Activity::Dormant, f64::INFINITY);
        }
    }

    pub(crate) fn reveal(&mut self, scene: &mut Scene, delay: f64) {
        match self.is_dormant() {
            true if delay > 0.0 => self.until = self.clock + delay,
            true => self.enter(scene),
            false => {}
        }
    }
}
