//! What outlives its attack: bolts, lobs and hazards.

mod bolt;
mod hazard;
mod lob;
mod saving;

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub use bolt::Bolt;
pub use hazard::Hazard;
pub use lob::{LOB_FLIGHT, Lob};
pub use saving::SavedShot;

use super::blow::{Blow, Striker};
use super::cast::{Caster, floor_under};
use super::{Happening, Luck, ShotEnd, World};
use crate::attack::TargetId;
use crate::combat::EnemyId;
use crate::ground::Terrain;
use crate::kit::{Plan, Source};
use crate::plane::flat;
use crate::shape::{Mark, Shape};
use crate::table::{Origin, Technique, TechniqueShape};

/// Metres above an enemy's feet at which its shots leave.
pub const MUZZLE_HEIGHT: f64 = 1.2;
/// A shot stops this short of a wall, so that what lies behind the wall is out of its sight.
const SHORT_OF_A_WALL: f64 = 0.01;

/// A projectile, a bolt or a lob on its way, or a beam, a pool, a shockwave or a mine.
#[derive(Debug, Clone)]
pub struct Shot {
    plan: Arc<Plan>,
    id: u64,
    blow: Blow,
    luck: Luck,
    origin: DVec3,
    flight: Flight,
    target: Option<TargetId>,
    /// Its caster's run, and how often the caster had been interrupted by then.
    caster: Option<(u64, u32)>,
    /// Seconds until a later wave of a cast leaves.
    delay: Option<f64>,
    /// Seconds that it has yet to be seen before it acts.
    warning: f64,
    /// Seconds of this step that it has yet to fly.
    budget: f64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Flight {
    Bolt(Bolt),
    Lob(Lob),
    Hazard(Hazard),
}

/// A caster, as a shot that is still tied to it finds it.
pub struct CasterNow {
    pub run: Option<u64>,
    pub interruptions: u32,
    pub soles: DVec3,
    pub facing: DVec2,
    /// Its seconds for each of the fight's.
    pub pace: f64,
}

impl Shot {
    pub(super) fn new(
        id: u64,
        plan: Arc<Plan>,
        blow: Blow,
        luck: Luck,
        origin: DVec3,
        flight: Flight,
    ) -> Self {
        let warning =
            plan.technique_of(blow.source).map_or(0.0, |(_, technique)| technique.warning());
        Self {
            plan,
            id,
            blow,
            luck,
            origin,
            flight,
            target: None,
            caster: None,
            delay: None,
            warning,
            budget: 0.0,
        }
    }

    /// Tells it from every other shot of the fight.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The enemy that released it, which may be gone.
    pub fn owner(&self) -> EnemyId {
        self.blow.owner
    }

    /// The [`Controls::home`](crate::enemy::Controls::home) that its enemy had.
    pub fn home(&self) -> u64 {
        self.blow.home
    }

    /// The attack that it belongs to.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The technique that it is part of, and its name.
    pub fn technique(&self) -> Option<(&str, &Technique)> {
        self.plan.technique_of(self.blow.source)
    }

    /// `bolt`, `lob`, `burst`, `beam`, `pool`, `shockwave` or `mine`.
    pub fn shape_name(&self) -> &'static str {
        match (self.flight, self.technique()) {
            (Flight::Lob(_), _) => "lob",
            (Flight::Hazard(_), Some((_, technique))) => technique.shape.name(),
            _ => "bolt",
        }
    }

    /// What a hit takes.
    pub fn damage(&self) -> i64 {
        self.blow.damage
    }

    /// Where it left from.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Where it is: for a hazard, its centre on the floor, or the start of a beam.
    pub fn position(&self) -> DVec3 {
        match self.flight {
            Flight::Bolt(bolt) => bolt.position(),
            Flight::Lob(lob) => lob.position(self.origin),
            Flight::Hazard(_) => self.origin,
        }
    }

    /// Metres a second. A hazard has none.
    pub fn velocity(&self) -> DVec3 {
        match self.flight {
            Flight::Bolt(bolt) if self.is_armed() => bolt.velocity(),
            Flight::Lob(lob) => lob.velocity(self.origin),
            _ => DVec3::ZERO,
        }
    }

    /// The unit vector along which it flies, or a beam points.
    pub fn heading(&self) -> DVec3 {
        match self.flight {
            Flight::Bolt(bolt) => bolt.velocity(),
            Flight::Lob(_) => self.velocity(),
            Flight::Hazard(hazard) => hazard.way(),
        }
        .normalize_or(DVec3::Z)
    }

