//! What all guards share during one step, and what each of them can see of it.

use std::collections::HashMap;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{Logics, Rect, Target, World};
use glam::DVec2;
use godot::classes::World2D;
use godot::prelude::*;

use super::rays::{RayKit, Rays};
use super::{layout, to_core};
use crate::registry::LOGICS;
use crate::scene::{self, number, numbered};
use crate::sim::Stage;
use crate::target;

/// The side, in pixels, of the box of a target that has no collision shape.
const SHAPELESS_TARGET: f64 = 32.0;

pub struct Tick {
    pub logics: Arc<Logics>,
    pub difficulty: Difficulty,
    pub debug_draw: bool,
    /// 0 is no limit.
    pub max_attackers: u32,
    /// How many guards are attacking each target.
    pub attackers: HashMap<u64, u32>,
    groups: Vec<(StringName, Vec<Target>)>,
    rays: RayKit,
}

/// Whom a guard or its shot is after, and what stops it.
#[derive(Clone)]
pub struct Aim {
    pub group: StringName,
    /// Chased before any other.
    pub assigned: Option<u64>,
    /// Named in `alert()`, and perhaps in no group.
    pub summoned: Option<u64>,
    pub mask: u32,
}

/// All that is needed to make a [`World`] without running a script.
pub struct Surroundings {
    targets: Vec<Target>,
    quarry: Option<u64>,
    world: Option<Gd<World2D>>,
    mask: u32,
}

impl Tick {
    /// It may run the game's `SessionManager`.
    pub fn new(stage: Option<&Stage>) -> Self {
        let settings = stage.map(Stage::settings).unwrap_or_default();
        Self {
            logics: LOGICS.get(),
            difficulty: settings.difficulty,
            debug_draw: stage.and_then(Stage::director).is_some_and(|it| it.bind().debug_draw),
            max_attackers: settings.max_attackers,
            attackers: HashMap::new(),
            groups: Vec::new(),
            rays: RayKit::default(),
        }
    }

    /// Call it when a handler has run, since that may have moved, killed or freed any target.
    pub fn forget_targets(&mut self) {
        self.groups.clear();
    }

    /// What `node` has round it. Runs the targets' `is_alive`.
    pub fn surroundings(&mut self, node: &Gd<Node2D>, aim: &Aim) -> Surroundings {
        let world = node.is_inside_tree().then(|| node.get_world_2d()).flatten();
        let mut targets = self.members(&aim.group);
        for id in [aim.assigned, aim.summoned].into_iter().flatten() {
            if targets.iter().all(|target| target.id != id) {
                targets.extend(as_target(id));
            }
        }
        for target in &mut targets {
            let attackers = self.attackers.get(&target.id).copied().unwrap_or(0);
            target.crowded = self.max_attackers > 0 && attackers >= self.max_attackers;
        }
        let quarry = aim.assigned.filter(|&id| targets.iter().any(|target| target.id == id));
        Surroundings { targets, quarry, world, mask: aim.mask }
    }

    pub fn world<T>(&self, around: &Surroundings, act: impl FnOnce(&mut World) -> T) -> T {
        let Surroundings { targets, quarry, world, mask } = around;
        let terrain = &mut Rays { kit: &self.rays, world: world.clone(), mask: *mask, targets };
        act(&mut World { terrain, targets, quarry: *quarry, difficulty: self.difficulty })
    }

    fn members(&mut self, group: &StringName) -> Vec<Target> {
        if let Some((_, members)) = self.groups.iter().find(|(known, _)| known == group) {
            return members.clone();
        }
        let Some(tree) = scene::tree() else { return Vec::new() };
        let nodes = tree.get_nodes_in_group(group);
        let ids: Vec<_> = nodes.iter_shared().map(|node| number(node.instance_id())).collect();
        let members: Vec<_> = ids.into_iter().filter_map(as_target).collect();
        self.groups.push((group.clone(), members.clone()));
        members
    }
}

fn as_target(id: u64) -> Option<Target> {
    let node = numbered::<Node2D>(id).filter(|node| target::is_alive(&node.clone().upcast()))?;
    let shapeless =
        || Rect::centred(to_core(node.get_global_position()), DVec2::splat(SHAPELESS_TARGET));
    let bounds = layout::box_of(&node).unwrap_or_else(shapeless);
    (bounds.min + bounds.max).is_finite().then_some(Target { id, bounds, crowded: false })
}
