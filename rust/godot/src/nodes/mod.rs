//! The classes that a game puts in its scenes.

pub mod arc_area;
pub mod brain;
pub mod brain_2d;
mod brain_top_down;
pub mod director;
mod horde;
mod horde_2d;
mod spawner;
