use Saw::*;

use crate::support::*;

#[test]
fn an_attack_passes_through_its_phases_on_time() {
    let mut duel = Setup::plain().swing(1.5);
    duel.until(Finished);
    assert_eq!(duel.story(), [Started, Strike, Opened, Hit, Closed, Finished]);
    for (saw, time) in [(Strike, 0.7), (Opened, 1.05), (Hit, 1.05), (Closed, 1.3), (Finished, 1.7)]
    {
        duel.assert_at(saw, time);
    }
    assert!(duel.in_state(State::Attacking).is_still());
}

#[test]
fn must_open_with_a_harmless_telegraph_that_faces_the_target() {
    for kind in KINDS {
        let mut duel = Setup::attack(json!({"kind": kind})).swing(1.5);
        duel.move_player(at(-1.5, 0.0)).run(0.69);
        assert_eq!(duel.story(), [Started], "{kind}");
        assert!(duel.in_phase(Phase::Telegraph).is_still());
        assert_eq!(duel.clips(), ["wat"]);
        assert_eq!(duel.enemy().facing(), DVec2::NEG_X);
    }
}

#[test]
fn the_rows_telegraph_hold_comes_before_the_fsms() {
    let hold = |row| {
        let setup = Setup::attack(row).fsm(json!({"telegraph_hold": 1.2}));
        setup.swing(1.5).until(Strike).now()
    };
    assert_near(hold(json!({})), 1.2, 0.0);
    assert_near(hold(json!({"telegraph_hold": 0.25})), 0.25, 0.0);
    assert_near(hold(json!({"telegraph_hold": 0})), TICK, 0.0);
}

#[test]
fn must_not_damage_during_the_windup() {
    let mut duel = Setup::plain().swing(1.5);
    duel.run(1.04).move_player(at(0.0, 9.0)).until(Finished);
    assert_eq!(duel.count(Hit), 0);
}

#[test]
fn must_hit_on_the_first_step_that_the_target_is_inside() {
    let mut duel = Setup::plain().swing(9.0);
    duel.run(1.29).move_player(at(0.0, 1.5)).until(Finished);
    duel.assert_at(Hit, 1.3);
}

#[test]
fn must_not_damage_after_the_window() {
    let mut duel = Setup::plain().swing(9.0);
    duel.run(1.3).move_player(at(0.0, 1.5)).until(Finished);
    assert_eq!(duel.count(Hit), 0);
}

#[test]
fn must_hit_a_target_at_most_once() {
    for kind in KINDS {
        let row = json!({"kind": kind, "stop_on_hit": false, "missile_waves": true});
        assert_eq!(Setup::attack(row).swing(1.5).run(6.0).count(Hit), 1, "{kind}");
    }
}

#[test]
fn must_not_test_a_target_again_that_steps_out_and_back_in() {
    let mut duel = Setup::plain().swing(1.5);
    duel.until(Hit).move_player(at(0.0, 9.0)).run(0.05).move_player(at(0.0, 1.5)).run(0.05);
    assert_eq!((duel.last().phase, duel.count(Hit)), (Some(Phase::Active), 1));

    duel.until(Finished).start_attack(None);
    assert_eq!(duel.until(Finished).count(Hit), 2, "the next attack starts afresh");
}

#[test]
fn a_window_that_one_step_jumps_over_is_still_tested() {
    for (kind, end) in [("melee_arc", 0.52), ("melee_arc", 0.5), ("lunge", 0.5), ("leap", 0.5)] {
        let row = json!({"kind": kind, "windup_frac": 0.5, "damage_end_frac": end});
        assert_eq!(Setup::attack(row).rate(2.0).swing(1.5).run(2.0).count(Hit), 1, "{kind}");
    }
}

#[test]
fn time_left_over_in_a_phase_goes_to_the_next() {
    let mut duel = Setup::plain().rate(3.0).swing(1.5);
    duel.run(4.0 / 3.0);
    let (_, playhead) = duel.enemy().attack().expect("an attack");
    assert_near(playhead.time(), 4.0 / 3.0, 0.0);
    assert_near(duel.enemy().cue().time, 4.0 / 3.0 - 0.7, 0.0);
}

