//! Following a navigation mesh.

use glam::{DVec2, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::hull::Hull;
use super::{Body, Path, PathQuery, SKIN, Terrain};
use crate::plane::{direction, flat, level};
use crate::stored::{Checked, rare, require};

/// The fewest seconds between two searches for a path.
const SOONEST_SEARCH: f64 = 0.4;
/// The most seconds that a path is trusted, since the mesh may change.
const LATEST_SEARCH: f64 = 2.0;
/// A goal that has moved by this share of its distance needs a new path.
const GOAL_DRIFT: f64 = 0.25;

const CORNERS: usize = 3;

/// The next few corners on the way to a goal, so that paths are seldom searched for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Route {
    #[serde(with = "rare")]
    corners: [Vec3; CORNERS],
    count: u8,
    next: u8,
    links: Links,
    goal: Vec3,
    has_searched: bool,
    searched_at: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Links {
    #[default]
    Avoided,
    Allowed,
    /// The last two corners are the ends of one.
    Ahead,
}

impl Route {
    /// Lets later paths cross navigation links, or not.
    pub fn allow_links(&mut self, uses_links: bool) {
        if uses_links != (self.links != Links::Avoided) {
            let links = if uses_links { Links::Allowed } else { Links::Avoided };
            *self = Self { links, ..Self::default() };
        }
    }

    /// The way to set off from `feet` toward `goal`, or `None` to go straight.
    pub fn heading(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        feet: DVec3,
        goal: DVec3,
        now: f64,
    ) -> Option<DVec2> {
        let age = if self.has_searched { now - f64::from(self.searched_at) } else { f64::INFINITY };
        let drifted = self.goal.as_dvec3().distance_squared(goal)
            > feet.distance_squared(goal) * GOAL_DRIFT * GOAL_DRIFT;
        let ran_out = usize::from(self.next) == CORNERS;
        if ran_out || age > LATEST_SEARCH || (drifted && age > SOONEST_SEARCH) {
            let (layers, uses_links) = (body.navigation_layers, self.links != Links::Avoided);
            self.search(terrain, body, PathQuery { from: feet, to: goal, layers, uses_links });
            (self.has_searched, self.searched_at) = (true, now as f32);
        }
        // A body wider than the mesh was baked for cannot get right up to a corner.
        let reached = (body.radius - 0.15).max(0.35);
        while self.next < self.count {
            let corner = self.corners[usize::from(self.next)].as_dvec3();
            if flat(corner - feet).length() > reached || self.is_at_link() {
                return Some(direction(feet, corner, DVec2::Y));
            }
            self.next += 1;
        }
        // Three corners within reach would be searched for again on every tick.
        if age < SOONEST_SEARCH {
            (self.next, self.count) = (self.count.min(1), self.count.min(1));
        }
        None
    }

    /// Whether its last path had any corner, though it may be past them all.
    pub fn has_corners(&self) -> bool {
        self.count > 0
    }

    /// The far end of the link that it has come to. The next path is searched for from there.
    pub fn take_jump(&mut self) -> Option<DVec3> {
        self.is_at_link().then(|| {
            let landing = self.corners[usize::from(self.next)].as_dvec3();
            *self = Self { links: Links::Allowed, ..Self::default() };
            landing
        })
    }

    pub fn check(&self) -> Checked {
        require(self.next <= self.count && usize::from(self.count) <= CORNERS, "a path is too long")
    }

    fn is_at_link(&self) -> bool {
        self.links == Links::Ahead && self.next + 1 == self.count
    }

    fn search(&mut self, terrain: &mut dyn Terrain, body: &Body, query: PathQuery) {
        let mut corners = [DVec3::ZERO; CORNERS];
        let path = terrain.path(query, &mut corners);
        let (Path::Walk(count) | Path::EndsInJump(count)) = path;
        (self.next, self.count) = (0, count.min(CORNERS) as u8);
        if !terrain.has_heights() && path == Path::Walk(count) {
            move_off_walls(terrain, body, query, &mut corners[..count.min(CORNERS)]);
        }
        if query.uses_links {
            self.links =
                if path == Path::EndsInJump(count) { Links::Ahead } else { Links::Allowed };
        }
        self.corners = corners.map(|corner| corner.as_vec3());
        self.goal = query.to.as_vec3();
    }
}

/// Navigation that is painted on tiles turns at the very corners of walls, where no body can stand.
fn move_off_walls(terrain: &mut dyn Terrain, body: &Body, query: PathQuery, corners: &mut [DVec3]) {
    let mut before = query.from;
    for index in 0..corners.len() {
        let (corner, after) = (corners[index], corners.get(index + 1).copied().unwrap_or(query.to));
        let [from_before, from_after] =
            [before, after].map(|it| direction(it, corner, DVec2::ZERO));
        let outward = level((from_before + from_after).normalize_or_zero());
        before = corner;
        corners[index] = match Hull::rounded(body).overlap(terrain, corner + outward * SKIN) {
            None => corner,
            // What comes after the last is not known, so the path is searched for again before it.
            Some(_) if index + 1 == CORNERS => corners[index - 1],
            Some(wall) => corner + outward * wall.depth,
        };
    }
}
