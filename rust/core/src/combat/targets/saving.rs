//! The targets in a save. Which groups they are in is the game's to say.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{FASTEST, Target, Targets};
use crate::attack::TargetId;
use crate::stored::{Checked, is_in_level, require};

/// How a target has been moving, by which shots are aimed ahead of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    was_at: DVec3,
    velocity: Vec3,
}

/// One of the game's targets, as the fight last saw it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedTarget {
    position: DVec3,
    radius: f64,
    alive: bool,
    track: Track,
}

impl Track {
    pub fn check(&self) -> Checked {
        require(f64::from(self.velocity.length()) <= 2.0 * FASTEST, "a target moves too fast")
    }
}

impl SavedTarget {
    pub fn check(&self) -> Checked {
        require(is_in_level(self.position) && self.radius >= 0.0, "a target is out of shape")?;
        self.track.check()
    }
}

impl Targets {
    pub(crate) fn track(&self, id: TargetId) -> Track {
        let row = self.rows.get(id);
        row.map(|row| Track { was_at: row.was_at, velocity: row.velocity }).unwrap_or_default()
    }

    pub(crate) fn set_track(&mut self, id: TargetId, track: Track) {
        if let Some(row) = self.rows.get_mut(id) {
            (row.was_at, row.velocity) = (track.was_at, track.velocity);
        }
    }

    /// Those that are no enemies.
    pub(crate) fn save(&self) -> impl Iterator<Item = (TargetId, SavedTarget)> {
        self.others.iter().filter_map(|&id| {
            let Target { position, radius, alive } =
                self.rows.get(id).filter(|row| row.enemy.is_none())?.target;
            Some((id, SavedTarget { position, radius, alive, track: self.track(id) }))
        })
    }

    pub(crate) fn load<'s>(&mut self, saved: impl Iterator<Item = (TargetId, &'s SavedTarget)>) {
        let mut order = Vec::new();
        for (id, &SavedTarget { position, radius, alive, track }) in saved {
            if let Some(row) = self.rows.get_mut(id).filter(|row| row.enemy.is_none()) {
                row.target = Target { position, radius, alive };
                self.set_track(id, track);
                order.push(id);
            }
        }
        let mut seen = FxHashSet::default();
        order.append(&mut self.others);
        order.retain(|&id| seen.insert(id));
        self.others = order;
        self.version += 1;
    }
}
