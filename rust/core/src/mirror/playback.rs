use std::collections::VecDeque;

/// It plays this many of the usual gaps between frames behind the newest, so that it still has one
/// ahead when another is lost. The least and most of that are in seconds.
const GAPS_BEHIND: f64 = 2.5;
const DELAYS: [f64; 2] = [0.05, 0.4];
/// The share by which it speeds up for each second that it is late, and the most.
const CATCHING_UP: f64 = 2.0;
const MOST_CATCHING_UP: f64 = 0.25;
/// Seconds out of step beyond which it jumps.
const OUT_OF_STEP: f64 = 0.5;
/// A frame that is this many seconds older than the newest comes from a host that has started afresh.
const STALE: f64 = 2.0;
/// Seconds of silence after which a host that was dying is taken to have been freed.
const GONE: f64 = 1.0;
const MOST_FRAMES: usize = 64;

/// A host's frames, played a little late and at an even pace, whenever they arrive.
#[derive(Debug, Clone)]
pub struct Playback<F> {
    /// By the host's seconds. The first is the one that is shown.
    frames: VecDeque<(f64, F)>,
    /// The host's second that is shown.
    time: f64,
    /// The newest frame's stamp, and what the host's clock has since come to.
    stamp: u16,
    host_time: f64,
    usual_gap: f64,
}

/// What to show at one moment.
pub struct Moment<'a, F> {
    pub frame: &'a F,
    /// Seconds since the host was as `frame` says.
    since: f64,
    /// The frame after it, and the share of the way there.
    pub next: Option<(&'a F, f64)>,
}

impl<F> Moment<'_, F> {
    /// The seconds by which a clip or a move may be played on from `frame`. A host that has gone
    /// silent may have stopped.
    pub fn lead(&self) -> f64 {
        self.since.min(STALE)
    }

    /// A host that is freed as its death ends never gets to send that.
    pub fn is_host_gone(&self) -> bool {
        self.next.is_none() && self.since >= GONE
    }
}

impl<F> Default for Playback<F> {
    fn default() -> Self {
        Self { frames: VecDeque::new(), time: 0.0, stamp: 0, host_time: 0.0, usual_gap: 0.0 }
    }
}

impl<F> Playback<F> {
    pub fn receive(&mut self, stamp: u16, frame: F) {
        let gap = f64::from(stamp.wrapping_sub(self.stamp) as i16) / 1e3;
        let Some(time) = self.frames.back().filter(|_| gap > -STALE).map(|newest| newest.0 + gap)
        else {
            *self = Self { frames: [(0.0, frame)].into(), stamp, ..Self::default() };
            return;
        };
        if gap > 0.0 {
            let weight = if self.usual_gap == 0.0 { 1.0 } else { 0.1 };
            self.usual_gap += (gap.min(DELAYS[1]) - self.usual_gap) * weight;
            (self.stamp, self.host_time) = (stamp, time);
        }
        let place = self.frames.partition_point(|(other, _)| *other < time - 1e-4);
        match self.frames.get_mut(place) {
            Some((other, same)) if *other < time + 1e-4 => *same = frame,
            // What is older than the one that is shown has come too late.
            _ if place == 0 => {}
            _ => self.frames.insert(place, (time, frame)),
        }
        self.frames.drain(..self.frames.len().saturating_sub(MOST_FRAMES));
    }

    pub fn advance(&mut self, seconds: f64) {
        // Until a second frame tells how far apart they come, it would only run ahead and jump.
        if self.usual_gap == 0.0 {
            return;
        }
        let delay = (GAPS_BEHIND * self.usual_gap).clamp(DELAYS[0], DELAYS[1]);
        let late = self.host_time - delay - self.time;
        self.host_time += seconds;
        self.time += match late.abs() > OUT_OF_STEP {
            true => seconds + late,
            false => {
                seconds * (1.0 + (late * CATCHING_UP).clamp(-MOST_CATCHING_UP, MOST_CATCHING_UP))
            }
        };
    }

    pub fn moment(&self) -> Option<Moment<'_, F>> {
        let (time, frame) = self.frames.front()?;
        let since = (self.time - time).max(0.0);
        let next = self.frames.get(1).map(|(then, next)| (next, (since / (then - time)).min(1.0)));
        Some(Moment { frame, since, next })
    }

    /// Goes on to the next frame, if that is due.
    pub fn move_on(&mut self) -> bool {
        self.frames.get(1).is_some_and(|(time, _)| *time <= self.time)
            && self.frames.pop_front().is_some()
    }
}
