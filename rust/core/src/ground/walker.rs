use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::survey::{Landing, STEP_HEIGHT, floor_near, leg_length, survey};
use super::{Body, Surface, Terrain};
use crate::plane::{flat, left_of, turned_left};

/// Less than this many metres is rounding, and worth no leg of its own.
const ROUNDING: f64 = 1e-10;
const GRAVITY: f64 = 20.0;
const FASTEST_FALL: f64 = 60.0;
/// Seconds after which the floor, or whatever blocked the way, is asked about again.
const TRUST: f64 = 0.25;
/// A leg is given up for a heading more than about 30° off it, but not in its first 0.1 s.
const SAME_HEADING: f64 = 0.87;
const SHORTEST_LEG: f32 = 0.1;
/// A leg that gains less than this share of its length is as good as blocked.
const WORTHWHILE: f64 = 0.5;
/// How many free legs end a detour.
const DETOUR_MEMORY: u8 = 4;

/// What to do about something in the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacles {
    /// Stop at it, as a charge does.
    Stop,
    /// Slide along a wall, and stop at a ledge.
    Slide,
    /// Follow it to one side until the way is free.
    Skirt,
}

/// Keeps one enemy on the floor and out of walls.
///
/// It clears a short leg with the level and then walks it without asking again, so what it costs
/// follows the distance covered and not the tick rate.
#[derive(Debug, Clone)]
pub struct Walker {
    feet: DVec3,
    footing: Footing,
    leg: Option<Leg>,
    /// Seconds since the floor was last seen.
    unchecked: f64,
    /// 1 to skirt obstacles on the left, -1 on the right.
    detour_side: i8,
    detour_legs: u8,
    has_set_off: bool,
    /// How far the game has moved it since the last step.
    nudge: Vec3,
}

#[derive(Debug, Clone, Copy)]
enum Footing {
    /// The floor at the end of the last leg.
    On(Surface),
    Falling(f64),
}

#[derive(Debug, Clone, Copy)]
struct Leg {
    heading: Vec2,
    /// The motion for each metre asked for. Sliding along a wall makes it shorter than 1.
    motion: DVec3,
    metres_left: f64,
    ends_blocked: bool,
    age: f32,
}

impl Walker {
    pub fn new(feet: DVec3) -> Self {
        Self {
            feet,
            footing: Footing::Falling(0.0),
            leg: None,
            unchecked: 0.0,
            detour_side: 1,
            detour_legs: 0,
            has_set_off: false,
            nudge: Vec3::ZERO,
        }
    }

    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    /// Whether it stands on something that will stay where it is.
    pub fn is_settled(&self) -> bool {
        matches!(self.footing, Footing::On(floor) if floor.platform.is_none())
    }

    /// Whether its last attempt to move met something.
    pub fn is_blocked(&self) -> bool {
        self.leg.is_some_and(|leg| {
            leg.ends_blocked || leg.motion.length_squared() < WORTHWHILE * WORTHWHILE
        })
    }

    /// Whether it is on its way round something.
    pub fn is_on_detour(&self) -> bool {
        self.detour_legs > 0
    }

    /// Follows a move that the game made. A nudge keeps what is known about the floor.
    pub fn place(&mut self, feet: DVec3) {
        self.nudge += (feet - self.feet).as_vec3();
        match self.feet.distance(feet) {
            ..0.05 => {}
            ..STEP_HEIGHT => self.leg = None,
            _ => *self = Self::new(feet),
        }
        self.feet = feet;
    }

    /// Forgets the leg, so that the next move sets off exactly as asked.
    pub fn halt(&mut self) {
        self.leg = None;
    }

    /// Moves with the platform that it stands on, unless a parent that they share has seen to that.
    pub fn ride(&mut self, terrain: &mut dyn Terrain) {
        let nudge = std::mem::take(&mut self.nudge).as_dvec3();
        if let Footing::On(Surface { platform: Some(platform), point, .. }) = &mut self.footing {
            *point = terrain.carry(*platform, *point);
            let stood = self.feet - nudge;
            let carried = terrain.carry(*platform, stood) - stood;
            let done = nudge.dot(carried) / carried.length_squared().max(f64::MIN_POSITIVE);
            self.feet += carried * (1.0 - done.clamp(0.0, 1.0));
        }
    }

    /// Lets `seconds` pass: it falls, lands, or makes sure that the floor is still there.
    pub fn keep_footing(&mut self, terrain: &mut dyn Terrain, body: &Body, seconds: f64) {
        self.unchecked += seconds;
        if let Some(leg) = &mut self.leg {
            leg.age += seconds as f32;
        }
        self.leg
            .take_if(|leg| f64::from(leg.age) > if leg.ends_blocked { TRUST } else { 2.0 * TRUST });
        match self.footing {
            Footing::Falling(speed) => self.fall(terrain, body, speed, seconds),
            // A walker sees the floor with each leg, so it is given a leg's time to do so.
            Footing::On(_)
                if self.unchecked < if self.leg.is_some() { 2.0 * TRUST } else { TRUST } => {}
            Footing::On(known) => {
                // A leg may cut the corner of a pit, so where it led counts as support too.
                let floor = floor_near(terrain, body, self.feet, STEP_HEIGHT);
                match floor.or_else(|| floor_near(terrain, body, known.point, STEP_HEIGHT)) {
                    Some(floor) => self.stand_on(floor),
                    None => *self = Self::new(self.feet),
                }
            }
        }
    }

