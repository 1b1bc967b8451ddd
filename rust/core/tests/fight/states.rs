use Saw::*;
use State::*;

use crate::support::*;

#[test]
fn it_notices_chases_attacks_loafs_and_chases_again() {
    let mut duel = Setup::plain().meet(8.0);
    duel.until(Finished).until(Finished);
    assert_eq!(duel.states(), [Chasing, Attacking, Loafing, Chasing, Attacking, Loafing]);
}

#[test]
fn detection_is_measured_in_three_dimensions() {
    let state = |place| Setup::plain().meet(0.0).move_player(place).run(0.1).state();
    assert_eq!(state(DVec3::new(0.0, 9.0, 12.0)), Chasing);
    assert_eq!(state(DVec3::new(0.0, 9.1, 12.0)), Idle);
}

#[test]
fn idle_it_picks_a_heading_or_pauses_every_two_to_five_seconds() {
    let mut duel = Setup::plain().rate(10.0).meet(5000.0);
    duel.run(3000.0);
    assert_near(duel.showing("wlk").speed(), 1.5, 0.01);
    assert_near(duel.showing("wat").seconds / 3000.0, 0.3, 0.05);
    assert!(duel.showing("wat").is_still());
    // A change of heading takes a step or two, which count for neither leg.
    let legs = duel.frames.chunk_by(|a, b| a.velocity.abs_diff_eq(b.velocity, 1e-6));
    let walks = legs.filter(|leg| leg.len() > 3 && leg[0].velocity != DVec2::ZERO);
    let seconds: Vec<_> = walks.map(|leg| leg.len() as f64 / 10.0).collect();
    assert_near(seconds.iter().sum::<f64>() / seconds.len() as f64, 3.5, 0.25);
    assert!(seconds.iter().all(|&seconds| seconds <= 5.3));
}

#[test]
fn with_a_search_clip_it_stands_and_plays_that() {
    let setup = Setup::plain().fsm(json!({"search_clip": "sniff"})).clips(&[("sniff", 1.0)]);
    let mut duel = setup.meet(50.0);
    assert!(duel.run(30.0).throughout().is_still());
    assert_eq!(duel.clips(), ["sniff"]);
}

#[test]
fn it_stops_short_of_standing_inside_its_target() {
    let mut duel = Setup::plain().stats(|stats| stats.collision_radius = 0.8).stalk(5.0);
    assert_between(duel.run(5.0).last().distance, 1.3, 1.4);
    assert!(duel.forget().run(2.0).throughout().is_still());
    assert_eq!(duel.clips(), ["wat"]);
}

#[test]
fn it_loafs_for_between_its_two_durations() {
    let mut duel = Setup::plain().rate(50.0).meet(1.5);
    duel.run(600.0);
    let loafs = duel
        .times(Became(Loafing))
        .into_iter()
        .zip(&duel.times(Became(Chasing))[1..])
        .map(|(from, to)| to - from)
        .collect::<Vec<_>>();
    assert_between(loafs.iter().copied().fold(f64::MAX, f64::min), 2.48, 2.6);
    assert_between(loafs.iter().copied().fold(0.0, f64::max), 3.9, 4.02);
}

#[test]
fn it_loafs_off_at_right_angles_at_half_speed_and_curves_away() {
    for seed in 0..4 {
        let mut duel = Setup::plain().fsm(json!({"walk_speed_mult": 0.9})).seed(seed).swing(2.0);
        let first = duel.until(Finished).run(0.05).last().velocity;
        let later = duel.run(1.5).last().velocity;
        assert_near(first.y, 0.0, 0.05);
        assert_near(duel.in_state(Loafing).speed(), 1.5, 0.01);
        // It walks in straight legs of 0.3 s.
        assert_near(first.angle_to(later).abs(), 1.5 * 0.8, 0.3 * 0.8);
        assert!(later.y < 0.0);
    }
}

#[test]
fn it_goes_idle_when_no_target_lives() {
    let mut duel = Setup::plain().meet(8.0);
    duel.run(1.0).target().alive = false;
    assert_eq!(duel.run(5.0).states(), [Chasing, Idle]);
}

#[test]
fn only_a_leash_makes_it_give_up_on_a_far_target() {
    let state = |fsm| {
        Setup::plain().fsm(fsm).meet(8.0).run(0.1).move_player(at(0.0, 30.0)).run(1.0).state()
    };
    assert_eq!(state(json!({})), Chasing);
    assert_eq!(state(json!({"leash_range": 30})), Chasing);
    assert_eq!(state(json!({"leash_range": 25})), Idle);
}

#[test]
fn a_leash_shorter_than_its_sight_does_not_make_it_flicker() {
    let mut duel = Setup::plain().fsm(json!({"leash_range": 5, "stationary": true})).meet(8.0);
    assert_eq!(duel.run(5.0).states(), []);
}

#[test]
fn it_chases_the_nearest_living_target_unless_one_is_assigned() {
    let mut duel = Setup::plain().meet(10.0);
    let (far, near) = (duel.player, duel.sandbox.add_player(at(-8.0, 0.0)));
    assert_eq!(duel.run(0.1).enemy().target(), Some(near));
    duel.control(|controls| controls.quarry.assigned = Some(far));
    assert_eq!(duel.run(0.1).enemy().target(), Some(far));
    duel.target().alive = false;
    assert_eq!(duel.run(0.1).enemy().target(), Some(near));
}

#[test]
fn an_attack_on_a_target_that_dies_ends_and_it_turns_to_the_living() {
    let mut duel = Setup::plain().meet(1.5);
    let other = duel.sandbox.add_player(at(0.0, -6.0));
    duel.until(Strike).target().alive = false;
    assert_eq!(duel.until(Finished).count(Hit), 0);
    assert_eq!(duel.until(Hit).hits()[0].target, other);
}

#[test]
fn its_entrance_plays_once_in_place_before_anything_else() {
    let setup = Setup::plain().fsm(json!({"spawn_clip": "stt"}));
    for (setup, seconds) in [(setup.clone().clips(&[("stt", 1.6)]), 1.6), (setup, 1.0)] {
        let mut duel = setup.meet(1.5);
        duel.until(Started).assert_at(Started, seconds);
        assert!(duel.throughout().is_still());
        assert!(!duel.forget().run(20.0).clips().contains(&"stt"));
    }
}

#[test]
fn a_stationary_enemy_faces_its_target_and_never_moves() {
    for archetype in archetypes() {
        let fsm = json!({
            "stationary": true, "hops": true, "warps": true, "burrows": true, "backsteps": true
        });
        let setup = Setup::attack(json!({"kind": "lunge", "max_range": 3})).fsm(fsm);
        let mut duel = setup.archetype(&archetype).meet(0.0);
        duel.move_player(at(2.0, 0.0)).until(Hit).move_player(at(-12.0, 0.0)).run(8.0);
        assert!(duel.last().facing.abs_diff_eq(DVec2::NEG_X, 1e-6), "{archetype}");
        duel.command(|fight, id| fight.stagger(id, at(9.0, 0.0)));
        assert!(duel.run(1.0).throughout().is_still(), "{archetype}");
    }
}
