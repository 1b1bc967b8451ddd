//! What a guard does in each state. Each function returns the seconds that it used, which are 0
//! when it only changed state.

use super::Guard;
use crate::attack::ROUNDING;
use crate::patrol::turns::Turns;
use crate::patrol::{Event, State, Target, World};

/// The fewest seconds between two turns on patrol, so that a short ledge makes no one twitch.
const TURN_INTERVAL: f64 = 0.6;
/// Tiles. A target farther off than this is not taken for the one who hit it.
const LONGEST_SHOT: f64 = 30.0;

impl Guard {
    pub(super) fn think(&mut self, world: &mut World, turns: &Turns) -> f64 {
        match self.state {
            State::Patrol | State::Chase if self.walker.is_jumping() => self.unused,
            State::Patrol => self.patrol(world),
            State::Alert => self.stand_alert(world),
            State::Chase => self.chase(world, turns),
            State::Attack => self.play_attack(world),
            State::Hurt => self.stagger_back(world),
            State::Dead => self.lie_dead(world),
        }
    }

    /// Goes on after an attack or a hit: after its target if it senses one, else on patrol.
    pub(super) fn resume(&mut self, world: &mut World) {
        match self.track(world) {
            Some(_) if self.roused => self.enter(State::Chase),
            Some(_) => self.enter(State::Alert),
            None => self.enter(State::Patrol),
        }
    }

    fn patrol(&mut self, world: &mut World) -> f64 {
        if let Some(target) = self.track(world) {
            self.facing = self.way_to(target);
            self.enter(State::Alert);
            return 0.0;
        }
        let speed = self.kit.logic.patrol_speed;
        if self.is_flying() {
            self.fly_to_height(self.post.y, speed, world);
        }
        if self.stride(speed, world) || self.is_falling() {
            self.blocked_since = None;
            return self.unused;
        }
        let waited = self.now - *self.blocked_since.get_or_insert(self.now);
        if waited >= self.kit.logic.turn_pause
            && self.now - self.turned_at >= TURN_INTERVAL
            && self.room(-self.facing) > 0.0
            && self.can_go(-self.facing, world)
        {
            self.facing = -self.facing;
            self.turned_at = self.now;
            self.walking = true;
        }
        self.unused
    }

    fn stand_alert(&mut self, world: &mut World) -> f64 {
        let target = self.track(world);
        if let Some(target) = target {
            self.facing = self.way_to(target);
        }
        let duration = self.kit.logic.alert_duration * world.difficulty.reaction();
        self.time_until(duration).unwrap_or_else(|| {
            self.enter(if target.is_some() { State::Chase } else { State::Patrol });
            0.0
        })
    }

    fn stagger_back(&mut self, world: &mut World) -> f64 {
        match self.time_until(self.kit.logic.hurt_duration) {
            Some(seconds) => self.slide(seconds, world),
            None => {
                // It looks for whoever hit it.
                if self.struck_from != 0.0 {
                    self.facing = self.struck_from.signum();
                }
                if std::mem::take(&mut self.was_hit) {
                    self.turn_on_attacker(world);
                }
                self.resume(world);
                0.0
            }
        }
    }

    /// Hunts the nearest target on the side that the hit came from, if it senses no one.
    fn turn_on_attacker(&mut self, world: &mut World) {
        let could_have_hit = |target: &Target| {
            self.range_to(*target) <= LONGEST_SHOT && self.way_to(*target) * self.struck_from >= 0.0
        };
        if self.sense(world).is_none()
            && let Some(target) = self.pick_target(world).filter(could_have_hit)
        {
            (self.target, self.hunting, self.facing) = (Some(target.id), true, self.way_to(target));
        }
    }

    fn lie_dead(&mut self, world: &mut World) -> f64 {
        let clip = &self.kit.reels.death;
        let clip_ends = self.time_in_state() + (clip.length() - self.clip_time()) / self.clip_speed;
        match self.time_until(if clip.is_blank() { clip.length() } else { clip_ends }) {
            Some(seconds) => self.slide(seconds, world),
            None if self.death_finished => self.unused,
            None => {
                self.death_finished = true;
                self.events.push_back(Event::DeathFinished);
                0.0
            }
        }
    }

    /// The target that it senses, hunts or remembers, which becomes the one that it is after.
    pub(super) fn track(&mut self, world: &mut World) -> Option<Target> {
        let known = self.target.and_then(|id| world.target(id));
        let sensed = self
            .sense(world)
            .filter(|it| !self.hunting || known.is_none_or(|_| Some(it.id) == self.target));
        if sensed.is_some() {
            (self.sensed_at, self.hunting) = (self.now, false);
        }
        let remembers = self.hunting || self.now - self.sensed_at < self.kit.logic.memory;
        let target = sensed.or(known.filter(|_| remembers));
        self.target = target.map(|target| target.id);
        target
    }

    /// The seconds of this step before the state is `duration` old. `None` once it is.
    fn time_until(&self, duration: f64) -> Option<f64> {
        let left = duration - self.time_in_state();
        (left > ROUNDING).then(|| left.min(self.unused))
    }
}
