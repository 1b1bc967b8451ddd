//! One enemy of a draft: how its rows in the file line up with the attacks that it fights by.
//!
//! The room names an attack by its place among the rows that it shows. That stays the same when an
//! inherited row gains an override, so a drag goes on unbroken.

use std::sync::Arc;

use enemy_attacks_core::json::{Document, Object, Path, Step};
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::table::{Roster, Table};
use enemy_attacks_json::layer::merged;
use enemy_attacks_json::words::folded;
use serde_json::{Value, json};

pub struct EnemyRows<'a> {
    pub document: &'a Document,
    /// Whether the document is a boss table, from which `table` was compiled.
    pub is_of_bosses: bool,
    pub table: &'a Table,
    pub kit: Arc<Kit>,
    /// Of its entry, which the file may lack.
    pub path: Path,
    /// The length of its list of attacks in the file.
    pub written_rows: usize,
    /// What it inherits, in its parent's order, then its own, then `basic` if that is in play.
    pub rows: Vec<Row>,
    /// The id of the entry that it `extends`.
    pub parent: Option<&'a str>,
}

pub struct Row {
    pub id: String,
    /// Its place in the entry's list in the file.
    pub index: Option<usize>,
    /// Its place among the plans. `None` if it was dropped.
    pub plan: Option<usize>,
    /// Whether the parent has an attack of its id.
    pub is_inherited: bool,
}

impl<'a> EnemyRows<'a> {
    pub fn new(
        document: &'a Document,
        is_of_bosses: bool,
        table: &'a Table,
        roster: &Roster,
        id: &str,
    ) -> Self {
        let path = if is_of_bosses { Path::root().key("bosses").key(id) } else { entry_path(id) };
        let kit = Arc::new(roster.kit(id, table));
        let listed = document.get(&path.key("attacks"));
        let listed = listed.as_ref().and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let own = &kit.entry().rows;
        // The reader may have made a list of what is not written as one.
        let written_rows = listed.len().max(own.len());
        let parent = parent_of(document, table, id);
        let inherited = parent.map_or(&[][..], |parent| &table.enemies[parent].attacks);
        let rank = |id: &str| inherited.iter().position(|attack| attack.id == id);
        let row = |index: Option<usize>, plan: Option<usize>| {
            let written = |key| listed.get(index?)?.get(key)?.as_str();
            let id = plan.map(|plan| kit.plans()[plan].attack().id.as_str());
            let id = id.or_else(|| written("id")).or_else(|| written("clip")).unwrap_or("?");
            Row { id: id.into(), index, plan, is_inherited: rank(id).is_some() }
        };
        let written =
            (0..written_rows).map(|index| row(Some(index), own.binary_search(&index).ok()));
        let unwritten = (own.len()..kit.plans().len()).map(|plan| row(None, Some(plan)));
        let mut rows: Vec<_> = written.chain(unwritten).collect();
        rows.sort_by_cached_key(|row| rank(&row.id).unwrap_or(usize::MAX));
        Self { document, is_of_bosses, table, kit, path, written_rows, rows, parent }
    }

    /// Whether a row is made from a boss's `fsm`, and so has no place in the file.
    pub fn is_generated(&self, row: usize) -> bool {
        self.is_of_bosses && self.rows.get(row).is_some_and(|row| row.index.is_none())
    }

    /// What the room calls a row. [`place_of`](Self::place_of) finds that in the file.
    pub fn row_path(&self, row: usize) -> Path {
        self.path.key("attacks").index(row)
    }

    /// The row that `path` lies in, and its steps from there.
    pub fn row_at<'p>(&self, path: &'p Path) -> Option<(usize, &'p [Step])> {
        match path.steps().strip_prefix(self.path.key("attacks").steps())? {
            [Step::Index(row), rest @ ..] if *row < self.rows.len() => Some((*row, rest)),
            _ => None,
        }
    }

    /// Where `path` is in the file, or will be once it is written.
    pub fn place_of(&self, path: &Path) -> Path {
        let Some((row, rest)) = self.row_at(path) else { return path.clone() };
        let row = self.row_path(self.rows[row].index.unwrap_or(self.written_rows));
        row.steps().iter().chain(rest).cloned().collect()
    }

    /// The plan of a row and its place among the plans. `None` if the row was dropped.
    pub fn plan(&self, row: usize) -> Option<(usize, &Arc<Plan>)> {
        let index = self.rows.get(row)?.plan?;
        Some((index, self.kit.plans().get(index)?))
    }

    /// The row that the attack `id` is.
    pub fn row_named(&self, id: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.id == id && row.plan.is_some())
    }

    /// All that this entry and its ancestors write of the attack `id`.
    pub fn written_of(&self, id: &str) -> Object {
        let mut line = vec![self.kit.stats().id.as_str()];
        while let Some(parent) = parent_of(self.document, self.table, line[line.len() - 1])
            && !line.contains(&parent)
        {
            line.push(parent);
        }
        let written = |&name: &&str| {
            let entry = self.table.enemies.get(name)?;
            let index = entry.rows.get(entry.attacks.iter().position(|it| it.id == id)?)?;
            self.document.get(&entry_path(name).key("attacks").index(*index))?.as_object().cloned()
        };
        line.iter().rev().filter_map(written).fold(Object::new(), |base, own| merged(&base, &own))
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

    pub fn unused_id(&self, stem: &str) -> String {
        let is_unused = |id: &String| self.kit.entry().attacks.iter().all(|it| it.id != *id);
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        [stem.to_owned()].into_iter().chain(numbered).find(is_unused).unwrap_or_default()
    }
}

fn entry_path(id: &str) -> Path {
    Path::root().key("enemies").key(id)
}

pub fn parent_of<'t>(document: &Document, table: &'t Table, id: &str) -> Option<&'t str> {
    let written = document.get(&entry_path(id).key("extends"))?;
    let written = written.as_str()?;
    let exact = table.enemies.get_key_value(written).map(|(name, _)| name);
    let name = exact.or_else(|| table.enemies.keys().find(|name| folded(name) == folded(written)));
    name.map(String::as_str).filter(|name| *name != id)
}

/// What the names all start with, up to an underscore: `s_071_` of `s_071_atk` and `s_071_wlk`.
fn shared_prefix(names: &[String]) -> &str {
    let mut names = names.iter().filter(|name| *name != "RESET");
    let Some(first) = names.next() else { return "" };
    let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    prefixes.find(|prefix| names.clone().all(|name| name.starts_with(prefix))).unwrap_or("")
}
