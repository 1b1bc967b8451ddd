//! The 2D guards, in levels made of line segments.

mod aim;
mod attacks;
mod fixed_floor;
mod flying;
mod hurt;
mod jumping;
mod level;
mod senses;
mod sleep;
mod table;
mod together;
mod walking;
