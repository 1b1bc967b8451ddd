use enemy_attacks_core::HitArc;

use crate::support::*;

/// Whether a player who steps to `place` once facing is locked is hit.
fn is_hit(row: Value, place: DVec3) -> bool {
    let mut duel = Setup::attack(row).swing(1.5);
    duel.until(Saw::Strike).move_player(place).until(Saw::Finished).count(Saw::Hit) == 1
}

#[test]
fn the_targets_radius_adds_to_the_reach_and_the_bound_is_included() {
    assert!(is_hit(json!({"hit_reach": 2}), at(0.0, 2.5)));
    assert!(!is_hit(json!({"hit_reach": 2}), at(0.0, 2.501)));

    let mut duel = Setup::plain().swing(3.2);
    duel.target().radius = 1.2;
    assert_eq!(duel.until(Saw::Finished).count(Saw::Hit), 1);
}

#[test]
fn the_targets_radius_does_not_widen_the_angle_and_the_bound_is_included() {
    for half_angle in [0.0, 10.0, 45.0, 90.0, 150.0] {
        for side in [1.0, -1.0] {
            let row = json!({"hit_half_angle_deg": half_angle});
            assert!(is_hit(row.clone(), bearing(side * half_angle, 1.5)), "{half_angle}");
            assert!(!is_hit(row, bearing(side * (half_angle + 0.1), 1.5)), "{half_angle}");
        }
    }
}

#[test]
fn half_a_turn_each_way_is_a_circle() {
    assert!(is_hit(json!({"hit_half_angle_deg": 180}), at(0.0, -2.5)));
    assert!(!is_hit(json!({"hit_half_angle_deg": 180}), at(0.0, -2.6)));
}

#[test]
fn a_target_at_the_apex_is_inside() {
    let narrow = json!({"hit_half_angle_deg": 1});
    assert!(is_hit(narrow.clone(), DVec3::ZERO));
    // An engine's 32-bit position is this far off, a few hundred metres from its origin.
    assert!(is_hit(narrow.clone(), at(0.0, -1e-4)));
    assert!(!is_hit(narrow, at(0.0, -0.01)));
}

#[test]
fn there_is_no_vertical_bound_unless_the_row_gives_a_hit_height() {
    assert!(is_hit(json!({}), DVec3::new(0.0, 50.0, 1.5)));
    assert!(is_hit(json!({"hit_height": 2}), DVec3::new(0.0, 2.0, 1.5)));
    assert!(!is_hit(json!({"hit_height": 2}), DVec3::new(0.0, 2.1, 1.5)));
    assert!(!is_hit(json!({"hit_height": 2}), DVec3::new(0.0, -2.1, 1.5)));
}

#[test]
fn must_hit_the_shape_that_overlays_draw() {
    let row = json!({"hit_reach": 3, "hit_half_angle_deg": 70});
    let setup = Setup::attack(row);
    let drawn = setup.kit().plans()[0].arc();
    assert_eq!(drawn, HitArc { reach: 3.0, half_angle_deg: 70.0 });
    let hits_point = |point: DVec2| {
        let mut duel = setup.swing(1.5);
        duel.target().radius = 0.0;
        duel.until(Saw::Strike).move_player(at(point.x, point.y)).until(Saw::Finished);
        duel.count(Saw::Hit) == 1
    };
    let rim: Vec<_> = drawn.rim(DVec2::Y, 6).collect();
    assert!(rim.iter().all(|&point| hits_point(point * 0.999) && !hits_point(point * 1.001)));
    for corner in [rim[0], rim[6]] {
        assert!(!hits_point(corner * 0.9 - DVec2::Y * 0.01));
    }
}

#[test]
fn must_lock_facing_when_the_strike_starts() {
    let mut duel = Setup::plain().swing(1.5);
    duel.until(Saw::Strike).forget().move_player(at(1.5, 0.0)).until(Saw::Finished);
    assert!(duel.in_state(State::Attacking).all(|frame| frame.facing == DVec2::Y));
    assert_eq!(duel.count(Saw::Hit), 0);
}

#[test]
fn facing_stays_locked_though_the_game_turns_the_body() {
    let mut duel = Setup::plain().swing(1.5);
    duel.until(Saw::Strike).command(|fight, id| fight.place(id, DVec3::ZERO, DVec2::X));
    assert_eq!(duel.until(Saw::Hit).enemy().facing(), DVec2::Y);
}

#[test]
fn the_old_facing_stays_if_the_target_is_on_top_of_it() {
    for place in [DVec3::ZERO, DVec3::Y * 3.0] {
        let mut duel = Setup::plain().swing(1.5);
        duel.move_player(place).until(Saw::Hit);
        assert_eq!(duel.enemy().facing(), DVec2::Y);
        assert_eq!(duel.hits()[0].knockback(), at(0.0, 5.0));
    }
}

#[test]
fn one_swing_hits_everyone_in_its_arc() {
    let mut duel = Setup::plain().swing(1.5);
    let beside = duel.sandbox.add_player(at(0.8, 1.8));
    duel.sandbox.add_player(at(0.0, -1.6));
    duel.until(Saw::Finished);
    let hit: Vec<_> = duel.hits().iter().map(|hit| hit.target).collect();
    assert_eq!(hit, [duel.player, beside]);
}
