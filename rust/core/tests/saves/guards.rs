use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fight::Fight;
use enemy_attacks_core::patrol::{
    Animation, Clips, Guard, Guards, Kit, Logics, Rect, Surface, Target, Terrain, World,
};
use enemy_attacks_core::save::{Refusal, SameNumbers, Save};
use enemy_attacks_core::table::Table;
use glam::{DVec2, dvec2};
use once_cell::sync::Lazy;

use crate::forged::{odd_values, patched};
use crate::reading::{payload, sealed, summed};
use crate::skirmish::{TICK, here};

const LOGICS: [&str; 6] = ["officer", "captain", "soldier", "sentry", "rat", "mixed"];
const TILE: f64 = 32.0;

/// For the same six: they fly, jump, aim and keep apart.
const AGILE: [&str; 6] = [
    r#"{"flies": true, "hover_height": 2, "sight": {"height": 9}, "memory": 3}"#,
    r#"{"jump_height": 2, "spacing": 0.3, "hearing": {"width": 30, "height": 9}}"#,
    r#"{"flies": true, "attacks": [{"kind": "projectile", "aim": "lead"}]}"#,
    r#"{"needs_line": true, "attacks": [{"kind": "projectile", "aim": "target"}]}"#,
    r#"{"spacing": 0.3, "attacks": [{"kind": "lob", "aim": "lead"}]}"#,
    r#"{"jump_height": 2, "spacing": 0.3, "hearing": {"width": 30, "height": 9}}"#,
];

/// A level floor at y = 0, with a wall of this height on it at x = 16.
struct Floor(f64);

impl Terrain for Floor {
    fn floor(&mut self, from: DVec2, depth: f64) -> Option<Surface> {
        self.wall(from, from + DVec2::Y * depth)
    }

    fn wall(&mut self, from: DVec2, to: DVec2) -> Option<Surface> {
        let met = from.lerp(to, (16.0 - from.x) / (to.x - from.x));
        if (from.x < 16.0) != (to.x < 16.0) && (-self.0..0.0).contains(&met.y) {
            return Some(Surface {
                point: met,
                normal: DVec2::X * (from.x - to.x).signum(),
                owner: 1,
            });
        }
        let point =
            (from.y <= 0.0 && to.y > 0.0).then(|| from.lerp(to, from.y / (from.y - to.y)))?;
        Some(Surface { point: point.with_y(0.0), normal: DVec2::NEG_Y, owner: 1 })
    }
}

#[derive(Clone)]
struct Level {
    guards: Guards,
    /// In the order of their names.
    ids: Vec<u64>,
    tick: u32,
    wall: f64,
}

impl Level {
    fn new(ids: [u64; 6]) -> Self {
        let table = std::fs::read(here().join("../traces/bestiary/enemy_logics.json")).unwrap();
        let (logics, mut guards) = (Logics::parse(&table).value.unwrap(), Guards::default());
        for (place, (id, name)) in ids.into_iter().zip(LOGICS).enumerate() {
            let logic = logics.find(name).unwrap().clone();
            let reels = Arc::new(Clips::new(&logic, &art(), BTreeMap::new(), 1.0));
            let (kit, bounds) = (Kit { logic, reels, tile: TILE }, standing(place as f64 - 3.0));
            guards.insert(id, Guard::new(kit, bounds, place % 2 == 0, place as u64));
            guards.set_state_id(id, &format!("g{place}"));
            guards.set_present(id, true);
        }
        Self { guards, ids: ids.into(), tick: 0, wall: 0.0 }
    }

    fn agile(mut self) -> Self {
        for (&id, overrides) in self.ids.iter().zip(AGILE) {
            self.guards.change(id, |guard| {
                let logic = Arc::new(guard.kit().logic.overridden(overrides).value.unwrap());
                let reels = Arc::new(Clips::new(&logic, &art(), BTreeMap::new(), 1.0));
                guard.refit(Kit { logic, reels, tile: TILE }, guard.bounds());
            });
        }
        Self { wall: 1.5 * TILE, ..self }
    }

    fn is_any_jumping(&self) -> bool {
        let shows_jump = |id: &u64| self.guards.get(*id).unwrap().pose().clip == Some(JUMP);
        self.ids.iter().any(shows_jump)
    }

