//! Bodies of many shapes, among cracks, stairs, lintels, doors and solid characters.

mod characters;
mod chase;
mod falling;
mod fitting;
mod gaps;
