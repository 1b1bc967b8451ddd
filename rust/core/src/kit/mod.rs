//! Everything about one kind of enemy that does not change during a fight.

mod attack_move;
mod conditions;
mod event_beats;
mod hits;
mod keys;
mod look;
mod moves;
mod plan;
mod preset_rules;
mod rules;
mod walk_cycles;
mod wind_up;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use conditions::Branch;
pub(crate) use keys::{Keys, SavedCue};
pub use look::{Cue, Look, Playback};
pub(crate) use moves::{Action, Delivery, Goal, Length, Motion, Move, MoveId, Step, Then, Watch};
pub(crate) use plan::Source;
pub use plan::{Plan, Schedule, Showing};
pub(crate) use rules::{Cooldown, Rule, Test, Trigger};
use walk_cycles::WalkCycles;
pub(crate) use wind_up::WindUp;

use crate::clips::{Aliases, Clip, Rig, WantedPath};
use crate::table::{Aim, BOSS, BossPhase, Entry, HitShape, Pace, Preset, Reaction, Roster, Table};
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
    walk_cycles: WalkCycles,
    plans: Vec<Arc<Plan>>,
    /// What its `touch_damage` hits as.
    touch: Option<Arc<Plan>>,
    rules: Vec<Rule>,
    /// One bit for each trigger that has a rule.
    triggers: u32,
    leads: Vec<String>,
    /// One for each of the entry's reactions.
    reactions: Vec<Option<Branch>>,
    /// The kit of each boss phase, and in such a kit its own place.
    phase_kits: Vec<Kit>,
    phase: u8,
    minds_walls: bool,
    /// How the first of its shots that needs a clear line is aimed.
    walled_shot: Option<Aim>,
    counts_starts: bool,
    keys: Keys,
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
    /// Of a disguise or a slumber.
    pub lurk: Option<Look>,
}

impl Kit {
    /// The kit of the enemy that `stats` names.
    pub fn new(table: &Table, stats: Stats, rig: Rig) -> Self {
        let stats = stats.sane();
        let entry = table.entry_for(&stats);
        let phases = entry.traits.phases.iter().zip(0..u8::MAX).map(|(phase, place)| {
            let (stats, entry) = in_phase(phase, stats.clone(), entry.clone());
            Self::compile(table, stats, entry, rig.clone(), place)
        });
        let phase_kits = phases.collect();
        Self { phase_kits, ..Self::compile(table, stats, entry, rig, 0) }
    }

    fn compile(table: &Table, stats: Stats, entry: Entry, rig: Rig, phase: u8) -> Self {
        let preset = table.preset(&entry, &stats);
        let mut aliases = table.clip_aliases.clone();
        for (token, own) in &entry.clip_aliases {
            aliases.entry(token.clone()).or_default().splice(..0, own.iter().cloned());
        }
        let leaders = table
            .archetypes
            .values()
            .filter_map(|preset| preset.berserk.as_ref()?.leader_model.clone());
        let leads = leaders.filter(|model| stats.model_is(model)).collect();
        let minds_walls = preset.needs_clear_line
            || entry.attacks.iter().any(|attack| attack.needs_line_of_sight);
        let counts_starts = counts_starts(&entry);
        let (poses, plans, rules, triggers, reactions, phase_kits, walled_shot) =
            Default::default();
        let mut kit = Self {
            keys: Keys::of(&entry, &rig),
            stats,
            entry,
            preset,
            rig,
            aliases,
            poses,
            walk_cycles: WalkCycles::default(),
            plans,
            touch: None,
            rules,
            triggers,
            leads,
            reactions,
            phase_kits,
            phase,
            minds_walls,
            walled_shot,
            counts_starts,
        };
        kit.poses = kit.resolve_poses();
        kit.walk_cycles = WalkCycles::of(&kit);
        kit.plans = kit
            .entry
            .attacks
            .iter()
            .zip(&kit.keys.attacks)
            .map(|(attack, &key)| Arc::new(Plan::new(attack, key, &kit, table)))
            .collect();
        kit.touch = Plan::of_touch(&kit, table).map(Arc::new);
        kit.reactions =
            kit.entry.traits.reactions.iter().map(|it| Branch::of_reaction(&kit, it)).collect();
        let walled = kit.plans.iter().find(|plan| {
            plan.shoots() && (kit.preset.needs_clear_line || plan.attack().needs_line_of_sight)
        });
        kit.walled_shot = walled.map(|plan| plan.attack().aim);
        kit.rules = preset_rules::compile(&kit);
        kit.key_moves();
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
        self.rig.find_named(token, self.entry.clips.get(token), &self.aliases)
    }

    /// The paths that its `bone` hits and its root motion need. Give them to its [`Rig`], and make
    /// the kit again with that.
    pub fn wanted_paths(&self) -> Vec<WantedPath> {
        let mut wanted = Vec::new();
        for attack in &self.entry.attacks {
            let clips: Vec<_> =
                attack.clip_tokens().iter().map(|token| Some(self.clip(token)?.index)).collect();
            let root =
                |clip| WantedPath { clip, bone: attack.motion_bone.clone(), is_root_motion: true };
            wanted.extend(
                clips.iter().flatten().filter(|_| attack.root_motion).map(|&clip| root(clip)),
            );
            for event in &attack.events {
                let hit = event.verbs.hit.as_ref().filter(|hit| hit.shape == HitShape::Bone);
                if let Some((hit, clip)) =
                    hit.zip(attack.clip_of(event).and_then(|place| clips[place]))
                {
                    wanted.push(WantedPath { clip, bone: hit.bone.clone(), is_root_motion: false });
                    wanted.extend(attack.motion_bone.is_some().then(|| root(clip)));
                }
            }
        }
        wanted.sort();
        wanted.dedup();
        wanted
    }

