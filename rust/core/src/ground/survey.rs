//! The questions put to the level before an enemy takes a short, straight leg.

use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3};

use super::{Body, Capsule, Surface, Terrain};
use crate::plane::{flat, level};

/// The tallest step that is walked up or down. Anything more is a wall or a ledge.
pub const STEP_HEIGHT: f64 = 0.4;
/// How far short of a ledge it stops.
const LEDGE_MARGIN: f64 = 0.25;
/// The gap left to a wall, so that the next question does not start in contact.
const SKIN: f64 = 0.01;
/// A wall met at less than about 17° is grazed, even by an attack that walls stop.
const GRAZE: f64 = 0.3;

/// Where a leg ends.
pub struct Landing {
    pub floor: Surface,
    /// A wall pushed the end aside or back.
    pub touched: bool,
    /// The leg was cut short by a wall ahead.
    pub stopped: bool,
}

/// The length of a leg. It is less than the body's radius, so the body cannot skip past a wall,
/// nor past a door that closes in front of it while it is on its way.
pub fn leg_length(body: &Body) -> f64 {
    (body.radius * 0.9).clamp(0.09, 0.45)
}

/// Tries one leg from the floor point `start`. In the open it takes one overlap test and one ray.
pub fn survey(
    terrain: &mut dyn Terrain,
    body: &Body,
    start: &Surface,
    heading: DVec2,
    slides: bool,
) -> Option<Landing> {
    let length = leg_length(body);
    let mut end = on_plane(start, start.point + level(heading * length));
    let (mut touched, mut stopped) = (false, false);
    for pushes_left in (0..4).rev() {
        let capsule = capsule_at(body, end);
        let Some(contact) = terrain.touch(capsule, body.mask) else { break };
        if pushes_left == 0 {
            return None;
        }
        let depth = (capsule.radius
            - (capsule.axis_near(contact.point) - contact.point).dot(contact.normal))
        .max(0.0);
        if contact.is_floor() {
            end.y += depth / contact.normal.y + SKIN;
            continue;
        }
        let steepness = flat(contact.normal).length();
        let is_ceiling = steepness < GRAZE;
        let out = flat(contact.normal).normalize_or_zero();
        let against = -out.dot(heading);
        // A wall that pushes forward may be the far side of one that has just appeared.
        let origin = capsule_at(body, start.point).bottom;
        if is_ceiling || (against < 0.0 && terrain.ray(origin, capsule.bottom, body.mask).is_some())
        {
            return None;
        }
        touched = true;
        let push = depth / steepness + SKIN;
        if slides || against < GRAZE {
            end += level(out * push);
        } else {
            end -= level(heading * (push / against));
            stopped = true;
            if flat(end - start.point).dot(heading) <= 0.0 {
                return None;
            }
        }
    }
    Some(Landing { floor: floor_along(terrain, body, start, end)?, touched, stopped })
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

/// Floor near `point` on which the body fits, well clear of any ledge.
pub fn standing_room(terrain: &mut dyn Terrain, body: &Body, point: DVec3) -> Option<DVec3> {
    let floor = floor_near(terrain, body, point, 1.5).filter(Surface::is_floor)?;
    let fits = terrain.touch(capsule_at(body, floor.point), body.mask).is_none()
        && [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].iter().all(|&side| {
            floor_under(terrain, body, &floor, floor.point + side * body.radius)
                .is_some_and(|edge| leads_to(&floor, &edge))
        });
    fits.then_some(floor.point)
}

/// The floor at `end`, if it can be walked to and goes on a little way past it.
fn floor_along(
    terrain: &mut dyn Terrain,
    body: &Body,
    start: &Surface,
    end: DVec3,
) -> Option<Surface> {
    let beyond = end
        + level(flat(end - start.point).normalize_or_zero() * LEDGE_MARGIN.min(body.radius * 0.5));
    let far = floor_under(terrain, body, start, beyond)?;
    let is_same_plane = far.is_floor()
        && (far.point - start.point).dot(start.normal).abs() < SKIN
        && far.platform == start.platform;
    if is_same_plane {
        return Some(Surface { point: on_plane(&far, end), ..far });
    }
    let floor = floor_under(terrain, body, start, end).filter(|floor| leads_to(start, floor))?;
    leads_to(&floor, &far).then_some(floor)
}

/// What lies under a body that fits at `feet`, down to what a slope or a step from `start` can reach.
fn floor_under(
    terrain: &mut dyn Terrain,
    body: &Body,
    start: &Surface,
    feet: DVec3,
) -> Option<Surface> {
    // From inside the body, since a ray that starts inside a low ramp or box would pass through it.
    let from = capsule_at(body, feet).bottom;
    let lowest = start.point.y - STEP_HEIGHT - flat(feet - start.point).length();
    terrain.ray(from, feet.with_y(lowest), body.mask)
}

/// Whether a slope or a step leads from `start` to `floor`.
fn leads_to(start: &Surface, floor: &Surface) -> bool {
    let rise = floor.point.y - start.point.y;
    let slopes = [
        on_plane(start, floor.point).y - start.point.y,
        floor.point.y - on_plane(floor, start.point).y,
    ];
    let lowest = slopes[0].min(slopes[1]).min(0.0) - STEP_HEIGHT;
    let highest = slopes[0].max(slopes[1]).max(0.0) + STEP_HEIGHT;
    // An enemy dropped on a steep face may still come down it.
    let walkable = floor.is_floor() || (!start.is_floor() && rise < 0.0);
    walkable && (lowest..=highest).contains(&rise)
}

/// `point`, moved up or down onto the plane of `floor`.
fn on_plane(floor: &Surface, point: DVec3) -> DVec3 {
    let rise = if floor.is_floor() {
        -flat(floor.normal).dot(flat(point - floor.point)) / floor.normal.y
    } else {
        0.0
    };
    point.with_y(floor.point.y + rise)
}

/// The body at `feet`, held just clear of a 45° slope.
fn capsule_at(body: &Body, feet: DVec3) -> Capsule {
    let radius = (body.radius - SKIN).max(0.1);
    let bottom = radius * SQRT_2 + 0.05;
    Capsule {
        bottom: feet + DVec3::Y * bottom,
        spine: (body.height - radius - bottom).max(0.0),
        radius,
    }
}
