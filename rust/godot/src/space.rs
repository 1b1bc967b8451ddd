//! What a fight's metres are to the game: a 3D world, or a 2D one that is seen from above.

use glam::{DVec2, DVec3};
use godot::prelude::*;

use crate::convert::{to_core, to_core_2d, to_godot, to_godot_2d};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Space {
    #[default]
    Spatial,
    TopDown(Floor2D),
}

/// A World2D as a floor at height 0. Its X is the fight's, and its Y is the fight's Z.
#[derive(Clone, Copy, PartialEq)]
pub struct Floor2D {
    pub pixels_per_metre: f64,
    /// `None` outside the tree.
    pub world: Option<InstanceId>,
}

impl Floor2D {
    pub fn to_metres(self, pixels: Vector2) -> DVec3 {
        let DVec2 { x, y } = to_core_2d(pixels) / self.pixels_per_metre;
        DVec3::new(x, 0.0, y)
    }

    /// Height is left out.
    pub fn to_pixels(self, metres: DVec3) -> Vector2 {
        to_godot_2d(DVec2::new(metres.x, metres.z) * self.pixels_per_metre)
    }
}

impl Space {
    pub fn top_down(self) -> Option<Floor2D> {
        if let Self::TopDown(floor) = self { Some(floor) } else { None }
    }

    /// Whether the two differ in nothing but their scale.
    pub fn is_like(self, other: Self) -> bool {
        self.top_down().map(|it| it.world) == other.top_down().map(|it| it.world)
    }

    /// A floor outside the tree has no world of its own, and is taken to be in that of `other`.
    pub fn or_in_world_of(self, other: Self) -> Self {
        match (self, other) {
            (Self::TopDown(own), Self::TopDown(other)) => {
                Self::TopDown(Floor2D { world: own.world.or(other.world), ..own })
            }
            _ => self,
        }
    }

    /// The game's units in a metre.
    pub fn scale(self) -> f64 {
        self.top_down().map_or(1.0, |floor| floor.pixels_per_metre)
    }

    /// A place or a velocity, as the game takes it.
    pub fn vector(self, metres: DVec3) -> Variant {
        match self {
            Self::Spatial => to_godot(metres).to_variant(),
            Self::TopDown(floor) => floor.to_pixels(metres).to_variant(),
        }
    }

    /// A unit vector, as the game takes it.
    pub fn direction(self, way: DVec3) -> Variant {
        self.vector(way / self.scale())
    }

    /// Undoes [`vector`](Self::vector). Anything else is zero.
    pub fn metres(self, vector: &Variant) -> DVec3 {
        match self {
            Self::Spatial => to_core(vector.try_to().unwrap_or_default()),
            Self::TopDown(floor) => floor.to_metres(vector.try_to().unwrap_or_default()),
        }
    }

    /// Whether `node` is of the kind that has a place here.
    pub fn suits(self, node: &Gd<Node>) -> bool {
        match self {
            Self::Spatial => node.is_dynamic_class_of::<Node3D>(),
            Self::TopDown(_) => node.is_dynamic_class_of::<Node2D>(),
        }
    }

    /// Where the origin of `node` is, if it is in the tree.
    pub fn place_of(self, node: &Gd<Node>) -> Option<DVec3> {
        let node = node.is_inside_tree().then(|| node.clone())?;
        Some(match self {
            Self::Spatial => to_core(node.try_cast::<Node3D>().ok()?.get_global_position()),
            Self::TopDown(floor) => {
                floor.to_metres(node.try_cast::<Node2D>().ok()?.get_global_position())
            }
        })
    }
}
