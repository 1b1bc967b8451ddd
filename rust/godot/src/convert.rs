//! Between the core's values and Godot's.

use glam::{DVec2, DVec3};
use godot::prelude::*;
use serde::Serialize;
use serde_json::Value;

pub fn to_core(vector: Vector3) -> DVec3 {
    DVec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub fn to_godot(vector: DVec3) -> Vector3 {
    Vector3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

/// A basis's scale without the rounding that its turn has left in it. A body must measure the same
/// whichever way it faces, or a loaded fight would part from the one that was saved.
pub fn scale_of(basis: Basis) -> Vector3 {
    (basis.get_scale().abs() * 1e4).round() / 1e4
}

pub fn to_core_2d(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub fn to_godot_2d(vector: DVec2) -> Vector2 {
    Vector2::new(vector.x as f32, vector.y as f32)
}

/// An int or a float.
pub fn to_number(value: &Variant) -> Option<f64> {
    match value.get_type() {
        VariantType::INT => Some(value.to::<i64>() as f64),
        VariantType::FLOAT => Some(value.to()),
        _ => None,
    }
}

/// Any value as text, and "" for null.
pub fn to_text(value: &Variant) -> String {
    if value.is_nil() { String::new() } else { value.stringify().to_string() }
}

/// A struct as the table would spell it. Optional fields that are not set are left out.
pub fn to_dictionary(value: &impl Serialize) -> VarDictionary {
    serde_json::to_value(value)
        .ok()
        .and_then(|value| from_json(&value).try_to().ok())
        .unwrap_or_default()
}

fn from_json(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(from_json).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
                dictionary.set(key.as_str(), &from_json(value));
            }
            dictionary.to_variant()
        }
    }
}
