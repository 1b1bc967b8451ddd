//! The members as a MultiMesh's buffer: for each, a transform and four numbers for the shader.
//!
//! Those are the clip's index, the share of it that has played, a cue, and the facing. The cue rises
//! from 0 to 1 as an attack is warned of, and from -1 to 0 after a hit.

use glam::{Vec2, Vec3, Vec3A};

use super::Horde;
use super::member::{Activity, Member};
use super::rounding::nearest;
use crate::clips::Clip;
use crate::kit::{Look, Playback};

/// The floats of one instance in 2D.
pub const FLOATS_2D: usize = 12;
/// The floats of one instance in 3D.
pub const FLOATS_3D: usize = 16;
/// Sprites are sorted into at most this many bands, from the top of the horde to its bottom.
const MOST_BANDS: usize = 4096;
/// Rounds a second.
const FASTEST_LOOP: f64 = 100.0;
/// Seconds for which a hit shows.
const FLASH: f32 = 0.25;
/// A sprite is mirrored only once it faces this far left, so one that walks up does not flicker.
const FACES_LEFT: f32 = -0.1;

/// The index, and the rounds a second, of the clip of each activity up to scattering.
type Loops = [[f32; 2]; 5];

impl Horde {
    /// How many are drawn: the living and the dying.
    pub fn instance_count(&self) -> usize {
        self.members.len()
    }

    /// Writes `STRIDE` floats for each, which is [`FLOATS_3D`] or more: the transform first, with +Z as
    /// the way that it faces, and the shader's four last. Returns the least and the greatest of their
    /// positions. With [trails](super::Settings::keeps_trails), they are the share `lag` of a step back.
    pub fn write_3d<const STRIDE: usize>(&self, buffer: &mut [f32], lag: f32) -> [Vec3; 2] {
        let (loops, mut low, mut high) = (self.loops(), Vec3A::MAX, Vec3A::MIN);
        let instances = buffer.as_chunks_mut::<STRIDE>().0;
        for (row, (member, floats)) in self.members.iter().zip(instances).enumerate() {
            let at = super::on_floor(&self.level, self.lagging(row, member, lag));
            let Vec2 { x, y: z } = member.facing;
            let [clip, time, cue] = self.pose(member, &loops);
            floats[..12].copy_from_slice(&[z, 0.0, x, at.x, 0.0, 1.0, 0.0, at.y, -x, 0.0, z, at.z]);
            floats[STRIDE - 4..].copy_from_slice(&[clip, time, cue, 0.0]);
            (low, high) = (low.min(at.into()), high.max(at.into()));
        }
        [low.into(), high.into()]
    }

    /// Writes [`FLOATS_2D`] for each, from the top down, so that the nearer is drawn over the farther.
    /// Those that face left are mirrored, and the fourth number is the Y of the facing.
    pub fn write_2d(&mut self, buffer: &mut [f32], pixels_per_metre: f32, lag: f32) {
        let ys = self.members.iter().map(|it| it.position.y);
        let (top, bottom) = ys.fold((f32::MAX, f32::MIN), |(top, bottom), y| {
            (if y < top { y } else { top }, if y > bottom { y } else { bottom })
        });
        // Bands lie on multiples of a power of two, so that two who stand still keep their order.
        let mut per_metre = 32.0;
        while (bottom - top) * per_metre > (MOST_BANDS - 3) as f32 {
            per_metre /= 2.0;
        }
        let first = nearest(top * per_metre);
        let band = |it: &Member| (nearest(it.position.y * per_metre) - first) as usize;
        let mut starts = std::mem::take(&mut self.bands);
        starts.clear();
        starts.resize(MOST_BANDS + 1, 0);
        self.members.iter().for_each(|it| starts[band(it) + 1] += 1);
        (1..starts.len()).for_each(|it| starts[it] += starts[it - 1]);

        let (loops, instances) = (self.loops(), buffer.as_chunks_mut::<FLOATS_2D>().0);
        for (row, member) in self.members.iter().enumerate() {
            let place = &mut starts[band(member)];
            let at = self.lagging(row, member, lag) * pixels_per_metre;
            let [clip, time, cue] = self.pose(member, &loops);
            let side = 1.0_f32.copysign(member.facing.x - FACES_LEFT);
            if let Some(floats) = instances.get_mut(*place as usize) {
                *floats =
                    [side, 0.0, 0.0, at.x, 0.0, 1.0, 0.0, at.y, clip, time, cue, member.facing.y];
            }
            *place += 1;
        }
        self.bands = starts;
    }

    #[inline]
    fn lagging(&self, row: usize, member: &Member, lag: f32) -> Vec2 {
        self.trails.get(row).map_or(member.position, |&before| member.position.lerp(before, lag))
    }

    fn loops(&self) -> Loops {
        let poses = self.breed.kit.poses();
        [poses.idle, poses.idle, poses.walk, poses.run, poses.run].map(|look| {
            let plays =
                look.clip.and_then(Clip::duration).filter(|_| look.playback != Playback::Still);
            [
                index_of(look.clip),
                plays.map_or(0.0, |seconds| seconds.recip().min(FASTEST_LOOP) as f32),
            ]
        })
    }

    #[inline]
    fn pose(&self, member: &Member, loops: &Loops) -> [f32; 3] {
        let Some(&[clip, rate]) = loops.get(member.activity as usize) else {
            return self.pose_in_action(member);
        };
        // Each has a head start of its own, so that they do not march in step.
        let rounds = (member.clock + (member.slot % 256) as f32 * 0.173) * rate;
        [clip, rounds - nearest(rounds - 0.5) as f32, 0.0]
    }

    #[inline(never)]
    fn pose_in_action(&self, member: &Member) -> [f32; 3] {
        let (breed, clock) = (&*self.breed, f64::from(member.clock));
        if !member.is_attacking() {
            let clip = if member.is_alive() { breed.hurt_clip } else { breed.death_clip };
            let look = Look { clip: clip.or(breed.kit.idle_clip()), playback: Playback::Once };
            return [
                index_of(look.clip),
                share_of(look, clock),
                (member.clock / FLASH - 1.0).min(0.0),
            ];
        }
        let strike = &breed.attacks[usize::from(member.attack)];
        let timeline = strike.timeline(self.settings.difficulty, member.amount);
        let warning = timeline.telegraph + timeline.windup;
        let time = clock
            + match member.activity {
                Activity::Telegraph => 0.0,
                Activity::Windup => timeline.telegraph,
                Activity::Active => warning,
                _ => warning + timeline.active,
            };
        let cue = if time < warning { (time / warning) as f32 } else { 0.0 };
        if strike.stand_in.is_some() && member.activity != Activity::Telegraph {
            let share =
                (time - timeline.telegraph) / (timeline.total() - timeline.telegraph).max(1e-6);
            return [index_of(strike.stand_in), share.min(1.0) as f32, cue];
        }
        let showing = strike.plan.showing(&timeline, 1.0, time);
        [index_of(showing.look.clip), share_of(showing.look, showing.time), cue]
    }
}

fn index_of(clip: Option<Clip>) -> f32 {
    clip.map_or(0.0, |clip| clip.index as f32)
}

fn share_of(look: Look, seconds: f64) -> f32 {
    let rounds = look.clip.and_then(Clip::duration).map_or(0.0, |length| seconds / length);
    match look.playback {
        Playback::Once => rounds.min(1.0) as f32,
        Playback::Loop => rounds.fract() as f32,
        Playback::Still => 0.0,
    }
}
