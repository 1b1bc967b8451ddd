//! The rows that stay about `standoff_range` away.

use Saw::*;
use enemy_attacks_core::sandbox::Level;

use super::*;

fn quad() -> Setup {
    enemy("quad_machine", gun(), &["wlk_f", "wlk_b", "wlk_l", "wlk_r"])
}

fn roller() -> Setup {
    let roll = json!([{
        "kind": "charge", "max_range": 12, "hit_reach": 1, "overshoot": 3, "stop_on_hit": false,
        "knockdown": true, "recovery_vulnerable_mult": 2,
        "charge_segments": {"st": "trf1", "lp": "wat3", "ed": "trf2"},
    }]);
    enemy("roller", roll, &["wat1", "trf1", "trf2"]).clips(&[("wat3", 0.001)])
}

/// Checks its speed, and how much of that is toward the player, when it finds them at `distance`.
#[track_caller]
fn assert_moves(setup: &Setup, distance: f64, speed: f64, inward: [f64; 2]) -> Duel {
    let duel = engaged_at(setup, distance);
    assert_near(duel.throughout().speed(), speed, 0.01);
    assert_between(duel.throughout().inward(), inward[0], inward[1]);
    duel
}

const IN: [f64; 2] = [0.99, 1.0];
const AWAY: [f64; 2] = [-1.0, -0.99];
const ROUND: [f64; 2] = [-0.1, 0.1];

#[test]
fn quad_machine_backs_off_fast_comes_in_slowly_and_strafes_between() {
    assert_unlike_baseline(quad(), |setup| {
        assert_eq!(assert_moves(setup, 0.84 * 6.0, 4.5, AWAY).clips(), ["wlk_b"]);
        assert_eq!(assert_moves(setup, 1.26 * 6.0, 1.5, IN).clips(), ["wlk_f"]);
        for distance in [0.86 * 6.0, 1.24 * 6.0] {
            let duel = assert_moves(setup, distance, 1.5, ROUND);
            let goes_left = duel.last().velocity.perp_dot(duel.last().facing) > 0.0;
            assert_eq!(duel.clips(), [if goes_left { "wlk_l" } else { "wlk_r" }]);
        }
    });
}

#[test]
fn quad_machine_faces_the_target_and_keeps_its_distance_while_it_loafs_too() {
    assert_unlike_baseline(quad(), |setup| {
        let mut duel = setup.meet(6.0);
        duel.run(60.0);
        assert!(duel.throughout().faces_player() && duel.count(Hit) > 8);
        assert!(duel.throughout().all(|frame| (5.0..7.6).contains(&frame.distance)));
        assert_eq!(duel.in_state(State::Loafing).clips(), ["wlk_l", "wlk_r"]);
    });
}

#[test]
fn a_cornered_quad_machine_cannot_get_away_and_still_attacks() {
    let corner = Level::flat()
        .with_block(at(-9.0, -1.0), DVec3::new(9.0, 3.0, -2.0))
        .with_block(at(-1.0, -2.0), DVec3::new(-2.0, 3.0, 9.0));
    let ranged = json!({"attacks": [{"kind": "projectile", "min_range": 4, "max_range": 12}]});
    let mut duel = quad().entry(ranged).level(corner).meet(0.0);
    duel.move_player(at(1.0, 1.0)).until(Hit);
    assert!(duel.throughout().all(|frame| frame.distance < 2.5) && duel.now() < 4.0);
}

#[test]
fn a_circling_enemy_changes_side_now_and_then() {
    let mut duel = quad().rate(10.0).stalk(6.0);
    duel.run(3000.0);
    let strafes = duel.during(|frame| frame.clip != "wlk_f").frames;
    let spells: Vec<_> = strafes.chunk_by(|a, b| a.clip == b.clip).map(<[_]>::len).collect();
    assert!(spells[1..spells.len() - 1].iter().all(|&steps| steps >= 10));
    assert_near(3000.0 / spells.len() as f64, 2.75 / 0.4, 0.8);
}

