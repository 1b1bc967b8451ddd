//! The 2D part of a tick: read the scene, run the core, apply, emit.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use enemy_attacks_core::patrol::{Guard, Guards, Logics, View, World};
use godot::prelude::*;

use super::binding::Freshness;
use super::{Aim, GuardControls, GuardNode, GuardNodes, layout};
use crate::registry::LOGICS;
use crate::scene::{self, number, numbered};
use crate::sim::Stage;
use crate::view::guard_art::GuardPose;
use crate::view::sketch::{OwnedSketch, Sketch};

/// What the camera of each viewport shows in this step.
#[derive(Default)]
struct Views(HashMap<u64, Option<View>>);

impl Views {
    fn of(&mut self, viewport: u64) -> Option<View> {
        *self.0.entry(viewport).or_insert_with(|| layout::view_of(&numbered(viewport)?))
    }
}

impl Stage {
    /// Moves every shot and every waking guard on by `seconds`.
    pub(in crate::sim) fn step_guards(&self, seconds: f64, debug_draw: bool) {
        let mut views = Views::default();
        self.guards_mut().wake_near(|viewport| views.of(viewport));
        self.guard_nodes().tile_sizes = layout::TileSizes::default();
        self.guard_nodes().targets.clear();
        let running = self.bind_running_guards();
        if !running.is_empty() {
            self.guard_nodes().characters.begin_step();
        }
        let max_attackers = self.fight().settings().max_attackers;
        self.guards_mut().begin_step(max_attackers, running.iter().copied());

        let shots: Vec<_> = self.guards().shots().collect();
        shots.into_iter().for_each(|shot| _ = self.step_shot(shot, seconds, debug_draw));
        for id in running {
            if let Some(controls) = self.step_guard(id, seconds) {
                self.draw_guard(id, debug_draw);
                if controls.can_sleep {
                    self.sleep_if_far(id, &mut views);
                }
            }
        }
    }

    /// Acts on a guard in its surroundings, once it has caught up with whatever the game has moved.
    pub(super) fn in_world<T>(
        &self,
        id: u64,
        aim: &Aim,
        act: impl FnOnce(&mut Guards, &mut World) -> T,
    ) -> Option<T> {
        let (body, named) = self.with_guard(id, |_, it| (it.body.node.clone(), it.alerted_to))?;
        let around = self.surroundings(&body, aim, named);
        around.with_world(|world| {
            self.with_guard(id, |guard, bound| {
                if around.has_terrain() {
                    bound.body.follow_floor(guard, world.terrain);
                    bound.body.follow_game(guard);
                    bound.body.note_floor(guard);
                } else {
                    bound.body.follow_game(guard);
                }
            })?;
            Some(act(&mut self.guards_mut(), world))
        })
    }

    /// Puts a guard's body and art as the core has them, as soon as the physics allows.
    pub(in crate::sim) fn show_guard(&self, id: u64) {
        let set_showing =
            |now| self.with_guard(id, |_, it| std::mem::replace(&mut it.is_showing, now));
        if self.can_show_now(move |stage| stage.show_guard(id)) && set_showing(true) == Some(false)
        {
            // The art runs scripts. What they order is told once it is whole.
            let _announcing = self.announcing.raise();
            self.write_guard_nodes(id);
            set_showing(false);
        }
    }

    /// Binds a brain that is in the tree, and has it stepped if it is new there.
    pub(super) fn admit_guard(&self, brain: &GuardNode, logics: &Arc<Logics>) {
        let id = number(brain.instance_id());
        let is_new = self.guard_nodes().waiting.remove(&id).is_some();
        self.bind_guard(brain, logics, Freshness::Settled);
        if is_new {
            self.guards_mut().set_present(id, true);
        }
    }

    /// The waking guards that are not paused, in order, and one for each body.
    fn bind_running_guards(&self) -> Vec<u64> {
        let mut ids: Vec<u64> = self.guards().awake().collect();
        ids.extend(self.guard_nodes().waiting.keys());
        if ids.is_empty() {
            return ids;
        }
        ids.sort_unstable();
        let (logics, mut by_body) = (LOGICS.get(), BTreeMap::<_, Vec<u64>>::new());
        for id in ids {
            let runs = |it: &GuardNode| {
                it.is_inside_tree() && it.can_process() && !it.is_queued_for_deletion()
            };
            let Some(brain) = self.guard_brain(id).filter(runs) else { continue };
            self.admit_guard(&brain, &logics);
            if let Some(body) = self.with_guard(id, |_, it| number(it.body.node.instance_id())) {
                by_body.entry(body).or_default().push(id);
            }
        }
        let choose = |brains: &Vec<u64>| match brains[..] {
            [only] => Some(only),
            _ => self.choose_brain(brains),
        };
        let mut running: Vec<_> = by_body.values().filter_map(choose).collect();
        self.guards().sort(&mut running);
        running
    }

