//! A drag that is under way. Its steps edit an excerpt of the table that holds only the enemies in
//! the arena, so their cost does not grow with the table. Its last step is then made on the whole.

use std::collections::BTreeSet;

use enemy_attacks_core::json::{Document, Object, Path};
use enemy_attacks_core::table::{Roster, Table};
use serde_json::Value;

use super::draft::Draft;
use super::enemy_rows::parent_of;
use super::open_table::OpenTable;

/// The sections that every enemy depends on.
const SHARED: [&str; 4] = ["defaults", "archetypes", "techniques", "clip_aliases"];

pub struct Drag {
    pub gesture: i64,
    /// The enemy that is edited.
    pub id: String,
    pub excerpt: OpenTable,
    /// Of the excerpt's enemies.
    pub roster: Roster,
    /// What the last step set.
    pub changes: Vec<(Path, Value)>,
    /// Whether the whole had edits to save when the drag began.
    pub was_unsaved: bool,
}

impl Drag {
    /// `None` for a boss table, which has too few entries to gain by it.
    pub fn begin(whole: &OpenTable, id: &str, others: &[String], gesture: i64) -> Option<Self> {
        if whole.draft.is_of_bosses() {
            return None;
        }
        let (document, mut ids) = (whole.draft.document(), BTreeSet::new());
        for id in others.iter().map(String::as_str).chain([id]) {
            let mut next = Some(id);
            while let Some(id) = next.filter(|&id| ids.insert(id)) {
                next = parent_of(document, whole.table(), id);
            }
        }
        let shared = SHARED.map(|key| Path::root().key(key));
        let entries = ids.iter().map(|id| Path::root().key("enemies").key(id));
        let paths: Vec<_> = shared.into_iter().chain(entries).collect();
        let keys = SHARED.into_iter().chain(ids.iter().copied());
        let mut values = keys.zip(document.get_each(&paths));
        let written = |(key, value): (&str, Option<Value>)| Some((key.to_owned(), value?));
        let mut root: Object = values.by_ref().take(SHARED.len()).filter_map(written).collect();
        root.insert("enemies".into(), values.filter_map(written).collect::<Object>().into());
        let text = Value::from(root).to_string();
        let draft = Draft::unfiled(Document::parse(text.as_bytes(), Table::format()).ok()?);

        let (known, mut roster) = (whole.roster(), Roster::default());
        for id in ids {
            roster.enemies.extend(known.enemies.get(id).map(|it| (id.into(), it.clone())));
            roster.rigs.extend(known.rig(id).map(|it| (id.into(), it.clone())));
        }
        Some(Self {
            gesture,
            id: id.into(),
            excerpt: OpenTable::new(draft, &roster),
            roster,
            changes: Vec::new(),
            was_unsaved: whole.draft.is_unsaved(),
        })
    }
}
