use enemy_attacks_core::json::{Document, Path};
use enemy_attacks_core::table::Table;
use serde_json::{Value, json};

use crate::{Folder, enemy};

/// Fewer and shorter fights than the default, and nothing measured.
const QUICK: &str = "--seeds 2 --seconds 10 --traps-only --json";

/// One that cannot be walked out of. It lands 0.98 s after its telegraph begins.
fn wide(id: &str, more: Value) -> Value {
    let mut attack =
        json!({ "id": id, "hit_reach": 20, "hit_half_angle_deg": 180, "max_range": 3 });
    attack.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    attack
}

/// Its second hit lands 0.4 s after the first: after the i-frames, and before another dodge.
fn combo() -> Value {
    let next = json!([{ "attack": "chop", "at_frac": 0.5 }]);
    json!([wide("cut", json!({ "next": next })), wide("chop", json!({ "opener": false }))])
}

fn ring(technique: Value) -> Folder {
    let attack = json!({ "id": "nova", "kind": "none", "hit_reach": 40, "max_range": 6,
        "events": [{ "at": 0.4, "cast": "ring" }] });
    let entry = json!({ "archetype": "simple_melee", "attacks": [attack] });
    Folder::with_table(json!({ "techniques": { "ring": technique }, "enemies": { "x": entry } }))
}

fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

/// Finds the traps of `call`, makes the changes that are proposed, and finds none. Returns the first result.
#[track_caller]
fn finds_and_opens(folder: &Folder, call: &str) -> Value {
    let mut call = format!("fairness t.json {call} {QUICK}");
    let found = folder.run(&call).exits(1).json();
    assert_eq!(found["changes_open_all"], true, "{found:#}");
    let mut table = Document::parse(&folder.read("t.json"), Table::format()).unwrap();
    for change in found["changes"].as_array().unwrap() {
        match change["path"].as_str() {
            Some(path) => table.set(&Path::parse(path).unwrap(), &change["to"]).unwrap(),
            None => call += &format!(" --max-attackers {}", change["to"].as_f64().unwrap()),
        }
    }
    folder.write("t.json", table.to_bytes());
    assert_eq!(folder.run(&call).exits(0).json()["traps"], json!([]));
    found
}

#[test]
fn a_follow_up_inside_the_cooldown_is_a_trap_until_it_is_changed() {
    let folder = enemy(json!({ "attacks": combo() }));
    let found = finds_and_opens(&folder, "x --difficulty normal");
    assert_eq!(each(&found["traps"], "hit"), [json!({ "enemy": "x", "attack": "chop" })]);
    assert_eq!(each(&found["traps"][0]["attacks"], "attack"), ["cut", "chop"]);
    // Two dodges begin 0.7 s apart and each covers 0.2 s, so the hits must be over 0.5 s apart.
    assert_eq!(each(&found["changes"], "path"), ["enemies.x.attacks[1].telegraph_hold"]);
    assert_eq!(found["changes"][0]["to"], 0.15);
    let replay = folder.read_json("fairness_replays/trap-1-x-chop.json");
    assert_eq!(replay["hit"]["attack"], "chop");
}

#[test]
fn that_combo_is_fair_to_a_player_whose_dodge_is_back_sooner_or_lasts_longer() {
    let folder = enemy(json!({ "attacks": combo() }));
    for player in ["--dodge-cooldown 0.15", "--iframes 0.45", "--speed 30"] {
        folder.run(&format!("fairness t.json x --difficulty normal {player} {QUICK}")).exits(0);
    }
}

#[test]
fn two_enemies_whose_hits_outlast_the_iframes_are_a_trap_and_neither_is_alone() {
    let entry = |hold: f64| {
        let attack =
            wide("slam", json!({ "telegraph_hold": hold, "max_range": 20, "hit_reach": 30 }));
        json!({ "archetype": "simple_melee", "attacks": [attack] })
    };
    let folder = Folder::with_table(json!({ "enemies": { "a": entry(0.7), "b": entry(1.05) } }));
    for alone in ["a", "b"] {
        folder.run(&format!("fairness t.json {alone} {QUICK}")).exits(0);
    }
    let found = finds_and_opens(&folder, "a b --difficulty normal");
    assert_eq!(each(&found["traps"][0]["attacks"], "enemy"), ["a", "b"]);
}

