//! Guards for side-scrollers: one state machine, and a table of logics that tunes it.
//!
//! A [`Guard`] is one of them, and [`Guards`] steps all those of a level together.
//! The table is in tiles. Everything else here is in pixels, with y pointing down.

mod clips;
mod event;
mod guard;
mod guards;
mod logic;
mod rect;
mod shot;
mod sleep;
mod spacing;
mod table;
mod turns;
mod walker;
mod world;

pub use clips::{Animation, Clips, Pose};
pub use event::{Event, Happening, Hit, State};
pub use guard::{Guard, Kit, Outline};
pub use guards::Guards;
pub(crate) use guards::SavedGuards;
pub use logic::{Aim, Extent, Logic, Loot, Strike, StrikeKind};
pub use rect::Rect;
pub use shot::{Impact, Shot};
pub use sleep::{Sleepers, View};
pub use table::{Logics, UnknownLogic};
pub use world::{Surface, Target, Terrain, World};

/// The former name of [`Clips`].
#[deprecated(note = "renamed to `Clips`")]
pub type Reels = Clips;
