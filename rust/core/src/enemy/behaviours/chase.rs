//! CHASING: it moves as its preset says, until the gate opens or a special move suits it.

use super::Drift;
use crate::enemy::Enemy;
use crate::enemy::gate::Ranges;
use crate::enemy::motion::Stride;
use crate::enemy::senses::Sight;
use crate::fight::Scene;
use crate::ground::Terrain;
use crate::table::{Movement, Pace};

impl Enemy {
    pub(in crate::enemy) fn chase(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        seconds: f64,
    ) {
        let Some(mut sight) = self.keep_sight(scene) else { return self.lose_interest(scene) };
        let mut ranges = self.ranges(terrain, &sight);
        let is_cornered =
            self.habits.drift == Drift::Out && self.walker.is_blocked() && !ranges.fits;
        self.habits.hugged_since = (ranges.is_too_near() || is_cornered)
            .then_some(self.habits.hugged_since.unwrap_or(self.clock));

        // A step that would carry it out of a band, or through one, must not cost it the attack.
        let is_ready = self.is_ready(scene);
        if seconds > 0.0 {
            let stride = match ranges.fits && is_ready && !self.habits.is_in_the_air() {
                true => Stride { look: self.cue.look, ..self.stand() }.facing(sight.toward),
                false => self.manoeuvre(scene, terrain, &sight, &ranges),
            };
            self.go(terrain, stride, seconds);
            if is_ready && !ranges.fits {
                sight = self.sight(scene).unwrap_or(sight);
                ranges = self.ranges(terrain, &sight);
            }
        }
        let _ = self.try_play_dead(scene)
            || self.try_attack(scene, &sight, &ranges)
            || self.try_relocate(scene, &sight, &ranges)
            || self.try_burrow(scene, &sight, &ranges);
    }

    /// How its preset moves it about the target.
    pub(super) fn manoeuvre(
        &mut self,
        scene: &Scene,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        ranges: &Ranges,
    ) -> Stride {
        let is_ready = self.is_ready(scene);
        match self.kit.preset().movement {
            _ if self.kit.is_rooted() => self.stand().facing(sight.toward),
            Movement::KeepDistance => self.keep_distance(terrain, sight, ranges, is_ready),
            Movement::Creep => self.creep(terrain, sight, ranges, is_ready),
            _ if self.must_wait(scene, sight) => self.wait_for_turn(terrain, sight),
            _ if ranges.is_too_near() => self.back_off(sight),
            Movement::Spiral => self.spiral(terrain, sight, ranges, is_ready),
            Movement::Run => self.close_in(terrain, sight, Pace::Fast, ranges.closest),
            Movement::Chase if sight.distance <= self.kit.charge_ring() => {
                self.close_in(terrain, sight, Pace::Fast, ranges.closest)
            }
            _ => self.close_in(terrain, sight, Pace::Slow, ranges.closest),
        }
    }
}
