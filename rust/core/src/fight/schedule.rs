//! Which enemies a step moves, and in what order.

use std::ops::Range;

use glam::DVec3;
use slotmap::SecondaryMap;

use super::Enemies;
use crate::combat::{EnemyId, Foes};
use crate::moves::World;

/// Seconds in which every sleeper listens for a target once.
const LISTEN_PERIOD: f64 = 0.1;
/// Seconds in which the game is asked once where each sleeper is. That costs far more.
const WATCH_PERIOD: f64 = 0.5;

#[derive(Debug, Clone, Default)]
pub(super) struct Schedule {
    awake: Vec<EnemyId>,
    /// Each enemy's rank, and a number that grows with each that is added.
    order: SecondaryMap<EnemyId, (u32, u64)>,
    is_sorted: bool,
    /// Kept small and together, so that checking on them is cheap.
    sleepers: Vec<Sleeper>,
    sleeper_places: SecondaryMap<EnemyId, usize>,
    listening: Batches,
    watching: Batches,
}

#[derive(Debug, Clone, Copy)]
struct Sleeper {
    id: EnemyId,
    position: DVec3,
    foes: Foes,
}

/// Takes a list in slices, one for each step.
#[derive(Debug, Clone, Default)]
struct Batches(Range<usize>);

impl Batches {
    fn move_on(&mut self, len: usize, share: f64) {
        let start = if self.0.end < len && share < 1.0 { self.0.end } else { 0 };
        self.0 = start..len.min(start + (len as f64 * share.min(1.0)).ceil() as usize);
    }
}

impl Schedule {
    pub fn awake(&self) -> &[EnemyId] {
        &self.awake
    }

    /// The sleepers whose turn it is to be looked up in the game.
    pub fn due(&self) -> impl Iterator<Item = EnemyId> {
        self.watching.0.clone().filter_map(|place| Some(self.sleepers.get(place)?.id))
    }

    pub fn add(&mut self, id: EnemyId, rank: u32, serial: u64) {
        self.order.insert(id, (rank, serial));
        self.awake.push(id);
        self.is_sorted = false;
    }

    pub fn set_rank(&mut self, id: EnemyId, rank: u32) {
        if let Some(order) = self.order.get_mut(id).filter(|order| order.0 != rank) {
            (order.0, self.is_sorted) = (rank, false);
        }
    }

    /// Wakes those that a target has neared, and puts to sleep those that none is near.
    pub fn begin_step(&mut self, enemies: &mut Enemies, world: &mut World, seconds: f64) {
        let distance = world.settings.sleep_distance;
        let mut is_alone = |sleeper: &Sleeper| {
            let nearest = world.targets.nearest(sleeper.foes, sleeper.position);
            distance > 0.0 && nearest.is_none_or(|(_, squared)| squared > distance * distance)
        };
        let share = if distance > 0.0 { seconds / LISTEN_PERIOD } else { 1.0 };
        self.listening.move_on(self.sleepers.len(), share);
        for place in self.listening.0.clone().rev() {
            if !is_alone(&self.sleepers[place]) {
                self.wake(enemies, self.sleepers[place].id);
            }
        }
        self.awake.retain(|&id| {
            if distance <= 0.0 {
                return enemies.contains_key(id);
            }
            let Some(enemy) = enemies.get_mut(id) else { return false };
            let sleeper = Sleeper { id, position: enemy.position(), foes: enemy.foes() };
            if enemy.could_sleep() && is_alone(&sleeper) {
                enemy.set_asleep(true);
                self.sleeper_places.insert(id, self.sleepers.len());
                self.sleepers.push(sleeper);
            }
            !enemy.is_asleep()
        });
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.awake.sort_unstable_by_key(|&id| self.order.get(id).copied());
        }
        self.watching.move_on(self.sleepers.len(), seconds / WATCH_PERIOD);
    }

    pub fn wake(&mut self, enemies: &mut Enemies, id: EnemyId) {
        let (Some(place), Some(enemy)) = (self.sleeper_places.remove(id), enemies.get_mut(id))
        else {
            return;
        };
        enemy.set_asleep(false);
        self.sleepers.swap_remove(place);
        if let Some(moved) = self.sleepers.get(place) {
            self.sleeper_places.insert(moved.id, place);
        }
        self.awake.push(id);
        self.is_sorted = false;
    }
}
