//! What many guards share of the scene, so that it is read once for them all.

use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::patrol::{Logics, View};
use godot::classes::{AnimatableBody2D, RigidBody2D, Viewport};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::layout;
use super::rays::Space;
use crate::registry::LOGICS;
use crate::scene::numbered;

/// It lasts for one step or one order.
#[derive(Default)]
pub struct SeenLevel {
    /// Both by viewport.
    views: FxHashMap<u64, Option<View>>,
    spaces: FxHashMap<u64, Option<Rc<Space>>>,
    floors: FxHashMap<u64, Option<Floor>>,
    logics: Option<Arc<Logics>>,
}

/// A node that guards stand on.
#[derive(Clone, Copy)]
pub struct Floor {
    pub place: Transform2D,
    /// It is of a kind that travels.
    pub travels: bool,
    pub is_in_tree: bool,
}

impl SeenLevel {
    /// Forgets what a signal's handler may have changed.
    pub fn read_again(&mut self) {
        // Clearing costs as much as the map ever held.
        (self.floors, self.logics) = Default::default();
    }

    /// What the viewport's camera shows.
    pub fn view(&mut self, viewport: u64) -> Option<View> {
        *self.views.entry(viewport).or_insert_with(|| layout::view_of(&numbered(viewport)?))
    }

    pub fn space(&mut self, viewport: u64) -> Option<Rc<Space>> {
        let read = || Some(Space::of(numbered::<Viewport>(viewport)?.find_world_2d()?));
        self.spaces.entry(viewport).or_insert_with(read).clone()
    }

    /// `None` if it has been freed, or is no node.
    pub fn floor(&mut self, id: u64) -> Option<Floor> {
        *self.floors.entry(id).or_insert_with(|| {
            let node = numbered::<Node2D>(id)?;
            Some(Floor {
                place: node.get_global_transform(),
                travels: node.is_dynamic_class_of::<AnimatableBody2D>()
                    || node.is_dynamic_class_of::<RigidBody2D>(),
                is_in_tree: node.is_inside_tree(),
            })
        })
    }

    pub fn logics(&mut self) -> &Arc<Logics> {
        self.logics.get_or_insert_with(|| LOGICS.get())
    }
}