    /// Moves up to `metres` along the unit vector `heading`. Returns how many it managed.
    pub fn advance(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        heading: DVec2,
        metres: f64,
        obstacles: Obstacles,
    ) -> f64 {
        self.leg.take_if(|leg| {
            leg.age >= SHORTEST_LEG && leg.heading.as_dvec2().dot(heading) < SAME_HEADING
        });
        let mut left = metres;
        // The bound only matters to a speed that no game means.
        for _ in 0..1024 {
            let Footing::On(floor) = self.footing else { break };
            if left <= ROUNDING {
                break;
            }
            let mut leg = match self.leg {
                Some(leg) if leg.metres_left > ROUNDING => leg,
                Some(leg) if leg.ends_blocked => break,
                _ => self.plan(
                    terrain,
                    body,
                    &Surface { point: self.feet, ..floor },
                    heading,
                    obstacles,
                ),
            };
            let step = left.min(leg.metres_left);
            self.feet += leg.motion * step;
            leg.metres_left -= step;
            left -= step;
            self.leg = Some(leg);
        }
        metres - left
    }

    fn fall(&mut self, terrain: &mut dyn Terrain, body: &Body, speed: f64, seconds: f64) {
        let faster = (speed + GRAVITY * seconds).min(FASTEST_FALL);
        let drop = (speed + faster) / 2.0 * seconds;
        // From above the waist, for a body that was placed half in the floor.
        let from = self.feet + DVec3::Y * body.height * 0.6;
        let snap = if speed == 0.0 { 0.1 } else { 0.0 };
        match terrain.ray(from, self.feet - DVec3::Y * (drop + snap), body.mask) {
            Some(floor) => {
                self.stand_on(floor);
                self.unchecked = TRUST * self.scatter();
            }
            None => {
                self.feet.y -= drop;
                self.footing = Footing::Falling(faster);
            }
        }
    }

    /// From 0 to 1, by where it stands. It keeps a wave that was spawned together from asking the
    /// level all on the same ticks.
    fn scatter(&self) -> f64 {
        (self.feet.x * 0.754_877_666 + self.feet.z * 0.569_840_291).rem_euclid(1.0).min(0.99)
    }

    fn stand_on(&mut self, floor: Surface) {
        // The engine's answers are rounded, and must not make a standing enemy move.
        if (self.feet.y - floor.point.y).abs() > 1e-4 {
            self.feet.y = floor.point.y;
        }
        self.footing = Footing::On(floor);
        self.unchecked = 0.0;
    }

    fn plan(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        start: &Surface,
        heading: DVec2,
        obstacles: Obstacles,
    ) -> Leg {
        let direct = survey(terrain, body, start, heading, obstacles != Obstacles::Stop);
        let landing = match obstacles {
            Obstacles::Skirt => self.skirt(terrain, body, start, heading, direct),
            _ => direct,
        };
        let Some(landing) = landing else {
            return Leg {
                heading: heading.as_vec2(),
                motion: DVec3::ZERO,
                metres_left: 0.0,
                ends_blocked: true,
                age: 0.0,
            };
        };
        self.footing = Footing::On(landing.floor);
        self.unchecked = 0.0;
        let offset = landing.floor.point - self.feet;
        let metres = if landing.stopped { flat(offset).length() } else { leg_length(body) };
        let is_cut_short =
            !std::mem::replace(&mut self.has_set_off, true) && obstacles != Obstacles::Stop;
        Leg {
            heading: heading.as_vec2(),
            motion: offset / metres.max(1e-9),
            metres_left: if is_cut_short { metres * (1.0 - self.scatter()) } else { metres },
            ends_blocked: landing.stopped,
            age: 0.0,
        }
    }

    /// Keeps to one side for a whole detour. Choosing afresh would dither in front of a wide wall.
    fn skirt(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        start: &Surface,
        heading: DVec2,
        direct: Option<Landing>,
    ) -> Option<Landing> {
        let gain = |landing: &Landing, along: DVec2| {
            flat(landing.floor.point - start.point).dot(along) / leg_length(body)
        };
        if let Some(landing) = &direct {
            let drift = gain(landing, left_of(heading));
            if !landing.touched {
                self.detour_legs = self.detour_legs.saturating_sub(1);
                return direct;
            }
            if self.detour_legs == 0 && drift.abs() > 0.01 {
                self.detour_side = drift.signum() as i8;
            }
            if gain(landing, heading) >= WORTHWHILE && drift * f64::from(self.detour_side) >= 0.0 {
                return direct;
            }
        }
        self.detour_legs = DETOUR_MEMORY;
        for eighths in 1..=3 {
            let aside =
                turned_left(heading, f64::from(self.detour_side) * FRAC_PI_4 * f64::from(eighths));
            let landing = survey(terrain, body, start, aside, true)
                .filter(|landing| gain(landing, aside) >= WORTHWHILE);
            if landing.is_some() {
                return landing;
            }
        }
        self.detour_side = -self.detour_side;
        None
    }
}
