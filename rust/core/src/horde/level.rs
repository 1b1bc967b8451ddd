//! The level as square cells that are open or solid, and walking among them.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::rounding::nearest_cell;
use crate::ground::STEP_HEIGHT;

/// In an open cell, bit `n` is set if side `n` is closed. In a solid one, the low bits hold the side
/// that leads out.
pub(super) const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
const ANY_SIDE: u8 = 15;
pub(super) const SOLID: u8 = 16;
/// It is solid for want of a floor, so shots pass.
pub(super) const PIT: u8 = 32;
/// It or a cell beside it has a closed side.
const NEAR_WALL: u8 = 64;
/// Cells that are kept round the last one that differs from the edge.
const MARGIN: i32 = 4;
/// Square metres. A smaller floor that is cut off is the top of a crate or the inside of a pillar.
const SMALLEST_FLOOR: f32 = 6.0;
/// The most cells that one move goes.
const LONGEST_MOVE: f32 = 64.0;

/// Where a horde can walk. The default is an endless open floor. Beyond its edge, each cell of the
/// edge goes on for ever.
#[derive(Debug, Clone, PartialEq)]
pub struct Level {
    origin: Vec2,
    pub(super) cell_size: f32,
    per_metre: f32,
    pub(super) size: IVec2,
    pub(super) cells: Vec<u8>,
    /// Empty if all of the floor is at `height`.
    heights: Vec<f32>,
    height: f32,
    pub(super) open_cells: usize,
}

impl Default for Level {
    fn default() -> Self {
        Self::new(Vec2::ZERO, 1.0, 1, vec![0], vec![0.0], false)
    }
}

impl Level {
    /// From a square of `cells` that hold only [`SOLID`] and [`PIT`].
    pub(super) fn new(
        origin: Vec2,
        cell_size: f32,
        side: i32,
        cells: Vec<u8>,
        heights: Vec<f32>,
        has_floors: bool,
    ) -> Self {
        let (size, per_metre) = (IVec2::splat(side), cell_size.recip());
        let mut level =
            Self { origin, cell_size, per_metre, size, cells, heights, height: 0.0, open_cells: 0 };
        level.crop();
        level.close_sides();
        if has_floors {
            level.fill_islands();
        }
        level.open_cells = level.cells.iter().filter(|&it| it & SOLID == 0).count();
        level.find_exits();
        level.height = level.heights[0];
        if level.heights.iter().all(|it| (it - level.height).abs() < 1e-3) {
            level.heights = Vec::new();
        }
        level
    }

    /// Whether a member's middle can be at `point`.
    fn is_open(&self, point: Vec2) -> bool {
        self.at(self.cell_of(point)) & SOLID == 0
    }

