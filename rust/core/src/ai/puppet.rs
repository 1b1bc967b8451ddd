//! An enemy that decides nothing, and does what a host's frames say.

use super::{Activity, Agent, Frame};
use crate::attack::{Phase, TargetId};
use crate::combat::{Health, State};
use crate::ground::Terrain;
use crate::kit::Cue;
use crate::mirror::{Ended, Moment, Playback};
use crate::moves::{Happening, Reached, Runner};

/// More things than this are never due at once without an event among them.
const MOST_SLICES: u32 = 512;

#[derive(Debug, Clone)]
pub struct Puppet {
    pub playback: Playback<Frame>,
    /// A row that stands where the host sees the target, so that shots go where the host's do.
    pub stand_in: TargetId,
    /// How many of the host's attacks it has shown to their ends. `None` before its first frame.
    shown: Option<u8>,
    /// The host's take of the clip that it shows.
    take: Option<u8>,
}

impl Puppet {
    pub fn new(stand_in: TargetId) -> Self {
        Self { playback: Playback::default(), stand_in, shown: None, take: None }
    }
}

impl Agent<'_> {
    /// Makes it a puppet, or has it go on by itself from where the host left it.
    pub fn set_puppet(&mut self, is_puppet: bool) {
        let was_attacking = self.cancel_attack();
        self.me.is_puppet = is_puppet;
        self.drop_run();
        self.me.motor.take_over();
        match self.state() {
            _ if self.mind.is_dormant() || self.mind.has_finished_dying() => {}
            State::Dead if !is_puppet => self.go_on_from_save(),
            State::Dead => {}
            State::Idle => self.rest(),
            _ if is_puppet && !was_attacking => {}
            _ if is_puppet => self.take_up(Activity::Chase),
            _ => self.engage(),
        }
    }

    /// As [`run`](Self::run), for a puppet.
    pub fn follow_host(&mut self, puppet: &mut Puppet, terrain: &mut dyn Terrain) -> bool {
        let told = self.world.news();
        for _ in 0..MOST_SLICES {
            let Puppet { playback, stand_in, shown, take } = puppet;
            let Some(moment) = playback.moment() else { break };
            if !self.controls.running || self.controls.time_scale == 0.0 {
                break;
            }
            self.mirror_body(&moment, *stand_in);
            let cue = self.me.cue;
            let has_acted = self.catch_up(&moment, shown, *stand_in, terrain);
            // A move's beats turn it and start clips, which is the host's to say.
            self.mirror_body(&moment, *stand_in);
            self.me.cue = self.mirrored_cue(&moment, cue, take);
            if self.world.news() > told {
                return true;
            }
            if !has_acted && !playback.move_on() {
                break;
            }
        }
        false
    }

    fn mirror_body(&mut self, &Moment { frame, next, .. }: &Moment<Frame>, stand_in: TargetId) {
        let next = next.filter(|(next, _)| next.teleports == frame.teleports);
        let (next, share) = next.unwrap_or((frame, 0.0));
        let height = frame.height() + (next.height() - frame.height()) * share;
        let (feet, facing) =
            (frame.feet().lerp(next.feet(), share), frame.facing_toward(next, share));
        self.me.motor.mirror(feet, height, facing, frame.teleports.into());

        let (foes, targets) = (self.mind.foes(self.controls, self.me), &mut self.world.targets);
        let nearest = frame.target().and_then(|feet| Some(targets.nearest(foes, feet)?.0));
        targets.place_stand_in(stand_in, frame.target(), nearest);
        self.mind.senses.set_target(nearest);
    }

    fn mirrored_cue(&self, moment: &Moment<Frame>, own: Cue, take: &mut Option<u8>) -> Cue {
        let (frame, look) = (moment.frame, moment.frame.look(self.kit));
        let time = match moment.next.filter(|(next, _)| next.take == frame.take) {
            Some((next, share)) => frame.clip_time() * (1.0 - share) + next.clip_time() * share,
            None => frame.clip_time() + moment.lead() * frame.pace() * self.controls.clip_speed,
        };
        let is_new = take.replace(frame.take) != Some(frame.take) || look != own.look;
        Cue { look, take: own.take.wrapping_add(is_new.into()), time }
    }

    /// Does the next thing that the host has done. False if there is none.
    fn catch_up(
        &mut self,
        moment: &Moment<Frame>,
        shown: &mut Option<u8>,
        stand_in: TargetId,
        terrain: &mut dyn Terrain,
    ) -> bool {
        let frame = moment.frame;
        if self.mirror_health(frame, shown.is_some()) {
            return true;
        }
        let shown = shown.get_or_insert(frame.history.count());
        if let Some(ended) = frame.history.next_after(shown) {
            *shown = shown.wrapping_add(self.mirror_end(frame, ended, stand_in, terrain).into());
            return true;
        }
        if self.mirror_phase(frame) {
            return true;
        }
        let Some(host) = &frame.run else { return self.mirror_activity(moment) };
        // It must not get ahead of an end that it already knows of.
        let goes_on = moment.next.is_none_or(|(next, _)| next.history == frame.history);
        let ahead = if goes_on { moment.lead() * frame.pace() } else { 0.0 };
        self.mirror_start(frame, host.slot as usize, Some(host))
            || self.aimed_runner(stand_in, terrain).is_some_and(|mut it| it.follow(host, ahead))
    }

    /// One that has just joined was not there when the health was lost.
    fn mirror_health(&mut self, frame: &Frame, has_seen_it: bool) -> bool {
        let before = std::mem::replace(&mut self.me.health, Health::given(frame.health));
        let lost = before.points() - self.me.health.points();
        if lost > 0 && has_seen_it {
            self.tell(Happening::Damaged(lost));
        }
        if before != self.me.health {
            self.tell_health();
        }
        before != self.me.health
    }

    /// True once the move has been shown to where it ended.
    fn mirror_end(
        &mut self,
        frame: &Frame,
        ended: Ended,
        stand_in: TargetId,
        terrain: &mut dyn Terrain,
    ) -> bool {
        if self.mirror_start(frame, ended.place(), None) {
            return false;
        }
        let kit = self.run_kit();
        let is_short =
            self.mind.run().is_some_and(|it| it.beats_behind(kit) < ended.reached.into());
        let go_on = |mut it: Runner| if is_short { it.skip_ahead() } else { it.cast_if_offered() };
        if self.aimed_runner(stand_in, terrain).is_some_and(go_on) {
            return false;
        }
        if ended.is_cancelled() {
            self.cancel_attack();
        } else if let Some(run) = self.mind.run()
            && let Some(plan) = kit.plan_of(run.id())
        {
            if run.playhead().phase() == Phase::Active {
                self.tell(Happening::WindowClosed(plan.clone()));
            }
            self.tell(Happening::AttackFinished(plan.clone()));
        }
        self.drop_run();
        true
    }

    /// Starts the move in `slot`. False if it is in that one, or has none such.
    fn mirror_start(&mut self, frame: &Frame, slot: usize, host: Option<&Reached>) -> bool {
        if self.mind.run().is_some_and(|run| self.run_kit().slot(run.id()) == slot) {
            return false;
        }
        self.leave_run();
        let dies = |id: &_| self.kit.move_of(*id, frame.difficulty).state == Some(State::Dead);
        let Some(id) = self.kit.move_in(slot).filter(|id| !dies(id)) else { return false };
        let own = std::mem::replace(&mut self.world.settings.difficulty, frame.difficulty);
        self.start(id);
        self.world.settings.difficulty = own;
        self.mind.run.iter_mut().zip(host).for_each(|(run, host)| run.take_luck(host));
        true
    }

    fn mirror_phase(&mut self, frame: &Frame) -> bool {
        let (host, own) = (frame.boss.unwrap_or_default(), self.mind.boss());
        let has = |place: u8| usize::from(place) < self.root_kit.entry().traits.phases.len();
        if host.phase != own.phase && has(host.phase) {
            self.change_phase(host.phase);
            return true;
        }
        if frame.run.is_none() {
            self.show_interlude(host.interlude.filter(|&place| has(place)));
        }
        let attacks = self.kit.plans().len();
        let gems = host.gems.map(|gem| gem.filter(|&attack| (attack as usize) < attacks));
        // Starting an attack spends its gem.
        if gems != own.gems && (frame.run.is_none() || self.mind.run.is_some()) {
            self.mind.record_mut().gems = gems;
            self.tell_gems();
        }
        false
    }

    fn mirror_activity(&mut self, moment: &Moment<Frame>) -> bool {
        self.leave_run();
        let (from, to) = (self.state(), moment.frame.activity.state());
        let is_over =
            to == State::Dead && (moment.is_host_gone() || self.mind.has_finished_dying());
        let activity = if is_over { Activity::Dead } else { moment.frame.activity };
        if self.mind.activity == activity {
            return false;
        }
        if matches!(to, State::Hurt | State::Dead) {
            self.cancel_attack();
        }
        match to {
            State::Idle => self.tell_target_lost(),
            State::Chasing => _ = self.tell_target_noticed(),
            _ => {}
        }
        self.take_up(activity);
        if to == State::Dead && from != State::Dead {
            self.tell(Happening::Died);
            self.world.deaths.push((self.id, self.me.motor.position(&self.controls.body)));
        }
        if activity == Activity::Dead {
            self.tell(Happening::DeathFinished);
        }
        true
    }

    fn leave_run(&mut self) {
        if self.mind.run.is_some() && !self.cancel_attack() {
            self.drop_run();
        }
    }

    fn aimed_runner<'r>(
        &'r mut self,
        stand_in: TargetId,
        terrain: &'r mut dyn Terrain,
    ) -> Option<Runner<'r>> {
        self.runner(terrain).map(|runner| Runner { target: Some(stand_in), ..runner })
    }
}
