//! Moves a guard along the ground or through the air, within its bounds and clear of its neighbours.

use super::Guard;
use crate::patrol::spacing::{BOUNDLESS, Room, Stance};
use crate::patrol::{State, World};

/// Pixels of room that are as good as none.
pub(super) const NO_ROOM: f64 = 1e-6;

impl Guard {
    /// Forgets its neighbours. `None` if it does not keep apart from them.
    pub(in crate::patrol) fn take_stance(&mut self) -> Option<Stance> {
        self.room = BOUNDLESS;
        let logic = &self.kit.logic;
        let pursues = self.state != State::Patrol && !logic.stationary;
        (logic.spacing > 0.0 && self.state != State::Dead).then(|| Stance {
            bounds: self.bounds(),
            spacing: logic.spacing * self.kit.tile,
            reach: logic.reach() * self.kit.tile,
            pursues: pursues.then_some(self.facing),
        })
    }

    pub(in crate::patrol) fn set_room(&mut self, room: Room) {
        self.room = room;
    }

    pub(super) fn is_flying(&self) -> bool {
        self.kit.logic.flies && self.state != State::Dead
    }

    pub(super) fn is_falling(&self) -> bool {
        self.floor().is_none() && !self.is_flying()
    }

    pub(super) fn is_jumping(&self) -> bool {
        self.puppet.as_ref().map_or(self.walker.is_jumping(), |puppet| puppet.is_jumping)
    }

    /// Goes forward at `speed` tiles a second for the rest of the step. False if it is blocked.
    pub(super) fn stride(&mut self, speed: f64, world: &mut World) -> bool {
        if self.kit.logic.stationary || speed <= 0.0 {
            self.walking = false;
            return true;
        }
        let distance = self.covered_at(speed).min(self.room(self.facing));
        self.walking = distance > 0.0 && self.go(self.facing * distance, world);
        self.walking
    }

    /// Flies toward the y `height` for the rest of the step. False if it gets no nearer.
    pub(super) fn fly_to_height(&mut self, height: f64, speed: f64, world: &mut World) -> bool {
        let (offset, most) = (height - self.centre().y, self.covered_at(speed));
        !self.kit.logic.stationary && self.walker.sink(offset.min(most).max(-most), world.terrain)
    }

    /// The pixels that `speed` tiles a second cover in the rest of the step.
    pub(super) fn covered_at(&self, speed: f64) -> f64 {
        speed * self.kit.tile * self.unused
    }

    /// Moves `distance` pixels along x. False if the level stopped it short.
    pub(super) fn go(&mut self, distance: f64, world: &mut World) -> bool {
        match self.is_flying() {
            true => self.walker.fly(distance, world.terrain),
            false => self.walker.walk(distance, world.terrain),
        }
    }

    pub(super) fn can_go(&mut self, way: f64, world: &mut World) -> bool {
        match self.is_flying() {
            true => self.walker.can_fly(way, world.terrain),
            false => self.walker.can_walk(way, world.terrain),
        }
    }

    /// Pixels until the end of its patrol or a neighbour, going `way`.
    pub(super) fn room(&self, way: f64) -> f64 {
        let room = self.room_in_bounds(way).min(self.room_by_neighbours(way));
        if room > NO_ROOM { room } else { 0.0 }
    }

    pub(super) fn room_in_bounds(&self, way: f64) -> f64 {
        self.patrol_end(way).map_or(f64::INFINITY, |end| (end - self.centre().x) * way)
    }

    /// Below 0 if it is too near one already.
    pub(super) fn room_by_neighbours(&self, way: f64) -> f64 {
        self.room[usize::from(way > 0.0)]
    }

    /// Is carried for `seconds` by a knockback that fades evenly over `hurt_duration`.
    pub(super) fn slide(&mut self, seconds: f64, world: &mut World) -> f64 {
        let duration = self.kit.logic.hurt_duration;
        if duration > 0.0 {
            let covered = |time: f64| {
                let time = time.min(duration);
                self.shove * time * (1.0 - time / duration / 2.0)
            };
            let began = self.time_in_state();
            let offset = covered(began + seconds) - covered(began);
            if offset.x != 0.0 {
                self.go(offset.x, world);
            }
            if self.is_flying() {
                self.walker.sink(offset.y, world.terrain);
            }
        }
        seconds
    }
}
