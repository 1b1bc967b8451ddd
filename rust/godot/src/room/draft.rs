//! A table file being edited, with its enemies' stats: their history, and what is on disk.

use std::io::ErrorKind;
use std::path::PathBuf;

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::json::{Document, Path, read_bounded, write_if_unchanged};
use enemy_attacks_core::table::{Roster, Table};
use serde_json::Value;

use super::files::in_its_folder;
use super::stats_edits::StatsEdits;

/// Each step of the history is a whole copy of the text, so the oldest go beyond this many bytes.
const MOST_REMEMBERED: usize = 64 << 20;

/// One step of the history.
#[derive(Clone)]
pub struct Version {
    pub document: Document,
    pub stats: StatsEdits,
}

pub struct Draft {
    file: PathBuf,
    /// The file as it was read or last saved.
    saved: Vec<u8>,
    saved_stats: StatsEdits,
    now: Version,
    is_of_bosses: bool,
    undone: Vec<Version>,
    done: Vec<Version>,
    /// The drag that the last step came from.
    gesture: i64,
}

impl Draft {
    pub fn open(file: PathBuf) -> Result<Self, String> {
        let saved = read_bounded(&file).map_err(|cause| format!("{}: {cause}", file.display()))?;
        let has = |document: &Document, key| document.get(&Path::root().key(key)).is_some();
        let bosses = Document::parse(&saved, Bosses::format()).ok();
        let bosses = bosses.filter(|it| has(it, "bosses") && !has(it, "enemies"));
        let is_of_bosses = bosses.is_some();
        let document = bosses
            .map_or_else(|| Document::parse(&saved, Table::format()), Ok)
            .map_err(|fault| format!("{}:{fault}", file.display()))?;
        Ok(Self { file, saved, is_of_bosses, ..Self::unfiled(document) })
    }

    /// One of an attack table that has no file, and is never saved.
    pub fn unfiled(document: Document) -> Self {
        let (file, saved_stats, stats, undone, done) = Default::default();
        let (saved, now) = (document.to_bytes(), Version { document, stats });
        Self { file, saved, saved_stats, now, is_of_bosses: false, undone, done, gesture: 0 }
    }

    /// Whether it is a boss table, and not an attack table.
    pub fn is_of_bosses(&self) -> bool {
        self.is_of_bosses
    }

    /// The ids that a boss table writes, those of faulty bosses too.
    pub fn boss_ids(&self) -> Vec<String> {
        let bosses = self.document().get(&Path::root().key("bosses")).filter(|_| self.is_of_bosses);
        bosses.iter().filter_map(|it| it.as_object()).flat_map(|it| it.keys().cloned()).collect()
    }

    pub fn document(&self) -> &Document {
        &self.now.document
    }

    pub fn stats(&self) -> &StatsEdits {
        &self.now.stats
    }

    /// Makes one step of the history. Edits with the same `gesture`, other than 0, replace each
    /// other: so a drag is undone at once, and one that comes back to its start changes nothing.
    pub fn edit(
        &mut self,
        gesture: i64,
        change: impl FnOnce(&mut Version) -> Result<(), String>,
    ) -> Result<(), String> {
        let goes_on = self.is_in_gesture(gesture);
        let before = self.done.last().filter(|_| goes_on).unwrap_or(&self.now).clone();
        let mut after = before.clone();
        change(&mut after)?;
        self.done.truncate(self.done.len() - usize::from(goes_on));
        self.gesture = 0;
        if after.document.text() != before.document.text() || after.stats != before.stats {
            self.gesture = gesture;
            self.undone.clear();
            if self.done.len() * before.document.text().len() > MOST_REMEMBERED {
                self.done.remove(0);
            }
            self.done.push(before);
        }
        self.now = after;
        Ok(())
    }

    pub fn is_in_gesture(&self, gesture: i64) -> bool {
        gesture != 0 && gesture == self.gesture
    }

    pub fn undo(&mut self) {
        self.gesture = 0;
        self.undone.extend(self.done.pop().map(|it| std::mem::replace(&mut self.now, it)));
    }

    pub fn redo(&mut self) {
        self.gesture = 0;
        self.done.extend(self.undone.pop().map(|it| std::mem::replace(&mut self.now, it)));
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_table_unsaved() || self.now.stats != self.saved_stats
    }

    pub fn is_table_unsaved(&self) -> bool {
        self.document().to_bytes() != self.saved
    }

    /// What must be written to the stats' own files, for them to hold `roster`.
    pub fn unsaved_stats(&self, roster: &Roster) -> Vec<Value> {
        self.now.stats.since(&self.saved_stats, roster)
    }

    pub fn note_stats_saved(&mut self, id: &str) {
        self.saved_stats.take_from(&self.now.stats, id);
    }

    /// Whether something else has written the file. One that is gone holds nothing to lose.
    pub fn is_stale(&self) -> bool {
        match read_bounded(&self.file) {
            Ok(bytes) => bytes != self.saved,
            Err(cause) => cause.kind() != ErrorKind::NotFound,
        }
    }

    pub fn save(&mut self) -> Result<(), String> {
        let bytes = self.document().to_bytes();
        if !in_its_folder(&self.file, || write_if_unchanged(&self.file, Some(&self.saved), &bytes))?
        {
            return Err(format!("{} has changed on disk", self.file.display()));
        }
        self.saved = bytes;
        Ok(())
    }
}
