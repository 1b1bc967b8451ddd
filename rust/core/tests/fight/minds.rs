//! What an enemy aims at, answers and goes back to.

use enemy_attacks_core::sandbox::Level;

use crate::support::Saw::*;
use crate::support::*;

#[test]
fn the_basic_attack_reaches_as_far_as_its_band() {
    for range in [1.0, 3.0, 6.0, 11.0] {
        let setup = Setup::of(json!({}), "it").stats(|stats| stats.attack_range = range);
        let mut duel = setup.meet(12.0);
        duel.until(Finished);
        assert_eq!(duel.count(Hit), 1, "at {range} m");
    }
}

#[test]
fn a_giant_hits_whom_it_touches_and_its_mark_shows_that() {
    let event = json!({"kind": "none", "events": [{"at": 0.5, "hit": {"shape": "line"}}]});
    for row in [json!({}), json!({"hit_reach": 0.5}), json!({"tech": "rabarta"}), event] {
        let mut duel = Setup::attack(row).stats(|stats| stats.collision_radius = 4.0).meet(9.0);
        let mark = duel.until(Strike).enemy().marks()[0];
        assert!(mark.apex.z + mark.shape.reach() > 8.5);
        assert_eq!(duel.until(Finished).count(Hit), 1);
    }
}

#[test]
fn after_one_swing_that_fell_short_it_closes_in_and_the_draw_stays() {
    let rows = json!([
        {"id": "jab", "hit_reach": 1, "max_range": 30, "weight": 3},
        {"id": "shot", "kind": "projectile", "max_range": 30, "projectile_speed": 50},
    ]);
    let mut duel = Setup::attacks(rows).archetype("shooter").rate(20.0).meet(6.0);
    duel.run(1500.0).until(Finished);
    let ids = duel.attack_ids();
    assert_eq!(duel.count(Hit), ids.len() - 1);
    let jabs = ids.iter().filter(|&&id| id == "jab").count();
    assert_near(jabs as f64 / ids.len() as f64, 0.75, 0.08);
}

#[test]
fn one_that_cannot_close_in_uses_what_reaches() {
    let rows = json!([
        {"id": "jab", "hit_reach": 1, "max_range": 30, "weight": 100},
        {"id": "shot", "kind": "projectile", "max_range": 30},
    ]);
    let rooted = Setup::attacks(rows.clone()).fsm(json!({"stationary": true}));
    for setup in [rooted, Setup::attacks(rows).level(chasm_at(2.0))] {
        let mut duel = setup.meet(6.0);
        duel.run(90.0);
        assert_eq!(duel.attack_ids().iter().filter(|&&id| id == "jab").count(), 1);
        assert!(duel.count(Hit) > 4);
    }
}

#[test]
fn a_band_that_it_cannot_stand_in_does_not_keep_it_from_another() {
    for (archetype, edge, rate) in
        [("quad_machine", 4.37, 60.0), ("quad_machine", 3.1, 10.0), ("shooter", 4.0, 30.0)]
    {
        let rows =
            json!([{"kind": "projectile", "min_range": edge, "max_range": edge}, {"max_range": 2}]);
        let mut duel = Setup::attacks(rows).archetype(archetype).rate(rate).meet(8.0);
        assert!(duel.run(60.0).count(Hit) >= 5, "{archetype} at {edge}");
    }
}

#[test]
fn a_hit_from_beyond_the_leash_is_answered_for_a_while() {
    let setup = Setup::plain().fsm(json!({"leash_range": 20}));
    let mut near = setup.meet(26.0);
    near.hurt(1.0);
    near.until(Hit);
    let mut far = setup.meet(200.0);
    far.hurt(1.0);
    assert_eq!(far.run(9.0).state(), State::Chasing);
    assert_eq!(far.run(2.0).state(), State::Idle);
}

#[test]
fn an_idle_enemy_stays_within_its_wander_radius() {
    for (fsm, radius) in [
        (json!({}), 8.0),
        (json!({"wander_radius": 2}), 2.0),
        (json!({"wander_radius": 3, "hops": true}), 3.0),
    ] {
        let mut duel = Setup::plain().fsm(fsm).rate(20.0).meet(500.0);
        let farthest =
            duel.run(600.0).frames.iter().map(|it| it.position.length()).fold(0.0, f64::max);
        assert_between(farthest, radius * 0.85, radius);
    }
    let mut sentry = Setup::plain().fsm(json!({"wander_radius": 0})).meet(500.0);
    assert!(
        sentry.run(60.0).throughout().all(|it| it.position == DVec3::ZERO && it.facing == DVec2::Y)
    );
}

