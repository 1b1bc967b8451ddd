//! The command line of Enemy Attacks. Every rule comes from the core that the game runs.

mod commands;
mod console;
mod input;

use std::process::ExitCode;

use clap::Parser;

use commands::{fairness, report, rigs, seed, simulate, validate};
use console::Console;

/// Checks, seeds and explains the attack tables of Enemy Attacks.
#[derive(Parser)]
#[command(name = "enemy-attacks", version, after_help = EXIT_STATUS)]
enum Command {
    Validate(validate::Args),
    Seed(seed::Args),
    Rigs(rigs::Args),
    Report(report::Args),
    Simulate(simulate::Args),
    Fairness(fairness::Args),
}

const EXIT_STATUS: &str =
    "Exit status: 0 is fine (warnings included), 1 is a fault in the data, 2 is a wrong call.";

fn main() -> ExitCode {
    let mut console = Console::default();
    let result = match Command::parse() {
        Command::Validate(args) => validate::run(&args, &mut console),
        Command::Seed(args) => seed::run(&args, &mut console),
        Command::Rigs(args) => rigs::run(&args, &mut console),
        Command::Report(args) => report::run(&args, &mut console),
        Command::Simulate(args) => simulate::run(&args, &mut console),
        Command::Fairness(args) => fairness::run(&args, &mut console),
    };
    console.finish(result)
}
