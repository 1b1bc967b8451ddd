use Saw::*;

use crate::support::*;

fn grenadier() -> Setup {
    Setup::attack(json!({"kind": "lob", "hit_reach": 1.5}))
}

#[test]
fn it_lands_where_the_target_was_as_the_window_opened() {
    let mut duel = grenadier().swing(6.0);
    duel.until(Strike).move_player(at(4.0, 3.0)).until(Released).move_player(at(-4.0, 3.0));
    duel.until(Blast).assert_at(Ended(ShotEnd::Landed), 1.05 + 0.9);
    duel.assert_at(Released, 1.05);
    assert!(duel.shot_ends()[0].abs_diff_eq(at(4.0, 3.0), 1e-6));
    assert_eq!(duel.count(Hit), 0);
}

#[test]
fn it_hits_all_within_its_reach_and_their_radius_and_none_on_the_way() {
    let mut duel = grenadier().swing(6.0);
    duel.until(Released);
    let on_the_rim = duel.sandbox.add_player(at(0.0, 8.0));
    duel.sandbox.add_player(at(2.01, 6.0));
    duel.sandbox.add_player(at(0.0, 2.0));
    duel.run(2.0);
    let hit: Vec<_> = duel.hits().iter().map(|hit| hit.target).collect();
    assert_eq!(hit, [duel.player, on_the_rim]);
}

#[test]
fn missile_waves_are_three_pairs_across_the_window_with_one_resolution() {
    let row =
        json!({"kind": "lob", "missile_waves": true, "windup_frac": 0.2, "damage_end_frac": 0.8});
    let mut duel = Setup::attack(row).swing(6.0);
    duel.run(4.0);
    let released = duel.times(Released);
    assert_eq!((released.len(), duel.count(Blast), duel.count(Hit)), (6, 6, 1));
    for (time, expected) in released.into_iter().zip([0.9, 0.9, 1.1, 1.1, 1.3, 1.3]) {
        assert_near(time, expected, 0.0);
    }
}

#[test]
fn a_hit_on_the_enemy_cancels_the_missiles_that_have_not_left() {
    let mut duel = Setup::attack(json!({"kind": "lob", "missile_waves": true})).swing(6.0);
    duel.until(Released).hurt(1.0);
    assert_eq!((duel.run(3.0).count(Released), duel.count(Hit)), (2, 1));
}
