//! The 2D guards, in levels made of line segments.

mod attacks;
mod hurt;
mod level;
mod senses;
mod sleep;
mod table;
mod together;
mod walking;
