//! The core's floors and walls, as rays into the level's physics.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use enemy_attacks_core::patrol::{Surface, Target, Terrain};
use glam::DVec2;
use godot::classes::{
    CharacterBody2D, CollisionObject2D, PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D,
    TileMapLayer, World2D,
};
use godot::prelude::*;

use super::layout::tile_layers;
use super::{to_core, to_godot};
use crate::scene::{self, numbered};

/// A ray gives up after passing through this many characters and one-way platforms.
const MOST_PASSED: usize = 64;
/// Pixels that a ray is moved on to be inside what it met, and so not to meet it again.
const INSIDE: f64 = 0.125;

/// What is made once and used for every ray.
pub struct RayKit {
    query: Gd<PhysicsRayQueryParameters2D>,
    /// What the query was last given.
    mask: Cell<Option<u32>>,
    keys: [Variant; 4],
}

impl Default for RayKit {
    fn default() -> Self {
        let keys = ["position", "normal", "collider_id", "shape"].map(|key| key.to_variant());
        Self { query: PhysicsRayQueryParameters2D::new_gd(), mask: Cell::default(), keys }
    }
}

/// One World2D, for the length of a step.
pub struct Space {
    world: Gd<World2D>,
    state: OnceCell<Option<Gd<PhysicsDirectSpaceState2D>>>,
}

impl Space {
    pub fn of(world: Gd<World2D>) -> Rc<Self> {
        Rc::new(Self { world, state: OnceCell::new() })
    }

    /// `None` outside the tree.
    pub fn around(node: &Gd<Node2D>) -> Option<Rc<Self>> {
        node.is_inside_tree().then(|| node.get_world_2d()).flatten().map(Self::of)
    }

    pub fn world(&self) -> InstanceId {
        self.world.instance_id_unchecked()
    }

    fn state(&self) -> Option<Gd<PhysicsDirectSpaceState2D>> {
        scene::alive(self.state.get_or_init(|| self.world.get_direct_space_state()).as_ref()?)
    }
}

/// The level as one guard or shot meets it.
pub struct Rays<'a> {
    pub kit: &'a RayKit,
    /// `None` outside the tree, where there is nothing to meet.
    pub space: Option<&'a Space>,
    pub mask: u32,
    /// These are no walls, whatever kind of body they have.
    pub targets: &'a [Target],
}

impl Terrain for Rays<'_> {
    fn floor(&mut self, from: DVec2, depth: f64) -> Option<Surface> {
        self.cast(from, from + DVec2::Y * depth, true)
    }

    fn wall(&mut self, from: DVec2, to: DVec2) -> Option<Surface> {
        self.cast(from, to, false)
    }
}

impl Rays<'_> {
    fn cast(&self, mut from: DVec2, to: DVec2, meets_one_way: bool) -> Option<Surface> {
        let mut state = self.space?.state()?;
        let mut query = self.kit.query.clone();
        let [position, normal, collider, shape] = &self.kit.keys;
        let direction = (to - from).try_normalize()?;
        if self.kit.mask.replace(Some(self.mask)) != Some(self.mask) {
            query.set_collision_mask(self.mask);
        }
        query.set_to(to_godot(to));
        for _ in 0..MOST_PASSED {
            query.set_from(to_godot(from));
            let met = state.intersect_ray(&query);
            if met.is_empty() {
                break;
            }
            // `get` would look each key up twice.
            let point = to_core(met.get_or_nil(position).try_to().ok()?);
            let normal = to_core(met.get_or_nil(normal).try_to().ok()?);
            // A body made straight on the PhysicsServer2D has no object.
            let owner = met.get_or_nil(collider).try_to::<i64>().unwrap_or(0) as u64;
            let passes = numbered::<Object>(owner).is_some_and(|object| {
                self.targets.iter().any(|target| target.id == owner)
                    || object.is_dynamic_class_of::<CharacterBody2D>()
                    || !meets_one_way
                        && is_one_way(object, met.get(shape), point - normal * INSIDE) == Some(true)
            });
            if !passes {
                return Some(Surface { point, normal, owner });
            }
            from = point + direction * INSIDE;
            if (to - from).dot(direction) <= 0.0 {
                break;
            }
        }
        None
    }
}

fn is_one_way(object: Gd<Object>, shape: Option<Variant>, inside: DVec2) -> Option<bool> {
    match object.try_cast::<CollisionObject2D>() {
        Ok(body) => {
            let owner = body.shape_find_owner(shape?.try_to().ok()?);
            Some(body.is_shape_owner_one_way_collision_enabled(owner))
        }
        Err(object) => {
            let layers = tile_layers(&object.try_cast().ok()?);
            let tiles = layers.iter().filter_map(|layer| is_one_way_tile(layer, to_godot(inside)));
            tiles.reduce(|all, this| all && this)
        }
    }
}

/// A layer merges its tiles' shapes, so only the tile itself can tell.
fn is_one_way_tile(layer: &Gd<TileMapLayer>, inside: Vector2) -> Option<bool> {
    let tile = layer.get_cell_tile_data(layer.local_to_map(layer.to_local(inside)))?;
    let polygons = (0..layer.get_tile_set()?.get_physics_layers_count()).flat_map(|physics| {
        (0..tile.get_collision_polygons_count(physics)).map(move |polygon| (physics, polygon))
    });
    let one_way = |(physics, polygon)| tile.is_collision_polygon_one_way(physics, polygon);
    polygons.map(one_way).reduce(|all, this| all && this)
}
