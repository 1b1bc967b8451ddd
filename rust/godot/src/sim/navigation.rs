use glam::DVec3;
use godot::classes::NavigationServer3D;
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
}

impl Navigation {
    pub fn new(map: Rid) -> Self {
        Self { map, has_mesh: None }
    }

    pub fn begin_step(&mut self) {
        self.has_mesh = None;
    }

    pub fn corners(&mut self, from: DVec3, to: DVec3, corners: &mut [DVec3]) -> usize {
        let (mut server, map) = (NavigationServer3D::singleton(), self.map);
        // Asking a map that has not been built yet logs an error.
        if !*self.has_mesh.get_or_insert_with(|| {
            server.map_get_iteration_id(map) > 0 && !server.map_get_regions(map).is_empty()
        }) {
            return 0;
        }
        let path = server.map_get_path(map, to_godot(from), to_godot(to), true);
        let Some((&start, rest)) = path.as_slice().split_first() else { return 0 };
        if start.distance_to(to_godot(from)) > OFF_THE_MESH {
            return 0;
        }
        let mut last = start;
        let turns = rest.windows(2).filter_map(|pair| {
            let (way, out) = (flat(pair[1] - last), flat(pair[0] - last));
            let is_corner =
                way.cross(out).abs() > NO_CORNER * way.length() || out.length() > way.length();
            is_corner.then(|| {
                last = pair[0];
                to_core(last)
            })
        });
        corners.iter_mut().zip(turns).map(|(slot, corner)| *slot = corner).count()
    }
}

fn flat(vector: Vector3) -> Vector2 {
    Vector2::new(vector.x, vector.z)
}
