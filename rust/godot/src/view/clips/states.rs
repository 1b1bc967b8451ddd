//! The states of an AnimationTree's state machines, wherever in the tree those are.

use enemy_attacks_core::kit::Playback;
use godot::classes::animation::LoopMode;
use godot::classes::animation_node_animation::PlayMode;
use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::animation_node_state_machine_transition::{AdvanceMode, SwitchMode};
use godot::classes::{
    AnimationMixer, AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D,
    AnimationNodeBlendSpace2D, AnimationNodeBlendTree, AnimationNodeStateMachine,
    AnimationNodeStateMachinePlayback, AnimationTree,
};
use godot::prelude::*;

use super::mixer::ClipEnd;
use crate::scene;

/// A name that a token may resolve to, and how the tree gets there.
#[derive(Clone)]
pub struct State {
    pub name: String,
    pub length: f64,
    pub animation: StringName,
    /// The times in the Animation at which it begins and ends.
    pub span: (f64, f64),
    loops: bool,
    /// From the outermost machine inward.
    route: Vec<RouteStep>,
    /// The parameters that single its clip out of a blend space.
    blends: Vec<(StringName, Variant)>,
}

#[derive(Clone)]
struct RouteStep {
    machine: Gd<AnimationNodeStateMachine>,
    playback: StringName,
    /// `group/state` inside a grouped machine, which only its parent may drive.
    state: StringName,
    /// The longest fade of the transitions that leave the state by themselves, if any do.
    exit_fade: Option<f64>,
}

/// Every state by its own name, then by the name of each clip that it plays.
pub fn states_of(tree: &Gd<AnimationTree>, clips: &Gd<AnimationMixer>) -> Vec<State> {
    let mut finder = StateFinder { clips, by_state: Vec::new(), by_clip: Vec::new() };
    if let Some(root) = tree.get_tree_root() {
        finder.find_machines(root.upcast(), "parameters", &[]);
    }
    let mut states = Vec::<State>::new();
    for state in finder.by_state.into_iter().chain(finder.by_clip) {
        if states.iter().all(|known| known.name != state.name) {
            states.push(state);
        }
    }
    states
}

impl State {
    pub fn end(&self) -> ClipEnd {
        match self.route.iter().filter_map(|step| step.exit_fade).reduce(f64::max) {
            _ if self.loops => ClipEnd::Loops,
            Some(fade) => ClipEnd::MovesOn { fade },
            None => ClipEnd::Stops,
        }
    }

    /// For a point of a blend space: the state that holds it, the space's parameter and its place there.
    pub fn blend_point(&self) -> Option<(String, StringName, Variant)> {
        let (parameter, position) = self.blends.first()?.clone();
        Some((name_of(&self.route), parameter, position))
    }

    /// Takes the tree there now. Only a loop that is already playing is not started over.
    pub fn enter(&self, tree: &Gd<AnimationTree>, how: Playback) -> Option<()> {
        for (parameter, position) in &self.blends {
            scene::alive(tree)?.set(parameter, position);
        }
        let playbacks: Vec<Gd<AnimationNodeStateMachinePlayback>> = (self.route.iter())
            .map(|step| scene::alive(tree)?.get(&step.playback).try_to().ok())
            .collect::<Option<_>>()?;
        let mut steps = self.route.iter().zip(playbacks);
        let last = steps.clone().next_back().filter(|_| how != Playback::Loop || !self.loops);
        let turning = steps.find(|(step, playback)| playback.get_current_node() != step.state);
        // The machines within are told first, or each would begin at its own start.
        steps.for_each(|(step, mut playback)| playback.start(&step.state));
        turning.or(last).map_or(Some(()), |(step, playback)| step.take(tree, playback, how))
    }
}

impl RouteStep {
    fn take(
        &self,
        tree: &Gd<AnimationTree>,
        mut playback: Gd<AnimationNodeStateMachinePlayback>,
        how: Playback,
    ) -> Option<()> {
        let current = playback.get_current_node();
        // A pose that is never advanced would stay half faded.
        if how != Playback::Still && current != self.state && self.fades_in_from(&current) {
            playback.travel(&self.state);
            // The hit will not wait for the end of the last clip, so neither may the transition.
            playback.next();
            scene::alive(tree)?.advance(0.0);
        }
        if current == self.state || playback.get_current_node() != self.state {
            playback.start(&self.state);
        }
        scene::alive(tree)?.advance(0.0);
        Some(())
    }

    /// Whether the game has drawn a transition that leads straight here and starts the clip afresh.
    fn fades_in_from(&self, current: &StringName) -> bool {
        let machine = &self.machine;
        let leads_here = |&index: &i32| {
            machine.get_transition_from(index) == *current
                && machine.get_transition_to(index) == self.state
        };
        let transition = (0..machine.get_transition_count()).find(leads_here);
        transition.and_then(|index| machine.get_transition(index)).is_some_and(|transition| {
            transition.is_reset()
                && transition.get_switch_mode() != SwitchMode::SYNC
                && transition.get_advance_mode() != AdvanceMode::DISABLED
        })
    }
}

struct StateFinder<'a> {
    clips: &'a Gd<AnimationMixer>,
    by_state: Vec<State>,
    by_clip: Vec<State>,
}

