//! A brain's coming and going, and reading what it is made of off the scene.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::{Controls, Enemy, Spawn};
use enemy_attacks_core::fight::{EnemyId, Fight};
use enemy_attacks_core::ground::Body;
use enemy_attacks_core::kit::Kit;
use glam::{DVec2, DVec3};
use godot::prelude::*;
use slotmap::SecondaryMap;

use super::{Puppetry, Side, Stage, stats_check};
use crate::space::Space;
use crate::view::actor::{Actor, BrainSetup, Found};
use crate::warnings::Warnings;
use crate::{registry, scene, target};

/// What a stage needs of a 3D or a top-down brain. None of it runs a script, but for `enter_stage`.
pub trait Brain {
    fn enemy(&self) -> Option<EnemyId>;
    fn set_enemy(&mut self, enemy: EnemyId);
    /// The properties that a binding depends on.
    fn setup(&self) -> BrainSetup;
    fn space(&self) -> Space;
    /// The controls that are its own properties.
    fn controls(&self, shape: Body) -> Controls;
    fn side(&self) -> Side;
    fn set_side(&mut self, side: Side);
    /// Its `state_id` as the game has set it, which may be empty.
    fn own_state_id(&self) -> GString;
    fn set_own_state_id(&mut self, state_id: GString);
    fn puppetry(&self) -> &Puppetry;
    /// Its own seed, and whether it starts dormant.
    fn start(&self) -> (i64, bool);
    /// The game's scene for its shots, and its muzzle.
    fn shot_look(&self) -> (Option<Gd<PackedScene>>, Option<Gd<Node>>);

    /// Joins the stage of the world that it is in now.
    fn enter_stage(&mut self);
    fn is_on(&self, stage: &Stage) -> bool;
    /// Notes that what was read off the scene holds.
    fn mark_bound(&mut self);
    /// Has the scene read again, at the next step or the next call that needs it.
    fn unbind(&mut self);
    /// Whether it still waits for `stage` to bind it. It then no longer does.
    fn stop_waiting(&mut self, stage: &Stage) -> bool;
    /// Whether its enemy is on `stage` by a binding that no longer holds.
    fn is_out_of_date(&self, stage: &Stage) -> bool;
    /// Says what is wrong with its set-up.
    fn warn_of_faults(&self, warnings: &Warnings);
}

pub type BrainNode = DynGd<Node, dyn Brain>;

/// The nodes of one enemy.
pub struct Bound {
    pub brain: BrainNode,
    pub actor: Rc<Actor>,
    /// Its kit, before its rig was given the paths of its bones.
    bare_kit: Arc<Kit>,
    /// Its body had no script or class of its own, so the fight knows all that there is to know.
    pub has_plain_body: bool,
    /// Its body has an `is_alive` or a `collision_radius`, which are asked as any target's are.
    pub has_a_say: bool,
    /// Another brain runs its body.
    is_spare: bool,
}

#[derive(Default)]
pub struct EnemyNodes {
    bound: SecondaryMap<EnemyId, Bound>,
    /// The brains that the next step binds, for the first time or afresh.
    waiting: Vec<BrainNode>,
    /// Those whose controls the next step reads again.
    pub out_of_tune: Vec<EnemyId>,
    /// The enemies of each body, and the bodies that have had several.
    by_body: HashMap<InstanceId, Vec<EnemyId>>,
    shared_bodies: HashSet<InstanceId>,
}

impl EnemyNodes {
    pub fn get(&self, id: EnemyId) -> Option<&Bound> {
        self.bound.get(id)
    }

    pub fn len(&self) -> usize {
        self.bound.len()
    }

    /// The enemy whose body `node` is.
    pub fn of_body(&self, node: InstanceId) -> Option<EnemyId> {
        self.by_body.get(&node)?.iter().copied().find(|&id| !self.bound[id].is_spare)
    }

    pub fn find_brain(&self, is_wanted: impl Fn(&BrainNode) -> bool) -> Option<BrainNode> {
        self.bound.values().filter_map(|bound| scene::alive_dyn(&bound.brain)).find(is_wanted)
    }

    /// Returns the binding that it replaces.
    fn insert(&mut self, id: EnemyId, mut bound: Bound) -> Option<Bound> {
        let body = bound.actor.body_id;
        if let Some(old) = self.bound.get(id).filter(|old| old.actor.body_id == body) {
            bound.is_spare = old.is_spare;
            return self.bound.insert(id, bound);
        }
        let old = self.remove(id);
        let enemies = self.by_body.entry(body).or_default();
        enemies.push(id);
        if enemies.len() > 1 {
            self.shared_bodies.insert(body);
        }
        self.bound.insert(id, bound);
        old
    }

