//! Looking for answers that get through what is coming, in several futures at once.
//!
//! The fight is played until a hit lands. Then it is rewound, and an answer to that hit is drawn: a
//! walk, a dodge or both, begun no sooner than a reaction time after its combo was seen. If that
//! gets past the hit, the next is answered in the same way. Futures share their answers until a
//! reaction time after they have begun to look different.

use std::collections::VecDeque;
use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec2;

use super::bout::{Blow, Bout};
use super::player::{Answer, Player};
use super::start::Redraw;
use super::ticks;
use crate::moves::Luck;
use crate::plane::turned_left;

/// How many answers to one hit are drawn, and how many of those that get past it are followed up.
const TRIES: u32 = 16;
const FOLLOWED: u32 = 2;
/// An early answer may be what dooms the later ones, so the search starts over after so many ticks
/// for each future. That grows by a quarter each time.
const FIRST_PASS: u64 = 3000;
/// An answer has not got past a hit that it only puts off by this many ticks.
const PUT_OFF: u32 = 6;
/// The most seconds for which a walk goes on after the hit that it answers.
const LONGEST_WALK: f64 = 1.5;
/// Half-turns from straight away from the attacker. Most ways out are along one of these.
const USUAL_WAYS: [f64; 10] = [0.0, 0.0, 0.5, -0.5, 0.5, -0.5, 0.25, -0.25, 0.8, -0.8];

/// What is asked: to get from `root` to calm, or to the tick `end`, without a hit.
pub struct Question<'q, 'a> {
    pub root: &'q Bout<'a>,
    /// What the player is doing, which cannot be changed before the tick `free_from`.
    pub answers: &'q [Answer],
    pub free_from: u32,
    pub end: u32,
    /// How many futures, of which the first is the fight's own.
    pub futures: u32,
    /// The most ticks to play.
    pub patience: u64,
}

/// The try that got farthest, and the future in which it was hit.
#[derive(Clone)]
pub struct Failure {
    pub blow: Blow,
    pub answers: Vec<Answer>,
    pub redraw: Option<Redraw>,
}

pub struct Escape<'s> {
    player: &'s Player,
    is_stopped: &'s dyn Fn() -> bool,
    luck: Luck,
    /// Those of the question.
    free_from: u32,
    end: u32,
    pass_ends_at: u64,
    /// All that it has done.
    pub ticks: u64,
    pub tries: u64,
}

#[derive(Clone)]
struct Future<'a> {
    bout: Bout<'a>,
    redraw: Option<Arc<Redraw>>,
    /// How it has looked in the ticks that the player has yet to react to, and in the one before.
    looks: VecDeque<u64>,
    known: u64,
}

/// Futures that the player cannot tell apart yet.
#[derive(Clone)]
struct Group<'a> {
    futures: Vec<Future<'a>>,
    tick: u32,
    /// The answers by which the fight's own future has come through.
    way: Way,
}

type Way = Option<Vec<Answer>>;

enum Halt {
    Through,
    Parted,
    Hit(Failure),
}

/// Why some answers are no way out.
struct Setback {
    /// The hit that they lead to first, and whether answers to that were tried in turn.
    first: Blow,
    was_followed: bool,
    farthest: Failure,
}

impl<'s> Escape<'s> {
    pub fn new(player: &'s Player, is_stopped: &'s dyn Fn() -> bool) -> Self {
        let (free_from, end, pass_ends_at, ticks, tries) = Default::default();
        let luck = Luck::seeded(0);
        Self { player, is_stopped, luck, free_from, end, pass_ends_at, ticks, tries }
    }

    /// The answers for the fight's own future.
    pub fn solve(&mut self, question: &Question) -> Result<Vec<Answer>, Failure> {
        let &Question { root, answers, free_from, end, futures, patience } = question;
        (self.luck, self.free_from, self.end) = (Luck::seeded(root.tick.into()), free_from, end);
        let futures = (0..futures).map(|number| Future::of(root, number)).collect();
        let group = Group { futures, tick: root.tick, way: None };
        let (give_up_at, mut pass) =
            (self.ticks + patience, FIRST_PASS * group.futures.len() as u64);
        let mut failures = Vec::new();
        loop {
            self.pass_ends_at = give_up_at.min(self.ticks + pass);
            let setback = match self.escape(&group, answers, free_from, None) {
                Ok(way) => return Ok(way.unwrap_or_else(|| answers.to_vec())),
                Err(setback) => *setback,
            };
            if !setback.was_followed || self.ticks >= give_up_at || (self.is_stopped)() {
                return Err(most_usual(setback.farthest, failures));
            }
            failures.push(setback.farthest);
            pass += if self.ticks >= self.pass_ends_at { pass / 4 } else { 0 };
        }
    }

