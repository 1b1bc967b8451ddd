//! One enemy that runs at a player who stands still.

use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::{Enemy, Spawn};
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::ground::Body;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::{Level, Sandbox};
use enemy_attacks_core::table::Table;
use glam::DVec3;
use serde_json::{Value, json};

pub const TICK: f64 = 1.0 / 60.0;
/// Radius and height: tiny, thin, usual, tall, round, squat and giant.
pub const SHAPES: [(f64, f64); 7] =
    [(0.15, 0.4), (0.2, 1.7), (0.5, 2.0), (0.35, 2.6), (0.6, 1.2), (1.0, 0.8), (1.4, 4.5)];

pub fn point(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub fn spawn((radius, height): (f64, f64), entry: &Value, at: DVec3) -> Spawn {
    let table = Table::parse(json!({"enemies": {"it": entry}}).to_string().as_bytes());
    let stats = Stats {
        id: "it".into(),
        detection_range: 60.0,
        collision_radius: radius,
        ..Stats::default()
    };
    let kit = Kit::new(&table.value.expect("a table"), stats, Rig::default());
    let mut spawn = Spawn::new(Arc::new(kit), at, 1);
    spawn.controls.body = Body { radius, height, ..Body::default() };
    spawn
}

pub struct Chase {
    pub sandbox: Sandbox,
    pub id: EnemyId,
    goal: DVec3,
    /// The lowest that its feet have been.
    pub lowest: f64,
}

impl Chase {
    pub fn new(level: Level, shape: (f64, f64), from: DVec3, goal: DVec3) -> Self {
        Self::of(level, spawn(shape, &json!({}), from), goal)
    }

    pub fn of(level: Level, spawn: Spawn, goal: DVec3) -> Self {
        let mut sandbox = Sandbox { level, ..Sandbox::default() };
        sandbox.add_player(goal);
        let lowest = spawn.position.y;
        Self { id: sandbox.fight.add(spawn), sandbox, goal, lowest }
    }

    pub fn enemy(&self) -> &Enemy {
        self.sandbox.fight.enemy(self.id).expect("it is in the fight")
    }

    /// Whether it comes within 2.1 m of the player in `seconds`.
    pub fn arrives_within(&mut self, seconds: f64) -> bool {
        (0..(seconds / TICK) as u32).any(|_| {
            self.sandbox.step(TICK);
            self.lowest = self.lowest.min(self.enemy().feet().y);
            self.enemy().feet().distance(self.goal) < 2.1
        })
    }
}
