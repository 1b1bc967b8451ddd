//! What the game tells an enemy to do or to be.

use super::{Activity, Agent, Mind, Turn};
use crate::attack::TargetId;
use crate::combat::State;
use crate::controls::Controls;
use crate::kit::{Kit, Look, MoveId, Trigger, Watch};
use crate::table::Kind;

impl Mind {
    /// One that waits to be revealed.
    pub fn dormant() -> Self {
        Self { until: f64::INFINITY, ..Self::default() }
    }

    /// Forgets the targets and turns of the fight that it is leaving.
    pub fn leave_fight(&mut self) {
        self.senses.forget_targets();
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
        let distance = self.sight().map_or(0.0, |sight| sight.distance);
        let choice = match attack_id {
            Some(id) => self.kit.attack_index(id).map(|place| MoveId::Attack(place as u32)),
            None => {
                self.choose(distance, true, false).or_else(|| self.choose(distance, false, false))
            }
        };
        choice.map(|attack| self.start(attack)).is_some()
    }

    pub fn abandon_attack(&mut self) {
        if self.cancel_attack() {
            self.after_attack();
        }
    }

    /// Breaks off its attack, and says nothing of what follows, since nothing will.
    pub fn stop(&mut self) {
        self.cancel_attack();
    }

    /// A hit of the run `serial` has landed.
    pub fn land_hit(&mut self, serial: u64) {
        let kit = self.run_kit();
        if let Some(run) = self.mind.run.as_mut().filter(|run| run.serial() == serial)
            && let Some(attack) = kit.plan_of(run.id()).map(|plan| plan.attack())
            && attack.kind == Kind::Charge
            && attack.stop_on_hit
        {
            run.end_travel(kit);
        }
    }

    pub fn withhold(&mut self, serial: u64) {
        if let Some(run) = self.mind.run.as_mut().filter(|run| run.serial() == serial) {
            run.withhold();
        }
    }

    pub fn alert(&mut self, target: Option<TargetId>) {
        self.mind.senses.alert(target);
        self.rouse_if_idle();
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

    /// Goes on by the kit that has just replaced `old`.
    pub fn follow_kit(&mut self, old: &Kit) {
        let kit = self.kit;
        let former_slots = kit.timed_moves().map(|id| Some(old.slot(old.counterpart(kit, id)?)));
        self.me.cooldowns.rearrange(former_slots);
        self.mind.last_move = self.mind.last_move.and_then(|id| kit.counterpart(old, id));
        if old.full_health() != kit.full_health() {
            self.me.health.set_max(kit.full_health());
        }
        if old.rig() != kit.rig() {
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
        if old.quarry != self.controls.quarry {
            self.pick_target_now();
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
