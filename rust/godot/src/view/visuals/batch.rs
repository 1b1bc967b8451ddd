use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{Mesh, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;

use super::glow;
use crate::scene;

/// Twelve of a transform and four of a colour.
const FLOATS: usize = 16;

/// Any number of copies of one mesh, in one draw call.
#[derive(Default)]
pub struct Batch {
    node: Option<Gd<MultiMeshInstance3D>>,
    buffer: Vec<f32>,
    shown: usize,
}

impl Batch {
    pub fn push(&mut self, transform: Transform3D, color: Color) {
        for (row, origin) in transform.basis.rows.iter().zip(transform.origin.to_array()) {
            self.buffer.extend([row.x, row.y, row.z, origin]);
        }
        self.buffer.extend([color.r, color.g, color.b, color.a]);
    }

    /// Shows what has been pushed since the last call, under `parent`.
    pub fn draw(&mut self, parent: &mut Gd<Node>, name: &str, mesh: impl FnOnce() -> Gd<Mesh>) {
        let count = self.buffer.len() / FLOATS;
        if std::mem::replace(&mut self.shown, count) == 0 && count == 0 {
            return;
        }
        let node = self
            .node
            .as_ref()
            .and_then(scene::alive)
            .unwrap_or_else(|| new_node(parent, name, mesh()));
        if let Some(mut copies) = node.get_multimesh() {
            // It only ever grows, so a busy fight reuses its memory.
            let capacity = count.next_power_of_two().max(copies.get_instance_count() as usize);
            if capacity != copies.get_instance_count() as usize {
                copies.set_instance_count(capacity as i32);
            }
            self.buffer.resize(capacity * FLOATS, 0.0);
            copies.set_buffer(&PackedFloat32Array::from(self.buffer.as_slice()));
            copies.set_visible_instance_count(count as i32);
        }
        self.node = Some(node);
        self.buffer.clear();
    }
}

fn new_node(parent: &mut Gd<Node>, name: &str, mesh: Gd<Mesh>) -> Gd<MultiMeshInstance3D> {
    let mut copies = MultiMesh::new_gd();
    copies.set_transform_format(TransformFormat::TRANSFORM_3D);
    copies.set_use_colors(true);
    copies.set_mesh(&mesh);
    let mut node = MultiMeshInstance3D::new_alloc();
    node.set_name(name);
    node.set_multimesh(&copies);
    node.set_material_override(&glow());
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    // A slot holds another shot from one tick to the next.
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    parent.add_child(&node);
    node
}
