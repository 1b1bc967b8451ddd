//! Hordes and levels of boxes for the tests.

use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::horde::*;
use enemy_attacks_core::table::Table;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

pub const TICK: f32 = 1.0 / 60.0;

/// Each from its least corner to its greatest.
#[derive(Default)]
pub struct Boxes(pub Vec<[Vec3; 2]>);

impl Solids for Boxes {
    fn touches(&mut self, low: Vec3, high: Vec3) -> bool {
        self.0.iter().any(|it| it[0].cmplt(high).all() && it[1].cmpgt(low).all())
    }

    fn floor(&mut self, point: Vec2, top: f32, bottom: f32) -> Option<Floor> {
        let below = (0..).zip(&self.0).filter(|(_, [low, high])| {
            low.xz().cmple(point).all()
                && high.xz().cmpge(point).all()
                && (bottom..top).contains(&high.y)
        });
        let (shape, [_, high]) = below.max_by(|a, b| a.1[1].y.total_cmp(&b.1[1].y))?;
        Some(Floor { height: high.y, convex_shape: Some(shape) })
    }
}

impl Boxes {
    pub fn wall(&mut self, low: Vec2, high: Vec2) {
        self.0.push([low.extend(0.0).xzy(), high.extend(3.0).xzy()]);
    }

    /// Whether a wall holds the feet at `point`.
    pub fn holds(&self, point: Vec3) -> bool {
        let point = point + Vec3::Y * 0.1;
        self.0.iter().any(|it| it[0].cmplt(point).all() && it[1].cmpgt(point).all())
    }

    pub fn level(&mut self, horde: &Horde) -> Level {
        let radius = horde.breed().radius();
        Survey {
            centre: Vec3::ZERO,
            range: 12.0
                + self.0.iter().flatten().map(|it| it.abs().max_element()).fold(0.0, f32::max),
            cell_size: 0.5,
            radius,
            highest_floor: Some(2.0),
        }
        .run(self)
    }

    /// A maze of `rooms` by `rooms`, each `side` wide, with one way between any two.
    pub fn maze(seed: u64, rooms: usize, side: f32, thickness: f32) -> Self {
        let (mut luck, mut maze) = (Pcg32::seed_from_u64(seed), Self::default());
        let mut regions: Vec<_> = (0..rooms * rooms).collect();
        let mut walls: Vec<_> =
            (0..2 * rooms * rooms).map(|it| (luck.random::<u32>(), it)).collect();
        walls.sort_unstable();
        let mut add = |from: Vec2, to: Vec2| {
            maze.wall(from * side - thickness / 2.0, to * side + thickness / 2.0)
        };
        add(Vec2::ZERO, Vec2::X * rooms as f32);
        add(Vec2::ZERO, Vec2::Y * rooms as f32);
        for (_, wall) in walls {
            let (room, axis) = (wall / 2, wall % 2);
            let place = [room % rooms, room / rooms];
            let next = (place[axis] + 1 < rooms).then(|| regions[room + [1, rooms][axis]]);
            let own = regions[room];
            match next.filter(|&next| next != own) {
                Some(next) => regions.iter_mut().filter(|it| **it == next).for_each(|it| *it = own),
                None => {
                    let corner = Vec2::new(place[0] as f32, place[1] as f32);
                    add(corner + Vec2::AXES[axis], corner + 1.0);
                }
            }
        }
        maze
    }
}

pub fn table(entry: Value) -> Table {
    let text = json!({ "schema_version": 1, "enemies": { "rat": entry } }).to_string();
    let loaded = Table::parse(text.as_bytes());
    assert!(loaded.diagnostics.is_empty(), "{:?}", loaded.diagnostics);
    loaded.value.unwrap()
}

pub fn stats() -> Stats {
    Stats { id: "rat".into(), collision_radius: 0.3, detection_range: 1000.0, ..Stats::default() }
}

pub fn rig() -> Rig {
    Rig::new([("wat", 1.0), ("wlk", 1.0), ("atk", 1.0), ("dmg", 0.3), ("ded", 0.5)])
}

pub fn horde_with(entry: Value, stats: Stats) -> Horde {
    let mut horde = Horde::default();
    horde.set_breed(Arc::new(Breed::new(&table(entry), stats, rig())));
    horde.set_seed(1);
    horde
}

pub fn horde(entry: Value) -> Horde {
    horde_with(entry, stats())
}

pub fn target(x: f32, y: f32) -> Target {
    Target { position: Vec2::new(x, y), feet: 0.0, radius: 0.5 }
}

/// Returns each contact, with the second at which it came.
pub fn run(horde: &mut Horde, seconds: f32, targets: &[Target]) -> Vec<(f32, Contact)> {
    let mut contacts = Vec::new();
    for tick in 1..=(seconds / TICK).round() as u32 {
        horde.step(TICK, targets, Settings::default());
        contacts.extend(horde.contacts().iter().map(|&it| (tick as f32 * TICK, it)));
    }
    contacts
}

/// Spawns them in a square round the origin, `gap` apart.
pub fn spawn_square(horde: &mut Horde, count: usize, gap: f32) -> Vec<MemberId> {
    let side = count.isqrt() + 1;
    let place =
        |it: usize| (Vec2::new((it % side) as f32, (it / side) as f32) - side as f32 / 2.0) * gap;
    (0..count).map(|it| horde.spawn(place(it)).unwrap()).collect()
}

/// For each member, the distance to its nearest neighbour, from the least up.
pub fn gaps(horde: &Horde) -> Vec<f32> {
    let tree = rstar::RTree::bulk_load(horde.members().map(|(_, it)| [it.x, it.z]).collect());
    let gap = |(_, it): (_, Vec3)| {
        let nearest = tree.nearest_neighbor_iter([it.x, it.z]).nth(1).unwrap();
        it.xz().distance(Vec2::from(*nearest))
    };
    let mut gaps: Vec<_> = horde.members().map(gap).collect();
    gaps.sort_by(f32::total_cmp);
    gaps
}
