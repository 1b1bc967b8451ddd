//! The ground that an attack's events are going to hit.

use glam::{DVec2, DVec3};

use super::Run;
use crate::HitArc;
use crate::kit::{Action, Kit, Plan, Source};
use crate::motor::Motor;
use crate::plane::{from_own, level};
use crate::shape::{Mark, Shape};
use crate::table::{Origin, TechniqueShape};

impl Run {
    /// A mark for its kind, and for each hit and cast that is live or still to come.
    pub fn marks(&self, kit: &Kit, motor: &Motor) -> Vec<Mark> {
        let Some(plan) = kit.plan_of(self.id()) else { return Vec::new() };
        let steps = self.playing(kit).steps.iter().skip(self.step.into());
        let ahead = steps.flat_map(|step| &step.beats).skip(self.beats_done.into());
        let coming = ahead.fold(self.live_hits, |bits, beat| match beat.action {
            Action::Event { place, .. } => bits | 1 << place,
            _ => bits,
        });
        let (feet, facing) = (motor.feet(), motor.facing());
        let mut marks = Vec::new();
        match self.footprint(plan, motor) {
            Some(_) if plan.has_hazard() => marks.extend(
                cast_mark(plan, Source::Kind, feet, facing, self.aim).filter(|_| !self.is_aimed),
            ),
            footprint => marks.extend(footprint.map(Mark::from)),
        }
        for (event, place) in plan
            .attack()
            .events
            .iter()
            .zip(0..u32::BITS as u8)
            .filter(|(_, place)| coming & 1 << place != 0)
        {
            marks.extend(plan.hit_volume(place).map(|hit| Mark {
                shape: hit.shape,
                apex: feet + level(from_own(facing, hit.origin)),
                facing: from_own(facing, level(hit.facing)),
                is_hot: self.live_hits & 1 << place != 0,
            }));
            let cast = event.verbs.cast.as_ref().and_then(|cast| plan.casting_named(&cast.0));
            marks.extend(
                cast.and_then(|cast| cast_mark(plan, Source::Cast(cast), feet, facing, self.aim)),
            );
        }
        marks
    }
}

/// All the ground that a technique's first wave could reach.
fn cast_mark(plan: &Plan, source: Source, feet: DVec3, facing: DVec2, aim: DVec3) -> Option<Mark> {
    let ((_, technique), range) = (plan.technique_of(source)?, plan.range_of(source));
    let sweep = if technique.shape == TechniqueShape::Beam && technique.waves == 1 {
        technique.turn_deg.abs()
    } else {
        0.0
    };
    let half_angle_deg = (technique.angle(0, 0).abs().to_degrees() + sweep / 2.0).min(180.0);
    let shape = match technique.shape {
        TechniqueShape::Bolts | TechniqueShape::Beam if half_angle_deg > 0.0 => {
            Shape::Arc { arc: HitArc { reach: range, half_angle_deg }, length: 0.0 }
        }
        TechniqueShape::Bolts | TechniqueShape::Beam => {
            Shape::Line { length: range, width: 2.0 * technique.radius }
        }
        TechniqueShape::Shockwave => Shape::circle(range),
        TechniqueShape::Burst => Shape::circle(plan.burst_radius(source)),
        TechniqueShape::Pool | TechniqueShape::Mine => Shape::circle(
            technique.radius * if technique.bolts > 1 { 1.0 + super::cast::SCATTER } else { 1.0 },
        ),
    };
    let apex = if technique.origin == Origin::Target { aim } else { feet };
    Some(Mark { shape, apex, facing, is_hot: false })
}
