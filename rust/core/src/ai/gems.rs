//! Two gems that hint at the next attack, and decide it.

use super::{Agent, Mind};
use crate::attack::Band;
use crate::combat::State;
use crate::json::MAX_NUMBER;
use crate::kit::Kit;
use crate::moves::Notice;

impl Mind {
    /// The colour of each gem that it shows.
    pub fn gems<'k>(&self, kit: &'k Kit) -> [Option<&'k str>; 2] {
        let shown = self.record.as_ref().map_or([None; 2], |record| record.gems);
        shown.map(|attack| colour_of(kit, attack? as usize))
    }
}

impl Agent<'_> {
    /// Shows a new gem in each empty place, once that is due.
    pub(super) fn tend_gems(&mut self) {
        let (kit, now) = (self.kit, self.now());
        let Some(gems) = &kit.entry().traits.gems else { return };
        if self.state() == State::Attacking {
            self.mind.record_mut().gem_due = now + gems.respawn_delay;
        }
        let is_due = self.me.clock.has_passed(self.mind.record_mut().gem_due);
        if !is_due || self.mind.target().is_none() || !self.mind.gems(kit).contains(&None) {
            return;
        }
        for place in 0..2 {
            let shown = self.mind.gems(kit);
            let usable = |&attack: &usize| self.may_use(attack as u32);
            let mut others: Vec<_> = (0..kit.plans().len()).filter(usable).collect();
            others.sort_by_key(|&attack| colour_of(kit, attack));
            others.dedup_by_key(|attack| colour_of(kit, *attack));
            others.retain(|&it| colour_of(kit, it).is_some_and(|it| !shown.contains(&Some(it))));
            if shown[place].is_none() && !others.is_empty() {
                let drawn = self.me.luck.between(0.0, others.len() as f64) as usize;
                self.mind.record_mut().gems[place] = others.get(drawn).map(|&it| it as u32);
                self.me.cooldowns.hold_attacks(now + gems.cast_delay);
                self.tell_gems();
            }
        }
    }

    /// The band of the attack at `place` for an enemy whose gems decide on it: all distances, with
    /// an even chance for each gem. It is `Some(None)` while that gem cannot be spent.
    pub(super) fn gem_band(&self, place: usize) -> Option<Option<Band>> {
        let kit = self.kit;
        let colour = kit.entry().traits.gems.as_ref().and_then(|_| colour_of(kit, place))?;
        let is_whole =
            self.mind.record.as_ref().is_some_and(|it| self.me.clock.has_passed(it.gem_due));
        let alike = (0..kit.plans().len()).filter(|&it| colour_of(kit, it) == Some(colour));
        let band = Band { min: 0.0, max: MAX_NUMBER, weight: 1.0 / alike.count() as f64 };
        Some((is_whole && self.mind.gems(kit).contains(&Some(colour))).then_some(band))
    }

    /// The attack at `place` has started.
    pub(super) fn spend_gem(&mut self, place: usize) {
        let colour = colour_of(self.kit, place);
        if let Some(slot) =
            self.mind.gems(self.kit).iter().position(|it| it.is_some() && *it == colour)
        {
            self.mind.record_mut().gems[slot] = None;
            self.tell_gems();
        }
    }

    pub(super) fn drop_gems(&mut self) {
        if self.mind.gems(self.kit) != [None; 2] {
            self.mind.record_mut().gems = [None; 2];
            self.tell_gems();
        }
    }

    pub(super) fn tell_gems(&mut self) {
        let colours = self.mind.gems(self.kit).into_iter().flatten().map(String::from).collect();
        self.world.notify(self.id, Notice::GemsChanged(colours));
    }
}

fn colour_of(kit: &Kit, attack: usize) -> Option<&str> {
    kit.entry().attacks.get(attack)?.gem.as_deref()
}
