//! From sound values to Rust types, without the list items that are at fault.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::shape::{Record, Shape};
use super::words::{listed, quoted};
use super::{Findings, Object, Path};

impl Findings<'_> {
    /// The finished `object` of `path` as its type, or an error for each required key it lacks.
    ///
    /// At any depth, a list item with an error in it is left out, and so is a member of a map that
    /// lacks a required key. Such an error no longer counts against what holds the item.
    pub fn typed<T: DeserializeOwned>(&mut self, path: &Path, object: Object) -> Option<T> {
        let mut value = Value::Object(object);
        if !self.has_any_error(path)
            && let Ok(typed) = T::deserialize(&value)
        {
            return Some(typed);
        }
        let is_complete = self.prune(path, self.shape_at(path), &mut value);
        T::deserialize(&value)
            .inspect_err(|error| {
                if is_complete && !self.has_error(path) {
                    self.error(path, error.to_string(), "compare it with the reference");
                }
            })
            .ok()
    }

    /// Takes the faulty items out of `value`, and tells whether it has all that it requires.
    fn prune(&mut self, path: &Path, shape: &Shape, value: &mut Value) -> bool {
        match (value, shape.as_object(), shape.as_list()) {
            (Value::Object(object), Some(Shape::Record(record)), _) => {
                self.prune_record(path, record, object)
            }
            (Value::Object(members), Some(Shape::Map { value: shape, .. }), _) => {
                members.retain(|name, member| {
                    let path = path.key(name);
                    self.prune(&path, shape, member) || self.leave_out(&path)
                });
                true
            }
            (Value::Array(items), _, Some(Shape::List { item: shape, .. }))
                if !matches!(**shape, Shape::Any) =>
            {
                let mut paths = (0..).map(|index| path.index(index));
                items.retain_mut(|item| {
                    let path = paths.next().unwrap_or_default();
                    let is_complete = !item.is_null() && self.prune(&path, shape, item);
                    // If the caller has dropped this row, another has moved up into its place.
                    let is_sound = !self.has_error(&path) || self.was_dropped_by_caller(&path);
                    (is_complete && is_sound) || self.leave_out(&path)
                });
                true
            }
            _ => true,
        }
    }

    fn prune_record(&mut self, path: &Path, record: &Record, object: &mut Object) -> bool {
        let mut is_complete = true;
        for field in &record.fields {
            match object.get_mut(&field.name) {
                Some(value) => {
                    is_complete &= self.prune(&path.key(&field.name), &field.shape, value);
                }
                None if field.required => {
                    is_complete = false;
                    let path = path.key(&field.name);
                    if !self.has_error(&path) {
                        self.error(&path, format!("{} is missing", quoted(&field.name)), "add it");
                    }
                }
                None => {}
            }
        }
        for keys in &record.one_of {
            if !keys.iter().any(|key| object.contains_key(key)) {
                is_complete = false;
                if !self.has_error(path) {
                    let fix = format!("add one of {}", listed(keys.iter().map(String::as_str)));
                    self.error(path, "a key is missing", fix);
                }
            }
        }
        is_complete
    }
}
