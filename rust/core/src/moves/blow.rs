//! Finding whom a blow touches, each of them once.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Contact, Happening, Luck, Notice, World};
use crate::attack::TargetId;
use crate::combat::{EnemyId, Figure, Foes, Links};
use crate::ground::{Terrain, line_is_clear};
use crate::kit::{Plan, Source};
use crate::plane::{direction, flat, level};
use crate::shape::{Shape, enters_cylinder};
use crate::stored::{NO_NODE, Named};

/// The fewest resolutions that are worth looking through for those that are over.
const WORTH_CLEARING: usize = 256;

/// The harm that one part of an attack can still do. Each of its shots takes a copy.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Blow {
    /// Blows with the same serial and pulse share one resolution on each target.
    pub serial: u64,
    pub pulse: u32,
    pub source: Source,
    pub owner: EnemyId,
    pub damage: i64,
    pub foes: Foes,
    pub mask: u32,
    /// The part of the scene that its shots pause and go with.
    pub home: u64,
    /// It is a puppet's, and only for show.
    #[serde(skip)]
    pub is_harmless: bool,
}

/// A blow's serial and pulse, and a target that it is done with.
pub type Pair = (u64, u32, TargetId);

/// Which blows are done with which targets.
#[derive(Debug, Clone, Default)]
pub struct Resolved {
    pairs: FxHashSet<Pair>,
    /// How many pairs the last clearing kept.
    kept: usize,
    live: Vec<u64>,
}

impl Blow {
    pub fn relink(&mut self, links: &mut dyn Links) {
        self.owner = links.enemy(self.owner);
        self.foes.relink(links);
        self.home = links.number(Named::Node, self.home).unwrap_or(NO_NODE);
    }
}

impl Resolved {
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.pairs.iter().copied()
    }

    /// Holds `pairs`, and of its own only those of the `kept` serials, which are in order.
    pub fn replace(&mut self, pairs: impl Iterator<Item = Pair>, kept: &[u64]) {
        self.pairs.retain(|(serial, ..)| kept.binary_search(serial).is_ok());
        self.pairs.extend(pairs);
        self.kept = self.pairs.len();
    }

    /// Now and then, forgets all blows but those of the `live` serials.
    pub fn clear_old(&mut self, live: impl Iterator<Item = u64>) {
        if self.pairs.len() >= 2 * self.kept + WORTH_CLEARING {
            self.live.clear();
            self.live.extend(live);
            self.live.sort_unstable();
            self.pairs.retain(|(serial, ..)| self.live.binary_search(serial).is_ok());
            self.kept = self.pairs.len();
        } else if self.pairs.capacity() == 0 {
            // So that a steady fight never has to make room.
            self.pairs.reserve(4 * WORTH_CLEARING);
            self.live.reserve(WORTH_CLEARING);
        }
    }
}

/// The space that a blow covers at one moment.
#[derive(Debug, Clone, Copy)]
pub enum Volume {
    /// A shape whose apex is at the height of an attacker's feet. With `heights`, it touches only
    /// those who stand partly between the two.
    Flat { shape: Shape, apex: DVec3, facing: DVec2, heights: Option<[f64; 2]> },
    /// A ball that goes from one point to another. It may have no regard to height.
    Rod { ends: [DVec3; 2], radius: f64, is_planar: bool },
}

impl Volume {
    /// Its start, and how far it gets from there along the ground.
    fn bounds(self) -> (DVec3, f64) {
        match self {
            Self::Flat { shape, apex, .. } => (apex, shape.reach()),
            Self::Rod { ends: [from, to], radius, .. } => (from, flat(to - from).length() + radius),
        }
    }

    fn at_any_height(mut self) -> Self {
        match &mut self {
            Self::Flat { heights, .. } => *heights = None,
            Self::Rod { is_planar, .. } => *is_planar = true,
        }
        self
    }

    /// The metres after which it touches `figure`, and where it is then.
    fn first_contact(self, figure: &Figure) -> Option<(f64, DVec3)> {
        let (feet, top) = (figure.feet, figure.feet.y + figure.height);
        match self {
            Self::Flat { heights: Some([low, high]), .. } if feet.y > high || top < low => None,
            Self::Flat { shape, apex, facing, .. } => {
                let metres = shape.first_contact(facing, feet - apex, figure.radius)?;
                Some((metres, apex + level(facing * metres)))
            }
            Self::Rod { ends: [from, to], radius, is_planar } => {
                let spare = if is_planar { f64::INFINITY } else { radius };
                let share = enters_cylinder(
                    from - feet,
                    to - from,
                    radius + figure.radius,
                    [-spare, figure.height + spare],
                )?;
                Some((share * from.distance(to), from.lerp(to, share)))
            }
        }
    }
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
    /// The unresolved target that `volume` reaches first, and after how many metres.
    pub fn first_touched(&mut self, volume: Volume) -> Option<(TargetId, f64)> {
        let mut first = None;
        self.each_touched(volume, |_, id, metres| {
            if first.is_none_or(|(_, least)| metres < least) {
                first = Some((id, metres));
            }
        });
        first
    }

