//! What the game can do to a guard. An order's events wait in [`Guard::take_event`].

use glam::DVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Guard, Kit};
use crate::attack::{ROUNDING, select};
use crate::patrol::{Event, Rect, State, Terrain, World};

impl Guard {
    /// Lowers its health, and staggers or kills it. `knockback` is in pixels a second. Returns the
    /// damage taken, which is 0 during i-frames and for the dead.
    pub fn take_hit(&mut self, damage: u32, knockback: DVec2) -> u32 {
        if !self.takes_orders() || self.now + ROUNDING < self.safe_until {
            return 0;
        }
        self.health.lose(damage.into());
        self.safe_until = self.now + self.kit.logic.iframes;
        self.events.push_back(Event::Damaged(damage));
        if self.health.points() == 0 {
            self.kill();
            self.knock_back(knockback);
        } else {
            self.stagger(knockback);
            self.was_hit = true;
        }
        damage
    }

    /// Puts it in Hurt, with no loss of health.
    pub fn stagger(&mut self, knockback: DVec2) {
        if self.takes_orders() {
            self.interrupt(State::Hurt);
            self.knock_back(knockback);
        }
    }

    /// Kills it, and rolls its loot.
    pub fn kill(&mut self) {
        if !self.takes_orders() {
            return;
        }
        self.health.set(0);
        self.shove = DVec2::ZERO;
        self.interrupt(State::Dead);
        let place = self.centre();
        let dropped = self.kit.logic.loot.iter().filter(|it| self.rng.random::<f64>() < it.chance);
        self.events.extend(dropped.map(|loot| Event::LootDropped(loot.clone(), place)));
        self.events.push_back(Event::Died);
    }

    /// Sets the health of the living, up to the logic's. 0 kills.
    pub fn set_health(&mut self, health: u32) {
        if health == 0 {
            self.kill();
        } else if self.takes_orders() {
            self.health.set(self.health.max().min(health.into()));
        }
    }

    /// Sends it after `target`, or the nearest one, however far that is. It gives up at a ledge or
    /// a wall.
    pub fn alert(&mut self, target: Option<u64>, world: &World) {
        let target = target.map_or_else(|| self.pick_target(world), |id| world.target(id));
        if let Some(target) = target.filter(|_| self.takes_orders()) {
            (self.target, self.hunting) = (Some(target.id), true);
            if self.state == State::Patrol {
                self.facing = self.way_to(target);
                self.enter(State::Alert);
            }
        }
    }

    /// Starts the attack `id` whatever the range and the cooldown, or selects one if `id` is empty.
    /// False if it is attacking, hurt or dead, or has no such attack.
    pub fn start_attack(&mut self, id: &str, world: &World) -> bool {
        if !self.takes_orders() || matches!(self.state, State::Attack | State::Hurt) {
            return false;
        }
        let target = self.pick_target(world);
        let range = target.map_or(0.0, |target| self.range_to(target));
        let index = if id.is_empty() {
            self.choose(range, |_| true).or_else(|| {
                let bands = self.kit.logic.attacks.iter().map(|strike| strike.band());
                select(bands.enumerate(), range, &mut self.rng)
            })
        } else {
            self.kit.logic.attacks.iter().position(|strike| strike.id == id)
        };
        let Some(index) = index else { return false };
        if let Some(target) = target {
            (self.target, self.facing) = (Some(target.id), self.way_to(target));
        }
        self.begin_attack(index, world.difficulty);
        true
    }

    /// Cuts its attack short, if it is playing one.
    pub fn cancel_attack(&mut self) {
        if self.state == State::Attack {
            self.interrupt(State::Chase);
        }
    }

    /// Turns it. An attack keeps its facing.
    pub fn face(&mut self, left: bool) {
        if self.state != State::Attack {
            self.facing = if left { -1.0 } else { 1.0 };
        }
    }

    /// Keeps it within so many tiles to the left and right of where it was put.
    pub fn set_patrol_bounds(&mut self, left: Option<f64>, right: Option<f64>) {
        self.patrol_bounds = [left, right];
    }

    /// The former name of [`set_patrol_bounds`](Self::set_patrol_bounds).
    #[deprecated(note = "renamed to `set_patrol_bounds`")]
    pub fn set_beat(&mut self, left: Option<f64>, right: Option<f64>) {
        self.set_patrol_bounds(left, right);
    }

    /// It dies when it has fallen this many tiles below where it last stood: 50 at first. 0 is never.
    pub fn set_kill_depth(&mut self, tiles: f64) {
        self.kill_depth = tiles;
    }

    /// Starts its random stream again from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Pcg32::seed_from_u64(seed);
    }

    /// The game has moved it by `offset`. Its patrol goes with it.
    pub fn teleport(&mut self, offset: DVec2) {
        self.walker.teleport(offset);
        self.post += offset;
    }

    /// Its floor has moved by `offset`.
    pub fn carry(&mut self, offset: DVec2, terrain: &mut dyn Terrain) {
        self.walker.carry(offset, terrain);
        self.post += offset;
    }

    /// Gives it another logic, art or body. It keeps its share of health, and any attack plays out.
    pub fn refit(&mut self, kit: Kit, bounds: Rect) {
        self.health.set_max(kit.logic.health.into());
        self.cooldowns.rearrange((0..kit.logic.attacks.len()).map(Some));
        self.walker.refit(bounds, kit.tile);
        self.kit = kit;
    }

    /// Makes it as new, where it stands.
    pub fn reset(&mut self, faces_left: bool, seed: u64) {
        self.interrupt(State::Patrol);
        let new = Self::new(self.kit.clone(), self.bounds(), faces_left, seed);
        let events = std::mem::take(&mut self.events);
        let Self { patrol_bounds, kill_depth, take, history, .. } = *self;
        let puppet = self.puppet.take();
        *self = Self { events, patrol_bounds, kill_depth, take, history, puppet, ..new };
    }

    fn takes_orders(&self) -> bool {
        self.state != State::Dead && !self.is_puppet()
    }

    fn knock_back(&mut self, knockback: DVec2) {
        let knockback = if knockback.is_finite() { knockback } else { DVec2::ZERO };
        let speed = knockback * self.kit.logic.knockback_mult;
        self.shove = if self.kit.logic.stationary { DVec2::ZERO } else { speed };
        self.struck_from = -knockback.x;
        if speed.y < 0.0 && !self.kit.logic.stationary && !self.is_flying() {
            self.walker.launch(-speed.y);
        }
    }
}
