//! One row of a horde, and the ids that rows go by.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The bits of an id that hold its slot.
pub const SLOT_BITS: u32 = 20;

/// Names one member for as long as it lives. No later member gets the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Activity {
    /// It has noticed no one.
    Idle,
    Standing,
    Walking,
    Running,
    /// It is leaving a pile, in which pushing would get nowhere.
    Scattering,
    Hurt,
    Telegraph,
    Windup,
    Active,
    Recovery,
    /// It is dead, and the next step tells of that.
    Killed,
    /// Its death clip plays. It has no slot.
    Dying,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Member {
    pub position: Vec2,
    pub facing: Vec2,
    /// All that it has taken, so that a new `hp_base` needs no pass over the rows.
    pub damage: f32,
    /// Seconds since its activity began. Standing, walking and running count as one.
    pub clock: f32,
    /// Seconds until it may attack. Below 0, it is how long it has waited for a turn.
    pub wait: f32,
    /// Hurt, the speed of its knockback. Attacking, the metres of its dash. Scattering, 1 if it
    /// was roused. Otherwise the seconds on its clock for which it loafs.
    pub amount: f32,
    pub slot: u32,
    pub activity: Activity,
    pub attack: u8,
    pub target: u8,
    /// One bit for each target that its attack is done with.
    pub touched: u8,
}

impl Member {
    pub fn is_alive(&self) -> bool {
        self.activity < Activity::Killed
    }

    pub fn is_attacking(&self) -> bool {
        (Activity::Telegraph..=Activity::Recovery).contains(&self.activity)
    }

    pub fn begin(&mut self, activity: Activity, amount: f32) {
        (self.activity, self.clock, self.amount) = (activity, 0.0, amount);
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub row: u32,
    /// How many members have had it before.
    pub generation: u32,
}

/// Finds the row of an id, though rows are moved about. `slotmap` would not do: it hands out other
/// ids after a load.
#[derive(Debug, Clone, Default)]
pub struct Slots {
    pub all: Vec<Slot>,
    pub free: Vec<u32>,
}

impl Slots {
    pub const VACANT: u32 = u32::MAX;

    pub fn take(&mut self, row: usize) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            make_room(&mut self.all);
            self.all.push(Slot { row: 0, generation: 0 });
            self.all.len() as u32 - 1
        });
        self.all[slot as usize].row = row as u32;
        slot
    }

    pub fn release(&mut self, slot: u32) {
        let held = &mut self.all[slot as usize];
        *held = Slot { row: Self::VACANT, generation: held.generation.wrapping_add(1) };
        self.free.push(slot);
    }

    /// Notes that `member` is now in `row`.
    pub fn follow(&mut self, member: &Member, row: usize) {
        if member.activity != Activity::Dying {
            self.all[member.slot as usize].row = row as u32;
        }
    }

    pub fn id(&self, slot: u32) -> MemberId {
        MemberId(u64::from(self.all[slot as usize].generation) << SLOT_BITS | u64::from(slot))
    }

    pub fn row(&self, MemberId(id): MemberId) -> Option<usize> {
        let slot = self.all.get((id % (1 << SLOT_BITS)) as usize)?;
        (u64::from(slot.generation) == id >> SLOT_BITS && slot.row != Self::VACANT)
            .then_some(slot.row as usize)
    }
}

/// Grows a full list by an eighth. Doubling would waste up to half of a horde's memory.
pub fn make_room<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 64);
    }
}

/// Gives a list this length, with the same thrift.
pub fn set_length<T: Copy>(list: &mut Vec<T>, length: usize, filler: T) {
    if length > list.capacity() {
        list.reserve_exact(length + length / 8 - list.len());
    }
    list.resize(length, filler);
}

/// Two numbers from -1 to 1 that look random, and are the same for the same `key`.
pub fn noise(key: u32) -> Vec2 {
    let mixed = key.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA77);
    let mixed = mixed ^ mixed >> 13;
    Vec2::new(f32::from(mixed as i16), f32::from((mixed >> 16) as i16)) / 32768.0
}

/// A unit vector that looks random.
pub fn any_direction(key: u32) -> Vec2 {
    let (sin, cos) = libm::sincosf(noise(key).x * std::f32::consts::PI);
    Vec2::new(cos, sin)
}
