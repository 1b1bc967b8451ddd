//! `max_attackers`: who may attack next, and where the others wait.
//!
//! No turn is ever handed back. They are counted afresh from the enemies on every step, so one
//! cannot be lost with an enemy that is hurt, paused or freed.

use std::f64::consts::TAU;

use glam::DVec2;

use super::Enemies;
use crate::ai::Turn;
use crate::attack::TargetId;
use crate::combat::{Attackers, EnemyId};
use crate::moves::World;
use crate::plane::flat;

/// Seconds between two spacings of those who wait.
const SPACING_PERIOD: f64 = 0.25;

/// Working lists, kept between steps only for their memory.
#[derive(Debug, Clone, Default)]
pub(super) struct Turns {
    /// Those who attack, or hold a turn and are near.
    taken: Attackers,
    /// Those called up from the back of a pack. They hold up nobody while they are on their way.
    coming: Attackers,
    /// The targets for which one who is near has to wait, so that nobody behind it is called up.
    closed: Attackers,
    queue: Vec<(u64, EnemyId, TargetId)>,
    ring: Vec<(TargetId, f64, EnemyId)>,
    pub spacing_wait: f64,
}

impl Turns {
    pub fn deal(
        &mut self,
        enemies: &mut Enemies,
        awake: &[EnemyId],
        world: &mut World,
        seconds: f64,
    ) {
        for counts in [&mut world.attackers, &mut self.taken, &mut self.coming, &mut self.closed] {
            counts.clear();
        }
        let limit = world.settings.max_attackers;
        if limit == 0 {
            return;
        }
        self.queue.clear();
        for &id in awake {
            let Some(enemy) = enemies.get_mut(id) else { continue };
            let Some(target) = enemy.target().filter(|_| enemy.controls().running) else {
                continue;
            };

            if enemy.attack().is_some() {
                world.attackers.add(target);
                self.taken.add(target);
                continue;
            }
            let mut agent = enemy.agent(id, world);
            match agent.queue() {
                (Turn::Granted { .. }, _) if agent.is_at_hand() == Some(true) => {
                    self.taken.add(target)
                }
                (Turn::Granted { .. }, _) => self.coming.add(target),
                (Turn::Waiting { ticket }, true) => self.queue.push((ticket, id, target)),
                _ => {}
            }
        }
        self.grant(enemies, world, limit);
        self.spacing_wait -= seconds;
        if self.spacing_wait <= 0.0 {
            self.spacing_wait = SPACING_PERIOD;
            self.space_out(enemies, awake, world);
        }
    }

    /// Goes through the queue, longest waiting first. One who is near may pass those who are far,
    /// so that the pack does not pause for them. One who is far never passes one who is near.
    fn grant(&mut self, enemies: &mut Enemies, world: &mut World, limit: u32) {
        let Self { queue, taken, coming, closed, .. } = self;
        queue.retain(|&(_, _, target)| {
            taken.of(target) + coming.of(target) < limit.saturating_mul(2)
        });
        queue.sort_unstable();
        for &(_, id, target) in queue.iter() {
            let may_call = closed.of(target) == 0
                && coming.of(target) < limit
                && taken.of(target) + coming.of(target) < limit.saturating_mul(2);
            if !may_call && taken.of(target) >= limit {
                continue;
            }
            let mut agent = enemies[id].agent(id, world);
            match agent.is_at_hand() {
                Some(true) if taken.of(target) < limit => taken.add(target),
                Some(false) if may_call => coming.add(target),
                Some(true) => {
                    closed.add(target);
                    continue;
                }
                _ => continue,
            }
            agent.take_turn();
        }
    }

    /// Gives those who wait evenly spaced places round their target, in the order they stand in.
    fn space_out(&mut self, enemies: &mut Enemies, awake: &[EnemyId], world: &World) {
        self.ring.clear();
        self.ring.extend(awake.iter().filter_map(|&id| {
            let enemy = enemies.get(id).filter(|enemy| enemy.mind().is_waiting())?;
            let DVec2 { x, y } =
                flat(enemy.position() - world.targets.get(enemy.target()?)?.position);
            Some((enemy.target()?, libm::atan2(y, x), id))
        }));
        self.ring.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for pack in self.ring.chunk_by(|a, b| a.0 == b.0) {
            let spacing = TAU / pack.len() as f64;
            let slack = |place: usize| pack[place].1 - spacing * place as f64;
            let mean = (0..pack.len()).map(slack).sum::<f64>() / pack.len() as f64;
            for (place, &(_, _, id)) in pack.iter().enumerate() {
                enemies[id].set_waiting_place((mean - slack(place)) as f32);
            }
        }
    }
}
