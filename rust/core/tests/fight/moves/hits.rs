//! `hit` events, and what a target answers.

use std::sync::Arc;

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;

use super::*;

fn hit(hit: Value) -> Setup {
    events(json!([{"at": 0.3, "until": 0.5, "hit": hit}]))
}

/// The kit of `setup`, on a rig that `give` has added paths to.
fn with_paths(setup: &Setup, give: impl FnOnce(Rig, u32) -> Rig) -> Duel {
    let kit = setup.kit();
    let rig = give(kit.rig().clone(), kit.wanted_paths()[0].clip);
    let table = Table::parse(setup.table.to_string().as_bytes()).value.unwrap();
    let kit = Arc::new(Kit::new(&table, setup.stats.clone(), rig));
    let mut duel = Duel::new(setup, Spawn::new(kit, DVec3::ZERO, 1), at(0.0, 9.0));
    assert!(duel.fix_in_place().start_attack(None));
    duel
}

#[test]
fn each_shape_covers_its_ground_and_no_more() {
    let cases = [
        (json!({"reach": 3, "half_angle_deg": 20}), bearing(19.0, 3.4), bearing(21.0, 3.0)),
        (json!({"shape": "circle", "reach": 3}), at(0.0, -3.4), at(0.0, -3.6)),
        (json!({"shape": "ring", "reach": 5, "inner": 4}), at(3.6, 0.0), at(3.4, 0.0)),
        (json!({"shape": "line", "reach": 6, "width": 3}), at(1.9, 5.0), at(2.1, 5.0)),
        (json!({"shape": "circle", "reach": 1, "offset": 4}), at(0.0, 5.4), at(0.0, 2.4)),
        (json!({"shape": "circle", "reach": 1, "offset": [3, 0, 0]}), at(3.0, 0.0), at(-3.0, 0.0)),
    ];
    for (shape, inside, outside) in cases {
        let hits = [inside, outside].map(|place| strike(&hit(shape.clone()), place).count(Hit));
        assert_eq!(hits, [1, 0], "{shape}");
    }
}

#[test]
fn the_window_lasts_while_any_hit_is_live_on_every_difficulty() {
    let setup = events(json!([
        {"at": 0.2, "until": 0.3, "hit": {}},
        {"at": 0.25, "until": 0.4, "hit": {}},
        {"at": 0.7, "until": 0.8, "hit": {}},
    ]));
    for difficulty in Difficulty::ALL {
        let duel = strike(&setup.clone().difficulty(difficulty), at(0.0, 2.0));
        assert_eq!(duel.story()[2..], [Opened, Hit, Hit, Closed, Opened, Hit, Closed, Finished]);
        assert_near(duel.time(Opened) - duel.time(Strike), 0.2, TICK);
        assert_near(duel.time(Closed) - duel.time(Strike), 0.4, TICK);
    }
}

#[test]
fn events_come_on_top_of_the_kind() {
    let setup = Setup::attack(json!({"events": [{"at": 0.8, "hit": {}}]}));
    assert_eq!(strike(&setup, at(0.0, 2.0)).count(Hit), 2);
}

#[test]
fn a_hit_resolves_once_a_pulse() {
    let setup = events(json!([{"at": 0.2, "until": 0.8, "every": 0.2, "hit": {}}]));
    let times = strike(&setup, at(0.0, 2.0)).times(Hit);
    assert_eq!(times.len(), 3);
    assert_near(times[2] - times[0], 0.4, TICK);
}

#[test]
fn an_event_may_lie_in_another_clip() {
    let row = json!({"kind": "none", "recovery_clip": "ded", "events": [{"at": 0.5, "clip": "ded", "hit": {}}]});
    strike(&Setup::attack(row), at(0.0, 2.0)).assert_at(Hit, 2.2);
}

#[test]
fn a_hit_has_its_own_damage_knockback_and_status() {
    let own =
        json!({"damage_mult": 3, "knockback": 9, "knockdown": true, "status": {"name": "burn"}});
    let duel = strike(&hit(own), at(0.0, 2.0));
    let hit = duel.hits()[0];
    assert_eq!((hit.damage, hit.knockback(), hit.knockdown()), (30, at(0.0, 9.0), true));
    assert_eq!(hit.status().unwrap().name, "burn");
}

#[test]
fn every_hit_is_marked_before_it_is_live() {
    let mut duel = hit(json!({"shape": "ring", "reach": 5})).swing(3.0);
    let heat = |duel: &Duel| duel.enemy().marks().iter().map(|it| it.is_hot).collect::<Vec<_>>();
    assert_eq!(heat(duel.run(0.1)), [false]);
    assert_eq!(heat(duel.until(Opened).run(0.05)), [true]);
    assert!(heat(duel.until(Closed).run(0.05)).is_empty());
}

