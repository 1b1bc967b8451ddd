use glam::DVec2;

use super::Rect;
use crate::Difficulty;

/// The level's floors and walls. Characters are neither, and a line that starts inside a shape
/// does not meet that shape.
pub trait Terrain {
    /// The first surface within `depth` pixels below `from`. One-way platforms count.
    fn floor(&mut self, from: DVec2, depth: f64) -> Option<Surface>;

    /// The first surface on the line from `from` to `to`. One-way platforms do not count.
    fn wall(&mut self, from: DVec2, to: DVec2) -> Option<Surface>;
}

/// Where a line met the level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Surface {
    /// The point that it met.
    pub point: DVec2,
    /// The way that the surface faces: (0, -1) for a level floor.
    pub normal: DVec2,
    /// The engine's number for what it belongs to, so that a platform can carry its riders.
    pub owner: u64,
}

impl Surface {
    /// Whether it is a floor of at most 50 degrees.
    pub(super) fn is_walkable(self) -> bool {
        self.normal.y <= -0.64
    }
}

/// A living thing that guards may chase and hit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Target {
    /// The engine's number for it.
    pub id: u64,
    /// Its box.
    pub bounds: Rect,
    /// Whether as many guards are attacking it as may.
    pub crowded: bool,
}

/// All that a guard or a shot can know about during one step.
pub struct World<'a> {
    /// The floors and walls.
    pub terrain: &'a mut dyn Terrain,
    /// Everything that can be hit.
    pub targets: &'a [Target],
    /// The only one of `targets` that is to be chased. Without it, the nearest sensed is.
    pub quarry: Option<u64>,
    /// Scales sight, hearing, the alert, the windup and the cooldown.
    pub difficulty: Difficulty,
}

impl World<'_> {
    pub(super) fn target(&self, id: u64) -> Option<Target> {
        self.targets.iter().find(|target| target.id == id).copied()
    }
}
