//! Steps one guard, and carries out the game's orders to it.

use enemy_attacks_core::patrol::{Event, Guard, World};
use godot::prelude::*;

use super::EnemyBrain2D;
use super::sketch::Sketch;
use crate::nodes::director::random_seed;
use crate::registry::LOGICS;
use crate::scene;
use crate::sim::Stage;
use crate::sim::patrol::binding::{self, Binding, Fit};
use crate::sim::patrol::signals;
use crate::sim::patrol::tick::{Aim, Tick};
use crate::view::guard_art::GuardPose;

type Brain = Gd<EnemyBrain2D>;

impl EnemyBrain2D {
    pub(crate) fn guard(&self) -> Option<&Guard> {
        self.binding.as_ref().map(|binding| &binding.guard)
    }

    pub(crate) fn sketch(&self) -> Option<Gd<Sketch>> {
        self.sketch.as_ref().and_then(scene::alive)
    }

    /// The tiles that it may go to the left and to the right.
    pub(crate) fn beat(&self) -> [Option<f64>; 2] {
        [self.patrol_left, self.patrol_right].map(|tiles| (tiles >= 0.0).then_some(tiles))
    }

    pub(crate) fn enter_stage(&mut self) {
        let stage = Stage::of(&self.base());
        stage.garrison.enlist(self.base().instance_id());
        stage.need_director(&self.base());
        self.stage = Some(stage);
    }

    /// Leaving the tree cancels nothing, or `reparent()` would: unless it is for good.
    pub(crate) fn leave_stage(&mut self) {
        let brain = self.to_gd();
        if let Some(stage) = &self.stage {
            stage.garrison.discharge(brain.instance_id());
        }
        if self.guard().is_some_and(|guard| guard.phase().is_some())
            && scene::lineage(brain.clone().upcast()).any(|node| node.is_queued_for_deletion())
        {
            let _unborrowed = self.base_mut();
            with_binding(&brain, |binding| binding.guard.cancel_attack());
            announce(&brain, None);
        }
    }

    pub(crate) fn wake(&self) {
        if let Some(stage) = &self.stage {
            stage.garrison.wake(self.base().instance_id());
        }
    }

    pub(crate) fn draw_seed(&self) -> u64 {
        match &self.stage {
            Some(stage) => stage.seed(self.seed),
            None if self.seed == 0 => random_seed(),
            None => self.seed as u64,
        }
    }

    pub(crate) fn aim(&self) -> Aim {
        Aim {
            group: self.target_group.clone(),
            assigned: self.assigned_target,
            summoned: self.summoned,
            mask: self.world_mask,
        }
    }
}

/// Borrows the binding, unless a script has freed the brain or taken it off its body.
pub fn with_binding<T>(brain: &Brain, act: impl FnOnce(&mut Binding) -> T) -> Option<T> {
    let mut brain = scene::alive(brain)?;
    let mut brain = brain.bind_mut();
    brain.binding.as_mut().filter(|binding| binding.body.node.is_instance_valid()).map(act)
}

pub fn ask<T>(brain: &Brain, question: impl FnOnce(&Guard) -> T) -> Option<T> {
    binding::bind(brain, &LOGICS.get(), Fit::Provisional);
    with_binding(brain, |binding| question(&binding.guard))
}

/// Gives the guard an order, and emits what comes of it.
pub fn order<T>(brain: &Brain, order: impl FnOnce(&mut Guard) -> T) -> Option<T> {
    ready_for_orders(brain)?;
    let outcome = with_binding(brain, |binding| order(&mut binding.guard));
    announce(brain, None);
    outcome
}

/// As [`order`], for one that is about a target.
pub fn order_at_target<T>(brain: &Brain, order: impl FnOnce(&mut Guard, &World) -> T) -> Option<T> {
    ready_for_orders(brain)?;
    let stage = brain.bind().stage.clone();
    let outcome =
        in_world(brain, &mut Tick::new(stage.as_deref()), |it, world| order(&mut it.guard, world));
    announce(brain, None);
    outcome
}