    fn usual() -> Self {
        Self::new([10, 11, 12, 13, 14, 15])
    }

    fn save(&self) -> Save {
        Save::of(&Fight::default(), &self.guards, &mut SameNumbers, ())
    }

    fn load(&mut self, bytes: &[u8], tick: u32) -> Result<(), Refusal> {
        static TABLE: Lazy<Table> = Lazy::new(Table::default);
        let save = Save::<()>::from_bytes(bytes)?.look_up(&mut SameNumbers);
        save.load(&mut Fight::default(), &mut self.guards, &TABLE);
        self.tick = tick;
        Ok(())
    }

    /// The player paces, and strikes each guard in turn.
    fn step(&mut self) -> Vec<String> {
        self.tick += 1;
        let bounds = standing(5.0 * libm::sin(f64::from(self.tick) * TICK * 0.4));
        let targets = &[Target { id: 2, bounds, crowded: false }];
        let world = &mut World {
            terrain: &mut Floor(self.wall),
            targets,
            quarry: None,
            difficulty: Difficulty::Normal,
        };
        if self.tick.is_multiple_of(25) {
            let (id, share) =
                (self.ids[self.tick as usize / 25 % 6], f64::from(self.tick) / 2000.0);
            let strike = |it: &mut Guard| {
                it.take_hit((f64::from(it.kit().logic.health) * share) as u32, dvec2(60.0, -90.0))
            };
            self.guards.change(id, strike);
        }
        let mut order: Vec<_> = self.guards.awake().collect();
        self.guards.sort(&mut order);
        self.guards.begin_step(2, order.clone());
        Vec::from_iter(self.guards.shots())
            .into_iter()
            .for_each(|id| self.guards.fly_shot(id, TICK, world));
        let mut lines = self.take_events();
        for id in order {
            self.guards.change(id, |guard| {
                guard.set_floor_is_fixed(self.wall > 0.0);
                guard.begin_step(TICK, 1.0, world.terrain);
            });
            while self.guards.advance(id, world) {
                lines.extend(self.take_events());
            }
        }
        lines
    }

    fn take_events(&mut self) -> Vec<String> {
        let name = |id| self.ids.iter().position(|&it| it == id);
        let events = std::iter::from_fn(|| self.guards.next_event());
        events.map(|(id, what)| format!("{:?} {what:?}", name(id))).collect()
    }

    fn looks(&self) -> Vec<String> {
        let guards = self.ids.iter().map(|&id| self.guards.get(id).unwrap());
        guards.map(|it| format!("{:?} {:?}", it.bounds(), it.pose())).collect()
    }
}

/// The place of `jump` in `art`.
const JUMP: usize = 4;

fn art() -> [(String, Animation); 5] {
    ["idle", "walk", "attack", "death", "jump"]
        .map(|it| (it.into(), Animation::Frames(vec![0.1; 8])))
}

fn standing(x: f64) -> Rect {
    Rect::centred(dvec2(x, -0.5) * TILE, dvec2(0.5, 1.0) * TILE)
}

#[test]
fn guards_replay_alike_whatever_their_numbers() {
    replay_alike(Level::usual(), Level::new([9, 8, 7, 6, 5, 4]));
}

#[test]
fn so_do_those_that_fly_jump_aim_and_keep_apart() {
    replay_alike(Level::usual().agile(), Level::new([9, 8, 7, 6, 5, 4]).agile());
}

#[test]
fn a_jump_is_saved_and_shown_by_a_client_and_no_value_in_it_breaks_a_guard() {
    let (mut level, mut client) = (Level::usual().agile(), Level::usual().agile());
    while !level.is_any_jumping() {
        assert!(level.tick < 1200, "no one jumps");
        level.step();
    }
    let (fresh, bytes) = (client.clone(), level.save().to_bytes());
    for &id in &level.ids {
        let state = level.guards.get(id).unwrap().puppet_state(0.0);
        client.guards.change(id, |it| it.set_puppet(true));
        client.guards.change(id, |it| it.set_puppet_state(&state).unwrap());
    }
    client.step();
    assert!(client.is_any_jumping());
    for forged in patched(&payload(&bytes), odd_values()) {
        let mut level = fresh.clone();
        if level.load(&sealed(&forged), 0).is_ok() {
            (0..4).for_each(|_| _ = level.step());
            assert!(!level.looks().concat().contains("NaN"));
        }
    }
}