    /// The kit that it fights by in the boss phase at `place`. Without phases, that is itself.
    pub fn in_phase(&self, place: u8) -> &Self {
        self.phase_kits.get(usize::from(place)).or(self.phase_kits.last()).unwrap_or(self)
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

    /// Whether it has phases or the `boss` archetype. Its shots and hazards then end with it.
    pub fn is_boss(&self) -> bool {
        self.entry.archetype == BOSS || !self.entry.traits.phases.is_empty()
    }

    pub(crate) fn notice_range(&self, difficulty: Difficulty) -> f64 {
        match self.preset.disguise {
            Some(_) => self.entry.fsm.reveal_range,
            None => self.stats.detection_range * difficulty.detection(),
        }
    }

    /// How far one with `senses` sees. Once roused it sees farther, so that neither a step back nor
    /// keeping its own distance loses it the target.
    pub(crate) fn sight_range(&self, difficulty: Difficulty, is_roused: bool) -> f64 {
        match is_roused {
            true => {
                1.5 * (self.stats.detection_range * difficulty.detection())
                    .max(self.entry.fsm.standoff_range)
            }
            false => self.notice_range(difficulty),
        }
    }

    pub(crate) fn full_health(&self) -> i64 {
        (self.stats.hp_base.round() as i64).max(1)
    }

    pub(crate) fn attack_index(&self, id: &str) -> Option<usize> {
        self.entry.attacks.iter().position(|attack| attack.id == id)
    }

    pub(crate) fn part_index(&self, name: &str) -> Option<usize> {
        self.entry.traits.parts.keys().position(|part| part == name)
    }

    pub(crate) fn reactions(&self) -> impl Iterator<Item = (&Reaction, Option<&Branch>)> {
        self.entry.traits.reactions.iter().zip(self.reactions.iter().map(Option::as_ref))
    }

    /// Whether any condition asks how often an attack has come.
    pub(crate) fn counts_starts(&self) -> bool {
        self.counts_starts
    }

    pub(crate) fn walled_shot(&self) -> Option<Aim> {
        self.walled_shot
    }

    pub(crate) fn touch(&self) -> Option<&Arc<Plan>> {
        self.touch.as_ref()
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

    /// Undoes [`slot`](Self::slot).
    pub(crate) fn move_in(&self, slot: usize) -> Option<MoveId> {
        match slot.checked_sub(self.plans.len()) {
            None => Some(MoveId::Attack(slot as u32)),
            Some(rule) => (rule < self.rules.len()).then_some(MoveId::Rule(rule as u32)),
        }
    }

    /// The moves that have a slot, in order.
    pub(crate) fn timed_moves(&self) -> impl Iterator<Item = MoveId> + Clone {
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
                let attack = other.plans.get(plan as usize)?.attack();
                let same = self.entry.attacks.iter().position(|own| own == attack);
                same.or_else(|| self.attack_index(&attack.id)).map(|it| MoveId::Attack(it as u32))
            }
            MoveId::Rule(rule) => {
                let name = &other.rules.get(rule as usize)?.name;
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

    pub(crate) fn walk_cycles(&self) -> &WalkCycles {
        &self.walk_cycles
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
            lurk: match &self.preset.disguise {
                Some(disguise) => found(Some(&disguise.pose_clip), Playback::Still),
                None => looped(self.preset.slumber.as_ref().map(|slumber| &slumber.clip)),
            },
        }
    }
}

fn counts_starts(entry: &Entry) -> bool {
    let of_attacks = entry
        .attacks
        .iter()
        .flat_map(|attack| attack.next.iter().map(|next| &next.when).chain([&attack.when]));
    let mut conditions =
        of_attacks.chain(entry.traits.reactions.iter().map(|it| &it.when)).flatten();
    conditions.any(|when| when.max_in_a_row.or(when.max_uses).is_some())
}

fn in_phase(phase: &BossPhase, mut stats: Stats, mut entry: Entry) -> (Stats, Entry) {
    stats.move_speed *= phase.speed_mult;
    stats.attack_base *= phase.damage_mult;
    stats.attack_cooldown *= phase.cooldown_mult;
    entry.fsm = phase.fsm.clone().unwrap_or(entry.fsm);
    entry.fsm.loaf_duration_min *= phase.cooldown_mult;
    entry.fsm.loaf_duration_max *= phase.cooldown_mult;
    (stats, entry)
}

impl Roster {
    /// The enemy `id` as it would fight by `table`.
    pub fn kit(&self, id: &str, table: &Table) -> Kit {
        Kit::new(table, self.stats(id, table), self.rig(id).cloned().unwrap_or_default())
    }

    /// For a tool that loads no scene: who stands in for each that `kit` summons, or that those
    /// summon. That is the enemy named as the scene's file is.
    pub fn stand_ins(&self, kit: &Kit, table: &Table) -> BTreeMap<String, Arc<Kit>> {
        let summoned_by = |kit: &Kit| {
            let events = kit.entry.attacks.iter().flat_map(|attack| &attack.events);
            Vec::from_iter(events.filter_map(|it| Some(it.verbs.summon.as_ref()?.scene.clone())))
        };
        let (mut kits, mut wanted) = (BTreeMap::new(), summoned_by(kit));
        while let Some(scene) = wanted.pop() {
            kits.entry(scene).or_insert_with_key(|scene: &String| {
                let file = scene.rsplit('/').next().unwrap_or_default();
                let kit = self.kit(file.rsplit_once('.').map_or(file, |(stem, _)| stem), table);
                wanted.extend(summoned_by(&kit));
                Arc::new(kit)
            });
        }
        kits
    }
}
