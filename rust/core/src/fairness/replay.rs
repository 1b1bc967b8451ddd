//! A fight as the search played it, for the enemy room to play again.

use serde::{Deserialize, Serialize};

use super::start::{Redraw, Start, note_newcomers};
use crate::fight::{EnemyId, Fight};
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
    pub(super) redraw: Option<Redraw>,
    /// The tick from which it is worth watching.
    pub(super) watch_from: u32,
    /// The attack that hits in its last tick. A way out has none.
    pub(super) hit: Option<Named>,
    /// The player's X and Z in each tick, and how it stands.
    pub(super) path: Vec<(f64, f64, Footing)>,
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

    /// Gives `fight` the luck that the search had in the step after so many `ticks`. `known` holds
    /// its enemies in the order of their coming, and gains those that have been summoned.
    pub fn prepare(&self, fight: &mut Fight, known: &mut Vec<EnemyId>, ticks: u32) {
        note_newcomers(fight, known);
        self.redraw.iter().filter(|it| it.tick == ticks).for_each(|it| it.apply(fight, known));
    }
}

impl Named {
    pub(super) fn of(plan: &Plan) -> Self {
        Self { enemy: plan.owner()[0].clone(), attack: plan.attack().id.clone() }
    }
}
