//! What holds for any events and any combo.

use std::collections::HashSet;

use enemy_attacks_core::fight::Answer;
use proptest::collection::vec;

use super::*;

fn hit_event() -> impl Strategy<Value = Value> {
    let shape = select(vec!["arc", "circle", "ring", "line", "bone"]);
    let span = (0.0..1.0, prop_oneof![Just(0.0), 0.0..0.02, 0.0..1.0]);
    (shape, span, 0.5..6.0, -2.0..2.0).prop_map(|(shape, (at, lasts), reach, offset)| {
        let hit = json!({"shape": shape, "reach": reach, "offset": offset, "bone": "hand"});
        json!({"at": at, "until": f64::min(at + lasts, 1.0), "hit": hit})
    })
}

fn any_event() -> impl Strategy<Value = Value> {
    let pulsing =
        (hit_event(), 0.03..0.4).prop_map(|(hit, every)| merged(hit, json!({"every": every})));
    let names = select(vec!["ring", "orb", "pool", "beam", "wave", "mine", "bomb"]);
    let cast = (0.0..1.0, names).prop_map(|(at, name)| json!({"at": at, "cast": name}));
    let travel =
        (0.0..1.0, select(vec!["back", "left", "target"]), select(vec!["dash", "jump", "warp"]))
            .prop_map(|(at, to, style)| json!({"at": at, "move": {"to": to, "style": style}}));
    prop_oneof![3 => hit_event(), 1 => pulsing, 2 => cast, 1 => travel]
}

/// Up to four rows of `event`s. Each may follow any other, and only the first opens.
fn combo(event: impl Strategy<Value = Value>) -> impl Strategy<Value = Setup> {
    let next =
        (0..4_usize, select(vec![0.5, 1.0]), prop::option::of(prop_oneof![Just(0.0), 0.0..1.0]));
    let row = (vec(event, 1..=4), vec(next, 0..=2), select(vec![0.0, 0.4]));
    (vec(row, 1..=4), any::<u64>()).prop_map(|(rows, seed)| {
        let count = rows.len();
        let rows = rows.into_iter().enumerate().map(|(place, (events, next, tracks))| {
            let next = next.into_iter().map(|(to, chance, at)| json!({"attack": (to % count).to_string(), "chance": chance, "at_frac": at}));
            json!({
                "id": place.to_string(), "kind": "none", "opener": place == 0, "max_range": 8,
                "events": events, "next": next.collect::<Value>(), "track_until_frac": tracks,
            })
        });
        let techniques = json!({
            "ring": {"bolts": 8, "spread_deg": 45, "waves": 2, "turn_deg": 20},
            "orb": {"speed": 4, "homing_deg": 90, "acceleration": 2},
            "pool": {"shape": "pool", "origin": "target", "duration": 1.3},
            "beam": {"shape": "beam", "turn_deg": 200, "pulse": 0.2},
            "wave": {"shape": "shockwave"},
            "mine": {"shape": "mine", "bolts": 3, "duration": 2},
            "bomb": {"gravity": 9, "speed": 9, "then": "wave"},
        });
        Setup::attacks(rows.collect()).sections(json!({"techniques": techniques})).seed(seed)
    })
}

/// One combo at a player who stands at `place` from the first strike on.
fn play(setup: &Setup, place: DVec3) -> Duel {
    let mut duel = setup.swing(3.0);
    duel.control(|controls| controls.autonomous = false).run(0.5).move_player(place);
    duel
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_combo_ends(setup in combo(any_event()), rate in select(&[10.0, 60.0][..]), place in place(5.0)) {
        let mut duel = play(&setup.rate(rate), place);
        prop_assert_eq!(duel.run(18.0).state(), State::Idle);
        prop_assert!(duel.count(Saw::Started) <= 16);
        prop_assert_eq!(duel.count(Saw::Started), duel.count(Saw::Finished));
        prop_assert_eq!(duel.count(Saw::Opened), duel.count(Saw::Closed));
    }

    #[test]
    fn a_hit_event_resolves_once_on_a_target(
        events in vec(hit_event(), 1..=6), rate in rate(), places in vec(place(3.0), 1..=4), is_dodging: bool,
    ) {
        let mut duel = Setup::attack(json!({"kind": "none", "events": events})).rate(rate).swing(2.0);
        places.iter().for_each(|&place| _ = duel.sandbox.add_player(place));
        duel.dodge(is_dodging);
        for &place in places.iter().cycle().take(10) {
            duel.run(0.2).move_player(place);
        }
        let mut resolved = HashSet::new();
        for entry in duel.log() {
            if let enemy_attacks_core::fight::Happening::Contact(contact) = &entry.event.what {
                prop_assert!(resolved.insert((contact.event(), contact.target)));
            }
        }
    }

    #[test]
    fn the_same_hits_land_on_a_still_target_at_any_tick_rate(setup in combo(any_event()), place in place(5.0)) {
        let hits = |rate: f64| {
            let mut duel = play(&setup.clone().rate(rate), place);
            let hits = duel.run(22.0).hits().into_iter();
            let mut hits: Vec<_> = hits.map(|it| (it.plan.attack().id.clone(), it.event(), it.technique().map(|(name, _)| name.to_owned()))).collect();
            hits.sort();
            hits
        };
        let expected = hits(60.0);
        for rate in [10.0, 24.0, 240.0] {
            prop_assert_eq!(&hits(rate), &expected, "at {} ticks a second", rate);
        }
    }

    #[test]
    fn any_interruption_leaves_no_live_hit(
        setup in combo(hit_event()), rate in rate(), seconds in 0.0..2.5, way in 0..7, grabs: bool,
    ) {
        let mut setup = setup.rate(rate);
        setup.table["enemies"]["it"]["attacks"][0]["events"][0]["hit"]["hold"] = json!(grabs);
        let mut duel = play(&setup, at(0.3, 1.5));
        duel.run(seconds).command(|fight, id| match way {
            0 => _ = fight.take_hit(id, 1.0, DVec3::ZERO),
            1 => fight.stagger_for(id, DVec3::ZERO, Some(0.1), None),
            2 => fight.set_health(id, 0),
            3 => fight.cancel_attack(id),
            4 => fight.make_dormant(id),
            5 => {
                let mut spawn = setup.spawn(DVec3::ZERO);
                spawn.controls.autonomous = false;
                fight.reset(id, spawn);
            }
            _ => {}
        });
        if way == 6 {
            duel.sandbox.answers = vec![(duel.player, Answer::Parried)];
            duel.forget().run(18.0);
            prop_assert!(duel.count(Saw::Dodge) <= 1);
        } else {
            prop_assert_eq!(duel.count(Saw::Opened), duel.count(Saw::Closed));
        }
        prop_assert!(duel.enemy().marks().is_empty() && duel.enemy().held().is_none());
        prop_assert_eq!(duel.forget().run(3.0).story().into_iter().find(|&saw| saw != Saw::DeathFinished), None);
    }
}
