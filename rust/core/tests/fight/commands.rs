//! What a game tells an enemy, between steps and from inside its handlers.

use Saw::*;
use State::*;
use enemy_attacks_core::enemy::Spawn;

use crate::support::*;

fn two_attacks() -> Setup {
    Setup::attacks(
        json!([{"id": "jab"}, {"id": "far", "min_range": 5, "max_range": 9, "cooldown": 60}]),
    )
}

#[test]
fn start_attack_ignores_bands_and_cooldowns() {
    let mut duel = two_attacks().stalk(1.5);
    for _ in 0..2 {
        assert!(duel.start_attack(Some("far")));
        duel.until(Finished);
    }
    assert_eq!(duel.attack_ids(), ["far", "far"]);

    let mut spent = Setup::attack(json!({"cooldown": 60})).swing(1.5);
    assert!(spent.until(Finished).start_attack(None));
}

#[test]
fn start_attack_is_refused_while_attacking_hurt_or_dead_and_for_an_unknown_id() {
    let mut duel = two_attacks().stalk(1.5);
    assert!(!duel.start_attack(Some("typo")));
    assert!(duel.start_attack(None) && !duel.start_attack(None));
    for damage in [1.0, 999.0] {
        duel.hurt(damage);
        assert!(!duel.start_attack(None));
    }
    assert_eq!(duel.count(Started), 1);
}

#[test]
fn start_attack_with_no_target_strikes_straight_ahead() {
    for kind in KINDS {
        let mut duel = Setup::attack(json!({"kind": kind})).stalk(-1.5);
        duel.target().alive = false;
        assert!(duel.start_attack(None));
        assert_eq!((duel.until(Closed).last().facing, duel.count(Hit)), (DVec2::Y, 0), "{kind}");
    }
}

#[test]
fn attacks_chained_from_the_finished_handler_lose_no_time() {
    let mut duel = Setup::plain().rate(7.0).swing(1.5);
    duel.run_with(18.0, |fight, entry| {
        if Saw::of(entry) == Finished {
            assert!(fight.start_attack(entry.event.enemy, None));
        }
    });
    assert_near(duel.times(Started)[10], 17.0, 0.0);
}

#[test]
fn a_handler_sees_the_phase_that_its_event_reports_even_in_one_long_step() {
    let mut duel = Setup::plain().rate(0.5).swing(1.5);
    let mut seen = Vec::new();
    duel.run_with(2.0, |fight, entry| {
        let attack = fight.enemy(entry.event.enemy).expect("the enemy").attack();
        seen.push((Saw::of(entry), attack.map(|(_, playhead)| playhead.phase())));
    });
    let [windup, active, recovery] = [Phase::Windup, Phase::Active, Phase::Recovery].map(Some);
    let expected =
        [(Strike, windup), (Opened, active), (Hit, active), (Closed, recovery), (Finished, None)];
    assert_eq!(seen[..5], expected);
}

#[test]
fn a_parry_as_the_window_opens_stops_everything_that_it_would_deliver() {
    for kind in KINDS {
        let mut duel = Setup::attack(json!({"kind": kind})).rate(10.0).swing(1.5);
        duel.run_with(4.0, |fight, entry| {
            if Saw::of(entry) == Opened {
                fight.stagger(entry.event.enemy, DVec3::ZERO);
            }
        });
        assert_eq!(duel.story(), [Started, Strike, Opened, Closed, Cancelled], "{kind}");
    }
}

#[test]
fn a_contact_is_dropped_if_an_earlier_handler_killed_its_enemy_or_its_target() {
    for kills_target in [false, true] {
        let setup = Setup::plain();
        let mut duel = setup.swing(1.5);
        let (player, second) = (duel.player, duel.sandbox.fight.add(setup.spawn(at(0.0, 3.0))));
        duel.command(|fight, _| fight.start_attack(second, None));
        let mut hits = 0;
        duel.run_with(2.0, |fight, entry| {
            hits += u32::from(Saw::of(entry) == Hit);
            match Saw::of(entry) {
                Hit if kills_target => fight.targets_mut().remove(player),
                Hit => fight.set_health(second, 0),
                _ => {}
            }
        });
        assert_eq!(hits, 1);
    }
}

#[test]
fn cancel_attack_closes_the_window_and_leads_to_a_loaf() {
    let mut duel = Setup::plain().swing(9.0);
    duel.until(Opened);
    for _ in 0..2 {
        duel.command(|fight, id| fight.cancel_attack(id));
    }
    assert_eq!(duel.story(), [Started, Strike, Opened, Closed, Cancelled]);
    assert_eq!(duel.state(), Loafing);
}

