//! A shot that flies by itself: straight on, or in short straight legs if it curves.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Ending, MUZZLE_HEIGHT, SHORT_OF_A_WALL};
use crate::HitArc;
use crate::attack::{ROUNDING, TargetId};
use crate::moves::ShotEnd;
use crate::moves::blow::{Striker, Volume};
use crate::moves::cast::aim_point;
use crate::plane::{flat, level, turned_toward};
use crate::shape::Shape;
use crate::stored::{Checked, endless, is_in_level, require};
use crate::table::{Aim, Technique};

/// Metres of its path that one ray clears.
const LOOK_AHEAD: f64 = 1.0;
/// Seconds between two changes of a curving bolt's course. So its path is the same at any tick rate.
const LEG_SECONDS: f64 = 1.0 / 30.0;
/// Seconds after which even the slowest curving bolt ends.
const LONGEST_FLIGHT: f64 = 60.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bolt {
    /// The start of its leg, and the unit vector along it.
    from: DVec3,
    way: DVec3,
    speed: f64,
    radius: f64,
    /// Metres along the leg: where it is, where the leg ends, and how far it is known to be free.
    progress: f64,
    leg_length: f64,
    cleared: f64,
    meets_wall: bool,
    /// What is left after this leg: metres along the ground, and seconds.
    #[serde(with = "endless")]
    range_left: f64,
    #[serde(with = "endless")]
    seconds_left: f64,
    pierces_left: u32,
}

impl Bolt {
    pub fn new(
        from: DVec3,
        way: DVec3,
        speed: f64,
        radius: f64,
        range: f64,
        technique: Option<&Technique>,
    ) -> Self {
        let lifetime = technique.and_then(Technique::lifetime);
        let curves = technique
            .is_some_and(|it| it.gravity != 0.0 || it.acceleration != 0.0 || it.homing_deg > 0.0);
        // What is thrown flies until it comes down.
        let is_unbounded = lifetime.is_some() || technique.is_some_and(|it| it.gravity > 0.0);
        let mut bolt = Self {
            from,
            way,
            speed,
            radius,
            progress: 0.0,
            leg_length: 0.0,
            cleared: 0.0,
            meets_wall: false,
            range_left: if is_unbounded { f64::INFINITY } else { range },
            seconds_left: lifetime.unwrap_or(if curves { LONGEST_FLIGHT } else { f64::INFINITY }),
            pierces_left: technique.map_or(0, |technique| technique.pierce),
        };
        // A leg of no length has its course set before it sets off.
        bolt.begin_leg(if curves { 0.0 } else { f64::INFINITY });
        bolt
    }

    pub fn check(&self) -> Checked {
        let lengths = [self.radius, self.progress, self.leg_length, self.cleared];
        let flies = self.speed > 0.0 && (self.way.length() - 1.0).abs() < 0.01;
        let is_possible = flies && is_in_level(self.from) && lengths.iter().all(|&it| it >= 0.0);
        require(is_possible, "a bolt flies nowhere")
    }

    pub fn position(&self) -> DVec3 {
        self.point_at(self.progress)
    }

