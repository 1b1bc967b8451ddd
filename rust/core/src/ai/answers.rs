//! Attacks that start because of something else: follow-ups and reactions.

use super::Agent;
use crate::attack::{Phase, ROUNDING};
use crate::kit::{Branch, MoveId};
use crate::moves::Happening;
use crate::table::{LONGEST_COMBO, Reaction};

impl Agent<'_> {
    /// Tests the follow-up at `place` of the attack that it is in, and goes on to it if it comes up.
    pub(super) fn follow_up(&mut self, place: u8) {
        let (run_kit, kit) = (self.run_kit(), self.kit);
        let Some(run) = self.mind.attack().filter(|run| run.combo_length() < LONGEST_COMBO) else {
            return;
        };
        let (Some(plan), phase, length) =
            (run_kit.plan_of(run.id()), run.playhead().phase(), run.combo_length())
        else {
            return;
        };
        let Some(branch) = plan.follow_up(place) else { return };
        let Some(MoveId::Attack(attack)) = kit.counterpart(run_kit, MoveId::Attack(branch.attack))
        else {
            return;
        };
        if self.takes(branch, attack) {
            if phase == Phase::Active {
                self.tell(Happening::WindowClosed(plan.clone()));
            }
            self.tell(Happening::AttackFinished(plan.clone()));
            self.start_in_combo(MoveId::Attack(attack), length + 1);
        }
    }

    /// The game's word. True if a reaction answers it, now or once the enemy is free.
    pub fn notify(&mut self, word: &str) -> bool {
        let answers = self.can_be_harmed() && self.prepare_answer(word);
        self.answer_if_free();
        answers
    }

    /// Something has happened to it, which it answers if it leads itself.
    pub(super) fn hear(&mut self, word: &str) -> bool {
        self.controls.autonomous && self.controls.can_attack && self.prepare_answer(word)
    }

    pub(super) fn answer_if_free(&mut self) {
        if self.mind.run.is_none()
            && let Some(attack) = self.mind.record.as_mut().and_then(|it| it.answer.take())
        {
            self.pick_target_now();
            self.start(MoveId::Attack(attack));
        }
    }

    /// Starts the attack `id` whatever it is doing. False if it has none such, or is dormant.
    pub(super) fn break_into(&mut self, id: &str) -> bool {
        let attack = self.kit.attack_index(id).filter(|_| self.can_be_harmed());
        if let Some(attack) = attack {
            self.cancel_attack();
            self.pick_target_now();
            self.start(MoveId::Attack(attack as u32));
        }
        attack.is_some()
    }

    /// Adds `amount` to what its reactions on `word` have counted, if it is fighting.
    pub(super) fn count_for_reactions(&mut self, word: &str, amount: f64) {
        for (place, _) in self.kit.reactions().enumerate().filter(|(_, it)| it.0.on == word) {
            if self.mind.target().is_some() && !self.is_in_routine() {
                *self.mind.record_mut().reaction_count.get_mut(place) += amount;
            }
        }
    }

    /// Starts the attack of a reaction on `word` whose count is full. False if there is none.
    pub(super) fn answer_count(&mut self, word: &str) -> bool {
        let is_due = self.mind.record.is_some() && self.hear(word);
        if is_due {
            self.answer_if_free();
        }
        is_due
    }

    /// An opening has begun, so neither hits nor attacks count toward the next one yet.
    pub(super) fn recover(&mut self) {
        let counting = self.kit.reactions().enumerate().filter(|it| it.1.0.on == Reaction::ATTACKS);
        let record = self.mind.record_mut();
        record.poise_spent = 0.0;
        counting.for_each(|(place, _)| *record.reaction_count.get_mut(place) = 0.0);
    }

    fn prepare_answer(&mut self, word: &str) -> bool {
        let kit = self.kit;
        for (place, (reaction, branch)) in
            kit.reactions().enumerate().filter(|(_, it)| it.0.on == word)
        {
            let ready_at =
                self.mind.record.as_ref().map_or(0.0, |it| it.reaction_ready_at.get(place));
            if Reaction::is_counted(word) {
                let count = self.mind.record_mut().reaction_count.get_mut(place);
                if reaction.every.is_none_or(|every| *count < every - ROUNDING) {
                    continue;
                }
                // Its chance is rolled once for each full count.
                *count = 0.0;
            }
            if let Some(branch) =
                branch.filter(|it| self.me.clock.has_passed(ready_at) && self.takes(it, it.attack))
            {
                let (now, record) = (self.now(), self.mind.record_mut());
                *record.reaction_ready_at.get_mut(place) = now + reaction.cooldown;
                record.answer = Some(branch.attack);
                return true;
            }
        }
        false
    }

    /// Whether `branch` comes up, and its attack's own conditions and cooldown let it.
    fn takes(&mut self, branch: &Branch, attack: u32) -> bool {
        self.me.cooldowns.is_ready(attack as usize, self.now())
            && self.may_use(attack)
            && branch.tests.iter().all(|&test| self.passes(test, MoveId::Attack(attack), None))
    }
}
