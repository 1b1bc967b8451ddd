mod bands;
mod draw;
mod frames;
mod links;
mod rehearsal;
mod sheet;
mod words;

use std::collections::HashSet;
use std::path::PathBuf;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::table::Table;
use serde::Serialize;

use super::Skill;
use crate::console::{Console, Outcome};
use crate::input::{Game, RosterArgs};
use sheet::{Reporter, Sheet};

/// Gives the frame data of each attack, and flags those that a player cannot avoid.
#[derive(clap::Args)]
pub struct Args {
    /// The 3D table, or a boss table
    table: PathBuf,
    /// One enemy's id [default: all]
    enemy: Option<String>,
    #[command(flatten)]
    roster: RosterArgs,
    /// normal, hard or super-hard [default: all]
    #[arg(long, value_name = "D", value_parser = super::difficulty)]
    difficulty: Option<Difficulty>,
    #[command(flatten)]
    skill: Skill,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    player: Skill,
    enemies: Vec<Sheet>,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let mut game = Game::read(&args.table, &args.roster, console)?;
    number_duplicate_attacks(&mut game.table);
    let ids = match &args.enemy {
        Some(id) => game.require(id).map(|()| vec![id])?,
        None => game.table.enemies.keys().collect(),
    };
    let tiers = args.difficulty.map_or(Difficulty::ALL.to_vec(), |tier| vec![tier]);
    let mut reporter = Reporter::new(&game, &tiers, args.skill);
    let sheets = ids.into_iter().map(|id| reporter.sheet(id));
    if args.json {
        return console.json(&Report { player: args.skill, enemies: sheets.collect() });
    }
    let mut unavoidable = Vec::new();
    for sheet in sheets {
        draw::sheet(&sheet, console)?;
        unavoidable.extend(sheet.unavoidable());
    }
    draw::footer(args.skill, &unavoidable, console)
}

/// An attack is started by its id, so each needs its own.
fn number_duplicate_attacks(table: &mut Table) {
    for entry in table.enemies.values_mut() {
        let mut seen = HashSet::new();
        for (place, attack) in entry.attacks.iter_mut().enumerate() {
            // An inherited attack has no row of its own.
            let row = entry.rows.get(place).unwrap_or(&place);
            if !seen.insert(attack.id.clone()) {
                attack.id = format!("{}[{row}]", attack.id);
            }
        }
    }
}
