//! Whom an enemy is after, and when it notices or loses them.

use glam::{DVec2, DVec3};

use super::{Activity, Enemy, State};
use crate::attack::TargetId;
use crate::fight::{Quarry, Scene, Targets};
use crate::ground::{Terrain, line_is_clear};
use crate::plane::{direction, flat};

/// A larger group is searched for its nearest member only every [`SEARCH_PERIOD`] seconds.
const SMALL_GROUP: usize = 8;
const SEARCH_PERIOD: f64 = 0.25;
/// Seconds for which a line of sight is taken as known.
const LINE_PERIOD: f64 = 0.2;

#[derive(Debug, Clone, Default)]
pub(super) struct Senses {
    target: Option<TargetId>,
    /// The target that the game assigned, or else alerted it to.
    singled_out: Option<TargetId>,
    pub alerted_to: Option<TargetId>,
    /// It was alerted, and has not yet come within its leash.
    pub is_alerted: bool,
    /// It was hit or alerted, so there is no use in hiding.
    pub is_provoked: bool,
    /// It has begun its display, or needs none.
    pub is_roused: bool,
    pub search_at: f64,
    has_line: bool,
    line_known_until: f64,
}

impl Senses {
    pub fn forget_targets(&mut self) {
        (self.target, self.singled_out, self.alerted_to) = (None, None, None);
    }
}

/// The target, from where the enemy stands.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sight {
    pub position: DVec3,
    pub radius: f64,
    pub distance: f64,
    pub toward: DVec2,
    /// The distance at which the two touch.
    pub touch: f64,
}

impl Enemy {
    /// Whom it is after. An idle enemy that leads itself is after no one.
    pub fn target(&self) -> Option<TargetId> {
        let is_engaged = match self.state() {
            State::Idle => self.activity == Activity::Led,
            state => state != State::Dead,
        };
        self.senses.target.filter(|_| is_engaged)
    }

    /// The distance at which it notices a target, on `difficulty`.
    pub fn notice_range(&self, difficulty: crate::Difficulty) -> f64 {
        match self.kit.preset().disguise {
            Some(_) => self.kit.entry().fsm.reveal_range,
            None => self.kit.stats().detection_range * difficulty.detection(),
        }
    }

    pub(crate) fn quarry(&self) -> Quarry {
        let assigned = self.senses.singled_out.or(self.controls.quarry.assigned);
        Quarry { assigned, ..self.controls.quarry }
    }

    /// A swing keeps the target that it began with.
    pub(super) fn pick_target(&mut self, targets: &Targets) {
        let quarry = self.controls.quarry;
        let is_living = |id: &TargetId| targets.living(*id).is_some() && Some(*id) != quarry.itself;
        let is_settled = targets.group(quarry.group).len() > SMALL_GROUP
            && !self.has_passed(self.senses.search_at)
            && self.senses.target.as_ref().is_none_or(is_living);
        if self.swing.is_some() || is_settled {
            return;
        }
        self.senses.search_at = self.clock + SEARCH_PERIOD;
        self.senses.singled_out =
            quarry.assigned.filter(is_living).or(self.senses.alerted_to.filter(is_living));
        self.senses.target =
            self.senses.singled_out.or_else(|| targets.nearest(quarry, self.position()));
    }

    pub(super) fn pick_target_now(&mut self, targets: &Targets) {
        self.senses.search_at = 0.0;
        self.pick_target(targets);
    }

    pub(super) fn sight(&self, scene: &Scene) -> Option<Sight> {
        let target = scene.targets.living(self.senses.target?)?;
        Some(Sight {
            position: target.position,
            radius: target.radius,
            distance: flat(target.position - self.feet()).length(),
            toward: direction(self.feet(), target.position, self.facing),
            touch: self.radius() + target.radius,
        })
    }

    pub(super) fn notices(&self, scene: &Scene) -> bool {
        self.sight(scene).is_some_and(|sight| {
            self.senses.is_alerted
                || (self.is_in_notice_range(scene, &sight) && self.is_in_leash(scene, &sight))
        })
    }

    /// The target, unless there is none or it has got away.
    pub(super) fn keep_sight(&mut self, scene: &Scene) -> Option<Sight> {
        let sight = self.sight(scene)?;
        let is_in_leash = self.is_in_leash(scene, &sight);
        self.senses.is_alerted &= !is_in_leash;
        (is_in_leash || self.senses.is_alerted).then_some(sight)
    }

    pub(super) fn has_line(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> bool {
        if self.has_passed(self.senses.line_known_until) {
            self.senses.has_line =
                line_is_clear(terrain, self.position(), sight.position, self.controls.body.mask);
            self.senses.line_known_until = self.clock + LINE_PERIOD;
        }
        self.senses.has_line
    }

    fn is_in_notice_range(&self, scene: &Scene, sight: &Sight) -> bool {
        self.position().distance_squared(sight.position)
            <= self.notice_range(scene.settings.difficulty).powi(2)
    }

    fn is_in_leash(&self, scene: &Scene, sight: &Sight) -> bool {
        self.kit.entry().fsm.leash_range.is_none_or(|leash| sight.distance <= leash)
            && (self.kit.preset().slumber.is_none() || self.is_in_notice_range(scene, sight))
    }
}
