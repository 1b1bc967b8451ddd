//! The questions put to the level before an enemy takes a short, straight leg.

use glam::{DVec2, DVec3};

use super::floor::{STEP_HEIGHT, floor_near, leads_to, on_plane, step_height, support};
use super::hull::{Hull, Overlap};
use super::{Body, SKIN, Surface, Terrain};
use crate::plane::{flat, level};

/// How far short of a ledge it stops.
const LEDGE_MARGIN: f64 = 0.25;
/// A wall met at less than about 17° is grazed, even by an attack that walls stop.
const GRAZE: f64 = 0.3;
/// How often the end of a leg is moved out of something before the leg is given up.
const MOST_PUSHES: u32 = 5;
/// Bounds the work of following stairs under the very widest body.
const MOST_STAIRS: f64 = 16.0;
/// A leg that ends this much higher than its hull was tried is tried again for headroom.
const RISE: f64 = 0.05;

/// Where a leg ends.
pub struct Landing {
    pub floor: Surface,
    /// A point of the floor that was seen. The leg's own end may be over a gap.
    pub seen: DVec3,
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
    let hull = Hull::rounded(body);
    let landing = Survey { terrain, hull, start }.leg(heading, slides);
    let is_free = landing.as_ref().is_some_and(|landing| !landing.touched);
    // What stopped a hull that is taller than the body may be over its head.
    let Some(hull) = hull.lowered().filter(|_| !is_free) else { return landing };
    let lower = Survey { terrain, hull, start }.leg(heading, slides);
    let gain = |landing: &Landing| flat(landing.floor.point - start.point).dot(heading);
    match (landing, lower) {
        (Some(tall), Some(low)) if low.touched && gain(&low) <= gain(&tall) + SKIN => Some(tall),
        (tall, low) => low.or(tall),
    }
}

/// Floor near `point` on which the body fits, well clear of any ledge.
pub fn standing_room(terrain: &mut dyn Terrain, body: &Body, point: DVec3) -> Option<DVec3> {
    let floor = floor_near(terrain, body, point, 1.5).filter(Surface::is_floor)?;
    let rounded = Hull::rounded(body);
    let mut hulls = [Some(rounded), rounded.lowered()].into_iter().flatten();
    let hull = hulls.find(|hull| hull.overlap(terrain, floor.point).is_none())?;
    let mut survey = Survey { terrain, hull, start: &floor };
    let is_surrounded = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].iter().all(|&side| {
        let edge = survey.floor_under(&floor, floor.point + side * body.radius);
        edge.is_some_and(|edge| leads_to(body, &floor, &edge))
    });
    is_surrounded.then_some(floor.point)
}

/// One hull, setting off from one point of the floor.
struct Survey<'a> {
    terrain: &'a mut dyn Terrain,
    hull: Hull<'a>,
    start: &'a Surface,
}

