//! Cracks, pits and their corners.

use enemy_attacks_core::sandbox::Level;

use crate::chase::{Chase, SHAPES, point};

/// Boards that run along X, from z = -6 to 12. The first crack is centred on z = 0.
fn deck(below: Level, board: f64, crack: f64) -> Level {
    let pitch = board + crack;
    ((-6.0 / pitch) as i32 - 1..=(12.0 / pitch) as i32).fold(below, |level, row| {
        let z = f64::from(row) * pitch + crack / 2.0;
        level.with_block(point(-20.0, -0.05, z), point(20.0, 0.0, z + board))
    })
}

fn cellar(depth: f64) -> Level {
    Level::default().with_block(point(-30.0, -9.0, -30.0), point(30.0, -depth, 30.0))
}

#[test]
fn it_walks_across_and_along_cracks_that_its_body_bridges() {
    for shape @ (radius, _) in SHAPES {
        for (board, share) in [(0.25, 0.08), (0.1, 0.3), (0.6, 0.6), (1.0, 1.1)] {
            for below in [Level::default(), cellar(0.3), cellar(2.0)] {
                let level = deck(below, board, radius * share);
                for goal in [point(0.0, 0.0, 8.0), point(9.0, 0.0, 0.0), point(8.0, 0.0, 3.0)] {
                    let mut chase = Chase::new(level.clone(), shape, point(0.0, 0.0, 0.0), goal);
                    let case = format!("{shape:?} over {share} of its radius, toward {goal}");
                    assert!(chase.arrives_within(7.0), "{case}: at {}", chase.enemy().feet());
                    assert!(chase.lowest > -0.01, "{case}: down to {}", chase.lowest);
                }
            }
        }
    }
}

#[test]
fn one_that_is_dropped_on_a_crack_lands_and_stays() {
    for shape @ (radius, _) in SHAPES {
        for height in [0.0, 0.05, 3.0, 40.0] {
            let level = deck(cellar(3.0), 0.3, radius * 0.4);
            let mut chase =
                Chase::new(level, shape, point(0.0, height, 0.0), point(0.0, 0.0, 500.0));
            assert!(!chase.arrives_within(8.0));
            assert!(chase.lowest.abs() < 1e-6, "{shape:?} from {height}: {}", chase.lowest);
        }
    }
}

#[test]
fn a_gap_as_wide_as_its_body_is_a_ledge() {
    for shape @ (radius, _) in SHAPES {
        let level = Level::default()
            .with_block(point(-20.0, -1.0, -6.0), point(20.0, 0.0, 0.0))
            .with_block(point(-20.0, -1.0, 2.0 * radius), point(20.0, 0.0, 20.0));
        let mut chase = Chase::new(level, shape, point(0.0, 0.0, -2.0), point(0.0, 0.0, 9.0));
        assert!(!chase.arrives_within(20.0), "{shape:?}");
        assert_eq!(chase.lowest, 0.0, "{shape:?}");
    }
}

#[test]
fn it_rounds_the_inner_corner_of_a_floor_without_falling() {
    let level = Level::default()
        .with_block(point(-10.0, -1.0, -10.0), point(0.0, 0.0, 10.0))
        .with_block(point(0.0, -1.0, -10.0), point(10.0, 0.0, 0.0));
    for shape in SHAPES {
        for trial in (0..60).map(f64::from) {
            let from = point(-0.5 - trial * 0.041, 0.0, 1.0 + trial * 0.37 % 4.0);
            let goal = point(2.5 + trial * 0.53 % 3.0, 0.0, -0.5 - trial * 0.29 % 2.5);
            let mut chase = Chase::new(level.clone(), shape, from, goal);
            assert!(chase.arrives_within(15.0), "{shape:?} from {from}: {}", chase.enemy().feet());
            assert_eq!(chase.lowest, 0.0, "{shape:?} from {from}");
        }
    }
}
