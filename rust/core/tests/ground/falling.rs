//! Leaving the level.

use enemy_attacks_core::enemy::State;
use enemy_attacks_core::sandbox::Level;
use serde_json::json;

use crate::chase::{Chase, point, spawn};

fn idler(level: Level, height: f64, kill_depth: f32) -> Chase {
    let mut spawn = spawn((0.5, 2.0), &json!({}), point(0.0, height, 0.0));
    spawn.controls.body.kill_depth = kill_depth;
    Chase::of(level, spawn, point(0.0, 0.0, 5000.0))
}

#[test]
fn it_dies_its_kill_depth_below_where_it_last_stood_and_falls_no_farther() {
    for depth in [5.0, 50.0, 300.0] {
        let tower = Level::default().with_block(point(-9.0, 0.0, -9.0), point(9.0, 70.0, 9.0));
        let mut chase = idler(tower, 72.0, depth);
        chase.arrives_within(1.0);
        chase.sandbox.level = Level::default();
        chase.arrives_within(15.0);
        assert_eq!(chase.enemy().state(), State::Dead);
        assert!(
            (0.0..1.01).contains(&(70.0 - f64::from(depth) - chase.lowest)),
            "{}",
            chase.lowest
        );
    }
}

#[test]
fn one_that_is_put_in_the_air_dies_only_if_there_is_nothing_below() {
    for (level, state) in [(Level::flat(), State::Idle), (Level::default(), State::Dead)] {
        let mut chase = idler(level, 120.0, 50.0);
        chase.arrives_within(8.0);
        assert_eq!(chase.enemy().state(), state);
    }
}

#[test]
fn a_kill_depth_of_0_never_kills() {
    let mut chase = idler(Level::default(), 0.0, 0.0);
    chase.arrives_within(10.0);
    assert!(chase.enemy().state() == State::Idle && chase.lowest < -400.0);
}
