//! What the command has found, as its JSON and as words, and the replays that go with it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fairness::{Case, Effort, Named, Player, RATE, Replay, Trap};
use enemy_attacks_core::json::write_atomically;
use serde::Serialize;

use super::Args;
use super::changes::{Change, Proposal};
use super::inquiry::{Inquiry, LONGEST_REACTION, Survey};
use crate::commands::rounded;
use crate::console::{Console, Failure, Outcome, counted};

const ROOM: &str = "godot res://addons/enemy_attacks/room/enemy_room.tscn -- --replay=FILE";

#[derive(Serialize)]
pub struct Verdict {
    enemies: Vec<String>,
    player: Player,
    max_attackers: u32,
    cases: Vec<Row>,
    pub traps: Vec<Finding>,
    changes: Vec<Change>,
    changes_open_all: bool,
    ways_out: Vec<PathBuf>,
    never_came: Vec<Named>,
    searched: Effort,
    /// Whether every fight was searched for traps.
    pub is_complete: bool,
    is_proof: bool,
    #[serde(skip)]
    are_changes_cut_short: bool,
    #[serde(skip)]
    is_measured: bool,
}

#[derive(Clone, Serialize)]
struct Setting {
    difficulty: Difficulty,
    phase: Option<String>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    setting: Setting,
    traps: usize,
    is_complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    longest_reaction: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings_a_minute: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_seconds: Option<f64>,
}

/// All the traps in which one attack lands, told by the first.
#[derive(Serialize)]
pub struct Finding {
    #[serde(flatten)]
    trap: Trap,
    found_in: Vec<Setting>,
    /// The place among the changes of the one that opens it.
    change: Option<usize>,
    replay: PathBuf,
}

impl Verdict {
    /// Writes the replays too.
    pub fn new(
        args: &Args,
        inquiry: &Inquiry,
        surveys: &[Survey],
        proposal: Proposal,
    ) -> Outcome<Self> {
        let (mut cases, mut traps, mut ways_out) = (Vec::new(), Vec::<Finding>::new(), Vec::new());
        for (case, survey) in inquiry.cases.iter().zip(surveys) {
            let setting = Setting::of(case);
            for (trap, replay) in &survey.traps {
                if let Some(finding) = traps.iter_mut().find(|it| it.trap.hit == trap.hit) {
                    finding.found_in.push(setting.clone());
                    continue;
                }
                let name =
                    format!("trap-{}-{}-{}", traps.len() + 1, trap.hit.enemy, trap.hit.attack);
                traps.push(Finding {
                    trap: trap.clone(),
                    found_in: vec![setting.clone()],
                    change: proposal.changes.iter().rposition(|it| it.opens.contains(&trap.hit)),
                    replay: write(args, &name, replay)?,
                });
            }
            for replay in survey.ways_out.iter().filter(|_| args.ways_out) {
                let name =
                    format!("way-out-{}-{}-{}", ways_out.len() + 1, args.pack[0], setting.name());
                ways_out.push(write(args, &name, replay)?);
            }
            cases.push(Row::new(setting, survey));
        }
        Ok(Self {
            enemies: args.pack.clone(),
            player: inquiry.player,
            max_attackers: args.max_attackers,
            cases,
            traps,
            changes: proposal.changes,
            changes_open_all: proposal.is_enough,
            ways_out,
            never_came: never_came(&inquiry.cases, surveys),
            searched: inquiry.progress.effort(),
            is_complete: surveys.iter().all(|survey| survey.is_complete),
            is_proof: false,
            are_changes_cut_short: proposal.is_cut_short,
            is_measured: !args.traps_only,
        })
    }

    pub fn print(&self, console: &mut Console) -> Outcome {
        let Player {
            reaction, speed, iframes, dodge_length, dodge_distance, dodge_cooldown, ..
        } = self.player;
        console.line(self.enemies.join(", "))?;
        console.line(format!("The player reacts in {reaction} s and walks at {speed} m/s."))?;
        console.line(format!(
            "Its dodge covers {dodge_distance} m in {dodge_length} s, with {iframes} s of i-frames and a cooldown of {dodge_cooldown} s."
        ))?;
        console.line("")?;
        self.print_cases(console)?;
        for (finding, number) in self.traps.iter().zip(1..) {
            self.print_trap(finding, number, console)?;
        }
        console.line("")?;
        self.print_summary(console)
    }

    fn print_cases(&self, console: &mut Console) -> Outcome {
        let width =
            self.cases.iter().map(|row| row.setting.name().chars().count()).max().unwrap_or(0);
        let mut line = |name: &str, traps: &str, reaction: &str, openings: &str| {
            let figures = format!("  {reaction:>16}  {openings}");
            let figures = if self.is_measured { figures.as_str() } else { "" };
            console.line(format!("  {name:width$}  {traps:>5}{figures}"))
        };
        line("", "traps", "longest reaction", "openings a minute")?;
        for row in &self.cases {
            let traps = format!("{}{}", row.traps, if row.is_complete { "" } else { "?" });
            let reaction = match row.longest_reaction {
                None => "out of time".into(),
                Some(None) => "none".into(),
                Some(Some(seconds @ LONGEST_REACTION..)) => format!("{seconds} s or more"),
                Some(Some(seconds)) => format!("{seconds:.2} s"),
            };
            let openings = match row.openings_a_minute.zip(row.opening_seconds) {
                None => "out of time".into(),
                Some((0.0, _)) => "0".into(),
                Some((count, seconds)) => format!("{count:.1}, of {seconds:.1} s"),
            };
            line(&row.setting.name(), &traps, &reaction, &openings)?;
        }
        Ok(())
    }