    /// Spends the resolution on `id`, and asks the game about it. The question is dropped if the
    /// `run` that it names is over by then.
    pub fn touch(&mut self, id: TargetId, attacker: DVec3, facing: DVec2, run: Option<u64>) {
        let Some(position) = self.world.targets.get(id).map(|target| target.position) else {
            return;
        };
        let Blow { serial, pulse, source, damage, owner, .. } = self.blow;
        self.world.resolved.pairs.insert((serial, pulse, id));
        if self.blow.is_harmless {
            return;
        }
        let away = level(direction(attacker, position, facing));
        let contact = Contact {
            target: id,
            plan: self.plan.clone(),
            damage,
            position,
            direction: away,
            push: if self.plan.attack().shoves_ahead { level(facing) } else { away },
            inflicts_status: self
                .plan
                .status_of(source)
                .is_some_and(|it| self.luck.chance(it.chance)),
            source,
            run,
        };
        self.world.tell(owner, Happening::Contact(contact));
    }

    /// [Touches](Self::touch) everyone in `volume`. False if there was no one.
    pub fn touch_all(
        &mut self,
        volume: Volume,
        attacker: DVec3,
        facing: DVec2,
        run: Option<u64>,
    ) -> bool {
        let told = self.world.news();
        self.each_touched(volume, |striker, id, _| striker.touch(id, attacker, facing, run));
        self.world.news() > told
    }

    /// Touches everyone within `radius` of `centre`. Once it has gone off, nothing recalls it.
    pub fn blast(&mut self, centre: DVec3, radius: f64, attacker: DVec3, facing: DVec2) {
        match self.plan.technique_of(self.blow.source) {
            Some((_, technique))
                if radius != self.plan.attack().hit_reach || self.blow.source != Source::Kind =>
            {
                self.world.notify(
                    self.blow.owner,
                    Notice::Burst { position: centre, radius, color: technique.color },
                );
            }
            _ => self.world.tell(
                self.blow.owner,
                Happening::Blast { plan: self.plan.clone(), position: centre },
            ),
        }
        let heights = self.plan.minds_height().then_some([centre.y - radius, centre.y + radius]);
        self.touch_all(
            Volume::Flat { shape: Shape::circle(radius), apex: centre, facing, heights },
            attacker,
            facing,
            None,
        );
    }

    /// Visits each unresolved target in `volume`, with the metres after which that reaches it.
    pub fn each_touched(
        &mut self,
        volume: Volume,
        mut visit: impl FnMut(&mut Self, TargetId, f64),
    ) {
        let volume = if self.terrain.has_heights() { volume } else { volume.at_any_height() };
        let ((centre, range), Blow { serial, pulse, foes, .. }) = (volume.bounds(), self.blow);
        let mut nearby = std::mem::take(&mut self.world.nearby);
        self.world.targets.around(foes, centre, range, &mut nearby);
        for &id in &nearby {
            if let Some(figure) = self.world.targets.figure(id)
                && let Some((metres, point)) = volume.first_contact(&figure)
                && !self.world.resolved.pairs.contains(&(serial, pulse, id))
                && self.gets_through(volume, point, &figure)
            {
                visit(self, id, metres);
            }
        }
        self.world.nearby = nearby;
    }

    fn gets_through(&mut self, volume: Volume, point: DVec3, figure: &Figure) -> bool {
        let (mask, most_height) =
            (self.blow.mask, self.plan.attack().hit_height.filter(|_| self.terrain.has_heights()));
        match volume {
            Volume::Flat { .. } => {
                most_height.is_none_or(|height| (figure.feet.y - point.y).abs() <= height)
                    && (self.plan.passes_walls(self.blow.source)
                        || line_is_clear(self.terrain, point, figure.feet, mask))
            }
            Volume::Rod { .. } => {
                // A blade may dip into the floor, or start inside a wall, so the line is from the target.
                let heights =
                    [figure.feet.y + figure.height.min(0.2) / 2.0, figure.feet.y + figure.height];
                let height = point.y.max(heights[0]).min(heights[1]);
                self.terrain.ray(figure.feet.with_y(height), point.with_y(height), mask).is_none()
            }
        }
    }
}
