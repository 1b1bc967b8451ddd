//! What "Make Enemy" proposes.

use enemy_attacks_core::json::Document;
use enemy_attacks_core::maker::{
    ActiveFrames, ChosenAttack, Figure, Offer, Recipe, Swing, add_entry,
};
use enemy_attacks_core::table::{Kind, Table};
use glam::DVec3;
use serde_json::json;

/// A point's places through a clip of one second, from `(fraction, place)` keys.
fn path(keys: &[(f64, [f64; 3])]) -> Vec<DVec3> {
    let at = |step: u32| {
        let time = f64::from(step) / 60.0;
        let [(start, from), (end, to)] =
            *keys.array_windows().find(|[_, to]| time <= to.0).unwrap();
        DVec3::from(from).lerp(to.into(), (time - start) / (end - start))
    };
    (0..=60).map(at).collect()
}

/// Draws back fast, stabs from 0.4 to 0.55, is half way out at 0.475, and comes back slowly.
fn stab() -> Vec<DVec3> {
    let (rest, back, out) = ([0.3, 1.0, 0.3], [0.3, 1.0, -1.0], [0.0, 1.0, 1.8]);
    path(&[(0.0, rest), (0.05, back), (0.4, [0.3, 1.0, 0.0]), (0.55, out), (0.7, out), (1.0, rest)])
}

fn still() -> Vec<DVec3> {
    path(&[(0.0, [0.0, 1.5, 0.2]), (1.0, [0.0, 1.5, 0.2])])
}

fn document(text: &str) -> Document {
    Document::parse(text.as_bytes(), Table::format()).unwrap()
}

fn offer(name: &str) -> Offer {
    Offer::all_of_table(&document("{}")).into_iter().find(|it| it.name == name).unwrap()
}

#[test]
fn the_window_is_where_a_point_is_fastest_and_farthest_ahead() {
    let swing = Swing::of(&[still(), stab()], 1.0, 1.8).unwrap();
    assert!((swing.from - 0.475).abs() < 0.02 && (swing.to - 0.56).abs() < 0.02, "{swing:?}");
    assert!((swing.reach - 1.8).abs() < 1e-6 && !swing.has_root_motion, "{swing:?}");
}

#[test]
fn a_clips_own_travel_is_root_motion_and_no_part_of_the_reach() {
    let carried = |path: Vec<DVec3>| {
        path.iter().zip(0..).map(|(at, step)| at + DVec3::Z * f64::from(step) / 20.0).collect()
    };
    let paths: Vec<_> = vec![still(); 30].into_iter().chain([stab()]).map(carried).collect();
    let swing = Swing::of(&paths, 1.0, 1.8).unwrap();
    assert!(swing.has_root_motion && (swing.reach - 1.8).abs() < 0.1, "{swing:?}");
}

#[test]
fn a_still_empty_or_broken_clip_has_no_swing() {
    let broken = vec![DVec3::NAN; 61];
    for paths in [vec![still()], vec![], vec![vec![]], vec![stab(), broken], vec![stab(), vec![]]] {
        assert_eq!(Swing::of(&paths, 1.0, 1.8), None);
    }
    assert_eq!(Swing::of(&[stab()], 0.0, 1.8), None);
}

#[test]
fn the_body_leaves_out_what_sticks_out_and_stands_on_the_floor() {
    let trunk = (0..=90).map(|step| DVec3::new(0.4, f64::from(step) / 45.0 - 1.0, 0.0));
    let spear = (0..10).map(|step| DVec3::new(0.0, 0.0, f64::from(step) / 3.0));
    let figure = Figure::of(&trunk.chain(spear).collect::<Vec<_>>());
    assert_eq!(figure, Some(Figure { radius: 0.4, height: 2.0, lift: 1.0 }));
    assert_eq!((Figure::of(&[]), Figure::of(&[DVec3::X])), (None, None));
}

#[test]
fn a_sprite_strikes_on_the_frames_that_reach_far() {
    let frames = ActiveFrames::of(&[10.0, 6.0, 12.0, 26.0, 30.0, 14.0], 10.0);
    assert_eq!(frames, Some(ActiveFrames { first: 3, last: 4, reach: 30.0 }));
    assert_eq!(ActiveFrames::of(&[10.0, 9.0], 10.0), None);
}

#[test]
fn every_preset_gives_a_sound_entry() {
    let swing = Swing::of(&[stab()], 1.0, 1.8);
    let attack = |clip: &str| ChosenAttack { clip: clip.into(), swing, ..Default::default() };
    let attacks = ["1H_Attack_Chop", "1H_Attack_Slice_A", "1H_Attack_Chop"].map(attack).into();
    let recipe = Recipe { id: "Sir \"É\" [1]".into(), attacks, radius: 0.5, ..Recipe::default() };
    let offers = Offer::all_of_table(&document("{}"));
    assert_eq!(
        (offers[0].name.as_str(), offers.len()),
        ("soldier", Table::default().archetypes.len())
    );
    for offer in offers {
        let mut table = document("{ // Mine.\n}");
        add_entry(&mut table, false, &recipe.id, &recipe.entry(&offer)).unwrap();
        assert!(table.text().contains("// Mine."));
        let entry = &Table::parse(&table.to_bytes()).value.unwrap().enemies[&recipe.id];
        let ids: Vec<_> = entry.attacks.iter().map(|it| it.id.as_str()).collect();
        assert_eq!(ids, ["chop", "slice_a", "chop_2"]);
        assert_eq!(entry.attacks[0].kind == Kind::Projectile, offer.shoots, "{}", offer.name);
    }
}

#[test]
fn a_preset_that_shoots_takes_a_shooting_clip() {
    let names =
        ["Attack_A", "Attack_B", "Jump_Attack", "Bow_Shoot", "Cast_Spell"].map(String::from);
    assert_eq!(offer("soldier").guess(&names).attacks, ["Attack_A", "Attack_B"]);
    assert_eq!(offer("archer").guess(&names).attacks, ["Bow_Shoot"]);
    assert_eq!(offer("mage").guess(&names).attacks, ["Cast_Spell"]);
}

#[test]
fn a_faulty_entry_is_refused_with_its_cause() {
    let mut table = document("{}");
    let fault = add_entry(&mut table, false, "a", &json!({ "archetype": "gone" })).unwrap_err();
    assert!(fault.contains("unknown archetype"), "{fault}");
    assert_eq!(table.text(), "{}");
}