impl StateFinder<'_> {
    /// `path` is where the parameters of `node` are, and `route` leads to it.
    fn find_machines(&mut self, node: Gd<AnimationNode>, path: &str, route: &[RouteStep]) {
        let Ok(machine) = node.clone().try_cast::<AnimationNodeStateMachine>() else {
            for (name, part, _) in parts_of(node) {
                self.find_machines(part, &format!("{path}/{name}"), route);
            }
            return;
        };
        for name in machine.get_node_list().iter_shared() {
            let Some(state) = machine.get_node(&name) else { continue };
            let (mut route, exit_fade) = (route.to_vec(), exit_fade(&machine, &name));
            match route.last_mut() {
                Some(parent) if machine.get_state_machine_type() == StateMachineType::GROUPED => {
                    parent.state = StringName::from(&format!("{}/{name}", parent.state));
                    parent.exit_fade = exit_fade;
                }
                _ => route.push(RouteStep {
                    machine: machine.clone(),
                    playback: StringName::from(&format!("{path}/playback")),
                    state: name.clone(),
                    exit_fade,
                }),
            }
            let path = format!("{path}/{name}");
            self.add_state(state.clone(), &path, &route);
            self.find_machines(state, &path, &route);
        }
    }

    /// A state that blends several clips lasts as long as the longest.
    fn add_state(&mut self, node: Gd<AnimationNode>, path: &str, route: &[RouteStep]) {
        let clips = self.clips_in(node, path, route);
        if let Some(longest) = clips.iter().max_by(|a, b| a.length.total_cmp(&b.length)) {
            let name = name_of(route);
            self.by_state.push(State { name, blends: Vec::new(), ..longest.clone() });
        }
        self.by_clip.extend(clips);
    }

    fn clips_in(&self, node: Gd<AnimationNode>, path: &str, route: &[RouteStep]) -> Vec<State> {
        if let Ok(node) = node.clone().try_cast() {
            return self.clip_of(&node, route).into_iter().collect();
        }
        let mut clips = Vec::new();
        for (name, part, position) in parts_of(node) {
            let blend =
                position.map(|at| (StringName::from(&format!("{path}/blend_position")), at));
            for mut clip in self.clips_in(part, &format!("{path}/{name}"), route) {
                clip.blends.extend(blend.clone());
                clips.push(clip);
            }
        }
        clips
    }

    fn clip_of(&self, node: &Gd<AnimationNodeAnimation>, route: &[RouteStep]) -> Option<State> {
        let name = Some(node.get_animation()).filter(|name| self.clips.has_animation(name))?;
        let clip = self.clips.get_animation(&name)?;
        let (length, loop_mode) = if node.is_using_custom_timeline() {
            (node.get_timeline_length(), node.get_loop_mode())
        } else {
            (clip.get_length().into(), clip.get_loop_mode())
        };
        let whole = f64::from(clip.get_length());
        let (from, to) = match node.get_start_offset() {
            _ if !node.is_using_custom_timeline() => (0.0, whole),
            start => (start, start + if node.is_stretching_time_scale() { whole } else { length }),
        };
        let is_backward = node.get_play_mode() == PlayMode::BACKWARD;
        Some(State {
            name: name.to_string(),
            animation: name,
            span: if is_backward { (whole - from, whole - to) } else { (from, to) },
            length,
            loops: loop_mode != LoopMode::NONE,
            route: route.to_vec(),
            blends: Vec::new(),
        })
    }
}

fn name_of(route: &[RouteStep]) -> String {
    Vec::from_iter(route.iter().map(|step| step.state.to_string())).join("/")
}

fn exit_fade(machine: &Gd<AnimationNodeStateMachine>, state: &StringName) -> Option<f64> {
    (0..machine.get_transition_count())
        .filter(|&index| machine.get_transition_from(index) == *state)
        .filter_map(|index| machine.get_transition(index))
        .filter(|exit| exit.get_advance_mode() == AdvanceMode::AUTO)
        .filter(|exit| {
            exit.get_advance_condition().is_empty() && exit.get_advance_expression().is_empty()
        })
        .map(|exit| f64::from(exit.get_xfade_time()))
        .reduce(f64::max)
}

/// What a blend tree or a blend space is made of: each part's name, node and place in the space.
fn parts_of(node: Gd<AnimationNode>) -> Vec<(String, Gd<AnimationNode>, Option<Variant>)> {
    macro_rules! points_of {
        ($space:ident) => {
            (0..$space.get_blend_point_count())
                .filter_map(|point| {
                    let position = $space.get_blend_point_position(point).to_variant();
                    let node = $space.get_blend_point_node(point)?.upcast();
                    Some((point.to_string(), node, Some(position)))
                })
                .collect()
        };
    }
    match_class! { node,
        line @ AnimationNodeBlendSpace1D => points_of!(line),
        plane @ AnimationNodeBlendSpace2D => points_of!(plane),
        graph @ AnimationNodeBlendTree => {
            let part = |name: StringName| Some((name.to_string(), graph.get_node(&name)?, None));
            graph.get_node_list().iter_shared().filter_map(part).collect()
        },
        _ => Vec::new(),
    }
}
