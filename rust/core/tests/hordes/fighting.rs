use std::collections::BTreeSet;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fight::Answer;
use enemy_attacks_core::horde::*;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;
use glam::{Vec2, Vec3Swizzles};
use serde_json::{Value, json};

use crate::field::*;

const PLAYER: [Target; 1] = [Target { position: Vec2::ZERO, feet: 0.0, radius: 0.5 }];

fn one(attack: Value, distance: f32) -> (Horde, MemberId) {
    let mut horde = horde(json!({ "attacks": [attack] }));
    let id = horde.spawn(Vec2::X * distance).unwrap();
    (horde, id)
}

#[test]
fn a_swing_lands_when_a_brains_would_at_any_tick_rate_and_difficulty() {
    let entry = json!({ "attacks": [{ "id": "bite", "windup_frac": 0.4, "telegraph_hold": 0.5 }] });
    let kit = Kit::new(&table(entry.clone()), stats(), rig());
    for (rate, difficulty) in
        [10, 60, 240].into_iter().flat_map(|it| Difficulty::ALL.map(|tier| (it, tier)))
    {
        let (mut horde, tick) = (horde(entry.clone()), 1.0 / rate as f32);
        horde.spawn(Vec2::X * 1.5).unwrap();
        let settings = Settings { difficulty, ..Settings::default() };
        let hits = (0..3 * rate).filter(|_| {
            horde.step(tick, &PLAYER, settings);
            !horde.contacts().is_empty()
        });
        let hits: Vec<_> = hits.map(|it| it as f32 * tick).collect();
        let timeline = kit.plans()[0].timeline(difficulty, 1.0, 1.5);
        let late = hits[0] - (timeline.telegraph + timeline.windup) as f32;
        assert!(
            hits.len() == 1 && (-1e-4..tick).contains(&late),
            "{hits:?} at {rate}, {difficulty:?}"
        );
    }
}

#[test]
fn a_sidestep_works_only_after_the_telegraph() {
    for (moment, hits) in [(0.4, 1), (0.8, 0)] {
        let (mut horde, _) = one(json!({ "id": "bite" }), 1.5);
        run(&mut horde, moment, &PLAYER);
        assert_eq!(run(&mut horde, 1.5, &[target(1.5, 1.5)]).len(), hits);
    }
}

#[test]
fn each_kind_that_it_has_lands_once() {
    for (kind, distance) in [("burst", 2.0), ("projectile", 7.0), ("lunge", 6.0), ("charge", 6.0)] {
        let reach = if kind == "projectile" { 8 } else { 2 };
        let (mut horde, id) =
            one(json!({ "id": "it", "kind": kind, "hit_reach": reach }), distance);
        let contacts = run(&mut horde, 3.5, &PLAYER);
        assert!(horde.breed().left_out().is_empty());
        assert_eq!(contacts.len(), 1, "{kind}");
        assert_eq!(contacts[0].1.member, (kind != "projectile").then_some(id));
        assert!(contacts[0].1.direction.abs_diff_eq(Vec2::NEG_X, 0.01), "{kind}");
    }
}

#[test]
fn a_hit_ends_a_charge_and_a_dodge_lets_it_pass() {
    for (answer, ends) in [(Answer::Hit, 2.0..2.6), (Answer::Dodged, -2.1..-1.9)] {
        let (mut horde, id) = one(json!({ "id": "ram", "kind": "charge" }), 6.0);
        for tick in 0..180 {
            horde.step(TICK, &PLAYER, Settings::default());
            horde.contacts().to_vec().iter().for_each(|it| horde.answer(it, answer));
            if tick > 0 && horde.attackers() == 0 {
                break;
            }
        }
        assert!(ends.contains(&horde.position(id).unwrap().x), "{:?}", horde.position(id));
    }
}

