//! The ArcHitArea beside a brain, as its enemy drives it.

use enemy_attacks_core::enemy::Footprint;
use godot::prelude::*;

use crate::scene;

/// A node that can show what an attack threatens.
pub trait ShowsFootprint {
    fn show_footprint(&mut self, footprint: Option<Footprint>);
}

pub struct DrivenArc(DynGd<Node3D, dyn ShowsFootprint>);

impl DrivenArc {
    /// The first among the children of `body`.
    pub fn find(body: &Node) -> Option<Self> {
        let mut children = scene::children::<Node3D>(body).into_iter();
        children.find_map(|child| child.try_dynify().ok()).map(Self)
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node3D>> {
        scene::alive(&self.0)
    }

    /// Has it show what the enemy's attack threatens, or nothing.
    pub fn show(&self, footprint: Option<Footprint>) {
        if let Some(mut area) = scene::alive_dyn(&self.0) {
            area.dyn_bind_mut().show_footprint(footprint);
        }
    }
}
