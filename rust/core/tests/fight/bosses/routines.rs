//! The intro, the punish window, relocation, gems and forms.

use std::sync::Arc;

use enemy_attacks_core::sandbox::Level;

use super::*;

#[test]
fn the_intro_plays_first_and_is_no_attack() {
    let mut duel = with_fsm(json!({"intro_clip": "tht"})).meet(4.0);
    duel.run(0.95);
    assert_eq!((duel.clips(), duel.story()), (vec!["tht"], vec![]));
    assert_eq!(duel.run(0.1).attack_ids(), ["cut"]);
}

#[test]
fn ordinary_hits_never_stagger() {
    for fsm in [json!({}), json!({"punish_break_damage": 0})] {
        let mut duel = with_fsm(fsm).swing(4.0);
        duel.run(0.5).hurt(59.0);
        assert_eq!(duel.run(2.0).count(Hit), 1);
    }
}

#[test]
fn damage_adds_up_to_a_punish_whose_multiplier_covers_all_three_clips() {
    let fsm = json!({"punish_start_clip": "st", "punish_end_clip": "ed", "punish_duration": 3});
    let keys = json!({"fsm": fsm, "phases": [{"id": "up"}, {"id": "downed"}]});
    let mut duel = boss(json!([{"max_range": 6}]), keys).meet(4.0);
    duel.hurt(30.0);
    duel.run(30.0).forget().hurt(30.0);
    assert_eq!([0.5, 2.0, 2.0].map(|seconds| duel.run(seconds).hurt(35.0)), [70; 3]);
    assert_eq!(duel.clips(), ["st", "dmg1", "ed"]);
    assert_near(duel.run(1.0).in_state(State::Hurt).seconds, 5.0, 2.0 * TICK);
    assert_eq!((duel.phases(), duel.enemy().poise()), (vec!["downed", "up"], Some(60.0)));
}

#[test]
fn a_punish_starts_both_counters_over() {
    let mut duel = with_fsm(json!({"fatigue_attacks": 2})).meet(4.0);
    duel.until(Finished).hurt(60.0);
    duel.until(Finished).hurt(59.0);
    assert_eq!(duel.state(), State::Loafing);
    assert_eq!((duel.until(Finished).state(), duel.enemy().poise()), (State::Hurt, Some(60.0)));
}

#[test]
fn a_phase_that_begins_in_a_punish_leaves_the_player_that_opening() {
    let keys = json!({"fsm": {"intro_clip": "tht"}, "phases": [{"id": "calm"}, {"id": "rage", "hp_frac": 0.5}]});
    let mut duel = boss(json!([{"max_range": 6}]), keys).meet(4.0);
    duel.until(Started).hurt(60.0);
    duel.forget().hurt(50.0);
    assert_eq!(duel.run(1.9).clips(), ["dmg1", "tht"]);
    assert_eq!(duel.phases(), ["rage"]);
}

fn flyer(fsm: Value) -> Setup {
    let rows = json!([
        {"id": "bite", "max_range": 4, "phases": ["ground"]},
        {"id": "slam", "kind": "aoe_burst", "hit_reach": 6, "phases": ["flight"]},
        {"id": "bomb", "kind": "lob", "phases": ["flight"]},
    ]);
    let phases = json!([{"id": "ground"}, {"id": "flight"}, {"id": "rage", "hp_frac": 0.3}]);
    boss(rows, json!({"phases": phases, "fsm": merged(json!({"flight_interval": 5}), fsm)}))
}

#[test]
fn a_flight_climbs_flies_off_bombs_returns_and_lands_with_its_burst() {
    for (rate, bombs) in [(10.0, 1), (100.0, 3), (240.0, 0)] {
        let mut duel = flyer(json!({"flight_attacks": bombs})).rate(rate).meet(3.0);
        assert!(duel.until_phase("flight").now() >= 5.0);
        duel.forget().until_phase("ground");
        let used = [vec!["bomb"; bombs], vec!["slam"]].concat();
        assert_eq!((duel.attack_ids(), duel.count(Hit)), (used, bombs + 1));
        assert_near(duel.frames.iter().map(|it| it.distance).fold(0.0, f64::max), 15.0, 0.8);
        assert!(duel.during(|it| it.distance > 14.0).all(|it| (it.position.y - 8.0).abs() < 1e-6));
        assert!(duel.last().position.y.abs() < 1e-6 && duel.last().distance <= 4.0 + 1e-6);
    }
}

