//! What holds for any attack, whatever its numbers and whatever the game does meanwhile.

mod bookkeeping;
mod events;
mod extremes;
mod liveness;
mod repeatability;
mod resolutions;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::support::*;

const RATES: [f64; 6] = [10.0, 24.0, 30.0, 60.0, 144.0, 240.0];

/// `cases` runs, and the same ones every time.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0xE7A);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A row of any kind, with numbers that a designer might give it.
fn row() -> impl Strategy<Value = Value> {
    let techniques = ["barta", "gibarta", "rabarta"].map(|tech| json!({"tech": tech}));
    let delivery =
        select([KINDS.map(|kind| json!({"kind": kind})).to_vec(), techniques.to_vec()].concat());
    let window = (0.0..1.0, prop_oneof![Just(0.0), 0.0..0.05, 0.0..1.0]);
    let shape = (0.2..6.0, 5.0..180.0, 1.0..80.0);
    let band = (prop_oneof![Just(0.0), 0.0..7.0], prop_oneof![0.0..0.1, 0.0..8.0, 2.0..8.0]);
    let extras = subsequence(
        vec![
            json!({"missile_waves": true}),
            json!({"stop_on_hit": false}),
            json!({"overshoot": 1.5}),
            json!({"windup_clips": ["dmg", "missing"]}),
            json!({"recovery_clip": "dmg", "recovery_vulnerable_mult": 2}),
            json!({"animation_speed": 2.7}),
            json!({"telegraph_hold": 0.13}),
            json!({"cooldown": 4.3}),
        ],
        0..=4,
    );
    (delivery, window, shape, band, extras).prop_map(
        |(delivery, (opens, lasts), (reach, angle, speed), (min, depth), extras)| {
            let numbers = json!({
                "windup_frac": opens, "damage_end_frac": f64::min(opens + lasts, 1.0),
                "hit_reach": reach, "hit_half_angle_deg": angle, "projectile_speed": speed,
                "min_range": min, "max_range": min + depth,
            });
            extras.into_iter().fold(merged(delivery, numbers), merged)
        },
    )
}

/// An enemy of any archetype and difficulty, with up to three attacks and any opt-in rules.
fn enemy() -> impl Strategy<Value = Setup> {
    let switches = subsequence(vec!["hops", "plays_dead", "warps", "burrows", "backsteps"], 0..=2);
    let rows = prop::collection::vec(row(), 1..=3);
    (rows, select(archetypes()), switches, select(&Difficulty::ALL[..]), any::<u64>()).prop_map(
        |(rows, archetype, switches, difficulty, seed)| {
            let fsm = switches.into_iter().map(|switch| (switch, true)).collect();
            Setup::attacks(rows.into())
                .archetype(&archetype)
                .fsm(fsm)
                .difficulty(difficulty)
                .seed(seed)
        },
    )
}

fn place(within: f64) -> impl Strategy<Value = DVec3> {
    (-within..within, -within..within).prop_map(|(x, z)| at(x, z))
}

fn rate() -> impl Strategy<Value = f64> {
    select(&RATES[..])
}
