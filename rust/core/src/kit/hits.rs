//! The shapes of an attack's `hit` events, and the techniques that it casts.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::Kit;
use crate::HitArc;
use crate::clips::BonePath;
use crate::plane::{flat, from_own, level, turned_left};
use crate::shape::Shape;
use crate::table::{Attack, AttackEvent, HitShape, Table, Technique};

const USUAL_LINE_WIDTH: f64 = 1.0;
/// A bone's mark is made to cover it at this many moments.
const MARKED_MOMENTS: u32 = 24;
/// The ways, over a quarter of a turn, in which a strip is tried round a bone's path.
const STRIP_TURNS: u32 = 18;

/// Where a `hit` event hits, in the enemy's own frame: X to its left, Y up and Z ahead.
#[derive(Debug, Clone)]
pub struct HitVolume {
    pub origin: DVec3,
    /// What it covers. For a bone, this is all the ground that it passes over.
    pub shape: Shape,
    pub facing: DVec2,
    pub blade: Option<Blade>,
    /// A bone's mark, where a strip is closer round its path than `shape` is.
    pub strip: Option<Strip>,
}

/// A [`Shape::Line`], where it starts and the way that it runs.
#[derive(Debug, Clone, Copy)]
pub struct Strip {
    pub shape: Shape,
    pub apex: DVec2,
    pub facing: DVec2,
}

/// A ball, or a rod, that moves with a bone.
#[derive(Debug, Clone)]
pub struct Blade {
    path: BonePath,
    length: f64,
    pub radius: f64,
}

/// A technique that an attack may cast.
#[derive(Debug, Clone)]
pub struct Casting {
    pub name: String,
    /// `None` if only the game knows it.
    pub technique: Option<Technique>,
    /// The place of the one that its `then` names.
    pub then: Option<u16>,
}

impl HitVolume {
    /// Where a point of it is, for an enemy that has its `soles` and `facing` so.
    pub fn to_world(&self, own: DVec3, soles: DVec3, facing: DVec2) -> DVec3 {
        soles + DVec3::Y * (own.y + self.origin.y) + level(from_own(facing, own + self.origin))
    }

    pub fn of(attack: &Attack, event: &AttackEvent, kit: &Kit) -> Option<Self> {
        let hit = event.verbs.hit.as_ref()?;
        let reach = hit.reach.unwrap_or(attack.hit_reach);
        let arc = |reach| {
            let half_angle_deg = hit.half_angle_deg.unwrap_or(attack.hit_half_angle_deg);
            Shape::Arc { arc: HitArc { reach, half_angle_deg }, length: 0.0 }
        };
        let shape = match hit.shape {
            HitShape::Arc => arc(reach),
            HitShape::Circle => Shape::circle(reach),
            HitShape::Ring => Shape::Ring { inner: hit.inner.unwrap_or(reach / 2.0), outer: reach },
            HitShape::Line => {
                Shape::Line { length: reach, width: hit.width.unwrap_or(USUAL_LINE_WIDTH) }
            }
            // This stands in on a rig that lacks the bone.
            HitShape::Bone => arc(reach.max(attack.hit_reach)),
        };
        let volume =
            Self { origin: hit.origin(), shape, facing: DVec2::Y, blade: None, strip: None };
        let clip = kit.clip(attack.clip_tokens().get(attack.clip_of(event)?)?);
        let bone = hit.bone.as_ref().filter(|_| hit.shape == HitShape::Bone);
        let Some(path) = clip.zip(bone).and_then(|(clip, bone)| kit.rig.bone_path(clip, bone))
        else {
            return Some(volume);
        };
        let (length, radius) = hit.width.map_or((0.0, reach), |width| (reach, width / 2.0));
        let blade = Blade { path, length, radius };
        let (shape, facing) = blade.ground_covered(event.at, event.end());
        let strip =
            blade.strip_covered(event.at, event.end()).filter(|it| area(it.shape) < area(shape));
        Some(Self { shape, facing, blade: Some(blade), strip, ..volume })
    }
}

