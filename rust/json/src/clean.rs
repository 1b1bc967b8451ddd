//! From a syntax tree to plain JSON in standard spelling that holds only sound values.

use std::collections::HashSet;
use std::ops::Range;

use jsonc_parser::ast::{Array as ArrayNode, Object as ObjectNode, ObjectProp, Value as Node};
use serde_json::Value;

use super::findings::{Findings, Level};
use super::scalar::{self, Misfit};
use super::shape::{Field, Record, Shape};
use super::syntax::span;
use super::words::{nearest, quoted};
use super::{MAX_TEXT, Object, Path, Step};

/// A faulty or `null` value is left out. A faulty item of a list becomes `null`, so that the other
/// items keep their places.
pub fn clean(root: &Node, shape: &Shape, findings: &mut Findings) -> Object {
    match (Cleaner { findings, path: Path::root(), in_game: true }).value(root, shape) {
        Some(Value::Object(object)) => object,
        _ => Object::new(),
    }
}

struct Cleaner<'f, 's> {
    findings: &'f mut Findings<'s>,
    path: Path,
    /// Whether the game reads the value at `path`.
    in_game: bool,
}

impl Cleaner<'_, '_> {
    fn value(&mut self, node: &Node, shape: &Shape) -> Option<Value> {
        match (node, shape.block_for(node).unwrap_or(shape)) {
            (_, Shape::Any) => Some(scalar::as_written(node)),
            (Node::Object(members), Shape::Record(record)) => {
                let object = self.object(members, shape);
                record.one_of.iter().for_each(|keys| self.at_most_one(keys, &object));
                Some(object.into())
            }
            (Node::Object(object), &Shape::Map { max, .. }) => {
                self.count(node, object.properties.len(), 0, max)?;
                Some(self.object(object, shape).into())
            }
            (Node::Array(array), Shape::List { item, min, max }) => {
                self.count(node, array.elements.len(), *min, *max)?;
                let items = self.list(array, item);
                // A pair that lacks a half means nothing.
                let may_have_gaps = min < max || matches!(**item, Shape::Any);
                (may_have_gaps || !items.contains(&Value::Null)).then_some(items.into())
            }
            (Node::StringLit(text), _) if self.in_game && text.value.len() > MAX_TEXT => {
                self.too_long(span(node));
                None
            }
            _ => self.scalar(node, shape),
        }
    }

    fn scalar(&mut self, node: &Node, shape: &Shape) -> Option<Value> {
        match scalar::read(node, shape) {
            Ok(reading) => {
                if let Some(oddity) = reading.oddity {
                    let fix = format!("write {}", reading.value);
                    self.report(Level::Advice, span(node), oddity.into(), fix);
                }
                Some(reading.value)
            }
            Err(Misfit { message, fix }) => {
                self.report(Level::Error, span(node), message, fix);
                None
            }
        }
    }

    fn list(&mut self, array: &ArrayNode, item: &Shape) -> Vec<Value> {
        let mut values = Vec::with_capacity(array.elements.len());
        for (index, element) in array.elements.iter().enumerate() {
            self.path.push(Step::Index(index));
            values.push(self.value(element, item).unwrap_or_default());
            self.path.pop();
        }
        values
    }

    fn at_most_one(&mut self, keys: &[String], object: &Object) {
        let mut given = object.keys().filter(|key| keys.contains(key));
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            let message = format!("{} cannot stand beside {}", quoted(second), quoted(first));
            self.findings.error(&self.path.key(second), message, "give each an object of its own");
        }
    }

    fn object(&mut self, node: &ObjectNode, shape: &Shape) -> Object {
        let counted = shape.members(node);
        let mut object = Object::with_capacity(counted.len());
        let mut seen = HashSet::new();
        for member in &node.properties {
            let key = shape.spelling(member.name.as_str());
            if key.len() > MAX_TEXT {
                self.too_long(span(&member.name));
                continue;
            }
            self.path.push(Step::Key(key.into()));
            if !seen.insert(key) {
                let message = format!("duplicate key {}: only the last one counts", quoted(key));
                self.report(Level::Warning, span(&member.name), message, "keep one of them".into());
            }
            if std::ptr::eq(counted[key], member)
                && let Some(value) = self.member(member, shape)
            {
                object.insert(key.into(), value);
            }
            self.path.pop();
        }
        object
    }

    fn member(&mut self, member: &ObjectProp, parent: &Shape) -> Option<Value> {
        let key = member.name.as_str();
        match (parent.as_object(), parent.field(key)) {
            (_, Some(field)) => self.field(member, field),
            (Some(Shape::Record(Record { fields, .. })), None) => {
                let fix = match nearest(key, fields.iter().map(|field| field.name.as_str())) {
                    Some(name) => format!("did you mean {}?", quoted(name)),
                    None => "remove it, unless another tool reads it".into(),
                };
                let message = format!("unknown key {} is ignored", quoted(key));
                self.report(Level::Warning, span(&member.name), message, fix);
                None
            }
            _ if matches!(member.value, Node::NullKeyword(_)) => self.null(member),
            _ => self.value(&member.value, parent.inside(&Step::Key(String::new()))),
        }
    }

    fn field(&mut self, member: &ObjectProp, field: &Field) -> Option<Value> {
        if member.name.as_str() != field.name {
            let message = "a strict JSON reader would take this for another key".into();
            let fix = format!("write {}", quoted(&field.name));
            self.report(Level::Advice, span(&member.name), message, fix);
        }
        match &member.value {
            Node::NullKeyword(_) if field.nullable => None,
            Node::NullKeyword(_) => self.null(member),
            Node::StringLit(text) if field.nullable && text.value.is_empty() => None,
            node => {
                let in_game = self.in_game;
                self.in_game &= !field.tools_only;
                let value = self.value(node, &field.shape);
                self.in_game = in_game;
                value
            }
        }
    }

    fn null(&mut self, member: &ObjectProp) -> Option<Value> {
        let message = "null counts as left out, which a strict JSON reader would not assume";
        self.report(Level::Advice, span(&member.value), message.into(), "remove the key".into());
        None
    }

    fn count(&mut self, node: &Node, count: usize, min: usize, max: usize) -> Option<()> {
        let fix = match count {
            _ if (min..=max).contains(&count) => return Some(()),
            _ if min == max => format!("give exactly {min}"),
            _ if count < min => format!("give at least {min}"),
            _ => format!("give at most {max}"),
        };
        self.report(Level::Error, span(node), format!("wrong number of values: {count}"), fix);
        None
    }

    fn too_long(&mut self, span: Range<usize>) {
        let message = format!("this text is longer than {MAX_TEXT} bytes");
        self.report(Level::Error, span, message, "shorten it".into());
    }

    fn report(&mut self, level: Level, span: Range<usize>, message: String, fix: String) {
        if self.in_game || self.findings.is_for_designer() {
            self.findings.add(level, &self.path, Some(span), message, fix);
        }
    }
}
