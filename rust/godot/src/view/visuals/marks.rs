//! The ground that an attack threatens, as an ArcHitArea shows it.

use enemy_attacks_core::{Mark, Shape};
use glam::{DVec2, Vec3Swizzles};
use godot::classes::mesh::PrimitiveType;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ImmediateMesh, RenderingServer, StandardMaterial3D};
use godot::prelude::*;

use super::ground::{FloorFinder, Ground};
use super::outline::Outline;
use super::{ABOVE_THE_FLOOR, glow};
use crate::convert::to_godot;

const RIM_SEGMENTS: u32 = 48;
/// Metres across a mark's border, which lies inside it.
pub const BORDER: f64 = 0.06;
/// A mark of more square metres is filled more faintly, so that it does not hide the level.
const LARGE: f64 = 20.0;

/// Metres that it lies higher on uneven ground, since it cuts the corner between two heights.
const OVER_A_CREST: f32 = 0.04;

/// Marks drawn on the ground. They are no nodes, so a game's scene gains no children.
#[derive(Default)]
pub struct MarkView(Vec<Drawing>);

struct Drawing {
    instance: Rid,
    mesh: Gd<ImmediateMesh>,
    material: Gd<StandardMaterial3D>,
    /// Its shape and colour, and on uneven ground its mark too.
    drawn: Option<(Shape, Color, Option<Mark>)>,
    ground: Option<Ground>,
}

impl MarkView {
    /// Draws in the world of `node`, which is in the tree.
    pub fn show(
        &mut self,
        node: &Node3D,
        marks: &[Mark],
        (mask, floor): (u32, FloorFinder),
        color_of: impl Fn(&Mark) -> Color,
    ) {
        let Some(world) = node.get_world_3d() else { return };
        let mut server = RenderingServer::singleton();
        let mut used = 0;
        for (place, mark) in marks.iter().enumerate() {
            if marks[..place].iter().any(|earlier| covers_the_same(earlier, mark)) {
                continue;
            }
            if used == self.0.len() {
                self.0.push(Drawing::new(world.get_scenario()));
            }
            let drawing = &mut self.0[used];
            let known = drawing.ground.take().filter(|ground| ground.serves(mark));
            let mut ground = known.unwrap_or_else(|| Ground::under(mark, mask, floor));
            let look = (mark.shape, color_of(mark), (!ground.is_level()).then_some(*mark));
            if drawing.drawn.replace(look) != Some(look) {
                drawing.rebuild(mark, look.1, &mut ground, floor);
            }
            drawing.ground = Some(ground);
            server.instance_set_transform(drawing.instance, place_of(mark));
            server.instance_set_visible(drawing.instance, true);
            used += 1;
        }
        self.hide_from(used);
    }

    pub fn hide(&mut self) {
        self.hide_from(0);
    }

    fn hide_from(&mut self, first: usize) {
        for drawing in &mut self.0[first..] {
            drawing.ground = None;
            RenderingServer::singleton().instance_set_visible(drawing.instance, false);
        }
    }
}

/// A second hit on the same ground would only tint the first.
pub fn covers_the_same(a: &Mark, b: &Mark) -> bool {
    (a.shape, a.apex, a.facing) == (b.shape, b.apex, b.facing) && (a.is_hot || !b.is_hot)
}

/// What the alpha of a mark's inside is multiplied by.
pub fn faintness(outline: &Outline) -> f32 {
    (LARGE / outline.area()).sqrt().clamp(0.35, 1.0) as f32
}

/// Takes +Z to the facing, and up its slope.
fn place_of(mark: &Mark) -> Transform3D {
    let (x, z) = (mark.facing.x as f32, mark.facing.y as f32);
    let basis = Basis::from_cols(
        Vector3::new(z, 0.0, -x),
        Vector3::UP,
        Vector3::new(x, mark.slope as f32, z),
    );
    Transform3D::new(basis, to_godot(mark.apex) + Vector3::UP * ABOVE_THE_FLOOR)
}

impl Drawing {
    fn new(scenario: Rid) -> Self {
        let (mesh, mut server) = (ImmediateMesh::new_gd(), RenderingServer::singleton());
        let instance = server.instance_create2(mesh.get_rid(), scenario);
        server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
        Self { instance, mesh, material: glow(), drawn: None, ground: None }
    }

    fn rebuild(&mut self, mark: &Mark, color: Color, ground: &mut Ground, floor: FloorFinder) {
        let (outline, inside) = if ground.is_level() {
            let outline = Outline::of(mark.shape, DVec2::Y, RIM_SEGMENTS);
            let inside = outline.inside();
            (outline, inside)
        } else {
            let outline =
                Outline::of(mark.shape, DVec2::Y, RIM_SEGMENTS / 2).divided(ground.spacing());
            let inside = outline
                .inside_in_rings((mark.shape.reach() / ground.spacing()).ceil().max(1.0) as u32);
            (outline, inside)
        };
        let mut rise = |corner: DVec2| {
            if ground.is_level() {
                return 0.0;
            }
            let offset = mark.facing * corner.y - mark.facing.perp() * corner.x;
            let point = mark.point(offset);
            let rise = (ground.height_at(point.xz(), floor) - point.y) as f32 + OVER_A_CREST;
            // A shot's way up to a ledge is of more use than the floor below that.
            if mark.slope == 0.0 { rise } else { rise.max(0.0) }
        };
        let faintness = faintness(&outline);
        let mesh = &mut self.mesh;
        mesh.clear_surfaces();
        mesh.surface_begin_ex(PrimitiveType::TRIANGLES).material(&self.material).done();
        for (corners, alpha) in
            [(inside, color.a * faintness), (outline.border(BORDER), (color.a * 3.0).min(1.0))]
        {
            mesh.surface_set_color(color.with_alpha(alpha));
            for corner in corners {
                mesh.surface_add_vertex(Vector3::new(
                    corner.x as f32,
                    rise(corner),
                    corner.y as f32,
                ));
            }
        }
        mesh.surface_end();
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}
