//! One guard in a level that is given in tiles, with y pointing down.

use std::collections::BTreeMap;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{
    Animation, Clips, Event, Guard, Hit, Kit, Logics, Rect, Shot, Surface, Target, Terrain, World,
};
use glam::{DVec2, dvec2};

pub const TILE: f64 = 32.0;
/// The width and height of the guard and of each target, in tiles.
pub const BODY: DVec2 = dvec2(0.5, 1.0);

/// A level of lines with no thickness.
#[derive(Default)]
pub struct Lines {
    pub solid: Vec<[DVec2; 2]>,
    pub one_way: Vec<[DVec2; 2]>,
}

impl Terrain for Lines {
    fn floor(&mut self, from: DVec2, depth: f64) -> Option<Surface> {
        first_met(self.solid.iter().chain(&self.one_way), from, from + DVec2::Y * depth)
    }

    fn wall(&mut self, from: DVec2, to: DVec2) -> Option<Surface> {
        first_met(self.solid.iter(), from, to)
    }
}

fn first_met<'l>(
    lines: impl Iterator<Item = &'l [DVec2; 2]>,
    from: DVec2,
    to: DVec2,
) -> Option<Surface> {
    let ray = to - from;
    let crossings = lines.filter_map(|&[start, end]| {
        let (along, gap) = ((end - start) * TILE, start * TILE - from);
        let shares = [gap.perp_dot(along), gap.perp_dot(ray)].map(|it| it / ray.perp_dot(along));
        let normal = along.perp().normalize() * -along.perp().dot(ray).signum();
        shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some((shares[0], normal))
    });
    let (share, normal) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Surface { point: from + ray * share, normal, owner: 1 })
}

pub fn outline(points: &[(f64, f64)]) -> Vec<[DVec2; 2]> {
    points.windows(2).map(|pair| [pair[0].into(), pair[1].into()]).collect()
}

/// The box of a body whose feet are at `x`, `y`.
pub fn standing(x: f64, y: f64) -> Rect {
    Rect::centred(dvec2(x, y - BODY.y / 2.0) * TILE, BODY * TILE)
}

/// The logic `name` with `overrides`, and an attack animation of 8 frames at 10 a second.
pub fn kit(name: &str, overrides: &str) -> Kit {
    let loaded = Logics::default().find(name).unwrap().overridden(overrides);
    assert!(!loaded.has_errors(), "{:?}", loaded.diagnostics);
    let logic = loaded.value.unwrap();
    let animations = [("attack".to_owned(), Animation::Frames(vec![0.1; 8]))];
    let reels = Clips::new(&logic, &animations, BTreeMap::new(), 1.0);
    Kit { logic: Arc::new(logic), reels: Arc::new(reels), tile: TILE }
}

/// An event, with the time at the end of its tick and the frame that was then shown.
#[derive(Debug)]
pub struct Noted {
    pub event: Event,
    pub time: f64,
    pub frame: usize,
}

pub struct Level {
    pub guard: Guard,
    pub lines: Lines,
    pub targets: Vec<Target>,
    pub difficulty: Difficulty,
    pub rate: f64,
    pub time: f64,
    pub log: Vec<Noted>,
    pub shots: Vec<Shot>,
    pub impacts: Vec<&'static str>,
}

impl Level {
    /// The guard stands at the origin on a long floor, and faces right.
    pub fn flat(logic: &str, overrides: &str) -> Self {
        Self {
            guard: Guard::new(kit(logic, overrides), standing(0.0, 0.0), false, 1),
            lines: Lines { solid: outline(&[(-500.0, 0.0), (500.0, 0.0)]), one_way: Vec::new() },
            targets: Vec::new(),
            difficulty: Difficulty::Normal,
            rate: 60.0,
            time: 0.0,
            log: Vec::new(),
            shots: Vec::new(),
            impacts: Vec::new(),
        }
    }

    /// An officer at the origin, on ground that runs through `points`.
    pub fn on(points: &[(f64, f64)]) -> Self {
        let mut level = Self::flat("officer", "{}");
        level.lines.solid = outline(points);
        level
    }

    pub fn add_target(&mut self, x: f64, y: f64) {
        let id = self.targets.len() as u64;
        self.targets.push(Target { id, bounds: standing(x, y), crowded: false });
    }

    pub fn with_target(mut self, x: f64) -> Self {
        self.add_target(x, 0.0);
        self
    }

    /// Where the guard's feet are, in tiles.
    pub fn feet(&self) -> DVec2 {
        self.guard.bounds().feet() / TILE
    }

    pub fn with_world<T>(&mut self, act: impl FnOnce(&mut Guard, &mut World) -> T) -> T {
        let Self { guard, lines: terrain, targets, difficulty, .. } = self;
        act(guard, &mut World { terrain, targets, quarry: None, difficulty: *difficulty })
    }

    pub fn tick(&mut self) {
        let seconds = 1.0 / self.rate;
        self.time += seconds;
        self.fly_shots(seconds);
        self.guard.begin_step(seconds, 1.0, &mut self.lines);
        while let Some(event) = self.with_world(|guard, world| guard.next_event(world)) {
            if let Event::ShotReleased(shot) = &event {
                self.shots.push((**shot).clone());
            }
            self.note(event);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    /// Runs, and calls `look` after each tick.
    pub fn watch(&mut self, seconds: f64, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * self.rate).round() as u32 {
            self.tick();
            look(self);
        }
    }

    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            assert!(self.time < 60.0, "waited a minute: {:#?}", self.log);
            self.tick();
        }
    }

    pub fn hits(&self) -> Vec<(&Hit, &Noted)> {
        let contacts = self.log.iter().filter_map(|noted| match &noted.event {
            Event::Contact(hit) => Some((hit, noted)),
            _ => None,
        });
        contacts.collect()
    }

    pub fn times(&self, wanted: impl Fn(&Event) -> bool) -> Vec<f64> {
        self.log.iter().filter(|noted| wanted(&noted.event)).map(|noted| noted.time).collect()
    }

    fn fly_shots(&mut self, seconds: f64) {
        for mut shot in std::mem::take(&mut self.shots) {
            match self.with_world(|_, world| shot.fly(seconds, world)) {
                Some(impact) => {
                    self.impacts.push(impact.reason);
                    impact.hits.into_iter().for_each(|hit| self.note(Event::Contact(hit)));
                }
                None => self.shots.push(shot),
            }
        }
    }

    fn note(&mut self, event: Event) {
        self.log.push(Noted { event, time: self.time, frame: self.guard.pose().frame });
    }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance + 1e-9,
        "{actual} is not {expected} ± {tolerance}"
    );
}
