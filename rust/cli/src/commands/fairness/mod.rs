mod changes;
mod inquiry;
mod knobs;
mod progress;
mod verdict;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fairness::{Case, MOST_ENEMIES, Player};
use enemy_attacks_core::kit::Kit;

use super::{Skill, amount, scenes};
use crate::console::{Console, Failure, Outcome};
use crate::input::{Game, RosterArgs};
use inquiry::Inquiry;
use progress::Progress;
use verdict::Verdict;

const USUAL: Player = Player::USUAL;
/// The most seconds that the player's reaction, or one of its moves, may last.
const LONGEST_MOVE: f64 = 60.0;

/// Searches a fight for traps: moments after which the player is hit whatever it does.
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 is no trap found, 1 is a trap or a fault in the data, \
    2 is a wrong call, 3 is out of time.")]
pub struct Args {
    /// The 3D table, or a boss table
    table: PathBuf,
    /// The ids of the enemies that fight together. One may be given several times
    #[arg(required = true, value_name = "ENEMY", num_args = 1..=MOST_ENEMIES)]
    pack: Vec<String>,
    #[command(flatten)]
    roster: RosterArgs,
    /// normal, hard or super-hard [default: each]
    #[arg(long, value_name = "D", value_parser = super::difficulty)]
    difficulty: Option<Difficulty>,
    /// The director's `max_attackers`. 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 0)]
    max_attackers: u32,
    /// How many free fights are played, on each difficulty and in each phase
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    seeds: u32,
    /// How long each of them lasts
    #[arg(long, value_name = "S", default_value_t = 20.0, value_parser = amount)]
    seconds: f64,
    /// Stop searching after so many seconds
    #[arg(long, value_name = "S", default_value_t = 300.0, value_parser = amount)]
    time_limit: f64,
    /// Look only for traps and their changes, and not for the longest reaction or openings
    #[arg(long)]
    traps_only: bool,
    /// The folder to write replays to
    #[arg(long, value_name = "DIR", default_value = "fairness_replays")]
    replays: PathBuf,
    /// Also write a replay of each free fight that has no trap
    #[arg(long)]
    ways_out: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The player")]
    skill: Skill,
    #[command(flatten)]
    moves: Moves,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The player")]
struct Moves {
    /// The first this many seconds of a dodge are invincible
    #[arg(long, value_name = "S", default_value_t = USUAL.iframes, value_parser = amount)]
    iframes: f64,
    /// Seconds that a dodge lasts, or its i-frames if those last longer
    #[arg(long, value_name = "S", default_value_t = USUAL.dodge_length, value_parser = amount)]
    dodge_length: f64,
    /// Metres that a dodge covers
    #[arg(long, value_name = "METRES", default_value_t = USUAL.dodge_distance, value_parser = amount)]
    dodge_distance: f64,
    /// Seconds from the end of a dodge until the next can begin
    #[arg(long, value_name = "S", default_value_t = USUAL.dodge_cooldown, value_parser = amount)]
    dodge_cooldown: f64,
    /// Metres to an enemy's skin within which it strikes. It keeps that near between attacks
    #[arg(long, value_name = "METRES", default_value_t = USUAL.strike_reach, value_parser = amount)]
    strike_reach: f64,
    /// Seconds for which a strike keeps it from walking and dodging
    #[arg(long, value_name = "S", default_value_t = USUAL.strike_length, value_parser = amount)]
    strike_length: f64,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let player = args.player()?;
    let game = Game::read(&args.table, &args.roster, console)?;
    args.pack.iter().try_for_each(|id| game.require(id))?;
    let cases = cases(&game, args, console);
    let progress = Progress::new(args.time_limit);
    let inquiry = Inquiry::new(cases, player, (args.seeds, args.seconds), &progress);

    let mut surveys = inquiry.survey("Looking for traps");
    let changes = changes::propose(&inquiry, &game, &surveys);
    if !args.traps_only {
        inquiry.measure(&mut surveys);
    }
    progress.finish();

    let verdict = Verdict::new(args, &inquiry, &surveys, changes)?;
    verdict.traps.iter().for_each(|_| console.count_error());
    if args.json { console.json(&verdict) } else { verdict.print(console) }?;
    match verdict.traps.is_empty() && !verdict.is_complete {
        true => Err(Failure::OutOfTime(format!(
            "{} s were too few to play every fight; raise --time-limit, or lower --seeds",
            args.time_limit
        ))),
        false => Ok(()),
    }
}

impl Args {
    fn player(&self) -> Outcome<Player> {
        let Skill { reaction, speed } = self.skill;
        let Moves { iframes, dodge_length, dodge_distance, dodge_cooldown, .. } = self.moves;
        let Moves { strike_reach, strike_length, .. } = self.moves;
        let times = [
            ("reaction", reaction),
            ("iframes", iframes),
            ("dodge-length", dodge_length),
            ("dodge-cooldown", dodge_cooldown),
            ("strike-length", strike_length),
        ];
        if let Some((name, _)) = times.iter().find(|(_, seconds)| *seconds > LONGEST_MOVE) {
            return Err(Failure::WrongCall(format!(
                "--{name} is in seconds, and at most {LONGEST_MOVE}"
            )));
        }
        Ok(Player {
            reaction,
            speed,
            iframes,
            dodge_length,
            dodge_distance,
            dodge_cooldown,
            strike_reach,
            strike_length,
        })
    }
}

/// One for each difficulty and phase.
fn cases(game: &Game, args: &Args, console: &mut Console) -> Vec<Case> {
    let with_bones =
        |kit: Arc<Kit>, model| args.roster.with_bones(&kit, game, model).map_or(kit, Arc::new);
    let (mut kinds, mut scenes) = (BTreeMap::new(), BTreeMap::<String, Arc<Kit>>::new());
    for id in &args.pack {
        kinds.entry(id).or_insert_with(|| {
            let kit = with_bones(Arc::new(game.kit(id)), None);
            let summoned = scenes::stand_ins(game, &kit, console).into_iter();
            scenes.extend(summoned.map(|(scene, kit)| (scene, with_bones(kit, None))));
            kit
        });
    }
    for kit in kinds.values().chain(scenes.values()) {
        let id = &kit.stats().id;
        game.guesses(kit).iter().for_each(|guess| console.note(format!("{id}: {guess}")));
    }
    let in_form = |kit: &Arc<Kit>, phase: usize| {
        let begun = Case::phases(kit).into_iter().take(phase + 1);
        let model = begun.filter_map(|phase| phase.model_id.as_ref()).next_back();
        let Some((model, rig)) = model.and_then(|it| game.roster.rigs.get_key_value(it)) else {
            return kit.clone();
        };
        with_bones(Arc::new(Kit::new(&game.table, kit.stats().clone(), rig.clone())), Some(model))
    };
    let phases = kinds.values().map(|kit| Case::phases(kit).len()).fold(1, usize::max);
    let mut cases = Vec::new();
    for difficulty in args.difficulty.map_or(Difficulty::ALL.into(), |it| vec![it]) {
        for phase in 0..phases {
            let enemies = args.pack.iter().map(|id| in_form(&kinds[id], phase)).collect();
            let (scenes, max_attackers) = (scenes.clone(), args.max_attackers);
            cases.push(Case { enemies, scenes, difficulty, max_attackers, phase });
        }
    }
    cases
}
