//! JSON files as people really save them: read leniently, explained by line, and edited in place.
//!
//! ```
//! use enemy_attacks_core::json::{Document, Path};
//! use enemy_attacks_core::table::Table;
//!
//! let file = br#"{ "Defaults": { "attack": { "hit-reach": 2 /* m */ } } }"#;
//! let mut document = Document::parse(file, Table::format()).unwrap();
//! document.set(&Path::parse("defaults.attack.hit_reach").unwrap(), &2.5.into()).unwrap();
//! assert_eq!(document.text(), r#"{ "Defaults": { "attack": { "hit-reach": 2.5 /* m */ } } }"#);
//! ```

pub(crate) use enemy_attacks_json::{Audience, Findings, layer, words};
pub use enemy_attacks_json::{
    Diagnostic, Document, EditError, Excerpt, Format, Loaded, MAX_BYTES, MAX_NUMBER, Object, Path,
    Severity, Step, pick_one, printable, quoted, read, read_bounded, write_atomically,
    write_if_unchanged,
};
