use enemy_attacks_core::enemy::{Controls, Spawn};
use enemy_attacks_core::sandbox::Level;

use super::*;

fn notices(setup: &Setup, player: DVec3) -> bool {
    alone(setup).move_player(player).run(0.5).state() != State::Idle
}

/// Hides the player by nothing that is in anyone's way: its chest is above a ceiling.
fn hide_player(duel: &mut Duel) -> &mut Duel {
    duel.sandbox.fight.targets_mut().set_build(duel.player, 8.0, 0.0);
    duel.sandbox.level =
        Level::flat().with_block(DVec3::new(-99.0, 3.0, -99.0), DVec3::new(99.0, 3.2, 99.0));
    duel
}

#[test]
fn it_sees_only_inside_its_cone_and_its_range() {
    let setup = watcher(json!({"sight_angle_deg": 40}));
    for (degrees, metres, is_seen) in [(39.0, 10.0, true), (-41.0, 10.0, false), (0.0, 15.1, false)]
    {
        assert_eq!(notices(&setup, bearing(degrees, metres)), is_seen, "{degrees}°, {metres} m");
    }
    assert!(notices(&setup, at(0.0, -1.05)), "it feels one who brushes against it");
    assert!(notices(&watcher(json!({})), at(0.0, -10.0)));
}

#[test]
fn a_wall_hides_a_target_and_a_low_one_only_a_target_who_crouches() {
    assert!(!notices(&watcher(json!({})).level(wall_at(3.0)), at(0.0, 5.0)));
    assert!(notices(&watcher(json!({"needs_line": false})).level(wall_at(3.0)), at(0.0, 5.0)));
    let low = Level::flat().with_block(at(-9.0, 4.0), DVec3::new(9.0, 1.1, 4.2));
    let mut duel = watcher(json!({})).level(low).meet(5.0);
    duel.sandbox.fight.targets_mut().set_build(duel.player, 1.0, 0.0);
    assert_eq!(duel.run(1.0).state(), State::Idle);
    duel.sandbox.fight.targets_mut().set_build(duel.player, 1.8, 0.0);
    assert_eq!(duel.run(0.2).state(), State::Chasing);
}

#[test]
fn it_hears_one_who_is_near_behind_it() {
    let setup = watcher(json!({"sight_angle_deg": 40, "hearing": 3}));
    assert!(notices(&setup, at(0.0, -2.9)) && !notices(&setup, at(0.0, -3.1)));
}

#[test]
fn a_hidden_foe_does_not_blind_it_to_a_farther_one() {
    let mut duel = watcher(json!({"sight_angle_deg": 40})).level(wall_at(-2.0)).meet(-3.0);
    let seen = duel.sandbox.add_player(at(0.0, 12.0));
    assert_eq!(duel.until(Saw::Hit).hits()[0].target, seen);
}

#[test]
fn it_searches_where_it_last_saw_its_target_once_its_memory_is_out() {
    for (memory, search_duration) in [(2.0, 3.0), (9.0, 1.0)] {
        let senses = json!({"memory": memory, "search_duration": search_duration});
        let mut duel = watcher(senses).stalk(10.0);
        hide_player(duel.run(0.5)).run(0.8).move_player(at(12.0, 11.0));
        assert_eq!(duel.enemy().destination(), Some(at(0.0, 10.0)));
        assert_near(wait_for(&mut duel, |it| it.state() == State::Idle) + 0.8, memory, 0.16);
        assert_eq!(
            (duel.enemy().errand(), told(&duel)),
            (Some(Errand::Searching), vec![true, false])
        );
        wait_for(&mut duel, |it| it.position().distance(at(0.0, 10.0)) < 1.1);
        duel.forget();
        assert_near(wait_for(&mut duel, |it| it.errand().is_none()), search_duration, 0.2);
        let sides = duel.frames.iter().map(|it| it.facing.x);
        assert!(
            sides.clone().any(|x| x > 0.9) && sides.clone().any(|x| x < -0.9),
            "it looks about"
        );
    }
}

