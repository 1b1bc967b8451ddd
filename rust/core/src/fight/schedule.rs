//! Which enemies a step moves, and in what order.

use std::cmp::Ordering;
use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

use super::Enemies;
use crate::combat::{EnemyId, Foes, Links};
use crate::enemy::Enemy;
use crate::moves::World;
use crate::stored::StateId;

/// Seconds in which every sleeper listens for a target once.
const LISTEN_PERIOD: f64 = 0.1;
/// Seconds in which the game is asked once where each sleeper is. That costs far more.
const WATCH_PERIOD: f64 = 0.5;

#[derive(Debug, Clone, Default)]
pub(super) struct Schedule {
    awake: Vec<EnemyId>,
    members: SecondaryMap<EnemyId, Member>,
    /// How many have been added.
    added: u64,
    is_sorted: bool,
    /// A rank or a state id has changed since the last step.
    is_reordered: bool,
    /// Kept small and together, so that checking on them is cheap.
    sleepers: Vec<Sleeper>,
    sleeper_places: SecondaryMap<EnemyId, usize>,
    listening: Batches,
    watching: Batches,
}

#[derive(Debug, Clone)]
struct Member {
    rank: u32,
    id: StateId,
}

/// Who sleeps, by their places in a save, and whose turn it is to be checked on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SavedSleep {
    sleepers: Vec<EnemyId>,
    listened_to: u32,
    watched: [u32; 2],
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

impl Sleeper {
    fn of(id: EnemyId, enemy: &Enemy) -> Self {
        Self { id, position: enemy.position(), foes: enemy.foes() }
    }

    fn file(
        self,
        enemy: &mut Enemy,
        all: &mut Vec<Self>,
        places: &mut SecondaryMap<EnemyId, usize>,
    ) {
        enemy.set_asleep(true);
        places.insert(self.id, all.len());
        all.push(self);
    }
}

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

    pub fn add(&mut self, id: EnemyId) {
        self.added += 1;
        self.members.insert(id, Member { rank: 0, id: StateId::numbered(self.added) });
        self.awake.push(id);
        self.is_sorted = false;
    }

    pub fn set_rank(&mut self, id: EnemyId, rank: u32) {
        if let Some(member) = self.members.get_mut(id).filter(|member| member.rank != rank) {
            (member.rank, self.is_sorted, self.is_reordered) = (rank, false, true);
        }
    }

    pub fn state_id(&self, id: EnemyId) -> Option<&StateId> {
        Some(&self.members.get(id)?.id)
    }

    pub fn set_state_id(&mut self, id: EnemyId, text: &str) {
        if let Some(member) = self.members.get_mut(id) {
            member.id.rename(text);
            (self.is_sorted, self.is_reordered) = (false, true);
        }
    }

    pub fn take_reordering(&mut self) -> bool {
        std::mem::take(&mut self.is_reordered)
    }

    /// Which of two enemies is stepped first.
    pub fn compare(&self, a: EnemyId, b: EnemyId) -> Ordering {
        let order = |id| self.members.get(id).map(|member| (member.rank, &member.id));
        order(a).cmp(&order(b))
    }

    pub fn save(&self, links: &mut dyn Links) -> SavedSleep {
        SavedSleep {
            sleepers: self.sleepers.iter().map(|sleeper| links.enemy(sleeper.id)).collect(),
            listened_to: self.listening.0.end as u32,
            watched: [self.watching.0.start as u32, self.watching.0.end as u32],
        }
    }

    /// Every enemy of the save has been woken.
    pub fn load(&mut self, saved: &SavedSleep, enemies: &mut Enemies, links: &mut dyn Links) {
        for id in saved.sleepers.iter().map(|&id| links.enemy(id)) {
            if let Some(enemy) =
                enemies.get_mut(id).filter(|it| it.could_sleep() && !it.is_asleep())
            {
                Sleeper::of(id, enemy).file(enemy, &mut self.sleepers, &mut self.sleeper_places);
            }
        }
        self.awake.retain(|&id| !self.sleeper_places.contains_key(id));
        let within = |place: u32| (place as usize).min(enemies.len());
        self.listening = Batches(0..within(saved.listened_to));
        self.watching = Batches(within(saved.watched[0])..within(saved.watched[1]));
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
            let sleeper = Sleeper::of(id, enemy);
            if enemy.could_sleep() && is_alone(&sleeper) {
                sleeper.file(enemy, &mut self.sleepers, &mut self.sleeper_places);
            }
            !enemy.is_asleep()
        });
        if !std::mem::replace(&mut self.is_sorted, true) {
            // Most of the list is in order already, which this sort makes use of.
            let mut awake = std::mem::take(&mut self.awake);
            awake.sort_by(|&a, &b| self.compare(a, b));
            self.awake = awake;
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
