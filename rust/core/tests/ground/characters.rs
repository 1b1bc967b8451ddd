//! Solid characters, as walks and attacks meet them.

use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::ground::Cylinder;
use enemy_attacks_core::sandbox::Level;
use glam::DVec3;
use serde_json::{Value, json};

use crate::chase::{Chase, SHAPES, TICK, point, spawn};

const PLAYER: DVec3 = DVec3::new(0.0, 0.0, 5.0);

fn with_character(base: DVec3, radius: f64) -> Level {
    Level::flat().with_character(Cylinder { base, height: 1.8, radius })
}

fn hits(chase: &Chase) -> usize {
    chase.sandbox.log.iter().filter(|entry| entry.outcome == Some(Outcome::Hit)).count()
}

/// After one attack of `row`, from the origin.
fn attack(level: Level, shape: (f64, f64), row: &Value) -> Chase {
    let mut spawn = spawn(shape, &json!({"attacks": [row]}), DVec3::ZERO);
    spawn.controls.autonomous = false;
    let mut chase = Chase::of(level, spawn, PLAYER);
    assert!(chase.sandbox.fight.start_attack(chase.id, None));
    chase.sandbox.run(5.0, 1.0 / TICK);
    chase
}

#[test]
fn a_lunge_stops_at_a_solid_target_and_hits_it_whatever_its_reach() {
    for shape @ (radius, _) in SHAPES {
        for (girth, reach) in [(0.4, 2.0), (0.5, 0.1), (1.2, 0.5)] {
            let row = json!({"kind": "lunge", "max_range": 9, "hit_reach": reach});
            let chase = attack(with_character(PLAYER, girth), shape, &row);
            let gap = PLAYER.z - chase.enemy().feet().z - radius - girth;
            assert!((0.0..0.02).contains(&gap), "{shape:?} stops {gap} from a radius of {girth}");
            assert_eq!(hits(&chase), 1, "{shape:?} with a reach of {reach}");
        }
    }
}

#[test]
fn a_bystander_stops_a_lunge_and_neither_a_charge_nor_a_leap() {
    for (kind, is_stopped) in [("lunge", true), ("charge", false), ("leap", false)] {
        let row = json!({"kind": kind, "max_range": 9, "hit_reach": 1});
        let chase = attack(with_character(point(0.2, 0.0, 2.0), 0.4), (0.5, 2.0), &row);
        assert_eq!(
            (chase.enemy().feet().z < 2.0, hits(&chase) == 0),
            (is_stopped, is_stopped),
            "{kind}"
        );
    }
}

#[test]
fn it_walks_round_a_bystander() {
    let bystander = point(0.2, 0.0, 3.0);
    let level = with_character(bystander, 0.4);
    let mut chase = Chase::new(level, (0.5, 2.0), DVec3::ZERO, point(0.0, 0.0, 9.0));
    let arrives = (0..600).any(|_| {
        assert!(chase.enemy().feet().distance(bystander) > 0.9);
        chase.arrives_within(1.5 * TICK)
    });
    assert!(arrives);
}

#[test]
fn a_bystander_who_fills_a_corridor_does_not_keep_it_from_its_target() {
    for aside in [0.0, 0.1] {
        let level = [-1.0, 1.0]
            .into_iter()
            .fold(with_character(point(aside, 0.0, 3.0), 0.4), |level, side| {
                level.with_block(point(side * 0.6, 0.0, -50.0), point(side, 3.0, 50.0))
            });
        assert!(
            Chase::new(level, (0.5, 2.0), DVec3::ZERO, point(0.0, 0.0, 9.0)).arrives_within(10.0)
        );
    }
}