#[test]
fn a_ring_with_no_gap_is_a_trap_to_a_player_with_no_iframes() {
    let folder = ring(json!({ "bolts": 12, "spread_deg": 30, "speed": 15, "radius": 2.5 }));
    let call = "x --difficulty normal";
    folder.run(&format!("fairness t.json {call} {QUICK}")).exits(0);
    let found = finds_and_opens(&folder, &format!("{call} --iframes 0"));
    assert_eq!(found["traps"][0]["hit"]["attack"], "nova");
}

#[test]
fn such_rings_are_a_trap_if_they_come_faster_than_dodges() {
    let waves = json!({ "bolts": 36, "spread_deg": 10, "speed": 30, "radius": 1,
        "waves": 2, "wave_interval": 0.35, "turn_deg": 5 });
    let found = finds_and_opens(&ring(waves), "x --difficulty normal");
    assert_eq!(each(&found["changes"], "path"), ["techniques.ring.wave_interval"]);
}

#[test]
fn a_body_that_hurts_is_no_trap_to_a_player_who_can_keep_clear() {
    for attack in [json!({ "id": "bite" }), json!({ "kind": "none", "max_range": 0 })] {
        let folder = enemy(json!({ "touch_damage": 3, "attacks": [attack] }));
        folder.run(&format!("fairness t.json x --difficulty normal {QUICK}")).exits(0);
    }
}

#[test]
fn touches_that_come_faster_than_dodges_are_a_trap_to_a_player_who_cannot_get_away() {
    let attacks = json!([{ "kind": "none", "max_range": 0, "when": { "min_range": 90 } }]);
    let folder = enemy(json!({ "touch_damage": 3, "touch_interval": 0.4, "attacks": attacks }));
    let found = finds_and_opens(&folder, "x --difficulty normal --speed 0 --dodge-distance 0");
    assert_eq!(found["traps"][0]["hit"]["attack"], "touch");
    assert_eq!(each(&found["changes"], "path"), ["enemies.x.touch_interval"]);
}

#[test]
fn the_player_stays_in_the_fight_and_does_not_foresee_an_attack() {
    // From afar it would be safe, and the jab comes at fixed times.
    let fsm = json!({ "stationary": true, "loaf_duration_min": 1, "loaf_duration_max": 1 });
    let jab = json!({ "id": "jab", "telegraph_hold": 0, "windup_frac": 0.2 });
    let folder = enemy(json!({ "fsm": fsm, "attacks": [jab] }));
    folder.run(&format!("fairness t.json x {QUICK}")).exits(1);
    folder.run(&format!("fairness t.json x {QUICK} --reaction 0.05")).exits(0);
}

#[test]
fn the_player_never_knows_the_next_draw() {
    // A dodge that is in time for the quick one is over before the slow one, and not yet back.
    let mix_up = |chance: f64| {
        let next = json!([{ "attack": "quick", "chance": chance }, { "attack": "slow" }]);
        let follow_up = |id, at: f64| wide(id, json!({ "opener": false, "windup_frac": at }));
        let feint = json!({ "id": "feint", "kind": "none", "max_range": 3, "next": next });
        enemy(json!({ "attacks": [feint, follow_up("quick", 0.1), follow_up("slow", 0.5)] }))
    };
    let call = format!("fairness t.json x --difficulty normal {QUICK}");
    mix_up(0.0).run(&call).exits(0);
    mix_up(1.0).run(&call).exits(0);
    mix_up(0.5).run(&format!("{call} --reaction 0.05")).exits(0);
    assert_eq!(mix_up(0.5).run(&call).exits(1).json()["traps"][0]["is_guess"], true);
}

#[test]
fn the_longest_reaction_is_the_time_to_a_hit_that_only_a_dodge_avoids() {
    let folder = enemy(json!({ "attacks": [wide("slam", json!({}))] }));
    let found = folder.run("fairness t.json x --seeds 1 --json").exits(0).json();
    assert_eq!(each(&found["cases"], "longest_reaction"), [0.95, 0.8, 0.65]);
    let slow = folder.run("fairness t.json x --seeds 1 --json --reaction 0.9").exits(1).json();
    assert_eq!(each(&slow["cases"], "longest_reaction"), [0.95, 0.8, 0.65]);
    assert_eq!(each(&slow["cases"], "traps"), [0, 1, 1]);
}

