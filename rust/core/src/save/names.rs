//! The names in a save, and the game's numbers for them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::combat::MOST_FACTIONS;
use crate::stored::{Checked, Named, Numbers, require};

const KINDS: [Named; 4] = [Named::Target, Named::Group, Named::Faction, Named::Node];
/// The most names of each kind, and the most bytes in one.
const MOST_NAMES: [usize; 4] = [1 << 16, 1 << 8, MOST_FACTIONS, 1 << 16];
const LONGEST_NAME: usize = 4096;

/// What a game calls the things that it gives a fight by number.
pub trait Names {
    /// `None` for what is gone.
    fn name(&mut self, kind: Named, number: u64) -> Option<String>;

    /// The number that a name has now. The name may have come from another player.
    fn find(&mut self, kind: Named, name: &str) -> Option<u64>;
}

/// For a game whose numbers are the same in every run, such as a sandbox.
#[derive(Debug, Clone, Copy)]
pub struct SameNumbers;

impl Names for SameNumbers {
    fn name(&mut self, _: Named, number: u64) -> Option<String> {
        Some(number.to_string())
    }

    fn find(&mut self, _: Named, name: &str) -> Option<u64> {
        name.parse().ok()
    }
}

/// For each kind, in the order of their first use.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Lists([Vec<String>; 4]);

/// Makes the lists, as a fight is saved.
pub(super) struct Listing<'a> {
    pub lists: Lists,
    names: &'a mut dyn Names,
    places: FxHashMap<(Named, u64), Option<u64>>,
}

/// The game's number for each name of the lists.
#[derive(Debug, Clone, Default)]
pub(super) struct Found([Vec<Option<u64>>; 4]);

impl Lists {
    pub fn find(&self, names: &mut dyn Names) -> Found {
        Found(
            KINDS.map(|kind| self.0[kind as usize].iter().map(|it| names.find(kind, it)).collect()),
        )
    }

    pub fn check(&self) -> Checked {
        let are_few = self.0.iter().zip(MOST_NAMES).all(|(list, most)| list.len() <= most);
        let are_short = self.0.iter().flatten().all(|name| name.len() <= LONGEST_NAME);
        require(are_few && are_short, "it has too many names, or too long a one")
    }
}

impl<'a> Listing<'a> {
    pub fn new(names: &'a mut dyn Names) -> Self {
        Self { lists: Lists::default(), names, places: FxHashMap::default() }
    }
}

impl Numbers for Listing<'_> {
    fn number(&mut self, kind: Named, number: u64) -> Option<u64> {
        *self.places.entry((kind, number)).or_insert_with(|| {
            let list = &mut self.lists.0[kind as usize];
            let name = self.names.name(kind, number).filter(|name| name.len() <= LONGEST_NAME)?;
            (list.len() < MOST_NAMES[kind as usize]).then(|| {
                list.push(name);
                list.len() as u64 - 1
            })
        })
    }
}

impl Numbers for Found {
    fn number(&mut self, kind: Named, place: u64) -> Option<u64> {
        *self.0[kind as usize].get(usize::try_from(place).ok()?)?
    }
}
