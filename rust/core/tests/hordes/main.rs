//! Hordes, with no engine.

mod field;
mod fighting;
mod members;
mod memory;
mod saving;
mod walking;
