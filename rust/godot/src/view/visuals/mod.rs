//! What a player sees of an attack, beyond the rig: marks on the ground, shots and blasts.

mod batch;
mod footprint;
mod shots;

use godot::classes::StandardMaterial3D;
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::prelude::*;

pub use footprint::FootprintView;
pub use shots::ShotView;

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

/// The rotation that turns +Z to `heading`.
fn aimed_along(heading: Vector3) -> Basis {
    let forward = heading.try_normalized().unwrap_or(Vector3::BACK);
    let side = Vector3::UP.cross(forward).try_normalized().unwrap_or(Vector3::RIGHT);
    Basis::from_cols(side, forward.cross(side), forward)
}
