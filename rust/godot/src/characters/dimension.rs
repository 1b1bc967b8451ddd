//! What differs between 2D and 3D bodies. A 2D level counts as a slice of a 3D one, or as its floor.

use godot::classes::{
    CharacterBody2D, CharacterBody3D, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D,
    PhysicsServer3D, RigidBody2D, RigidBody3D, physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

use super::{Extent, Outline};
use crate::convert::to_godot;
use crate::space::Floor2D;

/// So that the same margins serve both.
const PIXELS_PER_METRE: f32 = 50.0;

/// `PhysicsBody2D` or `PhysicsBody3D`. What is set here is set on the server alone, so the node's
/// own properties stay the game's.
pub trait Dimension: Inherits<Node> {
    /// The classes of the child that makes a body an enemy.
    const BRAINS: &[&str];
    /// How its level is looked at.
    type View: Copy + Default;

    /// Whether it is a character body, or a rigid one that plays a player.
    fn can_walk(body: &Gd<Self>) -> bool;
    fn extent(body: &Gd<Self>, view: Self::View) -> Option<Extent>;
    fn centre(body: &Gd<Self>, extent: &Extent, view: Self::View) -> Vector3;
    /// Whether it collides with one of `layer` and `mask`, or that with it.
    fn meets(body: &Gd<Self>, layer: u32, mask: u32) -> bool;
    fn rid(body: &Gd<Self>) -> Rid;
    fn space(body: &Gd<Self>) -> Rid;
    /// Whether `body` has a collision exception for `other`.
    fn passes(body: &Gd<Self>, other: &Gd<Self>) -> bool;
    fn set_passes(body: &Gd<Self>, other: Rid, passes: bool);
    /// A static body has no velocity to give to those who stand on it.
    fn set_static(body: &Gd<Self>, is_static: bool);
    /// Takes it off every collision layer, or puts it back.
    fn set_on_layers(body: &Gd<Self>, is_on: bool);
}

macro_rules! server_methods {
    ($Server:ty, $module:ident, $Character:ty, $Rigid:ty) => {
        fn can_walk(body: &Gd<Self>) -> bool {
            body.is_dynamic_class_of::<$Character>()
                || (body.is_dynamic_class_of::<$Rigid>()
                    && (body.has_method("take_damage") || body.is_in_group("player")))
        }

        fn meets(body: &Gd<Self>, layer: u32, mask: u32) -> bool {
            body.get_collision_layer() & mask != 0 || body.get_collision_mask() & layer != 0
        }

        fn rid(body: &Gd<Self>) -> Rid {
            body.get_rid()
        }

        fn space(body: &Gd<Self>) -> Rid {
            <$Server>::singleton().body_get_space(body.get_rid())
        }

        fn passes(body: &Gd<Self>, other: &Gd<Self>) -> bool {
            body.clone().get_collision_exceptions().contains(other)
        }

        fn set_passes(body: &Gd<Self>, other: Rid, passes: bool) {
            let mut server = <$Server>::singleton();
            match passes {
                true => server.body_add_collision_exception(body.get_rid(), other),
                false => server.body_remove_collision_exception(body.get_rid(), other),
            }
        }

        fn set_static(body: &Gd<Self>, is_static: bool) {
            use $module::{BodyMode, BodyState};
            let (mut server, rid) = (<$Server>::singleton(), body.get_rid());
            let place = body.is_inside_tree().then(|| body.get_global_transform().to_variant());
            let put_in_place = |server: &mut $Server| {
                place.iter().for_each(|it| server.body_set_state(rid, BodyState::TRANSFORM, it));
            };
            // A static body arrives at once. A kinematic one would be fast enough to throw a rider.
            put_in_place(&mut server);
            server
                .body_set_mode(rid, if is_static { BodyMode::STATIC } else { BodyMode::KINEMATIC });
            // Or it would set off for where it was last sent as a kinematic body.
            put_in_place(&mut server);
        }

        fn set_on_layers(body: &Gd<Self>, is_on: bool) {
            let layers = if is_on { body.get_collision_layer() } else { 0 };
            <$Server>::singleton().body_set_collision_layer(body.get_rid(), layers);
        }
    };
}

impl Dimension for PhysicsBody3D {
    const BRAINS: &[&str] = &["EnemyBrain"];
    type View = ();

    server_methods!(PhysicsServer3D, physics_server_3d, CharacterBody3D, RigidBody3D);

    fn extent(body: &Gd<Self>, (): ()) -> Option<Extent> {
        Extent::of(&body.clone().upcast(), false)
    }

    fn centre(body: &Gd<Self>, extent: &Extent, (): ()) -> Vector3 {
        let Transform3D { basis, origin } = body.get_global_transform();
        let [x, y, z] = basis.to_cols().map(Vector3::normalized_or_zero);
        origin + Basis::from_cols(x, y, z) * extent.centre
    }
}

impl Dimension for PhysicsBody2D {
    const BRAINS: &[&str] = &["EnemyBrain2D", "EnemyBrainTopDown"];
    /// With `None`, it is seen from the side.
    type View = Option<Floor2D>;

    server_methods!(PhysicsServer2D, physics_server_2d, CharacterBody2D, RigidBody2D);

    fn extent(body: &Gd<Self>, view: Self::View) -> Option<Extent> {
        if let Some(floor) = view {
            return Extent::from_above(&body.clone().upcast(), floor, false);
        }
        let (place, owners) = (body.get_global_transform(), body.clone().get_shape_owners());
        let owners = owners.as_slice().iter().map(|&owner| owner as u32);
        let boxes =
            owners.filter(|&owner| !body.is_shape_owner_disabled(owner)).flat_map(|owner| {
                let place = place * body.shape_owner_get_transform(owner);
                (0..body.shape_owner_get_shape_count(owner)).filter_map(move |index| {
                    Some(place * body.shape_owner_get_shape(owner, index)?.get_rect())
                })
            });
        let bounds = boxes.reduce(Rect2::merge)?;
        Some(extent_2d(bounds.center() - place.origin, bounds.size))
    }

    fn centre(body: &Gd<Self>, extent: &Extent, view: Self::View) -> Vector3 {
        let origin = body.get_global_position();
        view.map_or(in_metres(origin), |floor| to_godot(floor.to_metres(origin))) + extent.centre
    }
}

/// The outline of a box in a 2D level.
pub fn outline_2d(centre: Vector2, size: Vector2) -> Outline {
    let extent = extent_2d(Vector2::ZERO, size);
    Outline { extent, origin: in_metres(centre), forward: Vector2::new(0.0, 1.0) }
}

fn extent_2d(centre: Vector2, size: Vector2) -> Extent {
    let size = Vector3::new(size.x, size.y, size.x) / PIXELS_PER_METRE;
    Extent { centre: in_metres(centre), size, is_round: true }
}

fn in_metres(point: Vector2) -> Vector3 {
    Vector3::new(point.x, -point.y, 0.0) / PIXELS_PER_METRE
}
