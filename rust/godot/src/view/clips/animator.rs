//! Plays a rig by the core's clock.
//!
//! Its player or tree is put in manual mode and advanced from here. So it stops with its enemy,
//! cannot drift from the hit window, and fires each method key once. Its Animations are never changed.

use enemy_attacks_core::clips::Clip;
use enemy_attacks_core::kit::{Cue, Playback};
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;

use super::mixer::Mixer;
use crate::scene;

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

pub struct Animator {
    mixer: Mixer,
    /// The mode to give back, while the mixer is ours.
    own_mode: Option<Mode>,
    playing: Option<Playing>,
}

#[derive(Clone, Copy)]
struct Playing {
    take: u32,
    /// Whether the Animation itself loops.
    loops: bool,
    /// The cue's time as it is shown.
    time: f64,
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
            _ => Self { mixer, own_mode: None, playing: None },
        }
    }

    pub fn can_play(&self) -> bool {
        self.mixer.can_play()
    }

    /// The player's `speed_scale`, unless the game has stopped it with that.
    pub fn speed(&self) -> Option<f64> {
        self.mixer.speed()
    }

    pub fn show(&mut self, cue: &Cue, owner: RigOwner) {
        match owner {
            RigOwner::Brain => drop(self.follow(cue)),
            RigOwner::Game(parting_clip) if self.playing.is_some() => {
                self.follow(cue);
                self.hand_back(parting_clip);
            }
            RigOwner::Game(_) => {}
        }
    }

    fn follow(&mut self, cue: &Cue) -> Option<()> {
        let clip = cue.look.clip.filter(|_| self.can_play())?;
        let mut playing = match self.playing {
            Some(playing) if playing.take == cue.take => playing,
            _ => self.start(cue, clip)?,
        };
        let end = (clip.length - SHORT_OF_THE_END).max(0.0);
        let (from, to) = match cue.look.playback {
            Playback::Still => (0.0, 0.0),
            Playback::Once if playing.loops => (playing.time.min(end), cue.time.min(end)),
            Playback::Once if playing.time >= clip.length => (0.0, 0.0),
            Playback::Loop if !playing.loops && clip.duration().is_some() => {
                let (from, to) = (playing.time % clip.length, cue.time % clip.length);
                if to < from {
                    self.mixer.advance(end - from);
                    self.mixer.rewind(clip.index);
                }
                (if to < from { 0.0 } else { from.min(end) }, to.min(end))
            }
            _ => (playing.time, cue.time),
        };
        playing.time = cue.time;
        self.playing = Some(playing);
        self.mixer.advance(to - from);
        Some(())
    }

    /// A clip that is joined late is not played up to there, since its method keys are past.
    fn start(&mut self, cue: &Cue, clip: Clip) -> Option<Playing> {
        let mut mixer = scene::alive(&self.mixer.node)?;
        self.own_mode.get_or_insert_with(|| mixer.get_callback_mode_process());
        mixer.set_callback_mode_process(Mode::MANUAL);

        let is_late = self.playing.is_none() && cue.time > LATE;
        let time = if is_late && cue.look.playback != Playback::Still { cue.time } else { 0.0 };
        let into_clip = match cue.look.playback {
            Playback::Loop if clip.duration().is_some() => time % clip.length,
            _ => time.min(clip.length - SHORT_OF_THE_END).max(0.0),
        };
        let loops = self.mixer.start(clip.index, cue.look.playback, into_clip)?;
        Some(Playing { take: cue.take, loops, time })
    }

    fn hand_back(&mut self, parting_clip: Option<Clip>) {
        let loops = self.playing.take().is_some_and(|playing| playing.loops);
        let has_parted =
            parting_clip.and_then(|clip| self.mixer.start(clip.index, Playback::Loop, 0.0));
        // A tree whose death clip loops stays ours, or the corpse would get up again.
        if has_parted.is_some() || self.mixer.pause() || !loops {
            self.restore_mode();
        }
    }

    fn restore_mode(&mut self) {
        if let (Some(mode), Some(mut mixer)) =
            (self.own_mode.take(), scene::alive(&self.mixer.node))
        {
            mixer.set_callback_mode_process(mode);
        }
    }
}

impl Drop for Animator {
    fn drop(&mut self) {
        self.restore_mode();
    }
}
