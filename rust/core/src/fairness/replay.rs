//! A fight as the search played it, for the enemy room to play again.

use serde::{Deserialize, Serialize};

use super::start::{Redraw, Start};
use crate::kit::Plan;

/// The most enemies that a fight begins with.
pub const MOST_ENEMIES: usize = 64;
/// Metres that the floor reaches each way.
const FARTHEST: f64 = 1e4;

/// A trap or a way out. It holds no table, and plays alike only by the one that it was found with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    /// How the fight begins.
    pub start: Start,
    /// Where it goes over into another future.
    pub redraw: Option<Redraw>,
    /// The tick from which it is worth watching.
    pub watch_from: u32,
    /// The attack that hits in its last tick. A way out has none.
    pub hit: Option<Named>,
    /// The player's X and Z in each tick, and how it stands.
    pub path: Vec<(f64, f64, Footing)>,
}

/// Whether the player is in a dodge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Footing {
    /// It is not.
    Free,
    /// It is in the i-frames of one.
    Invincible,
    /// It is in the rest of one.
    Dodging,
}

/// One row of one kind of enemy.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Named {
    /// The id of the enemy's stats.
    pub enemy: String,
    /// The row's id.
    pub attack: String,
}

impl Replay {
    /// Reads its JSON, or says what is wrong with that.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let replay: Self = serde_json::from_slice(bytes).map_err(|fault| fault.to_string())?;
        let Start { enemies, player, .. } = &replay.start;
        let path = replay.path.iter().map(|&(x, z, _)| [x, z]);
        let mut places = enemies.iter().map(|it| it.position).chain([*player]).chain(path);
        if !(1..=MOST_ENEMIES).contains(&enemies.len()) {
            Err(format!("start.enemies must hold from 1 to {MOST_ENEMIES} enemies"))
        } else if places.any(|[x, z]| x.abs().max(z.abs()) > FARTHEST) {
            Err(format!("a place in it is more than {FARTHEST} m from the origin"))
        } else if replay.watch_from as usize > replay.path.len() {
            Err("watch_from lies beyond the end of its path".into())
        } else {
            Ok(replay)
        }
    }
}

impl Named {
    pub(super) fn of(plan: &Plan) -> Self {
        Self { enemy: plan.owner()[0].clone(), attack: plan.attack().id.clone() }
    }
}
