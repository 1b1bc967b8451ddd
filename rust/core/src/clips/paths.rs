//! How bones move during clips. The game samples them once, so every tick sees the same blade.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Clip, Rig};

/// A path that a kit's attacks need of its rig: see [`Kit::wanted_paths`](crate::kit::Kit::wanted_paths).
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct WantedPath {
    /// The clip's place in [`Rig::names`].
    pub clip: u32,
    /// The bone to follow. For root motion it is the attack's `motion_bone`, if that names one.
    pub bone: Option<String>,
    /// Whether [`Rig::with_root_path`] is wanted, and not [`Rig::with_bone_path`].
    pub is_root_motion: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BonePath(Arc<[(DVec3, DVec3)]>);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RootPath(Arc<[DVec2]>);

pub(super) type FootPaths = Arc<[Vec<DVec3>]>;

impl Rig {
    /// With a bone's origin, and the unit vector of its +Y, at evenly spaced moments from the start of
    /// the clip at the place `clip` to its end. They are in metres from the enemy's feet: X to its
    /// left, Y up and Z ahead. The travel that the body makes is no part of them. A path that is empty
    /// or not finite is ignored.
    #[must_use]
    pub fn with_bone_path(mut self, clip: u32, bone: &str, path: Vec<(DVec3, DVec3)>) -> Self {
        if !path.is_empty()
            && path.iter().all(|(origin, along)| origin.is_finite() && along.is_finite())
        {
            self.bone_paths.insert((clip, bone.into()), BonePath(path.into()));
        }
        self
    }

    /// With a clip's root motion at evenly spaced moments, in metres to the enemy's left and ahead.
    #[must_use]
    pub fn with_root_path(mut self, clip: u32, path: Vec<DVec2>) -> Self {
        if let Some(&start) = path.first().filter(|_| path.iter().all(|point| point.is_finite())) {
            self.root_paths
                .insert(clip, RootPath(path.iter().map(|&point| point - start).collect()));
        }
        self
    }

    /// With where each of its feet is through one of a kit's
    /// [`clips_to_measure`](crate::kit::Kit::clips_to_measure), as [`with_bone_path`](Self::with_bone_path)
    /// has a bone's origin. Paths that differ in length, or are not finite, are ignored.
    #[must_use]
    pub fn with_foot_paths(mut self, clip: u32, feet: Arc<[Vec<DVec3>]>) -> Self {
        let is_sound = |path: &Vec<DVec3>| {
            path.len() == feet[0].len() && path.len() > 1 && path.iter().all(|it| it.is_finite())
        };
        if !feet.is_empty() && feet.iter().all(is_sound) {
            self.foot_paths.insert(clip, feet);
        }
        self
    }

    pub(crate) fn foot_paths(&self, clip: Clip) -> Option<&[Vec<DVec3>]> {
        self.foot_paths.get(&clip.index).map(|feet| &**feet)
    }

    pub(crate) fn bone_path(&self, clip: Clip, bone: &str) -> Option<BonePath> {
        self.bone_paths.get(&(clip.index, bone.into())).cloned()
    }

    pub(crate) fn root_path(&self, clip: Clip) -> Option<RootPath> {
        self.root_paths.get(&clip.index).cloned()
    }
}

impl BonePath {
    pub fn at(&self, fraction: f64) -> (DVec3, DVec3) {
        let (before, after, share) = around(&self.0, fraction);
        (before.0.lerp(after.0, share), before.1.lerp(after.1, share).normalize_or(after.1))
    }
}

impl RootPath {
    pub fn at(&self, fraction: f64) -> DVec2 {
        let (before, after, share) = around(&self.0, fraction);
        before.lerp(after, share)
    }
}

/// The two `samples` on either side of `fraction`, and how far it is from the first to the second.
fn around<T: Copy>(samples: &[T], fraction: f64) -> (T, T, f64) {
    let last = samples.len() - 1;
    let place = if fraction > 0.0 { fraction.min(1.0) * last as f64 } else { 0.0 };
    (samples[place as usize], samples[(place as usize + 1).min(last)], place.fract())
}
