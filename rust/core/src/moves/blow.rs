//! Finding whom a blow touches, each of them once.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;

use super::{Contact, Happening, Luck, World};
use crate::HitArc;
use crate::attack::TargetId;
use crate::combat::{EnemyId, Foes, Target};
use crate::ground::{Terrain, line_is_clear};
use crate::kit::Plan;
use crate::plane::{direction, level};
use crate::table::Kind;

/// The fewest resolutions that are worth looking through for those that are over.
const WORTH_CLEARING: usize = 256;

/// The harm that one attack can still do. Each of its shots takes a copy.
#[derive(Debug, Clone, Copy)]
pub struct Blow {
    /// Blows with the same serial share one resolution on each target.
    pub serial: u64,
    pub owner: EnemyId,
    pub damage: i64,
    pub foes: Foes,
    pub mask: u32,
    /// The part of the scene that its shots pause and go with.
    pub home: u64,
}

/// Which blows are done with which targets.
#[derive(Debug, Clone, Default)]
pub struct Resolved {
    pairs: FxHashSet<(u64, TargetId)>,
    /// How many pairs the last clearing kept.
    kept: usize,
    live: Vec<u64>,
}

impl Resolved {
    /// Now and then, forgets all blows but the `live` ones.
    pub fn clear_old(&mut self, live: impl Iterator<Item = u64>) {
        if self.pairs.len() >= 2 * self.kept + WORTH_CLEARING {
            self.live.clear();
            self.live.extend(live);
            self.live.sort_unstable();
            self.pairs.retain(|(serial, _)| self.live.binary_search(serial).is_ok());
            self.kept = self.pairs.len();
        } else if self.pairs.capacity() == 0 {
            // So that a steady fight never has to make room.
            self.pairs.reserve(4 * WORTH_CLEARING);
            self.live.reserve(WORTH_CLEARING);
        }
    }
}

/// A stretch over which the hit shape is carried.
#[derive(Debug, Clone, Copy)]
pub struct Sweep {
    pub arc: HitArc,
    /// The apex at the start, at the height of a character's position.
    pub from: DVec3,
    pub facing: DVec2,
    pub metres: f64,
}

/// A blow, and all that it needs to land.
pub struct Striker<'a> {
    pub blow: Blow,
    pub plan: &'a Arc<Plan>,
    pub luck: &'a mut Luck,
    pub world: &'a mut World,
    pub terrain: &'a mut dyn Terrain,
}

impl Striker<'_> {
    /// The unresolved target that `sweep` reaches first, and after how many metres.
    pub fn first_touched(&mut self, sweep: Sweep) -> Option<(TargetId, f64)> {
        let mut first = None;
        self.each_touched(sweep, |_, id, metres| {
            if first.is_none_or(|(_, least)| metres < least) {
                first = Some((id, metres));
            }
        });
        first
    }

    /// Spends the resolution on `id`, and asks the game about it. The question is dropped if the
    /// `run` that it names is over by then.
    pub fn touch(&mut self, id: TargetId, attacker: DVec3, facing: DVec2, run: Option<u64>) {
        let Some(&Target { position, .. }) = self.world.targets.get(id) else { return };
        self.world.resolved.pairs.insert((self.blow.serial, id));
        let contact = Contact {
            target: id,
            plan: self.plan.clone(),
            damage: self.blow.damage,
            position,
            direction: level(direction(attacker, position, facing)),
            inflicts_status: self.plan.status().is_some_and(|it| self.luck.chance(it.chance)),
            run,
        };
        self.world.tell(self.blow.owner, Happening::Contact(contact));
    }

    /// Touches everyone within `hit_reach` of `centre`. Once it has gone off, nothing recalls it.
    pub fn blast(&mut self, centre: DVec3, attacker: DVec3, facing: DVec2) {
        let blast = Happening::Blast { plan: self.plan.clone(), position: centre };
        self.world.tell(self.blow.owner, blast);
        let arc = HitArc::circle(self.plan.attack().hit_reach);
        self.each_touched(Sweep { arc, from: centre, facing, metres: 0.0 }, |striker, id, _| {
            striker.touch(id, attacker, facing, None);
        });
    }

    fn each_touched(&mut self, sweep: Sweep, mut visit: impl FnMut(&mut Self, TargetId, f64)) {
        let Sweep { arc, from, facing, metres } = sweep;
        let mut nearby = std::mem::take(&mut self.world.nearby);
        self.world.targets.around(self.blow.foes, from, arc.reach + metres, &mut nearby);
        for &id in &nearby {
            if let Some(&target) = self.world.targets.get(id)
                && let Some(moved) =
                    arc.first_contact(facing, target.position - from, target.radius, metres)
                && !self.world.resolved.pairs.contains(&(self.blow.serial, id))
                && self.gets_through(from + level(facing * moved), &target)
            {
                visit(self, id, moved);
            }
        }
        self.world.nearby = nearby;
    }

    /// Only the plain arc reaches through walls, as the contract has it.
    fn gets_through(&mut self, from: DVec3, target: &Target) -> bool {
        let attack = self.plan.attack();
        let is_plain_arc = attack.kind == Kind::MeleeArc
            && self.plan.technique().is_none()
            && !attack.berserk_only;
        attack.hit_height.is_none_or(|height| (target.position.y - from.y).abs() <= height)
            && ((is_plain_arc && !attack.needs_line_of_sight)
                || line_is_clear(self.terrain, from, target.position, self.blow.mask))
    }
}
