//! Whom an enemy is after, and when it notices or loses them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Agent;
use crate::attack::TargetId;
use crate::combat::Links;
use crate::ground::{Terrain, line_is_clear};
use crate::motor::Sight;

use crate::moves::{Call, MUZZLE_HEIGHT, Notice, Sound, aim_point};
use crate::stored::rare;

/// More foes than this are searched for the nearest only every [`SEARCH_PERIOD`] seconds.
pub const FEW_FOES: usize = 8;
const SEARCH_PERIOD: f64 = 0.25;
/// Seconds for which a line of sight is taken as known.
const LINE_PERIOD: f64 = 0.2;

/// Seconds after a hit for which it goes for its target, however far off that is.
const PURSUIT: f64 = 10.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Senses {
    target: Option<TargetId>,
    /// Whether that is the one that the game assigned, or alerted it to.
    is_singled_out: bool,
    alerted_to: Option<TargetId>,
    /// It was alerted, and has not yet come within its leash.
    is_alerted: bool,
    /// It was hit or alerted, so there is no use in hiding.
    is_provoked: bool,
    /// It was hit, and so has no leash until then.
    unleashed_until: f32,
    /// It has begun its display, or needs none.
    is_roused: bool,
    /// The game has been told that it has noticed a target, and not yet that it has lost it.
    has_told: bool,
    /// The way to its target is by another floor, or round a wall.
    #[serde(skip)]
    pub is_going_round: bool,
    search_at: f64,
    /// Whether the line from its body is clear, and the one that its shots take.
    lines: [bool; 2],
    #[serde(with = "rare")]
    line_known_until: f64,
}

impl Senses {
    pub fn target(&self) -> Option<TargetId> {
        self.target
    }

    pub fn singled_out(&self) -> Option<TargetId> {
        self.target.filter(|_| self.is_singled_out)
    }

    pub fn is_alerted(&self) -> bool {
        self.is_alerted
    }

    /// As they were when it last looked.
    pub fn known_lines(&self) -> [bool; 2] {
        self.lines
    }

    pub fn is_provoked(&self) -> bool {
        self.is_provoked
    }

    pub fn is_roused(&self) -> bool {
        self.is_roused
    }

    /// Returns whether it was roused before.
    pub fn set_roused(&mut self, is_roused: bool) -> bool {
        std::mem::replace(&mut self.is_roused, is_roused)
    }

    pub fn alert(&mut self, target: Option<TargetId>) {
        self.alerted_to = target.or(self.alerted_to);
        (self.is_alerted, self.is_provoked) = (true, true);
    }

    pub fn calm_down(&mut self) {
        (self.is_alerted, self.is_provoked, self.is_roused) = (false, false, false);
        (self.alerted_to, self.unleashed_until) = (None, 0.0);
    }

    pub fn relink(&mut self, links: &mut dyn Links) {
        self.target = self.target.map(|id| links.target(id));
        self.alerted_to = self.alerted_to.map(|id| links.target(id));
    }

    pub fn set_target(&mut self, target: Option<TargetId>) {
        (self.target, self.is_singled_out) = (target, false);
    }

    pub fn forget_targets(&mut self) {
        (self.target, self.alerted_to) = (None, None);
    }
}

