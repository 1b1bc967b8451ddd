//! A fight as bytes, for saved games and for rolling back.
//!
//! A save holds what has happened, and nothing that the game gives a fight: no kits, controls or
//! settings. So it is loaded into a fight that has been set up as the saved one was.
//!
//! ```
//! # use enemy_attacks_core::{fight::Fight, patrol::Guards, save::*, table::Table};
//! # let (mut fight, mut guards, table) = (Fight::default(), Guards::default(), Table::default());
//! let bytes = Save::of(&fight, &guards, &mut SameNumbers, ()).to_bytes();
//!
//! let save = Save::<()>::from_bytes(&bytes)?;
//! // A game with summons first removes `save.surplus(..)`, and adds `save.missing(..)`.
//! save.look_up(&mut SameNumbers).load(&mut fight, &mut guards, &table);
//! # Ok::<(), Refusal>(())
//! ```

mod bytes;
mod names;
mod numbers;
mod summoned;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use crate::stored::{NO_NODE, Named, Refusal, VERSION, key_of};
pub use names::{Names, SameNumbers};
pub use summoned::Missing;

use crate::fight::{EnemyId, Fight, SavedFight};
use crate::patrol::{Guards, SavedGuards};
use crate::table::Table;
use names::{Found, Listing, Lists};

/// The state of a fight and its guards at one moment, with whatever the game adds of its own.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Save<Own = ()> {
    names: Lists,
    fight: SavedFight,
    guards: SavedGuards,
    /// The game's own. Its floats are checked with the rest, and must be finite.
    pub own: Own,
}

/// A save whose names have been looked up.
#[derive(Debug, Clone)]
pub struct Loadable<Own = ()> {
    save: Save<Own>,
    found: Found,
}

/// What a load has put back.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded<Own = ()> {
    /// The enemies.
    pub enemies: Vec<EnemyId>,
    /// The guards, which are all awake. With each is whether to put it to [sleep](Guards::sleep) again.
    pub guards: Vec<(u64, bool)>,
    /// How many of the save's enemies and guards were not there.
    pub absent: usize,
    /// [`Save::own`].
    pub own: Own,
}

impl<Own: Serialize + DeserializeOwned> Save<Own> {
    /// Takes the state. Events that have not been taken are no part of it.
    pub fn of(fight: &Fight, guards: &Guards, names: &mut dyn Names, own: Own) -> Self {
        let mut listing = Listing::new(names);
        let (fight, guards) = (fight.save(&mut listing), guards.save(&mut listing));
        Self { names: listing.lists, fight, guards, own }
    }

    /// Checks all of the bytes. Whatever it returns can be loaded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        let save = match postcard::take_from_bytes::<Self>(&bytes::open(bytes)?) {
            Ok((save, [])) => save,
            _ => return Err(Refusal::Impossible("its parts are out of order")),
        };
        if !numbers::are_usable(&save) {
            return Err(Refusal::Impossible("a number in it is too large, or is none"));
        }
        let checked = save.names.check().and(save.fight.check()).and(save.guards.check());
        checked.map(|()| save).map_err(Refusal::Impossible)
    }

    /// The bytes to keep or to send.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytes::seal(&self.payload())
    }

    /// The same for the same state, on every platform.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.payload())
    }

    /// Asks the game for its numbers.
    pub fn look_up(self, names: &mut dyn Names) -> Loadable<Own> {
        Loadable { found: self.names.find(names), save: self }
    }

    fn payload(&self) -> Vec<u8> {
        let room = 512 * (1 + self.fight.keys().count() + self.guards.keys().count());
        // It fails only for an `own` whose `Serialize` does, and what is empty is then refused.
        postcard::to_extend(self, Vec::with_capacity(room)).unwrap_or_default()
    }
}

impl<Own> Loadable<Own> {
    /// Puts back each enemy and guard that has the state id of a saved one, and all the shots, with
    /// no event. Others are left as they are. `table` is for shots whose enemies are gone.
    pub fn load(self, fight: &mut Fight, guards: &mut Guards, table: &Table) -> Loaded<Own> {
        let Self { save, mut found } = self;
        let saved = save.fight.keys().count() + save.guards.keys().count();
        let enemies = fight.load(save.fight, &mut found, table);
        let guards = guards.load(save.guards, &mut found);
        Loaded { absent: saved - enemies.len() - guards.len(), enemies, guards, own: save.own }
    }
}
