//! When a chasing enemy may attack, and with what.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Activity, Agent, Mind};
use crate::attack::{Band, select};

use crate::ground::Terrain;
use crate::kit::{Plan, Test};
use crate::motor::Sight;
use crate::table::{Attack, Pace};

/// The gap left between an enemy and the target that it walks up to.
const PERSONAL_SPACE: f64 = 0.05;
/// Once it has stopped, the target must get this much farther before it sets off again.
pub(super) const ARRIVAL_SLACK: f64 = 0.04;
/// A band that ends less than this beyond touching cannot be relied on to be reached.
pub(super) const TOUCH_SLACK: f64 = 0.1;
/// How far into a band it comes before it stops.
const BAND_MARGIN: f64 = 0.3;
/// One that backs off may step right over a band that is thinner than this.
const THIN_BAND: f64 = 0.5;
/// Seconds that a turn is held beyond what walking to the target takes.
const TURN_GRACE: f64 = 3.0;
/// Metres outside the waiting ring, or its farthest band, that still count as near.
const AT_HAND: f64 = 1.5;
/// How far above its feet the origin of a target on its own floor may be. Many are at the waist.
const SAME_STOREY: Range<f64> = -0.7..1.7;

/// No wall is in the way of its body or its shots.
pub(super) const CLEAR: [bool; 2] = [true; 2];

/// An enemy's place in the queue for its target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    #[default]
    None,
    /// The lowest ticket goes next.
    Waiting { ticket: u64 },
    /// It may close in and attack, until its own clock reads `until`.
    Granted { until: f64 },
}

/// What keeps an enemy from starting an attack, other than the distance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Hold {
    Paused,
    NotChasing,
    MayNotAttack,
    OutOfSight,
    SharedCooldown,
    NoTurn,
    FacingAway,
    NotDrawn,
    /// It has drawn another, and closes in for that.
    OtherDrawn,
    Cooldown,
    Wall,
    Condition(Test),
    Gem,
}

/// How the target lies to the bands of the attacks that could be chosen now.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ranges {
    pub fits: bool,
    pub has_nearer_band: bool,
    /// Where the first band that lies beyond the target begins.
    pub next_band: Option<f64>,
    /// The same, of the bands that are not thin.
    pub next_wide_band: Option<f64>,
    /// The nearest that there is any point in coming.
    pub closest: f64,
    /// Where the last band ends.
    pub farthest: f64,
    lines: [bool; 2],
    /// A wall rules out attacks that would otherwise do.
    pub is_blind: bool,
}

impl Ranges {
    /// No attack will do yet, and there is no distance at which to stop.
    const ON_THE_WAY: Self = Self {
        fits: false,
        has_nearer_band: true,
        next_band: None,
        next_wide_band: None,
        closest: f64::NEG_INFINITY,
        farthest: f64::INFINITY,
        lines: [false; 2],
        is_blind: true,
    };

    pub fn is_too_near(&self) -> bool {
        !self.fits && !self.has_nearer_band && self.next_band.is_some()
    }
}

impl Mind {
    pub(super) fn holds_turn(&self) -> bool {
        matches!(self.turn, Turn::Granted { .. })
    }

    pub fn is_waiting(&self) -> bool {
        self.activity == Activity::Chase && !self.holds_turn()
    }
}

