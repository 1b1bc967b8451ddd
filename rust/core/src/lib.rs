//! The rules of Enemy Attacks, with no engine.
//!
//! The Godot classes, the enemy room and the command line all call this crate, so they cannot
//! disagree. Lengths are in metres and times in seconds.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod attack;
pub mod clips;
mod difficulty;
pub mod json;
pub mod patrol;
mod stats;
pub mod table;

pub use difficulty::Difficulty;
pub use stats::Stats;