fn replay_alike(mut level: Level, mut never_saved: Level) {
    let (mut past, mut story) = (VecDeque::from([level.save().to_bytes()]), String::new());
    for tick in 1..=1200 {
        let happened = level.step();
        assert_eq!(
            (&happened, level.looks()),
            (&never_saved.step(), never_saved.looks()),
            "tick {tick}"
        );
        story += &happened.concat();
        past.push_back(level.save().to_bytes());
        past.drain(..past.len().saturating_sub(9));
        level.load(&past[0], tick + 1 - past.len() as u32).unwrap();
        (1..past.len()).for_each(|_| _ = level.step());
        assert_eq!(level.save().hash(), never_saved.save().hash(), "tick {tick}");
    }
    for words in ["touch", "Melee", "Projectile", "landed", "DeathFinished"] {
        assert!(story.contains(words), "nothing has `{words}`");
    }
}

#[test]
fn the_committed_save_of_guards_opens_whole_and_no_value_in_it_breaks_them() {
    let mut level = Level::usual();
    while level.guards.shots().count() == 0 {
        level.step();
    }
    let bytes = crate::format::pinned("format_1_guards.save", &level.save().to_bytes(), false);
    let fresh = Level::usual();
    level.load(&bytes, 0).unwrap();
    assert_eq!(payload(&level.save().to_bytes()), payload(&bytes));
    assert!(level.guards.shots().count() > 0);
    for forged in patched(&payload(&bytes), odd_values()) {
        let mut level = fresh.clone();
        if level.load(&sealed(&forged), 0).is_ok() {
            (0..4).for_each(|_| _ = level.step());
            assert!(!level.looks().concat().contains("NaN"));
        }
    }
}

#[test]
fn a_client_shows_every_attack_of_a_guard_and_deals_no_damage() {
    for every in [1, 2, 20] {
        let (mut host, mut client) = (Level::usual(), Level::usual());
        host.ids.iter().for_each(|&id| _ = client.guards.change(id, |it| it.set_puppet(true)));
        let mut stories = [Vec::new(), Vec::new()];
        for tick in 0..1300 {
            for &id in host.ids.iter().filter(|_| tick % every == 0) {
                let state = host.guards.get(id).unwrap().puppet_state(f64::from(tick) * TICK);
                assert!(state.len() <= 64);
                client.guards.change(id, |it| it.set_puppet_state(&state).unwrap());
            }
            stories[0].extend(if tick < 1200 { host.step() } else { Vec::new() });
            stories[1].extend(client.step());
        }
        for (place, &id) in host.ids.iter().enumerate() {
            let told = stories.each_ref().map(|story| {
                let own = story.iter().filter(|it| it.starts_with(&format!("Some({place})")));
                let is_told = |it: &&String| {
                    ["(Attack", "(Strike", "Window", "Released", "Died"]
                        .iter()
                        .any(|word| it.contains(word))
                };
                let own = own.filter(|it| !it.contains("StateChanged")).filter(is_told);
                Vec::from_iter(own.map(|it| it.split(" { ").next().unwrap()))
            });
            assert_eq!(told[1], told[0], "{}, sent every {every}", LOGICS[place]);
            let [host, client] = [&host, &client].map(|it| it.guards.get(id).unwrap());
            assert_eq!((client.health(), client.state()), (host.health(), host.state()));
            assert!(client.bounds().feet().distance(host.bounds().feet()) < 0.1);
        }
        assert!(
            stories[1].concat().contains("ShotReleased")
                && !stories[1].concat().contains("Contact")
        );
    }
}

#[test]
fn no_value_in_a_guards_puppet_state_breaks_it() {
    let (mut host, mut client) = (Level::usual(), Level::usual());
    (0..200).for_each(|_| _ = host.step());
    let state = host.guards.get(15).unwrap().puppet_state(0.0);
    client.guards.change(15, |it| it.set_puppet(true));
    for forged in patched(&state[..state.len() - 2], (0..8).map(|byte| vec![byte]).collect()) {
        client.guards.change(15, |it| it.set_puppet_state(&summed(&forged)));
        assert!(client.step().len() < 100 && !client.looks().concat().contains("NaN"));
    }
}
