/// Whole points of health, never below 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Health {
    points: i64,
    max: i64,
}

impl Health {
    pub fn full(max: i64) -> Self {
        Self { points: max, max }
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

    /// Returns the whole points that `damage` comes to, even if fewer were left.
    pub fn lose(&mut self, damage: f64) -> i64 {
        let lost = damage.max(0.0).round() as i64;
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
