//! What stays where it is and hurts: a beam, a pool, a shockwave, a mine or a late burst.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Ending, MUZZLE_HEIGHT};
use crate::attack::{ROUNDING, TargetId};
use crate::moves::ShotEnd;
use crate::moves::blow::{Striker, Volume};
use crate::moves::event_hits::TEST_PERIOD;
use crate::plane::{direction, flat, level, turned_left, turned_toward};
use crate::shape::Shape;
use crate::stored::{Checked, is_in_level, is_unit, require};
use crate::table::{Technique, TechniqueShape};

/// Feet that are this far off the floor are over a pool, a mine or a shockwave.
pub const CLEARANCE: f64 = 0.5;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Hazard {
    /// The unit vector along a beam, before its own sweep. For the rest, until they are placed,
    /// how far they lie from their origin.
    way: DVec3,
    /// The facing of a beam's caster, and the radians by which that has turned in this step.
    caster_facing: DVec2,
    turn_due: f64,
    /// Radians to the left that a beam's own sweep has it at.
    swept: f64,
    range: f64,
    /// The metres of a beam that no wall cuts off. The rest have none.
    length: f64,
    /// Seconds since it was armed.
    age: f64,
}

impl Hazard {
    pub fn new(way: DVec3, caster_facing: DVec2, range: f64) -> Self {
        Self { way, caster_facing, turn_due: 0.0, swept: 0.0, range, length: 0.0, age: 0.0 }
    }

    pub fn check(&self) -> Checked {
        let is_placed = is_in_level(self.way * self.range.max(self.length).max(1.0));
        let has_sizes = self.age >= 0.0 && self.range >= 0.0 && self.length >= 0.0;
        require(is_placed && has_sizes && is_unit(self.caster_facing), "a hazard is out of shape")
    }

    pub fn way(&self) -> DVec3 {
        level(turned_left(flat(self.way), self.swept)).with_y(self.way.y)
    }

    pub fn age(&self) -> f64 {
        self.age
    }

    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn take_offset(&mut self) -> DVec3 {
        std::mem::replace(&mut self.way, level(self.caster_facing))
    }

    pub fn turn_with(&mut self, facing: DVec2) {
        let before = std::mem::replace(&mut self.caster_facing, facing);
        self.turn_due += libm::atan2(-before.perp_dot(facing), before.dot(facing));
    }

    pub fn radius(&self, technique: &Technique, burst_radius: f64) -> f64 {
        match technique.shape {
            TechniqueShape::Burst => burst_radius,
            TechniqueShape::Shockwave => self.age * technique.speed,
            _ => technique.radius,
        }
    }

    /// The ground that it covers, and the apex of that.
    pub fn ground(
        &self,
        origin: DVec3,
        technique: &Technique,
        radius: f64,
        is_armed: bool,
    ) -> (Shape, DVec3) {
        match technique.shape {
            TechniqueShape::Beam => {
                let length = self.length * flat(self.way).length();
                (Shape::Line { length, width: 2.0 * radius }, origin - DVec3::Y * MUZZLE_HEIGHT)
            }
            TechniqueShape::Shockwave if is_armed => (front(radius, radius, technique), origin),
            TechniqueShape::Shockwave => {
                (Shape::circle(self.lifetime(technique) * technique.speed), origin)
            }
            _ => (Shape::circle(radius), origin),
        }
    }

    /// Shows where it is going to be.
    pub fn wait(&mut self, striker: &mut Striker, origin: DVec3) -> Ending {
        let (_, technique) = striker.plan.technique_of(striker.blow.source)?;
        self.turn(technique, 1.0);
        self.measure(striker, origin, technique);
        None
    }

    pub fn act(
        &mut self,
        striker: &mut Striker,
        origin: DVec3,
        target: Option<TargetId>,
        burst_radius: f64,
        seconds: f64,
    ) -> Ending {
        let Some((_, technique)) = striker.plan.technique_of(striker.blow.source) else {
            return Some((ShotEnd::Range, seconds));
        };
        let (facing, lifetime) = (self.caster_facing, self.lifetime(technique));
        let heights = Some([origin.y - CLEARANCE, origin.y + CLEARANCE]);
        let on_floor = |shape| Volume::Flat { shape, apex: origin, facing, heights };
        let patch = on_floor(Shape::circle(technique.radius));
        let (from, to) = (self.age, (self.age + seconds).min(lifetime));
        match technique.shape {
            TechniqueShape::Mine if striker.first_touched(patch).is_none() => {}
            TechniqueShape::Mine => {
                striker.blast(origin, technique.radius, origin, facing);
                return Some((ShotEnd::Contact, seconds));
            }
            TechniqueShape::Pool => {
                for pulse in pulse_at(technique, from, lifetime)..=pulse_at(technique, to, lifetime)
                {
                    striker.blow.pulse = pulse;
                    striker.touch_all(patch, origin, facing, None);
                }
            }
            TechniqueShape::Shockwave => {
                striker.touch_all(
                    on_floor(front(from * technique.speed, to * technique.speed, technique)),
                    origin,
                    facing,
                    None,
                );
            }
            TechniqueShape::Beam => self.shine(striker, origin, target, technique, to),
            TechniqueShape::Burst | TechniqueShape::Bolts => {
                striker.blast(origin, burst_radius, origin, facing);
                return Some((ShotEnd::Landed, seconds));
            }
        }
        self.age = to;
        (to >= lifetime - ROUNDING).then_some((ShotEnd::Range, seconds - (to - from)))
    }

