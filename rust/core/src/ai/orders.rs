//! What the game tells an enemy to do or to be.

use super::gate::CLEAR;
use super::{Activity, Agent, Mind, Turn};
use crate::attack::TargetId;
use crate::combat::{Answer, State};
use crate::controls::Controls;
use crate::kit::{Kit, Look, MoveId, Playback, Trigger, Watch};
use crate::moves::Contact;
use crate::table::Kind;

/// Metres a second at which a parry throws it back.
const PARRY_PUSH: f64 = 3.0;

impl Mind {
    /// One that waits to be revealed.
    pub fn dormant() -> Self {
        Self { until: f64::INFINITY, ..Self::default() }
    }

    /// Forgets the targets and turns of the fight that it is leaving.
    pub fn leave_fight(&mut self) {
        self.senses.forget_targets();
        self.forget_foe();
        self.turn = Turn::None;
    }

    /// Lets a move play on by the kit that is being replaced. False if it needs no such thing.
    pub fn keep_former_kit(&mut self) -> bool {
        self.run.is_some() && !std::mem::replace(&mut self.run_is_of_former_kit, true)
    }
}

impl Agent<'_> {
    pub fn force_attack(&mut self, attack_id: Option<&str>) -> bool {
        if self.mind.is_dormant()
            || matches!(self.state(), State::Attacking | State::Hurt | State::Dead)
        {
            return false;
        }
        self.pick_target_now();
        self.mind.closes_in_for = None;
        let distance = self.sight().map_or(0.0, |sight| sight.distance);
        let choice = match attack_id {
            Some(id) => self.kit.attack_index(id).map(|place| place as u32),
            None => {
                self.choose(distance, true, CLEAR).or_else(|| self.choose(distance, false, CLEAR))
            }
        };
        if choice.is_some() {
            self.skip_opening();
        }
        choice.map(|attack| self.start(MoveId::Attack(attack))).is_some()
    }

    pub fn abandon_attack(&mut self) {
        let is_attack = self.state() == State::Attacking;
        if self.cancel_attack() {
            if is_attack { self.after_attack() } else { self.engage() }
        }
    }

    /// Breaks off its attack, and says nothing of what follows, since nothing will.
    pub fn stop(&mut self) {
        self.cancel_attack();
        if self.state() != State::Dead {
            self.tell_target_lost();
        }
    }

    /// Goes on as the target's `answer` to a contact of its own attack has it.
    pub fn follow_answer(&mut self, contact: &Contact, answer: Answer) {
        let kit = self.run_kit();
        let Some(run) = self.mind.run.as_mut().filter(|run| Some(run.serial()) == contact.run)
        else {
            return;
        };
        let attack = contact.plan.attack();
        let is_stopped =
            attack.kind == Kind::Charge && attack.stop_on_hit && contact.event().is_none();
        match answer {
            Answer::Parried => return self.be_parried(-contact.direction * PARRY_PUSH),
            Answer::Hit | Answer::Blocked if is_stopped => run.end_travel(kit),
            _ => {}
        }
        if answer == Answer::Hit {
            self.dismiss_decoys();
            self.grab(contact);
        }
    }

    /// It has a decoy, which stays for at most `seconds`.
    pub fn keep_decoys_for(&mut self, seconds: f64) {
        self.mind.record_mut().decoys_until = Some(self.now() + seconds);
    }

    pub fn become_decoy(&mut self) {
        self.mind.record_mut().is_decoy = true;
        self.rest();
    }

    /// Has it stand and play a clip once. False if it is not free to, or its rig has no such clip.
    pub fn play_action(&mut self, token: &str) -> bool {
        let look = self.kit.look(token, Playback::Once);
        let Some(clip) = look
            .clip
            .filter(|_| self.can_be_harmed() && !matches!(self.mind.activity, Activity::Busy(_)))
        else {
            return false;
        };
        self.react(Trigger::Acts);
        self.mind.run.iter_mut().for_each(|run| run.set_length(clip.length));
        self.me.cue.restart(look);
        true
    }

    pub fn withhold(&mut self, serial: u64) {
        if let Some(run) = self.mind.run.as_mut().filter(|run| run.serial() == serial) {
            run.withhold();
        }
    }

    pub fn alert(&mut self, target: Option<TargetId>) {
        self.mind.senses.alert(target);
        self.rouse_if_idle();
        self.remember_target();
    }

    pub fn go_berserk(&mut self) -> bool {
        let can = self.kit.answers(Trigger::Berserk)
            && self.controls.autonomous
            && !self.mind.is_dormant()
            && self.state() != State::Dead;
        if can && !self.mind.is_berserk() {
            self.mind.berserk = Some(0);
            self.cancel_attack();
            self.pick_target_now();
            if self.state() != State::Hurt {
                self.engage();
            }
        }
        can
    }

    pub fn make_dormant(&mut self) {
        if self.state() != State::Dead {
            self.cancel_attack();
            self.forget_answer();
            self.calm_down();
            self.me.cue.restart(Look::default());
            self.begin(Activity::Dormant, f64::INFINITY);
        }
    }

    pub fn reveal(&mut self, delay: f64) {
        match self.mind.is_dormant() {
            true if delay > 0.0 => self.mind.until = self.now() + delay,
            true => self.enter(),
            false => {}
        }
    }

    /// Keeps its cooldowns and counts, now that it fights by another kit than `old`.
    pub(super) fn carry_over(&mut self, old: &Kit) {
        let kit = self.kit;
        let former_slots = kit.timed_moves().map(|id| Some(old.slot(old.counterpart(kit, id)?)));
        self.me.cooldowns.rearrange(former_slots.clone());
        self.mind.closes_in_for = None;
        self.mind.last_move = self.mind.last_move.and_then(|id| kit.counterpart(old, id));
        if let Some(record) = &mut self.mind.record {
            let (traits, former) = (&kit.entry().traits, &old.entry().traits);
            record.uses.rearrange(former_slots.take(kit.plans().len()));
            record.part_damage.rearrange(traits.parts.keys().map(|name| old.part_index(name)));
            let reactions =
                traits.reactions.iter().map(|new| former.reactions.iter().position(|it| it == new));
            record.reaction_ready_at.rearrange(reactions.clone());
            record.reaction_count.rearrange(reactions);
            let renumbered = |attack: Option<u32>| {
                Some(kit.slot(kit.counterpart(old, MoveId::Attack(attack?))?) as u32)
            };
            (record.answer, record.gems) = (renumbered(record.answer), record.gems.map(renumbered));
            let shown = record.interlude.and_then(|place| former.phases.get(usize::from(place)));
            let place =
                shown.and_then(|shown| traits.phases.iter().position(|it| it.id == shown.id));
            record.interlude = place.map(|place| place as u8);
        }
    }

    /// Goes on by the kit that has just replaced `old`.
    pub fn follow_kit(&mut self, old: &Kit) {
        let (phases, former) = (
            &self.root_kit.entry().traits.phases,
            old.entry().traits.phases.get(usize::from(self.mind.phase)),
        );
        let old = old.in_phase(self.mind.phase);
        self.mind.phase =
            phases.iter().position(|it| Some(&it.id) == former.map(|it| &it.id)).unwrap_or(0) as u8;
        self.kit = self.root_kit.in_phase(self.mind.phase);
        let kit = self.kit;
        self.carry_over(old);
        if old.full_health() != kit.full_health() {
            self.me.health.set_max(kit.full_health());
            self.tell_health();
        }
        if !old.rig().has_clips_of(kit.rig()) {
            self.follow_rig();
        }
        match self.state() {
            _ if self.mind.is_dormant() => {}
            State::Idle if self.now() == 0.0 => self.enter(),
            State::Idle if !self.is_entering() => self.rest(),
            State::Chasing if self.mind.is_berserk() && !kit.answers(Trigger::Berserk) => {
                self.engage()
            }
            _ => {}
        }
    }

    /// Goes on by the controls that have just replaced `old`.
    pub fn follow_controls(&mut self, old: &Controls) {
        // A handler's hit-stop applies to the rest of the step that it interrupts.
        let (old_pace, pace) = (self.mind.pace_of_time(old), self.mind.pace_of_time(self.controls));
        if old_pace > 0.0 {
            self.me.clock.allow(self.me.clock.budget() / old_pace * pace);
        }
        if old.body != self.controls.body {
            let motor = &mut self.me.motor;
            motor.place(&self.controls.body, motor.position(&old.body), motor.facing());
        }
        let kit = self.run_kit();
        if let Some(run) = self.mind.run.as_mut().filter(|run| run.is_attack()) {
            run.retime(kit, run.playhead().phase(), self.controls.clip_speed);
        }
        if (old.quarry, old.hostile_to) != (self.controls.quarry, self.controls.hostile_to) {
            self.mind.forget_foe();
            self.pick_target_now();
        }
        if !old.autonomous && self.controls.autonomous {
            self.me.motor.take_over();
        }
        let is_busy = self.mind.is_dormant()
            || self.is_entering()
            || matches!(self.state(), State::Attacking | State::Hurt | State::Dead);
        if old.autonomous != self.controls.autonomous && !is_busy {
            self.rest();
        }
    }

    /// What it was showing, and what its move would show, are clips of the old rig.
    fn follow_rig(&mut self) {
        let pose = if self.mind.is_dormant() { Look::default() } else { self.kit.poses().idle };
        self.me.cue.restart(pose);
        self.mind.steering.interrupt();
        if self.restart_entrance() {
            return;
        }
        self.abandon_attack();
        let (activity, run_kit) = (self.mind.activity, self.run_kit());
        let Some(run) = self.mind.run().filter(|_| self.mind.run_is_of_former_kit) else {
            if activity == Activity::Dead {
                self.react(Trigger::Dies);
                self.begin(Activity::Dead, f64::INFINITY);
            }
            return;
        };
        match (activity, self.kit.counterpart(run_kit, run.id())) {
            (Activity::Busy(State::Idle | State::Hurt | State::Dead), Some(id)) => self.start(id),
            (Activity::Busy(State::Idle), None) => self.rest(),
            (Activity::Busy(State::Loafing), _) => self.withdraw(usize::MAX),
            (Activity::Busy(_), _) => self.engage(),
            _ => self.drop_run(),
        }
    }

    /// Whether it is in an idle move that nothing breaks off.
    fn is_entering(&self) -> bool {
        self.mind.activity == Activity::Busy(State::Idle)
            && self
                .mind
                .run()
                .is_some_and(|run| run.playing(self.run_kit()).watch == Watch::Nothing)
    }
}
