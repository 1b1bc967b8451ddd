//! The one state machine that every logic runs on.

mod aim;
mod attack;
mod chase;
mod motion;
mod orders;
mod puppet;
mod saving;
mod senses;
mod think;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use self::attack::AttackRun;
use self::puppet::Puppet;
use super::spacing::{BOUNDLESS, Room};
use super::turns::Turns;
use super::walker::Walker;
use super::{Clips, Event, Logic, Pose, Rect, State, Terrain, World};
use crate::attack::Phase;
use crate::combat::{Cooldowns, Health};
use crate::mirror::History;

pub(super) use saving::SavedGuard;
pub use senses::Outline;

/// Only a clock that is too old to move on gets through this many slices without an event.
const MOST_SLICES: u32 = 64;

/// What a guard is made from.
#[derive(Debug, Clone)]
pub struct Kit {
    /// Its parameters.
    pub logic: Arc<Logic>,
    /// Its animations, timed for that logic.
    pub reels: Arc<Clips>,
    /// Pixels in a tile.
    pub tile: f64,
}

/// One guard.
///
/// Each tick, call [`Guard::begin_step`] and then [`Guard::next_event`] until it returns `None`.
/// The guard pauses at each event with its unused time, so its state is true while the event is
/// handled, and the handler may give it any order.
#[derive(Debug, Clone)]
pub struct Guard {
    kit: Kit,
    walker: Walker,
    rng: Pcg32,
    events: VecDeque<Event>,
    state: State,
    health: Health,
    /// 1 is right and -1 is left.
    facing: f64,
    /// The point that its patrol is measured from, and the tiles that it may go left and right of it.
    post: DVec2,
    patrol_bounds: [Option<f64>; 2],
    /// In tiles. 0 is never.
    kill_depth: f64,
    /// What its neighbours leave it in this step.
    room: Room,

    /// Seconds that it has lived. The deadlines below are on this clock.
    now: f64,
    /// Seconds of this step that are still to be lived.
    unused: f64,
    state_began: f64,
    turned_at: f64,
    blocked_since: Option<f64>,
    sensed_at: f64,
    safe_until: f64,
    /// When it may next look for a jump, or a flyer for a way round a wall.
    may_plan_at: f64,
    /// The pixels along y that a flyer has yet to go to get round a wall.
    detour: f64,
    cooldowns: Cooldowns,
    /// Who has been hurt by touch, and until when.
    touched: Vec<(u64, f64)>,

    target: Option<u64>,
    /// Ordered after its target: it need not sense it.
    hunting: bool,
    /// Its alert is over, so it need not telegraph again.
    roused: bool,
    attack: Option<AttackRun>,
    /// The knockback's first speed, in pixels a second. Its y moves only a flyer.
    shove: DVec2,
    /// Its sign is the side that the last hit came from. 0 if that is unknown.
    struck_from: f64,
    /// Its stagger comes of a hit, which someone must have dealt.
    was_hit: bool,
    walking: bool,
    death_finished: bool,
    take: u32,
    clip_speed: f64,
    /// When the state or the clip's speed last changed, and how far the clip had then played.
    clip_mark: (f64, f64),

    /// For its puppets: its last attacks, and where its last shot was aimed.
    history: History,
    last_aim: DVec2,
    puppet: Option<Box<Puppet>>,
}

impl Guard {
    /// A guard on patrol, whose body fills `bounds`.
    pub fn new(kit: Kit, bounds: Rect, faces_left: bool, seed: u64) -> Self {
        Self {
            walker: Walker::new(bounds, kit.tile),
            rng: Pcg32::seed_from_u64(seed),
            events: VecDeque::new(),
            state: State::Patrol,
            health: Health::full(kit.logic.health.into()),
            facing: if faces_left { -1.0 } else { 1.0 },
            post: bounds.centre(),
            patrol_bounds: [None; 2],
            kill_depth: 50.0,
            room: BOUNDLESS,
            now: 0.0,
            unused: 0.0,
            state_began: 0.0,
            turned_at: -1.0,
            blocked_since: None,
            sensed_at: 0.0,
            safe_until: 0.0,
            may_plan_at: 0.0,
            detour: 0.0,
            cooldowns: Cooldowns::new(kit.logic.attacks.len()),
            touched: Vec::new(),
            target: None,
            hunting: false,
            roused: false,
            attack: None,
            shove: DVec2::ZERO,
            struck_from: 0.0,
            was_hit: false,
            walking: false,
            death_finished: false,
            take: 0,
            clip_speed: 1.0,
            clip_mark: (0.0, 0.0),
            history: History::default(),
            last_aim: DVec2::ZERO,
            puppet: None,
            kit,
        }
    }

    /// Gives it `seconds` to live. The dead ignore `time_scale`.
    pub fn begin_step(&mut self, seconds: f64, time_scale: f64, terrain: &mut dyn Terrain) {
        if let Some(puppet) = &mut self.puppet {
            return puppet.playback.advance(if seconds.is_finite() {
                seconds.max(0.0)
            } else {
                0.0
            });
        }
        let seconds = if self.state == State::Dead { seconds } else { seconds * time_scale };
        if seconds.is_finite() && seconds > 0.0 {
            self.unused = seconds;
            if self.is_flying() {
                return self.walker.hover(terrain);
            }
            self.walker.settle(seconds, self.kit.logic.gravity * self.kit.tile, terrain);
            if self.walker.is_lost(self.kill_depth * self.kit.tile, terrain) {
                self.kill();
            }
        }
    }

