//! Shows a cue in the direction that an enemy faces, on a sprite, an AnimationPlayer or a tree.

use enemy_attacks_core::clips::{Compass, DirectedClips, Pick, Rig};
use enemy_attacks_core::kit::{Cue, Look, Playback};
use glam::DVec2;
use godot::classes::{AnimatedSprite2D, AnimationPlayer};
use godot::prelude::*;

use super::blend_spaces::BlendSpaces;
use super::frames::Frames;
use super::picture::Picture;
use crate::scene;
use crate::view::clips::{Animator, Jump, Mixer, RigOwner};

#[derive(Clone, Copy)]
pub struct ArtSetup {
    directions: u8,
    faces_left: bool,
    /// The picture is turned to the facing.
    rotates: bool,
}

impl ArtSetup {
    pub fn new(directions: u8, faces_left: bool, rotates: bool) -> Self {
        Self { directions: if rotates { 1 } else { directions }, faces_left, rotates }
    }
}

pub struct Art {
    player: Player,
    compass: Compass,
    /// The take and the rig's clip that are shown, and what shows them.
    shown: Option<((u32, u32), Pick)>,
    /// It has turned since that was picked.
    has_turned: bool,
    setup: ArtSetup,
    picture: Option<Picture>,
    clips: DirectedClips,
}

enum Player {
    None,
    Sprite(Frames),
    Mixer(Box<Animator>, BlendSpaces),
}

impl Art {
    /// The art under `body`, whose shapes have their `middle` this far from its origin.
    pub fn find(
        body: &Gd<Node2D>,
        named: Option<Gd<AnimationPlayer>>,
        middle: Vector2,
        setup: ArtSetup,
    ) -> Self {
        let sprite = scene::find_below(body, |node| {
            node.clone()
                .try_cast::<AnimatedSprite2D>()
                .ok()
                .filter(|it| it.get_sprite_frames().is_some())
        });
        // A player beside a sprite may be there only for a flash or a squash.
        let is_named = named.is_some();
        let leads = |it: &Mixer| {
            is_named || sprite.is_none() || it.animates(&["frame", "animation", "frame_coords"])
        };
        let (player, clips) = match (Mixer::find(body, named).filter(leads), sprite.clone()) {
            (Some(mixer), _) => {
                let spaces = BlendSpaces::of(&mixer);
                // A clip with no name is one that no token finds, and keeps the others in their places.
                let clips = mixer.clips().enumerate();
                let clips =
                    clips.map(|(place, it)| if spaces.holds(place) { ("", 0.0) } else { it });
                let clips = DirectedClips::new(clips);
                (Player::Mixer(Box::new(Animator::new(mixer, None)), spaces), clips)
            }
            (None, Some(sprite)) => {
                let frames = Frames::of(sprite);
                let clips = frames.directed_clips();
                (Player::Sprite(frames), clips)
            }
            (None, None) => (Player::None, DirectedClips::default()),
        };
        let picture = Picture::find(body, sprite.map(Gd::upcast), middle);
        let compass = Compass::new(setup.directions);
        Self { player, compass, shown: None, has_turned: true, setup, picture, clips }
    }

    /// What is unchanged since the `previous` binding carries on unbroken.
    pub fn carry_on_from(&mut self, previous: &mut Self) {
        if let (Some(new), Some(old)) = (&mut self.picture, &mut previous.picture) {
            new.carry_on_from(old);
        }
        let old = std::mem::replace(&mut previous.player, Player::None);
        if let (Player::Mixer(new, _), Player::Mixer(old, _)) = (&mut self.player, old) {
            **new = Animator::new(new.mixer().clone(), Some(*old));
            new.expect(Jump::Replay);
        }
    }

    pub fn rig(&self) -> Rig {
        self.clips.rig()
    }

    pub fn animator(&self) -> Option<&Animator> {
        if let Player::Mixer(animator, _) = &self.player { Some(animator) } else { None }
    }

    /// Its `speed_scale`, unless the game has stopped it with that.
    pub fn speed(&self) -> Option<f64> {
        match &self.player {
            Player::None => None,
            Player::Sprite(frames) => frames.speed(),
            Player::Mixer(animator, _) => animator.mixer().speed(),
        }
    }

