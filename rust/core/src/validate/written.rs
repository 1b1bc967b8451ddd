//! Advice on what a file itself says, as against what it inherits: units, and keys that do nothing.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::json::{Findings, Object, Path};
use crate::table::{Attack, Hit, HitShape, Kind, Table, Technique, TechniqueShape as Shape};
use crate::units::{self, Slip, Unit};

const SLIPS: [Slip; 12] = [
    (
        &["hit_half_angle_deg", "half_angle_deg", "angle_deg", "min_angle_deg", "max_angle_deg"],
        Unit::Radians(2.0),
    ),
    (&["turn_speed_deg", "sight_angle_deg", "homing_deg", "spin"], Unit::Radians(7.0)),
    (&["spread_deg", "turn_deg"], Unit::Radians(1.0)),
    (&["spread"], Unit::Degrees),
    (
        &[
            "telegraph_hold",
            "hurt_duration",
            "break_duration",
            "attack_fallback_duration",
            "blend_time",
            "wave_interval",
            "hold_every",
            "pulse",
            "pause",
        ],
        Unit::Milliseconds(30.0),
    ),
    (
        &[
            "cooldown",
            "delay",
            "duration",
            "interval",
            "memory",
            "search_duration",
            "patrol_pause",
            "loaf_duration_min",
            "loaf_duration_max",
            "lie_duration",
            "flee_duration",
        ],
        Unit::Milliseconds(200.0),
    ),
    (&["after"], Unit::Milliseconds(1000.0)),
    (&["every"], Unit::Milliseconds(100.0)),
    (&["projectile_radius"], metres(8.0)),
    (
        &[
            "hover_height",
            "strike_height",
            "overshoot",
            "hit_height",
            "radius",
            "width",
            "inner",
            "reach",
        ],
        metres(32.0),
    ),
    (&["min_range", "standoff_range", "reveal_range", "distance", "hearing"], metres(48.0)),
    (
        &[
            "max_range",
            "max_travel",
            "leash_range",
            "alert_allies",
            "knockback",
            "projectile_speed",
            "speed",
            "walk_clip_speed",
            "run_clip_speed",
        ],
        metres(120.0),
    ),
];

const fn metres(least: f64) -> Unit {
    Unit::Pixels(least, "metre")
}

/// Keys that only some `T` read: which keys, whether this one does, and who would.
type Rule<T> = (&'static [&'static str], fn(&T) -> bool, &'static str);

/// An attack, and whether a technique takes the place of its kind's own delivery.
type Row = (Attack, bool);

const OF_ROWS: [Rule<Row>; 12] = [
    (
        &["hit_half_angle_deg"],
        |(it, casts)| {
            (matches!(it.kind, Kind::MeleeArc | Kind::Charge) && !casts)
                || hits(it).any(|hit| matches!(hit.shape, HitShape::Arc | HitShape::Bone))
        },
        "a melee_arc or a charge",
    ),
    (
        &["windup_frac", "damage_end_frac"],
        |(it, _)| it.kind != Kind::Charge && delivers(it),
        "a kind with a window in its clip",
    ),
    (
        &["charge_segments", "overshoot", "stop_on_hit", "spin"],
        |(it, _)| it.kind == Kind::Charge,
        "a charge",
    ),
    (&["max_travel"], |(it, _)| it.kind.travels(), "a charge, a lunge or a leap"),
    (&["projectile_speed"], |(it, casts)| it.kind == Kind::Projectile && !casts, "a projectile"),
    (
        &["projectile_radius", "projectile_visual"],
        |(it, casts)| matches!(it.kind, Kind::Projectile | Kind::Lob) && !casts,
        "a projectile or a lob",
    ),
    (
        &["projectile_color"],
        |(it, casts)| {
            matches!(it.kind, Kind::Projectile | Kind::Lob | Kind::Leap | Kind::Burst)
                || *casts
                || has_cast(it)
        },
        "shots and blasts",
    ),
    (
        &["split"],
        |(it, casts)| matches!(it.kind, Kind::Projectile | Kind::Lob) && !casts,
        "a projectile or a lob",
    ),
    (
        &["release_clip"],
        |(it, casts)| matches!(it.kind, Kind::Projectile | Kind::Lob) || *casts,
        "a projectile, a lob or a `tech`",
    ),
    (&["missile_waves"], |(it, casts)| it.kind == Kind::Lob && !casts, "a lob"),
    (
        &["recovery_vulnerable_mult"],
        |(it, _)| it.kind == Kind::Charge || it.recovery_clip.is_some(),
        "a charge, or an attack with a recovery_clip",
    ),
    (
        &["damage_mult", "knockback", "knockdown", "status", "parryable", "blockable"],
        |(it, _)| delivers(it) || has_cast(it) || hits(it).next().is_some(),
        "an attack with another kind, a `hit` or a `cast`",
    ),
];

