//! The times of one attack on one difficulty.

use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fight::Target;
use enemy_attacks_core::kit::{Kit, Plan};
use glam::DVec3;
use serde::Serialize;

use super::bands::band_of;
use super::rehearsal::Rehearsal;
use crate::commands::{Skill, rounded};

/// From when to when, in seconds since the attack began.
pub type Span = [f64; 2];

/// In seconds.
#[derive(Serialize, PartialEq)]
pub struct Frames {
    pub difficulty: Difficulty,
    pub telegraph: f64,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    pub total: f64,
    /// At the near and the far end of its band.
    pub hits: [Hit; 2],
    /// The time of the earlier hit.
    pub react: Option<f64>,
    pub can_dodge: bool,
    pub can_walk_out: bool,
    pub unavoidable: bool,
    /// Given for an attack with events, which may have several windows or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub windows: Option<Vec<Span>>,
    /// For each event, each of its pulses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Vec<Span>>,
    /// When each follow-up is tested.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub next: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armor: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invulnerable: Option<Span>,
}

/// When a player who stands at `distance` is hit, counted from the start of the attack.
#[derive(Serialize, PartialEq)]
pub struct Hit {
    pub distance: f64,
    pub time: Option<f64>,
}

/// An attack, and a kit in which it can be played through alone.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub plan: &'a Plan,
    pub alone: &'a Arc<Kit>,
    /// As a follow-up may, it starts with its strike.
    pub skips_telegraph: bool,
}

impl Frames {
    pub fn of(subject: Subject, difficulty: Difficulty, skill: Skill) -> Self {
        let Subject { plan, alone, skips_telegraph } = subject;
        let (attack, band) = (plan.attack(), band_of(plan.attack()));
        let timeline = plan.timeline(difficulty, 1.0, band.max);
        let skipped = if skips_telegraph { timeline.telegraph } else { 0.0 };
        let since_start = |time: f64| rounded((time - skipped).max(0.0));

        let touching = alone.stats().collision_radius + Target::at(DVec3::ZERO).radius;
        let ends = [band.min.max(touching).min(band.max), band.max];
        let rehearsals = ends.map(|distance| Rehearsal::new(alone, plan, difficulty, distance));
        let hits = [0, 1].map(|end| Hit {
            distance: ends[end],
            time: rehearsals[end].time_of_hit().map(since_start),
        });
        let react = hits.iter().filter_map(|hit| hit.time).min_by(f64::total_cmp);
        // A dodge that meets the first contact uses up that hit's one resolution.
        let can_dodge = react.is_none_or(|react| skill.reaction <= react);
        let late = Skill { reaction: skipped + skill.reaction, ..skill };
        let can_walk_out = rehearsals.iter().all(|it| it.can_be_walked_out_of(late));

        let schedule = plan.schedule(difficulty, 1.0, band.max);
        let spans = |spans: &[Span]| spans.iter().map(|span| span.map(since_start)).collect();
        let [begins, ends] = schedule.clips[attack.main_clip()];
        let of_clip = |fraction: f64| since_start(begins + fraction * (ends - begins));
        // A span from 0 covers the telegraph too.
        let span = |[from, to]: Span| [if from == 0.0 { 0.0 } else { of_clip(from) }, of_clip(to)];
        Self {
            difficulty,
            telegraph: since_start(timeline.telegraph),
            startup: rounded(timeline.windup),
            active: rounded(timeline.active),
            recovery: rounded(timeline.recovery),
            total: since_start(timeline.total()),
            hits,
            react,
            can_dodge,
            can_walk_out,
            unavoidable: !can_dodge && !can_walk_out,
            windows: (!attack.events.is_empty()).then(|| spans(&schedule.windows)),
            events: schedule.events.iter().map(|pulses| spans(pulses)).collect(),
            next: schedule.follow_ups.iter().copied().map(since_start).collect(),
            armor: attack.armor.map(span),
            invulnerable: attack.invulnerable.map(span),
        }
    }
}
