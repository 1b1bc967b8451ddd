//! The rows that move as the baseline does. Only their attacks tell them from an enemy with no entry.

use Saw::*;

use super::*;

fn assert_unlike_no_entry(setup: Setup, measure: fn(&Setup)) {
    assert_unlike(Setup { table: json!({}), ..setup.clone() }, setup, measure);
}

fn track(setup: Setup) -> Duel {
    let mut duel = setup.meet(9.0);
    duel.run(30.0);
    duel
}

#[test]
fn simple_melee_walks_and_then_runs_inside_the_charge_ring() {
    let setup = enemy("simple_melee", json!([{}]), &[]);
    assert_unlike(setup.clone().archetype("bruiser"), setup, |setup| {
        let mut duel = setup.meet(9.0);
        assert_eq!(duel.until(Hit).clips(), ["wlk", "run", "wat", "atk"]);
        assert_near(duel.showing("wlk").speed(), 1.5, 1e-6);
        assert_near(duel.showing("run").speed(), 4.5, 1e-6);
        assert_near(duel.showing("run").frames[0].distance, 4.0, 0.11);
        assert_near(duel.in_state(State::Chasing).inward(), 1.0, 1e-6);
    });
}

#[test]
fn these_rows_move_exactly_as_the_baseline() {
    let baseline = track(Setup::plain()).frames;
    let rows = ["two_attack", "hopper", "rappy", "shade", "boss", "unique"];
    for (archetype, model) in
        rows.map(|row| (row, "")).into_iter().chain([("unique", "mole"), ("unique", "shinowa")])
    {
        let setup = Setup::plain().archetype(archetype).model(model);
        assert!(track(setup).frames == baseline, "{archetype} {model}");
    }
}

#[test]
fn two_attack_swipes_up_close_and_casts_from_range() {
    let rows = json!([
        {"id": "tail", "clip": "atk1"},
        {"id": "ice", "clip": "atk2", "tech": "barta", "min_range": 3, "hit_reach": 8},
    ]);
    assert_unlike_no_entry(enemy("two_attack", rows, &["atk1", "atk2"]), |setup| {
        let mut far = setup.meet(7.0);
        assert!(far.until(Hit).last().distance > 6.9 && far.hits()[0].plan.technique().is_some());
        assert_eq!(setup.meet(1.5).until(Hit).clips(), ["wat", "atk1"]);
    });
}

#[test]
fn hopper_spits_a_bubble_from_middle_range() {
    let bubble = json!([{"kind": "projectile", "min_range": 2, "max_range": 6}]);
    assert_unlike_no_entry(enemy("hopper", bubble, &[]), |setup| {
        let mut duel = setup.meet(9.0);
        assert_near(duel.until(Hit).last().distance, 6.0, 0.02);
        assert_eq!(duel.count(Released), 1);
    });
}

#[test]
fn shade_mixes_the_blows_of_its_entry() {
    let rows = json!([{"clip": "atk_pu"}, {"clip": "atk_sw"}]);
    assert_unlike_no_entry(enemy("shade", rows, &["atk_pu", "atk_sw"]), |setup| {
        let mut duel = setup.meet(5.0);
        assert_eq!(duel.run(90.0).in_phase(Phase::Active).clips(), ["atk_pu", "atk_sw"]);
    });
}

#[test]
fn boss_fights_by_its_entry_and_needs_no_attack_there() {
    let setup = enemy("boss", json!([]), &[]).fsm(json!({"telegraph_hold": 2}));
    assert_unlike_no_entry(setup.model("boss_robot"), |setup| {
        let mut duel = setup.meet(5.0);
        assert_near(duel.until(Hit).in_phase(Phase::Telegraph).seconds, 2.0, TICK);
    });
}

#[test]
fn must_behave_alike_for_every_enemy_that_shares_a_rig() {
    for archetype in archetypes() {
        let [one, other] =
            [("garapython", "snake"), ("garahadan", "snake_rare")].map(|(id, model)| {
                let table = json!({"enemies": {id: {"archetype": archetype, "attacks": gun()}}});
                track(Setup::of(table, id).model(model).rate(20.0))
            });
        assert!(one.frames == other.frames && one.story() == other.story(), "{archetype}");
    }
}
