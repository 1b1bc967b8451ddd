//! No top-level module of a crate uses itself by way of others, so each can be read by those below it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// For each top-level module, the others that it names.
type Uses = BTreeMap<String, BTreeSet<String>>;

#[test]
fn the_core_has_no_circle() {
    let uses = uses_of("src");
    assert!(uses["patrol"].contains("difficulty"), "the sources were not understood: {uses:?}");
    assert_eq!(circle(&uses), None);
}

#[test]
fn the_godot_crate_has_no_circle() {
    let uses = uses_of("../godot/src");
    assert!(uses["nodes"].contains("sim"), "the sources were not understood: {uses:?}");
    assert_eq!(circle(&uses), None);
}

#[test]
fn a_circle_is_found_through_every_form_of_path() {
    let sources = [
        ("a", "use crate::{d, b::{One, Two}};"),
        ("b", "fn f() { crate::c::g() } // crate::a"),
        ("c", "use crate::{\n    d::Three,\n    a,\n};"),
        ("d", ""),
    ];
    let uses = sources.map(|(name, text)| (name.to_owned(), names_after("crate::", text)));
    assert_eq!(circle(&uses.into()).as_deref(), Some("a -> b -> c -> a"));
}

fn uses_of(folder: &str) -> Uses {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let mut uses = Uses::new();
    for entry in fs::read_dir(&root).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let mut names = names_after("crate::", &text_of(&path));
        // In a module's own file, `super` is the crate.
        let own_file = if path.is_dir() { path.join("mod.rs") } else { path };
        names.extend(names_after("super::", &fs::read_to_string(own_file).unwrap_or_default()));
        let modules = names.into_iter().map(|name| exporter(&lib, &name).unwrap_or(name));
        uses.entry(module.clone()).or_default().extend(modules.filter(|name| *name != module));
    }
    uses
}

fn text_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_of(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => {
            fs::read_to_string(path).unwrap()
        }
        Err(_) => String::new(),
    }
}

/// The module from which `lib` exports the item `name`.
fn exporter(lib: &str, name: &str) -> Option<String> {
    let mut exports =
        lib.lines().filter_map(|line| line.strip_prefix("pub use ")?.split_once("::"));
    let (module, _) = exports.find(|(_, items)| items.split(ends_name).any(|item| item == name))?;
    Some(module.to_owned())
}

/// The first name of each path that starts with `prefix`, outside comments.
fn names_after(prefix: &str, text: &str) -> BTreeSet<String> {
    let code: Vec<_> = text.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.join(" ");
    let first_name = |path: &str| path.trim_start().split(ends_name).next().map(str::to_owned);
    code.split(prefix).skip(1).flat_map(branches).filter_map(first_name).collect()
}

/// The paths of `{a, b::{c, d}}`, each with what follows it. Any other text is one path.
fn branches(text: &str) -> Vec<&str> {
    let Some(list) = text.strip_prefix('{') else { return vec![text] };
    let (mut paths, mut depth) = (vec![list], 0);
    for (index, character) in list.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => paths.push(&list[index + 1..]),
            _ => {}
        }
    }
    paths
}

fn ends_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

fn circle(uses: &Uses) -> Option<String> {
    uses.keys().find_map(|module| circle_from(uses, &[module]))
}

fn circle_from(uses: &Uses, path: &[&str]) -> Option<String> {
    uses.get(*path.last()?)?.iter().find_map(|next| {
        let longer = [path, &[next]].concat();
        match path.iter().position(|module| module == next) {
            Some(start) => Some(longer[start..].join(" -> ")),
            None => circle_from(uses, &longer),
        }
    })
}
