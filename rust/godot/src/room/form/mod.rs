//! The fields of a part of the table. They come from its schema, so none can be left out.

mod enemy_page;
mod offers;

use std::collections::BTreeSet;

use enemy_attacks_core::json::Path;
use enemy_attacks_core::table::{Attack, Kind, Verbs};
use serde::Serialize;
use serde_json::{Value, json};

use super::enemy_rows::EnemyRows;
use super::schema::{self, has_type, is_object};

#[derive(Default, Serialize)]
pub struct Field {
    /// What the room calls it, and where it is in the file.
    path: Path,
    place: Path,
    key: String,
    /// What it is part of: `attack`, `fsm`, `status`.
    group: String,
    /// The outermost of those, and the key of that which it lies under.
    owner: String,
    top: String,
    /// The item of a list, or member of a map, that it lies in.
    item: Option<Path>,
    /// How many switches it lies under, within its section or its item.
    depth: usize,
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
    /// Texts to pick from, where any other may be typed.
    names: Vec<String>,
    /// What a switch turns on, or a list can gain, each under a word for it.
    additions: Vec<(String, Value)>,
    /// How many items a list has.
    count: usize,
    /// The rig's clips that its tokens stand for, and the tokens that stand for none.
    found: Vec<String>,
    missing: Vec<String>,
}

