//! Plays a rig by the core's clock.
//!
//! Its player or tree is advanced from here, and not by the engine. So it stops with its enemy,
//! cannot drift from the hit window, and fires each method key once. Its Animations are never changed.

use enemy_attacks_core::clips::Clip;
use enemy_attacks_core::kit::{Cue, Look, Playback};
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;

use super::mixer::{ClipEnd, Mixer};
use crate::view::between_ticks;

/// A clip that must not end or wrap is held this many seconds short of its length.
const SHORT_OF_THE_END: f64 = 1e-4;
/// Seconds into a clip beyond which it was not just started.
const LATE: f64 = 0.11;

/// Who plays the rig's clips.
#[derive(Clone, Copy, PartialEq)]
pub enum RigOwner {
    Brain,
    /// The game, which gets it back playing this clip, or stopped.
    Game(Option<Clip>),
}

/// Why a cue may not follow on from the last one.
#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    /// It is most likely about where it would have been, and then plays on as usual.
    Replay,
    Load,
}

pub struct Animator {
    mixer: Mixer,
    /// The mode to give back, while the mixer is ours.
    own_mode: Option<Mode>,
    playing: Option<Playing>,
    pace: Pace,
    jump: Option<Jump>,
}

#[derive(Clone, Copy)]
struct Playing {
    take: u32,
    look: Look,
    end: ClipEnd,
    /// The cue's time as it is shown.
    time: f64,
}

/// How fast the cue is going, by which the frames up to the next tick are posed.
#[derive(Default)]
struct Pace {
    tick: u64,
    cue: Cue,
    cue_a_tick_ago: Option<Cue>,
    clip_seconds_a_tick: f64,
}

impl Animator {
    /// A `previous` one of the same node carries on with its clip.
    pub fn new(mixer: Mixer, previous: Option<Self>) -> Self {
        let node = |mixer: &Mixer| mixer.node.instance_id_unchecked();
        match previous {
            Some(mut same) if node(&same.mixer) == node(&mixer) && mixer.can_play() => {
                same.mixer = mixer;
                same
            }
            _ => Self { mixer, own_mode: None, playing: None, pace: Pace::default(), jump: None },
        }
    }

    pub fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    pub fn expect(&mut self, jump: Jump) {
        self.jump = self.jump.filter(|&it| it == Jump::Load).or(Some(jump));
    }

    /// Returns true once in a tick if the frames after it want [`Self::show_between_ticks`].
    pub fn show(&mut self, cue: &Cue, owner: RigOwner, is_dead: bool) -> bool {
        if let Some(jump) = self.jump.take() {
            self.jump_to(cue, jump, is_dead);
        }
        match owner {
            RigOwner::Brain => {
                self.follow(cue, is_dead);
                return between_ticks::tick().is_some_and(|tick| self.pace.note(tick, *cue));
            }
            RigOwner::Game(parting_clip) if self.playing.is_some() => {
                self.follow(cue, is_dead);
                self.hand_back(parting_clip);
            }
            RigOwner::Game(_) => {}
        }
        false
    }

    /// Plays on toward where the next tick should find the clip. It runs ahead and does not lag, so
    /// that a signal's handler still sees the pose of its own moment.
    pub fn show_between_ticks(&mut self, share_of_tick: f64) {
        let Pace { cue, clip_seconds_a_tick, .. } = self.pace;
        if self.playing.is_some_and(|playing| playing.take == cue.take) {
            self.play_on(&Cue { time: cue.time + share_of_tick * clip_seconds_a_tick, ..cue });
        }
    }

    /// Takes the cue's pose at once, with no blend, unless it can play on to there.
    fn jump_to(&mut self, cue: &Cue, jump: Jump, is_dead: bool) -> Option<()> {
        let clip = cue.look.clip.filter(|_| self.mixer.can_play())?;
        let slack = if jump == Jump::Replay { LATE } else { 0.0 };
        let is_near =
            |it: &&mut Playing| it.look == cue.look && (it.time - cue.time).abs() <= slack;
        if let Some(playing) = self.playing.as_mut().filter(is_near) {
            playing.take = cue.take;
        } else if cue.time < slack {
            self.playing = Some(self.start(cue, clip, is_dead)?);
        } else {
            self.playing = Some(self.start_at(cue, clip, is_dead, cue.time, false)?);
        }
        Some(())
    }

