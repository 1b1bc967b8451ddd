mod log;
mod player;
mod record;
mod summary;

use std::path::PathBuf;
use std::sync::Arc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::enemy::{Enemy, Spawn};
use enemy_attacks_core::json::{pick_one, quoted};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::Sandbox;
use glam::DVec3;
use serde_json::json;

use super::{Skill, amount, scenes};
use crate::console::{Console, Failure, Outcome};
use crate::input::{Game, RosterArgs};
use player::{Player, Script, Weapon};
use record::{Record, distance};

/// Godot's default rate of physics ticks.
const TICK: f64 = 1.0 / 60.0;

/// Fights one enemy against a scripted player on a flat floor, with no engine.
#[derive(clap::Args)]
pub struct Args {
    /// The 3D table, or a boss table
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
    #[command(flatten)]
    weapon: Weapon,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let game = Game::read(&args.table, &args.roster, console)?;
    game.require(&args.enemy)?;
    let kit = game.kit(&args.enemy);
    let parts = &kit.entry().traits.parts;
    if let Some(part) = args.weapon.part.as_ref().filter(|part| !parts.contains_key(*part)) {
        let fix = pick_one(part, parts.keys().map(String::as_str));
        return Err(Failure::WrongCall(format!("this enemy has no part {}; {fix}", quoted(part))));
    }
    game.guesses(&kit).iter().for_each(|guess| console.note(guess));
    let sandbox = Sandbox { scenes: scenes::stand_ins(&game, &kit, console), ..Sandbox::default() };
    let Record { lines: events, summary, .. } = fight(sandbox, kit, args);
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
    summary.print(args.seconds, console)
}

fn fight(mut sandbox: Sandbox, kit: Kit, args: &Args) -> Record {
    sandbox.fight.settings_mut().difficulty = args.difficulty;
    let ways = (args.player, args.skill, args.weapon.clone());
    let start = kit.entry().traits.spawn_pos.map_or(DVec3::ZERO, |[x, _, z]| DVec3::new(x, 0.0, z));
    let mut player = Player::join(&mut sandbox, ways, start + DVec3::Z * args.distance);
    let enemy = sandbox.fight.add(Spawn::new(Arc::new(kit), DVec3::ZERO, args.seed));

    let mut record = Record::default();
    for _ in 0..(args.seconds / TICK).round() as u64 {
        let before = sandbox.fight.enemy(enemy).map_or(DVec3::ZERO, Enemy::position);
        player.act(&mut sandbox, before, TICK);
        sandbox.step(TICK);
        sandbox.log.iter().for_each(|logged| player.see(logged));
        record.take(&mut sandbox, player.position);

        let distance = distance(&sandbox, enemy, player.position);
        player.strike(&mut sandbox, enemy, distance);
        sandbox.log.iter().for_each(|logged| player.see(logged));
        record.take(&mut sandbox, player.position);
    }
    record
}
