//! Each error and warning of `Table::validate`, and the sound table nearest to it.

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::table::{Profile, Roster, Table};
use serde_json::{Value, json};

/// Each finding as `severity path: message; fix`, with no `enemies.wolf.` in the path.
fn findings(text: &str, roster: &Roster) -> Vec<String> {
    let diagnostics = Table::validate(text.as_bytes(), roster).diagnostics.into_iter();
    let lines = diagnostics
        .map(|it| format!("{} {}: {}; {}", it.severity.name(), it.path, it.message, it.fix));
    lines.map(|line| line.replace("enemies.wolf.", "")).collect()
}

/// Each of `expected` is the start of a finding, then after ` ~ ` some words of it.
#[track_caller]
fn check_with(roster: &Roster, enemies: Value, expected: &[&str]) {
    let found = findings(&format!("{:#}", json!({ "enemies": enemies })), roster);
    let fits = |(found, expected): (&String, &&str)| {
        let (start, words) = expected.split_once(" ~ ").unwrap();
        found.starts_with(&format!("{start}:")) && found.contains(words)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(fits), "{found:#?}");
}

#[track_caller]
fn check(wolf: Value, expected: &[&str]) {
    check_with(&Roster::default(), json!({ "wolf": wolf }), expected);
}

#[track_caller]
fn check_attack(attack: Value, expected: &[&str]) {
    check(json!({ "attacks": [attack] }), expected);
}

fn roster(ids: &[&str]) -> Roster {
    let profile = |id: &str| Profile {
        stats: Stats { id: id.into(), model_id: "dog".into(), ..Stats::default() },
        is_boss: id == "dragon",
        ..Profile::default()
    };
    Roster {
        enemies: ids.iter().map(|&id| (id.into(), profile(id))).collect(),
        ..Roster::default()
    }
}

#[test]
fn a_wrong_type_is_an_error() {
    check_attack(json!({ "weight": "heavy" }), &["error attacks[0].weight ~ expected a number"]);
    check_attack(json!({ "clip": 3 }), &["error attacks[0].clip ~ expected text"]);
    check_attack(json!(7), &["error attacks[0] ~ expected an object"]);
    check(json!({ "attacks": {} }), &["error attacks ~ expected a list"]);
}

#[test]
fn a_window_that_ends_before_it_opens_is_an_error() {
    let above = "error attacks[0].windup_frac ~ 0.7 is above damage_end_frac 0.6";
    check_attack(json!({ "windup_frac": 0.7 }), &[above]);
    check_attack(json!({ "windup_frac": 0.6 }), &[]);
}

#[test]
fn min_above_max_is_an_error() {
    check_attack(json!({ "min_range": 2.1 }), &["error attacks[0].min_range ~ above max_range 2"]);
    check_attack(json!({ "min_range": 2 }), &[]);
    let wolf = json!({ "fsm": { "loaf_duration_min": 5 }, "attacks": [{}] });
    check(wolf, &["error fsm.loaf_duration_min ~ above loaf_duration_max 4"]);
}

#[test]
fn a_negative_size_is_an_error() {
    check_attack(json!({ "hit_reach": -1 }), &["error attacks[0].hit_reach ~ negative"]);
    check(json!({ "model_scale": -2, "attacks": [{}] }), &["error model_scale ~ negative"]);
}

#[test]
fn an_unknown_kind_or_archetype_is_an_error_with_the_nearest_name() {
    check_attack(json!({ "kind": "lung" }), &["error attacks[0].kind ~ did you mean \"lunge\""]);
    let wolf = json!({ "archetype": "quadraped", "attacks": [{}] });
    check(wolf, &["error archetype ~ did you mean \"quadruped\""]);
}

#[test]
fn a_technique_on_a_kind_that_travels_is_an_error_and_an_unknown_one_a_warning() {
    check_attack(json!({ "kind": "leap", "tech": "barta" }), &["error attacks[0].tech ~ travels"]);
    check_attack(json!({ "tech": "bartha" }), &["warning attacks[0].tech ~ mean \"barta\""]);
}

#[test]
fn only_a_boss_may_have_no_attack() {
    check(json!({}), &["error attacks ~ no attack"]);
    let wolf = json!({ "archetype": "shooter", "attacks": [{ "berserk_only": true }] });
    check(wolf, &["error attacks ~ no attack"]);
    check(json!({ "archetype": "boss", "attacks": [] }), &[]);
    check_with(&roster(&["dragon"]), json!({ "dragon": {} }), &[]);
}

#[test]
fn only_a_boss_may_have_no_entry() {
    check_with(
        &roster(&["wolf", "dragon"]),
        json!({ "wolv": { "attacks": [{}] } }),
        &["error enemies.wolf ~ has no entry", "warning enemies.wolv ~ did you mean \"wolf\""],
    );
}

#[test]
fn an_unknown_key_is_a_warning_with_the_nearest_name() {
    let warning = "warning attacks[0].windup_fraq ~ did you mean \"windup_frac\"";
    check_attack(json!({ "windup_fraq": 0.2 }), &[warning]);
}

#[test]
fn a_duplicate_key_or_attack_id_is_a_warning() {
    check(json!({ "attacks": [{}, {}] }), &["warning attacks[1].id ~ duplicate attack id \"atk\""]);
    let twice = r#"{ "enemies": { "bat": {}, "bat": { "attacks": [{}] } } }"#;
    let [warning] = &findings(twice, &Roster::default())[..] else { panic!("not one warning") };
    assert!(warning.starts_with("warning enemies.bat: duplicate key"), "{warning}");
}

