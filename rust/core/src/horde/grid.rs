//! The living members sorted into cells one body wide, to find who is near whom.
//!
//! The cells are hashed, so a horde may be spread over any area. Those of one row stay side by side,
//! so a member's neighbours are three runs of the sorted lists.

use glam::{IVec2, Vec2, Vec4};

use super::member::{Member, set_length};
use super::rounding::{LARGEST, nearest_cell};

/// The most of one run that a member looks at. This bounds the cost of a pile.
const MOST_OF_A_RUN: u32 = 16;
const LANES: usize = 4;
/// The squared distance within which one overlaps: 1 for those of a run, and 0 for the lanes past its end.
const REACHES: [f32; 4 * LANES] = [1., 1., 1., 1., 1., 1., 1., 1., 0., 0., 0., 0., 0., 0., 0., 0.];
/// Keeps the push between two on the same spot finite, in squared body widths.
const SOFTENING: f32 = 0.02;

#[derive(Debug, Clone, Default)]
pub struct Grid {
    per_metre: f32,
    mask: u32,
    stride: u32,
    /// Where each cell's members begin in the lists below.
    starts: Vec<u32>,
    /// In body widths.
    xs: Vec<f32>,
    ys: Vec<f32>,
    pub rows: Vec<u32>,
}

/// For the three rows of cells round a member, the part of the sorted lists that it looks at.
pub type Runs = [[u32; 2]; 3];

/// What its neighbours do to a member.
pub struct Press {
    /// Away from them. One that overlaps it by a tenth of its width gives about 0.2.
    pub push: Vec2,
    /// How much the worst of those ahead is in its way, from 0 to 1.
    pub ahead: f32,
    /// The sum of its overlaps, each from 0 to 1.
    pub crowding: f32,
}

impl Grid {
    pub fn sort(&mut self, members: &[Member], living: usize, width: f32) {
        let cells = (living + living / 2).next_power_of_two().max(64);
        self.per_metre = width.recip();
        self.mask = cells as u32 - 1;
        // The golden ratio spreads any number of rows evenly over the table.
        self.stride = (cells as f64 * 0.618_033_988_75) as u32 | 1;
        self.starts.clear();
        self.starts.reserve_exact(cells + 3);
        self.starts.resize(cells + 3, 0);
        set_length(&mut self.xs, living + 2 * LANES, 0.0);
        set_length(&mut self.ys, living + 2 * LANES, 0.0);
        set_length(&mut self.rows, living, 0);

        for member in members.iter().filter(|it| it.is_alive()) {
            let place = self.place(self.cell(member.position));
            self.starts[place] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        for (row, member) in members.iter().enumerate().rev().filter(|(_, it)| it.is_alive()) {
            let place = self.place(self.cell(member.position));
            self.starts[place] -= 1;
            let (at, scaled) = (self.starts[place] as usize, member.position * self.per_metre);
            (self.xs[at], self.ys[at], self.rows[at]) = (scaled.x, scaled.y, row as u32);
        }
    }

    /// Where the neighbours are of a member that was sorted in at `position`.
    #[inline(always)]
    pub fn runs(&self, position: Vec2) -> Runs {
        let cell = self.cell(position);
        let run = |row| {
            let place = self.place(cell + IVec2::new(0, row));
            let starts = &self.starts[place - 1..place + 3];
            let (mut from, mut to) = (starts[0], starts[3]);
            if to - from > MOST_OF_A_RUN {
                from = from.max(starts[1].saturating_sub(LANES as u32));
                to = to.min(from + MOST_OF_A_RUN);
            }
            [from, to - from]
        };
        [run(-1), run(0), run(1)]
    }

    /// For a member at `position` that wants to go along `heading`.
    #[inline(always)]
    pub fn press(&self, runs: &Runs, position: Vec2, heading: Vec2) -> Press {
        let own = position * self.per_metre;
        let [mut push_x, mut push_y, mut ahead, mut crowding] = [Vec4::ZERO; 4];
        let mut meet = |xs: &[f32], ys: &[f32], reaches: &[f32]| {
            let (x, y) = (Vec4::from_slice(xs) - own.x, Vec4::from_slice(ys) - own.y);
            let squared = x * x + y * y;
            let overlap = (Vec4::from_slice(reaches) - squared).max(Vec4::ZERO);
            let (weight, along) = (overlap / (squared + SOFTENING), x * heading.x + y * heading.y);
            push_x -= x * weight;
            push_y -= y * weight;
            ahead = ahead.max(along * along.abs() * weight);
            crowding += overlap;
        };
        let mut meet_eight = |from: usize, count: usize| {
            let (xs, ys) = (&self.xs[from..from + 2 * LANES], &self.ys[from..from + 2 * LANES]);
            let reaches = &REACHES[(2 * LANES).saturating_sub(count)..];
            meet(xs, ys, reaches);
            meet(&xs[LANES..], &ys[LANES..], &reaches[LANES..]);
        };
        // Eight at once, needed or not, cost less than a branch that cannot be foreseen.
        for &[from, count] in runs {
            let (from, count) = (from as usize, count as usize);
            meet_eight(from, count);
            if count > 2 * LANES {
                meet_eight(from + 2 * LANES, count - 2 * LANES);
            }
        }
        // By hand, since the order of a SIMD sum differs between platforms.
        let sum = |it: Vec4| (it.x + it.y) + (it.z + it.w);
        Press {
            push: Vec2::new(sum(push_x), sum(push_y)),
            ahead: ahead.max_element(),
            crowding: sum(crowding) - 1.0,
        }
    }

    /// Visits once each row that was sorted in within `reach` of `centre`, and some that are farther.
    pub fn visit_near(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        let within =
            |it: Vec2| (it * self.per_metre).max(Vec2::splat(-LARGEST)).min(Vec2::splat(LARGEST));
        let [low, high] = [centre - reach, centre + reach].map(|it| nearest_cell(within(it)));
        if (high.as_dvec2() - low.as_dvec2() + 1.0).element_product() > self.rows.len() as f64 {
            return self.rows.iter().for_each(|&row| visit(row as usize));
        }
        for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let place = self.place(cell);
            for at in self.starts[place] as usize..self.starts[place + 1] as usize {
                // Other cells share this place in the table.
                if nearest_cell(Vec2::new(self.xs[at], self.ys[at])) == cell {
                    visit(self.rows[at] as usize);
                }
            }
        }
    }

    fn cell(&self, position: Vec2) -> IVec2 {
        nearest_cell(position * self.per_metre)
    }

    fn place(&self, cell: IVec2) -> usize {
        let hash = (cell.y as u32).wrapping_mul(self.stride).wrapping_add(cell.x as u32);
        (hash & self.mask) as usize + 1
    }
}
