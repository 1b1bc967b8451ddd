use Saw::*;

use crate::support::*;

fn leaper(more: Value) -> Setup {
    Setup::attack(merged(json!({"kind": "leap", "hit_reach": 1.5, "max_range": 6}), more))
}

#[test]
fn it_lands_where_the_target_was_as_the_window_opened() {
    let mut duel = leaper(json!({})).swing(5.0);
    duel.until(Strike).move_player(at(8.0, 6.0)).until(Opened).move_player(at(-5.0, 0.0));
    duel.until(Closed).assert_at(Blast, 1.3);
    assert!(duel.last().position.abs_diff_eq(at(8.0, 6.0), 1e-6), "max_range is no limit");
    assert_eq!((duel.last().facing, duel.count(Hit)), (DVec2::Y, 0));
}

#[test]
fn it_hits_all_round_its_landing_and_none_on_the_way() {
    let mut duel = leaper(json!({})).swing(6.0);
    duel.until(Opened);
    let behind = duel.sandbox.add_player(at(0.0, 4.0));
    duel.sandbox.add_player(at(2.01, 6.0));
    duel.sandbox.add_player(at(0.0, 2.0));
    duel.until(Finished).assert_at(Hit, 1.3);
    let hit: Vec<_> = duel.hits().iter().map(|hit| hit.target).collect();
    assert_eq!(hit, [duel.player, behind]);
}

#[test]
fn max_travel_limits_it() {
    let mut duel = leaper(json!({"max_travel": 3})).swing(6.0);
    assert_near(duel.until(Closed).last().position.z, 3.0, 1e-6);
}

#[test]
fn a_leap_that_is_broken_off_does_not_land() {
    let mut duel = leaper(json!({})).swing(5.0);
    duel.run(1.29).hurt(1.0);
    assert_eq!((duel.run(2.0).count(Blast), duel.count(Hit)), (0, 0));
}

#[test]
fn the_overlap_that_it_ends_in_is_eased_apart() {
    // It loafs standing, so that only the easing moves it.
    let presets = json!({"archetypes": {"sitter": {"loaf": "stand"}}});
    let mut duel = leaper(json!({})).sections(presets).archetype("sitter").swing(5.0);
    assert_near(duel.until(Finished).last().distance, 0.0, 0.05);
    assert_between(duel.forget().run(2.0).last().distance, 0.95, 1.2);
    assert!(duel.throughout().all(|frame| frame.velocity.length() < 3.0));
}
