//! The seeds of the enemies that have none of their own.

use std::collections::HashMap;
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

/// Where a director's seeds come from.
#[derive(Default)]
pub struct SeedSource {
    /// `None` until the first is drawn.
    pub(super) seeds: Option<Seeds>,
    /// For each state id of this round, the last brain to draw by it and how many did before that one.
    askers: HashMap<String, (InstanceId, u32)>,
}

impl SeedSource {
    pub(super) fn new(seeds: Option<Seeds>) -> Self {
        Self { seeds, askers: HashMap::new() }
    }

    fn draw(&mut self, director_seed: i64, state_id: String, brain: InstanceId) -> u64 {
        let seeds = self.seeds.get_or_insert_with(|| Seeds::new(director_seed));
        seeds.is_round_used = true;
        let seed = key_of(&format!("{} {} {state_id}", seeds.base, seeds.round));
        // One that takes over the id of a freed enemy must not take over its luck.
        let (last, earlier) = self.askers.entry(state_id).or_insert((brain, 0));
        *earlier += u32::from(std::mem::replace(last, brain) != brain);
        seed.wrapping_add((*earlier).into())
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
                let (seed, source) = director.seeds();
                source.borrow_mut().draw(seed, state_id, brain)
            }
            None => random(),
        }
    }

    pub(super) fn end_round_of_seeds(&self) {
        if let Some(director) = self.director() {
            let next =
                |source: &mut SeedSource| SeedSource::new(source.seeds.map(Seeds::after_step));
            director.dyn_bind().seeds().1.replace_with(next);
        }
    }
}

/// From the system, so that Godot's own random numbers are never drawn.
fn random() -> u64 {
    RandomState::new().hash_one(())
}