/// The fields of the room's `page`: `attack` (at `row`), `enemy`, `archetype` or `table`. The
/// enemy's page has those of its `stats` that can be saved.
pub fn fields(enemy: &EnemyRows, page: &str, row: usize, stats: &[String]) -> Vec<Field> {
    let (table, kit, root) = (enemy.table, &enemy.kit, Path::root());
    let attack = enemy.plan(row).map(|(_, plan)| plan.attack());
    let defaults = || [("fsm", json!(table.default_fsm)), ("attack", json!(table.default_attack))];
    let mut form = Form { enemy, fields: Vec::new() };
    match page {
        _ if enemy.is_of_bosses => form.add_boss((page == "attack").then_some(row)),
        "attack" => {
            let values = json!(attack.unwrap_or(&table.default_attack));
            form.add_object(&Scope::of(enemy.row_path(row), "attack"), schema::attack(), &values);
            attack.into_iter().for_each(|attack| form.add_techniques(attack));
        }
        "enemy" => {
            let scope = Scope::of(enemy.path.clone(), "enemy");
            form.add_object(&scope, schema::member("enemies"), &json!(kit.entry()));
            form.add_clip_pickers();
            form.add_clip_notes();
        }
        "archetype" => {
            let scope = Scope::of(root.key("archetypes").key(enemy.preset_name()), "archetype");
            let mut values = json!(kit.preset());
            defaults().into_iter().for_each(|(key, default)| values[key] = default);
            form.add_object(&scope, schema::member("archetypes"), &values);
        }
        _ => {
            let (key, aliases) = ("clip_aliases", json!(table.clip_aliases));
            form.add(&Scope::of(root.clone(), "table"), key, schema::top(key), &aliases);
            for (key, values) in defaults() {
                let scope = Scope::of(root.key("defaults").key(key), &format!("default {key}"));
                form.add_object(&scope, &schema::top("defaults")["properties"][key], &values);
            }
        }
    }
    form.read_the_file();
    if page == "enemy" {
        form.add_stats(stats);
    }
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

/// The object that fields are being made for: see [`Field`].
#[derive(Clone)]
struct Scope {
    path: Path,
    group: String,
    owner: String,
    top: Option<String>,
    item: Option<Path>,
    depth: usize,
}

impl Scope {
    fn of(path: Path, owner: &str) -> Self {
        Self { path, group: owner.into(), owner: owner.into(), top: None, item: None, depth: 0 }
    }

    fn inside(&self, key: &str) -> Self {
        let top = self.top.clone().or(Some(key.into()));
        Self { path: self.path.key(key), group: key.into(), top, ..self.clone() }
    }
}

impl Form<'_> {
    /// A boss table's own keys: those of the attack at `row`, or else of the boss. A generated row
    /// shows the `fsm` that it is made from.
    fn add_boss(&mut self, row: Option<usize>) {
        let (enemy, keys) = (self.enemy, &schema::boss()["properties"]);
        let written =
            |path: &Path| enemy.document.get(path).filter(Value::is_object).unwrap_or_default();
        let (scope, boss) = (Scope::of(enemy.path.clone(), "enemy"), written(&enemy.path));
        match row {
            None => {
                self.add_object(&scope, schema::boss(), &boss);
                self.add(&scope, "stats", &keys["stats"], &boss["stats"]);
            }
            Some(row) if enemy.is_generated(row) => {
                self.add(&scope, "fsm", &keys["fsm"], &boss["fsm"])
            }
            Some(row) => {
                let mut values = written(&enemy.row_path(row));
                // Their defaults depend on its other keys.
                if let Some((_, plan)) = enemy.plan(row) {
                    values["id"] = json!(plan.attack().id);
                    values["hit_reach"] = json!(plan.attack().hit_reach);
                    values["max_range"] = json!(plan.attack().max_range);
                }
                let scope = Scope::of(enemy.row_path(row), "attack");
                self.add_object(&scope, &keys["attacks"]["items"], &values);
            }
        }
    }

    fn add_object(&mut self, scope: &Scope, schema: &Value, values: &Value) {
        let members = schema["properties"].as_object().into_iter().flatten();
        // An event shows only the verb that it has. One that has none shows them all.
        let is_verb = |key: &str| scope.group == "events" && Verbs::KEYS.contains(&key);
        let has_verb = members.clone().any(|(key, _)| is_verb(key) && !values[key].is_null());
        for (key, schema) in members {
            if is_verb(key) && has_verb && is_object(schema) && !values[key].is_null() {
                self.add_object(&scope.inside(key), schema, &values[key]);
            } else if !(matches!(key.as_str(), "attacks" | "stats" | "clip_notes")
                || (is_verb(key) && has_verb && values[key].is_null()))
            {
                self.add(scope, key, schema, &values[key]);
            }
        }
    }

    fn add(&mut self, scope: &Scope, key: &str, schema: &Value, value: &Value) {
        let mut inner = scope.inside(key);
        // An object that may be absent gets a switch, and its members follow.
        let is_always_there = matches!(key, "fsm" | "attack" | "stats") && scope.item.is_none();
        if is_object(schema) && (is_always_there || !has_type(schema, "null")) {
            return self.add_object(&inner, schema, value);
        }
        let mut field = self.field(scope, inner.path.clone(), key, schema, value);
        match field.kind {
            "list" | "map" => return self.add_items(inner, field, schema),
            "switch" => field.additions = vec![(key.into(), offers::first_value(key, schema))],
            _ => return self.fields.push(field),
        }
        self.fields.push(field);
        inner.depth += 1;
        self.add_object(&inner, schema, value);
        for (end, key) in ["from", "to"].into_iter().enumerate().filter(|_| !is_object(schema)) {
            let field =
                self.field(&inner, inner.path.index(end), key, &schema["items"], &value[end]);
            self.fields.push(Field { description: schema["description"].clone(), ..field });
        }
    }

    /// A faulty item is not in play, and is shown as it is written so that it can be mended.
    fn add_items(&mut self, scope: Scope, mut list: Field, schema: &Value) {
        let in_play = std::mem::take(&mut list.value);
        let written = self.enemy.document.get(&list.place).unwrap_or_default();
        let (kind, schema, items): (_, _, Vec<_>) = if list.kind == "map" {
            let names = [&in_play, &written]
                .into_iter()
                .filter_map(Value::as_object)
                .flat_map(|it| it.keys());
            let member = |name: &String| (scope.path.key(name), name.clone(), &in_play[name]);
            let members = names.collect::<BTreeSet<_>>().into_iter().map(member);
            ("member", &schema["additionalProperties"], members.collect())
        } else {
            let count = |list: &Value| list.as_array().map(Vec::len);
            let shown = if written.is_array() && count(&written) != count(&in_play) {
                &written
            } else {
                &in_play
            };
            let item = |(index, item)| (scope.path.index(index), offers::title(item), item);
            (
                "item",
                &schema["items"],
                shown.as_array().into_iter().flatten().enumerate().map(item).collect(),
            )
        };
        list.count = items.len();
        list.additions = offers::items(self.enemy, &list.key, schema, list.count);
        self.fields.push(list);
        for (place, (path, title, values)) in items.into_iter().enumerate() {
            let key = format!("{}_{place}", scope.group);
            let heading = self.field(&scope, path.clone(), &key, schema, &json!(title));
            self.fields.push(Field { kind, ..heading });
            self.add_object(
                &Scope { item: Some(path.clone()), path, depth: 0, ..scope.clone() },
                schema,
                values,
            );
        }
    }

    fn field(&self, scope: &Scope, path: Path, key: &str, schema: &Value, value: &Value) -> Field {
        let choices = self.choices(key, schema);
        let kind = if choices.is_empty() { kind_of(&scope.group, key, schema) } else { "choice" };
        let mut field = Field {
            place: self.enemy.place_of(&path),
            path,
            key: key.into(),
            group: scope.group.clone(),
            owner: scope.owner.clone(),
            top: scope.top.clone().unwrap_or(key.into()),
            item: scope.item.clone(),
            depth: scope.depth,
            kind,
            description: schema["description"].clone(),
            value: value.clone(),
            minimum: schema["minimum"].clone(),
            maximum: schema["maximum"].clone(),
            choices,
            names: offers::names(self.enemy, &scope.group, key),
            ..Field::default()
        };
        // A faulty item's values are as written, and so may be anything or missing. So may a boss's.
        if (scope.item.is_some() || self.enemy.is_of_bosses)
            && kind != "switch"
            && !field.can_show(value)
        {
            field.value = schema["default"].clone();
        }
        field
    }

    /// Its `tech`, what its events cast, and what their `then` leads to.
    fn add_techniques(&mut self, attack: &Attack) {
        let cast = attack.events.iter().filter_map(|event| Some(&event.verbs.cast.as_ref()?.0));
        let mut shown = BTreeSet::new();
        for first in attack.tech.iter().chain(cast) {
            let mut next = Some(first);
            while let Some(name) = next.filter(|&name| shown.insert(name))
                && let Some(technique) = self.enemy.table.techniques.get(name)
            {
                let scope = Scope::of(
                    Path::root().key("techniques").key(name),
                    &format!("technique {name}"),
                );
                self.add_object(&scope, schema::member("techniques"), &json!(technique));
                next = technique.then.as_ref();
            }
        }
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
            let scope = Scope::of(self.enemy.path.clone(), "enemy").inside("clip_notes");
            let field =
                self.field(&scope, scope.path.key(token), token, &schema, &json!(notes.get(token)));
            self.fields.push(Field {
                kind: "text",
                choices: Vec::new(),
                names: Vec::new(),
                ..field
            });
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
        let paths: Vec<_> = self.fields.iter().map(|field| field.place.clone()).collect();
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
            for token in tokens.into_iter().filter(|token| !token.is_empty()) {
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
            "list" | "map" | "item" | "member" => false,
            "clips" | "words" => {
                value.as_array().is_some_and(|list| list.iter().all(Value::is_string))
            }
            "switch" | "json" => true,
            _ => value.is_string(),
        }
    }
}

fn kind_of(group: &str, key: &str, schema: &Value) -> &'static str {
    let is_token = key.ends_with("clip") || matches!(group, "clips" | "charge_segments");
    let types =
        schema["type"].as_array().map_or(1, |all| all.iter().filter(|it| *it != "null").count());
    let is_span = schema["minItems"] == 2 && schema["maxItems"] == 2 && has_type(schema, "null");
    match () {
        () if is_object(schema) || is_span => "switch",
        () if is_object(&schema["items"]) => "list",
        () if is_object(&schema["additionalProperties"]) => "map",
        () if types > 1 => "json",
        () if schema["format"] == "color" => "color",
        () if has_type(schema, "boolean") => "flag",
        () if has_type(schema, "integer") => "integer",
        () if has_type(schema, "number") => "number",
        () if has_type(schema, "string") && is_token => "clip",
        () if has_type(schema, "string") => "text",
        () if has_type(schema, "array") && (key.ends_with("clips") || key == "chain") => "clips",
        () if has_type(&schema["items"], "string") => "words",
        () => "json",
    }
}
