use serde_json::{Value, json};

use crate::Folder;

fn archer() -> Folder {
    let folder = Folder::with_table(json!({ "enemies": { "archer": {
        "stats": { "attack_base": 99 },
        "attacks": [
            { "id": "kick", "max_range": 2.5, "windup_frac": 0.5, "damage_end_frac": 0.75, "weight": 3 },
            { "id": "arrow", "kind": "projectile", "min_range": 2, "max_range": 8, "damage_mult": 1.5 },
        ],
    } } }));
    folder.write_enemy("archer", "attack_base = 12");
    folder.write("r.json", r#"{ "archer": { "atk": 2 } }"#);
    folder
}

/// The frames of a lone `attack` on normal.
fn frames(attack: Value, options: &str) -> Value {
    let folder = Folder::with_table(json!({ "enemies": { "x": { "attacks": [attack] } } }));
    let mut report = folder.run(&format!("report t.json --json {options}")).exits(0).json();
    report["enemies"][0]["attacks"][0]["frames"][0].take()
}

#[test]
fn it_draws_timelines_and_bands() {
    let run = archer().run("report t.json archer --enemies e --rigs r.json").exits(0);
    insta::assert_snapshot!(run.out, @"
    archer (simple_melee)

      kick: melee_arc, damage 12, 0 to 2.5 m
                   telegraph startup active recovery  react  escape
        normal         0.700   1.000  0.500    0.500  1.700  dodge, walk  ········░░░░░░░░░░░░██████──────
        hard           0.595   0.850  0.650    0.500  1.445  dodge, walk  ·······░░░░░░░░░░████████──────
        super-hard     0.490   0.700  0.800    0.500  1.190  dodge, walk  ······░░░░░░░░██████████──────

      arrow: projectile, damage 18, 2 to 8 m
                   telegraph startup active recovery  react  escape
        normal         0.700   0.700  0.500    0.800  1.525  dodge, walk  ········░░░░░░░░░██████─────────
        hard           0.595   0.595  0.605    0.800  1.315  dodge, walk  ·······░░░░░░░███████──────────
        super-hard     0.490   0.490  0.710    0.800  1.105  dodge, walk  ······░░░░░░████████──────────

        0                              8 m
        ━━━━━━━━━━                        kick
                ━━━━━━━━━━━━━━━━━━━━━━━━  arrow
        0 to 2 m: kick 100%
        2 to 2.5 m: kick 75%, arrow 25%
        2.5 to 8 m: arrow 100%

    Seconds: · telegraph, ░ startup, █ active, ─ recovery. React is from the telegraph's start to the hit.
    A player who reacts in 0.25 s and walks at 4 m/s meets 0 unavoidable attacks.
    ");
}

#[test]
fn its_json_has_the_times_that_the_rules_give() {
    let call = "report t.json --enemies e --rigs r.json --difficulty Super_Hard --json";
    let archer = &archer().run(call).exits(0).json()["enemies"][0];
    assert_eq!([0, 1].map(|row| &archer["attacks"][row]["damage"]), [12, 18]);
    let expected = json!([{
        "difficulty": "super-hard",
        "telegraph": 0.49, "startup": 0.7, "active": 0.8, "recovery": 0.5, "total": 2.49,
        "hits": [{ "distance": 1.0, "time": 1.19 }, { "distance": 2.5, "time": 1.19 }],
        "react": 1.19, "can_dodge": true, "can_walk_out": true, "unavoidable": false,
    }]);
    assert_eq!(archer["attacks"][0]["frames"], expected);
    let chances =
        json!([{ "attack": "kick", "chance": 0.75 }, { "attack": "arrow", "chance": 0.25 }]);
    assert_eq!(archer["bands"][1], json!({ "from": 2.0, "to": 2.5, "chances": chances }));
}

#[test]
fn with_no_stats_it_uses_the_mirror_and_says_so() {
    archer().run("report t.json").exits(0).prints("damage 99").prints("the table's mirror");
}

#[test]
fn it_flags_an_attack_that_lands_before_the_player_can_act() {
    let jab = json!({ "id": "jab", "telegraph_hold": 0.1, "windup_frac": 0.125 });
    assert_eq!(frames(jab.clone(), "--reaction 0.21")["unavoidable"], true);
    assert_eq!(frames(jab.clone(), "--reaction 0.19")["unavoidable"], false);
    let folder = Folder::with_table(json!({ "enemies": { "x": { "attacks": [jab] } } }));
    let run = folder.run("report t.json --reaction 0.19").exits(0).prints("UNAVOIDABLE");
    run.prints("1 unavoidable attack.\n  x jab (hard, super-hard)");
}

#[test]
fn walking_out_takes_enough_speed() {
    // From 1 m out to 4.5 m, in the 0.73 s between reacting and the window, takes 4.8 m/s.
    let sweep = json!({ "hit_reach": 4, "hit_half_angle_deg": 180 });
    assert_eq!(frames(sweep.clone(), "--speed 4.6")["can_walk_out"], false);
    assert_eq!(frames(sweep, "--speed 5")["can_walk_out"], true);
}

#[test]
fn the_slowest_attacks_and_those_that_miss_are_timed_too() {
    let slow = json!({ "kind": "projectile", "projectile_speed": 0.01, "max_range": 1e6 });
    assert!(frames(slow, "")["hits"][1]["time"].as_f64().unwrap() > 9e7);
    let short = frames(json!({ "max_range": 9 }), "");
    assert_eq!((&short["react"], &short["hits"][1]["time"]), (&json!(0.98), &Value::Null));
}

#[test]
fn two_attacks_with_one_id_each_get_their_own_times() {
    let attacks = json!([{ "weight": -1 }, {}, { "telegraph_hold": 2 }]);
    let folder = Folder::with_table(json!({ "enemies": { "x": { "attacks": attacks } } }));
    let report = folder.run("report t.json --json").exits(1).complains("dropped").json();
    let second = &report["enemies"][0]["attacks"][1];
    assert_eq!((&second["id"], &second["frames"][0]["react"]), (&json!("atk[2]"), &json!(2.28)));
}