    /// Says that its [floor](Self::floor) is still there and does not travel, which spares most rays on
    /// level ground. It then takes up to 0.2 s to notice a hole that opens under it, or that what
    /// barred its way has gone. Say so before every step, since it forgets when it leaves that floor.
    pub fn set_floor_is_fixed(&mut self, is_fixed: bool) {
        self.walker.set_floor_is_fixed(is_fixed);
    }

    /// From now on its animations, and the attack or death that one times, go at `speed` times the
    /// pace of its [`Clips`]. A speed that is not above 0 changes nothing.
    pub fn set_clip_speed(&mut self, speed: f64) {
        if speed.is_normal() && speed > 0.0 && speed != self.clip_speed {
            self.clip_mark = (self.now, self.clip_time());
            self.clip_speed = speed;
        }
    }

    /// Lives on until something happens, or the step's time is used up.
    pub fn next_event(&mut self, world: &mut World) -> Option<Event> {
        self.run(world, &Turns::default());
        self.take_event()
    }

    /// Lives on until it has an event, or the step's time is used up.
    pub(super) fn run(&mut self, world: &mut World, turns: &Turns) {
        if self.is_puppet() {
            return self.follow_host(world);
        }
        for _ in 0..MOST_SLICES {
            if !self.events.is_empty() || self.unused <= 0.0 {
                return;
            }
            if !self.touch(world) {
                let used = self.think(world, turns);
                self.now += used;
                self.unused -= used;
            }
        }
    }

    /// The next event that an order has caused. No time passes.
    pub fn take_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Whether it has an event waiting, or holds a turn.
    pub(super) fn has_news(&self) -> bool {
        self.state == State::Attack || !self.events.is_empty()
    }

    /// What it was made from.
    pub fn kit(&self) -> &Kit {
        &self.kit
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// How far its attack has got.
    pub fn phase(&self) -> Option<Phase> {
        self.attack.as_ref().map(AttackRun::phase)
    }

    /// The id of the attack that it is playing.
    pub fn attack_id(&self) -> Option<&str> {
        self.attack.as_ref().map(|attack| attack.strike().id.as_str())
    }

    /// The id of the target that it is after.
    pub fn target(&self) -> Option<u64> {
        self.target
    }

    /// The health that it has left.
    pub fn health(&self) -> u32 {
        self.health.points() as u32
    }

    /// Whether it looks left.
    pub fn faces_left(&self) -> bool {
        self.facing < 0.0
    }

    /// The box of its body.
    pub fn bounds(&self) -> Rect {
        self.walker.bounds()
    }

    /// The owner of the floor that it stands on. `None` in the air.
    pub fn floor(&self) -> Option<u64> {
        self.walker.floor()
    }

    /// Whether it is dead, and its death animation is over.
    pub fn has_finished_dying(&self) -> bool {
        self.death_finished
    }

    /// Whether it can be left unstepped with nothing half done.
    pub fn can_sleep(&self) -> bool {
        let at_rest = match self.state {
            State::Patrol | State::Alert | State::Chase => !self.hunting,
            State::Attack | State::Hurt => false,
            State::Dead => self.death_finished,
        };
        // One that has fallen out of the level would never land.
        let falls_for_ever = self.kill_depth <= 0.0 || self.state == State::Dead;
        let landed = !self.is_falling() || (falls_for_ever && self.walker.has_fallen_far());
        at_rest && landed && self.events.is_empty() && !self.is_puppet()
    }

    /// What its art should show.
    pub fn pose(&self) -> Pose {
        let (clips, time) = (&self.kit.reels, self.clip_time());
        match (self.state, &self.attack) {
            (_, Some(attack)) => attack.pose(self.take),
            (State::Hurt, _) => clips.hurt.pose(time, self.take),
            (State::Dead, _) => clips.death.pose(time, self.take),
            (State::Alert, _) => clips.alert.pose(time, self.take),
            _ if self.is_jumping() => match &clips.jump {
                Some(jump) => jump.pose(time, self.take),
                None => clips.run.looped(time, self.take),
            },
            (State::Chase, _) if self.walking => clips.run.looped(time, self.take),
            _ if self.walking => clips.walk.looped(time, self.take),
            _ => clips.idle.looped(time, self.take),
        }
    }

    fn centre(&self) -> DVec2 {
        self.bounds().centre()
    }

    fn time_in_state(&self) -> f64 {
        self.now - self.state_began
    }

    /// The seconds of its state's animation that have played.
    fn clip_time(&self) -> f64 {
        let (since, played) = self.clip_mark;
        played + (self.now - since) * self.clip_speed
    }

    /// Enters `state`, or starts it again.
    fn enter(&mut self, state: State) {
        let from = std::mem::replace(&mut self.state, state);
        self.state_began = self.now;
        self.clip_mark = (self.now, 0.0);
        self.take = self.take.wrapping_add(1);
        (self.blocked_since, self.detour) = (None, 0.0);
        self.walking = false;
        match state {
            State::Patrol | State::Dead => {
                (self.target, self.hunting, self.roused) = (None, false, false);
            }
            State::Chase | State::Attack => self.roused = true,
            State::Alert | State::Hurt => {}
        }
        if from != state {
            self.events.push_back(Event::StateChanged(from, state));
        }
    }
}
