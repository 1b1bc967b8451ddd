use std::f64::consts::TAU;

use enemy_attacks_core::enemy::{Controls, State};
use enemy_attacks_core::fight::{EnemyId, Fight};
use glam::DVec3;

use crate::pack::{Pack, TICK, baseline, bestiary, ring};

fn limited(mut pack: Pack, limit: u32) -> Pack {
    pack.sandbox.fight.settings_mut().max_attackers = limit;
    pack
}

#[test]
fn with_no_limit_a_pack_attacks_all_at_once() {
    assert!(Pack::new(&baseline(), ring(20, 8.0)).most_attackers(20.0) > 5);
}

#[test]
fn twenty_never_exceed_two_and_share_the_turns_evenly() {
    let mut pack = limited(Pack::new(&baseline(), ring(20, 8.0)), 2);
    assert_eq!(pack.most_attackers(120.0), 2);
    let turns = pack.turns();
    let (fewest, most) = (turns.iter().min().unwrap(), turns.iter().max().unwrap());
    assert!(*fewest >= 4 && most - fewest <= 2, "{turns:?}");
}

#[test]
fn a_deep_crowd_keeps_up_its_attacks_while_its_back_rows_come_forward() {
    let rows = (0..6).flat_map(|row| ring(20 + 2 * row, 5.0 + 2.0 * row as f64));
    let mut pack = limited(Pack::new(&baseline(), rows), 3);
    assert_eq!(pack.most_attackers(240.0), 3);
    let turns = pack.turns();
    // An attack lasts 1.5 s, so three at a time make 480 at the very most.
    assert!(turns.iter().sum::<usize>() > 240, "{turns:?}");

    assert!(turns.iter().all(|turns| (2..=3).contains(turns)), "{turns:?}");
}

#[test]
fn nobody_of_a_mixed_pack_starves() {
    let is_mobile = |kit: &std::sync::Arc<enemy_attacks_core::kit::Kit>| !kit.is_rooted();
    let kits: Vec<_> = bestiary().into_iter().filter(is_mobile).collect();
    let mut pack = limited(Pack::new(&kits, ring(kits.len(), 9.0)), 2);
    for id in pack.ids.clone() {
        pack.sandbox.fight.alert(id, None);
    }
    assert_eq!(pack.most_attackers(150.0), 2);
    assert!(pack.turns().iter().all(|&turns| turns >= 2), "{:?}", pack.turns());
}

#[test]
fn those_who_wait_circle_at_a_distance_all_round_the_target() {
    let in_a_row = (0..10).map(|index| DVec3::new(f64::from(index) * 1.2 - 5.4, 0.0, 9.0));
    let mut pack = limited(Pack::new(&baseline(), in_a_row), 1);
    for &id in &pack.ids {
        let controls = Controls { can_attack: false, ..Controls::default() };
        pack.sandbox.fight.set_controls(id, controls);
    }
    pack.run(30.0);
    let before = pack.enemy(0).position();
    pack.run(2.0);
    assert!(before.distance(pack.enemy(0).position()) > 0.5, "they keep moving");
    assert!(pack.enemies().all(|enemy| (3.0..5.5).contains(&enemy.position().length())));
    let mut angles: Vec<f64> =
        pack.enemies().map(|enemy| enemy.position().z.atan2(enemy.position().x)).collect();
    angles.sort_by(f64::total_cmp);
    angles.push(angles[0] + TAU);
    let widest_gap = angles.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
    assert!(widest_gap < 1.5 * TAU / 10.0, "a gap of {widest_gap} rad");
}

#[test]
fn a_turn_is_given_back_however_the_attack_ends() {
    type Ending = fn(&mut Fight, EnemyId);
    let endings: [(&str, Ending); 6] = [
        ("cancelled", Fight::cancel_attack),
        ("staggered", |fight, id| fight.stagger(id, DVec3::ZERO)),
        ("killed", |fight, id| fight.set_health(id, 0)),
        ("freed", Fight::remove),
        ("made dormant", Fight::make_dormant),
        ("taken out of the scene", |fight, id| {
            fight.set_controls(id, Controls { present: false, ..Controls::default() })
        }),
    ];
    for (ending, end) in endings {
        let mut pack = limited(Pack::new(&baseline(), ring(3, 1.8)), 1);
        pack.run(0.1);
        let first = pack.attackers()[0];
        end(&mut pack.sandbox.fight, first);
        // Sooner than the first attack, of 1.5 s, would have ended.
        pack.run(0.6);
        assert!(pack.attackers().iter().any(|&id| id != first), "{ending}");
    }
}

#[test]
fn a_frozen_enemy_does_not_keep_a_turn_that_it_has_not_used() {
    let mut pack = limited(Pack::new(&baseline(), ring(2, 5.0)), 1);
    pack.run(3.0 * TICK);
    pack.sandbox
        .fight
        .set_controls(pack.ids[0], Controls { time_scale: 0.0, ..Controls::default() });
    pack.run(3.0);
    assert_eq!(pack.turns(), [0, 1]);
}

#[test]
fn each_target_has_its_own_limit() {
    let far = DVec3::X * 100.0;
    let mut pack = limited(
        Pack::new(&baseline(), ring(4, 5.0).chain(ring(4, 5.0).map(|place| place + far))),
        1,
    );
    pack.sandbox.add_player(far);
    assert_eq!(pack.most_attackers(20.0), 2);
}

#[test]
fn an_enemy_that_cannot_reach_its_target_passes_its_turn_on() {
    let mut pack = limited(Pack::new(&baseline(), [DVec3::Z * 5.0, DVec3::Z * -7.0]), 1);
    let wall = (DVec3::new(-500.0, 0.0, 3.0), DVec3::new(500.0, 3.0, 3.5));
    pack.sandbox.level = pack.sandbox.level.clone().with_block(wall.0, wall.1);
    pack.run(12.0);
    assert_eq!((pack.enemy(0).state(), pack.turns()[0]), (State::Chasing, 0));
    assert!(pack.turns()[1] > 0);
}

#[test]
fn one_that_is_paused_in_its_attack_holds_no_turn() {
    let mut pack = limited(Pack::new(&baseline(), ring(3, 1.5)), 1);
    pack.run(0.3);
    let [paused] = pack.attackers()[..] else { panic!("one attacks") };
    pack.sandbox.fight.set_controls(paused, Controls { running: false, ..Controls::default() });
    pack.run(20.0);
    assert!(pack.turns().iter().sum::<usize>() > 5, "{:?}", pack.turns());
}
