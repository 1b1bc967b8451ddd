//! Steps that a rollback plays again: which of their events the game has heard before.

use std::hash::{BuildHasher, Hash};

use enemy_attacks_core::fight::EnemyId;
use godot::obj::InstanceId;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Stage;

/// A replayed event counts as the same one if it comes within this many steps of where it was.
const MOST_SHIFT: u64 = 6;
/// Steps for which events are remembered.
const REMEMBERED: u64 = 256;

#[derive(Default)]
pub struct Replays {
    /// Steps so far. A load puts it back.
    pub tick: u64,
    is_on: bool,
    /// The last load was part of a replay, so an event may come late into the steps after that.
    has_rolled_back: bool,
    /// By a hash of what they were. `None` until a save shows that they may be needed.
    told: Option<FxHashMap<u64, Vec<Told>>>,
    /// Of the event that is being told.
    is_fresh: Option<bool>,
}

struct Told {
    tick: u64,
    /// A load has gone back to before it.
    is_undone: bool,
}

impl Replays {
    pub fn start_remembering(&mut self) {
        self.told.get_or_insert_default();
    }

    pub fn end_step(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        if let Some(told) = self.told.as_mut().filter(|_| self.tick.is_multiple_of(REMEMBERED / 4))
        {
            told.retain(|_, times| {
                times.retain(|time| time.tick.abs_diff(self.tick) <= REMEMBERED);
                !times.is_empty()
            });
        }
    }

    pub fn go_to(&mut self, tick: u64) {
        (self.tick, self.has_rolled_back) = (tick, self.is_on);
        let times = self.told.get_or_insert_default().values_mut().flatten();
        times.for_each(|time| time.is_undone = time.tick >= tick);
    }

    pub fn end_events(&mut self) {
        self.is_fresh = None;
    }

    fn note(&mut self, event: impl Hash) {
        let Some(told) = &mut self.told else { return self.is_fresh = Some(true) };
        let (tick, times) = (self.tick, told.entry(FxBuildHasher.hash_one(event)).or_default());
        let undone =
            times.iter_mut().filter(|it| it.is_undone && it.tick.abs_diff(tick) <= MOST_SHIFT);
        let before = undone.min_by_key(|time| time.tick.abs_diff(tick));
        self.is_fresh = Some(before.is_none() || !(self.is_on || self.has_rolled_back));
        match before {
            Some(before) => *before = Told { tick, is_undone: false },
            None => times.push(Told { tick, is_undone: false }),
        }
    }
}

impl Stage {
    pub fn is_replaying(&self) -> bool {
        self.simulation.borrow().replays.is_on
    }

    /// When a replay ends, all that it has changed is shown.
    pub fn set_replaying(&self, is_on: bool) {
        let was_on = std::mem::replace(&mut self.simulation.borrow_mut().replays.is_on, is_on);
        if was_on && !is_on {
            self.enemy_ids().into_iter().for_each(|id| self.show(id));
            let guards: Vec<_> = self.guards().awake().collect();
            guards.into_iter().for_each(|id| self.show_guard(id));
            self.redraw();
        }
    }

    /// False if the event that is being told was told before a rollback.
    pub fn is_event_fresh(&self) -> bool {
        let replays = &self.simulation.borrow().replays;
        replays.is_fresh.unwrap_or(!replays.is_on)
    }

    /// `what` is about to be told of an enemy.
    pub(super) fn note_event(&self, id: EnemyId, what: impl Hash) {
        let simulation = &mut *self.simulation.borrow_mut();
        simulation.replays.note((simulation.fight.state_id(id), what));
    }

    pub(super) fn note_horde_event(&self, horde: InstanceId, what: impl Hash) {
        self.simulation.borrow_mut().replays.note((horde, what));
    }

    pub(super) fn note_guard_event(&self, id: u64, what: impl Hash) {
        self.simulation.borrow_mut().replays.note((id, what));
    }
}
