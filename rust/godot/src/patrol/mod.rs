//! The 2D guards: reads their scene, steps the core's [`Guard`], and shows and emits the result.
//!
//! [`Guard`]: enemy_attacks_core::patrol::Guard

mod art;
mod binding;
mod body;
mod brain;
mod drive;
mod editor;
mod garrison;
mod layout;
mod rays;
mod shots;
mod signals;
mod sketch;
mod spawner;
mod tick;

pub use garrison::Garrison;

use glam::DVec2;
use godot::prelude::*;

fn to_core(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

fn to_godot(vector: DVec2) -> Vector2 {
    Vector2::new(vector.x as f32, vector.y as f32)
}
