//! A band may be longer than its attack. Against a target who stands still, that costs one swing.

use super::Agent;
use crate::attack::Band;
use crate::kit::MoveId;
use crate::motor::Sight;

/// Metres a second below which a target stands still.
const STILL: f64 = 0.1;
/// How far inside its reach it brings the target.
const REACH_MARGIN: f64 = 0.1;
/// The most seconds that it spends closing in for one attack.
const LONGEST_APPROACH: f64 = 8.0;
/// Seconds for which it leaves out an attack that it cannot bring in reach.
const SET_ASIDE: f64 = 2.0;
/// Metres beyond its band to which it follows a target for an attack that `closes_in`.
const LEEWAY: f64 = 1.0;

impl Agent<'_> {
    /// Starts the attack that it has drawn, or first closes in for it. False if it does not start.
    pub(super) fn start_in_reach(&mut self, attack: u32, sight: &Sight) -> bool {
        let plan = &self.kit.plans()[attack as usize];
        let shortfall = sight.distance - sight.radius - plan.reach();
        let is_touching = sight.distance <= sight.touch + super::gate::TOUCH_SLACK;
        if shortfall > 0.0
            && !is_touching
            && self.gem_band(attack as usize).is_none()
            && (plan.attack().closes_in
                || (self.target_stands_still()
                    && std::mem::replace(&mut self.mind.has_fallen_short, true)))
        {
            let until = (self.now() + LONGEST_APPROACH) as f32;
            self.mind.closes_in_for = attack.try_into().ok().zip(Some(until));
            self.review_approach();
            // It goes on at once, so that no tick rate shows.
            self.mind.is_fresh = true;
            return false;
        }
        self.start(MoveId::Attack(attack));
        if let Some(run) = self.mind.run.as_mut().filter(|_| shortfall > 0.0 && is_touching) {
            // Its own bulk keeps it out of reach, so it strikes from nearer to its front.
            run.bring_forward(shortfall + REACH_MARGIN);
        }
        true
    }

    /// The attack that it is closing in for, and the distances from which that hits.
    pub(super) fn band_in_reach(&self) -> Option<(usize, Band)> {
        let place = usize::from(self.mind.closes_in_for?.0);
        let reach = self.kit.plans().get(place)?.reach() + self.sight()?.radius;
        Some((place, Band { min: 0.0, max: (reach - REACH_MARGIN).max(0.0), weight: 1.0 }))
    }

    /// Stops closing in once the target moves off, or if it cannot get there.
    pub(super) fn review_approach(&mut self) {
        let Some((attack, until)) = self.mind.closes_in_for else { return };
        let is_in_vain = self.kit.is_rooted()
            || self.me.motor.is_stalled()
            || self.me.clock.has_passed(until.into());
        if is_in_vain {
            self.me.cooldowns.hold(attack.into(), self.me.clock.now() + SET_ASIDE);
        }
        let row = self.kit.entry().attacks.get(usize::from(attack)).filter(|row| row.closes_in);
        let is_in_band =
            row.zip(self.sight()).is_some_and(|(row, it)| it.distance <= row.max_range + LEEWAY);
        if is_in_vain || !(is_in_band || self.target_stands_still()) {
            self.mind.closes_in_for = None;
        }
    }

    fn target_stands_still(&self) -> bool {
        let figure = self.mind.senses.target().and_then(|id| self.world.targets.figure(id));
        figure.is_some_and(|figure| figure.velocity.with_y(0.0).length() < STILL)
    }
}
