use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Controls;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::save::Save;
use enemy_attacks_core::table::Table;
use serde_json::{Value, json};

use crate::game::Game;
use crate::skirmish::{MOVES, Skirmish, here, kit, table};

const BACK: usize = 8;
const TICKS: u32 = 900;

/// On every tick it goes back and plays forward again. Returns what happened.
fn sync_test(mut fight: Skirmish, name: &str) -> String {
    let mut never_saved = fight.clone();
    let mut past = VecDeque::from([(fight.save(), fight.hash())]);
    let mut story = String::new();
    for tick in 1..=TICKS {
        let happened = fight.run(1);
        assert_eq!(happened, never_saved.run(1), "{name}, tick {tick}");
        story += &happened.join("\n");
        past.push_back((fight.save(), fight.hash()));
        past.drain(..past.len().saturating_sub(BACK + 1));
        fight.load(&past[0].0, tick + 1 - past.len() as u32);
        assert!(
            fight.hash() == past[0].1,
            "{name}, loaded on tick {tick}: {}",
            change(&past[0].0, &fight)
        );
        (1..past.len()).for_each(|_| _ = fight.step());
        let (now, hash) = &past[past.len() - 1];
        assert!(fight.hash() == *hash, "{name}, replayed on tick {tick}: {}", change(now, &fight));
    }
    story
}

/// The first lines in which a fight differs from a save.
fn change(bytes: &[u8], fight: &Skirmish) -> String {
    let [was, is] =
        [Save::<()>::from_bytes(bytes).unwrap(), fight.sandbox.save()].map(|it| format!("{it:#?}"));
    let first = was.lines().zip(is.lines()).take_while(|(was, is)| was == is).count();
    let near = |text: &str| {
        String::from_iter(text.lines().skip(first.saturating_sub(9)).take(14).map(str::trim))
    };
    format!("{} has become {}", near(&was), near(&is))
}

fn bestiary() -> (Table, Vec<Arc<Kit>>) {
    let game = Game::read(&here().join("../traces/bestiary"));
    let kits = game.roster.enemies.keys().map(|id| game.kit(id)).collect();
    (game.table, kits)
}

#[track_caller]
fn check_has(story: &str, words: &[&str]) {
    words.iter().for_each(|words| assert!(story.contains(words), "nothing has `{words}`"));
}

#[test]
fn every_enemy_of_the_bestiary_replays_alike() {
    let (table, kits) = bestiary();
    for three in kits.chunks(3) {
        let story = sync_test(Skirmish::new(&table, three), &three[0].stats().id);
        check_has(&story, &["started", "Died"]);
    }
}

#[test]
fn every_archetype_replays_alike() {
    let names: Vec<_> = Table::default().archetypes.into_keys().collect();
    assert!(names.len() > 20, "{names:?}");
    for four in names.chunks(4) {
        let entries = four.iter().map(|name| (name.clone(), json!({"archetype": name})));
        let table = table(&json!({"enemies": Value::from_iter(entries)}).to_string());
        check_has(&sync_test(Skirmish::of_table(&table), &four[0]), &["started", "Died"]);
    }
}

#[test]
fn combos_hazards_summons_grabs_and_phases_replay_alike() {
    let table = table(MOVES);
    let story: String = (table.enemies.keys())
        .map(|id| sync_test(Skirmish::new(&table, &[kit(&table, id)]), id))
        .collect();
    check_has(&story, &["summoned#3", "Grabbed", "PhaseChanged", "PartBroken", "GemsChanged"]);
    check_has(&story, &["started chop", "guarded", "casts laser", "casts rain", "started bomb"]);
    check_has(&story, &["casts orb", "casts spiral", "casts trap", "casts mortar", "started blue"]);
}

#[test]
fn the_demos_duel_and_boss_replay_alike() {
    for demo in ["duel", "boss"] {
        let path = here().join(format!("../../../../godot_project/{demo}/table.json"));
        let table = table(&std::fs::read_to_string(path).unwrap());
        check_has(&sync_test(Skirmish::of_table(&table), demo), &["contact", "Died"]);
    }
}

#[test]
fn senses_routes_noises_and_calls_replay_alike() {
    let senses =
        json!({"sight_angle_deg": 30, "memory": 1, "search_duration": 1, "alert_allies": 7});
    let entry = json!({"archetype": "soldier", "senses": senses, "fsm": {"leash_range": 5}});
    let table = table(&json!({"enemies": {"it": entry}}).to_string());
    let mut fight = Skirmish::new(&table, &vec![kit(&table, "it"); 5]);
    (fight.players_strike, fight.players_make_noise) = (false, true);
    let posts = [(0.0, -9.0), (-3.0, -9.0), (0.0, 9.0), (-16.0, -14.0), (-12.0, -20.0)];
    for (&id, (x, z)) in fight.enemies.iter().zip(posts) {
        fight.sandbox.fight.place(id, glam::dvec3(x, 0.0, z), glam::DVec2::NEG_X);
    }
    let route = [glam::dvec3(-12.0, 0.0, -20.0), glam::dvec3(-8.0, 0.0, -20.0)];
    fight.sandbox.fight.set_route(fight.enemies[4], &route);
    fight.sandbox.fight.set_route(fight.enemies[0], &route.map(|it| it / 3.0));
    let (mut watched, mut errands) = (fight.clone(), String::new());
    for _ in 0..TICKS {
        watched.step();
        errands.extend((0..5).filter_map(|it| Some(watched.enemy(it).errand()?.name())));
    }
    check_has(&errands, &["patrolling", "searching", "returning"]);
    check_has(&sync_test(fight, "senses"), &["e0 noticed", "e1 noticed", "TargetLost", "started"]);
}

