//! Playing all the fights of all the cases, on every core.

use std::collections::BTreeSet;
use std::sync::Arc;

use enemy_attacks_core::fairness::{
    Case, Named, Openings, Played, Player, Replay, Search, Start, Trap,
};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;
use rayon::prelude::*;

use super::progress::Progress;
use crate::commands::rounded;

/// Reaction times are tried in steps of so many seconds, up to the longest.
const REACTION_STEP: f64 = 0.05;
pub const LONGEST_REACTION: f64 = 2.0;

#[derive(Clone)]
pub struct Inquiry<'a> {
    pub cases: Vec<Case>,
    pub player: Player,
    /// How many free fights each case has, and their seconds.
    fights: (u32, f64),
    pub progress: &'a Progress,
}

/// What has been found in one case.
#[derive(Default)]
pub struct Survey {
    /// The first that each attack lands in.
    pub traps: Vec<(Trap, Replay)>,
    /// Of its free fights.
    pub ways_out: Vec<Replay>,
    pub seen: BTreeSet<Named>,
    /// Whether all of its fights have been played.
    pub is_complete: bool,
    /// `Some(None)` if no reaction is quick enough.
    pub longest_reaction: Option<Option<f64>>,
    pub openings: Option<Openings>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        cases: Vec<Case>,
        player: Player,
        fights: (u32, f64),
        progress: &'a Progress,
    ) -> Self {
        Self { cases, player, fights, progress }
    }

    /// The same, of enemies that fight by another table.
    pub fn with_table(&self, table: &Table) -> Self {
        let mut made: Vec<(*const Kit, Arc<Kit>)> = Vec::new();
        let mut changed = self.clone();
        for case in &mut changed.cases {
            for kit in case.enemies.iter_mut().chain(case.scenes.values_mut()) {
                let known = made.iter().find(|(old, _)| *old == Arc::as_ptr(kit));
                let new = known.map(|(_, new)| new.clone()).unwrap_or_else(|| {
                    Arc::new(Kit::new(table, kit.stats().clone(), kit.rig().clone()))
                });
                made.push((Arc::as_ptr(kit), new.clone()));
                *kit = new;
            }
        }
        changed
    }

    pub fn starts(&self, case: &Case) -> Vec<Start> {
        case.starts(self.fights.0, self.fights.1)
    }

    /// One fight. `None` once the time is up.
    pub fn play(
        &self,
        case: &Case,
        start: &Start,
        is_known: impl Fn(&Named) -> bool,
    ) -> Option<Played> {
        self.play_by(Search::new(case, self.player), start, is_known)
    }

    pub fn survey(&self, task: &'static str) -> Vec<Survey> {
        let starts: Vec<_> = self.cases.iter().map(|case| self.starts(case)).collect();
        self.progress.begin(task, starts.iter().map(Vec::len).sum());
        self.cases
            .par_iter()
            .zip(&starts)
            .map(|(case, starts)| self.survey_of(case, starts))
            .collect()
    }

    /// Adds the longest reaction and the openings.
    pub fn measure(&self, surveys: &mut [Survey]) {
        self.progress.begin("Measuring", surveys.len() * (1 + self.fights.0 as usize));
        surveys.par_iter_mut().zip(&self.cases).for_each(|(survey, case)| {
            let (starts, is_fair) = (self.starts(case), survey.traps.is_empty());
            (survey.longest_reaction, survey.openings) = rayon::join(
                || {
                    self.longest_reaction(case, &starts, is_fair)
                        .inspect(|_| self.progress.advance())
                },
                || self.openings(case, &starts),
            );
        });
    }

    fn survey_of(&self, case: &Case, starts: &[Start]) -> Survey {
        let hastily = |start| {
            let played = self.play(case, start, |_| true);
            played.iter().filter(|it| it.trap.is_none()).for_each(|_| self.progress.advance());
            played
        };
        let mut survey = Survey { is_complete: true, ..Survey::default() };
        for (start, mut played) in
            starts.iter().zip(starts.par_iter().map(hastily).collect::<Vec<_>>())
        {
            // Making sure of a trap is slow, so it is done once for each attack.
            let is_known = |hit: &Named| survey.traps.iter().any(|(trap, _)| trap.hit == *hit);
            if let Some(trap) = played.as_ref().and_then(|it| it.trap.as_ref()) {
                played =
                    if is_known(&trap.hit) { played } else { self.play(case, start, is_known) };
                self.progress.advance();
            }
            let Some(Played { trap, replay, seen, .. }) = played else {
                survey.is_complete = false;
                continue;
            };
            match trap {
                Some(trap) if !is_known(&trap.hit) => survey.traps.push((trap, replay)),
                None if start.attack.is_none() => survey.ways_out.push(replay),
                _ => {}
            }
            survey.seen.extend(seen);
        }
        survey
    }

    /// It goes round the fights, and lowers the reaction at each trap, until all have passed in a row.
    fn longest_reaction(
        &self,
        case: &Case,
        starts: &[Start],
        is_fair: bool,
    ) -> Option<Option<f64>> {
        let given = self.player.reaction;
        let steps = (0..=(LONGEST_REACTION / REACTION_STEP) as u32).map(f64::from);
        let steps = steps.map(|step| rounded(step * REACTION_STEP));
        let mut reactions: Vec<_> =
            steps.filter(|&it| if is_fair { it > given } else { it < given }).collect();
        let mut passed = 0;
        for start in starts.iter().cycle() {
            let passes = |&reaction: &f64| {
                let search = Search::new(case, Player { reaction, ..self.player });
                self.play_by(search, start, |_| false).is_some_and(|it| it.trap.is_none())
            };
            match reactions.split_last() {
                Some(_) if passed == starts.len() => break,
                Some((longest, _)) if passes(longest) => passed += 1,
                Some((_, shorter)) => {
                    reactions.truncate(shorter.partition_point(passes));
                    passed = 0;
                }
                None => break,
            }
        }
        let longest = reactions.last().copied().or(is_fair.then_some(given));
        (!self.progress.is_out_of_time()).then_some(longest)
    }

    fn openings(&self, case: &Case, starts: &[Start]) -> Option<Openings> {
        let search = Search { counts_openings: true, ..Search::new(case, self.player) };
        let count =
            |start| self.play_by(search, start, |_| true).inspect(|_| self.progress.advance());
        let free = starts.par_iter().filter(|start| start.attack.is_none());
        let mut sum = Openings::default();
        free.map(count).collect::<Option<Vec<_>>>()?.iter().for_each(|it| sum += it.openings);
        Some(sum)
    }

    fn play_by(
        &self,
        search: Search,
        start: &Start,
        is_known: impl Fn(&Named) -> bool,
    ) -> Option<Played> {
        let is_stopped = &|| self.progress.is_out_of_time();
        let played = Search { is_stopped, ..search }.play(start, is_known)?;
        self.progress.add(played.effort);
        Some(played)
    }
}
