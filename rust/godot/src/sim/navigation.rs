//! Paths over the world's navigation map.

use enemy_attacks_core::ground::{Path, PathQuery};
use glam::DVec3;
use godot::classes::navigation_path_query_parameters_3d::PathMetadataFlags;
use godot::classes::navigation_path_query_result_3d::PathSegmentType;
use godot::classes::{
    NavigationPathQueryParameters3D, NavigationPathQueryResult3D, NavigationServer3D,
};
use godot::prelude::*;

use crate::convert::{to_core, to_godot};

/// An enemy farther than this from the mesh is not on it, and its paths are of no use.
const OFF_THE_MESH: f32 = 2.0;
/// A point this near the straight way only marks a change of slope.
const NO_CORNER: f32 = 0.05;

/// The world's navigation map.
pub struct Navigation {
    map: Rid,
    /// Looked up at most once a step.
    has_mesh: Option<bool>,
    query: Gd<NavigationPathQueryParameters3D>,
    result: Gd<NavigationPathQueryResult3D>,
}

impl Navigation {
    pub fn new(map: Rid) -> Self {
        let mut query = NavigationPathQueryParameters3D::new_gd();
        query.set_map(map);
        query.set_metadata_flags(PathMetadataFlags::TYPES);
        Self { map, has_mesh: None, query, result: NavigationPathQueryResult3D::new_gd() }
    }

    pub fn begin_step(&mut self) {
        self.has_mesh = None;
    }

    pub fn path(&mut self, query: PathQuery, corners: &mut [DVec3]) -> Path {
        let (server, map) = (NavigationServer3D::singleton(), self.map);
        // Asking a map that has not been built yet logs an error.
        if !*self.has_mesh.get_or_insert_with(|| {
            server.map_get_iteration_id(map) > 0 && !server.map_get_regions(map).is_empty()
        }) {
            return Path::Walk(0);
        }
        self.query.set_start_position(to_godot(query.from));
        self.query.set_target_position(to_godot(query.to));
        self.query.set_navigation_layers(query.layers);
        let mut link = self.search();
        if link.is_some() && !query.uses_links {
            // Godot has no switch for links, but leaves them out of a search that names its regions.
            self.query.set_included_regions(&server.map_get_regions(map));
            link = self.search();
            self.query.set_included_regions(&Array::new());
        }
        follow(self.result.get_path().as_slice(), link, query, corners)
    }

    /// Returns the index of the point at which the path first enters a link.
    fn search(&mut self) -> Option<usize> {
        NavigationServer3D::singleton().query_path(&self.query, &self.result);
        let types = self.result.get_path_types();
        types.as_slice().iter().position(|&kind| kind == PathSegmentType::LINK.ord())
    }
}

/// Writes the corners of the path through `points`, which first enters a link at the index `link`.
pub fn follow(
    points: &[Vector3],
    link: Option<usize>,
    query: PathQuery,
    corners: &mut [DVec3],
) -> Path {
    if points.first().is_none_or(|start| start.distance_to(to_godot(query.from)) > OFF_THE_MESH) {
        return Path::Walk(0);
    }
    let Some(link) = link.filter(|&link| query.uses_links && link + 1 < points.len()) else {
        return Path::Walk(write(turns(points), corners));
    };
    let on_foot = write(turns(&points[..=link]).chain([points[link]]), corners);
    match corners.get_mut(on_foot) {
        Some(landing) => {
            *landing = to_core(points[link + 1]);
            Path::EndsInJump(on_foot + 1)
        }
        None => Path::Walk(on_foot),
    }
}

/// The points between the ends of a path at which it turns.
fn turns(points: &[Vector3]) -> impl Iterator<Item = Vector3> {
    let mut last = points.first().copied().unwrap_or_default();
    points.windows(2).skip(1).filter_map(move |pair| {
        let (way, out) = (flat(pair[1] - last), flat(pair[0] - last));
        let is_corner =
            way.cross(out).abs() > NO_CORNER * way.length() || out.length() > way.length();
        is_corner.then(|| {
            last = pair[0];
            last
        })
    })
}

/// Returns how many points there was room for.
fn write(points: impl Iterator<Item = Vector3>, corners: &mut [DVec3]) -> usize {
    corners.iter_mut().zip(points).map(|(slot, point)| *slot = to_core(point)).count()
}

fn flat(vector: Vector3) -> Vector2 {
    Vector2::new(vector.x, vector.z)
}
