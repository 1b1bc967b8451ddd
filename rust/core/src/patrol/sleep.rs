//! Which guards are near enough to the camera to be stepped.

use std::collections::BTreeMap;

use glam::DVec2;

use super::Rect;

/// The side of a cell of [`Sleepers`], in pixels.
const CELL: f64 = 512.0;
/// Guards wake this share of the view's longer side outside it.
const WAKE_MARGIN: f64 = 0.25;
/// They sleep only farther out, so that none flickers between the two.
const SLEEP_MARGIN: f64 = 0.5;

/// The part of the level that the camera shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View(pub Rect);

impl View {
    /// Whether a guard with this box is far enough away to sleep.
    pub fn is_far(self, bounds: Rect) -> bool {
        !self.with_margin(SLEEP_MARGIN).overlaps(bounds)
    }

    /// Whether a sleeper with this box must wake.
    pub fn is_near(self, bounds: Rect) -> bool {
        self.with_margin(WAKE_MARGIN).overlaps(bounds)
    }

    fn with_margin(self, share: f64) -> Rect {
        self.0.grown(self.0.size().max_element() * share)
    }
}

/// Sleeping guards, filed by place, so that those far from the view cost nothing at all.
#[derive(Debug, Clone, Default)]
pub struct Sleepers {
    /// By column, then row, then id.
    filed: BTreeMap<(i64, i64, u64), Rect>,
    /// Half the size of the largest box, since a box is filed by its centre alone.
    largest: f64,
}

impl Sleepers {
    /// Files the guard `id`, whose box is `bounds`.
    pub fn insert(&mut self, id: u64, bounds: Rect) {
        let (column, row) = cell(bounds.centre());
        self.largest = self.largest.max(bounds.size().max_element() / 2.0);
        self.filed.insert((column, row, id), bounds);
    }

    /// Takes out the guard `id`, which was filed with `bounds`.
    pub fn remove(&mut self, id: u64, bounds: Rect) {
        let (column, row) = cell(bounds.centre());
        self.filed.remove(&(column, row, id));
    }

    /// Takes out and returns those that must wake: all of them, if there is no view.
    pub fn wake(&mut self, view: Option<View>) -> Vec<u64> {
        let Some(view) = view else {
            return std::mem::take(&mut self.filed).into_keys().map(|(.., id)| id).collect();
        };
        let area = view.with_margin(WAKE_MARGIN).grown(self.largest);
        let ((mut column, top), (right, bottom)) = (cell(area.min), cell(area.max));
        let mut woken = Vec::new();
        // Leaps from one filled column to the next, so a view of any size is quick.
        while let Some((&(filled, ..), _)) = self.filed.range((column, top, 0)..).next()
            && filled <= right
            && top <= bottom
        {
            let rows = (filled, top, 0)..=(filled, bottom, u64::MAX);
            let near = self.filed.extract_if(rows, |_, bounds| view.is_near(*bounds));
            woken.extend(near.map(|((.., id), _)| id));
            column = filled + 1;
        }
        woken
    }
}

fn cell(point: DVec2) -> (i64, i64) {
    let index = |pixels: f64| i64::from((pixels / CELL).floor() as i32);
    (index(point.x), index(point.y))
}
