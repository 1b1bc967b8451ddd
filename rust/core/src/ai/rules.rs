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
                && rule.tests.iter().all(|&test| self.passes(test, id, ranges))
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

    /// Whether the attack at this place meets its own conditions.
    pub(super) fn may_use(&self, attack: u32) -> bool {
        self.failed_test(attack).is_none()
    }

    /// The first of them that it does not meet.
    pub(super) fn failed_test(&self, attack: u32) -> Option<Test> {
        let tests = self.kit.plans()[attack as usize].tests().iter();
        tests.copied().find(|&test| !self.holds(test, MoveId::Attack(attack), None))
    }

    /// As [`holds`](Self::holds), and it rolls any chance.
    pub(super) fn passes(&mut self, test: Test, id: MoveId, ranges: Option<&Ranges>) -> bool {
        if let Test::Chance(chance) = test {
            self.me.luck.chance(chance)
        } else {
            self.holds(test, id, ranges)
        }
    }

    /// Whether `test` lets the move `id` start.
    fn holds(&self, test: Test, id: MoveId, ranges: Option<&Ranges>) -> bool {
        let (sight, record) = (self.sight(), self.mind.record.as_deref());
        let placed = sight.map(|sight| sight.distance).zip(ranges);
        let (MoveId::Attack(place) | MoveId::Rule(place)) = id;
        match test {
            Test::Chance(chance) => chance > 0.0,
            Test::Never => false,
            Test::HealthAbove(fraction) => !self.me.health.is_down_to(fraction),
            Test::Distance([least, most]) => {
                sight.is_some_and(|it| (least..=most).contains(&it.distance))
            }
            Test::Bearing([least, most]) => sight.is_some_and(|sight| {
                let facing = self.me.motor.facing();
                let degrees =
                    libm::atan2(facing.perp_dot(sight.toward).abs(), facing.dot(sight.toward))
                        .to_degrees();
                (least - 1e-6..=most + 1e-6).contains(&degrees)
            }),
            Test::Part { place, is_broken } => {
                (self.mind.part_health(self.kit, place) == Some(0)) == is_broken
            }
            Test::FewerInARow(most) => record.map_or(0, |record| record.in_a_row(place)) < most,
            Test::FewerUses(most) => {
                record.map_or(0, |record| record.uses.get(place as usize)) < most
            }
            Test::CanSummon => {
                let events =
                    self.kit.plan_of(id).into_iter().flat_map(|plan| &plan.attack().events);
                events
                    .filter_map(|it| it.verbs.summon.as_ref())
                    .any(|it| self.world.summoned.room_for(self.id, it) > 0)
            }
            Test::HasDecoys(wanted) => {
                self.world.summoned.decoys_of(self.id).next().is_some() == wanted
            }
            Test::HealthAtMost(fraction) => self.me.health.is_down_to(fraction),
            Test::HasTarget => sight.is_some(),
            Test::MayCloseIn => self.may_close_in(),
            Test::BadlyPlaced(beyond) => {
                placed.is_some_and(|(distance, ranges)| distance > beyond || !ranges.fits)
            }
            Test::FarFromTarget(gap) => placed.is_some_and(|(distance, ranges)| {
                distance > self.kit.charge_ring().max(ranges.closest + gap)
            }),
            Test::AfterNextRule => self.mind.last_move == Some(MoveId::Rule(place + 1)),
        }
    }
}
