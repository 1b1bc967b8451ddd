//! What is done to the model beyond its clips: its scale, a roll, and a bone held in place.

use enemy_attacks_core::ground::Body;
use godot::classes::Skeleton3D;
use godot::prelude::*;

use crate::convert::scale_of;
use crate::scene;

pub struct Model {
    node: Gd<Node3D>,
    /// The scale that it had before a table set one.
    own_scale: Option<Vector3>,
    /// What a table has added to its height.
    lift: f32,
    /// How it stood before the roll that it is in.
    upright: Option<Transform3D>,
    skeletons: Vec<Gd<Skeleton3D>>,
}

impl Model {
    pub fn new(node: Gd<Node3D>) -> Self {
        let mut skeletons = Vec::from_iter(node.clone().try_cast().ok());
        skeletons.extend(scene::all_below(&node));
        Self { skeletons, node, own_scale: None, lift: 0.0, upright: None }
    }

    pub fn node(&self) -> Option<Gd<Node3D>> {
        scene::alive(&self.node)
    }

    pub fn is(&self, node: &Gd<Node3D>) -> bool {
        self.node.instance_id_unchecked() == node.instance_id()
    }

    /// `None` gives it its own scale back.
    pub fn set_scale(&mut self, scale: Option<f64>) {
        self.roll(0.0, Body::default());
        let Some(mut node) = scene::alive(&self.node) else { return };
        let scale = match scale {
            Some(scale) => {
                self.own_scale.get_or_insert(node.get_scale());
                Some(Vector3::splat(scale as f32))
            }
            None => self.own_scale.take(),
        };
        if let Some(scale) = scale {
            node.set_scale(scale);
        }
    }

    pub fn set_lift(&mut self, lift: f32) {
        let rise = lift - std::mem::replace(&mut self.lift, lift);
        if let Some(mut node) = scene::alive(&self.node).filter(|_| rise != 0.0) {
            let position = node.get_position();
            node.set_position(position + Vector3::UP * rise);
        }
    }

    /// As [`upright`](Self::upright), but for any lift too.
    pub fn bare(&self) -> Option<(Gd<Node3D>, Transform3D)> {
        self.upright().map(|(node, place)| (node, place.translated(Vector3::DOWN * self.lift)))
    }

    /// Rolls it `degrees` toward +Z, as a ball of the body's radius would. 0 stands it up again.
    pub fn roll(&mut self, degrees: f64, body: Body) {
        if (degrees == 0.0 && self.upright.is_none()) || !self.node.is_instance_valid() {
            return;
        }
        let upright = self.upright.take().unwrap_or_else(|| self.node.get_transform());
        if degrees == 0.0 {
            return self.node.set_transform(upright);
        }
        self.upright = Some(upright);
        // The body's size is in metres of the world, and the model's place in the body's own units.
        let parent = self.node.get_parent_node_3d().filter(|parent| parent.is_inside_tree());
        let metres_per_unit =
            parent.map_or(1.0, |parent| scale_of(parent.get_global_basis()).y.max(1e-6));
        let axle = Vector3::UP * (body.radius - body.foot_depth) as f32 / metres_per_unit;
        let turn = Basis::from_axis_angle(Vector3::RIGHT, (degrees % 360.0).to_radians() as f32);
        self.node.set_transform(Transform3D::new(turn, axle - turn * axle) * upright);
    }

    /// Undoes the bone's travel along the ground, since the body does the travelling.
    pub fn hold_bone(&self, name: &str) -> Option<()> {
        let (mut skeleton, bone) = self.find_bone(name)?;
        let mut to_body = Basis::IDENTITY;
        let mut parent = skeleton.get_bone_parent(bone);
        while parent >= 0 {
            to_body = skeleton.get_bone_pose(parent).basis * to_body;
            parent = skeleton.get_bone_parent(parent);
        }
        let inside = scene::lineage(skeleton.clone().upcast()).filter_map(|it| it.try_cast().ok());
        for node in inside.take_while(|node| !self.is(node)) {
            to_body = node.get_basis() * to_body;
        }
        to_body = self.upright()?.1.basis * to_body;
        let (rest, posed) =
            (skeleton.get_bone_rest(bone).origin, skeleton.get_bone_pose_position(bone));
        skeleton.set_bone_pose_position(bone, rest + upward_part(posed - rest, to_body));
        Some(())
    }

    /// Its node, and that node's place in the body but for any roll.
    pub fn upright(&self) -> Option<(Gd<Node3D>, Transform3D)> {
        let node = scene::alive(&self.node)?;
        let place = self.upright.unwrap_or_else(|| node.get_transform());
        Some((node, place))
    }

    /// A model with no skeleton is a stand-in, and lacks nothing.
    pub fn lacks_bone(&self, name: &str) -> bool {
        !self.skeletons.is_empty() && self.find_bone(name).is_none()
    }

    fn find_bone(&self, name: &str) -> Option<(Gd<Skeleton3D>, i32)> {
        self.skeletons.iter().filter_map(scene::alive).find_map(|skeleton| {
            let bone = skeleton.find_bone(name);
            (bone >= 0).then_some((skeleton, bone))
        })
    }
}

/// What is straight up or down of a `shift`, which `to_body` turns into the body's axes.
pub fn upward_part(shift: Vector3, to_body: Basis) -> Vector3 {
    if !to_body.determinant().is_normal() {
        return shift;
    }
    to_body.inverse() * (Vector3::UP * (to_body * shift).y)
}

impl Drop for Model {
    fn drop(&mut self) {
        self.roll(0.0, Body::default());
        self.set_lift(0.0);
    }
}
