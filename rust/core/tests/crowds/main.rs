//! Many enemies at once: turns, sleep, keeping apart, and what a tick costs in memory.

mod apart;
mod memory;
mod pack;
mod sleep;
mod turns;
