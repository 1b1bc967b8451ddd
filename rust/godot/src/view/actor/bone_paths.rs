//! Where a bone goes during a clip, worked out from the clip's tracks and the skeleton's rest poses.
//!
//! No node is written and no method key fires. Results are in metres, in the enemy's own frame: its
//! origin is at the feet, +Z is its facing, +Y is up and +X is its left.

mod feet;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use glam::{DVec2, DVec3};
use godot::classes::animation::TrackType;
use godot::classes::{Animation, BoneAttachment3D, Skeleton3D};
use godot::prelude::*;

use super::model::{Model, upward_part};
use crate::convert::to_core;
use crate::scene;
use crate::view::clips::{ClipSource, Mixer};

const SAMPLES_A_SECOND: f64 = 30.0;
/// A clip of more than two minutes is sampled more thinly.
const MOST_INTERVALS: f64 = 3600.0;
/// Metres along the ground beyond which a bone travels, and does not just sway.
const LEAST_TRAVEL: f64 = 0.05;
/// The body's scale and foot depth are rounded to this.
const PRECISION: f32 = 1.0 / 8192.0;
/// A game that scales each model at random gets paths for each, and only the latest few are kept.
const MOST_OF_ONE_CLIP: usize = 32;

/// A joint's place in the body at evenly spaced moments, from a clip's start to its end.
type Samples = Rc<[Transform3D]>;

thread_local! {
    /// By Animation.
    static SAMPLED: RefCell<HashMap<InstanceId, Vec<(Recipe, Samples)>>> = RefCell::default();
}

/// Measures the clips of one enemy.
pub struct BoneSampler {
    body: Gd<Node3D>,
    mixer: Mixer,
    /// The body's child that is the model, and how it stands when it is not rolling.
    model: Option<(Gd<Node3D>, Transform3D)>,
    /// From the body's space to the enemy's frame.
    to_enemy: Transform3D,
}

/// A clip's travel along the ground.
pub struct RootMotion {
    /// X and Z from where the clip begins.
    pub path: Vec<DVec2>,
    /// The bone to hold over the body. `None` if the engine keeps the travel out of the pose itself.
    pub bone: Option<String>,
}

/// All that samples depend on, but for the Animation.
#[derive(PartialEq)]
struct Recipe {
    /// From the body's child down to the one that is sampled.
    joints: Vec<Joint>,
    seconds: f64,
    span: (f64, f64),
}

/// A node or a bone, in its parent's space.
#[derive(PartialEq)]
struct Joint {
    position: Channel<Vector3>,
    rotation: Channel<Quaternion>,
    scale: Channel<Vector3>,
    /// The skeleton's `motion_scale`.
    position_scale: f32,
    /// The rest position of a bone that is held over the body.
    held_at: Option<Vector3>,
}

#[derive(Clone, Copy, PartialEq)]
enum Channel<T> {
    Fixed(T),
    Track(i32),
}

/// A node, or one of a skeleton's bones.
#[derive(Clone, PartialEq)]
pub enum Part {
    Node(Gd<Node3D>),
    Bone(Gd<Skeleton3D>, i32),
}

impl BoneSampler {
    /// `front` is 1 if the body faces along +Z, and -1 along -Z. Its feet are `foot_depth` metres
    /// below its origin.
    pub fn new(
        body: Gd<Node3D>,
        mixer: Mixer,
        model: Option<&Model>,
        front: f64,
        foot_depth: f64,
    ) -> Self {
        let basis = if body.is_inside_tree() { body.get_global_basis() } else { body.get_basis() };
        let ahead = basis.col_c() * front as f32;
        let turned = Basis::from_axis_angle(Vector3::UP, -ahead.x.atan2(ahead.z)) * basis;
        // Enemies of a kind must get equal paths whichever way they face, to share a kit.
        let snapped = |vector: Vector3| vector.snapped(Vector3::splat(PRECISION));
        let to_enemy = Transform3D::new(
            Basis { rows: turned.rows.map(snapped) },
            snapped(Vector3::UP * foot_depth as f32),
        );
        Self { body, mixer, model: model.and_then(Model::upright), to_enemy }
    }

