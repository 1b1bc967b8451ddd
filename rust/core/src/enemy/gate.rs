//! When a chasing enemy may attack, and with what.

use super::senses::Sight;
use super::{Activity, Enemy};
use crate::attack::{Band, select};
use crate::fight::{Scene, Turn};
use crate::ground::Terrain;
use crate::table::Pace;

/// The gap left between an enemy and the target that it walks up to.
const PERSONAL_SPACE: f64 = 0.05;
/// Once it has stopped, the target must get this much farther before it sets off again.
pub(super) const ARRIVAL_SLACK: f64 = 0.04;
/// A band that ends less than this beyond touching cannot be relied on to be reached.
const TOUCH_SLACK: f64 = 0.1;
/// How far into a band it comes before it stops.
const BAND_MARGIN: f64 = 0.3;
/// Seconds of being too near for every band, after which it attacks anyway.
const LONGEST_HUG: f64 = 1.5;
/// Seconds that a turn is held beyond what walking to the target takes.
const TURN_GRACE: f64 = 3.0;
/// Metres outside the waiting ring, or its farthest band, that still count as near.
const AT_HAND: f64 = 1.5;

/// How the target lies to the bands of the attacks that could be chosen now.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ranges {
    pub fits: bool,
    pub has_nearer_band: bool,
    /// Where the first band that lies beyond the target begins.
    pub next_band: Option<f64>,
    /// The nearest that there is any point in coming.
    pub closest: f64,
    /// A wall rules out attacks that would otherwise do.
    pub is_blind: bool,
}

impl Ranges {
    pub fn is_too_near(&self) -> bool {
        !self.fits && !self.has_nearer_band && self.next_band.is_some()
    }
}

impl Enemy {
    pub(super) fn ranges(&mut self, terrain: &mut dyn Terrain, sight: &Sight) -> Ranges {
        let is_blind = self.kit.minds_walls() && !self.has_line(terrain, sight);
        let (distance, touching) = (sight.distance, sight.touch + TOUCH_SLACK);
        let (mut fits, mut has_nearer_band, mut has_any) = (false, false, false);
        let (mut next_band, mut closest) = (None::<f64>, f64::INFINITY);
        for (_, band) in self.bands(true, is_blind) {
            has_any = true;
            fits |= band.contains(distance);
            if band.min > distance {
                next_band = Some(next_band.map_or(band.min, |next| next.min(band.min)));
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
        let closest = closest.max(sight.touch + PERSONAL_SPACE);
        Ranges { fits, has_nearer_band, next_band, closest, is_blind }
    }

    /// When time alone may next open the gate.
    pub(super) fn next_gate(&self) -> f64 {
        if !self.has_passed(self.ready_at) {
            return self.ready_at;
        }
        let deadlines = self.attack_ready_at.iter().copied().chain([self.hug_ends_at()]);
        deadlines.filter(|&at| !self.has_passed(at)).fold(f64::INFINITY, f64::min)
    }

    fn hug_ends_at(&self) -> f64 {
        self.habits.hugged_since.map_or(f64::INFINITY, |since| since + LONGEST_HUG)
    }

    /// Whether only the distance keeps it from attacking.
    pub(super) fn is_ready(&self, scene: &Scene) -> bool {
        self.wants_turn() && (scene.settings.max_attackers == 0 || self.holds_turn())
    }

    /// Starts an attack if the gate is open.
    pub(super) fn try_attack(&mut self, scene: &mut Scene, sight: &Sight, ranges: &Ranges) -> bool {
        let limit = scene.settings.max_attackers;
        let is_open = (ranges.fits || self.has_passed(self.hug_ends_at()))
            && self.is_ready(scene)
            && !self.habits.is_in_the_air()
            && (limit == 0
                || self.target().is_some_and(|target| scene.attackers.of(target) < limit));
        let choice = is_open.then(|| self.choose(sight.distance, true, ranges.is_blind)).flatten();
        choice.map(|index| self.begin_swing(scene, index)).is_some()
    }

    pub(super) fn choose(
        &mut self,
        distance: f64,
        minds_cooldowns: bool,
        is_blind: bool,
    ) -> Option<usize> {
        let mut rng = self.rng.clone();
        let choice = select(self.bands(minds_cooldowns, is_blind), distance, &mut rng);
        self.rng = rng;
        choice
    }

    fn bands(
        &self,
        minds_cooldowns: bool,
        is_blind: bool,
    ) -> impl Iterator<Item = (usize, Band)> + Clone {
        let all_need_line = self.kit.preset().needs_clear_line;
        let attacks = self.kit.entry().attacks.iter().zip(&self.attack_ready_at).enumerate();
        attacks.filter_map(move |(index, (attack, &ready_at))| {
            let is_ruled_out = attack.berserk_only
                || (minds_cooldowns && !self.has_passed(ready_at))
                || (is_blind && (all_need_line || attack.needs_line_of_sight));
            (!is_ruled_out).then(|| (index, attack.band()))
        })
    }

    pub(crate) fn wants_turn(&self) -> bool {
        // One that is paused would hold its turn for ever.
        self.pace_of_time() > 0.0
            && self.activity == Activity::Chase
            && self.controls.can_attack
            && self.has_passed(self.ready_at)
    }

    pub(super) fn holds_turn(&self) -> bool {
        matches!(self.turn, Turn::Granted { .. })
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.activity == Activity::Chase && !self.holds_turn()
    }

    /// Whether it is near enough to use a turn soon. `None` if a turn is of no use to it at all.
    pub(crate) fn is_at_hand(&self, scene: &Scene) -> Option<bool> {
        let sight = self.sight(scene)?;
        let farthest = self.bands(true, false).map(|(_, band)| band.max).reduce(f64::max)?;
        if self.kit.is_rooted() {
            return (sight.distance <= farthest.max(sight.touch + TOUCH_SLACK)).then_some(true);
        }
        Some(sight.distance <= self.waiting_distance(&sight).max(farthest) + AT_HAND)
    }

    pub(crate) fn take_turn(&mut self, scene: &Scene) {
        let distance = self.sight(scene).map_or(0.0, |sight| sight.distance);
        let walk = distance / self.kit.speed(Pace::Slow).max(1.0);
        self.turn = Turn::Granted { until: self.clock + TURN_GRACE + walk };
    }
}
