//! A survey's questions, put to Godot's physics. No script runs in here.

use enemy_attacks_core::horde::{Floor, Solids};
use glam::{IVec3, Vec2, Vec3};
use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    BoxShape3D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D,
    PhysicsServer2D, PhysicsServer3D, PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D,
    RectangleShape2D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::scene;

/// These move about, so neither they nor what they carry is a wall.
const MOVERS: [&str; 5] =
    ["CharacterBody3D", "CharacterBody2D", "RigidBody3D", "RigidBody2D", "PhysicalBone3D"];
/// Boxes whose sizes differ by less than one part of this in a metre share a shape.
const SIZE_STEPS: f32 = 1024.0;

pub struct Walls3D {
    space: Gd<PhysicsDirectSpaceState3D>,
    overlap: Gd<PhysicsShapeQueryParameters3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    boxes: FxHashMap<IVec3, Gd<BoxShape3D>>,
    /// By body and shape, a number for each that is convex.
    convex: FxHashMap<(Rid, i32), Option<u64>>,
    /// The survey's.
    tolerance: f32,
    sieve: Sieve,
}

pub struct Walls2D {
    space: Gd<PhysicsDirectSpaceState2D>,
    overlap: Gd<PhysicsShapeQueryParameters2D>,
    boxes: FxHashMap<IVec3, Gd<RectangleShape2D>>,
    pixels_per_metre: f32,
    sieve: Sieve,
}

/// Tells walls from the bodies that queries must pass through.
struct Sieve {
    targets: StringName,
    is_wall: FxHashMap<i64, bool>,
    passed: Array<Rid>,
    keys: [Variant; 4],
}

impl Sieve {
    fn new(targets: &StringName) -> Self {
        let keys = ["collider_id", "rid", "shape", "position"].map(|key| key.to_variant());
        Self { targets: targets.clone(), is_wall: FxHashMap::default(), passed: Array::new(), keys }
    }

    /// Asks until the answer is a wall, or nothing. `ask` is given the bodies to pass through, if
    /// there is a new one.
    fn first_wall(
        &mut self,
        mut ask: impl FnMut(Option<&Array<Rid>>) -> Option<VarDictionary>,
    ) -> Option<VarDictionary> {
        let mut answer = ask(None)?;
        loop {
            let [collider, rid, ..] = &self.keys;
            let collider = answer.get_or_nil(collider).try_to().unwrap_or(0);
            let is_wall = || is_wall(collider as u64, &self.targets);
            if *self.is_wall.entry(collider).or_insert_with(is_wall) {
                return Some(answer);
            }
            let rid = answer
                .get_or_nil(rid)
                .try_to()
                .ok()
                .filter(|&it| self.passed.back() != Some(it))?;
            self.passed.push(rid);
            answer = ask(Some(&self.passed))?;
        }
    }
}

fn is_wall(collider: u64, targets: &StringName) -> bool {
    let passes = |node: Gd<Node>| {
        node.is_queued_for_deletion()
            || node.is_in_group(targets)
            || MOVERS.iter().any(|&class| node.is_class(class))
    };
    scene::numbered(collider).is_none_or(|node| !scene::lineage(node).any(passes))
}

fn size_key(low: Vec3, high: Vec3) -> IVec3 {
    ((high - low) * SIZE_STEPS).round().as_ivec3().max(IVec3::ONE)
}

impl Walls3D {
    pub fn new(node: &Gd<Node3D>, mask: u32, targets: &StringName, tolerance: f32) -> Option<Self> {
        let mut overlap = PhysicsShapeQueryParameters3D::new_gd();
        let mut ray = PhysicsRayQueryParameters3D::new_gd();
        overlap.set_collision_mask(mask);
        ray.set_collision_mask(mask);
        let (boxes, convex) = Default::default();
        let space = node.get_world_3d()?.get_direct_space_state()?;
        Some(Self { space, overlap, ray, boxes, convex, tolerance, sieve: Sieve::new(targets) })
    }

    fn cast(&mut self, from: Vector3, to: Vector3) -> Option<VarDictionary> {
        self.ray.set_from(from);
        self.ray.set_to(to);
        self.first_wall(true)
    }

