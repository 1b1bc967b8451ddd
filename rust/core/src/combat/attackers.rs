use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::attack::TargetId;

/// How many enemies are attacking each target.
#[derive(Debug, Clone)]
pub struct Attackers<Id = TargetId>(FxHashMap<Id, u32>);

impl<Id> Default for Attackers<Id> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Id: Eq + Hash> Attackers<Id> {
    pub fn of(&self, target: Id) -> u32 {
        self.0.get(&target).copied().unwrap_or(0)
    }

    /// Whether one more may attack `target`. A `limit` of 0 is none.
    pub fn has_room(&self, target: Id, limit: u32) -> bool {
        limit == 0 || self.of(target) < limit
    }

    pub fn add(&mut self, target: Id) {
        *self.0.entry(target).or_default() += 1;
    }

    pub fn remove(&mut self, target: Id) {
        self.0.entry(target).and_modify(|count| *count = count.saturating_sub(1));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
