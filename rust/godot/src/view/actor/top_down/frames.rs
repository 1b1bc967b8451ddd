//! Plays an AnimatedSprite2D by the core's clock.

use std::ops::Range;

use enemy_attacks_core::clips::DirectedClips;
use enemy_attacks_core::kit::{Cue, Playback};
use godot::classes::AnimatedSprite2D;
use godot::prelude::*;

use crate::scene::alive;
use crate::view::clips::RigOwner;

/// A frame is due this many seconds early, so that rounding does not hold it back for a tick.
const ROUNDING: f64 = 1e-6;

pub struct Frames {
    sprite: Gd<AnimatedSprite2D>,
    /// The animation that it shows for us, and the times of that frame.
    shown: Option<(u32, Range<f64>)>,
    /// Each animation's name, and when each of its frames ends.
    animations: Vec<(StringName, Vec<f64>)>,
}

impl Frames {
    pub fn of(sprite: Gd<AnimatedSprite2D>) -> Self {
        let animations = sprite.get_sprite_frames().map_or(Vec::new(), |frames| {
            let animation = |name: &GString| {
                let (name, mut end) = (StringName::from(name), 0.0);
                let fps = frames.get_animation_speed(&name);
                let ends = (0..frames.get_frame_count(&name)).map(|frame| {
                    let seconds = f64::from(frames.get_frame_duration(&name, frame)) / fps;
                    end += if seconds.is_finite() { seconds } else { 0.0 };
                    end
                });
                let ends: Vec<_> = ends.collect();
                (!ends.is_empty()).then_some((name, ends))
            };
            frames.get_animation_names().as_slice().iter().filter_map(animation).collect()
        });
        Self { sprite, shown: None, animations }
    }

    pub fn directed_clips(&self) -> DirectedClips {
        let names: Vec<_> = self.animations.iter().map(|(name, _)| name.to_string()).collect();
        let lengths = self.animations.iter().map(|(_, ends)| ends.last().copied().unwrap_or(0.0));
        DirectedClips::new(names.iter().map(String::as_str).zip(lengths))
    }

    /// Its `speed_scale`, unless the game has stopped it with that.
    pub fn speed(&self) -> Option<f64> {
        let speed = self.sprite.is_instance_valid().then(|| self.sprite.get_speed_scale());
        speed.map(f64::from).filter(|&speed| speed > 0.0)
    }

    /// True if the sprite is given a new frame. Its signals run the game's scripts.
    pub fn show(&mut self, cue: &Cue, owner: RigOwner) -> bool {
        let RigOwner::Game(parting_clip) = owner else { return self.follow(cue).is_some() };
        // A corpse lies in its last frame, also when a load or a new binding finds it so.
        let has_changed = cue.look.playback == Playback::Once && self.follow(cue).is_some();
        if let Some((name, _)) = parting_clip.and_then(|it| self.animations.get(it.index as usize))
            && self.shown.take().is_some()
        {
            alive(&self.sprite).iter_mut().for_each(|sprite| sprite.play_ex().name(name).done());
        }
        has_changed
    }

    fn follow(&mut self, cue: &Cue) -> Option<()> {
        let clip = cue.look.clip?;
        let time = match cue.look.playback {
            Playback::Loop if clip.length > 0.0 => (cue.time + ROUNDING) % clip.length,
            Playback::Once => cue.time + ROUNDING,
            _ => 0.0,
        };
        let before = self.shown.as_ref().filter(|(shown, _)| *shown == clip.index);
        if before.is_some_and(|(_, times)| times.contains(&time)) {
            return None;
        }
        let (name, ends) = self.animations.get(clip.index as usize)?;
        let frame = ends.partition_point(|&end| end <= time).min(ends.len() - 1);
        let start = frame.checked_sub(1).map_or(0.0, |before| ends[before]);
        let end = if frame + 1 == ends.len() { f64::INFINITY } else { ends[frame] };
        if before.is_none() {
            alive(&self.sprite)?.pause();
            alive(&self.sprite)?.set_animation(name);
        }
        self.shown = Some((clip.index, start..end));
        self.sprite.is_instance_valid().then(|| self.sprite.set_frame(frame as i32))
    }
}