    /// Plays `group` by `answers`, to which it may add from the tick `floor` on. The last of them is
    /// meant to get past the hit `answered`.
    fn escape(
        &mut self,
        group: &Group,
        answers: &[Answer],
        floor: u32,
        answered: Option<&Blow>,
    ) -> Result<Way, Box<Setback>> {
        let mut ahead = group.clone();
        let halt = self.run(&mut ahead, answers, self.end);
        // An answer is too late once the hit has landed, or once each part may give its own.
        let too_late = ahead.tick;
        let mut setback = match halt {
            Halt::Through => return Ok(ahead.way),
            Halt::Hit(farthest) => {
                Box::new(Setback { first: farthest.blow.clone(), was_followed: false, farthest })
            }
            Halt::Parted => match self.escape_each(ahead, answers, floor) {
                Ok(way) => return Ok(way),
                Err(setback) => setback,
            },
        };
        let blow = setback.first.clone();
        let earliest = floor.max(group.tick).max(blow.opened + ticks(self.player.reaction));
        if earliest >= too_late || answered.is_some_and(|earlier| !is_past(earlier, &blow)) {
            return Err(setback);
        }
        setback.was_followed = true;
        let mut base = group.clone();
        self.run(&mut base, answers, earliest);
        let after_the_last =
            answered.map_or(earliest, |it| it.tick + 1).clamp(earliest, too_late - 1);
        let (mut followed, mut walk) = (0, None);
        for _ in 0..TRIES {
            if followed == FOLLOWED || self.ticks >= self.pass_ends_at || (self.is_stopped)() {
                break;
            }
            // A walk that has failed gets a dodge, timed for the hit that it led to.
            let answer = match walk.take() {
                Some((walk, hit)) => self.with_dodge(walk, &hit),
                None => self.draw(&blow, [earliest, after_the_last, too_late]),
            };
            self.tries += 1;
            let next =
                match self.escape(&base, &answer.after(answers), answer.from + 1, Some(&blow)) {
                    Ok(way) => return Ok(way),
                    Err(next) => next,
                };
            followed += u32::from(next.was_followed);
            if answer.dodge.is_none() && !next.was_followed {
                walk = Some((answer, next.first));
            }
            if next.farthest.blow.tick > setback.farthest.blow.tick {
                setback.farthest = next.farthest;
            }
        }
        Err(setback)
    }

    /// Each part of `group` that the player can now tell from the others gets its own answers.
    fn escape_each(
        &mut self,
        Group { mut futures, tick, mut way }: Group,
        answers: &[Answer],
        floor: u32,
    ) -> Result<Way, Box<Setback>> {
        while let Some(known) = futures.first().map(|future| future.known) {
            let futures = futures.extract_if(.., |future| future.known == known).collect();
            way = way.or(self.escape(&Group { futures, tick, way: None }, answers, floor, None)?);
        }
        Ok(way)
    }

    /// Plays up to the tick `until`. A future leaves the group once it is through.
    fn run(&mut self, group: &mut Group, answers: &[Answer], until: u32) -> Halt {
        let delay = ticks(self.player.reaction) as usize;
        while group.tick < until {
            group.tick += 1;
            let has_company = group.futures.len() > 1;
            for future in &mut group.futures {
                self.ticks += 1;
                if let Some(blow) = future.bout.step(answers) {
                    let redraw = future.redraw.as_deref().cloned();
                    return Halt::Hit(Failure { blow, answers: answers.to_vec(), redraw });
                }
                if has_company {
                    future.looks.push_back(future.bout.look());
                    if future.looks.len() > delay {
                        future.known = future.looks.pop_front().unwrap_or_default();
                    }
                }
            }
            let (is_over, is_free) = (group.tick >= self.end, group.tick >= self.free_from);
            let is_through = |future: &mut Future| is_over || (is_free && future.bout.is_calm());
            if group.futures.extract_if(.., is_through).filter(|it| it.redraw.is_none()).count() > 0
            {
                group.way = Some(answers.to_vec());
            }
            match &group.futures[..] {
                [] => break,
                [first, rest @ ..] if rest.iter().any(|it| it.known != first.known) => {
                    return Halt::Parted;
                }
                _ => {}
            }
        }
        Halt::Through
    }