const OF_HITS: [Rule<Hit>; 3] = [
    (&["half_angle_deg"], |it| matches!(it.shape, HitShape::Arc | HitShape::Bone), "an arc"),
    (&["inner"], |it| it.shape == HitShape::Ring, "a ring"),
    (&["width"], |it| matches!(it.shape, HitShape::Line | HitShape::Bone), "a line or a bone"),
];

const OF_TECHNIQUES: [Rule<Technique>; 11] = [
    (&["scatter"], |it| matches!(it.shape, Shape::Pool | Shape::Mine), "pools or mines"),
    (&["catches_caster"], |it| it.shape == Shape::Mine, "a mine"),
    (&["acceleration", "gravity", "pierce", "visual"], |it| it.shape == Shape::Bolts, "bolts"),
    (&["speed"], |it| matches!(it.shape, Shape::Bolts | Shape::Shockwave), "bolts or a shockwave"),
    (&["homing_deg"], |it| matches!(it.shape, Shape::Bolts | Shape::Beam), "bolts or a beam"),
    (&["then"], |it| matches!(it.shape, Shape::Bolts | Shape::Mine), "bolts or a mine"),
    (&["pulse"], |it| matches!(it.shape, Shape::Beam | Shape::Pool), "a beam or a pool"),
    (&["duration"], |it| it.shape != Shape::Burst, "the other shapes"),
    (
        &["bolts", "spread_deg"],
        |it| !matches!(it.shape, Shape::Burst | Shape::Shockwave),
        "bolts, beams, pools or mines",
    ),
    (
        &["spread"],
        |it| matches!(it.shape, Shape::Bolts | Shape::Beam) && it.spread_deg.is_none(),
        "bolts or beams with no spread_deg",
    ),
    (&["turn_deg"], |it| it.waves > 1 || it.shape == Shape::Beam, "a beam, or several `waves`"),
];

fn delivers(attack: &Attack) -> bool {
    attack.kind != Kind::None || attack.tech.is_some()
}

fn hits(attack: &Attack) -> impl Iterator<Item = &Hit> {
    attack.events.iter().filter_map(|event| event.verbs.hit.as_ref())
}

fn has_cast(attack: &Attack) -> bool {
    attack.events.iter().any(|event| event.verbs.cast.is_some())
}

