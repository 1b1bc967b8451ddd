//! What is done to an enemy's picture beyond its clips: it is flipped, turned, lifted and buried.

use godot::classes::{Polygon2D, Sprite2D};
use godot::prelude::*;

use crate::scene::{self, alive};
use crate::view::guard_figure::GuardFigure;

/// One that is this many metres below the floor is out of sight.
const BURIED: f32 = 0.3;

pub struct Picture {
    is_mirrored: bool,
    is_buried: bool,
    lift: Option<Lift>,
    node: Gd<Node2D>,
    figure: Option<GuardFigure>,
}

#[derive(Clone, Copy)]
struct Lift {
    /// The y that it was given. Any other is the doing of a clip or of the game.
    y: f32,
    grounded_y: f32,
}

impl Picture {
    /// `sprite`, or else the first child of `body` that is or holds a picture, and is no shadow.
    pub fn find(body: &Gd<Node2D>, sprite: Option<Gd<Node2D>>, middle: Vector2) -> Option<Self> {
        let picture = |node: &Gd<Node>| {
            (node.is_dynamic_class_of::<Sprite2D>() || node.is_dynamic_class_of::<Polygon2D>())
                .then_some(())
        };
        let shows = |child: &Gd<Node2D>| {
            !child.get_name().to_string().to_lowercase().contains("shadow")
                && picture(&child.clone().upcast())
                    .or_else(|| scene::find_below(child, picture))
                    .is_some()
        };
        let node = sprite.or_else(|| scene::children(body).into_iter().find(shows))?;
        let figure =
            GuardFigure::find(body, Some(node.clone()), body.get_global_position() + middle);
        Some(Self { is_mirrored: false, is_buried: false, lift: None, node, figure })
    }

    /// Takes over what `previous` has done to the same node.
    pub fn carry_on_from(&mut self, previous: &mut Self) {
        if self.node.instance_id_unchecked() == previous.node.instance_id_unchecked() {
            (self.is_mirrored, self.lift) = (previous.is_mirrored, previous.lift.take());
            self.is_buried = std::mem::take(&mut previous.is_buried);
            self.figure
                .iter_mut()
                .zip(&previous.figure)
                .for_each(|(new, old)| new.carry_on_from(old));
        }
    }

    pub fn is_mirrored(&self) -> bool {
        self.is_mirrored
    }

    /// `has_changed` says that a clip may have moved or resized it.
    pub fn mirror(&mut self, is_mirrored: bool, has_changed: bool) {
        let has_turned = std::mem::replace(&mut self.is_mirrored, is_mirrored) != is_mirrored;
        if has_turned || (is_mirrored && has_changed) {
            self.figure.iter_mut().for_each(|figure| _ = figure.show(is_mirrored, has_changed));
        }
    }

    pub fn rotate(&mut self, radians: f32) {
        alive(&self.node).iter_mut().for_each(|node| node.set_global_rotation(radians));
    }

    /// Each of the `metres` is so many `pixels` up the screen. The body stays, and so sorts by Y.
    pub fn lift(&mut self, metres: f32, pixels: f32) {
        let (is_buried, rise) = (metres < -BURIED, metres.max(0.0) * pixels);
        if std::mem::replace(&mut self.is_buried, is_buried) != is_buried {
            alive(&self.node).iter_mut().for_each(|node| node.set_visible(!is_buried));
        }
        if (rise == 0.0 && self.lift.is_none()) || !self.node.is_instance_valid() {
            return;
        }
        let Vector2 { x, y } = self.node.get_position();
        let grounded_y = self.lift.filter(|it| it.y == y).map_or(y, |it| it.grounded_y);
        let parent = self.node.get_parent().and_then(|parent| parent.try_cast::<Node2D>().ok());
        let scale = parent.map_or(1.0, |parent| parent.get_global_scale().y.abs().max(1e-3));
        let y = grounded_y - rise / scale;
        self.lift = (rise != 0.0).then_some(Lift { y, grounded_y });
        self.node.set_position(Vector2::new(x, y));
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.lift(0.0, 0.0);
    }
}
