//! Events, combos, poise and phases in `report` and `simulate`.

use serde_json::{Value, json};

use crate::{Folder, enemy};

const CRYPT: &str = r#"{ "enemies": {
  "skeleton": {
    "archetype": "simple_melee",
    "clips": { "wat": "Idle" },
    "poise": { "max": 30 },
    "guard": { "clip": "Block" },
    "reactions": [{ "on": "guarded", "attack": "cut", "chance": 0.5 }],
    "attacks": [
      { "id": "cut", "clip": "Slice",
        "next": [{ "attack": "chop", "chance": 0.7, "at_frac": 0.75, "when": { "max_range": 3 } }] },
      { "id": "chop", "clip": "Chop", "opener": false, "armor": [0.1, 0.6], "damage_mult": 1.5, "blockable": false }
    ]
  },
  "king": {
    "extends": "skeleton",
    "parts": { "crown": { "health": 20, "damage_mult": 2 } },
    "phases": [{ "id": "proud" }, { "id": "furious", "hp_frac": 0.5, "enter": "roar", "damage_mult": 2 }],
    "attacks": [
      { "id": "whirl", "clip": "Spin", "kind": "none", "max_range": 3, "phases": ["furious"], "events": [
        { "at": 0.1, "cue": "whoosh" },
        { "at": 0.3, "until": 0.4, "hit": { "shape": "circle", "reach": 3 } },
        { "at": 0.6, "until": 0.8, "every": 0.2, "hit": { "shape": "ring", "reach": 4, "damage_mult": 0.5 } } ] },
      { "id": "roar", "clip": "Cheer", "kind": "none", "opener": false, "invulnerable": [0, 1], "events": [
        { "at": 0.5, "summon": { "scene": "res://skeleton.tscn", "count": 2 } },
        { "at": 0.6, "heal": 0.1 } ] }
    ]
  }
} }"#;

fn crypt() -> Folder {
    let folder = Folder::with_table(CRYPT);
    let clips = json!({ "Idle": 1, "Block": 1, "Slice": 1, "Chop": 1, "Spin": 2, "Cheer": 1 });
    folder.write("r.json", json!({ "skeleton": clips, "king": clips }).to_string());
    folder
}

fn fight(folder: &Folder, options: &str) -> Value {
    folder.run(&format!("simulate t.json {options} --json")).exits(0).json()
}

fn events<'a>(fight: &'a Value, name: &str) -> Vec<&'a Value> {
    fight["events"].as_array().unwrap().iter().filter(|it| it["event"] == name).collect()
}

#[test]
fn a_table_that_uses_all_of_it_is_clean() {
    crypt().finds("--rigs r.json", &[]);
}

