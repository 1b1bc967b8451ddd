//! The seeds of the enemies that have none of their own.

use std::hash::{BuildHasher, RandomState};

use enemy_attacks_core::save::key_of;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::Stage;

/// A seed comes of the director's and of a state id, so the order of asking makes no difference.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Seeds {
    base: u64,
    /// Counts the steps for which any were drawn, so that a later wave gets other seeds.
    round: u32,
    is_round_used: bool,
}

impl Seeds {
    /// For a director's `seed`, of which 0 is random.
    fn new(seed: i64) -> Self {
        Self {
            base: if seed == 0 { random() } else { seed as u64 },
            round: 0,
            is_round_used: false,
        }
    }

    fn after_step(self) -> Self {
        Self {
            round: self.round.wrapping_add(self.is_round_used.into()),
            is_round_used: false,
            ..self
        }
    }
}

impl Stage {
    /// `own`, or if that is 0 the director's for `brain`.
    pub fn seed(&self, own: i64, brain: InstanceId) -> u64 {
        match self.director() {
            _ if own != 0 => own as u64,
            Some(director) => {
                let (state_id, director) =
                    (self.state_id(brain).unwrap_or_default(), director.dyn_bind());
                let (seed, seeds) = director.seeds();
                let used = Seeds {
                    is_round_used: true,
                    ..seeds.get().unwrap_or_else(|| Seeds::new(seed))
                };
                seeds.set(Some(used));
                key_of(&format!("{} {} {state_id}", used.base, used.round))
            }
            None => random(),
        }
    }

    pub(super) fn end_round_of_seeds(&self) {
        if let Some(director) = self.director() {
            director.dyn_bind().seeds().1.update(|seeds| seeds.map(Seeds::after_step));
        }
    }
}

/// From the system, so that Godot's own random numbers are never drawn.
fn random() -> u64 {
    RandomState::new().hash_one(())
}
