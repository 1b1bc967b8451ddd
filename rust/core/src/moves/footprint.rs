use glam::{DVec2, DVec3};

use super::Run;
use crate::HitArc;
use crate::attack::Phase;
use crate::kit::Plan;
use crate::motor::Motor;
use crate::plane::{flat, level};
use crate::shape::{Mark, Shape};
use crate::table::Kind;

/// The ground that an attack threatens: its hit shape, carried some way ahead.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Footprint {
    /// The shape that hits.
    pub arc: HitArc,
    /// Where the shape starts, on the floor.
    pub apex: DVec3,
    /// The unit vector of X and Z that it is aimed along.
    pub facing: DVec2,
    /// Metres that a charge, a lunge or a shot has yet to carry it.
    pub length: f64,
    /// Whether the window is open.
    pub is_hot: bool,
}

impl Footprint {
    /// Its corners in order round it, relative to the apex, with `segments` along the rim.
    pub fn outline(&self, segments: u32) -> Vec<DVec2> {
        Mark::from(*self).outline(segments)
    }
}

impl From<Footprint> for Mark {
    fn from(Footprint { arc, apex, facing, length, is_hot }: Footprint) -> Self {
        Self { shape: Shape::Arc { arc, length }, apex, facing, is_hot, slope: 0.0 }
    }
}

impl Run {
    /// What the kind of `plan` threatens, from the telegraph until the window closes.
    pub fn footprint(&self, plan: &Plan, motor: &Motor) -> Option<Footprint> {
        let phase = self.playhead.phase();
        if phase == Phase::Recovery || self.has_delivered || plan.attack().kind == Kind::None {
            return None;
        }
        let (kind, to_aim) = (plan.attack().kind, flat(self.aim - motor.feet()));
        let is_measured = self.is_aimed || (phase == Phase::Windup && kind != Kind::Leap);
        let is_own = self.travel.style().is_none();
        let travel =
            if is_measured && is_own { self.travel.metres } else { plan.travel(to_aim.length()) };
        let (offset, length) = match kind {
            _ if plan.technique().is_some() => (DVec2::ZERO, plan.shot_range().unwrap_or(0.0)),
            Kind::Lob => (to_aim, 0.0),
            Kind::Leap => (to_aim.normalize_or_zero() * travel, 0.0),
            _ => (DVec2::ZERO, plan.shot_range().unwrap_or(travel)),
        };
        Some(Footprint {
            arc: plan.arc(),
            apex: motor.feet() + self.hit_offset(motor) + level(offset),
            facing: if phase == Phase::Telegraph || !is_own {
                motor.facing()
            } else {
                self.travel.heading
            },
            length,
            is_hot: phase == Phase::Active && (self.is_aimed || plan.attack().events.is_empty()),
        })
    }
}
