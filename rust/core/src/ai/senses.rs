//! Whom an enemy is after, and when it notices or loses them.

use super::Agent;
use crate::attack::TargetId;
use crate::ground::{Terrain, line_is_clear};
use crate::motor::Sight;

/// More foes than this are searched for the nearest only every [`SEARCH_PERIOD`] seconds.
const FEW_FOES: usize = 8;
const SEARCH_PERIOD: f64 = 0.25;
/// Seconds for which a line of sight is taken as known.
const LINE_PERIOD: f64 = 0.2;

#[derive(Debug, Clone, Default)]
pub struct Senses {
    target: Option<TargetId>,
    /// Whether that is the one that the game assigned, or alerted it to.
    is_singled_out: bool,
    alerted_to: Option<TargetId>,
    /// It was alerted, and has not yet come within its leash.
    is_alerted: bool,
    /// It was hit or alerted, so there is no use in hiding.
    is_provoked: bool,
    /// It has begun its display, or needs none.
    is_roused: bool,
    search_at: f64,
    has_line: bool,
    line_known_until: f64,
}

impl Senses {
    pub fn target(&self) -> Option<TargetId> {
        self.target
    }

    pub fn singled_out(&self) -> Option<TargetId> {
        self.target.filter(|_| self.is_singled_out)
    }

    pub fn is_provoked(&self) -> bool {
        self.is_provoked
    }

    pub fn is_roused(&self) -> bool {
        self.is_roused
    }

    /// Returns whether it was roused before.
    pub fn set_roused(&mut self, is_roused: bool) -> bool {
        std::mem::replace(&mut self.is_roused, is_roused)
    }

    pub fn provoke(&mut self) {
        self.is_provoked = true;
    }

    pub fn alert(&mut self, target: Option<TargetId>) {
        self.alerted_to = target.or(self.alerted_to);
        (self.is_alerted, self.is_provoked) = (true, true);
    }

    pub fn calm_down(&mut self) {
        (self.is_alerted, self.is_provoked, self.is_roused) = (false, false, false);
        self.alerted_to = None;
    }

    pub fn forget_targets(&mut self) {
        (self.target, self.alerted_to) = (None, None);
    }
}

impl Agent<'_> {
    /// An attack keeps the target that it began with.
    pub(super) fn pick_target(&mut self) {
        let mut foes = self.mind.foes(self.controls, self.me);
        let (is_attacking, senses) = (self.mind.attack().is_some(), &mut self.mind.senses);
        let targets = &mut self.world.targets;
        let is_living = |id: &TargetId| targets.living(*id).is_some() && *id != foes.itself;
        let is_settled = targets.count(foes) > FEW_FOES
            && !self.me.clock.has_passed(senses.search_at)
            && senses.target.as_ref().is_none_or(is_living);
        if is_attacking || is_settled {
            return;
        }
        let assigned = self.controls.quarry.assigned.filter(is_living);
        foes.assigned = assigned.or(senses.alerted_to.filter(is_living));
        let position = self.me.motor.position(&self.controls.body);
        senses.search_at = self.me.clock.now() + SEARCH_PERIOD;
        senses.is_singled_out = foes.assigned.is_some();
        senses.target = foes.assigned.or_else(|| Some(targets.nearest(foes, position)?.0));
    }

    pub(super) fn pick_target_now(&mut self) {
        self.mind.senses.search_at = 0.0;
        self.pick_target();
    }

    pub(super) fn notices(&self) -> bool {
        self.sight().is_some_and(|sight| {
            self.mind.senses.is_alerted
                || (self.is_in_notice_range(&sight) && self.is_in_leash(&sight))
        })
    }

    /// The target, unless there is none or it has got away.
    pub(super) fn keep_sight(&mut self) -> Option<Sight> {
        let sight = self.sight()?;
        let is_in_leash = self.is_in_leash(&sight);
        self.mind.senses.is_alerted &= !is_in_leash;
        (is_in_leash || self.mind.senses.is_alerted).then_some(sight)
    }

    pub(super) fn has_line(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> bool {
        let (senses, body) = (&mut self.mind.senses, &self.controls.body);
        if self.me.clock.has_passed(senses.line_known_until) {
            let from = self.me.motor.position(body);
            senses.has_line = line_is_clear(terrain, from, sight.position, body.mask);
            senses.line_known_until = self.me.clock.now() + LINE_PERIOD;
        }
        senses.has_line
    }

    fn is_in_notice_range(&self, sight: &Sight) -> bool {
        let range = self.kit.notice_range(self.world.settings.difficulty);
        self.me.motor.position(&self.controls.body).distance_squared(sight.position)
            <= range * range
    }

    fn is_in_leash(&self, sight: &Sight) -> bool {
        self.kit.entry().fsm.leash_range.is_none_or(|leash| sight.distance <= leash)
            && (self.kit.preset().slumber.is_none() || self.is_in_notice_range(sight))
    }
}
