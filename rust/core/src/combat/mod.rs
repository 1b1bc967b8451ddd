//! Who takes part in a fight, and what each has at stake. 2D guards share it.

mod attackers;
mod cooldowns;
mod damage;
mod health;
mod state;
mod status;
mod targets;
mod team;

pub use attackers::Attackers;
pub use cooldowns::Cooldowns;
pub use damage::{Answer, Damage};
pub use health::Health;
pub use state::State;
pub use status::Status;
pub use targets::{Figure, Foes, MOST_FACTIONS, Quarry, Target, Targets};

slotmap::new_key_type! {
    /// One enemy of a [`Fight`](crate::fight::Fight).
    pub struct EnemyId;
}
