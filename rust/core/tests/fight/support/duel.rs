use enemy_attacks_core::attack::{Outcome, TargetId};
use enemy_attacks_core::enemy::{Controls, Enemy, Spawn, State};
use enemy_attacks_core::fight::{Contact, EnemyId, Fight, Happening, ShotEnd, Target};
use enemy_attacks_core::sandbox::{Logged, Sandbox};
use glam::DVec3;

use super::Setup;
use super::track::Frame;

/// Seconds after which waiting for something is a failure.
const PATIENCE: f64 = 60.0;

/// An event without its details.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Saw {
    Became(State),
    Started,
    Strike,
    Opened,
    Closed,
    Finished,
    Cancelled,
    Hit,
    Dodge,
    Cast,
    Released,
    Ended(ShotEnd),
    Blast,
    Damaged,
    Died,
    DeathFinished,
}

impl Saw {
    pub fn of(entry: &Logged) -> Self {
        match entry.event.what {
            Happening::StateChanged(_, to) => Self::Became(to),
            Happening::AttackStarted(_) => Self::Started,
            Happening::StrikeStarted(_) => Self::Strike,
            Happening::WindowOpened(_) => Self::Opened,
            Happening::WindowClosed(_) => Self::Closed,
            Happening::AttackFinished(_) => Self::Finished,
            Happening::AttackCancelled(_) => Self::Cancelled,
            Happening::Contact(_) if entry.outcome == Some(Outcome::Hit) => Self::Hit,
            Happening::Contact(_) => Self::Dodge,
            Happening::Cast(_) => Self::Cast,
            Happening::ShotReleased { .. } => Self::Released,
            Happening::ShotEnded { reason, .. } => Self::Ended(reason),
            Happening::Blast { .. } => Self::Blast,
            Happening::Damaged(_) => Self::Damaged,
            Happening::Died => Self::Died,
            Happening::DeathFinished => Self::DeathFinished,
        }
    }
}

/// A fight that is about one enemy and one player. Others may join, and are not recorded.
#[derive(Debug, Clone)]
pub struct Duel {
    pub sandbox: Sandbox,
    pub id: EnemyId,
    pub player: TargetId,
    /// The enemy at the end of every step.
    pub frames: Vec<Frame>,
    pub tick: f64,
}

impl Duel {
    pub fn new(setup: &Setup, spawn: Spawn, player: DVec3) -> Self {
        let mut sandbox = Sandbox { level: setup.level.clone(), ..Sandbox::default() };
        sandbox.fight.settings_mut().difficulty = setup.difficulty;
        let (player, id) = (sandbox.add_player(player), sandbox.fight.add(spawn));
        Self { sandbox, id, player, frames: Vec::new(), tick: 1.0 / setup.rate }
    }

    pub fn enemy(&self) -> &Enemy {
        self.sandbox.fight.enemy(self.id).expect("the enemy is in the fight")
    }

    pub fn state(&self) -> State {
        self.enemy().state()
    }

    pub fn now(&self) -> f64 {
        self.sandbox.time
    }

    pub fn target(&mut self) -> &mut Target {
        self.sandbox.fight.targets_mut().get_mut(self.player).expect("the player is in the fight")
    }

    pub fn move_player(&mut self, position: DVec3) -> &mut Self {
        self.target().position = position;
        self
    }

    pub fn dodge(&mut self, is_invincible: bool) -> &mut Self {
        self.sandbox.dodging = Vec::from_iter(is_invincible.then_some(self.player));
        self
    }

    /// Gives a command between steps, and logs what comes of it.
    pub fn command<T>(&mut self, command: impl FnOnce(&mut Fight, EnemyId) -> T) -> T {
        let result = command(&mut self.sandbox.fight, self.id);
        self.sandbox.take_events();
        result
    }

    pub fn control(&mut self, change: impl FnOnce(&mut Controls)) -> &mut Self {
        let mut controls = *self.enemy().controls();
        change(&mut controls);
        self.command(|fight, id| fight.set_controls(id, controls));
        self
    }

    pub fn start_attack(&mut self, attack_id: Option<&str>) -> bool {
        self.command(|fight, id| fight.start_attack(id, attack_id))
    }

    pub fn hurt(&mut self, damage: f64) -> i64 {
        self.command(|fight, id| fight.take_hit(id, damage, DVec3::ZERO))
    }

