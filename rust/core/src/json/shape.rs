//! The part of JSON Schema that our types produce, in a form that is quick to walk.

use std::collections::HashMap;

use jsonc_parser::ast::{Object as ObjectNode, ObjectProp};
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
    Record(Vec<Field>),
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
        let alternatives =
            || ["oneOf", "anyOf", "allOf"].into_iter().flat_map(|k| list(&schema[k]));
        let names = |schema: &Value| {
            let values = list(&schema["enum"]).iter().chain([&schema["const"]]);
            values.filter_map(Value::as_str).map(String::from).collect::<Vec<_>>()
        };
        let choices: Vec<_> = alternatives().chain([schema]).flat_map(names).collect();
        if !choices.is_empty() {
            return Self::Choice(choices);
        }
        let count = |key: &str, default| schema[key].as_u64().map_or(default, |n| n as usize);
        match types(schema).find(|name| *name != "null") {
            Some("boolean") => Self::Flag,
            Some(name @ ("number" | "integer")) => Self::Number {
                min: schema["minimum"].as_f64().unwrap_or(-MAX_NUMBER),
                max: schema["maximum"].as_f64().unwrap_or(MAX_NUMBER),
                whole: name == "integer",
            },
            Some("string") if schema["format"] == "color" => Self::Color,
            Some("string") => Self::Text,
            Some("array") => Self::List {
                item: Box::new(Self::of(schema["items"].get(0).unwrap_or(&schema["items"]))),
                min: count("minItems", 0),
                max: count("maxItems", usize::MAX),
            },
            Some(_) if schema["properties"].is_object() => Self::Record(fields(schema)),
            Some(_) => Self::Map {
                value: Box::new(Self::of(&schema["additionalProperties"])),
                max: count("maxProperties", usize::MAX),
            },
            None => alternatives().next().map_or(Self::Any, Self::of),
        }
    }

    /// The field that a file means by `key`.
    pub fn field(&self, key: &str) -> Option<&Field> {
        let Self::Record(fields) = self else { return None };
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
        match (self, step) {
            (Self::List { item, .. }, Step::Index(_)) => item,
            (Self::Map { value, .. }, Step::Key(_)) => value,
            (_, Step::Key(key)) => self.field(key).map_or(&Self::Any, |field| &field.shape),
            _ => &Self::Any,
        }
    }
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

fn types(schema: &Value) -> impl Iterator<Item = &str> {
    list(&schema["type"]).iter().chain([&schema["type"]]).filter_map(Value::as_str)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