    /// Lets a guard live for `seconds`. It stops at each event, which is emitted before it goes on.
    fn step_guard(&self, id: u64, seconds: f64) -> Option<GuardControls> {
        let brain = self.guard_brain(id).filter(|it| it.is_inside_tree() && it.can_process())?;
        // A handler may have changed its logic or its art since the step began.
        self.bind_guard(&brain, &LOGICS.get(), Freshness::Settled);
        let mut controls = scene::alive_dyn(&brain)?.dyn_bind().controls();
        let GuardControls { time_scale, kill_depth, patrol_bounds: [left, right], .. } = controls;
        let clip_speed = self.with_guard(id, |_, bound| bound.art.speed())?;
        let mut has_stopped = self.in_world(id, &controls.aim, |guards, world| {
            guards.change(id, |guard| {
                clip_speed.into_iter().for_each(|speed| guard.set_clip_speed(speed));
                guard.set_patrol_bounds(left, right);
                guard.set_kill_depth(kill_depth);
                guard.begin_step(seconds, time_scale, world.terrain);
            });
            guards.advance(id, world)
        })?;
        loop {
            self.show_guard(id);
            self.announce();
            if !has_stopped {
                break;
            }
            // A handler may have changed the brain, taken it away, or moved its target.
            controls = self.guard_brain(id).filter(|it| it.is_inside_tree())?.dyn_bind().controls();
            let target = self.guards().get(id).and_then(Guard::target);
            target.into_iter().for_each(|target| self.guard_nodes().targets.follow(target));
            has_stopped = self.in_world(id, &controls.aim, |it, world| it.advance(id, world))?;
        }
        self.with_guard(id, |guard, bound| {
            bound.body.note_floor(guard);
            bound.alerted_to.take_if(|&mut named| Some(named) != guard.target());
        })?;
        Some(controls)
    }

    fn write_guard_nodes(&self, id: u64) -> Option<()> {
        let (mut node, destination) = self.with_guard(id, |guard, bound| {
            bound.body.follow_game(guard);
            (bound.body.node.clone(), bound.body.destination(guard))
        })?;
        if let Some(destination) = destination.filter(|_| node.is_inside_tree()) {
            node.set_global_position(destination);
            self.with_guard(id, |_, it| it.body.seen_at = it.body.node.get_global_position())?;
        }
        self.spare_characters(id);
        if self.is_replaying() {
            return Some(());
        }
        let art_faces_left = self.guard_brain(id)?.dyn_bind().controls().art_faces_left;
        let (art, pose) = self
            .with_guard(id, |guard, it| (it.art.clone(), GuardPose::of(guard, art_faces_left)))?;
        art.show(pose);
        Some(())
    }

    fn spare_characters(&self, id: u64) -> Option<()> {
        let GuardNodes { bound, characters, .. } = &mut *self.guard_nodes();
        bound.get_mut(&id)?.body.spare(self.guards().get(id)?, characters);
        Some(())
    }

    fn draw_guard(&self, id: u64, debug_draw: bool) -> Option<()> {
        if debug_draw {
            let outline = self.guards().get(id)?.outline(self.fight().settings().difficulty);
            self.sketch_of(id)?.bind_mut().set_outline(&outline);
        } else {
            self.with_guard(id, |_, it| it.sketch.as_ref()?.get())??
                .bind_mut()
                .set_marks(Vec::new());
        }
        Some(())
    }

    fn sleep_if_far(&self, id: u64, views: &mut Views) -> Option<()> {
        let viewport = number(self.guard_brain(id)?.get_viewport()?.instance_id());
        let view = views.of(viewport)?;
        let is_far = view.is_far(self.guards().get(id)?.bounds());
        if is_far && !self.with_guard(id, |_, bound| bound.body.is_riding())? {
            self.put_to_sleep(id);
        }
        Some(())
    }

    /// Until its camera is near, or the game moves it.
    pub(super) fn put_to_sleep(&self, id: u64) -> Option<()> {
        let viewport = number(self.guard_brain(id)?.get_viewport()?.instance_id());
        let (mut sketch, stage) = (self.sketch_of(id)?, self.this.clone());
        // A move that it has yet to be told of would wake it.
        sketch.force_update_transform();
        if self.guards_mut().sleep(id, viewport) {
            let wake = move || stage.upgrade().iter().for_each(|it| it.guards_mut().wake(id));
            sketch.bind_mut().watch(wake);
        }
        Some(())
    }

    /// The sketch over a guard's body, which is made when it is first needed.
    fn sketch_of(&self, id: u64) -> Option<Gd<Sketch>> {
        let (body, known) = self.with_guard(id, |_, bound| {
            (bound.body.node.clone(), bound.sketch.as_ref().and_then(OwnedSketch::get))
        })?;
        known.or_else(|| {
            let sketch = OwnedSketch::over(scene::alive(&body)?.upcast());
            self.with_guard(id, |_, bound| bound.sketch.insert(sketch).get())?
        })
    }
}
