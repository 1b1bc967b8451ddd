//! What only some enemies have to remember. One that needs none of it carries none of it.

use serde::{Deserialize, Serialize};

use super::errands::Errands;
use super::lookout::Lookout;
use crate::attack::TargetId;
use crate::kit::Source;
use crate::stored::rare;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// The poise that it had lost after its last hit, and when that was.
    pub poise_spent: f64,
    pub poise_hit_at: f64,
    /// When the grace after its last break ends.
    pub poise_safe_until: f64,
    /// The damage that each part has taken.
    pub part_damage: Counts<i64>,
    /// How often each attack has been started.
    pub uses: Counts<u32>,
    /// The last attack and how often it came running: among all attacks, and among those that
    /// followed no other.
    pub streaks: [(u32, u32); 2],
    /// When each reaction may next answer.
    pub reaction_ready_at: Counts<f64>,
    /// The attack that it answers with as soon as it is free.
    pub answer: Option<u32>,
    pub grab: Option<Grab>,
    /// The seconds or the attacks that each reaction has counted.
    pub reaction_count: Counts<f64>,
    /// The phase that is shown in place of its own.
    pub interlude: Option<u8>,
    /// For each gem that it shows, the place of the first attack of that colour; and when a missing
    /// one is due.
    pub gems: [Option<u32>; 2],
    pub gem_due: f64,
    pub decoys_until: Option<f64>,
    /// It is another enemy's decoy.
    pub is_decoy: bool,
    /// The seconds that it has fought in its boss phase.
    pub phase_seconds: f64,
    /// The run of the attack with which it is entering that phase.
    pub phase_entrance: Option<u64>,
    #[serde(with = "rare")]
    pub lookout: Lookout,
    #[serde(with = "rare")]
    pub errands: Errands,
    /// Those whom its touch has hurt, and when it next may.
    pub touched: Vec<(TargetId, f64)>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Grab {
    pub target: TargetId,
    /// With no time, it lets go as the attack ends.
    pub until: Option<f64>,
    /// The run and the hit that took hold, and when that last hurt.
    pub run: u64,
    pub source: Source,
    pub hurt_at: f64,
}

/// A number for each place of a list, which is 0 until it is changed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Counts<T>(Vec<T>);

impl<T: Copy + Default> Counts<T> {
    pub fn get(&self, place: usize) -> T {
        self.0.get(place).copied().unwrap_or_default()
    }

    pub fn get_mut(&mut self, place: usize) -> &mut T {
        self.0.resize(self.0.len().max(place + 1), T::default());
        &mut self.0[place]
    }

    pub fn all(&self) -> &[T] {
        &self.0
    }

    /// Makes one place for each of `former`, which goes on from the place that it names.
    pub fn rearrange(&mut self, former: impl Iterator<Item = Option<usize>>) {
        self.0 = former.map(|place| place.map_or(T::default(), |place| self.get(place))).collect();
    }
}

impl Record {
    pub fn count_start(&mut self, attack: u32, is_follow_up: bool) {
        let uses = self.uses.get_mut(attack as usize);
        *uses = uses.saturating_add(1);
        for (last, count) in self.streaks.iter_mut().take(if is_follow_up { 1 } else { 2 }) {
            (*last, *count) = (attack, if *last == attack { count.saturating_add(1) } else { 1 });
        }
    }

    pub fn in_a_row(&self, attack: u32) -> u32 {
        self.streaks
            .iter()
            .filter(|(last, _)| *last == attack)
            .map(|&(_, count)| count)
            .max()
            .unwrap_or(0)
    }
}
