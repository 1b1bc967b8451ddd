//! Where an enemy goes while it is after no one: along its route, to a noise, and home.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Activity, Agent, Mind};
use crate::combat::State;
use crate::ground::{Obstacles, Terrain};
use crate::motor::Stride;
use crate::plane::{direction, flat, turned_left};
use crate::stored::{Checked, is_unit, require};
use crate::table::{Pace, Senses};

/// Metres within which it is at its post, at a point of its route, and at a place to search.
const AT_POST: f64 = 0.1;
const AT_POINT: f64 = 0.3;
const AT_PLACE: f64 = 1.0;
/// A place this many metres above or below is on another floor.
const STOREY: f64 = 2.0;
/// It gives a walk up after this many times what the straight way would take, and these seconds.
const ROUNDABOUT: f64 = 4.0;
const SPARE_SECONDS: f64 = 4.0;
/// Radians to either side that it turns as it looks about.
const SWEEP: f64 = 1.9;
/// The most seconds that it takes to face as it did at its post.
const LONGEST_TURN: f64 = 4.0;

/// What an idle enemy is about, other than standing or wandering.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    /// It walks its route.
    Patrolling,
    /// It goes to a noise, or to where it lost its target, and looks about there.
    Searching,
    /// It goes back to its post.
    Returning,
}

impl Errand {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Patrolling => "patrolling",
            Self::Searching => "searching",
            Self::Returning => "returning",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Errands {
    /// It goes round if the last point is the first, and otherwise to and fro. Like a kit, it is the
    /// game's to give.
    #[serde(skip)]
    pub route: Vec<DVec3>,
    next: usize,
    is_going_back: bool,
    /// How it faced as it last left its post.
    post_facing: Option<DVec2>,
    /// The walk is over, and what it does there has begun.
    has_arrived: bool,
    arrived_at: f64,
}

impl Errands {
    pub fn check(&self) -> Checked {
        require(self.post_facing.is_none_or(is_unit), "an enemy faced no way at its post")
    }

    /// Makes for the next point. True if that turns it back.
    fn pass_point(&mut self) -> bool {
        let last = self.route.len() - 1;
        if last > 0 && self.route[0].distance(self.route[last]) <= AT_POINT {
            self.next = self.next % last + 1;
            return false;
        }
        let turns = self.next == if self.is_going_back { 0 } else { last };
        self.is_going_back ^= turns;
        self.next =
            if self.is_going_back { self.next.saturating_sub(1) } else { last.min(self.next + 1) };
        turns
    }
}

impl Mind {
    pub fn errand(&self) -> Option<Errand> {
        match self.activity {
            Activity::Patrol => Some(Errand::Patrolling),
            Activity::Search => Some(Errand::Searching),
            Activity::Return => Some(Errand::Returning),
            _ => None,
        }
    }

    pub fn route(&self) -> &[DVec3] {
        self.record.as_ref().map_or(&[], |record| &record.errands.route)
    }

    /// Where its errand takes it, or where it last knew a target that it has lost to be.
    pub fn destination(&self, post: DVec3) -> Option<DVec3> {
        let record = self.record.as_ref()?;
        match self.activity {
            Activity::Patrol => record.errands.route.get(record.errands.next).copied(),
            Activity::Return => Some(post),
            Activity::Search => Some(record.lookout.place),
            Activity::Chase => record.lookout.is_lost.then_some(record.lookout.place),
            _ => None,
        }
    }

    /// Whether a noise or an ally's call would move it. One that lurks or sleeps keeps still.
    pub fn is_listening(&self) -> bool {
        self.activity == Activity::Stroll || self.errand().is_some()
    }
}

impl Agent<'_> {
    /// The same route again changes nothing.
    pub fn set_route(&mut self, route: &[DVec3]) {
        if self.mind.route() != route {
            let errands = &mut self.mind.record_mut().errands;
            (errands.route, errands.next, errands.is_going_back) = (route.to_vec(), 0, false);
            if matches!(
                self.mind.activity,
                Activity::Stroll | Activity::Lurk | Activity::Patrol | Activity::Return
            ) {
                self.rest();
            }
        }
    }

    /// Takes back the route that it had before a save was loaded.
    pub fn keep_route(&mut self, route: Vec<DVec3>) {
        if !route.is_empty() {
            self.mind.record_mut().errands.route = route;
            if self.mind.activity == Activity::Stroll && !self.kit.is_rooted() {
                self.rest();
            }
        }
    }

    pub fn search(&mut self, place: DVec3) {
        self.mind.record_mut().lookout.place = place;
        self.set_out(Activity::Search);
    }

    /// Takes up its route at the nearest point, or starts for its post. False if it has no need to.
    pub(super) fn go_back(&mut self) -> bool {
        let (motor, fsm) = (&self.me.motor, &self.kit.entry().fsm);
        let distances = self.mind.route().iter().map(|it| it.distance_squared(motor.feet()));
        let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((nearest, _)) = nearest.filter(|_| !self.kit.is_rooted()) {
            self.mind.record_mut().errands.next = nearest;
            self.set_out(Activity::Patrol);
            return true;
        }
        let has_left = self.mind.record.as_ref().is_some_and(|it| it.errands.post_facing.is_some());
        let returns = fsm.returns_home && has_left;
        if returns {
            self.set_out(Activity::Return);
        }
        returns
    }

