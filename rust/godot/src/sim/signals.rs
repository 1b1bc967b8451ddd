//! The one way out for what has happened, in 3D and in 2D. Signals never nest: what a handler
//! causes waits its turn, so every listener hears one order.

use enemy_attacks_core::fight::{self, EnemyId};
use enemy_attacks_core::patrol;

use super::{Simulation, Stage};

/// More events than this in one go, and this for each enemy, come of handlers that never end.
const MOST_EVENTS: usize = 10_000;
const EVENTS_OF_ONE: usize = 256;

enum Event {
    Enemy(fight::Report),
    Guard((u64, patrol::Happening)),
}

impl Simulation {
    fn next_event(&mut self) -> Option<Event> {
        // What is left of a step is about to be undone.
        if self.waiting_save.is_some() {
            return None;
        }
        let of_an_enemy = self.fight.next_report().map(Event::Enemy);
        of_an_enemy.or_else(|| self.guards.next_event().map(Event::Guard))
    }
}

impl Stage {
    /// Emits what has happened, oldest first. True if there was anything.
    pub(super) fn announce(&self) -> bool {
        let Some(_announcing) = self.announcing.raise() else { return false };
        if self.loading.is_raised()
            || (self.simulation.borrow().has_looped && self.stepping.is_raised())
        {
            return false;
        }
        let members = self.bindings.borrow().enemies.len() + self.bindings.borrow().guards.len();
        let most = MOST_EVENTS + EVENTS_OF_ONE * members;
        let count = self.emit_up_to(most, Simulation::next_event);
        if count == most {
            self.simulation.borrow_mut().has_looped = true;
            self.warnings.once(
                "Signal handlers keep setting each other off, as take_hit() does inside `damaged`. \
                 Their signals are put off so that the game does not hang. Break the loop."
                    .into(),
            );
        }
        if count > 0 && self.stepping.is_raised() {
            self.rebind_changed();
        }
        count > 0
    }

    /// Emits an enemy's signals ahead of their turn, since it will not be here by then.
    pub fn announce_enemy_now(&self, id: EnemyId) {
        let _announcing = self.announcing.raise();
        self.emit_up_to(EVENTS_OF_ONE, |it| it.fight.next_report_of(id).map(Event::Enemy));
    }

    /// The same for a guard.
    pub fn announce_guard_now(&self, id: u64) {
        let _announcing = self.announcing.raise();
        self.emit_up_to(EVENTS_OF_ONE, |it| it.guards.next_event_of(id).map(Event::Guard));
    }

    fn emit_up_to(&self, most: usize, next: impl Fn(&mut Simulation) -> Option<Event>) -> usize {
        let events = std::iter::from_fn(|| next(&mut self.simulation.borrow_mut())).take(most);
        let count = events.fold(0, |count, event| {
            match event {
                Event::Enemy(report) => self.emit_report(report),
                Event::Guard((id, what)) => self.emit_guard_event(id, what),
            }
            count + 1
        });
        self.simulation.borrow_mut().replays.end_events();
        count
    }
}
