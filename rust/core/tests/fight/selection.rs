use Saw::*;

use crate::support::*;

fn band(id: &str, min: f64, max: f64, weight: f64) -> Value {
    json!({"id": id, "min_range": min, "max_range": max, "weight": weight})
}

/// The share of 2,000 choices at `distance` that fall on `id`.
fn share(rows: &Value, distance: f64, id: &str) -> f64 {
    let mut duel = Setup::attacks(rows.clone()).stalk(distance);
    for _ in 0..2000 {
        assert!(duel.start_attack(None));
        duel.command(|fight, id| fight.cancel_attack(id));
    }
    duel.attack_ids().iter().filter(|&&chosen| chosen == id).count() as f64 / 2000.0
}

/// It neither walks nor loafs, so only the gate decides when it attacks.
fn turret(rows: Value) -> Setup {
    let fsm = json!({"stationary": true, "loaf_duration_min": 0, "loaf_duration_max": 0});
    Setup::attacks(rows).fsm(fsm)
}

#[test]
fn must_pick_by_weight_among_the_bands_that_hold_the_distance() {
    let rows = json!([
        band("often", 0.0, 3.0, 3.0),
        band("never", 0.0, 3.0, 0.0),
        band("seldom", 1.0, 4.0, 1.0),
        band("far", 5.0, 9.0, 100.0),
    ]);
    assert_near(share(&rows, 2.0, "often"), 0.75, 0.03);
    assert_near(share(&rows, 2.0, "seldom"), 0.25, 0.03);
    assert_eq!(share(&rows, 2.0, "never") + share(&rows, 2.0, "far"), 0.0);
    assert_eq!(share(&rows, 3.5, "seldom"), 1.0);
}

#[test]
fn must_fall_back_to_the_nearest_band() {
    let rows = json!([band("far", 6.0, 8.0, 1.0), band("near", 1.0, 2.0, 9.0)]);
    for (distance, id) in [(0.5, "near"), (3.9, "near"), (4.1, "far"), (50.0, "far")] {
        assert_eq!(share(&rows, distance, id), 1.0, "at {distance}");
    }
    assert_eq!(share(&rows, 4.0, "far"), 1.0, "a tie goes to the first");
}

#[test]
fn if_every_weight_is_zero_the_first_in_range_is_taken() {
    let rows =
        json!([band("far", 5.0, 9.0, 1.0), band("a", 0.0, 3.0, 0.0), band("b", 0.0, 2.0, 0.0)]);
    assert_eq!(share(&rows, 1.5, "a"), 1.0);
}

#[test]
fn a_berserk_only_attack_is_never_chosen() {
    let rows = json!([{"id": "blast", "berserk_only": true}, band("shot", 5.0, 9.0, 1.0)]);
    assert_eq!(share(&rows, 1.5, "shot"), 1.0);
    assert_eq!(turret(rows).meet(1.5).run(1.0).count(Started), 0);
}

#[test]
fn the_gate_opens_inside_a_band_with_its_ends_included() {
    let opens = |distance| {
        turret(json!([band("shot", 3.0, 6.0, 1.0)])).meet(distance).run(1.0).count(Started) == 1
    };
    assert_eq!([2.99, 3.0, 6.0, 6.01].map(opens), [false, true, true, false]);
}

#[test]
fn a_ranged_attack_starts_from_its_range() {
    let mut duel = Setup::attack(json!({"kind": "projectile", "max_range": 8})).meet(12.0);
    assert_between(duel.until(Started).last().distance, 7.98, 8.0);
}

#[test]
fn the_cooldown_runs_from_the_start_of_the_strike() {
    let mut duel = turret(json!([{}])).stats(|stats| stats.attack_cooldown = 4.0).meet(1.5);
    duel.run(6.0);
    assert_near(duel.times(Started)[1] - duel.time(Strike), 4.0, 0.0);
}

#[test]
fn a_cancelled_telegraph_costs_no_cooldown() {
    let mut duel = turret(json!([{"cooldown": 30}])).meet(1.5);
    duel.run(0.5).hurt(1.0);
    assert_near(duel.until(Started).now(), 0.8, TICK);
}