    pub fn step(&mut self) {
        let before = self.sandbox.fight.enemy(self.id).map(Enemy::position);
        self.sandbox.step(self.tick);
        let player = self.target().position;
        if let Some(before) = before {
            self.frames.push(Frame::new(self.enemy(), before, player, self.tick));
        }
    }

    /// One step, with `handler` called on each event as a game's signal handler would be.
    pub fn step_with(&mut self, handler: &mut impl FnMut(&mut Fight, &Logged)) {
        let Sandbox { fight, level, log, time, .. } = &mut self.sandbox;
        *time += self.tick;
        fight.begin_step(self.tick);
        while fight.advance(level) {
            while let Some(event) = fight.next_event() {
                let mut outcome = None;
                if let Happening::Contact(contact) = &event.what {
                    fight.resolve(event.enemy, contact, *outcome.insert(Outcome::Hit));
                }
                let entry = Logged { time: *time, event, outcome };
                handler(fight, &entry);
                log.push(entry);
            }
        }
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds / self.tick).round() as u32).for_each(|_| self.step());
        self
    }

    pub fn run_with(&mut self, seconds: f64, mut handler: impl FnMut(&mut Fight, &Logged)) {
        (0..(seconds / self.tick).round() as u32).for_each(|_| self.step_with(&mut handler));
    }

    /// Runs to the end of the step in which `saw` next happens.
    #[track_caller]
    pub fn until(&mut self, saw: Saw) -> &mut Self {
        let (deadline, mut read) = (self.now() + PATIENCE, self.sandbox.log.len());
        loop {
            assert!(self.now() < deadline, "waited in vain for {saw:?}");
            self.step();
            let mut fresh = self.sandbox.log[read..].iter();
            if fresh.any(|entry| entry.event.enemy == self.id && Saw::of(entry) == saw) {
                return self;
            }
            read = self.sandbox.log.len();
        }
    }

    /// Forgets the record so far.
    pub fn forget(&mut self) -> &mut Self {
        self.frames.clear();
        self.sandbox.log.clear();
        self
    }

    pub fn log(&self) -> impl Iterator<Item = &Logged> {
        self.sandbox.log.iter().filter(|entry| entry.event.enemy == self.id)
    }

    pub fn times(&self, saw: Saw) -> Vec<f64> {
        self.log().filter(|entry| Saw::of(entry) == saw).map(|entry| entry.time).collect()
    }

    pub fn count(&self, saw: Saw) -> usize {
        self.times(saw).len()
    }

    /// When `saw` first happened.
    #[track_caller]
    pub fn time(&self, saw: Saw) -> f64 {
        let Some(&time) = self.times(saw).first() else { panic!("{saw:?} never happened") };
        time
    }

    /// Checks that `saw` first happened in the step that holds the moment `expected`.
    #[track_caller]
    pub fn assert_at(&self, saw: Saw, expected: f64) {
        let time = self.time(saw);
        let holds = (expected - 1e-6..expected + self.tick - 1e-6).contains(&time);
        assert!(holds, "{saw:?} came at {time}, not at {expected}");
    }

    /// Everything but the changes of state, in order.
    pub fn story(&self) -> Vec<Saw> {
        self.log().map(Saw::of).filter(|saw| !matches!(saw, Saw::Became(_))).collect()
    }

    /// The states that it has entered, in order.
    pub fn states(&self) -> Vec<State> {
        let entered =
            |entry| if let Saw::Became(state) = Saw::of(entry) { Some(state) } else { None };
        self.log().filter_map(entered).collect()
    }

    /// The ids of the attacks that it has started, in order.
    pub fn attack_ids(&self) -> Vec<&str> {
        let ids = self.log().filter_map(|entry| match &entry.event.what {
            Happening::AttackStarted(plan) => Some(plan.attack().id.as_str()),
            _ => None,
        });
        ids.collect()
    }

    /// The contacts that landed.
    pub fn hits(&self) -> Vec<&Contact> {
        let hits = self.log().filter_map(|entry| match &entry.event.what {
            Happening::Contact(contact) if Saw::of(entry) == Saw::Hit => Some(contact),
            _ => None,
        });
        hits.collect()
    }

    /// Where its shots ended.
    pub fn shot_ends(&self) -> Vec<DVec3> {
        let ends = self.log().filter_map(|entry| match entry.event.what {
            Happening::ShotEnded { position, .. } => Some(position),
            _ => None,
        });
        ends.collect()
    }
}
