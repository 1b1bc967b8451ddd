//! Where in a 2D level's order of drawing our own canvas items go.

use godot::classes::{
    CanvasItem, CanvasLayer, CharacterBody2D, CollisionObject2D, Control, Polygon2D,
    RenderingServer, Sprite2D, TileMapLayer, World2D,
};
use godot::prelude::*;

use super::paint::Paint;
use crate::scene;
use crate::space::Floor2D;

/// Metres north of the marks at which they are sorted, for a picture that hangs below its origin.
const OVERHANG: f64 = 4.0;

/// A canvas item of our own, which goes when this does.
pub struct Item(pub Rid);

/// What is drawn under the children of one parent, and over them.
pub struct Layers {
    pub ground: Paint,
    pub air: Paint,
    pub captions: Vec<(Vector2, String)>,
    floor: Floor2D,
    /// With the Y of the parent's backdrop.
    items: Option<([Item; 2], Option<f32>)>,
}

impl Item {
    /// It is drawn after the parent's first `index` children, unless that sorts by Y.
    pub fn under(home: &Gd<Node>, floor: Floor2D, index: i32) -> Option<Self> {
        let layer =
            || scene::lineage(home.clone()).find_map(|it| it.try_cast::<CanvasLayer>().ok());
        let (parent, index) = match home.clone().try_cast::<CanvasItem>() {
            Ok(item) => (item.get_canvas_item(), index),
            // The bodies are then among the canvas's own children, in an order that cannot be asked.
            Err(_) => {
                let world = scene::from_id::<World2D>(floor.world)?;
                (layer().map_or(world.get_canvas(), |layer| layer.get_canvas()), i32::MAX)
            }
        };
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server.canvas_item_set_draw_index(item, index);
        Some(Self(item))
    }

    /// Puts its origin at a point of the world.
    pub fn put(&self, home: &Gd<Node>, point: Vector2) {
        let frame = home.clone().try_cast::<CanvasItem>().ok().map(|it| it.get_global_transform());
        let frame =
            frame.filter(|it| it.determinant().is_normal()).unwrap_or(Transform2D::IDENTITY);
        let place = frame.affine_inverse() * Transform2D::IDENTITY.translated(point);
        RenderingServer::singleton().canvas_item_set_transform(self.0, place);
    }
}

impl Drop for Item {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

impl Layers {
    pub fn new(floor: Floor2D) -> Self {
        Self {
            ground: Paint::new(floor),
            air: Paint::new(floor),
            captions: Vec::new(),
            floor,
            items: None,
        }
    }

    /// False once there is nothing to draw. `write` draws a caption, which is then `scale`d.
    pub fn draw(&mut self, home: u64, write: impl Fn(Rid, &str), scale: f32) -> bool {
        let is_empty = self.ground.is_empty() && self.air.is_empty() && self.captions.is_empty();
        let home = scene::numbered::<Node>(home).filter(|home| !is_empty && home.is_inside_tree());
        let Some(home) = home else { return false };
        self.items = self.items.take().or_else(|| self.make_items(&home));
        let Some(([ground, air], backdrop)) = &self.items else { return false };

        let mut server = RenderingServer::singleton();
        let top = self.ground.top().min(1e6) - (OVERHANG * self.floor.pixels_per_metre) as f32;
        let origin = Vector2::new(0.0, backdrop.map_or(top, |y| top.max(y + 0.01)));
        for (item, paint) in [(ground, &mut self.ground), (air, &mut self.air)] {
            item.put(&home, origin);
            server.canvas_item_clear(item.0);
            server.canvas_item_add_set_transform(item.0, Transform2D::IDENTITY.translated(-origin));
            paint.hand_to(item.0);
        }
        for (point, text) in self.captions.drain(..) {
            let place =
                Transform2D::IDENTITY.scaled(Vector2::splat(scale)).translated(point - origin);
            server.canvas_item_add_set_transform(air.0, place);
            write(air.0, &text);
        }
        true
    }

    fn make_items(&self, home: &Gd<Node>) -> Option<([Item; 2], Option<f32>)> {
        let scenery =
            children_of(home).take_while(|it| !it.is_dynamic_class_of::<CharacterBody2D>());
        let scenery: Vec<_> = scenery.collect();
        let backdrop =
            scenery.iter().find_map(as_backdrop).map(|it| it.get_global_transform().origin.y);
        let item = || Item::under(home, self.floor, scenery.len() as i32);
        let (items, mut server) = ([item()?, item()?], RenderingServer::singleton());
        // What they hold is drawn afresh on each tick, about another origin.
        items.iter().for_each(|item| server.canvas_item_set_interpolated(item.0, false));
        server.canvas_item_set_z_index(items[1].0, 1);
        Some((items, backdrop))
    }
}

/// Has `home` sort its children by Y, unless [that would hide some](is_sorted_by_y).
pub fn sort_by_y(home: &Gd<Node>) {
    if let Ok(mut item) = home.clone().try_cast::<CanvasItem>()
        && !item.is_y_sort_enabled()
        && is_sorted_by_y(home)
    {
        item.set_y_sort_enabled(true);
    }
}

/// Whether `home` sorts by Y, or safely could: a floor among its children would cover all north of its origin.
pub fn is_sorted_by_y(home: &Gd<Node>) -> bool {
    let is_bare = || children_of(home).all(|child| as_backdrop(&child).is_none());
    home.clone().try_cast::<CanvasItem>().is_ok_and(|item| item.is_y_sort_enabled() || is_bare())
}

/// One at a time, since the first few of a great many mostly do.
fn children_of(home: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    (0..home.get_child_count()).filter_map(|index| home.get_child(index))
}

/// `node`, if it may be a floor: a picture that is no body's, and is sorted as a whole.
fn as_backdrop(node: &Gd<Node>) -> Option<Gd<CanvasItem>> {
    let picture = |node: &Gd<Node>| {
        let is_one = node.is_dynamic_class_of::<TileMapLayer>()
            || node.is_dynamic_class_of::<Sprite2D>()
            || node.is_dynamic_class_of::<Polygon2D>()
            || node.is_dynamic_class_of::<Control>()
            || node.is_class("TileMap");
        is_one.then_some(())
    };
    let item = node.clone().try_cast::<CanvasItem>().ok()?;
    let is_whole = item.get_z_index() == 0
        && !item.is_y_sort_enabled()
        && !node.is_dynamic_class_of::<CollisionObject2D>();
    is_whole.then(|| picture(node).or_else(|| scene::find_below(node, picture)))?.map(|()| item)
}
