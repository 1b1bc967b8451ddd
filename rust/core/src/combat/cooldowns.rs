use serde::{Deserialize, Serialize};

use crate::attack::ROUNDING;
use crate::stored::endless;

/// When an enemy may next attack at all, and when it may next use each of its moves.
/// All times are on the enemy's own clock.
#[derive(Debug, Clone)]
pub struct Cooldowns {
    shared: f64,
    own: Box<[f64]>,
    /// None of `own` is later. It spares most steps a look at them, which would miss the cache.
    latest: f64,
}

/// Those that are still running, each with the key of its move.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedCooldowns {
    shared: Option<f64>,
    own: Vec<SavedCooldown>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedCooldown(u32, #[serde(with = "endless")] f64);

impl Cooldowns {
    /// `keys` has one for each slot, here and in `load`.
    pub fn save(&self, keys: &[u32], now: f64) -> SavedCooldowns {
        let running = keys.iter().zip(&self.own).filter(|&(_, &until)| until > now);
        SavedCooldowns {
            shared: Some(self.shared).filter(|&until| until > now),
            own: running.map(|(&key, &until)| SavedCooldown(key, until)).collect(),
        }
    }

    pub fn load(saved: &SavedCooldowns, keys: &[u32]) -> Self {
        let mut cooldowns = Self { shared: saved.shared.unwrap_or(0.0), ..Self::new(keys.len()) };
        for &SavedCooldown(key, until) in &saved.own {
            let slot = keys.iter().position(|&own| own == key);
            slot.into_iter().for_each(|slot| cooldowns.hold(slot, until));
        }
        cooldowns
    }

    pub fn new(slots: usize) -> Self {
        Self { shared: 0.0, own: vec![0.0; slots].into(), latest: 0.0 }
    }

    pub fn may_attack(&self, now: f64) -> bool {
        now >= self.shared - ROUNDING
    }

    pub fn is_ready(&self, slot: usize, now: f64) -> bool {
        now >= self.latest || self.own.get(slot).is_none_or(|until| now >= until - ROUNDING)
    }

    /// When the cooldown of a slot ends, or with `None` the one that all attacks share.
    pub fn end(&self, slot: Option<usize>) -> f64 {
        slot.map_or(self.shared, |slot| self.own.get(slot).copied().unwrap_or(0.0))
    }

    pub fn hold_attacks(&mut self, until: f64) {
        self.shared = until;
    }

    pub fn hold(&mut self, slot: usize, until: f64) {
        if let Some(own) = self.own.get_mut(slot) {
            (*own, self.latest) = (until, self.latest.max(until));
        }
    }

    /// When time alone next frees one of the first `attacks` slots.
    pub fn next_end(&self, attacks: usize, now: f64) -> f64 {
        if !self.may_attack(now) {
            return self.shared;
        }
        if now >= self.latest {
            return f64::INFINITY;
        }
        let running = self.own.iter().take(attacks).filter(|&until| now < until - ROUNDING);
        running.copied().fold(f64::INFINITY, f64::min)
    }

    /// Makes one slot for each of `former`, which goes on from the slot that it names.
    pub fn rearrange(&mut self, former: impl Iterator<Item = Option<usize>>) {
        let until = |slot: Option<usize>| self.own.get(slot?).copied();
        self.own = former.map(|slot| until(slot).unwrap_or(0.0)).collect();
    }
}
