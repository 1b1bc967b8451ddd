//! From the way that a behaviour wants to go, to where the body ends up.

use glam::{DVec2, DVec3};

use super::behaviours::{Feint, Segment};
use super::{Activity, Enemy, State};
use crate::fight::Jostle;
use crate::ground::{Obstacles, Terrain, Walker};
use crate::kit::Look;
use crate::plane::{flat, turned_toward};

/// Radians a second.
const TURN_RATE: f64 = 12.0;
/// Seconds of getting nowhere after which it stops treading on the spot.
const STALL: f32 = 0.3;
/// Metres a second at which a flyer comes down, or rises with no display to time it by.
const CLIMB_RATE: f64 = 4.0;
/// How far below an enemy that the game leads its floor may be.
const LONGEST_DROP: f64 = 30.0;

/// What a behaviour wants of the body for one slice.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stride {
    pub velocity: DVec2,
    pub look: Look,
    /// Where to face, if not the way that it goes.
    pub face: Option<DVec2>,
    pub obstacles: Obstacles,
    /// The most metres to go.
    pub room: f64,
}

impl Stride {
    pub fn new(velocity: DVec2, look: Look) -> Self {
        Self { velocity, look, face: None, obstacles: Obstacles::Slide, room: f64::INFINITY }
    }

    pub fn facing(self, face: DVec2) -> Self {
        Self { face: Some(face), ..self }
    }
}

impl Enemy {
    pub(crate) fn place(&mut self, position: DVec3, facing: DVec2) {
        if position.is_finite() {
            self.walker.place(position - DVec3::Y * (self.controls.body.foot_depth + self.lift));
        }
        self.facing = facing.normalize_or(self.facing);
    }

    /// The room that it takes among other characters.
    pub(crate) fn radius(&self) -> f64 {
        self.kit.stats().collision_radius.max(self.controls.body.radius)
    }

    pub(crate) fn intent(&self) -> DVec2 {
        self.intent.as_dvec2()
    }

    pub(crate) fn takes_room(&self) -> bool {
        self.controls.present
            && !matches!(
                self.activity,
                Activity::Dormant
                    | Activity::Burrow(Segment::Loop)
                    | Activity::Dying
                    | Activity::Dead
            )
    }

    pub(crate) fn can_be_jostled(&self) -> bool {
        use Activity::*;
        matches!(
            self.activity,
            Stroll(_) | Chase | Loaf(_) | Relocate(Segment::Loop) | Feint(self::Feint::Flee)
        ) && !self.kit.is_rooted()
    }

    pub(super) fn stand(&self) -> Stride {
        Stride::new(DVec2::ZERO, self.kit.poses().idle)
    }

    /// Moves, turns and shows the clip as `stride` asks, as far as the level and the crowd allow.
    pub(super) fn stride(&mut self, terrain: &mut dyn Terrain, stride: Stride, seconds: f64) {
        let Stride { velocity, look, face, obstacles, room } = stride;
        let heading = velocity.normalize_or_zero();
        self.intent = heading.as_vec2();
        // Whoever holds the turn shoulders through those who wait.
        let jostle = if self.holds_turn() { Jostle::default() } else { self.jostle };
        let yielded = jostle.give_way(velocity);
        let is_jostled = yielded != velocity || jostle.push() != DVec2::ZERO;
        let before = self.feet();
        if is_jostled {
            let own = yielded.clamp_length_max(room / seconds.max(1e-9));
            self.shift(terrain, (own + jostle.push()) * seconds, Obstacles::Slide);
        } else {
            self.shift(terrain, (velocity * seconds).clamp_length_max(room), obstacles);
        }

        let moved = flat(self.feet() - before);
        let is_stalled = moved == DVec2::ZERO && velocity != DVec2::ZERO;
        self.stalled = if is_stalled { self.stalled + seconds as f32 } else { 0.0 };
        // A flyer's idle is on the ground.
        self.cue.show(if self.stalled > STALL && self.lift == 0.0 {
            self.kit.poses().idle
        } else {
            look
        });
        let going = if is_jostled { heading } else { moved.normalize_or(heading) };
        self.turn_to(face.unwrap_or(going), seconds);
    }

    pub(super) fn shift(&mut self, terrain: &mut dyn Terrain, offset: DVec2, obstacles: Obstacles) {
        let metres = offset.length();
        if metres > 1e-9 && self.controls.autonomous && !self.kit.is_rooted() {
            self.walker.advance(terrain, &self.controls.body, offset / metres, metres, obstacles);
        }
    }

    pub(super) fn turn_to(&mut self, goal: DVec2, seconds: f64) {
        if goal != DVec2::ZERO {
            self.facing = turned_toward(self.facing, goal, TURN_RATE * seconds);
        }
    }

    /// Rides, falls and hovers.
    pub(super) fn follow_the_ground(&mut self, terrain: &mut dyn Terrain, seconds: f64) {
        self.walker.ride(terrain);
        if seconds == 0.0 {
            return;
        }
        self.walker.keep_footing(terrain, &self.controls.body, seconds);
        let flies = self.senses.is_roused && self.state() != State::Dead;
        let gap = if flies { self.kit.entry().fsm.hover_height } else { 0.0 } - self.lift;
        if gap != 0.0 {
            let rate = match self.activity {
                Activity::Display => gap.abs() / (self.until - self.clock).max(seconds),
                _ => CLIMB_RATE,
            };
            self.lift += gap.clamp(-rate * seconds, rate * seconds);
        }
    }

    /// Makes ready for an attack's travel. A body that the game leads may be anywhere above the floor.
    pub(super) fn set_out(&mut self, terrain: &mut dyn Terrain) {
        self.walker.halt();
        if self.controls.autonomous {
            return;
        }
        let (body, soles) = (self.controls.body, self.feet() + DVec3::Y * self.lift);
        let floor = terrain.ray(
            soles + DVec3::Y * body.height / 2.0,
            soles - DVec3::Y * LONGEST_DROP,
            body.mask,
        );
        if let Some(floor) = floor {
            self.lift = soles.y - floor.point.y;
            self.walker = Walker::new(soles.with_y(floor.point.y));
            self.walker.keep_footing(terrain, &body, 0.0);
        }
    }
}
