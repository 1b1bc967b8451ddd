//! Each archetype, by measures that the baseline fails.
//!
//! The default stats give a slow pace of 1.5 m/s, a fast one of 4.5, and a charge ring of 4 m.
//! `standoff_range` is 6 m.

mod approach;
mod baseline;
mod berserk;
mod displays;
mod general;
mod keep_distance;
mod lurkers;
mod manual;
mod opt_in;
mod tank;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;

/// An enemy of `archetype` with these attacks, whose rig has `clips` of 1 s and an `stt` of 1.2 s.
fn enemy(archetype: &str, attacks: Value, clips: &[&str]) -> Setup {
    let clips: Vec<_> = clips.iter().map(|&name| (name, 1.0)).collect();
    Setup::attacks(attacks).archetype(archetype).clips(&clips).clips(&[("stt", 1.2)])
}

fn gun() -> Value {
    json!([{"kind": "projectile", "max_range": 12}])
}

/// `measure` holds for `setup`, and not for the baseline with the same rig, stats and attacks.
#[track_caller]
fn assert_unlike_baseline(setup: Setup, measure: fn(&Setup)) {
    assert_unlike(setup.clone().archetype("simple_melee"), setup, measure);
}

/// `measure` holds for `setup` whatever its luck, and not for `other`.
#[track_caller]
fn assert_unlike(other: Setup, setup: Setup, measure: fn(&Setup)) {
    for seed in 1..=4 {
        measure(&setup.clone().seed(seed));
    }
    // It must fail by the measure, and not by a fault in its table.
    other.kit();
    let outcome = catch_unwind(AssertUnwindSafe(|| measure(&other)));
    assert!(outcome.is_err(), "the measure does not tell the two apart");
}

/// A moment of an enemy that is past its display, and finds the player `distance` away.
fn engaged_at(setup: &Setup, distance: f64) -> Duel {
    let mut duel = setup.stalk(3.0);
    duel.run(1.0).hurt(1.0);
    let place = duel.last().position + at(0.0, distance);
    duel.move_player(place).until(Saw::Became(State::Chasing)).run(0.15).forget().run(0.15);
    duel
}
