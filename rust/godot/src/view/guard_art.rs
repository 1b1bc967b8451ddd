//! The sprite or AnimationPlayer that shows a guard. The guard owns the clock: art only follows.

use std::cell::Cell;

use enemy_attacks_core::patrol::{Animation, Pose};
use godot::classes::animation::LoopMode;
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::{AnimatedSprite2D, AnimationPlayer, Polygon2D, Sprite2D};
use godot::prelude::*;

use crate::scene::{alive, find_below};

/// A looping clip is held this many seconds short of its end, where it would jump to its start.
const SHORT_OF_END: f64 = 1e-4;

enum Animator {
    Sprite(Gd<AnimatedSprite2D>),
    Player(Gd<AnimationPlayer>),
}

struct Clip {
    name: StringName,
    /// The latest time that may be shown.
    end: f64,
}

pub struct Art {
    animator: Option<Animator>,
    clips: Vec<Clip>,
    /// The node that is mirrored when the guard turns.
    figure: Option<Gd<Node2D>>,
    shown: Cell<Option<Pose>>,
    mirrored: Cell<Option<bool>>,
}

impl Art {
    /// The art under `body`, and its animations by name.
    pub fn find(body: &Gd<Node2D>) -> (Self, Vec<(String, Animation)>) {
        let animator = find_below(body, |node| {
            let sprite = node.clone().try_cast().map(Animator::Sprite);
            sprite.or_else(|node| node.try_cast().map(Animator::Player)).ok()
        });
        let (clips, animations): (Vec<_>, Vec<_>) = match &animator {
            Some(Animator::Sprite(sprite)) => sprite_clips(sprite).into_iter().unzip(),
            Some(Animator::Player(player)) => player_clips(player).into_iter().unzip(),
            None => Default::default(),
        };
        let named = clips.iter().map(|clip| clip.name.to_string()).zip(animations).collect();
        let figure = match &animator {
            Some(Animator::Sprite(sprite)) => Some(sprite.clone().upcast()),
            _ => figure_of(body),
        };
        (Self { animator, clips, figure, shown: Cell::default(), mirrored: Cell::default() }, named)
    }

    /// The `speed_scale` that its animations play at.
    pub fn speed(&self) -> f64 {
        match &self.animator {
            Some(Animator::Sprite(sprite)) => sprite.get_speed_scale().into(),
            Some(Animator::Player(player)) => player.get_speed_scale().into(),
            None => 1.0,
        }
    }

    /// Runs the game's scripts, through the art's signals and method tracks.
    pub fn show(&self, pose: Pose, mirrored: bool) {
        if self.mirrored.replace(Some(mirrored)) != Some(mirrored)
            && let Some(figure) = self.figure.as_ref().and_then(alive)
        {
            mirror(figure, mirrored);
        }
        let before = self.shown.replace(Some(pose)).filter(|before| before.clip == pose.clip);
        let Some(clip) = pose.clip.and_then(|index| self.clips.get(index)) else { return };
        match &self.animator {
            Some(Animator::Sprite(sprite)) if sprite.is_instance_valid() => {
                show_frame(sprite.clone(), clip, before, pose);
            }
            Some(Animator::Player(player)) if player.is_instance_valid() => {
                show_time(player.clone(), clip, before, pose);
            }
            _ => {}
        }
    }
}

fn sprite_clips(sprite: &Gd<AnimatedSprite2D>) -> Vec<(Clip, Animation)> {
    let Some(frames) = sprite.get_sprite_frames() else { return Vec::new() };
    let clip = |name: &GString| {
        let name = StringName::from(name);
        let fps = frames.get_animation_speed(&name);
        let seconds = |frame| f64::from(frames.get_frame_duration(&name, frame)) / fps;
        let animation =
            Animation::Frames((0..frames.get_frame_count(&name)).map(seconds).collect());
        (Clip { name, end: f64::INFINITY }, animation)
    };
    frames.get_animation_names().as_slice().iter().map(clip).collect()
}

fn player_clips(player: &Gd<AnimationPlayer>) -> Vec<(Clip, Animation)> {
    let speed = f64::from(player.get_speed_scale().abs());
    let clip = |name: &GString| {
        let name = StringName::from(name);
        let animation = player.get_animation(&name)?;
        let length = f64::from(animation.get_length());
        let loops = animation.get_loop_mode() != LoopMode::NONE;
        let end = if loops { length / speed - SHORT_OF_END } else { f64::INFINITY };
        Some((Clip { name, end }, Animation::Continuous(length)))
    };
    player.get_animation_list().as_slice().iter().filter_map(clip).collect()
}

/// The child of `body` that is, or holds, its first picture.
fn figure_of(body: &Gd<Node2D>) -> Option<Gd<Node2D>> {
    let picture = |node: &Gd<Node>| {
        let is_sprite = node.clone().try_cast::<Sprite2D>().is_ok();
        (is_sprite || node.clone().try_cast::<Polygon2D>().is_ok()).then_some(())
    };
    let shows = |child: &Gd<Node>| picture(child).or_else(|| find_below(child, picture)).is_some();
    body.get_children().iter_shared().filter(shows).find_map(|child| child.try_cast().ok())
}

fn mirror(mut figure: Gd<Node2D>, mirrored: bool) {
    if let Ok(mut sprite) = figure.clone().try_cast::<AnimatedSprite2D>() {
        sprite.set_flip_h(mirrored);
    } else if let Ok(mut sprite) = figure.clone().try_cast::<Sprite2D>() {
        sprite.set_flip_h(mirrored);
    } else {
        let scale = figure.get_scale();
        let x = if mirrored { -scale.x.abs() } else { scale.x.abs() };
        figure.set_scale(Vector2::new(x, scale.y));
    }
}

fn show_frame(mut sprite: Gd<AnimatedSprite2D>, clip: &Clip, before: Option<Pose>, pose: Pose) {
    if before.is_none() {
        sprite.pause();
        sprite.set_animation(&clip.name);
    }
    if before.is_none_or(|before| before.frame != pose.frame) && sprite.is_instance_valid() {
        sprite.set_frame(pose.frame as i32);
    }
}

/// Advances rather than seeks, so that each method key fires once.
fn show_time(mut player: Gd<AnimationPlayer>, clip: &Clip, before: Option<Pose>, pose: Pose) {
    let before = before.filter(|before| before.take == pose.take && before.time <= pose.time);
    if before.is_none() {
        player.set_callback_mode_process(AnimationCallbackModeProcess::MANUAL);
        player.stop_ex().keep_state(true).done();
        if player.is_instance_valid() {
            player.play_ex().name(&clip.name).done();
        }
        // The first advance after `play` only shows the start.
        if player.is_instance_valid() {
            player.advance(0.0);
        }
    }
    let seconds = pose.time.min(clip.end) - before.map_or(0.0, |before| before.time.min(clip.end));
    if seconds > 0.0 && player.is_instance_valid() {
        player.advance(seconds);
    }
}
