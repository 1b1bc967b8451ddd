//! The rows that are known by what they show before they strike.

use Saw::*;

use super::*;

fn snake() -> Setup {
    enemy("stance_riser", json!([{"clip": "atk1"}]), &["wat1", "wat2", "wt2w", "atk1"])
}

fn roc() -> Setup {
    let fsm = json!({"hover_height": 1.3, "standoff_range": 2.5});
    enemy("flyer_combo", json!([{}]), &["fly", "tk"]).fsm(fsm)
}

/// It stands and faces a player who is in range for all of `stt`, and never does so again.
fn displays_once(setup: &Setup) {
    let mut duel = setup.meet(0.0);
    duel.move_player(at(-1.5, 0.0)).run(1.2);
    assert_eq!((duel.clips(), duel.states()), (vec!["stt"], vec![State::Chasing]));
    assert!(duel.throughout().is_still() && duel.last().facing == DVec2::NEG_X);
    duel.until(Started).assert_at(Started, 1.2 + TICK);
    duel.hurt(1.0);
    assert!(!duel.forget().run(20.0).clips().contains(&"stt"));
}

#[test]
fn a_display_plays_once_on_aggro_and_holds_the_attack_back() {
    for archetype in ["lunging_melee", "bigrig_combo", "flyer_combo", "roller", "ape_gunner"] {
        assert_unlike_baseline(enemy(archetype, json!([{}]), &[]), displays_once);
    }
}

#[test]
fn a_missing_display_clip_lasts_one_second() {
    let mut duel = Setup::plain().archetype("bigrig_combo").meet(1.5);
    assert_near(duel.until(Started).now(), 1.0, TICK);
}

#[test]
fn bigrig_combo_displays_and_then_punches_charges_or_leaps_by_distance() {
    let rows = json!([
        {"id": "punch"},
        {"id": "slam", "kind": "charge", "min_range": 3, "max_range": 5},
        {"id": "flop", "kind": "leap", "min_range": 6, "max_range": 8},
    ]);
    assert_unlike_baseline(enemy("bigrig_combo", rows, &[]), |setup| {
        for (distance, id) in [(1.5, "punch"), (4.0, "slam"), (12.0, "flop")] {
            let mut duel = setup.meet(distance);
            assert_eq!(duel.until(Hit).attack_ids(), [id]);
            assert_near(duel.showing("stt").seconds, 1.2, TICK);
        }
    });
}

#[test]
fn ape_gunner_displays_and_then_shoots_or_winds_up_a_punch() {
    let rows = json!([
        {"clip": "atcksht", "kind": "projectile", "min_range": 3, "max_range": 9},
        {"clip": "atckswg", "windup_clips": ["atckstt", "atckwat"]},
    ]);
    let clips = ["atcksht", "atckswg", "atckstt", "atckwat"];
    assert_unlike_baseline(enemy("ape_gunner", rows, &clips), |setup| {
        assert_eq!(setup.meet(6.0).until(Released).clips(), ["stt", "wat", "atcksht"]);
        let punch = ["stt", "wat", "atckstt", "atckwat", "atckswg"];
        assert_eq!(setup.meet(1.5).until(Hit).clips(), punch);
    });
}

#[test]
fn must_rise_hold_strike_and_lower_if_it_is_a_stance_riser() {
    assert_unlike_baseline(snake(), |setup| {
        let mut duel = setup.meet(30.0);
        duel.run(0.5).move_player(at(0.0, 1.5)).until(Finished).run(1.5);
        assert_eq!(duel.clips(), ["wat1", "stt", "wat2", "atk1", "wt2w", "wlk"]);
        assert_eq!(duel.in_phase(Phase::Telegraph).clips(), ["stt", "wat2"]);
        for (clip, seconds) in [("stt", 1.2), ("wat2", 0.7), ("wt2w", 1.0)] {
            assert_near(duel.showing(clip).seconds, seconds, TICK);
            assert!(duel.showing(clip).is_still());
        }
        assert!(duel.showing("wt2w").all(|frame| frame.state == State::Loafing));
    });
}

#[test]
fn difficulty_shortens_a_stance_risers_hold_and_not_its_rise() {
    let mut duel = snake().difficulty(Difficulty::SuperHard).swing(1.5);
    duel.until(Strike).assert_at(Strike, 1.2 + 0.7 * 0.7);
}

#[test]
fn a_stance_riser_that_is_hurt_skips_lowering() {
    let mut duel = snake().swing(1.5);
    duel.until(Closed).hurt(1.0);
    assert!(!duel.run(3.0).clips().contains(&"wt2w"));
}

#[test]
fn flyer_combo_is_grounded_until_it_rises_during_its_display() {
    assert_unlike_baseline(roc(), |setup| {
        let mut duel = setup.meet(500.0);
        assert!(duel.run(10.0).throughout().all(|frame| frame.position.y == 0.0));
        let near = duel.last().position + at(0.0, 9.0);
        assert_near(duel.move_player(near).run(0.6).last().position.y, 0.65, 0.05);
        duel.run(0.61).forget().until(Finished).hurt(1.0);
        assert!(duel.run(10.0).throughout().all(|frame| (frame.position.y - 1.3).abs() < 1e-6));
        duel.hurt(999.0);
        assert_eq!(duel.run(1.0).last().position.y, 0.0);
    });
}

#[test]
fn flyer_combo_swoops_in_fast_and_orbits_slowly() {
    assert_unlike_baseline(roc(), |setup| {
        let mut duel = setup.stalk(12.0);
        assert_eq!(duel.run(20.0).clips(), ["stt", "fly", "tk"]);
        let (swoop, orbit) = (duel.showing("fly"), duel.showing("tk"));
        assert_near(swoop.speed(), 4.5, 0.01);
        assert_near(orbit.speed(), 1.5, 0.01);
        assert!(swoop.inward() > 0.99 && orbit.inward().abs() < 0.05);
        assert!(orbit.all(|frame| (3.0..=1.4 * 2.5).contains(&frame.distance)));
    });
}

#[test]
fn flyer_combo_telegraphs_on_its_orbit_clip() {
    assert_unlike_baseline(roc(), |setup| {
        assert_eq!(setup.meet(9.0).until(Hit).in_phase(Phase::Telegraph).clips(), ["tk"]);
    });
}
