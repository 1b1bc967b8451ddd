//! The ground that is marked before a cast or a hit.

use std::sync::Arc;

use enemy_attacks_core::Shape;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;
use glam::DVec3;

use crate::support::*;

fn casting(technique: serde_json::Value) -> Setup {
    Setup::attack(json!({"kind": "none", "max_range": 10, "events": [{"at": 0.5, "cast": "it"}]}))
        .sections(json!({"techniques": {"it": technique}}))
}

#[test]
fn a_ring_of_bolts_is_marked_along_each_bolt_and_not_in_the_gaps() {
    let mut duel = casting(json!({"bolts": 5, "spread_deg": 72})).swing(6.0);
    let marks = duel.run(0.5).enemy().marks();
    let is_marked = |degrees| marks.iter().any(|mark| mark.touches(bearing(degrees, 6.0), 0.0));
    assert!([0.0, 72.0, 144.0, -72.0, -144.0].into_iter().all(is_marked));
    assert!(![36.0, 108.0, 180.0].into_iter().any(is_marked));
}

#[test]
fn a_cast_at_the_target_is_marked_at_its_feet_and_not_at_its_origin() {
    let mut duel = casting(json!({"shape": "pool", "origin": "target"})).stalk(6.0);
    duel.move_player(DVec3::new(0.0, 1.0, 6.0));
    duel.sandbox.fight.targets_mut().set_build(duel.player, 2.0, 1.0);
    duel.run(0.1).start_attack(None);
    assert_eq!(duel.run(0.3).enemy().marks()[0].apex, at(0.0, 6.0));
}

#[test]
fn a_shots_mark_runs_up_to_a_target_above() {
    for setup in [casting(json!({})), Setup::attack(json!({"kind": "projectile", "max_range": 10}))]
    {
        let mut duel = setup.fsm(json!({"stationary": true})).stalk(6.0);
        duel.move_player(DVec3::new(0.0, 3.0, 6.0)).run(0.1).start_attack(None);
        let mark = duel.run(0.3).enemy().marks()[0];
        assert!(mark.point(mark.facing * 6.0).abs_diff_eq(DVec3::new(0.0, 3.0, 6.0), 1e-6));
    }
}

#[test]
fn a_hazard_is_marked_cold_through_its_delay_and_then_hot() {
    let mut duel = casting(json!({"shape": "pool", "delay": 1, "radius": 1.5})).swing(6.0);
    for (seconds, readiness, age) in [(1.45, 0.25, 0.0), (1.25, 1.0, 0.5)] {
        let shot = duel.run(seconds).sandbox.fight.shots().next().unwrap();
        let mark = shot.mark().unwrap();
        assert!(matches!(mark.shape, Shape::Arc { arc, .. } if arc.reach == 1.5));
        assert_eq!(mark.is_hot, age > 0.0);
        assert_near(shot.readiness(), readiness, 0.02);
        assert_near(shot.age(), age, 0.02);
    }
}

/// An enemy in the telegraph of a hit whose bone goes through `path`, with a blade of 1 m.
fn swinging(path: Vec<(DVec3, DVec3)>) -> Duel {
    let hit = json!({"shape": "bone", "bone": "hand", "reach": 1, "width": 0.2});
    let setup =
        Setup::attack(json!({"kind": "none", "events": [{"at": 0, "until": 1, "hit": hit}]}));
    let table = Table::parse(setup.table.to_string().as_bytes()).value.unwrap();
    let rig = Rig::new([("atk", 1.0)]).with_bone_path(0, "hand", path);
    let kit = Arc::new(Kit::new(&table, setup.stats.clone(), rig));
    let mut duel = Duel::new(&setup, Spawn::new(kit, DVec3::ZERO, 1), at(0.0, 8.0));
    duel.control(|controls| controls.can_attack = false).start_attack(None);
    duel
}

#[test]
fn a_bones_mark_holds_its_blade_throughout_and_not_the_ground_beside() {
    let thrust = [-1.0, 1.0].map(|z| (DVec3::new(-0.4, 1.0, z), DVec3::Z)).into();
    let way = |step| bearing(f64::from(step) * 10.0, 1.0);
    let swing = (-8..=8).map(|step| (way(step) + DVec3::Y, way(step))).collect();
    for (path, beside) in [(thrust, at(-1.0, 0.5)), (swing, at(1.8, 1.8))] {
        let mut duel = swinging(path);
        let mark = duel.run(0.6).enemy().marks()[0];
        assert!(!mark.touches(beside, 0.0) && duel.enemy().blades().is_empty());
        duel.run(0.1);
        for _ in 0..9 {
            let (ends, radius) = duel.run(0.1).enemy().blades()[0];
            assert!(radius == 0.1 && ends.iter().all(|&end| mark.touches(end, 0.0)), "{ends:?}");
        }
    }
}
