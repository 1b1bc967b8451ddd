//! What `validate` says of values that load, but do not do what they seem to.

use serde_json::{Value, json};

use crate::{Folder, enemy};

#[track_caller]
fn attack(attack: Value, expected: &[&str]) {
    enemy(json!({ "attacks": [attack] })).finds("", expected);
}

#[track_caller]
fn technique(technique: Value, expected: &[&str]) {
    Folder::with_table(json!({ "techniques": { "t": technique } })).finds("", expected);
}

#[test]
fn an_angle_in_the_wrong_unit_is_a_warning() {
    let at =
        "warning attacks[0].hit_half_angle_deg ~ radians, but hit_half_angle_deg is in degrees";
    for (radians, degrees) in [(0.785, 45), (1.0, 57), (std::f64::consts::PI, 180), (2.094, 120)] {
        attack(
            json!({ "hit_half_angle_deg": radians }),
            &[&format!("{at}; if so, write {degrees}")],
        );
    }
    attack(json!({ "hit_half_angle_deg": 2.5 }), &[]);
    let turning = json!({ "fsm": { "turn_speed_deg": 6 }, "attacks": [{}] });
    enemy(turning).finds("", &["warning fsm.turn_speed_deg ~ write 344"]);
    technique(
        json!({ "bolts": 5, "spread": 15 }),
        &["warning techniques.t.spread ~ \"spread_deg\": 15"],
    );
    technique(
        json!({ "bolts": 5, "spread_deg": 0.2 }),
        &["warning techniques.t.spread_deg ~ write 11"],
    );
    technique(json!({ "bolts": 5, "spread": 0.5 }), &[]);
}

#[test]
fn milliseconds_and_pixels_are_warnings() {
    attack(json!({ "telegraph_hold": 700 }), &["warning attacks[0].telegraph_hold ~ write 0.7"]);
    attack(json!({ "cooldown": 1500 }), &["warning attacks[0].cooldown ~ write 1.5"]);
    let burn = json!({ "status": { "name": "burn", "duration": 3000 } });
    attack(burn, &["warning attacks[0].status.duration ~ milliseconds"]);
    attack(json!({ "cooldown": 60, "telegraph_hold": 3 }), &[]);
    attack(json!({ "cooldown": 9999 }), &[]);

    attack(json!({ "hit_reach": 32 }), &["warning attacks[0].hit_reach ~ pixels in a metre"]);
    attack(json!({ "kind": "projectile", "hit_reach": 60 }), &[]);
    let shot = json!({ "kind": "projectile", "projectile_speed": 400, "max_range": 999 });
    attack(shot, &["warning attacks[0].projectile_speed ~ pixels"]);
    enemy(json!({ "notes": { "cooldown": 1500 }, "attacks": [{}] })).finds("", &[]);
}

#[test]
fn the_2d_table_gets_the_same_advice() {
    let strike = json!({ "kind": "lob", "projectile_speed": 3, "blast_radius": 2 });
    let imp = json!({ "patrol_speed": 60, "iframes": 500, "sight": { "width": 192 }, "attacks": [strike] });
    Folder::with_table(json!({ "logics": { "imp": imp } })).finds(
        "",
        &[
            "warning logics.imp.patrol_speed ~ pixels in a tile",
            "warning logics.imp.iframes ~ write 0.5",
            "warning logics.imp.sight.width ~ pixels",
            "warning logics.imp.attacks[0].projectile_speed ~ does nothing on the kind lob",
        ],
    );
}

#[test]
fn a_key_that_does_nothing_on_its_kind_is_a_warning() {
    for (key, value, idle, busy) in [
        ("hit_half_angle_deg", json!(30), "lob", "charge"),
        ("windup_frac", json!(0.1), "charge", "leap"),
        ("overshoot", json!(1), "lunge", "charge"),
        ("max_travel", json!(9), "melee_arc", "lunge"),
        ("projectile_speed", json!(3), "lob", "projectile"),
        ("missile_waves", json!(true), "projectile", "lob"),
        ("recovery_vulnerable_mult", json!(2), "melee_arc", "charge"),
        ("knockdown", json!(true), "none", "lob"),
    ] {
        attack(
            json!({ "kind": idle, key: value }),
            &[&format!("warning attacks[0].{key} ~ does nothing")],
        );
        attack(json!({ "kind": busy, key: value }), &[]);
    }
    let cast = json!({ "kind": "projectile", "tech": "barta", "projectile_speed": 3 });
    attack(cast, &["warning attacks[0].projectile_speed ~ with a technique"]);
    attack(json!({ "recovery_vulnerable_mult": 2, "recovery_clip": "pant" }), &[]);
    attack(json!({ "kind": "none", "hit_half_angle_deg": 30, "events": [{ "hit": {} }] }), &[]);
}

