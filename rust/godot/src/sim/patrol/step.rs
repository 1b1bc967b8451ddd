//! The 2D part of a tick: read the scene, run the core, apply, emit.

use std::rc::Rc;

use enemy_attacks_core::patrol::{Guard, Guards, World};
use enemy_attacks_core::prefetch;
use godot::prelude::*;

use super::binding::Bound;
use super::rays::Space;
use super::seen_level::SeenLevel;
use super::{Aim, GuardControls, GuardNodes, layout};
use crate::scene::{self, number};
use crate::sim::Stage;
use crate::view::guard_art::GuardPose;
use crate::view::sketch::{OwnedSketch, Sketch};

impl Stage {
    /// Moves every shot and every waking guard on by `seconds`.
    pub(in crate::sim) fn step_guards(&self, seconds: f64, debug_draw: bool) {
        let level = &mut SeenLevel::default();
        self.guards_mut().wake_near(|viewport| level.view(viewport));
        self.guard_nodes().tile_sizes = layout::TileSizes::default();
        self.guard_nodes().targets.clear();
        let running = self.bind_running_guards(level);
        if !running.is_empty() {
            self.guard_nodes().characters.begin_step();
        }
        let max_attackers = self.fight().settings().max_attackers;
        self.guards_mut().begin_step(max_attackers, running.iter().copied());

        let shots: Vec<_> = self.guards().shots().collect();
        shots.into_iter().for_each(|shot| _ = self.step_shot(shot, seconds, debug_draw));
        level.read_again();
        for (place, &id) in running.iter().enumerate() {
            self.prefetch_guards(&running[place..]);
            if let Some(controls) = self.step_guard(id, seconds, level) {
                self.draw_guard(id, debug_draw);
                if controls.can_sleep {
                    self.sleep_if_far(id, level);
                }
            }
        }
    }

    /// Acts on a guard in its surroundings, once it has caught up with whatever the game has moved.
    pub(super) fn in_world<T>(
        &self,
        id: u64,
        aim: &Aim,
        level: &mut SeenLevel,
        act: impl FnOnce(&mut Guards, &mut World) -> T,
    ) -> Option<T> {
        let (space, named) = self.guard_nodes().bound.get(&id).and_then(|bound| {
            let space = match bound.viewport {
                Some(viewport) => level.space(viewport),
                None => Space::around(&scene::alive(&bound.body.node)?),
            };
            Some((space, bound.alerted_to))
        })?;
        let around = self.surroundings(space, aim, named);
        around.with_world(|world| {
            self.with_guard(id, |guard, bound| {
                if around.has_terrain() {
                    bound.body.follow_floor(guard, world.terrain, level);
                    bound.body.follow_game(guard);
                    bound.body.note_floor(guard, level);
                } else {
                    bound.body.follow_game(guard);
                }
            })?;
            Some(act(&mut self.guards_mut(), world))
        })
    }

    /// Puts a guard's body and art as the core has them, as soon as the physics allows.
    pub(in crate::sim) fn show_guard(&self, id: u64) {
        let set_showing = |now| {
            Some(std::mem::replace(&mut self.guard_nodes().bound.get_mut(&id)?.is_showing, now))
        };
        if self.can_show_now(move |stage| stage.show_guard(id)) && set_showing(true) == Some(false)
        {
            // The art runs scripts. What they order is told once it is whole.
            let _announcing = self.announcing.raise();
            self.write_guard_nodes(id);
            set_showing(false);
        }
    }

    /// Has the processor load the guards that come next, and what the first of them points to.
    fn prefetch_guards(&self, ids: &[u64]) -> Option<()> {
        let (nodes, &[_, next, _, later]) = (self.guard_nodes(), ids.first_chunk::<4>()?);
        prefetch(self.guards().get(later)?);
        prefetch(nodes.bound.get(&later)?);
        nodes.bound.get(&next).map(Bound::prefetch_parts)
    }

    /// Lets a guard live for `seconds`. It stops at each event, which is emitted before it goes on.
    fn step_guard(
        &self,
        id: u64,
        seconds: f64,
        level: &mut SeenLevel,
    ) -> Option<Rc<GuardControls>> {
        let mut controls = self.ready_guard(id, level)?;
        let GuardControls { time_scale, kill_depth, patrol_bounds: [left, right], .. } = *controls;
        let clip_speed = self.guard_nodes().bound.get(&id)?.art.speed();
        let mut has_stopped = self.in_world(id, &controls.aim, level, |guards, world| {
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
            if self.announce() {
                level.read_again();
            }
            if !has_stopped {
                break;
            }
            // A handler may have changed the brain, taken it away, or moved its target.
            self.guard_brain(id).filter(|it| it.is_inside_tree())?;
            controls = self.guard_controls(id)?;
            let target = self.guards().get(id).and_then(Guard::target);
            target.into_iter().for_each(|target| self.guard_nodes().targets.follow(target));
            has_stopped =
                self.in_world(id, &controls.aim, level, |it, world| it.advance(id, world))?;
        }
        self.with_guard(id, |guard, bound| {
            bound.body.note_floor(guard, level);
            bound.alerted_to.take_if(|&mut named| Some(named) != guard.target());
        })?;
        Some(controls)
    }

    fn write_guard_nodes(&self, id: u64) -> Option<()> {
        let moved = self.with_guard(id, |guard, bound| {
            bound.body.follow_game(guard);
            let is_in_tree = || bound.viewport.is_some() || bound.body.node.is_inside_tree();
            let destination = bound.body.destination(guard).filter(|_| is_in_tree())?;
            Some((bound.body.node.clone(), destination))
        })?;
        let has_moved = moved.map(|(mut node, to)| node.set_global_position(to)).is_some();
        let is_replaying = self.is_replaying();
        let (art, pose) = {
            let GuardNodes { bound, characters, .. } = &mut *self.guard_nodes();
            let (bound, guards) = (bound.get_mut(&id)?, self.guards());
            let guard = guards.get(id).filter(|_| bound.body.node.is_instance_valid())?;
            if has_moved {
                bound.body.seen_at = bound.body.node.get_global_position();
            }
            bound.body.spare(guard, characters);
            (!is_replaying && bound.brain.is_instance_valid()).then_some(())?;
            (bound.art.clone(), GuardPose::of(guard, bound.controls().art_faces_left))
        };
        art.show(pose);
        Some(())
    }

    fn draw_guard(&self, id: u64, debug_draw: bool) -> Option<()> {
        if debug_draw {
            let outline = self.guards().get(id)?.outline(self.fight().settings().difficulty);
            self.sketch_of(id)?.bind_mut().set_outline(&outline);
            self.guard_nodes().bound.get_mut(&id)?.is_outlined = true;
        } else {
            let mut sketch = self.guard_nodes().bound.get_mut(&id).and_then(|bound| {
                std::mem::take(&mut bound.is_outlined).then(|| bound.sketch.as_ref()?.get())?
            })?;
            sketch.bind_mut().set_marks(Vec::new());
        }
        Some(())
    }

    fn sleep_if_far(&self, id: u64, level: &mut SeenLevel) -> Option<()> {
        let (viewport, floor) =
            self.guard_nodes().bound.get(&id).map(|it| (it.viewport, it.body.floor))?;
        let is_far = level.view(viewport?)?.is_far(self.guards().get(id)?.bounds());
        // A floor that travels would leave a sleeper behind.
        if is_far && !floor.and_then(|(id, _)| level.floor(id)).is_some_and(|it| it.travels) {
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