#[test]
fn the_report_shows_events_combos_traits_and_phases() {
    let run = crypt().run("report t.json king --rigs r.json --difficulty normal").exits(0);
    insta::assert_snapshot!(run.out, @"
    king (simple_melee)
      note: no .tres file (--enemies): stats are the table's mirror, or defaults
      poise: max 30, regen 0, delay 2, grace 0, break_vulnerable_mult 1
      guard: angle_deg 60, chance 1, damage_mult 0, clip Block
      part crown: damage_mult 2, health 20
      on guarded: cut 50%

      whirl: events, 0 to 3 m, in furious
                   telegraph startup active recovery  react  escape
        normal         0.700   0.600  1.000    0.400  1.300  dodge, walk  ········░░░░░░░███░░░░░████─────
        0.900 s           cue whoosh
        1.300 to 1.500 s  hit circle 3 m, damage 20
        1.900 to 2.300 s  hit ring 4 m, damage 10, 2 times

      roar: harmless, enters furious
                   telegraph startup active recovery  react  escape
        normal         0.700   0.600  0.000    0.400      -  harmless     ········░░░░░░░─────
        0.000 to 1.700 s  invulnerable
        1.200 s           summon 2 × skeleton.tscn
        1.300 s           heal 10%

      cut: melee_arc, damage 10, 0 to 2 m, on guarded
                   telegraph startup active recovery  react  escape
        normal         0.700   0.350  0.250    0.400  1.050  dodge, walk  ········░░░░███─────
        1.450 s           then chop 70%, if max_range 3

      chop: melee_arc, damage 15, follows cut, not blockable
                   telegraph startup active recovery  react  escape
        normal         0.000   0.350  0.250    0.400  0.350  dodge        ░░░░███─────
        0.100 to 0.600 s  armor

      combo: cut > chop

        0                              3 m
        ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━  whirl
        ━━━━━━━━━━━━━━━━━━━━━             cut

      phase proud
        0 to 2 m: cut 100%

      phase furious: hp_frac 0.5, enter roar, damage_mult 2
        0 to 2 m: whirl 50%, cut 50%
        2 to 3 m: whirl 100%

      cut: melee_arc, damage 20, 0 to 2 m, on guarded
                   telegraph startup active recovery  react  escape
        normal         0.700   0.350  0.250    0.400  1.050  dodge, walk  ········░░░░███─────
        1.450 s           then chop 70%, if max_range 3

      chop: melee_arc, damage 30, follows cut, not blockable
                   telegraph startup active recovery  react  escape
        normal         0.000   0.350  0.250    0.400  0.350  dodge        ░░░░███─────
        0.100 to 0.600 s  armor

    Seconds: · telegraph, ░ startup, █ active, ─ recovery. React is from the telegraph's start to the hit.
    A player who reacts in 0.25 s and walks at 4 m/s meets 0 unavoidable attacks.
    ");
}

#[test]
fn a_follow_up_is_timed_from_its_strike_unless_it_has_a_telegraph_of_its_own() {
    let sheet = |chop: Value| {
        let cut = json!({ "id": "cut", "next": [{ "attack": "atk", "at_frac": 0.1 }] });
        let run =
            enemy(json!({ "attacks": [cut, chop] })).run("report t.json --json --reaction 0.3");
        run.exits(0).json()["enemies"][0]["attacks"].take()
    };
    let times =
        |frames: &Value| json!(["telegraph", "react", "unavoidable"].map(|key| &frames[0][key]));
    let only = sheet(json!({ "opener": false }));
    assert_eq!(times(&only[0]["frames"]), json!([0.7, 0.98, false]));
    assert_eq!(only[0]["frames"][0]["next"], json!([0.78]));
    assert_eq!(times(&only[1]["frames"]), json!([0.0, 0.28, true]));
    let warned = sheet(json!({ "opener": false, "telegraph_hold": 0.2 }));
    assert_eq!(times(&warned[1]["frames"]), json!([0.2, 0.48, false]));
    let both = &sheet(json!({}))[1];
    assert_eq!(times(&both["frames"]), json!([0.7, 0.98, false]));
    assert_eq!(times(&both["follow_up_frames"]), json!([0.0, 0.28, true]));
}

#[test]
fn every_shape_of_technique_is_timed_and_fought() {
    // Each is cast 0.9 s in, at a player 6 m away whose radius is 0.5 m.
    for (technique, time) in [
        (json!({ "shape": "beam", "delay": 0.3 }), 1.2),
        (json!({ "shape": "pool", "origin": "target" }), 1.5),
        (json!({ "shape": "mine", "origin": "target", "delay": 1 }), 1.9),
        (json!({ "shape": "shockwave", "speed": 5.1 }), 1.9),
        (json!({ "speed": 5.25, "homing_deg": 90 }), 1.9),
    ] {
        let cast = json!([{ "at": 0.25, "cast": "t" }]);
        let attack = json!({ "kind": "none", "min_range": 6, "max_range": 6, "events": cast });
        let x = json!({ "archetype": "simple_melee", "fsm": { "stationary": true }, "attacks": [attack] });
        let folder =
            Folder::with_table(json!({ "techniques": { "t": technique }, "enemies": { "x": x } }));
        folder.finds("", &[]);
        let report = folder.run("report t.json --json").exits(0).json();
        let react = report["enemies"][0]["attacks"][0]["frames"][0]["react"].as_f64().unwrap();
        assert!((react - time).abs() < 0.01, "{technique}: {react}");
        let fight = fight(&folder, "x --distance 6 --seconds 3");
        let [start, hit] = ["attack_started", "hit_landed"].map(|name| events(&fight, name)[0]);
        let taken = hit["time"].as_f64().unwrap() - start["time"].as_f64().unwrap();
        assert!((taken - time).abs() < 0.02, "{technique}: {taken}");
        assert_eq!([&events(&fight, "cast")[0]["technique"], &hit["technique"]], ["t", "t"]);
    }
}

#[test]
fn a_blocker_is_hit_only_by_what_cannot_be_blocked() {
    let fight = fight(&crypt(), "skeleton --rigs r.json --player blocker --seconds 60");
    let [cut, chop] = ["cut", "chop"].map(|id| &fight["summary"]["by_attack"][id]);
    assert_eq!(cut["blocks"], events(&fight, "hit_blocked").len());
    assert!(cut["blocks"].as_u64() > Some(5) && cut["hits"] == 0 && cut["dodges"] == 0);
    assert!(chop["hits"].as_u64() > Some(2) && chop["blocks"] == 0);
    assert_eq!(chop["follow_ups"], chop["attacks"]);
}

#[test]
fn a_parry_breaks_off_the_attack_and_is_answered() {
    let reactions = json!([{ "on": "parried", "attack": "shove" }]);
    let shove = json!({ "id": "shove", "opener": false, "parryable": false });
    let folder = enemy(json!({ "reactions": reactions, "attacks": [{ "id": "cut" }, shove] }));
    insta::assert_snapshot!(folder.run("simulate t.json x --player parrier --seconds 3").exits(0).out, @"
       0.017 s   3.00 m  state_changed    from=idle to=chasing
       0.250 s   1.95 m  state_changed    from=chasing to=attacking
       0.250 s   1.95 m  attack_started   attack=cut
       0.950 s   1.95 m  strike_started   attack=cut
       1.233 s   1.96 m  window_opened    attack=cut
       1.233 s   1.96 m  hit_parried      attack=cut
       1.233 s   1.96 m  window_closed    attack=cut
       1.233 s   1.96 m  attack_cancelled attack=cut
       1.233 s   1.96 m  state_changed    from=attacking to=hurt
       1.533 s   2.40 m  state_changed    from=hurt to=chasing
       1.533 s   2.40 m  state_changed    from=chasing to=attacking
       1.533 s   2.40 m  attack_started   attack=shove
       2.233 s   2.40 m  strike_started   attack=shove
       2.517 s   2.40 m  window_opened    attack=shove
       2.517 s   2.40 m  hit_landed       attack=shove damage=10
       2.717 s   2.40 m  window_closed    attack=shove

    attacks   hits dodges  damage parries
          1      0      0       0       1  cut
          1      1      0      10       0  shove
          2      1      0      10       1  in all, over 3 s
    The first hit lands at 2.517 s, and the player takes 3.33 damage a second.
    ");
}

#[test]
fn a_player_who_strikes_meets_the_guard_the_poise_the_parts_and_the_phases() {
    let fight =
        fight(&crypt(), "king --rigs r.json --damage 6 --every 0.7 --part crown --seconds 90");
    for name in ["poise_broken", "health_changed", "died"] {
        assert!(!events(&fight, name).is_empty(), "{name}");
    }
    assert_eq!(events(&fight, "part_broken")[0]["part"], "crown");
    let [phase] = events(&fight, "boss_phase_changed")[..] else { panic!("not one change") };
    assert_eq!([&phase["from"], &phase["to"]], ["proud", "furious"]);
    let summoned: Vec<_> = events(&fight, "summoned").iter().map(|it| &it["brain"]).collect();
    assert_eq!(summoned, ["skeleton#1", "skeleton#2"]);
    assert!(events(&fight, "hit_landed").iter().any(|hit| hit["by"] == "skeleton#2"));
    let summary = &fight["summary"];
    assert!(summary["by_attack"]["skeleton: cut"]["hits"].as_u64() > Some(0));
    assert_eq!(
        (&summary["summons"], &summary["killed"]),
        (&json!(2), &events(&fight, "died")[0]["time"])
    );
    let early = crypt().run("simulate t.json king --damage 6 --every 0.1 --seconds 0.1");
    early.exits(0).prints("guarded          damage=6.0 taken=0");
    crypt().run("simulate t.json king --damage 1 --part crwn").exits(2).complains("\"crown\"");
}

#[test]
fn a_cue_a_grab_and_a_move_show_in_their_order() {
    let grab = json!({ "at": 0.25, "hit": { "hold": 0.1 } });
    let verbs =
        json!([{ "at": 0.1, "cue": "hiss" }, grab, { "at": 0.5, "move": { "to": "back" } }]);
    let folder = enemy(json!({ "attacks": [{ "kind": "none", "events": verbs }] }));
    insta::assert_snapshot!(folder.run("simulate t.json x --seconds 2").exits(0).out, @"
       0.017 s   3.00 m  state_changed    from=idle to=chasing
       0.250 s   1.95 m  state_changed    from=chasing to=attacking
       0.250 s   1.95 m  attack_started   attack=atk
       0.950 s   1.95 m  strike_started   attack=atk
       1.033 s   1.95 m  cue_reached      cue=hiss
       1.150 s   1.95 m  window_opened    attack=atk
       1.150 s   1.95 m  hit_landed       attack=atk damage=10
       1.150 s   1.95 m  grabbed
       1.150 s   1.95 m  window_closed    attack=atk
       1.250 s   1.95 m  let_go
       1.750 s   4.95 m  attack_finished  attack=atk
       1.750 s   4.95 m  state_changed    from=attacking to=loafing

    attacks   hits dodges  damage
          1      1      0      10  atk
          1      1      0      10  in all, over 2 s
    The first hit lands at 1.150 s, and the player takes 5.00 damage a second.
    ");
}
