//! The flat shapes that hit, and the marks that show them on the ground.

use glam::{DVec2, DVec3};

use crate::HitArc;
use crate::plane::{flat, left_of};

/// A shape on the ground, about an apex and along a facing.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// An arc, carried `length` metres ahead.
    Arc {
        /// The arc.
        arc: HitArc,
        /// How far it is carried.
        length: f64,
    },
    /// All round, between two distances.
    Ring {
        /// The radius of its hole.
        inner: f64,
        /// Its radius.
        outer: f64,
    },
    /// A rectangle that starts at the apex.
    Line {
        /// Metres along the facing.
        length: f64,
        /// Metres across it.
        width: f64,
    },
}

/// Ground that is about to be hit, or is being hit.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What it covers.
    pub shape: Shape,
    /// Where that starts, on the floor.
    pub apex: DVec3,
    /// The unit vector of X and Z that it is aimed along.
    pub facing: DVec2,
    /// Whether it hurts now.
    pub is_hot: bool,
    /// Metres that it rises for each along its facing: a shot's way to a target above or below.
    pub slope: f64,
}

impl Shape {
    pub(crate) fn circle(radius: f64) -> Self {
        Self::Arc { arc: HitArc::circle(radius), length: 0.0 }
    }

    /// The farthest that it gets from its apex.
    pub fn reach(self) -> f64 {
        match self {
            Self::Arc { arc, length } => arc.reach + length,
            Self::Ring { outer, .. } => outer,
            Self::Line { length, width } => libm::hypot(length, width / 2.0),
        }
    }

    /// The radius of the hole in its middle. Only a ring has one.
    pub fn hole(self) -> f64 {
        if let Self::Ring { inner, .. } = self { inner } else { 0.0 }
    }

    /// Its corners in order round it, relative to the apex, from which each can be seen.
    /// A curve has `segments` pieces. A ring's hole is not part of it.
    pub fn outline(self, facing: DVec2, segments: u32) -> Vec<DVec2> {
        match self {
            Self::Arc { arc, length } => carried_arc(arc, length, facing, segments),
            Self::Ring { outer, .. } => Self::circle(outer).outline(facing, segments),
            Self::Line { length, width } => {
                let (ahead, aside) = (facing * length, left_of(facing) * width / 2.0);
                vec![-aside, ahead - aside, ahead + aside, aside]
            }
        }
    }

    /// The metres that it is carried before it touches a target of `radius` at `offset`.
    pub(crate) fn first_contact(self, facing: DVec2, offset: DVec3, radius: f64) -> Option<f64> {
        let point = flat(offset);
        let touches = match self {
            Self::Arc { arc, length } => return arc.first_contact(facing, offset, radius, length),
            Self::Ring { inner, outer } => {
                (inner - radius..=outer + radius).contains(&point.length())
            }
            Self::Line { length, width } => {
                let own = DVec2::new(point.dot(facing) - length / 2.0, point.dot(left_of(facing)));
                (own.abs() - DVec2::new(length, width) / 2.0).max(DVec2::ZERO).length() <= radius
            }
        };
        touches.then_some(0.0)
    }
}

impl Mark {
    /// Where a point of its [`outline`](Self::outline) is in the world.
    pub fn point(&self, offset: DVec2) -> DVec3 {
        self.apex + DVec3::new(offset.x, self.slope * offset.dot(self.facing), offset.y)
    }

    /// Whether something of `radius` at `point` is on it. Height does not count.
    pub fn touches(&self, point: DVec3, radius: f64) -> bool {
        self.shape.first_contact(self.facing, point - self.apex, radius).is_some()
    }

    /// Its outline, relative to the apex: see [`Shape::outline`].
    pub fn outline(&self, segments: u32) -> Vec<DVec2> {
        self.shape.outline(self.facing, segments)
    }
}

/// The share of `motion` after which a point that starts at `offset` from the foot of an upright
/// cylinder is inside it. `heights` are the cylinder's bottom and top.
pub fn enters_cylinder(
    offset: DVec3,
    motion: DVec3,
    radius: f64,
    heights: [f64; 2],
) -> Option<f64> {
    let (start, along) = (flat(offset), flat(motion));
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    if along.length_squared() > 1e-18 {
        let nearest = -start.dot(along) / along.length_squared();
        let spare = radius * radius - (start + along * nearest).length_squared();
        let half = Some(spare / along.length_squared()).filter(|&it| it >= 0.0)?.sqrt();
        (enters, leaves) = (enters.max(nearest - half), leaves.min(nearest + half));
    } else if start.length() > radius {
        return None;
    }
    if motion.y.abs() > 1e-9 {
        let [a, b] = heights.map(|height| (height - offset.y) / motion.y);
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    } else if !(heights[0]..=heights[1]).contains(&offset.y) {
        return None;
    }
    (enters <= leaves).then_some(enters)
}

fn carried_arc(arc: HitArc, length: f64, facing: DVec2, segments: u32) -> Vec<DVec2> {
    let carried = facing * length;
    // What faces forward is carried to the far end, and the rest stays at the near one.
    let is_ahead = |point: &DVec2| point.dot(facing) >= -1e-9;
    let rim: Vec<DVec2> = arc.rim(facing, segments).collect();
    let width = arc.reach * libm::sin(arc.half_angle_deg.min(90.0).to_radians());
    let depth = arc.reach * libm::cos(arc.half_angle_deg.min(90.0).to_radians());
    let shoulder = |side: f64| facing * depth + left_of(facing) * width * side;

    let mut outline: Vec<DVec2> =
        (arc.half_angle_deg < 180.0).then_some(DVec2::ZERO).into_iter().collect();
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
