//! Finds how far each guard that keeps apart may go before it is too near another.
//!
//! It is worked out afresh from their places at the start of every step, so a save holds none of it.

use super::Rect;

/// How many guards on each side, in each row, are looked at. It bounds the work in a pile.
const MOST_NEIGHBOURS: usize = 8;

/// What its neighbours need to know of a guard.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stance {
    pub bounds: Rect,
    /// In pixels.
    pub spacing: f64,
    pub reach: f64,
    /// The way that it looks, if it is after a target and can move.
    pub pursues: Option<f64>,
}

/// The pixels that a guard may go to the left and to the right. Below 0, it is too near already.
pub(super) type Room = [f64; 2];
pub(super) const BOUNDLESS: Room = [f64::INFINITY; 2];

#[derive(Debug, Clone, Default)]
pub(super) struct Spacing {
    entries: Vec<Entry>,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    id: u64,
    stance: Stance,
    /// The guard's level, and its row in that.
    row: (u64, i64),
    x: f64,
    /// Parts those who stand on one spot, whatever their ids.
    order: usize,
}

impl Spacing {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn add(&mut self, id: u64, level: u64, stance: Stance) {
        let (x, order) = (stance.bounds.centre().x, self.entries.len());
        self.entries.push(Entry { id, stance, row: (level, 0), x, order });
    }

    /// The room of each guard that was added.
    pub fn rooms(&mut self) -> impl Iterator<Item = (u64, Room)> {
        let tallest = self.entries.iter().map(|it| it.stance.bounds.size().y).fold(1.0, f64::max);
        for entry in &mut self.entries {
            entry.row.1 = i64::from((entry.stance.bounds.centre().y / tallest).floor() as i32);
        }
        self.entries.sort_unstable_by(Entry::compare);
        self.entries.iter().map(|entry| (entry.id, self.room_of(entry)))
    }

    fn room_of(&self, own: &Entry) -> Room {
        let mut room = BOUNDLESS;
        for row in [-1, 0, 1].map(|offset| (own.row.0, own.row.1 + offset)) {
            let place =
                self.entries.partition_point(|it| it.compare(&Entry { row, ..*own }).is_lt());
            let (left, right) = self.entries.split_at(place);
            let right = right.iter().filter(|it| it.order != own.order);
            room[0] = room[0].min(own.room_among(left.iter().rev(), row, -1.0));
            room[1] = room[1].min(own.room_among(right, row, 1.0));
        }
        room
    }
}

impl Entry {
    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        let by_x = || self.x.total_cmp(&other.x).then(self.order.cmp(&other.order));
        self.row.cmp(&other.row).then_with(by_x)
    }

    /// `others` lie `way` of it, nearest first.
    fn room_among<'a>(
        &self,
        others: impl Iterator<Item = &'a Self>,
        row: (u64, i64),
        way: f64,
    ) -> f64 {
        let own = &self.stance;
        let near = others.take_while(|it| it.row == row).take(MOST_NEIGHBOURS);
        let room = near.filter(|it| own.yields_to(&it.stance, way)).map(|other| {
            let widths = (own.bounds.size().x + other.stance.bounds.size().x) / 2.0;
            (other.x - self.x) * way - widths - own.spacing.max(other.stance.spacing)
        });
        room.fold(f64::INFINITY, f64::min)
    }
}

impl Stance {
    /// A pursuer queues only behind one who goes at least as near to the target. Any other would
    /// keep it from ever attacking.
    fn yields_to(&self, other: &Self, way: f64) -> bool {
        let is_beside = self.bounds.min.y < other.bounds.max.y - 1.0
            && other.bounds.min.y < self.bounds.max.y - 1.0;
        let queues =
            |facing| facing == way && other.pursues == Some(way) && other.reach <= self.reach;
        is_beside && self.pursues.is_none_or(queues)
    }
}