    /// The origin and the unit +Y of the bone called `name`, or else of the model's node, such as a
    /// marker on a blade. `held` is a bone that is kept over the body meanwhile.
    pub fn bone_path(
        &self,
        clip: u32,
        name: &str,
        held: Option<&str>,
    ) -> Option<Vec<(DVec3, DVec3)>> {
        let part = Part::named(&self.body, name)?;
        let held = held.and_then(|name| self.bone(name));
        let samples = self.sample(clip, part, held, self.root_motion_part())?;
        let axis = |place: Transform3D| {
            (to_core(place.origin), to_core(place.basis.col_b()).normalize_or(DVec3::Y))
        };
        Some(samples.iter().map(|&place| axis(self.to_enemy * place)).collect())
    }

    /// The travel of the mixer's `root_motion_track`, else of the bone `named`, else of the bone
    /// nearest the root that travels.
    pub fn root_motion(&self, clip: u32, named: Option<&str>) -> Option<RootMotion> {
        if let Some(part) = self.root_motion_part() {
            return Some(RootMotion { path: self.travel(clip, part)?, bone: None });
        }
        let of_bone = |part: Part| {
            Some(RootMotion { bone: Some(part.name()), path: self.travel(clip, part)? })
        };
        if let Some(part) = named.and_then(|name| self.bone(name)) {
            return of_bone(part);
        }
        let source = self.mixer.source(clip)?;
        let mut shifting: Vec<Part> = (self.skeletons().into_iter())
            .flat_map(Part::bones_of)
            .filter(|bone| self.track(&source, bone, TrackType::POSITION_3D).is_some())
            .collect();
        shifting.sort_by_cached_key(|bone| self.lineage(bone.clone()).count());
        // A hand is carried far by its arm. Only a bone's own shift is the clip's travel.
        let travels = |bone: &Part| {
            let (free, held) = (
                self.sample(clip, bone.clone(), None, None)?,
                self.sample(clip, bone.clone(), Some(bone.clone()), None)?,
            );
            let shift = |at: usize| self.on_ground(free[at].origin - held[at].origin);
            Some((0..free.len()).any(|at| shift(at).distance(shift(0)) > LEAST_TRAVEL))
        };
        of_bone(shifting.into_iter().find(|bone| travels(bone) == Some(true))?)
    }

    fn travel(&self, clip: u32, part: Part) -> Option<Vec<DVec2>> {
        let samples = self.sample(clip, part, None, None)?;
        Some(samples.iter().map(|place| self.on_ground(place.origin - samples[0].origin)).collect())
    }

    fn on_ground(&self, shift: Vector3) -> DVec2 {
        let shift = to_core(self.to_enemy.basis * shift);
        DVec2::new(shift.x, shift.z)
    }

    /// `held` keeps only its rise and fall, and `unplayed` stays at rest.
    fn sample(
        &self,
        clip: u32,
        part: Part,
        held: Option<Part>,
        unplayed: Option<Part>,
    ) -> Option<Samples> {
        let source = self.mixer.source(clip)?;
        let joint = |part: Part| {
            let is_played = unplayed.as_ref() != Some(&part);
            let track = |kind| self.track(&source, &part, kind).filter(|_| is_played);
            let rest = self.rest(&part);
            Joint {
                position: Channel::new(track(TrackType::POSITION_3D), rest.origin),
                rotation: Channel::new(track(TrackType::ROTATION_3D), rotation_of(rest.basis)),
                scale: Channel::new(track(TrackType::SCALE_3D), rest.basis.get_scale()),
                position_scale: part.motion_scale(),
                held_at: (held.as_ref() == Some(&part)).then_some(rest.origin),
            }
        };
        let mut joints: Vec<Joint> = self.lineage(part).map(joint).collect();
        joints.reverse();
        Some(
            Recipe { joints, seconds: source.seconds, span: source.span }.cached(&source.animation),
        )
    }

