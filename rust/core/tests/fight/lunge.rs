use Saw::*;

use crate::support::*;

fn lunger() -> Setup {
    Setup::attack(json!({"kind": "lunge", "hit_reach": 0.8, "max_range": 6}))
}

#[test]
fn it_travels_evenly_over_the_window_and_stands_before_and_after() {
    let mut duel = lunger().swing(4.5);
    duel.until(Finished);
    assert!(duel.in_phase(Phase::Windup).is_still() && duel.in_phase(Phase::Recovery).is_still());
    let dash = duel.in_phase(Phase::Active);
    assert!(dash.all(|frame| frame.velocity.abs_diff_eq(DVec2::Y * 5.0 / 0.25, 1e-6)));
}

#[test]
fn it_goes_half_a_metre_past_where_the_target_was_at_the_strike_and_a_hit_does_not_stop_it() {
    let mut duel = lunger().swing(1.5);
    duel.run(0.5).move_player(at(0.0, 4.0)).until(Strike).move_player(at(0.0, 2.0)).until(Closed);
    assert_near(duel.last().position.z, 4.5, 1e-6);
    assert_eq!(duel.count(Hit), 1);
}

#[test]
fn max_range_caps_its_travel() {
    let mut duel = lunger().swing(10.0);
    assert_near(duel.until(Closed).last().position.z, 6.0, 1e-6);
    assert_eq!(duel.count(Hit), 0);
}

#[test]
fn it_touches_whatever_is_within_reach_of_its_path_at_any_tick_rate() {
    let is_hit = |place| {
        let mut duel = lunger().rate(10.0).swing(5.0);
        duel.until(Strike).move_player(place).until(Finished).count(Hit) == 1
    };
    assert_eq!([at(1.3, 2.0), at(1.31, 2.0)].map(is_hit), [true, false]);
    assert_eq!([at(0.0, 6.8), at(0.0, 6.81)].map(is_hit), [true, false]);
}
