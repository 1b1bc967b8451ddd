//! What a body climbs, and what it fits under and through.

use enemy_attacks_core::ground::{Capsule, Surface, Terrain};
use enemy_attacks_core::sandbox::Level;
use glam::DVec3;
use serde_json::json;

use crate::chase::{Chase, SHAPES, TICK, point, spawn};

/// Stairs from z = 0, between walls, and the height of their landing.
fn stairs(count: u32, rise: f64, run: f64) -> (Level, f64) {
    let level = (0..count).map(f64::from).fold(Level::flat(), |level, stair| {
        level.with_block(point(-2.0, 0.0, stair * run), point(2.0, (stair + 1.0) * rise, 20.0))
    });
    (corridor(level), f64::from(count) * rise)
}

fn corridor(level: Level) -> Level {
    [-1.0, 1.0].into_iter().fold(level, |level, side| {
        level.with_block(point(side * 2.0, 0.0, -50.0), point(side * 3.0, 20.0, 50.0))
    })
}

/// A door at the origin, in a wall that is too long to walk round.
fn door(width: f64) -> Level {
    [-1.0, 1.0].into_iter().fold(Level::flat(), |level, side| {
        level.with_block(point(side * width / 2.0, 0.0, 0.0), point(side * 90.0, 9.0, 0.3))
    })
}

#[test]
fn every_shape_goes_up_and_down_steps_and_stairs() {
    let flights = [(1, 0.1, 1.0), (1, 0.4, 1.0), (8, 0.17, 0.28), (8, 0.25, 0.3), (5, 0.35, 0.5)];
    for shape in SHAPES {
        for (count, rise, run) in flights {
            let (level, top) = stairs(count, rise, run);
            for offset in (0..5).map(|start| f64::from(start) * 0.11) {
                let ends = [point(offset, 0.0, -3.0 - offset), point(0.0, top, 8.0 + offset)];
                for (from, goal) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                    let mut chase = Chase::new(level.clone(), shape, from, goal);
                    let arrives = chase.arrives_within(12.0);
                    assert!(arrives, "{shape:?}, {rise} by {run}: at {}", chase.enemy().feet());
                }
            }
        }
    }
}

#[test]
fn no_shape_climbs_half_a_metre_or_passes_a_fence() {
    let fence = |height| {
        (corridor(Level::flat().with_block(point(-9.0, 0.0, 0.0), point(9.0, height, 0.02))), 0.0)
    };
    for shape in SHAPES {
        for (level, top) in [stairs(1, 0.5, 1.0), fence(0.45), fence(0.65), fence(1.2)] {
            let mut chase = Chase::new(level, shape, point(0.0, 0.0, -3.0), point(0.0, top, 8.0));
            assert!(!chase.arrives_within(12.0), "{shape:?}");
            assert!(chase.enemy().feet().z < 0.0, "{shape:?}");
        }
    }
}

#[test]
fn it_passes_under_a_lintel_only_if_it_is_lower() {
    for shape @ (_, height) in SHAPES {
        for (headroom, depth) in [(0.03, 0.1), (0.03, 4.0), (0.5, 0.5), (-0.1, 0.1), (-0.1, 4.0)] {
            let lintel = point(-9.0, height + headroom, 0.0);
            let level = corridor(Level::flat().with_block(lintel, point(9.0, 9.0, depth)));
            let mut chase = Chase::new(level, shape, point(0.3, 0.0, -3.0), point(0.0, 0.0, 9.0));
            assert_eq!(chase.arrives_within(12.0), headroom > 0.0, "{shape:?} with {headroom}");
        }
    }
}

#[test]
fn it_passes_a_door_only_if_it_is_narrower() {
    for shape @ (radius, _) in SHAPES {
        for (slack, aside) in [(0.04, 0.0), (0.04, 0.3), (0.1, 1.3), (0.3, -2.0), (-0.1, 0.0)] {
            let level = door(2.0 * radius + slack);
            let mut chase = Chase::new(level, shape, point(aside, 0.0, -3.0), point(0.0, 0.0, 6.0));
            assert_eq!(chase.arrives_within(15.0), slack > 0.0, "{shape:?}, {slack}, {aside}");
        }
    }
}

#[test]
fn a_pack_gets_through_a_door_that_one_of_them_fits() {
    for shape @ (radius, _) in SHAPES {
        for (slack, count) in [(0.04, 2), (0.1, 12), (radius, 7), (2.0 * radius, 20)] {
            let place = |index: u32| {
                let [column, row] = [index % 4, index / 4].map(f64::from);
                point(column - 1.5, 0.0, -1.0 - row) * (2.0 * radius + 0.4)
            };
            let (level, goal) = (door(2.0 * radius + slack), point(0.0, 0.0, 20.0));
            let mut chase = Chase::new(level, shape, place(0), goal);
            let mut outside = vec![chase.id];
            let others = (1..count).map(|index| spawn(shape, &json!({}), place(index)));
            outside.extend(others.map(|spawn| chase.sandbox.fight.add(spawn)));
            for _ in 0..(60.0 / TICK) as u32 {
                chase.sandbox.step(TICK);
                outside.retain(|&id| chase.sandbox.fight.enemy(id).unwrap().feet().z < 1.0);
                if outside.is_empty() {
                    break;
                }
            }
            let places = outside.iter().map(|&id| chase.sandbox.fight.enemy(id).unwrap().feet());
            assert_eq!(
                places.collect::<Vec<_>>(),
                [],
                "of {count} like {shape:?}, with {slack} to spare"
            );
        }
    }
}

#[test]
fn with_no_path_it_turns_to_a_door_beside_it_though_its_target_is_off_the_other_way() {
    for shape @ (radius, _) in SHAPES {
        for aside in [-5.0, -2.0, 2.0, 5.0].map(|radii| radii * radius) {
            let (from, goal) = (point(aside, 0.0, -3.0), point(aside * 1.5, 0.0, 8.0));
            let mut chase = Chase::new(door(2.0 * radius + 0.4), shape, from, goal);
            assert!(chase.arrives_within(25.0), "{shape:?}, {aside}: {}", chase.enemy().feet());
        }
    }
}

/// A level whose navigation mesh leads along the wall, and then through its door.
struct Mapped(Level);

impl Terrain for Mapped {
    fn ray(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface> {
        self.0.ray(from, to, mask)
    }

    fn touch(&mut self, capsule: Capsule, mask: u32) -> Option<Surface> {
        self.0.touch(capsule, mask)
    }

    fn corners(&mut self, from: DVec3, _to: DVec3, corners: &mut [DVec3]) -> usize {
        corners[..2].copy_from_slice(&[point(0.2, 0.0, -0.25), point(0.2, 0.0, 2.0)]);
        if from.z < 0.5 { 2 } else { 0 }
    }
}

#[test]
fn one_that_has_skirted_a_wall_away_from_its_door_follows_the_path_back() {
    for start in (0..8).map(|it| 9.0 + 0.13 * f64::from(it)) {
        let (from, goal) = (point(start, 0.0, -1.0), point(start + 1.0, 0.0, 8.0));
        let mut chase = Chase::new(door(1.3), (0.5, 2.0), from, goal);
        assert!(!chase.arrives_within(2.0) && chase.enemy().feet().x > start);
        let mut level = Mapped(door(1.3));
        for _ in 0..(15.0 / TICK) as u32 {
            chase.sandbox.fight.begin_step(TICK);
            while chase.sandbox.fight.advance(&mut level) {
                chase.sandbox.take_events();
            }
        }
        assert!(chase.enemy().feet().z > 1.0, "from {start}: {}", chase.enemy().feet());
    }
}
