//! An enemy's body: from the way that it wants to go, to where it ends up.

mod jostle;

use glam::{DVec2, DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use jostle::Jostle;

use crate::combat::Figure;
use crate::controls::Controls;
use crate::ground::{Body, Obstacles, Route, Terrain, Walker};
use crate::kit::{Kit, Look};
use crate::plane::{direction, flat, level, turned_toward, turned_within};
use crate::stored::{Checked, Numbers, is_direction, is_in_level, is_unit, rare, require};

/// Radians a second.
const TURN_RATE: f64 = 12.0;
/// Seconds of getting nowhere after which it stops treading on the spot.
const STALL: f32 = 0.3;
/// It is held up while it gains less than this share of the way that it wants to.
const FAIR_HEADWAY: f64 = 0.4;
/// Seconds of headway that it loses in a narrow place before it squeezes, and the most that count.
const PATIENCE: f32 = 0.2;
const LONGEST_DELAY: f32 = 0.5;
/// Metres a second at which a flyer comes down, or rises with no move to time it by.
const CLIMB_RATE: f64 = 4.0;
/// How far below an enemy that the game leads its floor may be.
const LONGEST_DROP: f64 = 30.0;
/// How far above or below its last floor one that glides looks for the next.
const FLOOR_RANGE: f64 = 1.5;

/// A move by the game of more than this many metres gives it a new post.
const TELEPORT: f64 = 2.0;
/// One that the game moves more than this many metres up or down looks for its floor afresh.
const LIFTED: f64 = 0.3;

/// What is wanted of the body for one slice of time.
#[derive(Debug, Clone, Copy)]
pub struct Stride {
    pub velocity: DVec2,
    /// `None` leaves the clip that is playing.
    pub look: Option<Look>,
    /// Where to face, if not the way that it goes.
    pub face: Option<DVec2>,
    pub obstacles: Obstacles,
    /// The most metres to go.
    pub room: f64,
}

impl Stride {
    pub const STAND: Self = Self {
        velocity: DVec2::ZERO,
        look: None,
        face: None,
        obstacles: Obstacles::Slide,
        room: f64::INFINITY,
    };

    pub fn new(velocity: DVec2, look: Look) -> Self {
        Self { velocity, look: Some(look), ..Self::STAND }
    }

    pub fn facing(self, face: DVec2) -> Self {
        Self { face: Some(face), ..self }
    }

    pub fn at_speed(self, speed: f64) -> Self {
        Self { velocity: self.velocity.normalize_or_zero() * speed, ..self }
    }
}

/// A target, from where an enemy stands.
#[derive(Debug, Clone, Copy)]
pub struct Sight {
    pub position: DVec3,
    pub feet: DVec3,
    pub radius: f64,
    pub distance: f64,
    pub toward: DVec2,
    /// The distance at which the two touch.
    pub touch: f64,
}

/// What one enemy is: all that its state is read against.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub kit: &'a Kit,
    pub controls: &'a Controls,
}

