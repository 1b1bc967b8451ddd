//! A shot in a save.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Flight, Shot};
use crate::attack::TargetId;
use crate::combat::{EnemyId, Links};
use crate::kit::{Keys, Kit, Plan, Source};
use crate::moves::Luck;
use crate::moves::blow::Blow;
use crate::stored::{Checked, is_in_level, key_of, require};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedShot {
    /// Among the save's kinds of enemy, for a shot whose own enemy is gone.
    pub kind: u32,
    attack: u32,
    technique: u16,
    id: u64,
    blow: Blow,
    luck: Luck,
    origin: DVec3,
    flight: Flight,
    target: Option<TargetId>,
    caster: Option<(u64, u32)>,
    delay: Option<f64>,
    warning: f64,
}

impl Shot {
    pub(crate) fn save(&self, kind: u32, links: &mut dyn Links) -> SavedShot {
        let Self { id, blow, origin, flight, target, caster, delay, warning, .. } = *self;
        let mut saved = SavedShot {
            kind,
            attack: self.plan.key(),
            technique: technique_key(&self.plan, blow.source),
            id,
            blow,
            luck: self.luck.clone(),
            origin,
            flight,
            target,
            caster,
            delay,
            warning,
        };
        saved.relink(links);
        saved
    }
}

impl SavedShot {
    pub fn owner(&self) -> EnemyId {
        self.blow.owner
    }

    pub fn is_hazard(&self) -> bool {
        matches!(self.flight, Flight::Hazard(_))
    }

    pub fn relink(&mut self, links: &mut dyn Links) {
        self.blow.relink(links);
        self.target = self.target.map(|id| links.target(id));
    }

    /// `None` if the kit no longer has its attack or its technique.
    pub fn load(self, kit: &Kit) -> Option<Shot> {
        let Self { id, blow, luck, origin, flight, target, caster, delay, .. } = self;
        let plan = kit.plans().get(Keys::place(&kit.keys().attacks, self.attack)?);
        let plan = plan.filter(|plan| technique_key(plan, blow.source) == self.technique)?;
        let new = Shot::new(id, Arc::clone(plan), blow, luck, origin, flight);
        Some(Shot { target, caster, delay, warning: self.warning.min(new.warning), ..new })
    }

    pub fn check(&self) -> Checked {
        let waits = self.delay.is_none_or(|delay| delay >= 0.0) && self.warning >= 0.0;
        require(waits && is_in_level(self.origin), "a shot leaves from no place or time")?;
        require(self.blow.damage >= 0, "a shot deals less than no damage")?;
        match &self.flight {
            Flight::Bolt(bolt) => bolt.check(),
            Flight::Lob(lob) => lob.check(),
            Flight::Hazard(hazard) => hazard.check(),
        }
    }
}

fn technique_key(plan: &Plan, source: Source) -> u16 {
    plan.technique_of(source).map_or(0, |(name, _)| key_of(name) as u16)
}
