//! Flat shapes of the floor as coloured triangles, in pixels.

use std::f64::consts::TAU;

use enemy_attacks_core::{Mark, Shape};
use glam::{DVec2, DVec3};
use godot::classes::RenderingServer;
use godot::prelude::*;

use crate::space::Floor2D;
use crate::view::visuals::Outline;
use crate::view::visuals::marks::{BORDER, faintness};

pub struct Paint {
    floor: Floor2D,
    corners: Vec<Vector2>,
    colors: Vec<Color>,
}

impl Paint {
    pub fn new(floor: Floor2D) -> Self {
        Self { floor, corners: Vec::new(), colors: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// The least Y of all that is painted.
    pub fn top(&self) -> f32 {
        self.corners.iter().map(|corner| corner.y).fold(f32::INFINITY, f32::min)
    }

    /// Its inside, and a stronger border.
    pub fn mark(&mut self, mark: &Mark, color: Color) {
        let degrees =
            if let Shape::Arc { arc, .. } = mark.shape { arc.half_angle_deg } else { 180.0 };
        let segments = f64::from(segments(mark.shape.reach())) * degrees / 180.0;
        let outline = Outline::of(mark.shape, mark.facing, (segments as u32).max(4));
        self.add(mark.apex, outline.inside(), color.with_alpha(color.a * faintness(&outline)));
        self.add(mark.apex, outline.border(BORDER), color.with_alpha((color.a * 3.0).min(1.0)));
    }

    pub fn disc(&mut self, centre: DVec3, radius: f64, color: Color) {
        self.oval(centre, [radius, radius], segments(radius), color);
    }

    /// `radii` are along X and Y.
    pub fn diamond(&mut self, centre: DVec3, radii: [f64; 2], color: Color) {
        self.oval(centre, radii, 4, color);
    }

    pub fn oval(&mut self, centre: DVec3, radii: [f64; 2], sides: u32, color: Color) {
        let rim =
            |side| DVec2::from_angle(TAU * f64::from(side) / f64::from(sides)) * DVec2::from(radii);
        self.add(
            centre,
            (0..sides).flat_map(|side| [DVec2::ZERO, rim(side), rim(side + 1)]),
            color,
        );
    }

    pub fn ring(&mut self, centre: DVec3, radius: f64, color: Color) {
        let shape = Shape::Ring { inner: (radius - BORDER).max(0.0), outer: radius };
        self.add(centre, Outline::of(shape, DVec2::Y, segments(radius)).inside(), color);
    }

    pub fn line(&mut self, from: DVec3, to: DVec3, width: f64, color: Color) {
        let (way, length) = DVec2::new(to.x - from.x, to.z - from.z).normalize_and_length();
        self.add(from, Outline::of(Shape::Line { length, width }, way, 0).inside(), color);
    }

    /// Adds it all to a canvas item, and starts afresh.
    pub fn hand_to(&mut self, item: Rid) {
        if !self.is_empty() {
            let (corners, colors) = (self.corners.as_slice().into(), self.colors.as_slice().into());
            RenderingServer::singleton().canvas_item_add_triangle_array(
                item,
                &PackedInt32Array::new(),
                &corners,
                &colors,
            );
        }
        self.corners.clear();
        self.colors.clear();
    }

    fn add(&mut self, origin: DVec3, corners: impl IntoIterator<Item = DVec2>, color: Color) {
        let placed = |it: DVec2| self.floor.to_pixels(origin + DVec3::new(it.x, 0.0, it.y));
        self.corners.extend(corners.into_iter().map(placed));
        self.colors.resize(self.corners.len(), color);
    }
}

/// Enough for a curve of this radius in metres to look round.
fn segments(radius: f64) -> u32 {
    (20.0 * radius.sqrt()).clamp(10.0, 64.0) as u32
}
