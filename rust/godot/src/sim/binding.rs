//! A brain's coming and going, and reading what it is made of off the scene.

use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::enemy::{Controls, Spawn};
use enemy_attacks_core::fight::{EnemyId, Fight, Quarry};
use enemy_attacks_core::kit::Kit;
use godot::classes::CharacterBody3D;
use godot::prelude::*;

use super::Stage;
use crate::nodes::arc_area;
use crate::nodes::brain::EnemyBrain;
use crate::view::actor::{Actor, EnemyScene};
use crate::{registry, scene};

impl Stage {
    /// Has `brain` bound at the next step, when the game has finished setting it up.
    pub fn bind_later(&self, brain: Gd<EnemyBrain>) {
        self.unbound.borrow_mut().push(brain);
    }

    /// Reads the brain's stats, body and rig, and gives it an enemy if it has none yet.
    pub fn bind(&self, brain: &Gd<EnemyBrain>) -> Option<EnemyId> {
        let known = brain.bind().enemy();
        if known.and_then(|id| self.actor(id)).is_some_and(|actor| actor.is_busy()) {
            brain.clone().bind_mut().unbind();
            return known;
        }
        let setup = brain.clone().bind_mut().take_setup();
        let body =
            brain.get_parent().and_then(|parent| parent.try_cast::<CharacterBody3D>().ok())?;
        let enemy_scene = EnemyScene::read(body.clone(), &setup)?;
        let mut brain = scene::alive(brain)?;
        let kit = self.kits.borrow_mut().get(&enemy_scene.stats, &enemy_scene.rig);

        let known = brain.bind().enemy();
        let actor = known.and_then(|id| self.actor(id));
        let actor =
            Rc::new(Actor::new(brain.clone().upcast(), enemy_scene, &setup, actor.as_deref()));
        let id = known.unwrap_or_else(|| {
            let spawn = self.spawn(&brain.bind(), &actor, kit.clone());
            self.fight.borrow_mut().add(spawn)
        });
        brain.bind_mut().set_enemy(Some(id));
        let old = self.actors.borrow_mut().insert(id, actor.clone());
        old.into_iter().for_each(|old| self.release(id, &old));
        self.with_physics(|physics| physics.add_character(&body));
        self.roster.borrow_mut().add_body(actor.body_id, id);
        self.tune(id, &brain.bind());
        self.equip(id, kit);
        self.read(id);
        Some(id)
    }

    /// Passes the brain's properties on to its enemy.
    pub fn tune(&self, id: EnemyId, brain: &EnemyBrain) {
        if let Some(actor) = self.actor(id) {
            let controls = self.controls(brain, &actor);
            self.fight.borrow_mut().set_controls(id, controls);
        }
    }

    /// Changes the fight without telling of it yet. For setters, which hold their brain borrowed.
    pub fn change(&self, change: impl FnOnce(&mut Fight)) {
        change(&mut self.fight.borrow_mut());
    }

    /// What the brain's enemy would start from now.
    pub fn respawn(&self, id: EnemyId, brain: &EnemyBrain) -> Option<Spawn> {
        let kit = self.fight().enemy(id)?.kit().clone();
        Some(self.spawn(brain, &*self.actor(id)?, kit))
    }

    /// Takes an enemy out for good.
    pub fn dismiss(&self, id: EnemyId) {
        self.fight.borrow_mut().remove(id);
        let actor = self.actors.borrow_mut().remove(id);
        actor.into_iter().for_each(|actor| self.release(id, &actor));
    }

    /// Takes over an enemy from the stage of another world, or of none.
    pub fn adopt(&self, from: &Self, id: EnemyId, own_seed: i64) -> Option<EnemyId> {
        let seed = self.seed(own_seed);
        let adopted = self.fight.borrow_mut().adopt(&mut from.fight.borrow_mut(), id, seed);
        from.dismiss(id);
        adopted
    }

