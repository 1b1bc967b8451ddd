//! What a save knows a kit's moves and clips by. Their places would change with the table.

use serde::{Deserialize, Serialize};

use super::{Cue, Kit, Look, MoveId, Playback};
use crate::clips::Rig;
use crate::stored::{Checked, require, short_keys};
use crate::table::Entry;

/// Each list is in the kit's own order.
#[derive(Debug, Default)]
pub struct Keys {
    pub attacks: Vec<u32>,
    pub parts: Vec<u32>,
    pub reactions: Vec<u32>,
    pub phases: Vec<u32>,
    /// Of the moves that have a cooldown.
    pub slots: Vec<u32>,
    rules: Vec<u32>,
    clips: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SavedCue {
    clip: Option<u32>,
    playback: Playback,
    take: u32,
    time: f64,
}

impl Keys {
    pub(super) fn of(entry: &Entry, rig: &Rig) -> Self {
        let traits = &entry.traits;
        let reactions = traits.reactions.iter().map(|it| format!("{} {}", it.on, it.attack));
        Self {
            attacks: short_keys(entry.attacks.iter().map(|attack| &attack.id)),
            parts: short_keys(traits.parts.keys()),
            reactions: short_keys(reactions),
            phases: short_keys(traits.phases.iter().map(|phase| &phase.id)),
            clips: short_keys(rig.names().iter()),
            ..Self::default()
        }
    }

    /// The same move, with its key for its place.
    pub fn of_move(&self, id: MoveId) -> Option<MoveId> {
        self.renumber(id, |keys, place| keys.get(place as usize).copied())
    }

    /// Undoes [`of_move`](Self::of_move).
    pub fn find_move(&self, id: MoveId) -> Option<MoveId> {
        self.renumber(id, |keys, key| Some(Self::place(keys, key)? as u32))
    }

    pub fn place(keys: &[u32], key: u32) -> Option<usize> {
        keys.iter().position(|&own| own == key)
    }

    fn renumber(&self, id: MoveId, change: impl Fn(&[u32], u32) -> Option<u32>) -> Option<MoveId> {
        match id {
            MoveId::Attack(number) => change(&self.attacks, number).map(MoveId::Attack),
            MoveId::Rule(number) => change(&self.rules, number).map(MoveId::Rule),
        }
    }
}

impl SavedCue {
    pub fn check(&self) -> Checked {
        require(self.time >= 0.0, "a clip is at a time before its start")
    }
}

impl Kit {
    pub(crate) fn keys(&self) -> &Keys {
        &self.keys
    }

    pub(crate) fn save_cue(&self, cue: Cue) -> SavedCue {
        let Cue { look: Look { clip, playback }, take, time } = cue;
        let clip = clip.and_then(|clip| self.keys.clips.get(clip.index as usize).copied());
        SavedCue { clip, playback, take, time }
    }

    /// For a clip that the rig no longer has, it stands.
    pub(crate) fn load_cue(&self, saved: SavedCue) -> Cue {
        let SavedCue { clip, playback, take, time } = saved;
        let find = |key| self.rig.clip_at(Keys::place(&self.keys.clips, key)?);
        let look = match clip.map(find) {
            Some(None) => self.poses.idle,
            found => Look { clip: found.flatten(), playback },
        };
        Cue { look, take, time }
    }

    /// Call it once the rules are compiled.
    pub(super) fn key_moves(&mut self) {
        self.keys.rules = short_keys(self.rules.iter().map(|rule| format!("rule {}", rule.name)));
        let keyed = self.timed_moves().filter_map(|id| self.keys.of_move(id));
        self.keys.slots = keyed.map(|(MoveId::Attack(key) | MoveId::Rule(key))| key).collect();
    }
}
