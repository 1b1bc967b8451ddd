//! Whether a fight leaves the player a way out: a search of the player's choices, and no proof.
//!
//! A [`Case`] gives the [`Start`]s of its fights, and a [`Search`] plays each. Whenever an attack
//! begins, it tries answers on copies of the fight until one is not hit. If it finds none, that is a
//! [`Trap`].

mod bout;
mod case;
mod escape;
mod play;
mod player;
mod replay;
mod start;

pub use case::Case;
pub use play::{Effort, Openings, Played, Search, Trap};
pub use player::Player;
pub use replay::{MOST_ENEMIES, Named, Replay};
pub use start::{Entrant, Start};

/// Steps in a second of a search: Godot's default rate.
pub const RATE: f64 = 60.0;

fn ticks(seconds: f64) -> u32 {
    (seconds * RATE).round() as u32
}
