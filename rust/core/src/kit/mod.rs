//! Everything about one kind of enemy that does not change during a fight.

mod attack_move;
mod look;
mod moves;
mod plan;
mod preset_rules;
mod rules;

use std::sync::Arc;

pub use look::{Cue, Look, Playback};
pub(crate) use moves::{Action, Delivery, Goal, Length, Motion, Move, MoveId, Step, Then, Watch};
pub use plan::{Plan, Showing};
pub(crate) use rules::{Cooldown, Rule, Test, Trigger};

use crate::clips::{Aliases, Clip, Rig};
use crate::table::{Entry, Pace, Preset, Roster, Table};
use crate::{Difficulty, Stats};

/// An enemy's stats, table entry, preset and rig, put together once and shared by all of its kind.
#[derive(Debug)]
pub struct Kit {
    stats: Stats,
    entry: Entry,
    preset: Preset,
    rig: Rig,
    aliases: Aliases,
    poses: Poses,
    plans: Vec<Arc<Plan>>,
    rules: Vec<Rule>,
    /// One bit for each trigger that has a rule.
    triggers: u32,
    leads: Vec<String>,
    minds_walls: bool,
}

/// The everyday clips, resolved ahead because they are asked for on every tick.
#[derive(Debug, Default)]
pub(crate) struct Poses {
    pub idle: Look,
    pub walk: Look,
    pub run: Look,
    pub back: Look,
    pub left: Look,
    pub right: Look,
    pub search: Option<Look>,
}

impl Kit {
    /// The kit of the enemy that `stats` names.
    pub fn new(table: &Table, stats: Stats, rig: Rig) -> Self {
        let stats = stats.sane();
        let entry = table.entry(&stats.id, stats.attack_range);
        let preset = table.preset(&entry, &stats);
        let aliases = table.clip_aliases.clone();
        let leaders = table
            .archetypes
            .values()
            .filter_map(|preset| preset.berserk.as_ref()?.leader_model.clone());
        let leads = leaders.filter(|model| stats.model_is(model)).collect();
        let minds_walls = preset.needs_clear_line
            || entry.attacks.iter().any(|attack| attack.needs_line_of_sight);
        let (poses, plans, rules, triggers) = Default::default();
        let mut kit = Self {
            stats,
            entry,
            preset,
            rig,
            aliases,
            poses,
            plans,
            rules,
            triggers,
            leads,
            minds_walls,
        };
        kit.poses = kit.resolve_poses();
        kit.plans = kit
            .entry
            .attacks
            .iter()
            .map(|attack| Arc::new(Plan::new(attack, &kit, table)))
            .collect();
        kit.rules = preset_rules::compile(&kit);
        kit.triggers = kit.rules.iter().fold(0, |bits, rule| bits | 1 << rule.on as u32);
        kit
    }

    /// Its stats.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Its table entry.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The preset that it behaves by.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }

    /// Its clips.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// One plan for each of the entry's attacks, in order.
    pub fn plans(&self) -> &[Arc<Plan>] {
        &self.plans
    }

    /// The clip that `token` stands for on its rig.
    pub fn clip(&self, token: &str) -> Option<Clip> {
        self.rig.find(token, &self.aliases)
    }

    /// The clip that it stands in.
    pub fn idle_clip(&self) -> Option<Clip> {
        self.poses.idle.clip
    }

    /// The distance inside which it runs.
    pub fn charge_ring(&self) -> f64 {
        self.entry.fsm.charge_range_mult * self.stats.attack_range
    }

    /// Whether it never leaves its spot.
    pub fn is_rooted(&self) -> bool {
        self.entry.fsm.stationary || self.preset.movement == crate::table::Movement::Rooted
    }

    pub(crate) fn notice_range(&self, difficulty: Difficulty) -> f64 {
        match self.preset.disguise {
            Some(_) => self.entry.fsm.reveal_range,
            None => self.stats.detection_range * difficulty.detection(),
        }
    }

    pub(crate) fn full_health(&self) -> i64 {
        (self.stats.hp_base.round() as i64).max(1)
    }

