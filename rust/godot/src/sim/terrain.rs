//! The core's questions about the level, put to Godot's physics. No script runs in here.

use std::collections::HashMap;

use enemy_attacks_core::ground::{Body, Capsule, Cylinder, Path, PathQuery, Surface, Terrain};
use glam::DVec3;
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D, RigidBody3D, World3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::navigation::Navigation;
use super::query_parameters::QueryParameters;
use super::query_shapes::QueryShapes;
use super::targets::TargetNodes;
use crate::characters::Characters;
use crate::convert::{to_core, to_godot};
use crate::scene;

/// What has been learnt about colliders is forgotten beyond this many, as levels come and go.
const MOST_REMEMBERED: usize = 4096;

/// What a stage keeps from one step to the next, to ask with.
pub struct Physics {
    ray: QueryParameters<PhysicsRayQueryParameters3D>,
    overlap: QueryParameters<PhysicsShapeQueryParameters3D>,
    /// What the two were last given. Most enemies ask alike, and each call into Godot costs.
    ray_mask: Option<u32>,
    overlap_setup: Option<(Rid, u32)>,
    shapes: QueryShapes,
    keys: Keys,
    /// The colliders that queries pass through. The queries are told only when they meet a new one.
    characters: HashMap<Rid, InstanceId>,
    scenery: FxHashMap<u64, Scenery>,
    target_changes: u64,
    platforms: HashMap<u64, Platform>,
    navigation: Navigation,
    space: Rid,
    pub solid_characters: Characters<PhysicsBody3D>,
}

/// The keys of a query's answer, made once.
struct Keys {
    position: Variant,
    point: Variant,
    normal: Variant,
    collider_id: Variant,
    rid: Variant,
}

#[derive(Clone, Copy, PartialEq)]
enum Scenery {
    Fixed,
    Platform,
}

struct Platform {
    before: Transform3D,
    now: Transform3D,
    is_in_use: bool,
}

/// The level for the length of one pass.
pub struct Level<'a> {
    pub physics: &'a mut Physics,
    pub space: &'a mut PhysicsDirectSpaceState3D,
    pub targets: &'a TargetNodes,
}

impl Physics {
    pub fn new(world: &World3D) -> Self {
        let [position, point, normal, collider_id, rid] =
            ["position", "point", "normal", "collider_id", "rid"].map(|key| key.to_variant());
        Self {
            ray: QueryParameters::default(),
            overlap: QueryParameters::default(),
            ray_mask: None,
            overlap_setup: None,
            shapes: QueryShapes::default(),
            keys: Keys { position, point, normal, collider_id, rid },
            characters: HashMap::new(),
            scenery: FxHashMap::default(),
            target_changes: 0,
            platforms: HashMap::new(),
            navigation: Navigation::new(world.get_navigation_map()),
            space: world.get_space(),
            solid_characters: Characters::default(),
        }
    }

    pub fn add_character(&mut self, rid: Rid, body: InstanceId) {
        self.characters.insert(rid, body);
    }

    pub fn forget_character(&mut self, rid: Rid) {
        self.characters.remove(&rid);
    }

    /// Where each platform that is in use was on the last step.
    pub fn platforms(&self) -> Vec<(u64, Transform3D)> {
        let in_use = self.platforms.iter().filter(|(_, platform)| platform.is_in_use);
        in_use.map(|(&id, platform)| (id, platform.now)).collect()
    }

    /// One that is elsewhere on the next step takes its riders along.
    pub fn set_platforms(&mut self, places: Vec<(u64, Transform3D)>) {
        let sound = places.into_iter().filter(|(_, place)| place.basis.determinant().abs() > 1e-9);
        self.platforms =
            sound.map(|(id, now)| (id, Platform { before: now, now, is_in_use: true })).collect();
    }

    pub fn begin_step(&mut self, targets: &TargetNodes) {
        self.navigation.begin_step();
        if std::mem::replace(&mut self.target_changes, targets.changes()) != self.target_changes {
            self.follow_targets(targets);
        }
        if self.scenery.len() > MOST_REMEMBERED {
            self.scenery.clear();
        }
        self.solid_characters.begin_step();
        self.platforms.retain(|&id, platform| {
            let Some(now) = place_of(id).filter(|_| platform.is_in_use) else { return false };
            *platform = Platform { before: platform.now, now, is_in_use: false };
            true
        });
    }

    /// Scenery may have become a target, and a target scenery. All targets are excluded in one go,
    /// since meeting them one by one would make the list again for each.
    fn follow_targets(&mut self, targets: &TargetNodes) {
        self.scenery.clear();
        self.characters.retain(|_, id| scene::from_id::<CharacterBody3D>(Some(*id)).is_some());
        let bodies = targets.nodes().filter_map(|node| node.try_cast::<PhysicsBody3D>().ok());
        self.characters.extend(bodies.map(|body| (body.get_rid(), body.instance_id())));
        self.exclude_characters();
    }

    fn exclude_characters(&mut self) {
        self.characters.retain(|_, id| id.lookup_validity());
        let excluded: Array<Rid> = self.characters.keys().copied().collect();
        self.ray.edit().set_exclude(&excluded);
        self.overlap.edit().set_exclude(&excluded);
    }
}

