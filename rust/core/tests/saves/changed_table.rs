use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::State;
use serde_json::{Value, json};

use crate::skirmish::{MOVES, Skirmish, kit, table};

fn alone(id: &str, change: impl FnOnce(&mut Value)) -> Skirmish {
    let mut json: Value = serde_json::from_str(MOVES).unwrap();
    change(&mut json["enemies"][id]);
    let table = table(&json.to_string());
    Skirmish::new(&table, &[kit(&table, id)])
}

fn attack_of(fight: &Skirmish) -> Option<(String, Phase)> {
    fight.enemy(0).attack().map(|(plan, playhead)| (plan.attack().id.clone(), playhead.phase()))
}

fn in_window_of(id: &str, attack: &str) -> Skirmish {
    let mut fight = alone(id, |_| ());
    fight.players_strike = false;
    while attack_of(&fight) != Some((attack.into(), Phase::Active)) {
        assert!(fight.tick < 3000, "it never uses {attack}");
        fight.step();
    }
    fight
}

fn rows(entry: &mut Value) -> &mut Vec<Value> {
    entry["attacks"].as_array_mut().unwrap()
}

#[test]
fn an_attack_goes_on_when_its_row_has_moved() {
    let mut old = in_window_of("fencer", "chop");
    let mut new = alone("fencer", |entry| rows(entry).rotate_left(1));
    new.load(&old.save(), old.tick);
    new.players_strike = false;
    assert_eq!(new.run(15), old.run(15));
}

#[test]
fn an_enemy_whose_attack_is_gone_stops_it_in_silence_and_fights_on() {
    let old = in_window_of("imp", "nip");
    let mut new = alone("imp", |entry| entry["attacks"] = json!([{"id": "bite"}]));
    new.load(&old.save(), old.tick);
    assert_eq!((attack_of(&new), new.enemy(0).state()), (None, State::Chasing));
    assert_eq!(new.enemy(0).position(), old.enemy(0).position());
    assert!(new.sandbox.fight.next_report().is_none());
    assert!(new.run(120).iter().any(|line| line.contains("started bite")));
}

#[test]
fn cooldowns_follow_their_attacks_and_shots_of_a_lost_attack_are_gone() {
    let mut old = alone("mage", |_| ());
    old.players_strike = false;
    while old.sandbox.fight.shots().count() == 0 {
        old.step();
    }
    let used = attack_of(&old).unwrap().0;
    let mut moved = alone("mage", |entry| rows(entry).reverse());
    moved.load(&old.save(), old.tick);
    assert_eq!(moved.sandbox.fight.shots().count(), old.sandbox.fight.shots().count());
    assert!(!moved.run(240).iter().any(|line| line.contains(&format!("started {used}"))));

    let mut without = alone("mage", |entry| rows(entry).retain(|row| row["id"] != used));
    without.load(&old.save(), old.tick);
    assert_eq!(without.sandbox.fight.shots().count(), 0);
}

#[test]
fn phases_and_parts_go_by_their_names() {
    let mut old = alone("king", |_| ());
    while old.enemy(0).boss_phase() != Some("furious") {
        old.step();
    }
    let mut new = alone("king", |entry| {
        entry["phases"].as_array_mut().unwrap().insert(1, json!({"id": "vexed", "hp_frac": 0.9}));
        entry["parts"]["arm"] = json!({"health": 50});
    });
    new.load(&old.save(), old.tick);
    let king = new.enemy(0);
    assert_eq!(king.boss_phase(), Some("furious"));
    assert_eq!((king.part_health("horn"), king.part_health("arm")), (Some(0), Some(50)));
}

#[test]
fn a_scene_that_the_table_no_longer_summons_is_not_made() {
    let mut old = alone("king", |_| ());
    while old.sandbox.fight.awake().count() == 1 {
        old.step();
    }
    let mut new = alone("king", |entry| rows(entry).retain(|row| row["id"] != "call"));
    new.sandbox.scenes = old.sandbox.scenes.clone();
    new.load(&old.save(), old.tick);
    assert_eq!(new.sandbox.fight.awake().count(), 1);
}
