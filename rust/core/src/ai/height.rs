//! How high an enemy is: on its floor, hovering, or free of the level.

use super::Agent;
use crate::attack::Phase;
use crate::combat::State;
use crate::ground::Terrain;

impl Agent<'_> {
    /// Lets it fall, rise or sink for `seconds`.
    pub(super) fn keep_height(&mut self, terrain: &mut dyn Terrain, seconds: f64) {
        let current = self.step().zip(self.mind.run());
        let rate = current.map_or(1.0, |(step, _)| step.rate(self.controls.clip_speed));
        if let Some((step, run)) = current.filter(|(step, _)| step.is_airborne) {
            if let Some((height, [_, to])) = step.climb.filter(|it| run.time_to(it.1[0]) <= 0.0) {
                self.me.motor.hover(height, Some(run.time_to(to) / rate), seconds);
            }
            return;
        }
        let flies = (self.mind.senses.is_roused() || self.mind.errand().is_some())
            && self.state() != State::Dead
            && !current.is_some_and(|(step, _)| step.is_grounded);
        let height = if flies { self.kit.entry().fsm.hover_height } else { 0.0 };
        let within = current.filter(|(step, _)| step.takes_off).map(|it| it.1.time_left() / rate);
        let (height, within) = self.dip().filter(|it| it.0 < height).unwrap_or((height, within));
        if !self.keeps_spawn_pos(terrain) {
            self.me.motor.follow_the_ground(terrain, &self.controls.body, seconds);
        }
        self.me.motor.hover(height, within, seconds);
        if self.me.motor.walker().is_lost() && self.state() != State::Dead {
            self.die();
        }
    }

    /// The height of a flyer's blow, and the seconds that it has to get there.
    fn dip(&self) -> Option<(f64, Option<f64>)> {
        let height = self.kit.entry().fsm.strike_height?;
        self.row().filter(|it| it.attack().is_attack())?;
        let playhead = self.mind.run()?.playhead();
        Some((height, Some(playhead.timeline().start_of(Phase::Active) - playhead.time())))
    }

    fn keeps_spawn_pos(&self, terrain: &mut dyn Terrain) -> bool {
        let motor = &self.me.motor;
        self.kit.entry().traits.spawn_pos.is_some()
            && motor.feet().as_vec3() == motor.post().as_vec3()
            && (self.kit.is_rooted() || motor.is_over_nothing(terrain, &self.controls.body))
    }
}
