//! Packs of enemies round one player, who stands at the origin.

use std::f64::consts::TAU;
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::{Enemy, Spawn, State};
use enemy_attacks_core::fight::{EnemyId, Happening};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::Sandbox;
use enemy_attacks_core::table::Table;
use glam::DVec3;

pub const TICK: f64 = 1.0 / 60.0;

pub struct Pack {
    pub sandbox: Sandbox,
    pub player: TargetId,
    pub ids: Vec<EnemyId>,
}

pub fn baseline() -> Vec<Arc<Kit>> {
    vec![kit(&Table::default(), "")]
}

/// One kit for each enemy of the project's own table.
pub fn bestiary() -> Vec<Arc<Kit>> {
    let table = Table::parse(include_bytes!("../../../../data/enemy_attacks.json"))
        .value
        .expect("the table is sound");
    table.enemies.keys().map(|id| kit(&table, id)).collect()
}

fn kit(table: &Table, id: &str) -> Arc<Kit> {
    let stats =
        Stats { id: id.into(), model_id: id.into(), detection_range: 40.0, ..Stats::default() };
    Arc::new(Kit::new(table, stats, Rig::default()))
}

/// `count` places evenly round the origin.
pub fn ring(count: usize, radius: f64) -> impl Iterator<Item = DVec3> {
    (0..count)
        .map(move |index| TAU * index as f64 / count as f64)
        .map(move |angle| DVec3::new(angle.cos(), 0.0, angle.sin()) * radius)
}

impl Pack {
    pub fn new(kits: &[Arc<Kit>], places: impl IntoIterator<Item = DVec3>) -> Self {
        let mut sandbox = Sandbox::default();
        let player = sandbox.add_player(DVec3::ZERO);
        let spawns = kits
            .iter()
            .cycle()
            .zip(places)
            .zip(1..)
            .map(|((kit, place), seed)| Spawn::new(kit.clone(), place, seed));
        let ids = spawns.map(|spawn| sandbox.fight.add(spawn)).collect();
        Self { sandbox, player, ids }
    }

    pub fn run(&mut self, seconds: f64) {
        self.sandbox.run(seconds, 1.0 / TICK);
    }

    pub fn enemy(&self, index: usize) -> &Enemy {
        self.sandbox.fight.enemy(self.ids[index]).expect("it is in the fight")
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Enemy> {
        self.ids.iter().filter_map(|&id| self.sandbox.fight.enemy(id))
    }

    pub fn attackers(&self) -> Vec<EnemyId> {
        let attacks = |id: &EnemyId| {
            self.sandbox.fight.enemy(*id).is_some_and(|enemy| enemy.state() == State::Attacking)
        };
        self.ids.iter().copied().filter(attacks).collect()
    }

    /// How many attacks each enemy has started.
    pub fn turns(&self) -> Vec<usize> {
        let started = || {
            self.sandbox
                .log
                .iter()
                .filter(|line| matches!(line.event.what, Happening::AttackStarted(_)))
        };
        self.ids.iter().map(|&id| started().filter(|line| line.event.enemy == id).count()).collect()
    }

    /// Runs for `seconds`, and returns the most that were attacking at once.
    pub fn most_attackers(&mut self, seconds: f64) -> usize {
        let counts = (0..(seconds / TICK) as usize).map(|_| {
            self.sandbox.step(TICK);
            self.attackers().len()
        });
        counts.max().unwrap_or(0)
    }

    pub fn move_player(&mut self, to: DVec3) {
        self.sandbox
            .fight
            .targets_mut()
            .get_mut(self.player)
            .expect("it is in the fight")
            .position = to;
    }
}
