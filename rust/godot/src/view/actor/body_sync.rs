//! Keeps a body and its enemy in the same place, whichever of the two has moved.

use glam::{DVec2, DVec3};
use godot::classes::{CharacterBody3D, PhysicsBody3D};
use godot::prelude::*;

use super::placer::Placer;
use super::slide::Slider;
use super::{BrainSetup, Pose};
use crate::characters::{Characters, Contacts, Extent, Outline};
use crate::convert::{to_core, to_godot};
use crate::view::clips::Jump;

/// Less than this, in metres or radians, is the engine's rounding and not the game's doing.
const NOISE: f64 = 1e-4;
/// Metres by which the side of a walking body may lag behind a slow turn, which saves most writes.
const TURN_LAG: f64 = 0.005;

pub struct BodySync {
    body: Gd<CharacterBody3D>,
    pub placer: Placer,
    front: f64,
    slider: Option<Box<Slider>>,
    /// `None` for a body with no shape.
    extent: Option<Extent>,
    contacts: Box<Contacts<PhysicsBody3D>>,
    /// Where the body was last seen or put, in the world.
    position: DVec3,
    facing: DVec2,
    /// The facing that it was last asked for.
    wanted_facing: DVec2,
    /// Only the local position and rotation are written, so that the scale never is.
    to_parent: Transform3D,
    rotation: Vector3,
    /// What the local yaw is beyond the angle of the facing: not 0 for a mirrored or tilted body.
    yaw_offset: f32,
    teleports: Option<u32>,
    jump: Option<Jump>,
}

impl BodySync {
    pub fn new(body: Gd<CharacterBody3D>, extent: Option<Extent>, setup: &BrainSetup) -> Self {
        Self {
            contacts: Box::new(Contacts::new(body.clone().upcast())),
            placer: Placer::new(body.clone().upcast()),
            body,
            extent,
            front: setup.front,
            slider: setup.slides.then(|| Box::new(Slider::new(extent))),
            position: DVec3::NAN,
            facing: DVec2::Y,
            wanted_facing: DVec2::Y,
            to_parent: Transform3D::IDENTITY,
            rotation: Vector3::ZERO,
            yaw_offset: 0.0,
            teleports: None,
            jump: None,
        }
    }

    pub fn front(&self) -> f64 {
        self.front
    }

    /// Where the body is and faces.
    pub fn look_up(&mut self) -> (DVec3, DVec2) {
        if self.body.is_instance_valid() {
            let is_in_tree = self.body.is_inside_tree();
            let place = if is_in_tree {
                self.body.get_global_transform()
            } else {
                self.body.get_transform()
            };
            let parent = self
                .body
                .get_parent_node_3d()
                .filter(|_| is_in_tree && !self.body.is_set_as_top_level());
            let from_parent = parent.map(|parent| parent.get_global_transform());
            let invertible =
                from_parent.filter(|transform| transform.basis.determinant().is_normal());
            self.to_parent =
                invertible.map_or(Transform3D::IDENTITY, |transform| transform.affine_inverse());
            (self.position, self.facing) = (to_core(place.origin), self.facing_of(&place));
            self.rotation = self.body.get_rotation();
            self.yaw_offset = self.rotation.y - self.yaw_of(self.facing);
        }
        (self.position, self.facing)
    }

    /// Where the game has put the body, if it has. What it has not changed stays as the core `knows` it.
    pub fn moved_from(&mut self, knows: impl FnOnce() -> (DVec3, DVec2)) -> Option<(DVec3, DVec2)> {
        let place = self.placer.global_transform()?;
        let noise = NOISE + self.position.abs().max_element() * 1e-6;
        let is_in_place = to_core(place.origin).abs_diff_eq(self.position, noise);
        let axis = self.axis_of(&place);
        let is_aligned = axis.dot(self.facing) >= 0.0
            && axis.perp_dot(self.facing).powi(2) <= NOISE * NOISE * axis.length_squared();
        if is_in_place && is_aligned {
            return None;
        }
        let ((position, facing), knows) = (self.look_up(), knows());
        Some((
            if is_in_place { knows.0 } else { position },
            if is_aligned { knows.1 } else { facing },
        ))
    }

    /// The next pose is loaded, and not walked to.
    pub fn expect(&mut self, jump: Jump) {
        self.jump = Some(jump);
    }

    /// Returns where the body is, if the engine has kept it from where it should be.
    pub fn show(&mut self, pose: &Pose) -> Option<DVec3> {
        let (jump, has_moved) = (self.jump.take(), pose.position != self.position);
        let has_jumped = (jump == Some(Jump::Load) && has_moved)
            | self.teleports.replace(pose.teleports).is_some_and(|before| before != pose.teleports);
        let is_turning = std::mem::replace(&mut self.wanted_facing, pose.facing) != pose.facing;
        let may_lag = self.extent.filter(|_| is_turning && pose.may_lag_in_turns);
        let slack = may_lag.map_or(NOISE / 10.0, |it| TURN_LAG / f64::from(it.reach().max(0.5)));
        if !pose.facing.abs_diff_eq(self.facing, slack) {
            self.facing = pose.facing;
            self.rotation.y = self.yaw_of(pose.facing) + self.yaw_offset;
            self.placer.set_rotation(self.rotation);
        }
        // A link may well lead past the lip of a ledge.
        match self.slider.as_mut().filter(|_| !pose.is_jumping && jump.is_none()) {
            Some(slider)
                if !has_jumped && (has_moved || !pose.is_led) && self.body.is_instance_valid() =>
            {
                self.position = slider.slide(&mut self.body, pose.position, pose.is_grounded);
                return slider.held_at(self.position, pose.position);
            }
            _ if has_moved => {
                self.position = pose.position;
                self.placer.set_position(self.to_parent * to_godot(pose.position));
            }
            _ => {}
        }
        if has_jumped && self.body.is_instance_valid() {
            self.body.reset_physics_interpolation();
        }
        None
    }

    /// Returns whether there is anything to undo later.
    pub fn spare(&mut self, characters: &Characters<PhysicsBody3D>, pose: &Pose) -> bool {
        if let Some(extent) = self.extent {
            let forward = (self.facing * self.front).as_vec2();
            let (origin, forward) = (to_godot(self.position), Vector2::new(forward.x, forward.y));
            self.contacts.follow(Outline { extent, origin, forward }, pose.is_corpse, characters);
        }
        !self.contacts.is_idle()
    }

    fn facing_of(&self, place: &Transform3D) -> DVec2 {
        self.axis_of(place).normalize_or(self.facing)
    }

    fn axis_of(&self, place: &Transform3D) -> DVec2 {
        let axis = to_core(place.basis.col_c()) * self.front;
        DVec2::new(axis.x, axis.z)
    }

    fn yaw_of(&self, facing: DVec2) -> f32 {
        let local =
            self.to_parent.basis * to_godot(DVec3::new(facing.x, 0.0, facing.y) * self.front);
        local.x.atan2(local.z)
    }
}
