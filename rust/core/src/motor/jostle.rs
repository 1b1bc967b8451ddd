use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::stored::{Checked, is_direction, require};

/// How the characters round an enemy bear on its walk.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Jostle {
    /// The velocity that eases it out of overlaps.
    push: Vec2,
    /// Unit vectors to the two nearest characters in its way, or zero.
    in_the_way: [Vec2; 2],
}

impl Jostle {
    pub fn new(push: DVec2, in_the_way: [Vec2; 2]) -> Self {
        Self { push: push.as_vec2(), in_the_way }
    }

    pub fn check(&self) -> Checked {
        let is_gentle = self.push.length() < 100.0 && self.in_the_way.into_iter().all(is_direction);
        require(is_gentle, "a crowd pushes too hard")
    }

    pub fn push(&self) -> DVec2 {
        self.push.as_dvec2()
    }

    /// `velocity` turned to pass the nearest, or nothing if that would meet the next.
    pub fn give_way(&self, velocity: DVec2) -> DVec2 {
        let [nearest, next] = self.in_the_way.map(|toward| toward.as_dvec2());
        let into = velocity.dot(nearest);
        if into <= 0.0 {
            return velocity;
        }
        // Even head on it must get round, or a pack would queue up behind its first.
        let aside = velocity.dot(nearest.perp());
        let slid = nearest.perp() * aside.abs().max(into / 2.0).copysign(aside);
        if slid.dot(next) > 0.0 { DVec2::ZERO } else { slid }
    }
}