#[test]
fn an_enemy_that_the_game_leads_attacks_when_told_and_moves_only_for_its_travel() {
    let mut duel = Setup::attack(json!({"kind": "lunge"})).meet(0.0);
    duel.control(|controls| controls.autonomous = false).move_player(at(3.0, 0.0)).run(5.0);
    assert!(duel.throughout().is_still() && duel.states().is_empty());
    duel.start_attack(None);
    assert!(duel.run(8.0).last().position.abs_diff_eq(at(3.5, 0.0), 1e-6));
    duel.hurt(1.0);
    assert_eq!((duel.run(1.0).count(Hit), duel.states()), (1, vec![Attacking, Idle, Hurt, Idle]));
}

#[test]
fn time_scale_slows_it_and_zero_pauses_it_with_nothing_cancelled() {
    let mut duel = Setup::plain().swing(1.5);
    duel.control(|controls| controls.time_scale = 0.5).run(2.0);
    let cue = duel.enemy().cue();
    duel.control(|controls| controls.time_scale = 0.0).run(5.0);
    assert_eq!(duel.enemy().cue(), cue);
    duel.control(|controls| controls.time_scale = 2.0).until(Finished);
    duel.assert_at(Hit, 7.0 + 0.05 / 2.0);
    duel.assert_at(Finished, 7.0 + 0.7 / 2.0);
}

#[test]
fn a_dormant_enemy_does_nothing_and_takes_nothing_until_it_is_revealed() {
    let setup = Setup::plain().fsm(json!({"spawn_clip": "stt"})).clips(&[("stt", 1.2)]);
    let spawn = Spawn { dormant: true, ..setup.spawn(DVec3::ZERO) };
    let mut duel = Duel::new(&setup, spawn, at(0.0, 1.5));
    assert_eq!((duel.run(3.0).hurt(10.0), duel.start_attack(None)), (0, false));
    assert_eq!((duel.log().count(), duel.clips()), (0, vec![""]));
    duel.command(|fight, id| fight.reveal(id, 0.5));
    duel.until(Started).assert_at(Started, 3.0 + 0.5 + 1.2);
}

#[test]
fn alert_starts_the_chase_at_any_distance_and_may_name_the_target() {
    let mut duel = Setup::plain().fsm(json!({"leash_range": 20})).meet(40.0);
    duel.sandbox.add_player(at(0.0, -30.0));
    let player = duel.player;
    duel.command(|fight, id| fight.alert(id, Some(player)));
    assert_eq!(duel.until(Hit).hits()[0].target, player);
}

#[test]
fn a_reset_enemy_fights_as_a_new_one_does() {
    let setup = two_attacks();
    let mut used = setup.meet(7.0);
    used.until(Opened).hurt(999.0);
    used.command(|fight, id| fight.reset(id, setup.spawn(DVec3::ZERO)));
    assert_eq!((used.state(), used.enemy().health()), (Idle, 100));
    let mut new = setup.meet(7.0);
    assert_eq!(used.forget().run(20.0).story(), new.run(20.0).story());
    assert_eq!(used.last().position, new.last().position);
}

#[test]
fn a_reloaded_table_applies_from_the_next_attack() {
    let mut duel = Setup::plain().meet(1.5);
    let stronger = Setup::attack(json!({"damage_mult": 3})).kit();
    duel.until(Strike).command(|fight, id| fight.set_kit(id, stronger));
    duel.until(Hit).until(Hit);
    assert_eq!(duel.hits().iter().map(|hit| hit.damage).collect::<Vec<_>>(), [10, 30]);
}

#[test]
fn a_new_rig_in_the_middle_of_a_hop_shows_no_clip_of_the_old_one() {
    let setup = Setup::plain().fsm(json!({"hops": true})).clips(&[("jmp", 1.0)]);
    let mut duel = setup.meet(9.0);
    assert_eq!(duel.run(0.8).last().clip, "jmp");
    duel.command(|fight, id| fight.set_kit(id, setup.without_clips().kit()));
    assert_eq!(duel.forget().run(1.0).clips(), [""]);
}

#[test]
fn a_teleported_enemy_fights_from_where_it_is() {
    let mut duel = Setup::plain().swing(30.0);
    duel.until(Strike).command(|fight, id| fight.place(id, at(0.0, 28.5), DVec2::Y));
    duel.until(Finished).assert_at(Hit, 1.05);
}
