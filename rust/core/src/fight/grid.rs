//! Discs sorted into square cells, to find those that are near a point.

use std::ops::ControlFlow;

use glam::{DVec2, IVec2};

/// A hashed grid, kept between steps only for its memory.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    entries: Vec<Entry>,
    buckets: Vec<Option<u32>>,
    cell_size: f64,
    /// The corners of a box that holds every point near an entry.
    bounds: [DVec2; 2],
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    index: u32,
    cell: IVec2,
    /// The next entry of the same bucket.
    next: Option<u32>,
}

impl Grid {
    /// Holds these indexes at these points, and no others. Points within `near` are neighbours.
    pub fn fill(&mut self, near: f64, points: impl Iterator<Item = (usize, DVec2)>) {
        (self.cell_size, self.bounds) = (near, [DVec2::INFINITY, DVec2::NEG_INFINITY]);
        self.entries.clear();
        for (index, point) in points {
            self.entries.push(Entry { index: index as u32, cell: self.cell(point), next: None });
            self.bounds = [self.bounds[0].min(point - near), self.bounds[1].max(point + near)];
        }
        self.buckets.clear();
        self.buckets.resize((self.entries.len() * 4).next_power_of_two(), None);
        for place in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[place].cell);
            self.entries[place].next = self.buckets[bucket].replace(place as u32);
        }
    }

    /// Shows `visit` every neighbour of `point`, and some that are a little farther.
    pub fn visit_around(
        &self,
        point: DVec2,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        const CELLS: [(i32, i32); 9] =
            [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        if !(point.cmpge(self.bounds[0]).all() && point.cmple(self.bounds[1]).all()) {
            return ControlFlow::Continue(());
        }
        let home = self.cell(point);
        // Which cells are empty cannot be predicted, so they are left out without a branch.
        let (mut used, mut count) = ([(home, None); 9], 0);
        for cell in CELLS.map(|offset| home.wrapping_add(offset.into())) {
            used[count] = (cell, self.buckets[self.bucket(cell)]);
            count += usize::from(used[count].1.is_some());
        }
        for &(cell, mut place) in &used[..count] {
            while let Some(entry) = place.map(|place| &self.entries[place as usize]) {
                if entry.cell == cell {
                    visit(entry.index as usize)?;
                }
                place = entry.next;
            }
        }
        ControlFlow::Continue(())
    }

    fn cell(&self, point: DVec2) -> IVec2 {
        // Truncating far from zero is a floor, without the cost of one.
        (point / self.cell_size + 1e6).as_ivec2()
    }

    fn bucket(&self, cell: IVec2) -> usize {
        cell.x.wrapping_add(cell.y.wrapping_mul(7919)) as usize & (self.buckets.len() - 1)
    }
}
