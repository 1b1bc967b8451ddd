use glam::dvec2;

use crate::level::{BODY, Level, TILE, assert_near, outline};

const JUMPER: &str =
    r#"{"jump_height": 2, "jump_distance": 3, "hearing": {"width": 40, "height": 20}}"#;

/// Ground that ends at x = 2, and goes on `gap` tiles farther at `y`, with a target on it.
fn across(gap: f64, y: f64) -> Level {
    let mut level = Level::flat("officer", JUMPER);
    let far = 2.0 + gap;
    let pit = if gap > 0.0 { 99.0 } else { y };
    level.lines.solid =
        outline(&[(-5.0, 0.0), (2.0, 0.0), (2.0, pit), (far, pit), (far, y), (20.0, y)]);
    level.add_target(12.0, y);
    level
}

#[test]
fn it_jumps_what_is_within_its_limits_and_stays_before_what_is_not() {
    let within =
        [(0.0, -2.0), (0.0, -1.0), (0.0, 2.0), (1.0, 0.0), (3.0, 0.0), (2.0, -2.0), (3.0, 2.0)];
    let beyond = [(0.0, -2.5), (0.0, 2.5), (3.6, 0.0), (2.0, -3.0)];
    for rate in [10.0, 60.0, 240.0] {
        for (gap, y) in within.into_iter().chain(beyond) {
            let mut level = Level { rate, ..across(gap, y) };
            level.watch(10.0, |it| {
                let is_in_far_side =
                    it.feet().x + BODY.x * 0.4 > 2.0 + gap && it.feet().y > y + 0.1;
                assert!(!is_in_far_side, "{gap}, {y}: in the ground at {}", it.feet());
            });
            let crosses = within.contains(&(gap, y));
            assert_eq!(!level.hits().is_empty(), crosses, "{gap}, {y} at {rate} Hz");
            assert_near(level.feet().y, if crosses { y } else { 0.0 }, 1e-6);
        }
    }
}

#[test]
fn it_does_not_jump_on_patrol_nor_out_of_its_bounds() {
    let (mut alone, mut bounded) = (across(1.0, 0.0), across(1.0, 0.0));
    alone.targets.clear();
    bounded.guard.set_patrol_bounds(None, Some(2.5));
    for mut level in [alone, bounded] {
        level.watch(10.0, |it| assert!(it.feet().x < 2.0 && it.feet().y.abs() < 1e-6));
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_to_its_target() {
    let mut level = Level::flat("officer", JUMPER);
    level.lines.one_way = outline(&[(3.0, -2.0), (8.0, -2.0)]);
    level.add_target(6.0, -2.0);
    level.until(|it| it.hits().len() == 1);
    assert_near(level.feet().y, -2.0, 1e-6);
}

#[test]
fn it_walks_up_a_slope() {
    let mut level = Level::flat("officer", JUMPER);
    level.lines.solid = outline(&[(-5.0, 0.0), (2.0, 0.0), (6.0, -2.0), (20.0, -2.0)]);
    level.add_target(12.0, -2.0);
    level.watch(8.0, |it| assert!(it.guard.floor().is_some(), "in the air at {}", it.feet()));
    assert!(!level.hits().is_empty());
}

#[test]
fn a_hit_in_the_air_does_not_drop_it_into_the_pit() {
    let mut level = across(3.0, 0.0);
    level.until(|it| it.feet().x > 3.0);
    level.guard.take_hit(1, dvec2(-8.0, -8.0) * TILE);
    level.until(|it| it.hits().len() == 1);
    assert_near(level.feet().y, 0.0, 1e-6);
}

#[test]
fn a_door_that_shuts_during_a_jump_stops_it() {
    let mut level = across(3.0, 0.0);
    level.until(|it| it.feet().x > 2.5);
    level.lines.solid.extend(outline(&[(4.0, -9.0), (4.0, 99.0)]));
    level.watch(2.0, |it| assert!(it.feet().x < 4.0));
    assert!(level.feet().y > 2.0, "it falls");
}

#[test]
fn it_crosses_by_a_pillar_that_is_little_wider_than_itself() {
    for tenths in 0..10 {
        let mut level = across(5.0, 0.0);
        let left = 4.0 + f64::from(tenths) / 10.0;
        let right = left + BODY.x * 1.25;
        level.lines.solid.extend(outline(&[
            (left, 99.0),
            (left, 0.0),
            (right, 0.0),
            (right, 99.0),
        ]));
        level.run(10.0);
        assert!(!level.hits().is_empty(), "a pillar at {left}: it is at {}", level.feet());
    }
}
