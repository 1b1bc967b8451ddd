//! Sight, hearing and memory; posts and routes; and the reasons that an enemy gives.

mod noticing;
mod posts;
mod reasons;

use enemy_attacks_core::enemy::{Enemy, Errand};
use enemy_attacks_core::fight::{EnemyId, Notice};
use enemy_attacks_core::sandbox::Note;

use crate::support::*;

/// The baseline with these `senses`, standing at its post.
fn watcher(senses: Value) -> Setup {
    Setup::plain().entry(json!({"senses": senses})).fsm(json!({"wander_radius": 0}))
}

/// An enemy with no one near.
fn alone(setup: &Setup) -> Duel {
    setup.meet(500.0)
}

fn make_noise(duel: &mut Duel, place: DVec3, radius: f64) -> &mut Duel {
    assert!(duel.sandbox.fight.make_noise(place, radius));
    duel.run(TICK)
}

#[track_caller]
fn wait_for(duel: &mut Duel, holds: impl Fn(&Enemy) -> bool) -> f64 {
    let began = duel.now();
    while !holds(duel.enemy()) {
        assert!(duel.now() < began + 60.0, "waited in vain, at {}", duel.enemy().position());
        duel.step();
    }
    duel.now() - began
}

fn other(duel: &Duel, id: EnemyId) -> &Enemy {
    duel.sandbox.fight.enemy(id).expect("it is in the fight")
}

/// What it has told of its target: true for noticing one, and false for losing it.
fn told(duel: &Duel) -> Vec<bool> {
    let own = duel.sandbox.notes.iter().filter(|it| it.enemy == duel.id);
    own.filter_map(|it| match it.what {
        Note::Notice(Notice::TargetNoticed(_)) => Some(true),
        Note::Notice(Notice::TargetLost) => Some(false),
        _ => None,
    })
    .collect()
}
