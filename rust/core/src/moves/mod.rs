//! Running moves: their steps and beats, and the hits and shots that come of them.
//!
//! Nothing here decides which move comes next. That is for `ai`.

mod blow;
mod cast;
mod delivery;
mod event;
mod event_hits;
mod fighter;
mod footprint;
mod marks;
mod notice;
mod performer;
mod puppet;
mod run;
mod runner;
mod shot;
mod sound;
mod summoned;
mod travel;
mod world;

pub use blow::Pair;
pub(crate) use blow::{Blow, Striker, Volume};
pub use cast::{MOST_HAZARDS, MOST_SHOTS, aim_point};
pub use event::{Cast, Contact, Event, Happening, ShotEnd};
pub use fighter::{Clock, Fighter, Luck};
pub use footprint::Footprint;
pub use notice::{Notice, Report};
pub use puppet::Reached;
pub use run::Run;
pub use runner::{Progress, Runner};
pub use shot::{CasterNow, LOB_FLIGHT, MUZZLE_HEIGHT, SavedShot, Shot};
pub use sound::{Call, Sound};
pub use summoned::{Bond, MOST_SUMMONS, Origin};
pub use travel::Travel;
pub use world::World;
