//! What a model's shape and its clips say of its body and its attacks.
//!
//! Points are in metres from its origin, with Y up and Z ahead.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A blow lasts for as long as its point keeps this share of its top speed.
const SHARE_OF_SPEED: f64 = 0.35;
/// A target is hit as the window opens, so that waits until the point is this far on its way ahead.
const SHARE_AHEAD: f64 = 0.5;
/// Nothing that is slower than this many body heights a second is a blow.
const SLOWEST_BLOW: f64 = 0.4;
/// A clip that ends this many body heights from its start has root motion.
const LEAST_TRAVEL: f64 = 0.25;
/// Seconds. A shorter window could fall between two ticks, and a longer one cannot be dodged.
const WINDOW_SECONDS: (f64, f64) = (0.1, 0.4);
const HALF_ANGLE_DEG: (f64, f64) = (40.0, 90.0);
/// Arms, tails and weapons stick out, so the body's radius holds only this share of its points.
const SHARE_INSIDE: f64 = 0.8;
/// A frame is active if it reaches this share of the way from the idle's front to the farthest.
const SHARE_OF_REACH: f64 = 0.6;

/// The upright capsule that a model stands in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Figure {
    pub radius: f64,
    pub height: f64,
    /// Metres by which the model must be lifted to stand on the floor.
    pub lift: f64,
}

/// The part of a clip in which it strikes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    /// Fractions of the clip.
    pub from: f64,
    pub to: f64,
    pub reach: f64,
    pub half_angle_deg: f64,
    pub has_root_motion: bool,
}

/// The frames in which a sprite strikes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ActiveFrames {
    pub first: usize,
    pub last: usize,
    /// Pixels ahead of its middle.
    pub reach: f64,
}

impl Figure {
    /// From points of the model's surface, as it idles. `None` if they have no height.
    pub fn of(points: &[DVec3]) -> Option<Self> {
        let points = || points.iter().filter(|point| point.is_finite());
        let bottom = points().map(|point| point.y).reduce(f64::min)?;
        let top = points().map(|point| point.y).reduce(f64::max)?;
        // A sole that dips a little under the origin is meant to.
        let lift = if -bottom > 0.1 * (top - bottom) { -bottom } else { 0.0 };
        let height = Some(top + lift).filter(|&height| height > 0.0 && top > bottom)?;
        let mut distances: Vec<_> = points().map(|point| point.xz().length()).collect();
        distances.sort_by(f64::total_cmp);
        let radius = distances[((distances.len() - 1) as f64 * SHARE_INSIDE) as usize];
        Some(Self { radius: radius.clamp(height / 8.0, height / 2.0), height, lift })
    }
}

impl Swing {
    /// From the paths of the model's extremities, each at the same evenly spaced moments of a clip.
    /// The blow is where one of them is fastest and farthest ahead. `None` if none is fast.
    pub fn of(paths: &[Vec<DVec3>], seconds: f64, height: f64) -> Option<Self> {
        let steps = paths.first()?.len().checked_sub(1).filter(|&steps| steps > 0)?;
        let is_sound =
            |path: &Vec<DVec3>| path.len() == steps + 1 && path.iter().all(|it| it.is_finite());
        if !(paths.iter().all(is_sound) && seconds > 0.0) {
            return None;
        }
        let middle =
            |at: usize| paths.iter().map(|it| it[at].xz()).sum::<DVec2>() / paths.len() as f64;
        let has_root_motion = middle(steps).distance(middle(0)) > LEAST_TRAVEL * height;
        let travel = |at| if has_root_motion { middle(at) - middle(0) } else { DVec2::ZERO };
        let travel: Vec<_> = (0..=steps).map(|at| travel(at).extend(0.0).xzy()).collect();
        let in_place = |path: &Vec<DVec3>| path.iter().zip(&travel).map(|(a, b)| a - b).collect();
        let paths: Vec<Vec<_>> = paths.iter().map(in_place).collect();

        let step_seconds = seconds / steps as f64;
        let speed =
            |path: &[DVec3], step: usize| path[step].distance(path[step + 1]) / step_seconds;
        let force = |&(path, step): &(&Vec<DVec3>, usize)| speed(path, step) * path[step + 1].z;
        let moments = paths.iter().flat_map(|path| (0..steps).map(move |step| (path, step)));
        let (path, peak) = moments.max_by(|a, b| force(a).total_cmp(&force(b)))?;
        if speed(path, peak) < SLOWEST_BLOW * height || path[peak + 1].z <= 0.0 {
            return None;
        }

        let is_blow = |&step: &usize| {
            speed(path, step) >= SHARE_OF_SPEED * speed(path, peak)
                && path[step + 1].z > SHARE_AHEAD * path[peak + 1].z
        };
        let half = (WINDOW_SECONDS.1 / 2.0 / step_seconds) as usize;
        let first = (0..peak).rev().take(half).take_while(is_blow).last().unwrap_or(peak);
        let last = (peak + 1..steps).take(half).take_while(is_blow).last().unwrap_or(peak);
        let length = ((last + 1 - first) as f64 / steps as f64).max(WINDOW_SECONDS.0 / seconds);
        let from = (first as f64 / steps as f64).min(1.0 - length).max(0.0);
        let to = (from + length).min(1.0);

        let swept =
            &path[first + 1..=((to * steps as f64).ceil() as usize).clamp(first + 1, steps)];
        let reach = swept.iter().map(|point| point.xz().length()).fold(0.0, f64::max);
        let far = swept.iter().filter(|point| point.xz().length() > reach * 0.7);
        let widest = far.map(|it| libm::atan2(it.x, it.z).abs().to_degrees()).fold(0.0, f64::max);
        let half_angle_deg = widest.clamp(HALF_ANGLE_DEG.0, HALF_ANGLE_DEG.1);
        Some(Self { from, to, reach, half_angle_deg, has_root_motion })
    }
}

impl ActiveFrames {
    /// From how far ahead each frame is drawn, and how far the idle is. `None` if no frame is farther.
    pub fn of(fronts: &[f64], idle_front: f64) -> Option<Self> {
        let reach = fronts.iter().copied().reduce(f64::max).filter(|&it| it > idle_front)?;
        let peak = fronts.iter().position(|&front| front == reach)?;
        let is_far =
            |&frame: &usize| fronts[frame] >= idle_front + SHARE_OF_REACH * (reach - idle_front);
        let first = (0..peak).rev().take_while(is_far).last().unwrap_or(peak);
        let last = (peak..fronts.len()).take_while(is_far).last().unwrap_or(peak);
        Some(Self { first, last, reach })
    }
}
