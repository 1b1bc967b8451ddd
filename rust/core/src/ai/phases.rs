//! A boss's phases. Each has a kit of its own, so all that changes is which one it fights by.

use super::Agent;
use crate::combat::State;
use crate::moves::Notice;

impl Agent<'_> {
    /// Goes on to the next phase if that is due. It does not while it is still entering this one, so
    /// one blow skips no phase's `enter`.
    pub(super) fn follow_phases(&mut self) {
        let phases = &self.root_kit.entry().traits.phases;
        while let Some(next) = phases.get(usize::from(self.mind.phase) + 1) {
            let record = self.mind.record.as_deref();
            let is_entering = self.mind.run().is_some_and(|run| {
                record.is_some_and(|it| it.phase_entrance == Some(run.serial()))
            });
            let mut later = phases[usize::from(self.mind.phase) + 1..].iter();
            let is_due = later
                .any(|phase| phase.hp_frac.is_some_and(|it| self.me.health.is_down_to(it)))
                || next
                    .after
                    .is_some_and(|after| record.is_some_and(|it| it.phase_seconds >= after - 1e-9));
            if is_entering || !is_due || !self.can_be_harmed() {
                return;
            }
            self.enter_phase(self.mind.phase + 1);
        }
    }

    /// Lets `seconds` of its phase pass, if it is fighting.
    pub(super) fn time_phase(&mut self, seconds: f64) {
        if self.root_kit.entry().traits.phases.len() > 1 {
            if self.mind.target().is_some() {
                self.mind.record_mut().phase_seconds += seconds;
            }
            self.follow_phases();
        }
    }

    /// False if it has no such phase, or is dead.
    pub fn set_phase(&mut self, id: &str) -> bool {
        let place = self.root_kit.entry().traits.phases.iter().position(|phase| phase.id == id);
        let place =
            place.filter(|_| self.state() != State::Dead).and_then(|it| u8::try_from(it).ok());
        if let Some(place) = place.filter(|&place| place != self.mind.phase) {
            self.enter_phase(place);
        }
        place.is_some()
    }

    /// Starts the `enter` of its first phase, as it first takes up the fight. False if there is none.
    pub(super) fn open_first_phase(&mut self) -> bool {
        let enter = self.root_kit.entry().traits.phases.first().and_then(|it| it.enter.as_ref());
        self.mind.phase == 0
            && self.mind.record.as_ref().is_none_or(|record| record.phase_entrance.is_none())
            && enter.is_some_and(|attack| self.make_entrance(attack))
    }

    fn make_entrance(&mut self, attack: &str) -> bool {
        let starts = self.break_into(attack);
        if starts {
            self.mind.record_mut().phase_entrance = self.mind.run().map(|run| run.serial());
        }
        starts
    }

    fn enter_phase(&mut self, place: u8) {
        let phases = &self.root_kit.entry().traits.phases;
        let (from, to) = (&phases[usize::from(self.mind.phase)], &phases[usize::from(place)]);
        let old = std::mem::replace(&mut self.kit, self.root_kit.in_phase(place));
        (self.mind.phase, self.mind.record_mut().phase_seconds) = (place, 0.0);
        self.carry_over(old);
        self.world
            .notify(self.id, Notice::PhaseChanged { from: from.id.clone(), to: to.id.clone() });
        if let Some(attack) = &to.enter {
            self.make_entrance(attack);
        }
    }
}
