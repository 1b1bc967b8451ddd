//! Walls and ledges, as attacks meet them.

use Saw::*;
use enemy_attacks_core::sandbox::Level;

use crate::support::*;

const TRAVELLERS: [&str; 3] = ["charge", "lunge", "leap"];

fn attacker(kind: &str, level: Level) -> Setup {
    Setup::attack(json!({"kind": kind, "hit_reach": 2, "max_range": 9})).level(level)
}

#[test]
fn no_travelling_attack_goes_or_hits_through_a_wall() {
    for (kind, rate) in TRAVELLERS.into_iter().flat_map(|kind| [(kind, 10.0), (kind, 240.0)]) {
        let mut duel = attacker(kind, wall_at(4.0)).rate(rate).swing(4.6);
        assert_between(duel.until(Closed).last().position.z, 3.4, 3.52);
        assert_eq!(duel.until(Finished).count(Hit), 0, "{kind}");
        assert_eq!(attacker(kind, wall_at(6.0)).rate(rate).swing(4.6).run(4.0).count(Hit), 1);
    }
}

#[test]
fn no_travelling_attack_goes_off_a_ledge() {
    for (kind, rate) in TRAVELLERS.into_iter().flat_map(|kind| [(kind, 10.0), (kind, 240.0)]) {
        let mut duel = attacker(kind, chasm_at(4.0)).rate(rate).swing(8.0);
        assert_between(duel.until(Closed).last().position.z, 3.0, 4.0);
        assert!(duel.run(10.0).throughout().all(|frame| frame.position.y == 0.0), "{kind}");
    }
}

#[test]
fn a_wall_ends_a_charge_early_and_leaves_the_windows_of_the_others_as_they_are() {
    let closes = |kind| attacker(kind, wall_at(4.0)).swing(8.0).until(Closed).now();
    assert_near(closes("charge"), 0.7 + 0.4 + 3.5 / 4.5, 0.03);
    assert_near(closes("lunge"), 1.3, 0.0);
    assert_near(closes("leap"), 1.3, 0.0);
}

#[test]
fn a_leap_that_is_stopped_lands_where_it_got_to() {
    let mut duel = attacker("leap", wall_at(4.0)).swing(8.0);
    duel.until(Opened).move_player(at(1.5, 3.0)).until(Finished).assert_at(Hit, 1.3);
}

#[test]
fn a_thin_wall_ends_a_fast_shot() {
    let row = json!({"kind": "projectile", "hit_reach": 12, "projectile_speed": 60});
    let mut duel = Setup::attack(row).level(wall_at(4.0)).rate(10.0).swing(4.6);
    assert_eq!((duel.run(3.0).count(Ended(ShotEnd::Wall)), duel.count(Hit)), (1, 0));
    assert_near(duel.shot_ends()[0].z, 4.0, 0.02);
}

#[test]
fn a_wall_in_its_path_stops_a_lob_and_a_low_one_does_not() {
    let mut stopped = attacker("lob", wall_at(4.0)).swing(5.0);
    assert_eq!((stopped.run(3.0).count(Ended(ShotEnd::Wall)), stopped.count(Hit)), (1, 0));

    let fence = Level::flat().with_block(at(-9.0, 3.0), DVec3::new(9.0, 1.5, 3.1));
    assert_eq!(attacker("lob", fence).swing(6.0).run(3.0).count(Hit), 1);
}

#[test]
fn no_blast_hits_through_a_wall() {
    for row in [json!({"kind": "lob"}), json!({"kind": "leap"}), json!({"tech": "rabarta"})] {
        let setup = Setup::attack(merged(row, json!({"hit_reach": 6}))).level(wall_at(4.0));
        let mut duel = setup.swing(3.0);
        duel.sandbox.add_player(at(0.0, 4.6));
        assert_eq!((duel.run(3.0).count(Hit), duel.hits()[0].target), (1, duel.player));
    }
}

#[test]
fn the_plain_arc_reaches_through_a_wall_unless_it_needs_line_of_sight() {
    let setup = |needs| Setup::attack(json!({"needs_line_of_sight": needs})).level(wall_at(1.0));
    assert_eq!(setup(false).meet(1.8).run(2.0).count(Hit), 1);
    assert_eq!(setup(true).meet(1.8).run(5.0).count(Started), 0);
    assert_eq!(setup(true).swing(1.8).run(2.0).count(Hit), 0);
}

#[test]
fn it_is_not_knocked_through_a_wall_or_off_a_ledge() {
    for level in [wall_at(2.0), chasm_at(2.0)] {
        let mut duel = Setup::plain().level(level).rate(10.0).stalk(-8.0);
        duel.command(|fight, id| fight.take_hit(id, 1.0, at(0.0, 500.0)));
        assert_between(duel.run(0.3).last().position.z, 1.0, 2.0);
        assert_eq!(duel.run(1.0).last().position.y, 0.0);
    }
}

#[test]
fn no_archetype_leaves_a_small_platform() {
    let platform = Level::default().with_block(DVec3::new(-3.0, -1.0, -3.0), at(3.0, 3.0));
    for archetype in archetypes() {
        let fsm = json!({"hops": true, "warps": true, "burrows": true, "backsteps": true});
        let rows = TRAVELLERS.map(|kind| json!({"id": kind, "kind": kind}));
        let setup = Setup::attacks(json!(rows)).fsm(fsm).archetype(&archetype).rate(30.0);
        let mut duel = setup.level(platform.clone()).meet(2.5);
        assert!(duel.run(60.0).count(Hit) > 0, "{archetype}");
        let heights = 0.0..=duel.enemy().kit().entry().fsm.hover_height;
        assert!(duel.throughout().all(|frame| heights.contains(&frame.position.y)), "{archetype}");
    }
}

#[test]
fn it_sidesteps_what_blocks_it() {
    let crates = Level::flat().with_block(at(-2.0, 3.0), DVec3::new(2.0, 2.0, 4.0));
    assert!(Setup::plain().level(crates).meet(8.0).until(Hit).now() < 12.0);
}

#[test]
fn it_falls_at_twenty_metres_a_second_squared() {
    let setup = Setup::plain();
    let mut duel = Duel::new(&setup, setup.spawn(DVec3::Y * 10.0), at(0.0, 90.0));
    assert_near(duel.run(0.5).last().position.y, 7.5, 1e-6);
    assert_near(duel.run(0.6).last().position.y, 0.0, 0.0);
}

#[test]
fn a_charge_passes_through_other_enemies() {
    let mut duel = attacker("charge", Level::flat()).swing(8.0);
    let bystander = Setup::plain().fsm(json!({"stationary": true})).spawn(at(0.0, 3.0));
    duel.sandbox.fight.add(bystander);
    assert!(duel.until(Hit).last().position.abs_diff_eq(at(0.0, 5.5), 1e-3));
}
