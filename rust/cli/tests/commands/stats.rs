//! Reading `.tres` files.

use serde_json::{Value, json};

use crate::Folder;

/// The mirror that `seed` makes of the enemy `id`.
fn mirror(folder: &Folder, id: &str) -> Value {
    folder.run("seed t.json --enemies e").exits(0);
    folder.read_json("t.json")["enemies"][id]["stats"].take()
}

#[test]
fn only_the_main_resources_own_lines_count() {
    let text = r#"[gd_resource type="Resource" format=3]
; a comment with a " in it
[sub_resource type="Resource" id="Resource_1"]
id = "drop"
attack_range = 9.0

[resource]
id = &"\u72fc \"1\""
model_id="wolf" ; the grey one
lore = "It howls.
move_speed = 99
[resource]"
drops = {
"attack_base": [1, "}"]
}
move_speed = 1e+01
"#;
    for text in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let folder = Folder::new();
        folder.write("e/deep/er/wolf.tres", text);
        folder.write("e/fur.tres", "[gd_resource type=\"StandardMaterial3D\"]\n[resource]\n");
        let stats = mirror(&folder, "狼 \"1\"");
        assert_eq!(
            ["move_speed", "attack_range", "attack_base"].map(|key| &stats[key]),
            [10, 2, 10]
        );
    }
}

#[test]
fn a_value_that_godot_left_out_is_the_scripts_default() {
    let folder = Folder::new();
    folder.write("project.godot", "");
    folder.write(
        "data.gd",
        "@export var move_speed_max := 9.0\n@export var move_speed := 5.5 # m/s\n\
         @export_range(0, 99) var attack_base: int = 7:\n\tset = _set_base\n\
         @export var attack_range = 4\n@export var model_id := \"wolf\"\n",
    );
    folder.write(
        "e/wolf.tres",
        "[gd_resource]\n[ext_resource type=\"Script\" uid=\"uid://a\" path=\"res://data.gd\" id=\"1_x\"]\n\
         [resource]\nscript = ExtResource(\"1_x\")\nid = \"grey\"\nattack_range = 1.5",
    );
    let expected = json!({
        "move_speed": 5.5, "attack_range": 1.5, "attack_cooldown": 1.5,
        "detection_range": 15, "attack_base": 7,
    });
    assert_eq!(mirror(&folder, "grey"), expected);
}

#[test]
fn a_faulty_file_is_an_error_with_its_line() {
    for (lines, words) in [
        ("move_speed = fast", "wolf.tres:5:14: error: move_speed is not a number"),
        ("move_speed = -1", "move_speed is not a number from 0"),
        ("hp_base = inf", "hp_base is not a number from 0"),
        ("model_id = wolf", "model_id is not text"),
        ("name = \"Wolf", "wolf.tres:5:1: error: a quote or a bracket is never closed"),
        ("<<<<<<< HEAD", "wolf.tres:5:1: error: expected `key = value`"),
        ("id = \"bat\"", "the id \"bat\" is also that of"),
    ] {
        let folder = Folder::with_table("{}");
        folder.write_enemy("bat", "is_boss = true");
        folder.write_enemy("wolf", lines);
        folder.run("validate t.json --enemies e").exits(1).prints(words);
        folder.run("seed t.json --enemies e").exits(1).complains(words);
        assert_eq!(folder.read("t.json"), b"{}");
    }
}
