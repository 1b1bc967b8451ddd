//! Collecting faults by path, and giving each its line at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::diagnostic::Cursor;
use super::shape::Shape;
use super::syntax::span;
use super::words::quoted;
use super::{Diagnostic, Object, Path, Severity, Step};

/// Past this many, faults are only counted.
const MOST_REPORTED: usize = 100_000;

/// Who a file is read for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Hears only of what changes play.
    Game,
    /// Hears advice too.
    Designer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Advice,
    Warning,
    Error,
}

struct Finding {
    severity: Severity,
    path: Path,
    span: Option<Range<usize>>,
    message: String,
    fix: String,
}

/// The faults of one file. A path that the file lacks is shown at the nearest value that it has.
pub struct Findings<'s> {
    shape: &'s Shape,
    audience: Audience,
    found: Vec<Finding>,
    unreported: Option<(Severity, usize)>,
    faulty: BTreeSet<Path>,
    outcomes: BTreeMap<Path, &'static str>,
}

impl<'s> Findings<'s> {
    pub(super) fn new(shape: &'s Shape, audience: Audience) -> Self {
        Self {
            shape,
            audience,
            found: Vec::new(),
            unreported: None,
            faulty: BTreeSet::new(),
            outcomes: BTreeMap::new(),
        }
    }

    /// Something that is left out or replaced.
    pub fn error(&mut self, path: &Path, message: impl Into<String>, fix: impl Into<String>) {
        self.add(Level::Error, path, None, message.into(), fix.into());
    }

    /// Something that works, but likely not as meant.
    pub fn warning(&mut self, path: &Path, message: impl Into<String>, fix: impl Into<String>) {
        self.add(Level::Warning, path, None, message.into(), fix.into());
    }

    /// A warning that the game does not give.
    pub fn advice(&mut self, path: &Path, message: impl Into<String>, fix: impl Into<String>) {
        self.add(Level::Advice, path, None, message.into(), fix.into());
    }

    /// Whether advice is wanted.
    pub fn is_for_designer(&self) -> bool {
        self.audience == Audience::Designer
    }

    /// Whether there is an error at `path` or inside it.
    pub fn has_error(&self, path: &Path) -> bool {
        self.faulty.range(path..).next().is_some_and(|faulty| faulty.starts_with(path))
    }

    /// Whether the value at `path` was itself refused.
    pub fn is_refused(&self, path: &Path) -> bool {
        self.faulty.contains(path)
    }

    /// Whether the `low` value of the object at `path` is at most the `high` one. If not, that is an
    /// error, unless one of the two was refused already and stands only as a default.
    pub fn in_order(&mut self, path: &Path, low: (&str, f64), high: (&str, f64)) -> bool {
        let ((low_key, low), (high_key, high)) = (low, high);
        if low > high && ![low_key, high_key].iter().any(|key| self.has_error(&path.key(key))) {
            let message = format!("{low_key} {low} is above {high_key} {high}");
            let fix = format!("lower {low_key} to {high} or less, or raise {high_key}");
            self.error(&path.key(low_key), message, fix);
        }
        low <= high
    }

    /// Adds `outcome` to the message of each error in the row at `path`.
    pub fn drop_row(&mut self, path: &Path, outcome: &'static str) {
        self.outcomes.insert(path.clone(), outcome);
    }

    /// The finished `object` of `path` as its type, or an error for each required key it lacks.
    pub fn typed<T: DeserializeOwned>(&mut self, path: &Path, object: Object) -> Option<T> {
        let value = Value::Object(object);
        T::deserialize(&value)
            .inspect_err(|error| {
                self.require(path, path.steps().iter().fold(self.shape, Shape::inside), &value);
                if !self.has_error(path) {
                    self.error(path, error.to_string(), "compare it with the table reference");
                }
            })
            .ok()
    }

