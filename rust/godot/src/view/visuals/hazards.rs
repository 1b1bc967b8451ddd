//! Beams, pools, shockwaves and mines, and the ground that they are about to hit.

use std::f32::consts::{FRAC_PI_2, TAU};

use enemy_attacks_core::fight::Shot;
use enemy_attacks_core::table::TechniqueShape;
use enemy_attacks_core::{Mark, Shape};
use godot::classes::{CylinderMesh, Material, Mesh, PlaneMesh, Shader, ShaderMaterial};
use godot::prelude::*;

use super::batch::Batch;
use super::{ABOVE_THE_FLOOR, aimed_along, ball};
use crate::convert::to_godot;

/// Seconds after which all that moves on a hazard repeats.
const PERIOD: f64 = 2.4;
/// Metres: feet that are higher are over a shockwave.
const WAVE_HEIGHT: f32 = 0.5;
const FLAMES_A_SQUARE_METRE: f32 = 1.6;
const MOST_FLAMES: f32 = 24.0;
/// Radians from one flame of a pool to the next, which spread them evenly over it.
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Default)]
pub struct HazardView {
    patches: Batch,
    tubes: Batch,
    flames: Batch,
    balls: Batch,
}

impl HazardView {
    /// Adds a shot whose ground is `mark`, on the slope `tilt`.
    pub fn add(&mut self, shot: &Shot, mark: &Mark, tilt: Basis, color: Color) {
        let phase = (shot.age() / PERIOD).fract() as f32;
        let shape = shot.technique().map(|(_, technique)| technique.shape);
        // A mine's ground is only where it is set off, and is not alight.
        let strength = if shape == Some(TechniqueShape::Mine) && mark.is_hot { 0.4 } else { 1.0 };
        self.add_patch(mark, tilt, color.with_alpha(strength), shot.readiness() as f32, phase);
        let (centre, radius) = (to_godot(shot.position()), shot.radius() as f32);
        match shape {
            Some(TechniqueShape::Beam) => self.add_beam(shot, color, phase),
            Some(TechniqueShape::Mine) => self.add_mine(centre, mark.is_hot, color, phase),
            Some(TechniqueShape::Pool) if mark.is_hot => {
                self.add_flames(centre, tilt, radius, color, phase)
            }
            Some(TechniqueShape::Shockwave) if mark.is_hot => {
                for (height, color) in [(WAVE_HEIGHT, color.with_alpha(0.55)), (0.15, paled(color))]
                {
                    let size = tilt * Basis::from_scale(Vector3::new(radius, height, radius));
                    self.tubes
                        .push(Transform3D::new(size, centre + Vector3::UP * height / 2.0), color);
                }
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, root: &mut Gd<Node>) {
        self.patches.draw_with(root, "Patches", square, patch_material);
        self.tubes.draw(root, "Tubes", || tube(1.0, 48));
        self.flames.draw(root, "Flames", || tube(0.0, 5));
        self.balls.draw(root, "Lights", || ball(12, 6));
    }

    fn add_patch(&mut self, mark: &Mark, tilt: Basis, color: Color, readiness: f32, phase: f32) {
        let (reach, ahead) = (mark.shape.reach(), mark.facing);
        let (half_width, half_length, middle, hole) = match mark.shape {
            Shape::Line { length, width } => (width / 2.0, length / 2.0, length / 2.0, -1.0),
            shape => (reach, reach, 0.0, shape.hole() / reach),
        };
        // A beam has a slope of its own.
        let tilt = if hole < 0.0 { Basis::IDENTITY } else { tilt };
        if half_width > 0.0 && half_length > 0.0 {
            let along = to_godot(glam::DVec3::new(ahead.x, mark.slope, ahead.y));
            let across = Vector3::new(along.z, 0.0, -along.x) * half_width as f32;
            let place = Transform3D::new(
                tilt * Basis::from_cols(across, Vector3::UP, along * half_length as f32),
                to_godot(mark.apex) + along * middle as f32 + Vector3::UP * ABOVE_THE_FLOOR,
            );
            let style = [hole as f32, f32::from(mark.is_hot), readiness, phase];
            self.patches.push_styled(place, color, style);
        }
    }

    /// Until it is armed, only a thread shows where it points.
    fn add_beam(&mut self, shot: &Shot, color: Color, phase: f32) {
        let (from, to) = (to_godot(shot.path(0.0)), to_godot(shot.path(1.0)));
        let place = Transform3D::new(aimed_along(to - from), (from + to) / 2.0)
            .rotated_local(Vector3::RIGHT, FRAC_PI_2);
        let tube = |radius| place.scaled_local(Vector3::new(radius, from.distance_to(to), radius));
        if !shot.is_armed() {
            return self.tubes.push(tube(0.015), color.with_alpha(0.6));
        }
        let radius = (shot.radius() as f32).max(0.05);
        self.tubes.push(tube(radius), color.with_alpha(0.4));
        self.tubes.push(tube(radius * (0.42 + 0.06 * (phase * TAU * 12.0).sin())), paled(color));
        for end in [from, to] {
            self.add_ball(end, Vector3::ONE * radius * 1.4, paled(color).with_alpha(0.6));
        }
    }

    /// Its lamp blinks once it is armed.
    fn add_mine(&mut self, centre: Vector3, is_armed: bool, color: Color, phase: f32) {
        self.add_ball(centre, Vector3::new(0.3, 0.16, 0.3), color.darkened(0.75));
        let is_lit = is_armed && (phase * 4.0).fract() < 0.5;
        let (size, color) = if is_lit { (0.13, paled(color)) } else { (0.08, color) };
        self.add_ball(centre + Vector3::UP * 0.18, Vector3::ONE * size, color);
    }

    /// Each rises and sinks in its own time.
    fn add_flames(&mut self, centre: Vector3, tilt: Basis, radius: f32, color: Color, phase: f32) {
        let count = (FLAMES_A_SQUARE_METRE * TAU / 2.0 * radius * radius).clamp(3.0, MOST_FLAMES);
        for flame in (0..count as u8).map(f32::from) {
            let (sin, cos) = (flame * GOLDEN_ANGLE).sin_cos();
            let foot = centre
                + tilt
                    * Vector3::new(sin, 0.0, cos)
                    * radius
                    * 0.85
                    * ((flame + 0.5) / count).sqrt();
            let life = ((phase * 3.0 + flame * flame * 0.37).fract() * TAU / 2.0).sin();
            let size = Vector3::new(0.1 + 0.1 * life, 0.12 + 0.6 * life, 0.1 + 0.1 * life)
                * radius.min(1.0);
            for (size, color) in [(size, color.with_alpha(0.55)), (size * 0.55, paled(color))] {
                let middle = foot + Vector3::UP * size.y / 2.0;
                self.flames.push(Transform3D::new(Basis::from_scale(size), middle), color);
            }
        }
    }

    fn add_ball(&mut self, centre: Vector3, radii: Vector3, color: Color) {
        self.balls.push(Transform3D::new(Basis::from_scale(radii), centre), color);
    }
}

fn paled(color: Color) -> Color {
    color.lerp(Color::from_rgb(1.0, 1.0, 0.85), 0.65).with_alpha(0.9)
}

/// Of side 2, lying flat.
fn square() -> Gd<Mesh> {
    PlaneMesh::new_gd().upcast()
}

/// Of radius 1 at its foot and of height 1, upright and open at both ends.
fn tube(top_radius: f32, sides: i32) -> Gd<Mesh> {
    let mut mesh = CylinderMesh::new_gd();
    mesh.set_top_radius(top_radius);
    mesh.set_bottom_radius(1.0);
    mesh.set_height(1.0);
    mesh.set_radial_segments(sides);
    mesh.set_rings(0);
    mesh.set_cap_top(false);
    mesh.set_cap_bottom(false);
    mesh.upcast()
}

fn patch_material() -> Gd<Material> {
    let mut shader = Shader::new_gd();
    shader.set_code(include_str!("patch.gdshader"));
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&shader);
    // Under all that stands on it, wherever the camera is.
    material.set_render_priority(-1);
    material.upcast()
}
