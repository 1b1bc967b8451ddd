//! Words in the world, which face the camera and keep their size on the screen.

use glam::DVec3;
use godot::classes::Label3D;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::label_3d::DrawFlags;
use godot::prelude::*;

use crate::convert::to_godot;
use crate::scene;

/// Letters are this share of the view's height, in a camera of any field of view.
const HEIGHT: f32 = 0.026;
const FONT_SIZE: i32 = 32;
const LINE_HEIGHT: f32 = 40.0;
const USUAL_FIELD_OF_VIEW: f32 = 60.0;

#[derive(Default)]
pub struct Captions {
    labels: Vec<Gd<Label3D>>,
    wanted: Vec<Caption>,
}

struct Caption {
    place: DVec3,
    line: usize,
    text: String,
    color: Color,
}

impl Captions {
    /// `line` counts lines of text up from `place`.
    pub fn add(&mut self, place: DVec3, line: usize, text: String, color: Color) {
        self.wanted.push(Caption { place, line, text, color });
    }

    /// Shows what has been added since the last call.
    pub fn show(&mut self, parent: &mut Gd<Node3D>) {
        self.labels.retain(|label| scene::alive(label).is_some());
        while self.labels.len() < self.wanted.len() {
            self.labels.push(new_label(parent));
        }
        let camera = parent.get_viewport().and_then(|viewport| viewport.get_camera_3d());
        let field_of_view = camera.map_or(USUAL_FIELD_OF_VIEW, |camera| camera.get_fov());
        let view_height = 2.0 * (field_of_view / 2.0).to_radians().tan();
        let mut wanted = self.wanted.drain(..);
        for label in &mut self.labels {
            let caption = wanted.next();
            label.set_visible(caption.is_some());
            if let Some(Caption { place, line, text, color }) = caption {
                label.set_position(to_godot(place));
                label.set_offset(Vector2::new(0.0, line as f32 * LINE_HEIGHT));
                label.set_pixel_size(HEIGHT * view_height / FONT_SIZE as f32);
                label.set_text(&text);
                label.set_modulate(color.lightened(0.3));
            }
        }
    }
}

fn new_label(parent: &mut Gd<Node3D>) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    label.set_font_size(FONT_SIZE);
    label.set_outline_size(10);
    label.set_outline_modulate(Color::from_rgba(0.03, 0.04, 0.07, 0.9));
    label.set_render_priority(4);
    label.set_outline_render_priority(3);
    parent.add_child(&label);
    label
}
