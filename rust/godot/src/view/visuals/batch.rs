use std::rc::Rc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{Material, Mesh, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;

use super::glow;
use crate::scene;
use crate::view::between_ticks;

/// Twelve of a transform and four of a colour.
const FLOATS: usize = 16;

/// Any number of copies of one mesh, in one draw call.
#[derive(Default)]
pub struct Batch {
    node: Option<Gd<MultiMeshInstance3D>>,
    buffer: Vec<f32>,
    /// For each copy, the way back to where it was a tick ago.
    trails: Vec<Vector3>,
    shown: usize,
    /// Replaced by each drawing, which ends the sliding of the last.
    drawing: Rc<()>,
}

impl Batch {
    pub fn push(&mut self, transform: Transform3D, color: Color) {
        self.push_moving(transform, color, Vector3::ZERO);
    }

    /// For a copy that was `trail` away from here a tick ago.
    pub fn push_moving(&mut self, transform: Transform3D, color: Color, trail: Vector3) {
        self.trails.push(trail);
        for (row, origin) in transform.basis.rows.iter().zip(transform.origin.to_array()) {
            self.buffer.extend([row.x, row.y, row.z, origin]);
        }
        self.buffer.extend([color.r, color.g, color.b, color.a]);
    }

    /// For a copy whose shader reads `style`. Either all of a batch have one, or none.
    pub fn push_styled(&mut self, transform: Transform3D, color: Color, style: [f32; 4]) {
        self.push(transform, color);
        self.buffer.extend(style);
    }

    /// Shows what has been pushed since the last call, under `parent`.
    pub fn draw(&mut self, parent: &mut Gd<Node>, name: &str, mesh: impl FnOnce() -> Gd<Mesh>) {
        self.draw_with(parent, name, mesh, || glow().upcast());
    }

    pub fn draw_with(
        &mut self,
        parent: &mut Gd<Node>,
        name: &str,
        mesh: impl FnOnce() -> Gd<Mesh>,
        material: impl FnOnce() -> Gd<Material>,
    ) {
        let count = self.trails.len();
        if std::mem::replace(&mut self.shown, count) == 0 && count == 0 {
            return;
        }
        self.drawing = Rc::default();
        let node = self.node.as_ref().and_then(scene::alive);
        if node.is_none() && count == 0 {
            return;
        }
        let is_styled = self.buffer.len() > count * FLOATS;
        let node = node.unwrap_or_else(|| new_node(parent, name, mesh(), material(), is_styled));
        if let Some(mut copies) = node.get_multimesh() {
            let floats = FLOATS + if copies.is_using_custom_data() { 4 } else { 0 };
            // It only ever grows, so a busy fight reuses its memory.
            let capacity = count.next_power_of_two().max(copies.get_instance_count() as usize);
            if capacity != copies.get_instance_count() as usize {
                copies.set_instance_count(capacity as i32);
            }
            self.buffer.resize(capacity * floats, 0.0);
            copies.set_buffer(&PackedFloat32Array::from(self.buffer.as_slice()));
            copies.set_visible_instance_count(count as i32);
            if between_ticks::tick().is_some() && self.trails.iter().any(|&it| it != Vector3::ZERO)
            {
                self.slide_between_ticks(copies.instance_id());
            }
        }
        self.node = Some(node);
        self.buffer.clear();
        self.trails.clear();
    }

    /// The copies lag a tick, as the nodes that the engine smooths do, so none pokes through a wall.
    fn slide_between_ticks(&self, copies: InstanceId) {
        let (buffer, trails) = (self.buffer.clone(), self.trails.clone());
        let drawing = Rc::downgrade(&self.drawing);
        between_ticks::on_each_frame(move |share| {
            let copies = drawing.upgrade().and_then(|_| scene::from_id::<MultiMesh>(Some(copies)));
            let Some(mut copies) = copies else { return };
            let mut moved = PackedFloat32Array::from(buffer.as_slice());
            for (copy, trail) in moved.as_mut_slice().chunks_exact_mut(FLOATS).zip(&trails) {
                for (row, back) in copy.chunks_exact_mut(4).zip(trail.to_array()) {
                    row[3] += back * (1.0 - share as f32);
                }
            }
            copies.set_buffer(&moved);
        });
    }
}

fn new_node(
    parent: &mut Gd<Node>,
    name: &str,
    mesh: Gd<Mesh>,
    material: Gd<Material>,
    is_styled: bool,
) -> Gd<MultiMeshInstance3D> {
    let mut copies = MultiMesh::new_gd();
    copies.set_transform_format(TransformFormat::TRANSFORM_3D);
    copies.set_use_colors(true);
    copies.set_use_custom_data(is_styled);
    copies.set_mesh(&mesh);
    let mut node = MultiMeshInstance3D::new_alloc();
    node.set_name(name);
    node.set_multimesh(&copies);
    node.set_material_override(&material);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    // A slot holds another shot from one tick to the next.
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    parent.add_child(&node);
    node
}
