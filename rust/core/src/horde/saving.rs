//! A horde's state as a part of a save. Its breed and its level are the game's, and are not saved.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::breed::FASTEST;
use super::flow::Goals;
use super::member::{Activity, Member, Slot, Slots};
use super::shots::{LONGEST_FLIGHT, MOST_SHOTS};
use super::{Horde, MOST_MEMBERS, MOST_TARGETS, Shot, is_in_bounds};
use crate::stored::{Checked, Refusal, is_unit, require};

/// More than any level takes to search.
const MOST_STEPS_LEFT: u16 = 1024;

/// What has happened to one horde. It may have been read from anyone's bytes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedHorde {
    members: Vec<Member>,
    /// One for each slot.
    generations: Vec<u32>,
    free_slots: Vec<u32>,
    shots: Vec<Shot>,
    goals: Goals,
    seed: u64,
    steps: u32,
}

impl SavedHorde {
    /// Whether a horde could have come to this.
    pub fn check(&self) -> Result<(), Refusal> {
        self.check_slots().and(self.check_numbers()).map_err(Refusal::Impossible)
    }

    fn check_slots(&self) -> Checked {
        let living = self.members.iter().filter(|it| it.is_alive()).count();
        let most = self.members.len().max(self.generations.len());
        require(
            living <= MOST_MEMBERS && most <= 2 * MOST_MEMBERS,
            "a horde has too many members",
        )?;
        let holders = self.members.iter().filter(|it| it.activity != Activity::Dying);
        let mut slots = holders.map(|it| it.slot).chain(self.free_slots.iter().copied());
        let mut is_unused = vec![true; self.generations.len()];
        let are_apart = slots.all(|it| is_unused.get_mut(it as usize).is_some_and(std::mem::take));
        require(are_apart && !is_unused.contains(&true), "a horde's ids are mixed up")
    }

    fn check_numbers(&self) -> Checked {
        let is_placed = |at: Vec2, way: Vec2| is_in_bounds(at) && is_unit(way.as_dvec2());
        let is_sound = |it: &Member| {
            is_placed(it.position, it.facing)
                && (0.0..=FASTEST).contains(&it.amount)
                && (0.0..1e4).contains(&it.clock)
                && (0.0..1e13).contains(&it.damage)
                && it.wait.abs() < 1e9
                && usize::from(it.target) < MOST_TARGETS
        };
        require(self.members.iter().all(is_sound), "a horde's member is out of bounds")?;
        let flies = |it: &Shot| {
            is_placed(it.position, it.heading) && (0.0..=LONGEST_FLIGHT).contains(&it.metres_left)
        };
        let are_sound = self.shots.len() <= MOST_SHOTS && self.shots.iter().all(flies);
        require(are_sound, "a horde's shots are out of bounds")?;
        let Goals { current, next, steps_left } = &self.goals;
        let are_sound = current.len() <= MOST_TARGETS
            && (next.is_empty() || next.len() == current.len())
            && current.iter().chain(next).all(|it| it.is_finite())
            && *steps_left <= MOST_STEPS_LEFT;
        require(are_sound, "a horde's paths lead nowhere")
    }
}

impl Horde {
    /// Takes its state.
    pub fn save(&self) -> SavedHorde {
        SavedHorde {
            members: self.members.clone(),
            generations: self.slots.all.iter().map(|it| it.generation).collect(),
            free_slots: self.slots.free.clone(),
            shots: self.shots.clone(),
            goals: self.flow.goals.clone(),
            seed: self.seed,
            steps: self.steps,
        }
    }

    /// Puts it back as it was saved. A save that fails its [check](SavedHorde::check) changes nothing.
    pub fn load(&mut self, saved: SavedHorde) -> Result<(), Refusal> {
        saved.check()?;
        let SavedHorde { members, generations, free_slots, shots, goals, seed, steps } = saved;
        let all = generations.into_iter().map(|generation| Slot { row: Slots::VACANT, generation });
        self.slots = Slots { all: all.collect(), free: free_slots };
        members.iter().enumerate().for_each(|(row, member)| self.slots.follow(member, row));
        self.living = members.iter().filter(|it| it.is_alive()).count();
        (self.members, self.shots, self.flow.goals) = (members, shots, goals);
        (self.seed, self.steps) = (seed, steps);
        self.deaths.clear();
        self.fit_to_breed();
        Ok(())
    }
}
