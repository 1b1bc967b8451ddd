use std::f64::consts::TAU;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Summons, Verb};
use crate::plane::{direction, level, turned_left};

/// Shares of the ring's radius at which a decoy is tried, for a room that is smaller than the ring.
const TRIES: [f64; 4] = [1.0, 0.75, 0.5, 0.3];

/// Harmless likenesses of the enemy. Each is gone when it is hit, and all are when the enemy is hit
/// or lands a blow.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Decoys {
    /// How many there are.
    #[schemars(range(min = 1, max = 64))]
    pub count: u32,
    /// Metres from the target at which they stand, if there is room.
    #[schemars(range(min = 0))]
    pub radius: f64,
    /// The most seconds that they stay.
    #[schemars(range(min = 0))]
    pub life: f64,
    /// How solid they look, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub alpha: f64,
}

impl Default for Decoys {
    fn default() -> Self {
        Self { count: 4, radius: 6.0, life: 10.0, alpha: 0.9 }
    }
}

impl Verb for Decoys {
    fn describe(&self) -> String {
        format!("{} decoys", self.count)
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        let centre = enemy.target().map_or(enemy.feet(), |(feet, _)| feet);
        let own_side = direction(centre, enemy.feet(), enemy.facing());
        for place in 1..=self.count {
            // The ring has a place for the enemy itself.
            let way = turned_left(own_side, TAU * f64::from(place) / f64::from(self.count + 1));
            let spot = |share: f64| centre + level(way * self.radius * share);
            if let Some(feet) = TRIES.into_iter().find_map(|it| enemy.clear_floor(spot(it))) {
                enemy.tell_summons(Summons {
                    scene: String::new(),
                    feet,
                    facing: -way,
                    dies_with_summoner: true,
                    decoy: Some(self.clone()),
                });
            }
        }
    }
}
