//! Enemies that fight each other.

use enemy_attacks_core::fight::{Damage, EnemyId};
use enemy_attacks_core::sandbox::Sandbox;

use super::*;

fn enlist(
    sandbox: &mut Sandbox,
    setup: &Setup,
    place: DVec3,
    faction: u8,
    hostile_to: u32,
    rank: u32,
) -> EnemyId {
    let mut spawn = setup.clone().seed(rank.into()).spawn(place);
    let controls = &mut spawn.controls;
    (controls.faction, controls.hostile_to, controls.rank) = (Some(faction), hostile_to, rank);
    sandbox.fight.add(spawn)
}

fn health(sandbox: &Sandbox, id: EnemyId) -> i64 {
    sandbox.fight.enemy(id).unwrap().health()
}

#[test]
fn a_blow_hurts_the_hostile_and_spares_friends_and_neutrals() {
    let (mut sandbox, whirl) =
        (Sandbox::default(), Setup::attack(json!({"tech": "rabarta", "hit_reach": 9})));
    let dummy = Setup::plain().fsm(json!({"stationary": true}));
    enlist(&mut sandbox, &whirl, DVec3::ZERO, 0, 0b10, 0);
    let others = [0, 1, 2]
        .map(|it| enlist(&mut sandbox, &dummy, bearing(f64::from(it) * 90.0, 6.0), it, 0, 1));
    sandbox.run(2.0, 60.0);
    assert_eq!(others.map(|id| health(&sandbox, id)), [100, 90, 100]);
}

#[test]
fn a_hit_with_a_source_draws_it_off_a_nearer_target() {
    let mut duel = Setup::plain().meet(3.0);
    let archer = duel.sandbox.add_player(at(0.0, -9.0));
    let mut damage = Damage::new(1.0, DVec3::ZERO);
    damage.source = Some(archer);
    duel.run(0.1).command(|fight, id| fight.deal(id, &damage));
    assert_eq!(duel.until(Hit).hits()[0].target, archer);
}

#[test]
fn a_battle_goes_by_rank_and_not_by_the_order_of_adding() {
    let battle = |order: [u32; 6]| {
        let mut sandbox = Sandbox::default();
        let mut ids = order.map(|rank| {
            let (side, place) =
                ((rank % 2) as u8, bearing(f64::from(rank) * 55.0, 3.0 + f64::from(rank) / 7.0));
            (rank, enlist(&mut sandbox, &Setup::plain(), place, side, 1 << (1 - side), rank))
        });
        ids.sort_unstable();
        sandbox.run(30.0, 30.0);
        ids.map(|(_, id)| (health(&sandbox, id), sandbox.fight.enemy(id).unwrap().position()))
    };
    let outcome = battle([0, 1, 2, 3, 4, 5]);
    assert!(outcome.iter().any(|&(health, _)| health < 90));
    assert_eq!(outcome, battle([4, 2, 5, 0, 3, 1]));
}
