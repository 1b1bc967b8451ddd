//! Running moves: their steps and beats, and the hits and shots that come of them.
//!
//! Nothing here decides which move comes next. That is for `ai`.

mod blow;
mod delivery;
mod event;
mod fighter;
mod footprint;
mod run;
mod runner;
mod shot;
mod travel;
mod world;

pub use event::{Cast, Contact, Event, Happening, ShotEnd};
pub use fighter::{Clock, Fighter, Luck};
pub use footprint::Footprint;
pub use run::Run;
pub use runner::{Progress, Runner};
pub use shot::{LOB_FLIGHT, Shot};
pub use travel::Travel;
pub use world::World;
