//! The finer states behind the six that a game sees, and which behaviour runs each.

use glam::{DVec2, Vec2};
use serde::Serialize;

use super::behaviours::{Feint, Segment};
use super::{Enemy, ROUNDING};
use crate::clips::Clip;
use crate::fight::{Happening, Jostle, Scene};
use crate::ground::Terrain;
use crate::kit::Playback;

/// Seconds that a display, an entrance or a like clip lasts when the rig lacks it.
pub(super) const MISSING_DISPLAY: f64 = 1.0;

/// What an enemy is doing, as a game sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It has noticed no one.
    Idle = 0,
    /// It is after a target.
    Chasing = 1,
    /// From the start of a telegraph to the end of the attack's last clip.
    Attacking = 2,
    /// It rests after an attack.
    Loafing = 3,
    /// It is staggered.
    Hurt = 4,
    /// It is dead.
    Dead = 5,
}

impl State {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Chasing => "chasing",
            Self::Attacking => "attacking",
            Self::Loafing => "loafing",
            Self::Hurt => "hurt",
            Self::Dead => "dead",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Dormant,
    Entrance,
    /// Wandering along this heading, or pausing if it is zero.
    Stroll(DVec2),
    /// Disguised or slumbering.
    Lurk,
    /// A clip that leads back to lurking: a sway, or hiding again.
    Settle,
    /// The game's own code leads.
    Led,
    Display,
    Chase,
    Relocate(Segment),
    Burrow(Segment),
    BerserkSpin,
    BerserkRush,
    Swing,
    Lower,
    Backstep(DVec2),
    WarpOut,
    WarpIn,
    /// Resting. A curving loaf is on this heading.
    Loaf(DVec2),
    Feint(Feint),
    /// Sliding at first with this velocity.
    Hurt(DVec2),
    Dying,
    Dead,
}

impl Activity {
    pub fn state(self) -> State {
        use Activity::*;
        match self {
            Dormant | Entrance | Stroll(_) | Lurk | Settle | Led => State::Idle,
            Display | Chase | Relocate(_) | Burrow(_) | BerserkSpin | BerserkRush => State::Chasing,
            Swing => State::Attacking,
            Lower | Backstep(_) | WarpOut | WarpIn | Loaf(_) | Feint(_) => State::Loafing,
            Hurt(_) => State::Hurt,
            Dying | Dead => State::Dead,
        }
    }
}

impl Enemy {
    /// Takes up `activity` for at most `seconds`.
    pub(super) fn begin(&mut self, scene: &mut Scene, activity: Activity, seconds: f64) {
        let (from, to) = (self.state(), activity.state());
        self.activity = activity;
        self.until = self.clock + seconds;
        self.is_fresh = true;
        self.intent = Vec2::ZERO;
        self.stalled = 0.0;
        self.habits.interrupt();
        if !self.can_be_jostled() {
            self.jostle = Jostle::default();
        }
        if from != to {
            self.tell(scene, Happening::StateChanged(from, to));
        }
    }

    /// Takes up `activity` for as long as the clip `token` plays, or for `fallback` seconds.
    pub(super) fn perform(
        &mut self,
        scene: &mut Scene,
        activity: Activity,
        token: &str,
        fallback: f64,
    ) {
        let seconds = self.play(token, Playback::Once).unwrap_or(fallback);
        self.begin(scene, activity, seconds);
    }

    /// Starts the clip `token`, or stands idle if the rig lacks it. Returns the seconds that it lasts.
    pub(super) fn play(&mut self, token: &str, playback: Playback) -> Option<f64> {
        let look = self.kit.look(token, playback);
        match look.clip {
            Some(_) => self.cue.restart(look),
            None => self.cue.show(self.kit.poses().idle),
        }
        Some(look.clip.and_then(Clip::duration)? / self.controls.clip_speed)
    }

    /// One slice of any activity but a swing: it acts up to the next deadline, then decides.
    /// True if it has more to do in this step.
    pub(super) fn carry_on(&mut self, scene: &mut Scene, terrain: &mut dyn Terrain) -> bool {
        let seconds = if std::mem::take(&mut self.is_fresh) { 0.0 } else { self.slice() };
        self.cue.time += seconds * self.controls.clip_speed;
        self.spend(seconds);
        match self.activity {
            Activity::Dormant if self.is_over() => self.enter(scene),
            Activity::Entrance if self.is_over() => self.rest(scene),
            Activity::Stroll(heading) => self.stroll(scene, terrain, heading, seconds),
            Activity::Lurk | Activity::Settle => self.lurk(scene),
            Activity::Display => self.display(scene, seconds),
            Activity::Chase => self.chase(scene, terrain, seconds),
            Activity::Relocate(segment) => self.relocate(scene, terrain, segment, seconds),
            Activity::Burrow(segment) => self.burrow(scene, terrain, segment, seconds),
            Activity::BerserkSpin if self.is_over() => self.begin_rush(scene),
            Activity::BerserkRush => self.rush(scene, terrain, seconds),
            Activity::Lower if self.is_over() => self.withdraw(scene),
            Activity::Backstep(velocity) => self.backstep(scene, terrain, velocity, seconds),
            Activity::WarpOut if self.is_over() => self.warp_in(scene, terrain),
            Activity::WarpIn if self.is_over() => self.resume_loaf(scene),
            Activity::Loaf(heading) => self.loaf(scene, terrain, heading, seconds),
            Activity::Feint(stage) => self.feint(scene, terrain, stage, seconds),
            Activity::Hurt(velocity) => self.reel(scene, terrain, velocity, seconds),
            Activity::Dying if self.is_over() => self.finish_dying(scene),
            _ => {}
        }
        self.is_fresh || self.budget > ROUNDING
    }

    pub(super) fn is_over(&self) -> bool {
        self.has_passed(self.until)
    }

    /// The seconds to the end of the step, the activity or a cooldown, so that what follows
    /// starts on time at any tick rate.
    fn slice(&self) -> f64 {
        let deadline = if self.activity == Activity::Chase { self.next_gate() } else { self.until };
        self.budget.min(deadline - self.clock).max(0.0)
    }
}
