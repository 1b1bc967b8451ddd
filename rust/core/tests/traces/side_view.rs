//! The 2D guards: their level, what the player does to them, and their traces.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::patrol::{
    Animation, Event, Guard, Hit, Kit, Logic, Logics, Rect, Reels, Shot, Surface, Target, Terrain,
    World,
};
use glam::{DVec2, dvec2};

use crate::text::{Trace, point};

const TILE: f64 = 32.0;
const RATE: f64 = 60.0;
const CLIPS: [(&str, usize); 7] =
    [("idle", 4), ("walk", 6), ("run", 6), ("alert", 2), ("attack", 8), ("hurt", 2), ("death", 5)];
/// In tiles, with y down: a drop on the left, then a floor, a slope, a terrace and a wall.
const GROUND: [(f64, f64); 6] =
    [(-6.0, 9.0), (-6.0, 0.0), (5.0, 0.0), (7.0, -1.0), (10.0, -1.0), (10.0, -9.0)];

type Scenario = fn(&mut Level);

const SCENARIOS: [(&str, Scenario); 8] = [
    ("patrol", |level| level.run(30.0)),
    ("stand", stand),
    ("pace", pace),
    ("flee", flee),
    ("wall", wall),
    ("crowded", crowded),
    ("strike_back", strike_back),
    ("orders", orders),
];

/// Every scenario for every logic of a table, named `LOGIC/SCENARIO`.
pub fn all(table: &Path) -> Vec<Trace> {
    let loaded = Logics::parse(&std::fs::read(table).unwrap());
    assert!(!loaded.has_errors(), "{:#?}", loaded.diagnostics);
    let logics = loaded.value.unwrap();
    let mut traces = Vec::new();
    for id in ["officer", "captain", "soldier", "sentry", "rat", "mixed"] {
        for (name, scenario) in SCENARIOS {
            let mut level = Level::new(format!("{id}/{name}"), logics.find(id).unwrap());
            scenario(&mut level);
            traces.push(level.trace);
        }
    }
    traces
}

fn stand(level: &mut Level) {
    for x in [4.0, -3.0, level.guard.bounds().centre().x / TILE] {
        level.place_player(x, 0.0);
        level.run(8.0);
    }
}

/// The player walks to and fro through the guard, and jumps.
fn pace(level: &mut Level) {
    level.difficulty = Difficulty::Hard;
    level.play(24.0, |level, time| {
        level.place_player(libm::cos(time * 0.6) * 4.5, libm::sin(time * 2.0).min(0.0) * 1.5);
    });
}

/// The player leaves over the drop, and turns up on the terrace.
fn flee(level: &mut Level) {
    level.difficulty = Difficulty::SuperHard;
    level.play(10.0, |level, time| level.place_player(3.0 - time * 2.0, 0.0));
    level.place_player(9.0, -1.0);
    level.run(16.0);
}

/// A wall goes up and comes down again, between the guard and the player.
fn wall(level: &mut Level) {
    level.place_player(4.5, 0.0);
    for _ in 0..4 {
        level.run(1.0);
        level.ground.0.push([dvec2(4.0, 0.0) * TILE, dvec2(4.0, -6.0) * TILE]);
        level.run(3.0);
        level.ground.0.pop();
    }
}

/// Others have every turn at the player for a while.
fn crowded(level: &mut Level) {
    level.place_player(3.0, 0.0);
    level.play(12.0, |level, time| level.players[0].crowded = time < 5.0);
}

/// The player strikes in each phase of an attack, twice running, and then kills it.
fn strike_back(level: &mut Level) {
    level.place_player(2.5, 0.0);
    let mut phases = vec![Phase::Recovery, Phase::Active, Phase::Windup];
    level.play(16.0, |level, _| {
        if phases.pop_if(|phase| level.guard.phase() == Some(*phase)).is_some() {
            level.strike(1);
        }
    });
    for (damage, wait) in [(2, 0.1), (2, 1.5), (999, 2.0), (1, 0.2)] {
        level.strike(damage);
        level.run(wait);
    }
}

fn orders(level: &mut Level) {
    level.place_player(-5.0, 0.0);
    let orders: [fn(&mut Guard, &mut World); 10] = [
        |guard, _| guard.set_beat(Some(1.0), Some(2.0)),
        |guard, _| guard.face(true),
        |guard, world| guard.alert(Some(0), world),
        |guard, _| guard.cancel_attack(),
        |guard, _| guard.teleport(dvec2(2.0, -3.0) * TILE),
        |guard, world| _ = guard.start_attack("", world),
        |guard, _| guard.stagger(dvec2(150.0, 0.0)),
        |guard, _| guard.set_health(500),
        |guard, _| guard.kill(),
        |guard, _| guard.reset(true, 9),
    ];
    for order in orders {
        level.with_world(order);
        level.run(1.9);
    }
}

struct Lines(Vec<[DVec2; 2]>);

impl Terrain for Lines {
    fn floor(&mut self, from: DVec2, depth: f64) -> Option<Surface> {
        self.wall(from, from + DVec2::Y * depth)
    }

    fn wall(&mut self, from: DVec2, to: DVec2) -> Option<Surface> {
        let ray = to - from;
        let crossings = self.0.iter().filter_map(|&[start, end]| {
            let (along, gap) = (end - start, start - from);
            let shares = [along, ray].map(|line| gap.perp_dot(line) / ray.perp_dot(along));
            let normal = along.perp().normalize() * -along.perp().dot(ray).signum();
            shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some((shares[0], normal))
        });
        let (share, normal) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Surface { point: from + ray * share, normal, owner: 1 })
    }
}

