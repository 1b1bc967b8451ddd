//! A MultiMesh whose buffer is written in place, under a node of its own, in the world's coordinates.

use enemy_attacks_core::horde::{FLOATS_2D, FLOATS_3D};
use glam::Vec3;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{
    Material, Mesh, MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D, RenderingServer, Texture2D,
};
use godot::prelude::*;

use crate::scene;

/// Pixels from the origin within which a 2D horde is never culled.
const EVERYWHERE: f32 = 1e7;

/// The floats of a 3D copy that has [`Extra::WhiteAndCustom`].
pub const WITH_WHITE: usize = FLOATS_3D + 4;

/// What follows each transform, in fours.
#[derive(PartialEq)]
pub enum Extra {
    Color,
    Custom,
    /// The Compatibility renderer multiplies a mesh's vertex colours by a copy's, even if it has none.
    WhiteAndCustom,
}

pub struct Copies {
    node: Gd<Node>,
    multimesh: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
    /// Of one copy.
    pub floats: usize,
    shown: usize,
    /// Metres that a copy reaches from its origin.
    pub reach: f32,
}

impl Copies {
    pub fn spatial(mesh: &Gd<Mesh>, material: Option<Gd<Material>>, extra: Extra) -> Self {
        let multimesh = multimesh(mesh, TransformFormat::TRANSFORM_3D, &extra);
        let mut node = MultiMeshInstance3D::new_alloc();
        node.set_multimesh(&multimesh);
        node.set_material_override(material.as_ref());
        node.set_as_top_level(true);
        if extra == Extra::Color {
            node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        }
        let floats = if extra == Extra::WhiteAndCustom { WITH_WHITE } else { FLOATS_3D };
        Self::new(node.upcast(), multimesh, floats)
    }

    pub fn flat(
        mesh: &Gd<Mesh>,
        skin: Option<(Gd<Texture2D>, Gd<Material>)>,
        extra: Extra,
    ) -> Self {
        let mut multimesh = multimesh(mesh, TransformFormat::TRANSFORM_2D, &extra);
        // Godot would work the bounds out for each buffer, and yet cull by the first.
        let corner = Vector3::splat(EVERYWHERE);
        multimesh.set_custom_aabb(Aabb::new(-corner, corner * 2.0));
        let mut node = MultiMeshInstance2D::new_alloc();
        node.set_multimesh(&multimesh);
        let corner = Vector2::splat(EVERYWHERE);
        RenderingServer::singleton()
            .canvas_item_set_custom_rect_ex(node.get_canvas_item(), true)
            .rect(Rect2::new(-corner, corner * 2.0))
            .done();
        if let Some((texture, material)) = skin {
            node.set_texture(&texture);
            node.set_material(&material);
        }
        Self::new(node.upcast(), multimesh, FLOATS_2D)
    }

    /// Adding it runs scripts.
    pub fn keep_under(&self, mut parent: Gd<Node>, name: &str) {
        let Some(mut node) = scene::alive(&self.node) else { return };
        // A 2D node that was top level would leave its place in the order of drawing.
        if let (Ok(mut own), Ok(parent)) =
            (node.clone().try_cast::<Node2D>(), parent.clone().try_cast::<Node2D>())
        {
            let frame = parent.is_inside_tree().then(|| parent.get_global_transform());
            let frame = frame.filter(|it| it.determinant().is_normal());
            frame.into_iter().for_each(|frame| own.set_transform(frame.affine_inverse()));
        }
        if node.get_parent().is_none() {
            node.set_name(name);
            parent.add_child_ex(&node).internal(InternalMode::FRONT).done();
        }
    }

    pub fn remove(self) {
        scene::alive(&self.node).into_iter().for_each(|mut node| node.queue_free());
    }

    /// Shows `count` copies. In 3D, `fill` returns the least and the greatest of their origins.
    pub fn write(&mut self, count: usize, fill: impl FnOnce(&mut [f32]) -> Option<[Vec3; 2]>) {
        if count > 0 {
            // The whole buffer goes to the renderer each time, so it has little to spare.
            let room = self.buffer.len() / self.floats;
            if room < count || room > 2 * count + 256 {
                let room = count + count / 16 + 64;
                self.multimesh.set_visible_instance_count(0);
                self.multimesh.set_instance_count(room as i32);
                self.buffer.resize(room * self.floats);
                self.buffer.fill(1.0);
                self.shown = 0;
            }
            if let Some([low, high]) = fill(self.buffer.as_mut_slice()) {
                let [low, size] = [low - self.reach, high - low + 2.0 * self.reach];
                let [low, size] = [low, size].map(|it| Vector3::from_array(it.into()));
                self.multimesh.set_custom_aabb(Aabb::new(low, size));
            }
            self.multimesh.set_buffer(&self.buffer);
        }
        if std::mem::replace(&mut self.shown, count) != count {
            self.multimesh.set_visible_instance_count(count as i32);
        }
    }

    fn new(mut node: Gd<Node>, multimesh: Gd<MultiMesh>, floats: usize) -> Self {
        // A place in the buffer holds another member from one tick to the next.
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        Self { node, multimesh, buffer: PackedFloat32Array::new(), floats, shown: 0, reach: 0.0 }
    }
}

impl Drop for Copies {
    /// Its horde may have been freed before it was added.
    fn drop(&mut self) {
        let orphan = scene::alive(&self.node).filter(|node| node.get_parent().is_none());
        orphan.into_iter().for_each(|mut node| node.queue_free());
    }
}

fn multimesh(mesh: &Gd<Mesh>, format: TransformFormat, extra: &Extra) -> Gd<MultiMesh> {
    let mut multimesh = MultiMesh::new_gd();
    multimesh.set_transform_format(format);
    multimesh.set_use_colors(*extra != Extra::Custom);
    multimesh.set_use_custom_data(*extra != Extra::Color);
    multimesh.set_mesh(mesh);
    multimesh
}
