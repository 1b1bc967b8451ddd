//! Walking so that the feet do not slide.

use glam::DVec2;

use super::Agent;
use crate::ground::Terrain;
use crate::motor::Stride;
use crate::plane::{flat, left_of};
use crate::table::Attack;

/// The share of its pace that it keeps while it turns to face the way that it goes, and the cosine
/// of the turn at which it is down to that.
const TURNING_PACE: f64 = 0.15;
const SHARP_TURN: f64 = 0.5;
/// The cosine of the angle within which it counts as facing its target.
const FACING: f64 = 0.8;

impl Agent<'_> {
    /// Takes `stride` in the walk clip that suits it, which plays as far as the body gets.
    pub(super) fn stride_in_step(
        &mut self,
        terrain: &mut dyn Terrain,
        stride: Stride,
        seconds: f64,
    ) {
        let (cue, feet) = (self.me.cue, self.me.motor.feet());
        self.stride_as_given(terrain, self.suit_to_clips(stride), seconds);
        let is_playing_on = stride.look.is_some() && self.me.cue.take == cue.take;
        let cycle =
            self.kit.walk_cycles().find(cue.look).filter(|it| is_playing_on && it.is_paced());
        if let Some(cycle) = cycle.filter(|_| !self.me.motor.is_flying()) {
            // The cue has already been played on by the clock.
            let before = (cue.time - seconds * self.controls.clip_speed).max(0.0);
            self.me.cue.time = cycle.time_after(before, flat(self.me.motor.feet() - feet).length());
        }
    }

    /// Whether it has yet to turn to its target before it attacks. Its walk may have it facing away,
    /// and a short telegraph would not bring it round. An attack for one who is behind it must not wait.
    pub(super) fn must_turn_first(&self) -> bool {
        let entry = self.kit.entry();
        let is_for_a_side =
            |it: &Attack| it.when.as_ref().is_some_and(|it| it.min_angle_deg.is_some());
        entry.fsm.matches_feet
            && entry.fsm.turn_speed_deg.is_some_and(|speed| speed > 0.0)
            && self.sight().is_some_and(|it| it.toward.dot(self.me.motor.facing()) < FACING)
            && !entry.attacks.iter().any(is_for_a_side)
    }

    /// It faces as near to the way that `stride` asks as its clips allow.
    fn suit_to_clips(&self, stride: Stride) -> Stride {
        let (cycles, motor) = (self.kit.walk_cycles(), &self.me.motor);
        let (heading, speed) = stride.velocity.normalize_and_length();
        let walks = self.kit.entry().fsm.matches_feet && speed > 0.0 && !motor.is_flying();
        let face = stride.face.unwrap_or(heading);
        let own = DVec2::new(heading.dot(left_of(face)), heading.dot(face));
        let asked = stride.look.filter(|&look| walks && cycles.find(look).is_some());
        let Some(cycle) = asked.and_then(|it| cycles.best(own, speed, it, self.me.cue.look)) else {
            return stride;
        };
        let face = heading * cycle.heading.y - left_of(heading) * cycle.heading.x;
        // Round an obstacle it goes, and faces, another way than it was asked to.
        let is_skirting = motor.walker().is_on_detour() || motor.walker().is_hindered();
        let alignment = if is_skirting { 1.0 } else { motor.facing().dot(face) };
        let pace = ((alignment - SHARP_TURN) / (1.0 - SHARP_TURN)).clamp(TURNING_PACE, 1.0);
        Stride {
            velocity: stride.velocity * pace,
            look: Some(cycle.look),
            face: (!cycle.is_forward()).then_some(face),
            ..stride
        }
    }
}
