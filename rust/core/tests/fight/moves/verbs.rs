//! The verbs other than `hit`.

use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::fight::{EnemyId, MOST_SUMMONS};

use super::*;

fn summoner(summon: Value, setup: impl FnOnce(Setup) -> Setup) -> Duel {
    let summon = merged(json!({"scene": "res://imp.tscn"}), summon);
    let mut duel = setup(events(json!([{"at": 0.5, "summon": summon}]))).meet(6.0);
    let imp = Setup::plain().fsm(json!({"stationary": true})).kit();
    duel.sandbox.scenes.insert("res://imp.tscn".into(), imp);
    duel
}

fn summoned(duel: &Duel) -> Vec<(EnemyId, &Enemy)> {
    let ids = duel
        .sandbox
        .notes
        .iter()
        .filter_map(|it| if let Note::Summoned(id) = it.what { Some(id) } else { None });
    ids.map(|id| (id, duel.sandbox.fight.enemy(id).unwrap())).collect()
}

#[test]
fn a_cue_comes_at_its_moment() {
    let duel = strike(&events(json!([{"at": 0.25, "cue": "whoosh"}])), at(0.0, 3.0));
    assert_eq!(duel.notices(), [&Notice::Cue { cue: "whoosh".into(), position: DVec3::ZERO }]);
    assert_near(duel.sandbox.notes[1].time, 0.95, TICK);
}

#[test]
fn healing_stops_at_full_health() {
    for (before, after) in [(30, 55), (90, 100)] {
        let mut duel = events(json!([{"at": 0.5, "heal": 0.25}])).swing(3.0);
        duel.command(|fight, id| fight.set_health(id, before));
        let told = Notice::HealthChanged { health: after, max_health: 100 };
        assert_eq!(duel.until(Finished).notices().last(), Some(&&told));
    }
}

#[test]
fn a_move_goes_where_it_is_told_in_every_style() {
    let goals = [
        (json!({"to": "back"}), at(0.0, -3.0)),
        (json!({"to": "left", "distance": 2}), at(2.0, 0.0)),
        (json!({"to": "right", "distance": 2}), at(-2.0, 0.0)),
        (json!({"to": "target"}), at(0.0, 4.9)),
        (json!({"to": "perch"}), at(5.0, -5.0)),
    ];
    for (style, height) in
        [("dash", 0.0), ("jump", 1.0), ("warp", 0.0), ("fly", 3.0), ("burrow", 0.0)]
    {
        for (to, place) in goals.clone() {
            let travel = merged(to, json!({"style": style}));
            let setup = events(json!([{"at": 0.2, "until": 0.8, "move": travel}]));
            let mut duel = setup.entry(json!({"anchors": {"perch": [5, 0, -5]}})).swing(6.0);
            duel.fix_in_place().until(Finished);
            assert!(
                duel.last().position.distance(place) < 0.01,
                "{travel}: {}",
                duel.last().position
            );
            assert_near(
                duel.frames.iter().map(|it| it.position.y).fold(0.0, f64::max),
                height,
                0.01,
            );
            assert_eq!(duel.enemy().teleports(), u32::from(style == "warp"));
        }
    }
}

#[test]
fn a_move_home_ends_at_its_post() {
    let setup =
        events(json!([{"at": 0.1, "move": {"to": "left"}}, {"at": 0.6, "move": {"to": "home"}}]));
    let duel = strike(&setup, at(0.0, 6.0));
    assert!(
        duel.frames.iter().any(|it| it.position.x > 2.9) && duel.last().position.length() < 0.01
    );
}

#[test]
fn no_move_back_takes_it_through_a_wall() {
    for style in ["dash", "jump", "warp", "fly", "burrow"] {
        let setup = events(json!([{"at": 0.2, "move": {"distance": 6, "style": style}}]));
        assert!(
            strike(&setup.level(wall_at(-2.0)), at(0.0, 6.0)).last().position.z > -1.6,
            "{style}"
        );
    }
}

#[test]
fn summons_appear_at_their_radius_on_clear_floor() {
    let mut duel = summoner(json!({"count": 3, "radius": 2}), |it| it);
    let feet = duel.until(Finished).enemy().feet();
    let distances: Vec<_> =
        summoned(&duel).iter().map(|(_, it)| it.feet().distance(feet)).collect();
    assert_eq!(distances.len(), 3);
    distances.into_iter().for_each(|distance| assert_near(distance, 2.0, 0.01));

    let mut walled = summoner(json!({"count": 4}), |it| it.level(wall_at(-1.0)));
    let imps = summoned(walled.until(Finished));
    assert!(imps.len() > 1 && imps.iter().all(|(_, it)| it.feet().z > -0.5));
}

#[test]
fn an_attack_that_could_summon_no_one_is_not_chosen() {
    let mut duel = summoner(json!({"count": 2, "max_alive": 3}), |it| it);
    assert_eq!((summoned(duel.run(60.0)).len(), duel.count(Started)), (3, 2));
    let imp = summoned(&duel)[0].0;
    duel.command(|fight, _| fight.set_health(imp, 0));
    assert_eq!(summoned(duel.run(20.0)).len(), 4);
}

#[test]
fn a_scene_that_cannot_be_made_is_asked_for_once() {
    let mut duel = summoner(json!({"scene": "res://gone.tscn"}), |it| it);
    assert_eq!(duel.run(60.0).count(Started), 1);
}

#[test]
fn summons_die_with_their_summoner_only_if_they_say_so() {
    for dies in [false, true] {
        let mut duel = summoner(json!({"dies_with_summoner": dies}), |it| it);
        duel.until(Finished).hurt(999.0);
        assert_eq!(summoned(&duel)[0].1.state() == State::Dead, dies);
    }
}

#[test]
fn summons_that_summon_stop_at_the_limit() {
    let summon = json!({"at": 0.5, "summon": {"scene": "self", "count": 8, "radius": 9}});
    let setup = Setup::attack(json!({"kind": "none", "max_range": 999, "events": [summon]}))
        .fsm(json!({"stationary": true}))
        .rate(10.0);
    let mut duel = setup.meet(6.0);
    duel.sandbox.scenes.insert("self".into(), setup.kit());
    assert_eq!(summoned(duel.run(40.0)).len(), MOST_SUMMONS);
}