    fn remove(&mut self, id: EnemyId) -> Option<Bound> {
        let old = self.bound.remove(id)?;
        let body = old.actor.body_id;
        self.by_body.entry(body).or_default().retain(|&other| other != id);
        if self.by_body[&body].is_empty() {
            self.by_body.remove(&body);
            self.shared_bodies.remove(&body);
        }
        Some(old)
    }
}

impl Stage {
    /// Has `brain` bound at the next step, when the game has finished setting it up.
    pub fn bind_later(&self, brain: BrainNode) {
        self.bindings.borrow_mut().enemies.waiting.push(brain);
    }

    /// Reads the brain's stats, body and rig, and gives it an enemy if it has none yet.
    pub fn bind(&self, brain: &BrainNode) -> Option<EnemyId> {
        let known = brain.dyn_bind().enemy();
        if known.and_then(|id| self.actor(id)).is_some_and(|actor| actor.is_busy()) {
            brain.clone().dyn_bind_mut().unbind();
            return known;
        }
        // A refusal is logged, and so may run a game's Logger.
        if !self.make_space_for(brain) {
            scene::alive_dyn(brain)?.dyn_bind_mut().unbind();
            return None;
        }
        scene::alive_dyn(brain)?.dyn_bind_mut().mark_bound();
        let (setup, body, found) = read_scene(brain, self.space())?;
        let (mut brain, (stats, rig, _)) = (scene::alive_dyn(brain)?, found.build());
        let bare_kit = self.kit(stats, rig);

        let known = brain.dyn_bind().enemy();
        let actor = known.and_then(|id| self.actor(id));
        let actor = Rc::new(found.into_actor(brain.clone().into_gd(), &setup, actor.as_deref()));
        let has_plain_body = body.get_script().is_none()
            && ["CharacterBody3D", "CharacterBody2D"]
                .iter()
                .any(|&class| body.get_class() == class);
        let has_a_say = !has_plain_body && target::describes_itself(&body);
        let kit = self.fit(&actor, &bare_kit);
        if !brain.is_instance_valid() || !body.is_instance_valid() {
            return None;
        }
        let (state_id, rid) = (self.name_brain(&brain), actor.body_rid);
        let id = known.unwrap_or_else(|| {
            let spawn = self.spawn(&*brain.dyn_bind(), &actor, kit.clone());
            self.fight_mut().add(spawn)
        });
        if self.fight().state_id(id) != state_id {
            self.fight_mut().set_state_id(id, &state_id);
        }
        brain.dyn_bind_mut().set_enemy(id);
        let bound = Bound {
            brain: brain.clone(),
            actor,
            bare_kit,
            has_plain_body,
            has_a_say,
            is_spare: false,
        };
        let old = self.bindings.borrow_mut().enemies.insert(id, bound);
        old.into_iter().for_each(|old| self.release(&old.actor));
        self.with_physics(|physics, _| physics.add_character(rid, body.instance_id_unchecked()));
        self.with_walls(|walls, _| walls.add_character(rid, body.instance_id_unchecked()));
        self.tune(id, &*brain.dyn_bind());
        self.equip(id, kit);
        self.read(id);
        self.follow_patrol_path(id, setup.patrol_path.as_ref());
        self.set_explained(id, setup.is_explained);
        self.follow_puppetry(id, brain.dyn_bind().puppetry());
        Some(id)
    }

    /// Reads the enemy that a brain would get. None is added and no seed is drawn, so a question
    /// before the first step leaves a seeded fight as it is.
    pub fn preview<T>(&self, brain: &BrainNode, read: impl FnOnce(&Enemy) -> T) -> Option<T> {
        let space = brain.dyn_bind().space();
        let (.., found) = read_scene(brain, space)?;
        let (stats, rig, shape) = found.build();
        let (brain, kit) = (scene::alive_dyn(brain)?, self.kit(stats, rig));
        let brain = brain.dyn_bind();
        let ((_, dormant), controls) = (brain.start(), brain.controls(shape));
        let (mut fight, position, facing) = (Fight::default(), DVec3::ZERO, DVec2::Y);
        let id = fight.add(Spawn { kit, position, facing, seed: 0, dormant, controls });
        fight.enemy(id).map(read)
    }