    /// An answer to `blow`. It begins at `earliest`, `after_the_last` hit, or anywhere before `too_late`.
    fn draw(&mut self, blow: &Blow, [earliest, after_the_last, too_late]: [u32; 3]) -> Answer {
        let from = match self.below(3) {
            0 => earliest,
            1 => after_the_last,
            _ => earliest + self.below(too_late - earliest),
        };
        let way = if self.luck.chance(0.1) { DVec2::ZERO } else { self.way(blow) };
        let onward = if self.luck.chance(0.5) { self.below(ticks(LONGEST_WALK)) } else { 0 };
        let until = blow.tick + 1 + onward;
        let walk = Answer { from, way, until, ..Answer::default() };
        if self.luck.chance(0.5) {
            return walk;
        }
        let both = self.with_dodge(Answer { from: earliest, ..walk }, blow);
        let dodges_at = both.dodge.map_or(from, |(tick, _)| tick).min(too_late - 1);
        // Half of the dodges have no walk before them.
        Answer { from: if self.luck.chance(0.5) { dodges_at } else { from.min(dodges_at) }, ..both }
    }

    fn with_dodge(&mut self, walk: Answer, blow: &Blow) -> Answer {
        let (covered, room) = (ticks(self.player.iframes), blow.tick.saturating_sub(walk.from));
        let lead = match self.below(8) {
            // For the distance, and not for the i-frames.
            kind if kind == 0 || covered == 0 => self.below(room + 1),
            // The earliest is ready again soonest, and the latest may cover another hit.
            1..=3 => covered - 1,
            4 => 0,
            _ => self.below(covered),
        };
        let goes_on = walk.way != DVec2::ZERO && self.luck.chance(0.6);
        let way = if goes_on { walk.way } else { self.way(blow) };
        Answer { dodge: Some((walk.from + room.saturating_sub(lead), way)), ..walk }
    }

    fn way(&mut self, blow: &Blow) -> DVec2 {
        let half_turns = match self.luck.chance(0.7) {
            true => USUAL_WAYS[self.below(USUAL_WAYS.len() as u32) as usize],
            false => self.luck.between(-1.0, 1.0),
        };
        turned_left(blow.away, half_turns * PI)
    }

    fn below(&mut self, count: u32) -> u32 {
        self.luck.between(0.0, count.into()) as u32
    }
}

impl<'a> Future<'a> {
    fn of(root: &Bout<'a>, number: u32) -> Self {
        let (mut bout, redraw) = (root.clone(), (number > 0).then(|| root.other_future(number)));
        redraw.iter().for_each(|redraw| bout.redraw(redraw));
        Self { bout, redraw: redraw.map(Arc::new), looks: VecDeque::new(), known: 0 }
    }
}

fn is_same_row(a: &Blow, b: &Blow) -> bool {
    a.enemy == b.enemy && Arc::ptr_eq(&a.plan, &b.plan)
}

/// Whether an answer to `earlier` that leads to `later` has been of any use.
fn is_past(earlier: &Blow, later: &Blow) -> bool {
    later.tick > earlier.tick + if is_same_row(earlier, later) { PUT_OFF } else { 0 }
}

/// The latest hit of the row that has ended most passes. A single pass may end at any by bad luck.
fn most_usual(last: Failure, others: Vec<Failure>) -> Failure {
    let rank = |failure: &Failure| {
        let alike = others.iter().filter(|other| is_same_row(&other.blow, &failure.blow));
        (alike.count(), failure.blow.tick)
    };
    others.iter().chain([&last]).max_by_key(|it| rank(it)).unwrap_or(&last).clone()
}
