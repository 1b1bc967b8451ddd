use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::attack::TargetId;
use crate::combat::{EnemyId, Links};
use crate::json::MAX_NUMBER;
use crate::stored::{Checked, is_in_level, require};

/// A noise, or an enemy's call to its allies.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Sound {
    pub place: DVec3,
    pub radius: f64,
    pub call: Option<Call>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Call {
    pub caller: EnemyId,
    pub target: TargetId,
}

impl Sound {
    pub fn relinked(self, links: &mut dyn Links) -> Self {
        let relink = |Call { caller, target }| Call {
            caller: links.enemy(caller),
            target: links.target(target),
        };
        Self { call: self.call.map(relink), ..self }
    }

    pub fn check(&self) -> Checked {
        let is_finite = self.place.is_finite() && is_in_level(self.place);
        require(
            is_finite && (0.0..=MAX_NUMBER).contains(&self.radius),
            "a noise is outside the level",
        )
    }
}
