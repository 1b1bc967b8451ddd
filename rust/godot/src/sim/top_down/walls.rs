//! The core's questions about a level that is seen from above. It has a floor everywhere, and each
//! of its 2D shapes is a wall of endless height. No script runs in here.

use std::collections::HashMap;

use enemy_attacks_core::ground::{Body, Capsule, Cylinder, Path, PathQuery, Surface, Terrain};
use glam::DVec3;
use godot::classes::{
    CharacterBody2D, CircleShape2D, PhysicsBody2D, PhysicsDirectSpaceState2D,
    PhysicsRayQueryParameters2D, PhysicsServer2D, PhysicsShapeQueryParameters2D, World2D,
};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::navigation::Navigation;
use crate::characters::Characters;
use crate::scene;
use crate::sim::query_parameters::QueryParameters;
use crate::sim::targets::TargetNodes;
use crate::space::Floor2D;

/// What has been learnt of colliders, and the circles that have been made, are forgotten beyond this many.
const MOST_REMEMBERED: usize = 4096;

/// What a stage keeps from one step to the next, to ask with.
pub struct Walls {
    floor: Floor2D,
    ray: QueryParameters<PhysicsRayQueryParameters2D>,
    overlap: QueryParameters<PhysicsShapeQueryParameters2D>,
    /// The radius and the mask that `overlap` was last given.
    overlap_setup: Option<(f32, u32)>,
    circles: FxHashMap<u32, Gd<CircleShape2D>>,
    /// Those of a query's answer: see [`Key`].
    keys: [Variant; 5],
    /// The colliders that queries pass through. The queries are told only when they meet a new one.
    characters: HashMap<Rid, InstanceId>,
    scenery: FxHashSet<u64>,
    target_changes: u64,
    navigation: Option<Navigation>,
    space: Rid,
    pub solid_characters: Characters<PhysicsBody2D>,
}

#[derive(Clone, Copy)]
enum Key {
    Position,
    Point,
    Normal,
    ColliderId,
    Rid,
}

/// The level for the length of one pass.
pub struct Level<'a> {
    pub walls: &'a mut Walls,
    pub space: &'a mut PhysicsDirectSpaceState2D,
    pub targets: &'a TargetNodes,
}

impl Walls {
    pub fn new(world: &Gd<World2D>, floor: Floor2D) -> Self {
        Self {
            floor,
            ray: QueryParameters::default(),
            overlap: QueryParameters::default(),
            overlap_setup: None,
            circles: FxHashMap::default(),
            keys: ["position", "point", "normal", "collider_id", "rid"].map(|key| key.to_variant()),
            characters: HashMap::new(),
            scenery: FxHashSet::default(),
            target_changes: 0,
            navigation: Navigation::of(world),
            space: world.get_space(),
            solid_characters: Characters::seen(Some(floor)),
        }
    }

    pub fn add_character(&mut self, rid: Rid, body: InstanceId) {
        self.characters.insert(rid, body);
    }

    pub fn forget_character(&mut self, rid: Rid) {
        self.characters.remove(&rid);
    }

    pub fn begin_step(&mut self, targets: &TargetNodes) {
        self.navigation.iter_mut().for_each(Navigation::begin_step);
        self.solid_characters.begin_step();
        // Scenery may have become a target, and a target scenery.
        if std::mem::replace(&mut self.target_changes, targets.changes()) != self.target_changes {
            self.scenery.clear();
            self.characters.retain(|_, id| scene::from_id::<CharacterBody2D>(Some(*id)).is_some());
            let bodies = targets.nodes().filter_map(|node| node.try_cast::<PhysicsBody2D>().ok());
            self.characters.extend(bodies.map(|body| (body.get_rid(), body.instance_id())));
            self.exclude_characters();
        }
        if self.scenery.len() > MOST_REMEMBERED {
            self.scenery.clear();
        }
    }

    fn exclude_characters(&mut self) {
        self.characters.retain(|_, id| id.lookup_validity());
        let excluded: Array<Rid> = self.characters.keys().copied().collect();
        self.ray.edit().set_exclude(&excluded);
        self.overlap.edit().set_exclude(&excluded);
    }

    fn set_circle(&mut self, radius: f32, mask: u32) {
        if self.overlap_setup.replace((radius, mask)) == Some((radius, mask)) {
            return;
        }
        if self.circles.len() > MOST_REMEMBERED {
            self.circles.clear();
        }
        let circle = self.circles.entry(radius.to_bits()).or_insert_with(|| {
            let mut circle = CircleShape2D::new_gd();
            circle.set_radius(radius);
            // Physics on its own thread learns the size late, unless it is asked for it.
            PhysicsServer2D::singleton().shape_get_data(circle.get_rid());
            circle
        });
        self.overlap.edit().set_shape_rid(circle.get_rid());
        self.overlap.edit().set_collision_mask(mask);
    }
}

