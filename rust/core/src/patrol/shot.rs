use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Hit, Strike, StrikeKind, World};
use crate::stored::{Checked, is_in_level, require};

/// A lob's curve is tested against walls in at least this many straight pieces.
const LOB_PIECES: f64 = 16.0;

/// A projectile or a lob in flight. It needs nothing more of the guard that released it.
#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    strike: Strike,
    tile: f64,
    from: DVec2,
    to: DVec2,
    facing: f64,
    /// From 0 at `from` to 1 at `to`.
    progress: f64,
    /// It is a puppet's, and only for show.
    pub(super) is_harmless: bool,
}

/// How a shot's flight ended.
#[derive(Debug, Clone, PartialEq)]
pub struct Impact {
    /// `contact`, `wall`, `range` or `landed`.
    pub reason: &'static str,
    /// The contacts to resolve: one for each target at most.
    pub hits: Vec<Hit>,
}

/// A shot in a save, with all that it needs of its attack.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SavedShot {
    attack: String,
    is_lob: bool,
    damage: u32,
    knockdown: bool,
    /// Its knockback, a projectile's speed and radius, and a lob's seconds, height and radius.
    numbers: [f64; 6],
    tile: f64,
    path: [DVec2; 2],
    goes_left: bool,
    progress: f64,
}

impl SavedShot {
    pub fn check(&self) -> Checked {
        let [_, speed, _, seconds, ..] = self.numbers;
        let flies = speed > 0.0 && seconds > 0.0 && (0.0..=1.001).contains(&self.progress);
        let sizes = self.numbers.map(|number| number * self.tile);
        let has_sizes = self.tile > 0.0 && sizes.iter().all(|it| (0.0..1e10).contains(it));
        let is_inside = self.path.iter().all(|point| is_in_level(point.extend(0.0)));
        require(flies && has_sizes && is_inside, "a guard's shot flies nowhere")
    }

    pub fn load(self) -> Shot {
        let Self { attack: id, damage, knockdown, tile, path: [from, to], progress, .. } = self;
        let [
            knockback,
            projectile_speed,
            projectile_radius,
            lob_duration,
            lob_height,
            blast_radius,
        ] = self.numbers;
        let strike = Strike {
            id,
            kind: if self.is_lob { StrikeKind::Lob } else { StrikeKind::Projectile },
            damage,
            knockback,
            knockdown,
            projectile_speed,
            projectile_radius,
            lob_duration,
            lob_height,
            blast_radius,
            ..Strike::default()
        };
        let facing = if self.goes_left { -1.0 } else { 1.0 };
        Shot { strike, tile, from, to, facing, progress, is_harmless: false }
    }
}

impl Shot {
    pub(super) fn save(&self) -> SavedShot {
        let strike = &self.strike;
        SavedShot {
            attack: strike.id.clone(),
            is_lob: strike.kind == StrikeKind::Lob,
            damage: strike.damage,
            knockdown: strike.knockdown,
            numbers: [
                strike.knockback,
                strike.projectile_speed,
                strike.projectile_radius,
                strike.lob_duration,
                strike.lob_height,
                strike.blast_radius,
            ],
            tile: self.tile,
            path: [self.from, self.to],
            goes_left: self.facing < 0.0,
            progress: self.progress,
        }
    }

    pub(super) fn new(strike: &Strike, tile: f64, from: DVec2, to: DVec2, facing: f64) -> Self {
        Self { strike: strike.clone(), tile, from, to, facing, progress: 0.0, is_harmless: false }
    }

    /// Where it is.
    pub fn position(&self) -> DVec2 {
        self.at(self.progress)
    }

    /// The way that it is flying, as a unit vector.
    pub fn heading(&self) -> DVec2 {
        (self.at(self.progress + 1e-3) - self.position()).normalize_or(DVec2::X * self.facing)
    }

    /// Where a lob will land.
    pub fn landing(&self) -> Option<DVec2> {
        (self.strike.kind == StrikeKind::Lob).then_some(self.to)
    }

    /// In pixels: a projectile's contact radius, or a lob's blast radius.
    pub fn radius(&self) -> f64 {
        let Strike { blast_radius, projectile_radius, .. } = self.strike;
        self.tile * self.landing().map_or(projectile_radius, |_| blast_radius)
    }

    /// Flies for `seconds`, and tests all of the way. It is spent once it returns an impact.
    pub fn fly(&mut self, seconds: f64, world: &mut World) -> Option<Impact> {
        let mut impact = match self.landing() {
            Some(_) => self.arc(seconds, world),
            None => self.streak(seconds, world),
        }?;
        impact.hits.retain(|_| !self.is_harmless);
        Some(impact)
    }

    fn at(&self, progress: f64) -> DVec2 {
        let height = self.landing().map_or(0.0, |_| self.strike.lob_height * self.tile);
        self.from.lerp(self.to, progress) - DVec2::Y * 4.0 * height * progress * (1.0 - progress)
    }

    fn streak(&mut self, seconds: f64, world: &mut World) -> Option<Impact> {
        let range = self.from.distance(self.to).max(1.0);
        let until =
            (self.progress + seconds * self.strike.projectile_speed * self.tile / range).min(1.0);
        let start = self.position();
        let wall = world.terrain.wall(start, self.at(until));
        let end = wall.map_or(self.at(until), |wall| wall.point);
        let first = world
            .targets
            .iter()
            .filter_map(|it| Some((it, it.bounds.grown(self.radius()).entry(start, end)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let stop = first.map_or(end, |(_, share)| start.lerp(end, share));
        self.progress += start.distance(stop) / range;

        let hit = |id| Hit::of(&self.strike, self.tile, id, stop, self.facing);
        let (reason, hits) = match first {
            Some((target, _)) => ("contact", vec![hit(target.id)]),
            None if wall.is_some() => ("wall", Vec::new()),
            None if until >= 1.0 => ("range", Vec::new()),
            None => return None,
        };
        Some(Impact { reason, hits })
    }

    fn arc(&mut self, seconds: f64, world: &mut World) -> Option<Impact> {
        let until = (self.progress + seconds / self.strike.lob_duration).min(1.0);
        while self.progress < until {
            let (start, next) = (self.position(), (self.progress + 1.0 / LOB_PIECES).min(until));
            if let Some(surface) = world.terrain.wall(start, self.at(next)) {
                (self.to, self.progress) = (surface.point + surface.normal, 1.0);
                return Some(match surface.is_walkable() {
                    true => self.burst(world),
                    false => Impact { reason: "wall", hits: Vec::new() },
                });
            }
            self.progress = next;
        }
        (until >= 1.0).then(|| self.burst(world))
    }

    fn burst(&self, world: &mut World) -> Impact {
        let World { terrain, targets, .. } = world;
        let caught = targets.iter().filter(|target| {
            target.bounds.distance(self.to) <= self.radius()
                && terrain.wall(self.to, target.bounds.centre()).is_none()
        });
        let hits = caught.map(|target| {
            let offset = target.bounds.centre().x - self.to.x;
            let way = if offset.abs() < 1.0 { self.facing } else { offset.signum() };
            Hit::of(&self.strike, self.tile, target.id, target.bounds.nearest(self.to), way)
        });
        Impact { reason: "landed", hits: hits.collect() }
    }
}
