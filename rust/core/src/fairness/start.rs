//! How a fight begins, and where its luck comes from. A search and a replay of it both use this.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Difficulty;
use crate::fight::{EnemyId, Fight};

/// The beginning of one fight, on a flat floor with no walls. Places are X and Z.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Start {
    /// Its difficulty.
    pub(super) difficulty: Difficulty,
    /// How many enemies may attack at once. 0 is no limit.
    pub max_attackers: u32,
    /// Its enemies get this seed and the next ones.
    pub(super) seed: u32,
    /// How long it lasts, at most.
    pub(super) seconds: f64,
    /// Its enemies, in the order of stepping. Each faces the player.
    pub enemies: Vec<Entrant>,
    /// The first enemy plays this row and what follows it, and starts no other.
    pub attack: Option<String>,
    /// Where the player is.
    pub(super) player: [f64; 2],
    /// The place of the enemy that it is after.
    pub(super) opponent: usize,
}

/// One enemy of a [`Start`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// The id of its stats.
    pub id: String,
    /// Where it is.
    pub(super) position: [f64; 2],
    /// Its boss phase.
    pub(super) phase: Option<String>,
    /// The fraction of its health that it has.
    pub(super) health: f64,
}

/// Another future: all that the player could not have seen by a tick is drawn again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Redraw {
    /// How many ticks have been played.
    pub tick: u32,
    /// The enemies get this seed and the next ones.
    pub seed: u32,
    /// The seconds since each enemy's last attack, in the order of their coming.
    pub rested: Vec<f64>,
}

/// The nearest place that a 32-bit float holds exactly, so that an engine's replay has the same.
pub fn on_the_grid(place: DVec2) -> DVec2 {
    (place * 1024.0).round() / 1024.0
}

/// Adds to `known` the enemies that have been summoned since it was last called.
pub fn note_newcomers(fight: &Fight, known: &mut Vec<EnemyId>) {
    for (id, _) in fight.awake() {
        if !known.contains(&id) {
            known.push(id);
        }
    }
}

impl Start {
    /// Sets off its `enemies`, which are new and in their places.
    pub fn begin(&self, fight: &mut Fight, enemies: &[EnemyId]) {
        fight.restart_periods();
        fight.summoners_give_luck = true;
        for (&id, entrant) in enemies.iter().zip(&self.enemies) {
            let Some(enemy) = fight.enemy(id) else { continue };
            let (position, full) = (enemy.position(), enemy.max_health());
            // An engine has rounded its facing.
            fight.place(id, position, self.facing_of(entrant));
            if self.attack.is_none() {
                fight.alert(id, None);
            }
            if let Some(phase) = &entrant.phase {
                fight.set_boss_phase(id, phase);
            }
            fight.set_health(id, ((full as f64 * entrant.health) as i64).max(1));
        }
        if let Some((attack, &id)) = self.attack.as_ref().zip(enemies.first()) {
            fight.cancel_attack(id);
            fight.start_attack(id, Some(attack));
        }
    }

    pub(super) fn facing_of(&self, entrant: &Entrant) -> DVec2 {
        (DVec2::from(self.player) - DVec2::from(entrant.position)).normalize_or(DVec2::Y)
    }
}

impl Redraw {
    /// `known` is as [`note_newcomers`] keeps it.
    pub fn apply(&self, fight: &mut Fight, known: &[EnemyId]) {
        for ((&id, &rested), seed) in known.iter().zip(&self.rested).zip(u64::from(self.seed)..) {
            fight.redraw(id, seed, rested);
        }
    }
}
