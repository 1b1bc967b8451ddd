//! Godot's text resources, as far as an enemy's stats need: the `key = value` lines of `[resource]`.

use std::collections::BTreeMap;
use std::ops::Range;

use enemy_attacks_core::Stats;
use enemy_attacks_core::json::{Diagnostic, Loaded, MAX_BYTES, MAX_NUMBER, Path, Severity};
use enemy_attacks_core::table::Profile;
use serde_json::{Value, json};

/// A `.tres` file, and where in its text things are.
pub struct Resource {
    text: String,
    properties: BTreeMap<String, Range<usize>>,
    /// The `[ext_resource]` headings.
    externals: Vec<Range<usize>>,
}

impl Resource {
    pub fn parse(bytes: &[u8]) -> Loaded<Self> {
        let refuse = |message, fix| Diagnostic::error("", 0..0, message, fix).into();
        let text = match str::from_utf8(bytes) {
            _ if bytes.len() > MAX_BYTES => {
                return refuse("the file is larger than 64 MiB", "move it out of this folder");
            }
            Ok(text) => text.trim_start_matches('\u{feff}'),
            Err(_) => return refuse("the file is not UTF-8, as Godot needs", "save it as UTF-8"),
        };
        match Self::scan(text) {
            Ok(resource) => Loaded { value: Some(resource), diagnostics: Vec::new() },
            Err((span, message)) => {
                Diagnostic::error(text, span, message, "mend it, or save it again in Godot").into()
            }
        }
    }

    fn scan(text: &str) -> Result<Self, (Range<usize>, &'static str)> {
        let (mut properties, mut externals) = (BTreeMap::new(), Vec::new());
        let (mut at, mut is_resource, mut in_main) = (0, false, false);
        while let Some(span) = statement(text, at)? {
            let line = &text[span.clone()];
            is_resource |= line.starts_with("[gd_resource");
            at = span.end;
            if !is_resource {
                return Err((span, "this is not a Godot text resource"));
            } else if line.starts_with('[') {
                in_main = line == "[resource]";
                externals.extend(line.starts_with("[ext_resource").then_some(span));
            } else if let Some((key, value)) = line.split_once('=') {
                if in_main {
                    properties.insert(key.trim().into(), at - value.trim_start().len()..at);
                }
            } else {
                return Err((span, "expected `key = value`"));
            }
        }
        match in_main {
            true => Ok(Self { text: text.into(), properties, externals }),
            false => Err((at..at, "the file does not end in a [resource] section")),
        }
    }

    /// The `res://` path of its script.
    pub fn script_path(&self) -> Option<&str> {
        let id = self.value("script")?.split('"').nth(1)?;
        let attribute = |span: &Range<usize>, name: &str| {
            self.text[span.clone()].split_once(&format!(" {name}=\""))?.1.split('"').next()
        };
        attribute(self.externals.iter().find(|span| attribute(span, "id") == Some(id))?, "path")
    }

    /// The enemy that it describes, if it has an id. Godot saves no value that is the default of
    /// its `script`, so those are taken from that source.
    pub fn profile(&self, script: &str) -> Loaded<Profile> {
        let mut fields = json!(Stats::default());
        fields["is_boss"] = false.into();
        fields["animation_model_id"] = "".into();
        let (mut diagnostics, mut has_stats) = (Vec::new(), false);
        for (key, field) in fields.as_object_mut().into_iter().flatten() {
            has_stats |= self.value(key).is_some();
            match self.value(key).map(|written| literal(written, field)) {
                Some(Ok(value)) => *field = value,
                Some(Err(expected)) => {
                    let message = format!("{key} is not {expected}");
                    diagnostics.push(self.error(key, &message, "set it in Godot's inspector"));
                }
                None => {
                    let default = declared(script, key).and_then(|it| literal(it, field).ok());
                    *field = default.unwrap_or(field.take());
                }
            }
        }
        let profile = Profile {
            is_boss: fields["is_boss"] == true,
            animation_model_id: fields["animation_model_id"].as_str().unwrap_or_default().into(),
            stats: serde_json::from_value(fields).unwrap_or_default(),
        };
        let has_id = !profile.stats.id.is_empty();
        if has_stats && !has_id && diagnostics.is_empty() {
            let mut warning = self.error("id", "these stats have no id", "give them one");
            warning.severity = Severity::Warning;
            diagnostics.push(warning);
        }
        Loaded { value: has_id.then_some(profile), diagnostics }
    }

    /// An error at the value of `key`, or else at the id.
    pub fn error(&self, key: &str, message: &str, fix: &str) -> Diagnostic {
        let span = self.properties.get(key).or(self.properties.get("id")).cloned();
        let mut error = Diagnostic::error(&self.text, span.unwrap_or_default(), message, fix);
        error.path = Path::root().key(key);
        error
    }

    fn value(&self, key: &str) -> Option<&str> {
        Some(&self.text[self.properties.get(key)?.clone()])
    }
}

/// The next heading or `key = value` from `at` on. Inside quotes or brackets it spans lines.
fn statement(text: &str, at: usize) -> Result<Option<Range<usize>>, (Range<usize>, &'static str)> {
    let mut span: Option<Range<usize>> = None;
    let (mut depth, mut in_text, mut in_comment, mut is_escaped) = (0_usize, false, false, false);
    for (offset, character) in text[at..].char_indices() {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' if in_text => is_escaped = true,
            '"' if !in_comment => in_text = !in_text,
            _ if in_text => {}
            '\n' if depth == 0 && span.is_some() => return Ok(span),
            '\n' => in_comment = false,
            _ if in_comment => {}
            ';' => in_comment = true,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if !in_comment && !character.is_whitespace() {
            let start = span.map_or(at + offset, |span| span.start);
            span = Some(start..at + offset + character.len_utf8());
        }
    }
    match span {
        Some(span) if in_text || depth > 0 => Err((span, "a quote or a bracket is never closed")),
        _ => Ok(span),
    }
}

/// The value that GDScript `source` gives the variable `name` where it declares it.
fn declared<'s>(source: &'s str, name: &str) -> Option<&'s str> {
    source.lines().filter(|line| line.starts_with(['@', 'v'])).find_map(|line| {
        let rest = line.split_once("var ")?.1.strip_prefix(name)?;
        let value = rest.strip_prefix([':', ' ', '=']).and(rest.split_once('='))?.1;
        value.split(['#', ':']).next().map(str::trim)
    })
}

/// `written` as a value of the same type as `like`, or else what it should have been.
fn literal(written: &str, like: &Value) -> Result<Value, &'static str> {
    match like {
        Value::Bool(_) => written.parse::<bool>().map(Value::from).or(Err("true or false")),
        Value::Number(_) => {
            let number = written.parse::<f64>().ok().filter(|it| (0.0..=MAX_NUMBER).contains(it));
            number.map(Value::from).ok_or("a number from 0 to 1000000")
        }
        _ if written.parse::<u64>().is_ok() => Ok(written.into()),
        _ => unquoted(written).map(Value::from).ok_or("text in quotes"),
    }
}

/// The text of a String, or of a StringName, which has `&` before it.
fn unquoted(written: &str) -> Option<String> {
    let inside = written.trim_start_matches('&').strip_prefix('"')?.strip_suffix('"')?;
    let mut characters = inside.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        text.push(match character {
            '"' => return None,
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                mark @ ('u' | 'U') => {
                    let digits = characters.by_ref().take(if mark == 'u' { 4 } else { 6 });
                    char::from_u32(u32::from_str_radix(&digits.collect::<String>(), 16).ok()?)?
                }
                other => other,
            },
            other => other,
        });
    }
    Some(text)
}
