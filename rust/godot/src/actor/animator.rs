//! Plays an AnimationPlayer by the core's clock.
//!
//! The player is put in manual mode and advanced from here. So it stops with its enemy, cannot
//! drift from the hit window, and fires each method key once. Its Animations are never changed.

use enemy_attacks_core::clips::{Clip, Rig};
use enemy_attacks_core::kit::{Cue, Playback};
use godot::classes::AnimationPlayer;
use godot::classes::animation::LoopMode;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::prelude::*;

use super::RigOwner;
use crate::scene;

/// A clip that must not end or wrap is held this many seconds short of its length.
const SHORT_OF_THE_END: f64 = 1e-4;
/// Seconds into a clip beyond which it was not just started.
const LATE: f64 = 0.11;

pub struct Animator {
    player: Gd<AnimationPlayer>,
    names: Vec<StringName>,
    /// The mode to give back, while the player is ours.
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
    pub fn new(player: Gd<AnimationPlayer>, rig: &Rig, previous: Option<Self>) -> Self {
        let names = rig.names().iter().map(StringName::from).collect();
        match previous {
            Some(mut same) if same.player.instance_id_unchecked() == player.instance_id() => {
                // Leaving the tree stops a player, so the clip is taken up afresh.
                (same.names, same.playing) = (names, None);
                same
            }
            _ => Self { player, names, own_mode: None, playing: None },
        }
    }

    /// The player's `speed_scale`, unless the game has stopped it with that.
    pub fn speed(&self) -> Option<f64> {
        let speed =
            f64::from(self.player.is_instance_valid().then(|| self.player.get_speed_scale())?);
        (speed > 0.0).then_some(speed)
    }

    pub(super) fn show(&mut self, cue: &Cue, owner: RigOwner) {
        if let RigOwner::Game(parting_clip) = owner {
            if self.own_mode.is_some() {
                self.follow(cue);
                self.hand_back(parting_clip);
            }
            return;
        }
        self.follow(cue);
    }

    fn follow(&mut self, cue: &Cue) -> Option<()> {
        let clip = cue.look.clip?;
        let was_joined_late = self.playing.is_none() && cue.look.playback != Playback::Still;
        let mut playing = match self.playing {
            Some(playing) if playing.take == cue.take => playing,
            _ => self.start(cue, clip, was_joined_late)?,
        };
        let end = (clip.length - SHORT_OF_THE_END).max(0.0);
        let (from, to) = match cue.look.playback {
            Playback::Still => (0.0, 0.0),
            Playback::Once if playing.loops => (playing.time.min(end), cue.time.min(end)),
            Playback::Once if playing.time >= clip.length => (0.0, 0.0),
            Playback::Loop if !playing.loops && clip.duration().is_some() => {
                let (from, to) = (playing.time % clip.length, cue.time % clip.length);
                if to < from {
                    self.advance(end - from);
                    scene::alive(&self.player)?.seek_ex(0.0).update(true).done();
                }
                (if to < from { 0.0 } else { from.min(end) }, to.min(end))
            }
            _ => (playing.time, cue.time),
        };
        playing.time = cue.time;
        self.playing = Some(playing);
        self.advance(to - from);
        Some(())
    }

    /// A clip that is joined late is not played up to there, since its method keys have been fired.
    fn start(&mut self, cue: &Cue, clip: Clip, is_joined_late: bool) -> Option<Playing> {
        let mut player = scene::alive(&self.player)?;
        let name =
            self.names.get(clip.index as usize).filter(|&name| player.has_animation(name))?;
        let loops = player.get_animation(name)?.get_loop_mode() != LoopMode::NONE;
        self.own_mode.get_or_insert_with(|| player.get_callback_mode_process());
        player.set_callback_mode_process(Mode::MANUAL);
        // A pose that is never advanced would stay half blended.
        let blend = if cue.look.playback == Playback::Still { 0.0 } else { -1.0 };
        player.play_ex().name(name).custom_blend(blend).done();

        let time = if is_joined_late && cue.time > LATE { cue.time } else { 0.0 };
        let into_clip = match cue.look.playback {
            Playback::Loop if clip.duration().is_some() => time % clip.length,
            _ => time.min(clip.length - SHORT_OF_THE_END).max(0.0),
        };
        // `play` does not restart the clip that is playing.
        scene::alive(&player)?.seek_ex(into_clip).update(true).update_only(time > 0.0).done();
        Some(Playing { take: cue.take, loops, time })
    }

    fn advance(&mut self, clip_seconds: f64) {
        if clip_seconds > 0.0
            && let Some(speed) = self.speed()
        {
            self.player.advance(clip_seconds / speed);
        }
    }

    fn hand_back(&mut self, parting_clip: Option<Clip>) {
        self.playing = None;
        let (Some(mode), Some(mut player)) = (self.own_mode.take(), scene::alive(&self.player))
        else {
            return;
        };
        player.set_callback_mode_process(mode);
        match parting_clip.and_then(|clip| self.names.get(clip.index as usize)) {
            Some(name) if player.has_animation(name) => player.play_ex().name(name).done(),
            _ => player.pause(),
        }
    }
}

impl Drop for Animator {
    fn drop(&mut self) {
        if let (Some(mode), Some(mut player)) = (self.own_mode, scene::alive(&self.player)) {
            player.set_callback_mode_process(mode);
        }
    }
}