impl Build<'_> {
    /// The room that it takes among other characters.
    pub fn radius(self) -> f64 {
        self.kit.stats().collision_radius.max(self.controls.body.radius)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Motor {
    walker: Walker,
    route: Route,
    facing: DVec2,
    /// Metres that it flies above its feet.
    #[serde(with = "rare")]
    lift: f64,
    /// Metres that a jump adds to that.
    jump: f32,
    /// Where it was put.
    post: Vec3,
    /// The way that it last tried to go, and for how long that has got it nowhere.
    intent: Vec2,
    stalled: f32,
    /// The seconds of headway that a narrow place has cost it.
    delay: f32,
    teleports: u32,
    #[serde(with = "rare")]
    jostle: Jostle,
}

impl Motor {
    pub fn new(body: &Body, position: DVec3, facing: DVec2) -> Self {
        let mut motor = Self {
            walker: Walker::new(DVec3::ZERO),
            route: Route::default(),
            facing: DVec2::Y,
            lift: 0.0,
            jump: 0.0,
            post: Vec3::ZERO,
            intent: Vec2::ZERO,
            stalled: 0.0,
            delay: 0.0,
            teleports: 0,
            jostle: Jostle::default(),
        };
        motor.place(body, position, facing);
        motor.post = motor.feet().as_vec3();
        motor
    }

    pub fn relink(&mut self, numbers: &mut dyn Numbers) {
        self.walker.relink(numbers);
    }

    pub fn check(&self) -> Checked {
        require(is_unit(self.facing) && is_direction(self.intent), "an enemy faces no way")?;
        require(is_in_level(self.soles()) && is_in_level(self.post()), "an enemy is too far off")?;
        self.walker.check().and(self.route.check()).and(self.jostle.check())
    }

    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    /// The point of the floor that it stands on, or hovers over.
    pub fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    /// The bottom of its body.
    pub fn soles(&self) -> DVec3 {
        self.feet() + DVec3::Y * self.height()
    }

    pub fn position(&self, body: &Body) -> DVec3 {
        self.feet() + DVec3::Y * (body.foot_depth + self.height())
    }

    pub fn post(&self) -> DVec3 {
        self.post.as_dvec3()
    }

    pub fn facing(&self) -> DVec2 {
        self.facing
    }

    pub fn intent(&self) -> DVec2 {
        self.intent.as_dvec2()
    }

    pub fn teleports(&self) -> u32 {
        self.teleports
    }

    pub fn is_flying(&self) -> bool {
        self.lift != 0.0
    }

    pub fn is_stalled(&self) -> bool {
        self.stalled > STALL
    }

    /// Whether it has been held up for so long that it stops making room for others.
    pub fn is_squeezing(&self) -> bool {
        self.delay > PATIENCE
    }

    pub fn sight(&self, build: Build, target: &Figure) -> Sight {
        Sight {
            feet: target.feet,
            position: target.position,
            radius: target.radius,
            distance: flat(target.position - self.feet()).length(),
            toward: direction(self.feet(), target.position, self.facing),
            touch: build.radius() + target.radius,
        }
    }

    /// Follows a move that the game made.
    pub fn place(&mut self, body: &Body, position: DVec3, facing: DVec2) {
        if position.is_finite() {
            let soles = position - DVec3::Y * body.foot_depth;
            let moved = soles - self.soles();
            if moved.length() > TELEPORT {
                self.post = soles.as_vec3();
            }
            if moved.length() > TELEPORT || moved.y.abs() > LIFTED {
                // The floor that it was above says nothing of the one that is here.
                (self.lift, self.jump) = (0.0, 0.0);
            }
            self.walker.place(position - DVec3::Y * (body.foot_depth + self.height()));
        }
        self.facing = facing.normalize_or(self.facing);
    }

    /// Goes on from wherever the game has led it, which becomes its post.
    pub fn take_over(&mut self) {
        let soles = self.soles();
        (self.lift, self.jump, self.post) = (0.0, 0.0, soles.as_vec3());
        self.walker.place(soles);
    }

    pub fn teleport(&mut self, feet: DVec3) {
        self.walker = Walker::new(feet);
        self.teleports = self.teleports.wrapping_add(1);
    }

    /// Stands as a host's enemy does, `height` metres above its `feet`.
    pub fn mirror(&mut self, feet: DVec3, height: f64, facing: DVec2, teleports: u32) {
        (self.walker, self.lift, self.jump) = (Walker::new(feet), height, 0.0);
        (self.facing, self.teleports) = (facing, teleports);
    }

    pub fn set_jostle(&mut self, jostle: Jostle) {
        self.jostle = jostle;
    }

    /// Forgets the way that it was trying to go.
    pub fn forget_intent(&mut self) {
        (self.intent, self.stalled, self.delay) = (Vec2::ZERO, 0.0, 0.0);
    }

    /// Makes the next move set off exactly as asked.
    pub fn halt(&mut self) {
        self.walker.halt();
    }

    pub fn face(&mut self, facing: DVec2) {
        self.facing = facing;
    }

    /// Turns at once, unless its turns have a limit.
    pub fn snap_to(&mut self, build: Build, facing: DVec2) {
        let fsm = &build.kit.entry().fsm;
        if fsm.turn_speed_deg.is_none() || fsm.snaps {
            self.facing = facing;
        }
    }

    pub fn turn_to(&mut self, build: Build, goal: DVec2, seconds: f64) {
        self.facing = match build.kit.entry().fsm.turn_speed_deg {
            _ if goal == DVec2::ZERO => self.facing,
            Some(speed) => turned_within(self.facing, goal, speed.to_radians() * seconds),
            None => turned_toward(self.facing, goal, TURN_RATE * seconds),
        };
    }

    pub fn set_jump(&mut self, metres: f64) {
        self.jump = metres as f32;
    }

    /// Comes down from a jump that was broken off.
    pub fn land(&mut self, seconds: f64) {
        self.jump = (self.jump - (2.0 * CLIMB_RATE * seconds) as f32).max(0.0);
    }

    /// The way that the navigation mesh leads, where that is not straight at `goal`. At a link it
    /// jumps.
    pub fn detour(
        &mut self,
        build: Build,
        terrain: &mut dyn Terrain,
        goal: DVec3,
        now: f64,
    ) -> Option<DVec2> {
        if self.walker.is_jumping() {
            return Some(self.intent().normalize_or(self.facing));
        }
        let body = &build.controls.body;
        self.route.allow_links(build.kit.entry().fsm.uses_links);
        let heading = self.route.heading(terrain, body, self.walker.feet(), goal, now);
        self.walker.set_on_path(self.route.has_corners());
        let heading = heading?;
        if let Some(landing) = self.route.take_jump() {
            self.walker.jump(terrain, body, landing);
            self.intent = heading.as_vec2();
        }
        Some(heading)
    }

    /// Moves and turns as `stride` asks, as far as the level and, if it `yields`, the crowd allow.
    pub fn stride(
        &mut self,
        build: Build,
        terrain: &mut dyn Terrain,
        stride: Stride,
        seconds: f64,
        yields: bool,
    ) {
        let Stride { velocity, face, obstacles, room, .. } = stride;
        let heading = velocity.normalize_or_zero();
        self.intent = heading.as_vec2();
        let jostle = if yields { self.jostle } else { Jostle::default() };
        let yielded = jostle.give_way(velocity);
        let is_jostled = yielded != velocity || jostle.push() != DVec2::ZERO;
        let before = self.feet();
        if is_jostled {
            let own = yielded.clamp_length_max(room / seconds.max(1e-9));
            self.shift(build, terrain, (own + jostle.push()) * seconds, Obstacles::Slide);
            self.walker.review_detour(terrain, &build.controls.body, heading);
        } else {
            self.shift(build, terrain, (velocity * seconds).clamp_length_max(room), obstacles);
        }

        let moved = flat(self.feet() - before);
        let is_stalled =
            moved == DVec2::ZERO && velocity != DVec2::ZERO && !self.walker.is_jumping();
        self.stalled = if is_stalled { self.stalled + seconds as f32 } else { 0.0 };
        self.note_headway(&stride, moved, seconds);
        let going = if is_jostled { heading } else { moved.normalize_or(heading) };
        self.turn_to(build, face.unwrap_or(going), seconds);
    }

    /// Open floor never counts, where a pack that is held up has only reached its target.
    fn note_headway(&mut self, stride: &Stride, moved: DVec2, seconds: f64) {
        if !matches!(stride.obstacles, Obstacles::Skirt | Obstacles::Squeeze) {
            self.delay = 0.0;
        } else if self.delay > 0.0 || self.walker.is_hindered() {
            let gained = moved.dot(stride.velocity) / stride.velocity.length_squared().max(1e-9);
            self.delay =
                (self.delay + (FAIR_HEADWAY * seconds - gained) as f32).clamp(0.0, LONGEST_DELAY);
        }
    }

    /// Moves by `offset`, unless it is rooted or the game leads it.
    pub fn shift(
        &mut self,
        build: Build,
        terrain: &mut dyn Terrain,
        offset: DVec2,
        obstacles: Obstacles,
    ) {
        let metres = offset.length();
        if metres > 1e-9 && build.controls.autonomous && !build.kit.is_rooted() {
            self.walker.advance(terrain, &build.controls.body, offset / metres, metres, obstacles);
        }
    }

    /// An attack's travel, which an obstacle ends. Returns the metres that it managed.
    pub fn dash(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        heading: DVec2,
        metres: f64,
        obstacles: Obstacles,
    ) -> f64 {
        // A leg is straight, and a dash that tracks or follows a clip is not.
        if std::mem::replace(&mut self.intent, heading.as_vec2()).dot(heading.as_vec2()) < 0.9999 {
            self.walker.halt();
        }
        self.walker.advance(terrain, body, heading, metres, obstacles)
    }

    /// Moves by `offset` whatever is in the way, keeping its height above any floor that is near.
    pub fn glide(&mut self, terrain: &mut dyn Terrain, body: &Body, offset: DVec2) {
        let (feet, range) = (self.feet() + level(offset), DVec3::Y * FLOOR_RANGE);
        let floor = terrain.ray(feet + range, feet - range, body.mask);
        self.walker = Walker::new(feet.with_y(floor.map_or(feet.y, |floor| floor.point.y)));
    }

    /// Whether it has no floor below it.
    pub fn is_over_nothing(&self, terrain: &mut dyn Terrain, body: &Body) -> bool {
        let feet = self.feet();
        !self.walker.is_settled()
            && terrain.ray(feet + DVec3::Y, feet - DVec3::Y * LONGEST_DROP, body.mask).is_none()
    }

    /// Makes ready for a dash. A body that the game leads may be anywhere above the floor.
    pub fn set_out(&mut self, controls: &Controls, terrain: &mut dyn Terrain) {
        self.walker.halt();
        if controls.autonomous {
            return;
        }
        let (body, soles) = (&controls.body, self.soles());
        let from = soles + DVec3::Y * body.height / 2.0;
        if let Some(floor) = terrain.ray(from, soles - DVec3::Y * LONGEST_DROP, body.mask) {
            (self.lift, self.jump) = (soles.y - floor.point.y, 0.0);
            self.walker = Walker::new(soles.with_y(floor.point.y));
            self.walker.keep_footing(terrain, body, 0.0);
        }
    }

    fn height(&self) -> f64 {
        self.lift + f64::from(self.jump)
    }

    /// Rides its platform, and falls if it has no floor.
    pub fn follow_the_ground(&mut self, terrain: &mut dyn Terrain, body: &Body, seconds: f64) {
        let before = self.feet();
        self.walker.ride(terrain);
        self.post += (self.feet() - before).as_vec3();
        if seconds > 0.0 {
            self.walker.keep_footing(terrain, body, seconds);
        }
    }

    /// Rises or sinks toward `height`, so as to be there `within` so many seconds if they are given.
    pub fn hover(&mut self, height: f64, within: Option<f64>, seconds: f64) {
        let gap = height - self.lift;
        if gap != 0.0 && seconds > 0.0 {
            let rate = within.map_or(CLIMB_RATE, |within| gap.abs() / within.max(seconds));
            self.lift += gap.clamp(-rate * seconds, rate * seconds);
        }
    }
}
