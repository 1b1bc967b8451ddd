//! `max_attackers`: who may attack next, and where the others wait.
//!
//! No turn is ever handed back. They are counted afresh from the enemies on every step, so one
//! cannot be lost with an enemy that is hurt, paused or freed.

use std::f64::consts::TAU;

use glam::DVec2;
use slotmap::SecondaryMap;

use super::{Enemies, EnemyId, Scene};
use crate::attack::TargetId;
use crate::plane::flat;

/// Seconds between two spacings of those who wait.
const SPACING_PERIOD: f64 = 0.25;

/// An enemy's place in the queue for its target.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Turn {
    #[default]
    None,
    /// The lowest ticket goes next.
    Waiting { ticket: u64 },
    /// It may close in and attack, until its own clock reads `until`.
    Granted { until: f64 },
}

/// How many enemies are attacking each target.
#[derive(Debug, Clone, Default)]
pub(crate) struct Attackers(SecondaryMap<TargetId, u32>);

impl Attackers {
    pub fn of(&self, target: TargetId) -> u32 {
        self.0.get(target).copied().unwrap_or(0)
    }

    pub fn add(&mut self, target: TargetId) {
        self.0.insert(target, self.of(target) + 1);
    }
}

/// Working lists, kept between steps only for their memory.
#[derive(Debug, Clone, Default)]
pub(super) struct Turns {
    /// Those who attack, or hold a turn and are near.
    taken: Attackers,
    /// Those called up from the back of a pack. They hold up nobody while they are on their way.
    coming: Attackers,
    queue: Vec<(u64, EnemyId, TargetId)>,
    ring: Vec<(TargetId, f64, EnemyId)>,
    spacing_wait: f64,
}

impl Turns {
    pub fn deal(
        &mut self,
        enemies: &mut Enemies,
        awake: &[EnemyId],
        scene: &mut Scene,
        seconds: f64,
    ) {
        for counts in [&mut scene.attackers, &mut self.taken, &mut self.coming] {
            counts.0.clear();
        }
        let limit = scene.settings.max_attackers;
        if limit == 0 {
            return;
        }
        self.queue.clear();
        for &id in awake {
            let Some(enemy) = enemies.get_mut(id) else { continue };
            let Some(target) = enemy.target().filter(|_| enemy.controls().present) else {
                continue;
            };

            if enemy.swing_id().is_some() {
                scene.attackers.add(target);
                self.taken.add(target);
                continue;
            }
            let wants_turn = enemy.wants_turn();
            enemy.turn = match enemy.turn {
                Turn::Granted { until } if wants_turn && enemy.clock() < until => enemy.turn,
                Turn::Waiting { .. } => enemy.turn,
                _ if wants_turn => Turn::Waiting { ticket: scene.serial() },
                _ => Turn::None,
            };
            match enemy.turn {
                Turn::Granted { .. } if enemy.is_at_hand(scene) == Some(true) => {
                    self.taken.add(target)
                }
                Turn::Granted { .. } => self.coming.add(target),
                Turn::Waiting { ticket } if wants_turn => self.queue.push((ticket, id, target)),
                _ => {}
            }
        }
        self.grant(enemies, scene, limit);
        self.spacing_wait -= seconds;
        if self.spacing_wait <= 0.0 {
            self.spacing_wait = SPACING_PERIOD;
            self.space_out(enemies, awake, scene);
        }
    }

    /// Goes through the queue, longest waiting first. One who is near may pass those who are far,
    /// so that the pack does not pause for them. One who is far never passes one who is near.
    fn grant(&mut self, enemies: &mut Enemies, scene: &Scene, limit: u32) {
        let Self { queue, taken, coming, .. } = self;
        queue.retain(|&(_, _, target)| {
            taken.of(target) + coming.of(target) < limit.saturating_mul(2)
        });
        queue.sort_unstable();
        for &(_, id, target) in queue.iter() {
            let may_call = coming.of(target) < limit
                && taken.of(target) + coming.of(target) < limit.saturating_mul(2);
            if !may_call && taken.of(target) >= limit {
                continue;
            }
            match enemies[id].is_at_hand(scene) {
                Some(true) if taken.of(target) < limit => taken.add(target),
                Some(false) if may_call => coming.add(target),
                Some(true) => {
                    // Nobody behind it is called up on this step.
                    coming.0.insert(target, limit);
                    continue;
                }
                _ => continue,
            }
            enemies[id].take_turn(scene);
        }
    }

    /// Gives those who wait evenly spaced places round their target, in the order they stand in.
    fn space_out(&mut self, enemies: &mut Enemies, awake: &[EnemyId], scene: &Scene) {
        self.ring.clear();
        self.ring.extend(awake.iter().filter_map(|&id| {
            let enemy = enemies.get(id).filter(|enemy| enemy.is_waiting())?;
            let DVec2 { x, y } =
                flat(enemy.position() - scene.targets.get(enemy.target()?)?.position);
            Some((enemy.target()?, libm::atan2(y, x), id))
        }));
        self.ring.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for pack in self.ring.chunk_by(|a, b| a.0 == b.0) {
            let spacing = TAU / pack.len() as f64;
            let slack = |place: usize| pack[place].1 - spacing * place as f64;
            let mean = (0..pack.len()).map(slack).sum::<f64>() / pack.len() as f64;
            for (place, &(_, _, id)) in pack.iter().enumerate() {
                enemies[id].off_place = (mean - slack(place)) as f32;
            }
        }
    }
}