    /// Whether anything in the tree needs stepping.
    pub(super) fn has_members(&self) -> bool {
        let is_in_tree = |node: &Gd<Node>| node.is_instance_valid() && node.is_inside_tree();
        self.actors.borrow().values().any(|actor| is_in_tree(&actor.brain))
            || self.garrison.has_members()
            || self
                .unbound
                .borrow()
                .iter()
                .filter_map(scene::alive)
                .any(|brain| brain.is_inside_tree())
    }

    pub(super) fn bind_newcomers(&self) {
        for brain in self.unbound.take() {
            let is_ours =
                scene::alive(&brain).is_some_and(|mut brain| brain.bind_mut().answer_call(self));
            if is_ours {
                self.bind(&brain);
            }
            if let Some(brain) = scene::alive(&brain).filter(|_| is_ours) {
                brain.bind().complain(&self.warnings);
                let actor = brain.bind().enemy().and_then(|id| self.actor(id));
                actor
                    .and_then(|it| it.clip_fault.clone())
                    .into_iter()
                    .for_each(|it| self.warnings.once(it));
            }
        }
    }

    /// Binds again the enemies that handlers have re-parented or re-wired in the middle of a step.
    pub(super) fn rebind_changed(&self) {
        let called: Vec<_> = self.unbound.borrow().iter().filter_map(scene::alive).collect();
        for brain in called.iter().filter_map(scene::alive) {
            if brain.bind().is_out_of_date() {
                EnemyBrain::link(&brain);
            }
        }
    }

    /// Every brain that is in the tree.
    pub(super) fn brains(&self) -> Vec<Gd<EnemyBrain>> {
        let (actors, unbound) = (self.actors.borrow(), self.unbound.borrow());
        let bound = actors.values().filter_map(|actor| scene::alive(&actor.brain)?.try_cast().ok());
        let brains = bound.chain(unbound.iter().filter_map(scene::alive));
        brains.filter(|brain| brain.is_inside_tree()).collect()
    }

    /// Gives every enemy its kit from a table that has been loaded since the last step.
    pub(super) fn follow_table(&self) {
        let generation = registry::TABLE.generation();
        if self.table_generation.replace(generation) == generation {
            return;
        }
        let ids: Vec<EnemyId> = self.actors.borrow().keys().collect();
        for id in ids {
            let Some(old) = self.fight().enemy(id).map(|enemy| enemy.kit().clone()) else {
                continue;
            };
            let kit = self.kits.borrow_mut().get(old.stats(), old.rig());
            self.equip(id, kit);
        }
    }

    /// Lets go of the nodes that played an enemy.
    fn release(&self, id: EnemyId, actor: &Actor) {
        self.roster.borrow_mut().forget_body(actor.body_id, id);
        if let Some(physics) = self.terrain.borrow_mut().as_mut() {
            physics.forget_character(actor.body_rid);
        }
        actor.area.iter().for_each(|area| arc_area::drive(area, None));
    }

    fn equip(&self, id: EnemyId, kit: Arc<Kit>) {
        if self.fight().enemy(id).is_some_and(|enemy| !Arc::ptr_eq(enemy.kit(), &kit)) {
            self.fight.borrow_mut().set_kit(id, kit.clone());
        }
        if let Some(actor) = self.actor(id) {
            actor.scale_model(kit.entry().model_scale);
        }
    }

    fn spawn(&self, brain: &EnemyBrain, actor: &Actor, kit: Arc<Kit>) -> Spawn {
        let (position, facing) = actor.whereabouts();
        let (seed, dormant) = brain.start();
        Spawn {
            kit,
            position,
            facing,
            seed: self.seed(seed),
            dormant,
            controls: self.controls(brain, actor),
        }
    }

    fn controls(&self, brain: &EnemyBrain, actor: &Actor) -> Controls {
        let assigned: Option<TargetId> = brain.assigned_target().map(|node| self.name_target(node));
        let mut roster = self.roster.borrow_mut();
        let quarry = Quarry {
            group: roster.group(brain.group()),
            assigned,
            itself: roster.id_of(actor.body_id),
        };
        Controls {
            quarry,
            clip_speed: actor.clip_speed(),
            home: actor.home,
            ..brain.controls(actor.shape)
        }
    }
}
