use enemy_attacks_core::enemy::{Controls, Enemy};
use glam::DVec3;

use crate::pack::{Pack, baseline, ring};

/// Between the centres of any two, the player included. Each has a radius of 0.5.
fn least_distance(pack: &Pack) -> f64 {
    let places: Vec<DVec3> = pack.enemies().map(Enemy::position).chain([DVec3::ZERO]).collect();
    let pairs = places
        .iter()
        .enumerate()
        .flat_map(|(index, a)| places[..index].iter().map(move |b| a.distance(*b)));
    pairs.fold(f64::INFINITY, f64::min)
}

fn harmless(mut pack: Pack) -> Pack {
    for &id in &pack.ids {
        pack.sandbox.fight.set_controls(id, Controls { can_attack: false, ..Controls::default() });
    }
    pack
}

#[test]
fn a_hundred_who_press_on_one_player_do_not_pile_up() {
    let mut pack = harmless(Pack::new(&baseline(), ring(100, 20.0)));
    for second in 0..40 {
        pack.run(1.0);
        assert!(least_distance(&pack) > 0.75, "{} m after {second} s", least_distance(&pack));
    }
    assert!(pack.enemies().all(|enemy| enemy.position().length() < 9.0), "all have come");
}

#[test]
fn those_spawned_on_one_spot_ease_apart() {
    let mut pack = harmless(Pack::new(&baseline(), [DVec3::X * 30.0; 12]));
    pack.run(5.0);
    assert!(least_distance(&pack) > 0.85, "{} m", least_distance(&pack));
}

#[test]
fn a_queue_fans_out_and_all_of_it_gets_to_attack() {
    let mut pack = Pack::new(&baseline(), (0..6).map(|index| DVec3::Z * f64::from(4 + index)));
    pack.run(12.0);
    assert!(!pack.turns().contains(&0), "{:?}", pack.turns());
}

#[test]
fn a_crowd_makes_way_for_a_giant() {
    let mut pack = Pack::new(
        &baseline(),
        [DVec3::X * 100.0].into_iter().chain(ring(20, 3.0).map(|it| it + DVec3::X * 100.0)),
    );
    let mut controls = *pack.enemy(0).controls();
    (controls.body.radius, controls.time_scale) = (6.0, 0.0);
    pack.sandbox.fight.set_controls(pack.ids[0], controls);
    pack.run(4.0);
    let nearest = pack
        .enemies()
        .skip(1)
        .map(|it| it.feet().distance(pack.enemy(0).feet()))
        .fold(f64::MAX, f64::min);
    assert!(nearest > 6.2, "{nearest}");
}
