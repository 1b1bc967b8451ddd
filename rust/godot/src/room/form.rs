//! The fields of a part of the table. They come from its schema, so none can be left out.

use enemy_attacks_core::json::Path;
use enemy_attacks_core::table::{Kind, Table};
use serde::Serialize;
use serde_json::{Value, json};

use super::enemy_rows::EnemyRows;

#[derive(Serialize)]
pub struct Field {
    path: Path,
    key: String,
    /// What it is part of: `attack`, `fsm`, `status`.
    group: String,
    /// Which editor it needs.
    kind: &'static str,
    description: Value,
    /// As written if its editor can show that, and otherwise as the game has it.
    value: Value,
    is_written: bool,
    minimum: Value,
    maximum: Value,
    /// Pairs of a name and its description.
    choices: Vec<(Value, Value)>,
    /// The rig's clips that its tokens stand for, and the tokens that stand for none.
    found: Vec<String>,
    missing: Vec<String>,
}

/// The fields of the room's `page`: `attack` (at `row`), `enemy`, `archetype` or `table`.
pub fn fields(enemy: &EnemyRows, page: &str, row: usize) -> Vec<Field> {
    let (table, kit, root) = (enemy.table, &enemy.kit, Path::root());
    let top = &Table::format().schema()["properties"];
    let [entry, preset, technique] =
        ["enemies", "archetypes", "techniques"].map(|key| &top[key]["additionalProperties"]);
    let attack = enemy.plan(row).map(|(_, plan)| plan.attack());
    let mut form = Form { enemy, fields: Vec::new() };
    match page {
        "attack" => {
            let schema = &entry["properties"]["attacks"]["items"];
            let values = json!(attack.unwrap_or(&table.default_attack));
            form.add_object(&enemy.row_path(row), "attack", schema, &values);
            let name = attack.and_then(|attack| attack.tech.as_ref());
            if let Some((name, cast)) = name.and_then(|it| table.techniques.get_key_value(it)) {
                form.add_object(
                    &root.key("techniques").key(name),
                    "technique",
                    technique,
                    &json!(cast),
                );
            }
        }
        "enemy" => {
            form.add_object(&enemy.path, "enemy", entry, &json!(kit.entry()));
            form.add_clip_notes();
        }
        "archetype" => {
            let path = root.key("archetypes").key(enemy.preset_name());
            form.add_object(&path, "archetype", preset, &json!(kit.preset()));
        }
        _ => {
            let (path, schemas) = (root.key("defaults"), &top["defaults"]["properties"]);
            form.add(
                &root,
                "table",
                "clip_aliases",
                &top["clip_aliases"],
                &json!(table.clip_aliases),
            );
            for (key, values) in
                [("fsm", json!(table.default_fsm)), ("attack", json!(table.default_attack))]
            {
                form.add_object(&path.key(key), &format!("default {key}"), &schemas[key], &values);
            }
        }
    }
    form.read_the_file();
    // A charge's `clip` is only the stem of the tokens that it plays.
    let stem = attack.filter(|attack| attack.kind == Kind::Charge).map(|attack| {
        let played = attack.charge_tokens().into_iter();
        (
            enemy.row_path(row).key("clip"),
            played.filter(|it| it.starts_with(&attack.clip)).collect(),
        )
    });
    form.resolve_tokens(stem);
    form.fields
}

struct Form<'a> {
    enemy: &'a EnemyRows<'a>,
    fields: Vec<Field>,
}

