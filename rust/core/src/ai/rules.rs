//! Asking the kit's rules for a move.

use super::Agent;
use super::gate::Ranges;
use crate::kit::{Cooldown, MoveId, Test, Trigger};

impl Agent<'_> {
    /// Starts the move of the first rule for `trigger` that holds. False if none does.
    pub(super) fn react(&mut self, trigger: Trigger) -> bool {
        self.react_from(0, trigger, None)
    }

    /// As [`react`](Self::react), from the rule `first` on, and knowing how the bands lie.
    pub(super) fn react_from(
        &mut self,
        first: usize,
        trigger: Trigger,
        ranges: Option<&Ranges>,
    ) -> bool {
        let kit = self.kit;
        if !kit.answers(trigger) {
            return false;
        }
        for (rule, place) in kit.rules().iter().zip(0..).skip(first) {
            let id = MoveId::Rule(place);
            if rule.on == trigger
                && self.me.cooldowns.is_ready(kit.slot(id), self.now())
                && rule.tests.iter().all(|&test| self.holds(test, place, ranges))
            {
                if let Cooldown::FromStart(seconds) = rule.cooldown {
                    self.me.cooldowns.hold(kit.slot(id), self.me.clock.now() + seconds);
                }
                self.start(id);
                return true;
            }
        }
        false
    }

    fn holds(&mut self, test: Test, rule: u32, ranges: Option<&Ranges>) -> bool {
        let placed = self.sight().map(|sight| sight.distance).zip(ranges);
        match test {
            Test::Chance(chance) => self.me.luck.chance(chance),
            Test::HealthAtMost(fraction) => self.me.health.is_down_to(fraction),
            Test::HasTarget => self.sight().is_some(),
            Test::MayCloseIn => self.may_close_in(),
            Test::BadlyPlaced(beyond) => {
                placed.is_some_and(|(distance, ranges)| distance > beyond || !ranges.fits)
            }
            Test::FarFromTarget(gap) => placed.is_some_and(|(distance, ranges)| {
                distance > self.kit.charge_ring().max(ranges.closest + gap)
            }),
            Test::AfterNextRule => self.mind.last_move == Some(MoveId::Rule(rule + 1)),
        }
    }
}
