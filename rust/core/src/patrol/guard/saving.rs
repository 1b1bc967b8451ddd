//! One guard in a save. Its kit, its size and its bounds are the game's to give.

use glam::DVec2;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::attack::AttackRun;
use super::{Guard, Kit};
use crate::Difficulty;
use crate::attack::Playhead;
use crate::combat::{Cooldowns, Health, SavedCooldowns};
use crate::patrol::State;
use crate::patrol::spacing::BOUNDLESS;
use crate::patrol::walker::Walker;
use crate::stored::{Checked, Named, Numbers, require, short_keys};

/// The fields are those of a [`Guard`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedGuard {
    walker: Walker,
    rng: Pcg32,
    state: State,
    health: Health,
    faces_left: bool,
    post: DVec2,
    now: f64,
    state_began: f64,
    turned_at: f64,
    blocked_since: Option<f64>,
    sensed_at: f64,
    safe_until: f64,
    may_plan_at: f64,
    detour: f64,
    cooldowns: SavedCooldowns,
    touched: Vec<(u64, f64)>,
    target: Option<u64>,
    hunting: bool,
    roused: bool,
    attack: Option<SavedAttack>,
    shove: DVec2,
    struck_from: f64,
    was_hit: bool,
    walking: bool,
    death_finished: bool,
    take: u32,
    clip_speed: f64,
    clip_mark: (f64, f64),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedAttack {
    key: u32,
    playhead: Playhead,
    resolved: Vec<u64>,
    released: bool,
    first_seen: Option<(DVec2, f64)>,
}

impl Guard {
    pub(in crate::patrol) fn save(&self, numbers: &mut dyn Numbers) -> SavedGuard {
        let attack = self.attack.as_ref().map(|attack| SavedAttack {
            key: keys_of(&attack.kit)[attack.index],
            playhead: attack.playhead,
            resolved: attack.resolved.targets().to_vec(),
            released: attack.released,
            first_seen: attack.first_seen,
        });
        let mut saved = SavedGuard {
            walker: self.walker.clone(),
            rng: self.rng.clone(),
            state: self.state,
            health: self.health,
            faces_left: self.faces_left(),
            post: self.post,
            now: self.now,
            state_began: self.state_began,
            turned_at: self.turned_at,
            blocked_since: self.blocked_since,
            sensed_at: self.sensed_at,
            safe_until: self.safe_until,
            may_plan_at: self.may_plan_at,
            detour: self.detour,
            cooldowns: self.cooldowns.save(&keys_of(&self.kit), self.now),
            touched: self.touched.clone(),
            target: self.target,
            hunting: self.hunting,
            roused: self.roused,
            attack,
            shove: self.shove,
            struck_from: self.struck_from,
            was_hit: self.was_hit,
            walking: self.walking,
            death_finished: self.death_finished,
            take: self.take,
            clip_speed: self.clip_speed,
            clip_mark: self.clip_mark,
        };
        saved.relink(numbers);
        saved
    }

    pub(in crate::patrol) fn load(&mut self, mut saved: SavedGuard, numbers: &mut dyn Numbers) {
        saved.relink(numbers);
        let (kit, keys) = (self.kit.clone(), keys_of(&self.kit));
        let attack = saved.attack.and_then(|saved| {
            let index = keys.iter().position(|&key| key == saved.key)?;
            let mut attack = AttackRun::new(&kit, index, Difficulty::Normal)?;
            (attack.playhead, attack.released) = (saved.playhead, saved.released);
            attack.first_seen = saved.first_seen;
            saved.resolved.into_iter().for_each(|id| _ = attack.resolved.claim(id));
            Some(attack)
        });
        let has_stopped = saved.state == State::Attack && attack.is_none();
        if saved.health.max() != i64::from(kit.logic.health) {
            saved.health.set_max(kit.logic.health.into());
        }
        if self.attack.as_ref().map(|it| it.index) != attack.as_ref().map(|it| it.index) {
            self.note_end(true);
        }
        self.walker.load(saved.walker);
        *self = Self {
            kit,
            walker: self.walker.clone(),
            rng: saved.rng,
            events: Default::default(),
            state: if has_stopped { State::Chase } else { saved.state },
            health: saved.health,
            facing: if saved.faces_left { -1.0 } else { 1.0 },
            post: saved.post,
            patrol_bounds: self.patrol_bounds,
            kill_depth: self.kill_depth,
            room: BOUNDLESS,
            now: saved.now,
            unused: 0.0,
            state_began: saved.state_began,
            turned_at: saved.turned_at,
            blocked_since: saved.blocked_since,
            sensed_at: saved.sensed_at,
            safe_until: saved.safe_until,
            may_plan_at: saved.may_plan_at,
            detour: saved.detour,
            cooldowns: Cooldowns::load(&saved.cooldowns, &keys),
            touched: saved.touched,
            target: saved.target,
            hunting: saved.hunting,
            roused: saved.roused,
            attack,
            shove: saved.shove,
            struck_from: saved.struck_from,
            was_hit: saved.was_hit,
            walking: saved.walking,
            death_finished: saved.death_finished,
            take: saved.take,
            clip_speed: saved.clip_speed,
            clip_mark: saved.clip_mark,
            history: self.history,
            last_aim: self.last_aim,
            puppet: None,
        };
    }
}

impl SavedGuard {
    /// More targets than a guard could touch or hit at once.
    const MOST_TARGETS: usize = 1024;

    pub fn check(&self) -> Checked {
        let is_dead = self.state == State::Dead;
        require(is_dead == (self.health.points() == 0), "a guard is both dead and alive")?;
        let (since, played) = self.clip_mark;
        let is_past = [self.state_began, since].iter().all(|it| (0.0..=self.now).contains(it));
        require(is_past && played >= 0.0 && self.clip_speed > 1e-9, "a guard's clock is wrong")?;
        require(self.attack.is_none() || self.state == State::Attack, "a guard attacks at rest")?;
        let hit = self.attack.iter().map(|attack| attack.resolved.len()).sum::<usize>();
        require(hit + self.touched.len() <= Self::MOST_TARGETS, "a guard has hit too many")?;
        self.attack.iter().try_for_each(|attack| attack.playhead.check())?;
        self.health.check().and(self.walker.check())
    }

    fn relink(&mut self, numbers: &mut dyn Numbers) {
        self.walker.relink(numbers);
        let mut relink =
            |id: &mut u64| numbers.number(Named::Node, *id).map(|it| *id = it).is_some();
        self.target = self.target.and_then(|mut id| relink(&mut id).then_some(id));
        self.touched.retain_mut(|(id, _)| relink(id));
        self.attack.iter_mut().for_each(|attack| attack.resolved.retain_mut(&mut relink));
    }
}

fn keys_of(kit: &Kit) -> Vec<u32> {
    short_keys(kit.logic.attacks.iter().map(|strike| &strike.id))
}
