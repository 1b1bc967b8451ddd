use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::stored::{Checked, require};

/// Sums of ticks drift by far less than this, and must not cost a whole tick at a boundary.
pub(crate) const ROUNDING: f64 = 1e-9;

/// The parts of an attack, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Standing and turning to the target.
    Telegraph,
    /// Committed, with facing locked, and still harmless.
    Windup,
    /// The damaging window.
    Active,
    /// Harmless again, and unable to act.
    Recovery,
}

impl Phase {
    /// The name that `get_phase()` returns.
    pub fn name(self) -> &'static str {
        match self {
            Self::Telegraph => "telegraph",
            Self::Windup => "windup",
            Self::Active => "active",
            Self::Recovery => "recovery",
        }
    }

    fn next(self) -> Option<Self> {
        match self {
            Self::Telegraph => Some(Self::Windup),
            Self::Windup => Some(Self::Active),
            Self::Active => Some(Self::Recovery),
            Self::Recovery => None,
        }
    }
}

/// How many seconds each [`Phase`] of one attack lasts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// Until facing locks.
    pub telegraph: f64,
    /// From then until the window opens.
    pub windup: f64,
    /// The window.
    pub active: f64,
    /// From the window's close until the attack ends.
    pub recovery: f64,
}

impl Timeline {
    /// One clip of `length` seconds whose window is from `opens` to `closes`, both in seconds.
    /// `reaction` brings the opening forward and leaves the close where it is.
    pub fn of_clip(length: f64, opens: f64, closes: f64, reaction: f64) -> Self {
        let closes = closes.min(length);
        let windup = (opens * reaction).min(closes);
        Self { telegraph: 0.0, windup, active: closes - windup, recovery: length - closes }
    }

    /// The seconds that `phase` lasts.
    pub fn duration(&self, phase: Phase) -> f64 {
        match phase {
            Phase::Telegraph => self.telegraph,
            Phase::Windup => self.windup,
            Phase::Active => self.active,
            Phase::Recovery => self.recovery,
        }
    }

    pub(crate) fn duration_mut(&mut self, phase: Phase) -> &mut f64 {
        match phase {
            Phase::Telegraph => &mut self.telegraph,
            Phase::Windup => &mut self.windup,
            Phase::Active => &mut self.active,
            Phase::Recovery => &mut self.recovery,
        }
    }

    /// The seconds from the start of the attack to the start of `phase`.
    pub fn start_of(&self, phase: Phase) -> f64 {
        match phase {
            Phase::Telegraph => 0.0,
            Phase::Windup => self.telegraph,
            Phase::Active => self.telegraph + self.windup,
            Phase::Recovery => self.telegraph + self.windup + self.active,
        }
    }

    /// The seconds that the whole attack lasts.
    pub fn total(&self) -> f64 {
        self.start_of(Phase::Recovery) + self.recovery
    }
}

/// A place on a [`Timeline`].
///
/// It stops at the end of every phase, however short, and hands back the time that it did not
/// use. So timings hold at any tick rate, and no step can jump over the window.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Playhead {
    timeline: Timeline,
    phase: Phase,
    elapsed: f64,
}

impl Playhead {
    /// At the start of the telegraph.
    pub fn new(timeline: Timeline) -> Self {
        Self { timeline, phase: Phase::Telegraph, elapsed: 0.0 }
    }

    /// The timeline as it now stands.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The phase that it is in.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Seconds since the attack began.
    pub fn time(&self) -> f64 {
        self.timeline.start_of(self.phase) + self.elapsed
    }

    /// How much of the phase is behind it, from 0 to 1. A phase of no length is all behind it.
    pub fn progress(&self) -> f64 {
        if self.phase_is_over() { 1.0 } else { self.elapsed / self.timeline.duration(self.phase) }
    }

    /// Whether the phase has no time left.
    pub fn phase_is_over(&self) -> bool {
        self.remaining() <= ROUNDING
    }

    /// Moves on by up to `seconds`, no farther than the end of the phase. Returns the seconds used.
    pub fn advance(&mut self, seconds: f64) -> f64 {
        let used = seconds.min(self.remaining());
        self.elapsed += used;
        used
    }

    /// Begins the next phase and returns it, or `None` when the attack is over.
    pub fn next_phase(&mut self) -> Option<Phase> {
        self.phase = self.phase.next()?;
        self.elapsed = 0.0;
        Some(self.phase)
    }

    /// Goes on in `phase`, with the time so far kept and `ahead` still to come.
    pub(crate) fn enter(&mut self, phase: Phase, ahead: Timeline) {
        let now = self.time();
        let mut timeline = ahead;
        for past in std::iter::successors(Some(Phase::Telegraph), |it| it.next()) {
            *timeline.duration_mut(past) += match past.cmp(&phase.min(self.phase)) {
                Ordering::Less => self.timeline.duration(past),
                Ordering::Equal => now - self.timeline.start_of(past),
                Ordering::Greater => 0.0,
            };
        }
        *self = Self { timeline, phase, elapsed: (now - timeline.start_of(phase)).max(0.0) };
    }

    /// Gives the window a length that was not known when the attack began.
    pub fn set_window(&mut self, seconds: f64) {
        self.timeline.active = seconds;
    }

    /// Ends the window here, if it is open.
    pub fn cut_window(&mut self) {
        if self.phase == Phase::Active {
            self.timeline.active = self.elapsed;
        }
    }

    pub(crate) fn check(&self) -> Checked {
        let Timeline { telegraph, windup, active, recovery } = self.timeline;
        let times = [telegraph, windup, active, recovery, self.elapsed];
        require(times.iter().all(|&it| it >= -1e-6), "an attack's phase lasts less than no time")
    }

    fn remaining(&self) -> f64 {
        (self.timeline.duration(self.phase) - self.elapsed).max(0.0)
    }
}
