//! Which nodes are the fight's targets. A step reads each of them once, and an order only a few.
//!
//! A target keeps one row of the fight's table for as long as it is one. While an enemy runs it as
//! its body, that row is the enemy's own, and the fight keeps it up to date.

use std::collections::HashMap;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::enemy::{Controls, Enemy, State};
use enemy_attacks_core::fight::{EnemyId, Fight, Target, Targets};
use glam::DVec3;
use godot::prelude::*;
use slotmap::SecondaryMap;

use super::binding::EnemyNodes;
use super::{Bindings, Stage};
use crate::characters::Extent;
use crate::convert::to_core;
use crate::space::Space;
use crate::{scene, target};

/// A target's shapes are measured again after this many readings, or when its height changes.
const READINGS_OF_A_BUILD: u8 = 30;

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
    node: Gd<Node>,
    /// It was given to a brain, and stays a target in no group.
    is_named: bool,
    group_count: u32,
    /// Its height when its shapes were measured, and the readings until they are again.
    height: f64,
    readings_left: u8,
    /// Seen from above, it stands at the middle of its shapes: this far from its origin.
    offset: DVec3,
    /// And has their radius, unless it gives one.
    radius: Option<f64>,
}

impl Entry {
    fn is_due_for_measuring(&mut self, height: f64) -> bool {
        let is_due =
            std::mem::replace(&mut self.height, height) != height || self.readings_left == 0;
        self.readings_left = if is_due { READINGS_OF_A_BUILD } else { self.readings_left - 1 };
        is_due
    }
}

impl TargetNodes {
    /// The number by which the core knows a group.
    pub fn group(&mut self, name: &StringName) -> usize {
        self.find_group(name).unwrap_or_else(|| {
            self.groups.push(Group {
                name: name.clone(),
                nodes: Array::new(),
                members: Vec::new(),
            });
            self.groups.len() - 1
        })
    }

    pub fn find_group(&self, name: &StringName) -> Option<usize> {
        self.groups.iter().position(|group| group.name == *name)
    }

    pub fn group_name(&self, group: usize) -> Option<&StringName> {
        self.groups.get(group).map(|group| &group.name)
    }

    /// Those that were named stay targets only if they are `wanted`.
    pub fn keep_named(&mut self, wanted: impl Fn(TargetId) -> bool) {
        self.entries.iter_mut().for_each(|(id, entry)| entry.is_named &= wanted(id));
    }

    pub fn id_of(&self, node: InstanceId) -> Option<TargetId> {
        self.ids.get(&node).copied()
    }

    /// The targets that have not been freed.
    pub fn nodes(&self) -> impl Iterator<Item = Gd<Node>> {
        self.entries.values().filter_map(|entry| scene::alive(&entry.node))
    }

    /// Has every group listed and every target measured afresh.
    pub fn forget_listings(&mut self) {
        self.groups.iter_mut().for_each(|group| group.nodes = Array::new());
        self.entries.values_mut().for_each(|entry| entry.readings_left = 0);
        self.changes += 1;
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    fn add(&mut self, fight: &mut Fight, enemies: &EnemyNodes, node: Gd<Node>) -> TargetId {
        *self.ids.entry(node.instance_id()).or_insert_with(|| {
            let enemy = enemies.of_body(node.instance_id()).and_then(|id| fight.enemy(id));
            let own = enemy.map(Enemy::as_target).filter(|&row| !self.entries.contains_key(row));
            let unseen = Target { alive: false, ..Target::at(DVec3::ZERO) };
            let id = own.unwrap_or_else(|| fight.targets_mut().add(unseen));
            self.entries.insert(
                id,
                Entry {
                    node,
                    is_named: false,
                    group_count: 0,
                    height: 0.0,
                    readings_left: 0,
                    offset: DVec3::ZERO,
                    radius: None,
                },
            );
            self.unread.push(id);
            self.changes += 1;
            id
        })
    }

    /// Takes a group's members from the tree.
    fn list_group(
        &mut self,
        group: usize,
        fight: &mut Fight,
        enemies: &EnemyNodes,
        (tree, space): (&SceneTree, Space),
    ) {
        let nodes = tree.get_nodes_in_group(&self.groups[group].name);
        if nodes == self.groups[group].nodes {
            return;
        }
        let spatial = nodes.iter_shared().filter(|node| space.suits(node));
        let members: Vec<_> = spatial.map(|node| self.add(fight, enemies, node)).collect();
        members.iter().for_each(|&id| self.entries[id].group_count += 1);
        self.groups[group].members.iter().for_each(|&id| self.entries[id].group_count -= 1);
        fight.targets_mut().group_mut(group).clone_from(&members);
        (self.groups[group].nodes, self.groups[group].members) = (nodes, members);
    }

    /// Those that have left their groups, or were named and have been freed.
    fn departed(&self, enemies: &EnemyNodes) -> Vec<TargetId> {
        let stays = |entry: &Entry| {
            let body = || enemies.of_body(entry.node.instance_id_unchecked());
            entry.group_count > 0
                || (entry.is_named && (body().is_some() || entry.node.is_instance_valid()))
        };
        let mut departed: Vec<_> = self.all().filter(|&id| !stays(&self.entries[id])).collect();
        departed.sort_unstable();
        departed
    }

    /// In no order. To go through `entries` would take time for each enemy's row, even a sleeper's.
    fn all(&self) -> impl Iterator<Item = TargetId> {
        self.ids.values().copied()
    }

    fn remove(&mut self, targets: &mut Targets, id: TargetId) {
        let Some(entry) = self.entries.remove(id) else { return };
        self.ids.remove(&entry.node.instance_id_unchecked());
        self.changes += 1;
        if targets.enemy_of(id).is_none() {
            targets.remove(id);
        }
    }
}

impl Stage {
    /// The node of a target, unless it has been freed.
    pub fn target_node(&self, id: TargetId) -> Option<Gd<Node>> {
        match self.bindings.borrow().targets.entries.get(id) {
            Some(entry) => scene::alive(&entry.node),
            None => self.body(self.fight().targets().enemy_of(id)?),
        }
    }

