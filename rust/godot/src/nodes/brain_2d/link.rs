//! The tie between a 2D brain and its guard on a [`Stage`].

use std::rc::Rc;

use enemy_attacks_core::patrol::{Guard, World};
use godot::prelude::*;

use super::EnemyBrain2D;
use crate::nodes::director::EnemyDirector;
use crate::scene;
use crate::sim::patrol::{Aim, GuardBrain, GuardControls, GuardNode, GuardSetup};
use crate::sim::{Puppetry, Stage};

#[godot_dyn]
impl GuardBrain for EnemyBrain2D {
    fn setup(&self) -> GuardSetup {
        let clips =
            self.clips.0.iter_shared().map(|(key, name)| (key.to_string(), name.to_string()));
        GuardSetup {
            logic: self.logic.to_string(),
            overrides: self.overrides.0.clone(),
            tile_size: self.tile_size,
            clips: clips.collect(),
            faces_left: self.facing < 0,
            seed: self.seed,
            state_id: self.state_id.clone(),
        }
    }

    fn controls(&self) -> GuardControls {
        let bound = |tiles: f64| (tiles >= 0.0).then_some(tiles);
        GuardControls {
            aim: Aim {
                group: self.target_group.clone(),
                assigned: self.assigned_target,
                mask: self.world_mask,
            },
            time_scale: self.time_scale,
            kill_depth: self.kill_depth,
            patrol_bounds: [self.patrol_left, self.patrol_right].map(bound),
            can_sleep: self.can_sleep,
            art_faces_left: self.art_faces_left,
        }
    }

    fn puppetry(&self) -> &Puppetry {
        &self.puppetry
    }

    fn projectile_scene(&self) -> Option<Gd<PackedScene>> {
        self.projectile_scene.clone()
    }
}

impl EnemyBrain2D {
    /// The number by which a stage knows it.
    pub(super) fn number(&self) -> u64 {
        scene::number(self.base().instance_id())
    }

    pub(super) fn enter_stage(&mut self) {
        let stage = Stage::of(&self.base());
        let old = self.stage.replace(stage.clone()).filter(|old| !Rc::ptr_eq(old, &stage));
        stage.guard_enters(self.to_gd().into_dyn().upcast(), old.as_deref());
        stage.need_director(&self.base(), EnemyDirector::automatic);
    }

    /// Leaving the tree cancels nothing, or `reparent()` would: unless it is for good.
    pub(super) fn leave_stage(&mut self) {
        let Some(stage) = self.stage.clone() else { return };
        if self.is_attacking() && scene::is_being_freed(self.to_gd().upcast()) {
            self.cancel_and_announce(&stage);
        }
        stage.guard_leaves(self.number());
    }

    /// What is being freed along with it has half gone, so only those who outlive it are told.
    pub(super) fn remove_guard(&mut self) {
        let Some(stage) = self.stage.clone() else { return };
        let id = self.number();
        if self.is_attacking() || stage.guards().has_events_of(id) {
            let goes_alone = stage.level_of_guard(id).is_some_and(|level| level.is_inside_tree());
            scene::disconnect_before_freeing(&self.to_gd().upcast(), goes_alone);
            self.cancel_and_announce(&stage);
        }
        stage.remove_guard(id);
    }

    pub(super) fn draw_seed(&self) -> u64 {
        self.stage
            .clone()
            .unwrap_or_else(Stage::detached)
            .seed(self.seed, self.base().instance_id())
    }

    /// For the setter of each property that is among its [`GuardControls`].
    pub(super) fn tell_of_controls(&self) {
        self.stage.iter().for_each(|stage| stage.forget_guard_controls(self.number()));
    }

    pub(super) fn follow_puppetry(&self) {
        self.stage.iter().for_each(|it| it.follow_guard_puppetry(self.number(), &self.puppetry));
    }

    /// Reads its guard, if it has one yet.
    pub(super) fn peek<T>(&self, read: impl FnOnce(&Guard) -> T) -> Option<T> {
        self.stage.as_ref()?.guards().get(self.number()).map(read)
    }

    /// Changes its guard, if it has one yet, and emits nothing.
    pub(super) fn change(&self, change: impl FnOnce(&mut Guard)) {
        if let Some(stage) = &self.stage {
            stage.change_guard(self.number(), change);
        }
    }

    /// Reads its guard, or the one that it will have.
    pub(super) fn ask<T>(this: &Gd<Self>, read: impl FnOnce(&Guard) -> T) -> Option<T> {
        let (stage, brain) = Self::link(this);
        stage.ask_guard(&brain, read)
    }

    pub(super) fn order<T>(this: &Gd<Self>, order: impl FnOnce(&mut Guard) -> T) -> Option<T> {
        let (stage, brain) = Self::link(this);
        stage.order_guard(&brain, order)
    }

    /// An order that depends on where its targets, or `named`, are at this moment.
    pub(super) fn aimed_order<T>(
        this: &Gd<Self>,
        named: Option<u64>,
        order: impl FnOnce(&mut Guard, &World) -> T,
    ) -> Option<T> {
        let (stage, brain) = Self::link(this);
        stage.aimed_guard_order(&brain, named, order)
    }

    /// Before it has been in a tree it has a stage to itself.
    fn link(this: &Gd<Self>) -> (Rc<Stage>, GuardNode) {
        let stage = this.clone().bind_mut().stage.get_or_insert_with(Stage::detached).clone();
        (stage, this.clone().into_dyn().upcast())
    }

    fn is_attacking(&self) -> bool {
        self.peek(Guard::phase).flatten().is_some()
    }

    /// Cancels its attack, and emits all that it still owes.
    fn cancel_and_announce(&mut self, stage: &Stage) {
        let id = self.number();
        self.change(Guard::cancel_attack);
        self.is_leaving = true;
        let unborrowed = self.base_mut();
        stage.announce_guard_now(id);
        drop(unborrowed);
        self.is_leaving = false;
    }
}
