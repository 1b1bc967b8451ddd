//! A rig's clips, in 3D and 2D: finding them, playing them and measuring them.

mod animator;
mod mixer;
mod states;

pub use animator::{Animator, RigOwner};
pub use mixer::Mixer;
