//! Faults in a boss table, and what `validate` says of the rulings.

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::table::{Roster, Table};

use super::*;

/// Every message of `validate`, a line each. The game must have none for the same table.
pub fn advice(table: &Value) -> String {
    let bytes = table.to_string().into_bytes();
    assert_eq!(Bosses::parse(&bytes).diagnostics, []);
    let rig = Rig::new([("atk", 1.0), ("wat", 1.0), ("dmg", 1.0)]);
    let roster = Roster { rigs: [("ogre".into(), rig)].into(), ..Roster::default() };
    let found = Bosses::validate(&bytes, &roster).diagnostics;
    found.iter().map(|it| format!("{it}\n")).collect()
}

#[test]
fn validate_names_each_repair() {
    let phases = json!({"phases": [{"id": "a"}, {"id": "b", "hp_frac": 0.5}, {"id": "downed"}]});
    let cases = [
        (with_attack(json!({})), "given a reach of 6 m"),
        (with_attack(json!({"hit_reach": 5})), "chosen out to 6 m and reaches 5 m"),
        (with_attack(json!({"clip": "st", "chain": ["st", "ed"]})), "last clip, \"ed\", strikes"),
        (with_attack(json!({"lp_loops": 2})), "no clip of this attack loops"),
        (boss(json!([{"phases": ["a"]}]), phases.clone()), "keeps those of \"a\""),
        (
            boss(json!([{"phases": ["downed"]}, {"id": "b"}]), phases.clone()),
            "nothing that the boss does",
        ),
        (boss(json!([{}]), phases), "taken to be its punish window"),
        (
            boss(json!([{}]), json!({"model_id": "ogre"})),
            "no clip for \"dmg1\", so \"dmg\" stands in",
        ),
        (boss(json!([{}]), json!({"model_id": "ogre"})), "no death clip"),
        (boss(json!([{}]), json!({"arena": "pit"})), "there is no arena \"pit\""),
    ];
    for (setup, message) in cases {
        let said = advice(&setup.table);
        assert!(said.contains(message), "{message} is not among:\n{said}");
    }
    assert_eq!(advice(&with_attack(json!({"hit_reach": 6})).table), "");
}

#[test]
fn a_fault_has_its_line_and_a_fix_and_the_rest_loads() {
    let cases = [
        (r#""attacks": [{"kind": "aoe_brust"}]"#, "aoe_burst", None),
        (
            r#""attacks": [{}, {"id": "b", "phases": ["nigt"]}], "phases": [{"id": "night"}]"#,
            "night",
            Some(1),
        ),
        (r#""attacks": [{}, {"id": "b", "chain": ["st", ["x"]]}]"#, "", Some(1)),
        (
            r#""attacks": [{}, {"id": "b", "min_range": 5, "max_range": 2}]"#,
            "lower min_range",
            Some(1),
        ),
        (r#""attacks": [{}, {"id": "b", "anchor": "top"}]"#, "give it that anchor", Some(1)),
        (r#""attacks": [{}, {}]"#, "its own", Some(1)),
        (r#""attacks": [{}], "fsm": {"relocate_kind": "swim"}"#, "submerge", Some(1)),
        (r#""attacks": [{}], "spawn_pos": [1, 2]"#, "exactly 3", Some(1)),
        (r#""attacks": [{}], "anchors": [{"name": "top"}]"#, "add it", Some(1)),
        (r#""attacks": 7"#, "", None),
    ];
    for (keys, fix, attacks) in cases {
        let text =
            format!("{{\"bosses\": {{\"good\": {{\"attacks\": [{{}}]}},\n\"bad\": {{{keys}}}}}}}");
        let loaded = Bosses::parse(text.as_bytes());
        let found = &loaded.diagnostics;
        assert!(loaded.has_errors() && found.iter().all(|it| it.line == 2), "{keys}: {found:#?}");
        assert!(found.iter().any(|it| it.fix.contains(fix)), "{keys}: {found:#?}");
        let bosses = loaded.value.unwrap().bosses;
        assert!(bosses.contains_key("good"));
        assert_eq!(bosses.get("bad").map(|it| it.entry.rows.len()), attacks, "{keys}");
    }
}

#[test]
fn another_version_or_another_kind_of_file_is_refused() {
    let cases = [
        (r#"{"schema_version": 3}"#, "newer"),
        (r#"{"schema_version": 1}"#, "older"),
        ("{}", "no `bosses`"),
    ];
    for (text, message) in cases {
        let loaded = Bosses::parse(text.as_bytes());
        assert!(
            loaded.value.is_none() && loaded.diagnostics[0].message.contains(message),
            "{text}"
        );
    }
}

#[test]
fn a_boss_replaces_the_entry_of_its_id_and_its_stats_only_stand_in() {
    let mut table =
        Table::parse(br#"{"enemies": {"it": {"attacks": [{"id": "old"}]}}}"#).value.unwrap();
    let file = boss(json!([{"id": "new"}]), json!({"stats": {"hp": 450}})).table;
    let bosses = Bosses::parse(file.to_string().as_bytes()).value.unwrap();
    bosses.add_to(&mut table);
    assert_eq!(table.enemies["it"].attacks[0].id, "new");
    let mut roster = Roster::default();
    bosses.complete(&mut roster);
    assert_eq!(roster.stats("it", &table).hp_base, 450.0);
    roster.enemies.get_mut("it").unwrap().stats.hp_base = 900.0;
    bosses.complete(&mut roster);
    assert_eq!(roster.stats("it", &table).hp_base, 900.0);
}
