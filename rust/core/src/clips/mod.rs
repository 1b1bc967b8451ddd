//! From a table's clip tokens to the clips that a rig really has.

mod directions;
mod guess;
mod paths;
mod roles;
mod words;

use std::collections::BTreeMap;

pub use directions::{Compass, DirectedClips, Pick, direction_in};
pub(crate) use guess::likely_clips;
pub use paths::WantedPath;
pub(crate) use paths::{BonePath, RootPath};
pub(crate) use words::name_pieces;

/// Other names for a token, as a table's `clip_aliases` gives them.
pub type Aliases = BTreeMap<String, Vec<String>>;

/// Godot stores a clip of length 0 as 0.001 s, so anything below this has no motion.
const SHORTEST_CLIP: f64 = 0.002;

/// One clip of a [`Rig`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clip {
    /// Its place in [`Rig::names`].
    pub index: u32,
    /// Seconds at speed 1.
    pub length: f64,
}

impl Clip {
    /// Its length, unless it is a single pose.
    pub fn duration(self) -> Option<f64> {
        (self.length >= SHORTEST_CLIP).then_some(self.length)
    }
}

/// The clips of one model.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rig {
    names: Vec<String>,
    lengths: Vec<f64>,
    overrides: BTreeMap<String, String>,
    bone_paths: BTreeMap<(u32, String), BonePath>,
    root_paths: BTreeMap<u32, RootPath>,
    foot_paths: BTreeMap<u32, paths::FootPaths>,
}

impl Rig {
    /// A rig of `(name, seconds)` clips.
    pub fn new<Name: Into<String>>(clips: impl IntoIterator<Item = (Name, f64)>) -> Self {
        let (names, lengths) =
            clips.into_iter().map(|(name, length)| (name.into(), length)).unzip();
        Self { names, lengths, ..Self::default() }
    }

    /// Names clips for tokens outright. These are asked before any rule.
    #[must_use]
    pub fn with_overrides(self, overrides: BTreeMap<String, String>) -> Self {
        Self { overrides, ..self }
    }

    /// Every clip's name, in the order given.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn clip_at(&self, index: usize) -> Option<Clip> {
        self.lengths.get(index).map(|&length| Clip { index: index as u32, length })
    }

    /// The clip that `token` stands for.
    pub fn find(&self, token: &str, aliases: &Aliases) -> Option<Clip> {
        self.find_named(token, None, aliases)
    }

    /// Whether the two differ in nothing but their paths.
    pub(crate) fn has_clips_of(&self, other: &Self) -> bool {
        (&self.names, &self.lengths, &self.overrides)
            == (&other.names, &other.lengths, &other.overrides)
    }

    /// As [`find`](Self::find), where a table has `named` the token's clip.
    pub(crate) fn find_named(
        &self,
        token: &str,
        named: Option<&String>,
        aliases: &Aliases,
    ) -> Option<Clip> {
        let exactly = |name: &String| first(&self.names, |candidate| candidate == name);
        let index = (self.overrides.get(token).and_then(exactly))
            .or_else(|| named.and_then(exactly))
            .or_else(|| resolve(&self.names, token, aliases))?;
        Some(Clip { index: index as u32, length: self.lengths[index] })
    }
}

/// The place in `names` of the clip that `token` stands for. The first of these to match wins:
///
/// 1. the token itself;
/// 2. a name ending in `_token`;
/// 3. each alias, by 1 and 2, though a built-in one passes over such endings as `block_attack`;
/// 4. for `atk`, a name with `atk` as one of its parts that is not a `st`, `lp` or `ed` segment;
/// 5. a guess from the words of each name, in any case and with any separator, which knows what
///    asset packs call an idle, a walk, an attack, a flinch and a death.
pub fn resolve(names: &[String], token: &str, aliases: &Aliases) -> Option<usize> {
    if token.is_empty() {
        return None;
    }
    let from_table = aliases.get(token).map_or(&[][..], Vec::as_slice);
    let exactly = |word: &str| first(names, |name| name == word);
    let by_ending = |word: &str| {
        first(names, |name| name.strip_suffix(word).is_some_and(|head| head.ends_with('_')))
    };
    let own = || std::iter::once(token).chain(from_table.iter().map(String::as_str));
    let by_built_in = |word: &&str| {
        exactly(word).or_else(|| by_ending(word).filter(|&it| !guess::rules_out(names, it, token)))
    };
    // For the languages that have nothing between their words.
    let by_start = |alias: &String| {
        let alias = Some(alias.to_lowercase()).filter(|alias| !alias.is_empty())?;
        first(names, |name| name.to_lowercase().starts_with(&alias))
            .filter(|&it| !guess::rules_out(names, it, token))
    };
    (own().find_map(|word| exactly(word).or_else(|| by_ending(word))))
        .or_else(|| built_in_aliases(token).iter().find_map(by_built_in))
        .or_else(|| first(names, |name| token == "atk" && is_whole_attack(name)))
        .or_else(|| first(names, |name| name.to_lowercase() == token.to_lowercase()))
        .or_else(|| guess::best(names, token, from_table))
        .or_else(|| from_table.iter().find_map(by_start))
}

fn built_in_aliases(token: &str) -> &'static [&'static str] {
    match token {
        "atk" => &["atk1", "atckwat", "attack"],
        "wlk" => &["fly", "wlk_l", "walk", "run"],
        "run" => &["fly", "sprint", "wlk", "wlk_l", "walk"],
        "wat" => &["idle"],
        "dmg" => &["dam", "hurt", "hit"],
        "ded" => &["ded1", "death", "die"],
        "spawn" => &["app", "appearance"],
        _ => &[],
    }
}

/// The alphabetically first match among whole names, else among names without their library.
fn first(names: &[String], matches: impl Fn(&str) -> bool) -> Option<usize> {
    let among = |view: fn(&str) -> &str| {
        let matching = names.iter().enumerate().filter(|(_, name)| matches(view(name)));
        matching.min_by_key(|(_, name)| *name).map(|(index, _)| index)
    };
    among(|name| name).or_else(|| among(without_library))
}

fn without_library(name: &str) -> &str {
    name.rsplit(['/', '|']).next().unwrap_or(name)
}

fn is_whole_attack(name: &str) -> bool {
    let mut parts = name.split('_');
    parts.clone().any(|part| part == "atk")
        && !matches!(parts.next_back(), Some("st" | "lp" | "ed"))
}
