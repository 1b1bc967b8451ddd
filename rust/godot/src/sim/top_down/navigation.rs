//! Paths over a World2D's navigation map. The engine is called by name, since an export template may
//! have been built without 2D navigation.

use enemy_attacks_core::ground::{Path, PathQuery};
use glam::DVec3;
use godot::classes::{ClassDb, Engine, World2D};
use godot::prelude::*;

use crate::convert::to_godot;
use crate::sim::navigation::follow;
use crate::space::Floor2D;

const SERVER: &str = "NavigationServer2D";
/// `PATH_METADATA_INCLUDE_TYPES` and `PATH_SEGMENT_TYPE_LINK`.
const WITH_TYPES: i64 = 1;
const LINK: i32 = 1;

pub struct Navigation {
    server: Gd<Object>,
    map: Variant,
    /// Looked up at most once a step.
    has_mesh: Option<bool>,
    query: Gd<RefCounted>,
    result: Gd<RefCounted>,
}

impl Navigation {
    pub fn of(world: &Gd<World2D>) -> Option<Self> {
        let engine = Engine::singleton();
        let server = engine.has_singleton(SERVER).then(|| engine.get_singleton(SERVER))??;
        let make =
            |class: &str| ClassDb::singleton().instantiate(class).try_to::<Gd<RefCounted>>().ok();
        let (mut query, map) =
            (make("NavigationPathQueryParameters2D")?, world.get("navigation_map"));
        query.set("map", &map);
        query.set("metadata_flags", &WITH_TYPES.to_variant());
        Some(Self {
            server,
            map,
            has_mesh: None,
            query,
            result: make("NavigationPathQueryResult2D")?,
        })
    }

    pub fn begin_step(&mut self) {
        self.has_mesh = None;
    }

    pub fn path(&mut self, query: PathQuery, floor: Floor2D, corners: &mut [DVec3]) -> Path {
        // Asking a map that has not been built yet logs an error.
        let has_mesh = self.has_mesh.unwrap_or_else(|| {
            ["map_get_iteration_id", "map_get_regions"].iter().all(|it| self.ask(it).booleanize())
        });
        self.has_mesh = Some(has_mesh);
        if !has_mesh {
            return Path::Walk(0);
        }
        self.query.set("start_position", &floor.to_pixels(query.from).to_variant());
        self.query.set("target_position", &floor.to_pixels(query.to).to_variant());
        self.query.set("navigation_layers", &query.layers.to_variant());
        let mut link = self.search();
        if link.is_some() && !query.uses_links {
            // Godot has no switch for links, but leaves them out of a search that names its regions.
            let regions = self.ask("map_get_regions");
            self.query.set("included_regions", &regions);
            link = self.search();
            self.query.set("included_regions", &Array::<Rid>::new().to_variant());
        }
        let pixels: PackedVector2Array = self.result.get("path").try_to().unwrap_or_default();
        let points: Vec<_> =
            pixels.as_slice().iter().map(|&it| to_godot(floor.to_metres(it))).collect();
        follow(&points, link, query, corners)
    }

    fn ask(&mut self, method: &str) -> Variant {
        self.server.call(method, std::slice::from_ref(&self.map))
    }

    /// Returns the index of the point at which the path first enters a link.
    fn search(&mut self) -> Option<usize> {
        self.server.call("query_path", &[self.query.to_variant(), self.result.to_variant()]);
        let types: PackedInt32Array = self.result.get("path_types").try_to().ok()?;
        types.as_slice().iter().position(|&kind| kind == LINK)
    }
}
