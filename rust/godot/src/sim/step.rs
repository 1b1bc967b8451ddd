//! One tick: read the scene, run the core, apply, emit.

use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::ground::{Surface, Terrain};
use enemy_attacks_core::prefetch;
use glam::DVec3;
use godot::prelude::*;

use super::targets::TargetNodes;
use super::terrain::{Level, Physics};
use super::top_down::Walls;
use super::{Bindings, Drawing, Stage};
use crate::scene;
use crate::space::Space;
use crate::view::actor::{Actor, Pose};

/// A longer step is taken in parts, since enemies steer and look about only once in each.
const LONGEST_PART: f64 = 0.1;
/// A step of more seconds than the first is a mistake, such as a timestamp, and lasts the second.
const LONGEST_STEP: f64 = 1000.0;
const MISTAKEN_STEP: f64 = 60.0;
/// Working on this many enemies takes about as long as fetching one.
const LOOK_AHEAD: usize = 2;
/// For no more enemies than this, fetching ahead costs more than it saves.
const FITS_THE_CACHE: usize = 256;

impl Stage {
    /// Lets `seconds` pass, and any that were postponed.
    pub fn step(&self, seconds: f64) {
        self.load_waiting_save();
        self.take_step(seconds);
        self.load_waiting_save();
    }

    fn take_step(&self, seconds: f64) {
        let Some(_stepping) = self.stepping.raise() else {
            return self.warnings.once(
                "EnemyDirector.step() was called during a step, and did nothing. Defer the call."
                    .into(),
            );
        };
        let mut seconds = seconds + self.simulation.borrow_mut().postponed.take().unwrap_or(0.0);
        if scene::is_physics_running() {
            self.simulation.borrow_mut().postponed = Some(seconds);
            return;
        }
        if seconds > LONGEST_STEP {
            self.warnings.once(format!(
                "EnemyDirector.step() was given over {LONGEST_STEP} seconds, and let only \
                 {MISTAKEN_STEP} pass. Give it the seconds since the last step."
            ));
            seconds = MISTAKEN_STEP;
        }
        self.simulation.borrow_mut().has_looped = false;
        let parts = (seconds / LONGEST_PART - 1e-6).ceil().max(1.0);
        let mut drawing = Drawing::default();
        for _ in 0..parts as u32 {
            drawing = self.read_settings();
            self.step_fight(seconds / parts, drawing.animation_lod);
            self.step_guards(seconds / parts, drawing.debug_draw);
            self.step_hordes(seconds / parts);
        }
        self.remove_finished_summons();
        self.end_round_of_seeds();
        self.bindings.borrow_mut().state_ids.end_step();
        self.simulation.borrow_mut().replays.end_step();
        if !self.is_replaying() {
            self.simulation.borrow_mut().age += seconds;
        }
        self.draw(seconds, drawing);
    }

    /// Draws again, with no time passed.
    pub(super) fn redraw(&self) {
        self.draw(0.0, self.director().map(|it| it.dyn_bind().drawing()).unwrap_or_default());
    }

    /// Draws the shots and the overlay, `seconds` after they last were.
    fn draw(&self, seconds: f64, drawing: Drawing) {
        if self.is_replaying() || self.director().is_none() {
            return;
        }
        if let Some(floor) = self.space().top_down() {
            return self.draw_from_above(floor, seconds, drawing);
        }
        self.draw_shots(seconds, drawing.show_hazards);
        self.draw_hordes();
        self.draw_overlay(drawing.debug_draw);
    }

    /// Whether a step waits for the next physics tick.
    pub fn has_postponed_step(&self) -> bool {
        self.simulation.borrow().postponed.is_some()
    }

    fn step_fight(&self, seconds: f64, thins_animation: bool) {
        self.bind_waiting();
        self.tune_loaded();
        self.hold_spare_brains();
        self.follow_table();
        // Bodies come first, since they may be targets too.
        let mut ids: Vec<EnemyId> = self.fight().watched().collect();
        self.for_each_enemy(&ids, |enemy| prefetch(&enemy.controls().present), |id| self.read(id));
        self.read_targets();
        self.read_homes();
        let watched_world =
            self.world.filter(|_| thins_animation && self.space() == Space::Spatial);
        self.bindings.borrow_mut().cameras.begin_step(watched_world, seconds);
        if self.announce() {
            ids.iter().for_each(|&id| self.read(id));
        }

        self.simulation.borrow_mut().seconds += seconds;
        self.fight_mut().begin_step(seconds);
        self.with_physics(Physics::begin_step);
        self.with_walls(Walls::begin_step);
        while self.advance() {
            ids.clear();
            ids.extend_from_slice(self.fight().stepped());
            self.for_each_enemy(&ids, prefetch, |id| {
                self.show_if(id, |enemy| self.bindings.borrow().cameras.is_due(id, enemy));
            });
            if self.announce() {
                // Handlers may have moved those who have time left, or their targets.
                ids.clear();
                ids.extend_from_slice(self.fight().unfinished());
                ids.iter().for_each(|&id| self.read(id));
                self.follow_targets_of(&ids);
            }
        }
    }

