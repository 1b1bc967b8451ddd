//! What plays a rig's clips: an AnimationPlayer, or the state machines of an AnimationTree.

use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::Playback;
use godot::classes::animation::LoopMode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;

use super::states::{State, states_of};
use crate::scene;

pub struct Mixer {
    /// The node that is advanced.
    pub node: Gd<AnimationMixer>,
    /// The node whose `speed_scale` counts, also when a tree plays its clips.
    pub player: Option<Gd<AnimationPlayer>>,
    pub rig: Rig,
    kind: Kind,
}

/// Each list is in the order of the rig's names.
enum Kind {
    Player(Vec<StringName>),
    Tree(Gd<AnimationTree>, Vec<State>),
    /// A tree with no state machine. Its clips time the attacks, and the game plays them.
    Foreign,
}

impl Mixer {
    /// What plays the clips under `body`: those of the `named` player, if there is one.
    pub fn find(body: &Node, named: Option<Gd<AnimationPlayer>>) -> Option<Self> {
        let (mut players, mut trees) = (Vec::new(), Vec::new());
        for mixer in scene::all_below::<AnimationMixer>(body) {
            match_class! { mixer,
                player @ AnimationPlayer => players.push(player),
                tree @ AnimationTree => trees.extend(tree.is_active().then(|| Self::of_tree(tree))),
            }
        }
        let machine = trees.iter().position(|tree| tree.can_play()).filter(|_| named.is_none());
        let player = named.or(players.into_iter().next());
        match machine.or_else(|| trees.iter().position(|tree| tree.player == player)) {
            Some(index) => Some(trees.swap_remove(index)),
            None => player.map(Self::of_player),
        }
    }

    pub fn can_play(&self) -> bool {
        !matches!(self.kind, Kind::Foreign)
    }

    /// Starts a clip, `seconds` into it. Returns whether it loops by itself.
    pub fn start(&self, index: u32, playback: Playback, seconds: f64) -> Option<bool> {
        match &self.kind {
            Kind::Player(names) => {
                let mut player = scene::alive(self.player.as_ref()?)?;
                let name = names.get(index as usize).filter(|&name| player.has_animation(name))?;
                let loops = player.get_animation(name)?.get_loop_mode() != LoopMode::NONE;
                // A pose that is never advanced would stay half blended.
                let blend = if playback == Playback::Still { 0.0 } else { -1.0 };
                // `play` does not restart the clip that is playing, and fires any other's first keys.
                let is_restart = player.get_current_animation().to_string() == name.to_string();
                player.play_ex().name(name).custom_blend(blend).done();
                let is_silent = !is_restart || seconds > 0.0;
                scene::alive(&player)?.seek_ex(seconds).update(true).update_only(is_silent).done();
                Some(loops)
            }
            Kind::Tree(tree, states) => {
                let state = states.get(index as usize)?;
                state.enter(tree, playback)?;
                self.advance(seconds);
                Some(state.loops)
            }
            Kind::Foreign => None,
        }
    }

    /// Takes the clip that is playing back to its start, with no blend.
    pub fn rewind(&self, index: u32) -> Option<()> {
        match &self.kind {
            Kind::Player(_) => {
                scene::alive(self.player.as_ref()?)?.seek_ex(0.0).update(true).done()
            }
            _ => drop(self.start(index, Playback::Loop, 0.0)),
        }
        Some(())
    }

    /// The player's `speed_scale`, unless the game has stopped it with that.
    pub fn speed(&self) -> Option<f64> {
        let player = self.player.as_ref().filter(|player| player.is_instance_valid())?;
        Some(f64::from(player.get_speed_scale())).filter(|&speed| speed > 0.0)
    }

    pub fn advance(&self, clip_seconds: f64) {
        let speed = match self.kind {
            _ if clip_seconds <= 0.0 => None,
            Kind::Player(_) => self.speed(),
            _ => Some(1.0),
        };
        if let Some(speed) = speed
            && let Some(mut mixer) = scene::alive(&self.node)
        {
            mixer.advance(clip_seconds / speed);
        }
    }

    /// Keeps the pose that it shows. False for a tree, which has no pause.
    pub fn pause(&self) -> bool {
        let player = self.player.as_ref().filter(|_| matches!(self.kind, Kind::Player(_)));
        player.and_then(scene::alive).map(|mut player| player.pause()).is_some()
    }

    fn of_player(player: Gd<AnimationPlayer>) -> Self {
        let mixer = player.clone().upcast();
        let rig = rig_of(&mixer);
        let kind = Kind::Player(rig.names().iter().map(StringName::from).collect());
        Self { node: mixer, player: Some(player), rig, kind }
    }

    fn of_tree(tree: Gd<AnimationTree>) -> Self {
        let mixer: Gd<AnimationMixer> = tree.clone().upcast();
        let player = tree.try_get_node_as::<AnimationPlayer>(&tree.get_animation_player());
        // A tree takes over its player's libraries only once it is in the scene.
        let clips = player.clone().map_or(mixer.clone(), Gd::upcast);
        let states = states_of(&tree, &clips);
        if states.is_empty() {
            return Self { node: mixer, player, rig: rig_of(&clips), kind: Kind::Foreign };
        }
        let rig = Rig::new(states.iter().map(|state| (&state.name, state.length)));
        Self { node: mixer, player, rig, kind: Kind::Tree(tree, states) }
    }
}

fn rig_of(mixer: &Gd<AnimationMixer>) -> Rig {
    let length = |name: &GString| {
        mixer.get_animation(&StringName::from(name)).map_or(0.0, |clip| clip.get_length())
    };
    let names = mixer.get_animation_list();
    Rig::new(names.as_slice().iter().map(|name| (name.to_string(), f64::from(length(name)))))
}
