//! The scripted players.

use enemy_attacks_core::attack::{Outcome, TargetId};
use enemy_attacks_core::fight::{Answer, Damage, EnemyId, Happening};
use enemy_attacks_core::sandbox::{Logged, Sandbox};
use glam::DVec3;
use serde::Serialize;

use crate::commands::{Skill, amount};

/// Seconds from one dodge or parry until the next can begin.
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
    /// Stands, and blocks whatever it has had time to react to
    Blocker,
    /// Stands, and parries whatever it has had time to react to
    Parrier,
}

/// How the player strikes back.
#[derive(clap::Args, Clone)]
pub struct Weapon {
    /// The player strikes the enemy for this much [default: never]
    #[arg(long, value_name = "N", value_parser = amount)]
    pub damage: Option<f64>,
    /// Seconds between the player's blows
    #[arg(long, value_name = "S", default_value_t = 1.0, value_parser = amount, requires = "damage")]
    every: f64,
    /// Metres within which the player strikes
    #[arg(long, value_name = "METRES", default_value_t = 3.0, value_parser = amount, requires = "damage")]
    reach: f64,
    /// The one of the enemy's `parts` that the player strikes
    #[arg(long, value_name = "NAME", requires = "damage")]
    pub part: Option<String>,
}

pub struct Player {
    id: TargetId,
    script: Script,
    skill: Skill,
    weapon: Weapon,
    can_answer_at: f64,
    can_strike_at: f64,
    pub position: DVec3,
}

impl Player {
    pub fn join(
        sandbox: &mut Sandbox,
        (script, skill, weapon): (Script, Skill, Weapon),
        position: DVec3,
    ) -> Self {
        let (id, can_strike_at) = (sandbox.add_player(position), weapon.every);
        Self { id, script, skill, weapon, can_answer_at: 0.0, can_strike_at, position }
    }

    /// Gets ready for the coming step of `seconds`.
    pub fn act(&mut self, sandbox: &mut Sandbox, enemy: DVec3, seconds: f64) {
        // Its timing is perfect: if it can answer at all, it does so just as a contact comes.
        let answer = match self.script {
            Script::Dodger => Some(Answer::Dodged),
            Script::Blocker => Some(Answer::Blocked),
            Script::Parrier => Some(Answer::Parried),
            Script::Still | Script::Kiter => None,
        };
        let answer = answer.filter(|_| sandbox.time + seconds >= self.can_answer_at);
        sandbox.answers = Vec::from_iter(answer.map(|answer| (self.id, answer)));

        let away = (self.position - enemy).with_y(0.0);
        if self.script == Script::Kiter && away.length() < KITING_DISTANCE {
            self.position += away.normalize_or(DVec3::Z) * self.skill.speed * seconds;
        }
        if let Some(target) = sandbox.fight.targets_mut().get_mut(self.id) {
            target.position = self.position;
        }
    }

    /// Strikes `enemy`, if it has a weapon that is ready and that reaches.
    pub fn strike(&mut self, sandbox: &mut Sandbox, enemy: EnemyId, distance: f64) {
        let is_ready = sandbox.time + 1e-9 >= self.can_strike_at && distance <= self.weapon.reach;
        if let Some(amount) = self.weapon.damage.filter(|_| is_ready) {
            let mut damage = Damage::new(amount, DVec3::ZERO);
            (damage.source, damage.part) = (Some(self.id), self.weapon.part.as_deref());
            sandbox.fight.deal(enemy, &damage);
            sandbox.take_events();
            self.can_strike_at = sandbox.time + self.weapon.every;
        }
    }

    pub fn see(&mut self, logged: &Logged) {
        let wait = match (&logged.event.what, logged.outcome) {
            (Happening::AttackStarted(_), _) => self.skill.reaction,
            // A shield stays up.
            (_, Some(Outcome::Dodged)) if self.script != Script::Blocker => DODGE_INTERVAL,
            _ => return,
        };
        self.can_answer_at = self.can_answer_at.max(logged.time + wait);
    }
}
