//! Keeps characters apart, without the physics engine.

use std::ops::ControlFlow;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::Enemies;
use super::grid::Grid;
use crate::attack::TargetId;
use crate::combat::{EnemyId, Targets};
use crate::enemy::Enemy;
use crate::motor::Jostle;
use crate::plane::{SAME_PLACE, flat, turned_left};

/// Seconds between two looks at the crowd.
const PERIOD: f64 = 0.05;
/// An enemy gives way to one that is less than this far ahead of touching it.
const GIVE_WAY: f64 = 0.3;
/// The cosine of the angle off its way beyond which another walks beside it, not ahead of it.
const ABREAST: f64 = 0.5;
/// Metres of overlap at which it stops shouldering past one that is abreast.
const SQUEEZE: f64 = 0.1;
/// Characters this far above or below each other are on different floors.
const STOREY: f64 = 2.0;
/// In a heap, this many neighbours say enough about which way is out.
const MOST_NEIGHBOURS: usize = 12;
/// One whose radius is more than this many times the mean is a giant.
const GIANT: f64 = 3.0;
/// Metres a second of easing for each metre of overlap, and the most that it comes to.
const EASING: f64 = 8.0;
const FASTEST_EASING: f64 = 2.0;

#[derive(Debug, Clone, Copy)]
struct Disc {
    centre: DVec2,
    height: f64,
    radius: f64,
    /// The way that it is trying to walk, or zero.
    intent: Vec2,
    who: Who,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Who {
    Enemy(EnemyId),
    Target(TargetId),
}

/// The lists are kept between steps only for their memory.
#[derive(Debug, Clone, Default)]
pub(super) struct Crowd {
    discs: Vec<Disc>,
    /// Giants have a grid of their own, whose wide cells would slow everyone else.
    usual: Grid,
    giants: Grid,
    giant_radius: f64,
    /// Seconds until its next look.
    pub wait: f64,
}

impl Crowd {
    pub fn jostle(
        &mut self,
        enemies: &mut Enemies,
        awake: &[EnemyId],
        targets: &Targets,
        seconds: f64,
    ) {
        self.wait -= seconds;
        if self.wait > 1e-9 {
            return;
        }
        self.wait = PERIOD;
        self.fill(enemies, awake, targets);
        for (index, disc) in self.discs.iter().enumerate() {
            if let Who::Enemy(id) = disc.who
                && let Some(enemy) = enemies.get_mut(id)
                && enemy.can_be_jostled()
            {
                enemy.set_jostle(self.around(index, enemy));
            }
        }
    }

    fn fill(&mut self, enemies: &Enemies, awake: &[EnemyId], targets: &Targets) {
        let disc = |position, radius, intent: DVec2, who| Disc {
            centre: flat(position),
            height: position.y,
            radius,
            intent: intent.as_vec2(),
            who,
        };
        let solid = awake
            .iter()
            .filter_map(|&id| Some((id, enemies.get(id).filter(|enemy| enemy.takes_room())?)));
        self.discs.clear();
        self.discs.extend(
            solid.map(|(id, enemy)| {
                disc(enemy.feet(), enemy.radius(), enemy.intent(), Who::Enemy(id))
            }),
        );
        self.discs.extend(targets.living_non_enemies().map(|(id, target)| {
            disc(target.position, target.radius, DVec2::ZERO, Who::Target(id))
        }));

        let radii = self.discs.iter().map(|disc| disc.radius);
        let giant_radius = GIANT * radii.clone().sum::<f64>() / self.discs.len() as f64;
        let widest_usual =
            radii.clone().filter(|&radius| radius <= giant_radius).fold(0.0, f64::max);
        let widest = radii.fold(0.0, f64::max);
        let centres = |of_giants: bool| {
            let discs = self.discs.iter().enumerate();
            discs
                .filter(move |(_, disc)| (disc.radius > giant_radius) == of_giants)
                .map(|(index, disc)| (index, disc.centre))
        };
        self.usual.fill(2.0 * widest_usual + GIVE_WAY, centres(false));
        self.giants.fill(2.0 * widest + GIVE_WAY, centres(true));
        self.giant_radius = giant_radius;
    }

    fn around(&self, index: usize, enemy: &Enemy) -> Jostle {
        let (intent, target) = (enemy.intent(), enemy.target());
        let itself = enemy.controls().quarry.itself;
        let me = &self.discs[index];
        let (mut push, mut in_the_way) = (DVec2::ZERO, [Vec2::ZERO; 2]);
        let mut gaps = [GIVE_WAY; 2];
        for &other_index in &self.neighbours(index) {
            let other = &self.discs[other_index];
            if Some(other.who) == itself.map(Who::Target) {
                continue;
            }
            let offset = other.centre - me.centre;
            let gap = offset.length() - me.radius - other.radius;
            // Two on one spot part along a line that both work out alike.
            let toward = if offset.length() > SAME_PLACE {
                offset.normalize()
            } else {
                turned_left(DVec2::X, (index + other_index) as f64)
                    * if index < other_index { 1.0 } else { -1.0 }
            };
            // Two that want the same gap would hold each other out of it for ever.
            if enemy.is_squeezing() && other.intent != Vec2::ZERO {
                let leads = toward.dot(intent).min(toward.dot(other.intent.as_dvec2())) > ABREAST;
                if !leads {
                    continue;
                }
            }
            push += toward * gap.min(0.0) * EASING;
            // Of two abreast only one gives way, or a ring that closes in would lock like an arch.
            let is_ahead = toward.dot(intent)
                > if other_index < index || gap < -SQUEEZE { 0.0 } else { ABREAST };
            // It walks right up to its own target.
            if is_ahead && gap < gaps[1] && Some(other.who) != target.map(Who::Target) {
                (gaps[1], in_the_way[1]) = (gap, toward.as_vec2());
                if gaps[1] < gaps[0] {
                    gaps.swap(0, 1);
                    in_the_way.swap(0, 1);
                }
            }
        }
        // A hair's overlap is not worth a question to the level.
        let push =
            if push.length() < 0.1 { DVec2::ZERO } else { push.clamp_length_max(FASTEST_EASING) };
        Jostle::new(push, in_the_way)
    }

    /// A giant makes way only for giants.
    fn neighbours(&self, index: usize) -> SmallVec<[usize; MOST_NEIGHBOURS]> {
        let (me, mut found) = (&self.discs[index], SmallVec::new());
        let mut consider = |at: usize| {
            let other = &self.discs[at];
            let near = me.radius + other.radius + GIVE_WAY;
            if at != index
                && other.centre.distance_squared(me.centre) < near * near
                && (other.height - me.height).abs() < STOREY
            {
                found.push(at);
            }
            if found.len() < MOST_NEIGHBOURS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        if self.giants.visit_around(me.centre, &mut consider).is_continue()
            && me.radius <= self.giant_radius
        {
            _ = self.usual.visit_around(me.centre, &mut consider);
        }
        found
    }
}
