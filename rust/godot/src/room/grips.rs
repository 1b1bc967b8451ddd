//! What can be dragged on an attack's track, and which numbers of the table each drag sets.

use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::json::Path;
use enemy_attacks_core::kit::{Kit, Schedule};
use enemy_attacks_core::table::{Attack, AttackEvent, FollowUp, Kind, Table};
use serde::Serialize;

use super::enemy_rows::EnemyRows;

/// The longest telegraph that its handle can be dragged to, in seconds.
const LONGEST_HOLD: f64 = 10.0;

/// A drag moves all of its numbers by the same amount.
#[derive(Serialize)]
pub struct Grip {
    /// The name of what it sets.
    key: &'static str,
    numbers: Vec<(Path, f64)>,
    /// The least and the most of the first number.
    limits: [f64; 2],
    /// Where that number now is on the track, and the seconds to each unit of it.
    time: f64,
    scale: f64,
}

/// An event, or a span of armour, invulnerability or tracking.
#[derive(Serialize)]
pub struct Span {
    path: Path,
    /// An event's verb, or else the row's key.
    kind: &'static str,
    label: String,
    times: [f64; 2],
    /// When each of its later pulses comes.
    pulses: Vec<f64>,
    start: Option<Grip>,
    whole: Option<Grip>,
    end: Option<Grip>,
}

/// The moment at which a follow-up is tested.
#[derive(Serialize)]
pub struct Link {
    path: Path,
    label: String,
    time: f64,
    grip: Option<Grip>,
}

pub struct Grips<'a> {
    /// Of the row.
    pub path: Path,
    pub attack: &'a Attack,
    pub schedule: &'a Schedule,
}

