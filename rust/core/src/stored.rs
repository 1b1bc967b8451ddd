//! What each part of the state needs in order to be saved: names for what it refers to, and checks
//! of what is read back.

use glam::{DVec2, DVec3};

/// The format that is written, and the newest that is read.
pub const VERSION: u32 = 1;
/// Metres or pixels from the origin. No level is larger, and an engine's floats would fail there.
const FARTHEST: f64 = 1e9;

/// Why bytes are not loaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// They do not begin as such bytes do.
    #[error("the bytes are not of that kind")]
    NotASave,
    /// Their end is missing.
    #[error("the bytes are cut short")]
    CutShort,
    /// They are of this format.
    #[error(
        "the bytes are of format {0}, and this release reads up to {VERSION}: update Enemy Attacks"
    )]
    Newer(u32),
    /// Their checksum is wrong.
    #[error("the bytes have been changed since they were written")]
    Changed,
    /// They hold something that no fight comes to.
    #[error("no fight could have written the bytes: {0}")]
    Impossible(&'static str),
}

/// What a number of the game's stands for. A save holds its name, since the number means nothing in
/// another process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Named {
    /// A 3D target that is no enemy: the `as_ffi()` of its [`TargetId`](crate::attack::TargetId).
    Target,
    /// A group of targets.
    Group,
    /// A faction.
    Faction,
    /// Any other part of the scene: a platform, a floor, a shot's home or a 2D target.
    Node,
}

/// The number of a node that a save names and the scene lacks. The game must give it to none.
pub const NO_NODE: u64 = u32::MAX as u64;

/// Turns the game's numbers into places in a save's lists of names, or those places back.
pub trait Numbers {
    /// `None` for what is gone.
    fn number(&mut self, kind: Named, number: u64) -> Option<u64>;
}

/// What an enemy is saved under. Enemies are stepped in the order of these: the shorter text first,
/// so that `Orc2` comes before `Orc10`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateId {
    length: usize,
    text: Box<str>,
    /// Tells apart those that have no text.
    number: u64,
    key: u64,
}

impl StateId {
    pub fn numbered(number: u64) -> Self {
        Self { length: 0, text: Box::default(), number, key: number }
    }

    pub fn rename(&mut self, text: &str) {
        let key = if text.is_empty() { self.number } else { key_of(text) };
        *self = Self { length: text.len(), text: text.into(), key, ..*self };
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn key(&self) -> u64 {
        self.key
    }
}

/// What is impossible about a part of a save.
pub type Checked = Result<(), &'static str>;

pub fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(fault) }
}

/// Stands for a name in a save. It is the same on every platform and in every release.
pub fn key_of(name: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(name.as_bytes())
}

/// A shorter key for each of a kit's `names`. Those that repeat are told apart by their order.
pub fn short_keys(names: impl Iterator<Item = impl AsRef<str>>) -> Vec<u32> {
    let mut seen = rustc_hash::FxHashSet::default();
    let unused = |name: &_| (key_of(AsRef::as_ref(name)) as u32 >> 4..).find(|&it| seen.insert(it));
    names.collect::<Vec<_>>().iter().filter_map(unused).collect()
}

pub fn is_in_level(point: DVec3) -> bool {
    point.abs().max_element() <= FARTHEST
}

pub fn is_unit(vector: DVec2) -> bool {
    (vector.length_squared() - 1.0).abs() < 1e-2
}

/// Whether it is a unit vector or shorter.
pub fn is_direction(vector: impl Into<DVec2>) -> bool {
    vector.into().length_squared() < 1.01
}

/// For a field that may be infinite, as no other number in a save may.
pub mod endless {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(number: &f64, to: S) -> Result<S::Ok, S::Error> {
        (*number != f64::INFINITY).then_some(*number).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(from)?.unwrap_or(f64::INFINITY))
    }
}

/// For a field that mostly has its default, which then takes one byte.
pub mod rare {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T, S>(value: &T, to: S) -> Result<S::Ok, S::Error>
    where
        T: Serialize + Default + PartialEq,
        S: Serializer,
    {
        (*value != T::default()).then_some(value).serialize(to)
    }

    pub fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
    where
        T: Deserialize<'de> + Default,
        D: Deserializer<'de>,
    {
        Ok(Option::deserialize(from)?.unwrap_or_default())
    }
}
