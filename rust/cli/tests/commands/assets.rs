//! What `validate` finds in a game's models and scenes.

use serde_json::json;

use crate::{Folder, enemy};

/// A model with the clip `atk`, a skeleton, and a node that is no bone.
fn knight() -> String {
    let clip =
        json!({ "name": "atk", "channels": [{ "sampler": 0 }], "samplers": [{ "input": 0 }] });
    let nodes = ["hand.r", "rig:Hips", "Sword.001"].map(|name| json!({ "name": name }));
    let skins = json!([{ "joints": [0, 1] }]);
    json!({ "asset": {}, "animations": [clip], "accessors": [{ "max": [1] }], "nodes": nodes, "skins": skins })
        .to_string()
}

#[test]
fn a_model_that_is_missing_or_has_no_clips_is_a_warning_unless_it_borrows_them() {
    for (model, lender, expected) in [
        ("knight", "", None),
        ("knight", "nobody", None),
        ("tint", "knight", None),
        ("tint", "", Some("the model \"tint\" has no clips")),
        ("tint", "tint", Some("the model \"tint\" has no clips")),
        ("tint", "knihgt", Some("animation_model_id of \"x\", \"knihgt\", is not among the rigs")),
        ("knihgt", "", Some("is not among the rigs; did you mean \"knight\"?")),
        ("ghost", "knight", Some("the model_id of \"x\", \"ghost\", is not among the rigs")),
        ("", "", Some("has no model_id")),
    ] {
        let folder = enemy(json!({ "attacks": [{}] }));
        folder.write("m/knight.gltf", knight());
        folder.write("m/tint.gltf", r#"{ "asset": {} }"#);
        folder.write_enemy(
            "x",
            &format!("model_id = \"{model}\"\nanimation_model_id = \"{lender}\""),
        );
        let expected = expected.map(|words| format!("warning enemies.x ~ {words}"));
        folder.finds("--enemies e --rigs m", expected.as_deref().as_slice());
        folder.finds("--enemies e", &[]);
    }
}

#[test]
fn a_bone_that_the_rig_lacks_is_a_warning() {
    let hit = |bone| json!({ "hit": { "shape": "bone", "bone": bone } });
    let events = ["hand.R", "hand.r", "rig_Hips", "Sword_001", "rig:Hips"].map(hit);
    let folder = enemy(json!({
        "parts": { "tail": { "bone": "tail" } },
        "attacks": [{ "motion_bone": "root", "events": events }],
    }));
    folder.write("m/x.gltf", knight());
    folder.finds(
        "--rigs m",
        &[
            "warning parts.tail.bone ~ has no bone \"tail\"",
            "warning attacks[0].motion_bone ~ has no bone \"root\"",
            "warning attacks[0].events[0].hit.bone ~ an arc stands in; did you mean \"hand.r\"?",
            "warning attacks[0].events[4].hit.bone ~ did you mean \"rig_Hips\"?",
        ],
    );
    folder.write("r.json", folder.run("rigs m --json").out);
    let run = folder.run("validate t.json --rigs r.json").exits(0).prints("0 warnings");
    run.complains("bones are not checked");
}

#[test]
fn inherited_attacks_and_clips_are_held_against_the_heirs_own_rig() {
    let attack =
        json!({ "clip": "bite", "events": [{ "hit": { "shape": "bone", "bone": "jaw" } }] });
    let wolf = json!({ "archetype": "bruiser", "attacks": [attack] });
    let x = json!({ "extends": "wolf", "clips": { "wat": "atc" } });
    let folder = Folder::with_table(json!({ "enemies": { "wolf": wolf, "x": x } }));
    folder.write("m/x.gltf", knight());
    folder.finds(
        "--rigs m",
        &[
            "warning extends ~ no clip for \"bite\"",
            "warning extends ~ no bone \"jaw\"",
            "warning clips.wat ~ no clip called \"atc\"; did you mean \"atk\"?",
        ],
    );
}

#[test]
fn a_scene_that_the_project_lacks_is_an_error() {
    let scenes = [
        "res://foes/imp.tscn",
        "foes/../foes/imp.tscn",
        "uid://b7",
        "res://imp.tscn",
        "res://foes/Imp.tscn",
        "uid://c9",
        "res://dragon.tscn",
    ];
    let events = scenes.map(|scene| json!({ "summon": { "scene": scene } }));
    let folder = enemy(json!({ "attacks": [{ "events": events }] }));
    folder.write("foes/imp.tscn", "[gd_scene format=3 uid=\"uid://b7\"]\n");
    folder.run("validate t.json").exits(0).prints("0 errors").complains("scenes are not checked");
    folder.write("project.godot", "");
    let error = |at, words| format!("error attacks[0].events[{at}].summon.scene ~ {words}");
    let meant = "no one comes; did you mean \"res://foes/imp.tscn\"?";
    let errors = [(3, meant), (4, meant), (5, "res:// path"), (6, "save the enemy's scene")];
    folder.finds("", &errors.map(|(at, words)| error(at, words)).each_ref().map(String::as_str));
    folder.run("validate t.json").prints("1 enemy, 1 attack; 4 errors");
}
