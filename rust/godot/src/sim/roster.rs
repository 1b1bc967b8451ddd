//! Which nodes are the fight's targets.

use std::collections::HashMap;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::enemy::State;
use enemy_attacks_core::fight::{EnemyId, Target, Targets};
use glam::DVec3;
use godot::prelude::*;
use slotmap::SecondaryMap;

use super::Stage;
use crate::convert::to_core;
use crate::{scene, target};

#[derive(Default)]
pub struct Roster {
    groups: Vec<StringName>,
    ids: HashMap<InstanceId, TargetId>,
    entries: SecondaryMap<TargetId, Entry>,
    /// The enemies, by their bodies, since those may be targets too.
    bodies: HashMap<InstanceId, EnemyId>,
    /// The targets that their own enemies have yet to be told of.
    enlisted: Vec<(EnemyId, TargetId)>,
    /// How many targets there have ever been.
    arrivals: u64,
}

struct Entry {
    node: Gd<Node3D>,
    /// It was given to a brain, and stays a target in no group.
    is_named: bool,
    is_in_a_group: bool,
}

impl Roster {
    /// The number by which the core knows a group.
    pub fn group(&mut self, name: &StringName) -> usize {
        self.groups.iter().position(|group| group == name).unwrap_or_else(|| {
            self.groups.push(name.clone());
            self.groups.len() - 1
        })
    }

    pub fn id_of(&self, node: InstanceId) -> Option<TargetId> {
        self.ids.get(&node).copied()
    }

    pub fn add_body(&mut self, body: InstanceId, enemy: EnemyId) {
        self.bodies.insert(body, enemy);
    }

    pub fn forget_body(&mut self, body: InstanceId, enemy: EnemyId) {
        if self.bodies.get(&body) == Some(&enemy) {
            self.bodies.remove(&body);
        }
    }

    pub fn arrivals(&self) -> u64 {
        self.arrivals
    }

    /// Makes `node` a target until it is freed.
    pub fn name(&mut self, targets: &mut Targets, node: Gd<Node3D>) -> TargetId {
        let id = self.enrol(targets, node);
        self.entries[id].is_named = true;
        id
    }

    fn enrol(&mut self, targets: &mut Targets, node: Gd<Node3D>) -> TargetId {
        *self.ids.entry(node.instance_id()).or_insert_with(|| {
            let id = targets.add(Target { alive: false, ..Target::at(DVec3::ZERO) });
            self.enlisted.extend(self.bodies.get(&node.instance_id()).map(|&enemy| (enemy, id)));
            self.entries.insert(id, Entry { node, is_named: false, is_in_a_group: false });
            self.arrivals += 1;
            id
        })
    }

    /// Takes the groups' members from the tree, and drops the targets that are gone.
    fn call_the_roll(&mut self, targets: &mut Targets, tree: &SceneTree) {
        self.entries.values_mut().for_each(|entry| entry.is_in_a_group = false);
        for group in 0..self.groups.len() {
            targets.group_mut(group).clear();
            for node in tree.get_nodes_in_group(&self.groups[group]).iter_shared() {
                let Ok(node) = node.try_cast() else { continue };
                let id = self.enrol(targets, node);
                self.entries[id].is_in_a_group = true;
                targets.group_mut(group).push(id);
            }
        }
        self.entries.retain(|id, entry| {
            let stays = entry.is_in_a_group || (entry.is_named && entry.node.is_instance_valid());
            if !stays {
                self.ids.remove(&entry.node.instance_id_unchecked());
                targets.remove(id);
            }
            stays
        });
    }
}

impl Stage {
    /// The node of a target, unless it has been freed.
    pub fn target_node(&self, id: TargetId) -> Option<Gd<Node3D>> {
        scene::alive(&self.roster.borrow().entries.get(id)?.node)
    }

    /// Makes `node` a target, whatever groups it is in.
    pub fn name_target(&self, node: Gd<Node3D>) -> TargetId {
        self.roster.borrow_mut().name(self.fight.borrow_mut().targets_mut(), node)
    }

    /// Brings the fight's targets up to date with the scene.
    pub(super) fn read_targets(&self) {
        // A target's `is_alive` may well ask its own brain, which must not start this over.
        let Ok(_reading) = self.reading_targets.try_borrow_mut() else { return };
        let Some(tree) = self.world.and_then(|_| scene::tree()) else { return };
        self.roster.borrow_mut().call_the_roll(self.fight.borrow_mut().targets_mut(), &tree);
        let ids: Vec<TargetId> = self.roster.borrow().entries.keys().collect();
        for id in ids {
            let seen = self.target_node(id).and_then(|node| self.observe(&node));
            if let Some(target) = self.fight.borrow_mut().targets_mut().get_mut(id) {
                *target = seen.unwrap_or(Target { alive: false, ..*target });
            }
        }
        self.spare_enemies_themselves();
    }

    /// The enemy whose body `node` is.
    pub(super) fn enemy_of(&self, node: InstanceId) -> Option<EnemyId> {
        self.roster.borrow().bodies.get(&node).copied()
    }

    /// False for the body of an enemy that is dead or dormant.
    pub(super) fn can_be_fought(&self, node: InstanceId) -> bool {
        let fight = self.fight();
        let enemy = self.enemy_of(node).and_then(|id| fight.enemy(id));
        enemy.is_none_or(|enemy| enemy.state() != State::Dead && !enemy.is_dormant())
    }

    fn observe(&self, node: &Gd<Node3D>) -> Option<Target> {
        let (id, plain) = (node.instance_id(), node.clone().upcast::<Node>());
        let as_enemy =
            || Some(self.fight().enemy(self.enemy_of(id)?)?.kit().stats().collision_radius);
        let radius = target::own_radius(&plain).or_else(as_enemy).unwrap_or(target::DEFAULT_RADIUS);
        let is_here = self.can_be_fought(id)
            && target::is_alive(&plain)
            && node.get_world_3d().map(|world| world.instance_id()) == self.world;
        let position = to_core(is_here.then(|| node.get_global_position())?);
        position.is_finite().then_some(Target { position, radius, alive: true })
    }

    /// An enemy whose own body has become a target must not go for itself.
    fn spare_enemies_themselves(&self) {
        let mut fight = self.fight.borrow_mut();
        for (id, itself) in self.roster.borrow_mut().enlisted.drain(..) {
            if let Some(mut controls) = fight.enemy(id).map(|enemy| *enemy.controls()) {
                controls.quarry.itself = Some(itself);
                fight.set_controls(id, controls);
            }
        }
    }
}
