//! Floats to integers, for each member several times a step. `as` costs several times as much, since it
//! must saturate.

use glam::{IVec2, Vec2};

/// Floats of this size are whole numbers, so adding it rounds, and leaves the result in the low bits.
const WHOLE: f32 = 12_582_912.0;
/// The size up to which a number is rounded rightly. A larger one gives any integer.
pub const LARGEST: f32 = 4_000_000.0;

#[inline]
pub fn nearest(number: f32) -> i32 {
    (number + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits()) as i32
}

#[inline]
pub fn nearest_cell(point: Vec2) -> IVec2 {
    IVec2::new(nearest(point.x), nearest(point.y))
}
