//! An enemy's row among the targets, and what the game may do with it.

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::{Controls, Spawn};
use enemy_attacks_core::fight::{Answer, Damage, EnemyId, Target};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;

use crate::support::*;

/// One that only stands there.
fn add_bystander(duel: &mut Duel, place: DVec3, controls: Controls) -> EnemyId {
    let controls = Controls { autonomous: false, ..controls };
    duel.command(|fight, _| fight.add(Spawn { controls, ..Setup::plain().spawn(place) }))
}

fn health(duel: &mut Duel, id: EnemyId) -> i64 {
    duel.command(|fight, _| fight.enemy(id).unwrap().health())
}

#[test]
fn an_enemy_takes_over_a_targets_row_and_leaves_it() {
    let mut duel = Setup::plain().stalk(1.5);
    duel.control(|controls| controls.autonomous = false);
    let row = duel.run(0.1).enemy().target().unwrap();
    let guest = add_bystander(&mut duel, at(0.0, 1.5), Controls::default());
    duel.command(|fight, _| fight.take_row(guest, row));
    assert!(duel.start_attack(None));
    duel.until(Saw::Finished);
    assert_eq!((duel.enemy().target(), health(&mut duel, guest)), (Some(row), 90));

    duel.command(|fight, _| fight.leave_row(guest));
    assert_eq!(duel.run(3.0).enemy().target(), None);
    *duel.target() = Target::at(at(0.0, 1.5));
    assert!(duel.forget().start_attack(None));
    duel.until(Saw::Finished);
    assert_eq!((duel.hits().len(), health(&mut duel, guest)), (1, 90));
}

#[test]
fn the_game_may_hide_an_enemy_from_others_or_widen_it() {
    for (is_target, target_radius, left) in
        [(true, None, 100), (true, Some(2.5), 90), (false, Some(2.5), 100)]
    {
        let mut duel = Setup::plain().stalk(1.5);
        duel.control(|controls| (controls.hostile_to, controls.autonomous) = (1, false));
        let controls =
            Controls { faction: Some(0), is_target, target_radius, ..Controls::default() };
        let other = add_bystander(&mut duel, at(0.0, 4.0), controls);
        assert!(duel.start_attack(None));
        duel.until(Saw::Finished);
        assert_eq!(health(&mut duel, other), left);
    }
}

#[test]
fn a_friends_hit_hurts_and_draws_no_attention() {
    for is_from_a_friend in [true, false] {
        let mut duel = Setup::plain().stalk(1.5);
        let source = duel.command(|fight, _| fight.targets_mut().add(Target::at(at(0.0, -5.0))));
        let mut damage = Damage::new(1.0, DVec3::ZERO);
        (damage.source, damage.is_from_a_friend) = (Some(source), is_from_a_friend);
        assert_eq!(duel.command(|fight, id| fight.meet(id, &damage)), Answer::Hit);
        assert_eq!(duel.enemy().health(), 99);
        assert_eq!(duel.enemy().target() == Some(source), !is_from_a_friend);
    }
}

#[test]
fn a_bones_path_goes_along_with_root_motion() {
    let hit = json!({"at": 0.95, "hit": {"shape": "bone", "bone": "fist", "reach": 0.2}});
    let setup = Setup::attack(json!({"kind": "none", "root_motion": true, "events": [hit]}));
    let table = Table::parse(setup.table.to_string().as_bytes()).value.unwrap();
    let rig = Rig::new([("atk", 1.0)])
        .with_root_path(0, vec![DVec2::ZERO, DVec2::Y * 3.0])
        .with_bone_path(0, "fist", vec![(DVec3::new(0.0, 1.0, 2.0), DVec3::Y)]);
    let kit = Kit::new(&table, setup.stats.clone(), rig).into();
    let mut duel = Duel::new(&setup, Spawn::new(kit, DVec3::ZERO, 1), at(0.0, 5.0));
    assert!(duel.start_attack(None));
    assert_eq!(duel.until(Saw::Finished).hits().len(), 1);
}
