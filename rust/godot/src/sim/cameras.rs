//! Which rigs anyone can see. Posing a rig costs several times what the rest of an enemy does.
//!
//! Only looping clips are thinned out, and the core owns the clock, so no hit moves by this.

use std::cell::OnceCell;

use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::kit::Playback;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, Viewport};
use godot::prelude::*;
use slotmap::Key;

use crate::convert::to_godot;
use crate::scene;

/// Seconds between the poses of a rig that is small on the screen, and of one that is off it.
const FAR_PERIOD: f64 = 0.05;
const UNSEEN_PERIOD: f64 = 0.25;
/// A rig is small if it takes less than this share of the view's height.
const SMALL: f32 = 0.03;
/// Metres outside the view that count as inside, for shadows and for a camera that is turning.
const MARGIN: f32 = 3.0;

/// The cameras of one world. With none, every rig is posed on every step.
#[derive(Default)]
pub struct Cameras {
    world: Option<InstanceId>,
    /// Looked up when the first rig of a step asks.
    views: OnceCell<Vec<View>>,
    steps: u64,
    far_steps: u64,
    unseen_steps: u64,
}

struct View {
    eye: Vector3,
    planes: Vec<Plane>,
    /// The metres that the view is high: at the eye, and more for each metre away.
    height: (f32, f32),
}

impl Cameras {
    /// Takes the cameras that show `world`, or none for `None`, for a step of `seconds`.
    pub fn begin_step(&mut self, world: Option<InstanceId>, seconds: f64) {
        self.steps += 1;
        let steps = |period: f64| ((period / seconds).round() as u64).clamp(1, 240);
        (self.far_steps, self.unseen_steps) = (steps(FAR_PERIOD), steps(UNSEEN_PERIOD));
        (self.world, self.views) = (world, OnceCell::new());
    }

    fn find_views(&self) -> Vec<View> {
        let Some(tree) = self.world.and_then(|_| scene::tree()) else { return Vec::new() };
        // The engine keeps every viewport in this group, those of a split screen among them.
        let viewports = tree.get_nodes_in_group("_viewports");
        let cameras = viewports
            .iter_shared()
            .filter_map(|node| node.try_cast::<Viewport>().ok()?.get_camera_3d());
        let shows_world = |camera: &Gd<Camera3D>| {
            camera.get_world_3d().map(|own| own.instance_id()) == self.world
        };
        cameras.filter(shows_world).map(|camera| View::of(&camera)).collect()
    }

    /// Whether the enemy's rig is posed on this step. Enemies take turns, to spread the cost.
    pub fn is_due(&self, id: EnemyId, enemy: &Enemy) -> bool {
        let look = enemy.cue().look;
        if look.clip.is_none() || look.playback != Playback::Loop {
            return true;
        }
        let views = self.views.get_or_init(|| self.find_views());
        if views.is_empty() {
            return true;
        }
        let body = enemy.controls().body;
        let (position, size) =
            (to_godot(enemy.position()), body.height.max(2.0 * body.radius) as f32);
        let every =
            match views.iter().filter_map(|view| view.share(position, size)).reduce(f32::max) {
                Some(SMALL..) => return true,
                Some(_) => self.far_steps,
                None => self.unseen_steps,
            };
        self.steps.wrapping_add(id.data().as_ffi()).is_multiple_of(every)
    }
}

impl View {
    fn of(camera: &Gd<Camera3D>) -> Self {
        let height = match camera.get_projection() {
            ProjectionType::PERSPECTIVE => (0.0, 2.0 * (camera.get_fov().to_radians() / 2.0).tan()),
            ProjectionType::ORTHOGONAL => (camera.get_size(), 0.0),
            _ => (0.0, camera.get_size() / camera.get_near()),
        };
        Self {
            eye: camera.get_global_position(),
            planes: camera.get_frustum().iter_shared().collect(),
            height,
        }
    }

    /// The share of the view's height that something of `size` takes, if it is in view.
    fn share(&self, position: Vector3, size: f32) -> Option<f32> {
        let is_in_view =
            self.planes.iter().all(|plane| plane.distance_to(position) <= size + MARGIN);
        is_in_view.then(|| size / (self.height.0 + self.height.1 * self.eye.distance_to(position)))
    }
}
