//! Collecting faults by path, and giving each its line at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use jsonc_parser::ast::Value as Node;

use super::diagnostic::Cursor;
use super::shape::Shape;
use super::syntax::span;
use super::{Diagnostic, Path, Severity, Step};

/// Past this many, faults are only counted.
const MOST_REPORTED: usize = 100_000;
const LEFT_OUT: &str = "it is left out";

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

    /// Whether there is an error at `path` or inside it, other than in a row that has been dropped
    /// from one of its lists. The list itself still has that error.
    pub fn has_error(&self, path: &Path) -> bool {
        let depth = path.steps().len() + 1;
        self.errors_in(path).any(|error| {
            let mut holders = error.ancestors().take_while(|it| it.steps().len() > depth);
            !holders.any(|holder| self.outcomes.contains_key(&holder))
        })
    }

    pub(super) fn has_any_error(&self, path: &Path) -> bool {
        self.errors_in(path).next().is_some()
    }

    fn errors_in(&self, path: &Path) -> impl Iterator<Item = &Path> {
        self.faulty.range(path..).take_while(|faulty| faulty.starts_with(path))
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

    /// Notes that the row at `path` is dropped, and adds `outcome` to the message of each error in it.
    pub fn drop_row(&mut self, path: &Path, outcome: &'static str) {
        self.outcomes.insert(path.clone(), outcome);
    }

    /// Notes that the item at `path` is left out of its list or map. Always false, for `retain`.
    pub(super) fn leave_out(&mut self, path: &Path) -> bool {
        self.outcomes.entry(path.clone()).or_insert(LEFT_OUT);
        false
    }

    pub(super) fn was_dropped_by_caller(&self, path: &Path) -> bool {
        self.outcomes.get(path).is_some_and(|&outcome| outcome != LEFT_OUT)
    }

    pub(super) fn shape_at(&self, path: &Path) -> &'s Shape {
        path.steps().iter().fold(self.shape, Shape::inside)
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
            if let Some(outcome) = error.path.ancestors().find_map(|row| self.outcomes.get(&row)) {
                error.message = format!("{}: {outcome}", error.message);
            }
        }
        self.found.sort_by(|a, b| a.path.cmp(&b.path));
        // A value that others inherit is read once for each of them.
        let mut told = BTreeSet::new();
        self.found
            .retain(|it| it.span.is_some() || told.insert((it.path.clone(), it.message.clone())));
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