    /// It is about to take up `next`.
    pub(super) fn note_leaving_post(&mut self, next: Activity) {
        let stays =
            matches!(next, Activity::Stroll | Activity::Lurk | Activity::Dormant | Activity::Led);
        let is_fidget = next == Activity::Busy(State::Idle);
        if self.kit.entry().fsm.returns_home && !stays && !is_fidget {
            let facing = self.me.motor.facing();
            self.mind.record_mut().errands.post_facing.get_or_insert(facing);
        }
    }

    pub(super) fn run_errand(&mut self, terrain: &mut dyn Terrain, seconds: f64, is_over: bool) {
        let Some((errand, place)) =
            self.mind.errand().zip(self.mind.destination(self.me.motor.post()))
        else {
            return self.rest();
        };
        if self.mind.record_mut().errands.has_arrived {
            return self.linger(terrain, errand, seconds, is_over);
        }
        let within = match errand {
            Errand::Patrolling => AT_POINT,
            Errand::Searching => AT_PLACE,
            Errand::Returning => AT_POST,
        };
        let is_there = self.walk_to(terrain, place, Pace::Slow, within, seconds);
        // A stone may have landed where no one can stand.
        if is_there || is_over || (errand == Errand::Searching && self.me.motor.is_stalled()) {
            self.arrive(errand, place);
        }
    }

    /// True once it is `within` so many metres of `place`, or if it is rooted.
    pub(super) fn walk_to(
        &mut self,
        terrain: &mut dyn Terrain,
        place: DVec3,
        pace: Pace,
        within: f64,
        seconds: f64,
    ) -> bool {
        let (motor, poses) = (&self.me.motor, self.kit.poses());
        let (offset, toward) =
            (place - motor.feet(), direction(motor.feet(), place, motor.facing()));
        let is_near = flat(offset).length() <= within;
        let is_done = self.kit.is_rooted() || (is_near && offset.y.abs() < STOREY);
        let (build, now) = (self.build(), self.now());
        let detour = (!is_done).then(|| self.me.motor.detour(build, terrain, place, now)).flatten();
        if is_done || (is_near && detour.is_none()) {
            // Its clip is left, since it may be going straight on.
            let look = (self.mind.activity != Activity::Patrol).then_some(poses.idle);
            let face = self.kit.is_rooted().then_some(toward);
            self.stride(terrain, Stride { look, face, ..Stride::STAND }, seconds);
            return true;
        }
        let look = if pace == Pace::Fast { poses.run } else { poses.walk };
        let stride = Stride::new(detour.unwrap_or(toward) * self.kit.speed(pace), look);
        let room = if detour.is_some() { f64::INFINITY } else { flat(offset).length() };
        self.walk(terrain, Stride { obstacles: Obstacles::Skirt, room, ..stride }, seconds);
        let offset = place - self.me.motor.feet();
        flat(offset).length() <= within && offset.y.abs() < STOREY
    }

    fn set_out(&mut self, activity: Activity) {
        self.mind.record_mut().errands.has_arrived = false;
        self.take_up(activity);
        self.allow_time_to_walk();
    }

    fn allow_time_to_walk(&mut self) {
        let motor = &self.me.motor;
        let metres =
            self.mind.destination(motor.post()).map_or(0.0, |it| it.distance(motor.feet()));
        let seconds = ROUNDABOUT * metres / self.kit.speed(Pace::Slow).max(0.1);
        self.mind.until = self.now() + seconds + SPARE_SECONDS;
    }

    fn arrive(&mut self, errand: Errand, place: DVec3) {
        let (traits, fsm) = (&self.kit.entry().traits, &self.kit.entry().fsm);
        let seconds = match errand {
            Errand::Patrolling => {
                let errands = &mut self.mind.record_mut().errands;
                // A route of one point is a post.
                match errands.pass_point() {
                    _ if errands.route.len() == 1 => f64::INFINITY,
                    true => fsm.patrol_pause,
                    false => return self.allow_time_to_walk(),
                }
            }
            Errand::Searching => {
                traits.senses.as_ref().unwrap_or(&Senses::default()).search_duration
            }
            Errand::Returning => LONGEST_TURN,
        };
        let motor = &self.me.motor;
        self.mind.heading = direction(motor.feet(), place, motor.facing());
        self.mind.until = self.now() + seconds;
        let (now, errands) = (self.now(), &mut self.mind.record_mut().errands);
        (errands.has_arrived, errands.arrived_at) = (true, now);
    }

    fn linger(&mut self, terrain: &mut dyn Terrain, errand: Errand, seconds: f64, is_over: bool) {
        let (poses, now, until) = (self.kit.poses(), self.now(), self.mind.until);
        let Errands { post_facing, arrived_at, .. } = self.mind.record_mut().errands;
        let (look, face) = match errand {
            Errand::Patrolling => (poses.idle, None),
            Errand::Searching => {
                let share = (now - arrived_at) / (until - arrived_at).max(1e-9);
                let face = turned_left(self.mind.heading, SWEEP * libm::sin(TAU * share));
                (poses.search.unwrap_or(poses.idle), Some(face))
            }
            Errand::Returning => (poses.idle, post_facing),
        };
        self.stride(terrain, Stride { face, ..Stride::new(DVec2::ZERO, look) }, seconds);
        match errand {
            Errand::Patrolling if is_over => self.set_out(Activity::Patrol),
            Errand::Searching if is_over => self.stand_down(),
            Errand::Returning if is_over || face.is_none_or(|it| it == self.me.motor.facing()) => {
                self.mind.record_mut().errands.post_facing = None;
                self.stand_down();
            }
            _ => {}
        }
    }
}
