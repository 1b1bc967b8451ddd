//! Filling in what a value leaves out: from `defaults`, from a built-in one, or by `extends`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::words::{folded, pick_one, quoted};
use super::{Findings, Object, Path};

const EXTENDS: &str = "extends";

/// `over` on top of `base`. Objects merge key by key; a list or any other value replaces.
pub fn merged(base: &Object, over: &Object) -> Object {
    let mut result = base.clone();
    for (key, value) in over {
        let value = match (base.get(key), value) {
            (Some(Value::Object(base)), Value::Object(over)) => merged(base, over).into(),
            _ => value.clone(),
        };
        result.insert(key.clone(), value);
    }
    result
}

/// Removes the object at `key`, or gives an empty one.
pub fn take(object: &mut Object, key: &str) -> Object {
    match object.swap_remove(key) {
        Some(Value::Object(inner)) => inner,
        _ => Object::new(),
    }
}

/// Removes the list at `key` from the object at `path`, and gives each row that is an object.
pub fn take_rows(object: &mut Object, path: &Path, key: &str) -> Vec<(Path, Object)> {
    let Some(Value::Array(rows)) = object.swap_remove(key) else { return Vec::new() };
    let path = path.key(key);
    let row = |(index, row)| match row {
        Value::Object(row) => Some((path.index(index), row)),
        _ => None,
    };
    rows.into_iter().enumerate().filter_map(row).collect()
}

/// The members of `section` that are objects.
pub fn objects(section: Object) -> impl Iterator<Item = (String, Object)> {
    section.into_iter().filter_map(|(name, value)| match value {
        Value::Object(object) => Some((name, object)),
        _ => None,
    })
}

/// A set of names that other values refer to, in any spelling that fits only one of them.
pub struct Names {
    exact: BTreeSet<String>,
    /// `None` where several names fold alike.
    by_folded: HashMap<String, Option<String>>,
}

impl Names {
    /// The set of these names.
    pub fn new<'n>(names: impl IntoIterator<Item = &'n String>) -> Self {
        let exact: BTreeSet<_> = names.into_iter().cloned().collect();
        let mut by_folded = HashMap::new();
        for name in &exact {
            by_folded
                .entry(folded(name))
                .and_modify(|one| *one = None)
                .or_insert(Some(name.clone()));
        }
        Self { exact, by_folded }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.exact.is_empty()
    }

    /// The name that `written`, at `path`, refers to.
    pub fn find(&self, written: &str, path: &Path, findings: &mut Findings) -> Option<String> {
        if self.exact.contains(written) {
            return Some(written.into());
        }
        let name = self.by_folded.get(&folded(written))?.clone()?;
        let message = "a strict JSON reader would not know this spelling";
        findings.advice(path, message, format!("write {}", quoted(&name)));
        Some(name)
    }

    /// The fix for a name that [`find`](Self::find) did not know.
    pub fn fix(&self, written: &str) -> String {
        match self.by_folded.get(&folded(written)) {
            Some(None) => {
                "several names differ from it only in case or `_`: spell one exactly".into()
            }
            _ => pick_one(written, self.exact.iter().map(String::as_str)),
        }
    }
}

/// The `built_in` values and a file's `own`, which are at `section`, each with all it inherits.
///
/// An own value starts from the one that it `extends`, or else from the built-in one of its name.
/// One whose `extends` is unknown, or goes round in a circle, is an error and inherits nothing.
/// The keys `not_passed_on` never go along an `extends`.
pub fn inherit(
    built_in: &Object,
    own: Object,
    not_passed_on: &[&str],
    section: &Path,
    findings: &mut Findings,
) -> BTreeMap<String, Object> {
    let mut pending: BTreeMap<_, _> = objects(built_in.clone()).collect();
    let built_in_names = Names::new(built_in.keys());
    for (name, mut object) in objects(own) {
        let known = built_in_names.find(&name, &section.key(&name), findings);
        let name = known.unwrap_or(name);
        if let Some(base) = pending.get(&name) {
            let parent = object.get(EXTENDS).and_then(Value::as_str);
            if parent.is_none_or(|parent| folded(parent) == folded(&name)) {
                object.shift_remove(EXTENDS);
                object = merged(base, &object);
            }
        }
        pending.insert(name, object);
    }

    let parents = parents(&mut pending, section, findings);
    let mut done = BTreeMap::<_, Object>::new();
    while let Some(first) = pending.keys().next().cloned() {
        // Up to an ancestor that is done, then down again: a long chain needs no deep recursion.
        let mut chain = Vec::new();
        let mut in_chain = HashSet::new();
        let mut next = Some(&first);
        while let Some((name, object)) = next.and_then(|name| pending.remove_entry(name)) {
            next = parents.get(&name);
            in_chain.insert(name.clone());
            chain.push((name, object));
        }
        if let (Some(parent), Some((name, _))) = (next, chain.last())
            && in_chain.contains(parent)
        {
            let message = format!("{} extends itself, by way of {}", quoted(name), quoted(parent));
            findings.error(&section.key(name).key(EXTENDS), message, "remove one `extends`");
        }
        for (name, object) in chain.into_iter().rev() {
            let base = parents.get(&name).and_then(|parent| done.get(parent));
            let inherited = base.into_iter().flatten();
            let inherited = inherited.filter(|(key, _)| !not_passed_on.contains(&key.as_str()));
            let inherited = inherited.map(|(key, value)| (key.clone(), value.clone())).collect();
            let object = merged(&inherited, &object);
            done.insert(name, object);
        }
    }
    done
}

/// Whom each of `all` extends.
fn parents(
    all: &mut BTreeMap<String, Object>,
    section: &Path,
    findings: &mut Findings,
) -> HashMap<String, String> {
    let names = Names::new(all.keys());
    let mut parents = HashMap::new();
    for (name, object) in all {
        let Some(Value::String(written)) = object.get_mut(EXTENDS) else { continue };
        let path = section.key(name).key(EXTENDS);
        match names.find(written, &path, findings) {
            Some(parent) => {
                written.clone_from(&parent);
                parents.insert(name.clone(), parent);
            }
            None => {
                let message = format!("there is no {} to extend", quoted(written));
                findings.error(&path, message, names.fix(written));
            }
        }
    }
    parents
}