#[test]
fn an_opening_comes_after_each_attack_unless_the_strike_outlasts_the_rest() {
    let fsm = json!({ "stationary": true, "flinches": false, "loaf_duration_min": 2.5, "loaf_duration_max": 2.5 });
    let folder =
        enemy(json!({ "fsm": fsm, "attacks": [wide("slam", json!({ "max_range": 20 }))] }));
    let openings = |strike: f64| {
        let options = "--difficulty normal --seeds 1 --seconds 60 --dodge-distance 0 --speed 20";
        let found =
            folder.run(&format!("fairness t.json x {options} --strike-length {strike} --json"));
        found.exits(0).json()["cases"][0]["openings_a_minute"].as_f64().unwrap()
    };
    // It attacks every 4 s.
    assert!((14.0..=17.0).contains(&openings(0.4)), "{}", openings(0.4));
    assert_eq!(openings(5.0), 0.0);
}

#[test]
fn a_boss_is_searched_in_each_phase_and_told_of_in_words() {
    let mut attacks = combo();
    attacks[1]["phases"] = json!(["angry"]);
    let phases = json!([{ "id": "calm" }, { "id": "angry", "hp_frac": 0.5 }]);
    let folder = enemy(json!({ "phases": phases, "attacks": attacks }));
    let call = "fairness t.json x --difficulty normal --seeds 1 --seconds 5 --traps-only";
    let run = folder.run(call).exits(1);
    for line in [
        "  normal, calm       0\n  normal, angry      1\n",
        "trap 1: cut > chop: chop lands\n  on:     normal, angry\n",
        "  change: set enemies.x.attacks[1].telegraph_hold from 0 to 0.15\n",
        "1 trap was found. This is a search, and not a proof.\nIt tried ",
    ] {
        assert!(run.out.contains(line), "{line:?} is not in {}", run.out);
    }
    assert_eq!(folder.run(call).out, run.out, "the same search gives the same words");
}

#[test]
fn an_inherited_attack_is_changed_where_it_is_written() {
    let parent = json!({ "archetype": "simple_melee", "attacks": combo() });
    let folder =
        Folder::with_table(json!({ "enemies": { "x": parent, "../y": { "extends": "x" } } }));
    let found = finds_and_opens(&folder, "../y --difficulty normal");
    assert_eq!(each(&found["changes"], "path"), ["enemies.x.attacks[1].telegraph_hold"]);
    assert!(!folder.read("fairness_replays/trap-1----y-chop.json").is_empty());
}

#[test]
fn an_attack_that_never_came_is_named() {
    let next = json!([{ "attack": "chop", "when": { "min_range": 90 } }]);
    let attacks = json!([{ "id": "cut", "next": next }, { "id": "chop", "opener": false }]);
    let found = enemy(json!({ "attacks": attacks })).run(&format!("fairness t.json x {QUICK}"));
    assert_eq!(each(&found.exits(0).json()["never_came"], "attack"), ["chop"]);
}

#[test]
fn a_search_that_runs_out_of_time_does_not_pass() {
    let run = enemy(json!({})).run("fairness t.json x --time-limit 0").exits(3);
    assert!(run.err.contains("raise --time-limit"), "{}", run.err);
    assert!(run.out.contains("No trap was found before the time was up"), "{}", run.out);
}

#[test]
fn a_wrong_call_is_explained() {
    let folder = enemy(json!({ "attacks": combo() }));
    for (call, words) in [
        ("x y", "there is no enemy \"y\""),
        ("x --reaction 250", "--reaction is in seconds"),
        ("x --seeds 0", "--seeds"),
        ("x --difficulty normal --seeds 1 --traps-only --replays t.json", "cannot write t.json"),
    ] {
        let run = folder.run(&format!("fairness t.json {call}")).exits(2);
        assert!(run.err.contains(words), "{call}: {}", run.err);
    }
}

/// On `normal` at 0.25 s, by its real stats, clips and bones.
#[track_caller]
fn demo_is_fair(folder: &str, enemies: &str) {
    let (folder, rigs) = (format!("ROOT/godot_project/{folder}"), "ROOT/godot_project/models");
    let run = Folder::new().run(&format!(
        "fairness {folder}/table.json {enemies} --enemies {folder} --rigs {rigs} \
         --difficulty normal --reaction 0.25 --traps-only --time-limit 1800 --json"
    ));
    assert!(run.err.lines().all(|line| line.contains("stands in for res://")), "{}", run.err);
    assert_eq!(run.exits(0).json()["never_came"], json!([]));
}

#[test]
fn the_duel_is_fair() {
    let scene = include_str!("../../../../godot_project/duel/duel.tscn");
    let limit = scene.lines().find_map(|line| line.strip_prefix("max_attackers = ")).unwrap();
    // The squire is on the player's side.
    demo_is_fair("duel", &format!("swordsman archer mage --max-attackers {limit}"));
}

#[test]
fn the_demos_boss_is_fair() {
    demo_is_fair("boss", "forgemaster");
}
