//! A rig's walk clips: which way each goes, and how much ground its feet cover.

use glam::{DVec2, DVec3};

use super::{Kit, Look};
use crate::plane::flat;

/// A foot is planted in this lowest share of its rise and fall.
const PLANTED: f64 = 0.15;
/// Metres a second. Feet that are slower only shuffle.
const SLOWEST: f64 = 0.1;
/// Within one cycle, a clip is never sped up or slowed down by more than this.
const UNEVENNESS: f64 = 2.0;
/// What is added to a clip's fit, which is a cosine: for going forward, and for showing already.
const FORWARD_BONUS: f64 = 0.3;
const SHOWING_BONUS: f64 = 0.15;
/// The walk gives way to the run, or the run to the walk, if that needs this many times less scaling.
const FAR_BETTER: f64 = 1.7;

#[derive(Debug)]
pub struct WalkCycle {
    pub look: Look,
    /// The unit vector of the way that it goes: X to the left, and Y ahead.
    pub heading: DVec2,
    /// Metres a second in each equal part of the clip. Empty if that is not known.
    speeds: Vec<f64>,
    mean_speed: f64,
}

/// Empty for an enemy that plays its clips as they are.
#[derive(Debug, Default)]
pub struct WalkCycles(Vec<WalkCycle>);

impl Kit {
    /// The places of the clips whose feet it would follow. Give their paths to its rig with
    /// [`with_foot_paths`](crate::clips::Rig::with_foot_paths), and make the kit again with that.
    pub fn clips_to_measure(&self) -> Vec<u32> {
        let kits = self.phase_kits.iter().chain([self]).filter(|kit| kit.entry.fsm.matches_feet);
        let cycles = kits.flat_map(|kit| &kit.walk_cycles.0);
        let mut clips: Vec<_> = cycles.filter_map(|it| Some(it.look.clip?.index)).collect();
        clips.sort_unstable();
        clips.dedup();
        clips
    }
}

impl WalkCycles {
    pub fn of(kit: &Kit) -> Self {
        let (fsm, poses, mut cycles) = (&kit.entry.fsm, &kit.poses, Self::default());
        if !fsm.matches_feet && fsm.walk_clip_speed.or(fsm.run_clip_speed).is_none() {
            return cycles;
        }
        let walk_speed = fsm.walk_clip_speed;
        let shared_speed = fsm.run_clip_speed.filter(|_| poses.run == poses.walk);
        for (look, heading, given) in [
            (poses.walk, DVec2::Y, walk_speed.or(shared_speed)),
            (poses.run, DVec2::Y, fsm.run_clip_speed),
            (poses.back, DVec2::NEG_Y, walk_speed),
            (poses.left, DVec2::X, walk_speed),
            (poses.right, DVec2::NEG_X, walk_speed),
        ] {
            let is_new = look != poses.idle && cycles.find(look).is_none();
            let Some(clip) = look.clip.filter(|it| is_new && it.duration().is_some()) else {
                continue;
            };
            let feet = kit.rig.foot_paths(clip).filter(|_| fsm.matches_feet);
            let (heading, measured) =
                feet.and_then(|it| measure(it, clip.length, heading)).unwrap_or((heading, vec![]));
            let speeds = given.map_or(measured, |speed| vec![speed]);
            let mean_speed = speeds.iter().sum::<f64>() / speeds.len().max(1) as f64;
            cycles.0.push(WalkCycle { look, heading, speeds, mean_speed });
        }
        cycles
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, look: Look) -> Option<&WalkCycle> {
        self.0.iter().find(|cycle| cycle.look == look)
    }

    /// The one for going along `heading`, in the enemy's own frame, at `speed`.
    pub fn best(
        &self,
        heading: DVec2,
        speed: f64,
        asked: Look,
        showing: Look,
    ) -> Option<&WalkCycle> {
        let bonus = |holds: bool, bonus| if holds { bonus } else { 0.0 };
        let fit = |it: &WalkCycle| {
            it.heading.dot(heading)
                + bonus(it.is_forward(), FORWARD_BONUS)
                + bonus(it.look == showing, SHOWING_BONUS)
        };
        let nearest = self.0.iter().max_by(|a, b| fit(a).total_cmp(&fit(b)))?;
        if !nearest.is_forward() {
            return Some(nearest);
        }
        let forward = self.0.iter().filter(|it| it.is_forward());
        let own = self.find(asked).filter(|it| it.is_forward()).or(forward.clone().next())?;
        let scaling = |it: &WalkCycle| (speed / it.mean_speed).max(it.mean_speed / speed);
        let mut better = forward.filter(|it| scaling(it) * FAR_BETTER < scaling(own));
        Some(better.next().filter(|_| own.is_paced()).unwrap_or(own))
    }
}

impl WalkCycle {
    pub fn is_forward(&self) -> bool {
        self.heading == DVec2::Y
    }

    pub fn is_paced(&self) -> bool {
        !self.speeds.is_empty()
    }

    /// The clip's time once its feet have covered `metres` more than at `time`.
    pub fn time_after(&self, time: f64, metres: f64) -> f64 {
        let length = self.look.clip.map_or(1.0, |clip| clip.length);
        let (span, lap) = (length / self.speeds.len() as f64, length * self.mean_speed);
        let (mut time, mut left) = (time + (metres / lap).floor() * length, metres % lap);
        let parts_done = (time / span).floor();
        let first = parts_done as usize % self.speeds.len();
        let mut part_left = (parts_done + 1.0) * span - time;
        for speed in self.speeds.iter().cycle().skip(first).take(self.speeds.len() + 1) {
            if left <= part_left * speed {
                return time + left / speed;
            }
            (time, left, part_left) = (time + part_left, left - part_left * speed, span);
        }
        time
    }
}

/// The way that a clip goes, which is roughly `expected`, and its speed between each two samples.
/// Few clips move a planted foot evenly, so one speed for the whole clip would leave it sliding.
fn measure(feet: &[Vec<DVec3>], length: f64, expected: DVec2) -> Option<(DVec2, Vec<f64>)> {
    let parts = feet[0].len() - 1;
    let mut planted = vec![(DVec2::ZERO, 0.0); parts];
    for path in feet {
        let heights = path.iter().map(|point| point.y);
        let (low, high) = (heights.clone().reduce(f64::min)?, heights.reduce(f64::max)?);
        for ([from, to], (sum, count)) in path.array_windows().zip(&mut planted) {
            let velocity = flat(*from - *to) * parts as f64 / length;
            let is_down = from.y.midpoint(to.y) <= low + PLANTED * (high - low) + 1e-4;
            // A stiff leg is as low on its way forward.
            if is_down && velocity.dot(expected) > 0.0 {
                (*sum, *count) = (*sum + velocity, *count + 1.0);
            }
        }
    }
    let velocities = planted.iter().map(|&(sum, count)| (count > 0.0).then(|| sum / count));
    let known = velocities.clone().flatten();
    let mean = known.clone().sum::<DVec2>() / known.count().max(1) as f64;
    let heading = if expected == DVec2::Y { expected } else { mean.try_normalize()? };
    let usual = Some(mean.dot(heading)).filter(|&speed| speed >= SLOWEST)?;
    let speed = |velocity: Option<DVec2>| {
        velocity.map_or(usual, |it| it.dot(heading).clamp(usual / UNEVENNESS, usual * UNEVENNESS))
    };
    Some((heading, velocities.map(speed).collect()))
}