    /// Runs `action` on each, while later ones' actors, what those point to, and what `load` asks
    /// for of their enemies are on their way from memory.
    fn for_each_enemy(&self, ids: &[EnemyId], load: impl Fn(&Enemy), action: impl Fn(EnemyId)) {
        let outgrows_cache = self.bindings.borrow().enemies.len() > FITS_THE_CACHE;
        for (place, &id) in ids.iter().enumerate() {
            if outgrows_cache {
                let (enemies, fight) = (&self.bindings.borrow().enemies, self.fight());
                let actor = |ahead| Some(&*enemies.get(*ids.get(place + ahead)?)?.actor);
                actor(2 * LOOK_AHEAD).into_iter().for_each(prefetch);
                actor(LOOK_AHEAD).into_iter().for_each(Actor::prefetch_body);
                ids.get(place + LOOK_AHEAD)
                    .and_then(|&it| fight.enemy(it))
                    .into_iter()
                    .for_each(&load);
            }
            action(id);
        }
    }

    fn advance(&self) -> bool {
        if let Some(goes_on) = self.advance_from_above() {
            return goes_on;
        }
        let Some(mut space) = self.world().and_then(|world| world.get_direct_space_state()) else {
            return false;
        };
        self.with_physics(|physics, targets| {
            self.fight_mut().advance(&mut Level { physics, space: &mut space, targets })
        })
        .unwrap_or(false)
    }

    /// The first surface within `depth` metres below `from`, if the physics can be asked now.
    pub fn floor_below(&self, from: DVec3, depth: f64, mask: u32) -> Option<Surface> {
        let world = self.world().filter(|_| !scene::is_physics_running())?;
        let mut space = world.get_direct_space_state()?;
        self.with_physics(|physics, targets| {
            Level { physics, space: &mut space, targets }.ray(from, from - DVec3::Y * depth, mask)
        })?
    }

    /// `None` outside the tree, and in a fight that is seen from above.
    pub(super) fn with_physics<T>(
        &self,
        action: impl FnOnce(&mut Physics, &TargetNodes) -> T,
    ) -> Option<T> {
        (self.space() == Space::Spatial).then_some(())?;
        let Bindings { physics, targets, .. } = &mut *self.bindings.borrow_mut();
        if physics.is_none() {
            *physics = self.world().map(|world| Physics::new(&world));
        }
        physics.as_mut().map(|physics| action(physics, targets))
    }

    /// Shots pause and go with the parent of the body that released them.
    fn read_homes(&self) {
        let mut fight = self.fight_mut();
        for home in fight.shot_homes() {
            match scene::numbered::<Node>(home).filter(|home| home.is_inside_tree()) {
                Some(node) => fight.pause_shots(home, !node.can_process()),
                None => fight.remove_shots(home),
            }
        }
    }

    /// Follows what the game has done to an enemy's body and rig.
    pub(super) fn read(&self, id: EnemyId) {
        if let Some(bound) = self.bindings.borrow().enemies.get(id) {
            bound.actor.read(&mut self.fight_mut(), id);
        }
    }

    /// Puts an enemy's body and rig as the core has them, as soon as the physics allows.
    pub(super) fn show(&self, id: EnemyId) {
        if self.can_show_now(move |stage| stage.show(id)) {
            // A handler may have moved the body since it was read.
            self.read(id);
            self.show_if(id, |_| true);
        }
    }

    /// Showing may slide a body, and a clip may switch a shape. Godot allows neither at all times:
    /// `show` is then run after the physics callback, or left to the next step.
    pub(super) fn can_show_now(&self, show: impl Fn(&Self) + 'static) -> bool {
        if self.stepping.is_raised() || self.loading.is_raised() || self.world.is_none() {
            return true;
        }
        if scene::is_in_physics_callback() {
            self.defer(show);
            return false;
        }
        !scene::is_physics_running()
    }

    pub(super) fn show_if(&self, id: EnemyId, poses_rig: impl FnOnce(&Enemy) -> bool) {
        let Some(actor) = self.actor(id) else { return };
        let Some(pose) =
            self.fight().enemy(id).filter(|enemy| enemy.controls().present).map(|enemy| {
                Pose::of(enemy, &actor, poses_rig(enemy), self.simulation.borrow().seconds)
            })
        else {
            return;
        };
        let held_at = if self.is_replaying() { actor.show_body(&pose) } else { actor.show(&pose) };
        if let Some(held_at) = held_at {
            self.fight_mut().place(id, held_at, pose.facing);
        }
        self.with_physics(|physics, _| actor.spare(&physics.solid_characters, &pose));
        self.with_walls(|walls, _| actor.spare_2d(&walls.solid_characters, &pose));
    }

    fn draw_shots(&self, seconds: f64, shows_hazards: bool) {
        let Some(director) = self.director() else { return };
        // A game's own shot scenes run scripts, so the view is taken out of its cell meanwhile.
        let mut view = std::mem::take(&mut self.bindings.borrow_mut().shots);
        view.gather(&self.fight(), seconds, shows_hazards, &|from, depth, mask| {
            self.floor_below(from, depth, mask)
        });
        view.draw(&director.into_gd());
        let _unused = std::mem::replace(&mut self.bindings.borrow_mut().shots, view);
    }

    fn draw_overlay(&self, is_on: bool) {
        let director = (is_on || self.has_explained())
            .then(|| self.director())
            .flatten()
            .filter(|it| it.is_inside_tree());
        let mut overlay = std::mem::take(&mut self.bindings.borrow_mut().overlay);
        match director {
            Some(director) => {
                let camera = director.get_viewport().and_then(|viewport| viewport.get_camera_3d());
                let viewer = camera.map_or(Vector3::ZERO, |camera| camera.get_global_position());
                if is_on {
                    overlay.add_fight(&self.fight(), viewer);
                }
                self.add_explanations(&mut overlay, is_on);
                overlay.show(&director.into_gd());
            }
            None => overlay.clear(),
        }
        self.bindings.borrow_mut().overlay = overlay;
    }
}
