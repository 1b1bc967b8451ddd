use serde_json::json;

use crate::Folder;

fn gltf(clips: &[(&str, f64)]) -> String {
    let animation = |(index, (name, _)): (usize, &(&str, f64))| json!({ "name": name, "channels": [{ "sampler": 0 }], "samplers": [{ "input": index }] });
    let animations: Vec<_> = clips.iter().enumerate().map(animation).collect();
    let accessors: Vec<_> = clips.iter().map(|(_, seconds)| json!({ "max": [seconds] })).collect();
    json!({ "asset": { "version": "2.0" }, "animations": animations, "accessors": accessors })
        .to_string()
}

fn glb(json: &str) -> Vec<u8> {
    let json = format!("{json:width$}", width = json.len().next_multiple_of(4));
    let [version, total, length] =
        [2, json.len() + 20, json.len()].map(|it| (it as u32).to_le_bytes());
    [b"glTF", &version, &total, &length, b"JSON", json.as_bytes()].concat()
}

fn models() -> Folder {
    let folder = Folder::new();
    folder.write("m/wolf.gltf", gltf(&[("w_atk", 0.75), ("w_wlk-loop", 1.0)]));
    folder.write("m/rare/wolf_rare.GLB", glb(&gltf(&[("w_wlk", 2.0), ("w_atk", 0.5)])));
    folder.write("m/deer.glb", glb(&gltf(&[("d_01_atk", 1.0), ("d_01_wlk", 0.0)])));
    folder.write("m/rock.glb", glb(&gltf(&[])));
    folder
}

#[test]
fn it_lists_clips_and_groups_models() {
    insta::assert_snapshot!(models().run("rigs m").exits(0).out, @"
    deer: 2 clips
        1.000 s  d_01_atk
        0.000 s  d_01_wlk
    rock: 0 clips
    wolf: 2 clips
        0.750 s  w_atk
        1.000 s  w_wlk
    wolf_rare: 2 clips
        0.500 s  w_atk
        2.000 s  w_wlk

    Share a rig (the same clip names):
      wolf, wolf_rare

    Share a vocabulary (the same names after each rig's prefix):
      deer, wolf, wolf_rare: atk wlk
    ");
}

#[test]
fn its_json_stands_in_for_the_models() {
    let folder = models();
    let run = folder.run("rigs m/wolf.gltf m/rock.glb --json").exits(0);
    folder.write("r.json", &run.out);
    assert_eq!(run.json(), json!({ "rock": {}, "wolf": { "w_atk": 0.75, "w_wlk": 1.0 } }));
    folder.write("t.json", r#"{ "enemies": { "wolf": {} } }"#);
    let report = |rigs| folder.run(&format!("report t.json --json --rigs {rigs}")).exits(0).json();
    assert_eq!(report("r.json"), report("m"));
    assert_eq!(report("m")["enemies"][0]["attacks"][0]["frames"][0]["total"], 1.45);
}

#[test]
fn a_faulty_model_is_named_and_the_others_are_read() {
    let whole = glb(&gltf(&[("atk", 1.0)]));
    for (file, bytes, words) in [
        ("bad.glb", &whole[..whole.len() - 1], "cut short"),
        ("bad.glb", b"glTF\x02\0\0\0\0\0\0\0", "cut short"),
        ("bad.glb", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("bad.gltf", b"{}", "missing field `asset`"),
        ("bad.gltf", gltf(&[("atk", f64::NAN)]).as_bytes(), "\"atk\" have no `max`"),
        ("wolf.glb", &whole, "another model \"wolf\""),
    ] {
        let folder = models();
        folder.write(&format!("m/x/{file}"), bytes);
        folder.run("rigs m").exits(1).complains(file).complains(words).prints("deer: 2 clips");
    }
}
