//! The schemas in data/ and the field lists in docs/ are made from the types.
//! After changing one, run `UPDATE=1 cargo test -p enemy-attacks-core --test table_schemas`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{env, fs};

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::json::Format;
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::{Roster, Table};

const START: &str = "<!-- fields: ";
const END: &str = "<!-- end -->";

fn place(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "..", file].iter().collect()
}

fn read(file: &str) -> String {
    fs::read_to_string(place(file)).unwrap_or_default().replace("\r\n", "\n")
}

#[track_caller]
fn check_is_current(file: &str, expected: &str) {
    if env::var_os("UPDATE").is_some() {
        fs::write(place(file), expected).unwrap();
    }
    let command = "UPDATE=1 cargo test -p enemy-attacks-core --test table_schemas";
    assert!(read(file) == expected, "{file} is behind the types: run `{command}`");
}

#[test]
fn the_schemas_match_the_types() {
    check_is_current(
        "data/enemy_attacks.schema.json",
        &format!("{:#}\n", Table::format().schema()),
    );
    check_is_current(
        "data/enemy_logics.schema.json",
        &format!("{:#}\n", Logics::format().schema()),
    );
    check_is_current("data/boss_arenas.schema.json", &format!("{:#}\n", Bosses::format().schema()));
}

#[test]
fn the_reference_lists_every_field_as_the_types_have_it() {
    let attacks = with_field_lists("docs/tables.md", Table::format());
    assert!(attacks.contains("| `windup_frac` | 0 to 1 | `0.35` |"));
    check_is_current("docs/tables.md", &attacks);
    let logics = with_field_lists("docs/patrol.md", Logics::format());
    assert!(logics.contains("| `alert_duration` | 0 or more | `0.3` |"));
    check_is_current("docs/patrol.md", &logics);
    let bosses = with_field_lists("docs/boss-table.md", Bosses::format());
    assert!(bosses.contains("| `punish_break_damage` | 0 or more | `60` |"));
    check_is_current("docs/boss-table.md", &bosses);
}

fn with_field_lists(file: &str, format: &Format) -> String {
    let page = read(file);
    let mut parts = page.split(START);
    let mut expected = parts.next().unwrap().to_owned();
    let mut listed = HashSet::new();
    for part in parts {
        let (pointer, rest) = part.split_once(" -->").unwrap();
        let place = pointer.strip_prefix("table").unwrap_or(pointer);
        let nested = pointer.contains("archetypes") || pointer.contains("attack");
        let rows = format.reference(place, nested).unwrap_or_else(|| panic!("no {pointer}"));
        assert!(!rows.contains("|  |\n"), "a key has no doc comment:\n{rows}");
        let rows: String =
            rows.split_inclusive('\n').filter(|row| is_new(row, &mut listed)).collect();
        let rest = rest.split_once(END).unwrap().1;
        expected += &format!("{START}{pointer} -->\n{rows}{END}{rest}");
    }
    expected
}

/// The keys of an object that stands in several places are listed at the first.
fn is_new(row: &str, listed: &mut HashSet<String>) -> bool {
    let Some((path, rest)) = row.strip_prefix("| `").and_then(|row| row.split_once('`')) else {
        return true;
    };
    let meaning = rest.rsplit(" | ").next().unwrap();
    match path.rsplit('.').collect::<Vec<_>>()[..] {
        [key, parent, ..] => {
            !listed.contains(&format!("{key} {meaning}"))
                && listed.insert(format!("{parent}.{key} {meaning}"))
        }
        _ => {
            listed.insert(format!("{path} {meaning}"));
            true
        }
    }
}

#[test]
fn the_examples_of_the_reference_are_sound() {
    let page = read("docs/tables.md")
        + &read("docs/moves.md")
        + &read("docs/bosses.md")
        + &read("docs/senses.md");
    let examples: Vec<_> =
        page.split("```json\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(Table::validate(example.as_bytes(), &Roster::default()).diagnostics, []);
    }
}