#[test]
fn an_attack_on_its_own_cooldown_is_left_out() {
    let rows = json!([{"id": "special", "cooldown": 6, "weight": 1000000}, {"id": "jab"}]);
    let mut duel = turret(rows).meet(1.5);
    assert_eq!(duel.run(10.0).attack_ids(), ["special", "jab", "jab", "jab", "special"]);
}

#[test]
fn the_gate_stays_shut_until_an_own_cooldown_is_over_at_any_tick_rate() {
    let mut duel = turret(json!([{"cooldown": 5.03}])).rate(10.0).meet(1.5);
    duel.start_attack(None);
    assert_near(duel.run(60.0).times(Started)[10], 10.0 * (0.7 + 5.03), 0.05);
}

#[test]
fn rows_that_share_an_id_keep_their_own_cooldowns() {
    let rows = json!([{"max_range": 2}, {"min_range": 3, "max_range": 6, "cooldown": 30}]);
    let mut duel = turret(rows).meet(4.0);
    assert_eq!(duel.run(10.0).count(Started), 1);
    assert_eq!(duel.move_player(at(0.0, 1.5)).run(0.1).count(Started), 2);
}

#[test]
fn nearer_than_every_band_it_backs_off_and_then_attacks_anyway() {
    let mut duel = Setup::attacks(json!([band("shot", 6.0, 9.0, 1.0)])).meet(1.5);
    duel.until(Started);
    assert_near(duel.now(), 1.5, TICK);
    let chase = duel.in_state(State::Chasing);
    assert!(chase.inward() < -0.99 && chase.faces_player());
}

#[test]
fn backing_off_ends_as_soon_as_a_band_is_reached() {
    let mut duel = Setup::attacks(json!([band("shot", 3.0, 9.0, 1.0)])).meet(2.0);
    assert_between(duel.until(Started).last().distance, 3.0, 3.02);
}

#[test]
fn touching_counts_as_in_range_for_an_enemy_too_large_for_its_bands() {
    let mut duel = Setup::plain().stats(|stats| stats.collision_radius = 3.0).meet(8.0);
    assert_between(duel.until(Started).last().distance, 3.5, 3.6);
}

#[test]
fn a_band_that_it_is_too_large_for_does_not_keep_it_from_the_others() {
    let rows = json!([band("jab", 0.0, 1.0, 1.0), band("shot", 3.0, 8.0, 1.0)]);
    let mut duel = Setup::attacks(rows).stats(|stats| stats.collision_radius = 1.0).meet(2.0);
    assert_eq!(duel.until(Started).attack_ids(), ["shot"]);
}

#[test]
fn a_band_thinner_than_a_step_is_still_found() {
    for distance in [2.0, 3.02, 7.3] {
        let mut duel = Setup::attacks(json!([band("exact", 3.0, 3.0, 1.0)])).meet(distance);
        assert_near(duel.until(Started).last().distance, 3.0, 0.05);
    }
}

#[test]
fn must_give_an_enemy_with_no_entry_the_defaults_and_one_attack() {
    let defaults = json!({"fsm": {"telegraph_hold": 1}, "attack": {"damage_mult": 3}});
    let setup = Setup::of(json!({"defaults": defaults}), "stranger");
    let mut duel = setup.stats(|stats| stats.attack_range = 2.4).meet(6.0);
    assert_between(duel.until(Started).last().distance, 2.35, 2.4);
    duel.until(Hit);
    assert_eq!((duel.attack_ids(), duel.last().clip.as_str()), (vec!["basic"], "atk"));
    assert_near(duel.time(Strike) - duel.time(Started), 1.0, TICK);
    assert_eq!(duel.hits()[0].damage, 30);
}

#[test]
fn must_never_refuse_to_attack_for_want_of_a_usable_row() {
    for rows in [json!([]), json!([{"berserk_only": true}])] {
        assert_eq!(Setup::attacks(rows).meet(5.0).until(Hit).attack_ids(), ["basic"]);
    }
}
