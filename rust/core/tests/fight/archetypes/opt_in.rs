//! The rules that an entry's `fsm` switches on.

use Saw::*;

use super::*;

/// `measure` holds with `switch` on, and not for the same enemy as it comes.
#[track_caller]
fn assert_opt_in(setup: Setup, switch: &str, measure: fn(&Setup)) {
    assert_unlike(setup.clone(), setup.fsm(json!({switch: true})), measure);
}

fn mother() -> Setup {
    enemy("mother_caster", json!([{}]), &["warp_st", "warp_ed"])
}

#[test]
fn hopper_moves_in_straight_hops_and_turns_between_them() {
    assert_opt_in(enemy("hopper", json!([{}]), &["jmp", "tur"]), "hops", |setup| {
        let mut duel = setup.meet(14.0);
        duel.run(1.0).move_player(at(10.0, 5.0)).until(Hit);
        assert_eq!(duel.clips()[..4], ["tur", "jmp", "tur", "jmp"]);
        assert!(duel.showing("tur").is_still() && duel.showing("jmp").speed() > 1.5);
        for hop in duel.showing("jmp").frames.chunk_by(|a, b| a.take == b.take) {
            assert_near(hop.len() as f64 * TICK, 1.0, 2.0 * TICK);
            assert!(hop.iter().all(|frame| frame.velocity.abs_diff_eq(hop[0].velocity, 1e-6)));
        }
    });
}

#[test]
fn rappy_plays_dead_at_low_health_gets_up_and_flees_once() {
    assert_opt_in(enemy("rappy", json!([{}]), &["ded1", "stt1"]), "plays_dead", |setup| {
        let mut duel = setup.stalk(3.0);
        duel.hurt(50.0);
        assert!(!duel.run(2.0).clips().contains(&"ded1"));
        duel.forget().hurt(30.0);
        assert_eq!(duel.run(1.0).hurt(1.0), 1, "it can be hit, and does not flinch");
        assert_eq!(duel.run(5.0).clips(), ["dmg", "ded1", "stt1", "run"]);
        assert!(duel.showing("ded1").is_still() && duel.showing("run").inward() < -0.99);
        assert_eq!(duel.count(Died), 0);
        duel.run(5.0).forget().hurt(1.0);
        assert!(!duel.run(5.0).clips().contains(&"ded1"));
    });
}

#[test]
fn mother_caster_warps_away_after_an_attack() {
    assert_opt_in(mother(), "warps", |setup| {
        let mut duel = setup.meet(1.5);
        duel.until(Finished).forget().run(1.9);
        assert_eq!((duel.clips(), duel.enemy().teleports()), (vec!["warp_st", "warp_ed"], 1));
        assert!(duel.showing("warp_st").is_still() && duel.showing("warp_ed").is_still());
        assert_near(duel.last().distance, 6.0, 1e-6);
        assert!(duel.showing("warp_ed").faces_player());
    });
}

#[test]
fn a_warp_ends_on_clear_floor_on_this_side_of_any_wall() {
    let hall = chasm_at(3.0)
        .with_block(at(3.0, -50.0), DVec3::new(3.1, 4.0, 50.0))
        .with_block(at(-50.0, 5.0), DVec3::new(50.0, 4.0, 5.1));
    let mut duel = mother().fsm(json!({"warps": true})).level(hall).rate(20.0).meet(1.5);
    assert!(duel.run(300.0).enemy().teleports() > 10);
    let is_in_the_hall = |place: DVec3| place.y == 0.0 && place.x < 2.55 && place.z < 3.0;
    assert!(duel.throughout().all(|frame| is_in_the_hall(frame.position)));
}

#[test]
fn the_mole_burrows_to_approach() {
    let mole = enemy("unique", json!([{}]), &["grd01", "grd02", "grd03"]).model("mole");
    assert_opt_in(mole, "burrows", |setup| {
        let mut duel = setup.meet(12.0);
        assert_eq!(duel.until(Hit).clips(), ["grd01", "grd02", "grd03", "wat", "atk"]);
        assert!(duel.showing("grd01").is_still() && duel.showing("grd03").is_still());
        assert_near(duel.showing("grd02").speed(), 4.5, 0.05);
    });
}

#[test]
fn shinowa_backsteps_after_it_strikes() {
    let shinowa = enemy("unique", json!([{}]), &["backstep"]).model("shinowa");
    assert_opt_in(shinowa, "backsteps", |setup| {
        let mut duel = setup.meet(1.5);
        assert_eq!(duel.until(Finished).run(1.2).clips(), ["wat", "atk", "backstep", "wlk"]);
        let spring = duel.showing("backstep");
        assert!(spring.faces_player() && spring.inward() < -0.99);
        assert_near(spring.speed() * spring.seconds, 3.0, 0.05);
    });
}
