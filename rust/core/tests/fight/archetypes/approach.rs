//! The rows that have their own way in.

use Saw::*;

use super::*;

fn wolf() -> Setup {
    enemy("quadruped", json!([{}]), &["wlk_l", "wlk_r"])
}

#[test]
fn lunging_melee_displays_and_always_runs() {
    let rows =
        json!([{"id": "claws"}, {"id": "pounce", "kind": "lunge", "min_range": 3, "max_range": 6}]);
    assert_unlike_baseline(enemy("lunging_melee", rows, &[]), |setup| {
        let mut far = setup.meet(14.0);
        assert_eq!(far.until(Hit).clips(), ["stt", "run", "wat", "atk"]);
        assert_near(far.showing("run").speed(), 4.5, 1e-6);
        assert_eq!(far.attack_ids(), ["pounce"]);
        assert_eq!(setup.meet(1.5).until(Hit).attack_ids(), ["claws"]);
    });
}

#[test]
fn quadruped_spirals_in_with_its_head_turned_to_the_target() {
    assert_unlike_baseline(wolf(), |setup| {
        let mut duel = setup.meet(14.0);
        duel.until(Started);
        let spiral = duel.during(|frame| frame.distance > 4.1);
        assert_near(spiral.inward(), 0.45 / 1.0_f64.hypot(0.45), 0.03);
        assert_near(spiral.speed(), 1.5, 0.01);
        assert!(spiral.all(|frame| frame.velocity.normalize().dot(frame.toward) < 0.6));
        // It takes a moment to turn round when it changes side.
        let side = |on_left| if on_left { "wlk_l" } else { "wlk_r" };
        assert!(
            spiral.mean(|frame| f64::from(frame.clip == side(frame.has_player_on_left()))) > 0.9
        );
    });
}

#[test]
fn quadruped_dashes_straight_and_harmlessly_inside_the_charge_ring() {
    assert_unlike_baseline(wolf(), |setup| {
        let mut duel = setup.meet(6.0);
        duel.until(Started);
        let dash = duel.showing("stt");
        assert_near(dash.frames[0].distance, 4.0, 0.1);
        assert_near(dash.speed(), 4.5, 0.01);
        assert!(dash.inward() > 0.9 && duel.count(Hit) == 0);
    });
}

#[test]
fn quadruped_keeps_circling_until_its_cooldown_is_over() {
    assert_unlike_baseline(wolf().stats(|stats| stats.attack_cooldown = 60.0), |setup| {
        let mut duel = setup.meet(1.5);
        duel.until(Finished).until(Became(State::Chasing)).forget().run(50.0);
        assert_eq!(duel.throughout().clips(), ["wlk_l", "wlk_r"]);
        assert!(duel.throughout().all(|frame| frame.distance > 1.0));
    });
}

#[test]
fn bruiser_enters_only_walks_and_charges() {
    let segments = json!({"st": "atk", "lp": "run", "ed": "atk_mi"});
    let dash =
        json!([{"kind": "charge", "max_range": 3, "hit_reach": 1, "charge_segments": segments}]);
    let setup = enemy("bruiser", dash, &["atk_mi"]).fsm(json!({"spawn_clip": "stt"}));
    assert_unlike_baseline(setup, |setup| {
        let mut duel = setup.meet(8.0);
        duel.until(Closed);
        assert_eq!(duel.clips(), ["stt", "wlk", "wat", "atk", "run", "atk_mi"]);
        assert_near(duel.in_state(State::Chasing).speed(), 1.5, 1e-6);
        assert_eq!(duel.count(Hit), 1);
    });
}

#[test]
fn mother_caster_floats_in_on_its_idle_and_casts_in_three_clips() {
    let cast = json!([{
        "clip": "tec_lp", "windup_clips": ["tec_st"], "recovery_clip": "tec_ed", "tech": "rabarta"
    }]);
    assert_unlike_baseline(
        enemy("mother_caster", cast, &["tec_st", "tec_lp", "tec_ed"]),
        |setup| {
            let mut duel = setup.meet(8.0);
            assert_eq!(duel.until(Finished).clips(), ["wat", "tec_st", "tec_lp", "tec_ed", "wat"]);
            assert!(duel.in_state(State::Chasing).speed() > 1.5 && duel.count(Hit) == 1);
        },
    );
}
