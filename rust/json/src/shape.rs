//! The part of JSON Schema that Rust types produce, in a form that is quick to walk.

mod union;

use std::collections::HashMap;

use jsonc_parser::ast::{Object as ObjectNode, ObjectProp, Value as Node};
use serde_json::Value;

use super::words::alike;
use super::{MAX_NUMBER, Step};

/// Marks, in a schema, a field that only tools read. The game says nothing of its faults.
const TOOLS_ONLY: &str = "x-tools-only";

/// What a value may be.
#[derive(Debug)]
pub enum Shape {
    Any,
    Flag,
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    Text,
    Color,
    Choice(Vec<String>),
    List {
        item: Box<Shape>,
        min: usize,
        max: usize,
    },
    /// An object whose keys are names that the user chose.
    Map {
        value: Box<Shape>,
        max: usize,
    },
    Record(Record),
    /// Any of two or more shapes, of which at most one is a record and one a choice.
    Either(Vec<Shape>),
}

#[derive(Debug, Default)]
pub struct Record {
    pub fields: Vec<Field>,
    /// Groups of keys, such as the variants of an enum. Exactly one of each group must be given.
    pub one_of: Vec<Vec<String>>,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub shape: Shape,
    pub nullable: bool,
    pub required: bool,
    pub tools_only: bool,
}

impl Shape {
    /// `schema` must have its subschemas inline.
    pub fn of(schema: &Value) -> Self {
        let own = union::of(own_shapes(schema));
        let unions = ["oneOf", "anyOf"].map(|key| {
            let alternatives = list(&schema[key]).iter().filter(|it| it["type"] != "null");
            union::of(alternatives.map(Self::of).collect())
        });
        let parts = unions.into_iter().chain(list(&schema["allOf"]).iter().map(Self::of));
        parts.fold(own, Self::and)
    }

    /// What fits both. Only records add up: of any other two, the one that says more stands.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Record(mut record), Self::Record(more)) => {
                record.fields.extend(more.fields);
                record.one_of.extend(more.one_of);
                Self::Record(record)
            }
            (shape, Self::Any) | (shape @ Self::Record(_), _) | (_, shape) => shape,
        }
    }

    /// The shapes that a union holds, or else this one.
    pub fn alternatives(&self) -> &[Self] {
        match self {
            Self::Either(shapes) => shapes,
            _ => std::slice::from_ref(self),
        }
    }

    /// The alternative for an object or a list, if `node` is one and there is such.
    pub fn block_for(&self, node: &Node) -> Option<&Self> {
        match node {
            Node::Object(_) => self.as_object(),
            Node::Array(_) => self.as_list(),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<&Self> {
        self.alternatives().iter().find(|it| matches!(it, Self::Record(_) | Self::Map { .. }))
    }

    pub fn as_list(&self) -> Option<&Self> {
        self.alternatives().iter().find(|it| matches!(it, Self::List { .. }))
    }

    /// The field that a file means by `key`.
    pub fn field(&self, key: &str) -> Option<&Field> {
        let Self::Record(Record { fields, .. }) = self.as_object()? else { return None };
        let exact = fields.iter().find(|field| field.name == key);
        exact.or_else(|| fields.iter().find(|field| alike(&field.name, key)))
    }

    /// The standard spelling of `key` in an object of this shape.
    pub fn spelling<'a>(&'a self, key: &'a str) -> &'a str {
        self.field(key).map_or(key, |field| &field.name)
    }

    /// The members of `object` by their standard spelling. Of two with one key, the later counts.
    pub fn members<'a, 't>(
        &'a self,
        object: &'a ObjectNode<'t>,
    ) -> HashMap<&'a str, &'a ObjectProp<'t>> {
        let members = object.properties.iter();
        members.map(|member| (self.spelling(member.name.as_str()), member)).collect()
    }

    /// The shape of what lies one `step` inside.
    pub fn inside(&self, step: &Step) -> &Self {
        match (step, self.as_object(), self.as_list()) {
            (Step::Index(_), _, Some(Self::List { item, .. })) => item,
            (Step::Key(_), Some(Self::Map { value, .. }), _) => value,
            (Step::Key(key), ..) => self.field(key).map_or(&Self::Any, |field| &field.shape),
            _ => &Self::Any,
        }
    }
}

/// One shape for each type that `schema` itself names, but for `null`.
fn own_shapes(schema: &Value) -> Vec<Shape> {
    let values = list(&schema["enum"]).iter().chain([&schema["const"]]);
    let names: Vec<_> = values.filter_map(Value::as_str).map(String::from).collect();
    if !names.is_empty() {
        return vec![Shape::Choice(names)];
    }
    let count = |key: &str, default| schema[key].as_u64().map_or(default, |n| n as usize);
    let shape = |name| match name {
        "boolean" => Shape::Flag,
        "number" | "integer" => Shape::Number {
            min: schema["minimum"].as_f64().unwrap_or(-MAX_NUMBER),
            max: schema["maximum"].as_f64().unwrap_or(MAX_NUMBER),
            whole: name == "integer",
        },
        "string" if schema["format"] == "color" => Shape::Color,
        "string" => Shape::Text,
        "array" => Shape::List {
            item: Box::new(match &schema["items"] {
                Value::Array(tuple) => union::of(tuple.iter().map(Shape::of).collect()),
                item => Shape::of(item),
            }),
            min: count("minItems", 0),
            max: count("maxItems", usize::MAX),
        },
        _ if schema["properties"].is_object() => {
            Shape::Record(Record { fields: fields(schema), one_of: Vec::new() })
        }
        _ => Shape::Map {
            value: Box::new(Shape::of(&schema["additionalProperties"])),
            max: count("maxProperties", usize::MAX),
        },
    };
    types(schema).filter(|name| *name != "null").map(shape).collect()
}

fn fields(schema: &Value) -> Vec<Field> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let field = |(name, property): (&String, &Value)| Field {
        name: name.clone(),
        shape: Shape::of(property),
        nullable: list(&property["anyOf"])
            .iter()
            .chain([property])
            .flat_map(types)
            .any(|t| t == "null"),
        required: list(&schema["required"]).iter().any(|required| required == name),
        tools_only: property[TOOLS_ONLY] == true,
    };
    properties.map(field).collect()
}

pub fn types(schema: &Value) -> impl Iterator<Item = &str> {
    list(&schema["type"]).iter().chain([&schema["type"]]).filter_map(Value::as_str)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
