//! `touch_damage`.

use crate::support::*;

/// The enemy starts no attack, and the player stands `distance` away.
fn beside(keys: Value, distance: f64) -> Duel {
    let mut duel = Setup::plain().entry(keys).meet(distance);
    duel.control(|controls| controls.autonomous = false);
    duel
}

fn damages(duel: &Duel) -> Vec<i64> {
    duel.hits().iter().map(|hit| hit.damage).collect()
}

#[test]
fn a_touch_hurts_once_in_each_interval() {
    let mut duel = beside(json!({"touch_damage": 4, "touch_interval": 0.5}), 1.05);
    assert_eq!(damages(duel.run(1.2)), [4, 4, 4]);
    assert_eq!(duel.hits()[0].plan.attack().id, "touch");
    assert!(duel.hits()[0].knockback().z > 0.0);
}

#[test]
fn nothing_is_hurt_out_of_touch_over_its_head_or_by_default() {
    let keys = json!({"touch_damage": 4});
    assert!(beside(keys.clone(), 1.2).run(1.0).hits().is_empty());
    assert!(beside(keys, 1.2).move_player(DVec3::Y * 3.0).run(1.0).hits().is_empty());
    assert!(beside(json!({}), 0.5).run(1.0).hits().is_empty());
}

#[test]
fn the_staggered_and_the_dead_are_harmless() {
    let mut duel = beside(json!({"touch_damage": 4}), 1.0);
    duel.hurt(1.0);
    assert!(duel.run(0.25).hits().is_empty());
    assert_eq!(damages(duel.run(0.25)), [4]);
    duel.hurt(1e6);
    assert_eq!(damages(duel.run(3.0)), [4]);
}

#[test]
fn one_that_walks_up_to_its_target_hurts_it() {
    let row = json!({"kind": "none", "max_range": 0});
    let mut duel = Setup::attack(row).entry(json!({"touch_damage": 4})).meet(5.0);
    duel.control(|controls| controls.damage_scale = 2.0);
    assert_eq!(damages(duel.run(5.0)).first(), Some(&8));
}
