//! Saving, rolling back and puppets.

mod changed_table;
mod forged;
mod format;
#[path = "../traces/game.rs"]
#[allow(dead_code)]
mod game;
mod guards;
mod puppets;
mod reading;
mod rollback;
mod skirmish;
