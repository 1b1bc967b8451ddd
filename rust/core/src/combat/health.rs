use serde::{Deserialize, Serialize};

use crate::stored::{Checked, require};

/// Whole points of health, never below 0.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Health {
    points: i64,
    max: i64,
    /// What rounding has left over of the damage so far, up to half a point either way.
    carried: f32,
}

impl PartialEq for Health {
    fn eq(&self, other: &Self) -> bool {
        (self.points, self.max) == (other.points, other.max)
    }
}

impl Health {
    pub fn full(max: i64) -> Self {
        Self { points: max, max, carried: 0.0 }
    }

    /// As a host has it.
    pub fn given([points, max]: [i64; 2]) -> Self {
        Self { points, max, carried: 0.0 }
    }

    pub fn check(self) -> Checked {
        let is_possible = (0..=self.max).contains(&self.points) && self.carried.abs() <= 0.5;
        require(is_possible, "health is below 0 or above its maximum")
    }

    pub fn points(self) -> i64 {
        self.points
    }

    pub fn max(self) -> i64 {
        self.max
    }

    /// Whether no more than `fraction` of it is left.
    pub fn is_down_to(self, fraction: f64) -> bool {
        self.points as f64 <= fraction * self.max as f64
    }

    /// Returns the whole points that `damage` comes to, even if fewer were left. Fractions add up.
    pub fn lose(&mut self, damage: f64) -> i64 {
        if damage.is_nan() || damage <= 0.0 {
            return 0;
        }
        let owed = damage + f64::from(self.carried);
        let lost = owed.round().max(0.0) as i64;
        self.carried = (owed - lost as f64).clamp(-0.5, 0.5) as f32;
        self.points = (self.points - lost).max(0);
        lost
    }

    /// A value above the maximum raises the maximum.
    pub fn set(&mut self, points: i64) {
        (self.points, self.max) = (points.max(0), self.max.max(points));
    }

    /// Keeps the fraction that is left.
    pub fn set_max(&mut self, max: i64) {
        // Divided last: 7 / 100 * 100 comes to a hair over 7, which would be rounded up.
        let points = self.points as f64 * max as f64 / self.max.max(1) as f64;
        (self.points, self.max) = (points.ceil() as i64, max);
    }
}
