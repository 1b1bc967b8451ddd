//! What GDScript source declares of a variable.

use super::syntax::value_end;

#[derive(Default)]
pub struct Declared {
    pub is_int: bool,
    /// Its first value, spelled as a resource would spell it. Empty if it has none.
    pub value: String,
}

/// The first declaration of the variable `name` in `source`. A constant stands for its value.
pub fn variable(source: &str, name: &str) -> Option<Declared> {
    let (kind, value) = declaration(source, "var", name)?;
    let value = declaration(source, "const", value).map_or(value, |(_, value)| value);
    let is_number = value.starts_with(|it: char| it.is_ascii_digit());
    let value = if is_number { value.replace('_', "") } else { value.replace('\'', "\"") };
    let type_name = kind.trim_start_matches(':').trim();
    let is_int = type_name == "int" || (kind == ":" && value.parse::<i64>().is_ok());
    let starts_at_0 = value.is_empty() && matches!(type_name, "int" | "float");
    Some(Declared { is_int, value: if starts_at_0 { "0".into() } else { value } })
}

/// What stands between the name and its `=`, and what follows that.
fn declaration<'s>(source: &'s str, word: &str, name: &str) -> Option<(&'s str, &'s str)> {
    let start = format!("{word} ");
    let lines = source.lines().filter(|line| line.starts_with('@') || line.starts_with(&start));
    lines.filter(|_| !name.is_empty()).find_map(|line| {
        let rest = line.split_once(&start)?.1.trim_start().strip_prefix(name)?;
        if rest.starts_with(|it: char| it.is_alphanumeric() || it == '_') {
            return None;
        }
        let uncommented = rest.split('#').next().unwrap_or_default();
        let Some(equals) = uncommented.find('=') else { return Some((uncommented.trim(), "")) };
        let value = rest[equals + 1..].trim();
        let end = match value.trim_start_matches('&').starts_with('"') {
            true => value_end(value, 0),
            false => value.find(['#', ':']),
        };
        Some((rest[..equals].trim(), value[..end.unwrap_or(value.len())].trim()))
    })
}
