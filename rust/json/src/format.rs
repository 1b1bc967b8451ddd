use jsonc_parser::ast::Value as Node;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::clean::clean;
use super::encoding::{self, Encoding};
use super::findings::{Audience, Findings, Level};
use super::shape::{self, Shape};
use super::syntax::{self, Syntax};
use super::{Diagnostic, Loaded, MAX_NUMBER, Object, Path, scalar};

const VERSION_KEY: &str = "schema_version";

/// One kind of file: its keys, and what each may hold.
#[derive(Debug)]
pub struct Format {
    schema: Value,
    pub(super) shape: Shape,
    /// The one `schema_version` that is understood.
    version: f64,
}

impl Format {
    /// The format of a file that holds a `File`.
    pub fn of<File: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<File>();
        let shape = Shape::of(schema.as_value());
        RecursiveTransform(fit_for_editors).transform(&mut schema);
        Self { schema: schema.to_value(), shape, version: 1.0 }
    }

    /// The same format, for files whose `schema_version` is not 1.
    #[must_use]
    pub fn at_version(self, version: u32) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Its JSON Schema, in draft 7 and with no `$ref`.
    pub fn schema(&self) -> &Value {
        &self.schema
    }

    /// Reads a file. `build` gets its sound values in standard spelling, adds the faults that lie
    /// between values, and returns `None` to refuse the whole.
    pub fn read<T>(
        &self,
        bytes: &[u8],
        audience: Audience,
        build: impl FnOnce(Object, &mut Findings) -> Option<T>,
    ) -> Loaded<T> {
        let read = || {
            let (text, encoding) = encoding::decode(bytes)?;
            let syntax = syntax::parse(&text)?;
            self.check_version(&text, &syntax.root)?;
            let mut findings = Findings::new(&self.shape, audience);
            advise_on_form(encoding, &syntax, &mut findings);
            let root = clean(&syntax.root, &self.shape, &mut findings);
            let value = build(root, &mut findings);
            Ok(Loaded { value, diagnostics: findings.finish(&text, &syntax.root) })
        };
        read().unwrap_or_else(|refusal: Box<Diagnostic>| Loaded::from(*refusal))
    }

    /// A newer file may mean other things by the same keys, so none of it is read.
    pub(super) fn check_version(&self, text: &str, root: &Node) -> Result<(), Box<Diagnostic>> {
        let members = root.as_object().map(|root| self.shape.members(root)).unwrap_or_default();
        let Some(node) = members.get(VERSION_KEY).map(|member| &member.value) else {
            return Ok(());
        };
        let any_version = Shape::Number { min: 1.0, max: f64::MAX, whole: false };
        let version = scalar::read(node, &any_version).ok().and_then(|read| read.value.as_f64());
        let own = self.version;
        let (message, fix) = match version {
            Some(version) if version == own => return Ok(()),
            None if matches!(node, Node::NullKeyword(_)) => return Ok(()),
            Some(version) if version < own => (
                format!("{VERSION_KEY} {version} is older than this release reads, {own}"),
                format!("see that this is the right kind of file, and bring it to version {own}"),
            ),
            Some(version) => (
                format!("{VERSION_KEY} {version} is newer than this release reads, {own}"),
                "update to a newer release".into(),
            ),
            None => (format!("{VERSION_KEY} is not a version number"), format!("write {own}")),
        };
        let mut refusal = Diagnostic::error(text, syntax::span(node), &message, &fix);
        refusal.path = Path::root().key(VERSION_KEY);
        Err(refusal.into())
    }
}

/// Reads a file that is simply a `T`, as leniently as any other.
pub fn read<T: JsonSchema + DeserializeOwned>(bytes: &[u8]) -> Loaded<T> {
    let build = |root, findings: &mut Findings| findings.typed(&Path::root(), root);
    Format::of::<T>().read(bytes, Audience::Game, build)
}

fn advise_on_form(encoding: Encoding, syntax: &Syntax, findings: &mut Findings) {
    let mut advise = |span, what: &str, fix: &str| {
        let message = format!("{what}, which a strict JSON reader refuses");
        let fix = format!("if other tools read this file, {fix}");
        findings.add(Level::Advice, &Path::root(), Some(span), message, fix);
    };
    if let Some(oddity) = encoding.oddity() {
        advise(0..0, oddity, "save it as UTF-8 with no byte-order mark");
    }
    for (found, what) in
        [(&syntax.comments, "comment"), (&syntax.trailing_commas, "trailing comma")]
    {
        let span = found.first.clone();
        match found.count {
            0 => {}
            1 => advise(span, &format!("this is a {what}"), "remove it"),
            count => advise(span, &format!("this is the first of {count} {what}s"), "remove them"),
        }
    }
}

/// Lists the keys of a flattened enum's variants among the object's own, since an editor would
/// otherwise take them for unknown keys.
fn hoist_variants(schema: &mut Object) {
    for union in ["oneOf", "anyOf", "allOf"] {
        let variants = schema.get(union).map_or(&[][..], shape::list);
        let has_keys = |variant: &Value| variant["properties"].is_object();
        if !variants.iter().any(has_keys) {
            continue;
        }
        let mut variants = schema.shift_remove(union).unwrap_or_default();
        let Some(Value::Object(own)) = schema.get_mut("properties") else {
            // With no `required` to tell them apart, several variants may fit.
            schema.insert(if union == "allOf" { union } else { "anyOf" }.into(), variants);
            continue;
        };
        for variant in variants.as_array_mut().into_iter().flatten() {
            let description = variant.get("description").cloned();
            let fields = variant.get_mut("properties").and_then(Value::as_object_mut);
            for (key, mut field) in fields.map(std::mem::take).into_iter().flatten() {
                if let (Value::Object(field), Some(description)) = (&mut field, &description) {
                    field.entry("description").or_insert(description.clone());
                }
                match own.get_mut(&key) {
                    Some(known) if *known != field => *known = json!({ "anyOf": [known, field] }),
                    _ => _ = own.insert(key, field),
                }
            }
        }
    }
}

/// Makes an editor mark what the reader would.
fn fit_for_editors(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    hoist_variants(schema);
    // A required key may come from `defaults` or `extends`.
    schema.shift_remove("required");
    if schema.contains_key("properties") {
        schema.shift_remove("default");
        schema.insert("additionalProperties".into(), false.into());
    }
    if schema.get("default") == Some(&Value::Null) {
        schema.shift_remove("default");
    }
    let format = schema.shift_remove("format");
    match format.as_ref().and_then(Value::as_str) {
        Some("color") => {
            schema.insert("format".into(), "color".into());
            schema.insert("pattern".into(), "^#?[0-9a-fA-F]{6}$".into());
        }
        // Every other format is a Rust number type.
        Some(_) => {
            schema.entry("minimum").or_insert((-MAX_NUMBER as i64).into());
            schema.entry("maximum").or_insert((MAX_NUMBER as i64).into());
        }
        None => {}
    }
}