    pub(crate) fn attack_index(&self, id: &str) -> Option<usize> {
        self.entry.attacks.iter().position(|attack| attack.id == id)
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub(crate) fn answers(&self, trigger: Trigger) -> bool {
        self.triggers & 1 << trigger as u32 != 0
    }

    pub(crate) fn move_of(&self, id: MoveId, difficulty: Difficulty) -> &Move {
        match id {
            MoveId::Attack(plan) => self.plans[plan as usize].move_on(difficulty),
            MoveId::Rule(rule) => &self.rules[rule as usize].start,
        }
    }

    pub(crate) fn plan_of(&self, id: MoveId) -> Option<&Arc<Plan>> {
        let MoveId::Attack(plan) = id else { return None };
        self.plans.get(plan as usize)
    }

    /// Where an enemy keeps the cooldown of a move.
    pub(crate) fn slot(&self, id: MoveId) -> usize {
        match id {
            MoveId::Attack(plan) => plan as usize,
            MoveId::Rule(rule) => self.plans.len() + rule as usize,
        }
    }

    /// The moves that have a slot, in order.
    pub(crate) fn timed_moves(&self) -> impl Iterator<Item = MoveId> {
        let last = self.rules.iter().rposition(|rule| rule.cooldown != Cooldown::None);
        let rules = (0..last.map_or(0, |last| last as u32 + 1)).map(MoveId::Rule);
        (0..self.plans.len() as u32).map(MoveId::Attack).chain(rules)
    }

    /// Its own move that stands for the move `id` of `other`, such as itself before a reload.
    pub(crate) fn counterpart(&self, other: &Self, id: MoveId) -> Option<MoveId> {
        match id {
            _ if std::ptr::eq(self, other) => Some(id),
            MoveId::Attack(plan) => {
                // Ids may repeat.
                let attack = other.plans[plan as usize].attack();
                let same = self.entry.attacks.iter().position(|own| own == attack);
                same.or_else(|| self.attack_index(&attack.id)).map(|it| MoveId::Attack(it as u32))
            }
            MoveId::Rule(rule) => {
                let name = &other.rules[rule as usize].name;
                self.rules
                    .iter()
                    .position(|own| own.name == *name)
                    .map(|it| MoveId::Rule(it as u32))
            }
        }
    }

    /// The leaders' models that it counts as.
    pub(crate) fn leads(&self) -> &[String] {
        &self.leads
    }

    /// Whether a wall between it and its target rules out any of its attacks.
    pub(crate) fn minds_walls(&self) -> bool {
        self.minds_walls
    }

    pub(crate) fn poses(&self) -> &Poses {
        &self.poses
    }

    pub(crate) fn speed(&self, pace: Pace) -> f64 {
        let fsm = &self.entry.fsm;
        self.stats.move_speed
            * match pace {
                Pace::Slow => fsm.walk_speed_mult,
                Pace::Fast => fsm.charge_speed_mult,
                Pace::Evade => fsm.evade_speed_mult,
                Pace::Strafe => fsm.strafe_speed_mult,
            }
    }

    pub(crate) fn look(&self, token: &str, playback: Playback) -> Look {
        Look { clip: self.clip(token), playback }
    }

    fn resolve_poses(&self) -> Poses {
        let (fsm, tokens) = (&self.entry.fsm, &self.preset.clips);
        let found = |token: Option<&String>, playback| {
            Some(self.look(token?, playback)).filter(|look| look.clip.is_some())
        };
        let looped = |token| found(token, Playback::Loop);
        let walk = looped(fsm.move_clip.as_ref()).or_else(|| looped(Some(&tokens.walk)));
        let idle = found(fsm.idle_pose_clip.as_ref(), Playback::Still)
            .or_else(|| looped(self.entry.idle_clip.as_ref()))
            .or_else(|| looped(Some(&tokens.idle)))
            .or(walk.map(|walk| Look { playback: Playback::Still, ..walk }))
            .unwrap_or_default();
        let walk = walk.unwrap_or(idle);
        Poses {
            idle,
            walk,
            run: looped(fsm.move_clip.as_ref())
                .or_else(|| looped(Some(&tokens.run)))
                .unwrap_or(walk),
            back: looped(tokens.back.as_ref()).unwrap_or(walk),
            left: looped(tokens.left.as_ref()).unwrap_or(walk),
            right: looped(tokens.right.as_ref()).unwrap_or(walk),
            search: fsm.search_clip.as_ref().map(|token| looped(Some(token)).unwrap_or(idle)),
        }
    }
}

impl Roster {
    /// The enemy `id` as it would fight by `table`.
    pub fn kit(&self, id: &str, table: &Table) -> Kit {
        Kit::new(table, self.stats(id, table), self.rig(id).cloned().unwrap_or_default())
    }
}
