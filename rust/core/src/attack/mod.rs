//! What every attack has in common, in 3D and in 2D: how it is chosen, how it passes in time, and
//! whom it has already touched.

mod ledger;
mod select;
mod timeline;

pub use ledger::{Ledger, Outcome, TargetId};
pub use select::{Band, chances, select};
pub(crate) use timeline::ROUNDING;
pub use timeline::{Phase, Playhead, Timeline};
