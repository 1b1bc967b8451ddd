//! Reading one number, flag, text, colour or choice.

use jsonc_parser::ast::Value as Node;
use serde_json::Value;

use super::shape::Shape;
use super::words::{alike, narrow, pick_one, quoted, shortened};

/// A value in its standard form.
pub struct Reading {
    pub value: Value,
    /// Why a strict reader would not have come to the same value.
    pub oddity: Option<&'static str>,
}

/// Why a value cannot be used.
pub struct Misfit {
    pub message: String,
    pub fix: String,
}

pub fn read(node: &Node, shape: &Shape) -> Result<Reading, Misfit> {
    const IN_QUOTES: Option<&str> = Some("a strict JSON reader would take this for text");
    let (value, oddity) = match (node, shape) {
        (Node::BooleanLit(flag), Shape::Flag) => (flag.value.into(), None),
        (Node::StringLit(text), Shape::Flag) => {
            let flag = text.value.trim().to_lowercase().parse::<bool>();
            (flag.map_err(|_| wrong_type(node, shape))?.into(), IN_QUOTES)
        }
        (Node::NumberLit(digits), &Shape::Number { min, max, whole }) => {
            (number(digits.value, min, max, whole)?, None)
        }
        (Node::StringLit(text), &Shape::Number { min, max, whole }) => {
            let text: String = text.value.trim().chars().map(narrow).collect();
            (number(&text, min, max, whole)?, IN_QUOTES)
        }
        (Node::StringLit(text), Shape::Text) => (text.value.as_ref().into(), None),
        (Node::StringLit(text), Shape::Color) => (color(&text.value)?, None),
        (Node::StringLit(text), Shape::Choice(names)) => {
            let name = choice(&text.value, names)?;
            let respelled = name != text.value;
            (name.into(), respelled.then_some("a strict JSON reader would not know this spelling"))
        }
        (_, Shape::Either(shapes)) => return read_any(node, shapes),
        _ => return Err(wrong_type(node, shape)),
    };
    Ok(Reading { value, oddity })
}

/// The first of `shapes` that `node` fits as written, else the first that it fits at all.
fn read_any(node: &Node, shapes: &[Shape]) -> Result<Reading, Misfit> {
    let fitting = shapes.iter().filter_map(|shape| read(node, shape).ok());
    if let Some(reading) = fitting.min_by_key(|reading| reading.oddity.is_some()) {
        return Ok(reading);
    }
    let own_type = shapes.iter().find(|shape| match node {
        Node::NumberLit(_) => matches!(shape, Shape::Number { .. }),
        Node::StringLit(_) => matches!(shape, Shape::Choice(_) | Shape::Color),
        _ => false,
    });
    own_type.map_or_else(|| Err(none_of(node, shapes)), |shape| read(node, shape))
}

/// Any value, just as the file has it. A number that JSON cannot hold becomes `null`.
pub fn as_written(node: &Node) -> Value {
    match node {
        Node::NullKeyword(_) => Value::Null,
        Node::BooleanLit(flag) => flag.value.into(),
        Node::NumberLit(digits) => digits.value.parse().map_or(Value::Null, Value::Number),
        Node::StringLit(text) => text.value.as_ref().into(),
        Node::Array(array) => array.elements.iter().map(as_written).collect(),
        Node::Object(object) => {
            let members = object.properties.iter();
            members.map(|member| (member.name.as_str(), as_written(&member.value))).collect()
        }
    }
}

fn number(text: &str, min: f64, max: f64, whole: bool) -> Result<Value, Misfit> {
    let shown = || shortened(text);
    let (message, fix) = match text.parse::<f64>() {
        Err(_) if text.contains(',') && text.replace([',', '.'], "").parse::<f64>().is_ok() => (
            format!("the comma in {} could mark decimals or thousands", quoted(text)),
            "write decimals with a point, as in 1.5, and thousands with nothing, as in 1500".into(),
        ),
        Err(_) => (
            format!("expected a number, found the text {}", quoted(text)),
            "write plain digits with no unit, such as 1.5".into(),
        ),
        Ok(number) if !number.is_finite() => {
            (format!("{} is not a finite number", shown()), format!("use {min} to {max}"))
        }
        Ok(number) if number < 0.0 && min >= 0.0 => {
            (format!("{} is negative", shown()), format!("use {min} or more"))
        }
        Ok(number) if number < min => {
            (format!("{} is below the least allowed, {min}", shown()), format!("use {min} or more"))
        }
        Ok(number) if number > max => {
            (format!("{} is above the most allowed, {max}", shown()), format!("use {min} to {max}"))
        }
        Ok(number) if whole && number.fract() != 0.0 => {
            (format!("{} is not a whole number", shown()), format!("use {}", number.round()))
        }
        Ok(number) if whole => return Ok((number as i64).into()),
        // Adding 0 turns -0 into 0.
        Ok(number) => return Ok((number + 0.0).into()),
    };
    Err(Misfit { message, fix })
}

fn color(text: &str) -> Result<Value, Misfit> {
    let digits = text.trim().strip_prefix('#').unwrap_or(text.trim());
    if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(digits.to_ascii_lowercase().into());
    }
    Err(Misfit {
        message: format!("{} is not a colour", quoted(text)),
        fix: "write six hex digits for red, green and blue, such as \"ff8066\"".into(),
    })
}

fn choice<'n>(text: &str, names: &'n [String]) -> Result<&'n str, Misfit> {
    let names = names.iter().map(String::as_str);
    names.clone().find(|name| alike(name, text)).ok_or_else(|| Misfit {
        message: format!("unknown value {}", quoted(text)),
        fix: pick_one(text, names),
    })
}

fn wrong_type(node: &Node, shape: &Shape) -> Misfit {
    none_of(node, shape.alternatives())
}

fn none_of(node: &Node, shapes: &[Shape]) -> Misfit {
    let found = match node {
        Node::NullKeyword(_) => "null".into(),
        Node::BooleanLit(flag) => flag.value.to_string(),
        Node::NumberLit(digits) => format!("the number {}", shortened(digits.value)),
        Node::StringLit(text) => format!("the text {}", quoted(&text.value)),
        Node::Array(_) => "a list".into(),
        Node::Object(_) => "an object".into(),
    };
    let wanted = |shape: &Shape| match shape {
        Shape::Flag => ("true or false", "write true or false".into()),
        Shape::Number { .. } => ("a number", "write a number, such as 1.5".into()),
        Shape::Text | Shape::Any | Shape::Either(_) => ("text", "write one name in quotes".into()),
        Shape::Color => ("a colour", "write six hex digits in quotes, such as \"ff8066\"".into()),
        Shape::Choice(names) => ("a name", pick_one("", names.iter().map(String::as_str))),
        Shape::List { .. } => ("a list", "put the values between `[` and `]`".into()),
        Shape::Map { .. } | Shape::Record(_) => {
            ("an object", "put `\"key\": value` pairs between `{` and `}`".into())
        }
    };
    let (expected, fixes): (Vec<_>, Vec<String>) = shapes.iter().map(wanted).unzip();
    let message = format!("expected {}, found {found}", expected.join(" or "));
    Misfit { message, fix: fixes.join(", or ") }
}
