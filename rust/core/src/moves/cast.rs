//! Releasing shots: a projectile, a lob, or all the waves of a technique.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::blow::Striker;
use super::shot::{Bolt, Flight, Hazard, LOB_FLIGHT, Lob, MUZZLE_HEIGHT};
use super::{Notice, Shot};
use crate::attack::TargetId;
use crate::combat::Figure;
use crate::ground::Terrain;
use crate::kit::Plan;
use crate::plane::{direction, flat, level, turned_left};
use crate::table::{Aim, Origin, Technique, TechniqueShape};

/// The most shots that one fight holds.
pub const MOST_SHOTS: usize = 16_384;
/// The most of those that are beams, pools, shockwaves or mines.
pub const MOST_HAZARDS: usize = 1_024;
/// Several pools or mines of one wave lie this many of their radii from their origin.
pub const SCATTER: f64 = 2.5;
/// An aimed shot goes for this share of its target's height.
const AIMED_HEIGHT: f64 = 2.0 / 3.0;
/// How far below a character its floor is looked for.
const LONGEST_JUMP: f64 = 4.0;
/// A planar shot climbs or drops no more than this for each metre along the ground.
const STEEPEST: f64 = 3.0;

/// Where shots leave from, and for whom.
pub struct Caster<'a> {
    pub striker: Striker<'a>,
    /// The floor under it.
    pub feet: DVec3,
    pub muzzle: DVec3,
    pub facing: DVec2,
    pub target: Option<TargetId>,
    /// Its run and its count of interruptions, unless it is a bolt that has ended.
    pub enemy: Option<(u64, u32)>,
    /// Seconds of this step that are left for its shots to fly.
    pub seconds_left: f64,
}

/// The floor that a character with these `feet` stands on, or has jumped from.
pub fn floor_under(terrain: &mut dyn Terrain, feet: DVec3, mask: u32) -> DVec3 {
    let floor = terrain.ray(feet + DVec3::Y * 0.5, feet - DVec3::Y * LONGEST_JUMP, mask);
    // The engine's answers are rounded, and must not tilt a shot over level ground.
    floor
        .map(|floor| feet.with_y(floor.point.y))
        .filter(|floor| (floor.y - feet.y).abs() > 1e-3)
        .unwrap_or(feet)
}

/// The point that a shot from `muzzle`, above the floor at `feet`, goes for to hit a still target.
pub fn aim_point(
    terrain: &mut dyn Terrain,
    aim: Aim,
    feet: DVec3,
    muzzle: DVec3,
    target: &Figure,
    mask: u32,
) -> DVec3 {
    if aim != Aim::Planar {
        return target.feet + DVec3::Y * target.height * AIMED_HEIGHT;
    }
    let rise = floor_under(terrain, target.feet, mask).y - feet.y;
    target.feet.with_y(muzzle.y + if rise.abs() < 0.02 { 0.0 } else { rise })
}

