//! One enemy, one player, and a record of all that they do.

mod duel;
mod setup;
mod track;

pub use enemy_attacks_core::Difficulty;
pub use enemy_attacks_core::attack::Phase;
pub use enemy_attacks_core::enemy::State;
pub use enemy_attacks_core::fight::ShotEnd;
pub use enemy_attacks_core::kit::Playback;
use enemy_attacks_core::sandbox::Level;
use enemy_attacks_core::table::Table;
pub use glam::{DVec2, DVec3};
pub use serde_json::{Value, json};

pub use duel::{Duel, Saw};
pub use setup::Setup;

/// Seconds in a step, unless a test sets its own rate.
pub const TICK: f64 = 0.01;
/// Every kind of attack.
pub const KINDS: [&str; 6] = ["melee_arc", "projectile", "lob", "charge", "lunge", "leap"];

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    let is_near = (actual - expected).abs() <= tolerance + 1e-9;
    assert!(is_near, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_between(actual: f64, least: f64, most: f64) {
    assert_near(actual, least.midpoint(most), (most - least) / 2.0);
}

/// A point on the floor. The enemy starts at the origin, facing +Z.
pub fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

/// The point `distance` from the origin, `degrees` off +Z.
pub fn bearing(degrees: f64, distance: f64) -> DVec3 {
    at(degrees.to_radians().sin(), degrees.to_radians().cos()) * distance
}

/// A floor with a wall across it at `z`: 5 cm thick, 6 m high and too wide to walk round.
pub fn wall_at(z: f64) -> Level {
    Level::flat().with_block(at(-500.0, z), DVec3::new(500.0, 6.0, z + 0.05))
}

/// A floor with a chasm across it, from `z` to 2 m farther on.
pub fn chasm_at(z: f64) -> Level {
    Level::default()
        .with_block(DVec3::new(-500.0, -1.0, -500.0), at(500.0, z))
        .with_block(DVec3::new(-500.0, -1.0, z + 2.0), at(500.0, 500.0))
}

/// `base`, with the keys of `more` laid over it.
pub fn merged(mut base: Value, more: Value) -> Value {
    for (key, value) in more.as_object().expect("an object") {
        base[key] = value.clone();
    }
    base
}

/// The name of every built-in preset.
pub fn archetypes() -> Vec<String> {
    Table::default().archetypes.into_keys().collect()
}