impl Blade {
    /// Its two ends, at this fraction of the clip.
    pub fn ends(&self, at: f64) -> [DVec3; 2] {
        let (origin, along) = self.path.at(at);
        [origin, origin + along * self.length]
    }

    /// The narrowest arc that holds it between two fractions, and the way that the arc faces.
    fn ground_covered(&self, from: f64, to: f64) -> (Shape, DVec2) {
        let (mut reach, mut last, mut bounds) = (0.0_f64, None, [f64::INFINITY, f64::NEG_INFINITY]);
        for point in self.ground_points(from, to) {
            let bearing = libm::atan2(point.x, point.y);
            // The bearing goes on past half a turn, so that a swing behind it stays in one piece.
            let bearing =
                last.map_or(bearing, |last: f64| last + (bearing - last + PI).rem_euclid(TAU) - PI);
            let spread = if point.length() > self.radius {
                libm::asin(self.radius / point.length())
            } else {
                PI
            };
            (reach, last) = (reach.max(point.length() + self.radius), Some(bearing));
            bounds = [bounds[0].min(bearing - spread), bounds[1].max(bearing + spread)];
        }
        let arc =
            HitArc { reach, half_angle_deg: ((bounds[1] - bounds[0]) / 2.0).min(PI).to_degrees() };
        (Shape::Arc { arc, length: 0.0 }, turned_left(DVec2::Y, bounds[0].midpoint(bounds[1])))
    }

    /// The smallest rectangle that holds it between two fractions.
    fn strip_covered(&self, from: f64, to: f64) -> Option<Strip> {
        let points: Vec<_> = self.ground_points(from, to).collect();
        let along = |turn: u32| {
            let facing = turned_left(DVec2::Y, PI / 2.0 * f64::from(turn) / f64::from(STRIP_TURNS));
            let own = points.iter().map(|it| DVec2::new(it.dot(facing.perp()), it.dot(facing)));
            let (least, most) = (own.clone().reduce(DVec2::min)?, own.reduce(DVec2::max)?);
            let size = most - least + 2.0 * self.radius;
            let apex = facing.perp() * least.x.midpoint(most.x) + facing * (least.y - self.radius);
            Some(Strip { shape: Shape::Line { length: size.y, width: size.x }, apex, facing })
        };
        (0..STRIP_TURNS).filter_map(along).min_by(|a, b| area(a.shape).total_cmp(&area(b.shape)))
    }

    fn ground_points(&self, from: f64, to: f64) -> impl Iterator<Item = DVec2> {
        let moment = move |it| from + (to - from) * f64::from(it) / f64::from(MARKED_MOMENTS);
        (0..=MARKED_MOMENTS).flat_map(move |it| self.ends(moment(it))).map(flat)
    }
}

fn area(shape: Shape) -> f64 {
    match shape {
        Shape::Arc { arc, .. } => arc.half_angle_deg.to_radians() * arc.reach * arc.reach,
        Shape::Ring { inner, outer } => PI * (outer * outer - inner * inner),
        Shape::Line { length, width } => length * width,
    }
}

impl Casting {
    /// Its `tech` first, then all that its events and their `then` name, each once.
    pub fn all_of(attack: &Attack, table: &Table) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let add = |all: &mut Vec<Self>, name: &String| {
            all.iter().position(|it| it.name == *name).unwrap_or_else(|| {
                all.push(Self {
                    name: name.clone(),
                    technique: table.techniques.get(name).cloned(),
                    then: None,
                });
                all.len() - 1
            })
        };
        let cast = attack.events.iter().filter_map(|event| Some(&event.verbs.cast.as_ref()?.0));
        for name in attack.tech.iter().filter(|_| !attack.kind.travels()).chain(cast) {
            add(&mut all, name);
        }
        let mut place = 0;
        while let Some(casting) = all.get(place) {
            let then = casting.technique.as_ref().and_then(|technique| technique.then.clone());
            all[place].then = then.and_then(|name| add(&mut all, &name).try_into().ok());
            place += 1;
        }
        all
    }
}
