use enemy_attacks_core::patrol::Guard;
use glam::dvec2;
use proptest::prelude::*;

use crate::level::{BODY, Level, TILE, assert_near, kit, outline, standing};

/// How far left and right the guard's centre went, and how often it turned.
struct Beat {
    left: f64,
    right: f64,
    turns: u32,
}

fn pace(level: &mut Level, seconds: f64) -> Beat {
    let mut beat = Beat { left: f64::MAX, right: f64::MIN, turns: 0 };
    let mut faced_left = level.guard.faces_left();
    level.watch(seconds, |level| {
        assert!(level.guard.floor().is_some(), "fell at {}", level.feet());
        (beat.left, beat.right) = (beat.left.min(level.feet().x), beat.right.max(level.feet().x));
        beat.turns += u32::from(level.guard.faces_left() != faced_left);
        faced_left = level.guard.faces_left();
    });
    beat
}

#[track_caller]
fn assert_paces(level: &mut Level, left: f64, right: f64) {
    let beat = pace(level, 60.0);
    let gaps = [beat.left - BODY.x / 2.0 - left, right - beat.right - BODY.x / 2.0];
    assert!(gaps.iter().all(|gap| (-0.07..0.3).contains(gap)), "stopped {gaps:?} from the ends");
}

#[test]
fn it_turns_at_ledges() {
    assert_paces(&mut Level::on(&[(-2.5, 0.0), (2.5, 0.0)]), -2.5, 2.5);
}

#[test]
fn it_turns_at_walls() {
    let mut level = Level::flat("officer", "{}");
    level.lines.solid.extend(outline(&[(-2.0, 0.0), (-2.0, -0.5)]));
    level.lines.solid.extend(outline(&[(3.0, -0.8), (3.0, -3.0)]));
    assert_paces(&mut level, -2.0, 3.0);
}

#[test]
fn it_walks_up_and_down_slopes_and_turns_at_a_cliff() {
    let hill = [(-1.0, 0.0), (1.0, 0.0), (2.732, -1.0), (4.0, -1.0), (6.0, 1.0), (8.0, 1.0)];
    let mut level = Level::on(&[&hill[..], &[(9.0, -2.0)]].concat());
    assert_paces(&mut level, -1.0, 8.0);
}

#[test]
fn one_way_platforms_are_floors_and_no_walls() {
    let mut level = Level::on(&[(-1.0, 0.0), (2.0, 0.0)]);
    level.lines.one_way = outline(&[(2.0, 0.0), (5.0, 0.0)]);
    level.lines.one_way.extend(outline(&[(3.0, -0.6), (4.0, -0.6)]));
    assert_paces(&mut level, -1.0, 5.0);
}

#[test]
fn it_keeps_within_its_bounds() {
    let mut level = Level::flat("officer", "{}");
    level.guard.set_patrol_bounds(Some(1.0), Some(2.0));
    let beat = pace(&mut level, 20.0);
    assert_near(beat.left, -1.0, 1e-6);
    assert_near(beat.right, 2.0, 1e-6);
}

#[test]
fn it_walks_at_the_tables_speed() {
    let mut level = Level::flat("officer", r#"{"patrol_speed": 2.25}"#);
    level.run(4.0);
    assert_near(level.feet().x, 9.0, 1e-6);
}

#[test]
fn it_falls_to_the_floor_from_where_it_was_put() {
    let mut level = Level::flat("officer", "{}");
    level.guard = Guard::new(kit("officer", "{}"), standing(0.0, -40.0), false, 1);
    level.rate = 10.0;
    level.until(|level| level.guard.floor().is_some());
    assert_near(level.feet().y, 0.0, 1e-6);
}

#[test]
fn a_chase_stops_at_a_ledge() {
    let mut level = Level::on(&[(-2.0, 0.0), (2.0, 0.0)]).with_target(5.0);
    assert_near(pace(&mut level, 10.0).right, 1.65, 0.15);
    assert!(level.hits().is_empty());
}

#[test]
fn a_knockback_stops_at_a_ledge() {
    let mut level = Level::on(&[(-2.0, 0.0), (2.0, 0.0)]);
    level.tick();
    level.guard.take_hit(1, dvec2(100.0 * TILE, 0.0));
    assert_near(pace(&mut level, 0.3).right, 1.65, 0.15);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_any_ledge_it_stays_up_and_turns_at_most_twice_a_second(
        half_width in 0.05..3.0_f64,
        speed in 0.1..40.0_f64,
        rate in 10..=240_u32,
    ) {
        let mut level = Level::flat("officer", &format!(r#"{{"patrol_speed": {speed}}}"#));
        level.lines.solid = outline(&[(-half_width, 0.0), (half_width, 0.0)]);
        level.rate = rate.into();
        prop_assert!(pace(&mut level, 10.0).turns <= 20);
    }
}