impl Agent<'_> {
    pub(super) fn ranges(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> Ranges {
        let lines = if self.kit.minds_walls() { self.lines(terrain, sight) } else { CLEAR };
        let (distance, touching) = (sight.distance, sight.touch + TOUCH_SLACK);
        let (mut fits, mut has_nearer_band, mut has_any) = (false, false, false);
        let (mut next_band, mut next_wide_band, mut closest) = (None, None, f64::INFINITY);
        let mut farthest = touching;
        for (_, band) in self.bands(true, lines) {
            (has_any, farthest) = (true, farthest.max(band.max + ARRIVAL_SLACK));
            fits |= band.contains(distance);
            if band.min > distance {
                let first =
                    |next: Option<f64>| Some(next.map_or(band.min, |next| next.min(band.min)));
                next_band = first(next_band);
                if band.max - band.min >= THIN_BAND {
                    next_wide_band = first(next_wide_band);
                }
            }
            // There is no use in making for a band that its own size keeps it out of.
            if band.max >= touching {
                has_nearer_band |= band.max < distance;
                closest = closest.min((band.min + BAND_MARGIN).min(band.min.midpoint(band.max)));
            }
        }
        if closest.is_finite() {
            // A band may be thinner than the slack with which it stops.
            fits |= (closest..=closest + ARRIVAL_SLACK).contains(&distance);
        } else {
            // Its size keeps it outside every band, so touching counts.
            (has_nearer_band, closest) = (has_any, 0.0);
            fits |= has_any && distance <= touching;
        }
        let waits_at =
            Some(self.kit.entry().fsm.wait_range).filter(|&it| it > 0.0 && !self.is_ready());
        let closest = closest.max(sight.touch + PERSONAL_SPACE).max(waits_at.unwrap_or(0.0));
        let is_blind =
            lines != CLEAR && self.kit.plans().iter().any(|plan| self.is_walled_off(plan, lines));
        let is_behind_a_wall = is_blind && distance < closest + AT_HAND;
        self.mind.senses.is_going_round = self.must_go_round(terrain, sight, is_behind_a_wall)
            || self.me.motor.walker().is_jumping();
        if self.mind.senses.is_going_round {
            return Ranges::ON_THE_WAY;
        }
        Ranges {
            fits,
            has_nearer_band,
            next_band,
            next_wide_band,
            closest,
            farthest,
            lines,
            is_blind,
        }
    }

    /// Whether the distance means nothing, because the target is on another storey or just
    /// `behind_a_wall`, and the navigation mesh knows a way there.
    fn must_go_round(
        &mut self,
        terrain: &mut dyn Terrain,
        sight: &Sight,
        behind_a_wall: bool,
    ) -> bool {
        let (position, feet) = (self.me.motor.position(&self.controls.body), self.me.motor.feet());
        let is_on_another_storey = !SAME_STOREY.contains(&(sight.position.y - feet.y));
        let is_out_of_reach = |attack: &Attack| {
            attack.hit_height.is_some_and(|height| (sight.position.y - position.y).abs() > height)
        };
        (behind_a_wall || is_on_another_storey)
            && !self.kit.is_rooted()
            && self.detour(terrain, sight).is_some()
            && (self.kit.entry().attacks.iter().all(is_out_of_reach)
                || self.lines(terrain, sight) == [false; 2])
    }

    /// When time alone may next open the gate.
    pub(super) fn next_gate(&self) -> f64 {
        let cooldown = self.me.cooldowns.next_end(self.kit.plans().len(), self.now());
        let hug =
            Some(self.mind.steering.hug_ends_at()).filter(|&at| !self.me.clock.has_passed(at));
        hug.filter(|_| self.me.cooldowns.may_attack(self.now()))
            .map_or(cooldown, |hug| hug.min(cooldown))
    }

    /// Whether only the distance keeps it from attacking.
    pub(super) fn is_ready(&self) -> bool {
        self.wants_turn() && self.may_close_in()
    }

    pub(super) fn may_close_in(&self) -> bool {
        self.world.settings.max_attackers == 0 || self.mind.holds_turn()
    }

    /// Starts an attack if the gate is open.
    pub(super) fn try_attack(&mut self, sight: &Sight, ranges: &Ranges) -> bool {
        let is_open = (ranges.fits || self.me.clock.has_passed(self.mind.steering.hug_ends_at()))
            && self.hold_on_all().is_none();
        let choice = is_open.then(|| self.choose(sight.distance, true, ranges.lines)).flatten();
        choice.is_some_and(|attack| self.start_in_reach(attack, sight))
    }

    pub(super) fn choose(
        &mut self,
        distance: f64,
        minds_cooldowns: bool,
        lines: [bool; 2],
    ) -> Option<u32> {
        let mut luck = self.me.luck.clone();
        let choice = select(self.bands(minds_cooldowns, lines), distance, luck.rng());
        self.me.luck = luck;
        choice.map(|place| place as u32)
    }

    /// Joins the queue for its target or leaves it, as it now should. Also says if it wants a turn.
    pub fn queue(&mut self) -> (Turn, bool) {
        let wants_turn = self.wants_turn();
        self.mind.turn = match self.mind.turn {
            Turn::Granted { until } if wants_turn && self.now() < until => self.mind.turn,
            Turn::Waiting { .. } => self.mind.turn,
            _ if wants_turn => Turn::Waiting { ticket: self.world.serial() },
            _ => Turn::None,
        };
        (self.mind.turn, wants_turn)
    }

    /// Whether it is near enough to use a turn soon. `None` if a turn is of no use to it at all.
    pub fn is_at_hand(&self) -> Option<bool> {
        let sight = self.sight()?;
        let farthest = self.bands(true, CLEAR).map(|(_, band)| band.max).reduce(f64::max)?;
        if self.kit.is_rooted() {
            return (sight.distance <= farthest.max(sight.touch + TOUCH_SLACK)).then_some(true);
        }
        Some(sight.distance <= self.waiting_distance(&sight).max(farthest) + AT_HAND)
    }

    pub fn take_turn(&mut self) {
        let distance = self.sight().map_or(0.0, |sight| sight.distance);
        let walk = distance / self.kit.speed(Pace::Slow).max(1.0);
        self.mind.turn = Turn::Granted { until: self.now() + TURN_GRACE + walk };
    }

    fn wants_turn(&self) -> bool {
        self.hold_on_asking().is_none()
    }

    /// What keeps it from so much as asking for a turn.
    fn hold_on_asking(&self) -> Option<Hold> {
        Some(match () {
            // One that is paused would hold its turn for ever.
            () if self.mind.pace_of_time(self.controls) <= 0.0 => Hold::Paused,
            () if self.mind.activity != Activity::Chase => Hold::NotChasing,
            () if !self.controls.can_attack => Hold::MayNotAttack,
            () if !self.me.cooldowns.may_attack(self.now()) => Hold::SharedCooldown,
            () if self.has_lost_sight() => Hold::OutOfSight,
            () => return None,
        })
    }

    /// What holds back every attack.
    pub(super) fn hold_on_all(&self) -> Option<Hold> {
        let has_room =
            |target| self.world.attackers.has_room(target, self.world.settings.max_attackers);
        let has_turn = || self.may_close_in() && self.mind.target().is_some_and(has_room);
        self.hold_on_asking()
            .or_else(|| (!has_turn()).then_some(Hold::NoTurn))
            .or_else(|| self.must_turn_first().then_some(Hold::FacingAway))
    }

    /// The attacks that could be chosen, by their places.
    fn bands(
        &self,
        minds_cooldowns: bool,
        lines: [bool; 2],
    ) -> impl Iterator<Item = (usize, Band)> + Clone {
        (0..self.kit.plans().len()).filter_map(move |place| {
            Some((place, self.band_or_hold(place, minds_cooldowns, lines).ok()?))
        })
    }

    /// The distances at which the attack at `place` could be chosen, or what holds it back.
    // Every chaser asks on every step, and has no use for the reason.
    #[inline(always)]
    pub(super) fn band_or_hold(
        &self,
        place: usize,
        minds_cooldowns: bool,
        lines: [bool; 2],
    ) -> Result<Band, Hold> {
        let (plan, in_reach) = (&self.kit.plans()[place], self.band_in_reach());
        match () {
            () if !plan.attack().is_drawn() => Err(Hold::NotDrawn),
            () if in_reach.is_some_and(|(only, _)| only != place) => Err(Hold::OtherDrawn),
            () if minds_cooldowns && !self.me.cooldowns.is_ready(place, self.now()) => {
                Err(Hold::Cooldown)
            }
            () if lines != CLEAR && self.is_walled_off(plan, lines) => Err(Hold::Wall),
            () if let Some(test) = self.failed_test(place as u32) => Err(Hold::Condition(test)),
            () => {
                let own =
                    self.gem_band(place).unwrap_or(Some(plan.attack().band())).ok_or(Hold::Gem)?;
                Ok(in_reach.map_or(own, |(_, band)| band))
            }
        }
    }

    fn is_walled_off(&self, plan: &Plan, lines: [bool; 2]) -> bool {
        let needs_line = self.kit.preset().needs_clear_line || plan.attack().needs_line_of_sight;
        needs_line && plan.attack().is_drawn() && !lines[usize::from(plan.shoots())]
    }
}
