//! How a guard closes in on its target: on foot, by jumps or on the wing.

use super::Guard;
use super::motion::NO_ROOM;
use crate::patrol::turns::Turns;
use crate::patrol::walker::JumpLimits;
use crate::patrol::{State, Strike, Target, World};

/// Seconds between two searches for a jump or a way round a wall, which take many rays.
const PLAN_INTERVAL: f64 = 0.4;
/// Tiles that a flyer goes up or down to get round a wall.
const LONGEST_DETOUR: f64 = 4.0;
/// The share of its reach at which a flyer stops, so that it is in range once it has dipped.
const WELL_IN_REACH: f64 = 0.7;

impl Guard {
    pub(super) fn chase(&mut self, world: &mut World, turns: &Turns) -> f64 {
        let Some(target) = self.track(world) else {
            self.enter(State::Patrol);
            return 0.0;
        };
        self.facing = self.way_to(target);
        let (range, lines_up) = (self.range_to(target), self.lines_up_with(target));
        let attacks = &self.kit.logic.attacks;
        let hugged = !attacks.is_empty() && attacks.iter().all(|it| range < it.min_range);
        let is_usable = |it: &Strike| hugged || (it.band().contains(range) && lines_up(it));
        let in_range = attacks.iter().any(is_usable);
        let is_ready =
            !target.crowded && turns.has_room(target.id) && self.cooldowns.may_attack(self.now);
        // It first steps out of a neighbour, unless it has nowhere to go.
        let backs_off = self.back_off(world);

        if in_range
            && is_ready
            && !backs_off
            && self.sensed_at == self.now
            && let Some(index) = self.choose(range, is_usable)
        {
            self.begin_attack(index, world.difficulty);
            return 0.0;
        }
        if backs_off {
            self.walking = true;
        } else if self.is_flying() {
            self.fly_at(target, in_range, is_ready, world);
        } else {
            self.run_at(target, in_range, world);
        }
        self.unused
    }

    /// Steps back from the neighbour ahead, if that is too near. False if it does not move.
    fn back_off(&mut self, world: &mut World) -> bool {
        let overlap = -self.room_by_neighbours(self.facing);
        if overlap <= NO_ROOM || self.kit.logic.stationary {
            return false;
        }
        let distance = overlap.min(self.covered_at(self.kit.logic.chase_speed));
        let distance = distance.min(self.room_in_bounds(-self.facing));
        distance > NO_ROOM && self.go(-self.facing * distance, world)
    }

    fn run_at(&mut self, target: Target, in_range: bool, world: &mut World) {
        let speed = self.speed_to(target).filter(|_| !in_range);
        self.walking = false;
        let is_held = speed.is_some_and(|speed| !self.stride(speed, world));
        let is_queuing = is_held && self.room_by_neighbours(self.facing) <= NO_ROOM;
        let is_barred = is_held && self.room(self.facing) > 0.0;
        let wants_to_jump = self.kit.logic.jumps()
            && !in_range
            && !self.is_falling()
            && (is_barred || self.walker.is_below(target.bounds.max.y));
        let may_yet_jump =
            wants_to_jump && (!self.may_plan() || self.jump_to(target, is_barred, world));
        // A hunt ends where it can get no farther.
        self.hunting &=
            self.walking || is_queuing || may_yet_jump || (speed.is_some() && self.is_falling());
    }

    fn jump_to(&mut self, target: Target, is_barred: bool, world: &mut World) -> bool {
        let (logic, tile) = (&self.kit.logic, self.kit.tile);
        let limits = JumpLimits {
            height: logic.jump_height * tile,
            gap: logic.jump_distance * tile,
            room: self.room_in_bounds(self.facing).max(0.0),
            gravity: logic.gravity * tile,
        };
        let goal = target.bounds.max.y;
        let jumps = self.walker.jump(self.facing, goal, is_barred, &limits, world.terrain);
        if jumps {
            (self.clip_mark, self.take) = ((self.now, 0.0), self.take.wrapping_add(1));
        }
        jumps
    }

    fn fly_at(&mut self, target: Target, in_range: bool, is_ready: bool, world: &mut World) {
        let (logic, tile, centre) = (&self.kit.logic, self.kit.tile, self.centre());
        let (reach, speed) = (logic.reach(), logic.chase_speed);
        let hover = logic.hover_height.min(logic.sight.height / 2.0);
        let gap = (target.bounds.nearest(centre).x - centre.x).abs() / tile;
        let dips = match logic.attacks.is_empty() {
            true => gap <= hover,
            false => is_ready && gap <= reach,
        };
        let height = target.bounds.centre().y - if dips { 0.0 } else { hover * tile };
        let is_near = in_range || (reach > 0.0 && gap <= reach * WELL_IN_REACH);
        let forward = self.speed_to(target).filter(|_| !is_near && self.room(self.facing) > 0.0);

        let before = self.walker.clone();
        let mut has_moved = self.detour == 0.0 && self.fly_to_height(height, speed, world);
        self.walking = false;
        if forward.is_some_and(|speed| !self.stride(speed, world)) {
            // It keeps its height where a change would only put it behind the wall.
            self.walker = before;
            has_moved = forward.is_some_and(|speed| has_moved && self.stride(speed, world))
                || self.go_round_wall(speed, world);
        } else {
            self.detour = 0.0;
        }
        self.walking |= has_moved;
        let is_queuing = self.room_by_neighbours(self.facing) <= NO_ROOM;
        self.hunting &= !in_range && (self.walking || is_queuing);
    }

    /// Flies up or down to an opening in the wall ahead. False once it knows of none.
    fn go_round_wall(&mut self, speed: f64, world: &mut World) -> bool {
        if self.detour == 0.0 {
            if !self.may_plan() {
                return true;
            }
            let farthest = LONGEST_DETOUR * self.kit.tile;
            self.detour = self.walker.opening(self.facing, farthest, world.terrain).unwrap_or(0.0);
        }
        let offset = self.detour.abs().min(self.covered_at(speed)).copysign(self.detour);
        let has_moved = self.walker.sink(offset, world.terrain);
        self.detour = if has_moved { self.detour - offset } else { 0.0 };
        has_moved
    }

    /// Whether it is time for another search.
    fn may_plan(&mut self) -> bool {
        let is_time = self.now >= self.may_plan_at;
        if is_time {
            self.may_plan_at = self.now + PLAN_INTERVAL;
        }
        is_time
    }

    /// The speed at which it does not overshoot `target`. `None` if it is as good as there.
    fn speed_to(&self, target: Target) -> Option<f64> {
        let ahead = (target.bounds.centre().x - self.centre().x) * self.facing / self.kit.tile;
        (ahead > self.bounds().size().x / self.kit.tile / 4.0)
            .then(|| self.kit.logic.chase_speed.min(ahead / self.unused))
    }
}
