use std::fmt;

use serde::{Serialize, Serializer};

use super::printable;

/// Where a value is in a file. It is written `enemies.archer.attacks[0].kind`, and a key that is
/// not one word as `enemies["old archer"]`. Field names are in their standard spelling.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<Step>);

/// One step of a [`Path`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Into an object.
    Key(String),
    /// Into a list, counting from 0.
    Index(usize),
}

impl Path {
    /// The whole file.
    pub fn root() -> Self {
        Self::default()
    }

    /// The value at `key` in this object.
    #[must_use]
    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.into()))
    }

    /// The value at `index` in this list.
    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// Its steps, from the top of the file.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// Whether this is `ancestor` or lies inside it.
    pub fn starts_with(&self, ancestor: &Self) -> bool {
        self.0.starts_with(&ancestor.0)
    }

    /// Reads a path as it is displayed.
    pub fn parse(text: &str) -> Option<Self> {
        let mut steps = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (step, after) = match rest.strip_prefix('[') {
                Some(inside) => bracketed(inside)?,
                None if steps.is_empty() => word(rest)?,
                None => word(rest.strip_prefix('.')?)?,
            };
            steps.push(step);
            rest = after;
        }
        Some(Self(steps))
    }

    /// The index that it ends in, if it is that of a list item.
    pub fn last_index(&self) -> Option<usize> {
        let &Step::Index(index) = self.0.last()? else { return None };
        Some(index)
    }

    /// This path, and then each that holds it, up to the whole file.
    pub(super) fn ancestors(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).rev().map(|length| Self(self.0[..length].to_vec()))
    }

    pub(super) fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub(super) fn pop(&mut self) {
        self.0.pop();
    }

    fn then(&self, step: Step) -> Self {
        self.0.iter().cloned().chain([step]).collect()
    }
}

fn word(text: &str) -> Option<(Step, &str)> {
    let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    (!key.is_empty()).then(|| (Step::Key(key.into()), rest))
}

fn bracketed(text: &str) -> Option<(Step, &str)> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter();
        let key = strings.next()?.ok()?;
        return Some((Step::Key(key), text[strings.byte_offset()..].strip_prefix(']')?));
    }
    let (digits, rest) = text.split_once(']')?;
    Some((Step::Index(digits.parse().ok()?), rest))
}

impl FromIterator<Step> for Path {
    fn from_iter<Steps: IntoIterator<Item = Step>>(steps: Steps) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |key: &str| {
            !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-$".contains(c))
        };
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Index(index) => write!(out, "[{index}]"),
            Step::Key(key) if !is_word(key) => {
                write!(out, "[{}]", printable(&serde_json::Value::from(key.as_str()).to_string()))
            }
            Step::Key(key) if depth == 0 => out.write_str(key),
            Step::Key(key) => write!(out, ".{key}"),
        })
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
