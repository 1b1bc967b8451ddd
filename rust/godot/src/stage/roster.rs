//! Which nodes are the fight's targets.

use std::collections::HashMap;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::fight::{Target, Targets};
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
        let arrivals = self.roster.borrow().arrivals;
        self.roster.borrow_mut().call_the_roll(self.fight.borrow_mut().targets_mut(), &tree);
        let ids: Vec<TargetId> = self.roster.borrow().entries.keys().collect();
        for id in ids {
            let seen = self.target_node(id).and_then(|node| self.observe(&node));
            if let Some(target) = self.fight.borrow_mut().targets_mut().get_mut(id) {
                *target = seen.unwrap_or(Target { alive: false, ..*target });
            }
        }
        if self.roster.borrow().arrivals != arrivals {
            self.spare_enemies_themselves();
        }
    }

    fn observe(&self, node: &Gd<Node3D>) -> Option<Target> {
        let plain = node.clone().upcast::<Node>();
        let radius = target::radius(&plain);
        let is_here = target::is_alive(&plain)
            && node.get_world_3d().map(|world| world.instance_id()) == self.world;
        let position = to_core(is_here.then(|| node.get_global_position())?);
        position.is_finite().then_some(Target { position, radius, alive: true })
    }

    /// An enemy whose own body has become a target must not go for itself.
    fn spare_enemies_themselves(&self) {
        let (roster, mut fight) = (self.roster.borrow(), self.fight.borrow_mut());
        for (id, actor) in self.actors.borrow().iter() {
            if let (Some(itself), Some(enemy)) = (roster.id_of(actor.body_id), fight.enemy(id)) {
                let mut controls = *enemy.controls();
                controls.quarry.itself = Some(itself);
                fight.set_controls(id, controls);
            }
        }
    }
}
