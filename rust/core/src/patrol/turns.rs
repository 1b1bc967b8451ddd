//! `max_attackers`: how many guards may attack one target at once.

use std::collections::BTreeMap;

/// Who is attacking whom. It is counted afresh on every step, so that no turn is lost with a guard
/// that is paused or freed.
#[derive(Debug, Clone, Default)]
pub(super) struct Turns {
    /// 0 is no limit.
    limit: u32,
    by_guard: BTreeMap<u64, u64>,
    by_target: BTreeMap<u64, u32>,
}

impl Turns {
    pub fn new(limit: u32) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Notes whom `guard` is attacking now.
    pub fn note(&mut self, guard: u64, target: Option<u64>) {
        if let Some(before) = self.by_guard.remove(&guard) {
            self.by_target.entry(before).and_modify(|count| *count -= 1);
        }
        if let Some(target) = target.filter(|_| self.limit > 0) {
            self.by_guard.insert(guard, target);
            *self.by_target.entry(target).or_default() += 1;
        }
    }

    /// Whether one more guard may attack `target`.
    pub fn has_room(&self, target: u64) -> bool {
        self.by_target.get(&target).is_none_or(|&count| count < self.limit)
    }
}