#[test]
fn one_that_a_chase_has_led_off_strolls_back() {
    let mut duel = Setup::plain().rate(20.0).fsm(json!({"leash_range": 40})).meet(30.0);
    duel.command(|fight, id| fight.alert(id, None));
    duel.until(Finished).move_player(at(0.0, 500.0)).run(90.0);
    assert!(duel.enemy().position().length() <= 8.1);
}

#[test]
fn a_boss_gets_blows_in_however_hard_and_often_it_is_hit() {
    for (damage, period) in [(1.0, 1.2), (25.0, 0.3), (500.0, 0.2)] {
        let mut duel = Setup::plain().archetype("boss").stats(|it| it.hp_base = 1e6).meet(1.5);
        while duel.now() < 30.0 {
            duel.hurt(damage);
            duel.run(period);
        }
        assert!(duel.count(Hit) >= 3, "{damage} every {period} s");
        assert_eq!(duel.states().contains(&State::Hurt), damage > 1.0);
    }
}

#[test]
fn fractions_of_damage_add_up() {
    for (per_second, rate) in [(20.0, 60), (30.0, 60), (7.0, 144), (50.0, 24)] {
        let mut duel = Setup::plain().meet(30.0);
        let taken: i64 = (0..rate).map(|_| duel.hurt(per_second / f64::from(rate))).sum();
        assert_eq!((taken, duel.enemy().health()), (per_second as i64, 100 - per_second as i64));
    }
}

#[test]
fn a_flyer_that_is_put_on_a_floor_hovers_over_that_floor() {
    let level = Level::flat().with_block(at(20.0, -50.0), DVec3::new(90.0, 3.0, 50.0));
    for floor in [at(5.0, 5.0), DVec3::new(40.0, 3.0, 0.0)] {
        let mut duel =
            Setup::plain().fsm(json!({"hover_height": 1.3})).level(level.clone()).stalk(8.0);
        duel.run(3.0).command(|fight, id| fight.place(id, floor, DVec2::Y));
        assert_near(duel.run(2.0).enemy().position().y, floor.y + 1.3, 1e-6);
    }
}

#[test]
fn one_that_the_game_led_through_the_air_is_handed_back_on_its_feet() {
    let mut duel = Setup::attack(json!({"kind": "lunge"})).stalk(4.0);
    duel.control(|controls| controls.autonomous = false);
    duel.command(|fight, id| fight.place(id, DVec3::Y * 2.0, DVec2::Y));
    duel.start_attack(None);
    duel.until(Finished);
    for _ in 0..20 {
        let lower = duel.enemy().position() - DVec3::Y * 0.1;
        duel.command(|fight, id| fight.place(id, lower, DVec2::Y));
    }
    duel.control(|controls| controls.autonomous = true);
    assert_near(duel.run(2.0).enemy().position().y, 0.0, 1e-6);
}

#[test]
fn a_flyer_plays_dead_on_the_floor() {
    let mut duel = Setup::plain().fsm(json!({"hover_height": 1.3, "plays_dead": true})).stalk(12.0);
    duel.run(3.0).hurt(80.0);
    assert_eq!((duel.run(2.5).state(), duel.enemy().position().y), (State::Loafing, 0.0));
}

#[test]
fn a_shot_reaches_a_target_on_a_higher_or_lower_floor() {
    for height in [-3.0, 1.0, 2.5] {
        let ledge = |z: f64, y: f64| (DVec3::new(-1.0, -9.0, z - 0.6), DVec3::new(1.0, y, z + 0.6));
        let [(a, b), (c, d)] = [ledge(0.0, 0.0), ledge(9.0, height)];
        let setup = Setup::attack(json!({"kind": "projectile", "max_range": 12}));
        let mut duel = setup.level(Level::default().with_block(a, b).with_block(c, d)).stalk(9.0);
        duel.move_player(DVec3::new(0.0, height, 9.0)).start_attack(None);
        assert_near(duel.until(Ended(ShotEnd::Contact)).shot_ends()[0].y, height + 1.2, 0.3);
    }
}

#[test]
fn an_enemy_that_burrows_and_warps_does_both() {
    let mut duel = Setup::plain().fsm(json!({"warps": true, "burrows": true})).meet(10.0);
    assert!(duel.run(60.0).enemy().teleports() >= 3);
}