#[test]
fn a_flight_stays_in_its_arena_and_crosses_its_pits() {
    let walls = [-9.0, 9.0].into_iter().fold(chasm_at(-4.0), |level, side| {
        let level = level.with_block(at(side, -9.0), DVec3::new(side + 0.1, 20.0, 9.0));
        level.with_block(at(-9.0, side), DVec3::new(9.0, 20.0, side + 0.1))
    });
    for seed in 1..9 {
        let mut duel = flyer(json!({})).level(walls.clone()).seed(seed).rate(30.0).meet(3.0);
        let inside = |it: DVec3| it.x.abs().max(it.z.abs()) < 9.0 && it.y > -0.01;
        assert!(duel.run(60.0).throughout().all(|frame| inside(frame.position)), "seed {seed}");
        assert!(duel.phases().len() > 4);
    }
}

#[test]
fn hits_in_a_relocation_open_no_punish_and_an_overlay_waits_for_the_landing() {
    let mut duel = flyer(json!({})).meet(3.0);
    assert_eq!(duel.until_phase("flight").hurt(250.0), 250);
    duel.until_phase("rage").forget().until_phase("flight").until_phase("rage");
    assert_eq!(duel.phases(), ["flight", "ground", "rage", "flight", "rage"]);
    assert!(duel.attack_ids().contains(&"bite") && !duel.states().contains(&State::Hurt));
}

#[test]
fn an_untargetable_relocation_takes_no_damage_and_one_that_dies_aloft_comes_down() {
    let mut duel = flyer(json!({"relocate_untargetable": true})).meet(3.0);
    duel.until_phase("flight");
    assert_eq!([0.5, 1.5, 2.0].map(|seconds| duel.run(seconds).hurt(5.0)), [0; 3]);
    duel.command(|fight, id| fight.set_health(id, 0));
    assert_eq!(duel.run(3.0).last().position.y, 0.0);
}

#[test]
fn one_that_is_reset_in_a_dive_is_back_on_the_floor() {
    let setup = with_fsm(json!({"relocate_kind": "submerge", "flight_interval": 0.5}));
    let mut duel = setup.meet(20.0);
    let under = duel.run(1.6).last().position;
    assert_eq!(under.y, -3.0);
    duel.command(|fight, id| fight.reset(id, setup.spawn(under)));
    assert_eq!(duel.run(0.3).last().position.y, 0.0);
}

#[test]
fn an_interlude_can_be_forced_and_left() {
    let mut duel = flyer(json!({})).meet(3.0);
    assert!(duel.command(|fight, id| fight.set_boss_phase(id, "flight")));
    assert!(duel.run(1.0).last().position.y > 7.0);
    assert!(duel.command(|fight, id| fight.set_boss_phase(id, "rage")));
    assert_eq!(duel.run(2.5).last().position.y, 0.0);
    assert_eq!(duel.phases(), ["flight", "ground", "rage"]);
}

#[test]
fn a_post_is_jumped_onto_perched_on_and_left_with_the_leap() {
    let rows = json!([{"id": "cut", "max_range": 4}, {"id": "pounce", "kind": "leap", "phases": ["high_ground"]}]);
    let keys = json!({
        "phases": [{"id": "floor"}, {"id": "high_ground"}],
        "anchors": [{"name": "pillar", "pos": [10, 0, 10]}],
        "fsm": {"relocate_kind": "post", "flight_interval": 1, "post_height": 6},
    });
    let pillar = Level::flat().with_block(at(9.0, 9.0), DVec3::new(11.0, 6.0, 11.0));
    let mut duel = boss(rows, keys).level(pillar).meet(3.0);
    duel.until_phase("high_ground").forget().until(Strike);
    assert!(duel.last().position.abs_diff_eq(DVec3::new(10.0, 6.0, 10.0), 1e-6));
    duel.until_phase("floor");
    assert_eq!(
        (duel.attack_ids(), duel.count(Hit), duel.last().position.y),
        (vec!["pounce"], 1, 0.0)
    );
}

fn sorcerer() -> Setup {
    let rows = ["red", "blue", "green"]
        .map(|it| json!({"id": it, "gem": it, "kind": "projectile", "max_range": 3}));
    let fsm = json!({
        "stationary": true, "hover_hold": 2.5, "gem_caster": true, "gem_respawn_delay": 1,
        "gem_cast_delay": 2, "teleport_interval": 4, "teleport_radius": 9,
    });
    boss(json!(rows), json!({"fsm": fsm})).stats(|stats| stats.attack_cooldown = 50.0)
}

