use glam::{DVec2, DVec3};

use super::Run;
use crate::HitArc;
use crate::attack::Phase;
use crate::kit::Plan;
use crate::motor::Motor;
use crate::plane::{flat, left_of, level};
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
        let carried = self.facing * self.length;
        // What faces forward is carried to the far end, and the rest stays at the near one.
        let is_ahead = |point: &DVec2| point.dot(self.facing) >= -1e-9;
        let rim: Vec<DVec2> = self.arc.rim(self.facing, segments).collect();
        let width = self.arc.reach * libm::sin(self.arc.half_angle_deg.min(90.0).to_radians());
        let depth = self.arc.reach * libm::cos(self.arc.half_angle_deg.min(90.0).to_radians());
        let shoulder = |side: f64| self.facing * depth + left_of(self.facing) * width * side;

        let mut outline: Vec<DVec2> =
            (self.arc.half_angle_deg < 180.0).then_some(DVec2::ZERO).into_iter().collect();
        outline.extend(rim.iter().take_while(|point| !is_ahead(point)));
        outline.extend([shoulder(-1.0), shoulder(-1.0) + carried]);
        outline.extend(rim.iter().filter(|point| is_ahead(point)).map(|point| *point + carried));
        outline.extend([shoulder(1.0) + carried, shoulder(1.0)]);
        outline.extend(
            rim.iter().skip_while(|point| !is_ahead(point)).skip_while(|point| is_ahead(point)),
        );
        outline.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-9));
        outline
    }
}

impl Run {
    /// What the kind of `plan` threatens, from the telegraph until the window closes.
    pub fn footprint(&self, plan: &Plan, motor: &Motor) -> Option<Footprint> {
        let phase = Some(self.playhead.phase()).filter(|&phase| phase != Phase::Recovery)?;
        let (kind, to_aim) = (plan.attack().kind, flat(self.aim - motor.feet()));
        let is_measured = phase == Phase::Active || (phase == Phase::Windup && kind != Kind::Leap);
        let travel = if is_measured { self.travel.metres } else { plan.travel(to_aim.length()) };
        let (offset, length) = match kind {
            _ if plan.technique().is_some() => (DVec2::ZERO, plan.shot_range().unwrap_or(0.0)),
            Kind::Lob => (to_aim, 0.0),
            Kind::Leap => (to_aim.normalize_or_zero() * travel, 0.0),
            _ => (DVec2::ZERO, plan.shot_range().unwrap_or(travel)),
        };
        Some(Footprint {
            arc: plan.arc(),
            apex: motor.feet() + level(offset),
            facing: if phase == Phase::Telegraph { motor.facing() } else { self.travel.heading },
            length,
            is_hot: phase == Phase::Active,
        })
    }
}
