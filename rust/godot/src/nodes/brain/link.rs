//! The tie between a brain and its enemy on a [`Stage`].

use std::rc::Rc;

use enemy_attacks_core::enemy::{Controls, Enemy};
use enemy_attacks_core::fight::{EnemyId, Fight};
use enemy_attacks_core::ground::Body;
use godot::classes::PackedScene;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Character, EnemyBrain, NO_BODY};
use crate::convert::to_text;
use crate::nodes::brain::advice;
use crate::nodes::director::EnemyDirector;
use crate::scene;
use crate::sim::{Brain, Puppetry, Side, Stage};
use crate::space::Space;
use crate::view::actor::BrainSetup;
use crate::warnings::Warnings;

#[derive(Default)]
pub struct Presence {
    is_in_tree: bool,
    is_running: bool,
    /// What was read off the scene still holds.
    is_bound: bool,
    /// The stage will bind it at its next step.
    is_waiting: bool,
    /// It is being freed, and must start nothing.
    is_leaving: bool,
}

#[godot_api]
impl INode for EnemyBrain {
    // Notifications, unlike `_enter_tree` and the like, still come if a script extends the class.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !scene::is_editor() => self.enter_stage(),
            NodeNotification::EXIT_TREE => self.leave_stage(),
            NodeNotification::PAUSED
            | NodeNotification::UNPAUSED
            | NodeNotification::DISABLED
            | NodeNotification::ENABLED => {
                self.follow_pause();
            }
            NodeNotification::PARENTED => self.unbind(),
            NodeNotification::PREDELETE => self.remove_enemy(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let advice = advice::advice(self.base().get_parent(), &self.setup());
        let advice = advice.iter().map(GString::from);
        self.faults().into_iter().map(GString::from).chain(advice).collect()
    }
}

#[godot_dyn]
impl Brain for EnemyBrain {
    fn enemy(&self) -> Option<EnemyId> {
        self.enemy
    }

    fn set_enemy(&mut self, enemy: EnemyId) {
        self.enemy = Some(enemy);
    }

    fn side(&self) -> Side {
        Side {
            target: scene::from_id(self.target_id),
            target_group: self.target_group.clone(),
            faction: self.faction.clone(),
            hostile_to: self.hostile_to.clone(),
        }
    }

    fn set_side(&mut self, side: Side) {
        (self.target_group, self.faction) = (side.target_group, side.faction);
        self.hostile_to = side.hostile_to;
        self.set_assigned_target(side.target.and_then(|node| node.try_cast().ok()));
    }

    fn is_on(&self, stage: &Stage) -> bool {
        self.stage.as_deref().is_some_and(|own| std::ptr::eq(own, stage))
    }

    fn own_state_id(&self) -> GString {
        self.state_id.clone()
    }

    fn set_own_state_id(&mut self, state_id: GString) {
        self.set_state_id(state_id);
    }

    fn puppetry(&self) -> &Puppetry {
        &self.puppetry
    }

    fn start(&self) -> (i64, bool) {
        (self.seed, self.dormant)
    }

    fn shot_look(&self) -> (Option<Gd<PackedScene>>, Option<Gd<Node>>) {
        (self.projectile_scene.clone(), scene::from_id(self.muzzle_id))
    }

    fn space(&self) -> Space {
        self.own_space()
    }

    fn controls(&self, shape: Body) -> Controls {
        Controls {
            autonomous: self.autonomous,
            can_attack: self.can_attack,
            can_stagger: self.can_stagger,
            time_scale: self.time_scale,
            damage_scale: self.damage_scale,
            running: self.presence.is_running,
            present: self.presence.is_in_tree,
            body: self.own_body(Body {
                mask: self.world_mask,
                navigation_layers: self.navigation_layers,
                ..shape
            }),
            ..Controls::default()
        }
    }

    fn mark_bound(&mut self) {
        self.presence.is_bound = true;
    }