impl Caster<'_> {
    /// Releases the projectile or the technique of its blow's source.
    pub fn cast(&mut self) {
        let (plan, source) = (self.striker.plan, self.striker.blow.source);
        let Some((_, technique)) = plan.technique_of(source) else {
            let Some((speed, radius)) = plan.bolt() else { return };
            let way = self.way(speed, 0.0);
            for angle in plan.attack().fan() {
                let way = level(turned_left(flat(way), angle)).with_y(way.y);
                let bolt = Bolt::new(self.muzzle, way, speed, radius, plan.range_of(source), None);
                self.release(Flight::Bolt(bolt), self.muzzle, 0.0);
            }
            return;
        };
        let is_at_once = technique.warning() == 0.0 && technique.origin == Origin::Caster;
        if technique.shape == TechniqueShape::Burst && is_at_once {
            let centre = if self.enemy.is_some() {
                self.muzzle - DVec3::Y * MUZZLE_HEIGHT
            } else {
                self.feet
            };
            return self.striker.blast(centre, plan.burst_radius(source), centre, self.facing);
        }
        let way = self.way(technique.speed, technique.gravity);
        for wave in 0..technique.waves {
            if wave > 0 && (technique.turn_deg != 0.0 || technique.shape != TechniqueShape::Bolts) {
                self.striker.blow.serial = self.striker.world.serial();
            }
            let is_one =
                matches!(technique.shape, TechniqueShape::Burst | TechniqueShape::Shockwave);
            for bolt in 0..if is_one { 1 } else { technique.bolts } {
                self.release_one(plan, technique, way, wave, bolt);
            }
        }
    }

    /// Throws a lob at the floor `offset` from its target, or else from `aim`.
    pub fn lob(&mut self, aim: DVec3, offset: DVec3) {
        let lead = if self.striker.plan.attack().aim == Aim::Lead { LOB_FLIGHT } else { 0.0 };
        let feet = self.figure().map_or(aim, |it| it.feet + it.velocity.with_y(0.0) * lead);
        let (terrain, mask) = (&mut *self.striker.terrain, self.striker.blow.mask);
        let landing = floor_under(terrain, feet + offset, mask);
        let lob = Lob::new(terrain, self.muzzle, landing, mask);
        self.release(Flight::Lob(lob), self.muzzle, 0.0);
    }

    fn release_one(
        &mut self,
        plan: &Arc<Plan>,
        technique: &Technique,
        way: DVec3,
        wave: u32,
        bolt: u32,
    ) {
        let (source, angle) = (self.striker.blow.source, technique.angle(wave, bolt));
        let way = level(turned_left(flat(way), angle)).with_y(way.y);
        let (range, delay) = (plan.range_of(source), f64::from(wave) * technique.wave_interval);
        let (flight, origin) = match technique.shape {
            TechniqueShape::Bolts => {
                let bolt = Bolt::new(
                    self.muzzle,
                    way,
                    technique.speed,
                    technique.radius,
                    range,
                    Some(technique),
                );
                (Flight::Bolt(bolt), self.muzzle)
            }
            TechniqueShape::Beam => {
                (Flight::Hazard(Hazard::new(way, self.facing, range)), self.muzzle)
            }
            shape => {
                // Several that are given no spread lie evenly all round.
                let round = std::f64::consts::TAU * f64::from(bolt) / f64::from(technique.bolts);
                let heading = if technique.spread_deg.is_some() {
                    turned_left(self.facing, angle)
                } else {
                    turned_left(
                        self.facing,
                        round + technique.angle(wave, 0) - technique.angle(0, 0),
                    )
                };
                let is_scattered = technique.bolts > 1
                    && matches!(shape, TechniqueShape::Pool | TechniqueShape::Mine);
                let metres = match technique.scatter {
                    _ if !is_scattered => 0.0,
                    Some(_) if bolt == 0 => 0.0,
                    Some(most) => most * self.striker.luck.between(0.2, 1.0).sqrt(),
                    None => SCATTER * technique.radius,
                };
                let offset = level(heading) * metres;
                (Flight::Hazard(Hazard::new(offset, self.facing, range)), self.feet)
            }
        };
        self.release(flight, origin, delay);
    }

    /// The unit vector along which a shot of this speed and gravity leaves.
    fn way(&mut self, speed: f64, gravity: f64) -> DVec3 {
        let (aim, mask) = (self.striker.plan.attack().aim, self.striker.blow.mask);
        let Some(figure) = self.figure().filter(|_| self.enemy.is_some() || aim != Aim::Planar)
        else {
            return level(self.facing);
        };
        let point = aim_point(self.striker.terrain, aim, self.feet, self.muzzle, &figure, mask);
        let ahead =
            |point: DVec3| figure.velocity.with_y(0.0) * self.muzzle.distance(point) / speed;
        let point = if aim == Aim::Lead {
            (0..3).fold(point, |guess, _| point + ahead(guess))
        } else {
            point
        };
        let distance = flat(point - self.muzzle).length();
        let toward = direction(self.muzzle, point, self.facing);
        // Even an aimed shot does not leave backwards.
        let heading =
            if aim != Aim::Planar && toward.dot(self.facing) >= 0.0 { toward } else { self.facing };
        let rise = point.y - self.muzzle.y;
        let slope = match aim {
            _ if gravity != 0.0 => throwing_slope(distance.max(0.1), rise, speed, gravity),
            Aim::Planar => (rise / distance.max(1.0)).clamp(-STEEPEST, STEEPEST),
            _ => rise / distance.max(0.1),
        };
        if slope == 0.0 {
            level(heading)
        } else {
            level(heading).with_y(slope).normalize_or(level(heading))
        }
    }

    fn figure(&self) -> Option<Figure> {
        self.striker.world.targets.figure(self.target?)
    }

    fn release(&mut self, flight: Flight, origin: DVec3, delay: f64) {
        let Striker { blow, plan, luck, world, .. } = &mut self.striker;
        let is_hazard = matches!(flight, Flight::Hazard(_));
        let [shots, hazards] = world.live_shots;
        let limit = if shots >= MOST_SHOTS {
            Some(Notice::LimitReached { what: "shots", most: MOST_SHOTS })
        } else {
            (is_hazard && hazards >= MOST_HAZARDS)
                .then_some(Notice::LimitReached { what: "hazards", most: MOST_HAZARDS })
        };
        if let Some(limit) = limit {
            if !std::mem::replace(&mut world.has_told_limit, true) {
                world.notify(blow.owner, limit);
            }
            return;
        }
        world.live_shots = [shots + 1, hazards + usize::from(is_hazard)];

        let mut shot =
            Shot::new(world.serial(), (*plan).clone(), *blow, luck.fork(), origin, flight);
        shot.prepare(delay, self.target, self.enemy);
        shot.allow(self.seconds_left);
        world.new_shots.push(shot);
    }
}

/// The lower of the two slopes at which a throw arrives, or 45° if it cannot.
fn throwing_slope(distance: f64, rise: f64, speed: f64, gravity: f64) -> f64 {
    let squared = speed * speed;
    let spare =
        squared * squared - gravity * (gravity * distance * distance + 2.0 * rise * squared);
    Some((squared - spare.sqrt()) / (gravity * distance))
        .filter(|slope| slope.is_finite())
        .unwrap_or(gravity.signum())
}
