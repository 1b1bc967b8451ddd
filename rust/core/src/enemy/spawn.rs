use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::controls::Controls;
use crate::ground::Body;
use crate::kit::Kit;

/// All that a new enemy starts from.
#[derive(Debug, Clone)]
pub struct Spawn {
    /// Its stats, table entry and rig.
    pub kit: Arc<Kit>,
    /// Where its body's origin is.
    pub position: DVec3,
    /// The X and Z that it faces along.
    pub facing: DVec2,
    /// Starts its luck.
    pub seed: u64,
    /// Whether it waits to be revealed.
    pub dormant: bool,
    /// What the game sets on it.
    pub controls: Controls,
}

impl Spawn {
    /// An enemy of `kit` at `position`, facing +Z, as wide as its stats say.
    pub fn new(kit: Arc<Kit>, position: DVec3, seed: u64) -> Self {
        let body = Body { radius: kit.stats().collision_radius, ..Body::default() };
        let controls = Controls { body, ..Controls::default() };
        Self { kit, position, facing: DVec2::Y, seed, dormant: false, controls }
    }
}
