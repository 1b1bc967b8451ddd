//! The flow field: for each cell, the nearest target by foot and the way to it.
//!
//! The next field is searched a little on each step. The step on which it takes over is fixed when it
//! begins, so the [`Goals`] are all of its state, and the rest can be worked out again after a load.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::Target;
use super::level::{Level, SIDES};

const CELLS_A_STEP: usize = 8192;
/// The costs of a step to the side and to the corner, near 1 to √2.
const COSTS: [u32; 2] = [5, 7];
/// More than the greatest cost.
const BUCKETS: usize = 8;
/// Of 255. A cell that sees this much of its goal is left to walk straight at the target.
const IN_SIGHT: u8 = 200;

/// The low four bits of a cell's byte, beyond the eight of [`HEADINGS`]. The high four are its target.
const STRAIGHT: u8 = 8;
const NO_WAY: u8 = 9;
/// The steps of the search: the four [`SIDES`], then four corners.
const STEPS: [IVec2; 8] = [
    SIDES[0],
    SIDES[1],
    SIDES[2],
    SIDES[3],
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
    IVec2::new(-1, 1),
    IVec2::new(1, 1),
];
/// For each of those, the way back.
const HEADINGS: [Vec2; 8] = [
    Vec2::X,
    Vec2::NEG_X,
    Vec2::Y,
    Vec2::NEG_Y,
    Vec2::new(DIAGONAL, DIAGONAL),
    Vec2::new(-DIAGONAL, DIAGONAL),
    Vec2::new(DIAGONAL, -DIAGONAL),
    Vec2::new(-DIAGONAL, -DIAGONAL),
];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Goals {
    /// Where the targets were for the field in use.
    pub current: Vec<Vec2>,
    /// The same for the one that is being searched, if one is.
    pub next: Vec<Vec2>,
    pub steps_left: u16,
}

#[derive(Debug, Clone, Default)]
pub struct Flow {
    pub goals: Goals,
    field: Field,
    search: Search,
    wanted: Vec<Vec2>,
}

#[derive(Debug, Clone, Default)]
struct Field {
    /// Empty if it is of no use.
    goals: Vec<Vec2>,
    ways: Vec<u8>,
}

/// Dijkstra's search, with a bucket for each cost in place of a heap.
#[derive(Debug, Clone, Default)]
struct Search {
    field: Field,
    goal_cells: Vec<IVec2>,
    costs: Vec<u32>,
    sight: Vec<u8>,
    buckets: [Vec<[u16; 2]>; BUCKETS],
    cost: u32,
}

/// What the field says of one cell.
#[derive(Clone, Copy)]
pub struct Way(u8);

impl Default for Way {
    fn default() -> Self {
        Self(NO_WAY)
    }
}

impl Way {
    /// The nearest target by foot, if any can be reached.
    #[inline]
    pub fn target(self) -> Option<u8> {
        (self.0 & 15 != NO_WAY).then_some(self.0 >> 4)
    }

    /// The way round to it, unless it is in sight.
    #[inline]
    pub fn detour(self) -> Option<Vec2> {
        HEADINGS.get(usize::from(self.0 & 15)).copied()
    }
}

impl Flow {
    /// Call it when the level has changed.
    pub fn forget(&mut self) {
        self.field.goals.clear();
        self.search.field.goals.clear();
    }

    pub fn update(&mut self, level: &Level, targets: &[Target]) {
        let Self { goals, field, search, wanted } = self;
        let goal = |it: &Target| level.open_cell_near(it.position).map(|it| level.centre_of(it));
        wanted.clear();
        wanted.extend(targets.iter().map(|it| goal(it).unwrap_or_default()));
        if goals.current.len() != wanted.len() {
            goals.current.clone_from(wanted);
            goals.next.clear();
        }
        if goals.next.is_empty() && goals.current != *wanted {
            goals.next.clone_from(wanted);
            goals.steps_left = (level.open_cells / CELLS_A_STEP) as u16;
        }
        if goals.steps_left == 0 && goals.next.len() == wanted.len() {
            goals.current.clone_from(&goals.next);
            goals.next.clear();
        }
        goals.steps_left = goals.steps_left.saturating_sub(1);
        if field.goals != goals.current && !goals.current.is_empty() {
            search.work(level, &goals.current, usize::MAX);
            std::mem::swap(field, &mut search.field);
            search.field.goals.clear();
        }
        if !goals.next.is_empty() {
            search.work(level, &goals.next, CELLS_A_STEP);
        }
    }

