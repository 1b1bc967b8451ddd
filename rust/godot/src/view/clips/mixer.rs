//! What plays a rig's clips: an AnimationPlayer, or the state machines of an AnimationTree.

use enemy_attacks_core::clips::{Clip, Rig};
use enemy_attacks_core::kit::Playback;
use godot::classes::animation::LoopMode;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::classes::{Animation, AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;

use super::states::{State, states_of};
use crate::scene;

/// What is said of a mixer that [cannot play](Mixer::can_play), unless its brain [`is_heard`].
pub const NO_STATE_MACHINE: &str = "the AnimationTree has no state machine, so no clip is played. \
    Give it one with a state for each clip, or play the attack's clip on strike_started.";

/// Whether the game listens to `brain`, and so may well play the clips itself.
pub fn is_heard(brain: &Node) -> bool {
    ["state_changed", "attack_started", "strike_started"]
        .iter()
        .any(|&signal| brain.has_connections(signal))
}

#[derive(Clone)]
pub struct Mixer {
    /// The node that is advanced.
    pub node: Gd<AnimationMixer>,
    /// The node whose `speed_scale` counts, also when a tree plays its clips.
    pub player: Option<Gd<AnimationPlayer>>,
    /// Each clip's name and seconds.
    clips: Vec<(String, f64)>,
    kind: Kind,
}

/// What a clip does by itself when it reaches its end.
#[derive(Clone, Copy, PartialEq)]
pub enum ClipEnd {
    Stops,
    Loops,
    /// An automatic transition leaves its state, starting `fade` seconds early.
    MovesOn {
        fade: f64,
    },
}

/// The Animation behind a clip.
pub struct ClipSource {
    pub animation: Gd<Animation>,
    /// How long the clip lasts.
    pub seconds: f64,
    /// The times in the Animation at which the clip begins and ends.
    pub span: (f64, f64),
}

/// Each list is in the order of the mixer's clips.
#[derive(Clone)]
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
        let player =
            named.or_else(|| players.iter().find(|it| has_clips(it)).or(players.first()).cloned());
        match machine.or_else(|| trees.iter().position(|tree| tree.player == player)) {
            Some(index) => Some(trees.swap_remove(index)),
            None => player.map(Self::of_player),
        }
    }

    pub fn can_play(&self) -> bool {
        !matches!(self.kind, Kind::Foreign)
    }

    pub fn is_state_machine(&self) -> bool {
        matches!(self.kind, Kind::Tree(..))
    }

    /// Each clip's name and seconds.
    pub fn clips(&self) -> impl Iterator<Item = (&str, f64)> {
        self.clips.iter().map(|(name, length)| (name.as_str(), *length))
    }

    pub fn clip(&self, index: usize) -> Option<Clip> {
        self.clips.get(index).map(|&(_, length)| Clip { index: index as u32, length })
    }

    /// See [`State::blend_point`].
    pub fn blend_point(&self, index: usize) -> Option<(String, StringName, Variant)> {
        let Kind::Tree(_, states) = &self.kind else { return None };
        states.get(index)?.blend_point()
    }

    pub fn rig(&self) -> Rig {
        Rig::new(self.clips())
    }

    /// False once the game has freed its player or its tree.
    pub fn is_alive(&self) -> bool {
        self.node.is_instance_valid() && self.player.iter().all(Gd::is_instance_valid)
    }

    /// The node that holds the Animations.
    pub fn library_holder(&self) -> Gd<AnimationMixer> {
        self.player.clone().map_or_else(|| self.node.clone(), Gd::upcast)
    }

    /// The node that its tracks' paths start from.
    pub fn root(&self) -> Option<Gd<Node>> {
        let holder = self.library_holder();
        holder.get_node_or_null(&holder.get_root_node())
    }

    pub fn source(&self, index: u32) -> Option<ClipSource> {
        let (name, seconds) = self.clips.get(index as usize)?;
        let (name, span) = match &self.kind {
            Kind::Tree(_, states) => {
                states.get(index as usize).map(|it| (it.animation.clone(), it.span))?
            }
            _ => (name.into(), (0.0, *seconds)),
        };
        let holder = Some(self.library_holder()).filter(|holder| holder.has_animation(&name))?;
        Some(ClipSource { animation: holder.get_animation(&name)?, seconds: *seconds, span })
    }

    /// Whether any clip has a track for one of these properties.
    pub fn animates(&self, properties: &[&str]) -> bool {
        let holder = self.library_holder();
        let names = holder.get_animation_list();
        let mut clips = names
            .as_slice()
            .iter()
            .filter_map(|name| holder.get_animation(&StringName::from(name)));
        clips.any(|clip| {
            let property =
                |track| clip.track_get_path(track).get_concatenated_subnames().to_string();
            (0..clip.get_track_count()).any(|track| properties.contains(&property(track).as_str()))
        })
    }

    /// Stops the engine from advancing it. Returns the mode to [give back](Self::give_back).
    pub fn take_over(&self) -> Option<Mode> {
        let mut node = scene::alive(&self.node)?;
        let mode = node.get_callback_mode_process();
        match self.kind {
            Kind::Player(_) => node.set_callback_mode_process(Mode::MANUAL),
            _ => process_tree(node, Mode::MANUAL),
        }
        Some(mode)
    }

    pub fn give_back(&self, mode: Mode) {
        let Some(mut node) = scene::alive(&self.node) else { return };
        match self.kind {
            Kind::Player(_) => node.set_callback_mode_process(mode),
            _ if node.is_active() => process_tree(node.clone(), node.get_callback_mode_process()),
            _ => {}
        }
    }

    /// Starts a clip, `seconds` into it.
    pub fn start(&self, index: u32, playback: Playback, seconds: f64) -> Option<ClipEnd> {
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
                Some(if loops { ClipEnd::Loops } else { ClipEnd::Stops })
            }
            Kind::Tree(tree, states) => {
                let state = states.get(index as usize)?;
                state.enter(tree, playback)?;
                self.advance(seconds);
                Some(state.end())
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

    /// The clip's seconds that pass in a second of [`Self::advance`]. `None` if none do.
    pub fn advance_speed(&self) -> Option<f64> {
        if matches!(self.kind, Kind::Player(_)) { self.speed() } else { Some(1.0) }
    }

    pub fn advance(&self, seconds: f64) {
        if let Some(mut node) = scene::alive(&self.node).filter(|_| seconds > 0.0) {
            // A tree starts to process again whenever it is made active.
            if self.is_state_machine() {
                process_tree(node.clone(), Mode::MANUAL);
            }
            node.advance(seconds);
        }
    }

    /// Keeps the pose that it shows. False for a tree, which has no pause.
    pub fn pause(&self) -> bool {
        let player = self.player.as_ref().filter(|_| matches!(self.kind, Kind::Player(_)));
        player.and_then(scene::alive).map(|mut player| player.pause()).is_some()
    }

    fn of_player(player: Gd<AnimationPlayer>) -> Self {
        let mixer = player.clone().upcast();
        let clips = clips_of(&mixer);
        let kind = Kind::Player(clips.iter().map(|(name, _)| name.into()).collect());
        Self { node: mixer, player: Some(player), clips, kind }
    }

    fn of_tree(tree: Gd<AnimationTree>) -> Self {
        let mixer: Gd<AnimationMixer> = tree.clone().upcast();
        let player = tree.try_get_node_as::<AnimationPlayer>(&tree.get_animation_player());
        // A tree takes over its player's libraries only once it is in the scene.
        let clips = player.clone().map_or(mixer.clone(), Gd::upcast);
        let states = states_of(&tree, &clips);
        if states.is_empty() {
            return Self { node: mixer, player, clips: clips_of(&clips), kind: Kind::Foreign };
        }
        let clips = states.iter().map(|state| (state.name.clone(), state.length)).collect();
        Self { node: mixer, player, clips, kind: Kind::Tree(tree, states) }
    }
}

/// `RESET` is only the pose that the editor shows.
pub fn has_clips(player: &Gd<AnimationPlayer>) -> bool {
    player.get_animation_list().as_slice().iter().any(|name| *name != "RESET")
}

/// Has a tree process as it would in `mode`. Setting the mode itself would restart its machines.
fn process_tree(mut tree: Gd<AnimationMixer>, mode: Mode) {
    tree.set_process_internal(mode == Mode::IDLE);
    tree.set_physics_process_internal(mode == Mode::PHYSICS);
}

fn clips_of(mixer: &Gd<AnimationMixer>) -> Vec<(String, f64)> {
    let length = |name: &GString| {
        mixer.get_animation(&StringName::from(name)).map_or(0.0, |clip| clip.get_length())
    };
    let names = mixer.get_animation_list();
    names.as_slice().iter().map(|name| (name.to_string(), f64::from(length(name)))).collect()
}