    /// Passes the brain's properties on to its enemy.
    pub fn tune(&self, id: EnemyId, brain: &dyn Brain) {
        let Some(actor) = self.actor(id) else { return };
        let mut controls = self.controls(brain, &actor);
        if self.bindings.borrow().enemies.bound[id].is_spare {
            (controls.running, controls.present) = (false, false);
        }
        let has_a_say = self.bindings.borrow().enemies.bound[id].has_a_say;
        if let Some(known) = self.fight().enemy(id).filter(|_| has_a_say).map(Enemy::controls) {
            (controls.is_target, controls.target_radius) = (known.is_target, known.target_radius);
        }
        self.fight_mut().set_controls(id, controls);
        self.watch_body(id);
    }

    /// What the brain's enemy would start from now.
    pub fn respawn(&self, id: EnemyId, brain: &dyn Brain) -> Option<Spawn> {
        let kit = self.fight().enemy(id)?.kit().clone();
        Some(self.spawn(brain, &*self.actor(id)?, kit))
    }

    /// Takes an enemy out for good.
    pub fn remove(&self, id: EnemyId) {
        self.leave_row(id);
        self.fight_mut().remove(id);
        let old = self.bindings.borrow_mut().enemies.remove(id);
        old.into_iter().for_each(|old| self.release(&old.actor));
    }

    /// Takes over an enemy from the stage of another world, or of none.
    pub fn adopt(
        &self,
        from: &Self,
        id: EnemyId,
        node: &Gd<Node>,
        brain: &dyn Brain,
    ) -> Option<EnemyId> {
        self.claim_state_id(node, &brain.own_state_id());
        let seed = self.seed(brain.start().0, node.instance_id());
        from.leave_row(id);
        let adopted = self.fight_mut().adopt(&mut from.fight_mut(), id, seed);
        from.remove(id);
        adopted
    }

    /// The brain of an enemy, unless it has been freed.
    pub(super) fn brain(&self, id: EnemyId) -> Option<BrainNode> {
        scene::alive_dyn(&self.bindings.borrow().enemies.get(id)?.brain)
    }

    pub(super) fn enemy_ids(&self) -> Vec<EnemyId> {
        self.bindings.borrow().enemies.bound.keys().collect()
    }

    /// Every brain that is in the tree, but for those of guards.
    pub(super) fn brains(&self) -> Vec<BrainNode> {
        let EnemyNodes { bound, waiting, .. } = &self.bindings.borrow().enemies;
        let brains = bound.values().map(|bound| &bound.brain).chain(waiting);
        brains.filter_map(scene::alive_dyn).filter(|brain| brain.is_inside_tree()).collect()
    }

    pub(super) fn bind_waiting(&self) {
        let waiting = std::mem::take(&mut self.bindings.borrow_mut().enemies.waiting);
        // So that the order of their coming decides nothing, not even the numbers of factions.
        let mut named = Vec::new();
        for mut brain in waiting.iter().filter_map(scene::alive_dyn) {
            if brain.dyn_bind_mut().stop_waiting(self) {
                named.push((self.name_brain(&brain), brain));
            }
        }
        named.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        for brain in named.iter().filter_map(|(_, brain)| scene::alive_dyn(brain)) {
            if !brain.is_inside_tree() || !brain.dyn_bind().is_on(self) {
                continue;
            }
            let actor = self.bind(&brain).and_then(|id| self.actor(id));
            if let Some(fault) = actor.and_then(|actor| actor.clip_fault.clone()) {
                self.warnings.once(fault);
            }
            if brain.is_instance_valid() {
                brain.dyn_bind().warn_of_faults(&self.warnings);
                let data = brain.dyn_bind().setup().enemy_data;
                data.iter().for_each(|data| stats_check::warn(data, &self.warnings));
            }
        }
    }

    pub(super) fn tune_loaded(&self) {
        let ids = std::mem::take(&mut self.bindings.borrow_mut().enemies.out_of_tune);
        for (id, brain) in ids.into_iter().filter_map(|id| Some((id, self.brain(id)?))) {
            self.tune(id, &*brain.dyn_bind());
        }
    }

    /// Binds again the enemies that handlers have re-parented or re-wired in the middle of a step.
    pub(super) fn rebind_changed(&self) {
        let alive =
            |nodes: &EnemyNodes| Vec::from_iter(nodes.waiting.iter().filter_map(scene::alive_dyn));
        let waiting = alive(&self.bindings.borrow().enemies);
        for brain in waiting.iter().filter_map(scene::alive_dyn) {
            if brain.dyn_bind().is_out_of_date(self) {
                self.bind(&brain);
            }
        }
    }

