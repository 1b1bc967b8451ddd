//! What holds of reading any bytes as a table. The property tests and the fuzzer both ask it.

use enemy_attacks_core::json::{Diagnostic, Document, EditError, Path};
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::{Kind, Roster, Table};

fn check_diagnostics(diagnostics: &[Diagnostic]) {
    assert!(diagnostics.is_sorted_by_key(|it| (it.line, it.column)));
    for it in diagnostics {
        assert!(it.line > 0 && !it.fix.is_empty(), "{it}");
        assert!(it.excerpt.text.get(it.excerpt.span.clone()).is_some(), "{it}");
        assert!(!format!("{it}{}", it.excerpt.text).contains(char::is_control), "{it:?}");
        assert_eq!(Path::parse(&it.path.to_string()).as_ref(), Some(&it.path));
    }
}

pub fn check_reading(bytes: &[u8]) {
    let (in_game, validated) = (Table::parse(bytes), Table::validate(bytes, &Roster::default()));
    assert_eq!(in_game.value, validated.value);
    assert!(in_game.value.is_some() || in_game.has_errors());
    assert!(in_game.diagnostics.iter().all(|it| validated.diagnostics.contains(it)));
    check_diagnostics(&validated.diagnostics);
    for entry in in_game.value.iter().flat_map(|table| table.enemies.values()) {
        assert!(entry.fsm.loaf_duration_min <= entry.fsm.loaf_duration_max);
        for attack in &entry.attacks {
            assert!(0.0 <= attack.min_range && attack.min_range <= attack.max_range);
            assert!(attack.kind == Kind::Charge || attack.windup_frac <= attack.damage_end_frac);
        }
    }

    let logics = Logics::validate(bytes);
    assert_eq!(Logics::parse(bytes).value, logics.value);
    assert!(logics.value.is_some() || logics.has_errors());
    check_diagnostics(&logics.diagnostics);

    if let Ok(mut document) = Document::parse(bytes, Table::format()) {
        assert_eq!(document.to_bytes(), bytes);
        let path = Path::root().key("defaults").key("fsm").key("hops");
        match document.set(&path, &true.into()) {
            Ok(()) => {
                assert!(
                    Table::parse(&document.to_bytes()).value.is_none_or(|it| it.default_fsm.hops)
                );
                assert_eq!((document.remove(&path), document.get(&path)), (Ok(()), None));
            }
            Err(error) => assert!(matches!(error, EditError::NotAnObject(_)), "{error}"),
        }
    }
}
