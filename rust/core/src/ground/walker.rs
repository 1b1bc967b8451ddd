mod saving;

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::air::{Fall, Jump};
use super::floor::{STEP_HEIGHT, brink, floor_near, half_span, on_plane, step_height, support};
use super::opening::nearest_side;
use super::survey::{Landing, leg_length, survey};
use super::{Body, Cylinder, SKIN, Surface, Terrain};
use crate::plane::{direction, flat, left_of, turned_left};
use crate::stored::rare;

/// Less than this many metres is rounding, and worth no leg of its own.
const ROUNDING: f64 = 1e-10;
/// Seconds after which the floor, or whatever blocked the way, is asked about again.
const TRUST: f64 = 0.25;
/// A leg is given up for a heading more than about 30° off it, but not in its first 0.1 s.
const SAME_HEADING: f64 = 0.87;
const SHORTEST_LEG: f32 = 0.1;
/// A leg that gains less than this share of its length is as good as blocked.
const WORTHWHILE: f64 = 0.5;
/// One that gains this share has only brushed a wall.
const BRUSHING: f64 = 0.9;
/// How many free legs end a detour.
const DETOUR_MEMORY: u8 = 4;
/// The cosine of the angle within which it walks straight at a character.
const HEAD_ON: f64 = 0.999;
/// How far above or below the end of a navigation link its floor may be.
const LINK_HEIGHT: f64 = 1.5;

/// What to do about something in the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacles {
    /// Stop at a wall or a ledge, and pass through characters, as a charge does.
    Stop,
    /// Stop at a solid character too, as a lunge does.
    Collide,
    /// Slide along a wall or a solid character, and stop at a ledge.
    Slide,
    /// Follow it to one side until the way is free.
    Skirt,
    /// As `Skirt`, but through characters.
    Squeeze,
}

impl Obstacles {
    fn deflect(self) -> bool {
        !matches!(self, Self::Stop | Self::Collide)
    }

    fn include_characters(self) -> bool {
        !matches!(self, Self::Stop | Self::Squeeze)
    }
}

