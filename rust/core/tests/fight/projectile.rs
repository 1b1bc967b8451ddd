use Saw::*;
use enemy_attacks_core::fight::Shot;

use crate::support::*;

fn shooter(more: Value) -> Setup {
    Setup::attack(merged(json!({"kind": "projectile", "hit_reach": 10}), more))
}

/// Whether a player who steps to `place` once facing is locked is hit.
fn is_hit(setup: &Setup, place: DVec3) -> bool {
    setup.swing(5.0).until(Strike).move_player(place).run(3.0).count(Hit) == 1
}

fn shots(duel: &Duel) -> Vec<DVec3> {
    duel.sandbox.fight.shots().map(Shot::position).collect()
}

#[test]
fn it_leaves_as_the_window_opens_and_flies_along_the_locked_facing() {
    let mut duel = shooter(json!({})).swing(5.0);
    duel.until(Strike).move_player(at(5.0, 0.0)).until(Released).assert_at(Released, 1.05);
    assert!(shots(duel.run(0.5))[0].abs_diff_eq(DVec3::new(0.0, 1.2, 5.0), 1e-6));
    duel.until(Ended(ShotEnd::Range)).assert_at(Ended(ShotEnd::Range), 2.05);
    assert_eq!((duel.count(Released), duel.count(Hit)), (1, 0));
}

#[test]
fn it_hits_when_the_two_radii_meet() {
    let mut duel = shooter(json!({"projectile_speed": 5})).swing(5.75);
    duel.until(Hit).assert_at(Hit, 1.05 + 1.0);
    assert!(is_hit(&shooter(json!({})), at(0.75, 5.0)));
    assert!(!is_hit(&shooter(json!({})), at(0.76, 5.0)));
    assert!(is_hit(&shooter(json!({"projectile_radius": 1})), at(1.5, 5.0)));
}

#[test]
fn must_sweep_the_whole_step() {
    let mut duel =
        shooter(json!({"projectile_speed": 60, "projectile_radius": 0.01})).rate(10.0).swing(4.4);
    duel.target().radius = 0.01;
    assert_eq!(duel.run(3.0).count(Hit), 1);
}

#[test]
fn must_clamp_the_sweep_to_the_remaining_range() {
    let fast = shooter(json!({"projectile_speed": 60})).rate(10.0);
    assert!(is_hit(&fast, at(0.0, 10.75)));
    assert!(!is_hit(&fast, at(0.0, 10.76)));
}

#[test]
fn it_flies_a_metre_at_least() {
    let mut duel = shooter(json!({"hit_reach": 0.1})).swing(5.0);
    assert_near(duel.run(2.0).shot_ends()[0].z, 1.0, 0.0);
}

#[test]
fn must_be_consumed_once_by_its_first_contact() {
    for is_dodged in [false, true] {
        // Both are reached in one step, and the farther one comes first in the group.
        let mut duel = shooter(json!({"projectile_speed": 200})).rate(10.0).swing(7.0);
        let nearer = duel.sandbox.add_player(at(0.0, 4.0));
        duel.sandbox.dodging.extend(is_dodged.then_some(nearer));
        duel.run(3.0);
        assert_eq!(duel.count(Hit) + duel.count(Dodge), 1);
        assert_eq!((duel.count(Dodge) == 1, duel.shot_ends().len()), (is_dodged, 1));
        assert_near(duel.shot_ends()[0].z, 3.25, 1e-3);
    }
}

#[test]
fn must_not_let_its_look_change_its_radius_or_status() {
    for visual in ["orb", "sonic", "laser"] {
        let setup = shooter(json!({"projectile_visual": visual, "projectile_color": "8fdcff"}));
        assert!(is_hit(&setup, at(0.75, 5.0)) && !is_hit(&setup, at(0.76, 5.0)));
        assert_eq!(setup.swing(5.0).until(Hit).hits()[0].plan.status(), None);
    }
}

#[test]
fn a_released_shot_outlives_its_enemy() {
    for is_removed in [false, true] {
        let mut duel = shooter(json!({})).swing(8.0);
        duel.until(Released).command(|fight, id| match is_removed {
            true => fight.remove(id),
            false => fight.set_health(id, 0),
        });
        assert_eq!(duel.run(2.0).count(Hit), 1);
    }
}

#[test]
fn a_released_shot_ignores_its_enemys_time_scale() {
    let mut duel = shooter(json!({})).swing(5.75);
    duel.until(Released).control(|controls| controls.time_scale = 0.0).until(Hit);
    duel.assert_at(Hit, 1.55);
}

#[test]
fn a_hit_stop_set_as_the_window_opens_does_not_fling_the_shot() {
    let mut duel = shooter(json!({})).rate(10.0).swing(9.0);
    duel.run_with(1.1, |fight, entry| {
        if Saw::of(entry) == Opened {
            let mut controls = *fight.enemy(entry.event.enemy).expect("the enemy").controls();
            controls.time_scale = 0.001;
            fight.set_controls(entry.event.enemy, controls);
        }
    });
    assert_near(shots(&duel)[0].z, 0.5, 1e-6);
}

#[test]
fn shots_pause_and_go_with_their_part_of_the_scene() {
    let mut duel = shooter(json!({})).swing(9.0);
    duel.control(|controls| controls.home = 7).until(Released).run(0.1);
    duel.command(|fight, _| fight.pause_shots(7, true));
    assert_near(shots(duel.run(1.0))[0].z, 1.0, 1e-6);
    duel.command(|fight, _| fight.pause_shots(7, false));
    duel.command(|fight, _| fight.remove_shots(8));
    assert_near(shots(duel.run(0.1))[0].z, 2.0, 1e-6);
    duel.command(|fight, _| fight.remove_shots(7));
    assert_eq!((duel.run(2.0).count(Ended(ShotEnd::Removed)), duel.count(Hit)), (1, 0));
}