    /// Makes `node` a target until it is freed, whatever groups it is in.
    pub fn name_target(&self, node: Gd<Node>) -> TargetId {
        let Bindings { targets, enemies, .. } = &mut *self.bindings.borrow_mut();
        let id = targets.add(&mut self.fight_mut(), enemies, node);
        targets.entries[id].is_named = true;
        id
    }

    /// Has a body asked on each step if it has a say of its own, and others hunt its faction.
    pub(super) fn watch_body(&self, id: EnemyId) {
        let faction = self.fight().enemy(id).and_then(|enemy| enemy.controls().faction);
        let is_hunted = faction.is_some_and(|it| self.bindings.borrow().factions.is_hunted(it));
        let has_a_say = self.bindings.borrow().enemies.get(id).is_some_and(|it| it.has_a_say);
        if is_hunted
            && has_a_say
            && let Some(body) = self.body(id)
        {
            self.name_target(body);
        }
    }

    /// Before an enemy goes: its body may stay, and be a target still.
    pub(super) fn leave_row(&self, id: EnemyId) {
        let row = self.fight().enemy(id).map(Enemy::as_target);
        if row.is_some_and(|row| self.bindings.borrow().targets.entries.contains_key(row)) {
            self.fight_mut().leave_row(id);
        }
    }

    /// Brings all the fight's targets up to date with the scene.
    pub(super) fn read_targets(&self) {
        if self.world.is_none() {
            return;
        }
        self.list_targets();
        let ids = self.bindings.borrow().targets.all().collect();
        self.read_with_unread(ids);
    }

    /// Follows those that have come and gone, and reads only the new ones.
    pub(super) fn read_new_targets(&self) {
        self.list_targets();
        self.read_with_unread(Vec::new());
    }

    fn list_targets(&self) {
        if let Some(tree) = self.tree() {
            let (Bindings { targets, enemies, .. }, fight) =
                (&mut *self.bindings.borrow_mut(), &mut self.fight_mut());
            for group in 0..targets.groups.len() {
                targets.list_group(group, fight, enemies, (&tree, self.space()));
            }
            targets
                .departed(enemies)
                .into_iter()
                .for_each(|id| targets.remove(fight.targets_mut(), id));
        }
    }