    fn setup(&self) -> BrainSetup {
        self.own_setup(BrainSetup {
            enemy_data: self.enemy_data.clone(),
            player: scene::from_id(self.player_id),
            clips: self
                .clips
                .0
                .iter_shared()
                .map(|(token, name)| (to_text(&token), to_text(&name)))
                .collect(),
            front: 1.0,
            slides: false,
            patrol_path: scene::from_id(self.patrol_path_id),
            is_explained: self.debug_explain,
            top_down: None,
        })
    }

    fn stop_waiting(&mut self, stage: &Stage) -> bool {
        self.is_on(stage)
            && std::mem::take(&mut self.presence.is_waiting)
            && self.presence.is_in_tree
    }

    fn warn_of_faults(&self, warnings: &Warnings) {
        // Once for all the enemies of one scene file.
        if let Some(fault) = self.faults().first() {
            let file = self.base().get_owner().map(|owner| owner.get_scene_file_path());
            warnings.once_for(format!("{file:?} {fault}"), || {
                format!("{}: {fault}", scene::describe(&self.base()))
            });
        }
    }

    fn is_out_of_date(&self, stage: &Stage) -> bool {
        self.is_on(stage)
            && self.enemy.is_some()
            && self.presence.is_in_tree
            && !self.presence.is_bound
    }

    fn unbind(&mut self) {
        self.presence.is_bound = false;
        if let Some(stage) = self.stage.as_ref().filter(|_| self.presence.is_in_tree)
            && !std::mem::replace(&mut self.presence.is_waiting, true)
        {
            stage.bind_later(self.to_gd().into_dyn().upcast());
        }
    }

    fn enter_stage(&mut self) {
        let stage = Stage::of(&self.base());
        if let Some(old) = self.stage.clone().filter(|old| !Rc::ptr_eq(old, &stage)) {
            self.cancel_and_announce();
            let node = self.base().clone();
            old.release_state_id(node.instance_id());
            self.enemy = self.enemy.and_then(|id| stage.adopt(&old, id, &node, self));
            self.presence.is_waiting = false;
        }
        stage.need_director(&self.base(), EnemyDirector::automatic);
        self.stage = Some(stage);
        self.presence.is_in_tree = true;
        self.unbind();
        self.follow_pause();
    }
}

impl EnemyBrain {
    pub(super) fn is_leaving(&self) -> bool {
        self.presence.is_leaving
    }

