//! The few ways of moving about a target that every archetype is made of.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Agent;
use super::gate::{ARRIVAL_SLACK, Ranges};
use crate::ground::{Obstacles, Terrain, leg_length};
use crate::kit::Look;
use crate::motor::{Sight, Stride};
use crate::plane::left_of;
use crate::stored::{Checked, rare, require};
use crate::table::{Movement, Pace};

/// Seconds of being too near for every band, after which it attacks anyway.
const LONGEST_HUG: f64 = 1.5;
/// The fewest seconds between two changes of side that walls force.
const SHORTEST_CIRCLING: f64 = 0.5;
/// The fewest seconds between changes of drift, so that it does not shiver on a boundary.
const DWELL: f64 = 0.3;
/// Metres that it drifts on past a boundary, so that circling does not carry it straight back over.
const DRIFT_MARGIN: f64 = 0.25;
/// Metres from its inner boundary within which circling eases it out.
const INNER_EDGE: f64 = 0.03;
/// Metres short of its closest at which a spiral becomes a circle.
const INNER_CIRCLE: f64 = 0.5;
/// The cosine of the angle within which a spiral counts as going the way of its dash.
const ON_COURSE: f64 = 0.7;
/// The fewest metres that one who waits leaves to the target, for those whose turn it is.
const ELBOW_ROOM: f64 = 2.0;
/// Metres outside the waiting ring at which it stops coming straight in.
const RING_WIDTH: f64 = 1.0;
/// The share of its slow pace at which the whole waiting ring goes round.
const ORBIT: f64 = 0.4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Drift {
    In,
    Out,
    #[default]
    Round,
}

/// What steering remembers from one step to the next.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Steering {
    /// 1 to circle to its left, -1 to its right, and 0 before it has chosen.
    side: i8,
    #[serde(with = "rare")]
    side_since: f64,
    #[serde(with = "rare")]
    side_until: f64,
    drift: Drift,
    /// It has taken up a drift, which it keeps until `drift_until`.
    is_drifting: bool,
    #[serde(with = "rare")]
    drift_until: f64,
    /// The target is too near to attack, and has been since `hugged_since`.
    is_hugged: bool,
    #[serde(with = "rare")]
    hugged_since: f64,
    /// Radians round its target to where it should wait for a turn.
    waiting_place: f32,
}

impl Steering {
    /// Forgets what belongs to the activity that has just ended.
    pub fn interrupt(&mut self) {
        (self.is_hugged, self.is_drifting) = (false, false);
    }

    pub fn check(&self) -> Checked {
        require((-1..=1).contains(&self.side), "an enemy circles to neither side")
    }

    pub fn side(&self) -> f64 {
        self.side.into()
    }

    pub fn set_side(&mut self, side: i8) {
        self.side = side;
    }

    pub fn set_waiting_place(&mut self, radians: f32) {
        self.waiting_place = radians;
    }

    pub fn is_retreating(&self) -> bool {
        self.drift == Drift::Out
    }

    pub fn set_hugged(&mut self, is_hugged: bool, now: f64) {
        if !std::mem::replace(&mut self.is_hugged, is_hugged) && is_hugged {
            self.hugged_since = now;
        }
    }

    pub fn hug_ends_at(&self) -> f64 {
        if self.is_hugged { self.hugged_since + LONGEST_HUG } else { f64::INFINITY }
    }
}

