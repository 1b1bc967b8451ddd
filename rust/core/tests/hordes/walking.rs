use enemy_attacks_core::Stats;
use enemy_attacks_core::horde::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::field::*;

/// The target kills all who hit it, so any that is left is stuck.
fn clear_maze(seed: u64, side: f32, thickness: f32, stats: Stats, count: usize, seconds: u32) {
    let (mut maze, mut luck) = (Boxes::maze(seed, 8, side, thickness), Pcg32::seed_from_u64(seed));
    let mut horde = horde_with(json!({ "archetype": "swarmer" }), stats);
    horde.set_level(maze.level(&horde));
    // Some begin inside the inner walls.
    let mut spot = || Vec2::from([(); 2].map(|()| luck.random_range(0.5..7.5))) * side;
    (0..count).for_each(|_| _ = horde.spawn(spot()).unwrap());
    let player = target(3.5 * side, 4.5 * side);
    for tick in 0..seconds * 60 {
        horde.step(TICK, &[player], Settings::default());
        for id in Vec::from_iter(horde.contacts().iter().filter_map(|it| it.member)) {
            horde.hit(id, 1000.0, Vec2::ZERO);
        }
        if tick % 120 == 30 && tick < 600 {
            horde.hit_circle(spot(), 6.0, 0.0, 200.0);
        }
        let inside = horde.members().find(|(_, it)| tick % 8 == 0 && maze.holds(*it));
        assert_eq!(inside, None, "seed {seed}, tick {tick}");
        if horde.count() == 0 {
            return;
        }
    }
    panic!("seed {seed}: {} are stuck, as at {:?}", horde.count(), horde.members().next());
}

#[test]
fn none_ends_inside_a_wall_or_stays_stuck_in_a_maze() {
    for seed in 0..8 {
        clear_maze(seed, 3.0 + 0.13 * seed as f32, 0.1 + 0.1 * seed as f32, stats(), 400, 120);
    }
}

#[test]
fn slow_wide_members_get_through_corridors_of_their_own_width() {
    for seed in 0..16 {
        let stats = Stats { collision_radius: 0.5, move_speed: 1.0, ..stats() };
        clear_maze(seed, 2.0, 1.0, stats, 60, 240);
    }
}

#[test]
fn ten_thousand_on_one_point_spread_out_with_no_jump() {
    for targets in [&[][..], &[target(0.0, 0.0)], &[target(60.0, 0.0)]] {
        let mut horde = horde(json!({}));
        let ids: Vec<_> = (0..10_000).map(|_| horde.spawn(Vec2::new(3.0, 3.0)).unwrap()).collect();
        let mut places = vec![Vec3::new(3.0, 0.0, 3.0); ids.len()];
        for _ in 0..20 * 60 {
            horde.step(TICK, targets, Settings::default());
            for (&id, place) in ids.iter().zip(&mut places) {
                let speed =
                    std::mem::replace(place, horde.position(id).unwrap()).distance(*place) / TICK;
                assert!(speed < 18.0, "one went at {speed} m/s, over four times its run");
            }
        }
        let gaps = gaps(&horde);
        assert!(
            gaps[100] > 0.3 && gaps[5000] > 0.42,
            "{targets:?}: {} and {} m apart",
            gaps[100],
            gaps[5000]
        );
    }
}

#[test]
fn two_on_one_point_part() {
    let mut horde = horde(json!({}));
    (0..2).for_each(|_| _ = horde.spawn(Vec2::ZERO));
    run(&mut horde, 1.0, &[]);
    assert!(gaps(&horde)[0] > 0.55, "{:?}", gaps(&horde));
}

#[test]
fn a_crowd_round_its_target_keeps_apart_and_comes_to_rest() {
    let mut horde = horde(json!({ "archetype": "swarmer" }));
    let ids = spawn_square(&mut horde, 5000, 1.0);
    run(&mut horde, 25.0, &[target(0.0, 0.0)]);
    let (gaps, before) =
        (gaps(&horde), Vec::from_iter(ids.iter().map(|&it| horde.position(it).unwrap())));
    assert!(gaps[50] > 0.36, "the hundredth part is within {} m", gaps[50]);
    assert_eq!(before.iter().find(|it| !(0.6..28.0).contains(&it.length())), None);
    run(&mut horde, TICK, &[target(0.0, 0.0)]);
    let moved = ids.iter().zip(before).map(|(&id, it)| horde.position(id).unwrap().distance(it));
    let speed = moved.sum::<f32>() / 5000.0 / TICK;
    assert!(speed < 0.3, "they shake at {speed} m/s");
}

