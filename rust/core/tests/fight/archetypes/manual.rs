//! docs/archetypes.md, held to what it says.

use Saw::*;
use enemy_attacks_core::table::{Roster, Table};

use super::*;

const PAGE: &str = include_str!("../../../../../docs/archetypes.md");

fn example() -> &'static str {
    let (_, section) = PAGE.split_once("## Make your own").expect("the section");
    let (_, block) = section.split_once("```json").expect("its example");
    block.split_once("```").expect("the end of the example").0
}

fn from_the_example(id: &str) -> Setup {
    let clips = ["unfold", "fold", "hover", "glare", "spit"].map(|name| (name, 1.0));
    Setup::of(serde_json::from_str(example()).expect("JSON"), id).clips(&clips)
}

#[test]
fn the_page_names_every_built_in_preset() {
    for name in archetypes() {
        assert!(PAGE.contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn the_example_draws_no_message() {
    let loaded = Table::validate(example().as_bytes(), &Roster::default());
    assert!(loaded.diagnostics.is_empty(), "{:#?}", loaded.diagnostics);
}

#[test]
fn the_example_makes_a_statue_that_wakes_flies_off_and_spits() {
    assert_unlike_baseline(from_the_example("gargoyle"), |setup| {
        let mut duel = setup.meet(4.1);
        assert!(duel.run(30.0).throughout().is_still() && duel.states().is_empty());
        assert!(duel.throughout().all(|frame| frame.playback == Playback::Still));

        duel.forget().move_player(at(0.0, 3.9)).until(Hit);
        assert_eq!(duel.clips(), ["unfold", "hover", "glare", "spit"]);
        duel.until(Finished).run(1.0).forget().run(30.0);
        let fight = duel.throughout();
        assert!(fight.faces_player() && duel.count(Hit) > 3);
        assert!(fight.all(|frame| (5.5..8.5).contains(&frame.distance) && frame.position.y > 1.49));
    });
}

#[test]
fn the_examples_second_preset_keeps_the_disguise_and_changes_the_movement() {
    assert_unlike(from_the_example("gargoyle"), from_the_example("stone_brute"), |setup| {
        let mut duel = setup.meet(3.6);
        assert!(duel.run(10.0).throughout().is_still());
        duel.forget().move_player(at(0.0, 3.4)).until(Hit);
        assert_eq!(duel.clips(), ["unfold", "run", "glare", "atk"]);
    });
}