#[test]
fn a_fair_coin_spends_one_of_two_gems_whatever_the_bands_and_the_cooldown() {
    let mut duel = sorcerer().rate(20.0).meet(20.0);
    let (mut firsts, mut shown) = (0, Vec::new());
    for _ in 0..200 {
        let casts = duel.count(Started);
        while duel.count(Started) == casts {
            shown = duel.enemy().gems().into_iter().flatten().map(String::from).collect();
            duel.step();
        }
        let cast = *duel.attack_ids().last().unwrap();
        assert!(shown.len() == 2 && shown[0] != shown[1] && shown.iter().any(|it| it == cast));
        firsts += u32::from(shown[0] == cast);
        assert!(!duel.states().contains(&State::Loafing));
        duel.forget();
    }
    assert!((80..=120).contains(&firsts), "{firsts}");
}

#[test]
fn a_new_gem_and_the_next_cast_each_wait_for_their_delay() {
    let mut duel = sorcerer().meet(20.0);
    let ended = duel.until(Finished).now();
    assert!(duel.run(0.95).enemy().gems().contains(&None));
    assert!(!duel.run(0.1).enemy().gems().contains(&None));
    assert_near(duel.until(Started).now() - ended, 3.0, 2.0 * TICK);
}

#[test]
fn it_blinks_between_casts_to_a_ring_round_the_arenas_origin_and_keeps_its_height() {
    let mut duel = sorcerer().meet(20.0);
    duel.run(60.0);
    let blinks: Vec<_> = duel.frames.iter().filter(|frame| frame.velocity != DVec2::ZERO).collect();
    assert!(blinks.len() >= 8 && duel.count(Cancelled) == 0);
    for frame in blinks {
        assert_between(frame.position.with_y(0.0).length(), 3.6, 9.0);
        assert_eq!((frame.state, frame.position.y), (State::Chasing, 2.5));
    }
}

#[test]
fn forms_change_at_equal_shares_of_health_by_warping_and_find_their_own_clips() {
    let keys = json!({
        "forms": [{"model_id": "one"}, {"model_id": "two"}, {"model_id": "three"}],
        "phases": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
    });
    let setup = boss(json!([{"clip": "atk_gu_a_ed", "max_range": 30}]), keys);
    let mut duel = setup.meet(4.0);
    duel.run(0.1).hurt(201.0);
    let second: Arc<_> = setup.clone().clips(&[("b_atk_gu_g_ed", 1.0), ("b_warp_st", 0.5)]).kit();
    duel.command(|fight, id| fight.set_kit(id, second));
    duel.forget().until(Finished);
    let forms = duel.notices().into_iter().filter(|it| matches!(it, Notice::FormChanged(_)));
    assert_eq!(
        Vec::from_iter(forms.cloned()),
        ["two", "three"].map(|it| Notice::FormChanged(it.into()))
    );
    assert_eq!((duel.enemy().teleports(), duel.clips()[0]), (2, "b_warp_st"));
    assert!(duel.clips().contains(&"b_atk_gu_g_ed"));
}

#[test]
fn a_form_that_comes_in_a_punish_plays_no_clip_of_the_old_rig() {
    let keys = json!({
        "forms": [{"model_id": "one"}, {"model_id": "two"}],
        "phases": [{"id": "a"}, {"id": "b"}],
        "fsm": {"punish_end_clip": "x_lp"},
    });
    let setup = boss(json!([{"max_range": 6}]), keys);
    let mut duel = setup.meet(4.0);
    duel.run(0.1).hurt(60.0);
    duel.hurt(50.0);
    let second = setup.without_clips().clips(&[("wat", 1.0), ("warp_ed", 1.0)]).kit();
    duel.command(|fight, id| fight.set_kit(id, second));
    assert_eq!(duel.forget().run(1.3).clips(), ["wat", "warp_ed"]);
}

#[test]
fn an_arc_whose_band_is_beyond_its_reach_closes_in_first() {
    let mut duel = with_attack(json!({"hit_reach": 3})).meet(6.0);
    duel.until(Finished);
    assert_eq!(duel.count(Hit), 1);
    assert_between(duel.in_state(State::Attacking).frames[0].distance, 3.0, 3.5);
}

#[test]
fn it_turns_at_its_rate_snaps_as_it_strikes_and_waits_at_three_and_a_half_metres() {
    let setup = boss(json!([{"max_range": 6}]), json!({"stats": {"turn_speed_deg": 30}}));
    let mut duel = Duel::new(&setup, setup.spawn(DVec3::ZERO), at(4.0, 0.0));
    assert_near(duel.run(0.5).last().facing.x, 15.0_f64.to_radians().sin(), 0.01);
    assert_eq!(duel.until(Finished).count(Hit), 1);
    assert_near(setup.stalk(9.0).run(5.0).last().distance, 3.5, 0.01);
}
