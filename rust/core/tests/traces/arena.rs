//! A 3D fight that writes down all that a game could see of it.

use std::sync::Arc;

use enemy_attacks_core::attack::{Outcome, TargetId};
use enemy_attacks_core::enemy::{Controls, Enemy, Spawn};
use enemy_attacks_core::fight::{EnemyId, Happening, Target};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::{Logged, Sandbox};
use glam::DVec3;

use crate::text::{Trace, point, rounded};

pub struct Arena {
    pub sandbox: Sandbox,
    pub players: Vec<TargetId>,
    pub enemies: Vec<EnemyId>,
    /// Ticks a second.
    pub rate: u32,
    pub trace: Trace,
    /// Shots go by the order of their release, since their ids promise nothing.
    shots: Vec<u64>,
}

impl Arena {
    pub fn new(name: String) -> Self {
        let (players, enemies, shots) = Default::default();
        let (sandbox, trace) = (Sandbox::default(), Trace::new(name));
        Self { sandbox, players, enemies, rate: 30, trace, shots }
    }

    pub fn add_player(&mut self, x: f64, z: f64) {
        self.players.push(self.sandbox.add_player(DVec3::new(x, 0.0, z)));
    }

    pub fn add_enemy(&mut self, kit: &Arc<Kit>, x: f64, z: f64) -> EnemyId {
        let seed = self.trace.name.bytes().map(u64::from).sum::<u64>() + self.enemies.len() as u64;
        let id = self.sandbox.fight.add(Spawn::new(kit.clone(), DVec3::new(x, 0.0, z), seed));
        self.enemies.push(id);
        id
    }

    pub fn enemy(&self, id: EnemyId) -> &Enemy {
        self.sandbox.fight.enemy(id).unwrap()
    }

    pub fn control(&mut self, id: EnemyId, change: impl FnOnce(&mut Controls)) {
        let mut controls = *self.enemy(id).controls();
        change(&mut controls);
        self.sandbox.fight.set_controls(id, controls);
    }

    pub fn player(&mut self, number: usize) -> &mut Target {
        self.sandbox.fight.targets_mut().get_mut(self.players[number]).unwrap()
    }

    /// The first player takes `share` of an enemy's full health, and pushes it away.
    pub fn strike(&mut self, id: EnemyId, share: f64) {
        let away = (self.enemy(id).position() - self.player(0).position).normalize_or_zero();
        let damage = self.enemy(id).max_health() as f64 * share;
        let taken = self.sandbox.fight.take_hit(id, damage, away * 3.0);
        self.trace.line("p0", format_args!("strikes for {taken}"));
    }

    pub fn run(&mut self, seconds: f64) {
        self.play(seconds, |_, _| {});
    }

    /// Calls `script` before each tick, with the seconds since this call.
    pub fn play(&mut self, seconds: f64, mut script: impl FnMut(&mut Self, f64)) {
        let rate = f64::from(self.rate);
        for tick in 0..(seconds * rate).round() as u32 {
            script(self, f64::from(tick) / rate);
            self.trace.tick += 1;
            self.sandbox.step(1.0 / rate);
            self.write_events();
            self.write_enemies();
            self.write_shots();
        }
    }

    fn write_events(&mut self) {
        for logged in std::mem::take(&mut self.sandbox.log) {
            let number = self.enemies.iter().position(|&id| id == logged.event.enemy).unwrap();
            if let Some(words) = self.describe(&logged) {
                self.trace.line(format_args!("e{number}"), words);
            }
        }
    }

    fn describe(&mut self, logged: &Logged) -> Option<String> {
        Some(match &logged.event.what {
            Happening::StateChanged(from, to) => format!("state {} to {}", from.name(), to.name()),
            Happening::AttackStarted(plan) => format!("attack_started {}", plan.attack().id),
            Happening::StrikeStarted(plan) => format!("strike_started {}", plan.attack().id),
            Happening::WindowOpened(plan) => format!("window_opened {}", plan.attack().id),
            Happening::WindowClosed(plan) => format!("window_closed {}", plan.attack().id),
            Happening::AttackFinished(plan) => format!("attack_finished {}", plan.attack().id),
            Happening::AttackCancelled(plan) => format!("attack_cancelled {}", plan.attack().id),
            Happening::Contact(contact) => format!(
                "contact {} p{} {} damage {} at {} push {} status {}",
                contact.plan.attack().id,
                self.players.iter().position(|&id| id == contact.target).unwrap(),
                if logged.outcome == Some(Outcome::Hit) { "hit" } else { "dodged" },
                contact.damage,
                point(contact.position),
                point(contact.knockback()),
                contact.status().map_or("none", |status| &status.name),
            ),
            Happening::Cast(cast) => format!(
                "cast {} damage {} from {} along {}",
                cast.plan.attack().id,
                cast.damage,
                point(cast.origin),
                point(cast.direction),
            ),
            Happening::ShotReleased { shot, position, .. } => {
                format!("shot_released s{} at {}", self.shot_number(*shot), point(*position))
            }
            Happening::ShotEnded { shot, position, reason, .. } => {
                let number = self.shot_number(*shot);
                format!("shot_ended s{number} {} at {}", reason.name(), point(*position))
            }
            Happening::Blast { plan, position, .. } => {
                format!("blast {} at {}", plan.attack().id, point(*position))
            }
            Happening::Damaged(amount) => format!("damaged {amount}"),
            Happening::Died => "died".into(),
            Happening::DeathFinished => "death_finished".into(),
            _ => return None,
        })
    }

    fn shot_number(&mut self, id: u64) -> usize {
        self.shots.iter().position(|&known| known == id).unwrap_or_else(|| {
            self.shots.push(id);
            self.shots.len() - 1
        })
    }

    fn write_enemies(&mut self) {
        for (number, &id) in self.enemies.iter().enumerate() {
            let Some(enemy) = self.sandbox.fight.enemy(id) else { continue };
            let cue = enemy.cue();
            let names = enemy.kit().rig().names();
            let summary = format!(
                "{} {} health {} teleports {}{}{} shows {} {:?}",
                enemy.state().name(),
                enemy.attack().map_or("-", |(_, playhead)| playhead.phase().name()),
                enemy.health(),
                enemy.teleports(),
                if enemy.is_asleep() { " asleep" } else { "" },
                if enemy.is_dormant() { " dormant" } else { "" },
                cue.look.clip.map_or("nothing", |clip| &names[clip.index as usize]),
                cue.look.playback,
            );
            self.trace.body(number, summary, cue.take, || {
                let (position, facing) = (point(enemy.position()), point(enemy.facing()));
                let (time, roll) = (rounded(cue.time), rounded(enemy.roll()));
                format!("{time} at {position} facing {facing} roll {roll}")
            });
        }
    }

    fn write_shots(&mut self) {
        if !self.trace.is_sampled() {
            return;
        }
        for (number, &id) in self.shots.iter().enumerate() {
            if let Some(shot) = self.sandbox.fight.shots().find(|shot| shot.id() == id) {
                self.trace.line(format_args!("s{number}"), point(shot.position()));
            }
        }
    }
}
