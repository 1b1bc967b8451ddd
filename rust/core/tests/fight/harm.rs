//! Damage that an enemy deals, and damage that it takes.

use Saw::*;

use crate::support::*;

#[test]
fn damage_is_attack_base_times_both_multipliers_rounded_once() {
    for kind in KINDS {
        let setup = Setup::attack(json!({"kind": kind, "damage_mult": 1.5}));
        let setup = setup.stats(|stats| stats.attack_base = 7.0);
        assert_eq!(setup.swing(1.5).until(Hit).hits()[0].damage, 11, "{kind}");
        let mut doubled = setup.swing(1.5);
        doubled.control(|controls| controls.damage_scale = 2.0).until(Hit);
        assert_eq!(doubled.hits()[0].damage, 21, "{kind}");
    }
}

#[test]
fn the_tables_stats_block_is_ignored() {
    let mirror = json!({"stats": {"attack_base": 99, "detection_range": 1}});
    assert_eq!(Setup::plain().entry(mirror).meet(5.0).until(Hit).hits()[0].damage, 10);
}

#[test]
fn knockback_is_level_and_points_away_from_the_attacker() {
    let mut duel = Setup::attack(json!({"knockback": 10})).swing(1.5);
    duel.until(Strike).move_player(DVec3::new(1.2, 3.0, 1.6)).until(Hit);
    assert!(duel.hits()[0].knockback().abs_diff_eq(at(6.0, 8.0), 1e-9));
    for kind in KINDS {
        let mut duel = Setup::attack(json!({"kind": kind})).swing(1.5);
        assert!(duel.until(Hit).hits()[0].knockback().abs_diff_eq(at(0.0, 5.0), 1e-9), "{kind}");
    }
}

#[test]
fn must_knock_the_target_down_if_the_row_says_so() {
    for (kind, knockdown) in KINDS.into_iter().flat_map(|kind| [(kind, true), (kind, false)]) {
        let mut duel = Setup::attack(json!({"kind": kind, "knockdown": knockdown})).swing(1.5);
        assert_eq!(duel.until(Hit).hits()[0].plan.attack().knockdown, knockdown);
    }
}

#[test]
fn must_multiply_the_damage_taken_while_the_recovery_clip_plays() {
    let row = json!({"recovery_clip": "pant", "recovery_vulnerable_mult": 2.5});
    let setup = Setup::attack(row).clips(&[("pant", 1.0)]);
    let taken = |time| setup.swing(1.5).run(time).hurt(10.0);
    assert_eq!([0.5, 1.2, 1.69, 1.71, 2.69, 2.71].map(taken), [10, 10, 10, 25, 25, 10]);
}

#[test]
fn nothing_staggers_a_charge_in_its_vulnerable_end() {
    let row = json!({"kind": "charge", "recovery_vulnerable_mult": 2});
    let mut duel = Setup::attack(row).clips(&[("atk_ed", 2.0)]).swing(5.0);
    duel.until(Closed).run(0.5);
    assert_eq!((duel.hurt(10.0), duel.hurt(10.0), duel.enemy().health()), (20, 20, 60));
    duel.until(Finished);
    assert_near(duel.now() - duel.time(Closed), 2.0, TICK);
    assert_eq!(duel.count(Cancelled), 0);
}

#[test]
fn the_end_of_a_charge_can_be_cut_short_by_death_or_if_it_is_not_vulnerable() {
    for (mult, damage, state) in [(json!(2), 50.0, State::Dead), (json!(null), 1.0, State::Hurt)] {
        let row = json!({"kind": "charge", "recovery_vulnerable_mult": mult});
        let mut duel = Setup::attack(row).swing(5.0);
        duel.until(Closed).run(0.1).hurt(damage);
        assert_eq!((duel.state(), duel.count(Cancelled)), (state, 1));
    }
}

#[test]
fn hurt_or_death_cancels_an_attack_in_any_phase() {
    let stories = [
        (0.3, &[Started][..]),
        (0.9, &[Started, Strike]),
        (1.06, &[Started, Strike, Opened]),
        (2.0, &[Started, Strike, Opened, Closed]),
    ];
    for (time, so_far) in stories {
        for damage in [1.0, 100.0] {
            let mut duel = Setup::attack(json!({"recovery_clip": "run"})).swing(9.0);
            assert_eq!(duel.run(time).story(), so_far);
            duel.hurt(damage);
            duel.move_player(at(0.0, 1.5)).run(3.0);
            assert_eq!([Cancelled, Finished, Hit].map(|saw| duel.count(saw)), [1, 0, 0]);
            assert_eq!(duel.count(Opened), duel.count(Closed));
        }
    }
}

#[test]
fn a_stagger_lasts_its_duration_and_another_hit_restarts_it_visibly() {
    let mut duel = Setup::plain().stalk(8.0);
    duel.run(1.0).forget().hurt(1.0);
    let first = duel.run(0.2).last().take;
    duel.hurt(1.0);
    assert_ne!(duel.run(0.1).last().take, first);
    duel.until(Became(State::Chasing)).assert_at(Became(State::Chasing), 1.5);
    assert_eq!(duel.states(), [State::Hurt, State::Chasing]);
    assert_eq!(duel.in_state(State::Hurt).clips(), ["dmg"]);
}

#[test]
fn knockback_slides_it_alike_at_any_tick_rate() {
    let slide = |rate| {
        let mut duel = Setup::plain().rate(rate).stalk(8.0);
        duel.command(|fight, id| fight.stagger(id, at(6.0, 0.0)));
        assert_eq!(duel.enemy().health(), 100);
        duel.run(0.3).last().position.x
    };
    assert!(slide(10.0) > 0.5);
    assert_near(slide(10.0), slide(240.0), 1e-6);
}

#[test]
fn a_heavy_enemy_is_hurt_and_roused_but_not_interrupted() {
    let mut duel = Setup::plain().swing(1.5);
    duel.control(|controls| controls.can_stagger = false).run(0.9).hurt(30.0);
    assert_eq!((duel.until(Finished).count(Hit), duel.enemy().health()), (1, 70));

    let mut unaware = Setup::plain().meet(40.0);
    unaware.control(|controls| controls.can_stagger = false).hurt(1.0);
    assert_eq!(unaware.states(), [State::Chasing]);
}

#[test]
fn it_dies_once_at_no_health_and_its_death_clip_ignores_time_scale() {
    let mut duel = Setup::plain().meet(5.0);
    duel.control(|controls| controls.time_scale = 0.0);
    assert_eq!([duel.hurt(99.0), duel.hurt(5.0), duel.hurt(5.0)], [99, 5, 0]);
    duel.command(|fight, id| fight.set_health(id, 50));
    duel.run(5.0).assert_at(DeathFinished, 1.0);
    assert_eq!(duel.story(), [Damaged, Damaged, Died, DeathFinished]);
    assert_eq!((duel.state(), duel.enemy().health(), duel.clips()), (State::Dead, 0, vec!["ded"]));
}

#[test]
fn damage_that_is_negative_or_no_number_heals_nothing() {
    let mut duel = Setup::plain().meet(5.0);
    assert_eq!([duel.hurt(-5.0), duel.hurt(f64::NAN), duel.enemy().health()], [0, 0, 100]);
}
