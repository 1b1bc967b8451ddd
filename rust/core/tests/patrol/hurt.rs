use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::patrol::{Event, State};
use glam::{DVec2, dvec2};

use crate::level::{Level, TILE, assert_near, kit, standing};

#[test]
fn a_hit_gives_iframes() {
    let mut level = Level::flat("officer", "{}");
    assert_eq!(level.guard.take_hit(10, DVec2::ZERO), 10);
    level.run(0.45);
    assert_eq!(level.guard.take_hit(10, DVec2::ZERO), 0);
    level.run(0.05);
    assert_eq!(level.guard.take_hit(10, DVec2::ZERO), 10);
    assert_eq!(level.guard.health(), 10);
}

#[test]
fn a_knockback_goes_as_far_at_any_tick_rate_and_it_turns_to_the_blow() {
    for rate in [10.0, 60.0, 240.0] {
        let mut level = Level::flat("officer", r#"{"patrol_speed": 0}"#);
        level.rate = rate;
        level.guard.take_hit(1, dvec2(10.0, -4.0) * TILE);
        level.run(1.0);
        assert_near(level.feet().x, 1.5, 1e-6);
        assert_near(level.feet().y, 0.0, 1e-6);
        assert!(level.guard.faces_left());
    }
}

#[test]
fn a_hit_in_the_window_cancels_the_attack() {
    let mut level = Level::flat("officer", "{}").with_target(1.0);
    level.until(|level| level.guard.state() == State::Attack);
    level.targets[0].bounds = standing(3.0, 0.0);
    level.until(|level| level.guard.phase() == Some(Phase::Active));
    level.log.clear();
    level.guard.take_hit(1, DVec2::ZERO);
    level.targets[0].bounds = standing(1.0, 0.0);
    level.run(0.25);
    let events: Vec<_> = level.log.into_iter().map(|noted| noted.event).collect();
    let expected = [
        Event::Damaged(1),
        Event::WindowClosed("slash".into()),
        Event::AttackCancelled("slash".into()),
        Event::StateChanged(State::Attack, State::Hurt),
    ];
    assert_eq!(events, expected);
}

#[test]
fn death_drops_each_loot_by_its_chance_and_only_once() {
    let mut level = Level::flat("soldier", "{}");
    for seed in 0..400 {
        level.guard.reset(false, seed);
        level.guard.take_hit(999, DVec2::ZERO);
        level.guard.kill();
        level.run(1.0);
    }
    let drops =
        |item| level.times(|it| matches!(it, Event::LootDropped(loot, _) if loot.item == item));
    assert_eq!(drops("coin").len(), 400);
    assert_near(drops("health").len() as f64, 100.0, 25.0);
    assert_eq!(level.times(|it| *it == Event::DeathFinished).len(), 400);
}

#[test]
fn a_new_logic_keeps_the_share_of_health_and_lets_the_attack_finish() {
    let mut level = Level::flat("officer", "{}").with_target(1.0);
    level.guard.set_health(10);
    level.until(|level| level.guard.state() == State::Attack);
    level.guard.refit(kit("captain", r#"{"attacks": []}"#), level.guard.bounds());
    level.run(3.0);
    assert_eq!((level.guard.health(), level.hits().len()), (20, 1));
}

#[test]
fn refitting_to_the_same_logic_heals_nothing() {
    let mut guard = Level::flat("officer", r#"{"health": 100}"#).guard;
    for health in 1..=100 {
        guard.set_health(health);
        guard.refit(guard.kit().clone(), guard.bounds());
        assert_eq!(guard.health(), health);
    }
}

#[test]
fn one_that_is_hit_from_behind_or_from_afar_answers() {
    for (x, push) in [(-1.5, 0.0), (-1.5, 1.0), (-14.0, 0.0), (14.0, -1.0)] {
        let mut level = Level::flat("officer", r#"{"patrol_speed": 0, "hearing": {"width": 0}}"#)
            .with_target(x);
        level.run(1.0);
        assert_eq!(level.guard.state(), State::Patrol);
        level.guard.take_hit(1, dvec2(push, 0.0) * TILE);
        level.run(10.0);
        assert!(!level.hits().is_empty(), "from {x}");
    }
}
