//! Everything about one kind of enemy that does not change during a fight.

mod look;
mod plan;

use std::sync::Arc;

pub use look::{Cue, Look, Playback};
pub(crate) use plan::MISSING_SEGMENT;
pub use plan::{Plan, Showing};

use crate::Stats;
use crate::clips::{Aliases, Clip, Rig};
use crate::table::{Entry, Pace, Preset, Table};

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
    pub hop_turn: Look,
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
        let (poses, plans) = Default::default();
        let mut kit = Self { stats, entry, preset, rig, aliases, poses, plans, leads, minds_walls };
        kit.poses = kit.resolve_poses();
        kit.plans = kit
            .entry
            .attacks
            .iter()
            .map(|attack| Arc::new(Plan::new(attack, &kit, table)))
            .collect();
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

    pub(crate) fn full_health(&self) -> i64 {
        (self.stats.hp_base.round() as i64).max(1)
    }

    pub(crate) fn attack_index(&self, id: &str) -> Option<usize> {
        self.entry.attacks.iter().position(|attack| attack.id == id)
    }

    /// The place of `plan`, or of its namesake if it is from before a reload. Ids may repeat.
    pub(crate) fn index_of(&self, plan: &Plan) -> Option<usize> {
        let same = self.plans.iter().position(|own| own.attack() == plan.attack());
        same.or_else(|| self.attack_index(&plan.attack().id))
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
            hop_turn: looped(Some(&self.preset.hop.turn_clip)).unwrap_or(idle),
        }
    }
}
