use enemy_attacks_core::json::Severity::{self, Error, Warning};
use enemy_attacks_core::patrol::{Extent, Logic, Logics, StrikeKind};

fn sound(text: &str) -> Logics {
    let loaded = Logics::parse(text.as_bytes());
    assert_eq!(loaded.diagnostics, []);
    loaded.value.unwrap()
}

/// The logic `row`, and the severity, path and message of its only fault.
fn faulty(row: &str) -> (Logic, Severity, String, String) {
    let loaded = Logics::parse(format!("{{\"logics\": {{\n\"a\": {row}}}}}").as_bytes());
    let [fault] = &loaded.diagnostics[..] else { panic!("{:#?}", loaded.diagnostics) };
    assert_eq!(fault.line, 2);
    let logic = (*loaded.value.unwrap().named["a"]).clone();
    (logic, fault.severity, fault.path.to_string(), fault.message.clone())
}

#[test]
fn the_shipped_table_is_faultless_and_built_in() {
    let loaded = Logics::validate(include_bytes!("../../../../data/enemy_logics.json"));
    assert_eq!(loaded.diagnostics, []);
    assert_eq!(loaded.value, Some(Logics::default()));
    let kinds = ["officer", "soldier", "rat"].map(|it| Logics::default().named[it].attacks[0].kind);
    assert_eq!(kinds, [StrikeKind::Melee, StrikeKind::Projectile, StrikeKind::Lob]);
}

#[test]
fn the_officer_has_the_contracts_numbers() {
    let officer = &Logics::default().named["officer"];
    assert_eq!((officer.sight.width, officer.alert_duration), (6.0, 0.3));
    assert_eq!((officer.attacks[0].max_range, officer.attacks[0].active_frames), (1.5, [3, 5]));
}

#[test]
fn a_value_comes_from_the_row_then_its_parent_then_the_defaults() {
    let table = sound(
        r#"{"defaults": {"health": 1, "memory": 1, "fps": 1, "sight": {"height": 4}}, "logics": {
            "child": {"extends": "parent", "health": 3, "sight": {"width": 9}},
            "parent": {"health": 2, "memory": 2}
        }}"#,
    );
    let child = &table.named["child"];
    assert_eq!((child.health, child.memory, child.fps, child.iframes), (3, 2.0, 1.0, 0.5));
    assert_eq!(child.sight, Extent { width: 9.0, height: 4.0 });
}

#[test]
fn a_row_replaces_the_built_in_logic_of_its_name_unless_it_extends_it() {
    let touch =
        |row| sound(&format!(r#"{{"logics": {{"rat": {row}}}}}"#)).named["rat"].touch_damage;
    assert_eq!((touch("{}"), touch(r#"{"extends": "rat"}"#)), (0, 3));
}

#[test]
fn a_short_attack_row_is_filled_in() {
    let rows =
        r#"[{"clip": "a", "max_range": 3}, {"box": {"width": 2}}, {"id": "c", "kind": "lob"}]"#;
    let table = sound(&format!(r#"{{"logics": {{"a": {{"attacks": {rows}}}}}}}"#));
    let filled =
        table.named["a"].attacks.iter().map(|it| (&*it.id, it.max_range, it.hit_box.width));
    assert_eq!(
        filled.collect::<Vec<_>>(),
        [("a", 3.0, 3.0), ("attack", 2.0, 2.0), ("c", 6.0, 1.5)]
    );
}

#[test]
fn a_faulty_attack_is_dropped_and_the_rest_loads() {
    for (attack, key) in [
        (r#""active_frames": [5, 3]"#, "active_frames"),
        (r#""active_frames": [3]"#, "active_frames"),
        (r#""min_range": 2"#, "min_range"),
        (r#""kind": "laser""#, "kind"),
        (r#""box": {"width": -1}"#, "box.width"),
    ] {
        let (logic, severity, path, message) =
            faulty(&format!(r#"{{"attacks": [{{"id": "bad", {attack}}}, {{"id": "good"}}]}}"#));
        assert_eq!((severity, path), (Error, format!("logics.a.attacks[0].{key}")));
        assert!(message.ends_with("the attack is dropped"), "{message}");
        assert_eq!(logic.attacks.iter().map(|it| &it.id).collect::<Vec<_>>(), ["good"]);
    }
}

#[test]
fn other_faults_are_told_with_their_place() {
    for (row, expected, at) in [
        (r#"{"health": "lots"}"#, Error, "health"),
        (r#"{"extends": "oficer"}"#, Error, "extends"),
        (r#"{"extends": "a"}"#, Error, "extends"),
        (r#"{"loot": [{"count": 2}]}"#, Error, "loot[0]"),
        (r#"{"helth": 2}"#, Warning, "helth"),
        (r#"{"attacks": [{}, {}]}"#, Warning, "attacks[1].id"),
        (
            r#"{"attacks": [{"max_range": 2, "box": {"width": 1}}]}"#,
            Warning,
            "attacks[0].max_range",
        ),
    ] {
        let (logic, severity, path, _) = faulty(row);
        assert_eq!((severity, path), (expected, format!("logics.a.{at}")));
        assert_eq!((logic.health, logic.loot.len()), (30, 0));
    }
}

#[test]
fn an_unknown_logic_names_the_nearest() {
    let table = Logics::default();
    let message = table.find("soldir").unwrap_err().to_string();
    assert!(message.contains(r#"the nearest names are "soldier", "#), "{message}");
    assert_eq!(table.find("Officer"), Ok(&table.named["officer"]));
}

#[test]
fn a_guards_overrides_keep_what_they_leave_out_or_get_wrong() {
    let captain = &Logics::default().named["captain"];
    let loaded = captain.overridden(r#"{"sight": {"width": 2.0}, "health": -1}"#);
    assert_eq!(loaded.diagnostics.len(), 1);
    let sight = Extent { width: 2.0, height: 2.0 };
    assert_eq!(loaded.value, Some(Logic { sight, ..(**captain).clone() }));
}

#[test]
fn the_manuals_examples_are_sound() {
    let page = include_str!("../../../../docs/patrol.md");
    let examples = page.split("```json").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let tables: Vec<_> = examples.map(sound).collect();
    assert!(tables[0].named["bat"].flies);
    let gate = &tables[1].named["gate_pikeman"];
    assert_eq!((gate.health, gate.turn_pause, gate.attacks[0].hit_box.width), (40, 0.5, 2.5));
}
