//! The 3D fight, in a sandbox.
//!
//! A test whose name begins with `must_` holds one MUST of the attack contract. Unless a test says
//! otherwise, its attack locks facing at 0.7 s, is open from 1.05 to 1.3 s, and ends at 1.7 s.

mod arc;
mod archetypes;
mod bosses;
mod charge;
mod clips;
mod commands;
mod difficulty;
mod dodge;
mod harm;
mod leap;
mod lob;
mod lunge;
mod marks;
mod minds;
mod moves;
mod projectile;
mod properties;
mod rows;
mod selection;
mod senses;
mod states;
mod support;
mod techniques;
mod timeline;
mod touch;
mod walls;
