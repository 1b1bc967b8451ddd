//! The shape that stands in for a body when the level is asked whether it fits.

use std::f64::consts::SQRT_2;

use glam::DVec3;

use super::floor::step_height;
use super::{Body, Capsule, Cylinder, FLOOR_NORMAL_Y, SKIN, Surface, Terrain};
use crate::plane::flat;

/// A body's outline, without the part that steps and slopes would meet.
#[derive(Clone, Copy)]
pub struct Hull<'a> {
    pub body: &'a Body,
    pub radius: f64,
    form: Form,
}

/// Heights are above the feet.
#[derive(Clone, Copy)]
enum Form {
    Capsule { centre: f64 },
    Cylinder { base: f64 },
}

/// A surface that reaches into a hull.
pub struct Overlap {
    pub surface: Surface,
    /// Metres along the surface's normal that would free the hull.
    pub depth: f64,
}

impl<'a> Hull<'a> {
    /// A capsule that clears most slopes and rides over a step. It may be taller than the body.
    pub fn rounded(body: &'a Body) -> Self {
        let radius = (body.radius - SKIN).max(0.1);
        let step = step_height(body);
        // However wide it is, its tip must meet a fence that is more than a step.
        let centre = (radius * SQRT_2 + 0.05)
            .clamp(step + radius * FLOOR_NORMAL_Y + SKIN / 2.0, step + radius - SKIN);
        Self { body, radius, form: Form::Capsule { centre } }
    }

    /// A cylinder no taller than the body, if this hull is taller.
    pub fn lowered(self) -> Option<Self> {
        let base = (step_height(self.body) + SKIN).min(self.body.height / 2.0);
        matches!(self.form, Form::Capsule { centre } if centre + self.radius > self.body.height)
            .then_some(Self { form: Form::Cylinder { base }, ..self })
    }

    /// A point inside it. Rays start there, since one that starts inside a ramp passes through it.
    pub fn inside(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y
            * match self.form {
                Form::Capsule { centre } => centre,
                Form::Cylinder { .. } => self.body.height - SKIN,
            }
    }

    /// How far from its axis it reaches at `height` above the feet, if that is on its round base.
    pub fn reach_at(&self, height: f64) -> Option<f64> {
        let Form::Capsule { centre } = self.form else { return None };
        Some((self.radius.powi(2) - (centre - height).powi(2)).max(0.0).sqrt())
    }

    /// What reaches deepest into it when it stands at `feet`.
    pub fn overlap(&self, terrain: &mut dyn Terrain, feet: DVec3) -> Option<Overlap> {
        let Self { body, radius, form } = *self;
        let (surface, depth) = match form {
            Form::Capsule { centre } => {
                let spine = (body.height - radius - centre).max(0.0);
                let capsule = Capsule { bottom: feet + DVec3::Y * centre, spine, radius };
                let met = terrain.touch(capsule, body.mask)?;
                (met, radius - (capsule.axis_near(met.point) - met.point).dot(met.normal))
            }
            Form::Cylinder { base } => {
                let (base, height) = (feet + DVec3::Y * base, body.height - SKIN - base);
                let met = terrain.touch_cylinder(Cylinder { base, height, radius }, body.mask)?;
                let extent = radius * flat(met.normal).length() + height / 2.0 * met.normal.y.abs();
                (met, extent - (base + DVec3::Y * height / 2.0 - met.point).dot(met.normal))
            }
        };
        Some(Overlap { surface, depth: depth.max(0.0) })
    }
}
