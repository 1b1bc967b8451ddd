//! The sprite, AnimationPlayer or AnimationTree that shows a guard. The guard owns the clock: art
//! only follows.

use std::cell::RefCell;
use std::rc::Rc;

use enemy_attacks_core::kit::{Cue, Look, Playback};
use enemy_attacks_core::patrol::{Animation, Guard, Pose, State};
use enemy_attacks_core::prefetch;
use godot::classes::{AnimatedSprite2D, AnimationPlayer};
use godot::prelude::*;

use super::between_ticks;
use super::clips::{Animator, Jump, Mixer, RigOwner};
use super::guard_figure::GuardFigure;
use crate::scene::{self, alive};

/// A guard times a clip in frames, which may end this many seconds before the clip does.
const ROUNDING: f64 = 1e-3;

/// How a guard should look now. It is a copy, so that the guard is free while nodes are written.
#[derive(Clone, Copy)]
pub struct GuardPose {
    pose: Pose,
    state: State,
    is_mirrored: bool,
}

impl GuardPose {
    pub fn of(guard: &Guard, art_faces_left: bool) -> Self {
        let is_mirrored = guard.faces_left() != art_faces_left;
        Self { pose: guard.pose(), state: guard.state(), is_mirrored }
    }
}

/// Showing it may run a script that orders the guard about. It is then found borrowed and left
/// alone, and catches up on the next step.
pub struct Art(Rc<RefCell<Parts>>);

#[derive(Default)]
struct Parts {
    /// With the names of its animations. A guard has this or an `animator`, and never both.
    sprite: Option<(Gd<AnimatedSprite2D>, Vec<StringName>)>,
    /// Boxed, so that what every step reads stays small.
    animator: Option<Box<Animator>>,
    cue: Cue,
    figure: Option<GuardFigure>,
    shown: Option<GuardPose>,
}

impl Art {
    /// The art under `body`, whose shape has its `middle` here, and its animations by name.
    pub fn find(body: &Gd<Node2D>, middle: Vector2) -> (Self, Vec<(String, Animation)>) {
        let is_art = |node: &Gd<Node>| {
            let is_player = node.is_dynamic_class_of::<AnimationPlayer>();
            (is_player || node.is_dynamic_class_of::<AnimatedSprite2D>()).then(|| node.clone())
        };
        let sprite: Option<Gd<AnimatedSprite2D>> =
            scene::find_below(body, is_art).and_then(|first| first.try_cast().ok());
        let mut parts = Parts {
            figure: GuardFigure::find(body, sprite.clone().map(Gd::upcast), middle),
            ..Parts::default()
        };
        // A tree beside a sprite may be there only for a flash or a squash.
        let leads = |mixer: &Mixer| {
            let picks_frames = || mixer.animates(&["frame", "animation"]);
            sprite.is_none() || (mixer.is_state_machine() && picks_frames())
        };
        let mut animations = Vec::new();
        if let Some(mixer) = Mixer::find(body, None).filter(leads) {
            let timed =
                |(name, length): (&str, f64)| (name.to_owned(), Animation::Continuous(length));
            animations.extend(mixer.clips().map(timed));
            parts.animator = Some(Box::new(Animator::new(mixer, None)));
        } else if let Some(sprite) = sprite {
            animations = animations_of(&sprite);
            parts.sprite = Some((sprite, animations.iter().map(|(name, _)| name.into()).collect()));
        }
        (Self(Rc::new(RefCell::new(parts))), animations)
    }

    /// What is unchanged since the `previous` binding carries on unbroken.
    pub fn carry_on_from(&self, previous: &Self) {
        let (mut new, Ok(mut old)) = (self.0.borrow_mut(), previous.0.try_borrow_mut()) else {
            return;
        };
        if let (Some(new), Some(old)) = (&mut new.figure, &old.figure) {
            new.carry_on_from(old);
        }
        if let Some(mixer) = new.animator.as_ref().map(|animator| animator.mixer().clone()) {
            new.animator = Some(Box::new(Animator::new(mixer, old.animator.take().map(|it| *it))));
            (new.cue, new.shown) = (old.cue, old.shown);
        }
    }

    /// Has the processor load what a step reads of it.
    pub fn prefetch(&self) {
        prefetch::<RefCell<Parts>>(&self.0);
    }

    /// Whether it has an AnimationTree in which no clip can be started.
    pub fn has_foreign_rig(&self) -> bool {
        let parts = self.0.try_borrow();
        parts.is_ok_and(|parts| parts.animator.as_ref().is_some_and(|it| !it.mixer().can_play()))
    }