    /// Before an order, reads the targets that are new to an enemy. For an order that `aims`, it
    /// also reads again `named`, the enemy's own target and a group of [`target::FEW`].
    pub(super) fn read_targets_of(&self, id: EnemyId, aims: bool, named: Option<TargetId>) {
        let own = self.fight().enemy(id).map(|enemy| (enemy.controls().quarry, enemy.target()));
        let Some(((quarry, chased), tree)) = own.zip(self.tree()) else { return };
        let mut ids = Vec::new();
        {
            let Bindings { targets, enemies, .. } = &mut *self.bindings.borrow_mut();
            let Some(Group { name, nodes, .. }) = targets.groups.get(quarry.group) else { return };
            let is_few = target::is_small_group(&tree, name);
            if is_few || nodes.is_empty() {
                targets.list_group(
                    quarry.group,
                    &mut self.fight_mut(),
                    enemies,
                    (&tree, self.space()),
                );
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
            if let Some(enemy) = self.enemy_in_row(id) {
                self.read(enemy);
                continue;
            }
            let Some(before) = self.fight().targets().get(id).copied() else { continue };
            let node = self.target_node(id).filter(|_| before.alive);
            let position = node.and_then(|node| self.place_of_target(&node));
            self.write_target(id, position.map(|position| Target { position, ..before }));
        }
    }

    /// `None` is a target that is dead or gone. An enemy's own row is left to the fight.
    pub(super) fn write_target(&self, id: TargetId, seen: Option<Target>) {
        let seen = seen.filter(|seen| seen.position.is_finite());
        let (mut fight, is_written) =
            (self.fight_mut(), |target: &Target| seen.map_or(!target.alive, |it| it == *target));
        if fight.targets().enemy_of(id).is_none()
            && !fight.targets().get(id).is_some_and(is_written)
            && let Some(target) = fight.targets_mut().get_mut(id)
        {
            *target = seen.unwrap_or(Target { alive: false, ..*target });
        }
    }

    /// Where the fight has `node`, which need be no target.
    pub(super) fn place_of_target(&self, node: &Gd<Node>) -> Option<DVec3> {
        let TargetNodes { ids, entries, .. } = &self.bindings.borrow().targets;
        let offset = ids.get(&node.instance_id()).map_or(DVec3::ZERO, |&id| entries[id].offset);
        Some(self.space().place_of(node)? + offset)
    }

    /// The enemy whose body `node` is.
    pub(super) fn enemy_of(&self, node: InstanceId) -> Option<EnemyId> {
        self.bindings.borrow().enemies.of_body(node)
    }

    /// The `collision_radius` of the stats of the enemy whose body `node` is.
    pub fn radius_of(&self, node: &Gd<Node>) -> Option<f64> {
        let id = self.enemy_of(node.instance_id_unchecked())?;
        Some(self.fight().enemy(id)?.kit().stats().collision_radius)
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
        ids.extend(unread);
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            match self.match_row(id) {
                Some(enemy) => self.ask_body(enemy),
                None => self.write_target(id, self.observe(id)),
            }
        }
    }

    fn enemy_in_row(&self, id: TargetId) -> Option<EnemyId> {
        self.fight().targets().enemy_of(id)
    }

    /// Gives a target's row to the enemy that now runs it as its body, and returns that enemy.
    fn match_row(&self, id: TargetId) -> Option<EnemyId> {
        let holder = self.enemy_in_row(id);
        let node = self
            .bindings
            .borrow()
            .targets
            .entries
            .get(id)
            .map(|it| it.node.instance_id_unchecked());
        let Some(node) = node else { return holder };
        let is_present =
            |&id: &EnemyId| self.fight().enemy(id).is_some_and(|it| it.controls().present);
        let runner = self.enemy_of(node).filter(is_present);
        if runner != holder {
            holder.into_iter().chain(runner).for_each(|enemy| self.leave_row(enemy));
            runner.into_iter().for_each(|enemy| self.fight_mut().take_row(enemy, id));
        }
        runner
    }

    /// Hears what an enemy's body says of itself. Of most, the engine is asked nothing.
    fn ask_body(&self, id: EnemyId) {
        let has_a_say = self.bindings.borrow().enemies.get(id).is_some_and(|it| it.has_a_say);
        let Some(body) = has_a_say.then(|| self.body(id)).flatten() else { return };
        let target_radius = target::own_radius(&body).map(|it| (it / self.space().scale()) as f32);
        let is_target = target::is_alive(&body);
        let known = self.fight().enemy(id).map(|enemy| *enemy.controls());
        if let Some(known) = known {
            self.fight_mut().set_controls(id, Controls { is_target, target_radius, ..known });
        }
    }

    fn observe(&self, id: TargetId) -> Option<Target> {
        let (node, space) = (self.target_node(id)?, self.space());
        let (radius, height) = (target::own_radius(&node), target::height(&scene::alive(&node)?));
        let is_here = self.can_be_fought(node.instance_id_unchecked())
            && target::is_alive(&node)
            && self.is_in_world(&node);
        let origin = is_here.then(|| space.place_of(&node))??;
        let mut bindings = self.bindings.borrow_mut();
        let entry = bindings.targets.entries.get_mut(id)?;
        if entry.is_due_for_measuring(height) {
            let extent = space.top_down().and_then(|floor| Extent::of_any_from_above(&node, floor));
            entry.offset = extent.map_or(DVec3::ZERO, |it| to_core(it.level_offset()));
            entry.radius = extent.map(|it| it.inner_radius().into());
            if let Ok(spatial) = node.try_cast() {
                self.fight_mut().targets_mut().set_build(id, height, target::foot_depth(&spatial));
            }
        }
        let radius =
            radius.map(|it| it / space.scale()).or(entry.radius).unwrap_or(target::DEFAULT_RADIUS);
        Some(Target { position: origin + entry.offset, radius, alive: true })
    }

    pub(super) fn is_in_world(&self, node: &Gd<Node>) -> bool {
        let world = match_class! { node.clone(),
            spatial @ Node3D => spatial.get_world_3d().map(|world| world.instance_id()),
            flat @ Node2D => flat.get_world_2d().map(|world| world.instance_id()),
            _ => None,
        };
        world == self.space().top_down().map_or(self.world, |floor| floor.world)
    }
}

fn can_be_fought(enemy: &Enemy) -> bool {
    enemy.state() != State::Dead && !enemy.is_dormant()
}
