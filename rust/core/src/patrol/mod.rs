//! Guards for side-scrollers: one state machine, and a table of logics that tunes it.
//!
//! The table is in tiles. Everything else here is in pixels, with y pointing down.

mod event;
mod guard;
mod logic;
mod rect;
mod reel;
mod shot;
mod sleep;
mod table;
mod walker;
mod world;

pub use event::{Event, Hit, State};
pub use guard::{Guard, Kit, Outline};
pub use logic::{Extent, Logic, Loot, Strike, StrikeKind};
pub use rect::Rect;
pub use reel::{Animation, Pose, Reels};
pub use shot::{Impact, Shot};
pub use sleep::{Sleepers, View};
pub use table::{Logics, UnknownLogic};
pub use world::{Surface, Target, Terrain, World};