#[test]
fn a_noise_that_has_yet_to_be_heard_is_saved() {
    let table = table(r#"{"enemies": {"it": {"senses": {"sight_angle_deg": 0}}}}"#);
    let mut first = Skirmish::of_table(&table);
    let mut second = first.clone();
    first.sandbox.fight.make_noise(glam::dvec3(-9.0, 0.0, -9.0), 20.0);
    second.load(&first.save(), 0);
    second.step();
    assert_eq!(second.enemy(0).destination(), Some(glam::dvec3(-9.0, 0.0, -9.0)));
}

#[test]
fn turns_and_sleep_replay_alike() {
    let table = table(MOVES);
    let mut fight = Skirmish::new(&table, &vec![kit(&table, "imp"); 20]);
    let settings = fight.sandbox.fight.settings_mut();
    (settings.max_attackers, settings.sleep_distance) = (2, 16.0);
    for (place, &id) in fight.enemies.iter().enumerate().skip(12) {
        let feet = glam::dvec3(2.0 * place as f64 - 40.0, 0.0, -20.0);
        fight.sandbox.fight.place(id, feet, glam::DVec2::X);
    }
    let mut watched = fight.clone();
    watched.run(30);
    assert!(watched.enemy(12).is_asleep());
    sync_test(fight, "pack");
}

/// Two factions, each large enough to be searched by an index.
fn armies(order: Vec<usize>) -> Skirmish {
    let (table, kits) = bestiary();
    let kits: Vec<_> = kits.into_iter().cycle().take(order.len()).collect();
    let mut fight = Skirmish::added_in(&table, &kits, order);
    fight.sandbox.fight.settings_mut().max_attackers = 2;
    for place in 0..kits.len() {
        let (faction, id) = (place as u8 % 2, fight.enemies[place]);
        let side = Controls {
            faction: Some(faction),
            hostile_to: 2 >> faction,
            ..*fight.enemy(place).controls()
        };
        fight.sandbox.fight.set_controls(id, side);
    }
    fight
}

#[test]
fn armies_replay_alike() {
    sync_test(armies((0..36).collect()), "armies");
}

#[test]
fn the_same_enemies_added_in_another_order_give_the_same_fight() {
    let (mut one, mut other) = (armies((0..36).collect()), armies((0..36).rev().collect()));
    for tick in 0..TICKS {
        assert_eq!(one.hash(), other.hash(), "tick {tick}");
        assert_eq!(one.run(1), other.run(1), "tick {tick}");
    }
}

#[test]
fn saved_at_any_tick_it_goes_on_in_a_new_fight_as_if_it_never_was() {
    let (fresh, mut first) = (Skirmish::of_moves(), Skirmish::of_moves());
    for tick in 0..TICKS {
        let mut second = fresh.clone();
        second.load(&first.save(), tick);
        assert_eq!(second.run(20), first.clone().run(20), "saved on tick {tick}");
        first.step();
    }
}

#[test]
fn a_shot_outlives_its_enemy_in_a_save() {
    let table = table(MOVES);
    let mut first = Skirmish::new(&table, &[kit(&table, "mage"), kit(&table, "imp")]);
    let mut second = first.clone();
    while first.sandbox.fight.shots().all(|shot| shot.shape_name() != "lob") {
        first.step();
    }
    first.sandbox.fight.remove(first.enemies[0]);
    second.sandbox.fight.remove(second.enemies[0]);
    second.load(&first.save(), first.tick);
    let without_names = |lines: Vec<String>| lines.join("\n").replace("e0 ", " ");
    let story = without_names(first.run(60));
    check_has(&story, &["Landed"]);
    assert_eq!(without_names(second.run(60)), story);
}

#[test]
fn an_enemy_that_the_save_lacks_is_left_as_it_is() {
    let table = table(MOVES);
    let kits = [kit(&table, "imp"), kit(&table, "fencer")];
    let (small, mut large) = (Skirmish::new(&table, &kits[..1]), Skirmish::new(&table, &kits));
    while large.enemy(1).attack().is_none() {
        large.step();
    }
    let before = format!("{:?}", (large.enemy(1).position(), large.enemy(1).attack().unwrap().1));
    large.load(&small.save(), 0);
    assert_eq!(large.enemy(0).position(), small.enemy(0).position());
    assert_eq!(
        format!("{:?}", (large.enemy(1).position(), large.enemy(1).attack().unwrap().1)),
        before
    );
}

#[test]
#[ignore = "needs another game's data, in the folder $REAL_GAME"]
fn the_real_games_enemies_and_bosses_replay_alike() {
    let folder = std::env::var_os("REAL_GAME").expect("REAL_GAME names the game's folder");
    let (mut game, read) = (Game::read(Path::new(&folder)), |name| Path::new(&folder).join(name));
    let kits: Vec<_> = game.roster.enemies.keys().map(|id| game.kit(id)).collect();
    for some in kits.chunks(6) {
        sync_test(Skirmish::new(&game.table, some), &some[0].stats().id);
    }
    let bosses = Bosses::parse(&std::fs::read(read("boss_arenas.json")).unwrap()).value.unwrap();
    bosses.add_to(&mut game.table);
    assert!(bosses.bosses.len() > 1);
    for (id, boss) in &bosses.bosses {
        let kit = Arc::new(Kit::new(&game.table, boss.stats.clone(), Rig::default()));
        check_has(&sync_test(Skirmish::new(&game.table, &[kit]), id), &["started"]);
    }
}
