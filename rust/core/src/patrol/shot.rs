use glam::DVec2;

use super::{Hit, Strike, StrikeKind, World};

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
}

/// How a shot's flight ended.
#[derive(Debug, Clone, PartialEq)]
pub struct Impact {
    /// `contact`, `wall`, `range` or `landed`.
    pub reason: &'static str,
    /// The contacts to resolve: one for each target at most.
    pub hits: Vec<Hit>,
}

impl Shot {
    pub(super) fn new(strike: &Strike, tile: f64, from: DVec2, to: DVec2, facing: f64) -> Self {
        Self { strike: strike.clone(), tile, from, to, facing, progress: 0.0 }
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
        match self.landing() {
            Some(_) => self.arc(seconds, world),
            None => self.streak(seconds, world),
        }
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