    fn require(&mut self, path: &Path, shape: &Shape, value: &Value) {
        match (shape, value) {
            (Shape::Record(fields), Value::Object(object)) => {
                for field in fields {
                    let path = path.key(&field.name);
                    match object.get(&field.name) {
                        Some(value) => self.require(&path, &field.shape, value),
                        None if field.required && !self.has_error(&path) => {
                            self.error(
                                &path,
                                format!("{} is missing", quoted(&field.name)),
                                "add it",
                            );
                        }
                        None => {}
                    }
                }
            }
            (Shape::List { item, .. }, Value::Array(rows)) => {
                rows.iter()
                    .enumerate()
                    .for_each(|(at, row)| self.require(&path.index(at), item, row));
            }
            _ => {}
        }
    }

    pub(super) fn add(
        &mut self,
        level: Level,
        path: &Path,
        span: Option<Range<usize>>,
        message: String,
        fix: String,
    ) {
        let severity = match level {
            Level::Advice if !self.is_for_designer() => return,
            Level::Advice | Level::Warning => Severity::Warning,
            Level::Error => {
                self.faulty.insert(path.clone());
                Severity::Error
            }
        };
        if self.found.len() < MOST_REPORTED {
            self.found.push(Finding { severity, path: path.clone(), span, message, fix });
        } else {
            let (worst, count) = self.unreported.unwrap_or((severity, 0));
            self.unreported = Some((worst.max(severity), count + 1));
        }
    }

    pub(super) fn finish(mut self, text: &str, root: &Node) -> Vec<Diagnostic> {
        for error in self.found.iter_mut().filter(|finding| finding.severity == Severity::Error) {
            let row = self.outcomes.range(..=&error.path).next_back();
            if let Some((_, outcome)) = row.filter(|(row, _)| error.path.starts_with(row)) {
                error.message = format!("{}: {outcome}", error.message);
            }
        }
        self.found.sort_by(|a, b| a.path.cmp(&b.path));
        locate(&mut self.found, 0, root, self.shape, root_span(root));
        self.found.sort_by_key(|finding| finding.span.as_ref().map(|span| span.start));
        self.found.extend(self.unreported.map(|(severity, count)| Finding {
            severity,
            path: Path::root(),
            span: Some(text.len()..text.len()),
            message: format!("{count} more faults are not shown"),
            fix: "mend those above first".into(),
        }));
        let mut cursor = Cursor::new(text);
        let diagnose = |Finding { severity, path, span, message, fix }| {
            cursor.diagnose(severity, path, span.unwrap_or_default(), &message, &fix)
        };
        self.found.into_iter().map(diagnose).collect()
    }
}

fn root_span(root: &Node) -> Range<usize> {
    span(root).start..span(root).start + 1
}

/// Gives a span to each of `findings`, which are sorted by path and all lie in `node`.
fn locate(findings: &mut [Finding], depth: usize, node: &Node, shape: &Shape, here: Range<usize>) {
    let members = node.as_object().map(|object| shape.members(object)).unwrap_or_default();
    let same_step =
        |a: &Finding, b: &Finding| a.path.steps().get(depth) == b.path.steps().get(depth);
    for group in findings.chunk_by_mut(same_step) {
        let step = group[0].path.steps().get(depth);
        let child = match (step, node) {
            (Some(Step::Key(key)), _) => members.get(key.as_str()).map(|member| {
                let is_block = matches!(member.value, Node::Object(_) | Node::Array(_));
                (&member.value, if is_block { span(&member.name) } else { span(&member.value) })
            }),
            (Some(&Step::Index(index)), Node::Array(array)) => {
                array.elements.get(index).map(|element| (element, span(element)))
            }
            _ => None,
        };
        match child.zip(step.map(|step| shape.inside(step))) {
            Some(((child, span), shape)) => locate(group, depth + 1, child, shape, span),
            None => group.iter_mut().for_each(|finding| {
                finding.span.get_or_insert(here.clone());
            }),
        }
    }
}
