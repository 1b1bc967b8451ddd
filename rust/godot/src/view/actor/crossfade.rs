//! Passing from the pose that a rig was in to its next clip.
//!
//! A player's own blend cannot do this: it runs at the clip's pace, and leaves out a clip that starts
//! over, one that has ended, and a held pose.

use glam::{Affine3A, Vec3A};
use godot::classes::Skeleton3D;
use godot::prelude::*;

use super::bone_paths::Part;
use crate::scene;

/// The timing of one showing. An enemy's own clock would not do: a puppet's stands still, and a load
/// turns it back.
#[derive(Clone, Copy)]
pub struct Fade {
    /// How long a new clip takes to fade in.
    pub seconds: f64,
    /// The stage's seconds, and the enemy's for each of those.
    pub now: f64,
    pub pace: f64,
}

#[derive(Default)]
pub struct Crossfade {
    pub is_dead: bool,
    /// The take that was last shown, and when.
    take: Option<u32>,
    shown_at: f64,
    /// The enemy's seconds between the last two showings, and since the fade began.
    last_tick: f64,
    elapsed: f64,
    seconds: f64,
    /// Empty outside a fade.
    joints: Vec<Joint>,
}

struct Joint {
    part: Part,
    from: Transform3D,
    /// What the clip has posed, while a blend is shown in its place.
    posed: Option<Transform3D>,
}

impl Crossfade {
    /// Call it before the rig is posed for `take`.
    pub fn prepare(&mut self, model: &Gd<Node3D>, take: u32, fade: Fade, may_fade: bool) {
        let is_new = self.take.replace(take).is_some_and(|before| before != take);
        let passed = fade.now - std::mem::replace(&mut self.shown_at, fade.now);
        if passed > 0.0 {
            self.last_tick = passed * fade.pace;
        }
        self.elapsed += passed * fade.pace;
        // A rig that has not been posed for long is not being watched.
        let fades = is_new && may_fade && (0.0..fade.seconds).contains(&passed);
        let shown = fades.then(|| joints_of(model));
        self.show_clip();
        if is_new {
            self.joints = shown.unwrap_or_default();
            (self.elapsed, self.seconds) = (passed * fade.pace, fade.seconds);
        }
    }

    /// Puts back what the clip has posed, so that a joint which it leaves alone is not blended twice.
    pub fn show_clip(&mut self) {
        for joint in &mut self.joints {
            joint.posed.take().into_iter().for_each(|posed| write(&joint.part, posed));
        }
    }

    /// Call it once the rig has been posed, this share of a tick after the last [`Self::prepare`].
    pub fn blend(&mut self, share_of_tick: f64) {
        let share = (self.elapsed + share_of_tick * self.last_tick) / self.seconds;
        if !(0.0..1.0).contains(&share) {
            return self.joints.clear();
        }
        for joint in &mut self.joints {
            joint.posed = read(&joint.part).filter(|&it| it != joint.from && is_solid(it));
            if let Some(posed) = joint.posed {
                write(&joint.part, between(joint.from, posed, share as f32));
            }
        }
    }
}

impl Drop for Crossfade {
    fn drop(&mut self) {
        self.show_clip();
    }
}

/// Its bones, or its nodes if it has none.
fn joints_of(model: &Gd<Node3D>) -> Vec<Joint> {
    let joint =
        |part| Some(Joint { from: read(&part).filter(|&it| is_solid(it))?, part, posed: None });
    let own = model.clone().try_cast::<Skeleton3D>().ok();
    let mut parts: Vec<_> = own.into_iter().flat_map(Part::bones_of).collect();
    if parts.is_empty() {
        parts = Part::all_below(model);
    }
    parts.into_iter().filter_map(joint).collect()
}

fn read(part: &Part) -> Option<Transform3D> {
    Some(match part {
        Part::Node(node) => scene::alive(node)?.get_transform(),
        Part::Bone(skeleton, bone) => scene::alive(skeleton)?.get_bone_pose(*bone),
    })
}

fn write(part: &Part, place: Transform3D) {
    match part {
        Part::Node(node) => scene::alive(node).iter_mut().for_each(|it| it.set_transform(place)),
        Part::Bone(skeleton, bone) => {
            scene::alive(skeleton).iter_mut().for_each(|it| it.set_bone_pose(*bone, place))
        }
    }
}

/// A joint that is scaled to nothing has no rotation.
fn is_solid(place: Transform3D) -> bool {
    place.basis.determinant().abs() > 1e-12 && place.is_finite()
}

fn between(from: Transform3D, to: Transform3D, share: f32) -> Transform3D {
    let parts = |it: Transform3D| {
        let [x, y, z] = it.basis.to_cols().map(|axis| Vec3A::from(axis.to_array()));
        Affine3A::from_cols(x, y, z, Vec3A::ZERO).to_scale_rotation_translation()
    };
    let ((scale, turn, _), (to_scale, to_turn, _)) = (parts(from), parts(to));
    let turn = turn.normalize().slerp(to_turn.normalize(), share);
    let scale = scale.lerp(to_scale, share);
    let axis = |unit: glam::Vec3| Vector3::from_array((turn * (unit * scale)).to_array());
    let [x, y, z] = glam::Vec3::AXES.map(axis);
    let blended = Transform3D::new(Basis::from_cols(x, y, z), from.origin.lerp(to.origin, share));
    if is_solid(blended) { blended } else { to }
}