    /// The height of the floor at `point`.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> f32 {
        if self.heights.is_empty() { self.height } else { self.blended_height(point) }
    }

    pub(super) fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    pub(super) fn contains(&self, cell: IVec2) -> bool {
        (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32
    }

    /// Whether that side of an open cell is open.
    #[inline]
    pub(super) fn leads(&self, cell: IVec2, side: usize) -> bool {
        self.at(cell) & 1 << side == 0
    }

    /// Whether both ways round to the cell between the sides `a` and `b` are open.
    #[inline]
    pub(super) fn leads_to_corner(&self, cell: IVec2, a: usize, b: usize) -> bool {
        let goes_round =
            |first, then| self.leads(cell, first) && self.leads(cell + SIDES[first], then);
        goes_round(a, b) && goes_round(b, a)
    }

    /// The index of the cell that `point` is in, and whether it is not beyond the edge.
    #[inline]
    pub(super) fn locate(&self, point: Vec2) -> (usize, bool) {
        let cell = self.any_cell_of(point);
        (self.index(self.clamped(cell)), self.contains(cell))
    }

    pub(super) fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    /// The open cell that is nearest to `point`, if the level has any.
    pub(super) fn open_cell_near(&self, point: Vec2) -> Option<IVec2> {
        let mut cell = self.cell_of(point);
        if self.at(cell) & SOLID == 0 {
            return Some(cell);
        }
        // Only the true distance tells which side of a thin wall it is on.
        let gap = |cell: &IVec2| self.centre_of(*cell).distance_squared(point);
        let around = (0..9).map(|it| cell + IVec2::new(it % 3 - 1, it / 3 - 1));
        let open = around.filter(|&it| self.contains(it) && self.at(it) & SOLID == 0);
        open.min_by(|a, b| gap(a).total_cmp(&gap(b))).or_else(|| {
            while self.open_cells > 0 && self.at(cell) & SOLID != 0 {
                cell += SIDES[usize::from(self.at(cell) & 3)];
            }
            (self.open_cells > 0).then_some(cell)
        })
    }

    /// Where a body of `radius` ends up that is in the cell at `index` and tries to go `by`. It slides
    /// along walls, and one that is inside a wall is put outside.
    #[inline]
    pub(super) fn walk(&self, index: usize, from: Vec2, by: Vec2, radius: f32) -> Vec2 {
        let is_short = by.length_squared() < self.cell_size * self.cell_size;
        if self.cells[index] == 0 && is_short { from + by } else { self.slide(from, by, radius) }
    }

    /// Whether no wall lies between `from` and a body of `radius` at `to`.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (way, distance) = (to - from).normalize_and_length();
        // One who leans on a wall stands in a solid cell.
        let length = distance - radius.max(self.cell_size) - 0.01;
        let steps = (length * self.per_metre * 2.0).ceil().min(4096.0) as i32;
        (0..steps)
            .all(|it| !self.stops_shots(from + way * length * (1.0 - it as f32 / steps as f32)))
    }

    pub(super) fn stops_shots(&self, point: Vec2) -> bool {
        self.at(self.cell_of(point)) & (SOLID | PIT) == SOLID
    }

    #[inline(never)]
    fn slide(&self, mut from: Vec2, by: Vec2, radius: f32) -> Vec2 {
        if !self.is_open(from) {
            return self.open_cell_near(from).map_or(from, |cell| self.centre_of(cell));
        }
        let cells = by.abs().max_element() * self.per_metre;
        let parts = (cells * 2.0).min(2.0 * LONGEST_MOVE) as i32 + 1;
        let part = by / (parts as f32).max(cells * 2.0);
        for _ in 0..parts {
            from.x = self.slide_along(0, from, part.x, radius);
            from.y = self.slide_along(1, from, part.y, radius);
        }
        from
    }

    #[inline]
    fn slide_along(&self, axis: usize, from: Vec2, by: f32, radius: f32) -> f32 {
        let cell = self.cell_of(from);
        let closed = self.at(cell) >> (2 * axis) & 3;
        let low = self.origin[axis] + cell[axis] as f32 * self.cell_size;
        let gap = radius.min(self.cell_size * if closed == 3 { 0.45 } else { 0.9 });
        // One that has come round a corner too near the wall is eased off it.
        let ease = 0.04 * self.cell_size;
        let mut to = from[axis] + by;
        if closed & 1 != 0 {
            to = to.max((low + gap).min(from[axis] + ease));
        }
        if closed & 2 != 0 {
            to = to.min((low + self.cell_size - gap).max(from[axis] - ease));
        }
        to
    }

    fn blended_height(&self, point: Vec2) -> f32 {
        let (cell, cells) = (self.cell_of(point), (point - self.origin) * self.per_metre);
        let (own, off) = (self.heights[self.index(cell)], cells - cell.as_vec2() - 0.5);
        let rise = |way: IVec2| self.heights[self.index(self.clamped(cell + way))] - own;
        let walked = |rise: f32| Some(rise).filter(|it| it.abs() <= self.climb());
        let [x, y] = [SIDES[usize::from(off.x > 0.0)], SIDES[2 + usize::from(off.y > 0.0)]];
        let (along_x, along_y) = (walked(rise(x)), walked(rise(y)));
        // Between four cells, of which those beyond a cliff do not count.
        let is_reached =
            [along_x, along_y].iter().flatten().any(|it| walked(rise(x + y) - it).is_some());
        let (along_x, along_y) = (along_x.unwrap_or(0.0), along_y.unwrap_or(0.0));
        let twist = if is_reached { rise(x + y) - along_x - along_y } else { 0.0 };
        let share = off.abs().min(Vec2::splat(0.5));
        own + along_x * share.x + along_y * share.y + twist * share.x * share.y
    }

    /// The most that the floor rises from one cell to the next: a stair, or 45°.
    fn climb(&self) -> f32 {
        self.cell_size.max(STEP_HEIGHT as f32) * 1.05
    }

    fn clamped(&self, cell: IVec2) -> IVec2 {
        cell.max(IVec2::ZERO).min(self.size - 1)
    }

    fn cell_of(&self, point: Vec2) -> IVec2 {
        self.clamped(self.any_cell_of(point))
    }

    /// It may be beyond the edge.
    #[inline]
    fn any_cell_of(&self, point: Vec2) -> IVec2 {
        nearest_cell((point - self.origin) * self.per_metre - 0.5)
    }

    fn at(&self, cell: IVec2) -> u8 {
        self.cells[self.index(cell)]
    }

    fn all_cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    /// Drops the rows and columns that only repeat the edge, since each costs the paths time. Open
    /// ground round the walls is kept, for the paths that lead over it.
    fn crop(&mut self) {
        let (mut low, mut high) = (self.size, IVec2::NEG_ONE);
        for cell in self.all_cells() {
            for axis in 0..2 {
                let [a, b] =
                    [cell, self.clamped(cell + IVec2::AXES[axis])].map(|it| self.index(it));
                if self.cells[a] != self.cells[b]
                    || (self.heights[a] - self.heights[b]).abs() > 1e-3
                {
                    (low[axis], high[axis]) =
                        (low[axis].min(cell[axis]), high[axis].max(cell[axis]));
                }
            }
        }
        let is_on_edge = |cell: &IVec2| cell.min(self.size - 1 - *cell).min_element() == 0;
        if high != IVec2::NEG_ONE
            && self.all_cells().filter(is_on_edge).any(|it| self.at(it) & SOLID == 0)
        {
            return;
        }
        let (low, high) = (self.clamped(low.min(high) - MARGIN), self.clamped(high + 1 + MARGIN));
        let rows = (low.y..=high.y).map(|y| self.index(low.with_y(y))..=self.index(high.with_y(y)));
        let kept: Vec<_> = rows.flatten().map(|it| (self.cells[it], self.heights[it])).collect();
        (self.cells, self.heights) = kept.into_iter().unzip();
        (self.origin, self.size) = (self.origin + low.as_vec2() * self.cell_size, high - low + 1);
    }

    fn close_sides(&mut self) {
        for cell in self.all_cells() {
            let own = self.index(cell);
            for (side, way) in SIDES.into_iter().enumerate() {
                let other = self.index(self.clamped(cell + way));
                let is_cliff = (self.heights[own] - self.heights[other]).abs() > self.climb();
                if self.cells[own] & SOLID == 0 && (self.cells[other] & SOLID != 0 || is_cliff) {
                    self.cells[own] |= 1 << side;
                }
            }
        }
        for cell in self.all_cells() {
            if SIDES.iter().any(|&way| self.at(self.clamped(cell + way)) & ANY_SIDE != 0) {
                let own = self.index(cell);
                self.cells[own] |= NEAR_WALL;
            }
        }
    }

    /// Makes solid each floor that is cut off and small or narrow, so that no member is left on it.
    fn fill_islands(&mut self) {
        let (mut is_seen, mut islands) = (vec![false; self.cells.len()], Vec::new());
        for start in self.all_cells().filter(|&it| self.at(it) & SOLID == 0) {
            if std::mem::replace(&mut is_seen[self.index(start)], true) {
                continue;
            }
            let (mut island, mut done) = (vec![start], 0);
            while let Some(&cell) = island.get(done) {
                let open = (0..4).filter(|side| self.at(cell) & 1 << side == 0);
                for next in open.map(|side| self.clamped(cell + SIDES[side])) {
                    if !std::mem::replace(&mut is_seen[self.index(next)], true) {
                        island.push(next);
                    }
                }
                done += 1;
            }
            islands.push(island);
        }
        islands.sort_by_key(Vec::len);
        islands.pop();
        for island in islands {
            let is_small = island.len() as f32 * self.cell_size * self.cell_size < SMALLEST_FLOOR;
            if is_small || island.iter().all(|&it| self.at(it) & ANY_SIDE != 0) {
                for cell in island {
                    let own = self.index(cell);
                    self.cells[own] = SOLID;
                }
            }
        }
    }

    /// Points each solid cell toward the nearest open one, and gives it that one's height.
    fn find_exits(&mut self) {
        let mut is_led: Vec<_> = self.cells.iter().map(|it| it & SOLID == 0).collect();
        let borders_wall = |&cell: &IVec2| self.at(cell) & SOLID == 0 && self.at(cell) != 0;
        let mut queue: VecDeque<_> = self.all_cells().filter(borders_wall).collect();
        while let Some(cell) = queue.pop_front() {
            for (side, way) in SIDES.into_iter().enumerate() {
                let (own, other) = (self.index(cell), self.index(self.clamped(cell + way)));
                if !std::mem::replace(&mut is_led[other], true) {
                    self.cells[other] |= side as u8 ^ 1;
                    self.heights[other] = self.heights[own];
                    queue.push_back(cell + way);
                }
            }
        }
    }
}
