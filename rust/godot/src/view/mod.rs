//! What is seen of a fight: rigs, sprites, shots, marks on the ground and the debug overlay.

pub mod actor;
pub mod clips;
pub mod guard_art;
pub mod overlay;
pub mod visuals;