#[test]
fn roller_keeps_its_distance_and_is_always_slow() {
    assert_unlike_baseline(roller(), |setup| {
        assert_moves(setup, 0.74 * 6.0, 1.5, AWAY);
        assert_moves(setup, 0.76 * 6.0, 1.5, ROUND);
        assert_moves(setup, 1.29 * 6.0, 1.5, ROUND);
        assert_moves(setup, 1.31 * 6.0, 1.5, IN);
    });
}

#[test]
fn roller_spins_through_the_player_and_falls_over() {
    assert_unlike_baseline(roller(), |setup| {
        let mut duel = setup.meet(6.0);
        assert_near(duel.until(Opened).run(0.5).last().roll, 360.0, 720.0 * TICK);
        assert_near(duel.until(Closed).last().position.z, 9.0, 1e-6);
        assert_eq!(duel.clips(), ["stt", "wat1", "trf1", "wat3", "trf2"]);
        assert_eq!((duel.count(Hit), duel.last().roll, duel.hurt(10.0)), (1, 0.0, 20));
    });
}

#[test]
fn roller_is_upright_however_its_roll_ends() {
    let endings: [fn(&mut Duel); 5] = [
        |duel| _ = duel.until(Closed),
        |duel| _ = duel.hurt(1.0),
        |duel| _ = duel.hurt(999.0),
        |duel| duel.command(|fight, id| fight.cancel_attack(id)),
        |duel| duel.command(|fight, id| fight.make_dormant(id)),
    ];
    for end in endings {
        for level in [Level::flat(), wall_at(4.0), chasm_at(4.0)] {
            let mut duel = roller().level(level).swing(8.0);
            assert!(duel.until(Opened).run(0.3).enemy().roll() > 0.0);
            end(&mut duel);
            assert_eq!(duel.enemy().roll(), 0.0);
        }
    }
}

/// Back and sideways at the evading pace, in at an angle or round at the strafing one.
fn moves_as_a_shooter(setup: &Setup) {
    let duels = [
        assert_moves(setup, 0.79 * 6.0, 3.0, [-0.95, -0.3]),
        assert_moves(setup, 0.81 * 6.0, 2.1, ROUND),
        assert_moves(setup, 1.19 * 6.0, 2.1, ROUND),
        assert_moves(setup, 1.21 * 6.0, 2.1, [0.3, 0.95]),
    ];
    assert!(duels.iter().all(|duel| duel.throughout().faces_player()));
    let mut duel = setup.meet(6.0);
    let loaf = duel.run(30.0).in_state(State::Loafing);
    assert_near(loaf.speed(), 2.1, 0.05);
    assert!(loaf.faces_player() && loaf.all(|frame| (4.7..7.3).contains(&frame.distance)));
}

#[test]
fn shooter_strafes_facing_the_target_and_loafs_the_same_way() {
    let setup = enemy("shooter", gun(), &[]);
    assert_eq!(setup.stalk(12.0).run(20.0).clips(), ["run"]);
    assert_unlike_baseline(setup, moves_as_a_shooter);
}

#[test]
fn shooter_shoots_only_with_a_clear_line() {
    let pillar = Level::flat().with_block(at(-1.5, 2.5), DVec3::new(1.5, 3.0, 3.5));
    assert_unlike_baseline(enemy("shooter", gun(), &[]).level(pillar), |setup| {
        let mut duel = setup.meet(6.0);
        assert!(duel.until(Started).last().position.x.abs() > 1.5);
        assert_eq!(duel.until(Hit).count(Released), 1);
    });
}

#[test]
fn boarder_moves_as_the_shooter_does_on_its_board() {
    let setup = enemy("boarder", gun(), &["run_lp"]);
    assert_eq!(setup.stalk(12.0).run(20.0).clips(), ["run_lp"]);
    assert_unlike_baseline(setup, moves_as_a_shooter);
}
