//! What is read off the scene: boxes, the tile size and the camera's view.

use std::collections::HashMap;

use enemy_attacks_core::patrol::{Rect, View};
use godot::classes::{CanvasItem, CollisionPolygon2D, CollisionShape2D, TileMapLayer, Viewport};
use godot::prelude::*;

use super::to_core;
use crate::scene::{find_below, lineage};

/// Pixels in a tile where the level has no TileSet.
const DEFAULT_TILE: f64 = 64.0;

/// The box round a body's collision shape: an enabled one of its own, or else the first below it.
pub fn box_of(body: &Gd<Node2D>) -> Option<Rect> {
    let enabled = |child: Gd<Node>| shape_box(&child).filter(|&(_, disabled)| !disabled);
    let own = body.get_children().iter_shared().find_map(enabled);
    own.or_else(|| find_below(body, shape_box)).map(|(bounds, _)| bounds)
}

/// The box of a collision shape, and whether the shape is disabled.
fn shape_box(node: &Gd<Node>) -> Option<(Rect, bool)> {
    if let Ok(collider) = node.clone().try_cast::<CollisionShape2D>() {
        let local = collider.get_shape()?.get_rect();
        return Some((placed(local, collider.get_global_transform()), collider.is_disabled()));
    }
    let collider = node.clone().try_cast::<CollisionPolygon2D>().ok()?;
    let corners = collider.get_polygon();
    let first = Rect2::new(corners.get(0)?, Vector2::ZERO);
    let local = corners.as_slice().iter().fold(first, |rect, &corner| rect.expand(corner));
    Some((placed(local, collider.get_global_transform()), collider.is_disabled()))
}

fn placed(local: Rect2, transform: Transform2D) -> Rect {
    let (along_x, along_y) = (transform.a * local.size.x, transform.b * local.size.y);
    Rect::centred(to_core(transform * local.center()), to_core(along_x.abs() + along_y.abs()))
}

/// What the viewport's camera shows, if it has one.
pub fn view_of(viewport: &Gd<Viewport>) -> Option<View> {
    viewport.get_camera_2d()?;
    let to_screen = viewport.get_canvas_transform();
    let to_level = to_screen.determinant().is_normal().then(|| to_screen.affine_inverse())?;
    Some(View(placed(viewport.get_visible_rect(), to_level)))
}

/// The tile size that was found under each node, so that a level is searched once for all guards.
#[derive(Default)]
pub struct TileSizes(HashMap<InstanceId, Option<f64>>);

impl TileSizes {
    /// The tile width of the TileMapLayer or TileMap that shares the nearest ancestor with `body`.
    pub fn around(&mut self, body: &Gd<Node2D>) -> f64 {
        lineage(body.clone().upcast())
            .skip(1)
            .find_map(|node| *self.0.entry(node.instance_id()).or_insert_with(|| tile_size(&node)))
            .unwrap_or(DEFAULT_TILE)
    }
}

/// The node itself if it is a TileMapLayer, or the layers that the older TileMap hides in it.
pub fn tile_layers(node: &Gd<Node>) -> Vec<Gd<TileMapLayer>> {
    if !node.is_class("TileMap") {
        return node.clone().try_cast().into_iter().collect();
    }
    let children = node.get_children_ex().include_internal(true).done();
    children.iter_shared().filter_map(|child| child.try_cast().ok()).collect()
}

fn tile_size(root: &Gd<Node>) -> Option<f64> {
    let mut of_scenery = None;
    let mut of_ground = |node: &Gd<Node>| {
        let layer = tile_layers(node).into_iter().next()?;
        let tiles = layer.get_tile_set()?;
        let scale = layer.get_global_transform().a.length();
        let size = Some(f64::from(tiles.get_tile_size().x as f32 * scale)).filter(|it| *it > 0.0);
        of_scenery = of_scenery.or(size);
        size.filter(|_| tiles.get_physics_layers_count() > 0)
    };
    of_ground(root).or_else(|| find_below(root, of_ground)).or(of_scenery)
}

/// Adds `node` so that it is at `position` in the level by the time that its `_ready` runs.
pub fn add_at(mut parent: Gd<Node>, node: Gd<Node>, position: Vector2) {
    if let Ok(mut node) = node.clone().try_cast::<Node2D>() {
        let frame = parent.clone().try_cast::<CanvasItem>().map(|it| it.get_global_transform());
        let frame =
            frame.ok().filter(|it| it.determinant().is_normal()).unwrap_or(Transform2D::IDENTITY);
        node.set_position(frame.affine_inverse() * position);
    }
    parent.add_child(&node);
}