    /// Only while there are targets.
    #[inline]
    pub fn way(&self, index: usize) -> Way {
        Way(self.field.ways[index])
    }
}

impl Search {
    fn work(&mut self, level: &Level, goals: &[Vec2], mut cells: usize) {
        if self.field.goals != goals {
            self.begin(level, goals);
        }
        while cells > 0 {
            match self.buckets[self.cost as usize % BUCKETS].pop() {
                Some([x, y]) => {
                    let cell = IVec2::new(x.into(), y.into());
                    if self.costs[level.index(cell)] == self.cost {
                        self.look(level, cell);
                        self.spread(level, cell);
                        cells -= 1;
                    }
                }
                None if self.buckets.iter().all(Vec::is_empty) => return,
                None => self.cost += 1,
            }
        }
    }

    fn begin(&mut self, level: &Level, goals: &[Vec2]) {
        fn refill<T: Copy>(list: &mut Vec<T>, length: usize, value: T) {
            list.clear();
            list.resize(length, value);
        }
        refill(&mut self.field.ways, level.cells.len(), NO_WAY);
        refill(&mut self.costs, level.cells.len(), u32::MAX);
        refill(&mut self.sight, level.cells.len(), 0);
        for bucket in &mut self.buckets {
            bucket.clear();
            bucket.reserve(2 * level.size.element_sum() as usize);
        }
        goals.clone_into(&mut self.field.goals);
        self.goal_cells.clear();
        self.cost = 0;
        for (target, &goal) in (0..).zip(goals) {
            let cell = level.open_cell_near(goal);
            self.goal_cells.push(cell.unwrap_or_default());
            cell.into_iter().for_each(|it| self.reach(level, it, 0, target << 4 | STRAIGHT));
        }
    }

    /// A cell sees as much of its goal as do the two between which the line to the goal passes.
    fn look(&mut self, level: &Level, cell: IVec2) {
        let own = level.index(cell);
        let target = self.field.ways[own] & !15;
        let line = self.goal_cells[usize::from(target >> 4)] - cell;
        let (long, short) = (line.abs().max_element(), line.abs().min_element());
        let axis = usize::from(line.y.abs() > line.x.abs());
        let [side, other_side] = [axis, 1 - axis].map(|it| 2 * it + usize::from(line[it] > 0));
        let seen = |way: IVec2| {
            let other = level.index(cell + way);
            i32::from(if self.field.ways[other] & !15 == target { self.sight[other] } else { 0 })
        };
        self.sight[own] = match long {
            0 => u8::MAX,
            _ if !level.leads(cell, side) => 0,
            _ => {
                // The cell at the corner may see the goal, and yet be up a cliff.
                let is_open = short > 0
                    && (level.cells[own] == 0 || level.leads_to_corner(cell, side, other_side));
                let at_corner = if is_open { seen(line.signum()) } else { 0 };
                ((seen(SIDES[side]) * (long - short) + at_corner * short) / long) as u8
            }
        };
        if self.sight[own] >= IN_SIGHT {
            self.field.ways[own] = target | STRAIGHT;
        }
    }

    fn spread(&mut self, level: &Level, cell: IVec2) {
        let own = level.index(cell);
        let target = self.field.ways[own] & !15;
        let cost = self.cost;
        let mut take = |step: usize| {
            self.reach(level, cell + STEPS[step], cost + COSTS[step / 4], target | step as u8);
        };
        // Most cells are far from any wall.
        if level.cells[own] == 0 && level.contains(cell - 1) && level.contains(cell + 1) {
            return (0..STEPS.len()).for_each(take);
        }
        let leads: [bool; 4] = std::array::from_fn(|side| {
            level.contains(cell + SIDES[side]) && level.leads(cell, side)
        });
        (0..4).filter(|&side| leads[side]).for_each(&mut take);
        for (step, (x, y)) in (4..).zip([(0, 2), (1, 2), (0, 3), (1, 3)]) {
            if leads[x] && leads[y] && level.leads_to_corner(cell, x, y) {
                take(step);
            }
        }
    }

    #[inline]
    fn reach(&mut self, level: &Level, cell: IVec2, cost: u32, way: u8) {
        let index = level.index(cell);
        if cost < self.costs[index] {
            (self.costs[index], self.field.ways[index]) = (cost, way);
            self.buckets[cost as usize % BUCKETS].push([cell.x as u16, cell.y as u16]);
        }
    }
}
