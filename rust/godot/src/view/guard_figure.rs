//! Mirrors a guard's picture about the middle of its body, so that it turns on the spot.

use godot::classes::{AnimatedSprite2D, Polygon2D, Sprite2D};
use godot::prelude::*;

use crate::scene::{alive, find_below};

pub struct GuardFigure {
    body: Gd<Node2D>,
    /// The middle of the body's shape, in the body's own space.
    middle: Vector2,
    node: Gd<Node2D>,
    /// A sprite is flipped and its `offset` moved. Any other node is scaled and its `position` moved.
    is_sprite: bool,
    shown: Option<Shown>,
}

#[derive(Clone, Copy)]
struct Shown {
    is_mirrored: bool,
    /// The x that it was given. Any other is the doing of a clip or of the game.
    x: f32,
    unmirrored_x: f32,
}

impl GuardFigure {
    /// `sprite`, or else the child of `body` that is or holds its first picture. `middle` is global.
    pub fn find(body: &Gd<Node2D>, sprite: Option<Gd<Node2D>>, middle: Vector2) -> Option<Self> {
        let picture = |node: &Gd<Node>| {
            (is_sprite(node) || node.is_dynamic_class_of::<Polygon2D>()).then_some(())
        };
        let shows =
            |child: &Gd<Node>| picture(child).or_else(|| find_below(child, picture)).is_some();
        let holder =
            || body.get_children().iter_shared().filter(shows).find_map(|it| it.try_cast().ok());
        let node = sprite.or_else(holder)?;
        Some(Self {
            body: body.clone(),
            middle: to_local(body.get_global_transform(), middle),
            is_sprite: is_sprite(&node.clone().upcast()),
            node,
            shown: None,
        })
    }

    /// Keeps what `previous` knows of the same node.
    pub fn carry_on_from(&mut self, previous: &Self) {
        if self.node.instance_id_unchecked() == previous.node.instance_id_unchecked() {
            self.shown = previous.shown;
        }
    }

    /// Has it seen mirrored or not, even on a body with a negative scale. `has_changed` says that a
    /// clip may have moved or resized it.
    pub fn show(&mut self, looks_mirrored: bool, has_changed: bool) -> Option<()> {
        self.body.is_instance_valid().then_some(())?;
        let is_body_mirrored = self.body.get_global_transform().a.x < 0.0;
        let is_mirrored = looks_mirrored != is_body_mirrored;
        let has_turned = self.shown.is_none_or(|shown| shown.is_mirrored != is_mirrored);
        if !(has_turned || is_mirrored && has_changed) {
            return Some(());
        }
        let mut node = alive(&self.node)?;
        let property = if self.is_sprite { "offset" } else { "position" };
        let place: Vector2 = node.get(property).try_to().ok()?;
        let unmirrored_x = match self.shown {
            Some(shown) if shown.x == place.x => shown.unmirrored_x,
            None if self.is_mirrored() => self.mirror(place.x)?,
            _ => place.x,
        };
        let x = if is_mirrored { self.mirror(unmirrored_x)? } else { unmirrored_x };
        self.shown = Some(Shown { is_mirrored, x, unmirrored_x });
        if !self.is_sprite {
            let scale = node.get_scale();
            let sign = if is_mirrored { -1.0 } else { 1.0 };
            node.set_scale(Vector2::new(scale.x.copysign(sign), scale.y));
        } else if has_turned {
            node.set("flip_h", &is_mirrored.to_variant());
        }
        if x != place.x {
            alive(&node)?.set(property, &Vector2::new(x, place.y).to_variant());
        }
        Some(())
    }

    fn is_mirrored(&self) -> bool {
        if self.is_sprite {
            self.node.get("flip_h").booleanize()
        } else {
            self.node.get_scale().x < 0.0
        }
    }

    /// The `offset` or `position` that puts it as far on the other side of the middle as `x` does.
    fn mirror(&self, x: f32) -> Option<f32> {
        let parent = self.node.get_parent()?.try_cast::<Node2D>().ok();
        let middle = match parent.filter(|parent| *parent != self.body) {
            Some(parent) => {
                to_local(parent.get_global_transform(), self.body.to_global(self.middle))
            }
            None => self.middle,
        };
        if !self.is_sprite {
            return Some(2.0 * middle.x - x);
        }
        let middle = (middle.x - self.node.get_position().x) / self.node.get_scale().x;
        let width = if self.node.get("centered").booleanize() { None } else { self.frame_width() };
        Some(if middle.is_finite() { 2.0 * middle - x - width.unwrap_or(0.0) } else { x })
    }

    fn frame_width(&self) -> Option<f32> {
        match_class! { self.node.clone(),
            sprite @ Sprite2D => Some(sprite.get_rect().size.x),
            sprite @ AnimatedSprite2D => {
                let clip = sprite.get_animation();
                let frames = sprite.get_sprite_frames().filter(|frames| frames.has_animation(&clip))?;
                Some(frames.get_frame_texture(&clip, sprite.get_frame())?.get_size().x)
            },
            _ => None,
        }
    }
}

fn is_sprite(node: &Gd<Node>) -> bool {
    node.is_dynamic_class_of::<Sprite2D>() || node.is_dynamic_class_of::<AnimatedSprite2D>()
}

/// A node that is scaled to nothing has all its points at its origin.
fn to_local(frame: Transform2D, point: Vector2) -> Vector2 {
    if frame.determinant().is_normal() { frame.affine_inverse() * point } else { Vector2::ZERO }
}
