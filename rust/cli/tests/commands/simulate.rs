use serde_json::{Value, json};

use crate::Folder;

fn wolf() -> Folder {
    let folder =
        Folder::with_table(json!({ "enemies": { "wolf": { "attacks": [{ "id": "bite" }] } } }));
    folder.write_enemy("wolf", "attack_base = 7");
    folder
}

fn fight(options: &str) -> Value {
    wolf().run(&format!("simulate t.json wolf --enemies e --json {options}")).exits(0).json()
}

/// Its attacks, hits, dodges and damage.
fn tally(options: &str) -> [i64; 4] {
    let summary = &fight(options)["summary"];
    ["attacks", "hits", "dodges", "damage"].map(|key| summary[key].as_i64().unwrap())
}

#[test]
fn it_prints_the_events_and_a_summary() {
    let run = wolf().run("simulate t.json wolf --enemies e --seconds 2.5").exits(0);
    insta::assert_snapshot!(run.complains("no rig").out, @"
       0.017 s   3.00 m  state_changed    from=idle to=chasing
       0.250 s   1.95 m  state_changed    from=chasing to=attacking
       0.250 s   1.95 m  attack_started   attack=bite
       0.950 s   1.95 m  strike_started   attack=bite
       1.233 s   1.95 m  window_opened    attack=bite
       1.233 s   1.95 m  hit_landed       attack=bite damage=7
       1.433 s   1.95 m  window_closed    attack=bite
       1.750 s   1.95 m  attack_finished  attack=bite
       1.750 s   1.95 m  state_changed    from=attacking to=loafing

    attacks   hits dodges  damage
          1      1      0       7  bite
          1      1      0       7  in all, over 2.5 s
    The first hit lands at 1.233 s, and the player takes 2.80 damage a second.
    ");
}

#[test]
fn the_same_seed_gives_the_same_fight() {
    assert_eq!(fight("--seed 7"), fight("--seed 7"));
    assert_ne!(fight("--seed 7")["events"], fight("--seed 8")["events"]);
}

#[test]
fn a_still_player_is_hit_and_a_dodger_is_not_unless_it_is_slow() {
    let [_, hits, dodges, damage] = tally("--player still");
    assert!(hits >= 4 && dodges == 0 && damage == 7 * hits);
    assert_eq!(tally("--player dodger")[1..], [0, hits, 0]);
    assert_eq!(tally("--player dodger --reaction 1.1")[1..], [hits, 0, damage]);
}

#[test]
fn a_kiter_is_caught_only_if_it_is_slow() {
    assert_eq!(tally("--player kiter --speed 5"), [0; 4]);
    assert!(tally("--player kiter --speed 0.3")[1] > 0);
}

#[test]
fn a_harder_fight_hits_sooner() {
    let first_hit = |options| fight(options)["summary"]["first_hit"].as_f64().unwrap();
    assert!(first_hit("--difficulty super-hard") < first_hit("") - 0.25);
}
