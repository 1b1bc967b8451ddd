//! Godot's text resources, as far as an enemy's stats need: the properties of `[resource]`.

mod script;
mod syntax;

use std::collections::BTreeMap;
use std::ops::Range;

use enemy_attacks_core::Stats;
use enemy_attacks_core::json::{Diagnostic, Loaded, MAX_BYTES, Path, Severity};
use enemy_attacks_core::table::Profile;
use serde_json::{Value, json};

use syntax::{Refusal, Statement, argument, attribute, name_of, unquoted};

/// The game takes any larger stat for this.
const MOST: f64 = 1e15;

/// A `.tres` file, and where in its text things are.
#[derive(Default)]
pub struct Resource {
    text: String,
    properties: BTreeMap<String, Range<usize>>,
    /// The `[ext_resource]` headings.
    externals: Vec<Range<usize>>,
    /// The heading and the source of each built-in script.
    sources: Vec<[Range<usize>; 2]>,
    /// The first words that belong to no property.
    stray: Option<Range<usize>>,
}

/// Where a resource's script is.
#[derive(PartialEq, Eq, Hash)]
pub enum Script {
    /// The `uid` finds it if it has been moved from its `path`.
    File {
        uid: Option<String>,
        path: String,
    },
    BuiltIn(String),
}

