use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::attack::ROUNDING;
use crate::stored::{Checked, endless, require};
use crate::verbs::Style;

/// A stretch that a move covers in a set time.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Travel {
    pub heading: DVec2,
    /// The metres that are still to go.
    #[serde(with = "endless")]
    pub metres: f64,
    /// The second of its step at which it ends.
    #[serde(with = "endless")]
    pub until: f64,
    pub gait: Gait,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    /// It has been measured, and has not begun.
    Planned,
    /// An attack's own, which a wall or a ledge ends.
    Dash,
    /// Evenly, as far as walls and ledges let it.
    Spring,
    /// Ever more slowly, sliding along walls.
    Knockback,
    /// A `move` event's, which began at this second of its step.
    Event { style: Style, from: f32 },
}

impl Travel {
    pub fn planned(heading: DVec2, metres: f64) -> Self {
        Self { heading, metres, until: 0.0, gait: Gait::Planned }
    }

    /// The slide of a knockback whose `velocity` dies away evenly over `seconds`.
    pub fn knockback(velocity: DVec2, seconds: f64) -> Self {
        let (heading, speed) = velocity.normalize_and_length();
        Self { heading, metres: speed * seconds / 2.0, until: seconds, gait: Gait::Knockback }
    }

    pub fn check(&self) -> Checked {
        // One that is only planned may hold a velocity, and the room that there is for it.
        let is_possible = self.gait == Gait::Planned
            || (self.heading.length() < 1.01 && self.metres.is_finite() && self.until.is_finite());
        require(is_possible, "a move's travel has no end")
    }

    pub fn style(&self) -> Option<Style> {
        if let Gait::Event { style, .. } = self.gait { Some(style) } else { None }
    }

    /// The metres that go with the time from the second `from` of its step to `to`.
    pub fn stretch(&self, from: f64, to: f64) -> f64 {
        let left = (self.until - to) / (self.until - from);
        match self.gait {
            Gait::Planned => 0.0,
            _ if self.until - to <= ROUNDING => self.metres,
            Gait::Dash | Gait::Spring | Gait::Event { .. } => self.metres * (1.0 - left),
            Gait::Knockback => self.metres * (1.0 - left * left),
        }
    }
}
