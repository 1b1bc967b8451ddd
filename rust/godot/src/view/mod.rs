//! What is seen of a fight: rigs, sprites, shots, marks on the ground and the debug overlay.

pub mod actor;
pub mod arc;
pub mod between_ticks;
pub mod clips;
pub mod guard_art;
mod guard_figure;
pub mod horde;
pub mod overlay;
pub mod sketch;
pub mod visuals;
