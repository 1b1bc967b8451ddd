//! Playing a whole fight, one exchange after another.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use serde::Serialize;

use super::bout::{Bout, Sighting};
use super::case::Case;
use super::escape::{Escape, Failure, Question};
use super::player::{Answer, Player};
use super::replay::{Named, Replay};
use super::start::Start;
use super::{RATE, ticks};

/// How many futures an answer must get through.
const FUTURES: u32 = 4;
/// An exchange that goes on is searched this many seconds ahead, of which half are then played.
const HORIZON: f64 = 4.0;
/// Ticks that are played in each future before there is said to be no way out: at first, and then
/// to make sure.
const HASTY: u64 = 15_000;
const PATIENT: u64 = 120_000;
/// Seconds between two moments at which a strike is tried.
const STRIKE_PERIOD: f64 = 0.25;
/// A replay is worth watching from so many seconds before its trap.
const LEAD_IN: f64 = 1.0;

/// Plays the fights of a [`Case`]. The same search gives the same result.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// Whom the player fights.
    pub case: &'a Case,
    /// What it can do.
    pub player: Player,
    /// It also tries strikes, in free fights.
    pub counts_openings: bool,
    /// Asked often. True ends the search with no result.
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
}

/// What came of one fight.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Played {
    /// The fight ends at its first trap.
    pub trap: Option<Trap>,
    /// The way out, or else the try that got farthest.
    pub replay: Replay,
    /// Every row that came.
    pub seen: BTreeSet<Named>,
    /// Its openings, if they were counted.
    pub openings: Openings,
    /// How much was searched.
    pub effort: Effort,
}

/// A moment after which every answer that was tried is hit.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trap {
    /// The attack that lands.
    pub hit: Named,
    /// The rows of the exchange, in the order of their beginning.
    pub attacks: Vec<Named>,
    /// Seconds into the fight at which it lands.
    pub time: f64,
    /// There is a way out for one who knows the enemy's next draws, but none for all of them.
    pub is_guess: bool,
}

/// Stretches of time in which the player is in reach, and a strike still leaves it a way out.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Openings {
    /// How many there were.
    pub count: u32,
    /// Their seconds, added up.
    pub seconds: f64,
    /// The seconds of fighting in which they were counted.
    pub out_of: f64,
}

/// How much a search has done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// Fights, and rows that were played on their own.
    pub fights: u64,
    /// Times that it looked for a way out.
    pub exchanges: u64,
    /// Answers that it tried.
    pub answers: u64,
    /// Ticks that it played, in all futures.
    pub ticks: u64,
}

/// Where a fight came to an end.
struct Ending {
    answers: Vec<Answer>,
    tick: u32,
    trap: Option<Trapped>,
}

struct Trapped {
    failure: Failure,
    /// The tick from which the search found no way out.
    since: u32,
    is_guess: bool,
}

impl<'a> Search<'a> {
    /// One that counts no openings, and is never stopped.
    pub fn new(case: &'a Case, player: Player) -> Self {
        Self { case, player, counts_openings: false, is_stopped: &|| false }
    }

    /// After a trap it plays the fight again with more patience, unless the trap `is_known`. `None`
    /// if it was stopped.
    pub fn play(&self, start: &Start, is_known: impl Fn(&Named) -> bool) -> Option<Played> {
        let mut escape = Escape::new(&self.player, self.is_stopped);
        let mut effort = Effort { fights: 1, ..Effort::default() };
        let mut ending = self.fight(start, HASTY, &mut escape, &mut effort);
        if ending.trap.as_ref().is_some_and(|it| !is_known(&Named::of(&it.failure.blow.plan))) {
            ending = self.fight(start, PATIENT, &mut escape, &mut effort);
        }
        let openings = match self.counts_openings && start.attack.is_none() {
            true => self.openings(start, &ending, &mut escape),
            false => Openings::default(),
        };
        (effort.answers, effort.ticks) = (escape.tries, escape.ticks);
        (!(self.is_stopped)()).then(|| Played { openings, effort, ..self.record(start, ending) })
    }

    fn fight(
        &self,
        start: &Start,
        patience: u64,
        escape: &mut Escape,
        effort: &mut Effort,
    ) -> Ending {
        let mut bout = Bout::new(self.case, start, &self.player);
        let (phases, mut answers) = (Vec::from_iter(bout.phases()), Vec::new());
        // The exchange as it was at its last search, while that goes on.
        let mut earlier: Option<Bout> = None;
        while bout.tick < ticks(start.seconds)
            && bout.phases().eq(phases.iter().copied())
            && !(self.is_stopped)()
        {
            let mut trap = None;
            if !bout.is_calm() {
                effort.exchanges += 1;
                let (now, end) = (bout.tick, bout.tick + ticks(HORIZON));
                let mut found = self.way_out(escape, &bout, &answers, end, patience);
                if let Some(earlier) = earlier.filter(|_| found.is_err()) {
                    found = self.way_out(escape, &earlier, &answers, end, patience);
                    bout = earlier;
                }
                earlier = Some(bout.clone());
                match found {
                    Ok(way) => answers = way,
                    Err(trapped) => trap = Some(*trapped),
                }
                while trap.is_none() && bout.tick < now.midpoint(end) && !bout.is_calm() {
                    bout.step(&answers);
                }
            } else if start.attack.is_some() {
                break;
            } else {
                if earlier.take().is_some() {
                    answers = Answer::none(bout.tick).after(&answers);
                }
                trap = bout.step(&answers).map(|blow| {
                    let failure = Failure { blow, answers: answers.clone(), redraw: None };
                    Trapped { since: failure.blow.tick, failure, is_guess: false }
                });
            }
            if let Some(trap) = trap {
                return Ending { answers, tick: trap.since, trap: Some(trap) };
            }
        }
        Ending { answers, tick: bout.tick, trap: None }
    }

