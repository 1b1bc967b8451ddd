//! Starting a move, seeing it through, and what comes after it.

use super::{Activity, Agent, Turn};
use crate::attack::Phase;
use crate::ground::{Obstacles, Terrain};
use crate::kit::{Cooldown, Goal, Motion, MoveId, Then, Trigger, Watch};
use crate::motor::{Sight, Stride};
use crate::moves::{Happening, Luck, Progress, Run, Runner, Travel};
use crate::plane::{flat, level};
use crate::table::{Pace, RowState};

/// Within this many metres of its best distance, it dashes sideways.
const WELL_PLACED: f64 = 1.0;
/// It homes to this far inside its reach, so that rounding cannot leave the target out.
const INSIDE_THE_REACH: f64 = 1e-3;

impl Agent<'_> {
    /// Starts a move, in place of any other.
    pub(super) fn start(&mut self, id: MoveId) {
        self.start_in_combo(id, 1);
    }

    pub(super) fn start_in_combo(&mut self, id: MoveId, length: u8) {
        let (kit, difficulty) = (self.kit, self.world.settings.difficulty);
        let (plan, motor) = (kit.plan_of(id), &self.me.motor);
        let reach = plan.map_or(0.0, |plan| plan.attack().max_range);
        let ahead = motor.position(&self.controls.body) + level(motor.facing() * reach);
        let aim = self.sight().map_or(ahead, |sight| sight.position);
        let luck = if plan.is_some() { self.me.luck.fork() } else { Luck::seeded(0) };
        let mut run = Run::new(id, difficulty, self.world.serial(), aim, motor.facing(), luck);
        self.sight().iter().for_each(|sight| run.aim_at(sight));
        let distance = flat(aim - motor.feet()).length();
        let metres = plan.map_or(distance, |plan| plan.travel(distance));
        run.lead(Travel::planned(motor.facing(), metres), motor.facing());
        let sudden =
            plan.filter(|it| !it.attack().is_attack() || (length > 1 && !it.warns_as_follow_up()));
        run.join_combo(length, sudden.is_none());
        run.enter_step(kit, sudden.map_or(0, |plan| plan.strike_step()), &mut self.me.cue);
        if plan.is_some() {
            run.retime(kit, Phase::Telegraph, self.controls.clip_speed);
        }
        self.show_interlude(plan.and_then(|plan| plan.interlude()));
        match run.playing(kit).state {
            Some(state) => self.take_up(Activity::Busy(state)),
            None => self.drop_run(),
        }
        self.mind.run_phase = self.mind.phase;
        (self.mind.run, self.mind.last_move, self.mind.is_fresh) = (Some(run), Some(id), true);

        if let Some(plan) = plan {
            self.rouse();
            (self.mind.turn, self.mind.closes_in_for) = (Turn::None, None);
            if let Some(target) =
                self.mind.target().filter(|_| length == 1 && plan.attack().is_attack())
            {
                self.world.attackers.add(target);
            }
            if let (MoveId::Attack(attack), true) = (id, kit.counts_starts()) {
                self.mind.record_mut().count_start(attack, length > 1);
            }
            if plan.attack().state == RowState::Hurt {
                self.recover();
            }
            self.tell(Happening::AttackStarted(plan.clone()));
            self.spend_gem(kit.slot(id));
        }
    }

    /// Goes on with its berserk move, from the step that was broken off. False if it is calm.
    pub(super) fn resume_berserk(&mut self) -> bool {
        // A reloaded table may have taken the move away.
        self.mind.berserk = self.mind.berserk.filter(|_| self.react(Trigger::Berserk));
        if let (Some(step @ 1..), Some(run)) = (self.mind.berserk, &mut self.mind.run) {
            run.enter_step(self.kit, step, &mut self.me.cue);
        }
        self.mind.berserk.is_some()
    }

    /// Up to `seconds` of the move that it is in: until there is news, or a step begins.
    pub(super) fn perform(&mut self, terrain: &mut dyn Terrain, mut seconds: f64) {
        let told = self.world.news();
        let is_fresh = seconds == 0.0;
        loop {
            let Some(passed) = self.runner(terrain).and_then(|mut it| it.pass_time(seconds)) else {
                // There is more to test at this very moment.
                self.mind.is_fresh = !self.me.clock.has_time();
                return;
            };
            if !self.keep_watch() || !self.steer(terrain, passed) {
                return;
            }
            match self.runner(terrain).map_or(Progress::Waiting, |mut it| it.act()) {
                Progress::FollowUp(place) => self.follow_up(place),
                Progress::Acted => {}
                // Hits that are tested at fixed moments cut a tick into several slices.
                Progress::Waiting if !is_fresh && passed > 0.0 && self.me.clock.has_time() => {}
                Progress::Waiting => return,
                Progress::NewStep => return self.begin_next_step(),
                Progress::Over => return self.finish(),
            }
            if self.world.news() > told {
                return;
            }
            seconds = if is_fresh { 0.0 } else { self.me.clock.budget() };
        }
    }

    /// Breaks its attack off, and leaves what comes next to the caller. False if it was in none.
    pub(super) fn cancel_attack(&mut self) -> bool {
        // The last waves of a cast may be due after its attack has ended.
        self.me.interruptions = self.me.interruptions.wrapping_add(1);
        self.let_go();
        let Some(run) = self.mind.attack() else { return false };
        let (plan, phase) = (self.run_kit().plan_of(run.id()), run.playhead().phase());
        self.end_run(true);
        if let Some(plan) = plan {
            if phase == Phase::Active {
                self.tell(Happening::WindowClosed(plan.clone()));
            }
            self.tell(Happening::AttackCancelled(plan.clone()));
        }
        true
    }

    /// Leaves the move that it is in, with no word of it.
    pub(super) fn drop_run(&mut self) {
        self.end_run(false);
    }

    /// Keeps how far its move has got, for its puppets.
    pub fn note_end(&mut self, is_cancelled: bool) {
        let kit = self.run_kit();
        if let Some(run) = self.mind.run().filter(|run| run.is_mirrored(kit))
            && let Some(history) = self.world.histories.get_mut(self.id)
        {
            history.note(kit.slot(run.id()), run.beats_behind(kit), is_cancelled);
        }
    }

    fn end_run(&mut self, is_cancelled: bool) {
        self.note_end(is_cancelled);
        let (kit, run_kit) = (self.kit, self.run_kit());
        self.mind.run_is_of_former_kit = false;
        let Some(run) = self.mind.run.take().filter(|run| !run.is_attack()) else { return };
        if let Some(id @ MoveId::Rule(place)) = kit.counterpart(run_kit, run.id())
            && let Cooldown::FromEnd(seconds) = kit.rules()[place as usize].cooldown
        {
            self.me.cooldowns.hold(kit.slot(id), self.me.clock.now() + seconds);
        }
    }

    pub(super) fn runner<'r>(&'r mut self, terrain: &'r mut dyn Terrain) -> Option<Runner<'r>> {
        Some(Runner {
            enemy: self.id,
            build: self.build(),
            kit: self.run_kit(),
            target: self.mind.senses.target(),
            foes: self.mind.foes(self.controls, self.me),
            run: self.mind.run.as_mut()?,
            me: self.me,
            world: self.world,
            terrain,
        })
    }

    fn begin_next_step(&mut self) {
        self.mind.is_fresh = true;
        self.begin_afresh();
        if let Some(Motion::Steer(Goal::KeepDistance { .. })) = self.step().map(|step| step.motion)
        {
            self.me.motor.halt();
        }
        if let (Some(_), Some(run)) = (self.mind.berserk, self.mind.run())
            && !run.is_attack()
        {
            self.mind.berserk = Some(run.step_place());
        }
    }

    fn finish(&mut self) {
        let (Some(run), kit) = (self.mind.run(), self.run_kit()) else { return };
        match (run.id(), run.playing(kit).then) {
            (MoveId::Attack(_), _)
                if let Some(until) =
                    self.holds_until().filter(|&it| !self.me.clock.has_passed(it)) =>
            {
                let (seconds, speed) = (until - self.now(), self.controls.clip_speed);
                if let Some(run) = &mut self.mind.run {
                    run.prolong(seconds * run.step(kit).rate(speed));
                    run.retime(kit, Phase::Recovery, speed);
                }
            }
            (MoveId::Attack(plan), Then::Loaf) => {
                self.let_go();
                self.tell(Happening::AttackFinished(kit.plans()[plan as usize].clone()));
                self.after_attack();
            }
            (MoveId::Rule(rule), Then::Loaf) => self.withdraw(rule as usize + 1),
            // These have a pose to take up again.
            (_, Then::Resume) if matches!(self.mind.activity, Activity::Led | Activity::Lurk) => {
                self.rest()
            }
            (_, Then::Resume) => {
                self.drop_run();
                self.mind.is_fresh = true;
            }
            (_, Then::Rest) => self.rest(),
            (_, Then::Engage) => self.engage(),
            (_, Then::Die) => self.die(),
            (_, Then::LieDead) => {
                self.begin(Activity::Dead, f64::INFINITY);
                self.tell(Happening::DeathFinished);
            }
        }
    }

    /// False if what the move watches for has ended it.
    fn keep_watch(&mut self) -> bool {
        let watch = self.mind.run().map(|run| run.playing(self.run_kit()).watch);
        let holds_on =
            |sight: Sight, beyond| sight.distance <= beyond || self.mind.senses.is_provoked();
        match watch {
            Some(Watch::Noticing) if self.notices() => self.engage(),
            Some(Watch::Target { gives_up_beyond })
                if !self.sight().is_some_and(|it| holds_on(it, gives_up_beyond)) =>
            {
                self.lose_interest();
            }
            _ => return true,
        }
        false
    }

    /// Walks as the step says, and ends the step on arrival. False if it has given the move up.
    fn steer(&mut self, terrain: &mut dyn Terrain, seconds: f64) -> bool {
        let (Some(Motion::Steer(goal)), Some(run)) =
            (self.step().map(|it| it.motion), self.mind.run())
        else {
            return true;
        };
        let (travel, face) = (run.travel(), run.facing());
        let (stride, has_arrived) = match (goal, self.sight()) {
            (Goal::Onward { speed_mult }, _) => {
                let most = travel.metres / run.step(self.run_kit()).seconds(0.0).max(1e-9);
                let velocity = (travel.heading * speed_mult).clamp_length_max(most);
                let obstacles =
                    if travel.metres.is_finite() { Obstacles::Skirt } else { Obstacles::Slide };
                (Stride { velocity, obstacles, ..Stride::STAND }.facing(face), false)
            }
            (Goal::Home { .. }, None) => {
                self.lose_interest();
                return false;
            }
            (Goal::Flee, None) => (self.stand(), false),
            (_, None) => (Stride::STAND, true),
            (Goal::Flee, Some(sight)) => {
                let away =
                    Stride::new(-sight.toward * self.kit.speed(Pace::Fast), self.kit.poses().run);
                (Stride { obstacles: Obstacles::Skirt, ..away }, false)
            }
            (Goal::Approach { gap }, Some(sight)) => {
                let closest = self.ranges(terrain, &sight).closest + gap;
                let stride = self.close_in(terrain, &sight, Pace::Fast, closest);
                (Stride { look: None, ..stride }, stride.velocity.length_squared() == 0.0)
            }
            (Goal::KeepDistance { distance, speed }, Some(sight)) => {
                let stride = match travel.metres - distance {
                    WELL_PLACED.. => self.close_in(terrain, &sight, Pace::Fast, distance),
                    gap if gap > -WELL_PLACED => {
                        Stride { velocity: self.circling(&sight), ..Stride::STAND }
                    }
                    _ if sight.distance >= distance => Stride::STAND,
                    _ => Stride { velocity: self.circling(&sight) - sight.toward, ..Stride::STAND },
                }
                .at_speed(speed);
                (Stride { look: None, ..stride }, stride.velocity.length_squared() == 0.0)
            }
            (Goal::Home { reach, speed_mult }, Some(sight)) => {
                self.home(terrain, &sight, reach, speed_mult)
            }
        };
        self.stride(terrain, stride, seconds);
        let is_stopped =
            matches!(goal, Goal::KeepDistance { .. }) && self.me.motor.walker().is_blocked();
        if let Some(run) = self.mind.run.as_mut().filter(|_| has_arrived || is_stopped) {
            run.cut_step();
        }
        true
    }

    fn home(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        reach: f64,
        speed_mult: f64,
    ) -> (Stride, bool) {
        let gap = sight.distance - reach - sight.radius;
        if gap <= 0.0 && self.controls.can_attack && self.has_line(terrain, sight) {
            return (Stride::STAND, true);
        }
        let stride =
            self.close_in(terrain, sight, Pace::Fast, if gap <= 0.0 { sight.touch } else { 0.0 });
        let room = if gap <= 0.0 { stride.room } else { gap + INSIDE_THE_REACH };
        (Stride { velocity: stride.velocity * speed_mult, look: None, room, ..stride }, false)
    }
}