    /// The radius that it hits within: a lob's blast, or a shockwave's front as it now is.
    pub fn radius(&self) -> f64 {
        match (self.flight, self.technique()) {
            (Flight::Bolt(bolt), _) => bolt.radius(),
            (Flight::Hazard(hazard), Some((_, technique))) => {
                hazard.radius(technique, self.burst_radius())
            }
            _ => self.plan.attack().hit_reach,
        }
    }

    /// False while its technique's `delay` is running.
    pub fn is_armed(&self) -> bool {
        self.warning <= 0.0
    }

    /// The share of that `delay` that is over, from 0 to 1.
    pub fn readiness(&self) -> f64 {
        let delay = self.technique().map_or(0.0, |(_, technique)| technique.warning());
        if self.is_armed() { 1.0 } else { 1.0 - self.warning / delay }
    }

    /// The seconds since a hazard was armed. 0 for whatever flies.
    pub fn age(&self) -> f64 {
        if let Flight::Hazard(hazard) = self.flight { hazard.age() } else { 0.0 }
    }

    /// Where a lob will come down.
    pub fn landing(&self) -> Option<DVec3> {
        if let Flight::Lob(lob) = self.flight { Some(lob.landing()) } else { None }
    }

    /// The ground that a lob or a hazard covers. A bolt has no mark.
    pub fn mark(&self) -> Option<Mark> {
        let (shape, apex) = match (self.flight, self.technique()) {
            (Flight::Lob(lob), _) => (Shape::circle(self.radius()), lob.landing()),
            (Flight::Hazard(hazard), Some((_, technique))) => {
                hazard.ground(self.origin, technique, self.radius(), self.is_armed())
            }
            _ => return None,
        };
        let is_hot = self.is_armed() && self.landing().is_none();
        let (facing, run) = flat(self.heading()).normalize_and_length();
        let slope = if self.is_beam() && run > 1e-6 { self.heading().y / run } else { 0.0 };
        Some(Mark { shape, apex, facing: facing.normalize_or(DVec2::Y), is_hot, slope })
    }

    /// The point `share` of the way along its whole path, from 0 to 1. A bolt that curves is taken
    /// to go straight on, and a beam's path is its length.
    pub fn path(&self, share: f64) -> DVec3 {
        match self.flight {
            Flight::Bolt(bolt) => self.origin.lerp(bolt.end(), share),
            Flight::Lob(lob) => lob.point_at(self.origin, share),
            Flight::Hazard(hazard) => self.origin + hazard.way() * hazard.length() * share,
        }
    }

    pub(crate) fn is_released(&self) -> bool {
        self.delay.is_none()
    }

    pub(crate) fn is_hazard(&self) -> bool {
        matches!(self.flight, Flight::Hazard(_))
    }

    /// Whether it still depends on its caster: a wave that has yet to leave, or a beam.
    pub(crate) fn is_tied(&self) -> bool {
        self.caster.is_some() && (!self.is_released() || self.is_beam())
    }

    /// Whether it is a mine that its own caster, with these `soles`, sets off.
    pub(crate) fn catches(&self, soles: DVec3) -> bool {
        let offset = soles - self.origin;
        self.is_armed()
            && offset.y.abs() < hazard::CLEARANCE
            && flat(offset).length() < self.radius()
    }

    pub(crate) fn may_catch_caster(&self) -> bool {
        self.is_hazard()
            && self.is_released()
            && self
                .technique()
                .is_some_and(|(_, it)| it.catches_caster && it.shape == TechniqueShape::Mine)
    }

    /// The seconds of the status that it inflicts.
    pub(crate) fn status_seconds(&self) -> Option<f64> {
        Some(self.plan.status_of(self.blow.source)?.duration)
    }

    pub(crate) fn is_harmless(&self) -> bool {
        self.blow.is_harmless
    }

    pub(crate) fn serial(&self) -> u64 {
        self.blow.serial
    }

    /// It leaves in `delay` seconds, for `target`.
    pub(super) fn prepare(
        &mut self,
        delay: f64,
        target: Option<TargetId>,
        caster: Option<(u64, u32)>,
    ) {
        (self.delay, self.target, self.caster) = (Some(delay), target, caster);
    }

    /// Gives it `seconds` to fly.
    pub(crate) fn allow(&mut self, seconds: f64) {
        self.budget = seconds;
    }

    pub(crate) fn has_time(&self) -> bool {
        self.budget > 0.0
    }

    /// Whether an interruption of its caster has ended it.
    pub(crate) fn is_recalled(&self, caster: Option<&CasterNow>) -> bool {
        self.is_tied()
            && caster.map(|it| it.interruptions)
                != self.caster.map(|(_, interruptions)| interruptions)
    }

