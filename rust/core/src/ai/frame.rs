//! All that a puppet is told of a host's enemy at one moment.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, I16Vec3, IVec3};
use serde::{Deserialize, Serialize};

use super::{Activity, Mind};
use crate::Difficulty;
use crate::combat::State;
use crate::kit::{Cue, Kit, Look, Playback};
use crate::mirror::{History, millis, seconds};
use crate::moves::{Fighter, Reached};
use crate::stored::{Checked, require};

/// A frame's `pace` at the usual speed of time.
const USUAL_PACE: f64 = 64.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    /// In millimetres. The height is that of a flyer or a jump.
    feet: IVec3,
    height: i32,
    /// In 65,536ths of a turn.
    #[serde(with = "postcard::fixint::le")]
    heading: u16,
    pub(super) teleports: u8,
    /// Centimetres from its feet to those of its target.
    target: Option<I16Vec3>,
    pub(super) health: [i64; 2],
    pub(super) activity: Activity,
    pub(super) difficulty: Difficulty,
    pace: u8,
    /// 0 is none, and 1 the rig's first.
    clip: u32,
    playback: Playback,
    pub(super) take: u8,
    clip_millis: u32,
    pub(super) history: History,
    pub(super) run: Option<Reached>,
    pub(super) boss: Option<Boss>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Boss {
    pub phase: u8,
    pub interlude: Option<u8>,
    pub gems: [Option<u32>; 2],
}

impl Mind {
    pub fn frame(
        &self,
        me: &Fighter,
        (run_kit, target): (&Kit, Option<DVec3>),
        (history, difficulty, pace): (History, Difficulty, f64),
    ) -> Frame {
        let (motor, Cue { look, take, time }) = (&me.motor, me.cue);
        let (feet, facing) = (motor.feet(), motor.facing());
        Frame {
            feet: (feet * 1e3).round().as_ivec3(),
            height: ((motor.soles().y - feet.y) * 1e3).round() as i32,
            heading: (libm::atan2(facing.y, facing.x) / TAU * 65_536.0).round() as i32 as u16,
            teleports: motor.teleports() as u8,
            target: target.map(|target| ((target - feet) * 100.0).round().as_i16vec3()),
            health: [me.health.points(), me.health.max()],
            activity: self.activity,
            difficulty: self.run().map_or(difficulty, |run| run.difficulty()),
            pace: (pace * USUAL_PACE).round() as u8,
            clip: look.clip.map_or(0, |clip| clip.index + 1),
            playback: look.playback,
            take: take as u8,
            clip_millis: millis(time),
            history,
            run: self.run().filter(|run| run.is_mirrored(run_kit)).map(|run| run.reached(run_kit)),
            boss: Some(self.boss()).filter(|boss| *boss != Boss::default()),
        }
    }

    pub(super) fn boss(&self) -> Boss {
        let (interlude, gems) =
            self.record.as_ref().map(|it| (it.interlude, it.gems)).unwrap_or_default();
        Boss { phase: self.phase, interlude, gems }
    }
}

impl Frame {
    pub fn check(&self) -> Checked {
        let ([points, max], state) = (self.health, self.activity.state());
        require((0..=max).contains(&points), "health is below 0 or above its maximum")?;
        require((points == 0) == (state == State::Dead), "an enemy is both dead and alive")
    }

    pub(super) fn feet(&self) -> DVec3 {
        self.feet.as_dvec3() / 1e3
    }

    pub(super) fn height(&self) -> f64 {
        f64::from(self.height) / 1e3
    }

    /// Its facing, `share` of the shorter way round to that of `next`.
    pub(super) fn facing_toward(&self, next: &Self, share: f64) -> DVec2 {
        let turn = f64::from(next.heading.wrapping_sub(self.heading) as i16);
        let (sin, cos) = libm::sincos((f64::from(self.heading) + turn * share) / 65_536.0 * TAU);
        DVec2::new(cos, sin)
    }

    /// The feet of its target.
    pub(super) fn target(&self) -> Option<DVec3> {
        Some(self.feet() + self.target?.as_dvec3() / 100.0)
    }

    /// The host's seconds for each of the fight's.
    pub(super) fn pace(&self) -> f64 {
        f64::from(self.pace) / USUAL_PACE
    }

    pub(super) fn look(&self, kit: &Kit) -> Look {
        let clip = self.clip.checked_sub(1).and_then(|index| kit.rig().clip_at(index as usize));
        Look { clip, playback: self.playback }
    }

    pub(super) fn clip_time(&self) -> f64 {
        seconds(self.clip_millis)
    }
}
