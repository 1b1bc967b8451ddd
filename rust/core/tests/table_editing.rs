//! Editing a table's text in place.

use std::fs;

use enemy_attacks_core::json::{Document, EditError, Path, Step, write_atomically};
use enemy_attacks_core::table::Table;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const FILE: &str = r#"// Tuned on Tuesday.
{
  "Enemies": {
    "wolf": {
      "fsm": {},
      "attacks": [
        {
          "id": "bite", // the quick one
          "Windup-Frac": 0.50,
          "hit_reach": "2.0" /* m */
        },
        { "id": "leap", "windup_clips": ["a", "b"], },
      ],
      "mine": null
    }
  }
}
"#;

fn open(text: impl AsRef<[u8]>) -> Document {
    Document::parse(text.as_ref(), Table::format()).unwrap()
}

fn wolf(path: &str) -> Path {
    Path::parse(&format!("enemies.wolf.{path}")).unwrap()
}

/// Checks that `edit` turns `old` into `new`, and changes no other byte, with either line end.
#[track_caller]
fn check(edit: impl Fn(&mut Document) -> Result<(), EditError>, old: &str, new: &str) {
    assert!(FILE.contains(old));
    for newline in ["\n", "\r\n"] {
        let mut document = open(FILE.replace('\n', newline));
        edit(&mut document).unwrap();
        assert_eq!(document.text(), FILE.replacen(old, new, 1).replace('\n', newline));
    }
}