    /// A wave that has yet to leave is slowed or frozen with its caster, and a beam goes with it.
    pub(crate) fn follow(&mut self, caster: &CasterNow) {
        self.delay = self.delay.map(|delay| (delay + self.budget * (1.0 - caster.pace)).max(0.0));
        let is_held = self.caster.map(|(run, _)| run) == caster.run && !self.starts_at_target();
        if self.is_beam()
            && let Flight::Hazard(beam) = &mut self.flight
            && is_held
        {
            self.origin = caster.soles + DVec3::Y * MUZZLE_HEIGHT;
            beam.turn_with(caster.facing);
        }
    }

    /// Flies for what is left of the step. False once it has ended.
    pub(crate) fn fly(&mut self, world: &mut World, terrain: &mut dyn Terrain) -> bool {
        let mut seconds = std::mem::take(&mut self.budget);
        if let Some(delay) = self.delay {
            seconds -= delay;
            self.delay = (seconds < 0.0).then_some(-seconds);
            if seconds < 0.0 {
                return true;
            }
            self.leave(world, terrain);
        }
        let waited = seconds.min(self.warning);
        self.warning = Some(self.warning - waited).filter(|&left| left > 1e-9).unwrap_or(0.0);
        let (is_armed, burst_radius) = (self.is_armed(), self.burst_radius());
        let Self { plan, blow, luck, origin, flight, target, .. } = self;
        let mut striker = Striker { blow: *blow, plan, luck, world, terrain };
        let (origin, seconds) = (*origin, seconds - waited);
        let ending = match flight {
            Flight::Hazard(hazard) if !is_armed => hazard.wait(&mut striker, origin),
            Flight::Hazard(hazard) => {
                hazard.act(&mut striker, origin, *target, burst_radius, seconds)
            }
            Flight::Bolt(_) if !is_armed => None,
            Flight::Bolt(bolt) => bolt.fly(&mut striker, origin, *target, seconds),
            Flight::Lob(lob) => lob.fly(&mut striker, origin, seconds),
        };
        let Some((reason, seconds_left)) = ending else { return true };
        self.announce_end(world, reason);
        if !self.is_hazard() || reason == ShotEnd::Contact {
            self.cast_then(world, terrain, seconds_left);
        }
        false
    }

    pub(crate) fn announce_end(&self, world: &mut World, reason: ShotEnd) {
        world.tell(
            self.owner(),
            Happening::ShotEnded { shot: self.id, position: self.position(), reason },
        );
    }

    /// Takes its place, which may be wherever its target now is, and tells of it.
    fn leave(&mut self, world: &mut World, terrain: &mut dyn Terrain) {
        let at_target =
            self.target.filter(|_| self.starts_at_target()).and_then(|id| world.targets.figure(id));
        let floor = at_target.map(|target| floor_under(terrain, target.feet, self.blow.mask));
        let in_the_air = floor.map_or(self.origin, |floor| floor + DVec3::Y * MUZZLE_HEIGHT);
        let is_beam = self.is_beam();
        self.origin = match &mut self.flight {
            Flight::Hazard(hazard) if !is_beam => floor_under(
                terrain,
                floor.unwrap_or(self.origin) + hazard.take_offset(),
                self.blow.mask,
            ),
            Flight::Bolt(bolt) => bolt.start_at(in_the_air),
            _ => in_the_air,
        };
        world.tell(self.owner(), Happening::ShotReleased { shot: self.id, position: self.origin });
    }

    fn cast_then(&mut self, world: &mut World, terrain: &mut dyn Terrain, seconds_left: f64) {
        let Some(then) = self.plan.then_of(self.blow.source) else { return };
        let (position, facing) = (self.position(), flat(self.heading()).normalize_or(DVec2::Y));
        let feet = floor_under(terrain, position - DVec3::Y * 0.4, self.blow.mask);
        let muzzle = position.with_y(position.y.max(feet.y + MUZZLE_HEIGHT));
        let blow =
            Blow { serial: world.serial(), pulse: 0, source: Source::Cast(then), ..self.blow };
        let striker = Striker { blow, plan: &self.plan, luck: &mut self.luck, world, terrain };
        Caster { striker, feet, muzzle, facing, target: self.target, enemy: None, seconds_left }
            .cast();
    }

    fn is_beam(&self) -> bool {
        self.shape_name() == "beam"
    }

    fn starts_at_target(&self) -> bool {
        self.technique().is_some_and(|(_, technique)| technique.origin == Origin::Target)
    }

    fn burst_radius(&self) -> f64 {
        self.plan.burst_radius(self.blow.source)
    }
}

/// Why a shot has ended, and the seconds of the step that were left by then.
type Ending = Option<(ShotEnd, f64)>;