#[test]
fn must_not_damage_during_windup_clips() {
    let row = json!({"windup_clips": ["raise", "hold"]});
    let mut duel = Setup::attack(row).clips(&[("raise", 0.5), ("hold", 0.8)]).swing(1.5);
    duel.until(Finished);
    assert_eq!(duel.clips()[..4], ["wat", "raise", "hold", "atk"]);
    duel.assert_at(Strike, 0.7);
    duel.assert_at(Hit, 0.7 + 1.3 + 0.35);
    duel.assert_at(Closed, 0.7 + 1.3 + 0.6);
}

#[test]
fn must_stand_through_the_recovery_clip_and_only_then_loaf() {
    let setup = Setup::attack(json!({"recovery_clip": "pant"})).clips(&[("pant", 2.0)]);
    let mut duel = setup.stats(|stats| stats.attack_cooldown = 0.0).swing(9.0);
    duel.control(|controls| controls.can_attack = true);
    duel.run(1.7).move_player(at(0.0, 1.5)).until(Finished);
    assert!(duel.showing("pant").is_still());
    assert_eq!(duel.story(), [Started, Strike, Opened, Closed, Finished]);
    duel.assert_at(Closed, 1.3);
    duel.assert_at(Became(State::Loafing), 3.7);
}

#[test]
fn must_apply_the_fractions_to_the_fallback_duration_on_a_rig_with_no_clips() {
    let mut duel = Setup::plain().without_clips().swing(1.5);
    duel.until(Finished);
    duel.assert_at(Hit, 0.7 + 0.35 * 0.8);
    duel.assert_at(Closed, 0.7 + 0.6 * 0.8);
    duel.assert_at(Finished, 0.7 + 0.8);
}

#[test]
fn must_use_the_fallback_duration_for_a_token_that_does_not_resolve() {
    let setup = Setup::attack(json!({"clip": "typo"})).fsm(json!({"attack_fallback_duration": 2}));
    let mut duel = setup.swing(1.5);
    duel.until(Finished).assert_at(Finished, 2.7);
    duel.assert_at(Hit, 1.4);
}

#[test]
fn a_clip_of_no_length_counts_as_missing() {
    let end = |length| Setup::plain().clips(&[("atk", length)]).swing(1.5).until(Finished).now();
    assert_near(end(0.001), 1.5, 0.0);
    assert_near(end(0.002), 0.71, 0.0);
}

#[test]
fn a_missing_windup_or_recovery_clip_lasts_four_tenths_of_a_second() {
    let row = json!({"windup_clips": ["no", "such"], "recovery_clip": "clip"});
    let mut duel = Setup::attack(row).swing(1.5);
    duel.until(Finished).assert_at(Finished, 1.7 + 3.0 * 0.4);
    duel.assert_at(Opened, 1.05 + 2.0 * 0.4);
}

#[test]
fn a_clip_lasts_its_length_over_both_of_its_speeds() {
    let row = json!({"animation_speed": 0.5, "windup_clips": ["run"], "recovery_clip": "wlk"});
    let mut duel = Setup::attack(row).stalk(1.5);
    duel.control(|controls| controls.clip_speed = 4.0).start_attack(None);
    duel.until(Finished).assert_at(Finished, 0.7 + 3.0 * 0.5);
    duel.assert_at(Strike, 0.7);
    duel.assert_at(Opened, 0.7 + 0.5 + 0.35 * 0.5);
}

#[test]
fn must_play_the_timeline_that_tools_are_given() {
    for (kind, difficulty) in KINDS.into_iter().zip(Difficulty::ALL.into_iter().cycle()) {
        let row = json!({
            "kind": kind, "stop_on_hit": false, "windup_clips": ["run"], "recovery_clip": "dmg"
        });
        let setup = Setup::attack(row).difficulty(difficulty);
        let timeline = setup.kit().plans()[0].timeline(difficulty, 1.0, 2.0);
        let mut duel = setup.swing(2.0);
        duel.until(Finished).assert_at(Finished, timeline.total());
        duel.assert_at(Strike, timeline.start_of(Phase::Windup));
        duel.assert_at(Opened, timeline.start_of(Phase::Active));
        duel.assert_at(Closed, timeline.start_of(Phase::Recovery));
    }
}
