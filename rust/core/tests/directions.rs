//! Clips by direction, for art that is seen from above.

use enemy_attacks_core::clips::{Compass, DirectedClips};
use glam::DVec2;

/// What the first set shows after turning through these degrees, clockwise from the right.
fn shown(names: &[&str], count: u8, turns: &[f64]) -> String {
    let (clips, mut compass) = (clips_of(names), Compass::new(count));
    turns.iter().for_each(|it| _ = compass.turn(DVec2::from_angle(it.to_radians())));
    let pick = clips.pick(0, &compass, false).unwrap();
    format!("{}{}", names[pick.clip.index as usize], if pick.is_mirrored { " flipped" } else { "" })
}

fn clips_of(names: &[&str]) -> DirectedClips {
    DirectedClips::new(names.iter().map(|&name| (name, 1.0)))
}

#[test]
fn the_usual_ways_to_name_a_direction_make_one_clip() {
    for (names, stem) in [
        (["walk_down", "walk_up", "walk_left"], "walk"),
        (["WalkFront", "WalkBack", "WalkSide"], "Walk"),
        (["front_walk", "back_walk", "side_walk"], "walk"),
        (["atk_1 S", "atk_1 NE", "atk_1 south-west"], "atk_1"),
        (["orc/run_down_left", "orc/run_upright", "orc/run_right_down"], "orc/run"),
        (["wind_up_down", "wind_up_up", "wind_up"], "wind_up"),
    ] {
        assert_eq!(clips_of(&names).rig().names(), [stem]);
    }
}

#[test]
fn a_lone_up_or_down_is_part_of_the_name() {
    let names = ["down", "knock_down", "walk_down", "walk_up", "wind_up"];
    assert_eq!(clips_of(&names).rig().names(), ["down", "knock_down", "walk", "wind_up"]);
}

#[test]
fn a_lone_initial_is_part_of_the_name() {
    assert_eq!(clips_of(&["run_e", "run_w", "wt2w"]).rig().names(), ["run", "wt2w"]);
}

#[test]
fn a_set_lasts_as_long_as_its_longest() {
    let rig = DirectedClips::new([("atk_down", 0.5), ("atk_up", 0.8)]).rig();
    assert_eq!(rig.find("atk", &Default::default()).unwrap().length, 0.8);
}

#[test]
fn each_of_eight_directions_gets_its_clip() {
    let names = ["a_e", "a_se", "a_s", "a_sw", "a_w", "a_nw", "a_n", "a_ne"];
    for (name, eighth) in names.iter().zip(0..) {
        assert_eq!(shown(&names, 8, &[f64::from(eighth) * 45.0 + 10.0]), *name);
    }
    assert_eq!(shown(&names, 4, &[30.0]), "a_e");
    assert_eq!(shown(&names, 2, &[110.0]), "a_w");
    assert_eq!(shown(&names, 1, &[180.0]), "a_s");
}

#[test]
fn a_missing_side_is_the_other_flipped() {
    let names = ["a_down", "a_up", "a_side"];
    assert_eq!(shown(&names, 4, &[180.0]), "a_side flipped");
    assert_eq!(shown(&names, 4, &[180.0, 270.0]), "a_up");
    assert_eq!(shown(&["a_left"], 4, &[0.0]), "a_left flipped");
    let pick = clips_of(&names).pick(0, &Compass::new(2), true).unwrap();
    assert!(pick.is_mirrored, "art that faces left is flipped to face right");
}

#[test]
fn a_clip_with_no_direction_keeps_its_last_side() {
    assert_eq!(shown(&["a"], 4, &[180.0, 90.0]), "a flipped");
    assert_eq!(shown(&["a"], 4, &[0.0, 90.0]), "a");
    assert_eq!(shown(&["a"], 1, &[180.0]), "a");
}

#[test]
fn a_facing_on_the_edge_of_two_directions_keeps_its_clip() {
    let names = ["a_down", "a_right"];
    assert_eq!(shown(&names, 4, &[0.0, 48.0]), "a_right");
    assert_eq!(shown(&names, 4, &[90.0, 42.0]), "a_down");
}
