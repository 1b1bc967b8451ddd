//! A whole 3D fight: its enemies, targets and shots, stepped together.
//!
//! Data goes in and events come out; nothing here calls the game. An enemy stops at each event
//! with the rest of its time unspent, so whoever handles the event sees the state that it reports:
//!
//! ```
//! # use enemy_attacks_core::{attack::Outcome, fight::*, sandbox::Level};
//! # let (mut fight, mut level) = (Fight::default(), Level::flat());
//! fight.begin_step(1.0 / 60.0);
//! while fight.advance(&mut level) {
//!     while let Some(event) = fight.next_event() {
//!         if let Happening::Contact(contact) = &event.what {
//!             fight.resolve(event.enemy, contact, Outcome::Hit);
//!         }
//!     }
//! }
//! ```

mod blow;
mod commands;
mod crowd;
mod event;
mod shot;
mod sleep;
mod targets;
mod turns;

use std::collections::VecDeque;

use glam::DVec3;
use slotmap::SlotMap;

pub(crate) use blow::{Blow, Sweep};
pub(crate) use crowd::Jostle;
pub use event::{Cast, Contact, Event, Happening, ShotEnd};
pub(crate) use shot::{Flight, MUZZLE_HEIGHT};
pub use shot::{LOB_FLIGHT, Shot};
pub use targets::{Quarry, Target, Targets};
pub(crate) use turns::Turn;

use crate::Difficulty;
use crate::enemy::Enemy;
use crate::ground::Terrain;

/// An enemy stops at most this often in one step. Only a handler that keeps undoing what it is
/// told of can reach it.
const MOST_PASSES: u32 = 256;

slotmap::new_key_type! {
    /// One enemy of a [`Fight`].
    pub struct EnemyId;
}

type Enemies = SlotMap<EnemyId, Enemy>;

/// What holds for every enemy of a fight. A change applies at once.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Settings {
    /// Scales aggro and timing.
    pub difficulty: Difficulty,
    /// How many enemies may attack one target at once. 0 is no limit.
    pub max_attackers: u32,
    /// Idle enemies farther than this from every target sleep. 0 is never.
    pub sleep_distance: f64,
}

/// All of a fight that an enemy sees and changes, other than itself and the level.
#[derive(Debug, Clone, Default)]
pub(crate) struct Scene {
    pub settings: Settings,
    pub targets: Targets,
    pub events: VecDeque<Event>,
    pub new_shots: Vec<Shot>,
    /// Enemies that were interrupted, whose waves that have not yet left never will.
    pub recalled: Vec<EnemyId>,
    /// Where leaders have just died, and the model that their followers know them by.
    pub fallen_leaders: Vec<(DVec3, String)>,
    pub attackers: turns::Attackers,
    last_serial: u64,
}

impl Scene {
    pub fn serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }
}

/// The enemies, targets and shots of one world. It is plain data: a clone is a saved fight.
#[derive(Debug, Clone, Default)]
pub struct Fight {
    enemies: Enemies,
    scene: Scene,
    shots: Vec<Shot>,
    paused_homes: Vec<u64>,
    awake: Vec<EnemyId>,
    /// The enemies that have time left in this step, and those that the last pass stepped.
    unfinished: Vec<EnemyId>,
    stepped: Vec<EnemyId>,
    step_seconds: f64,
    passes: u32,
    crowd: crowd::Crowd,
    turns: turns::Turns,
    dormitory: sleep::Dormitory,
}

impl Fight {
    /// The settings.
    pub fn settings(&self) -> Settings {
        self.scene.settings
    }

