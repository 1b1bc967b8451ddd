//! The parts of a sheet that are sentences and not columns.

use enemy_attacks_core::table::{Aim, Kind, RowState, TechniqueShape, When};
use serde::Serialize;
use serde_json::{Value, json};

use super::frames::{Frames, Span};
use super::links::Starter;
use super::sheet::{AttackSheet, PhaseSheet, Sheet};
use crate::commands::rounded;

/// How it takes hits, and answers them.
pub fn traits(sheet: &Sheet) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(sheet.poise.iter().map(|poise| format!("poise: {}", fields(poise))));
    lines.extend(sheet.guard.iter().map(|guard| format!("guard: {}", fields(guard))));
    lines.extend(sheet.parts.iter().map(|(name, part)| format!("part {name}: {}", fields(part))));
    lines.extend(sheet.reactions.iter().map(|it| {
        let rest =
            if it.cooldown > 0.0 { format!(", cooldown {} s", it.cooldown) } else { "".into() };
        let on =
            it.every.map_or(format!("on {}", it.on), |every| format!("every {every} {}", it.on));
        format!("{on}: {}{rest}", branch(&it.attack, it.chance, &it.when))
    }));
    lines
}

pub fn phase(sheet: &PhaseSheet) -> String {
    let mut phase = json!(sheet.phase);
    if let Some(keys) = phase.as_object_mut() {
        let is_usual = |key: &str, value: &Value| key.ends_with("_mult") && *value == 1.0;
        keys.retain(|key, value| key != "id" && key != "fsm" && !is_usual(key, value));
    }
    let fields = fields(&phase);
    format!("phase {}{}{fields}", sheet.phase.id, if fields.is_empty() { "" } else { ": " })
}

pub fn heading(attack: &AttackSheet) -> String {
    let how = match (&attack.technique, attack.kind) {
        (Some(name), _) => name.clone() + &shape(attack.shape),
        (None, Kind::None) if attack.state == RowState::Hurt => "an opening".into(),
        (None, Kind::None) => if attack.harmless { "harmless" } else { "events" }.into(),
        (None, kind) => kind.name().into(),
    };
    let delivers = attack.kind != Kind::None || attack.technique.is_some();
    let mut parts = vec![format!("{}: {how}", attack.id)];
    parts.extend(delivers.then(|| format!("damage {}", attack.damage)));
    parts.extend(attack.opener.then(|| format!("{} to {} m", attack.min_range, attack.max_range)));
    parts.extend(attack.started_by.iter().map(|starter| match starter {
        Starter::Attack(id) => format!("follows {id}"),
        Starter::Reaction(word) => format!("on {word}"),
        Starter::Phase(id) => format!("enters {id}"),
        Starter::Part(name) => format!("as {name} breaks"),
    }));
    let remarks = [
        (!attack.opener && attack.started_by.is_empty(), "only by start_attack()"),
        (!attack.blockable, "not blockable"),
        (!attack.parryable, "not parryable"),
        (attack.aim == Aim::Target, "aimed"),
        (attack.aim == Aim::Lead, "aimed ahead"),
    ];
    parts.extend(remarks.iter().filter(|(holds, _)| *holds).map(|&(_, remark)| remark.into()));
    parts.extend((!attack.phases.is_empty()).then(|| format!("in {}", attack.phases.join(" or "))));
    parts.extend(attack.when.as_ref().map(|when| format!("if {}", fields(when))));
    parts.join(", ")
}

/// Its events, spans and follow-ups, in the order of their times in `frames`.
pub fn moments(attack: &AttackSheet, frames: &Frames) -> Vec<(Span, String)> {
    let mut moments = Vec::new();
    moments.extend(frames.armor.map(|span| (span, "armor".into())));
    moments.extend(frames.invulnerable.map(|span| (span, "invulnerable".into())));
    for (event, pulses) in attack.events.iter().zip(&frames.events) {
        let (Some([from, _]), Some([_, to])) = (pulses.first(), pulses.last()) else { continue };
        let mut parts = vec![event.text.clone() + &shape(event.shape)];
        parts.extend(event.damage.map(|damage| format!("damage {damage}")));
        parts.extend((pulses.len() > 1).then(|| format!("{} times", pulses.len())));
        moments.push(([*from, *to], parts.join(", ")));
    }
    for (next, &time) in attack.next.iter().zip(&frames.next) {
        moments
            .push(([time; 2], format!("then {}", branch(&next.attack, next.chance, &next.when))));
    }
    moments.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    moments
}

fn branch(attack: &str, chance: f64, when: &Option<When>) -> String {
    let condition = when.as_ref().map(|when| format!(", if {}", fields(when)));
    format!("{attack} {}%{}", rounded(chance * 100.0), condition.unwrap_or_default())
}

/// Bolts and bursts go without saying.
fn shape(shape: Option<TechniqueShape>) -> String {
    let notable = shape.filter(|it| !matches!(it, TechniqueShape::Bolts | TechniqueShape::Burst));
    notable.map(|shape| format!(" ({})", shape.name())).unwrap_or_default()
}

/// The values that are given, under the table's own keys.
fn fields(object: &impl Serialize) -> String {
    let object = json!(object);
    let fields = object.as_object().into_iter().flatten().filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::Array(items) => {
            let items: Vec<_> = items.iter().filter_map(Value::as_str).collect();
            (!items.is_empty()).then(|| format!("{key} {}", items.join(" ")))
        }
        Value::String(text) => Some(format!("{key} {text}")),
        _ => Some(format!("{key} {}", value.to_string().trim_end_matches(".0"))),
    });
    fields.collect::<Vec<_>>().join(", ")
}