impl Agent<'_> {
    /// How its preset moves it about the target.
    pub(super) fn manoeuvre(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        ranges: &Ranges,
    ) -> Stride {
        let must_wait =
            !self.may_close_in() && sight.distance <= self.waiting_distance(sight) + RING_WIDTH;
        let pace = match self.kit.preset().movement {
            _ if self.kit.is_rooted() => return self.stand().facing(sight.toward),
            Movement::KeepDistance => return self.keep_distance(terrain, sight, ranges),
            Movement::Creep => return self.creep(terrain, sight, ranges),
            _ if must_wait => return self.wait_for_turn(terrain, sight),
            _ if ranges.is_too_near() => return self.back_off(sight),
            Movement::Spiral => return self.spiral(terrain, sight, ranges),
            Movement::Run => Pace::Fast,
            Movement::Chase if sight.distance <= self.kit.charge_ring() => Pace::Fast,
            _ => Pace::Slow,
        };
        self.close_in(terrain, sight, pace, ranges.closest)
    }

    pub(super) fn stand(&self) -> Stride {
        Stride::new(DVec2::ZERO, self.kit.poses().idle)
    }

    /// To within `closest` of the target: by the navigation mesh, or else round what is in the way.
    pub(super) fn close_in(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        pace: Pace,
        closest: f64,
    ) -> Stride {
        let room = sight.distance - closest;
        if room <= if self.me.motor.intent() == DVec2::ZERO { ARRIVAL_SLACK } else { 1e-6 } {
            return self.stand().facing(sight.toward);
        }
        let heading = self.detour(terrain, sight).unwrap_or(sight.toward);
        let look = if pace == Pace::Fast { self.kit.poses().run } else { self.kit.poses().walk };
        Stride {
            obstacles: Obstacles::Skirt,
            room,
            ..Stride::new(heading * self.kit.speed(pace), look)
        }
    }

    /// The way round the target. It may change side every 1.5 to 4 s, and does at a wall.
    pub(super) fn circling(&mut self, sight: &Sight) -> DVec2 {
        let (steering, clock, luck) = (&mut self.mind.steering, self.me.clock, &mut self.me.luck);
        let is_walled_in = self.me.motor.walker().is_blocked()
            && clock.has_passed(steering.side_since + SHORTEST_CIRCLING);
        if is_walled_in || clock.has_passed(steering.side_until) {
            if steering.side == 0 {
                steering.side = luck.side();
            } else if is_walled_in || luck.chance(0.4) {
                steering.side = -steering.side;
            }
            steering.side_since = clock.now();
            steering.side_until = clock.now() + luck.between(1.5, 4.0);
        }
        // It walks in straight legs, and each would otherwise take it a little farther out.
        let bend = leg_length(&self.controls.body) / 2.0 / sight.distance.max(1.0);
        (left_of(sight.toward) * steering.side() + sight.toward * bend).normalize()
    }

    pub(super) fn waiting_distance(&self, sight: &Sight) -> f64 {
        self.kit.charge_ring().max(sight.touch + ELBOW_ROOM)
    }

    pub(super) fn detour(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> Option<DVec2> {
        self.me.motor.detour(self.build(), terrain, sight.position, self.me.clock.now())
    }

    fn back_off(&self, sight: &Sight) -> Stride {
        let velocity = -sight.toward * self.kit.speed(Pace::Slow);
        Stride::new(velocity, self.kit.poses().back).facing(sight.toward)
    }

    /// In, out or round, to stay between two distances.
    fn keep_distance(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        ranges: &Ranges,
    ) -> Stride {
        let (kit, tuning) = (self.kit, &self.kit.preset().keep_distance);
        let standoff = kit.entry().fsm.standoff_range;
        let stride = match self.drift(sight, ranges, tuning.near * standoff, tuning.far * standoff)
        {
            Drift::In => {
                let straight = self.close_in(terrain, sight, tuning.approach, ranges.closest);
                let is_in_the_open = !ranges.is_blind
                    && !self.me.motor.walker().is_on_detour()
                    && straight.velocity.normalize_or_zero().dot(sight.toward) > 0.999;
                if is_in_the_open && tuning.slant > 0.0 {
                    let heading = (sight.toward + self.circling(sight) * tuning.slant).normalize();
                    Stride { velocity: heading * straight.velocity.length(), ..straight }
                } else {
                    straight
                }
            }
            Drift::Out => {
                let heading = self.circling(sight) * tuning.slant - sight.toward;
                Stride::new(
                    heading.normalize_or(-sight.toward) * kit.speed(tuning.retreat),
                    kit.poses().back,
                )
            }
            Drift::Round => {
                let mut heading = self.circling(sight);
                // Each change of side cuts a leg short, which leaves it a hair nearer.
                if sight.distance < tuning.near * standoff + INNER_EDGE {
                    heading = heading.reject_from_normalized(sight.toward).normalize();
                }
                Stride::new(
                    heading * kit.speed(tuning.circle),
                    self.sideways(sight, heading, tuning.faces_target),
                )
            }
        };
        if tuning.faces_target { stride.facing(sight.toward) } else { stride }
    }

    /// As [`keep_distance`](Self::keep_distance), but it stands where the other would circle.
    fn creep(&mut self, terrain: &mut dyn Terrain, sight: &Sight, ranges: &Ranges) -> Stride {
        let tuning = &self.kit.preset().creep;
        let stride = match self.drift(sight, ranges, tuning.near, tuning.far) {
            Drift::In => self.close_in(terrain, sight, Pace::Slow, ranges.closest),
            Drift::Out => self.back_off(sight),
            Drift::Round => self.stand(),
        };
        stride.at_speed(tuning.speed).facing(sight.toward)
    }

    /// An enemy that is ready leaves its comfortable distance if no attack would reach from there.
    fn drift(&mut self, sight: &Sight, ranges: &Ranges, near: f64, far: f64) -> Drift {
        let seeks_band = self.is_ready() && !ranges.fits;
        let (steering, clock) = (&mut self.mind.steering, self.me.clock);
        let margin = DRIFT_MARGIN.min((far - near) / 2.0);
        let (near, far) = match steering.drift {
            Drift::Out if steering.is_drifting => (near + margin, far),
            Drift::In if steering.is_drifting => (near, far - margin),
            _ => (near, far),
        };
        let band_is_on_the_way_out =
            sight.distance < near && ranges.next_wide_band.is_some_and(|band| band <= near);
        let band_is_nearer = ranges.has_nearer_band && !band_is_on_the_way_out;
        let wanted = match sight.distance {
            _ if seeks_band && ranges.is_too_near() => Drift::Out,
            _ if seeks_band && (ranges.is_blind || band_is_nearer) => Drift::In,
            distance if distance < near => Drift::Out,
            distance if distance > far => Drift::In,
            _ => Drift::Round,
        };
        if !steering.is_drifting
            || (wanted != steering.drift && clock.has_passed(steering.drift_until))
        {
            (steering.drift, steering.is_drifting, steering.drift_until) =
                (wanted, true, clock.now() + DWELL);
        }
        steering.drift
    }

    /// Round and slowly in, then a straight dash.
    fn spiral(&mut self, terrain: &mut dyn Terrain, sight: &Sight, ranges: &Ranges) -> Stride {
        let circle = ranges.closest + INNER_CIRCLE;
        if self.is_ready() && sight.distance <= self.kit.charge_ring().max(circle) {
            let dash = self.close_in(terrain, sight, Pace::Fast, ranges.closest);
            if self.me.motor.intent().dot(dash.velocity) < ON_COURSE * dash.velocity.length() {
                // It would otherwise finish the spiral's leg at full speed.
                self.me.motor.halt();
            }
            return dash;
        }
        // Circling would only rub it along a wall that lies across its way in.
        let is_skirting =
            self.me.motor.walker().is_on_detour() || self.me.motor.walker().is_blocked();
        if self.detour(terrain, sight).is_some() || is_skirting {
            return self.close_in(terrain, sight, Pace::Slow, ranges.closest);
        }
        let inward = if sight.distance > circle { self.kit.preset().spiral.inward } else { 0.0 };
        let heading = (self.circling(sight) + sight.toward * inward).normalize();
        Stride::new(heading * self.kit.speed(Pace::Slow), self.sideways(sight, heading, false))
    }

    /// Under `max_attackers`: circling at a distance, spread round the target.
    fn wait_for_turn(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> Stride {
        if self.detour(terrain, sight).is_some() && !self.has_line(terrain, sight) {
            return self.close_in(terrain, sight, Pace::Slow, sight.touch + ELBOW_ROOM);
        }
        let inward = (sight.distance - self.waiting_distance(sight)).clamp(-1.0, 1.0);
        let onward =
            (ORBIT + f64::from(self.mind.steering.waiting_place) * sight.distance).clamp(-1.0, 1.0);
        let heading = (sight.toward * inward - sight.toward.perp() * onward).clamp_length_max(1.0);
        let look = self.sideways(sight, heading, true);
        Stride::new(heading * self.kit.speed(Pace::Slow), look).facing(sight.toward)
    }

    /// The clip for going along `heading`, round the target.
    fn sideways(&self, sight: &Sight, heading: DVec2, faces_target: bool) -> Look {
        let goes_left = heading.dot(left_of(sight.toward)) > 0.0;
        // One that faces the way it goes, and goes left, has the target on its right.
        if goes_left == faces_target { self.kit.poses().left } else { self.kit.poses().right }
    }
}
