//! A mind in a save, where it names its moves, parts and phases by their keys.

use serde::{Deserialize, Serialize};

use super::record::Record;
use super::{Activity, Agent, Mind};
use crate::combat::{Links, State};
use crate::kit::{Keys, Kit, Trigger};
use crate::stored::{Checked, is_direction, is_in_level, require};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedMind {
    mind: Mind,
    /// What the places in its record and its phase stood for.
    lists: Option<Box<Lists>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Lists {
    attacks: Vec<u32>,
    parts: Vec<u32>,
    reactions: Vec<u32>,
    phases: Vec<u32>,
}

impl Mind {
    pub fn save(&self, root_kit: &Kit, run_kit: &Kit, links: &mut dyn Links) -> SavedMind {
        let (keys, mut mind) = (root_kit.in_phase(self.phase).keys(), self.clone());
        let is_idle = self.activity == Activity::Busy(State::Idle);
        mind.run = self.run.as_ref().and_then(|run| run.save(run_kit.keys(), is_idle));
        mind.last_move = self.last_move.and_then(|id| keys.of_move(id));
        mind.relink(links);
        let names_places = mind.record.is_some() || mind.closes_in_for.is_some();
        let lists = names_places.then(|| Lists {
            attacks: keys.attacks.clone(),
            parts: keys.parts.clone(),
            reactions: keys.reactions.clone(),
            phases: keys.phases.clone(),
        });
        SavedMind { mind, lists: lists.map(Box::new) }
    }

    fn relink(&mut self, links: &mut dyn Links) {
        self.senses.relink(links);
        if let Some(foe) = self.record.as_mut().and_then(|record| record.lookout.foe.as_mut()) {
            *foe = links.target(*foe);
        }
        if let Some(grab) = self.record.as_mut().and_then(|record| record.grab.as_mut()) {
            grab.target = links.target(grab.target);
        }
        for (target, _) in self.record.iter_mut().flat_map(|record| &mut record.touched) {
            *target = links.target(*target);
        }
    }
}

impl SavedMind {
    pub fn state(&self) -> State {
        self.mind.state()
    }

    pub fn check(&self) -> Checked {
        let mind = &self.mind;
        require(is_direction(mind.heading), "an enemy heads no way")?;
        mind.run.iter().try_for_each(|run| run.check())?;
        mind.record.iter().try_for_each(|record| record.check())?;
        let lists =
            self.lists.iter().flat_map(|it| [&it.attacks, &it.parts, &it.reactions, &it.phases]);
        require(lists.map(Vec::len).sum::<usize>() <= 1 << 16, "an enemy has too many attacks")?;
        mind.steering.check()
    }

    /// Whatever the kit no longer has is left out. Call [`Agent::go_on_from_save`] next.
    pub fn load(self, root_kit: &Kit, links: &mut dyn Links) -> Mind {
        let (mut mind, lists) = (self.mind, self.lists.unwrap_or_default());
        let phase = |place: u8| moved(&lists.phases, &root_kit.keys().phases, place.into());
        [mind.phase, mind.run_phase] =
            [mind.phase, mind.run_phase].map(|place| phase(place).unwrap_or(0) as u8);
        let keys = root_kit.in_phase(mind.phase).keys();
        mind.run = mind.run.and_then(|run| run.load(root_kit.in_phase(mind.run_phase)));
        mind.last_move = mind.last_move.and_then(|id| keys.find_move(id));
        mind.closes_in_for = mind.closes_in_for.and_then(|(attack, until)| {
            Some((moved(&lists.attacks, &keys.attacks, attack.into())? as u16, until))
        });
        if let Some(record) = &mut mind.record {
            record.interlude = record.interlude.and_then(phase).map(|place| place as u8);
            record.follow_keys(&lists, keys);
        }
        mind.relink(links);
        mind
    }
}

impl Record {
    fn follow_keys(&mut self, old: &Lists, new: &Keys) {
        let attack = |place: u32| Some(moved(&old.attacks, &new.attacks, place as usize)? as u32);
        self.answer = self.answer.and_then(attack);
        self.gems = self.gems.map(|gem| gem.and_then(attack));
        self.streaks =
            self.streaks.map(|(last, count)| attack(last).map_or((0, 0), |last| (last, count)));
        // Lists that have not changed keep their lengths, so that the state's hash stays too.
        if old.attacks != new.attacks {
            self.uses.rearrange(former_places(&old.attacks, &new.attacks));
        }
        if old.parts != new.parts {
            self.part_damage.rearrange(former_places(&old.parts, &new.parts));
        }
        if old.reactions != new.reactions {
            self.reaction_ready_at.rearrange(former_places(&old.reactions, &new.reactions));
            self.reaction_count.rearrange(former_places(&old.reactions, &new.reactions));
        }
    }

    fn check(&self) -> Checked {
        let is_damage = self.part_damage.all().iter().all(|&damage| damage >= 0);
        require(is_in_level(self.lookout.place), "an enemy searches outside the level")?;
        self.errands.check()?;
        require(is_damage, "a part has taken less than no damage")
    }
}

impl Agent<'_> {
    /// Stops a move that the table no longer has.
    pub fn go_on_from_save(&mut self) {
        let busy = if let Activity::Busy(state) = self.mind.activity { Some(state) } else { None };
        let kit = self.run_kit();
        self.mind.run.take_if(|run| run.playing(kit).state != busy);
        match busy.filter(|_| self.mind.run.is_none()) {
            Some(State::Dead) => {
                self.react(Trigger::Dies);
            }
            Some(State::Idle) => self.rest(),
            Some(_) => {
                self.cancel_attack();
                self.engage();
            }
            None => {}
        }
    }
}

/// The place among `new` of what was at `place` among `old`.
fn moved(old: &[u32], new: &[u32], place: usize) -> Option<usize> {
    Keys::place(new, *old.get(place)?)
}

fn former_places(old: &[u32], new: &[u32]) -> impl Iterator<Item = Option<usize>> {
    new.iter().map(|&key| Keys::place(old, key))
}