    pub fn velocity(&self) -> DVec3 {
        self.way * self.speed
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Where it would end if it went straight on.
    pub fn end(&self) -> DVec3 {
        self.point_at(
            self.leg_length + self.range_left.min(self.seconds_left.min(1.0) * self.speed),
        )
    }

    pub fn start_at(&mut self, point: DVec3) -> DVec3 {
        self.from = point;
        point
    }

    pub fn fly(
        &mut self,
        striker: &mut Striker,
        origin: DVec3,
        target: Option<TargetId>,
        mut seconds: f64,
    ) -> Ending {
        loop {
            let (start, wanted) =
                (self.progress, (self.progress + self.speed * seconds).min(self.leg_length));
            let reached = self.clear_path(striker, wanted);
            let touched = striker.first_touched(self.volume(striker, reached));
            let ground_share = self.ground_share(striker);
            self.progress =
                touched.map_or(reached, |(_, metres)| (start + metres / ground_share).min(reached));
            seconds = (seconds - (self.progress - start) / self.speed).max(0.0);
            if let Some((id, _)) = touched {
                striker.touch(id, origin, flat(self.way).normalize_or(DVec2::Y), None);
                match self.pierces_left.checked_sub(1) {
                    Some(left) => self.pierces_left = left,
                    None => return Some((ShotEnd::Contact, seconds)),
                }
            } else if reached < wanted {
                return Some((ShotEnd::Wall, seconds));
            } else if reached < self.leg_length - ROUNDING {
                return None;
            } else if !self.change_course(striker, target) {
                return Some((ShotEnd::Range, seconds));
            }
        }
    }

    /// Begins the next leg. False if it has none left.
    fn change_course(&mut self, striker: &mut Striker, target: Option<TargetId>) -> bool {
        let Some((_, technique)) = striker.plan.technique_of(striker.blow.source) else {
            return false;
        };
        // Each leg flies at the velocity of its middle, so the legs add up to the true curve.
        let seconds = if self.leg_length == 0.0 { LEG_SECONDS / 2.0 } else { LEG_SECONDS };
        self.from = self.position();
        let speed = self.speed + technique.acceleration * seconds;
        let figure = target
            .and_then(|id| striker.world.targets.figure(id))
            .filter(|_| technique.homing_deg > 0.0);
        if let Some(figure) = figure {
            let (aim, feet) = (striker.plan.attack().aim, self.from - DVec3::Y * MUZZLE_HEIGHT);
            let goal = aim_point(striker.terrain, aim, feet, self.from, &figure, striker.blow.mask)
                - self.from;
            let (angle, heading) = (
                technique.homing_deg.to_radians() * seconds,
                flat(self.way).normalize_or(DVec2::Y),
            );
            let pitch = |way: DVec3| libm::atan2(way.y, flat(way).length());
            let (sin, cos) = libm::sincos(
                pitch(self.way) + (pitch(goal) - pitch(self.way)).clamp(-angle, angle),
            );
            self.way = level(turned_toward(heading, flat(goal).normalize_or(heading), angle) * cos)
                .with_y(sin);
        }
        let velocity = self.way * speed - DVec3::Y * technique.gravity * seconds;
        let goes_on = speed > 0.0
            && velocity.length() > 1e-6
            && self.range_left > ROUNDING
            && self.seconds_left > ROUNDING;
        self.leg_length = 0.0;
        self.progress = 0.0;
        if goes_on {
            (self.way, self.speed) = velocity.normalize_and_length();
            self.begin_leg(LEG_SECONDS);
        }
        goes_on
    }

    fn begin_leg(&mut self, seconds: f64) {
        let along_ground = flat(self.way).length().max(0.1);
        self.leg_length =
            (seconds.min(self.seconds_left) * self.speed).min(self.range_left / along_ground);
        self.range_left -= self.leg_length * along_ground;
        self.seconds_left -= self.leg_length / self.speed;
        (self.progress, self.cleared, self.meets_wall) = (0.0, 0.0, false);
    }

    /// What it passes through on the way to `reached`.
    fn volume(&self, striker: &Striker, reached: f64) -> Volume {
        if striker.plan.attack().aim != Aim::Planar {
            return Volume::Rod {
                ends: [self.position(), self.point_at(reached)],
                radius: self.radius,
                is_planar: false,
            };
        }
        let length = (reached - self.progress) * self.ground_share(striker);
        let (apex, facing) =
            (self.position() - DVec3::Y * MUZZLE_HEIGHT, flat(self.way).normalize_or(DVec2::Y));
        Volume::Flat {
            shape: Shape::Arc { arc: HitArc::circle(self.radius), length },
            apex,
            facing,
            heights: None,
        }
    }

    /// The metres of its volume for each metre that it flies.
    fn ground_share(&self, striker: &Striker) -> f64 {
        if striker.plan.attack().aim == Aim::Planar && self.way.y != 0.0 {
            flat(self.way).length().max(1e-9)
        } else {
            1.0
        }
    }

    /// How much of the way to `wanted` is free of the level.
    fn clear_path(&mut self, striker: &mut Striker, wanted: f64) -> f64 {
        if !self.meets_wall && self.cleared < wanted {
            let (from, to) =
                (self.cleared, wanted.max(self.cleared + LOOK_AHEAD).min(self.leg_length));
            let start = self.point_at(from);
            let wall = striker.terrain.ray(start, self.point_at(to), striker.blow.mask);
            self.meets_wall = wall.is_some();
            self.cleared = wall
                .map_or(to, |wall| from + (start.distance(wall.point) - SHORT_OF_A_WALL).max(0.0));
        }
        wanted.min(self.cleared).max(self.progress)
    }

    fn point_at(&self, progress: f64) -> DVec3 {
        self.from + self.way * progress
    }
}
