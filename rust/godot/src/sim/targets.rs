//! Which nodes are the fight's targets. A step reads each of them once, and an order only a few.

use std::collections::HashMap;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::enemy::{Enemy, State};
use enemy_attacks_core::fight::{EnemyId, Target, Targets};
use glam::DVec3;
use godot::prelude::*;
use slotmap::SecondaryMap;

use super::{Bindings, Stage};
use crate::convert::to_core;
use crate::{scene, target};

#[derive(Default)]
pub struct TargetNodes {
    groups: Vec<Group>,
    ids: HashMap<InstanceId, TargetId>,
    entries: SecondaryMap<TargetId, Entry>,
    /// Those that have come since targets were last read.
    unread: Vec<TargetId>,
    /// How often a target has come or gone.
    changes: u64,
}

struct Group {
    name: StringName,
    /// As the tree last listed them. One comparison tells whether any has come or gone.
    nodes: Array<Gd<Node>>,
    members: Vec<TargetId>,
}

struct Entry {
    node: Gd<Node3D>,
    /// It was given to a brain, and stays a target in no group.
    is_named: bool,
    group_count: u32,
}

impl TargetNodes {
    /// The number by which the core knows a group.
    pub fn group(&mut self, name: &StringName) -> usize {
        self.groups.iter().position(|group| group.name == *name).unwrap_or_else(|| {
            self.groups.push(Group {
                name: name.clone(),
                nodes: Array::new(),
                members: Vec::new(),
            });
            self.groups.len() - 1
        })
    }

    pub fn id_of(&self, node: InstanceId) -> Option<TargetId> {
        self.ids.get(&node).copied()
    }

    /// The targets that have not been freed.
    pub fn nodes(&self) -> impl Iterator<Item = Gd<Node3D>> {
        self.entries.values().filter_map(|entry| scene::alive(&entry.node))
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    fn add(&mut self, targets: &mut Targets, node: Gd<Node3D>) -> TargetId {
        *self.ids.entry(node.instance_id()).or_insert_with(|| {
            let id = targets.add(Target { alive: false, ..Target::at(DVec3::ZERO) });
            self.entries.insert(id, Entry { node, is_named: false, group_count: 0 });
            self.unread.push(id);
            self.changes += 1;
            id
        })
    }

    /// Takes a group's members from the tree.
    fn list_group(&mut self, group: usize, targets: &mut Targets, tree: &SceneTree) {
        let nodes = tree.get_nodes_in_group(&self.groups[group].name);
        if nodes == self.groups[group].nodes {
            return;
        }
        let spatial = nodes.iter_shared().filter_map(|node| node.try_cast().ok());
        let members: Vec<_> = spatial.map(|node| self.add(targets, node)).collect();
        members.iter().for_each(|&id| self.entries[id].group_count += 1);
        self.groups[group].members.iter().for_each(|&id| self.entries[id].group_count -= 1);
        targets.group_mut(group).clone_from(&members);
        (self.groups[group].nodes, self.groups[group].members) = (nodes, members);
    }

    /// Drops the targets that have left their groups, or were named and have been freed.
    fn drop_departed(&mut self, targets: &mut Targets, is_a_body: impl Fn(InstanceId) -> bool) {
        self.entries.retain(|id, entry| {
            let node = entry.node.instance_id_unchecked();
            let stays = entry.group_count > 0
                || (entry.is_named && (is_a_body(node) || entry.node.is_instance_valid()));
            if !stays {
                self.ids.remove(&node);
                self.changes += 1;
                targets.remove(id);
            }
            stays
        });
    }
}

impl Stage {
    /// The node of a target, unless it has been freed.
    pub fn target_node(&self, id: TargetId) -> Option<Gd<Node3D>> {
        scene::alive(&self.bindings.borrow().targets.entries.get(id)?.node)
    }

    /// Makes `node` a target until it is freed, whatever groups it is in.
    pub fn name_target(&self, node: Gd<Node3D>) -> TargetId {
        let targets = &mut self.bindings.borrow_mut().targets;
        let id = targets.add(self.fight_mut().targets_mut(), node);
        targets.entries[id].is_named = true;
        id
    }

    /// Brings all the fight's targets up to date with the scene.
    pub(super) fn read_targets(&self) {
        let Some(tree) = self.tree() else { return };
        let ids = {
            let (Bindings { targets, enemies, .. }, fight) =
                (&mut *self.bindings.borrow_mut(), &mut self.fight_mut());
            for group in 0..targets.groups.len() {
                targets.list_group(group, fight.targets_mut(), &tree);
            }
            targets.drop_departed(fight.targets_mut(), |node| enemies.of_body(node).is_some());
            targets.entries.keys().collect()
        };
        self.read_with_unread(ids);
    }

