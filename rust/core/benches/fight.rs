//! One tick of the core alone, on a flat floor: `cargo bench -p enemy-attacks-core`.

use std::sync::Arc;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::fight::Settings;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::Sandbox;
use enemy_attacks_core::table::Table;
use glam::DVec3;

const TABLE: &[u8] = include_bytes!("../../../data/enemy_attacks.json");
const TICKS: u64 = 60;

/// The whole bestiary on a grid round one player, a few seconds into the fight.
fn crowd(count: u64, detection_range: f64, settings: Settings) -> Sandbox {
    let table = Table::parse(TABLE).value.expect("the table is sound");
    let kit = |id: &String| Stats { id: id.clone(), detection_range, ..Stats::default() };
    let kits: Vec<_> = table
        .enemies
        .keys()
        .map(|id| Arc::new(Kit::new(&table, kit(id), Rig::default())))
        .collect();
    let mut sandbox = Sandbox::default();
    let side = count.isqrt();
    sandbox.add_player(DVec3::new(1.0, 0.0, 1.0) * (side as f64 + 0.5));
    *sandbox.fight.settings_mut() = settings;
    for (index, kit) in (0..count).zip(kits.iter().cycle()) {
        let place = DVec3::new((index % side) as f64, 0.0, (index / side) as f64) * 2.0;
        sandbox.fight.add(Spawn::new(kit.clone(), place, index));
    }
    sandbox.run(4.0, 60.0);
    sandbox.log.clear();
    sandbox
}

fn ticks(criterion: &mut Criterion) {
    let usual = Settings::default();
    let cases = [
        ("engaged", 100, 1e3, usual),
        ("engaged", 1_000, 1e3, usual),
        ("engaged", 10_000, 1e3, usual),
        ("taking turns", 1_000, 1e3, Settings { max_attackers: 2, ..usual }),
        ("mostly asleep", 10_000, 5.0, Settings { sleep_distance: 5.0, ..usual }),
    ];
    let mut group = criterion.benchmark_group("enemy ticks");
    group.sample_size(10);
    for (name, count, detection_range, settings) in cases {
        group.throughput(Throughput::Elements(count * TICKS));
        group.bench_function(BenchmarkId::new(name, count), |bencher| {
            let sandbox = crowd(count, detection_range, settings);
            bencher.iter_batched_ref(
                || sandbox.clone(),
                |copy| copy.run(TICKS as f64 / 60.0, 60.0),
                BatchSize::LargeInput,
            );
        });
    }
}

fn loading(criterion: &mut Criterion) {
    criterion.bench_function("reading the bestiary's table", |bencher| {
        bencher.iter(|| Table::parse(TABLE))
    });
}

criterion_group!(benches, ticks, loading);
criterion_main!(benches);