/// Keeps one enemy on the floor and out of walls.
///
/// It clears a short leg with the level and then walks it without asking again, so what it costs
/// follows the distance covered and not the tick rate.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Walker {
    feet: DVec3,
    footing: Footing,
    leg: Option<Leg>,
    /// Seconds since the floor was last seen.
    unchecked: f64,
    /// 1 to skirt obstacles on the left, -1 on the right.
    detour_side: i8,
    detour_legs: u8,
    /// Its heading comes from the navigation mesh.
    is_on_path: bool,
    last_step: LastStep,
    /// How far the game has moved it since the last step.
    #[serde(with = "rare")]
    nudge: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum LastStep {
    None,
    Free,
    MetCharacter,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Footing {
    /// The floor that was last seen, which is near the end of the last leg.
    On(#[serde(with = "saving")] Surface),
    Falling(Fall),
    Jumping(Jump),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Leg {
    heading: Vec2,
    /// The motion for each metre asked for. Sliding along a wall makes it shorter than 1.
    motion: DVec3,
    metres_left: f64,
    ends_blocked: bool,
    /// A wall or a ledge has bent or ended it.
    is_hindered: bool,
    age: f32,
}

impl Walker {
    pub fn new(feet: DVec3) -> Self {
        Self {
            feet,
            footing: Footing::Falling(Fall::new(feet.y, false)),
            leg: None,
            unchecked: 0.0,
            detour_side: 1,
            detour_legs: 0,
            is_on_path: false,
            last_step: LastStep::None,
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

    /// Whether it is on its way across a navigation link.
    pub fn is_jumping(&self) -> bool {
        matches!(self.footing, Footing::Jumping(_))
    }

    /// Whether it has fallen out of the level.
    pub fn is_lost(&self) -> bool {
        matches!(self.footing, Footing::Falling(fall) if fall.is_lost)
    }

    /// Whether its last attempt to move met something.
    pub fn is_blocked(&self) -> bool {
        self.leg.is_some_and(|leg| {
            leg.ends_blocked || leg.motion.length_squared() < WORTHWHILE * WORTHWHILE
        })
    }

    /// Whether a wall, a ledge or a character kept its last attempt to move from going as asked.
    pub fn is_hindered(&self) -> bool {
        self.leg.map_or(self.last_step == LastStep::MetCharacter, |leg| leg.is_hindered)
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

    pub fn set_on_path(&mut self, is_on_path: bool) {
        self.is_on_path = is_on_path;
    }

    /// Forgets the leg, so that the next move sets off exactly as asked.
    pub fn halt(&mut self) {
        self.leg = None;
    }

    /// Ends a detour if a leg along `heading` would now do. It is for one whom others have just
    /// steered, perhaps past the gap that it was looking for.
    pub fn review_detour(&mut self, terrain: &mut dyn Terrain, body: &Body, heading: DVec2) {
        if let Footing::On(floor) = self.footing
            && self.is_on_detour()
            && self.leg.is_some_and(|leg| leg.age == 0.0)
            && let start = (Surface { point: self.feet, ..floor })
            && let Some(landing) = survey(terrain, body, &start, heading, true)
            && flat(landing.floor.point - self.feet).dot(heading) >= WORTHWHILE * leg_length(body)
        {
            self.detour_legs = 0;
        }
    }

    /// Sets off through the air, if it stands and there is a floor at `landing`.
    pub fn jump(&mut self, terrain: &mut dyn Terrain, body: &Body, landing: DVec3) {
        if let Footing::On(_) = self.footing
            && let Some(floor) = floor_near(terrain, body, landing, LINK_HEIGHT)
        {
            (self.footing, self.leg) = (Footing::Jumping(Jump::new(self.feet, floor.point)), None);
        }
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
        match &mut self.footing {
            Footing::Falling(fall) => {
                if let Some(floor) = fall.advance(terrain, body, &mut self.feet, seconds) {
                    self.stand_on(floor);
                    self.unchecked = TRUST * self.scatter();
                }
            }
            Footing::Jumping(jump) => {
                self.feet = jump.advance(seconds);
                if jump.is_over() {
                    self.lose_footing();
                }
            }
            // A walker sees the floor with each leg, so it is given a leg's time to do so.
            Footing::On(_)
                if self.unchecked < if self.leg.is_some() { 2.0 * TRUST } else { TRUST } => {}
            &mut Footing::On(known) => match self.floor_now(terrain, body, &known) {
                Some(floor) => self.stand_on(floor),
                None => self.lose_footing(),
            },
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
        let character = obstacles
            .include_characters()
            .then(|| terrain.character_near(body, self.feet, metres + 2.0 * SKIN));
        let Some(character) = character.flatten() else {
            return self.walk(terrain, body, heading, metres, obstacles, None);
        };
        let moved = self.walk(terrain, body, heading, metres, obstacles, Some(&character));
        if metres - moved <= ROUNDING || self.leg.is_some() || !obstacles.deflect() {
            return moved;
        }
        let toward = direction(self.feet, character.base, heading);
        // It has arrived, if that is whom it was making for.
        if toward.dot(heading) > HEAD_ON {
            return moved;
        }
        let side = left_of(toward);
        let side = side * side.dot(heading).signum();
        moved + self.walk(terrain, body, side, metres - moved, obstacles, Some(&character))
    }

    /// As `advance`, but at `character` it stops and gives up its leg.
    fn walk(
        &mut self,
        terrain: &mut dyn Terrain,
        body: &Body,
        heading: DVec2,
        metres: f64,
        obstacles: Obstacles,
        character: Option<&Cylinder>,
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
            let wanted = left.min(leg.metres_left);
            let step = character.map_or(wanted, |character| {
                wanted.min(room_before(character, body, self.feet, flat(leg.motion)))
            });
            self.feet += leg.motion * step;
            leg.metres_left -= step;
            left -= step;
            if step < wanted {
                (self.leg, self.last_step) = (None, LastStep::MetCharacter);
                break;
            }
            self.last_step = self.last_step.min(LastStep::Free);
            self.leg = Some(leg);
        }
        metres - left
    }

    /// What holds it up where it stands, given the floor that it last saw.
    fn floor_now(
        &self,
        terrain: &mut dyn Terrain,
        body: &Body,
        known: &Surface,
    ) -> Option<Surface> {
        let (here, step) = (Surface { point: self.feet, ..*known }, step_height(body));
        let under = floor_near(terrain, body, self.feet, step + SKIN);
        support(terrain, body, &here, under).or_else(|| brink(terrain, body, &here)).or_else(|| {
            // A leg may cut the corner of a pit, so where it led counts as support too.
            let is_near = flat(known.point - self.feet).length() < 2.0 * half_span(body) + 0.1;
            let under = floor_near(terrain, body, known.point, step).filter(|_| is_near);
            under.or_else(|| brink(terrain, body, known).filter(|_| is_near))
        })
    }

    fn lose_footing(&mut self) {
        let footing = Footing::Falling(Fall::new(self.feet.y, true));
        *self = Self { footing, ..Self::new(self.feet) };
    }

    /// From 0 to 1, by where it stands. It keeps a wave that was spawned together from asking the
    /// level all on the same ticks.
    fn scatter(&self) -> f64 {
        (self.feet.x * 0.754_877_666 + self.feet.z * 0.569_840_291).rem_euclid(1.0).min(0.99)
    }

    fn stand_on(&mut self, floor: Surface) {
        // The engine's answers are rounded, and must not make a standing enemy move.
        let height = on_plane(&floor, self.feet).y;
        if (self.feet.y - height).abs() > 1e-4 {
            self.feet.y = height;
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
        let direct = survey(terrain, body, start, heading, obstacles.deflect());
        let landing = match obstacles {
            Obstacles::Skirt | Obstacles::Squeeze => {
                self.skirt(terrain, body, start, heading, direct)
            }
            _ => direct,
        };
        let Some(landing) = landing else {
            return Leg {
                heading: heading.as_vec2(),
                motion: DVec3::ZERO,
                metres_left: 0.0,
                ends_blocked: true,
                is_hindered: true,
                age: 0.0,
            };
        };
        self.footing = Footing::On(Surface { point: landing.seen, ..landing.floor });
        self.unchecked = 0.0;
        let offset = landing.floor.point - self.feet;
        let metres = if landing.stopped { flat(offset).length() } else { leg_length(body) };
        let is_first = std::mem::replace(&mut self.last_step, LastStep::Free) == LastStep::None;
        let is_cut_short = is_first && obstacles.deflect();
        Leg {
            heading: heading.as_vec2(),
            motion: offset / metres.max(1e-9),
            metres_left: if is_cut_short { metres * (1.0 - self.scatter()) } else { metres },
            ends_blocked: landing.stopped,
            is_hindered: landing.touched || self.is_on_detour(),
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
            // A path that runs along a wall is right, whichever side a detour had taken.
            if !landing.touched || (self.is_on_path && gain(landing, heading) >= BRUSHING) {
                self.detour_legs = self.detour_legs.saturating_sub(1);
                return direct;
            }
            if self.detour_legs == 0 && drift.abs() > 1e-4 {
                self.detour_side = drift.signum() as i8;
            }
            if gain(landing, heading) >= WORTHWHILE && drift * f64::from(self.detour_side) >= 0.0 {
                return direct;
            }
            let refused = heading * leg_length(body) - flat(landing.floor.point - start.point);
            if let Some(into) =
                refused.try_normalize().filter(|_| self.detour_legs == 0 && !self.is_on_path)
            {
                self.detour_side = nearest_side(terrain, body, start.point, into, self.detour_side);
            }
        }
        self.detour_legs = DETOUR_MEMORY;
        // A path cuts corners that a wide body cannot. The least turn to either side leads back to
        // it: any turn at a ledge, which the mesh knows of, but only a slight one at a wall.
        let turns: &[f64] = match direct {
            _ if !self.is_on_path => &[],
            None => &[0.5, 1.0, 1.5, 2.0],
            Some(_) => &[0.5],
        };
        let sides = [self.detour_side, -self.detour_side];
        for (eighths, side) in turns.iter().flat_map(|turn| sides.map(|side| (turn, side))) {
            let aside = turned_left(heading, f64::from(side) * FRAC_PI_4 * eighths);
            let landing = survey(terrain, body, start, aside, true);
            if landing.as_ref().is_some_and(|landing| gain(landing, aside) >= BRUSHING) {
                self.detour_side = side;
                return landing;
            }
        }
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

/// How many times `motion` takes `body` from `feet` to just short of touching `character`.
fn room_before(character: &Cylinder, body: &Body, feet: DVec3, motion: DVec2) -> f64 {
    let (offset, touch) = (flat(character.base - feet), character.radius + body.radius + SKIN);
    let (closing, speed_squared) = (offset.dot(motion), motion.length_squared());
    let discriminant =
        closing * closing - speed_squared * (offset.length_squared() - touch * touch);
    // The first is rounding, for one that goes round the character.
    if closing <= 1e-4 || discriminant <= 0.0 {
        return f64::INFINITY;
    }
    ((closing - discriminant.sqrt()) / speed_squared).max(0.0)
}