impl Agent<'_> {
    /// An attack keeps the target that it began with.
    pub(super) fn pick_target(&mut self) {
        let mut foes = self.mind.foes(self.controls, self.me);
        let perceived = self.lookout().and_then(|lookout| lookout.foe);
        let (is_attacking, senses) = (self.mind.attack().is_some(), &mut self.mind.senses);
        let targets = &mut self.world.targets;
        let is_living = |id: &TargetId| targets.living(*id).is_some() && *id != foes.itself;
        let is_settled = targets.count(foes) > FEW_FOES
            && !self.me.clock.has_passed(senses.search_at)
            && senses.target.as_ref().is_none_or(is_living);
        if is_attacking || is_settled {
            return;
        }
        let assigned = self.controls.quarry.assigned.filter(is_living);
        foes.assigned = assigned.or(senses.alerted_to.filter(is_living));
        let position = self.me.motor.position(&self.controls.body);
        senses.search_at = self.me.clock.now() + SEARCH_PERIOD;
        senses.is_singled_out = foes.assigned.is_some();
        senses.target = foes
            .assigned
            .or(perceived.filter(is_living))
            .or_else(|| Some(targets.nearest(foes, position)?.0));
    }

    pub(super) fn pick_target_now(&mut self) {
        self.mind.senses.search_at = 0.0;
        self.pick_target();
    }

    pub(super) fn notices(&self) -> bool {
        self.sight().is_some_and(|sight| {
            self.mind.senses.is_alerted || (self.perceives(&sight) && self.is_in_leash(&sight))
        })
    }

    /// The target, unless there is none or it has got away.
    pub(super) fn keep_sight(&mut self) -> Option<Sight> {
        let sight = self.sight()?;
        let is_in_leash = self.is_in_leash(&sight);
        if self.mind.senses.is_alerted && is_in_leash {
            self.mind.senses.is_alerted = self.own_senses().is_some() && !self.perceives(&sight);
        }
        let is_unleashed = self.now() < f64::from(self.mind.senses.unleashed_until);
        (is_in_leash || self.mind.senses.is_alerted || is_unleashed).then_some(sight)
    }

    /// It has been hit, by `source` if that is known. It goes for that one, unless it is a friend.
    pub(super) fn turn_on(&mut self, source: Option<TargetId>) {
        let (targets, own) = (&self.world.targets, self.controls.faction);
        let is_foe = |&id: &TargetId| {
            id != self.me.row
                && targets.living(id).is_some()
                && (own.is_none() || targets.faction(id) != own)
        };
        let senses = &mut self.mind.senses;
        senses.is_provoked = true;
        senses.unleashed_until = (self.me.clock.now() + PURSUIT) as f32;
        if let Some(source) = source.filter(is_foe) {
            senses.alerted_to = Some(source);
            self.pick_target_now();
        }
        self.remember_target();
    }

    /// It takes up the fight. Returns whether it was roused before.
    pub(super) fn rouse(&mut self) -> bool {
        if let Some(target) = self.tell_target_noticed()
            && let Some(senses) = self.own_senses().filter(|it| it.alert_allies > 0.0)
        {
            let call = Some(Call { caller: self.id, target });
            self.world.sounds.push(Sound {
                place: self.me.motor.feet(),
                radius: senses.alert_allies,
                call,
            });
        }
        self.mind.senses.set_roused(true)
    }

    /// An ally has noticed `target`. It calls no one in its turn, or one shout would wake a whole level.
    pub fn answer_call(&mut self, target: TargetId) {
        self.turn_on(Some(target));
        if self.mind.senses.alerted_to == Some(target) {
            self.tell_target_noticed();
            self.rouse_if_idle();
        }
    }

    pub(super) fn tell_target_lost(&mut self) {
        if std::mem::take(&mut self.mind.senses.has_told) {
            self.world.notify(self.id, Notice::TargetLost);
        }
    }

    /// Returns the target, if that is news.
    pub(super) fn tell_target_noticed(&mut self) -> Option<TargetId> {
        let is_news = !self.mind.senses.has_told && self.controls.autonomous;
        let target = self.mind.senses.target.filter(|_| is_news)?;
        self.mind.senses.has_told = true;
        self.remember_target();
        self.world.notify(self.id, Notice::TargetNoticed(target));
        Some(target)
    }

    pub(super) fn perceives(&self, sight: &Sight) -> bool {
        match self.own_senses() {
            Some(_) => self.lookout().is_some_and(|lookout| lookout.perceives),
            None => self.is_in_notice_range(sight),
        }
    }

    pub(super) fn has_line(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> bool {
        self.lines(terrain, sight)[0]
    }

    /// Whether the line from its body to the target is clear, and the line that its shots take.
    pub(super) fn lines(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> [bool; 2] {
        let (senses, motor, mask) =
            (&mut self.mind.senses, &self.me.motor, self.controls.body.mask);
        if self.me.clock.has_passed(senses.line_known_until) {
            let body = line_is_clear(terrain, motor.soles(), sight.feet, mask);
            let figure = senses.target.and_then(|id| self.world.targets.figure(id));
            let shot = self.kit.walled_shot().zip(figure).map_or(body, |(aim, figure)| {
                let muzzle = motor.soles() + DVec3::Y * MUZZLE_HEIGHT;
                let point = aim_point(terrain, aim, motor.feet(), muzzle, &figure, mask);
                terrain.ray(muzzle, point, mask).is_none()
            });
            (senses.lines, senses.line_known_until) =
                ([body, shot], self.me.clock.now() + LINE_PERIOD);
        }
        senses.lines
    }

    fn is_in_notice_range(&self, sight: &Sight) -> bool {
        let range = self.kit.notice_range(self.world.settings.difficulty);
        self.me.motor.position(&self.controls.body).distance_squared(sight.position)
            <= range * range
    }

    fn is_in_leash(&self, sight: &Sight) -> bool {
        self.kit.entry().fsm.leash_range.is_none_or(|leash| sight.distance <= leash)
            && (self.kit.preset().slumber.is_none() || self.is_in_notice_range(sight))
    }
}