    pub fn expect(&mut self, jump: Jump) {
        self.has_turned = true;
        if let Player::Mixer(animator, _) = &mut self.player {
            animator.expect(jump);
        }
    }

    /// Draws it `metres` above the ground, each of which is so many `pixels` up the screen.
    pub fn lift(&mut self, metres: f32, pixels: f32) {
        self.picture.iter_mut().for_each(|picture| picture.lift(metres, pixels));
    }

    /// Returns what [`Animator::show`] does. It runs the game's scripts.
    pub fn show(&mut self, cue: &Cue, facing: DVec2, owner: RigOwner, is_dead: bool) -> bool {
        self.has_turned |= self.compass.turn(facing);
        let pick = self.pick(cue);
        let is_mirrored = pick.map_or_else(|| self.is_plain_mirrored(facing), |it| it.is_mirrored);
        // A clip may flip the picture itself, so ours is undone before it plays.
        if !is_mirrored {
            self.picture.iter_mut().for_each(|picture| picture.mirror(false, false));
        }
        // Every direction lasts as long as the rig's clip.
        let share =
            pick.zip(cue.look.clip).map_or(1.0, |(own, it)| own.clip.length / it.length.max(1e-9));
        let look = Look { clip: pick.map(|it| it.clip), ..cue.look };
        let own = Cue { look, time: cue.time * share, ..*cue };
        let owner = match owner {
            RigOwner::Game(Some(clip)) => {
                RigOwner::Game(self.pick_for(clip.index).map(|it| it.clip))
            }
            owner => owner,
        };
        let (has_changed, wants_frames) = match &mut self.player {
            Player::None => (false, false),
            Player::Sprite(frames) => (frames.show(&own, owner), false),
            Player::Mixer(animator, _) => (true, animator.show(&own, owner, is_dead)),
        };
        if let Some(picture) = &mut self.picture {
            picture.mirror(is_mirrored, has_changed);
            if self.setup.rotates {
                picture.rotate(
                    (if self.setup.faces_left { -facing } else { facing }).to_angle() as f32
                );
            }
        }
        wants_frames
    }

    pub fn show_between_ticks(&mut self, share_of_tick: f64) {
        if let Player::Mixer(animator, _) = &mut self.player {
            animator.show_between_ticks(share_of_tick);
            let is_mirrored = self.shown.is_some_and(|(_, pick)| pick.is_mirrored);
            self.picture.iter_mut().for_each(|picture| picture.mirror(is_mirrored, true));
        }
    }

    /// A picture that has no clips is flipped all the same. Clips that the game plays are left alone.
    fn is_plain_mirrored(&self, facing: DVec2) -> bool {
        let was_mirrored = self.picture.as_ref().is_some_and(Picture::is_mirrored);
        match self.player {
            Player::None if self.setup.directions > 1 && facing.x.abs() > 0.1 => {
                (facing.x < 0.0) != self.setup.faces_left
            }
            _ => was_mirrored,
        }
    }

    fn pick(&mut self, cue: &Cue) -> Option<Pick> {
        let playing = (cue.take, cue.look.clip?.index);
        let before = self.shown.filter(|shown| shown.0 == playing).map(|shown| shown.1);
        // A tree cannot change clips half way without playing their method keys again.
        let is_held = || {
            cue.look.playback == Playback::Once
                && self.animator().is_some_and(|it| it.mixer().is_state_machine())
        };
        if before.is_some() && (!self.has_turned || is_held()) {
            return before;
        }
        let mut pick = self.pick_for(playing.1)?;
        if let Player::Mixer(animator, spaces) = &mut self.player {
            pick.is_mirrored &=
                !spaces.turn(animator.mixer(), pick.clip.index, self.compass.direction());
            if before.is_some_and(|before| before.clip != pick.clip) {
                animator.expect(Jump::Load);
            }
        }
        (self.shown, self.has_turned) = (Some((playing, pick)), false);
        Some(pick)
    }

    fn pick_for(&self, clip: u32) -> Option<Pick> {
        self.clips.pick(clip, &self.compass, self.setup.faces_left)
    }
}
