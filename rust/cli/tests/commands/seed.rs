use serde_json::json;

use crate::Folder;

const SEED: &str = "seed t.json --enemies e";
const TUNED: &str = r#"// Tuned by hand.
{
	"mine": [1, 2,],
	"Enemies": {
		"zebra": { "attacks": [{ "weight": "3" }] }, /* has no .tres */
		"wolf": {
			"Archetype": "bruiser",
			"stats": {
				"hp_base": 1, "move_speed": 3.0, "attack_range": 2.00, "attack_cooldown": "1.5",
				"detection_range": 15 // far
			},
			"attacks": [{ "id": "bite", "windup_frac": 0.410 }]
		}
	}
}
"#;
const SEEDED: &str = r#"// Tuned by hand.
{
	"mine": [1, 2,],
	"Enemies": {
		"zebra": { "attacks": [{ "weight": "3" }] }, /* has no .tres */
		"wolf": {
			"Archetype": "quadruped",
			"stats": {
				"hp_base": 100, "move_speed": 4.0, "attack_range": 2.00, "attack_cooldown": "1.5",
				"detection_range": 15, // far
				"attack_base": 10
			},
			"attacks": [{ "id": "bite", "windup_frac": 0.410 }]
		},
		"ant": {
			"archetype": "roller",
			"stats": {
				"move_speed": 3,
				"attack_range": 3.5,
				"attack_cooldown": 1.5,
				"detection_range": 15,
				"attack_base": 10
			},
			"attacks": [
				{
					"id": "basic",
					"clip": "atk",
					"min_range": 0,
					"max_range": 3.5,
					"hit_reach": 3.5
				}
			]
		}
	}
}
"#;

fn game(table: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("t.json", table);
    folder.write_enemy("wolf", "model_id = \"wolf\"\nmove_speed = 4.0");
    folder.write_enemy("ant", "model_id = \"armadillo_rare_b\"\nattack_range = 3.5");
    folder
}

