use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::blow::{Blow, Striker, Sweep};
use super::{Happening, Luck, ShotEnd, World};
use crate::combat::EnemyId;
use crate::ground::Terrain;
use crate::kit::Plan;
use crate::plane::{direction, level};

/// Metres above an enemy's feet at which its shots leave.
pub(crate) const MUZZLE_HEIGHT: f64 = 1.2;
/// Seconds that a lob is in the air.
pub const LOB_FLIGHT: f64 = 0.9;
/// Metres that a lob rises above the straight line.
const LOB_RISE: f64 = 1.5;
/// Metres of a straight shot's path that one ray clears.
const LOOK_AHEAD: f64 = 1.0;
/// A lob's path is cleared in this many chords.
const LOB_CHORDS: f64 = 8.0;

/// A projectile, a bolt or a lob on its way.
#[derive(Debug, Clone)]
pub struct Shot {
    id: u64,
    plan: Arc<Plan>,
    blow: Blow,
    luck: Luck,
    origin: DVec3,
    flight: Flight,
    /// Metres flown by a straight shot, and the share of its flight for a lob.
    progress: f64,
    /// The progress up to which the path is known to be free, and whether a wall stands there.
    cleared: (f64, bool),
    /// Seconds until a later wave of a cast leaves.
    delay: Option<f64>,
    /// How often its caster had been interrupted when it was cast.
    interruptions: u32,
    /// Seconds of this step that it has yet to fly.
    budget: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Flight {
    Straight { heading: DVec2, speed: f64, range: f64 },
    Lob { landing: DVec3 },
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
        let (progress, cleared, delay, interruptions, budget) = Default::default();
        Self {
            id,
            plan,
            blow,
            luck,
            origin,
            flight,
            progress,
            cleared,
            delay,
            interruptions,
            budget,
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

    /// The attack that it belongs to.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// Where it left from.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Where it is.
    pub fn position(&self) -> DVec3 {
        self.point_at(self.progress)
    }

    /// The unit vector along which it flies.
    pub fn heading(&self) -> DVec3 {
        (self.point_at(self.progress + 1e-3) - self.position()).normalize_or(DVec3::Z)
    }

    /// Where a lob will come down.
    pub fn landing(&self) -> Option<DVec3> {
        match self.flight {
            Flight::Lob { landing } => Some(landing),
            Flight::Straight { .. } => None,
        }
    }

    /// The point `share` of the way along its whole path, from 0 to 1.
    pub fn path(&self, share: f64) -> DVec3 {
        self.point_at(share * self.end())
    }

    pub(crate) fn is_released(&self) -> bool {
        self.delay.is_none()
    }

    pub(crate) fn home(&self) -> u64 {
        self.blow.home
    }

    pub(crate) fn serial(&self) -> u64 {
        self.blow.serial
    }

    /// It leaves in `seconds`, unless its caster's `interruptions` have changed by then.
    pub(super) fn wait(&mut self, seconds: f64, interruptions: u32) {
        (self.delay, self.interruptions) = (Some(seconds), interruptions);
    }

    /// Gives it `seconds` to fly.
    pub(crate) fn allow(&mut self, seconds: f64) {
        self.budget = seconds;
    }

    pub(crate) fn has_time(&self) -> bool {
        self.budget > 0.0
    }

    /// A wave that has not left yet is slowed or frozen with its caster, whose time passes at
    /// `pace`. False if it never will leave.
    pub(crate) fn keep_time_with(&mut self, pace: f64, interruptions: u32) -> bool {
        self.delay = self.delay.map(|delay| (delay + self.budget * (1.0 - pace)).max(0.0));
        interruptions == self.interruptions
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
            world.tell(
                self.owner(),
                Happening::ShotReleased { shot: self.id, position: self.origin },
            );
        }
        let rate = match self.flight {
            Flight::Straight { speed, .. } => speed,
            Flight::Lob { .. } => 1.0 / LOB_FLIGHT,
        };
        let wanted = (self.progress + rate * seconds).min(self.end());
        let reached = self.clear_path(terrain, wanted);
        let flight = self.flight;
        let ending = match flight {
            Flight::Straight { heading, .. } if self.strike(world, terrain, heading, reached) => {
                ShotEnd::Contact
            }
            _ => {
                self.progress = reached;
                match self.flight {
                    _ if reached < wanted => ShotEnd::Wall,
                    _ if reached < self.end() - 1e-9 => return true,
                    Flight::Straight { .. } => ShotEnd::Range,
                    Flight::Lob { landing } => {
                        let (origin, facing) =
                            (self.origin, direction(self.origin, landing, DVec2::Y));
                        self.striker(world, terrain).blast(landing, origin, facing);
                        ShotEnd::Landed
                    }
                }
            }
        };
        self.announce_end(world, ending);
        false
    }

    pub(crate) fn announce_end(&self, world: &mut World, reason: ShotEnd) {
        world.tell(
            self.owner(),
            Happening::ShotEnded { shot: self.id, position: self.position(), reason },
        );
    }

    /// Sweeps up to `reached`, and stops at the first target on the way.
    fn strike(
        &mut self,
        world: &mut World,
        terrain: &mut dyn Terrain,
        heading: DVec2,
        reached: f64,
    ) -> bool {
        let from = self.position() - DVec3::Y * MUZZLE_HEIGHT;
        let sweep =
            Sweep { arc: self.plan.arc(), from, facing: heading, metres: reached - self.progress };
        let Some((target, metres)) = self.striker(world, terrain).first_touched(sweep) else {
            return false;
        };
        self.progress += metres;
        let origin = self.origin;
        self.striker(world, terrain).touch(target, origin, heading, None);
        true
    }

    fn striker<'s>(
        &'s mut self,
        world: &'s mut World,
        terrain: &'s mut dyn Terrain,
    ) -> Striker<'s> {
        Striker { blow: self.blow, plan: &self.plan, luck: &mut self.luck, world, terrain }
    }

    /// How much of the way to `wanted` is free of walls.
    fn clear_path(&mut self, terrain: &mut dyn Terrain, wanted: f64) -> f64 {
        while let (from, false) = self.cleared
            && from < wanted
        {
            let is_lob = self.landing().is_some();
            let to = if is_lob { from + 1.0 / LOB_CHORDS } else { wanted.max(from + LOOK_AHEAD) }
                .min(self.end());
            let (start, end) = (self.point_at(from), self.point_at(to));
            // A lob is meant to come down on the floor, and a low ceiling should not disarm it.
            let wall = terrain
                .ray(start, end, self.blow.mask)
                .filter(|surface| !is_lob || surface.is_wall());
            self.cleared = match wall {
                // It stops just short, so that what lies behind the wall is out of its sight.
                Some(wall) => (
                    from + (to - from)
                        * ((start.distance(wall.point) - 0.01) / start.distance(end)).max(0.0),
                    true,
                ),
                None => (to, false),
            };
        }
        wanted.min(self.cleared.0)
    }

    fn end(&self) -> f64 {
        match self.flight {
            Flight::Straight { range, .. } => range,
            Flight::Lob { .. } => 1.0,
        }
    }

    fn point_at(&self, progress: f64) -> DVec3 {
        match self.flight {
            Flight::Straight { heading, .. } => self.origin + level(heading * progress),
            Flight::Lob { landing } => {
                self.origin.lerp(landing, progress)
                    + DVec3::Y * 4.0 * LOB_RISE * progress * (1.0 - progress)
            }
        }
    }
}
