//! Draws boxes, probes and plain shots.

use enemy_attacks_core::patrol::{Outline, Rect};
use glam::DVec2;
use godot::classes::node::InternalMode;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

use crate::convert::{to_core_2d as to_core, to_godot_2d as to_godot};
use crate::scene;

const SIGHT: Color = Color::from_rgb(1.0, 0.85, 0.2);
const HEARING: Color = Color::from_rgb(0.3, 0.75, 1.0);
pub const HARM: Color = Color::from_rgb(1.0, 0.2, 0.2);
const PROBE: Color = Color::from_rgb(0.3, 1.0, 0.45);
/// How much of a box's colour fills it.
const FAINT: f32 = 0.12;
const STRONG: f32 = 0.35;

/// One shape, in the level's pixels from the sketch's origin.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Box { rect: Rect2, color: Color, fill: f32 },
    Line { ends: [Vector2; 2], color: Color },
    Disc { centre: Vector2, radius: f32, color: Color },
}

/// A brain is no Node2D. This hidden child of its body draws for it, and tells it when the body is
/// moved in its sleep.
#[derive(GodotClass)]
#[class(init, tool, internal, base = Node2D, rename = EnemyAttacksSketch2D)]
pub struct Sketch {
    base: Base<Node2D>,
    marks: Vec<Mark>,
    on_move: Option<Box<dyn FnOnce()>>,
}

#[godot_api]
impl INode2D for Sketch {
    fn draw(&mut self) {
        let mut canvas = self.base().clone();
        let place = canvas.get_global_transform();
        if self.marks.is_empty() || !place.determinant().is_normal() {
            return;
        }
        let upright = Transform2D { origin: Vector2::ZERO, ..place }.affine_inverse();
        canvas.draw_set_transform_matrix(upright);
        for &mark in &self.marks {
            match mark {
                Mark::Box { rect, color, fill } => {
                    canvas.draw_rect(rect, color.with_alpha(fill));
                    canvas.draw_rect_ex(rect, color).filled(false).done();
                }
                Mark::Line { ends: [from, to], color } => {
                    canvas.draw_line_ex(from, to, color).width(1.0).done();
                }
                Mark::Disc { centre, radius, color } => canvas.draw_circle(centre, radius, color),
            }
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::TRANSFORM_CHANGED
            && let Some(on_move) = self.on_move.take()
        {
            self.base_mut().set_notify_transform(false);
            on_move();
        }
    }
}

impl Sketch {
    pub fn set_marks(&mut self, marks: Vec<Mark>) {
        if self.marks != marks {
            self.marks = marks;
            self.base_mut().queue_redraw();
        }
    }

    pub fn set_outline(&mut self, outline: &Outline) {
        let origin = to_core(self.base().get_global_position());
        let point = |point: DVec2| to_godot(point - origin);
        let boxed = |it: Rect, color, fill| Mark::Box {
            rect: Rect2::new(point(it.min), to_godot(it.size())),
            color,
            fill,
        };
        let line = |ends: [DVec2; 2], color| Mark::Line { ends: ends.map(point), color };
        let post = |x| [outline.body.min.with_x(x), outline.body.max.with_x(x)];
        let hit_box = |&(it, live): &(Rect, bool)| boxed(it, HARM, if live { STRONG } else { 0.0 });

        let mut marks = vec![boxed(outline.sight, SIGHT, FAINT)];
        marks.extend(outline.hearing.map(|it| boxed(it, HEARING, FAINT)));
        marks.extend(outline.hit_boxes.iter().map(hit_box));
        marks.extend(outline.probes.map(|ends| line(ends, PROBE)));
        marks.extend(outline.beat.into_iter().flatten().map(|x| line(post(x), Color::WHITE)));
        self.set_marks(marks);
    }

    /// Calls `on_move` when the body next moves.
    pub fn watch(&mut self, on_move: impl FnOnce() + 'static) {
        self.on_move = Some(Box::new(on_move));
        self.set_marks(Vec::new());
        self.base_mut().set_notify_transform(true);
        // Godot reports a move only if the transform has been read since the last one.
        self.base().get_global_transform();
    }
}

/// Owns a [`Sketch`], which goes when this does.
pub struct OwnedSketch(Gd<Sketch>);

impl OwnedSketch {
    /// Adds a hidden sketch to `parent`, once `prepare` has set it up. That may run scripts.
    pub fn under(mut parent: Gd<Node>, prepare: impl FnOnce(&mut Gd<Sketch>)) -> Self {
        let mut sketch = Sketch::new_alloc();
        prepare(&mut sketch);
        parent.add_child_ex(&sketch).internal(InternalMode::BACK).done();
        Self(sketch)
    }

    /// One that is drawn over a guard's `body`.
    pub fn over(body: Gd<Node>) -> Self {
        Self::under(body, |sketch| sketch.set_z_index(1))
    }

    /// The node, unless it has been freed.
    pub fn get(&self) -> Option<Gd<Sketch>> {
        scene::alive(&self.0)
    }
}

impl Drop for OwnedSketch {
    fn drop(&mut self) {
        self.get().iter_mut().for_each(|sketch| sketch.queue_free());
    }
}
