//! A top-down enemy's art, which the room shows on a card in its 3D arena.

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::{Cue, Look, Playback};
use godot::classes::AnimationPlayer;
use godot::prelude::*;

use crate::convert::{to_core_2d, to_text};
use crate::view::actor::{Art, ArtSetup};
use crate::view::clips::RigOwner;

/// Internal to the enemy room. It may change in any release, so do not use it.
#[derive(GodotClass)]
#[class(no_init, rename = EnemyAttacksInternalArt)]
pub struct RoomArt {
    art: Art,
    rig: Rig,
    cue: Cue,
}

#[godot_api]
impl RoomArt {
    /// The art under `look`. `settings` holds the properties of its brain.
    #[func]
    fn of(look: Gd<Node2D>, settings: VarDictionary) -> Gd<Self> {
        let setting = |name: &str| settings.get_or_nil(name);
        let setup = ArtSetup::new(
            setting("directions").try_to().unwrap_or(1),
            setting("art_faces_left").booleanize(),
            setting("rotates_art").booleanize(),
        );
        let player = setting("animation_player").try_to::<Gd<AnimationPlayer>>().ok();
        let art = Art::find(&look, player, Vector2::ZERO, setup);
        Gd::from_object(Self { rig: art.rig(), art, cue: Cue::default() })
    }

    /// The seconds of each clip that a fight knows.
    #[func]
    fn clips(&self) -> VarDictionary {
        let mut clips = VarDictionary::new();
        for name in self.rig.names().iter().filter(|name| !name.is_empty()) {
            let clip = self.rig.find(name, &Default::default());
            clips.set(name.as_str(), clip.map_or(0.0, |clip| clip.length));
        }
        clips
    }

    /// Shows one of those `time` seconds in, facing that way on the screen.
    #[func]
    fn show(&mut self, clip: Variant, time: f64, facing: Vector2) {
        let clip = self.rig.find(&to_text(&clip), &Default::default());
        let look = Look { clip, playback: Playback::Once };
        let starts_over = look != self.cue.look || time < self.cue.time;
        self.cue = Cue { look, take: self.cue.take.wrapping_add(starts_over.into()), time };
        self.art.show(&self.cue, to_core_2d(facing), RigOwner::Brain, true);
    }
}
