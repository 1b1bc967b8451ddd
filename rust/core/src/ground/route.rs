use glam::{DVec2, DVec3, Vec3};

use super::{Body, Terrain};
use crate::plane::{direction, flat};

/// The fewest seconds between two searches for a path.
const SOONEST_SEARCH: f64 = 0.4;
/// The most seconds that a path is trusted, since the mesh may change.
const LATEST_SEARCH: f64 = 2.0;
/// A goal that has moved by this share of its distance needs a new path.
const GOAL_DRIFT: f64 = 0.25;

const CORNERS: usize = 3;

/// The next few corners on the way to a goal, so that paths are seldom searched for.
#[derive(Debug, Clone, Default)]
pub struct Route {
    corners: [Vec3; CORNERS],
    count: u8,
    next: u8,
    goal: Vec3,
    searched_at: Option<f32>,
}

impl Route {
    /// The way to set off from `feet` toward `goal`, or `None` to go straight.
    pub fn heading(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        feet: DVec3,
        goal: DVec3,
        now: f64,
    ) -> Option<DVec2> {
        let age = self.searched_at.map_or(f64::INFINITY, |then| now - f64::from(then));
        let drifted = self.goal.as_dvec3().distance_squared(goal)
            > feet.distance_squared(goal) * GOAL_DRIFT * GOAL_DRIFT;
        let ran_out = usize::from(self.next) == CORNERS;
        if ran_out || age > LATEST_SEARCH || (drifted && age > SOONEST_SEARCH) {
            let mut corners = [DVec3::ZERO; CORNERS];
            self.count = terrain.corners(feet, goal, &mut corners).min(CORNERS) as u8;
            self.corners = corners.map(|corner| corner.as_vec3());
            (self.next, self.goal, self.searched_at) = (0, goal.as_vec3(), Some(now as f32));
        }
        // A body wider than the mesh was baked for cannot get right up to a corner.
        let reached = (body.radius - 0.15).max(0.35);
        while self.next < self.count {
            let corner = self.corners[usize::from(self.next)].as_dvec3();
            if flat(corner - feet).length() > reached {
                return Some(direction(feet, corner, DVec2::Y));
            }
            self.next += 1;
        }
        // Three corners within reach would be searched for again on every tick.
        if age < SOONEST_SEARCH {
            (self.next, self.count) = (0, 0);
        }
        None
    }
}
