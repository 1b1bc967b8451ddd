use enemy_attacks_core::patrol::State;
use glam::dvec2;

use crate::level::{BODY, Level, TILE, assert_near, outline};

/// A flyer whose feet are three tiles over the floor. It hears all round.
fn flyer(overrides: &str) -> Level {
    let hears = r#""hearing": {"width": 24, "height": 16}, "sight": {"height": 8}"#;
    let mut level = Level::flat("officer", &format!(r#"{{"flies": true, {hears} {overrides}}}"#));
    level.guard.teleport(dvec2(0.0, -3.0) * TILE);
    level
}

#[test]
fn it_patrols_its_range_at_its_height_with_no_floor_at_all() {
    let mut level = flyer(r#", "fly_range": 2"#);
    level.lines.solid.clear();
    let (mut left, mut right) = (0.0_f64, 0.0_f64);
    level.watch(20.0, |it| {
        assert_near(it.feet().y, -3.0, 0.0);
        (left, right) = (left.min(it.feet().x), right.max(it.feet().x));
    });
    assert_near(left, -2.0, 0.01);
    assert_near(right, 2.0, 0.01);
}

#[test]
fn it_dips_to_strike_and_climbs_again_between_attacks() {
    for rate in [20.0, 60.0, 240.0] {
        let mut level = flyer(r#", "hover_height": 2, "attack_cooldown": 4"#).with_target(5.0);
        level.rate = rate;
        level.until(|it| it.hits().len() == 1);
        let mut highest = 0.0_f64;
        level.watch(10.0, |it| {
            assert!(it.feet().y <= 1e-6, "it is in the floor");
            highest = highest.min(it.feet().y);
        });
        assert_near(highest, -2.0, 0.01);
        assert_eq!(level.hits().len(), 3, "at {rate} Hz");
    }
}

#[test]
fn it_goes_back_to_its_height_when_its_target_has_gone() {
    let mut level = flyer("").with_target(3.0);
    level.until(|it| it.hits().len() == 1);
    level.targets.clear();
    level.run(6.0);
    assert_near(level.feet().y, -3.0, 0.01);
}

#[test]
fn it_flies_over_a_low_wall_and_never_through_one() {
    for (height, gets_there) in [(3.0, true), (30.0, false)] {
        let mut level = flyer("").with_target(9.0);
        level.lines.solid.extend(outline(&[
            (5.0, 0.0),
            (5.0, -height),
            (6.0, -height),
            (6.0, 0.0),
        ]));
        level.watch(12.0, |it| {
            let is_over_it = (it.feet().x - 5.5).abs() < 0.5 + BODY.x * 0.45;
            assert!(!is_over_it || it.feet().y < 0.05 - height, "in the wall at {}", it.feet());
        });
        assert_eq!(!level.hits().is_empty(), gets_there, "{height}: at {}", level.feet());
    }
}

#[test]
fn a_hit_knocks_it_up_or_down_and_a_dead_one_falls() {
    for way in [-1.0, 1.0] {
        let mut level = flyer("");
        level.tick();
        level.guard.take_hit(1, dvec2(0.0, way * 4.0 * TILE));
        level.run(0.3);
        assert_near(level.feet().y, -3.0 + way * 0.6, 0.03);
        level.guard.kill();
        level.run(2.0);
        assert_eq!(level.guard.state(), State::Dead);
        assert_near(level.feet().y, 0.0, 1e-6);
    }
}
