//! The rules of Enemy Attacks, with no engine.
//!
//! The Godot classes, the enemy room and the command line all call this crate, so they cannot
//! disagree. Lengths are in metres and times in seconds.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod ai;
mod arc;
pub mod attack;
pub mod boss;
pub mod clips;
mod combat;
mod controls;
mod difficulty;
pub mod enemy;
#[doc(hidden)]
pub mod fairness;
pub mod fight;
pub mod ground;
pub mod horde;
pub mod json;
pub mod kit;
#[doc(hidden)]
pub mod maker;
mod mirror;
mod motor;
mod moves;
pub mod patrol;
mod plane;
mod prefetch;
pub mod sandbox;
pub mod save;
mod shape;
mod stats;
mod stored;
pub mod table;
mod units;
mod validate;
mod verbs;

pub use arc::HitArc;
pub use difficulty::Difficulty;
#[doc(hidden)]
pub use prefetch::prefetch;
pub use shape::{Mark, Shape};
pub use stats::Stats;
pub use validate::Assets;
