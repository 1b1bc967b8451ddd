//! The ArcHitArea beside a brain, as its enemy drives it.

use enemy_attacks_core::Mark;
use enemy_attacks_core::enemy::{Enemy, Footprint};
use godot::prelude::*;

use crate::scene;

/// The ground that an enemy's attack threatens.
#[derive(Clone, Default)]
pub struct Threat {
    /// By its kind.
    pub footprint: Option<Footprint>,
    /// By its kind and its events.
    pub marks: Vec<Mark>,
    /// The physics layers of the floors that they lie on.
    pub mask: u32,
}

impl Threat {
    pub fn of(enemy: &Enemy) -> Self {
        Self {
            footprint: enemy.footprint(),
            marks: enemy.marks(),
            mask: enemy.controls().body.mask,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.footprint.is_none() && self.marks.is_empty()
    }
}

/// A node that can show what an attack threatens.
pub trait ShowsThreat {
    fn show_threat(&mut self, threat: &Threat);
}

pub struct DrivenArc(DynGd<Node3D, dyn ShowsThreat>);

impl DrivenArc {
    /// The first among the children of `body`.
    pub fn find(body: &Node) -> Option<Self> {
        let mut children = scene::children::<Node3D>(body).into_iter();
        children.find_map(scene::as_dyn).map(Self)
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node3D>> {
        scene::alive(&self.0)
    }

    /// Has it show what the enemy's attack threatens, or nothing.
    pub fn show(&self, threat: &Threat) {
        if let Some(mut area) = scene::alive_dyn(&self.0) {
            area.dyn_bind_mut().show_threat(threat);
        }
    }
}