    /// Of the brains under one body, only one of those that are not paused runs.
    pub(super) fn hold_spare_brains(&self) {
        let shared: Vec<_> = {
            let EnemyNodes { shared_bodies, by_body, .. } = &self.bindings.borrow().enemies;
            shared_bodies.iter().map(|body| by_body[body].clone()).collect()
        };
        let runs = |brain: &BrainNode| {
            brain.dyn_bind().controls(Body::default()).running && !brain.is_queued_for_deletion()
        };
        for enemies in shared {
            let running = enemies.iter().filter_map(|&id| self.brain(id)).filter(runs);
            let running: Vec<_> = running.map(|brain| scene::number(brain.instance_id())).collect();
            let chosen = self.choose_brain(&running);
            for (id, brain) in enemies.into_iter().filter_map(|id| Some((id, self.brain(id)?))) {
                let is_spare = chosen.is_some_and(|it| it != scene::number(brain.instance_id()));
                self.bindings.borrow_mut().enemies.bound[id].is_spare = is_spare;
                self.tune(id, &*brain.dyn_bind());
            }
        }
    }

    /// Gives every enemy its kit from a table that has been loaded since the last step.
    pub(super) fn follow_table(&self) {
        let generation = registry::generation();
        if std::mem::replace(&mut self.simulation.borrow_mut().table_generation, generation)
            == generation
        {
            return;
        }
        for id in self.enemy_ids() {
            let bound = |bound: &Bound| (bound.bare_kit.clone(), bound.actor.clone());
            let Some((old, actor)) = self.bindings.borrow().enemies.get(id).map(bound) else {
                continue;
            };
            self.equip(id, self.fit(&actor, &self.kit(old.stats(), old.rig())));
        }
    }

    fn name_brain(&self, brain: &BrainNode) -> String {
        let own = brain.dyn_bind().own_state_id();
        self.claim_state_id(brain, &own)
    }

    fn kit(&self, stats: &Stats, rig: &Rig) -> Arc<Kit> {
        // Reading the table may log, and so run a game's Logger.
        let table = registry::table();
        self.simulation.borrow_mut().kits.get(&table, stats, rig)
    }

    /// Lets go of the nodes that played an enemy.
    fn release(&self, actor: &Actor) {
        if let Some(physics) = &mut self.bindings.borrow_mut().physics {
            physics.forget_character(actor.body_rid);
        }
        if let Some(walls) = &mut self.bindings.borrow_mut().walls {
            walls.forget_character(actor.body_rid);
        }
        actor.area.iter().for_each(|area| area.show(&Default::default()));
    }

    /// Scales the model as a `bare` kit says, and returns that kit with the paths of the model's bones.
    fn fit(&self, actor: &Actor, bare: &Arc<Kit>) -> Arc<Kit> {
        actor.fit_model(bare.entry().model_scale, bare.entry().model_offset_y);
        let rig = actor.with_paths(bare.rig(), &bare.wanted_paths());
        let rig =
            actor.with_feet(rig.as_ref().unwrap_or(bare.rig()), &bare.clips_to_measure()).or(rig);
        rig.map_or_else(|| bare.clone(), |rig| self.kit(bare.stats(), &rig))
    }

    fn equip(&self, id: EnemyId, kit: Arc<Kit>) {
        if self.fight().enemy(id).is_some_and(|enemy| !Arc::ptr_eq(enemy.kit(), &kit)) {
            self.fight_mut().set_kit(id, kit.clone());
        }
        self.actor(id).into_iter().for_each(|actor| self.warn_of_missing_bones(&actor, &kit));
    }

    fn spawn(&self, brain: &dyn Brain, actor: &Actor, kit: Arc<Kit>) -> Spawn {
        let (position, facing) = actor.whereabouts();
        let (seed, dormant) = brain.start();
        Spawn {
            kit,
            position,
            facing,
            seed: self.seed(seed, actor.brain.instance_id_unchecked()),
            dormant,
            controls: self.controls(brain, actor),
        }
    }

    fn controls(&self, brain: &dyn Brain, actor: &Actor) -> Controls {
        let own = brain.controls(actor.shape);
        self.take_side(
            &brain.side(),
            Controls {
                clip_speed: actor.clip_speed(),
                home: actor.home,
                parent_origin: actor.parent_origin,
                ..own
            },
        )
    }
}

/// It runs the getters of the stats, which may free the brain.
fn read_scene(brain: &BrainNode, space: Space) -> Option<(BrainSetup, Gd<Node>, Found)> {
    let (mut setup, body) = (brain.dyn_bind().setup(), brain.get_parent()?);
    setup.top_down.iter_mut().zip(space.top_down()).for_each(|(own, floor)| own.floor = floor);
    Found::read(body.clone(), &setup).map(|found| (setup, body, found))
}
