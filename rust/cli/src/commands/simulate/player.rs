//! The scripted players.

use enemy_attacks_core::attack::{Outcome, TargetId};
use enemy_attacks_core::fight::Happening;
use enemy_attacks_core::sandbox::{Logged, Sandbox};
use glam::DVec3;
use serde::Serialize;

use crate::commands::Skill;

/// Seconds from one dodge until the next can begin.
const DODGE_INTERVAL: f64 = 0.5;
/// Metres that a kiter keeps from the enemy.
const KITING_DISTANCE: f64 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    /// Stands and takes it
    Still,
    /// Stands, and dodges whatever it has had time to react to
    Dodger,
    /// Backs away whenever the enemy is within 5 m
    Kiter,
}

pub struct Player {
    id: TargetId,
    script: Script,
    skill: Skill,
    can_dodge_at: f64,
    pub position: DVec3,
}

impl Player {
    pub fn join(sandbox: &mut Sandbox, script: Script, skill: Skill, position: DVec3) -> Self {
        Self { id: sandbox.add_player(position), script, skill, can_dodge_at: 0.0, position }
    }

    /// Gets ready for the coming step of `seconds`.
    pub fn act(&mut self, sandbox: &mut Sandbox, enemy: DVec3, seconds: f64) {
        // Its timing is perfect: if it can dodge at all, a dodge begins just as a contact comes.
        let can_dodge =
            self.script == Script::Dodger && sandbox.time + seconds >= self.can_dodge_at;
        sandbox.dodging = Vec::from_iter(can_dodge.then_some(self.id));

        let away = (self.position - enemy).with_y(0.0);
        if self.script == Script::Kiter && away.length() < KITING_DISTANCE {
            self.position += away.normalize_or(DVec3::Z) * self.skill.speed * seconds;
        }
        if let Some(target) = sandbox.fight.targets_mut().get_mut(self.id) {
            target.position = self.position;
        }
    }

    pub fn see(&mut self, logged: &Logged) {
        let wait = match (&logged.event.what, logged.outcome) {
            (Happening::AttackStarted(_), _) => self.skill.reaction,
            (_, Some(Outcome::Dodged)) => DODGE_INTERVAL,
            _ => return,
        };
        self.can_dodge_at = self.can_dodge_at.max(logged.time + wait);
    }
}
