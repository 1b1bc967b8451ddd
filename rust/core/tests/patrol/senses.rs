use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{Event, State};

use crate::level::{Level, assert_near, outline, standing};

fn notices(logic: &str, difficulty: Difficulty, x: f64, y: f64) -> bool {
    let mut level = Level::flat(logic, r#"{"stationary": true}"#);
    level.difficulty = difficulty;
    level.add_target(x, y);
    level.tick();
    level.guard.state() == State::Alert
}

#[test]
fn sight_is_a_box_in_front() {
    let sees = |x, y| notices("officer", Difficulty::Normal, x, y);
    assert!(sees(6.24, 0.0) && !sees(6.26, 0.0));
    assert!(sees(3.0, -1.49) && !sees(3.0, -1.51));
    assert!(!sees(-0.3, 0.0));
}

#[test]
fn hearing_is_a_box_all_round() {
    assert!(notices("captain", Difficulty::Normal, -4.24, 0.0));
    assert!(!notices("captain", Difficulty::Normal, -4.26, 0.0));
}

#[test]
fn a_harder_game_sees_farther() {
    assert!(notices("officer", Difficulty::SuperHard, 9.2, 0.0));
    assert!(!notices("officer", Difficulty::Hard, 9.2, 0.0));
}

#[test]
fn the_alert_stands_still_for_its_duration() {
    let mut level = Level::flat("officer", "{}").with_target(5.0);
    level.until(|level| level.guard.state() == State::Chase);
    assert_near(level.time, 0.3, 1.0 / 60.0);
    assert_near(level.feet().x, 0.0, 2.5 / 60.0);
}

#[test]
fn it_patrols_again_once_its_memory_of_the_target_ends() {
    for (logic, memory) in [("officer", 0.0), ("captain", 1.5)] {
        let mut level = Level::flat(logic, "{}").with_target(6.0);
        level.run(0.5);
        level.targets[0].bounds = standing(100.0, 0.0);
        level.run(3.0);
        let gave_up = level.times(|it| *it == Event::StateChanged(State::Chase, State::Patrol));
        assert_near(gave_up[0], 0.5 + memory, 2.0 / 60.0);
    }
}

#[test]
fn an_order_sends_it_after_a_target_that_it_cannot_sense() {
    let mut level = Level::flat("officer", "{}").with_target(-20.0);
    level.with_world(|guard, world| guard.alert(None, world));
    level.until(|level| !level.hits().is_empty());
    assert_near(level.feet().x, -18.25, 0.1);
}

#[test]
fn a_wall_blocks_sight_only_if_it_needs_a_line_and_never_hearing() {
    let notices = |overrides: &str, wall: f64| {
        let mut level = Level::flat("sentry", overrides).with_target(4.0);
        level.lines.solid.extend(outline(&[(2.0, 0.0), (2.0, -wall)]));
        level.tick();
        level.guard.state() == State::Alert
    };
    assert!(notices("{}", 3.0));
    assert!(!notices(r#"{"needs_line": true}"#, 3.0));
    assert!(notices(r#"{"needs_line": true}"#, 0.75), "a head shows over a low wall");
    assert!(notices(r#"{"needs_line": true, "hearing": {"width": 10}}"#, 3.0));
}
