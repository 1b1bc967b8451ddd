use std::sync::Arc;

use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Contact, EnemyId, Event, Happening, Quarry, Scene, Target};
use crate::HitArc;
use crate::attack::{Ledger, TargetId};
use crate::ground::{Terrain, line_is_clear};
use crate::kit::Plan;
use crate::plane::{direction, level};
use crate::table::Kind;

/// The harm that one attack can still do. A swing holds one, and each of its shots takes a copy.
#[derive(Debug, Clone)]
pub(crate) struct Blow {
    /// The same for a swing and all of its shots.
    pub id: u64,
    pub owner: EnemyId,
    pub plan: Arc<Plan>,
    pub damage: i64,
    pub quarry: Quarry,
    pub mask: u32,
    pub ledger: Ledger,
    /// Rolls statuses. It is the blow's own, since a shot may outlive its enemy.
    pub rng: Pcg32,
}

/// A stretch over which the hit shape is carried.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sweep {
    pub arc: HitArc,
    /// The apex at the start, at the height of a character's position.
    pub from: DVec3,
    pub facing: DVec2,
    pub metres: f64,
}

impl Blow {
    /// A copy for a shot, with its own luck.
    pub fn fork(&mut self) -> Self {
        Self { rng: Pcg32::from_rng(&mut self.rng), ..self.clone() }
    }

    /// The unresolved target that `sweep` reaches first, and after how many metres.
    pub fn first_touched(
        &self,
        scene: &Scene,
        terrain: &mut dyn Terrain,
        sweep: Sweep,
    ) -> Option<(TargetId, f64)> {
        let touched =
            scene.targets.of(self.quarry).filter(|&(id, _)| !self.ledger.has(id)).filter_map(
                |(id, target)| {
                    let moved = sweep.arc.first_contact(
                        sweep.facing,
                        target.position - sweep.from,
                        target.radius,
                        sweep.metres,
                    )?;
                    self.gets_through(terrain, sweep.from + level(sweep.facing * moved), target)
                        .then_some((id, moved))
                },
            );
        touched.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Spends the resolution on `id`, and asks the game about it.
    pub fn touch(
        &mut self,
        scene: &mut Scene,
        id: TargetId,
        attacker: DVec3,
        facing: DVec2,
        needs_swing: bool,
    ) {
        let Some(&Target { position, .. }) = scene.targets.get(id) else { return };
        self.ledger.claim(id);
        let contact = Contact {
            target: id,
            plan: self.plan.clone(),
            damage: self.damage,
            position,
            direction: level(direction(attacker, position, facing)),
            inflicts_status: self
                .plan
                .status()
                .is_some_and(|status| self.rng.random::<f64>() < status.chance),
            swing: needs_swing.then_some(self.id),
        };
        self.tell(scene, Happening::Contact(contact));
    }

    /// Touches everyone within `hit_reach` of `centre`. Once it has gone off, nothing recalls it.
    pub fn blast(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        centre: DVec3,
        attacker: DVec3,
        facing: DVec2,
    ) {
        self.tell(scene, Happening::Blast { plan: self.plan.clone(), position: centre });
        let sweep = Sweep {
            arc: HitArc::circle(self.plan.attack().hit_reach),
            from: centre,
            facing,
            metres: 0.0,
        };
        while let Some((id, _)) = self.first_touched(scene, terrain, sweep) {
            self.touch(scene, id, attacker, facing, false);
        }
    }

    pub fn tell(&self, scene: &mut Scene, what: Happening) {
        scene.events.push_back(Event { enemy: self.owner, what });
    }

    /// Only the plain arc reaches through walls, as the contract has it.
    fn gets_through(&self, terrain: &mut dyn Terrain, from: DVec3, target: &Target) -> bool {
        let attack = self.plan.attack();
        let is_plain_arc = attack.kind == Kind::MeleeArc
            && self.plan.technique().is_none()
            && !attack.berserk_only;
        attack.hit_height.is_none_or(|height| (target.position.y - from.y).abs() <= height)
            && ((is_plain_arc && !attack.needs_line_of_sight)
                || line_is_clear(terrain, from, target.position, self.mask))
    }
}
