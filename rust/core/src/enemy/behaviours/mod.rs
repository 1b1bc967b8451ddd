//! The few verbs that every archetype is made of. A preset picks and tunes them; none knows an id.

mod approach;
mod backstep;
mod berserk;
mod burrow;
mod chase;
mod display;
mod hop;
mod idle;
mod keep_distance;
mod loaf;
mod lurk;
mod play_dead;
mod relocate;
mod spiral;
mod wait;
mod warp;

use glam::DVec2;
use rand::RngExt;

use berserk::Frenzy;
use hop::Hopping;
use keep_distance::Drift;
pub(super) use play_dead::Feint;

use super::Enemy;
use super::senses::Sight;
use crate::kit::{Look, MISSING_SEGMENT};
use crate::plane::left_of;

/// The fewest seconds between two changes of side that walls force.
const SHORTEST_CIRCLING: f64 = 0.5;

/// The parts of a move that has a clip to start, one to loop and one to end.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Segment {
    Start,
    Loop,
    End,
}

/// What the behaviours remember from one step to the next.
#[derive(Debug, Clone, Default)]
pub(super) struct Habits {
    /// Since when the target has been too near to attack.
    pub hugged_since: Option<f64>,
    /// 1 to circle to its left, -1 to its right, and 0 before it has chosen.
    side: i8,
    side_since: f64,
    side_until: f64,
    drift: Drift,
    /// When it may next change its drift. `None` before it has taken one up.
    drift_until: Option<f64>,
    hopping: Hopping,
    loaf_until: f64,
    /// When it may next relocate, burrow or warp.
    trick_at: f64,
    frenzy: Frenzy,
    has_feigned: bool,
}

impl Habits {
    /// Forgets what belongs to the activity that has just ended.
    pub fn interrupt(&mut self) {
        self.hugged_since = None;
        self.drift_until = None;
        self.hopping = Hopping::default();
    }
}

impl Enemy {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.rng.random::<f64>()
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.rng.random::<f64>() < chance
    }

    fn either_side(&mut self) -> i8 {
        if self.chance(0.5) { 1 } else { -1 }
    }

    /// The way round the target. It may change side every 1.5 to 4 s, and does at a wall.
    fn circling(&mut self, sight: &Sight) -> DVec2 {
        let is_walled_in =
            self.walker.is_blocked() && self.has_passed(self.habits.side_since + SHORTEST_CIRCLING);
        if is_walled_in || self.has_passed(self.habits.side_until) {
            if self.habits.side == 0 {
                self.habits.side = self.either_side();
            } else if is_walled_in || self.chance(0.4) {
                self.habits.side = -self.habits.side;
            }
            self.habits.side_since = self.clock;
            self.habits.side_until = self.clock + self.between(1.5, 4.0);
        }
        // It walks in straight legs, and each would otherwise take it a little farther out.
        let bend = crate::ground::leg_length(&self.controls.body) / 2.0 / sight.distance.max(1.0);
        (left_of(sight.toward) * f64::from(self.habits.side) + sight.toward * bend).normalize()
    }

    /// The clip for going along `heading`, round the target.
    fn sideways(&self, sight: &Sight, heading: DVec2, faces_target: bool) -> Look {
        let goes_left = heading.dot(left_of(sight.toward)) > 0.0;
        // One that faces the way it goes, and goes left, has the target on its right.
        if goes_left == faces_target { self.kit.poses().left } else { self.kit.poses().right }
    }
}
