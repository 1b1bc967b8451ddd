//! The room that a body's collision shapes take.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

use crate::convert::scale_of;

/// The box round a body's shapes, along the body's own axes but in the world's units.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    /// From the body's origin.
    pub centre: Vector3,
    pub size: Vector3,
    /// Seen from above, its corners are as round as they can be.
    pub is_round: bool,
}

/// An [`Extent`] at a place in the world.
#[derive(Clone, Copy, PartialEq)]
pub struct Outline {
    pub extent: Extent,
    pub origin: Vector3,
    /// The X and Z of the body's own Z axis.
    pub forward: Vector2,
}

impl Extent {
    /// Of the shapes that are enabled, or of those that are not.
    pub fn of(body: &Gd<CollisionObject3D>, of_disabled: bool) -> Option<Self> {
        let basis = if body.is_inside_tree() { body.get_global_basis() } else { body.get_basis() };
        let scale = Transform3D::new(Basis::from_scale(scale_of(basis)), Vector3::ZERO);
        let owners = body.clone().get_shape_owners();
        let owners = owners.as_slice().iter().map(|&owner| owner as u32);
        owners
            .filter(|&owner| body.is_shape_owner_disabled(owner) == of_disabled)
            .flat_map(|owner| {
                let place = scale * body.shape_owner_get_transform(owner);
                (0..body.shape_owner_get_shape_count(owner)).filter_map(move |index| {
                    Self::of_shape(body.shape_owner_get_shape(owner, index)?, place)
                })
            })
            .reduce(Self::merge)
            .filter(|extent| extent.size.is_finite() && extent.centre.is_finite())
    }

    /// Disabled shapes count if there are no others.
    pub fn of_any(body: &Gd<CollisionObject3D>) -> Option<Self> {
        Self::of(body, false).or_else(|| Self::of(body, true))
    }

    /// How far below the body's origin it ends.
    pub fn foot_depth(&self) -> f32 {
        self.size.y / 2.0 - self.centre.y
    }

    /// The radius of the widest circle inside it.
    pub fn inner_radius(&self) -> f32 {
        self.size.x.min(self.size.z) / 2.0
    }

    /// The radius of the circle round it.
    pub fn outer_radius(&self) -> f32 {
        let Vector3 { x, z, .. } = self.size / 2.0;
        if self.is_round { x.max(z) } else { x.hypot(z) }
    }

    /// How far from the body's origin it reaches at most, seen from above.
    pub fn reach(&self) -> f32 {
        self.centre.x.abs() + self.centre.z.abs() + self.outer_radius()
    }

    fn of_shape(shape: Gd<Shape3D>, place: Transform3D) -> Option<Self> {
        // Each row of the basis is one of the body's axes, as the shape sees it.
        let symmetric = |is_round, reach: &dyn Fn(Vector3) -> f32| {
            let size = Vector3::from_array(place.basis.rows.map(|axis| 2.0 * reach(axis.abs())));
            Some(Self { centre: place.origin, size, is_round })
        };
        let around = |points: &[Vector3], is_round| {
            let boxes = points.iter().map(|&point| Aabb::new(place * point, Vector3::ZERO));
            Some(Self::of_box(boxes.reduce(Aabb::merge)?, is_round))
        };
        match_class! { shape,
            sphere @ SphereShape3D => symmetric(true, &|axis| axis.length() * sphere.get_radius()),
            capsule @ CapsuleShape3D => {
                let (radius, height) = (capsule.get_radius(), capsule.get_height());
                symmetric(true, &|axis| axis.length() * radius + axis.y * (height / 2.0 - radius))
            },
            cylinder @ CylinderShape3D => {
                let (radius, height) = (cylinder.get_radius(), cylinder.get_height());
                let is_upright = place.basis.col_b().cross(Vector3::UP).is_zero_approx();
                symmetric(is_upright, &|axis| axis.x.hypot(axis.z) * radius + axis.y * height / 2.0)
            },
            cuboid @ BoxShape3D => symmetric(false, &|axis| axis.dot(cuboid.get_size()) / 2.0),
            ray @ SeparationRayShape3D => {
                around(&[Vector3::ZERO, Vector3::BACK * ray.get_length()], true)
            },
            hull @ ConvexPolygonShape3D => around(hull.get_points().as_slice(), false),
            mesh @ ConcavePolygonShape3D => around(mesh.get_faces().as_slice(), false),
            _ => None,
        }
    }

    fn of_box(bounds: Aabb, is_round: bool) -> Self {
        Self { centre: bounds.center(), size: bounds.size, is_round }
    }

    fn merge(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|it| Aabb::new(it.centre - it.size / 2.0, it.size));
        let apart = self.centre - other.centre;
        Self::of_box(a.merge(b), self.is_round && other.is_round && apart.x.hypot(apart.z) < 0.05)
    }
}

impl Outline {
    /// How far it is from the cylinder round `other` at `centre`: beside it (x), and above or below
    /// it (y). They overlap if both are negative.
    pub fn gaps(&self, centre: Vector3, other: &Extent) -> Vector2 {
        let (Self { extent, forward, .. }, offset) = (self, centre - self.origin);
        let level = Vector2::new(offset.x, offset.z);
        let local = Vector3::new(level.cross(*forward), offset.y, level.dot(*forward));
        let outside = (local - extent.centre).abs() - extent.size / 2.0;
        let rounding = if extent.is_round { extent.inner_radius() } else { 0.0 };
        let (x, z) = (outside.x + rounding, outside.z + rounding);
        let beside = x.max(0.0).hypot(z.max(0.0)) + x.max(z).min(0.0) - rounding;
        Vector2::new(beside - other.outer_radius(), outside.y - other.size.y / 2.0)
    }
}
