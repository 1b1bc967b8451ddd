//! What guards and their shots have round them. A step reads each target at most once.

use std::rc::Rc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{Rect, Target, World};
use glam::DVec2;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::rays::{RayKit, Rays, Space};
use super::{layout, to_core};
use crate::scene::{self, number, numbered};
use crate::sim::Stage;
use crate::target;

/// The side, in pixels, of the box of a target that has no collision shape.
const SHAPELESS_TARGET: f64 = 32.0;

/// Whom a guard or its shot is after, and what stops it.
#[derive(Clone)]
pub struct Aim {
    pub group: StringName,
    /// Chased before any other.
    pub assigned: Option<u64>,
    pub mask: u32,
}

/// The targets that have been read since the last step began.
#[derive(Default)]
pub struct SeenTargets {
    /// `None` is one that is dead, or no Node2D.
    by_id: FxHashMap<u64, Option<Seen>>,
    groups: Vec<Group>,
}

#[derive(Clone, Copy)]
pub struct Seen {
    target: Target,
    origin: Vector2,
    world: Option<InstanceId>,
}

/// The living members of a group that are in one World2D.
struct Group {
    name: StringName,
    world: Option<InstanceId>,
    members: Rc<Vec<Target>>,
}

/// All that is needed to make a [`World`] without running a script.
pub struct Surroundings {
    targets: Rc<Vec<Target>>,
    assigned: Option<u64>,
    difficulty: Difficulty,
    rays: Rc<RayKit>,
    /// `None` outside the tree, and while the physics answers no query.
    terrain: Option<Rc<Space>>,
    mask: u32,
}

impl SeenTargets {
    pub fn clear(&mut self) {
        self.by_id.clear();
        self.groups.clear();
    }

    /// Follows a handler that has moved or freed a target. It runs no script.
    pub fn follow(&mut self, id: u64) {
        let Some(&Some(seen)) = self.by_id.get(&id) else { return };
        let node = numbered::<Node2D>(id).filter(|node| node.is_inside_tree());
        let origin = node.map(|node| node.get_global_position()).filter(|it| it.is_finite());
        if origin != Some(seen.origin) {
            let moved_to = |origin| {
                let bounds = seen.target.bounds.moved(to_core(origin) - to_core(seen.origin));
                Seen { target: Target { bounds, ..seen.target }, origin, ..seen }
            };
            self.write(id, origin.map(moved_to));
        }
    }

    /// Corrects what was read of one target.
    pub fn write(&mut self, id: u64, seen: Option<Seen>) {
        let before = self.by_id.insert(id, seen).flatten();
        if before.map(|it| it.target) == seen.map(|it| it.target) {
            return;
        }
        for Group { members, .. } in &mut self.groups {
            match (members.iter().position(|target| target.id == id), seen) {
                (Some(place), Some(seen)) => Rc::make_mut(members)[place] = seen.target,
                (Some(place), None) => _ = Rc::make_mut(members).remove(place),
                (None, _) => {}
            }
        }
    }
}

impl Seen {
    /// It runs the target's `is_alive`.
    fn read(id: u64) -> Option<Self> {
        let node =
            numbered::<Node2D>(id).filter(|node| target::is_alive(&node.clone().upcast()))?;
        let origin = node.get_global_position();
        let shapeless = || Rect::centred(to_core(origin), DVec2::splat(SHAPELESS_TARGET));
        let bounds = layout::box_of(&node).unwrap_or_else(shapeless);
        let world = node.get_world_2d().map(|world| world.instance_id());
        let target = Target { id, bounds, crowded: false };
        (bounds.min + bounds.max).is_finite().then_some(Self { target, origin, world })
    }
}

impl Surroundings {
    pub fn has_terrain(&self) -> bool {
        self.terrain.is_some()
    }

    pub fn with_world<T>(&self, act: impl FnOnce(&mut World) -> T) -> T {
        let (targets, space) = (&self.targets, self.terrain.as_deref());
        let terrain = &mut Rays { kit: &self.rays, space, mask: self.mask, targets };
        act(&mut World { terrain, targets, quarry: self.assigned, difficulty: self.difficulty })
    }
}

impl Stage {
    /// What one has round it in `terrain`. `named` is a target whatever its groups. It may run
    /// targets' scripts.
    pub(super) fn surroundings(
        &self,
        terrain: Option<Rc<Space>>,
        aim: &Aim,
        named: Option<u64>,
    ) -> Surroundings {
        let world = terrain.as_deref().map(Space::world);
        let mut targets = self.group_in(&aim.group, world);
        let has = |targets: &[Target], id| targets.iter().any(|target| target.id == id);
        for id in [aim.assigned, named].into_iter().flatten() {
            if !has(&targets, id) {
                Rc::make_mut(&mut targets).extend(self.target_in(id, world));
            }
        }
        Surroundings {
            assigned: aim.assigned.filter(|&id| has(&targets, id)),
            targets,
            difficulty: self.fight().settings().difficulty,
            rays: self.guard_nodes().rays.get_or_init(Rc::default).clone(),
            terrain: terrain.filter(|_| !scene::is_physics_running()),
            mask: aim.mask,
        }
    }

    /// Before an order, has `own` read afresh, and `group` too if it has [`target::FEW`].
    pub(super) fn read_again(&self, group: &StringName, own: impl Iterator<Item = u64>) {
        let is_few = scene::tree().is_some_and(|tree| target::is_small_group(&tree, group));
        let mut ids: Vec<u64> = own.collect();
        if is_few {
            ids.extend(members_of(group));
        }
        ids.sort_unstable();
        ids.dedup();
        // A target's `is_alive` may well give an order, which must not start this over.
        let Some(_reading) = self.reading_targets.raise() else { return };
        for id in ids {
            let seen = Seen::read(id);
            self.guard_nodes().targets.write(id, seen);
        }
        let is_stale = |it: &Group| it.name == *group && (is_few || it.members.is_empty());
        self.guard_nodes().targets.groups.retain(|it| !is_stale(it));
    }

    fn group_in(&self, name: &StringName, world: Option<InstanceId>) -> Rc<Vec<Target>> {
        let is_it = |group: &&Group| group.name == *name && group.world == world;
        if let Some(known) = self.guard_nodes().targets.groups.iter().find(is_it) {
            return known.members.clone();
        }
        let members = members_of(name).into_iter().filter_map(|id| self.target_in(id, world));
        let members: Rc<Vec<_>> = Rc::new(members.collect());
        let group = Group { name: name.clone(), world, members: members.clone() };
        self.guard_nodes().targets.groups.push(group);
        members
    }

    /// A guard outside the tree has no `world`, and may turn to anyone.
    fn target_in(&self, id: u64, world: Option<InstanceId>) -> Option<Target> {
        let known = self.guard_nodes().targets.by_id.get(&id).copied();
        let seen = known.unwrap_or_else(|| {
            // Noted first, in case its `is_alive` gives an order.
            self.guard_nodes().targets.by_id.insert(id, None);
            let seen = Seen::read(id);
            self.guard_nodes().targets.by_id.insert(id, seen);
            seen
        })?;
        (world.is_none() || seen.world == world).then_some(seen.target)
    }
}

fn members_of(group: &StringName) -> Vec<u64> {
    let nodes = scene::tree().map(|tree| tree.get_nodes_in_group(group)).unwrap_or_default();
    nodes.iter_shared().map(|node| number(node.instance_id())).collect()
}
