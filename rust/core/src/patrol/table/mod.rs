//! The table of logics, `enemy_logics.json`, with every default filled in.

mod read;

use std::collections::BTreeMap;
use std::sync::Arc;

use once_cell::sync::Lazy;
use schemars::JsonSchema;

use super::Logic;
use crate::json::words::{alike, folded, quoted};
use crate::json::{Audience, Format, Loaded, printable};

/// How many names are offered in place of an unknown one.
const SUGGESTIONS: usize = 3;

/// A whole table. The default one has only the built-in logics.
#[derive(Debug, Clone, PartialEq)]
pub struct Logics {
    /// The built-in logics and the table's own, with `extends` applied.
    pub named: BTreeMap<String, Arc<Logic>>,
    /// A logic that says nothing: the table's `defaults` over the built-in values.
    pub defaults: Arc<Logic>,
}

/// A guard asked for a logic that the table lacks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown logic {name}: the defaults are used; the nearest names are {nearest}")]
pub struct UnknownLogic {
    name: String,
    nearest: String,
}

impl Default for Logics {
    fn default() -> Self {
        static BUILT_IN: Lazy<Logics> =
            Lazy::new(|| Logics::parse(b"{}").value.expect("an empty table is sound"));
        BUILT_IN.clone()
    }
}

impl Logics {
    /// Reads a table as the game does: a faulty attack or loot row is dropped, any other faulty
    /// value is inherited, and the rest loads.
    pub fn parse(bytes: &[u8]) -> Loaded<Self> {
        Self::format().read(bytes, Audience::Game, read::table)
    }

    /// As [`parse`](Self::parse), with advice for designers among the warnings.
    pub fn validate(bytes: &[u8]) -> Loaded<Self> {
        Self::format().read(bytes, Audience::Designer, read::table)
    }

    /// The format of its file.
    pub fn format() -> &'static Format {
        static FORMAT: Lazy<Format> = Lazy::new(Format::of::<LogicsFile>);
        &FORMAT
    }

    /// The logic `name`, in any letter case and with any of `_`, `-` or a space between words.
    pub fn find(&self, name: &str) -> Result<&Arc<Logic>, UnknownLogic> {
        let respelled = || self.named.iter().find(|(known, _)| alike(known, name));
        let found = self.named.get(name).or_else(|| respelled().map(|(_, logic)| logic));
        found.ok_or_else(|| UnknownLogic {
            name: printable(&quoted(name)),
            nearest: printable(&self.nearest_names(name).join(", ")),
        })
    }

    fn nearest_names(&self, typo: &str) -> Vec<String> {
        let typo = folded(typo);
        let scored = |name| (strsim::jaro_winkler(&typo, &folded(name)), name);
        let mut names: Vec<_> = self.named.keys().map(String::as_str).map(scored).collect();
        names.sort_by(|a, b| b.0.total_cmp(&a.0));
        names.into_iter().take(SUGGESTIONS).map(|(_, name)| quoted(name)).collect()
    }
}

impl Logic {
    /// This logic with one guard's own values over it. `overrides` is a JSON object, read as a row
    /// of the table is.
    pub fn overridden(&self, overrides: &str) -> Loaded<Self> {
        static FORMAT: Lazy<Format> = Lazy::new(Format::of::<Logic>);
        FORMAT.read(overrides.as_bytes(), Audience::Game, |row, findings| {
            read::overrides(self, row, findings)
        })
    }
}

/// The kinds of guard in a side-scroller. Lengths are in tiles and times in seconds.
#[derive(JsonSchema)]
#[schemars(title = "Enemy Attacks logics")]
#[expect(dead_code, reason = "it only describes the file")]
struct LogicsFile {
    /// Where an editor finds this schema.
    #[schemars(rename = "$schema")]
    schema: Option<String>,
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    schema_version: Option<u32>,
    /// Values for whatever a logic leaves out.
    defaults: Option<Logic>,
    /// The logics, by the name that a guard or a tile gives.
    logics: Option<BTreeMap<String, LogicRow>>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes the file")]
struct LogicRow {
    /// The logic that this one starts from. Its own name starts from the built-in one of that name.
    extends: Option<String>,
    /// Anything, for designers. The game ignores it.
    #[schemars(extend("x-tools-only" = true))]
    notes: Option<serde_json::Value>,
    #[schemars(flatten)]
    logic: Logic,
}
