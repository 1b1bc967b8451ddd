//! A boss's phases. Each has a kit of its own, so all that changes is which one it fights by.
//! One that has a `during` is an interlude, which is only shown.

use super::Agent;
use crate::combat::State;
use crate::kit::MoveId;
use crate::moves::Notice;
use crate::table::BossPhase;

impl<'a> Agent<'a> {
    /// Goes on to the next phase if that is due. It does not while it is still entering this one, so
    /// one blow skips no phase's `enter`, nor during an interlude.
    pub(super) fn follow_phases(&mut self) {
        loop {
            let later = self.phases().iter().zip(0..u8::MAX).skip(usize::from(self.mind.phase) + 1);
            let mut later = later.filter(|(phase, _)| phase.during.is_empty());
            let Some((next, place)) = later.clone().next() else { return };
            let record = self.mind.record.as_deref();
            let is_due = later
                .any(|(phase, _)| phase.hp_frac.is_some_and(|it| self.me.health.is_down_to(it)))
                || next
                    .after
                    .is_some_and(|after| record.is_some_and(|it| it.phase_seconds >= after - 1e-9));
            let is_busy = self.is_entering_phase() || self.mind.shown_phase() != self.mind.phase;
            if is_busy || !is_due || !self.can_be_harmed() || self.mind.is_decoy() {
                return;
            }
            self.enter_phase(place);
        }
    }

    /// Lets `seconds` of its phase pass, if it is fighting.
    pub(super) fn time_phase(&mut self, seconds: f64) {
        if self.phases().len() > 1 {
            if self.mind.target().is_some() {
                self.mind.record_mut().phase_seconds += seconds;
            }
            self.follow_phases();
        }
    }

    /// For an interlude it starts the first row. False if it has no such phase, or is dead.
    pub fn set_phase(&mut self, id: &str) -> bool {
        let found = self.phases().iter().zip(0..u8::MAX).find(|(phase, _)| phase.id == id);
        let Some((phase, place)) = found.filter(|_| self.state() != State::Dead) else {
            return false;
        };
        if place == self.mind.shown_phase() {
            return true;
        }
        if let Some(row) = phase.during.first() {
            self.skip_opening();
            return self.break_into(row);
        }
        if self.mind.shown_phase() != self.mind.phase {
            self.skip_opening();
            self.cancel_attack();
            self.engage();
        }
        if place != self.mind.phase {
            self.enter_phase(place);
        }
        true
    }

    /// Starts the `enter` of its first phase, as it first takes up the fight. False if there is none.
    pub(super) fn open_first_phase(&mut self) -> bool {
        let enter = self.phases().first().and_then(|it| it.enter.as_ref());
        self.mind.phase == 0
            && self.mind.record.as_ref().is_none_or(|record| record.phase_entrance.is_none())
            && enter.is_some_and(|attack| self.make_entrance(attack))
    }

    /// The fight has begun without that, which would now come too late.
    pub(super) fn skip_opening(&mut self) {
        if !self.phases().is_empty() {
            self.mind.record_mut().phase_entrance.get_or_insert(0);
        }
    }

    /// Plays a phase's `enter` again, on the model that the game has just given it for its new
    /// form. False if it is in no such move.
    pub(super) fn restart_entrance(&mut self) -> bool {
        let phase = self.phases().get(usize::from(self.mind.phase));
        let enter = phase.filter(|it| it.model_id.is_some()).and_then(|it| it.enter.as_ref());
        self.is_in_entrance() && enter.is_some_and(|it| self.make_entrance(it))
    }

    /// Shows the phase at `place` from now on, or its own again.
    pub(super) fn show_interlude(&mut self, place: Option<u8>) {
        let before = self.mind.shown_phase();
        if before != place.unwrap_or(self.mind.phase) {
            self.mind.record_mut().interlude = place;
            self.tell_phase(before);
        }
    }

    fn phases(&self) -> &'a [BossPhase] {
        &self.root_kit.entry().traits.phases
    }

    fn is_entering_phase(&self) -> bool {
        let Some(record) = &self.mind.record else { return false };
        let waiting = record.answer.and_then(|row| self.kit.plan_of(MoveId::Attack(row)));
        let own = self.phases().get(usize::from(self.mind.phase)).and_then(|it| it.enter.as_ref());
        self.is_in_entrance() || waiting.is_some_and(|plan| Some(&plan.attack().id) == own)
    }

    fn is_in_entrance(&self) -> bool {
        let entrance = self.mind.record.as_ref().and_then(|record| record.phase_entrance);
        self.mind.run().is_some_and(|run| entrance == Some(run.serial()))
    }

    fn make_entrance(&mut self, attack: &str) -> bool {
        // The player keeps an opening that has been earned.
        if self.state() == State::Hurt && self.row().is_some() {
            self.mind.record_mut().answer = self.kit.attack_index(attack).map(|it| it as u32);
            return true;
        }
        let starts = self.break_into(attack);
        if starts {
            self.mind.record_mut().phase_entrance = self.mind.run().map(|run| run.serial());
        }
        starts
    }

    fn enter_phase(&mut self, place: u8) {
        self.change_phase(place);
        if let Some(attack) = &self.phases()[usize::from(place)].enter {
            self.make_entrance(attack);
        }
    }

    /// Fights by the phase at `place`, which it has, with no entrance.
    pub(super) fn change_phase(&mut self, place: u8) {
        let before = self.mind.phase;
        let (from, to) = (&self.phases()[usize::from(before)], &self.phases()[usize::from(place)]);
        let old = std::mem::replace(&mut self.kit, self.root_kit.in_phase(place));
        (self.mind.phase, self.mind.record_mut().phase_seconds) = (place, 0.0);
        self.carry_over(old);
        self.tell_phase(before);
        if let Some(model) = to.model_id.as_ref().filter(|_| to.model_id != from.model_id) {
            self.world.notify(self.id, Notice::FormChanged(model.clone()));
        }
    }

    fn tell_phase(&mut self, before: u8) {
        let id = |place: u8| self.phases().get(usize::from(place)).map(|it| it.id.clone());
        if let (Some(from), Some(to)) = (id(before), id(self.mind.shown_phase())) {
            self.world.notify(self.id, Notice::PhaseChanged { from, to });
        }
    }
}