#[test]
fn setting_a_value_changes_only_it_however_its_key_is_spelled() {
    check(|it| it.set(&wolf("attacks[0].windup_frac"), &json!(0.25)), "0.50", "0.25");
    check(|it| it.set(&wolf("attacks[1].windup_clips[1]"), &json!("\"é")), r#""b""#, r#""\"é""#);
}

#[test]
fn setting_the_value_that_is_there_changes_nothing() {
    check(|it| it.set(&wolf("attacks[0].windup_frac"), &json!(0.5)), "", "");
    check(|it| it.set(&wolf("attacks[0].hit_reach"), &json!(2)), "", "");
}

#[test]
fn a_new_key_follows_the_manner_of_its_neighbours() {
    let new = "\"2.0\", /* m */\n          \"weight\": 3";
    check(|it| it.set(&wolf("attacks[0].weight"), &json!(3.0)), "\"2.0\" /* m */", new);
    check(|it| it.set(&wolf("attacks[1].weight"), &json!(3)), "\"b\"],", "\"b\"], \"weight\": 3,");
}

#[test]
fn objects_on_the_way_are_added() {
    let block = "{\n        \"hops\": true\n      }";
    check(|it| it.set(&wolf("fsm.hops"), &json!(true)), "{}", block);
    check(|it| it.set(&wolf("mine.hops"), &json!(true)), "null", block);
    let new = r#""b"], "status": { "name": "burn" },"#;
    check(|it| it.set(&wolf("attacks[1].status.name"), &json!("burn")), r#""b"],"#, new);
}

#[test]
fn removing_takes_the_line_and_its_comma_and_leaves_comments() {
    let line = "          \"Windup-Frac\": 0.50,\n";
    check(|it| it.remove(&wolf("attacks[0].windup_frac")), line, "");
    check(|it| it.remove(&wolf("attacks[0].id")), "\"id\": \"bite\", ", "");
    check(|it| it.remove(&wolf("mine")), ",\n      \"mine\": null", "");
    check(|it| it.remove(&wolf("attacks[1].windup_clips[0]")), "\"a\", ", "");
    check(|it| it.remove(&wolf("attacks[1].windup_clips[1]")), ", \"b\"", "");
    check(|it| it.remove(&wolf("attacks[7].id")), "", "");
}

#[test]
fn removing_a_duplicate_key_removes_each() {
    let mut document = open(r#"{"defaults": 1, "x": 2, "Defaults": 3}"#);
    document.remove(&Path::root().key("defaults")).unwrap();
    assert_eq!(document.text(), r#"{"x": 2}"#);
}

#[test]
fn rows_are_inserted_and_duplicated() {
    let row = json!({ "id": "new" });
    let written = "\n        {\n          \"id\": \"new\"\n        },";
    check(|it| it.insert(&wolf("attacks[0]"), &row), ": [", &format!(": [{written}"));
    check(|it| it.insert(&wolf("attacks[2]"), &row), "], },", &format!("], }},{written}"));
    let bite = &FILE[FILE.find("        {\n").unwrap()..FILE.find("        { ").unwrap()];
    check(|it| it.duplicate(&wolf("attacks[0]")), bite, &bite.repeat(2));
    let list = "\"2.0\", /* m */\n          \"windup_clips\": [\"a\"]";
    check(
        |it| it.insert(&wolf("attacks[0].windup_clips[0]"), &json!("a")),
        "\"2.0\" /* m */",
        list,
    );
}

#[test]
fn an_edit_that_cannot_be_made_changes_nothing() {
    let mut document = open(FILE);
    let (beyond, one) = (wolf("attacks[3]"), json!(1));
    let deep = (0..70).fold(json!(0), |inner, _| json!([inner]));
    assert_eq!(document.set(&beyond, &one), Err(EditError::NotInList(beyond.clone())));
    assert_eq!(document.insert(&beyond, &one), Err(EditError::NotInList(beyond.clone())));
    assert_eq!(document.duplicate(&beyond), Err(EditError::NotInList(beyond.clone())));
    let in_a_list = document.set(&wolf("attacks.id"), &one);
    assert_eq!(in_a_list, Err(EditError::NotAnObject(wolf("attacks"))));
    assert_eq!(document.set(&wolf("notes"), &deep), Err(EditError::Unreadable));
    assert_eq!(document.set(&Path::root(), &one), Err(EditError::Unreadable));
    assert_eq!(document.text(), FILE);
}

#[test]
fn the_encoding_is_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let mut document = open(encode(FILE));
        assert_eq!(document.to_bytes(), encode(FILE));
        document.set(&wolf("attacks[0].id"), &json!("噛む🐺")).unwrap();
        assert_eq!(document.to_bytes(), encode(&FILE.replace("bite", "噛む🐺")));
    }
}

#[test]
fn a_file_that_is_not_understood_is_not_opened() {
    for text in ["{ \"enemies\": ", "{ \"schema_version\": 2 }", ""] {
        assert!(Document::parse(text.as_bytes(), Table::format()).is_err(), "{text}");
    }
}

#[test]
fn an_atomic_write_leaves_one_file_and_spares_a_read_only_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.json");
    write_atomically(&path, b"old").unwrap();
    write_atomically(&path, b"new").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write_atomically(&path, b"newer").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_atomic_write_keeps_links_and_permissions_and_spares_open_readers() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("table.json"), folder.path().join("link.json"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&path, &link).unwrap();
    let reader = fs::File::open(&path).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
}

/// The path and JSON pointer of everything in `value`.
fn places(value: &Value, path: Path, pointer: String) -> Vec<(Path, String)> {
    let inside: Vec<_> = match value {
        Value::Object(it) => it.iter().map(|(key, it)| (path.key(key), key.clone(), it)).collect(),
        Value::Array(it) => {
            it.iter().enumerate().map(|(at, it)| (path.index(at), at.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    let deeper = inside
        .into_iter()
        .flat_map(|(path, step, value)| places(value, path, format!("{pointer}/{step}")));
    deeper.chain([(path, pointer.clone())]).collect()
}

/// Makes the same edit of the value at `path` in `document` and in the plain `model` of it.
fn edit_both(document: &mut Document, model: &mut Value, place: &(Path, String), choice: usize) {
    let (path, pointer) = place;
    let new = [json!(7), json!({ "k": [1, { "m": {} }] }), json!([])][choice % 3].clone();
    let parent = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
    let result = match (choice / 3, path.steps().last(), model.pointer_mut(parent).unwrap()) {
        (0, Some(Step::Key(key)), Value::Object(object)) => {
            object.shift_remove(key);
            document.remove(path)
        }
        (0, Some(&Step::Index(at)), Value::Array(list)) => {
            list.remove(at);
            document.remove(path)
        }
        (1, Some(&Step::Index(at)), Value::Array(list)) => {
            list.insert(at, list[at].clone());
            document.duplicate(path)
        }
        (2, Some(&Step::Index(at)), Value::Array(list)) => {
            list.insert(at, new.clone());
            document.insert(path, &new)
        }
        _ => match model.pointer_mut(pointer).unwrap() {
            Value::Array(list) => {
                list.push(new.clone());
                document.insert(&path.index(list.len() - 1), &new)
            }
            Value::Object(object) => {
                let key = format!("new{}", document.text().len());
                object.insert(key.clone(), new.clone());
                document.set(&path.key(&key), &new)
            }
            scalar => {
                *scalar = new.clone();
                document.set(path, &new)
            }
        },
    };
    result.unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 2000, ..Default::default() })]

    #[test]
    fn edits_do_what_they_say_in_any_layout(
        gaps in prop::collection::vec(
            prop::sample::select(&["", "", " ", "\n  ", "\r\n\t", " // c,\n", " // c\r\n", "/* ] */", "/*\n*/"][..]),
            34,
        ),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize), 1..5),
    ) {
        let tokens = r#"{ "a" : [ 1 , { } , [ ] , ] , "b" : { "c" : null , "d" : [ 2 ] } , "e" : "x" }"#;
        let text: String = tokens.split(' ').zip(gaps.iter().cycle()).flat_map(|(a, b)| [a, b]).collect();
        let mut document = open(&text);
        let mut model = document.get(&Path::root()).unwrap();
        for (place, choice) in edits {
            let places = places(&model, Path::root(), String::new());
            edit_both(&mut document, &mut model, place.get(&places), choice);
            prop_assert_eq!(document.get(&Path::root()).unwrap().to_string(), model.to_string());
        }
        let comments = |text: &str| text.matches('/').count();
        prop_assert!(comments(document.text()) >= comments(&text));
    }
}