    /// Before an order, reads the targets that are new to an enemy. For an order that `aims`, it
    /// also reads again `named`, the enemy's own target and a group of [`target::FEW`].
    pub(super) fn read_targets_of(&self, id: EnemyId, aims: bool, named: Option<TargetId>) {
        let own = self.fight().enemy(id).map(|enemy| (enemy.controls().quarry, enemy.target()));
        let Some(((quarry, chased), tree)) = own.zip(self.tree()) else { return };
        let mut ids = Vec::new();
        {
            let targets = &mut self.bindings.borrow_mut().targets;
            let Some(Group { name, nodes, .. }) = targets.groups.get(quarry.group) else { return };
            let is_few = target::is_small_group(&tree, name);
            if is_few || nodes.is_empty() {
                targets.list_group(quarry.group, self.fight_mut().targets_mut(), &tree);
            }
            if aims {
                ids.extend([named, quarry.assigned, chased].into_iter().flatten());
            }
            if aims && is_few {
                ids.extend(&targets.groups[quarry.group].members);
            }
        }
        self.read_with_unread(ids);
    }

    /// Follows a handler that has moved or freed the target of one of these enemies, in the middle
    /// of a step. It runs no script.
    pub(super) fn follow_targets_of(&self, enemies: &[EnemyId]) {
        let chased = enemies.iter().filter_map(|&id| self.fight().enemy(id)?.target());
        let mut ids: Vec<_> = chased.collect();
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let Some(before) = self.fight().targets().get(id).copied() else { continue };
            let is_there = |node: &Gd<Node3D>| before.alive && node.is_inside_tree();
            let now = self.plain_body(id).unwrap_or_else(|| {
                let node = self.target_node(id).filter(is_there)?;
                Some(Target { position: to_core(node.get_global_position()), ..before })
            });
            self.write_target(id, now);
        }
    }

    /// `None` is a target that is dead or gone.
    pub(super) fn write_target(&self, id: TargetId, seen: Option<Target>) {
        if let Some(target) = self.fight_mut().targets_mut().get_mut(id) {
            let seen = seen.filter(|seen| seen.position.is_finite());
            *target = seen.unwrap_or(Target { alive: false, ..*target });
        }
    }

    /// The enemy whose body `node` is.
    pub(super) fn enemy_of(&self, node: InstanceId) -> Option<EnemyId> {
        self.bindings.borrow().enemies.of_body(node)
    }

    /// False for the body of an enemy that is dead or dormant.
    pub(super) fn can_be_fought(&self, node: InstanceId) -> bool {
        self.enemy_of(node).is_none_or(|id| self.fight().enemy(id).is_none_or(can_be_fought))
    }

    /// Whether `node` is an enemy's body that has no script, and so nothing to ask or to call.
    pub(super) fn is_plain_body(&self, node: &Gd<Node>) -> bool {
        let enemies = &self.bindings.borrow().enemies;
        let bound = enemies.of_body(node.instance_id_unchecked()).and_then(|id| enemies.get(id));
        bound.is_some_and(|bound| bound.has_plain_body) && node.get_script().is_none()
    }

    fn tree(&self) -> Option<Gd<SceneTree>> {
        self.world.and_then(|_| scene::tree())
    }

    fn read_with_unread(&self, mut ids: Vec<TargetId>) {
        // A target's `is_alive` may well give an order, which must not start this over.
        let Some(_reading) = self.reading_targets.raise() else { return };
        let unread = std::mem::take(&mut self.bindings.borrow_mut().targets.unread);
        unread.iter().for_each(|&id| self.spare_itself(id));
        ids.extend(unread);
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let seen = self.plain_body(id).unwrap_or_else(|| self.observe(&self.target_node(id)?));
            self.write_target(id, seen);
        }
    }

    /// If the target is an enemy's body with no script: what the fight knows of it. The engine is
    /// not called.
    fn plain_body(&self, id: TargetId) -> Option<Option<Target>> {
        let (Bindings { targets, enemies, .. }, fight) = (&*self.bindings.borrow(), self.fight());
        let id = enemies.of_body(targets.entries.get(id)?.node.instance_id_unchecked())?;
        let is_plain = enemies.get(id)?.has_plain_body;
        let enemy = fight.enemy(id).filter(|enemy| is_plain && enemy.controls().present)?;
        let (position, radius) = (enemy.position(), enemy.kit().stats().collision_radius);
        Some(can_be_fought(enemy).then_some(Target { position, radius, alive: true }))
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
        Some(Target { position, radius, alive: true })
    }

    /// An enemy whose own body has become a target must not go for itself.
    fn spare_itself(&self, target: TargetId) {
        let Bindings { targets, enemies, .. } = &*self.bindings.borrow();
        let body = targets.entries.get(target).map(|entry| entry.node.instance_id_unchecked());
        let mut fight = self.fight_mut();
        if let Some(id) = body.and_then(|body| enemies.of_body(body))
            && let Some(mut controls) = fight.enemy(id).map(|enemy| *enemy.controls())
        {
            controls.quarry.itself = Some(target);
            fight.set_controls(id, controls);
        }
    }
}

fn can_be_fought(enemy: &Enemy) -> bool {
    enemy.state() != State::Dead && !enemy.is_dormant()
}
