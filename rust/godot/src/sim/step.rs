//! One tick: read the scene, run the core, apply, emit.

use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::fight::{EnemyId, Fight};
use godot::prelude::*;

use super::Stage;
use super::terrain::{Level, Physics};
use crate::scene;
use crate::view::actor::Pose;

/// A longer step is taken in parts, since enemies steer and look about only once in each.
const LONGEST_STEP: f64 = 0.1;
const MOST_PARTS: f64 = 10_000.0;

impl Stage {
    pub fn step(&self, seconds: f64) {
        let Ok(_stepping) = self.stepping.try_borrow_mut() else {
            return self.warnings.once(
                "EnemyDirector.step() was called during a step, and did nothing. Defer the call."
                    .into(),
            );
        };
        let parts = (seconds / LONGEST_STEP - 1e-6).ceil().clamp(1.0, MOST_PARTS);
        for _ in 0..parts as u32 {
            self.step_fight(seconds / parts);
            self.garrison.step(self, seconds / parts);
        }
        self.draw_shots(seconds);
        self.draw_overlay();
    }

    /// Gives the fight an order about one enemy, and shows and tells what came of it.
    pub fn command<T>(&self, id: EnemyId, order: impl FnOnce(&mut Fight) -> T) -> T {
        self.read_settings();
        self.read_targets();
        self.read(id);
        let result = order(&mut self.fight.borrow_mut());
        self.show(id);
        self.announce();
        result
    }

    fn step_fight(&self, seconds: f64) {
        self.read_settings();
        self.bind_newcomers();
        self.follow_table();
        self.read_targets();
        self.read_homes();
        let thins_animation = self.director().is_some_and(|director| director.bind().animation_lod);
        self.audience.borrow_mut().begin_step(self.world.filter(|_| thins_animation), seconds);
        let mut ids: Vec<EnemyId> = self.fight().watched().collect();
        ids.iter().for_each(|&id| self.read(id));
        self.announce();

        self.fight.borrow_mut().begin_step(seconds);
        let roster = self.roster.borrow();
        self.with_physics(|physics| physics.begin_step(&roster));
        drop(roster);
        while self.advance() {
            ids.clear();
            ids.extend_from_slice(self.fight().stepped());
            ids.iter()
                .for_each(|&id| self.show_if(id, |enemy| self.audience.borrow().is_due(id, enemy)));
            if self.announce() {
                // Handlers may have moved or killed anyone.
                self.read_targets();
                ids.clear();
                ids.extend_from_slice(self.fight().unfinished());
                ids.iter().for_each(|&id| self.read(id));
            }
        }
    }

    fn advance(&self) -> bool {
        let Some(space) = self.world().and_then(|world| world.get_direct_space_state()) else {
            return false;
        };
        let roster = self.roster.borrow();
        self.with_physics(|physics| {
            self.fight.borrow_mut().advance(&mut Level { physics, space, roster: &roster })
        })
        .unwrap_or(false)
    }

    pub(super) fn with_physics<T>(&self, action: impl FnOnce(&mut Physics) -> T) -> Option<T> {
        let mut physics = self.terrain.borrow_mut();
        if physics.is_none() {
            *physics = self.world().map(|world| Physics::new(&world));
        }
        physics.as_mut().map(action)
    }

    fn read_settings(&self) {
        let settings = self.settings();
        *self.fight.borrow_mut().settings_mut() = settings;
    }

    /// Shots pause and go with the parent of the body that released them.
    fn read_homes(&self) {
        let mut fight = self.fight.borrow_mut();
        for home in fight.shot_homes() {
            match scene::numbered::<Node>(home).filter(|home| home.is_inside_tree()) {
                Some(node) => fight.pause_shots(home, !node.can_process()),
                None => fight.remove_shots(home),
            }
        }
    }

    /// Follows what the game has done to an enemy's body and rig.
    pub(super) fn read(&self, id: EnemyId) {
        if let Some(actor) = self.actors.borrow().get(id) {
            actor.read(&mut self.fight.borrow_mut(), id);
        }
    }

    /// Puts an enemy's body and rig as the core has them.
    pub(super) fn show(&self, id: EnemyId) {
        self.show_if(id, |_| true);
    }

    fn show_if(&self, id: EnemyId, poses_rig: impl FnOnce(&Enemy) -> bool) {
        let Some(actor) = self.actor(id) else { return };
        let Some(pose) = self
            .fight()
            .enemy(id)
            .filter(|enemy| enemy.controls().present)
            .map(|enemy| Pose::of(enemy, poses_rig(enemy)))
        else {
            return;
        };
        if let Some(held_at) = actor.show(&pose) {
            self.fight.borrow_mut().place(id, held_at, pose.facing);
        }
    }

    fn draw_shots(&self, seconds: f64) {
        let Some(director) = self.director() else { return };
        // A game's own shot scenes run scripts, so the view is taken out of its cell meanwhile.
        let mut view = self.shots.take();
        view.gather(&self.fight(), seconds);
        view.draw(&director.upcast());
        self.shots.replace(view);
    }

    fn draw_overlay(&self) {
        let director = self.director().filter(|it| it.bind().debug_draw && it.is_inside_tree());
        let mut overlay = self.overlay.take();
        match director {
            Some(director) => {
                let camera = director.get_viewport().and_then(|viewport| viewport.get_camera_3d());
                let viewer = camera.map_or(Vector3::ZERO, |camera| camera.get_global_position());
                overlay.add_fight(&self.fight(), viewer);
                overlay.show(&director.upcast());
            }
            None => overlay.clear(),
        }
        self.overlay.replace(overlay);
    }
}
