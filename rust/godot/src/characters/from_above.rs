//! The room that a 2D body takes in a level that is seen from above.

use godot::classes::{CollisionObject2D, ConvexPolygonShape2D, RectangleShape2D};
use godot::prelude::*;

use super::Extent;
use crate::convert::to_godot;
use crate::space::Floor2D;

/// Metres. All are as tall, so that none is ever over another.
const HEIGHT: f32 = 1.8;

impl Extent {
    /// Of the shapes that are enabled, or of those that are not. It is along the world's axes.
    pub fn from_above(
        body: &Gd<CollisionObject2D>,
        floor: Floor2D,
        of_disabled: bool,
    ) -> Option<Self> {
        let place =
            if body.is_inside_tree() { body.get_global_transform() } else { body.get_transform() };
        let (turn, owners) =
            (Transform2D { origin: Vector2::ZERO, ..place }, body.clone().get_shape_owners());
        let owners = owners.as_slice().iter().map(|&owner| owner as u32);
        let shapes = owners.filter(|&it| body.is_shape_owner_disabled(it) == of_disabled).flat_map(
            |owner| {
                let place = turn * body.shape_owner_get_transform(owner);
                (0..body.shape_owner_get_shape_count(owner)).filter_map(move |index| {
                    Some((body.shape_owner_get_shape(owner, index)?, place))
                })
            },
        );
        let boxes = shapes.map(|(shape, place)| {
            let has_corners = shape.is_dynamic_class_of::<RectangleShape2D>()
                || shape.is_dynamic_class_of::<ConvexPolygonShape2D>();
            let own = shape.get_rect();
            if has_corners {
                return (place * own, false);
            }
            // The box round a turned circle is no larger for the turn.
            let radius = own.size.x.min(own.size.y) / 2.0;
            ((place * own.grow(-radius)).grow(radius * place.a.length()), true)
        });
        let (bounds, is_round) = boxes.reduce(|a, b| (a.0.merge(b.0), false))?;
        let [centre, size] = [bounds.center(), bounds.size].map(|it| to_godot(floor.to_metres(it)));
        let (centre, size) = (Vector3 { y: HEIGHT / 2.0, ..centre }, Vector3 { y: HEIGHT, ..size });
        (centre.is_finite() && size.is_finite()).then_some(Self { centre, size, is_round })
    }

    /// As [`of_any`](Self::of_any), for any node.
    pub fn of_any_from_above(node: &Gd<Node>, floor: Floor2D) -> Option<Self> {
        let body = node.clone().try_cast().ok()?;
        Self::from_above(&body, floor, false).or_else(|| Self::from_above(&body, floor, true))
    }

    /// From the body's origin to the middle of the ground that it covers.
    pub fn level_offset(&self) -> Vector3 {
        Vector3 { y: 0.0, ..self.centre }
    }
}
