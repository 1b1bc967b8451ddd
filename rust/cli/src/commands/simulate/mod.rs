mod log;
mod player;

use std::path::PathBuf;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::enemy::{Enemy, Spawn};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::Sandbox;
use glam::DVec3;
use serde_json::json;

use super::{Skill, amount};
use crate::console::{Console, Outcome};
use crate::input::{Game, RosterArgs};
use log::{Line, Summary, Tally};
use player::{Player, Script};

/// Godot's default rate of physics ticks.
const TICK: f64 = 1.0 / 60.0;

/// Fights one enemy against a scripted player on a flat floor, with no engine.
#[derive(clap::Args)]
pub struct Args {
    /// The 3D table
    table: PathBuf,
    /// The enemy's id
    enemy: String,
    #[command(flatten)]
    roster: RosterArgs,
    /// normal, hard or super-hard
    #[arg(long, value_name = "D", default_value = "normal", value_parser = super::difficulty)]
    difficulty: Difficulty,
    /// The same seed gives the same fight
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long the fight lasts
    #[arg(long, value_name = "S", default_value_t = 30.0, value_parser = amount)]
    seconds: f64,
    /// What the player does
    #[arg(long, value_name = "P", default_value = "still")]
    player: Script,
    /// Metres between the two at the start
    #[arg(long, value_name = "METRES", default_value_t = 3.0, value_parser = amount)]
    distance: f64,
    #[command(flatten)]
    skill: Skill,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let game = Game::read(&args.table, &args.roster, console)?;
    game.require(&args.enemy)?;
    let kit = game.kit(&args.enemy);
    game.guesses(&kit).iter().for_each(|guess| console.note(guess));
    let (events, summary) = fight(kit, args);
    if args.json {
        return console.json(&json!({
            "enemy": args.enemy,
            "player": args.player,
            "difficulty": args.difficulty,
            "seed": args.seed,
            "seconds": args.seconds,
            "events": events,
            "summary": summary,
        }));
    }
    events.iter().try_for_each(|line| console.line(line))?;
    console.line("")?;
    console.line(Tally::HEADING)?;
    for (attack, tally) in &summary.by_attack {
        console.line(format_args!("{tally}  {attack}"))?;
    }
    console.line(format_args!("{}  in all, over {} s", summary.all, args.seconds))?;
    match summary.first_hit {
        Some(time) => console.line(format_args!(
            "The first hit lands at {time:.3} s, and the player takes {:.2} damage a second.",
            summary.all.damage as f64 / args.seconds
        )),
        None => console.line("No hit lands."),
    }
}

fn fight(kit: Kit, args: &Args) -> (Vec<Line>, Summary) {
    let mut sandbox = Sandbox::default();
    sandbox.fight.settings_mut().difficulty = args.difficulty;
    let mut player = Player::join(&mut sandbox, args.player, args.skill, DVec3::Z * args.distance);
    let enemy = sandbox.fight.add(Spawn::new(Arc::new(kit), DVec3::ZERO, args.seed));
    let place = |sandbox: &Sandbox| sandbox.fight.enemy(enemy).map_or(DVec3::ZERO, Enemy::position);

    let (mut lines, mut summary) = (Vec::new(), Summary::default());
    for _ in 0..(args.seconds / TICK).round() as u64 {
        let before = place(&sandbox);
        player.act(&mut sandbox, before, TICK);
        sandbox.step(TICK);
        let distance = (player.position - place(&sandbox)).with_y(0.0).length();
        for logged in sandbox.log.drain(..) {
            player.see(&logged);
            summary.add(&logged);
            lines.push(Line::of(&logged, distance));
        }
    }
    (lines, summary)
}
