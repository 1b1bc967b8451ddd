//! Tables as people really save them: each form reads as the clean file does, or says why not.

use enemy_attacks_core::json::{Diagnostic, MAX_BYTES, Severity};
use enemy_attacks_core::table::{Color, Kind, Roster, Table};

const CLEAN: &str = r#"{
  "schema_version": 1,
  "enemies": {
    "archer": {
      "archetype": "quad_machine",
      "fsm": { "standoff_range": 7.5, "stationary": true },
      "attacks": [
        { "id": "arrow", "kind": "projectile", "max_range": 12, "projectile_color": "ff8066" },
        { "id": "kick", "kind": "melee_arc", "hit_reach": 1.25 }
      ]
    }
  }
}
"#;

fn clean() -> Table {
    Table::parse(CLEAN.as_bytes()).value.unwrap()
}

fn with(old: &str, new: &str) -> String {
    assert!(CLEAN.contains(old), "{old}");
    CLEAN.replace(old, new)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Checks that the game reads `file` as the clean one without a word, and gives what `validate` says.
#[track_caller]
fn advice_on(file: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    let in_game = Table::parse(file.as_ref());
    assert_eq!(in_game.diagnostics, []);
    assert_eq!(in_game.value, Some(clean()));
    let validated = Table::validate(file.as_ref(), &Roster::default());
    assert_eq!(validated.value, in_game.value);
    validated.diagnostics
}

#[track_caller]
fn reads_alike_with_warning(file: impl AsRef<[u8]>, line: usize, words: &str) {
    let [warning] = &advice_on(file)[..] else { panic!("not one warning") };
    assert_eq!((warning.severity, warning.line), (Severity::Warning, line), "{warning}");
    assert!(warning.to_string().contains(words), "{warning}");
}

#[track_caller]
fn is_refused(file: impl AsRef<[u8]>, line: usize, words: &str) {
    let loaded = Table::parse(file.as_ref());
    assert_eq!(loaded.value, None);
    let [error] = &loaded.diagnostics[..] else { panic!("{:?}", loaded.diagnostics) };
    assert_eq!((error.severity, error.line), (Severity::Error, line), "{error}");
    assert!(error.message.contains(words), "{error}");
}

#[test]
fn the_clean_file_gives_what_it_says() {
    assert_eq!(advice_on(CLEAN), []);
    let archer = &clean().enemies["archer"];
    let (arrow, kick) = (&archer.attacks[0], &archer.attacks[1]);
    assert_eq!((archer.archetype.as_str(), archer.fsm.standoff_range), ("quad_machine", 7.5));
    assert_eq!((arrow.kind, arrow.hit_reach), (Kind::Projectile, 12.0));
    assert_eq!(arrow.projectile_color, Some(Color([0xff, 0x80, 0x66])));
    assert_eq!((kick.max_range, kick.windup_frac), (1.25, 0.35));
}

#[test]
fn a_byte_order_mark() {
    reads_alike_with_warning(format!("\u{feff}{CLEAN}"), 1, "byte-order mark");
}

#[test]
fn utf_16_in_either_order_with_or_without_a_mark() {
    for text in [CLEAN, &format!("\u{feff}{CLEAN}")] {
        reads_alike_with_warning(utf16(text, u16::to_le_bytes), 1, "UTF-16");
        reads_alike_with_warning(utf16(text, u16::to_be_bytes), 1, "UTF-16");
    }
}

#[test]
fn crlf_and_cr_line_ends_which_count_as_one_line_each() {
    for newline in ["\r\n", "\r"] {
        assert_eq!(advice_on(with("\n", newline)), []);
        reads_alike_with_warning(with("1.25", "\"1.25\"").replace('\n', newline), 9, "1.25");
    }
}

#[test]
fn comments() {
    let file = with("7.5,", "7.5, /* \"m\" */").replace("1.25 }", "1.25 } // short }");
    reads_alike_with_warning(file, 6, "first of 2 comments");
}

#[test]
fn trailing_commas() {
    reads_alike_with_warning(with("1.25 }", "1.25, },"), 9, "first of 2 trailing commas");
}

#[test]
fn numbers_and_flags_in_quotes() {
    reads_alike_with_warning(with("7.5", "\" 7.5\""), 6, "write 7.5");
    reads_alike_with_warning(with(": 1,", ": \"1\","), 2, "write 1");
    reads_alike_with_warning(with("true", "\"TRUE\""), 6, "write true");
    assert_eq!(advice_on(with("12", "1.2e1")), []);
}

#[test]
fn null_for_an_optional_field() {
    assert_eq!(advice_on(with("1.25", "1.25, \"tech\": null, \"status\": null")), []);
    reads_alike_with_warning(with("1.25", "1.25, \"weight\": null"), 9, "null counts as left out");
}

#[test]
fn another_letter_case_or_a_dash_in_a_key() {
    for key in ["Hit_Reach", "HIT-REACH", "hit-reach", "hitReach"] {
        reads_alike_with_warning(with("hit_reach", key), 9, "write \"hit_reach\"");
    }
    reads_alike_with_warning(with("enemies", "Enemies"), 3, "write \"enemies\"");
}

#[test]
fn another_letter_case_or_a_dash_in_an_enumerated_value() {
    reads_alike_with_warning(with("melee_arc", "Melee-Arc"), 9, "write \"melee_arc\"");
    reads_alike_with_warning(with("quad_machine", "QUAD-machine"), 5, "write \"quad_machine\"");
}

#[test]
fn full_width_letters_and_digits_in_quotes() {
    reads_alike_with_warning(with("melee_arc", "ｍｅｌｅｅ＿ａｒｃ"), 9, "write \"melee_arc\"");
    reads_alike_with_warning(with("7.5", "\"７．５\""), 6, "write 7.5");
}

#[test]
fn a_hash_before_a_colour() {
    assert_eq!(advice_on(with("ff8066", "#FF8066")), []);
}

#[test]
fn ids_in_any_script() {
    for id in ["弓兵", "лучник", "رامي", "Ârcher 🏹", "a.b[0]"] {
        let file = with("archer", id).replace("arrow", id);
        for bytes in [file.clone().into_bytes(), utf16(&file, u16::to_le_bytes)] {
            let table = Table::parse(&bytes).value.unwrap();
            assert_eq!(table.enemies[id].attacks[0].id, id);
        }
    }
}

#[test]
fn what_is_ambiguous_names_its_cause() {
    is_refused(with("7.5", "7,5"), 6, "decimals or thousands");
    is_refused(b"{\n\"enemies\": { \"\xe9lan\": {} } }", 2, "byte 0xe9 is not UTF-8");
    is_refused(with("  \"enemies", "<<<<<<< HEAD\n\"enemies"), 3, "merge conflict");
    is_refused(with("\"kick\"", "“kick”"), 9, "typographic quote");
    is_refused(with("\"kick\",", "\"kick\""), 9, "comma is missing");
    is_refused(with("7.5,", "7.5，"), 6, "full-width");
    is_refused(format!("```json\n{CLEAN}```"), 1, "Markdown");
    is_refused("", 1, "empty");
    let quoted = Table::parse(with("7.5", "\"7,5\"").as_bytes());
    assert!(quoted.diagnostics[0].message.contains("decimals or thousands"));
    let twice = Table::parse(with("1.25", "1.25, \"Hit-Reach\": 3").as_bytes());
    assert!(twice.diagnostics[0].message.contains("duplicate key \"hit_reach\""));
    assert_eq!(twice.value.unwrap().enemies["archer"].attacks[1].hit_reach, 3.0);
}

#[test]
fn a_faulty_attack_is_dropped_with_a_message_and_the_rest_loads() {
    let loaded = Table::parse(with("12", "-12").as_bytes());
    assert_eq!(
        loaded.diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["8:61: -12 is negative: the attack is dropped (at enemies.archer.attacks[0].max_range); \
          use 0 or more"]
    );
    let archer = &loaded.value.unwrap().enemies["archer"];
    assert_eq!(archer.attacks, clean().enemies["archer"].attacks[1..]);
    assert_eq!((&archer.rows[..], archer.fsm.standoff_range), (&[1][..], 7.5));
}

#[test]
fn a_newer_schema_version_is_refused_by_name() {
    is_refused(with(": 1,", ": 2,"), 2, "schema_version 2 is newer");
    is_refused(with("schema_version\": 1", "Schema-Version\": \"3\""), 2, "schema_version 3");
}

#[test]
fn over_64_mib_is_refused() {
    let mut file = CLEAN.as_bytes().to_vec();
    file.resize(MAX_BYTES + 1, b' ');
    is_refused(file, 1, "64 MiB");
}

#[test]
fn over_64_levels_deep_is_refused() {
    // An entry's `notes` lie inside three objects.
    let nested = |levels: usize| {
        let (open, close) = ("[".repeat(levels - 3), "]".repeat(levels - 3));
        with("\"fsm\"", &format!("\"notes\": {open}{close}, \"fsm\""))
    };
    assert_eq!(advice_on(nested(64)), []);
    is_refused(nested(65), 6, "64 levels");
    is_refused(nested(1_000_000), 6, "64 levels");
}

#[test]
fn no_terminal_escape_in_a_table_reaches_a_message() {
    let file = with("archer", r"\u001b[2J\u202e").replace("melee_arc", "\u{9b}31m\u{7f}");
    let [error] = &Table::parse(file.as_bytes()).diagnostics[..] else { panic!("not one error") };
    let shown = format!("{error} {}", error.excerpt.text);
    assert!(shown.is_ascii() && !shown.contains(char::is_control), "{shown:?}");
    assert!(shown.contains(r"\u001b[2J\u202e") && shown.contains(r"\u009b31m"), "{shown}");
}
