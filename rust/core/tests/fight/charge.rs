use Saw::*;

use crate::support::*;

/// It sets off at 1.2 s, at 4.5 m/s, for 9 m.
fn charger(more: Value) -> Setup {
    let row = json!({"kind": "charge", "clip": "ram", "hit_reach": 1, "max_range": 9});
    Setup::attack(merged(row, more)).clips(&[("ram_st", 0.5), ("ram_lp", 0.3), ("ram_ed", 0.8)])
}

/// How far it runs at a player who was `distance` away, and has stepped aside.
fn missed_run(setup: Setup, distance: f64) -> f64 {
    setup.swing(distance).until(Strike).move_player(at(9.0, 0.0)).until(Closed).last().position.z
}

#[test]
fn it_winds_up_in_place_runs_on_its_loop_and_recovers_in_place() {
    let mut duel = charger(json!({"windup_frac": 0.9, "damage_end_frac": 0.95})).swing(5.0);
    duel.until(Strike).move_player(at(9.0, 0.0)).until(Finished);
    assert_eq!(duel.clips()[..4], ["wat", "ram_st", "ram_lp", "ram_ed"]);
    assert!(duel.showing("ram_st").is_still() && duel.showing("ram_ed").is_still());
    let run = duel.showing("ram_lp");
    assert!(run.all(|frame| frame.velocity.abs_diff_eq(DVec2::Y * 4.5, 1e-6)));
    assert!(run.all(|frame| frame.playback == Playback::Loop));
    for (saw, time) in [(Opened, 1.2), (Closed, 3.2), (Finished, 4.0)] {
        duel.assert_at(saw, time);
    }
}

#[test]
fn charge_segments_name_its_clips_and_missing_ones_last_four_tenths() {
    let segments = json!({"charge_segments": {"st": "atk", "lp": "run", "ed": "nothing"}});
    let mut duel = charger(segments).swing(6.0);
    duel.until(Finished).assert_at(Opened, 1.7);
    assert_eq!(duel.clips()[..3], ["wat", "atk", "run"]);
    assert_near(duel.now() - duel.time(Closed), 0.4, TICK);
}

#[test]
fn a_landed_hit_ends_it_at_the_point_of_contact() {
    for rate in [10.0, 100.0] {
        let mut duel = charger(json!({})).rate(rate).swing(5.0);
        duel.until(Hit).assert_at(Closed, 1.2 + 3.5 / 4.5);
        assert_near(duel.run(0.5).last().position.z, 3.5, 1e-3);
    }
}

#[test]
fn it_runs_on_through_a_dodge() {
    let mut duel = charger(json!({})).swing(5.0);
    assert_near(duel.dodge(true).until(Closed).last().position.z, 9.0, 1e-6);
}

#[test]
fn without_stop_on_hit_it_runs_through_everyone_in_line() {
    let mut duel = charger(json!({"stop_on_hit": false})).swing(4.0);
    duel.sandbox.add_player(at(0.3, 7.0));
    assert_near(duel.until(Closed).last().position.z, 9.0, 1e-6);
    assert_eq!(duel.count(Hit), 2);
}

#[test]
fn it_carries_its_arc_and_not_a_circle() {
    let is_hit = |half_angle| {
        let mut duel = charger(json!({"hit_half_angle_deg": half_angle})).swing(5.0);
        duel.until(Strike).move_player(at(1.3, 5.0)).until(Closed).count(Hit) == 1
    };
    // The rim, 1.5 m out, meets a player 1.3 m to the side at 60°.
    assert_eq!([59, 61].map(is_hit), [false, true]);
}

#[test]
fn overshoot_sets_its_travel_and_max_range_caps_it() {
    assert_near(missed_run(charger(json!({"overshoot": 2})), 4.0), 6.0, 1e-6);
    assert_near(missed_run(charger(json!({"overshoot": 2})), 8.0), 9.0, 1e-6);
    assert_near(missed_run(charger(json!({"max_travel": 3})), 8.0), 3.0, 1e-6);
}

#[test]
fn it_gives_up_after_eight_seconds() {
    assert_near(missed_run(charger(json!({"max_range": 999})), 5.0), 8.0 * 4.5, 1e-6);
}

#[test]
fn one_that_cannot_move_still_strikes_and_ends() {
    let rooted = charger(json!({})).fsm(json!({"stationary": true}));
    for setup in [rooted, charger(json!({})).stats(|stats| stats.move_speed = 0.0)] {
        let mut duel = setup.swing(1.2);
        assert_eq!((duel.until(Finished).count(Hit), duel.last().position), (1, DVec3::ZERO));
    }
}

#[test]
fn must_rotate_a_loop_clip_that_has_no_motion() {
    let ball = charger(json!({"spin": 360})).clips(&[("ram_lp", 0.001)]);
    let mut duel = ball.swing(8.0);
    assert_near(duel.until(Opened).run(0.5).last().roll, 180.0, 1e-6);
    assert_eq!(duel.last().clip, "ram_lp");
    assert_eq!(duel.until(Closed).last().roll, 0.0);
    assert_eq!(charger(json!({})).swing(8.0).until(Opened).run(0.5).last().roll, 0.0);
}
