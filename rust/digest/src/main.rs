//! Fights the whole bestiary, and prints a digest of every event and of each bit of every position.
//! The one argument is the seed.

use std::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::Sandbox;
use enemy_attacks_core::table::Table;
use glam::DVec3;

const TABLE: &[u8] = include_bytes!("../../../data/enemy_attacks.json");
const RATE: f64 = 60.0;
const TICKS: u32 = 3600;
const IN_A_ROW: u64 = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).ok_or("give a seed")?.parse()?;
    let mut sandbox = bestiary(seed)?;
    let mut digest = DefaultHasher::new();
    for _ in 0..TICKS {
        sandbox.step(1.0 / RATE);
        for (_, enemy) in sandbox.fight.awake() {
            let pose = enemy.position().to_array().into_iter().chain(enemy.facing().to_array());
            pose.for_each(|number| digest.write(&number.to_le_bytes()));
        }
    }
    // As text, which prints a float exactly and does not depend on the width of `usize`.
    digest.write(format!("{:?}", sandbox.log).as_bytes());
    let contacts = sandbox.log.iter().filter(|line| line.outcome.is_some()).count();
    println!("{:016x} ({} events, {contacts} contacts)", digest.finish(), sandbox.log.len());
    Ok(())
}

/// One of each enemy, on a grid round a player.
fn bestiary(seed: u64) -> Result<Sandbox, &'static str> {
    let table = Table::parse(TABLE).value.ok_or("the demo's table has errors")?;
    let mut sandbox = Sandbox::default();
    sandbox.add_player(DVec3::new(7.0, 0.0, 8.0));
    for (index, id) in (0..).zip(table.enemies.keys()) {
        let stats = Stats { id: id.clone(), detection_range: 30.0, ..Stats::default() };
        let kit = Arc::new(Kit::new(&table, stats, Rig::default()));
        let place = DVec3::new((index % IN_A_ROW) as f64, 0.0, (index / IN_A_ROW) as f64) * 3.0;
        sandbox.fight.add(Spawn::new(kit, place, seed.wrapping_add(index)));
    }
    Ok(sandbox)
}
