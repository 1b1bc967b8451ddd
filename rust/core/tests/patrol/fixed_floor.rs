//! A guard that is told that its floor is fixed asks less, and goes the same way.

use enemy_attacks_core::patrol::{Surface, Terrain, World};
use glam::DVec2;

use crate::level::{Level, Lines, outline};

struct Counted<'a>(&'a mut Lines, u32);

impl Terrain for Counted<'_> {
    fn floor(&mut self, from: DVec2, depth: f64) -> Option<Surface> {
        self.1 += 1;
        self.0.floor(from, depth)
    }

    fn wall(&mut self, from: DVec2, to: DVec2) -> Option<Surface> {
        self.1 += 1;
        self.0.wall(from, to)
    }
}

/// Returns the rays that the tick took.
fn tick(level: &mut Level, is_fixed: bool) -> u32 {
    let Level { guard, lines, targets, difficulty, .. } = level;
    let terrain = &mut Counted(lines, 0);
    guard.set_floor_is_fixed(is_fixed);
    guard.begin_step(1.0 / 60.0, 1.0, terrain);
    let world = &mut World { terrain, targets, quarry: None, difficulty: *difficulty };
    while guard.next_event(world).is_some() {}
    terrain.1
}

#[test]
fn it_walks_the_same_path_over_slopes_steps_and_up_to_walls() {
    let hill = [(-3.0, 0.0), (2.0, 0.0), (3.0, -1.0), (5.0, -1.0), (7.0, 0.0), (9.0, 0.0)];
    let step = [(-3.0, -4.0), (-3.0, 0.0), (2.0, 0.0), (2.0, -0.2), (5.0, -0.2), (5.0, -4.0)];
    for ground in [hill, step] {
        let (mut trusting, mut asking) = (Level::on(&ground), Level::on(&ground));
        for count in 0..2400 {
            tick(&mut trusting, true);
            tick(&mut asking, false);
            assert!(trusting.feet().distance(asking.feet()) < 1e-6, "tick {count}");
        }
    }
}

#[test]
fn on_level_ground_it_casts_under_one_ray_a_tick() {
    let mut level = Level::on(&[(-2.5, 0.0), (2.5, 0.0)]);
    let rays: u32 = (0..600).map(|_| tick(&mut level, true)).sum();
    assert!(rays < 600, "{rays}");
}

#[test]
fn it_soon_falls_through_a_hole_that_opens_under_it() {
    for wait in 30..45 {
        let mut level = Level::flat("sentry", "{}");
        (0..wait).for_each(|_| _ = tick(&mut level, true));
        level.lines.solid = outline(&[(3.0, 0.0), (9.0, 0.0)]);
        (0..13).for_each(|_| _ = tick(&mut level, true));
        assert!(level.feet().y > 0.0, "after {wait} ticks");
    }
}