impl Survey<'_> {
    fn leg(&mut self, heading: DVec2, slides: bool) -> Option<Landing> {
        let (start, body) = (self.start, self.hull.body);
        let mut end = on_plane(start, start.point + level(heading * leg_length(body)));
        let (mut touched, mut stopped, mut has_sought_stairs) = (false, false, false);
        for pushes_left in (0..=MOST_PUSHES).rev() {
            let Some(Overlap { surface, depth }) = self.hull.overlap(self.terrain, end) else {
                break;
            };
            if pushes_left == 0 {
                return None;
            }
            if surface.is_floor() && self.can_climb_to(surface.point, end) {
                end.y += depth / surface.normal.y + SKIN;
                continue;
            }
            // Stairs ahead look like a wall until the hull is tried at their height.
            let is_too_high =
                surface.normal.y.abs() < SKIN && surface.point.y > self.hull.inside(end).y - SKIN;
            if !is_too_high
                && !std::mem::replace(&mut has_sought_stairs, true)
                && let Some(tread) = self.floor_from(start, end)
                && (tread.point.y - end.y).abs() > RISE
                && (tread.point.y > end.y || surface.normal.y < 0.0)
            {
                end.y = tread.point.y;
                continue;
            }
            let (out, push) = self.way_out(&surface, depth, end)?;
            let against = -out.dot(heading);
            // A wall that pushes forward may be the far side of one that has just appeared.
            if against < 0.0 && self.is_walled_off(end) {
                return None;
            }
            touched = true;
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
        // Pushes out of one wall may carry the end through another, or far out from under a roof.
        let length = flat(end - start.point).length();
        if length > leg_length(body) + SKIN
            && (length > leg_length(body) + self.hull.radius || self.is_walled_off(end))
        {
            return None;
        }
        let (floor, seen) = self.floor_along(end)?;
        let bumps_head = floor.point.y > end.y + RISE
            && (self.hull.overlap(self.terrain, floor.point))
                .is_some_and(|overlap| overlap.surface.normal.y < -GRAZE);
        (!bumps_head).then_some(Landing { floor, seen, touched, stopped })
    }

    /// The unit vector and the metres that take the hull at `end` clear of `surface`, on the level.
    /// `None` for a ceiling.
    fn way_out(&self, surface: &Surface, depth: f64, end: DVec3) -> Option<(DVec2, f64)> {
        let steepness = flat(surface.normal).length();
        if !surface.is_floor() {
            let out = flat(surface.normal).normalize_or_zero();
            return (steepness >= GRAZE).then(|| (out, depth / steepness + SKIN));
        }
        // The top of something that is too high to climb. The end may be past it, if it is thin.
        let [from_start, from_end] = [self.start.point, end].map(|at| flat(at - surface.point));
        let out = from_end.try_normalize()? * from_end.dot(from_start).signum();
        let reach = self.hull.reach_at(surface.point.y - end.y)?;
        Some((out, (reach - from_end.dot(out)).max(0.0) + SKIN))
    }

    /// Whether the floor leads up to within a step of `point`, which the hull at `end` rests on.
    fn can_climb_to(&mut self, point: DVec3, end: DVec3) -> bool {
        let (start, body) = (self.start, self.hull.body);
        let is_in_reach =
            |floor: &Surface| point.y - on_plane(floor, point).y <= step_height(body) + SKIN;
        let legs = (flat(point - start.point).length() / STEP_HEIGHT).ceil().min(MOST_STAIRS);
        let mut floor = *start;
        for leg in 1..=legs as u32 {
            if is_in_reach(&floor) {
                break;
            }
            let feet =
                start.point.lerp(point, f64::from(leg) / legs).with_y(end.y.max(floor.point.y));
            let Some(next) = self.floor_from(&floor, feet) else { return false };
            floor = next;
        }
        is_in_reach(&floor)
    }

    fn is_walled_off(&mut self, end: DVec3) -> bool {
        let [from, to] = [self.start.point, end].map(|feet| self.hull.inside(feet));
        self.terrain.ray(from, to, self.hull.body.mask).is_some()
    }

    /// The floor at `end`, if it can be walked to and goes on a little way past it, and a point of
    /// it that was seen.
    fn floor_along(&mut self, end: DVec3) -> Option<(Surface, DVec3)> {
        let (start, body) = (self.start, self.hull.body);
        let margin = LEDGE_MARGIN.min(body.radius * 0.5);
        let beyond = end + level(flat(end - start.point).normalize_or_zero() * margin);
        let far = self.floor_under(start, beyond);
        if let Some(far) = far
            && far.is_floor()
            && (far.point - start.point).dot(start.normal).abs() < SKIN
            && far.platform == start.platform
        {
            return Some((Surface { point: on_plane(&far, end), ..far }, far.point));
        }
        // Only on stairs could the ray have missed a floor that is there.
        if far.is_none() && (end.y - on_plane(start, end).y).abs() < RISE {
            return None;
        }
        let floor = self.floor_from(start, end)?;
        let goes_on = far.is_some_and(|far| leads_to(body, &floor, &far))
            || self.floor_from(&floor, beyond.with_y(end.y.max(floor.point.y))).is_some();
        goes_on.then_some((floor, floor.point))
    }

    /// The floor at `feet`, if a slope, a step or two stairs lead there from `from`.
    fn floor_from(&mut self, from: &Surface, feet: DVec3) -> Option<Surface> {
        let body = self.hull.body;
        let floor = self.floor_under(from, feet).filter(|it| it.is_floor() || !from.is_floor())?;
        let is_reached = leads_to(body, from, &floor)
            || self.floor_under(from, feet.midpoint(from.point.with_y(feet.y))).is_some_and(
                |between| leads_to(body, from, &between) && leads_to(body, &between, &floor),
            );
        is_reached.then_some(floor)
    }

    /// What holds up a body at `feet`, down to what a slope or a step from `from` can reach.
    fn floor_under(&mut self, from: &Surface, feet: DVec3) -> Option<Surface> {
        let body = self.hull.body;
        let lowest = from.point.y - step_height(body) - flat(feet - from.point).length();
        let under = self.terrain.ray(self.hull.inside(feet), feet.with_y(lowest), body.mask);
        support(self.terrain, body, &Surface { point: on_plane(from, feet), ..*from }, under)
    }
}
