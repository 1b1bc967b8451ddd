//! LOAFING: the rest after an attack, and the moves that lead into it.

use glam::DVec2;

use super::MISSING_SEGMENT;
use crate::enemy::motion::Stride;
use crate::enemy::{Activity, Enemy};
use crate::fight::Scene;
use crate::ground::Terrain;
use crate::plane::{left_of, turned_left};
use crate::table::Loaf;

/// The share of `move_speed` at which it wanders off.
const LOAF_PACE: f64 = 0.5;
/// Radians a second by which it curves away.
const CURVE_RATE: f64 = 0.8;

impl Enemy {
    pub(in crate::enemy) fn after_attack(&mut self, scene: &mut Scene) {
        self.pick_target_now(&scene.targets);
        if !self.controls.autonomous {
            return self.rest(scene);
        }
        let kit = self.kit.clone();
        let (fsm, preset) = (&kit.entry().fsm, kit.preset());
        let seconds = match preset.loaf {
            Loaf::Skip => 0.0,
            _ => self.between(fsm.loaf_duration_min, fsm.loaf_duration_max),
        };
        self.habits.loaf_until = self.clock + seconds;
        match &preset.telegraph.lower_clip {
            Some(token) => self.perform(scene, Activity::Lower, token, MISSING_SEGMENT),
            None => self.withdraw(scene),
        }
    }

    pub(in crate::enemy) fn withdraw(&mut self, scene: &mut Scene) {
        if self.kit.is_rooted() || !(self.try_backstep(scene) || self.try_warp(scene)) {
            self.resume_loaf(scene);
        }
    }

    pub(in crate::enemy) fn resume_loaf(&mut self, scene: &mut Scene) {
        if self.kit.preset().loaf == Loaf::Skip {
            return self.engage(scene);
        }
        let toward = self.sight(scene).map_or(self.facing, |sight| sight.toward);
        self.habits.side = self.either_side();
        let heading = left_of(toward) * f64::from(self.habits.side);
        self.begin(scene, Activity::Loaf(heading), self.habits.loaf_until - self.clock);
    }

    pub(in crate::enemy) fn loaf(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        heading: DVec2,
        seconds: f64,
    ) {
        let stride = match (self.kit.preset().loaf, self.sight(scene)) {
            (Loaf::Curve, _) if !self.kit.is_rooted() => {
                self.activity = Activity::Loaf(turned_left(
                    heading,
                    f64::from(self.habits.side) * CURVE_RATE * seconds,
                ));
                Stride::new(
                    heading * self.kit.stats().move_speed * LOAF_PACE,
                    self.kit.poses().walk,
                )
            }
            (Loaf::KeepMoving, Some(sight)) => {
                let ranges = self.ranges(terrain, &sight);
                self.manoeuvre(scene, terrain, &sight, &ranges)
            }
            (_, Some(sight)) => self.stand().facing(sight.toward),
            (_, None) => self.stand(),
        };
        self.go(terrain, stride, seconds);
        if self.is_over() {
            self.engage(scene);
        }
    }
}