    /// As [`Sieve::first_wall`], for a query that is set up.
    fn first_wall(&mut self, is_ray: bool) -> Option<VarDictionary> {
        let Self { space, overlap, ray, sieve, .. } = self;
        sieve.first_wall(|passed| {
            if let Some(passed) = passed {
                overlap.set_exclude(passed);
                ray.set_exclude(passed);
            }
            match is_ray {
                true => Some(space.intersect_ray(&*ray)).filter(|it| !it.is_empty()),
                false => space.intersect_shape_ex(&*overlap).max_results(1).done().front(),
            }
        })
    }
}

impl Solids for Walls3D {
    fn touches(&mut self, low: Vec3, high: Vec3) -> bool {
        let shape = self.boxes.entry(size_key(low, high)).or_insert_with_key(|size| {
            let mut shape = BoxShape3D::new_gd();
            shape.set_size(Vector3::from_array((size.as_vec3() / SIZE_STEPS).into()));
            // Physics on its own thread learns the size late, unless it is asked for it.
            PhysicsServer3D::singleton().shape_get_data(shape.get_rid());
            shape
        });
        self.overlap.set_shape_rid(shape.get_rid());
        let middle = Vector3::from_array(low.midpoint(high).into());
        self.overlap.set_transform(Transform3D::new(Basis::IDENTITY, middle));
        // A triangle mesh is hollow, and is passed over by a box whose middle is inside it, but not by a
        // ray. One ray crosses each side, since a wall's face often lies on the very edge of a cell.
        self.ray.set_hit_back_faces(false);
        let out = 2.0 * self.tolerance;
        let corners = [
            (low.x - out, low.z),
            (high.x, low.z - out),
            (high.x + out, high.z),
            (low.x, high.z + out),
        ];
        self.first_wall(false).is_some()
            || corners
                .into_iter()
                .any(|(x, z)| self.cast(Vector3::new(x, middle.y, z), middle).is_some())
    }

    fn floor(&mut self, point: Vec2, top: f32, bottom: f32) -> Option<Floor> {
        // A ray along the very edge between two triangles or tiles may pass between them.
        let point = point + Vec2::new(0.0013, 0.0031);
        let [from, to] = [top, bottom].map(|height| Vector3::new(point.x, height, point.y));
        self.ray.set_hit_back_faces(true);
        let answer = self.cast(from, to)?;
        let [_, body, shape, position] = self.sieve.keys.each_ref().map(|it| answer.get_or_nil(it));
        let number = self.convex.len() as u64;
        let key = (body.try_to().ok()?, shape.try_to().ok()?);
        let convex_shape = *self.convex.entry(key).or_insert_with(|| {
            let server = PhysicsServer3D::singleton();
            let kind = server.shape_get_type(server.body_get_shape(key.0, key.1));
            (kind != ShapeType::CONCAVE_POLYGON && kind != ShapeType::HEIGHTMAP).then_some(number)
        });
        Some(Floor { height: position.try_to::<Vector3>().ok()?.y, convex_shape })
    }
}

impl Walls2D {
    pub fn new(
        node: &Gd<Node2D>,
        mask: u32,
        targets: &StringName,
        pixels_per_metre: f32,
    ) -> Option<Self> {
        let mut overlap = PhysicsShapeQueryParameters2D::new_gd();
        overlap.set_collision_mask(mask);
        let (space, sieve) = (node.get_world_2d()?.get_direct_space_state()?, Sieve::new(targets));
        Some(Self { space, overlap, boxes: FxHashMap::default(), pixels_per_metre, sieve })
    }
}

impl Solids for Walls2D {
    fn touches(&mut self, low: Vec3, high: Vec3) -> bool {
        let Self { space, overlap, boxes, pixels_per_metre, sieve } = self;
        let in_pixels = |metres: Vec3| Vector2::new(metres.x, metres.z) * *pixels_per_metre;
        let shape = boxes.entry(size_key(low, high)).or_insert_with_key(|size| {
            let mut shape = RectangleShape2D::new_gd();
            shape.set_size(in_pixels(size.as_vec3() / SIZE_STEPS));
            PhysicsServer2D::singleton().shape_get_data(shape.get_rid());
            shape
        });
        overlap.set_shape_rid(shape.get_rid());
        overlap.set_transform(Transform2D::from_angle_origin(0.0, in_pixels(low.midpoint(high))));
        let wall = sieve.first_wall(|passed| {
            passed.into_iter().for_each(|passed| overlap.set_exclude(passed));
            space.intersect_shape_ex(&*overlap).max_results(1).done().front()
        });
        wall.is_some()
    }
}
