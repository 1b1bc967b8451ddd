use enemy_attacks_core::HitArc;
use enemy_attacks_core::enemy::Footprint;
use glam::DVec2;
use godot::classes::mesh::PrimitiveType;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ImmediateMesh, RenderingServer, StandardMaterial3D};
use godot::prelude::*;

use super::{ABOVE_THE_FLOOR, aimed_along, glow};
use crate::convert::to_godot;

const RIM_SEGMENTS: u32 = 32;

/// A footprint drawn on the ground. It is no node, so a game's scene gains no children.
#[derive(Default)]
pub struct FootprintView(Option<Drawing>);

struct Drawing {
    instance: Rid,
    mesh: Gd<ImmediateMesh>,
    material: Gd<StandardMaterial3D>,
    drawn: Option<(HitArc, f64, Color)>,
}

impl FootprintView {
    /// Draws in the world of `node`, which is in the tree.
    pub fn show(&mut self, node: &Node3D, footprint: Footprint, color: Color) {
        let Some(world) = node.get_world_3d() else { return };
        let mut server = RenderingServer::singleton();
        let drawing = self.0.get_or_insert_with(|| {
            let mesh = ImmediateMesh::new_gd();
            let instance = server.instance_create2(mesh.get_rid(), world.get_scenario());
            server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
            Drawing { instance, mesh, material: glow(), drawn: None }
        });
        let shape = (footprint.arc, footprint.length, color);
        if drawing.drawn.replace(shape) != Some(shape) {
            drawing.rebuild(footprint, color);
        }
        let heading = Vector3::new(footprint.facing.x as f32, 0.0, footprint.facing.y as f32);
        let origin = to_godot(footprint.apex) + Vector3::UP * ABOVE_THE_FLOOR;
        server.instance_set_transform(
            drawing.instance,
            Transform3D::new(aimed_along(heading), origin),
        );
        server.instance_set_visible(drawing.instance, true);
    }

    pub fn hide(&mut self) {
        if let Some(drawing) = &self.0 {
            RenderingServer::singleton().instance_set_visible(drawing.instance, false);
        }
    }
}

impl Drawing {
    fn rebuild(&mut self, footprint: Footprint, color: Color) {
        let outline = Footprint { facing: DVec2::Y, ..footprint }.outline(RIM_SEGMENTS);
        let on_ground = |point: &DVec2| Vector3::new(point.x as f32, 0.0, point.y as f32);
        let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
        let mesh = &mut self.mesh;
        mesh.clear_surfaces();
        mesh.surface_begin_ex(PrimitiveType::TRIANGLES).material(&self.material).done();
        mesh.surface_set_color(color);
        // Every point of the outline can be seen from the apex.
        for corner in edges().flat_map(|(a, b)| [Vector3::ZERO, on_ground(a), on_ground(b)]) {
            mesh.surface_add_vertex(corner);
        }
        mesh.surface_end();
        mesh.surface_begin_ex(PrimitiveType::LINES).material(&self.material).done();
        mesh.surface_set_color(color.with_alpha((color.a * 3.0).min(1.0)));
        for end in edges().flat_map(|(a, b)| [a, b]) {
            mesh.surface_add_vertex(on_ground(end));
        }
        mesh.surface_end();
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}