/// Why a value cannot be used, with what it should have been.
enum Misfit {
    /// The game passes it over, and uses the default.
    OtherType(&'static str),
    Faulty(&'static str),
}

impl Resource {
    pub fn parse(bytes: &[u8]) -> Loaded<Self> {
        if bytes.len() > MAX_BYTES {
            let fix = "move it out of this folder";
            return Diagnostic::error("", 0..0, "the file is larger than 64 MiB", fix).into();
        }
        // Godot too reads on past a byte that is not UTF-8.
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        match Self::scan(text) {
            Ok(resource) => Loaded { value: Some(resource), diagnostics: Vec::new() },
            Err((span, message)) => {
                Diagnostic::error(text, span, message, "mend it, or save it again in Godot").into()
            }
        }
    }

    fn scan(text: &str) -> Result<Self, Refusal> {
        let (mut resource, mut at) = (Self { text: text.into(), ..Self::default() }, 0);
        let mut heading = match syntax::statement(text, &mut at) {
            Ok(Some(Statement::Heading(span))) if name_of(&text[span.clone()]) == "gd_resource" => {
                span
            }
            _ => return Err((0..0, "this is not a Godot text resource in UTF-8")),
        };
        let mut section = "";
        while let Some(statement) = syntax::statement(text, &mut at)? {
            match statement {
                Statement::Heading(span) => {
                    (section, heading) = (name_of(&text[span.clone()]), span.clone());
                    resource.externals.extend((section == "ext_resource").then_some(span));
                }
                Statement::Property { key, value } if section == "resource" => {
                    resource.properties.insert(key, value);
                }
                Statement::Property { key, value } if key == "script/source" => {
                    resource.sources.push([heading.clone(), value]);
                }
                Statement::Property { .. } => {}
                Statement::Stray(span) => _ = resource.stray.get_or_insert(span),
            }
        }
        match (section, resource.stray.clone()) {
            ("resource", _) => Ok(resource),
            (_, Some(stray)) => Err((stray, "expected `key = value`")),
            (_, None) => Err((at..at, "the file does not end in a [resource] section")),
        }
    }

    pub fn script(&self) -> Option<Script> {
        let written = self.value("script")?;
        let of = |heading: &Range<usize>, key| attribute(&self.text[heading.clone()], key);
        if let id @ Some(_) = argument(written, "SubResource") {
            let [_, source] = self.sources.iter().find(|[heading, _]| of(heading, "id") == id)?;
            return unquoted(&self.text[source.clone()]).map(Script::BuiltIn);
        }
        let id = Some(argument(written, "ExtResource")?);
        let heading = self.externals.iter().find(|heading| of(heading, "id") == id)?;
        Some(Script::File { uid: of(heading, "uid"), path: of(heading, "path")? })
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
            diagnostics.extend(self.read_field(key, field, script));
        }
        diagnostics.extend(self.stray.clone().map(|span| {
            let message = "expected `key = value`: Godot passes over this, and the next property";
            let fix = "remove it, or start a comment with `;`";
            warning(Diagnostic::error(&self.text, span, message, fix))
        }));
        let profile = Profile {
            is_boss: fields["is_boss"] == true,
            animation_model_id: fields["animation_model_id"].as_str().unwrap_or_default().into(),
            stats: serde_json::from_value(fields).unwrap_or_default(),
        };
        let has_id = !profile.stats.id.is_empty();
        if !has_id {
            // It may be any resource at all, whose keys mean something else.
            diagnostics.retain(|it| it.path.steps().is_empty() || it.message.starts_with("id "));
            if !has_stats {
                diagnostics.clear();
            } else if diagnostics.is_empty() {
                diagnostics.push(warning(self.error(
                    "id",
                    "these stats have no id",
                    "give them one",
                )));
            }
        }
        Loaded { value: has_id.then_some(profile), diagnostics }
    }

    /// Replaces `field`, which holds the addon's default, by the script's and then by the file's.
    fn read_field(&self, key: &str, field: &mut Value, script: &str) -> Option<Diagnostic> {
        const FIX: &str = "set it in Godot's inspector";
        let declared = script::variable(script, key).unwrap_or_default();
        let default = literal(key, &declared.value, field);
        let is_unknown = default.is_err() && field.is_number() && !declared.value.is_empty();
        *field = default.unwrap_or(field.take());
        if let Some(typed) = self.properties.keys().find(|it| *it != key && it.trim() == key) {
            let message = format!("{key} has an unusual space beside it, so Godot passes it over");
            return Some(warning(self.error(typed, &message, "type the key again")));
        }
        let Some(written) = self.value(key).filter(|it| !matches!(*it, "null" | "nil")) else {
            let message = format!("the script's default for {key} is not a plain number");
            let fix = format!("write a number there or here: {field} stands in");
            return is_unknown.then(|| warning(self.error(key, &message, &fix)));
        };
        match literal(key, written, field) {
            Ok(value) => {
                let whole = value.as_f64().filter(|_| declared.is_int).map(f64::trunc);
                *field = whole.map_or(value, Value::from);
                let is_garbled = written.contains(char::REPLACEMENT_CHARACTER);
                let message = format!("{key} has a byte that is not UTF-8");
                is_garbled.then(|| warning(self.error(key, &message, "save the file as UTF-8")))
            }
            Err(Misfit::OtherType(expected)) => {
                let message = format!("{key} is not {expected}, so the default is used");
                Some(warning(self.error(key, &message, FIX)))
            }
            Err(Misfit::Faulty(expected)) => {
                Some(self.error(key, &format!("{key} is not {expected}"), FIX))
            }
        }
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

fn warning(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.severity = Severity::Warning;
    diagnostic
}

/// `written` as a value of the same type as `like`, converted as Godot does for a typed variable.
fn literal(key: &str, written: &str, like: &Value) -> Result<Value, Misfit> {
    let (text, flag) = (unquoted(written), written.parse::<bool>().ok());
    let number = text.as_deref().unwrap_or(written).trim().parse::<f64>().ok();
    let is_a_value = text.is_some()
        || flag.is_some()
        || number.is_some()
        || written.starts_with('#')
        || written.ends_with([')', ']', '}']);
    let misfit = |it| if is_a_value { Misfit::OtherType(it) } else { Misfit::Faulty(it) };
    match like {
        Value::Bool(_) => {
            let from_number = number.filter(|_| text.is_none()).map(|number| number != 0.0);
            flag.or(from_number).map(Value::from).ok_or(misfit("true or false"))
        }
        Value::Number(_) => match number.or(flag.map(f64::from)) {
            Some(number) if number >= 0.0 && (number.is_finite() || key == "detection_range") => {
                Ok(number.min(MOST).into())
            }
            Some(_) => Err(Misfit::Faulty("a number from 0 up")),
            None => Err(misfit("a number")),
        },
        _ if written.parse::<i64>().is_ok() => Ok(written.into()),
        _ => text.clone().map(Value::from).ok_or(misfit("text in quotes")),
    }
}
