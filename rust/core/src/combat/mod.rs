//! Who takes part in a fight, and what each has at stake. 2D guards share it.

mod attackers;
mod cooldowns;
mod damage;
mod health;
mod links;
mod state;
mod status;
mod targets;
mod team;

pub use attackers::Attackers;
pub use cooldowns::{Cooldowns, SavedCooldowns};
pub use damage::{Answer, Damage};
pub use health::Health;
pub use links::Links;
pub use state::State;
pub use status::Status;
pub use targets::{Figure, Foes, MOST_FACTIONS, Quarry, SavedTarget, Target, Targets, Track};

slotmap::new_key_type! {
    /// One enemy of a [`Fight`](crate::fight::Fight).
    pub struct EnemyId;
}
