//! One test for each normative rule.

use enemy_attacks_core::boss::{Bosses, poses_on_curve};
use enemy_attacks_core::sandbox::Level;

use super::*;

#[test]
fn spawn_pos_is_used_exactly_even_off_the_floor() {
    let floor = Level::default().with_block(DVec3::new(-5.0, -1.0, -5.0), at(5.0, 5.0));
    for (spawn_pos, stationary) in [([0.0, 0.0, -8.0], false), ([1.0, 2.5, 1.0], true)] {
        let keys = json!({"spawn_pos": spawn_pos, "fsm": {"stationary": stationary}});
        let mut duel = boss(json!([{"max_range": 12}]), keys).level(floor.clone()).meet(2.0);
        assert!(duel.run(10.0).throughout().all(|frame| frame.position == spawn_pos.into()));
        assert!(duel.count(Hit) > 0);
    }
}

#[test]
fn a_boss_that_the_game_has_placed_stays_there() {
    let setup = boss(json!([{}]), json!({"spawn_pos": [0, 0, -8]}));
    assert_eq!(
        Duel::new(&setup, setup.spawn(at(3.0, 1.0)), at(0.0, 99.0)).enemy().feet(),
        at(3.0, 1.0)
    );
}

#[test]
fn anchors_are_places_in_the_home_arena() {
    let fsm = json!({"relocate_kind": "submerge", "flight_interval": 1});
    let setup =
        boss(json!([{}]), json!({"anchors": [{"name": "a", "pos": [7, 0, 2]}], "fsm": fsm}));
    let mut spawn = setup.spawn(at(103.0, 0.0));
    spawn.controls.parent_origin = at(100.0, 0.0).as_vec3();
    let mut duel = Duel::new(&setup, spawn, at(100.0, 20.0));
    let under = duel.run(4.5).during(|frame| frame.position.y < 0.0);
    assert_near(
        under.frames.last().unwrap().position.with_y(0.0).distance(at(107.0, 2.0)),
        0.0,
        1e-6,
    );
}

#[test]
fn parts_are_extra_meshes_without_health() {
    let parts = json!(["horn", {"part": "arm", "animated": false, "instances": [{"yaw_deg": 90}]}]);
    let setup = boss(json!([{}]), json!({"parts": parts}));
    assert_eq!(setup.meet(3.0).enemy().part_health("horn"), None);
    let file = Bosses::parse(setup.table.to_string().as_bytes()).value.unwrap();
    let parts =
        file.bosses["it"].parts.iter().map(|it| (&*it.part, it.animated, it.instances.len()));
    assert_eq!(Vec::from_iter(parts), [("horn", true, 0), ("arm", false, 1)]);
}

#[test]
fn bones_keep_their_spacing_along_an_untwisted_curve_and_go_straight_on_beyond_it() {
    let points = [DVec3::ZERO, DVec3::new(0.0, 4.0, 3.0), DVec3::new(0.0, 0.0, 6.0)];
    let distances: Vec<_> = (0..=150).map(|it| f64::from(it) / 10.0).collect();
    let poses = poses_on_curve(&points, &distances, DVec3::Y);
    for [(from, turn), (to, _)] in poses.array_windows() {
        assert_near(from.distance(*to), 0.1, 2e-3);
        assert!((*turn * DVec3::Y).dot((*to - *from).normalize()) > 0.98);
        assert!((*turn * DVec3::X).abs_diff_eq(DVec3::X, 1e-9), "it twists");
    }
    assert!(points.iter().all(|point| poses.iter().any(|it| it.0.distance(*point) < 0.06)));
    assert_eq!(poses[120].1, poses[150].1);
    assert!(poses_on_curve(&[DVec3::ONE; 3], &distances, DVec3::Y).is_empty());
}

#[test]
fn attacks_have_the_enemy_defaults() {
    let kit = boss(json!([{}]), json!({})).kit();
    let it = &kit.entry().attacks[0];
    let shape = (it.windup_frac, it.damage_end_frac, it.hit_half_angle_deg, it.hit_reach);
    assert_eq!(shape, (0.35, 0.6, 45.0, 2.0));
    assert_eq!((it.damage_mult, it.weight, it.min_range, it.max_range), (1.0, 1.0, 0.0, 999.0));
}

#[test]
fn active_draws_by_band_and_weight() {
    let rows = json!([
        {"id": "often", "max_range": 6, "weight": 3},
        {"id": "seldom", "max_range": 6},
        {"id": "far", "min_range": 7, "max_range": 9},
    ]);
    let mut duel = boss(rows, json!({"fsm": {"stationary": true}})).rate(10.0).meet(4.0);
    let ids = duel.run(1500.0).attack_ids();
    let share = |id| ids.iter().filter(|it| **it == id).count() as f64 / ids.len() as f64;
    assert_near(share("often"), 0.75, 0.06);
    assert_eq!(share("far"), 0.0);
}

#[test]
fn loaf_follows_every_attack_curving_away() {
    let mut duel = with_fsm(json!({"loaf_duration_min": 3, "loaf_duration_max": 3})).meet(4.0);
    duel.until(Finished).forget().run(2.9);
    let loaf = duel.in_state(State::Loafing);
    assert_near(loaf.seconds, 2.9, 0.02);
    assert!(loaf.inward() < -0.3 && loaf.frames[50].facing.dot(loaf.frames[250].facing) < 0.5);
}

#[test]
fn when_it_dies_pending_attacks_and_its_shots_vanish_and_rewards_come_once() {
    let mut duel = with_attack(json!({"kind": "projectile", "max_range": 30})).swing(25.0);
    assert_eq!(duel.until(Released).shots(), 1);
    for _ in 0..2 {
        duel.hurt(999.0);
    }
    assert_eq!(duel.shots(), 0);
    assert_eq!([Hit, Cancelled, Died].map(|saw| duel.run(3.0).count(saw)), [0, 1, 1]);
}

