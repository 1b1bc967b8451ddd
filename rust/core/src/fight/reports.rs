//! Taking what a fight has to tell, oldest first.

use super::{EnemyId, Event, Fight, Happening, Notice, Report};

impl Fight {
    /// The oldest event or notice that has not been taken. A contact, a cast or a summons that no
    /// longer stands, because its attack was cancelled or its target has died, is dropped.
    pub fn next_report(&mut self) -> Option<Report> {
        loop {
            let report = self.world.events.pop_front()?;
            if self.stands(&report) {
                return Some(report);
            }
        }
    }

    /// As [`next_report`](Self::next_report), but it passes over every [`Notice`].
    pub fn next_event(&mut self) -> Option<Event> {
        std::iter::from_fn(|| self.next_report()).find_map(event_of)
    }

    /// Whether [`next_report_of`](Self::next_report_of) has anything.
    pub fn has_reports_of(&self, id: EnemyId) -> bool {
        self.world.events.iter().any(|report| report.only_tells_of(id))
    }

    /// Whether [`next_event_of`](Self::next_event_of) has anything.
    pub fn has_events_of(&self, id: EnemyId) -> bool {
        self.world.events.iter().any(|it| matches!(it, Report::Event(_)) && it.only_tells_of(id))
    }

    /// The oldest of an enemy's reports that want no answer, ahead of everyone else's.
    /// It is for an enemy that is about to be removed.
    pub fn next_report_of(&mut self, id: EnemyId) -> Option<Report> {
        let place = self.world.events.iter().position(|report| report.only_tells_of(id))?;
        self.world.events.remove(place)
    }

    /// As [`next_report_of`](Self::next_report_of), but it passes over every [`Notice`].
    pub fn next_event_of(&mut self, id: EnemyId) -> Option<Event> {
        std::iter::from_fn(|| self.next_report_of(id)).find_map(event_of)
    }

    fn stands(&self, report: &Report) -> bool {
        let is_running = |id, run| self.enemy(id).is_some_and(|it| it.run_serial() == Some(run));
        match report {
            Report::Event(Event { enemy, what: Happening::Contact(contact) }) => {
                contact.run.is_none_or(|run| is_running(*enemy, run))
                    && self.world.targets.living(contact.target).is_some()
            }
            Report::Event(Event { enemy, what: Happening::Cast(cast) }) => {
                is_running(*enemy, cast.run)
            }
            Report::Notice(enemy, Notice::Summon(_)) => {
                !self.world.summoned.is_full()
                    && self.enemy(*enemy).is_some_and(|it| it.row().is_some())
            }
            _ => true,
        }
    }
}

fn event_of(report: Report) -> Option<Event> {
    if let Report::Event(event) = report { Some(event) } else { None }
}
