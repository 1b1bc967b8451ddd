//! The 2D guards: reads their scene, steps the core's [`Guard`], and shows and emits the result.
//!
//! [`Guard`]: enemy_attacks_core::patrol::Guard

pub mod binding;
pub mod body;
mod garrison;
pub mod layout;
mod rays;
pub mod shots;
pub mod signals;
pub mod tick;

pub use garrison::Garrison;

use glam::DVec2;
use godot::prelude::*;

pub fn to_core(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub fn to_godot(vector: DVec2) -> Vector2 {
    Vector2::new(vector.x as f32, vector.y as f32)
}