#[test]
fn it_does_not_strike_at_one_whom_it_has_lost_sight_of() {
    let mut duel = watcher(json!({"memory": 30})).stalk(9.0);
    hide_player(duel.run(1.0)).run(0.8).move_player(at(0.0, 10.2));
    duel.run(6.0).control(|it| it.can_attack = true);
    assert!(duel.last().distance < 2.0, "the player is in its band");
    assert_eq!(duel.run(5.0).count(Saw::Started), 0);
    duel.sandbox.level = Level::flat();
    duel.until(Saw::Hit);
    assert_eq!(told(&duel), [true]);
}

#[test]
fn a_hit_from_behind_turns_it_and_an_alert_holds_until_it_has_seen() {
    let setup = watcher(json!({"sight_angle_deg": 20, "memory": 1}));
    let mut duel = setup.meet(-6.0);
    duel.run(1.0).hurt(1.0);
    duel.until(Saw::Hit);
    let mut duel = setup.meet(-50.0);
    duel.command(|fight, id| fight.alert(id, None));
    duel.until(Saw::Hit);
    assert_eq!(told(&duel), [true]);
}

#[test]
fn an_enemy_with_no_senses_tells_of_its_target_once_each_way() {
    let mut duel = Setup::plain().fsm(json!({"leash_range": 20})).meet(3.0);
    duel.run(12.0).hurt(1.0);
    duel.run(1.0).move_player(at(0.0, 500.0)).run(15.0);
    assert_eq!(told(&duel), [true, false]);
}

#[test]
fn a_call_brings_the_idle_of_its_own_side_within_range_and_goes_no_farther() {
    for alert_allies in [0.0, 8.0] {
        let setup = watcher(json!({"sight_angle_deg": 20, "alert_allies": alert_allies}));
        let mut duel = setup.stalk(14.0);
        let stranger = Controls { faction: Some(3), ..Controls::default() };
        let others = [
            setup.spawn(at(7.0, -3.0)),
            Setup::plain().fsm(json!({"wander_radius": 0})).spawn(at(0.0, -7.0)),
            setup.spawn(at(13.0, -3.0)),
            Spawn { controls: stranger, ..setup.spawn(at(-5.0, -3.0)) },
        ];
        let others = others.map(|spawn| duel.sandbox.fight.add(spawn));
        duel.run(1.0);
        let join = alert_allies > 0.0;
        let have_joined = others.map(|id| other(&duel, id).target() == Some(duel.player));
        assert_eq!(have_joined, [join, join, false, false]);
    }
}

#[test]
fn a_noise_carries_its_radius_and_the_hearing_and_wakes_a_sleeper() {
    for (hearing, metres, is_heard) in
        [(0, 5.9, true), (0, 6.1, false), (3, 8.9, true), (3, 9.1, false)]
    {
        let mut duel = alone(&watcher(json!({"hearing": hearing})));
        duel.sandbox.fight.settings_mut().sleep_distance = 30.0;
        assert!(duel.run(1.0).enemy().is_asleep());
        let moved = make_noise(&mut duel, at(metres, 0.0), 6.0).run(2.0).last().position.x;
        assert_near(moved, if is_heard { 3.0 } else { 0.0 }, 0.05);
    }
}

#[test]
fn a_noise_moves_a_plain_enemy_and_not_one_that_fights_or_lurks() {
    for (mut duel, errand) in [
        (alone(&Setup::plain()), Some(Errand::Searching)),
        (Setup::plain().meet(5.0), None),
        (alone(&Setup::plain().archetype("box_mimic")), None),
    ] {
        assert_eq!(make_noise(duel.run(0.1), at(4.0, 0.0), 9.0).enemy().errand(), errand);
    }
}

#[test]
fn it_gives_up_on_a_noise_that_it_cannot_get_to() {
    let mut duel = alone(&watcher(json!({})).level(wall_at(3.0)));
    make_noise(&mut duel, at(0.0, 6.0), 9.0);
    assert!(wait_for(&mut duel, |it| it.errand().is_none()) < 25.0);
}