#[test]
fn it_changes_only_its_own_values_and_a_second_run_changes_no_byte() {
    let windows = |text: &str| {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    for (before, after) in [(TUNED.into(), SEEDED.into()), (windows(TUNED), windows(SEEDED))] {
        let folder = game(before);
        let run = folder.run(SEED).exits(0).prints("ant: added as roller");
        run.prints("wolf: archetype bruiser -> quadruped").prints("wolf: stats.move_speed 3 -> 4");
        assert_eq!(
            String::from_utf8_lossy(&folder.read("t.json")),
            String::from_utf8_lossy(&after)
        );
        assert_eq!(folder.run(SEED).exits(0).out, "t.json is up to date\n");
        assert_eq!(folder.read("t.json"), after);
    }
}

#[test]
fn check_writes_nothing_and_fails_if_there_is_something_to_write() {
    let folder = game(TUNED);
    folder.run(&format!("{SEED} --check")).exits(1).complains("not up to date");
    assert_eq!(folder.read("t.json"), TUNED.as_bytes());
    game(SEEDED).run(&format!("{SEED} --check")).exits(0);
}

#[test]
fn a_missing_table_is_made_and_is_clean() {
    let folder = game("");
    folder.run("seed new.json --enemies e").exits(0);
    folder
        .run("validate new.json --enemies e")
        .prints("2 enemies, 2 attacks; 0 errors, 0 warnings");
}

#[test]
fn a_file_that_it_could_not_read_is_never_written_over() {
    for table in [
        "",
        &TUNED[..100],
        r#"{ "schema_version": 2 }"#,
        r#"{ "enemies": [] }"#,
        r#"{ "archetypes": [], "enemies": { "wolf": { "archetype": "alpha" } } }"#,
        r#"{ "enemies": { "wolf": "todo" } }"#,
    ] {
        let folder = game(table);
        folder.run(SEED).exits(1).complains("left as it was");
        assert_eq!(folder.read("t.json"), table.as_bytes());
    }
}

#[test]
fn a_faulty_attack_stays_and_an_empty_list_gets_an_attack() {
    let table = json!({ "enemies": {
        "wolf": { "attacks": [{ "kind": "kiss" }] },
        "ant": { "attacks": [] },
    } });
    let folder = game(table.to_string());
    folder.run(SEED).exits(1).prints("wrote t.json").complains("kiss");
    let enemies = &folder.read_json("t.json")["enemies"];
    assert_eq!(enemies["wolf"]["attacks"], json!([{ "kind": "kiss" }]));
    assert_eq!(enemies["ant"]["attacks"][0]["id"], "basic");
}

#[test]
fn an_unclassified_model_is_an_error_that_names_it_until_a_map_classifies_it() {
    let folder = game(TUNED);
    folder.write_enemy("imp", "model_id = \"wolfish\"");
    folder.run(SEED).exits(1).complains("imp.tres:5:12: error: the model \"wolfish\"");
    folder.write("m.json", r#"{ "wolfish": "shoter" }"#);
    folder.run(&format!("{SEED} --models m.json")).exits(1).complains("did you mean \"shooter\"");
    assert_eq!(folder.read("t.json"), TUNED.as_bytes());

    folder.write("m.json", r#"{ "wolfish": "shooter", "armadillo": "shade", /* ours */ }"#);
    let run = folder.run(&format!("{SEED} --models m.json")).exits(0);
    run.prints("imp: added as shooter").prints("ant: added as shade").prints("-> quadruped");
}

#[test]
fn a_preset_of_the_games_own_is_kept_and_so_is_that_of_an_enemy_with_no_model() {
    let table = json!({
        "archetypes": { "alpha": { "extends": "quadruped" } },
        "enemies": { "wolf": { "archetype": "alpha" }, "ghost": { "archetype": "shade" } },
    });
    let folder = game(table.to_string());
    folder.write_enemy("ghost", "");
    folder.write_enemy("king", "is_boss = true");
    folder.run(SEED).exits(0);
    let enemies = &folder.read_json("t.json")["enemies"];
    assert_eq!(
        ["wolf", "ghost", "king"].map(|id| &enemies[id]["archetype"]),
        ["alpha", "shade", "boss"]
    );
}

#[test]
fn an_unknown_archetype_is_stamped_over_only_if_the_model_says_what_it_should_be() {
    let folder = game(r#"{ "enemies": { "wolf": { "archetype": "quadraped" } } }"#);
    folder.run(SEED).exits(0).prints("wolf: archetype unknown -> quadruped");
    folder.write("t.json", r#"{ "enemies": { "ghost": { "archetype": "shayde" } } }"#);
    folder.write_enemy("ghost", "");
    folder.run(SEED).exits(1).complains("\"ghost\" has no model_id");
}

#[test]
fn the_built_in_map_agrees_with_the_bestiary() {
    let folder = Folder::with_table(include_str!("../../../../data/enemy_attacks.json"));
    let run = folder.run("seed t.json --enemies ROOT/data/enemies").exits(0);
    assert!(!run.out.contains("archetype") && !run.out.contains("added as"), "{}", run.out);
}

#[test]
fn a_preset_that_no_model_leads_to_is_kept() {
    let table = json!({ "enemies": { "wolf": { "archetype": "mole" } } });
    game(table.to_string()).run(SEED).exits(0).prints("wolf: archetype mole -> quadruped");
    let stamped = include_str!("../../src/commands/models.json");
    let mut others = enemy_attacks_core::table::Table::default().archetypes;
    others.retain(|name, _| !stamped.contains(&format!("\"{name}\"")));
    for name in others.keys().map(String::as_str).chain(["soldier"]) {
        let wolf = json!({ "archetype": name });
        let table = json!({ "archetypes": { "soldier": {} }, "enemies": { "wolf": wolf } });
        let folder = game(table.to_string());
        folder.run(SEED).exits(0);
        assert_eq!(folder.read_json("t.json")["enemies"]["wolf"]["archetype"], name);
    }
}

#[test]
fn a_comment_stays_wherever_it_stands() {
    let table = r#"{ "enemies" : { "wolf" : { "archetype" : "bruiser" , "stats" : { "move_speed" : 1 } ,
        "attacks" : [ ] } , "ant" : { "stats" : null , "attacks" : null } } }"#;
    for comment in ["/* # */", "// { \"id\": \"#\" },\n"] {
        let words = table.split_whitespace().enumerate();
        let (mut text, mut comments) = (String::new(), Vec::new());
        for (count, word) in words {
            comments.push(comment.replace('#', &count.to_string()));
            text += &format!("{word} {} ", comments[count]);
        }
        let folder = game(&text);
        folder.run(SEED).exits(0).prints("wolf: first attack added");
        let seeded = String::from_utf8(folder.read("t.json")).unwrap();
        assert!(comments.iter().all(|comment| seeded.contains(comment.trim())), "{seeded}");
        folder.run("validate t.json --enemies e").exits(0).prints("2 enemies, 2 attacks");
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_lands_while_it_runs_is_not_written_over() {
    use std::io::Write;
    for table in ["t.json", "new.json"] {
        let folder = game(TUNED);
        // `seed` reads the table first, and then waits for this file's text.
        let pipe = folder.0.path().join("e/slow.tres");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            let run = scope.spawn(|| folder.run(&format!("seed {table} --enemies e")));
            let mut slow = std::fs::File::options().write(true).open(&pipe).unwrap();
            folder.write(table, "{ /* saved */ }");
            slow.write_all(b"[gd_resource]\n[resource]\n").unwrap();
            drop(slow);
            run.join().unwrap().exits(1).complains("was saved meanwhile");
        });
        assert_eq!(folder.read(table), b"{ /* saved */ }");
    }
}
