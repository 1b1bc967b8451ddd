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
        ("lore =\nmove_speed = 7", "wolf.tres:5:1: error: this key has no value"),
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

const HEAD: &str = "[gd_resource type=\"Resource\" format=3]\n[resource]\n";

/// Godot 4.6 loads each of these as a wolf whose `move_speed` is 7.
#[test]
fn each_form_that_godot_reads_gives_what_godot_gives() {
    let wolf = "id = \"wolf\"\nmove_speed = 7\n";
    let whole = format!("{HEAD}{wolf}");
    let texts = [
        whole.replace('\n', "\r"),
        whole.replace('\n', " "),
        whole.replace(" = ", "\n=\n"),
        whole.replace('[', "[ ").replace(']', " ]"),
        whole.replace("move_speed", "\"x=y\" = 1\n\"move_speed\""),
        whole.replace("= \"wolf", "= @\"wolf"),
        whole.replace('7', "\"7\""),
        whole.replace('7', "7.;"),
        format!("{whole}\u{1a}\0"),
        format!("{whole}model_id = null\nis_boss = 0\nhp_base = 5000000\n"),
        format!("{HEAD}a[0 = #ff0000\nb = Array[int]([1, ; \"\n2])\nc = Vector2 (1, 2)\n{wolf}"),
    ];
    let latin_1 = [HEAD.as_bytes(), b"; caf\xe9\nlore = \"caf\xe9\"\n", wolf.as_bytes()].concat();
    for bytes in texts.map(String::into_bytes).into_iter().chain([latin_1]) {
        let folder = Folder::new();
        folder.write("e/wolf.tres", &bytes);
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(folder.run("seed t.json --enemies e").err, "", "{shown}");
        assert_eq!(mirror(&folder, "wolf")["move_speed"], 7, "{shown}");
    }
}

#[test]
fn what_godot_passes_over_is_a_warning_and_stops_nothing() {
    for (lines, words, speed) in [
        ("# fast\nmove_speed = 7", "5:1: warning: expected `key = value`", 3),
        ("move_speed\u{a0}= 7", "move_speed has an unusual space beside it", 3),
        ("move_speed = 7,5", "5:15: warning: expected `key = value`", 7),
        ("move_speed = Vector2(1, 2)", "move_speed is not a number, so the default is used", 3),
    ] {
        let folder = Folder::new();
        folder.write_enemy("wolf", lines);
        folder.write("e/wind.tres", format!("{HEAD}move_speed = -4"));
        folder.run("seed t.json --enemies e").exits(0).complains(words);
        assert_eq!(mirror(&folder, "wolf")["move_speed"], speed);
    }
}

#[test]
fn a_stat_beyond_a_tables_numbers_is_mirrored_as_the_largest() {
    let folder = Folder::new();
    folder.write_enemy("wolf", "detection_range = inf");
    assert_eq!(mirror(&folder, "wolf")["detection_range"], 1_000_000);
    folder.run("validate t.json --enemies e").prints("0 errors, 0 warnings");
}

#[test]
fn defaults_come_from_base_scripts_moved_scripts_and_built_in_ones() {
    let folder = Folder::new();
    folder.write("project.godot", "");
    folder.write("lib/root.gd", "class_name Root extends Resource\n@export var attack_base := 1_2");
    folder.write("lib/base.gd", "extends Root\nconst PACE = 6.5\n@export\nvar move_speed := PACE");
    folder.write("lib/data.gd", "extends \"base.gd\"\n@export var attack_cooldown: float");
    folder.write("lib/data.gd.uid", "uid://b4\n");
    let source = r#"script/source = "extends \"res://lib/data.gd\"""#;
    for (section, script) in [
        ("[ext_resource path=\"res://lib/data.gd\" id=1]".into(), "ExtResource( 1 )"),
        (
            "[ext_resource uid=\"uid://b4\" path=\"res://old.gd\" id=\"a\"]".into(),
            "ExtResource(\"a\")",
        ),
        (format!("[sub_resource type=\"GDScript\" id=\"s\"]\n{source}"), "SubResource(\"s\")"),
    ] {
        let text =
            format!("[gd_resource]\n{section}\n[resource]\nscript = {script}\nid = \"wolf\"\n");
        let stats = |text: String| {
            folder.write("e/wolf.tres", text);
            let stats = mirror(&folder, "wolf");
            json!(["move_speed", "attack_base", "attack_cooldown"].map(|key| &stats[key]))
        };
        assert_eq!(stats(text.clone()), json!([6.5, 12, 0]), "{section}");
        assert_eq!(stats(text + "attack_base = 8.9"), json!([6.5, 8, 0]), "{section}");
    }
    folder.write("lib/base.gd", "@export var move_speed := 2.0 * PACE");
    folder.run("seed t.json --enemies e").complains("default for move_speed is not a plain number");
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_once() {
    let folder = Folder::new();
    folder.write_enemy("wolf", "");
    folder.write("shared/bat.tres", format!("{HEAD}id = \"bat\""));
    for (link, to) in [("e/more", "../shared"), ("shared/back", "../e")] {
        std::os::unix::fs::symlink(to, folder.0.path().join(link)).unwrap();
    }
    folder.run("seed t.json --enemies e").exits(0).prints("bat: added").prints("wolf: added");
}
