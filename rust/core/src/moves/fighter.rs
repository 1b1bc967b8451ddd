use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::attack::{ROUNDING, TargetId};
use crate::combat::{Cooldowns, Health};
use crate::kit::Cue;
use crate::motor::Motor;

/// The parts of an enemy that a move acts on.
#[derive(Debug, Clone)]
pub struct Fighter {
    /// Its own row among the targets.
    pub row: TargetId,
    pub clock: Clock,
    pub luck: Luck,
    pub motor: Motor,
    pub cue: Cue,
    pub health: Health,
    pub cooldowns: Cooldowns,
    /// Counts its interruptions. A wave that has yet to leave never does after one.
    pub interruptions: u32,
    /// It only shows what a host's enemy does.
    pub is_puppet: bool,
}

/// An enemy's own time, which passes at its `time_scale`. Every deadline is on this clock.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Clock {
    now: f64,
    /// Seconds of this step that it has yet to spend.
    #[serde(skip)]
    budget: f64,
}

impl Clock {
    pub fn now(self) -> f64 {
        self.now
    }

    pub fn budget(self) -> f64 {
        self.budget
    }

    pub fn has_time(self) -> bool {
        self.budget > ROUNDING
    }

    pub fn has_passed(self, deadline: f64) -> bool {
        self.now >= deadline - ROUNDING
    }

    pub fn allow(&mut self, seconds: f64) {
        self.budget = seconds;
    }

    pub fn spend(&mut self, seconds: f64) {
        self.budget = (self.budget - seconds).max(0.0);
        self.now += seconds;
    }
}

/// A stream of random choices.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Luck(Pcg32);

impl Luck {
    pub fn seeded(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A stream of its own, for an attack or a shot.
    pub fn fork(&mut self) -> Self {
        Self(Pcg32::from_rng(&mut self.0))
    }

    pub fn rng(&mut self) -> &mut Pcg32 {
        &mut self.0
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.0.random::<f64>()
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.0.random::<f64>() < chance
    }

    /// 1 for left, or -1 for right.
    pub fn side(&mut self) -> i8 {
        if self.chance(0.5) { 1 } else { -1 }
    }
}
