use godot::classes::notify::NodeNotification;
use godot::classes::{
    CharacterBody2D, CollisionShape2D, RectangleShape2D, Sprite2D, TileMapLayer, TileSetAtlasSource,
};
use godot::prelude::*;

use super::brain_2d::EnemyBrain2D;
use crate::scene;
use crate::sim::Stage;
use crate::sim::patrol::layout;

/// The name of the TileSet's custom data layer.
const LOGIC: &str = "logic";

/// Turns painted tiles into guards. Add it to a TileMapLayer whose TileSet has a custom data layer
/// `logic`: when the level starts, each tile that names a logic is erased, and a guard stands on
/// the bottom of its cell, as a sibling of the layer. A tile that is flipped faces left.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct EnemyTileSpawner2D {
    base: Base<Node>,
    /// The scene for each logic, by its name. Each must hold an [EnemyBrain2D].
    #[export]
    scenes: Dictionary<GString, Option<Gd<PackedScene>>>,
    /// The scene for all other logics. With none, such a guard looks like its tile.
    #[export]
    default_scene: Option<Gd<PackedScene>>,
}

#[godot_api]
impl INode for EnemyTileSpawner2D {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::READY && !scene::is_editor() {
            // The level is still adding its children.
            self.base_mut().call_deferred("spawn", &[]);
            Stage::of(&self.base()).expect_guards();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.layer().err().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl EnemyTileSpawner2D {
    /// A guard has been added to the level. Its body is the brain's parent.
    #[signal]
    fn guard_spawned(brain: Gd<EnemyBrain2D>);

    /// Turns the tiles into guards now. Call it after painting more of them at run time.
    #[func(gd_self)]
    fn spawn(this: Gd<Self>) {
        let layer = this.bind().layer();
        let layer = match layer {
            Ok(layer) => layer,
            Err(problem) => {
                return godot_error!("EnemyTileSpawner2D {}: {problem}", scene::describe(&this));
            }
        };
        for cell in layer.get_used_cells().iter_shared() {
            if !this.is_instance_valid() || !layer.is_instance_valid() {
                return;
            }
            let brain = Self::spawn_at(&this, layer.clone(), cell);
            if let Some(brain) = brain.filter(|it| it.is_instance_valid()) {
                scene::emit(&this, "guard_spawned", vslice![brain]);
            }
        }
    }
}

impl EnemyTileSpawner2D {
    fn layer(&self) -> Result<Gd<TileMapLayer>, &'static str> {
        let layer = self.base().get_parent().and_then(|it| it.try_cast::<TileMapLayer>().ok());
        let layer = layer.ok_or("its parent must be a TileMapLayer")?;
        let has_logic =
            layer.get_tile_set().is_some_and(|it| it.has_custom_data_layer_by_name(LOGIC));
        has_logic.then_some(layer).ok_or("add a String custom data layer `logic` to the TileSet")
    }

    fn spawn_at(
        this: &Gd<Self>,
        mut layer: Gd<TileMapLayer>,
        cell: Vector2i,
    ) -> Option<Gd<EnemyBrain2D>> {
        let tile = layer.get_cell_tile_data(cell)?;
        let logic = tile.get_custom_data(LOGIC).try_to_relaxed::<GString>().ok();
        let logic = logic.filter(|name| !name.is_empty())?;
        let size = layer.get_tile_set()?.get_tile_size().to_vector2();
        let feet = layer.to_global(layer.map_to_local(cell) + Vector2::DOWN * size.y / 2.0);
        let is_flipped = layer.is_cell_flipped_h(cell) != tile.get_flip_h();
        let level = layer.get_parent().unwrap_or_else(|| layer.clone().upcast());

        let own_scene = this.bind().scenes.get(&logic).flatten();
        let guard = match own_scene.or_else(|| this.bind().default_scene.clone()) {
            Some(scene) => scene.instantiate()?,
            None => stand_in(&layer, cell, size),
        };
        let Some(mut brain) = scene::first_below::<EnemyBrain2D>(&guard) else {
            let scene = guard.get_scene_file_path();
            godot_error!(
                "the scene for the \"{logic}\" at {cell} has no EnemyBrain2D; add one to {scene}"
            );
            guard.free();
            return None;
        };
        brain.bind_mut().set_logic(logic);
        brain.bind_mut().set_facing(if is_flipped { -1 } else { 1 });
        layer.erase_cell(cell);
        let position = feet - origin_to_feet(&guard, &level).unwrap_or_default();
        layout::add_at(level, guard, position);
        Some(brain)
    }
}

/// From the origin of a scene that is not in the tree yet to its feet, as it will be under `level`.
fn origin_to_feet(guard: &Gd<Node>, level: &Gd<Node>) -> Option<Vector2> {
    let guard = guard.clone().try_cast::<Node2D>().ok()?;
    let offset = crate::convert::to_godot_2d(layout::box_of(&guard)?.feet()) - guard.get_position();
    let frame = level.clone().try_cast::<Node2D>().map(|level| level.get_global_transform());
    Some(frame.unwrap_or(Transform2D::IDENTITY).basis_xform(offset))
}

/// A guard that is as tall as the tile at `cell`, and shows its picture.
fn stand_in(layer: &Gd<TileMapLayer>, cell: Vector2i, size: Vector2) -> Gd<Node> {
    let mut shape = RectangleShape2D::new_gd();
    shape.set_size(size * Vector2::new(0.75, 1.0));
    let mut collider = CollisionShape2D::new_alloc();
    collider.set_shape(&shape);
    let mut sprite = Sprite2D::new_alloc();
    let source = layer.get_tile_set().and_then(|it| it.get_source(layer.get_cell_source_id(cell)));
    if let Some(Ok(atlas)) = source.map(Gd::try_cast::<TileSetAtlasSource>) {
        let region = atlas.get_tile_texture_region(layer.get_cell_atlas_coords(cell));
        sprite.set_texture(atlas.get_texture().as_ref());
        sprite.set_region_enabled(true);
        sprite.set_region_rect(region.to_rect2());
    }
    let mut body = CharacterBody2D::new_alloc();
    body.set_scale(layer.get_scale());
    body.add_child(&collider);
    body.add_child(&sprite);
    body.add_child(&EnemyBrain2D::new_alloc());
    body.upcast()
}
