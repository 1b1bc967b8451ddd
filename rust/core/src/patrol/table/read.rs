//! From a file's sound values to [`Logics`]: defaults, and the rules that lie between values.

use std::collections::HashSet;
use std::sync::Arc;

use once_cell::sync::Lazy;
use serde::Serialize;
use serde_json::Value;

use super::Logics;
use crate::json::layer::{self, merged, take, take_rows};
use crate::json::words::{alike, folded, quoted};
use crate::json::{Audience, Findings, Object, Path};
use crate::patrol::{Aim, Logic, Loot, Strike, StrikeKind};
use crate::units::{self, Slip, Unit};

/// The `max_range` of a projectile or a lob that gives none.
const SHOT_RANGE: f64 = 6.0;

const SLIPS: [Slip; 6] = [
    (
        &[
            "turn_pause",
            "alert_duration",
            "hurt_duration",
            "iframes",
            "touch_interval",
            "lob_duration",
        ],
        Unit::Milliseconds(30.0),
    ),
    (&["memory", "attack_cooldown", "cooldown"], Unit::Milliseconds(200.0)),
    (&["projectile_radius"], Unit::Pixels(4.0, "tile")),
    (
        &[
            "min_range",
            "lob_height",
            "blast_radius",
            "hover_height",
            "jump_height",
            "jump_distance",
            "spacing",
        ],
        Unit::Pixels(16.0, "tile"),
    ),
    (
        &["patrol_speed", "chase_speed", "max_range", "fly_range", "width", "height"],
        Unit::Pixels(32.0, "tile"),
    ),
    (&["projectile_speed", "knockback", "gravity"], Unit::Pixels(150.0, "tile")),
];

/// The keys of an attack that only one kind reads.
const OF_ONE_KIND: [(StrikeKind, &[&str]); 3] = [
    (StrikeKind::Melee, &["box"]),
    (StrikeKind::Projectile, &["projectile_speed", "projectile_radius"]),
    (StrikeKind::Lob, &["lob_duration", "lob_height", "blast_radius"]),
];

static BUILT_IN: Lazy<Object> = Lazy::new(|| {
    let shipped = include_bytes!("../../../../../data/enemy_logics.json");
    let read = |mut root: Object, findings: &mut Findings| Some(rows(&mut root, findings));
    Logics::format().read(shipped, Audience::Game, read).value.unwrap_or_default()
});

pub fn table(mut root: Object, findings: &mut Findings) -> Option<Logics> {
    units::check(&root, &Path::root(), &SLIPS, findings);
    let (defaults_path, section) = (Path::root().key("defaults"), Path::root().key("logics"));
    let defaults = finish_row(take(&mut root, "defaults"), &defaults_path, findings);
    let defaults = merged(&object(&Logic::default()), &defaults);

    let own = rows(&mut root, findings);
    let all = layer::inherit(&built_in_beside(&own), own, &[], &section, findings);
    let named = all.into_iter().filter_map(|(name, row)| {
        let logic = findings.typed(&section.key(&name), merged(&defaults, &row))?;
        Some((name, Arc::new(logic)))
    });
    let named = named.collect();
    let defaults = Arc::new(findings.typed(&defaults_path, defaults)?);
    (!findings.is_refused(&section)).then_some(Logics { named, defaults })
}

pub fn overrides(base: &Logic, row: Object, findings: &mut Findings) -> Option<Logic> {
    let row = finish_row(row, &Path::root(), findings);
    findings.typed(&Path::root(), merged(&object(base), &row))
}

/// A game's own `rat` owes nothing to the built-in one, unless it says that it extends it.
fn built_in_beside(own: &Object) -> Object {
    let replaces = |(name, row): &(&String, &Value)| {
        row["extends"].as_str().is_none_or(|parent| !alike(parent, name))
    };
    let replaced: HashSet<_> = own.iter().filter(replaces).map(|(name, _)| folded(name)).collect();
    let mut kept = BUILT_IN.clone();
    kept.retain(|name, _| !replaced.contains(&folded(name)));
    kept
}

fn rows(root: &mut Object, findings: &mut Findings) -> Object {
    let finished = |(name, row): (String, Object)| {
        let row = finish_row(row, &Path::root().key("logics").key(&name), findings);
        (name, row.into())
    };
    layer::objects(take(root, "logics")).map(finished).collect()
}

