//! Holding a target: hurting it meanwhile, and letting go.

use super::Agent;
use super::record::Grab;
use crate::combat::State;
use crate::ground::Terrain;
use crate::moves::{Contact, Notice};
use crate::table::{Attack, Hit, Hold};

impl<'a> Agent<'a> {
    /// Takes hold of whom `contact` has hit, if its event is a grab.
    pub(super) fn grab(&mut self, contact: &Contact) {
        let until = match contact.plan.hit_of(contact.source).and_then(|hit| hit.hold) {
            Some(Hold::Seconds(seconds)) if seconds > 0.0 => Some(self.now() + seconds),
            Some(Hold::ToTheEnd(true)) => None,
            _ => return,
        };
        let (&Contact { target, source, run, .. }, hurt_at) = (contact, self.now());
        let grab = &mut self.mind.record_mut().grab;
        // It has one pair of hands.
        if grab.is_none_or(|grab| grab.target == target)
            && grab
                .replace(Grab { target, until, run: run.unwrap_or(0), source, hurt_at })
                .is_none()
        {
            self.world.notify(self.id, Notice::Grabbed(target));
        }
    }

    /// When its grab runs out, if it has one that is timed.
    pub(super) fn holds_until(&self) -> Option<f64> {
        self.mind.record.as_ref()?.grab?.until
    }

    /// Lets go if the grab has run out, its target is gone or the attack is over. If not, it hurts
    /// the target when that is due.
    pub(super) fn mind_grab(&mut self, terrain: &mut dyn Terrain) {
        let Some(grab) = self.mind.record.as_ref().and_then(|record| record.grab) else { return };
        if self.state() != State::Attacking
            || self.world.targets.living(grab.target).is_none()
            || grab.until.is_some_and(|until| self.me.clock.has_passed(until))
        {
            return self.let_go();
        }
        let every = self.holding_hit().and_then(|(_, hit)| hit.hold_every);
        if let Some(due) =
            every.map(|it| grab.hurt_at + it).filter(|&it| self.me.clock.has_passed(it))
        {
            self.mind.record_mut().grab = Some(Grab { hurt_at: due, ..grab });
            self.runner(terrain).iter_mut().for_each(|it| it.hurt_held(grab.target, grab.source));
        }
    }

    /// It has been hit, which ends a grab that can be broken.
    pub(super) fn break_grab(&mut self) {
        if let Some((attack, _)) = self.holding_hit().filter(|(_, hit)| hit.hold_breaks) {
            self.abandon_attack();
            attack.cancel_clip.iter().for_each(|token| _ = self.play_action(token));
        }
    }

    pub fn let_go(&mut self) {
        if let Some(grab) = self.mind.record.as_mut().and_then(|record| record.grab.take()) {
            self.world.notify(self.id, Notice::LetGo(grab.target));
        }
    }

    /// The hit that took hold, while its attack goes on.
    fn holding_hit(&self) -> Option<(&'a Attack, &'a Hit)> {
        let grab = self.mind.record.as_ref()?.grab?;
        let plan =
            self.row().filter(|_| self.mind.run().is_some_and(|it| it.serial() == grab.run))?;
        Some((plan.attack(), plan.hit_of(grab.source)?))
    }
}