    /// Takes a beam on to the age `to`. It is tested at fixed ages, whatever the tick rate.
    fn shine(
        &mut self,
        striker: &mut Striker,
        origin: DVec3,
        target: Option<TargetId>,
        technique: &Technique,
        to: f64,
    ) {
        let lifetime = self.lifetime(technique);
        let goal = target.and_then(|id| striker.world.targets.figure(id)).map(|target| target.feet);
        let tests =
            (self.age / TEST_PERIOD - 1e-6).ceil() as u32..=(to / TEST_PERIOD + 1e-6) as u32;
        for age in
            tests.map(|test| f64::from(test) * TEST_PERIOD).chain((to >= lifetime).then_some(to))
        {
            let (seconds, heading) =
                ((age - self.age).max(0.0), flat(self.way).normalize_or(DVec2::Y));
            if let Some(goal) = goal.filter(|_| technique.homing_deg > 0.0) {
                let turned = turned_toward(
                    heading,
                    direction(origin, goal, heading),
                    technique.homing_deg.to_radians() * seconds,
                );
                self.way = level(turned * flat(self.way).length()).with_y(self.way.y);
            }
            let share = seconds / (to - self.age).max(ROUNDING);
            self.age += seconds;
            self.turn(technique, share.min(1.0));
            striker.blow.pulse = pulse_at(technique, age, lifetime);
            let is_planar = !striker.plan.minds_height();
            let rod = |length: f64| Volume::Rod {
                ends: [origin, origin + self.way() * length],
                radius: technique.radius,
                is_planar,
            };
            // Most tests touch no one, and need not ask where the wall is.
            if striker.first_touched(rod(self.range)).is_some() {
                let (length, way) = (reach(striker, origin, self.way(), self.range), self.way());
                striker.touch_all(rod(length), origin, flat(way).normalize_or(DVec2::Y), None);
            }
        }
        self.measure(striker, origin, technique);
    }

    /// Makes `share` of its caster's turn, and takes the place in its own sweep that goes with its age.
    fn turn(&mut self, technique: &Technique, share: f64) {
        self.way = level(turned_left(flat(self.way), self.turn_due * share)).with_y(self.way.y);
        self.turn_due *= 1.0 - share;
        if technique.shape == TechniqueShape::Beam && technique.waves == 1 {
            self.swept = technique.turn_deg.to_radians()
                * (self.age / self.lifetime(technique).max(ROUNDING) - 0.5);
        }
    }

    fn measure(&mut self, striker: &mut Striker, origin: DVec3, technique: &Technique) {
        if technique.shape == TechniqueShape::Beam {
            self.length = reach(striker, origin, self.way(), self.range);
        }
    }

    fn lifetime(&self, technique: &Technique) -> f64 {
        technique.lifetime().unwrap_or(self.range / technique.speed)
    }
}

/// The metres along `way` to the level, or to `range`.
fn reach(striker: &mut Striker, origin: DVec3, way: DVec3, range: f64) -> f64 {
    striker
        .terrain
        .ray(origin, origin + way * range, striker.blow.mask)
        .map_or(range, |wall| origin.distance(wall.point))
}

/// The ground that a shockwave's front passes over between two radii.
fn front(from: f64, to: f64, technique: &Technique) -> Shape {
    Shape::Ring { inner: (from - technique.radius).max(0.0), outer: to + technique.radius }
}

/// The count of the pulse that `age` lies in. None begins just as the hazard ends.
fn pulse_at(technique: &Technique, age: f64, lifetime: f64) -> u32 {
    technique
        .pulse_seconds()
        .map_or(0, |pulse| ((age + ROUNDING).min(lifetime - 1e-6) / pulse) as u32)
}