/// Checks a logic's own lists before any are inherited, so that each fault is told once.
fn finish_row(mut row: Object, path: &Path, findings: &mut Findings) -> Object {
    row.swap_remove("notes");
    if row.contains_key("attacks") {
        let strikes =
            sound_rows(&mut row, path, ("attacks", "the attack is dropped"), findings, strike);
        warn_of_twins(&strikes, findings);
        row.insert("attacks".into(), strikes.iter().map(|(_, it)| object(it)).collect());
    }
    if row.contains_key("loot") {
        let drops = sound_rows(&mut row, path, ("loot", "it is never dropped"), findings, loot);
        row.insert("loot".into(), drops.iter().map(|(_, it)| object(it)).collect());
    }
    row
}

/// Takes out the list at `key`, and keeps the rows in which `read` finds no error.
fn sound_rows<T>(
    owner: &mut Object,
    path: &Path,
    (key, outcome): (&str, &'static str),
    findings: &mut Findings,
    read: fn(&Object, &Path, &mut Findings) -> Option<T>,
) -> Vec<(Path, T)> {
    let sound = |(path, row): (Path, Object)| {
        let value = read(&row, &path, findings).filter(|_| !findings.has_error(&path));
        if value.is_none() {
            findings.drop_row(&path, outcome);
        }
        Some((path, value?))
    };
    take_rows(owner, path, key).into_iter().filter_map(sound).collect()
}

fn strike(row: &Object, path: &Path, findings: &mut Findings) -> Option<Strike> {
    let mut strike: Strike = findings.typed(path, merged(&object(&Strike::default()), row))?;
    if !row.contains_key("id") || strike.id.is_empty() {
        strike.id.clone_from(&strike.clip);
    }
    // A melee attack that gives only its range or only its box has the other to match.
    let has_width = row.get("box").is_some_and(|it| it.get("width").is_some());
    match (strike.kind, row.contains_key("max_range")) {
        (StrikeKind::Melee, true) if !has_width => strike.hit_box.width = strike.max_range,
        (StrikeKind::Melee, false) => strike.max_range = strike.hit_box.width,
        (_, false) => strike.max_range = SHOT_RANGE,
        (_, true) => {}
    }

    findings.in_order(path, ("min_range", strike.min_range), ("max_range", strike.max_range));
    let [first, last] = strike.active_frames;
    if first > last {
        let message = format!("the active frames end at {last}, before they begin at {first}");
        findings.error(&path.key("active_frames"), message, format!("write [{last}, {first}]"));
    }
    let (range, reach) = (strike.max_range, strike.hit_box.width);
    if strike.kind == StrikeKind::Melee && range > reach && !findings.has_error(path) {
        let message = format!("it is chosen from {range} tiles away, but its box reaches {reach}");
        findings.warning(&path.key("max_range"), message, "lower max_range, or widen the box");
    }
    if strike.kind == StrikeKind::Melee && strike.aim != Aim::Facing {
        let fix = "remove it: it is for the kinds projectile and lob";
        findings.advice(&path.key("aim"), "aim does nothing on the kind melee", fix);
    }
    if !findings.has_error(path) {
        warn_of_idle_keys(strike.kind, row, path, findings);
    }
    Some(strike)
}

/// A key that has the usual value is passed over, since tools write every key of every row.
fn warn_of_idle_keys(own: StrikeKind, row: &Object, path: &Path, findings: &mut Findings) {
    let usual = object(&Strike::default());
    for (kind, keys) in OF_ONE_KIND.into_iter().filter(|&(kind, _)| kind != own) {
        for &key in keys.iter().filter(|&&key| row.get(key).is_some_and(|it| *it != usual[key])) {
            let message = format!("{key} does nothing on the kind {}", own.name());
            let fix = format!("remove it: it is for the kind {}", kind.name());
            findings.advice(&path.key(key), message, fix);
        }
    }
}

fn warn_of_twins(strikes: &[(Path, Strike)], findings: &mut Findings) {
    let mut ids = HashSet::new();
    for (path, strike) in strikes.iter().filter(|(_, strike)| !ids.insert(&strike.id)) {
        let message = format!("duplicate attack id {}", quoted(&strike.id));
        let fix = "give each attack its own id: start_attack() finds only the first";
        findings.warning(&path.key("id"), message, fix);
    }
}

fn loot(row: &Object, path: &Path, findings: &mut Findings) -> Option<Loot> {
    let loot: Loot = findings.typed(path, row.clone())?;
    if loot.item.is_empty() && loot.scene.is_none() && !findings.has_error(path) {
        findings.error(path, "this loot names nothing", "give it an `item` or a `scene`");
    }
    Some(loot)
}

fn object(value: &impl Serialize) -> Object {
    match serde_json::to_value(value) {
        Ok(Value::Object(object)) => object,
        _ => Object::new(),
    }
}