    /// The settings, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.scene.settings
    }

    /// The targets.
    pub fn targets(&self) -> &Targets {
        &self.scene.targets
    }

    /// The targets, to bring up to date before a step.
    pub fn targets_mut(&mut self) -> &mut Targets {
        &mut self.scene.targets
    }

    /// One enemy.
    pub fn enemy(&self, id: EnemyId) -> Option<&Enemy> {
        self.enemies.get(id)
    }

    /// The enemies that a step moves.
    pub fn awake(&self) -> impl Iterator<Item = (EnemyId, &Enemy)> {
        self.awake.iter().filter_map(|&id| Some((id, self.enemies.get(id)?)))
    }

    /// The enemies whose place in the game should be read before the next step: all that are
    /// awake, and a few sleepers in turn.
    pub fn watched(&self) -> impl Iterator<Item = EnemyId> {
        self.awake.iter().copied().chain(self.dormitory.due())
    }

    /// The enemies that the last [`advance`](Self::advance) may have changed.
    pub fn stepped(&self) -> &[EnemyId] {
        &self.stepped
    }

    /// The enemies that the next [`advance`](Self::advance) carries on with.
    pub fn unfinished(&self) -> &[EnemyId] {
        &self.unfinished
    }

    /// Each [`Controls::home`](crate::enemy::Controls::home) that has shots, or is paused.
    pub fn shot_homes(&self) -> Vec<u64> {
        let mut homes = self.paused_homes.clone();
        for shot in &self.shots {
            if !homes.contains(&shot.home) {
                homes.push(shot.home);
            }
        }
        homes
    }

    /// The shots in the air.
    pub fn shots(&self) -> impl Iterator<Item = &Shot> {
        self.shots.iter().filter(|shot| shot.is_released())
    }

    /// The oldest event that has not been taken. A contact or cast that no longer stands, because
    /// its attack was cancelled or its target has died, is dropped.
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            let event = self.scene.events.pop_front()?;
            let swinging = |swing| {
                self.enemy(event.enemy).is_some_and(|enemy| enemy.swing_id() == Some(swing))
            };
            let stands = match &event.what {
                Happening::Contact(contact) => {
                    contact.swing.is_none_or(swinging)
                        && self.scene.targets.living(contact.target).is_some()
                }
                Happening::Cast(cast) => swinging(cast.swing),
                _ => true,
            };
            if stands {
                return Some(event);
            }
        }
    }

    /// Whether [`next_event_of`](Self::next_event_of) has anything.
    pub fn has_events_of(&self, id: EnemyId) -> bool {
        self.scene.events.iter().any(|event| event.only_tells_of(id))
    }

    /// The oldest of an enemy's events that want no answer, ahead of everyone else's.
    /// It is for an enemy that is about to be removed.
    pub fn next_event_of(&mut self, id: EnemyId) -> Option<Event> {
        let index = self.scene.events.iter().position(|event| event.only_tells_of(id))?;
        self.scene.events.remove(index)
    }

    /// Gives every enemy and shot `seconds` to spend in the calls to [`advance`](Self::advance).
    pub fn begin_step(&mut self, seconds: f64) {
        self.step_seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.passes = 0;
        self.dormitory.tend(&mut self.enemies, &mut self.awake, &self.scene, self.step_seconds);
        self.crowd.jostle(&mut self.enemies, &self.awake, &self.scene.targets, self.step_seconds);
        self.turns.deal(&mut self.enemies, &self.awake, &mut self.scene, self.step_seconds);
        self.unfinished.clone_from(&self.awake);
        for shot in &mut self.shots {
            shot.budget =
                if self.paused_homes.contains(&shot.home) { 0.0 } else { self.step_seconds };
            shot.keep_time_with(&self.enemies);
        }
    }

    /// Runs each enemy up to its next event or the end of the step. While this returns true, take
    /// the events and call it again.
    pub fn advance(&mut self, terrain: &mut dyn Terrain) -> bool {
        let is_first = self.passes == 0;
        if (!is_first && self.unfinished.is_empty()) || self.passes == MOST_PASSES {
            return false;
        }
        self.passes += 1;
        std::mem::swap(&mut self.stepped, &mut self.unfinished);
        self.unfinished.clear();
        for &id in &self.stepped {
            let Some(enemy) = self.enemies.get_mut(id) else { continue };
            if is_first {
                enemy.begin_step(&self.scene, terrain, self.step_seconds);
            }
            if enemy.run(&mut self.scene, terrain) {
                self.unfinished.push(id);
            }
        }
        self.fly_shots(terrain, is_first);
        self.follow_up();
        true
    }

    /// Carries out what enemies have left in the scene for the fight as a whole.
    fn follow_up(&mut self) {
        while let Some((place, model)) = self.scene.fallen_leaders.pop() {
            let followers = self.enemies.iter().filter(|(_, enemy)| enemy.mourns(place, &model));
            for id in followers.map(|(id, _)| id).collect::<Vec<_>>() {
                self.go_berserk(id);
            }
        }
        while let Some(owner) = self.scene.recalled.pop() {
            self.shots.retain(|shot| shot.is_released() || shot.owner() != owner);
        }
    }

    fn fly_shots(&mut self, terrain: &mut dyn Terrain, all: bool) {
        let mut index = if all { 0 } else { self.shots.len() };
        self.shots.append(&mut self.scene.new_shots);
        while let Some(shot) = self.shots.get_mut(index) {
            let is_paused = shot.budget == 0.0 && self.paused_homes.contains(&shot.home);
            if is_paused || shot.fly(&mut self.scene, terrain) {
                index += 1;
                continue;
            }
            // The shots of one attack share its single resolution on each target.
            let Blow { id, owner, ledger, .. } = self.shots.swap_remove(index).blow;
            if !ledger.is_empty() {
                let others = self.shots.iter_mut().map(|shot| &mut shot.blow);
                let swing = self.enemies.get_mut(owner).and_then(Enemy::blow_mut);
                others
                    .chain(swing)
                    .filter(|blow| blow.id == id)
                    .for_each(|blow| blow.ledger.merge(&ledger));
            }
        }
    }
}
