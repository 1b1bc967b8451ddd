//! All the shots of a fight.

use super::{Enemies, EnemyId};
use crate::enemy::Enemy;
use crate::ground::Terrain;
use crate::moves::{Shot, ShotEnd, World};

#[derive(Debug, Clone, Default)]
pub(super) struct Shots {
    /// Those that have yet to leave are here too.
    all: Vec<Shot>,
    paused_homes: Vec<u64>,
}

impl Shots {
    pub fn all(&self) -> &[Shot] {
        &self.all
    }

    pub fn replace(&mut self, all: Vec<Shot>) {
        self.all = all;
    }

    pub fn homes(&self) -> Vec<u64> {
        let mut homes = self.paused_homes.clone();
        for shot in &self.all {
            if !homes.contains(&shot.home()) {
                homes.push(shot.home());
            }
        }
        homes
    }

    pub fn pause(&mut self, home: u64, paused: bool) {
        self.paused_homes.retain(|&other| other != home);
        self.paused_homes.extend(paused.then_some(home));
    }

    pub fn remove(&mut self, home: u64, world: &mut World) {
        self.pause(home, false);
        for shot in self.all.extract_if(.., |shot| shot.home() == home).filter(Shot::is_released) {
            shot.announce_end(world, ShotEnd::Removed);
        }
    }

    /// Ends all that `owner` has released, or is about to.
    pub fn remove_of(&mut self, owner: EnemyId, world: &mut World) {
        world.new_shots.retain(|shot| shot.owner() != owner);
        for shot in self.all.extract_if(.., |shot| shot.owner() == owner).filter(Shot::is_released)
        {
            shot.announce_end(world, ShotEnd::Removed);
        }
    }

    /// Takes out the mines that their own casters have stepped on.
    pub fn take_sprung(&mut self, enemies: &Enemies) -> Vec<Shot> {
        let is_sprung = |shot: &mut Shot| {
            let caster = shot.may_catch_caster().then(|| enemies.get(shot.owner())).flatten();
            caster.is_some_and(|it| it.takes_room() && shot.catches(it.soles()))
        };
        self.all.extract_if(.., is_sprung).collect()
    }

    pub fn begin_step(&mut self, enemies: &Enemies, world: &mut World, seconds: f64) {
        self.recall(enemies, world);
        for shot in &mut self.all {
            shot.allow(if self.paused_homes.contains(&shot.home()) { 0.0 } else { seconds });
        }
        let hazards = self.all.iter().filter(|shot| shot.is_hazard()).count();
        (world.live_shots, world.has_told_limit) = ([self.all.len(), hazards], false);
    }

    /// Ends the shots that an interruption of their caster takes with it.
    fn recall(&mut self, enemies: &Enemies, world: &mut World) {
        let is_recalled = |shot: &mut Shot| {
            shot.is_tied()
                && shot.is_recalled(enemies.get(shot.owner()).map(Enemy::as_caster).as_ref())
        };
        for shot in self.all.extract_if(.., is_recalled).filter(Shot::is_released) {
            shot.announce_end(world, ShotEnd::Removed);
        }
    }

    /// Flies the new shots, or `all`, for the time that they have.
    pub fn fly(
        &mut self,
        enemies: &Enemies,
        world: &mut World,
        terrain: &mut dyn Terrain,
        all: bool,
    ) {
        let mut place = if all { 0 } else { self.all.len() };
        for shot in self.all[place..].iter_mut().filter(|shot| shot.is_tied()) {
            enemies
                .get(shot.owner())
                .into_iter()
                .for_each(|caster| shot.follow(&caster.as_caster()));
        }
        self.all.append(&mut world.new_shots);
        while let Some(shot) = self.all.get_mut(place) {
            let is_paused = !shot.has_time() && self.paused_homes.contains(&shot.home());
            if is_paused || shot.fly(world, terrain) {
                place += 1;
            } else {
                self.all.swap_remove(place);
                // What its `then` has cast flies on for the rest of the step.
                self.all.append(&mut world.new_shots);
            }
        }
    }
}