    /// `part`, its parent, and so on up to the body's child.
    fn lineage(&self, part: Part) -> impl Iterator<Item = Part> {
        let body = Part::Node(self.body.clone());
        std::iter::successors(Some(part), Part::parent).take_while(move |part| *part != body)
    }

    fn rest(&self, part: &Part) -> Transform3D {
        match (part, &self.model) {
            (Part::Bone(skeleton, bone), _) => skeleton.get_bone_rest(*bone),
            (Part::Node(node), Some((model, upright))) if node == model => *upright,
            (Part::Node(node), _) if attached_bone(node).is_some() => Transform3D::IDENTITY,
            (Part::Node(node), _) => node.get_transform(),
        }
    }

    /// A track names its node by a path from the mixer's root, or by a unique name.
    fn track(&self, source: &ClipSource, part: &Part, kind: TrackType) -> Option<i32> {
        let (node, bone) = match part {
            Part::Node(node) => (node.clone().upcast::<Node>(), String::new()),
            Part::Bone(skeleton, _) => (skeleton.clone().upcast(), format!(":{}", part.name())),
        };
        let unique = node.is_unique_name_in_owner().then(|| format!("%{}", node.get_name()));
        let clip = &source.animation;
        std::iter::once(self.mixer.root()?.get_path_to(&node).to_string())
            .chain(unique)
            .map(|path| clip.find_track(&format!("{path}{bone}"), kind))
            .find(|&track| {
                track >= 0 && clip.track_is_enabled(track) && clip.track_get_key_count(track) > 0
            })
    }

    /// What the engine leaves at rest, and reports as root motion instead.
    fn root_motion_part(&self) -> Option<Part> {
        let path = Some(self.mixer.node.get_root_motion_track()).filter(|path| !path.is_empty())?;
        let node = self.mixer.root()?.get_node_or_null(&path)?;
        match path.get_subname_count() {
            0 => Some(Part::Node(node.try_cast().ok()?)),
            _ => Part::bone(node.try_cast().ok()?, &path.get_subname(0).to_string()),
        }
    }

    fn bone(&self, name: &str) -> Option<Part> {
        self.skeletons().into_iter().find_map(|skeleton| Part::bone(skeleton, name))
    }

    fn skeletons(&self) -> Vec<Gd<Skeleton3D>> {
        scene::all_below(&self.body)
    }
}

impl Recipe {
    fn cached(self, animation: &Gd<Animation>) -> Samples {
        SAMPLED.with_borrow_mut(|sampled| {
            if !sampled.contains_key(&animation.instance_id()) {
                sampled.retain(|id, _| id.lookup_validity());
            }
            let known = sampled.entry(animation.instance_id()).or_default();
            if let Some((_, samples)) = known.iter().find(|(recipe, _)| *recipe == self) {
                return samples.clone();
            }
            let intervals = (self.seconds * SAMPLES_A_SECOND).round().clamp(1.0, MOST_INTERVALS);
            let (from, to) = self.span;
            let time = |sample: u32| from + (to - from) * f64::from(sample) / intervals;
            let samples: Samples =
                (0..=intervals as u32).map(|it| self.place_at(animation, time(it))).collect();
            known.truncate(MOST_OF_ONE_CLIP - 1);
            known.insert(0, (self, samples.clone()));
            samples
        })
    }

    fn place_at(&self, clip: &Gd<Animation>, time: f64) -> Transform3D {
        let time = time.min(clip.get_length().into()).max(0.0);
        self.joints.iter().fold(Transform3D::IDENTITY, |parent, joint| {
            let mut position = (joint.position)
                .value(|track| clip.position_track_interpolate(track, time) * joint.position_scale);
            if let Some(rest) = joint.held_at {
                position = rest + upward_part(position - rest, parent.basis);
            }
            let rotation =
                joint.rotation.value(|track| clip.rotation_track_interpolate(track, time));
            let scale = joint.scale.value(|track| clip.scale_track_interpolate(track, time));
            parent
                * Transform3D::new(
                    Basis::from_quaternion(rotation) * Basis::from_scale(scale),
                    position,
                )
        })
    }
}

