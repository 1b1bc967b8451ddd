//! What holds a body up: the floor under its middle, or the edges of a gap that it bridges.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, DVec3};

use super::{Body, Capsule, SKIN, Surface, Terrain};
use crate::plane::{flat, level};

/// The tallest step that is walked up or down. Anything more is a wall or a ledge.
pub const STEP_HEIGHT: f64 = 0.4;
/// A floor that lies this much lower than expected may be the bottom of a crack.
const DIP: f64 = 0.05;
/// How far in from an edge the floor is looked for.
const INSET: f64 = 0.02;

/// A giant's round foot rolls over more than the usual step.
pub fn step_height(body: &Body) -> f64 {
    STEP_HEIGHT.max(body.radius.min(body.height / 2.0) * (1.0 - FRAC_1_SQRT_2))
}

/// Half of the widest gap that the body bridges. A round foot meets its edges at 45°.
pub fn half_span(body: &Body) -> f64 {
    foot_radius(body) * FRAC_1_SQRT_2
}

fn foot_radius(body: &Body) -> f64 {
    (body.radius - 2.0 * SKIN).max(0.08)
}

/// The floor within `range` above or below `point`.
pub fn floor_near(
    terrain: &mut dyn Terrain,
    body: &Body,
    point: DVec3,
    range: f64,
) -> Option<Surface> {
    terrain.ray(point + DVec3::Y * range.min(body.height), point - DVec3::Y * range, body.mask)
}

/// What a body stands on at `expected`, given what a ray found `under` its middle. Only where that
/// is missing or low does it ask the level any more.
pub fn support(
    terrain: &mut dyn Terrain,
    body: &Body,
    expected: &Surface,
    under: Option<Surface>,
) -> Option<Surface> {
    let bottom = match under {
        Some(under) if under.point.y > expected.point.y - DIP => return Some(under),
        Some(under) if under.point.y >= expected.point.y - step_height(body) => under.point.y,
        _ => f64::NEG_INFINITY,
    };
    bridge(terrain, body, expected, bottom + DIP / 2.0).or(under)
}

/// The floor beside `expected`, if the body's foot rests on its edge.
pub fn brink(terrain: &mut dyn Terrain, body: &Body, expected: &Surface) -> Option<Surface> {
    let contact = nearest_contact(terrain, body, expected)?;
    floor_at_edge(terrain, body, expected, contact)
}

/// The edge that catches a body which falls `drop` metres from `feet`.
pub fn edge_below(
    terrain: &mut dyn Terrain,
    body: &Body,
    feet: DVec3,
    drop: f64,
) -> Option<Surface> {
    let foot = foot_at(body, feet - DVec3::Y * drop, DVec3::Y);
    // In whole metres, so that the engine is asked about few sizes of shape.
    let contact = (terrain.touch(Capsule { spine: drop.ceil(), ..foot }, body.mask))
        .filter(|contact| flat(contact.point - feet).length() <= half_span(body) + SKIN)?;
    let inside = contact.point - level(outward_from(&contact, feet) * INSET);
    let floor = terrain.ray(inside.with_y(feet.y + DIP), inside.with_y(feet.y - drop), body.mask);
    floor.filter(Surface::is_floor)
}

/// The floor across a gap at `expected`, if it has an edge on either side that is above `lowest`.
fn bridge(
    terrain: &mut dyn Terrain,
    body: &Body,
    expected: &Surface,
    lowest: f64,
) -> Option<Surface> {
    let contact = nearest_contact(terrain, body, expected)?;
    let outward = outward_from(&contact, expected.point);
    let up = if expected.is_floor() { expected.normal } else { DVec3::Y };
    let across = on_plane(expected, contact.point + level(outward * (half_span(body) + INSET)));
    let is_far_side = |other: &Surface| {
        other.point.y > lowest && flat(other.point - expected.point).dot(outward) > 0.0
    };
    // Most edges are a pit's, so the far side is looked for first.
    (terrain.touch(foot_at(body, across, up), body.mask).filter(is_far_side))
        .or_else(|| floor_near(terrain, body, across, step_height(body)).filter(is_far_side))?;
    let floor = floor_at_edge(terrain, body, expected, contact).filter(|it| it.point.y > lowest)?;
    Some(Surface { point: on_plane(&floor, expected.point), ..floor })
}

/// Where a foot that is sunk into the floor at `expected` meets an edge.
fn nearest_contact(terrain: &mut dyn Terrain, body: &Body, expected: &Surface) -> Option<Surface> {
    let up = if expected.is_floor() { expected.normal } else { DVec3::Y };
    terrain.touch(foot_at(body, expected.point, up), body.mask)
}

fn floor_at_edge(
    terrain: &mut dyn Terrain,
    body: &Body,
    expected: &Surface,
    contact: Surface,
) -> Option<Surface> {
    let inset = outward_from(&contact, expected.point) * INSET;
    let inside = (contact.point - level(inset)).with_y(expected.point.y);
    // A bar of a grating may be too narrow for the ray.
    floor_near(terrain, body, inside, step_height(body))
        .filter(|floor| floor.is_floor() && floor.point.y > contact.point.y - DIP)
        .or(contact.is_floor().then_some(Surface { normal: DVec3::Y, ..contact }))
}

/// A ball that is sunk into the floor at `point` until it spans the widest gap.
fn foot_at(body: &Body, point: DVec3, up: DVec3) -> Capsule {
    Capsule { bottom: point + up * half_span(body), spine: 0.0, radius: foot_radius(body) }
}

fn outward_from(contact: &Surface, point: DVec3) -> DVec2 {
    let offset = flat(point - contact.point);
    // Right over a seam any way will do, but for those in which seams run.
    if offset.length() < 1e-3 { DVec2::new(0.6, 0.8) } else { offset.normalize() }
}

/// Whether a slope or a step leads from `start` to `floor`.
pub fn leads_to(body: &Body, start: &Surface, floor: &Surface) -> bool {
    let rise = floor.point.y - start.point.y;
    let slopes = [
        on_plane(start, floor.point).y - start.point.y,
        floor.point.y - on_plane(floor, start.point).y,
    ];
    // The engine's rounding must not make a wall of the tallest step.
    let step = step_height(body) + 1e-3;
    let lowest = slopes[0].min(slopes[1]).min(0.0) - step;
    let highest = slopes[0].max(slopes[1]).max(0.0) + step;
    // An enemy dropped on a steep face may still come down it.
    let walkable = floor.is_floor() || (!start.is_floor() && rise < 0.0);
    walkable && (lowest..=highest).contains(&rise)
}

/// `point`, moved up or down onto the plane of `floor`.
pub fn on_plane(floor: &Surface, point: DVec3) -> DVec3 {
    let rise = if floor.is_floor() {
        -flat(floor.normal).dot(flat(point - floor.point)) / floor.normal.y
    } else {
        0.0
    };
    point.with_y(floor.point.y + rise)
}