#[test]
fn a_blade_hits_where_and_when_its_bone_passes() {
    // From the enemy's right at the start of the clip, to its left at the end.
    let swing = |degrees: i32| (DVec3::Y, bearing(f64::from(degrees), 1.0));
    let setup = events(
        json!([{"at": 0, "until": 1, "hit": {"shape": "bone", "bone": "sword", "reach": 3, "width": 0.1}}]),
    );
    let play = |place| {
        let mut duel = with_paths(&setup, |rig, clip| {
            rig.with_bone_path(clip, "sword", (-90..=90).map(swing).collect())
        });
        duel.target().radius = 0.0;
        duel.until(Strike).move_player(place).run(2.0).times(Hit)
    };
    assert_near(play(bearing(-45.0, 2.9))[0], 0.95, 0.02);
    assert_near(play(bearing(45.0, 2.9))[0], 1.45, 0.02);
    assert!(play(bearing(0.0, 3.2)).is_empty() && play(bearing(120.0, 2.0)).is_empty());
}

#[test]
fn root_motion_moves_the_body_as_far_as_walls_and_ledges_let_it() {
    let setup = Setup::attack(json!({"root_motion": true}));
    let travel = |setup: Setup| {
        let path = vec![DVec2::ZERO, DVec2::new(0.0, 4.0)];
        with_paths(&setup, |rig, clip| rig.with_root_path(clip, path)).run(2.0).enemy().feet().z
    };
    assert_near(travel(setup.clone()), 4.0, 1e-3);
    assert_between(travel(setup.clone().level(wall_at(2.0))), 1.2, 1.6);
    assert_between(travel(setup.level(chasm_at(2.0))), 1.0, 2.0);
}

#[test]
fn a_grab_holds_for_its_seconds_or_until_it_is_broken_off() {
    let mut duel = hit(json!({"hold": 2})).swing(2.0);
    assert_eq!(duel.until(Hit).enemy().held(), Some(duel.player));
    let mut broken = duel.clone();
    duel.until(Finished).assert_at(Finished, 3.0);
    broken.hurt(1.0);
    for duel in [duel, broken] {
        assert_eq!(duel.enemy().held(), None);
        assert_eq!(duel.notices().iter().filter(|it| matches!(it, Notice::LetGo(_))).count(), 1);
    }
    let mut blocked = hit(json!({"hold": true})).swing(2.0);
    assert!(blocked.answer(Answer::Blocked).run(2.0).notices().is_empty());
}

#[test]
fn a_parry_cancels_a_blow_and_staggers_whatever_the_poise() {
    let mut duel =
        Setup::attack(json!({"armor": [0, 1]})).entry(json!({"poise": {"max": 999}})).swing(2.0);
    assert_eq!(duel.answer(Answer::Parried).until(Cancelled).state(), State::Hurt);
    assert_eq!(duel.count(Hit), 0);
}

#[test]
fn a_block_or_the_parry_of_a_shot_only_stops_the_harm() {
    for (kind, answer) in [("melee_arc", Answer::Blocked), ("projectile", Answer::Parried)] {
        let mut duel = Setup::attack(json!({"kind": kind})).swing(2.0);
        duel.answer(answer).until(Finished);
        assert_eq!((duel.count(Hit), duel.count(Dodge), duel.count(Cancelled)), (0, 1, 0));
    }
}

#[test]
fn an_answer_that_the_attack_does_not_allow_is_a_hit() {
    for (key, answer) in [("parryable", Answer::Parried), ("blockable", Answer::Blocked)] {
        let mut duel = Setup::attack(json!({key: false})).swing(2.0);
        assert_eq!(duel.answer(answer).until(Finished).count(Hit), 1);
    }
}

#[test]
fn an_aimed_shot_can_be_jumped_or_ducked_and_a_planar_one_cannot() {
    let hits = |aim: &str, lift: f64, height: f64| {
        let mut duel =
            Setup::attack(json!({"kind": "projectile", "max_range": 9, "aim": aim})).swing(6.0);
        duel.until(Released).move_player(DVec3::new(0.0, lift, 6.0));
        duel.sandbox.fight.targets_mut().set_build(duel.player, height, 0.0);
        duel.run(2.0).count(Hit)
    };
    assert_eq!(
        [hits("target", 0.0, 1.8), hits("target", 1.6, 1.8), hits("target", 0.0, 0.8)],
        [1, 0, 0]
    );
    assert_eq!([hits("planar", 1.6, 1.8), hits("planar", 0.0, 0.8)], [1, 1]);
}

#[test]
fn only_a_leading_shot_hits_a_target_who_runs_across() {
    let hits = ["target", "lead"].map(|aim| {
        let mut duel =
            Setup::attack(json!({"kind": "projectile", "max_range": 20, "aim": aim})).swing(8.0);
        while duel.now() < 3.0 {
            let place = at(3.0 * duel.now(), 8.0);
            duel.move_player(place).step();
        }
        duel.count(Hit)
    });
    assert_eq!(hits, [0, 1]);
}