impl Form<'_> {
    fn add_object(&mut self, path: &Path, group: &str, schema: &Value, values: &Value) {
        let members = schema["properties"].as_object().into_iter().flatten();
        let is_elsewhere = |key: &str| matches!(key, "attacks" | "stats" | "clip_notes");
        for (key, schema) in members.filter(|(key, _)| !is_elsewhere(key)) {
            self.add(path, group, key, schema, &values[key]);
        }
    }

    fn add(&mut self, parent: &Path, group: &str, key: &str, schema: &Value, value: &Value) {
        let (path, choices) = (parent.key(key), self.choices(key, schema));
        let kind = if choices.is_empty() { kind_of(group, key, schema) } else { "choice" };
        let is_object = schema["properties"].is_object();
        // An object that may be absent gets a switch, and its members follow.
        if !is_object || (key != "fsm" && has_type(schema, "null")) {
            self.fields.push(Field {
                path: path.clone(),
                key: key.into(),
                group: group.into(),
                kind,
                description: schema["description"].clone(),
                value: value.clone(),
                is_written: false,
                minimum: schema["minimum"].clone(),
                maximum: schema["maximum"].clone(),
                choices,
                found: Vec::new(),
                missing: Vec::new(),
            });
        }
        self.add_object(&path, key, schema, value);
    }

    fn add_clip_notes(&mut self) {
        let notes = &self.enemy.kit.entry().clip_notes;
        let clips = self.enemy.clips();
        let on_rig = clips.iter().filter_map(|clip| clip["token"].as_str());
        let mut tokens: Vec<_> = on_rig.chain(notes.keys().map(String::as_str)).collect();
        tokens.sort_unstable();
        tokens.dedup();
        let schema = json!({ "type": "string", "description": "What this clip shows." });
        for token in tokens {
            let parent = self.enemy.path.key("clip_notes");
            self.add(&parent, "clip_notes", token, &schema, &json!(notes.get(token)));
        }
    }

    fn choices(&self, key: &str, schema: &Value) -> Vec<(Value, Value)> {
        let table = self.enemy.table;
        match key {
            "archetype" => {
                table.archetypes.iter().map(|(name, it)| (json!(name), json!(it.summary))).collect()
            }
            _ => (schema["oneOf"].as_array().into_iter().flatten())
                .map(|choice| (choice["const"].clone(), choice["description"].clone()))
                .collect(),
        }
    }

    /// Marks what is written, and leaves out the members of objects that are switched off.
    fn read_the_file(&mut self) {
        let paths: Vec<_> = self.fields.iter().map(|field| field.path.clone()).collect();
        let mut written = self.enemy.document.get_each(&paths).into_iter();
        let mut absent: Option<Path> = None;
        self.fields.retain_mut(|field| {
            if let Some(value) = written.next().flatten().filter(|value| !value.is_null()) {
                field.is_written = true;
                if field.can_show(&value) {
                    field.value = value;
                }
            }
            let is_shown = absent.as_ref().is_none_or(|object| !field.path.starts_with(object));
            if is_shown && field.kind == "switch" && field.value.is_null() {
                absent = Some(field.path.clone());
            }
            is_shown
        });
    }

    fn resolve_tokens(&mut self, stem: Option<(Path, Vec<String>)>) {
        let kit = &self.enemy.kit;
        for field in self.fields.iter_mut().filter(|field| matches!(field.kind, "clip" | "clips")) {
            let tokens = match (&stem, &field.value) {
                (Some((path, tokens)), _) if *path == field.path => tokens.clone(),
                (_, Value::String(token)) => vec![token.clone()],
                (_, list) => serde_json::from_value(list.clone()).unwrap_or_default(),
            };
            for token in tokens {
                match kit.clip(&token) {
                    Some(clip) => field.found.push(kit.rig().names()[clip.index as usize].clone()),
                    None => field.missing.push(token),
                }
            }
        }
    }
}

impl Field {
    fn can_show(&self, value: &Value) -> bool {
        match self.kind {
            "number" | "integer" => value.is_number(),
            "flag" => value.is_boolean(),
            "choice" => self.choices.iter().any(|(name, _)| name == value),
            "clips" => value.as_array().is_some_and(|list| list.iter().all(Value::is_string)),
            "switch" | "json" => true,
            _ => value.is_string(),
        }
    }
}

fn kind_of(group: &str, key: &str, schema: &Value) -> &'static str {
    let is_token = key.ends_with("clip") || matches!(group, "clips" | "charge_segments");
    match () {
        () if schema["properties"].is_object() => "switch",
        () if schema["format"] == "color" => "color",
        () if has_type(schema, "boolean") => "flag",
        () if has_type(schema, "integer") => "integer",
        () if has_type(schema, "number") => "number",
        () if has_type(schema, "string") && is_token && group != "clip_notes" => "clip",
        () if has_type(schema, "string") => "text",
        () if has_type(schema, "array") && key.ends_with("clips") => "clips",
        () => "json",
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    let types = &schema["type"];
    types == name || types.as_array().is_some_and(|types| types.iter().any(|it| it == name))
}