struct Level {
    guard: Guard,
    ground: Lines,
    players: Vec<Target>,
    difficulty: Difficulty,
    shots: Vec<Shot>,
    trace: Trace,
}

impl Level {
    fn new(name: String, logic: &Arc<Logic>) -> Self {
        let art = CLIPS.map(|(name, frames)| (name.into(), Animation::Frames(vec![0.1; frames])));
        let reels = Arc::new(Reels::new(logic, &art, BTreeMap::new(), 1.0));
        let kit = Kit { logic: logic.clone(), reels, tile: TILE };
        let corners = GROUND.map(|corner| DVec2::from(corner) * TILE);
        Self {
            guard: Guard::new(kit, standing(0.0, 0.0), false, name.bytes().map(u64::from).sum()),
            ground: Lines(corners.windows(2).map(|pair| [pair[0], pair[1]]).collect()),
            players: Vec::new(),
            difficulty: Difficulty::Normal,
            shots: Vec::new(),
            trace: Trace::new(name),
        }
    }

    fn place_player(&mut self, x: f64, y: f64) {
        self.players = vec![Target { id: 0, bounds: standing(x, y), crowded: false }];
    }

    fn strike(&mut self, damage: u32) {
        let taken = self.guard.take_hit(damage, dvec2(-120.0, 0.0));
        self.trace.line("p0", format_args!("strikes for {taken}"));
    }

    fn with_world<T>(&mut self, act: impl FnOnce(&mut Guard, &mut World) -> T) -> T {
        let Self { guard, ground: terrain, players: targets, difficulty, .. } = self;
        act(guard, &mut World { terrain, targets, quarry: None, difficulty: *difficulty })
    }

    fn run(&mut self, seconds: f64) {
        self.play(seconds, |_, _| {});
    }

    fn play(&mut self, seconds: f64, mut script: impl FnMut(&mut Self, f64)) {
        for tick in 0..(seconds * RATE).round() as u32 {
            script(self, f64::from(tick) / RATE);
            self.trace.tick += 1;
            self.fly_shots();
            self.guard.begin_step(1.0 / RATE, 1.0, &mut self.ground);
            while let Some(event) = self.with_world(|guard, world| guard.next_event(world)) {
                if let Some(words) = describe(&event) {
                    self.trace.line("e0", words);
                }
                if let Event::ShotReleased(shot) = event {
                    self.shots.push(*shot);
                }
            }
            self.write_guard();
        }
    }

    fn fly_shots(&mut self) {
        for mut shot in std::mem::take(&mut self.shots) {
            if let Some(impact) = self.with_world(|_, world| shot.fly(1.0 / RATE, world)) {
                let place = point(shot.position());
                self.trace.line("shot", format_args!("ended {} at {place}", impact.reason));
                impact.hits.iter().for_each(|hit| self.trace.line("shot", describe_hit(hit)));
                continue;
            }
            if self.trace.is_sampled() {
                self.trace.line("shot", point(shot.position()));
            }
            self.shots.push(shot);
        }
    }

    fn write_guard(&mut self) {
        let (guard, pose) = (&self.guard, self.guard.pose());
        let summary = format!(
            "{:?} {} health {} facing {} shows {}",
            guard.state(),
            guard.phase().map_or("-", Phase::name),
            guard.health(),
            if guard.faces_left() { "left" } else { "right" },
            pose.clip.map_or("nothing", |clip| CLIPS[clip].0),
        );
        let place = || format!("{} at {}", pose.frame, point(guard.bounds().feet()));
        self.trace.body(0, summary, pose.take, place);
    }
}

/// The box of a body whose feet are at `x`, `y`, in tiles.
fn standing(x: f64, y: f64) -> Rect {
    Rect::centred(dvec2(x, y - 0.5) * TILE, dvec2(0.5, 1.0) * TILE)
}

fn describe(event: &Event) -> Option<String> {
    Some(match event {
        Event::StateChanged(from, to) => format!("state {from:?} to {to:?}"),
        Event::AttackStarted(id) => format!("attack_started {id}"),
        Event::StrikeStarted(id) => format!("strike_started {id}"),
        Event::WindowOpened(id) => format!("window_opened {id}"),
        Event::WindowClosed(id) => format!("window_closed {id}"),
        Event::AttackFinished(id) => format!("attack_finished {id}"),
        Event::AttackCancelled(id) => format!("attack_cancelled {id}"),
        Event::Contact(hit) => describe_hit(hit),
        Event::ShotReleased(shot) => format!("shot_released at {}", point(shot.position())),
        Event::Damaged(amount) => format!("damaged {amount}"),
        Event::Died => "died".into(),
        Event::LootDropped(loot, at) => {
            format!("loot {} {} at {}", loot.count, loot.item, point(*at))
        }
        Event::DeathFinished => "death_finished".into(),
        _ => return None,
    })
}

fn describe_hit(hit: &Hit) -> String {
    let (place, push) = (point(hit.position), point(hit.knockback));
    let Hit { attack_id, damage, knockdown, .. } = hit;
    format!("contact {attack_id} damage {damage} at {place} push {push} knockdown {knockdown}")
}