    /// Its `speed_scale`, unless the game has stopped it with that.
    pub fn speed(&self) -> Option<f64> {
        let parts = self.0.try_borrow().ok()?;
        match &parts.sprite {
            Some((sprite, _)) => {
                sprite.is_instance_valid().then(|| sprite.get_speed_scale().abs().into())
            }
            None => parts.animator.as_ref()?.mixer().speed(),
        }
    }

    /// Has the next pose taken at once, with no blend and no method key.
    pub fn expect_jump(&self) {
        if let Ok(mut parts) = self.0.try_borrow_mut() {
            parts.shown = None;
            parts.animator.iter_mut().for_each(|it| it.expect(Jump::Load));
        }
    }

    /// Runs the game's scripts, through the art's signals and method tracks.
    pub fn show(&self, now: GuardPose) {
        let Ok(mut parts) = self.0.try_borrow_mut() else { return };
        let before = parts.shown.replace(now).map(|before| before.pose);
        let before = before.filter(|before| before.clip == now.pose.clip);
        let is_new_frame = parts.show_frame(before, now.pose).is_some();
        if parts.show_clip(before, now) == Some(true) {
            let parts = Rc::downgrade(&self.0);
            between_ticks::on_each_frame(move |share| {
                if let Some(parts) = parts.upgrade()
                    && let Ok(mut parts) = parts.try_borrow_mut()
                {
                    parts.animator.iter_mut().for_each(|it| it.show_between_ticks(share));
                    parts.mirror(true);
                }
            });
        }
        let has_changed = is_new_frame || parts.animator.is_some();
        parts.mirror(has_changed);
    }
}

impl Parts {
    /// `None` unless the sprite is given a new frame.
    fn show_frame(&self, before: Option<Pose>, pose: Pose) -> Option<()> {
        let (sprite, names) = self.sprite.as_ref()?;
        if before.is_none() {
            let name = names.get(pose.clip?)?;
            alive(sprite)?.pause();
            alive(sprite)?.set_animation(name);
        }
        if pose.clip.is_none() || before.is_some_and(|before| before.frame == pose.frame) {
            return None;
        }
        alive(sprite)?.set_frame(pose.frame as i32);
        Some(())
    }

    /// Returns what [`Animator::show`] does.
    fn show_clip(&mut self, before: Option<Pose>, now: GuardPose) -> Option<bool> {
        let (animator, cue, pose) = (self.animator.as_mut()?, &mut self.cue, now.pose);
        let clip = animator.mixer().clip(pose.clip?)?;
        let loops = matches!(now.state, State::Patrol | State::Chase);
        let playback = if loops { Playback::Loop } else { Playback::Once };
        // A looping pose's time goes round, where a cue's goes on counting.
        match before.filter(|before| before.take == pose.take) {
            Some(before) if loops && pose.time < before.time => {
                cue.time += clip.length - before.time + pose.time;
            }
            Some(before) if loops => cue.time += pose.time - before.time,
            Some(_) => cue.time = pose.time,
            None => {
                let look = Look { clip: Some(clip), playback };
                *cue = Cue { look, take: cue.take.wrapping_add(1), time: pose.time };
            }
        }
        let is_dead = now.state == State::Dead;
        if is_dead && cue.time >= clip.length - ROUNDING {
            return Some(animator.show(
                &Cue { time: clip.length, ..*cue },
                RigOwner::Game(None),
                true,
            ));
        }
        Some(animator.show(cue, RigOwner::Brain, is_dead))
    }

    fn mirror(&mut self, has_changed: bool) {
        if let (Some(figure), Some(shown)) = (&mut self.figure, self.shown) {
            figure.show(shown.is_mirrored, has_changed);
        }
    }
}

fn animations_of(sprite: &Gd<AnimatedSprite2D>) -> Vec<(String, Animation)> {
    let Some(frames) = sprite.get_sprite_frames() else { return Vec::new() };
    let animation = |name: &GString| {
        let name = StringName::from(name);
        let fps = frames.get_animation_speed(&name);
        let seconds = |frame| f64::from(frames.get_frame_duration(&name, frame)) / fps;
        let durations = (0..frames.get_frame_count(&name)).map(seconds).collect();
        (name.to_string(), Animation::Frames(durations))
    };
    frames.get_animation_names().as_slice().iter().map(animation).collect()
}