#[test]
fn damage_and_shoves_honour_dodging() {
    let mut duel = with_attack(json!({"knockback": 8})).swing(4.0);
    duel.dodge(true).until(Dodge).dodge(false).run(2.0);
    assert!(duel.hits().is_empty());
}

#[test]
fn a_shove_goes_along_the_facing() {
    let mut duel = with_attack(json!({"knockback": 8, "hit_half_angle_deg": 90})).swing(4.0);
    duel.until(Strike).move_player(bearing(60.0, 4.0)).run(1.0);
    assert_eq!(duel.hits()[0].knockback(), at(0.0, 8.0));
}

fn enraging() -> Setup {
    let phases = json!([{"id": "calm"}, {"id": "rage", "hp_frac": 0.5, "speed_mult": 2, "cooldown_mult": 0.5}]);
    let keys = json!({"phases": phases, "fsm": {"punish_break_damage": 0}});
    boss(json!([{"max_range": 3, "phases": ["calm"]}]), keys)
}

#[test]
fn the_first_phase_opens() {
    assert_eq!(enraging().meet(2.0).run(9.0).enemy().boss_phase(), Some("calm"));
}

#[test]
fn a_phase_with_hp_frac_begins_at_or_below_that_share() {
    let mut duel = enraging().meet(2.0);
    duel.hurt(149.0);
    assert!(duel.phases().is_empty());
    duel.hurt(1.0);
    assert_eq!(duel.phases(), ["rage"]);
}

#[test]
fn speed_mult_and_cooldown_mult_make_a_lasting_overlay_that_shortens_loaf_too() {
    let mut duel = enraging().meet(30.0);
    duel.hurt(150.0);
    duel.command(|fight, id| fight.set_health(id, 300));
    assert_near(duel.run(2.0).in_state(State::Chasing).speed(), 6.0, 0.05);
    duel.until(Finished).forget().until(Started);
    assert_near(duel.in_state(State::Loafing).seconds, 0.5, 2.0 * TICK);
}

#[test]
fn a_chains_tokens_play_in_order_resolving_exactly_or_by_suffix() {
    let setup = with_attack(json!({"chain": ["st", "rear", "ed"]})).clips(&[("z_1_rear", 0.5)]);
    assert_eq!(setup.swing(4.0).run(2.4).clips(), ["st", "z_1_rear", "ed"]);
}

#[test]
fn only_a_chains_last_clip_takes_the_fractions_and_earlier_ones_warn() {
    let mut duel = with_attack(json!({"clip": "st", "chain": ["st", "x_lp", "ed"]})).swing(4.0);
    duel.run(3.0).assert_at(Hit, 2.35);
    duel.assert_at(Closed, 2.6);
}

#[test]
fn an_lp_token_plays_lp_loops_times_and_a_projectile_fires_on_each() {
    let row = json!({"kind": "projectile", "chain": ["st", "x_lp", "ed"], "lp_loops": 3});
    let mut duel = with_attack(row).swing(5.0);
    duel.until(Released)
        .until(Hit)
        .move_player(bearing(60.0, 5.0))
        .until(Finished)
        .assert_at(Finished, 5.0);
    let times = duel.times(Released).into_iter().map(|it| (it * 10.0).round() / 10.0);
    assert_eq!((Vec::from_iter(times), duel.count(Hit)), (vec![2.0, 3.0, 4.0], 3));
}

#[test]
fn no_chain_has_a_separate_recovery() {
    let mut duel = with_attack(json!({"chain": ["st", "ed"]})).swing(4.0);
    duel.until(Finished).assert_at(Finished, 2.0);
}

#[test]
fn every_boss_needs_a_punish_window() {
    let advice = |fsm| reading::advice(&with_fsm(fsm).table).contains("no punish window");
    assert!(advice(json!({"punish_break_damage": 0})));
    assert!(!advice(json!({})) && !advice(json!({"punish_break_damage": 0, "fatigue_attacks": 2})));
}

#[test]
fn after_fatigue_a_diver_dives() {
    let fsm = json!({"fatigue_attacks": 2, "relocate_kind": "submerge", "stationary": true});
    let phases = json!([{"id": "up"}, {"id": "tired"}, {"id": "submerged"}]);
    let mut duel =
        boss(json!([{"max_range": 20}]), json!({"fsm": fsm, "phases": phases})).meet(4.0);
    duel.until_phase("tired");
    assert_eq!(
        duel.states()[1..],
        [State::Attacking, State::Loafing, State::Chasing, State::Attacking, State::Hurt]
    );
    duel.until_phase("up");
    assert_eq!(duel.phases(), ["tired", "submerged", "up"]);
    assert_near(duel.showing("float").frames[150].position.y, -3.0, 1e-6);
    assert_near(duel.last().distance, 10.0, 1e-6);
    assert_near(duel.run(0.1).last().position.y, 0.0, 1e-6);
}

#[test]
fn enemy_kinds_keep_their_meaning() {
    for kind in KINDS {
        let row = json!({"kind": kind, "max_range": 6, "hit_reach": 5, "knockback": 0});
        let [mut of_boss, mut of_enemy] =
            [with_attack(row.clone()), Setup::attack(row)].map(|it| it.swing(4.0));
        assert_eq!(of_boss.run(4.0).story(), of_enemy.run(4.0).story(), "{kind}");
        assert_eq!(of_boss.times(Opened), of_enemy.times(Opened), "{kind}");
    }
}
