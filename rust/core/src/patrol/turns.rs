//! `max_attackers`: how many guards may attack one target at once.

use std::collections::BTreeMap;

use crate::combat::Attackers;

/// Who is attacking whom. It is counted afresh on every step, so that no turn is lost with a guard
/// that is paused or freed.
#[derive(Debug, Clone, Default)]
pub(super) struct Turns {
    /// 0 is no limit.
    limit: u32,
    by_guard: BTreeMap<u64, u64>,
    attackers: Attackers<u64>,
}

impl Turns {
    pub fn new(limit: u32) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Notes whom `guard` is attacking now.
    pub fn note(&mut self, guard: u64, target: Option<u64>) {
        if let Some(before) = self.by_guard.remove(&guard) {
            self.attackers.remove(before);
        }
        if let Some(target) = target.filter(|_| self.limit > 0) {
            self.by_guard.insert(guard, target);
            self.attackers.add(target);
        }
    }

    /// Whether one more guard may attack `target`.
    pub fn has_room(&self, target: u64) -> bool {
        self.attackers.has_room(target, self.limit)
    }
}
