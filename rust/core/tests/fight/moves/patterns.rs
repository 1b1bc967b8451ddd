//! Techniques that fan out, curve, chain and linger.

use enemy_attacks_core::fight::{MOST_HAZARDS, MOST_SHOTS, Shot};

use super::*;

/// Casts `technique` at 1.2 s, with a range of 10 m. `boom` is there for its `then`.
fn cast(technique: Value) -> Setup {
    let techniques = json!({"it": technique, "boom": {"shape": "burst", "radius": 2}});
    events(json!([{"at": 0.5, "cast": "it"}])).sections(json!({"techniques": techniques}))
}

fn hits(technique: &Value, place: DVec3) -> usize {
    strike(&cast(technique.clone()), place).count(Hit)
}

fn shots(duel: &Duel) -> Vec<&Shot> {
    duel.sandbox.fight.shots().collect()
}

#[test]
fn a_ring_flies_all_round_and_has_gaps() {
    let ring = json!({"bolts": 9, "spread_deg": 40});
    assert_eq!([0.0, 160.0, -80.0, 20.0].map(|it| hits(&ring, bearing(it, 6.0))), [1, 1, 1, 0]);
}

#[test]
fn waves_turn_and_only_turned_ones_resolve_afresh() {
    assert_eq!(hits(&json!({"waves": 3, "turn_deg": 45}), bearing(90.0, 6.0)), 1);
    assert_eq!(hits(&json!({"waves": 3, "turn_deg": 1}), at(0.0, 3.0)), 3);
    assert_eq!(hits(&json!({"waves": 3}), at(0.0, 3.0)), 1);
}

#[test]
fn each_pulse_of_a_cast_resolves_afresh() {
    let setup = events(json!([{"at": 0.2, "until": 0.8, "every": 0.2, "cast": "barta"}]));
    assert_eq!(strike(&setup, at(0.0, 3.0)).count(Hit), 3);
}

#[test]
fn a_bolt_gains_or_loses_speed() {
    let end = |technique| strike(&cast(technique), at(9.0, 0.0));
    assert_near(end(json!({"speed": 1, "acceleration": 4})).time(Ended(ShotEnd::Range)), 3.2, 0.04);
    assert_near(end(json!({"speed": 4, "acceleration": -2})).shot_ends()[0].z, 4.0, 0.1);
}

#[test]
fn a_thrown_bolt_rises_and_comes_down_on_its_target() {
    let mut duel = cast(json!({"speed": 10, "gravity": 10})).swing(8.0);
    assert!(shots(duel.until(Released).run(0.4))[0].position().y > 2.0);
    assert_eq!(duel.run(2.0).count(Hit), 1);
}

#[test]
fn a_homing_bolt_turns_as_fast_as_it_may() {
    let homes =
        [0, 10, 180].map(|it| hits(&json!({"speed": 5, "homing_deg": it}), bearing(60.0, 5.0)));
    assert_eq!(homes, [0, 0, 1]);
}

#[test]
fn a_bolt_passes_through_as_many_as_it_pierces() {
    let hits = [json!(0), json!(1), json!(true)].map(|pierce| {
        let mut duel = cast(json!({"pierce": pierce})).swing(3.0);
        (5..9).for_each(|z| _ = duel.sandbox.add_player(at(0.0, z.into())));
        duel.run(3.0).count(Hit)
    });
    assert_eq!(hits, [1, 2, 5]);
}

#[test]
fn then_is_cast_where_a_bolt_ends_and_resolves_afresh() {
    let bomb = json!({"then": "boom"});
    assert_eq!([at(0.0, 5.0), at(2.0, 10.0), at(3.0, 10.0)].map(|it| hits(&bomb, it)), [2, 1, 0]);
}

#[test]
fn a_burst_at_the_target_is_marked_for_its_delay_and_can_be_left() {
    let setup = cast(json!({"shape": "burst", "origin": "target", "radius": 1, "delay": 1}));
    let mut duel = setup.swing(7.0);
    let mark = shots(duel.run(1.5))[0].mark().unwrap();
    assert_eq!((mark.apex, mark.shape.reach(), mark.is_hot), (at(0.0, 7.0), 1.0, false));
    assert_eq!(duel.clone().move_player(at(2.0, 7.0)).run(2.0).count(Hit), 0);
    duel.run(2.0).assert_at(Hit, 2.2);
}

#[test]
fn a_pool_hurts_once_a_pulse_for_its_duration() {
    let pool = json!({"shape": "pool", "radius": 3, "duration": 2, "pulse": 0.4});
    let times = strike(&cast(pool.clone()), at(0.0, -3.0)).times(Hit);
    assert_eq!((times.len(), hits(&pool, at(0.0, 3.6))), (5, 0));
    assert_near(times[0], 1.8, TICK);
}

#[test]
fn a_beam_sweeps_and_stops_at_a_wall() {
    let beam = json!({"shape": "beam", "turn_deg": 90, "duration": 0.4});
    assert_eq!([-40.0, 40.0, 60.0].map(|it| hits(&beam, bearing(it, 8.0))), [1, 1, 0]);
    assert_eq!(strike(&cast(beam).level(wall_at(4.0)), at(0.0, 6.0)).count(Hit), 0);
}

#[test]
fn a_shockwave_spreads_and_can_be_jumped() {
    let wave = json!({"shape": "shockwave", "speed": 5});
    assert_near(strike(&cast(wave.clone()), at(-5.9, 0.0)).time(Hit), 2.2, 2.0 * TICK);
    assert_eq!(hits(&wave, DVec3::new(-5.9, 1.0, 0.0)), 0);
}

#[test]
fn a_mine_waits_until_it_is_stepped_on() {
    let mut duel = strike(&cast(json!({"shape": "mine"})), at(0.0, 5.0));
    assert_eq!((duel.count(Hit), shots(&duel).len()), (0, 1));
    duel.move_player(at(0.0, 1.2)).run(0.1);
    assert_eq!((duel.count(Hit), shots(&duel).len()), (1, 0));
}

#[test]
fn shots_and_hazards_stop_at_their_limits_and_say_so() {
    for (shape, most) in [("bolts", MOST_SHOTS), ("mine", MOST_HAZARDS)] {
        let many =
            json!({"shape": shape, "bolts": 64, "waves": 8, "wave_interval": 0, "speed": 0.1});
        let setup = events(json!([{"at": 0, "every": 0.02, "cast": "many"}]));
        let mut duel = setup.sections(json!({"techniques": {"many": many}})).rate(10.0).swing(99.0);
        assert_eq!(shots(duel.run(2.0)).len(), most);
        assert!(
            matches!(duel.notices()[..], [&Notice::LimitReached { most: told, .. }, ..] if told == most)
        );
    }
}
