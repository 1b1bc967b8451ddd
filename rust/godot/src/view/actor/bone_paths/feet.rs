//! Finding a rig's feet, and where they go during its walk clips.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;
use godot::prelude::*;

use super::{BoneSampler, MOST_OF_ONE_CLIP, Part};
use crate::convert::to_core;

const FEET: [&str; 5] = ["foot", "toe", "paw", "hoof", "ankle"];
const LEGS: [&str; 3] = ["leg", "calf", "shin"];
/// Joints that only steer others.
const HELPERS: [&str; 5] = ["ctrl", "control", "target", "pole", "roll"];
const MOST_FEET: usize = 12;
/// Metres from its start to its end beyond which a walk clip does not stay in place.
const TRAVELS: f64 = 0.2;

/// What the feet do in one clip.
#[derive(Clone)]
pub struct Steps {
    pub paths: Arc<[Vec<DVec3>]>,
    /// The bone that carries the model away, and so has to be held over the body.
    pub travelling_bone: Option<String>,
}

/// A joint, and a point of it that touches the ground.
pub struct Foot {
    part: Part,
    point: Vector3,
    /// Where that point rests, in the enemy's frame.
    rest: Vector3,
}

/// All that the steps of one Animation depend on: the feet at rest, and the span that is played.
type Key = (Vec<Vector3>, (f64, f64));

thread_local! {
    /// Finding a clip's tracks would otherwise cost each enemy of a crowd a millisecond.
    static MEASURED: RefCell<HashMap<InstanceId, Vec<(Key, Steps)>>> = RefCell::default();
}

impl BoneSampler {
    /// The joints that are named as feet, or else the ground under the ends of its legs.
    pub fn feet(&self) -> Vec<Foot> {
        let parts: Vec<_> =
            Part::all_below(&self.body).into_iter().map(|it| (it.name(), it)).collect();
        let named = |words: &[&str]| -> Vec<Part> {
            let fits = |name: &str| {
                let has = |word: &&str| name.to_lowercase().contains(word);
                words.iter().any(has) && !HELPERS.iter().any(has) && !name.contains("IK")
            };
            parts.iter().filter(|(name, _)| fits(name)).map(|(_, part)| part.clone()).collect()
        };
        let (feet, legs) = (named(&FEET), named(&LEGS));
        let has_feet = !feet.is_empty();
        let is_end = |leg: &&Part| !legs.iter().any(|it| it.parent().as_ref() == Some(*leg));
        let ends = if has_feet { feet } else { legs.iter().filter(is_end).cloned().collect() };
        let foot = |part: Part| {
            let chain = self.lineage(part.clone());
            let place = self.to_enemy
                * chain.fold(Transform3D::IDENTITY, |below, it| self.rest(&it) * below);
            let rest = if has_feet { place.origin } else { Vector3 { y: 0.0, ..place.origin } };
            let point =
                place.basis.determinant().is_normal().then(|| place.affine_inverse() * rest)?;
            Some(Foot { part, point, rest })
        };
        ends.into_iter().take(MOST_FEET).filter_map(foot).collect()
    }

    pub fn steps(&self, clip: u32, feet: &[Foot]) -> Option<Steps> {
        let source = self.mixer.source(clip)?;
        let key = (feet.iter().map(|foot| foot.rest).collect(), source.span);
        let id = source.animation.instance_id();
        let known = MEASURED.with_borrow(|measured| {
            Some(measured.get(&id)?.iter().find(|(own, _)| *own == key)?.1.clone())
        });
        known.or_else(|| {
            let steps = self.measure_steps(clip, feet)?;
            MEASURED.with_borrow_mut(|measured| {
                measured.retain(|id, _| id.lookup_validity());
                let known = measured.entry(id).or_default();
                known.truncate(MOST_OF_ONE_CLIP - 1);
                known.insert(0, (key, steps.clone()));
            });
            Some(steps)
        })
    }

    fn measure_steps(&self, clip: u32, feet: &[Foot]) -> Option<Steps> {
        let motion = self.root_motion(clip, None);
        let travels = motion.filter(|it| it.path.last().is_some_and(|end| end.length() > TRAVELS));
        let travelling_bone = travels.and_then(|it| it.bone);
        let held = travelling_bone.as_deref().and_then(|name| self.bone(name));
        let path = |foot: &Foot| {
            let samples =
                self.sample(clip, foot.part.clone(), held.clone(), self.root_motion_part())?;
            Some(samples.iter().map(|&it| to_core(self.to_enemy * (it * foot.point))).collect())
        };
        Some(Steps { paths: feet.iter().map(path).collect::<Option<_>>()?, travelling_bone })
    }
}