#[test]
fn a_fan_resolves_once_and_a_wall_stops_it() {
    let fan = json!({ "id": "spit", "kind": "projectile", "hit_reach": 9, "split": 9 });
    let (mut horde, _) = one(fan.clone(), 2.0);
    assert_eq!(run(&mut horde, 2.5, &PLAYER).len(), 1);

    let ((mut horde, _), mut walls) = (one(fan, 8.0), Boxes::default());
    run(&mut horde, 1.2, &PLAYER);
    assert_eq!(horde.shots().len(), 9);
    walls.wall(Vec2::new(3.0, -20.0), Vec2::new(3.1, 20.0));
    horde.set_level(walls.level(&horde));
    assert_eq!(run(&mut horde, 1.0, &PLAYER), []);
    assert!(horde.shots().is_empty());
}

#[test]
fn an_archer_stands_off_and_an_aimed_blow_minds_height() {
    let mut archers = horde(json!({ "archetype": "archer", "attacks": [{ "id": "shot" }] }));
    let id = archers.spawn(Vec2::X * 20.0).unwrap();
    assert!(run(&mut archers, 12.0, &PLAYER).len() >= 2);
    assert!((4.8..10.4).contains(&archers.position(id).unwrap().x));
    assert_eq!(run(&mut archers, 8.0, &[Target { feet: 3.0, ..PLAYER[0] }]), []);
}

#[test]
fn they_take_turns() {
    let mut horde = horde(json!({ "archetype": "swarmer" }));
    spawn_square(&mut horde, 200, 0.7);
    let (mut most, mut hitters) = (0, BTreeSet::new());
    for _ in 0..20 * 60 {
        horde.step(TICK, &PLAYER, Settings { max_attackers: 3, ..Settings::default() });
        most = most.max(horde.attackers());
        hitters.extend(horde.contacts().iter().map(|it| it.member));
    }
    assert_eq!(most, 3);
    assert!(hitters.len() >= 30, "only {} had a turn", hitters.len());
}

#[test]
fn a_hit_or_a_parry_cancels_an_attack_and_knockback_goes_as_far_as_a_brains() {
    let (mut horde, id) = one(json!({ "id": "bite" }), 1.5);
    run(&mut horde, 0.9, &PLAYER);
    let before = horde.position(id).unwrap().xz();
    assert!(horde.hit(id, 10.0, Vec2::Y * 10.0));
    assert_eq!(run(&mut horde, 0.3, &PLAYER), []);
    assert!((horde.position(id).unwrap().xz() - before).abs_diff_eq(Vec2::Y * 1.5, 0.01));
    assert_eq!(horde.health(id), 90);

    while run(&mut horde, TICK, &PLAYER).is_empty() {}
    let contact = horde.contacts()[0];
    horde.answer(&contact, Answer::Parried);
    assert_eq!(horde.attackers(), 0);
}

#[test]
fn what_it_cannot_do_is_named_and_the_rest_is_done() {
    let mut horde = horde(json!({
        "poise": { "max": 30 },
        "fsm": { "warps": true },
        "attacks": [
            { "id": "cut", "next": [{ "attack": "chop" }], "armor": [0.1, 0.5] },
            { "id": "chop", "opener": false },
            { "id": "bomb", "kind": "lob" }
        ]
    }));
    let expected = [
        "poise",
        "fsm.warps",
        "the next of \"cut\"",
        "the armor of \"cut\"",
        "all of \"chop\", which is no opening attack",
        "all of \"bomb\", which is of the kind lob",
    ];
    assert_eq!(horde.breed().left_out(), expected);
    horde.spawn(Vec2::X * 1.5).unwrap();
    let attack = run(&mut horde, 2.0, &PLAYER)[0].1.attack;
    assert_eq!(horde.breed().plan(attack).unwrap().attack().id, "cut");
}

#[test]
fn every_preset_lands_a_hit_and_the_plain_ones_lose_nothing() {
    for name in Table::default().archetypes.keys() {
        let mut horde = horde(json!({ "archetype": name, "attacks": [{ "id": "it" }] }));
        let is_plain = ["simple_melee", "swarmer", "soldier", "archer", "mage"].contains(&&**name);
        assert!(!is_plain || horde.breed().left_out().is_empty(), "{:?}", horde.breed().left_out());
        horde.spawn(Vec2::X * 1.9).unwrap();
        assert!(run(&mut horde, 20.0, &PLAYER).len() >= 2, "{name}");
    }
}
