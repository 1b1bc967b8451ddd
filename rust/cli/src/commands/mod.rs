//! One module for each command, and the options that several share.

pub mod fairness;
pub mod report;
pub mod rigs;
mod scenes;
pub mod seed;
pub mod simulate;
pub mod validate;

use enemy_attacks_core::Difficulty;
use serde::Serialize;

/// The most that an option of seconds, metres or speed may be.
const MOST: f64 = 86_400.0;

/// How good the player is.
#[derive(clap::Args, Clone, Copy, Serialize)]
pub struct Skill {
    /// Seconds from the start of a telegraph until the player can act
    #[arg(long, value_name = "SECONDS", default_value_t = 0.25, value_parser = amount)]
    reaction: f64,
    /// Metres a second that the player walks
    #[arg(long, default_value_t = 4.0, value_parser = amount)]
    speed: f64,
}

fn amount(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=MOST).contains(number));
    number.ok_or_else(|| format!("expected a number from 0 to {MOST}, such as 1.5"))
}

fn difficulty(name: &str) -> Result<Difficulty, String> {
    let known = || Difficulty::ALL.map(Difficulty::name).join(", ");
    Difficulty::named(name).ok_or_else(|| format!("expected one of {}", known()))
}

/// Without the drift of sums of steps.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