fn ready_for_orders(brain: &Brain) -> Option<()> {
    binding::bind(brain, &LOGICS.get(), Fit::Provisional);
    brain.is_instance_valid().then(|| brain.bind().wake())
}

/// Lets the guard live for `seconds`.
pub fn step(brain: &Brain, seconds: f64, tick: &mut Tick) -> Option<()> {
    if !binding::bind(brain, &tick.logics, Fit::Settled) || !brain.is_instance_valid() {
        return None;
    }
    let (time_scale, [left, right]) = (brain.bind().time_scale, brain.bind().beat());
    in_world(brain, tick, |Binding { guard, art, .. }, world| {
        art.speed().into_iter().for_each(|speed| guard.set_clip_speed(speed));
        guard.set_beat(left, right);
        guard.begin_step(seconds, time_scale, world.terrain);
    })?;
    announce(brain, Some(tick));

    let target = with_binding(brain, |Binding { guard, body, .. }| {
        body.note_floor(guard);
        guard.target()
    })?;
    brain.clone().bind_mut().summoned.take_if(|&mut id| Some(id) != target);
    if tick.debug_draw {
        let outline = with_binding(brain, |binding| binding.guard.outline(tick.difficulty))?;
        Sketch::of(brain)?.bind_mut().set_outline(&outline);
    } else {
        brain.bind().sketch()?.bind_mut().set_marks(Vec::new());
    }
    Some(())
}

/// Acts on the guard once it has caught up with whatever the game has moved.
fn in_world<T>(
    brain: &Brain,
    tick: &mut Tick,
    act: impl FnOnce(&mut Binding, &mut World) -> T,
) -> Option<T> {
    let body = with_binding(brain, |binding| binding.body.node.clone())?;
    let aim = brain.bind().aim();
    let around = tick.surroundings(&body, &aim);
    tick.world(&around, |world| {
        with_binding(brain, |binding| {
            binding.body.follow_floor(&mut binding.guard, world.terrain);
            binding.body.follow_game(&mut binding.guard);
            binding.body.note_floor(&binding.guard);
            act(binding, world)
        })
    })
}

/// Emits the guard's events one by one, and shows its state before each. In a step, which has a
/// `tick`, the guard lives on between them.
fn announce(brain: &Brain, mut tick: Option<&mut Tick>) {
    if !brain.is_instance_valid()
        || std::mem::replace(&mut brain.clone().bind_mut().announcing, true)
    {
        return;
    }
    while let Some(event) = next_event(brain, tick.as_deref_mut()) {
        signals::emit(brain, event);
        if let Some(tick) = &mut tick {
            tick.forget_targets();
        }
    }
    if brain.is_instance_valid() {
        brain.clone().bind_mut().announcing = false;
    }
}

fn next_event(brain: &Brain, tick: Option<&mut Tick>) -> Option<Event> {
    let waiting = || with_binding(brain, |binding| binding.guard.take_event()).flatten();
    let event = match tick.filter(|_| brain.is_instance_valid() && brain.is_inside_tree()) {
        Some(tick) => in_world(brain, tick, |it, world| it.guard.next_event(world)).flatten(),
        None => waiting(),
    };
    show(brain);
    // A script that the art ran may have given an order.
    event.or_else(|| waiting().inspect(|_| _ = show(brain)))
}

fn show(brain: &Brain) -> Option<()> {
    let (mut node, destination) = with_binding(brain, |Binding { guard, body, .. }| {
        body.follow_game(guard);
        (body.node.clone(), body.destination(guard))
    })?;
    if let Some(destination) = destination.filter(|_| node.is_inside_tree()) {
        node.set_global_position(destination);
        with_binding(brain, |it| it.body.seen_at = it.body.node.get_global_position())?;
    }
    let art_faces_left = brain.bind().art_faces_left;
    let (art, pose) =
        with_binding(brain, |it| (it.art.clone(), GuardPose::of(&it.guard, art_faces_left)))?;
    art.show(pose);
    Some(())
}
