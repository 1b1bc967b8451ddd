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

mod commands;
mod crowd;
mod grid;
mod hits;
mod puppets;
mod reports;
mod saving;
mod schedule;
mod shots;
mod sounds;
mod turns;

use slotmap::{SecondaryMap, SlotMap};

pub use crate::ai::{AttackReason, Explanation};
pub use crate::combat::{Answer, Damage, EnemyId, MOST_FACTIONS, Quarry, Target, Targets};
pub use crate::controls::Settings;
pub use crate::moves::{
    Cast, Contact, Event, Happening, LOB_FLIGHT, MOST_HAZARDS, MOST_SHOTS, MOST_SUMMONS, Notice,
    Report, Shot, ShotEnd,
};
pub use crate::verbs::Summons;
pub(crate) use saving::SavedFight;

use crate::ai::Puppet;
use crate::enemy::Enemy;
use crate::ground::Terrain;
use crate::moves::World;
use crate::prefetch;

/// An enemy stops at most this often in one step. Only a handler that keeps undoing what it is
/// told of can reach it.
const MOST_PASSES: u32 = 256;

type Enemies = SlotMap<EnemyId, Enemy>;

/// The enemies, targets and shots of one world. It is plain data: a clone is a saved fight.
#[derive(Debug, Clone, Default)]
pub struct Fight {
    enemies: Enemies,
    world: World,
    shots: shots::Shots,
    schedule: schedule::Schedule,
    /// The enemies that have time left in this step, and those that the last pass stepped.
    unfinished: Vec<EnemyId>,
    stepped: Vec<EnemyId>,
    step_seconds: f64,
    passes: u32,
    crowd: crowd::Crowd,
    turns: turns::Turns,
    puppets: SecondaryMap<EnemyId, Puppet>,
    /// A summoned enemy takes its luck from its summoner, so a search and its replay give it the same.
    pub(crate) summoners_give_luck: bool,
}

impl Fight {
    /// The settings.
    pub fn settings(&self) -> Settings {
        self.world.settings
    }

    /// The settings, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.world.settings
    }

    /// The targets.
    pub fn targets(&self) -> &Targets {
        &self.world.targets
    }

    /// The targets, to bring up to date before a step.
    pub fn targets_mut(&mut self) -> &mut Targets {
        &mut self.world.targets
    }

    /// One enemy.
    pub fn enemy(&self, id: EnemyId) -> Option<&Enemy> {
        self.enemies.get(id)
    }

    /// Why an enemy does what it does. It changes nothing.
    pub fn explain(&mut self, id: EnemyId) -> Option<Explanation> {
        Some(self.enemies.get_mut(id)?.agent(id, &mut self.world).explain())
    }

    /// The enemies that a step moves.
    pub fn awake(&self) -> impl Iterator<Item = (EnemyId, &Enemy)> {
        self.schedule.awake().iter().filter_map(|&id| Some((id, self.enemies.get(id)?)))
    }

    /// The enemies whose place in the game should be read before the next step: all that are
    /// awake, and a few sleepers in turn.
    pub fn watched(&self) -> impl Iterator<Item = EnemyId> {
        self.schedule.awake().iter().copied().chain(self.schedule.due())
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
        self.shots.homes()
    }

    /// The shots in the air, and the hazards.
    pub fn shots(&self) -> impl Iterator<Item = &Shot> {
        let is_recalled = |shot: &Shot| {
            shot.is_tied()
                && shot.is_recalled(self.enemy(shot.owner()).map(Enemy::as_caster).as_ref())
        };
        self.shots.all().iter().filter(move |shot| shot.is_released() && !is_recalled(shot))
    }

    /// Also those that have yet to leave.
    pub(crate) fn all_shots(&self) -> &[Shot] {
        self.shots.all()
    }

    /// Gives every enemy and shot `seconds` to spend in the calls to [`advance`](Self::advance).
    pub fn begin_step(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        (self.step_seconds, self.passes) = (seconds, 0);
        self.spread_sounds();
        let Self { enemies, world, schedule, shots, .. } = self;
        let is_reordered = schedule.take_reordering();
        world.targets.sort_teams(|a, b| schedule.compare(a, b), is_reordered);
        world.targets.begin_step(seconds);
        schedule.begin_step(enemies, world, seconds);
        let awake = schedule.awake();
        self.crowd.jostle(enemies, awake, &world.targets, seconds);
        self.turns.deal(enemies, awake, world, seconds);
        shots.begin_step(enemies, world, seconds);
        let runs = awake.iter().filter_map(|&id| enemies.get(id)?.run_serial());
        world.resolved.clear_old(runs.chain(shots.all().iter().map(Shot::serial)));
        self.unfinished.clear();
        self.unfinished.extend_from_slice(awake);
    }

    /// Runs each enemy up to its next event or the end of the step. While this returns true, take
    /// the events and call it again.
    pub fn advance(&mut self, terrain: &mut dyn Terrain) -> bool {
        let is_first = self.passes == 0;
        if (!is_first && self.unfinished.is_empty()) || self.passes == MOST_PASSES {
            self.world.targets.end_step();
            return false;
        }
        self.passes += 1;
        std::mem::swap(&mut self.stepped, &mut self.unfinished);
        self.unfinished.clear();
        for (place, &id) in self.stepped.iter().enumerate() {
            if let Some(next) = self.stepped.get(place + 1).and_then(|&it| self.enemies.get(it)) {
                prefetch(next);
            }
            let Some(enemy) = self.enemies.get_mut(id) else { continue };
            let mut agent = enemy.agent(id, &mut self.world);
            let has_stopped = if let Some(puppet) = self.puppets.get_mut(id) {
                puppet.playback.advance(if is_first { self.step_seconds } else { 0.0 });
                agent.follow_host(puppet, terrain)
            } else {
                if is_first {
                    agent.begin_step(terrain, self.step_seconds);
                }
                agent.run(terrain)
            };
            if has_stopped {
                self.unfinished.push(id);
            }
            enemy.show_to(&mut self.world.targets);
        }
        self.shots.fly(&self.enemies, &mut self.world, terrain, is_first);
        if is_first {
            self.spring_own_mines();
        }
        self.follow_deaths();
        true
    }

    fn spring_own_mines(&mut self) {
        for mine in self.shots.take_sprung(&self.enemies) {
            let (position, radius) = (mine.position(), mine.radius());
            if let Some(color) = mine.technique().map(|(_, technique)| technique.color) {
                self.world.notify(mine.owner(), Notice::Burst { position, radius, color });
            }
            mine.announce_end(&mut self.world, ShotEnd::Contact);
            self.command(mine.owner(), |agent| {
                agent.be_caught(mine.damage(), mine.status_seconds())
            });
        }
    }

    /// Ends what goes with those who have just died, and sends their followers berserk.
    fn follow_deaths(&mut self) {
        while let Some(owner) = self.world.decoys_over.pop() {
            for decoy in self.world.summoned.decoys_of(owner).collect::<Vec<_>>() {
                self.set_health(decoy, 0);
            }
        }
        while let Some((dead, place)) = self.world.deaths.pop() {
            self.end_what_goes_with(dead);
            let Some(leader) =
                self.enemy(dead).map(Enemy::kit).filter(|kit| !kit.leads().is_empty())
            else {
                continue;
            };
            let followers = self.enemies.iter().filter(|(_, enemy)| enemy.follows(leader, place));
            let mut followers: Vec<_> = followers.map(|(id, _)| id).collect();
            followers.sort_by(|&a, &b| self.schedule.compare(a, b));
            for id in followers {
                self.go_berserk(id);
            }
        }
    }
}
