//! The XZ plane, on which fights are measured. A `DVec2` holds X and Z.

use glam::{DVec2, DVec3};

/// Two points nearer than this have no direction between them.
pub const SAME_PLACE: f64 = 1e-3;

pub fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

pub fn level(vector: DVec2) -> DVec3 {
    DVec3::new(vector.x, 0.0, vector.y)
}

/// The left hand of someone looking along `facing`.
pub fn left_of(facing: DVec2) -> DVec2 {
    DVec2::new(facing.y, -facing.x)
}

/// The X and Z in the world of `own`, which is metres to the left of `facing`, up, and along it.
pub fn from_own(facing: DVec2, own: DVec3) -> DVec2 {
    left_of(facing) * own.x + facing * own.z
}

/// `facing` after a turn of `angle` radians to the left.
pub fn turned_left(facing: DVec2, angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    facing * cos + left_of(facing) * sin
}

/// `facing` after a turn of at most `angle` radians toward `goal`.
pub fn turned_toward(facing: DVec2, goal: DVec2, angle: f64) -> DVec2 {
    if facing.distance_squared(goal) <= angle * angle {
        return goal;
    }
    turned_left(facing, angle.copysign(left_of(facing).dot(goal))).normalize_or(goal)
}

/// As [`turned_toward`], but never by even a hair more than `angle`.
pub fn turned_within(facing: DVec2, goal: DVec2, angle: f64) -> DVec2 {
    let whole = libm::atan2(left_of(facing).dot(goal), facing.dot(goal));
    if whole.abs() <= angle {
        goal
    } else {
        turned_left(facing, angle.copysign(whole)).normalize_or(goal)
    }
}

/// The direction from `from` to `to`, or `fallback` if one is on top of the other.
pub fn direction(from: DVec3, to: DVec3, fallback: DVec2) -> DVec2 {
    let offset = flat(to - from);
    let distance = offset.length();
    if distance > SAME_PLACE { offset / distance } else { fallback }
}
