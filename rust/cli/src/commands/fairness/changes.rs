//! The smallest change that opens each trap. A change is made in a copy of the table's text, which is
//! then searched as the table was, so what is proposed is what has been tried.

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::fairness::{Named, Start, Trap};
use enemy_attacks_core::json::{Document, Path};
use enemy_attacks_core::table::Table;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::inquiry::{Inquiry, Survey};
use super::knobs::{Knob, Knobs, MOST_STEPS};
use crate::input::{Game, is_of_bosses};

/// A fight that needs more changes than this needs its designer.
const MOST_CHANGES: usize = 16;

/// One number, set on top of the changes before it.
#[derive(Clone, Serialize)]
pub struct Change {
    /// Its place in the table. `None` is the director's `max_attackers`.
    pub path: Option<Path>,
    pub from: f64,
    pub to: f64,
    /// The attacks that no longer land in a trap.
    pub opens: Vec<Named>,
}

#[derive(Default)]
pub struct Proposal {
    pub changes: Vec<Change>,
    /// Whether a search with all of them made has found no trap.
    pub is_enough: bool,
    /// Whether the time was up before all had been tried.
    pub is_cut_short: bool,
}

/// The table with the changes so far, and the inquiry by that.
#[derive(Clone)]
struct Draft<'a> {
    document: Document,
    table: Table,
    inquiry: Inquiry<'a>,
    is_of_bosses: bool,
}

/// A fight that has had the trap, and the place of its case.
type Witness = (usize, Start);

pub fn propose(inquiry: &Inquiry, game: &Game, surveys: &[Survey]) -> Proposal {
    let (mut proposal, mut given_up) = (Proposal::default(), Vec::new());
    let mut traps = traps_of(surveys);
    let is_of_bosses = is_of_bosses(&game.bytes);
    let format = if is_of_bosses { Bosses::format() } else { Table::format() };
    let Ok(document) = Document::parse(&game.bytes, format) else { return proposal };
    let mut draft =
        Draft { document, table: game.table.clone(), inquiry: inquiry.clone(), is_of_bosses };
    while let Some((trap, _)) = traps.iter().find(|(trap, _)| !given_up.contains(&trap.hit))
        && proposal.changes.len() < MOST_CHANGES
        && !proposal.is_cut_short
    {
        // To be hit by another attack of the exchange instead is no way out.
        let blamed: Vec<_> = trap.attacks.iter().filter(|it| !given_up.contains(it)).collect();
        let witnesses = traps.iter().filter(|(it, _)| it.hit == trap.hit).map(|it| it.1.clone());
        let Some((knob, to, changed)) = draft.smallest_change(trap, &blamed, witnesses.collect())
        else {
            proposal.is_cut_short = inquiry.progress.is_out_of_time();
            given_up.push(trap.hit.clone());
            continue;
        };
        let surveys = changed.inquiry.survey("Trying the change");
        proposal.is_cut_short = surveys.iter().any(|survey| !survey.is_complete);
        let left = traps_of(&surveys);
        let is_gone = |hit: &&Named| left.iter().all(|(trap, _)| trap.hit != **hit);
        let mut opens: Vec<_> = traps.iter().map(|it| &it.0.hit).filter(is_gone).cloned().collect();
        opens.sort();
        opens.dedup();
        if !proposal.is_cut_short {
            proposal.changes.push(Change { path: knob.path, from: knob.value, to, opens });
            proposal.is_enough = left.is_empty();
        }
        (draft, traps) = (changed, left);
    }
    proposal
}

/// Those of the fewest attacks come first, since the others may only repeat them.
fn traps_of(surveys: &[Survey]) -> Vec<(Trap, Witness)> {
    let mut traps = Vec::new();
    for (case, survey) in surveys.iter().enumerate() {
        let found = survey.traps.iter();
        traps.extend(found.map(|(trap, replay)| (trap.clone(), (case, replay.start.clone()))));
    }
    traps.sort_by_key(|(trap, _)| trap.attacks.len());
    traps
}

impl Draft<'_> {
    /// The first knob that, by the fewest steps, leaves no trap in which one of `blamed` lands.
    fn smallest_change(
        &self,
        trap: &Trap,
        blamed: &[&Named],
        mut witnesses: Vec<Witness>,
    ) -> Option<(Knob, f64, Self)> {
        let (knobs, progress) = (self.knobs(trap), self.inquiry.progress);
        progress.begin("Looking for a change", MOST_STEPS as usize);
        // The hardest difficulty comes last, and rules out most.
        witnesses.reverse();
        for steps in (1..=MOST_STEPS).take_while(|_| !progress.is_out_of_time()) {
            let attempt = |knob: &Knob| {
                let to = knob.after(steps)?;
                let changed = self.with(knob, to)?;
                let is_open = witnesses.iter().all(|it| changed.is_open(it, blamed, false));
                is_open.then(|| (knob.clone(), to, changed))
            };
            for (knob, to, changed) in knobs.par_iter().filter_map(attempt).collect::<Vec<_>>() {
                let cases = changed.inquiry.cases.iter().enumerate().rev();
                let starts = |(place, case)| {
                    changed.inquiry.starts(case).into_iter().map(move |it| (place, it))
                };
                let all: Vec<Witness> = cases.flat_map(starts).collect();
                match all.into_par_iter().find_first(|it| !changed.is_open(it, blamed, true)) {
                    Some(witness) => witnesses.insert(0, witness),
                    None => return Some((knob, to, changed)),
                }
            }
            progress.advance();
        }
        None
    }

    fn is_open(&self, (case, start): &Witness, blamed: &[&Named], makes_sure: bool) -> bool {
        let (case, mut start) = (&self.inquiry.cases[*case], start.clone());
        start.max_attackers = case.max_attackers;
        let played = self.inquiry.play(case, &start, |hit| !(makes_sure && blamed.contains(&hit)));
        played.is_some_and(|it| it.trap.is_none_or(|trap| !blamed.contains(&&trap.hit)))
    }

    /// Those of the attack that lands come first.
    fn knobs(&self, trap: &Trap) -> Vec<Knob> {
        let file =
            Knobs { document: &self.document, table: &self.table, is_of_bosses: self.is_of_bosses };
        let (mut knobs, Some(case)) = (Vec::new(), self.inquiry.cases.first()) else {
            return Vec::new();
        };
        for named in [&trap.hit].into_iter().chain(&trap.attacks) {
            let kit = case
                .enemies
                .iter()
                .chain(case.scenes.values())
                .find(|it| it.stats().id == named.enemy);
            for knob in kit.into_iter().flat_map(|kit| file.of(kit, named, &trap.attacks)) {
                knobs.extend((!knobs.contains(&knob)).then_some(knob));
            }
        }
        let attackers =
            if case.max_attackers == 0 { case.enemies.len() as u32 } else { case.max_attackers };
        knobs.push(Knob::of_attackers(attackers));
        knobs
    }

    fn with(&self, knob: &Knob, to: f64) -> Option<Self> {
        let mut changed = self.clone();
        let Some(path) = &knob.path else {
            changed.inquiry.cases.iter_mut().for_each(|case| case.max_attackers = to as u32);
            return Some(changed);
        };
        let number = if to.fract() == 0.0 { Value::from(to as i64) } else { Value::from(to) };
        changed.document.set(path, &number).ok()?;
        let bytes = changed.document.to_bytes();
        match self.is_of_bosses {
            true => Bosses::parse(&bytes).value?.add_to(&mut changed.table),
            false => changed.table = Table::parse(&bytes).value?,
        }
        changed.inquiry = self.inquiry.with_table(&changed.table);
        Some(changed)
    }
}
