//! Rows that are no attacks, as a table of our own writes them.

use enemy_attacks_core::json::Severity;
use enemy_attacks_core::table::Table;

use super::*;

#[test]
fn a_table_of_our_own_says_all_of_a_routine() {
    let rows = json!([
        {"id": "cut"},
        {"id": "rise", "state": "chasing", "kind": "none", "opener": false, "clip": "wlk",
         "duration": 2, "altitude": 3, "next": [{"attack": "pant"}]},
        {"id": "pant", "state": "hurt", "kind": "none", "opener": false, "vulnerable_mult": 3},
    ]);
    let setup = Setup::attacks(rows).entry(json!({
        "reactions": [{"on": "attacks", "every": 2, "attack": "rise"}],
        "phases": [{"id": "calm"}, {"id": "aloft", "during": ["rise"]}],
    }));
    let mut duel = setup.meet(1.5);
    duel.until(Finished).until(Finished).forget().run(1.9);
    assert_eq!((duel.enemy().boss_phase(), duel.state()), (Some("aloft"), State::Chasing));
    assert_near(duel.last().position.y, 2.85, 0.05);
    assert_eq!(duel.last().playback, Playback::Loop);
    duel.run(0.2);
    assert_eq!((duel.enemy().boss_phase(), duel.state()), (Some("calm"), State::Hurt));
    assert_eq!(duel.hurt(2.0), 6);
    assert_eq!(duel.story(), [Damaged]);
}

#[test]
fn a_hit_after_a_move_to_the_target_is_marked_where_it_will_land() {
    let setup = events(json!([
        {"at": 0.2, "until": 0.6, "move": {"to": "target", "gap": 2}},
        {"at": 0.6, "hit": {"shape": "circle", "reach": 3}},
    ]));
    let mut duel = setup.swing(9.0);
    for _ in 0..5 {
        assert_near(duel.run(0.25).enemy().marks()[0].apex.z, 7.0, 0.01);
    }
}

#[test]
fn a_ring_of_any_count_has_a_bolt_for_a_target_who_stands_still() {
    for bolts in [3, 4, 12, 15] {
        let ring = json!({"techniques": {"ring": {"bolts": bolts, "spread_deg": 360 / bolts}}});
        let mut duel = events(json!([{"at": 0.5, "cast": "ring"}])).sections(ring).swing(7.0);
        assert_eq!(duel.run(3.0).count(Hit), 1, "{bolts}");
    }
}

#[test]
fn a_routine_that_names_nothing_is_an_error_and_the_rest_loads() {
    let entries = [
        (json!({"poise": {"on_break": "nap"}}), "no attack \"nap\""),
        (json!({"phases": [{"id": "a"}, {"id": "b", "during": ["nap"]}]}), "no attack \"nap\""),
        (json!({"reactions": [{"on": "seconds", "attack": "cut"}]}), "how many seconds"),
        (json!({"attacks": [{"id": "cut"}, {"kind": "lob", "release_clip": "x"}]}), "not one of"),
    ];
    for (keys, message) in entries {
        let entry = merged(json!({"attacks": [{"id": "cut"}]}), keys);
        let loaded = Table::parse(json!({"enemies": {"it": entry}}).to_string().as_bytes());
        let [found] = &loaded.diagnostics[..] else { panic!("{:#?}", loaded.diagnostics) };
        assert!(found.severity == Severity::Error && found.message.contains(message), "{found}");
        assert_eq!(loaded.value.unwrap().enemies["it"].attacks[0].id, "cut");
    }
}