    fn way_out(
        &self,
        escape: &mut Escape,
        root: &Bout,
        answers: &[Answer],
        end: u32,
        patience: u64,
    ) -> Result<Vec<Answer>, Box<Trapped>> {
        // Whatever was drawn before the root may not have been seen yet.
        let free_from = root.tick + ticks(self.player.reaction);
        let answers = &Vec::from_iter(answers.iter().copied().filter(|it| it.from < free_from));
        let mut ask = |futures: u32| {
            let patience = patience * u64::from(futures);
            let found =
                escape.solve(&Question { root, answers, free_from, end, futures, patience });
            found.map_err(|failure| {
                Box::new(Trapped { failure, since: root.tick, is_guess: futures > 1 })
            })
        };
        // Most traps are there in any future, and one is the cheaper to search.
        ask(1)?;
        ask(FUTURES)
    }

    /// Plays the fight again, and tries a strike at even times.
    fn openings(&self, start: &Start, ending: &Ending, escape: &mut Escape) -> Openings {
        let mut bout = Bout::new(self.case, start, &self.player);
        let (mut openings, mut was_open) = (Openings::default(), false);
        while bout.tick + ticks(STRIKE_PERIOD) <= ending.tick && !(self.is_stopped)() {
            let is_open = self.is_safe_to_strike(escape, &bout, &ending.answers);
            openings.count += u32::from(is_open && !was_open);
            openings.seconds += if is_open { STRIKE_PERIOD } else { 0.0 };
            openings.out_of += STRIKE_PERIOD;
            was_open = is_open;
            (0..ticks(STRIKE_PERIOD)).for_each(|_| _ = bout.step(&ending.answers));
        }
        openings
    }

    /// For a strike that is decided on what `root` shows, and so begins a reaction time later.
    fn is_safe_to_strike(&self, escape: &mut Escape, root: &Bout, answers: &[Answer]) -> bool {
        let (from, mut then) = (root.tick + ticks(self.player.reaction), root.clone());
        (root.tick..from).for_each(|_| _ = then.step(answers));
        let answers = &Answer { strikes: true, ..Answer::none(from) }.after(answers);
        let free_from = from + ticks(self.player.strike_length).max(1);
        let (end, patience) = (free_from + ticks(HORIZON / 2.0), HASTY);
        let question = Question { root, answers, free_from, end, futures: FUTURES, patience };
        then.can_strike() && escape.solve(&question).is_ok()
    }

    /// Plays the fight once more, and writes it down.
    fn record(&self, start: &Start, Ending { answers, tick, trap }: Ending) -> Played {
        let failure = trap.as_ref().map(|trap| &trap.failure);
        let (answers, end) = failure.map_or((&answers, tick), |it| (&it.answers, it.blow.tick + 1));
        let redraw = failure.and_then(|it| it.redraw.clone());
        let mut bout = Bout::new(self.case, start, &self.player);
        let (mut path, mut seen, mut exchange) = (Vec::new(), BTreeSet::new(), Vec::new());
        for now in 0..end {
            redraw.iter().filter(|it| it.tick == now).for_each(|it| bout.redraw(it));
            for threat in bout.threats() {
                seen.insert(Named::of(&threat.plan));
                let is_listed = |it: &Sighting| it.is_of(threat.enemy, &threat.plan);
                if now >= tick && !exchange.iter().any(is_listed) {
                    exchange.push(threat.clone());
                }
            }
            bout.step(answers);
            path.push((bout.body.position.x, bout.body.position.y, bout.body.footing(now)));
        }
        let trap = trap.map(|Trapped { failure: Failure { blow, .. }, is_guess, .. }| {
            let mut attacks = Vec::from_iter(exchange.iter().map(|it| Named::of(&it.plan)));
            let is_listed = exchange.iter().any(|it| it.is_of(blow.enemy, &blow.plan));
            attacks.extend((!is_listed).then(|| Named::of(&blow.plan)));
            seen.insert(Named::of(&blow.plan));
            Trap { hit: Named::of(&blow.plan), attacks, time: f64::from(end) / RATE, is_guess }
        });
        let hit = trap.as_ref().map(|trap| trap.hit.clone());
        let watch_from = if trap.is_some() { tick.saturating_sub(ticks(LEAD_IN)) } else { 0 };
        let replay = Replay { start: start.clone(), redraw, watch_from, hit, path };
        Played { trap, replay, seen, openings: Openings::default(), effort: Effort::default() }
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.fights += other.fights;
        self.exchanges += other.exchanges;
        self.answers += other.answers;
        self.ticks += other.ticks;
    }
}

impl AddAssign for Openings {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.seconds += other.seconds;
        self.out_of += other.out_of;
    }
}
