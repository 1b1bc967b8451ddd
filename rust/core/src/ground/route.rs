use glam::{DVec2, DVec3};

use super::{Body, Terrain};
use crate::plane::{direction, flat};

/// The fewest seconds between two searches for a path.
const SOONEST_SEARCH: f64 = 0.4;
/// The most seconds that a path is trusted, since the mesh may change.
const LATEST_SEARCH: f64 = 2.0;
/// A goal that has moved by this share of its distance needs a new path.
const GOAL_DRIFT: f64 = 0.25;

/// The next few corners on the way to a goal, so that paths are seldom searched for.
#[derive(Debug, Clone, Default)]
pub struct Route {
    corners: [DVec3; 3],
    count: usize,
    next: usize,
    goal: DVec3,
    searched_at: Option<f64>,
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
        let age = self.searched_at.map_or(f64::INFINITY, |then| now - then);
        let drifted = self.goal.distance_squared(goal)
            > feet.distance_squared(goal) * GOAL_DRIFT * GOAL_DRIFT;
        let ran_out = self.next == self.corners.len();
        if ran_out || age > LATEST_SEARCH || (drifted && age > SOONEST_SEARCH) {
            self.count = terrain.corners(feet, goal, &mut self.corners);
            (self.next, self.goal, self.searched_at) = (0, goal, Some(now));
        }
        // A body wider than the mesh was baked for cannot get right up to a corner.
        let reached = (body.radius - 0.15).max(0.35);
        while let Some(&corner) = self.corners[..self.count].get(self.next) {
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