impl Grips<'_> {
    /// The edges between its phases. The core is asked for the times at each field's least and
    /// most, so the room need not know how a value becomes a time.
    pub fn edges(&self, enemy: &EnemyRows, difficulty: Difficulty) -> Vec<Grip> {
        let attack = self.attack;
        let edge = |key, value: f64, limits: [f64; 2], phase, set: fn(&mut Attack, f64)| {
            let [first, last] = limits.map(|value| {
                // Its events have windows too, which would hide the edge.
                let mut attack = Attack { events: Vec::new(), ..attack.clone() };
                set(&mut attack, value);
                with_only(enemy, attack).plans()[0].timeline(difficulty, 1.0, 0.0).start_of(phase)
            });
            let scale =
                if limits[1] > limits[0] { (last - first) / (limits[1] - limits[0]) } else { 0.0 };
            let time = first + (value - limits[0]) * scale;
            Grip { key, numbers: vec![(self.path.key(key), value)], limits, time, scale }
        };
        let hold = attack.telegraph_hold.unwrap_or(enemy.kit.entry().fsm.telegraph_hold);
        let mut edges =
            vec![edge("telegraph_hold", hold, [0.0, LONGEST_HOLD], Phase::Windup, |it, to| {
                it.telegraph_hold = Some(to);
            })];
        // A row that is no attack has no telegraph.
        edges.retain(|_| attack.is_attack());
        if attack.kind != Kind::Charge && (attack.kind != Kind::None || attack.tech.is_some()) {
            let (opens, closes) = (attack.windup_frac, attack.damage_end_frac);
            edges.extend([
                edge("windup_frac", opens, [0.0, closes], Phase::Active, |it, to| {
                    it.windup_frac = to
                }),
                edge("damage_end_frac", closes, [opens, 1.0], Phase::Recovery, |it, to| {
                    it.damage_end_frac = to;
                }),
            ]);
        }
        edges
    }

    /// `is_written` says whether the row itself lists the events, so that they go by the file's order.
    pub fn spans(&self, is_written: bool) -> Vec<Span> {
        let (attack, main) = (self.attack, self.attack.main_clip());
        let events = attack.events.iter().enumerate();
        let mut spans: Vec<_> = events
            .map(|(place, event)| {
                self.event(event, place, if is_written { event.row } else { place })
            })
            .collect();
        for (kind, label, span) in [
            ("armor", "armour", attack.armor),
            ("invulnerable", "invulnerable", attack.invulnerable),
        ] {
            let Some(span) = span else { continue };
            let path = self.path.key(kind);
            let numbers = [0, 1].map(|end| (path.index(end), span[end]));
            let mut span = self.span(path, kind, label.into(), main, [kind, kind], numbers);
            // From 0, it covers the telegraph too.
            span.times[0] = if span.times[0] == self.time(main, 0.0) { 0.0 } else { span.times[0] };
            spans.push(span);
        }
        if attack.track_until_frac > 0.0 {
            let (kind, until) = ("track_until_frac", attack.track_until_frac);
            let path = self.path.key(kind);
            spans.push(Span {
                end: Some(self.grip(kind, main, vec![(path.clone(), until)], [0.0, 1.0])),
                times: [self.time(0, 0.0), self.time(main, until)],
                label: "tracks".into(),
                pulses: Vec::new(),
                start: None,
                whole: None,
                path,
                kind,
            });
        }
        spans
    }

    /// `is_written` is as for [`spans`](Self::spans).
    pub fn links(&self, is_written: bool) -> Vec<Link> {
        let times = self.attack.next.iter().zip(&self.schedule.follow_ups).enumerate();
        let link = |(place, (next, &time)): (usize, (&FollowUp, _))| {
            let path = self.path.key("next").index(if is_written { next.row } else { place });
            let number = (path.key("at_frac"), next.at_frac.unwrap_or(1.0));
            let grip = self.grip("at_frac", self.attack.main_clip(), vec![number], [0.0, 1.0]);
            let chance =
                (next.chance < 1.0).then(|| format!(" {}%", (next.chance * 100.0).round()));
            let condition = if next.when.is_some() { " if…" } else { "" };
            let label = format!("{}{}{condition}", next.attack, chance.unwrap_or_default());
            Link { path, label, time, grip: Some(grip) }
        };
        times.map(link).collect()
    }

    /// A boss table writes only an attack's window, so grips set that or go. A row that `is_written`
    /// may have events that were made from it.
    pub fn keep_the_window(
        &self,
        is_written: bool,
        edges: &mut Vec<Grip>,
        spans: &mut [Span],
        links: &mut [Link],
    ) {
        let (opens, closes) = (self.attack.windup_frac, self.attack.damage_end_frac);
        let of_window = |grip: Grip| {
            let value = grip.numbers[0].1;
            let (key, limits) = match grip.key {
                "until" if value == closes => ("damage_end_frac", [opens, 1.0]),
                "at" | "until" if value == opens => ("windup_frac", [0.0, closes]),
                _ => return None,
            };
            let numbers = vec![(self.path.key(key), value)];
            is_written.then_some(Grip { key, numbers, limits, ..grip })
        };
        edges.retain(|grip| is_written && grip.key != "telegraph_hold");
        for span in spans {
            span.start = span.start.take().and_then(of_window);
            span.end = span.end.take().and_then(of_window);
            span.whole = span.whole.take().filter(|it| it.numbers.len() == 1).and_then(of_window);
        }
        links.iter_mut().for_each(|link| link.grip = None);
    }

    fn event(&self, event: &AttackEvent, place: usize, index: usize) -> Span {
        let path = self.path.key("events").index(index);
        let clip = self.attack.clip_of(event).unwrap_or(self.attack.main_clip());
        let numbers = [(path.key("at"), event.at), (path.key("until"), event.end())];
        let mut span =
            self.span(path, event.verb_key(), event.describe(), clip, ["at", "until"], numbers);
        span.pulses = self.schedule.events[place].iter().skip(1).map(|&[at, _]| at).collect();
        if event.until.is_none() {
            // It has no end of its own to move along, or to stop at.
            span.whole = span.start.take().map(|grip| Grip { limits: [0.0, 1.0], ..grip });
            span.end = span.end.filter(|_| event.end() > event.at || event.verbs.hit.is_some());
        }
        span
    }

    fn span(
        &self,
        path: Path,
        kind: &'static str,
        label: String,
        clip: usize,
        keys: [&'static str; 2],
        [first, last]: [(Path, f64); 2],
    ) -> Span {
        let (from, to) = (first.1, last.1);
        Span {
            times: [from, to].map(|at| self.time(clip, at)),
            start: Some(self.grip(keys[0], clip, vec![first.clone()], [0.0, to])),
            end: Some(self.grip(keys[1], clip, vec![last.clone()], [from, 1.0])),
            whole: Some(self.grip(keys[0], clip, vec![first, last], [0.0, 1.0 - (to - from)])),
            pulses: Vec::new(),
            path,
            kind,
            label,
        }
    }

    /// For fractions of the clip at the place `clip`.
    fn grip(
        &self,
        key: &'static str,
        clip: usize,
        numbers: Vec<(Path, f64)>,
        limits: [f64; 2],
    ) -> Grip {
        let (time, scale) =
            (self.time(clip, numbers[0].1), self.time(clip, 1.0) - self.time(clip, 0.0));
        Grip { key, numbers, limits, time, scale }
    }

    fn time(&self, clip: usize, fraction: f64) -> f64 {
        self.schedule.clips.get(clip).map_or(0.0, |[start, end]| start + (end - start) * fraction)
    }
}

/// The studied enemy, if `attack` were its only one.
pub fn with_only(enemy: &EnemyRows, attack: Attack) -> Arc<Kit> {
    let mut entry = enemy.kit.entry().clone();
    entry.attacks = vec![attack];
    let table = Table {
        enemies: [(enemy.kit.stats().id.clone(), entry)].into(),
        clip_aliases: enemy.table.clip_aliases.clone(),
        archetypes: enemy.table.archetypes.clone(),
        techniques: enemy.table.techniques.clone(),
        ..Table::default()
    };
    Arc::new(Kit::new(&table, enemy.kit.stats().clone(), enemy.kit.rig().clone()))
}
