use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Blow, Enemies, EnemyId, Happening, Scene, ShotEnd, Sweep};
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
    pub(crate) blow: Blow,
    /// The part of the scene that it pauses and goes with.
    pub(crate) home: u64,
    origin: DVec3,
    flight: Flight,
    /// Metres flown by a straight shot, and the share of its flight for a lob.
    progress: f64,
    /// The progress up to which the path is known to be free, and whether a wall stands there.
    cleared: (f64, bool),
    /// Seconds until a later wave of a cast leaves.
    delay: Option<f64>,
    /// Seconds of this step that it has yet to fly.
    pub(crate) budget: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Flight {
    Straight { heading: DVec2, speed: f64, range: f64 },
    Lob { landing: DVec3 },
}

impl Shot {
    pub(crate) fn new(
        id: u64,
        blow: Blow,
        home: u64,
        origin: DVec3,
        flight: Flight,
        delay: f64,
        budget: f64,
    ) -> Self {
        Self {
            id,
            blow,
            home,
            origin,
            flight,
            progress: 0.0,
            cleared: (0.0, false),
            delay: Some(delay),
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
        &self.blow.plan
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

    /// A wave that has not left yet is slowed or frozen with its caster.
    pub(super) fn keep_time_with(&mut self, enemies: &Enemies) {
        if let Some(delay) = &mut self.delay
            && let Some(caster) = enemies.get(self.blow.owner)
        {
            *delay = (*delay + self.budget * (1.0 - caster.pace_of_time())).max(0.0);
        }
    }

    /// Flies for what is left of the step. False once it has ended.
    pub(crate) fn fly(&mut self, scene: &mut Scene, terrain: &mut dyn Terrain) -> bool {
        let mut seconds = std::mem::take(&mut self.budget);
        if let Some(delay) = self.delay {
            seconds -= delay;
            self.delay = (seconds < 0.0).then_some(-seconds);
            if seconds < 0.0 {
                return true;
            }
            self.blow.tell(scene, Happening::ShotReleased { shot: self.id, position: self.origin });
        }
        let rate = match self.flight {
            Flight::Straight { speed, .. } => speed,
            Flight::Lob { .. } => 1.0 / LOB_FLIGHT,
        };
        let wanted = (self.progress + rate * seconds).min(self.end());
        let reached = self.clear_path(terrain, wanted);
        let flight = self.flight;
        let ending = match flight {
            Flight::Straight { heading, .. } if self.strike(scene, terrain, heading, reached) => {
                ShotEnd::Contact
            }
            _ => {
                self.progress = reached;
                match self.flight {
                    _ if reached < wanted => ShotEnd::Wall,
                    _ if reached < self.end() - 1e-9 => return true,
                    Flight::Straight { .. } => ShotEnd::Range,
                    Flight::Lob { landing } => {
                        self.blow.blast(
                            scene,
                            terrain,
                            landing,
                            self.origin,
                            direction(self.origin, landing, DVec2::Y),
                        );
                        ShotEnd::Landed
                    }
                }
            }
        };
        self.announce_end(scene, ending);
        false
    }

    pub(crate) fn announce_end(&self, scene: &mut Scene, reason: ShotEnd) {
        self.blow
            .tell(scene, Happening::ShotEnded { shot: self.id, position: self.position(), reason });
    }

    /// Sweeps up to `reached`, and stops at the first target on the way.
    fn strike(
        &mut self,
        scene: &mut Scene,
        terrain: &mut dyn Terrain,
        heading: DVec2,
        reached: f64,
    ) -> bool {
        let from = self.position() - DVec3::Y * MUZZLE_HEIGHT;
        let sweep = Sweep {
            arc: self.blow.plan.arc(),
            from,
            facing: heading,
            metres: reached - self.progress,
        };
        let Some((target, metres)) = self.blow.first_touched(scene, terrain, sweep) else {
            return false;
        };
        self.progress += metres;
        self.blow.touch(scene, target, self.origin, heading, false);
        true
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
