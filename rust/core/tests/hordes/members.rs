use enemy_attacks_core::horde::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use serde_json::json;

use crate::field::*;

#[test]
fn a_death_is_told_once_and_its_id_never_comes_back() {
    let mut horde = horde(json!({}));
    let ids = spawn_square(&mut horde, 500, 1.0);
    let place = horde.position(ids[7]).unwrap();
    assert!(horde.hit(ids[7], 99.4, Vec2::ZERO) && horde.health(ids[7]) == 1);
    assert!(horde.hit(ids[7], 0.2, Vec2::ZERO) && !horde.hit(ids[7], 1.0, Vec2::ZERO));
    assert_eq!(horde.count(), 499);
    run(&mut horde, TICK, &[]);
    assert_eq!((horde.deaths(), horde.instance_count()), (&[(ids[7], place)][..], 500));
    run(&mut horde, 0.5, &[]);
    assert_eq!((horde.deaths(), horde.instance_count()), (&[][..], 499));
    assert!(!ids.contains(&horde.spawn(Vec2::ZERO).unwrap()));
    assert_eq!(horde.position(ids[7]), None);
    horde.clear();
    assert!(spawn_square(&mut horde, 500, 1.0).iter().all(|id| !ids.contains(id)));
}

#[test]
fn a_spawn_past_the_limit_or_out_of_bounds_is_refused() {
    let mut horde = horde(json!({}));
    for x in [f32::NAN, f32::INFINITY, 1e6] {
        assert_eq!(horde.spawn(Vec2::new(x, 0.0)), Err(Refused::OutOfBounds));
    }
    let ids = spawn_square(&mut horde, MOST_MEMBERS, 1.0);
    assert_eq!(horde.spawn(Vec2::ZERO), Err(Refused::Full));
    horde.hit(ids[0], f32::INFINITY, Vec2::NAN);
    assert!(horde.spawn(Vec2::ZERO).is_ok());
}

#[test]
fn the_shader_is_given_each_clip_and_its_time() {
    let mut horde = horde(json!({}));
    let id = horde.spawn(Vec2::X * 2.5).unwrap();
    let mut after = |seconds, damage| {
        if damage > 0.0 {
            horde.hit(id, damage, Vec2::ZERO);
        }
        run(&mut horde, seconds, &[target(0.0, 0.0)]);
        let mut floats = [0.0; FLOATS_3D];
        horde.write_3d::<FLOATS_3D>(&mut floats, 0.0);
        assert_eq!(Vec3::new(floats[3], floats[7], floats[11]).y, 0.0);
        Vec3::from_slice(&floats[12..])
    };
    assert_eq!(after(7.0 * TICK, 0.0).x, 1.0, "it runs in its walk clip");
    for (seconds, damage, expected) in [
        (0.35 + TICK, 0.0, [0.0, 0.35, 1.0 / 3.0]),
        (0.85, 0.0, [2.0, 0.5, 0.0]),
        (0.15, 1.0, [3.0, 0.5, -0.4]),
        (0.4, 500.0, [4.0, 0.8, 0.0]),
    ] {
        let pose = after(seconds, damage);
        assert!(pose.abs_diff_eq(expected.into(), 0.02), "{pose} is not {expected:?}");
    }
}

#[test]
fn sprites_are_written_from_the_top_down() {
    let mut horde = horde(json!({}));
    spawn_square(&mut horde, 2000, 0.5);
    run(&mut horde, 1.0, &[target(0.0, 0.0)]);
    let mut floats = vec![f32::NAN; 2000 * FLOATS_2D];
    horde.write_2d(&mut floats, 32.0, 0.0);
    let ys: Vec<_> = floats.chunks(FLOATS_2D).map(|it| it[7]).collect();
    assert!(ys.windows(2).all(|pair| pair[0] < pair[1] + 2.0));
}

#[test]
fn with_trails_each_is_drawn_between_its_last_two_places() {
    let mut horde = horde(json!({ "archetype": "swarmer" }));
    spawn_square(&mut horde, 100, 2.0);
    let settings = Settings { keeps_trails: true, ..Settings::default() };
    for _ in 0..40 {
        let before: Vec<_> = horde.members().collect();
        horde.step(TICK, &[target(50.0, 0.0)], settings);
        let mut floats = vec![0.0; 100 * FLOATS_3D];
        horde.write_3d::<FLOATS_3D>(&mut floats, 0.25);
        for ((id, now), floats) in horde.members().zip(floats.chunks(FLOATS_3D)) {
            let (_, then) = before.iter().find(|it| it.0 == id).unwrap();
            assert!(now.x > then.x && (floats[3] - now.lerp(*then, 0.25).x).abs() < 1e-4);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn questions_agree_with_a_look_at_every_member(
        spots in prop::collection::vec((-1.0..1.0_f32, -1.0..1.0_f32), 1..600),
        spread in prop::sample::select(vec![2.0_f32, 20.0, 3000.0]),
        radius in 0.0..12.0_f32,
    ) {
        let mut horde = horde(json!({}));
        for (round, spots) in spots.chunks(200).enumerate() {
            spots.iter().for_each(|&it| _ = horde.spawn(Vec2::from(it) * spread));
            run(&mut horde, TICK * (round % 2) as f32, &[target(0.0, 0.0)]);
            let point = Vec2::from(spots[0]) * spread + 0.7;
            let gaps: Vec<_> = horde.members().map(|(_, it)| it.xz().distance(point)).collect();
            let nearest = horde.nearest(point).and_then(|id| horde.position(id));
            prop_assert_eq!(nearest.map(|it| it.xz().distance(point)), gaps.iter().copied().reduce(f32::min));
            let inside = gaps.iter().filter(|&&it| it <= radius + 0.3).count();
            prop_assert_eq!(horde.hit_circle(point, radius, 100.0, 1.0), inside);
            prop_assert_eq!(horde.count(), gaps.len() - inside);
            // Those who are knocked far have left their cells by the next question.
            horde.hit_circle(point, radius + 3.0, 0.0, 300.0);
        }
    }
}
