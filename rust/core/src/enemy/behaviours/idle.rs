//! Before it has noticed anyone: the entrance, then strolling.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::enemy::activity::MISSING_DISPLAY;
use crate::enemy::motion::Stride;
use crate::enemy::{Activity, Enemy};
use crate::fight::{Scene, Turn};
use crate::ground::Terrain;
use crate::kit::Look;
use crate::plane::turned_left;
use crate::table::Pace;

const PAUSE_CHANCE: f64 = 0.3;

impl Enemy {
    /// Comes into the fight, on its `spawn_clip` if it has one.
    pub(in crate::enemy) fn enter(&mut self, scene: &mut Scene) {
        match &self.kit.clone().entry().fsm.spawn_clip {
            Some(token) => self.perform(scene, Activity::Entrance, token, MISSING_DISPLAY),
            None => self.rest(scene),
        }
    }

    /// Takes up its own way of being idle.
    pub(in crate::enemy) fn rest(&mut self, scene: &mut Scene) {
        if !self.controls.autonomous {
            self.cue.restart(Look::default());
            return self.begin(scene, Activity::Led, f64::INFINITY);
        }
        self.senses.is_roused = false;
        if !self.begin_lurking(scene) {
            self.cue.show(self.kit.poses().search.unwrap_or(self.kit.poses().idle));
            let seconds = self.between(2.0, 5.0);
            self.begin(scene, Activity::Stroll(DVec2::ZERO), seconds);
        }
    }

    /// Gives up on its target.
    pub(super) fn lose_interest(&mut self, scene: &mut Scene) {
        self.calm_down();
        if !self.begin_hiding(scene) {
            self.rest(scene);
        }
    }

    pub(in crate::enemy) fn calm_down(&mut self) {
        let senses = &mut self.senses;
        (senses.is_alerted, senses.is_provoked, senses.is_roused) = (false, false, false);
        senses.alerted_to = None;
        self.turn = Turn::None;
    }

    pub(in crate::enemy) fn stroll(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        heading: DVec2,
        seconds: f64,
    ) {
        // Before it moves: being eased off a target that stands on it would give it a way to turn.
        if self.notices(scene) {
            return self.engage(scene);
        }
        let poses = self.kit.poses();
        let stride = match heading == DVec2::ZERO {
            true => Stride::new(DVec2::ZERO, poses.search.unwrap_or(poses.idle)),
            false => Stride::new(heading * self.kit.speed(Pace::Slow), poses.walk),
        };
        self.go(terrain, stride, seconds);
        if self.is_over() {
            let stays = self.kit.is_rooted()
                || self.kit.poses().search.is_some()
                || self.chance(PAUSE_CHANCE);
            let heading =
                if stays { DVec2::ZERO } else { turned_left(DVec2::Y, self.between(0.0, TAU)) };
            let seconds = self.between(2.0, 5.0);
            self.begin(scene, Activity::Stroll(heading), seconds);
        }
    }
}
