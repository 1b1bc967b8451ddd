use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::patrol::{Event, State};
use proptest::prelude::*;

use crate::level::{Level, assert_near, outline, standing};

fn started(event: &Event) -> bool {
    matches!(event, Event::AttackStarted(_))
}

#[test]
fn it_attacks_from_its_range() {
    let mut level = Level::flat("officer", "{}").with_target(5.0);
    level.until(|level| level.guard.state() == State::Attack);
    assert_near(4.75 - level.feet().x, 1.48, 0.03);
}

#[test]
fn a_target_that_steps_out_and_in_again_is_hit_once() {
    let mut level = Level::flat("officer", "{}").with_target(1.0);
    level.until(|level| !level.hits().is_empty());
    for x in [9.0, 1.0] {
        level.targets[0].bounds = standing(x, 0.0);
        level.run(0.1);
    }
    assert_eq!((level.guard.phase(), level.hits().len()), (Some(Phase::Active), 1));
}

#[test]
fn a_swing_hits_each_target_in_its_box() {
    let mut level = Level::flat("officer", "{}").with_target(1.0).with_target(1.7).with_target(1.8);
    level.run(1.2);
    assert_eq!(level.hits().iter().map(|(hit, _)| hit.target).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn attacks_are_chosen_by_band_and_weight() {
    let attacks = r#"{"attacks": [
        {"id": "often", "weight": 3}, {"id": "seldom"}, {"id": "far", "min_range": 4, "max_range": 5}
    ]}"#;
    let mut level = Level::flat("officer", attacks).with_target(1.0);
    level.run(600.0);
    let count = |id: &str| level.times(|it| *it == Event::AttackStarted(id.into())).len() as f64;
    assert_near(count("often") / (count("often") + count("seldom")), 0.75, 0.05);
    assert_eq!(count("far"), 0.0);
}

#[test]
fn difficulty_changes_the_cadence_and_not_the_damage() {
    for (difficulty, cadence) in Difficulty::ALL.into_iter().zip([2.0, 1.6, 1.3]) {
        let overrides = r#"{"attack_cooldown": 2, "damage_mult": 1.5}"#;
        let mut level = Level::flat("officer", overrides).with_target(1.0);
        level.difficulty = difficulty;
        level.run(3.0);
        assert_near(level.times(started)[1] - level.times(started)[0], cadence, 1.0 / 60.0);
        assert_eq!(level.hits()[0].0.damage, 15);
    }
}

#[test]
fn a_crowded_target_is_not_attacked() {
    let mut level = Level::flat("officer", "{}").with_target(1.0);
    level.targets[0].crowded = true;
    level.run(3.0);
    assert_eq!((level.guard.state(), level.times(started)), (State::Chase, vec![]));
}

#[test]
fn a_touch_hurts_once_an_interval() {
    let mut level = Level::flat("rat", r#"{"attacks": [], "stationary": true}"#).with_target(0.3);
    level.run(2.5);
    assert_eq!(level.hits().iter().map(|(hit, _)| hit.damage).collect::<Vec<_>>(), [3, 3, 3]);
}

fn fast_shot(prepare: impl FnOnce(&mut Level)) -> Level {
    let shot = r#"{"attacks": [{"kind": "projectile", "max_range": 7, "projectile_speed": 60}]}"#;
    let mut level = Level::flat("sentry", shot).with_target(4.0);
    level.rate = 10.0;
    level.until(|level| level.guard.state() == State::Attack);
    prepare(&mut level);
    level.until(|level| !level.impacts.is_empty());
    level
}

#[test]
fn a_fast_shot_skips_neither_a_target_nor_a_wall_nor_its_range() {
    let outcome = |level: Level| (level.impacts[0], level.hits().len());
    assert_eq!(outcome(fast_shot(|_| {})), ("contact", 1));
    let wall = outline(&[(3.0, 0.0), (3.0, -2.0)]);
    assert_eq!(outcome(fast_shot(|level| level.lines.solid.extend(wall))), ("wall", 0));
    let past = standing(7.4, 0.0);
    assert_eq!(outcome(fast_shot(|level| level.targets[0].bounds = past)), ("range", 0));
}

#[test]
fn a_lob_lands_where_the_target_stood() {
    for (moves_to, hits) in [(4.0, 1), (5.2, 1), (5.3, 0)] {
        let mut level = Level::flat("rat", "{}").with_target(4.0);
        level.until(|level| !level.shots.is_empty());
        let released = level.time;
        level.targets[0].bounds = standing(moves_to, 0.0);
        level.until(|level| !level.impacts.is_empty());
        assert_near(level.time - released, 0.9, 1.0 / 60.0);
        assert_eq!((level.impacts[0], level.hits().len()), ("landed", hits));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_swing_ends_and_hits_once_on_its_active_frames(
        rate in 10..=240_u32,
        first in 0..8_usize,
        more in 0..8_usize,
        tier in 0..3_usize,
    ) {
        let last = (first + more).min(7);
        let overrides = format!(r#"{{"attacks": [{{"active_frames": [{first}, {last}]}}]}}"#);
        let mut level = Level::flat("officer", &overrides).with_target(1.0);
        (level.rate, level.difficulty) = (rate.into(), Difficulty::ALL[tier]);
        level.watch(5.0, |level| {
            if level.guard.state() == State::Attack {
                let shows_active = (first..=last).contains(&level.guard.pose().frame);
                assert_eq!(level.guard.phase() == Some(Phase::Active), shows_active);
            }
        });
        level.targets.clear();
        let opened = level.times(|it| matches!(it, Event::WindowOpened(_))).len();
        prop_assert!(opened >= 4);
        prop_assert_eq!(level.hits().len(), opened);
        prop_assert!(level.hits().iter().all(|(_, noted)| noted.frame == first));

        level.run(1.0);
        let finished = level.times(|it| matches!(it, Event::AttackFinished(_)));
        prop_assert_eq!(finished.len(), level.times(started).len());
    }
}
