//! Makes a [`Level`] by asking about ever smaller squares, so that open ground costs few questions.

use glam::{IVec2, Vec2, Vec3};

use super::level::{Level, PIT, SOLID};
use crate::ground::STEP_HEIGHT;

/// The most cells from one side of a level to the other.
pub const MOST_CELLS_ACROSS: u32 = 2048;
/// Metres above the floor that must be free.
const HEADROOM: f32 = 1.4;
/// Metres. What rises less from a level floor is not walked over, but through.
const BUMP: f32 = 0.08;
/// Metres below the centre to which floors are looked for.
const DEEPEST_FLOOR: f32 = 100.0;
/// A square this many cells wide whose corners are level is taken to have no hole.
const TRUSTED_SIDE: i32 = 4;
/// The share of a cell by which a wall may reach into it, so that one on its edge does not fill it.
const TOLERANCE: f32 = 0.01;

/// The solid parts of a level. Y is up, and a `Vec2` holds X and Z.
pub trait Solids {
    /// Whether anything reaches into the box from `low` to `high`.
    fn touches(&mut self, low: Vec3, high: Vec3) -> bool;

    /// The first surface at `point` on the way down from the height `top` to `bottom`.
    fn floor(&mut self, _point: Vec2, _top: f32, _bottom: f32) -> Option<Floor> {
        None
    }
}

/// What [`Solids::floor`] finds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Floor {
    /// Its Y.
    pub height: f32,
    /// A number for the shape, if that is convex and so has no hole.
    pub convex_shape: Option<u64>,
}

/// The part of a level to look at, and for whom.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Survey {
    /// Its middle. A level with no floor is taken to have one at this height.
    pub centre: Vec3,
    /// Metres from there to each side.
    pub range: f32,
    /// The side of a cell, in metres.
    pub cell_size: f32,
    /// The members' radius.
    pub radius: f32,
    /// Metres above the centre from which floors are looked for. `None` if the level is flat.
    pub highest_floor: Option<f32>,
}

impl Survey {
    /// The range that it covers, which [`MOST_CELLS_ACROSS`] may cut short.
    pub fn covered_range(&self) -> f32 {
        self.range.min(self.cell_size * (MOST_CELLS_ACROSS / 2) as f32)
    }

    /// The metres by which the boxes that it asks about may stop short of their cells' edges.
    pub fn tolerance(&self) -> f32 {
        TOLERANCE * self.cell_size
    }

    /// Looks at the level.
    pub fn run(&self, solids: &mut dyn Solids) -> Level {
        let half = (self.covered_range() / self.cell_size).ceil().max(1.0);
        // Cells lie on multiples of their size, as tiles do.
        let middle = (Vec2::new(self.centre.x, self.centre.z) / self.cell_size).round();
        let (origin, side) = ((middle - half) * self.cell_size, 2 * half as i32);
        let count = (side * side) as usize;
        let (cells, heights) = (vec![0; count], vec![self.centre.y; count]);
        let mut scan = Scan { survey: *self, solids, origin, side, cells, heights };
        let whole = (side as u32).next_power_of_two() as i32;
        let has_floors = self.highest_floor.is_some_and(|top| {
            scan.find_floors(IVec2::ZERO, whole, self.centre.y + top);
            scan.cells.iter().any(|&it| it & SOLID == 0)
        });
        if !has_floors {
            scan.cells.fill(0);
            scan.find_walls(IVec2::ZERO, whole);
        }
        Level::new(origin, self.cell_size, side, scan.cells, scan.heights, has_floors)
    }
}

struct Scan<'a> {
    survey: Survey,
    solids: &'a mut dyn Solids,
    origin: Vec2,
    side: i32,
    cells: Vec<u8>,
    heights: Vec<f32>,
}

