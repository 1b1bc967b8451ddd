use Saw::*;

use super::*;

fn tank() -> Setup {
    let cannon = json!([{"kind": "projectile", "max_range": 10}]);
    enemy("missile_tank", cannon, &["run_st", "run_lp", "run_ed"])
}

fn creeps(setup: &Setup) {
    for (from, [least, most]) in [(1.5, [3.0, 3.3]), (9.9, [7.7, 8.0])] {
        let mut duel = setup.stalk(from);
        assert_near(duel.run(1.0).throughout().speed(), 0.9, 1e-6);
        assert_between(duel.run(3.0).last().distance, least, most);
        assert!(duel.throughout().faces_player());
    }
    assert!(setup.stalk(5.0).run(10.0).throughout().is_still());
}

#[test]
fn missile_tank_creeps_to_stay_between_three_and_eight_metres() {
    assert_unlike_baseline(tank(), creeps);
}

#[test]
fn without_its_tank_kit_it_is_the_baseline() {
    let frames = |setup: Setup| setup.meet(12.0).run(20.0).frames.clone();
    assert!(
        frames(tank().fsm(json!({"tank_kit": false}))) == frames(tank().archetype("simple_melee"))
    );
}

#[test]
fn missile_tank_relocates_when_the_target_is_far_and_does_not_attack_meanwhile() {
    assert_unlike_baseline(tank(), |setup| {
        let mut duel = setup.meet(15.0);
        assert_eq!(duel.until(Started).clips(), ["run_st", "run_lp", "run_ed", "wat"]);
        assert!(duel.showing("run_st").is_still() && duel.showing("run_ed").is_still());
        assert_near(duel.showing("run_lp").speed(), 5.5, 0.01);
        assert_near(duel.showing("run_lp").seconds, 1.6, TICK);
    });
}

#[test]
fn missile_tank_relocates_when_no_attack_fits() {
    let mortar = json!({"attacks": [{"kind": "lob", "min_range": 5, "max_range": 10}]});
    assert_unlike_baseline(tank().entry(mortar), |setup| {
        let mut duel = setup.meet(2.0);
        assert!(duel.until(Started).last().distance >= 5.0);
        assert!(duel.showing("run_lp").inward() < -0.5);
    });
}

#[test]
fn missile_tank_relocates_at_most_every_seven_seconds() {
    let far_sighted = tank().stats(|stats| stats.detection_range = 100.0);
    assert_unlike_baseline(far_sighted, |setup| {
        let mut duel = setup.meet(90.0);
        assert_near(duel.run(21.0).showing("run_st").seconds, 3.0, 3.0 * TICK);
    });
}

#[test]
fn missile_tank_loafs_standing() {
    assert_unlike_baseline(tank(), |setup| {
        assert!(setup.meet(5.0).run(20.0).in_state(State::Loafing).is_still());
    });
}
