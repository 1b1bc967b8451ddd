use crate::Folder;

const FAULTY: &str = r#"{ "enemies": { "wolf": { "archetype": "quadruped", "attacks": [
  { "kind": "lung", "wieght": 2 }
] } } }"#;

#[test]
fn each_finding_has_its_file_line_path_excerpt_and_fix() {
    let run = Folder::with_table(FAULTY).run("validate t.json").exits(1);
    assert_eq!(run.err, "");
    insta::assert_snapshot!(run.out, @r#"
    t.json:2:13: error: unknown value "lung": the attack is dropped
      |
    2 |   { "kind": "lung", "wieght": 2 }
      |             ^^^^^^ enemies.wolf.attacks[0].kind
      |
      = fix: did you mean "lunge"?

    t.json:2:21: warning: unknown key "wieght" is ignored
      |
    2 |   { "kind": "lung", "wieght": 2 }
      |                     ^^^^^^^^ enemies.wolf.attacks[0].wieght
      |
      = fix: did you mean "weight"?

    t.json: 1 enemy, 0 attacks; 1 error, 1 warning
    "#);
}

#[test]
fn findings_come_as_json_too() {
    let found = Folder::with_table(FAULTY).run("validate t.json --json").exits(1).json();
    assert_eq!((&found["errors"], &found["warnings"]), (&1.into(), &1.into()));
    let expected = serde_json::json!({
        "file": "t.json",
        "severity": "warning",
        "message": "unknown key \"wieght\" is ignored",
        "fix": "did you mean \"weight\"?",
        "path": "enemies.wolf.attacks[0].wieght",
        "line": 2,
        "column": 21,
    });
    assert_eq!(found["diagnostics"][1], expected);
}

#[test]
fn warnings_alone_exit_with_0() {
    let folder = Folder::with_table(FAULTY.replace("lung", "lunge"));
    folder.run("validate t.json").exits(0).prints("0 errors, 1 warning");
}

#[test]
fn a_file_that_is_not_json_is_a_fault_in_the_data() {
    let folder = Folder::with_table("{\n  \"enemies\": [\n");
    folder.run("validate t.json").exits(1).prints("t.json:2:14: error: not valid JSON");
}

#[test]
fn stats_and_rigs_add_their_checks() {
    let folder = Folder::with_table(
        r#"{ "enemies": { "wolf": {
            "archetype": "quadruped", "stats": { "move_speed": 3 }, "attacks": [{ "clip": "bite" }] } } }"#,
    );
    folder.write_enemy("wolf", "model_id = \"rare\"\nanimation_model_id = \"dog\"\nmove_speed = 4");
    folder.write_enemy("bat", "");
    folder.write("r.json", r#"{ "rare": {}, "dog": { "d_atk": 1 } }"#);
    folder.run("validate t.json").exits(0).prints("0 errors, 0 warnings");
    let run = folder.run("validate t.json --enemies e --rigs r.json").exits(1);
    run.prints("\"bat\" has no entry").prints("move_speed 4, not 3").prints("no clip for \"bite\"");
}

#[test]
fn it_takes_the_2d_table() {
    let folder = Folder::with_table(r#"{ "Logics": { "imp": { "helth": 3, "fps": -1 } } }"#);
    let run = folder.run("validate t.json").exits(1);
    run.prints("did you mean \"health\"").prints("logics.imp.fps").prints("a 2D table; 1 error");
}

#[test]
fn a_table_with_only_defaults_is_told_by_their_keys() {
    for (defaults, contents) in [
        (r#"{ "health": 50, "turn_pause": 0.5 }"#, "a 2D table; 0 errors, 0 warnings"),
        (r#"{ "Sight": { "width": 3 }, "helth": 5 }"#, "a 2D table; 0 errors, 2 warnings"),
        (r#"{ "fsm": {}, "hurt_duration": 1 }"#, "0 enemies, 0 attacks; 0 errors, 1 warning"),
    ] {
        let folder = Folder::with_table(format!(r#"{{ "defaults": {defaults} }}"#));
        folder.run("validate t.json").exits(0).prints(contents);
    }
}

#[test]
fn the_shipped_tables_are_clean() {
    let bestiary =
        "enemy_attacks.json --enemies ROOT/data/enemies --rigs ROOT/godot_project/models";
    let examples =
        ["own_code", "stock_rig"].map(|it| format!("../godot_project/examples/{it}/table.json"));
    for table in [bestiary, "enemy_logics.json", &examples[0], &examples[1]] {
        Folder::new().run(&format!("validate ROOT/data/{table}")).prints("; 0 errors, 0 warnings");
    }
}