    fn print_trap(&self, finding: &Finding, number: usize, console: &mut Console) -> Outcome {
        let Trap { hit, attacks, is_guess, .. } = &finding.trap;
        let attacks: Vec<_> = attacks.iter().map(|it| self.name(it)).collect();
        let settings: Vec<_> = finding.found_in.iter().map(Setting::name).collect();
        let unless = if *is_guess { ", unless the player guesses what comes" } else { "" };
        let change = match finding.change {
            Some(place) => self.changes[place].describe(),
            None if self.are_changes_cut_short => "none was found in time".into(),
            None => "none of one number was found".into(),
        };
        console.line("")?;
        console.line(format!(
            "trap {number}: {}: {} lands{unless}",
            attacks.join(" > "),
            self.name(hit)
        ))?;
        console.line(format!("  on:     {}", settings.join("; ")))?;
        console.line(format!("  change: {change}"))?;
        console.line(format!("  replay: {}", finding.replay.display()))
    }

    fn print_summary(&self, console: &mut Console) -> Outcome {
        let is_told = |place| self.traps.iter().any(|finding| finding.change == Some(place));
        for (_, change) in self.changes.iter().enumerate().filter(|(place, _)| !is_told(*place)) {
            console.line(format!("For a trap that lay behind those: {}.", change.describe()))?;
        }
        if self.changes_open_all {
            let these =
                if self.changes.len() == 1 { "that change" } else { "all of those changes" };
            console.line(format!("With {these} made, the same search finds no trap."))?;
        }
        if let Some(folder) = self.ways_out.first().and_then(|file| file.parent()) {
            let count = counted(self.ways_out.len(), "way out is", "ways out are");
            console.line(format!("{count} in {}.", folder.display()))?;
        }
        if !self.traps.is_empty() || !self.ways_out.is_empty() {
            console.line(format!("To watch a replay: {ROOM}"))?;
        }
        if !self.never_came.is_empty() {
            let names: Vec<_> = self.never_came.iter().map(|it| self.name(it)).collect();
            console.line(format!(
                "These never came, and so were not searched: {}.",
                names.join(", ")
            ))?;
        }
        let Effort { fights, exchanges, answers, ticks, .. } = self.searched;
        let found = match (self.traps.len(), self.is_complete) {
            (0, true) => "No trap was found".into(),
            (0, false) => "No trap was found before the time was up".into(),
            (count, true) => counted(count, "trap was found", "traps were found"),
            (count, false) => {
                counted(count, "trap was", "traps were") + " found before the time was up"
            }
        };
        console.line(format!("{found}. This is a search, and not a proof."))?;
        console.line(format!(
            "It tried {answers} answers in {exchanges} exchanges of {fights} fights: {:.1} hours of play.",
            ticks as f64 / RATE / 3600.0
        ))
    }

    /// With its enemy's id, unless the fight has only that kind.
    fn name(&self, Named { enemy, attack }: &Named) -> String {
        match self.enemies.iter().all(|id| id == enemy) {
            true => attack.clone(),
            false => format!("{enemy}.{attack}"),
        }
    }
}

impl Setting {
    fn of(case: &Case) -> Self {
        let phases = case.enemies.iter().filter_map(|kit| Some(case.phase_of(kit)?.id.as_str()));
        let phases = Vec::from_iter(phases.collect::<BTreeSet<_>>()).join(" and ");
        Self { difficulty: case.difficulty, phase: Some(phases).filter(|it| !it.is_empty()) }
    }

    fn name(&self) -> String {
        let difficulty = self.difficulty.name();
        self.phase.as_ref().map_or(difficulty.into(), |phase| format!("{difficulty}, {phase}"))
    }
}

impl Row {
    fn new(setting: Setting, survey: &Survey) -> Self {
        let share = |part: f64, whole: f64| if whole > 0.0 { rounded(part / whole) } else { 0.0 };
        Self {
            setting,
            traps: survey.traps.len(),
            is_complete: survey.is_complete,
            longest_reaction: survey.longest_reaction,
            openings_a_minute: survey
                .openings
                .map(|it| share(60.0 * f64::from(it.count), it.out_of)),
            opening_seconds: survey.openings.map(|it| share(it.seconds, it.count.into())),
        }
    }
}

impl Change {
    fn describe(&self) -> String {
        match &self.path {
            Some(path) => format!("set {path} from {} to {}", self.from, self.to),
            None => format!("set the director's max_attackers to {}", self.to),
        }
    }
}

fn never_came(cases: &[Case], surveys: &[Survey]) -> Vec<Named> {
    let kits =
        cases.iter().take(1).flat_map(|case| case.enemies.iter().chain(case.scenes.values()));
    let mut all = BTreeSet::new();
    for kit in kits {
        let attacks = kit.entry().attacks.iter().filter(|attack| attack.is_attack());
        all.extend(
            attacks.map(|it| Named { enemy: kit.stats().id.clone(), attack: it.id.clone() }),
        );
    }
    all.into_iter().filter(|named| surveys.iter().all(|it| !it.seen.contains(named))).collect()
}

/// The room may be run from another folder, so the path that is returned is absolute.
fn write(args: &Args, name: &str, replay: &Replay) -> Outcome<PathBuf> {
    let plain = |it: char| if it.is_alphanumeric() || it == '_' { it } else { '-' };
    let name: String = name.replace(", ", "-").chars().map(plain).take(60).collect();
    let file = args.replays.join(name + ".json");
    let write = || {
        fs::create_dir_all(&args.replays)?;
        write_atomically(&file, &serde_json::to_vec(replay)?)?;
        std::path::absolute(&file)
    };
    write().map_err(|error| Failure::WrongCall(format!("cannot write {}: {error}", file.display())))
}
