//! A rig's clips, in 3D and 2D: finding them, playing them and measuring them.

mod animator;
mod borrowed;
mod mixer;
mod states;

pub use animator::{Animator, Jump, RigOwner};
pub use borrowed::{borrow_clips, forget_lenders, is_model_file, may_borrow};
pub use mixer::{ClipSource, Mixer, NO_STATE_MACHINE, is_heard};