#[test]
fn a_key_that_only_repeats_a_default_is_no_warning() {
    let row = json!({ "kind": "charge", "windup_frac": 0.2, "projectile_speed": 10 });
    let x = json!({ "archetype": "roller", "attacks": [row, { "id": "b", "kind": "lob" }] });
    let defaults = json!({ "attack": { "windup_frac": 0.2, "overshoot": 2 } });
    Folder::with_table(json!({ "defaults": defaults, "enemies": { "x": x } })).finds("", &[]);
}

#[test]
fn a_key_that_does_nothing_on_its_shape_is_a_warning() {
    let hit = |shape| json!({ "events": [{ "hit": { "shape": shape, "inner": 1 } }] });
    attack(hit("circle"), &["warning attacks[0].events[0].hit.inner ~ it is for a ring"]);
    attack(hit("ring"), &[]);
    for (key, value, idle, busy) in [
        ("gravity", json!(9), "beam", "bolts"),
        ("speed", json!(9), "pool", "shockwave"),
        ("then", json!("barta"), "pool", "mine"),
        ("pulse", json!(0.2), "bolts", "beam"),
        ("turn_deg", json!(30), "bolts", "beam"),
    ] {
        technique(
            json!({ "shape": idle, key: value }),
            &[&format!("warning techniques.t.{key} ~ does nothing")],
        );
        technique(json!({ "shape": busy, key: value }), &[]);
    }
}

#[test]
fn an_entry_with_no_archetype_is_a_warning_unless_it_extends_one() {
    let enemies = json!({ "x": { "attacks": [{}] }, "y": { "extends": "x" } });
    let folder = Folder::with_table(json!({ "enemies": enemies }));
    folder.finds("", &["warning archetype ~ add \"archetype\": \"simple_melee\""]);
}

#[test]
fn an_entry_that_is_only_extended_needs_no_attack_and_no_stats() {
    let base = json!({ "archetype": "bruiser", "poise": { "max": 9 } });
    let enemies = json!({ "base": base, "x": { "extends": "base", "attacks": [{}] } });
    let folder = Folder::with_table(json!({ "enemies": enemies }));
    folder.write_enemy("x", "");
    folder.finds("--enemies e", &[]);
}

#[test]
fn a_row_that_is_only_a_follow_up_needs_no_band_weight_or_telegraph() {
    let chop = json!({ "id": "chop", "opener": false, "weight": 0, "telegraph_hold": 0, "min_range": 7, "max_range": 9 });
    let cut = json!({ "id": "cut", "next": [{ "attack": "chop" }] });
    let folder = enemy(json!({ "attacks": [cut, chop] }));
    folder.finds("", &[]);
    let bands = &folder.run("report t.json --json").exits(0).json()["enemies"][0]["bands"];
    assert_eq!(
        *bands,
        json!([{ "from": 0.0, "to": 2.0, "chances": [{ "attack": "cut", "chance": 1.0 }] }])
    );
    attack(chop, &["warning attacks ~ no attack is an opener"]);
}

#[test]
fn a_band_is_held_against_the_hits_of_events_and_against_when() {
    let whirl = |range: f64| json!({ "kind": "none", "max_range": range, "events": [{ "hit": { "reach": 3, "offset": 1 } }] });
    attack(whirl(4.5), &[]);
    attack(whirl(5.0), &["warning attacks[0].max_range ~ out to 4.5 m"]);
    attack(json!({ "max_range": 9, "when": { "max_range": 2 } }), &[]);
    attack(json!({ "max_range": 9, "events": [{ "move": { "to": "target" } }] }), &[]);
    attack(json!({ "when": { "min_range": 3 } }), &["warning attacks[0].when ~ never be chosen"]);
}

#[test]
fn what_nothing_would_set_off_is_a_warning() {
    let on = |word| json!({ "on": word, "attack": "atk" });
    let reactions =
        json!([on("guarded"), on("poise_broken"), on("Parried"), on("alarm"), on("hurt")]);
    let phases = json!([{ "id": "a", "hp_frac": 0.7 }, { "id": "b", "hp_frac": 0.3 }, { "id": "b", "hp_frac": 0.6 }]);
    let parts = json!({ "tail": { "on_break": "atk" } });
    enemy(json!({ "attacks": [{}], "reactions": reactions, "parts": parts, "phases": phases }))
        .finds(
            "",
            &[
                "warning reactions[0].on ~ has no guard",
                "warning reactions[1].on ~ has no poise",
                "warning reactions[2].on ~ did you mean \"parried\"",
                "warning parts.tail.on_break ~ give it a `health`",
                "warning phases[0].hp_frac ~ opens the fight",
                "warning phases[2].id ~ duplicate",
                "warning phases[2].hp_frac ~ falling hp_frac",
            ],
        );
}
