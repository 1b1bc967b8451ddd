use std::ops::Range;

use glam::DVec3;

use super::{Enemies, EnemyId, Quarry, Scene};

/// Seconds in which every sleeper listens for a target once.
const LISTEN_PERIOD: f64 = 0.1;
/// Seconds in which the game is asked once where each sleeper is. That costs far more.
const WATCH_PERIOD: f64 = 0.5;

/// The enemies that a step leaves out, kept small and together so that checking on them is cheap.
#[derive(Debug, Clone, Default)]
pub(super) struct Dormitory {
    sleepers: Vec<Sleeper>,
    listening: Rota,
    watching: Rota,
}

#[derive(Debug, Clone, Copy)]
struct Sleeper {
    id: EnemyId,
    position: DVec3,
    quarry: Quarry,
}

/// Takes a list in slices, one for each step.
#[derive(Debug, Clone, Default)]
struct Rota(Range<usize>);

impl Rota {
    fn move_on(&mut self, len: usize, share: f64) {
        let start = if self.0.end < len && share < 1.0 { self.0.end } else { 0 };
        self.0 = start..len.min(start + (len as f64 * share.min(1.0)).ceil() as usize);
    }
}

impl Dormitory {
    /// The sleepers whose turn it is to be looked up in the game.
    pub fn due(&self) -> impl Iterator<Item = EnemyId> {
        self.watching.0.clone().filter_map(|bed| Some(self.sleepers.get(bed)?.id))
    }

    /// Wakes those that a target has neared, and puts to bed those that none is near.
    pub fn tend(
        &mut self,
        enemies: &mut Enemies,
        awake: &mut Vec<EnemyId>,
        scene: &Scene,
        seconds: f64,
    ) {
        let distance = scene.settings.sleep_distance;
        let is_alone = |sleeper: &Sleeper| {
            let mut targets = scene.targets.of(sleeper.quarry);
            distance > 0.0
                && targets.all(|(_, target)| {
                    target.position.distance_squared(sleeper.position) > distance * distance
                })
        };
        self.listening.move_on(
            self.sleepers.len(),
            if distance > 0.0 { seconds / LISTEN_PERIOD } else { 1.0 },
        );
        for bed in self.listening.0.clone().rev() {
            if !is_alone(&self.sleepers[bed]) {
                self.wake(enemies, awake, self.sleepers[bed].id);
            }
        }
        awake.retain(|&id| {
            if distance <= 0.0 {
                return enemies.contains_key(id);
            }
            let Some(enemy) = enemies.get_mut(id) else { return false };
            let sleeper = Sleeper { id, position: enemy.position(), quarry: enemy.quarry() };
            if enemy.could_sleep() && is_alone(&sleeper) {
                enemy.bed = Some(self.sleepers.len() as u32);
                self.sleepers.push(sleeper);
            }
            enemy.bed.is_none()
        });
        self.watching.move_on(self.sleepers.len(), seconds / WATCH_PERIOD);
    }

    pub fn wake(&mut self, enemies: &mut Enemies, awake: &mut Vec<EnemyId>, id: EnemyId) {
        let Some(bed) = enemies.get_mut(id).and_then(|enemy| enemy.bed.take()) else { return };
        self.sleepers.swap_remove(bed as usize);
        if let Some(moved) =
            self.sleepers.get(bed as usize).and_then(|sleeper| enemies.get_mut(sleeper.id))
        {
            moved.bed = Some(bed);
        }
        awake.push(id);
    }
}
