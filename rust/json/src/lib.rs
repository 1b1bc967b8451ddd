//! JSON files as people really save them: read leniently, explained by line, and edited in place.
//!
//! A [`Format`] is made from the JSON Schema of a file's types, so those types are the only list of
//! its keys, choices and limits.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod clean;
mod diagnostic;
mod disk;
mod document;
mod encoding;
mod findings;
mod format;
pub mod layer;
mod layout;
mod path;
mod reference;
mod scalar;
mod shape;
mod syntax;
mod typed;
pub mod words;

pub use diagnostic::{Diagnostic, Excerpt, Loaded, Severity};
pub use disk::{read_bounded, write_atomically, write_if_unchanged};
pub use document::{Document, EditError};
pub use findings::{Audience, Findings};
pub use format::{Format, read};
pub use path::{Path, Step};
pub use words::{pick_one, printable, quoted};

/// A JSON object, in the file's order.
pub type Object = serde_json::Map<String, serde_json::Value>;

/// A larger file is refused unread.
pub const MAX_BYTES: usize = 64 << 20;
/// A file with more levels of objects and lists is refused.
const MAX_DEPTH: usize = 64;
/// No number is farther from 0, so sums and products of them stay finite.
pub const MAX_NUMBER: f64 = 1e6;
/// The most bytes in a key, or in a text that the game uses.
const MAX_TEXT: usize = 1024;
