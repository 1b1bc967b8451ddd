//! Guards for side-scrollers: one state machine, and a table of logics that tunes it.

mod logic;

pub use logic::{Extent, Logic, Loot, Strike, StrikeKind};