    pub(super) fn faults(&self) -> Vec<&'static str> {
        let has_body = self
            .base()
            .get_parent()
            .is_some_and(|parent| parent.is_dynamic_class_of::<Character>());
        let faults = [
            (!has_body).then_some(NO_BODY),
            self.enemy_data.is_none().then_some(
                "enemy_data is not set, so the enemy fights with the default stats. Give it an EnemyBrainStats, or your own stats resource.",
            ),
        ];
        faults.into_iter().flatten().collect()
    }

    /// Leaving the tree cancels nothing, or `reparent()` would: unless it is for good.
    pub(super) fn leave_stage(&mut self) {
        if self.is_attacking() && scene::is_being_freed(self.to_gd().upcast()) {
            self.cancel_and_announce();
        }
        (self.presence.is_in_tree, self.presence.is_running) = (false, false);
        self.retune();
    }

    pub(super) fn follow_pause(&mut self) {
        self.presence.is_running = self.presence.is_in_tree && self.base().can_process();
        self.retune();
    }

    /// What is being freed along with it has half gone, so only those who outlive it are told.
    pub(super) fn remove_enemy(&mut self) {
        let has_events = |(stage, id): (&Rc<Stage>, _)| stage.fight().has_reports_of(id);
        if self.is_attacking() || self.stage.as_ref().zip(self.enemy).is_some_and(has_events) {
            // If its level goes too, a listener that is no node may well belong to that level.
            let home = self.peek(|enemy| enemy.controls().home).and_then(scene::numbered::<Node>);
            let goes_alone = home.is_some_and(|home| home.is_inside_tree());
            scene::disconnect_before_freeing(&self.to_gd().upcast(), goes_alone);
            self.cancel_and_announce();
        }
        if let Some(stage) = self.stage.take() {
            stage.release_state_id(self.base().instance_id());
            self.enemy.take().into_iter().for_each(|id| stage.remove(id));
        }
    }

    pub(super) fn retune(&self) {
        if let (Some(stage), Some(id)) = (&self.stage, self.enemy) {
            stage.tune(id, self);
        }
    }

    pub(super) fn follow_puppetry(&self) {
        if let (Some(stage), Some(id)) = (&self.stage, self.enemy) {
            stage.follow_puppetry(id, &self.puppetry);
        }
    }

    /// Reads its enemy, if it has one yet.
    pub(super) fn peek<T>(&self, read: impl FnOnce(&Enemy) -> T) -> Option<T> {
        self.stage.as_ref()?.fight().enemy(self.enemy?).map(read)
    }

    /// Changes its enemy, if it has one yet, and emits nothing.
    pub(super) fn change(&self, change: impl FnOnce(&mut Fight, EnemyId)) {
        if let (Some(stage), Some(id)) = (&self.stage, self.enemy) {
            stage.change(|fight| change(fight, id));
        }
    }

    /// Its stage and enemy, bound now if need be.
    pub(super) fn link(this: &Gd<Self>) -> Option<(Rc<Stage>, EnemyId)> {
        let stage = Self::stage_of(this)?;
        let (enemy, is_bound) = (this.bind().enemy, this.bind().presence.is_bound);
        let bind = || stage.bind(&this.clone().into_dyn().upcast());
        let id = if is_bound { enemy } else { bind().or(enemy) }?;
        Some((stage, id))
    }

    /// Reads its enemy, or the one that it will have.
    pub(super) fn ask<T: Default>(this: &Gd<Self>, read: impl FnOnce(&Enemy) -> T) -> T {
        let has_enemy = this.bind().enemy.is_some();
        let answer = if has_enemy {
            Self::link(this).and_then(|(stage, id)| stage.fight().enemy(id).map(read))
        } else {
            Self::stage_of(this).and_then(|it| it.preview(&this.clone().into_dyn().upcast(), read))
        };
        answer.unwrap_or_default()
    }

    pub(super) fn order<T: Default>(
        this: &Gd<Self>,
        order: impl FnOnce(&mut Fight, EnemyId) -> T,
    ) -> T {
        Self::link(this)
            .map(|(stage, id)| stage.order(id, |fight| order(fight, id)))
            .unwrap_or_default()
    }

    /// An order that depends on where its targets are at this moment.
    pub(super) fn aimed_order<T: Default>(
        this: &Gd<Self>,
        order: impl FnOnce(&mut Fight, EnemyId) -> T,
    ) -> T {
        Self::link(this)
            .map(|(stage, id)| stage.aimed_order(id, None, |fight| order(fight, id)))
            .unwrap_or_default()
    }

    /// Before it has been in a tree it has a stage to itself. In the editor it has none.
    fn stage_of(this: &Gd<Self>) -> Option<Rc<Stage>> {
        let mut this = this.clone();
        let stage = &mut this.bind_mut().stage;
        (stage.is_some() || !scene::is_editor())
            .then(|| stage.get_or_insert_with(Stage::detached).clone())
    }

    fn is_attacking(&self) -> bool {
        self.peek(|enemy| enemy.attack().is_some()).unwrap_or(false)
    }

    /// Cancels its attack, and emits all that it still owes.
    fn cancel_and_announce(&mut self) {
        let (Some(stage), Some(id)) = (self.stage.clone(), self.enemy) else { return };
        self.change(Fight::cancel_attack);
        // Half in and half out of the scene, it cannot be bound afresh.
        let was_bound = std::mem::replace(&mut self.presence.is_bound, true);
        self.presence.is_leaving = true;
        let unborrowed = self.base_mut();
        stage.announce_enemy_now(id);
        drop(unborrowed);
        self.presence.is_leaving = false;
        self.presence.is_bound &= was_bound;
    }
}
