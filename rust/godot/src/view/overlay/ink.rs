//! Flat shapes and thick lines, as one mesh of coloured triangles.

use std::f64::consts::TAU;

use enemy_attacks_core::Mark;
use glam::DVec3;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::convert::to_godot;
use crate::scene;
use crate::view::visuals::{ABOVE_THE_FLOOR, Outline, glow};

/// Metres across a line.
const WIDTH: f64 = 0.045;
const RING_SEGMENTS: u32 = 72;
const RIM_SEGMENTS: u32 = 96;
const CAPSULE_SIDES: u32 = 12;

#[derive(Default)]
pub struct Ink {
    node: Option<Gd<MeshInstance3D>>,
    corners: Vec<Vector3>,
    colors: Vec<Color>,
}

impl Ink {
    pub fn ring(&mut self, centre: DVec3, radius: f64, color: Color) {
        self.sectors(centre, line_at(radius), 1, color);
    }

    pub fn dashed_ring(&mut self, centre: DVec3, radius: f64, color: Color) {
        self.sectors(centre, line_at(radius), 2, color);
    }

    pub fn annulus(&mut self, centre: DVec3, inner: f64, outer: f64, color: Color) {
        self.sectors(centre, [inner, outer], 1, color);
    }

    pub fn fill(&mut self, mark: &Mark, color: Color) {
        let corners = outline_of(mark).inside().into_iter();
        self.triangles(&corners.map(|it| mark.point(it)).collect::<Vec<_>>(), color);
    }

    pub fn border(&mut self, mark: &Mark, color: Color) {
        outline_of(mark).edges().for_each(|ends| self.path(&ends.map(|it| mark.point(it)), color));
    }

    /// All that is within `radius` of the line between `ends`.
    pub fn capsule(&mut self, ends: [DVec3; 2], radius: f64, color: Color) {
        let ends = ends.map(|end| end - DVec3::Y * f64::from(ABOVE_THE_FLOOR));
        let along = (ends[1] - ends[0]).normalize_or(DVec3::Y);
        let (side, up) = along.any_orthonormal_pair();
        let point = |(end, latitude): (usize, f64), step: u32| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(CAPSULE_SIDES)).sin_cos();
            let (ahead, out) = latitude.to_radians().sin_cos();
            ends[end] + (along * ahead + (side * cos + up * sin) * out) * radius
        };
        let circles = [(0, -90.0), (0, -45.0), (0, 0.0), (1, 0.0), (1, 45.0), (1, 90.0)];
        for (&a, &b) in circles.iter().zip(&circles[1..]) {
            for step in 0..CAPSULE_SIDES {
                self.quad(
                    [point(a, step), point(b, step), point(b, step + 1), point(a, step + 1)],
                    color,
                );
            }
        }
    }

    pub fn path(&mut self, points: &[DVec3], color: Color) {
        for (&from, &to) in points.iter().zip(points.iter().skip(1)) {
            let side = (to - from).cross(DVec3::Y).normalize_or(DVec3::X) * WIDTH / 2.0;
            self.quad([from - side, from + side, to + side, to - side], color);
        }
    }

    /// Shows what has been drawn since the last call, over the inks of a lower `layer`.
    pub fn show(&mut self, parent: &mut Gd<Node3D>, name: &str, layer: i32) {
        let node = self.node.as_ref().and_then(scene::alive);
        let node = self.node.insert(node.unwrap_or_else(|| new_node(parent, name, layer)));
        if let Some(mut mesh) = node.get_mesh().and_then(|it| it.try_cast::<ArrayMesh>().ok()) {
            mesh.clear_surfaces();
            if !self.corners.is_empty() {
                let mut arrays = VarArray::new();
                arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
                let corners = PackedVector3Array::from(self.corners.as_slice());
                let colors = PackedColorArray::from(self.colors.as_slice());
                arrays.set(ArrayType::VERTEX.to_index(), &corners.to_variant());
                arrays.set(ArrayType::COLOR.to_index(), &colors.to_variant());
                mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
            }
        }
        self.corners.clear();
        self.colors.clear();
    }

    /// Every `stride`th sector of the ring between two radii.
    fn sectors(&mut self, centre: DVec3, [inner, outer]: [f64; 2], stride: usize, color: Color) {
        let spoke = |step| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(RING_SEGMENTS)).sin_cos();
            DVec3::new(sin, 0.0, cos)
        };
        for step in (0..RING_SEGMENTS).step_by(stride).filter(|_| outer > WIDTH) {
            let (a, b) = (spoke(step), spoke(step + 1));
            self.quad([a * inner, a * outer, b * outer, b * inner].map(|it| centre + it), color);
        }
    }

    fn quad(&mut self, [a, b, c, d]: [DVec3; 4], color: Color) {
        self.triangles(&[a, b, c, a, c, d], color);
    }

    fn triangles(&mut self, corners: &[DVec3], color: Color) {
        self.corners.extend(corners.iter().map(|&corner| to_godot(corner)));
        self.colors.resize(self.corners.len(), color);
    }
}

fn line_at(radius: f64) -> [f64; 2] {
    [radius - WIDTH / 2.0, radius + WIDTH / 2.0]
}

fn outline_of(mark: &Mark) -> Outline {
    Outline::of(mark.shape, mark.facing, RIM_SEGMENTS)
}

fn new_node(parent: &mut Gd<Node3D>, name: &str, layer: i32) -> Gd<MeshInstance3D> {
    let mut material = glow();
    material.set_render_priority(layer);
    let mut node = MeshInstance3D::new_alloc();
    node.set_name(name);
    node.set_mesh(&ArrayMesh::new_gd());
    node.set_material_override(&material);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    node.set_position(Vector3::UP * ABOVE_THE_FLOOR);
    parent.add_child(&node);
    node
}