#[test]
fn a_new_level_opens_a_way_and_frees_those_under_a_new_wall() {
    let (mut horde, mut walls) = (horde(json!({ "archetype": "swarmer" })), Boxes::default());
    for (low, high) in
        [((-4, -4), (4, -3)), ((-4, 3), (4, 4)), ((-4, -4), (-3, 4)), ((3, -4), (4, 4))]
    {
        walls.wall(glam::IVec2::from(low).as_vec2(), glam::IVec2::from(high).as_vec2());
    }
    horde.set_level(walls.level(&horde));
    let id = horde.spawn(Vec2::ZERO).unwrap();
    assert_eq!(run(&mut horde, 5.0, &[target(-4.6, 0.0)]), [], "the wall keeps it from striking");

    let here = horde.position(id).unwrap().xz();
    walls.0.pop();
    walls.wall(here - 0.6, here + 0.6);
    horde.set_level(walls.level(&horde));
    run(&mut horde, TICK, &[target(-4.6, 0.0)]);
    assert!(!walls.holds(horde.position(id).unwrap()));
    assert!(!run(&mut horde, 8.0, &[target(-4.6, 0.0)]).is_empty());
}

#[test]
fn they_climb_stairs_and_go_round_pits_and_cliffs() {
    let slab = |[x, z, to_x, to_z]: [f32; 4], top: f32| {
        [Vec3::new(x, -1.0, z), Vec3::new(to_x, top, to_z)]
    };
    // A pit lies across the straight way, and the plateau's only stairs are at its far side.
    let mut level =
        Boxes(vec![slab([-20.0, -10.0, -8.0, 10.0], 0.0), slab([-8.0, 6.0, -4.0, 10.0], 0.0)]);
    level.0.extend([slab([-4.0, -10.0, 20.0, 10.0], 0.0), slab([2.0, -3.0, 8.0, 3.0], 1.5)]);
    level.0.extend(
        (0..5).map(|it| slab([8.0, -3.0, 12.0 - 0.8 * it as f32, 3.0], 0.25 * (it + 1) as f32)),
    );
    level.0.push(slab([-16.0, -1.0, -14.0, 1.0], 1.0));
    let mut horde = horde(json!({ "archetype": "swarmer" }));
    horde.set_level(level.level(&horde));
    let id = horde.spawn(Vec2::new(-15.0, 0.0)).unwrap();
    let mut height = 0.0;
    for _ in 0..15 * 60 {
        run(&mut horde, TICK, &[Target { feet: 1.5, ..target(4.0, 0.0) }]);
        let at = horde.position(id).unwrap();
        let floor =
            level.floor(at.xz(), 2.0, -1.0).unwrap_or_else(|| panic!("{at} is over the pit"));
        assert!(
            (floor.height - at.y).abs() < 0.3 && (at.y - height).abs() < 0.25,
            "{at} after {height}, on {floor:?}"
        );
        height = at.y;
    }
    assert!(horde.position(id).unwrap().distance(Vec3::new(4.0, 1.5, 0.0)) < 2.1);
}

#[test]
fn none_is_held_by_a_cliff_over_which_it_sees_its_target() {
    let slab = |[x, z, to_x, to_z]: [f32; 4], top: f32| {
        [Vec3::new(x, -1.0, z), Vec3::new(to_x, top, to_z)]
    };
    let mut level =
        Boxes(vec![slab([-20.0, -20.0, 20.0, 20.0], 0.0), slab([-3.0, -3.0, 3.0, 3.0], 1.5)]);
    level.0.extend((1..6).map(|it| slab([it as f32 - 9.0, -1.5, -3.0, 1.5], 0.25 * it as f32)));
    let mut horde = horde(json!({ "archetype": "swarmer" }));
    horde.set_level(level.level(&horde));
    (0..40).for_each(|it| _ = horde.spawn(Vec2::from_angle(it as f32) * 10.0));
    for _ in 0..20 {
        run(&mut horde, 1.0, &[Target { feet: 1.5, ..target(0.0, 0.0) }]);
        horde.hit_circle(Vec2::ZERO, 2.2, 1000.0, 0.0);
    }
    assert_eq!(horde.members().next(), None);
}

#[test]
fn each_goes_for_the_target_that_is_nearest_by_foot() {
    let (mut horde, mut walls) = (horde(json!({ "archetype": "swarmer" })), Boxes::default());
    walls.wall(Vec2::new(1.0, -30.0), Vec2::new(2.0, 30.0));
    horde.set_level(walls.level(&horde));
    horde.spawn(Vec2::ZERO).unwrap();
    let contacts = run(&mut horde, 5.0, &[target(3.0, 0.0), target(-10.0, 0.0)]);
    assert_eq!(contacts[0].1.target, 1);
}

#[test]
fn they_notice_a_target_in_range_or_a_hit() {
    let mut horde = horde_with(json!({}), Stats { detection_range: 10.0, ..stats() });
    let ids = [9.0, -12.0, 14.0].map(|x| horde.spawn(Vec2::new(x, 0.0)).unwrap());
    horde.hit(ids[2], 1.0, Vec2::ZERO);
    run(&mut horde, 2.3, &[target(0.0, 0.0)]);
    let places = ids.map(|id| horde.position(id).unwrap().x);
    assert!(Vec3::from(places).abs_diff_eq(Vec3::new(5.55, -12.0, 11.0), 0.06), "{places:?}");
}