/// By where an object is, those of its keys that may do nothing. One that has the usual value is
/// passed over, since tools write every key of every row.
#[derive(Default)]
pub struct Written(BTreeMap<Path, Vec<&'static str>>);

impl Written {
    /// Notes what `root` says, and reports its numbers that are in the wrong unit.
    pub fn read(root: &Object, findings: &mut Findings) -> Self {
        units::check(root, &Path::root(), &SLIPS, findings);
        let section = |key| root.get(key).and_then(Value::as_object).into_iter().flatten();
        let mut written = Self::default();
        let usual = json!(Technique::default());
        for (name, technique) in section("techniques") {
            let path = Path::root().key("techniques").key(name);
            written.note(path, technique, keys_of(&OF_TECHNIQUES), &[&usual]);
        }
        let defaults = root.get("defaults").map_or(&Value::Null, |defaults| &defaults["attack"]);
        let usual = json!(Attack::default());
        for (id, entry) in section("enemies") {
            for (index, row) in items(&entry["attacks"]) {
                let path = Path::root().key("enemies").key(id).key("attacks").index(index);
                for (index, event) in items(&row["events"]) {
                    let path = path.key("events").index(index).key("hit");
                    written.note(path, &event["hit"], keys_of(&OF_HITS), &[]);
                }
                written.note(
                    path,
                    row,
                    keys_of(&OF_ROWS).chain(["hit_reach"]),
                    &[&usual, defaults],
                );
            }
        }
        written
    }

    fn note(
        &mut self,
        path: Path,
        object: &Value,
        keys: impl Iterator<Item = &'static str>,
        usual: &[&Value],
    ) {
        let is_own = |key: &&str| {
            object.get(key).is_some_and(|value| usual.iter().all(|usual| usual[key] != *value))
        };
        let keys: Vec<_> = keys.filter(is_own).collect();
        self.0.extend((!keys.is_empty()).then_some((path, keys)));
    }

    pub fn check(&self, table: &Table, findings: &mut Findings) {
        for (name, technique) in &table.techniques {
            let what = format!("this technique, of the shape {}", technique.shape.name());
            let path = Path::root().key("techniques").key(name);
            self.apply(&OF_TECHNIQUES, technique, &what, &path, findings);
        }
        for (id, entry) in &table.enemies {
            let list = Path::root().key("enemies").key(id).key("attacks");
            for (&row, attack) in entry.rows.iter().zip(&entry.attacks) {
                let casts =
                    attack.tech.as_ref().is_some_and(|it| table.techniques.contains_key(it));
                self.check_row(attack, casts, &list.index(row), findings);
            }
        }
    }

    fn check_row(&self, attack: &Attack, casts: bool, path: &Path, findings: &mut Findings) {
        for event in &attack.events {
            if let Some(hit) = &event.verbs.hit {
                let what =
                    format!("a hit of the shape {}", json!(hit.shape).as_str().unwrap_or(""));
                let path = path.key("events").index(event.row).key("hit");
                self.apply(&OF_HITS, hit, &what, &path, findings);
            }
        }
        let Some(keys) = self.0.get(path).filter(|_| !attack.berserk_only) else { return };
        if keys.contains(&"hit_reach") {
            let is_flight = casts || matches!(attack.kind, Kind::Projectile | Kind::None);
            let unit = metres(if is_flight { 120.0 } else { 24.0 });
            unit.check(path, "hit_reach", attack.hit_reach, findings);
        }
        // An event that was dropped may be what reads the key.
        if !findings.has_error(&path.key("events")) {
            let what = match attack.kind {
                _ if casts => "an attack with a technique, which has values of its own".into(),
                Kind::None => "this attack, of the kind none".into(),
                kind => format!("this {}", kind.name()),
            };
            self.apply(&OF_ROWS, &(attack.clone(), casts), &what, path, findings);
        }
    }

    fn apply<T>(
        &self,
        rules: &[Rule<T>],
        it: &T,
        what: &str,
        path: &Path,
        findings: &mut Findings,
    ) {
        let Some(written) = self.0.get(path) else { return };
        // A shape that was refused stands only as the default.
        if findings.is_refused(&path.key("shape")) {
            return;
        }
        for (keys, _, readers) in rules.iter().filter(|(_, reads, _)| !reads(it)) {
            for key in keys.iter().filter(|key| written.contains(key)) {
                let message = format!("{key} does nothing on {what}");
                findings.advice(&path.key(key), message, format!("remove it: it is for {readers}"));
            }
        }
    }
}

fn keys_of<T>(rules: &[Rule<T>]) -> impl Iterator<Item = &'static str> {
    rules.iter().flat_map(|(keys, ..)| keys.iter().copied())
}

fn items(list: &Value) -> impl Iterator<Item = (usize, &Value)> {
    list.as_array().into_iter().flatten().enumerate()
}
