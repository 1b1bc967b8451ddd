//! The ground that an attack is going to hit.

use glam::{DVec2, DVec3};

use super::Run;
use super::cast::SCATTER;
use crate::HitArc;
use crate::kit::{Action, Kit, Plan, Source};
use crate::motor::Motor;
use crate::plane::{flat, from_own, level, turned_left};
use crate::shape::{Mark, Shape};
use crate::table::{AttackEvent, Kind, Origin, Technique, TechniqueShape};

/// A wave of more bolts or beams has one mark for them all.
const MOST_STRIPS: u32 = 24;
/// A shot's mark stays level for a target that is fewer metres above or below.
const LEAST_RISE: f64 = 0.3;
/// Metres short of its target at which a move is taken to end, until it has been measured.
const USUAL_TOUCH: f64 = 1.1;

impl Run {
    /// The marks of its kind, and of each hit and cast that is live or still to come.
    pub fn marks(&self, kit: &Kit, motor: &Motor) -> Vec<Mark> {
        let Some(plan) = kit.plan_of(self.id()) else { return Vec::new() };
        let steps = self.playing(kit).steps.iter().skip(self.step.into());
        let ahead = steps.flat_map(|step| &step.beats).skip(self.beats_done.into());
        let coming = ahead.fold(self.live_hits, |bits, beat| match beat.action {
            Action::Event { place, .. } => bits | 1 << place,
            _ => bits,
        });
        let (feet, facing) = (motor.feet() + self.hit_offset(motor), motor.facing());
        let mut marks = Vec::new();
        match self.footprint(plan, motor).map(Mark::from) {
            Some(_) if plan.has_hazard() && self.is_aimed => {}
            Some(_) if plan.has_hazard() => marks = self.cast_marks(plan, Source::Kind, motor),
            Some(mark) if plan.shot_range().is_some() => {
                let slope = self.slope_from(feet);
                let turned =
                    |angle| Mark { slope, facing: turned_left(mark.facing, angle), ..mark };
                marks.extend(plan.attack().fan().map(turned));
            }
            Some(mark) if plan.attack().kind == Kind::Lob && plan.technique().is_none() => {
                let spots = plan.attack().lob_spots(facing);
                marks.extend(spots.map(|it| Mark { apex: self.aimed_floor() + level(it), ..mark }));
            }
            mark => marks.extend(mark),
        }
        let events = plan.attack().events.iter().zip(0..u32::BITS as u8);
        for (event, place) in events.filter(|(_, place)| coming & 1 << place != 0) {
            marks.extend(plan.hit_volume(place).map(|hit| {
                let (shape, start, way) = (hit.strip)
                    .map_or((hit.shape, DVec2::ZERO, hit.facing), |it| {
                        (it.shape, it.apex, it.facing)
                    });
                Mark {
                    shape,
                    apex: feet
                        + level(from_own(facing, hit.origin + level(start)))
                        + level(self.travel_before(plan, event, coming, motor)),
                    facing: from_own(facing, level(way)),
                    is_hot: self.live_hits & 1 << place != 0,
                    slope: 0.0,
                }
            }));
            if let Some(cast) = event.verbs.cast.as_ref().and_then(|it| plan.casting_named(&it.0)) {
                marks.extend(self.cast_marks(plan, Source::Cast(cast), motor));
            }
        }
        marks
    }

    /// The two ends and the radius of each `bone` hit that is live.
    pub fn blades(&self, kit: &Kit, motor: &Motor) -> Vec<([DVec3; 2], f64)> {
        let blade = |place| {
            let hit = kit.plan_of(self.id())?.hit_volume(place)?;
            let blade = hit.blade.as_ref()?;
            let placed = |own| hit.to_world(own, motor.soles(), self.facing);
            Some((blade.ends(self.progress()).map(placed), blade.radius))
        };
        (0..u32::BITS as u8)
            .filter(|place| self.live_hits & 1 << place != 0)
            .filter_map(blade)
            .collect()
    }

    /// How far a `move` to the target takes it before the hit of `event` begins. `coming` has a bit
    /// for each event that is still to come.
    fn travel_before(&self, plan: &Plan, event: &AttackEvent, coming: u32, motor: &Motor) -> DVec2 {
        let attack = plan.attack();
        let mut moves = attack.events.iter().zip(0..u32::BITS).filter_map(|(other, place)| {
            let travel = other.verbs.travel.as_ref().filter(|travel| travel.to == "target")?;
            ((attack.clip_of(other), other.end()) <= (attack.clip_of(event), event.at))
                .then_some((travel, coming & 1 << place != 0))
        });
        match moves.next_back() {
            Some((travel, true)) => {
                let (heading, whole) = flat(self.aim - motor.feet()).normalize_and_length();
                let metres = (whole - travel.gap.max(USUAL_TOUCH)).max(0.0);
                heading * metres.min(travel.distance.unwrap_or(f64::INFINITY))
            }
            Some(_) if self.travel.style().is_some() => self.travel.heading * self.travel.metres,
            _ => DVec2::ZERO,
        }
    }

    fn aimed_floor(&self) -> DVec3 {
        self.aim - DVec3::Y * f64::from(self.aim_depth)
    }

    fn slope_from(&self, feet: DVec3) -> f64 {
        let way = self.aimed_floor() - feet;
        if way.y.abs() < LEAST_RISE { 0.0 } else { way.y / flat(way).length().max(1.0) }
    }

    /// All the ground that a technique's first wave could reach.
    fn cast_marks(&self, plan: &Plan, source: Source, motor: &Motor) -> Vec<Mark> {
        let Some((_, technique)) = plan.technique_of(source) else { return Vec::new() };
        let (range, facing) = (plan.range_of(source), motor.facing());
        let apex =
            if technique.origin == Origin::Target { self.aimed_floor() } else { motor.feet() };
        let mark = |shape| Mark { shape, apex, facing, is_hot: false, slope: 0.0 };
        let radius = match technique.shape {
            TechniqueShape::Bolts | TechniqueShape::Beam => {
                let strip = Mark {
                    slope: self.slope_from(apex),
                    ..mark(Shape::Line { length: range, width: 2.0 * technique.radius })
                };
                return fan(technique, strip, range);
            }
            TechniqueShape::Shockwave => {
                technique.lifetime().map_or(range, |it| it * technique.speed)
            }
            TechniqueShape::Burst => plan.burst_radius(source),
            TechniqueShape::Pool | TechniqueShape::Mine => {
                let apart = technique.scatter.unwrap_or(SCATTER * technique.radius);
                technique.radius + if technique.bolts > 1 { apart } else { 0.0 }
            }
        };
        vec![mark(Shape::circle(radius))]
    }
}

/// A `strip` for each bolt or beam, so that the gaps show. Where there are none, it is a sector.
fn fan(technique: &Technique, strip: Mark, reach: f64) -> Vec<Mark> {
    let sweeps = technique.shape == TechniqueShape::Beam && technique.waves == 1;
    let sweep = if sweeps { technique.turn_deg.abs() } else { 0.0 };
    if sweep == 0.0 && technique.bolts <= MOST_STRIPS {
        let turned =
            |bolt| Mark { facing: turned_left(strip.facing, technique.angle(0, bolt)), ..strip };
        return (0..technique.bolts).map(turned).collect();
    }
    let half_angle_deg = (technique.angle(0, 0).abs().to_degrees() + sweep / 2.0).min(180.0);
    let shape = Shape::Arc { arc: HitArc { reach, half_angle_deg }, length: 0.0 };
    vec![Mark { shape, slope: 0.0, ..strip }]
}