    fn follow(&mut self, cue: &Cue, is_dead: bool) -> Option<()> {
        let clip = cue.look.clip.filter(|_| self.mixer.can_play())?;
        if self.playing.is_none_or(|playing| playing.take != cue.take) {
            self.playing = Some(self.start(cue, clip, is_dead)?);
        }
        self.play_on(cue)
    }

    /// A rig that the game has stopped catches up when it is let go.
    fn play_on(&mut self, cue: &Cue) -> Option<()> {
        let clip = cue.look.clip?;
        let playing = self.playing.as_mut().filter(|playing| playing.time < cue.time)?;
        let speed = self.mixer.advance_speed()?;
        let shown = std::mem::replace(&mut playing.time, cue.time);
        let short_of = |seconds: f64| (seconds - SHORT_OF_THE_END).max(0.0);
        let up_to = |end: f64| (shown.min(end), cue.time.min(end));
        let end = short_of(clip.length);
        let (from, to) = match (cue.look.playback, playing.end) {
            (Playback::Still, _) => (0.0, 0.0),
            (Playback::Once, ClipEnd::Loops) => up_to(end),
            (Playback::Once, ClipEnd::MovesOn { fade }) => up_to(short_of(clip.length - fade)),
            (Playback::Once, ClipEnd::Stops) if shown >= clip.length => (0.0, 0.0),
            (Playback::Loop, ClipEnd::Stops) if clip.duration().is_some() => {
                let (from, to) = (shown % clip.length, cue.time % clip.length);
                if to < from {
                    self.mixer.advance((end - from) / speed);
                    self.mixer.rewind(clip.index);
                }
                (if to < from { 0.0 } else { from.min(end) }, to.min(end))
            }
            _ => (shown, cue.time),
        };
        self.mixer.advance((to - from) / speed);
        Some(())
    }

    /// A clip that is joined late is not played up to there, since its method keys are past.
    fn start(&mut self, cue: &Cue, clip: Clip, is_dead: bool) -> Option<Playing> {
        let is_late = self.playing.is_none() && cue.time > LATE;
        self.start_at(cue, clip, is_dead, if is_late { cue.time } else { 0.0 }, true)
    }

    fn start_at(
        &mut self,
        cue: &Cue,
        clip: Clip,
        is_dead: bool,
        time: f64,
        blends: bool,
    ) -> Option<Playing> {
        self.own_mode.get_or_insert(self.mixer.take_over()?);
        let time = if cue.look.playback == Playback::Still { 0.0 } else { time };
        let into_clip = match cue.look.playback {
            Playback::Loop if clip.duration().is_some() => time % clip.length,
            _ => time.min(clip.length - SHORT_OF_THE_END).max(0.0),
        };
        // A still pose is cut to.
        let playback = if blends { cue.look.playback } else { Playback::Still };
        let end = match self.mixer.start(clip.index, playback, into_clip)? {
            // The living take whatever transitions the game has drawn.
            ClipEnd::MovesOn { .. } if !is_dead => ClipEnd::Stops,
            end => end,
        };
        Some(Playing { take: cue.take, look: cue.look, end, time })
    }

    fn hand_back(&mut self, parting_clip: Option<Clip>) {
        let stops = self.playing.take().is_none_or(|playing| playing.end == ClipEnd::Stops);
        let has_parted =
            parting_clip.and_then(|clip| self.mixer.start(clip.index, Playback::Loop, 0.0));
        // A tree that would play on after the death clip stays stopped, or the corpse would get up.
        let is_safe = has_parted.is_some() || self.mixer.pause() || stops;
        if let Some(mode) = self.own_mode.take().filter(|_| is_safe) {
            self.mixer.give_back(mode);
        }
    }
}

impl Drop for Animator {
    fn drop(&mut self) {
        if let Some(mode) = self.own_mode {
            self.mixer.give_back(mode);
        }
    }
}

impl Pace {
    /// True for the first cue of a tick.
    fn note(&mut self, tick: u64, cue: Cue) -> bool {
        let is_first = tick != self.tick;
        if is_first {
            self.cue_a_tick_ago = (tick == self.tick + 1).then_some(self.cue);
        }
        (self.tick, self.cue) = (tick, cue);
        self.clip_seconds_a_tick = match self.cue_a_tick_ago {
            Some(before) if before.take == cue.take => cue.time - before.time,
            // A clip that has just begun is taken to go as fast as the last.
            Some(_) => self.clip_seconds_a_tick,
            // It has been paused, or is too far off to be posed on every tick.
            None => 0.0,
        };
        is_first
    }
}
