//! Numbers that look as if they were written in another unit. Only designers hear of them.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_4, PI, TAU};

use serde_json::Value;

use crate::json::{Findings, Object, Path};

/// Keys, and the unit that is often mistaken for theirs.
pub type Slip = (&'static [&'static str], Unit);

/// What a suspicious number seems to be in.
#[derive(Clone, Copy)]
pub enum Unit {
    /// Any number below this, and the usual fractions of π.
    Radians(f64),
    Degrees,
    /// Any number from this up.
    Milliseconds(f64),
    /// Any number from this up, of a key that is in metres or tiles.
    Pixels(f64, &'static str),
}

/// What people write for "no limit".
const ENDLESS: [f64; 6] = [99.0, 999.0, 9999.0, 99_999.0, 999_999.0, 1e6];
/// No one measures a length this long in pixels either.
const FAR_OFF: f64 = 1000.0;

impl Unit {
    /// Warns if `value`, at the `key` of the object at `owner`, seems to be in this unit.
    pub fn check(self, owner: &Path, key: &str, value: f64, findings: &mut Findings) {
        let write = |meant: f64| format!("write {}", (meant * 1000.0).round() / 1000.0);
        let size = value.abs();
        let (seems, is, fix) = match self {
            _ if size == 0.0 || ENDLESS.contains(&value) => return,
            Self::Radians(below) if size < below || is_part_of_pi(size) => {
                ("radians", "degrees".into(), write(value.to_degrees().round()))
            }
            Self::Degrees if size > PI || (size > 1.0 && size.fract() == 0.0) => {
                ("degrees", "radians".into(), format!("write \"{key}_deg\": {value} instead"))
            }
            Self::Milliseconds(least) if size >= least => {
                ("milliseconds", "seconds".into(), write(value / 1000.0))
            }
            Self::Pixels(least, unit) if (least..FAR_OFF).contains(&size) => {
                ("pixels", format!("{unit}s"), format!("divide it by the pixels in a {unit}"))
            }
            _ => return,
        };
        let message = format!("{value} looks like {seems}, but {key} is in {is}");
        findings.advice(&owner.key(key), message, format!("if so, {fix}"));
    }
}

/// Such as 1.57, 3.14 and 2.094.
fn is_part_of_pi(size: f64) -> bool {
    let is_near = |part: f64| (size - (size / part).round() * part).abs() < 0.005;
    size < TAU + 0.005 && size % 0.5 != 0.0 && (is_near(FRAC_PI_4) || is_near(FRAC_PI_3))
}

/// Looks for `slips` at any depth of `object`, which is at `path`.
pub fn check(object: &Object, path: &Path, slips: &[Slip], findings: &mut Findings) {
    for (key, value) in object {
        match value {
            // The game does not read these.
            _ if path.steps().len() == 2 && matches!(key.as_str(), "notes" | "stats") => {}
            Value::Object(inner) => check(inner, &path.key(key), slips, findings),
            Value::Array(rows) => {
                for (index, row) in rows.iter().enumerate() {
                    if let Value::Object(row) = row {
                        check(row, &path.key(key).index(index), slips, findings);
                    }
                }
            }
            Value::Number(number) => {
                let slip = slips.iter().find(|(keys, _)| keys.contains(&key.as_str()));
                if let Some(((_, unit), number)) = slip.zip(number.as_f64()) {
                    unit.check(path, key, number, findings);
                }
            }
            _ => {}
        }
    }
}
