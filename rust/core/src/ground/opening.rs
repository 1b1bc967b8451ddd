//! Which way along a wall its nearest door or end lies, for an enemy that has no path.

use glam::{DVec2, DVec3};

use super::hull::Hull;
use super::{Body, Terrain};
use crate::plane::{left_of, level};

/// It looks at this many places to either side, this many of its radii apart. No door that it fits
/// lies between two of them.
const PLACES: u32 = 8;
const SPACING: f64 = 1.8;
/// Metres of wall that a look must get through.
const THICKNESS: f64 = 1.0;

/// 1 for the left and -1 for the right, facing the wall along the unit vector `into`. Of two that are
/// as near, or with none, it is `preferred`.
pub fn nearest_side(
    terrain: &mut dyn Terrain,
    body: &Body,
    feet: DVec3,
    into: DVec2,
    preferred: i8,
) -> i8 {
    let hull = Hull::rounded(body);
    let (eye, through) = (hull.inside(feet), level(into) * (body.radius + THICKNESS));
    let places = (1..=PLACES).flat_map(|place| [(place, preferred), (place, -preferred)]);
    let mut open = places.filter(|&(place, side)| {
        let metres = f64::from(side) * f64::from(place) * SPACING * hull.radius;
        let from = eye + level(left_of(into) * metres);
        terrain.ray(from, from + through, body.mask).is_none()
            && terrain.ray(eye, from, body.mask).is_none()
    });
    open.next().map_or(preferred, |(_, side)| side)
}