impl Level<'_> {
    /// Asks until the answer is scenery, or nothing.
    fn query(
        &mut self,
        mut ask: impl FnMut(&mut Self) -> VarDictionary,
        point_key: fn(&Keys) -> &Variant,
    ) -> Option<Surface> {
        let mut last_passed = Rid::Invalid;
        loop {
            let answer = ask(self);
            let keys = &self.physics.keys;
            if answer.is_empty() {
                return None;
            }
            // `get` would look each key up twice.
            let point = answer.get_or_nil(point_key(keys)).try_to().ok().map(to_core)?;
            let normal = answer.get_or_nil(&keys.normal).try_to().ok().map(to_core)?;
            let collider = answer.get_or_nil(&keys.collider_id).try_to::<i64>().unwrap_or(0) as u64;
            if let Some(scenery) = self.scenery(collider) {
                let platform =
                    (scenery == Scenery::Platform).then(|| self.board(collider)).flatten();
                return Some(Surface { point, normal, platform });
            }
            let rid = answer
                .get(&self.physics.keys.rid)?
                .try_to()
                .ok()
                .filter(|&rid| rid != last_passed)?;
            self.physics.characters.insert(rid, InstanceId::try_from_i64(collider as i64)?);
            self.physics.exclude_characters();
            last_passed = rid;
        }
    }

    /// `None` for a character, a target, or anything that one carries.
    fn scenery(&mut self, collider: u64) -> Option<Scenery> {
        if let Some(&known) = self.physics.scenery.get(&collider) {
            return Some(known);
        }
        let Some(node) = scene::numbered::<Node>(collider) else { return Some(Scenery::Fixed) };
        let is_character = |node: Gd<Node>| {
            self.targets.id_of(node.instance_id()).is_some()
                || node.is_dynamic_class_of::<CharacterBody3D>()
                || node.is_dynamic_class_of::<PhysicalBone3D>()
        };
        if scene::lineage(node.clone()).any(is_character) {
            return None;
        }
        let moves = node.is_dynamic_class_of::<AnimatableBody3D>()
            || node.is_dynamic_class_of::<RigidBody3D>();
        let scenery = if moves { Scenery::Platform } else { Scenery::Fixed };
        self.physics.scenery.insert(collider, scenery);
        Some(scenery)
    }

    /// What reaches deepest into `shape`, when that is at `centre`.
    fn overlap(&mut self, shape: Rid, centre: DVec3, mask: u32) -> Option<Surface> {
        let overlap = &mut **self.physics.overlap.edit();
        if self.physics.overlap_setup.replace((shape, mask)) != Some((shape, mask)) {
            overlap.set_shape_rid(shape);
            overlap.set_collision_mask(mask);
        }
        overlap.set_transform(Transform3D::new(Basis::IDENTITY, to_godot(centre)));
        self.query(
            |level| level.space.get_rest_info(level.physics.overlap.as_argument()),
            |keys| &keys.point,
        )
    }

    fn board(&mut self, id: u64) -> Option<u64> {
        let now = place_of(id)?;
        self.physics
            .platforms
            .entry(id)
            .or_insert(Platform { before: now, now, is_in_use: true })
            .is_in_use = true;
        Some(id)
    }
}

impl Terrain for Level<'_> {
    fn ray(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface> {
        let (from, to) = (to_godot(from), to_godot(to));
        if from == to || !from.is_finite() || !to.is_finite() {
            return None;
        }
        // Each use of a `Gd` looks its object up, so this is done once.
        let ray = &mut **self.physics.ray.edit();
        ray.set_from(from);
        ray.set_to(to);
        if self.physics.ray_mask.replace(mask) != Some(mask) {
            ray.set_collision_mask(mask);
        }
        self.query(
            |level| level.space.intersect_ray(level.physics.ray.as_argument()),
            |keys| &keys.position,
        )
    }

    fn touch(&mut self, capsule: Capsule, mask: u32) -> Option<Surface> {
        let shape = self.physics.shapes.capsule(capsule.radius, capsule.spine);
        self.overlap(shape, capsule.bottom + DVec3::Y * capsule.spine / 2.0, mask)
    }

    fn touch_cylinder(&mut self, cylinder: Cylinder, mask: u32) -> Option<Surface> {
        let shape = self.physics.shapes.cylinder(cylinder.radius, cylinder.height);
        self.overlap(shape, cylinder.base + DVec3::Y * cylinder.height / 2.0, mask)
    }

    fn character_near(&mut self, body: &Body, feet: DVec3, reach: f64) -> Option<Cylinder> {
        self.physics.solid_characters.nearest(self.physics.space, body, feet, reach)
    }

    fn path(&mut self, query: PathQuery, corners: &mut [DVec3]) -> Path {
        self.physics.navigation.path(query, corners)
    }

    fn carry(&mut self, id: u64, point: DVec3) -> DVec3 {
        let Some(platform) = self.physics.platforms.get_mut(&id) else {
            self.board(id);
            return point;
        };
        platform.is_in_use = true;
        if platform.before == platform.now {
            return point;
        }
        let rounded = to_godot(point);
        point + to_core(platform.now * (platform.before.affine_inverse() * rounded) - rounded)
    }
}

fn place_of(platform: u64) -> Option<Transform3D> {
    let node = scene::numbered::<Node3D>(platform).filter(|node| node.is_inside_tree())?;
    Some(node.get_global_transform()).filter(|place| place.basis.determinant().is_normal())
}
