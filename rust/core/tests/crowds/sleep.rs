use enemy_attacks_core::enemy::{Enemy, State};
use glam::DVec3;

use crate::pack::{Pack, baseline, ring};

fn asleep(count: usize) -> Pack {
    let mut pack = Pack::new(&baseline(), ring(count, 200.0));
    pack.sandbox.fight.settings_mut().sleep_distance = 60.0;
    pack.run(0.1);
    assert!(pack.enemies().all(Enemy::is_asleep));
    pack
}

#[test]
fn a_sleeper_is_not_stepped_and_its_clip_stands_still() {
    let mut pack = asleep(1);
    let before = (pack.enemy(0).position(), pack.enemy(0).cue());
    pack.run(30.0);
    assert_eq!((pack.enemy(0).position(), pack.enemy(0).cue()), before);
    assert_eq!(pack.sandbox.fight.awake().count(), 0);
}

#[test]
fn by_default_nobody_sleeps() {
    let mut pack = Pack::new(&baseline(), ring(3, 200.0));
    pack.run(1.0);
    assert!(!pack.enemies().any(Enemy::is_asleep));
}

#[test]
fn those_that_a_target_nears_wake_within_a_quarter_of_a_second() {
    let mut pack = asleep(500);
    let near = DVec3::X * 150.0;
    pack.move_player(near);
    pack.run(0.25);
    assert!(pack.enemies().any(|enemy| !enemy.is_asleep()));
    assert!(
        pack.enemies().all(|enemy| enemy.is_asleep() == (enemy.position().distance(near) > 60.0))
    );
}

#[test]
fn a_hit_wakes_a_sleeper_and_it_stays_awake_to_chase() {
    let mut pack = asleep(2);
    assert_eq!(pack.sandbox.fight.take_hit(pack.ids[0], 5.0, DVec3::ZERO), 5);
    pack.run(2.0);
    assert_eq!((pack.enemy(0).state(), pack.enemy(0).is_asleep()), (State::Chasing, false));
    assert!(pack.enemy(1).is_asleep());
}

#[test]
fn switching_sleep_off_wakes_everyone() {
    let mut pack = asleep(50);
    pack.sandbox.fight.settings_mut().sleep_distance = 0.0;
    pack.run(0.02);
    assert_eq!(pack.sandbox.fight.awake().count(), 50);
}

#[test]
fn removing_sleepers_leaves_the_others_able_to_wake() {
    let mut pack = asleep(10);
    for id in pack.ids.clone().into_iter().step_by(2) {
        pack.sandbox.fight.remove(id);
    }
    pack.sandbox.fight.settings_mut().sleep_distance = 500.0;
    pack.run(0.25);
    assert_eq!(pack.sandbox.fight.awake().count(), 5);
}

#[test]
fn an_enemy_lands_before_it_sleeps() {
    let mut pack = Pack::new(&baseline(), [DVec3::new(200.0, 5.0, 0.0)]);
    pack.sandbox.fight.settings_mut().sleep_distance = 60.0;
    pack.run(2.0);
    assert!(pack.enemy(0).is_asleep() && pack.enemy(0).position().y.abs() < 1e-6);
}