impl Scan<'_> {
    fn find_walls(&mut self, low: IVec2, side: i32) {
        let Some(high) = self.last_cell(low, side) else { return };
        match self.has_wall(low, high, self.survey.centre.y) {
            false => {}
            true if side == 1 => self.fill(low, high, SOLID, self.survey.centre.y),
            true => quarters(low, side).into_iter().for_each(|it| self.find_walls(it, side / 2)),
        }
    }

    fn find_floors(&mut self, low: IVec2, side: i32, top: f32) {
        let Some(high) = self.last_cell(low, side) else { return };
        let base = self.survey.centre.y;
        match self.floor(low, top) {
            None if side == 1 => {
                let is_wall = self.has_wall(low, high, base);
                return self.fill(low, high, if is_wall { SOLID } else { SOLID | PIT }, base);
            }
            None if !self.touches(low, high, [base - DEEPEST_FLOOR, top]) => {
                return self.fill(low, high, SOLID | PIT, base);
            }
            Some(floor) if side == 1 || self.is_level(low, high, top, floor) => {
                if side > 1 {
                    return self.find_on_level_floor(low, side, top, floor.height);
                }
                let is_wall = self.has_wall(low, high, floor.height);
                let (kind, height) = if is_wall { (SOLID, base) } else { (0, floor.height) };
                return self.fill(low, high, kind, height);
            }
            _ => {}
        }
        quarters(low, side).into_iter().for_each(|it| self.find_floors(it, side / 2, top));
    }

    /// For a square that has a floor at `height` all over, and may have things on that.
    fn find_on_level_floor(&mut self, low: IVec2, side: i32, top: f32, height: f32) {
        let Some(high) = self.last_cell(low, side) else { return };
        // Low steps and the feet of ramps are no walls, but their heights must be found.
        if side == 1 {
            self.find_floors(low, side, top);
        } else if self.touches(low, high, [height + BUMP, height + self.headroom()]) {
            for quarter in quarters(low, side) {
                self.find_on_level_floor(quarter, side / 2, top, height);
            }
        } else {
            self.fill(low, high, 0, height);
        }
    }

    /// Whether the floor that is `first` at the cell `low` goes on at that height to `high`.
    fn is_level(&mut self, low: IVec2, high: IVec2, top: f32, first: Floor) -> bool {
        let is_small = (high - low).max_element() < TRUSTED_SIDE;
        (is_small || first.convex_shape.is_some())
            && [high, low.with_x(high.x), low.with_y(high.y)].into_iter().all(|corner| {
                self.floor(corner, top).is_some_and(|it| {
                    (it.height - first.height).abs() < 0.01
                        && (is_small || it.convex_shape == first.convex_shape)
                })
            })
    }

    fn floor(&mut self, cell: IVec2, top: f32) -> Option<Floor> {
        let point = self.origin + (cell.as_vec2() + 0.5) * self.survey.cell_size;
        self.solids.floor(point, top, self.survey.centre.y - DEEPEST_FLOOR)
    }

    fn has_wall(&mut self, low: IVec2, high: IVec2, floor: f32) -> bool {
        self.touches(low, high, [floor + self.lift() + 0.02, floor + self.headroom()])
    }

    /// Clear of a stair, and of a slope of 45° at the corner of a cell.
    fn lift(&self) -> f32 {
        (1.42 * (self.survey.cell_size / 2.0 + self.growth())).max(STEP_HEIGHT as f32)
    }

    fn headroom(&self) -> f32 {
        HEADROOM.max(self.lift() + 0.5)
    }

    fn touches(&mut self, low: IVec2, high: IVec2, [bottom, top]: [f32; 2]) -> bool {
        let corner = |cell: IVec2| self.origin + cell.as_vec2() * self.survey.cell_size;
        let (low, high) = (corner(low) - self.growth(), corner(high + 1) + self.growth());
        self.solids.touches(Vec3::new(low.x, bottom, low.y), Vec3::new(high.x, top, high.y))
    }

    /// Walking keeps a member up to a cell from a wall. Wider ones need the walls grown by the rest.
    fn growth(&self) -> f32 {
        let Survey { radius, cell_size, .. } = self.survey;
        (radius - cell_size).max(0.0) - self.survey.tolerance()
    }

    fn last_cell(&self, low: IVec2, side: i32) -> Option<IVec2> {
        (low.max_element() < self.side).then(|| (low + side).min(IVec2::splat(self.side)) - 1)
    }

    fn fill(&mut self, low: IVec2, high: IVec2, kind: u8, height: f32) {
        for y in low.y..=high.y {
            let row = (y * self.side + low.x) as usize..=(y * self.side + high.x) as usize;
            self.cells[row.clone()].fill(kind);
            self.heights[row].fill(height);
        }
    }
}

fn quarters(low: IVec2, side: i32) -> [IVec2; 4] {
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|it| low + it * (side / 2))
}