#[test]
fn a_token_that_the_rig_lacks_is_a_warning_at_its_own_field() {
    let mut roster = roster(&["wolf"]);
    roster
        .rigs
        .insert("dog".into(), Rig::new(["d_atk", "d_run_st", "d_run_ed"].map(|it| (it, 1.0))));
    let wolf = json!({
        "fsm": { "spawn_clip": "app" },
        "attacks": [
            { "weight": -1 },
            { "windup_clips": ["atk", "rear"], "recovery_clip": "pant" },
            { "clip": "run", "kind": "charge" },
            { "id": "roll", "clip": "run", "kind": "charge", "charge_segments": { "lp": "ball" } },
        ],
    });
    let expected = [
        "warning fsm.spawn_clip ~ no clip for \"app\"",
        "error attacks[0].weight ~ negative",
        "warning attacks[1].windup_clips[1] ~ \"rear\"",
        "warning attacks[1].recovery_clip ~ \"pant\"",
        "warning attacks[2].clip ~ \"run_lp\"",
        "warning attacks[3].charge_segments.lp ~ \"ball\"",
    ];
    check_with(&roster, json!({ "wolf": wolf }), &expected);
}

#[test]
fn an_attack_that_can_never_be_chosen_is_a_warning() {
    let beside = |first: Value, second: Value| json!({ "attacks": [first, second] });
    let idle = json!({ "id": "idle", "weight": 0 });
    check(beside(json!({}), idle.clone()), &["warning attacks[1].weight ~ never be chosen"]);
    check(beside(json!({ "min_range": 1 }), idle.clone()), &[]);
    check(beside(json!({ "cooldown": 5 }), idle.clone()), &[]);
    check_attack(idle, &[]);

    let blast = json!({ "id": "blast", "berserk_only": true, "max_range": 0 });
    check(beside(json!({}), blast.clone()), &["warning attacks[1].berserk_only ~ never be chosen"]);
    check(json!({ "archetype": "shooter", "attacks": [{}, blast] }), &[]);
    let point = json!({ "id": "point", "max_range": 0 });
    check(beside(json!({}), point), &["warning attacks[1].max_range ~ never be chosen"]);
    let wolf =
        json!({ "fsm": { "leash_range": 4 }, "attacks": [{ "kind": "lob", "min_range": 5 }] });
    check(wolf, &["warning attacks[0].min_range ~ never be chosen"]);
}

#[test]
fn a_band_that_is_longer_than_the_attack_reaches_is_a_warning() {
    for (mut attack, reach) in [
        (json!({ "hit_reach": 2 }), 2.5),
        (json!({ "kind": "projectile", "hit_reach": 6 }), 6.75),
        (json!({ "kind": "lob", "tech": "rabarta", "hit_reach": 3 }), 3.5),
        (json!({ "kind": "leap", "max_travel": 4 }), 6.5),
    ] {
        attack["max_range"] = reach.into();
        check_attack(attack.clone(), &[]);
        attack["max_range"] = (reach + 0.01).into();
        check_attack(attack, &[&format!("warning attacks[0].max_range ~ out to {reach} m;")]);
    }
    check_attack(json!({ "kind": "lob", "max_range": 40 }), &[]);
}

#[test]
fn a_stale_stats_mirror_is_a_warning() {
    let wolf = json!({ "stats": { "move_speed": 3, "attack_base": 12 }, "attacks": [{}] });
    check(wolf.clone(), &[]);
    let warning = "warning stats.attack_base ~ the game uses attack_base 10, not 12";
    check_with(&roster(&["wolf"]), json!({ "wolf": wolf }), &[warning]);
}

#[test]
fn a_telegraph_of_no_length_is_a_warning() {
    check_attack(json!({ "telegraph_hold": 0 }), &["warning attacks[0].telegraph_hold ~ warning"]);
}

#[test]
fn presets_that_extend_each_other_are_an_error() {
    let text = r#"{ "archetypes": { "a": { "extends": "b" }, "b": { "extends": "a" } } }"#;
    let [error] = &findings(text, &Roster::default())[..] else { panic!("not one error") };
    assert!(error.starts_with("error archetypes.b.extends: \"b\" extends itself"), "{error}");
}

#[test]
fn extends_passes_on_everything_but_by_model() {
    let text = r#"{ "archetypes": {
        "a": { "spin": 9, "by_model": { "imp": "roller" } }, "b": { "extends": "a" } } }"#;
    let presets = Table::parse(text.as_bytes()).value.unwrap().archetypes;
    assert_eq!((presets["a"].by_model.len(), presets["b"].by_model.len()), (1, 0));
    assert_eq!(presets["b"].spin, 9.0);
}

#[test]
fn more_aliases_or_presets_than_the_limits_are_an_error() {
    let presets = |count| (0..count).map(|it: u32| (it.to_string(), json!({}))).collect::<Value>();
    let found = |names: usize, count| {
        let table =
            json!({ "clip_aliases": { "atk": vec!["a"; names] }, "archetypes": presets(count) });
        findings(&table.to_string(), &Roster::default())
    };
    assert_eq!(found(64, 1024), [""; 0]);
    let expected = [
        "error clip_aliases.atk: wrong number of values: 65; give at most 64",
        "error archetypes: wrong number of values: 1025; give at most 1024",
    ];
    assert_eq!(found(65, 1025), expected);
}

#[test]
fn every_fault_is_found_in_one_run_with_its_place_and_excerpt() {
    let text = "{ \"enemies\": { \"狼\": { \"attacks\": [\n\t{ \"kind\": 1, \"weight\": -2 }\n] }, \"é\": {} } }";
    let found = Table::validate(text.as_bytes(), &Roster::default()).diagnostics;
    let places =
        found.iter().map(|it| (it.line, it.column, &it.excerpt.text[it.excerpt.span.clone()]));
    assert_eq!(places.collect::<Vec<_>>(), [(2, 12, "1"), (2, 25, "-2"), (3, 6, "\"é\"")]);
}
