//! `fsm.hops`: whatever way it wants to go, it goes in straight hops, and turns between them.

use glam::DVec2;

use super::Habits;
use crate::enemy::Enemy;
use crate::enemy::motion::Stride;
use crate::ground::Terrain;
use crate::kit::Playback;

/// Seconds that a hop lasts when the rig lacks its clip.
const MISSING_HOP: f64 = 0.5;

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Hopping {
    #[default]
    Sitting,
    Turning {
        until: f64,
    },
    Flying {
        until: f64,
        velocity: DVec2,
    },
}

impl Habits {
    pub(in crate::enemy) fn is_in_the_air(&self) -> bool {
        matches!(self.hopping, Hopping::Flying { .. })
    }
}

impl Enemy {
    /// Takes `wanted` in its own gait.
    pub(super) fn go(&mut self, terrain: &mut dyn Terrain, wanted: Stride, seconds: f64) {
        let hops = self.kit.entry().fsm.hops;
        let stride = if hops || self.habits.is_in_the_air() { self.hop(wanted) } else { wanted };
        self.stride(terrain, stride, seconds);
    }

    fn hop(&mut self, wanted: Stride) -> Stride {
        let (kit, heading) = (self.kit.clone(), wanted.velocity.normalize_or_zero());
        let tuning = &kit.preset().hop;
        let face = wanted.face.unwrap_or(heading);
        self.habits.hopping = match self.habits.hopping {
            flying @ Hopping::Flying { until, .. } if !self.has_passed(until) => flying,
            _ if heading == DVec2::ZERO => Hopping::Sitting,
            Hopping::Turning { until } if self.has_passed(until) => {
                let seconds = self.play(&tuning.jump_clip, Playback::Once).unwrap_or(MISSING_HOP);
                // It makes up for the pause, so that it gets about as fast as a walker.
                let metres = (wanted.velocity.length() * (seconds + tuning.pause)).min(wanted.room);
                Hopping::Flying {
                    until: self.clock + seconds,
                    velocity: heading * metres / seconds,
                }
            }
            turning @ Hopping::Turning { .. } => turning,
            _ => Hopping::Turning { until: self.clock + tuning.pause },
        };
        match self.habits.hopping {
            Hopping::Sitting => wanted,
            Hopping::Turning { .. } => Stride::new(DVec2::ZERO, kit.poses().hop_turn).facing(face),
            Hopping::Flying { velocity, .. } => {
                Stride { velocity, look: self.cue.look, room: f64::INFINITY, ..wanted }
            }
        }
    }
}
