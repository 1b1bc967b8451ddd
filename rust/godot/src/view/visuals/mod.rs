//! What a player sees of an attack, beyond the rig: marks on the ground, shots, hazards and blasts.

mod batch;
mod canvas;
mod ground;
mod hazards;
mod marks;
mod outline;
mod shots;

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::{Mesh, SphereMesh, StandardMaterial3D};
use godot::prelude::*;

pub use canvas::{CanvasView, Note, Style, is_sorted_by_y, sort_by_y};
pub use marks::MarkView;
pub use outline::Outline;
pub use shots::{ShotView, color_of};

/// Metres that a mark lies above the floor, so that the two do not flicker.
pub const ABOVE_THE_FLOOR: f32 = 0.04;

/// Unlit, see-through and coloured by its vertices or instances.
pub fn glow() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    material
}

/// Of radius 1.
pub fn ball(segments: i32, rings: i32) -> Gd<Mesh> {
    let mut mesh = SphereMesh::new_gd();
    mesh.set_radius(1.0);
    mesh.set_height(2.0);
    mesh.set_radial_segments(segments);
    mesh.set_rings(rings);
    mesh.upcast()
}

/// The rotation that turns +Z to `heading`.
fn aimed_along(heading: Vector3) -> Basis {
    let forward = heading.try_normalized().unwrap_or(Vector3::BACK);
    let side = Vector3::UP.cross(forward).try_normalized().unwrap_or(Vector3::RIGHT);
    Basis::from_cols(side, forward.cross(side), forward)
}
