//! A move on a puppet: its beats are done as far as the host has got, and it travels nowhere.

use serde::{Deserialize, Serialize};

use super::{Luck, Progress, Run, Runner};
use crate::kit::{Action, Kit};
use crate::mirror::{millis, seconds};

/// The most seconds by which a shot that leaves late is flown on.
const MOST_CATCHING_UP: f64 = 2.0;

/// How far a host's move has got.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reached {
    /// The place of the move among all of the kit's.
    pub slot: u32,
    step: u8,
    /// Milliseconds. A step with no end has a length of 0.
    elapsed: u32,
    length: u32,
    /// Of the travel that is still to go.
    centimetres: u16,
    /// For an attack that scatters hazards by chance.
    luck: Option<Luck>,
}

impl Run {
    /// Whether a puppet plays it too. For any other move the host's clip is enough.
    pub fn is_mirrored(&self, kit: &Kit) -> bool {
        let mut beats = self.playing(kit).steps.iter().flat_map(|step| &step.beats);
        self.is_attack() || beats.any(|beat| matches!(beat.action, Action::Explode(_)))
    }

    /// How many beats of the whole move are behind it.
    pub fn beats_behind(&self, kit: &Kit) -> usize {
        let earlier = self.playing(kit).steps.iter().take(self.step.into());
        earlier.map(|step| step.beats.len()).sum::<usize>() + usize::from(self.beats_done)
    }

    pub fn reached(&self, kit: &Kit) -> Reached {
        let scatters = kit.plan_of(self.id()).is_some_and(|plan| plan.scatters());
        Reached {
            slot: kit.slot(self.id()) as u32,
            step: self.step,
            elapsed: millis(self.elapsed),
            length: if self.length.is_finite() { millis(self.length).max(1) } else { 0 },
            centimetres: (self.travel.metres * 100.0).round() as u16,
            luck: scatters.then(|| self.luck.clone()),
        }
    }

    pub fn take_luck(&mut self, host: &Reached) {
        self.luck = host.luck.clone().unwrap_or(self.luck.clone());
    }
}

impl Runner<'_> {
    /// Goes toward where the host will be `ahead` seconds after `host`, but not out of that step.
    /// False if it is there.
    pub fn follow(&mut self, host: &Reached, ahead: f64) -> bool {
        if self.run.step != host.step {
            return self.run.step < host.step && self.skip_ahead();
        }
        let length = if host.length == 0 { f64::INFINITY } else { seconds(host.length) };
        let clip_speed = self.build.controls.clip_speed;
        if (self.run.length - length).abs() > 2e-3 && (length.is_finite() || !self.run.is_attack())
        {
            self.run.length = length;
            self.run.retime(self.kit, self.run.playhead.phase(), clip_speed);
        }
        self.run.travel.metres = f64::from(host.centimetres) / 100.0;
        let (step, rate) = (self.step(), self.step().rate(clip_speed));
        let goal = seconds(host.elapsed) + ahead * rate;
        let late = (goal - self.run.next_due(step)) / rate;
        self.go_to(goal.min(self.run.next_due(step)), late)
            || (usize::from(self.run.beats_done) < step.beats.len()
                && self.act() != Progress::Waiting)
    }

    /// Does the next beat, or begins the next step, at once. False if there is neither.
    pub fn skip_ahead(&mut self) -> bool {
        if self.run.length.is_infinite() {
            self.run.length = self.run.elapsed;
        }
        self.go_to(self.run.next_due(self.step()), 0.0) || self.act() != Progress::Over
    }

    /// Casts what the game has not taken. False if there is nothing of the kind.
    pub fn cast_if_offered(&mut self) -> bool {
        self.run.offered.take().map(|place| self.cast_offered(place)).is_some()
    }

    /// True if it had a cast to make first. Shots that leave now are `late` by so many seconds.
    fn go_to(&mut self, elapsed: f64, late: f64) -> bool {
        if let Some(sight) = self.sight().filter(|_| !self.run.is_aimed) {
            self.run.aim_at(&sight);
        }
        self.run.facing = self.me.motor.facing();
        if self.cast_if_offered() {
            return true;
        }
        let (controls, gain) = (self.build.controls, (elapsed - self.run.elapsed).max(0.0));
        self.me.clock.allow(late.clamp(0.0, MOST_CATCHING_UP) * controls.time_scale);
        self.run.playhead.advance(gain / self.step().rate(controls.clip_speed));
        self.run.elapsed += gain;
        false
    }
}
