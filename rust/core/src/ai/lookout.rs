//! Sight, hearing and memory, for an enemy that has `senses`.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Agent;
use super::senses::FEW_FOES;
use crate::attack::TargetId;
use crate::ground::Terrain;
use crate::plane::direction;
use crate::table::{Movement, Pace, Senses};

/// Seconds between two looks.
const LOOK_PERIOD: f64 = 0.15;
/// Seconds for which it still knows where a hidden target is. That takes it round a corner, and
/// keeps a pillar from breaking a chase off.
const AFTERIMAGE: f64 = 0.6;
/// The shares of their heights at which it looks out, and at which it looks at a target.
const EYE: f64 = 0.9;
const CHEST: f64 = 0.75;
/// Metres between two bodies within which it feels a target.
const BRUSHING: f64 = 0.1;

/// Why it has not noticed a foe.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Unseen {
    #[default]
    TooFar,
    OutsideCone,
    BehindWall,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lookout {
    /// The foe that it has last seen or heard, and whether it did at its last look.
    pub foe: Option<TargetId>,
    pub perceives: bool,
    pub unseen: Unseen,
    /// Where it last knew that one or a noise to be, and when.
    pub place: DVec3,
    pub known_at: f64,
    /// It knows no better than that.
    pub is_lost: bool,
    next_look: f64,
}

impl Lookout {
    pub fn forget(&mut self) {
        (self.foe, self.perceives, self.is_lost) = (None, false, false);
    }
}

impl<'a> Agent<'a> {
    /// One that the game or a host leads does without.
    pub(super) fn own_senses(&self) -> Option<&'a Senses> {
        self.kit
            .entry()
            .traits
            .senses
            .as_ref()
            .filter(|_| self.controls.autonomous && !self.me.is_puppet)
    }

    pub(super) fn lookout(&self) -> Option<&Lookout> {
        let record = self.mind.record.as_ref()?;
        self.own_senses().map(|_| &record.lookout)
    }

    /// Looks and listens, if that is due.
    pub(super) fn keep_lookout(&mut self, terrain: &mut dyn Terrain) {
        let Some(senses) = self.own_senses().filter(|_| self.can_be_harmed()) else { return };
        if !self.me.clock.has_passed(self.mind.record_mut().lookout.next_look) {
            return;
        }
        let (found, now) = (self.find_foe(terrain, senses), self.now());
        let (is_roused, is_told) = (self.mind.senses.is_roused(), self.mind.senses.is_alerted());
        let lookout = &mut self.mind.record_mut().lookout;
        (lookout.next_look, lookout.perceives) = (now + LOOK_PERIOD, found.is_ok());
        lookout.unseen = found.err().unwrap_or_default();
        lookout.foe = found.ok().or(lookout.foe.filter(|_| is_roused));
        let is_fresh = is_roused && now - lookout.known_at <= AFTERIMAGE.min(senses.memory);
        lookout.is_lost = is_roused && !(found.is_ok() || is_told || is_fresh);
        if found.is_ok() || is_told {
            self.pick_target_now();
            self.remember_target();
        } else if is_fresh && let Some(sight) = self.sight() {
            self.mind.record_mut().lookout.place = sight.feet;
        }
    }

    /// It knows where its target is at this moment.
    pub(super) fn remember_target(&mut self) {
        if let Some(sight) = self.own_senses().and_then(|_| self.sight()) {
            let (now, target) = (self.now(), self.mind.senses.target());
            let lookout = &mut self.mind.record_mut().lookout;
            (lookout.place, lookout.known_at, lookout.is_lost) = (sight.feet, now, false);
            lookout.foe = lookout.foe.or(target);
        }
    }

    pub(super) fn has_lost_sight(&self) -> bool {
        self.lookout().is_some_and(|lookout| lookout.is_lost)
    }

    /// Seconds until it gives up on a target that it has lost sight of.
    pub(super) fn memory_left(&self) -> f64 {
        let both = self.lookout().zip(self.own_senses());
        both.map_or(0.0, |(lookout, senses)| lookout.known_at + senses.memory - self.now())
    }

    /// Makes for where it last knew its target to be, until it gives up and searches there.
    pub(super) fn follow_memory(&mut self, terrain: &mut dyn Terrain, seconds: f64) {
        let place = self.mind.record_mut().lookout.place;
        if self.memory_left() <= 0.0 {
            self.calm_down();
            return self.search(place);
        }
        let only_walks = matches!(self.kit.preset().movement, Movement::Walk | Movement::Creep);
        let pace = if only_walks { Pace::Slow } else { Pace::Fast };
        self.walk_to(terrain, place, pace, self.build().radius(), seconds);
    }

    /// The nearest foe that it perceives, or else why it misses the nearest.
    fn find_foe(&mut self, terrain: &mut dyn Terrain, senses: &Senses) -> Result<TargetId, Unseen> {
        let (foes, feet) = (self.mind.foes(self.controls, self.me), self.me.motor.feet());
        let mut near = std::mem::take(&mut self.world.nearby);
        let targets = &mut self.world.targets;
        near.clear();
        if let Some(only) = self.mind.senses.singled_out() {
            near.push(only);
        } else if targets.count(foes) <= FEW_FOES {
            targets.around(foes, feet, f64::INFINITY, &mut near);
        } else {
            // To look at each of an army would cost its size, for each of the other army.
            near.extend(targets.nearest(foes, feet).map(|(id, _)| id));
            near.extend(self.mind.senses.target().filter(|it| near.first() != Some(it)));
        }
        let remoteness = |&id: &TargetId| {
            targets.living(id).map_or(f64::INFINITY, |it| it.position.distance_squared(feet))
        };
        near.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let mut looks = near.iter().map(|&id| self.perceive(terrain, senses, id).map(|()| id));
        let nearest = looks.next().unwrap_or(Err(Unseen::TooFar));
        let found = nearest.or_else(|why| looks.find(Result::is_ok).unwrap_or(Err(why)));
        self.world.nearby = near;
        found
    }

    fn perceive(
        &self,
        terrain: &mut dyn Terrain,
        senses: &Senses,
        id: TargetId,
    ) -> Result<(), Unseen> {
        let foe = self.world.targets.figure(id).ok_or(Unseen::TooFar)?;
        let (motor, body) = (&self.me.motor, &self.controls.body);
        let distance = motor.soles().distance(foe.feet);
        if distance <= senses.hearing.max(self.build().radius() + foe.radius + BRUSHING) {
            return Ok(());
        }
        let is_roused = self.mind.senses.is_roused();
        let range = self.kit.sight_range(self.world.settings.difficulty, is_roused);
        if motor.position(body).distance(foe.position) > range {
            return Err(Unseen::TooFar);
        }
        let ahead = direction(motor.feet(), foe.feet, motor.facing()).dot(motor.facing());
        if !is_roused && ahead < libm::cos(senses.sight_angle_deg.to_radians()) - 1e-9 {
            return Err(Unseen::OutsideCone);
        }
        let eye = motor.soles() + DVec3::Y * body.height * EYE;
        let chest = foe.feet + DVec3::Y * foe.height * CHEST;
        match senses.needs_line && terrain.ray(eye, chest, body.mask).is_some() {
            true => Err(Unseen::BehindWall),
            false => Ok(()),
        }
    }
}
