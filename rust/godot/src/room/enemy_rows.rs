//! One enemy of a draft: how its rows in the file line up with the attacks that it fights by.

use std::sync::Arc;

use enemy_attacks_core::json::{Document, EditError, Path};
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::table::{Roster, Table};
use serde_json::{Value, json};

pub struct EnemyRows<'a> {
    pub document: &'a Document,
    pub table: &'a Table,
    pub kit: Arc<Kit>,
    /// Of its entry, which the file may lack.
    pub path: Path,
    /// The length of its list of attacks in the file.
    pub written_rows: usize,
}

impl<'a> EnemyRows<'a> {
    pub fn new(document: &'a Document, table: &'a Table, roster: &Roster, id: &str) -> Self {
        let path = Path::root().key("enemies").key(id);
        let rows = document.get(&path.key("attacks"));
        let kit = Arc::new(roster.kit(id, table));
        let listed = rows.as_ref().and_then(Value::as_array).map_or(0, Vec::len);
        // The reader may have made a list of what is not written as one.
        let written_rows = listed.max(kit.entry().rows.len());
        Self { document, table, kit, path, written_rows }
    }

    pub fn row_path(&self, row: usize) -> Path {
        self.path.key("attacks").index(row)
    }

    /// The default attack, which the file does not hold, counts as one row more.
    pub fn row_count(&self) -> usize {
        self.written_rows + self.kit.plans().len() - self.kit.entry().rows.len()
    }

    /// The plan of a row and its place among the plans. `None` if the row was dropped.
    pub fn plan(&self, row: usize) -> Option<(usize, &Arc<Plan>)> {
        let mut rows = self.kit.entry().rows.iter().chain([&self.written_rows]);
        let index = rows.position(|&own| own == row)?;
        Some((index, self.kit.plans().get(index)?))
    }

    /// The default attack as a row, if an edit at `path` needs it in the file first.
    pub fn unwritten_row(&self, path: &Path) -> Option<(Path, Value)> {
        let place = self.row_path(self.written_rows);
        let attack = self.plan(self.written_rows).filter(|_| path.starts_with(&place))?.1.attack();
        Some((
            place,
            json!({ "id": attack.id, "clip": attack.clip, "max_range": attack.max_range }),
        ))
    }

    /// Adds an attack after `original` as its copy, or else a plain one at the end.
    pub fn add_row(
        &self,
        document: &mut Document,
        original: Option<usize>,
    ) -> Result<(), EditError> {
        let original = original.map(|row| (row, self.row_path(row)));
        let Some((row, path)) = original else {
            let row = json!({ "id": self.unused_id("attack"), "clip": "atk" });
            return document.insert(&self.row_path(self.written_rows), &row);
        };
        if let Some((place, row)) = self.unwritten_row(&path) {
            document.insert(&place, &row)?;
        }
        let stem = self.plan(row).map_or("attack", |(_, plan)| &plan.attack().id);
        document.duplicate(&path)?;
        document.set(&self.row_path(row + 1).key("id"), &self.unused_id(stem).into())
    }

    /// The name of the preset that it behaves by.
    pub fn preset_name(&self) -> &str {
        let own = self.table.archetypes.get_key_value(&self.kit.entry().archetype);
        let mut presets = own.into_iter().chain(&self.table.archetypes);
        presets.find(|(_, preset)| *preset == self.kit.preset()).map_or("", |(name, _)| name)
    }

    /// Each clip of its rig, with the token to write for it and the table's notes on it.
    pub fn clips(&self) -> Vec<Value> {
        let names = self.kit.rig().names();
        let is_clip = |token: &str, index| {
            self.kit.clip(token).is_some_and(|clip| clip.index as usize == index)
        };
        let prefix = shared_prefix(names);
        let clip = |(index, name): (usize, &String)| {
            let notes = &self.kit.entry().clip_notes;
            let noted = notes.iter().find(|(token, _)| is_clip(token, index));
            let short = name.strip_prefix(prefix).filter(|token| is_clip(token, index));
            json!({
                "name": name,
                "token": noted.map(|(token, _)| token.as_str()).or(short).unwrap_or(name),
                "note": noted.map_or("", |(_, note)| note),
                "seconds": self.kit.clip(name).map_or(0.0, |clip| clip.length),
            })
        };
        names.iter().enumerate().filter(|(_, name)| *name != "RESET").map(clip).collect()
    }

    fn unused_id(&self, stem: &str) -> String {
        let is_unused = |id: &String| self.kit.entry().attacks.iter().all(|it| it.id != *id);
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        [stem.to_owned()].into_iter().chain(numbered).find(is_unused).unwrap_or_default()
    }
}

/// What the names all start with, up to an underscore: `s_071_` of `s_071_atk` and `s_071_wlk`.
fn shared_prefix(names: &[String]) -> &str {
    let mut names = names.iter().filter(|name| *name != "RESET");
    let Some(first) = names.next() else { return "" };
    let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    prefixes.find(|prefix| names.clone().all(|name| name.starts_with(prefix))).unwrap_or("")
}
