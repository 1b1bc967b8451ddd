use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::{Path, printable};

/// Characters of a long line that an excerpt keeps on each side of the fault's start.
const CONTEXT: usize = 100;

/// What reading a file gave.
#[derive(Debug, Clone, PartialEq)]
pub struct Loaded<T> {
    /// All that was sound, or `None` if the file as a whole was refused.
    pub value: Option<T>,
    /// What is wrong, in the file's order.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Loaded<T> {
    /// Whether anything is worse than a warning.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl<T> From<Diagnostic> for Loaded<T> {
    fn from(refusal: Diagnostic) -> Self {
        Self { value: None, diagnostics: vec![refusal] }
    }
}

/// How bad a [`Diagnostic`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// It works, but perhaps not as meant.
    Warning,
    /// Something is left out or replaced.
    Error,
}

impl Severity {
    /// `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One fault in a file. Its text holds no control characters.
///
/// It displays as `line:column: message (at path); fix`, to follow a file's name and a colon.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: String,
    /// The value that it is about, which the file may have left out.
    pub path: Path,
    /// Its line, counting from 1.
    pub line: usize,
    /// Its column in characters, counting from 1.
    pub column: usize,
    /// The text around it.
    #[serde(skip)]
    pub excerpt: Excerpt,
}

/// A line of a file, cropped if it is long.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Excerpt {
    /// The text, without its line end.
    pub text: String,
    /// The bytes of `text` that are at fault.
    pub span: Range<usize>,
}

impl Diagnostic {
    /// An error at the bytes `span` of `text`.
    pub fn error(text: &str, span: Range<usize>, message: &str, fix: &str) -> Self {
        Cursor::new(text).diagnose(Severity::Error, Path::root(), span, message, fix)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.line, self.column, self.message)?;
        if !self.path.steps().is_empty() {
            write!(out, " (at {})", self.path)?;
        }
        write!(out, "; {}", self.fix)
    }
}

impl std::error::Error for Diagnostic {}

/// Counts lines and columns forward only, so that any number of faults costs one pass.
pub(super) struct Cursor<'t> {
    text: &'t str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    /// `span` must not start before the last one did.
    pub fn diagnose(
        &mut self,
        severity: Severity,
        path: Path,
        span: Range<usize>,
        message: &str,
        fix: &str,
    ) -> Diagnostic {
        self.advance(self.text.floor_char_boundary(span.start));
        let (message, fix) = (printable(message), printable(fix));
        let excerpt = self.excerpt(span.len());
        Diagnostic { severity, message, fix, path, line: self.line, column: self.column, excerpt }
    }

    fn advance(&mut self, to: usize) {
        for (at, character) in self.text[self.offset..to].char_indices() {
            let before_feed = || self.text[self.offset + at..].starts_with("\r\n");
            if character == '\n' || (character == '\r' && !before_feed()) {
                (self.line, self.column) = (self.line + 1, 1);
            } else {
                self.column += 1;
            }
        }
        self.offset = to;
    }

    fn excerpt(&self, length: usize) -> Excerpt {
        let in_line = |character: &char| !matches!(character, '\n' | '\r');
        let (before, after) = self.text.split_at(self.offset);
        let back = before.chars().rev().take_while(in_line).take(CONTEXT).map(char::len_utf8);
        let on = after.chars().take_while(in_line).take(CONTEXT).map(char::len_utf8);
        let before = &before[before.len() - back.sum::<usize>()..];
        let after = &after[..on.sum::<usize>()];
        let (marked, after) = after.split_at(after.floor_char_boundary(length));
        let [before, marked, after] =
            [before, marked, after].map(|part| printable(&part.replace('\t', "    ")));
        Excerpt { span: before.len()..before.len() + marked.len(), text: before + &marked + &after }
    }
}