impl<T> Channel<T> {
    fn new(track: Option<i32>, rest: T) -> Self {
        track.map_or(Self::Fixed(rest), Self::Track)
    }

    fn value(self, of_track: impl FnOnce(i32) -> T) -> T {
        match self {
            Self::Fixed(value) => value,
            Self::Track(track) => of_track(track),
        }
    }
}

impl Part {
    /// The bone of this name under `body`, or else the node.
    pub fn named(body: &Gd<Node3D>, name: &str) -> Option<Self> {
        let bone = |node: &Gd<Node>| Self::bone(node.clone().try_cast().ok()?, name);
        let node =
            |node: &Gd<Node>| node.clone().try_cast().ok().filter(|_| node.get_name() == name);
        scene::find_below(body, bone).or_else(|| scene::find_below(body, node).map(Self::Node))
    }

    /// The bones under `root`, or its nodes if it has no bones.
    pub fn all_below(root: &Gd<Node3D>) -> Vec<Self> {
        let mut parts: Vec<_> =
            scene::all_below(root).into_iter().flat_map(Self::bones_of).collect();
        if parts.is_empty() {
            parts.extend(scene::all_below(root).into_iter().map(Self::Node));
        }
        parts
    }

    pub fn bones_of(skeleton: Gd<Skeleton3D>) -> impl Iterator<Item = Self> {
        (0..skeleton.get_bone_count()).map(move |bone| Self::Bone(skeleton.clone(), bone))
    }

    /// Where it is in the world, if it is in the tree.
    pub fn place(&self) -> Option<Vector3> {
        let (node, offset) = match self {
            Self::Node(node) => (node.clone(), Vector3::ZERO),
            Self::Bone(it, bone) => (it.clone().upcast(), it.get_bone_global_pose(*bone).origin),
        };
        node.is_inside_tree().then(|| node.to_global(offset))
    }

    fn bone(skeleton: Gd<Skeleton3D>, name: &str) -> Option<Self> {
        let bone = skeleton.find_bone(name);
        (bone >= 0).then_some(Self::Bone(skeleton, bone))
    }

    fn name(&self) -> String {
        match self {
            Self::Node(node) => node.get_name().to_string(),
            Self::Bone(skeleton, bone) => skeleton.get_bone_name(*bone).to_string(),
        }
    }

    fn parent(&self) -> Option<Self> {
        match self {
            Self::Node(node) => attached_bone(node)
                .or_else(|| Some(Self::Node(node.get_parent()?.try_cast().ok()?))),
            Self::Bone(skeleton, bone) => Some(match skeleton.get_bone_parent(*bone) {
                ..0 => Self::Node(skeleton.clone().upcast()),
                parent => Self::Bone(skeleton.clone(), parent),
            }),
        }
    }

    fn motion_scale(&self) -> f32 {
        match self {
            Self::Node(_) => 1.0,
            Self::Bone(skeleton, _) => skeleton.get_motion_scale(),
        }
    }
}

/// The names of the bones under `body`, or of its nodes if it has no bones.
pub fn names_below(body: &Gd<Node3D>) -> Vec<String> {
    Part::all_below(body).iter().map(Part::name).collect()
}

/// The bone that `node` follows, if it is an attachment.
fn attached_bone(node: &Gd<Node3D>) -> Option<Part> {
    let attachment = node.clone().try_cast::<BoneAttachment3D>().ok()?;
    Part::bone(attachment.get_skeleton()?, &attachment.get_bone_name().to_string())
}

/// The rotation that goes with [`Basis::get_scale`], which is negative for a mirrored basis.
fn rotation_of(basis: Basis) -> Quaternion {
    let turn = basis * Basis::from_scale(basis.get_scale().recip());
    if turn.determinant() > 0.01 { turn.get_quaternion() } else { Quaternion::IDENTITY }
}