impl Level<'_> {
    /// Asks until the answer is a wall, or nothing. The point is at height 0.
    fn query(&mut self, ask: impl Fn(&mut Self) -> VarDictionary, point: Key) -> Option<Surface> {
        let mut last_passed = Rid::Invalid;
        loop {
            let answer = Some(ask(self)).filter(|answer| !answer.is_empty())?;
            let [point, normal, collider, rid] = [point, Key::Normal, Key::ColliderId, Key::Rid]
                .map(|key| answer.get_or_nil(&self.walls.keys[key as usize]));
            let collider = collider.try_to::<i64>().unwrap_or(0);
            if self.is_wall(collider as u64) {
                let [point, normal] = [point, normal]
                    .map(|it| self.walls.floor.to_metres(it.try_to().unwrap_or_default()));
                return Some(Surface { point, normal: normal.try_normalize()?, platform: None });
            }
            last_passed = rid.try_to().ok().filter(|&rid| rid != last_passed)?;
            self.walls.characters.insert(last_passed, InstanceId::try_from_i64(collider)?);
            self.walls.exclude_characters();
        }
    }

    /// False for a character, a target, or anything that one carries.
    fn is_wall(&mut self, collider: u64) -> bool {
        if self.walls.scenery.contains(&collider) {
            return true;
        }
        let is_character = |node: Gd<Node>| {
            self.targets.id_of(node.instance_id()).is_some()
                || node.is_dynamic_class_of::<CharacterBody2D>()
        };
        let is_wall =
            scene::numbered(collider).is_none_or(|it| !scene::lineage(it).any(is_character));
        self.walls.scenery.extend(is_wall.then_some(collider));
        is_wall
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface> {
        let [start, end] = [from, to].map(|point| self.walls.floor.to_pixels(point));
        if start == end || !start.is_finite() || !end.is_finite() {
            return None;
        }
        // Each use of a `Gd` looks its object up, so this is done once.
        let ray = &mut **self.walls.ray.edit();
        ray.set_from(start);
        ray.set_to(end);
        ray.set_collision_mask(mask);
        let wall = self.query(
            |level| level.space.intersect_ray(level.walls.ray.as_argument()),
            Key::Position,
        )?;
        let share = wall.point.distance(from.with_y(0.0)) / (to - from).with_y(0.0).length();
        Some(Surface { point: wall.point.with_y(from.y + (to.y - from.y) * share), ..wall })
    }
}

impl Terrain for Level<'_> {
    fn ray(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface> {
        let meets_floor = from.y >= 0.0 && to.y <= 0.0 && from.y > to.y;
        let floor = meets_floor.then(|| floor_at(from.lerp(to, from.y / (from.y - to.y))));
        self.wall_between(from, floor.map_or(to, |floor| floor.point), mask).or(floor)
    }

    fn touch(&mut self, capsule: Capsule, mask: u32) -> Option<Surface> {
        let Capsule { bottom, radius, .. } = capsule;
        if bottom.y < radius {
            return Some(floor_at(bottom));
        }
        let (floor, walls) = (self.walls.floor, &mut *self.walls);
        let centre = Some(floor.to_pixels(bottom)).filter(|centre| centre.is_finite())?;
        walls.set_circle((radius * floor.pixels_per_metre) as f32, mask);
        walls.overlap.edit().set_transform(Transform2D::IDENTITY.translated(centre));
        let wall = self.query(
            |level| level.space.get_rest_info(level.walls.overlap.as_argument()),
            Key::Point,
        )?;
        Some(Surface { point: wall.point.with_y(bottom.y), ..wall })
    }

    fn character_near(&mut self, body: &Body, feet: DVec3, reach: f64) -> Option<Cylinder> {
        self.walls.solid_characters.nearest(self.walls.space, body, feet, reach)
    }

    fn path(&mut self, query: PathQuery, corners: &mut [DVec3]) -> Path {
        let Walls { navigation, floor, .. } = self.walls;
        navigation.as_mut().map_or(Path::Walk(0), |it| it.path(query, *floor, corners))
    }

    fn has_heights(&self) -> bool {
        false
    }
}

fn floor_at(point: DVec3) -> Surface {
    Surface { point: point.with_y(0.0), normal: DVec3::Y, platform: None }
}
