//! The boss table, `boss_arenas.json`. Each boss is compiled to an ordinary entry of the attack
//! table, so nothing else in the crate knows of this file.

mod advice;
mod attacks;
mod curve;
mod file;
mod read;
mod routines;

use std::collections::BTreeMap;

use once_cell::sync::Lazy;
use serde::Serialize;

pub use curve::poses_on_curve;
pub use file::{Anchor, Form, Instance, MeshPart};

use crate::Stats;
use crate::json::{Audience, Format, Loaded};
use crate::table::{Entry, Profile, Roster, Table, Technique};

/// A whole boss table. The default one has no bosses.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Bosses {
    /// By the `id` of each one's stats.
    pub bosses: BTreeMap<String, Boss>,
}

/// One boss: how it fights, and how a game stages it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Boss {
    /// How it fights. Its own attacks come first, and then rows whose ids start with `@`.
    #[serde(skip)]
    pub entry: Entry,
    /// The file's stats, for whatever a game's resource lacks.
    pub stats: Stats,
    /// The id of its home stage.
    pub arena: String,
    /// That stage's folder.
    pub area: String,
    /// Where it is put in that stage.
    pub spawn_pos: Option<[f64; 3]>,
    /// Named places there.
    pub anchors: Vec<Anchor>,
    /// Its bodies, in turn.
    pub forms: Vec<Form>,
    /// The meshes that it has beside its model.
    pub parts: Vec<MeshPart>,
    #[serde(skip)]
    techniques: BTreeMap<String, Technique>,
}

impl Bosses {
    /// Reads a boss table as the game does: a faulty attack or boss is dropped, and the rest loads.
    pub fn parse(bytes: &[u8]) -> Loaded<Self> {
        Self::format().read(bytes, Audience::Game, read::bosses)
    }

    /// As [`parse`](Self::parse), but it also names what had to be repaired or assumed, and the clips
    /// and stats that disagree with `roster`.
    pub fn validate(bytes: &[u8], roster: &Roster) -> Loaded<Self> {
        Self::format().read(bytes, Audience::Designer, |root, findings| {
            let bosses = read::bosses(root, findings)?;
            advice::check(&bosses, roster, findings);
            Some(bosses)
        })
    }

    /// The format of its file.
    pub fn format() -> &'static Format {
        static FORMAT: Lazy<Format> = Lazy::new(|| Format::of::<file::BossFile>().at_version(2));
        &FORMAT
    }

    /// Puts each boss in `table`, in place of any entry of its id.
    pub fn add_to(&self, table: &mut Table) {
        for (id, boss) in &self.bosses {
            table.enemies.insert(id.clone(), boss.entry.clone());
            table.techniques.extend(boss.techniques.clone());
        }
    }

    /// Gives `roster` the file's stats for each boss that it lacks, and the file's model for each
    /// whose own has no clips.
    pub fn complete(&self, roster: &mut Roster) {
        for (id, boss) in &self.bosses {
            let stand_in =
                Profile { stats: boss.stats.clone(), is_boss: true, ..Profile::default() };
            roster.enemies.entry(id.clone()).or_insert(stand_in);
            if roster.rig(id).is_none()
                && let Some(profile) = roster.enemies.get_mut(id)
            {
                profile.animation_model_id.clone_from(&boss.stats.model_id);
            }
        }
    }
}
