//! One enemy in a save. Its kit and its controls are the game's to give.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Enemy, State};
use crate::ai::SavedMind;
use crate::combat::{Cooldowns, EnemyId, Health, Links, SavedCooldowns};
use crate::kit::SavedCue;
use crate::motor::Motor;
use crate::moves::{Clock, Fighter, Luck, Run, World};
use crate::stored::{Checked, require};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedEnemy {
    /// What it was doing depends on this, so it is put back until the game says otherwise.
    autonomous: bool,
    /// By its stats, which may have changed since.
    full_health: i64,
    health: Health,
    interruptions: u32,
    clock: Clock,
    luck: Luck,
    motor: Motor,
    cue: SavedCue,
    cooldowns: SavedCooldowns,
    mind: SavedMind,
}

impl Enemy {
    pub(crate) fn save(&self, links: &mut dyn Links) -> SavedEnemy {
        let Fighter {
            row: _,
            clock,
            luck,
            motor,
            cue,
            health,
            cooldowns,
            interruptions,
            is_puppet: _,
        } = &self.fighter;
        let (kit, mut motor) = (self.kit.in_phase(self.mind.phase()), motor.clone());
        motor.relink(links);
        SavedEnemy {
            autonomous: self.controls.autonomous,
            full_health: self.kit.full_health(),
            health: *health,
            interruptions: *interruptions,
            clock: *clock,
            luck: luck.clone(),
            motor,
            cue: kit.save_cue(*cue),
            cooldowns: cooldowns.save(&kit.keys().slots, clock.now()),
            mind: self.mind.save(&self.kit, self.run_kit(), links),
        }
    }

    pub(crate) fn load(
        &mut self,
        id: EnemyId,
        saved: SavedEnemy,
        links: &mut dyn Links,
        world: &mut World,
    ) {
        let SavedEnemy { mut health, interruptions, clock, luck, mut motor, .. } = saved;
        motor.relink(links);
        if saved.full_health != self.kit.full_health() {
            health.set_max(self.kit.full_health());
        }
        let mind = saved.mind.load(&self.kit, links);
        if self.run_serial() != mind.run().map(Run::serial) {
            self.agent(id, world).note_end(true);
        }
        let route = self.route().to_vec();
        (self.mind, self.former_kit) = (mind, None);
        let (kit, row) = (self.kit.in_phase(self.mind.phase()), self.fighter.row);
        let cooldowns = Cooldowns::load(&saved.cooldowns, &kit.keys().slots);
        let cue = kit.load_cue(saved.cue);
        let is_puppet = false;
        self.fighter =
            Fighter { row, clock, luck, motor, cue, health, cooldowns, interruptions, is_puppet };
        self.controls.autonomous = saved.autonomous;
        self.agent(id, world).keep_route(route);
        self.agent(id, world).go_on_from_save();
    }
}

impl SavedEnemy {
    pub fn whereabouts(&self) -> (DVec3, DVec2) {
        (self.motor.feet(), self.motor.facing())
    }

    pub fn check(&self) -> Checked {
        let is_dead = self.mind.state() == State::Dead;
        require(is_dead == (self.health.points() == 0), "an enemy is both dead and alive")?;
        require(self.clock.now() >= 0.0, "an enemy has lived for less than no time")?;
        self.health.check().and(self.motor.check()).and(self.cue.check()).and(self.mind.check())
    }
}
