//! The 2D guards: reads their scene, steps the core's [`Guards`], and shows and emits the result.
//!
//! Brains, targets and viewports go by their [`number`](crate::scene::number).
//!
//! [`Guards`]: enemy_attacks_core::patrol::Guards

mod binding;
mod body;
mod events;
mod guard_scene;
mod kits;
pub mod layout;
mod orders;
mod rays;
mod running;
mod saving;
mod seen_level;
mod shots;
mod step;
mod targets;

use std::cell::{OnceCell, RefMut};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use godot::classes::PhysicsBody2D;
use rustc_hash::FxHashMap;

pub use binding::{GuardBrain, GuardControls, GuardNode};
pub use guard_scene::{GuardScene, GuardSetup, Problems};
pub(super) use saving::SavedGuardNodes;
pub use targets::Aim;

use super::Stage;
use crate::characters::Characters;
use crate::convert::{to_core_2d as to_core, to_godot_2d as to_godot};

/// The nodes of a stage's guards, their shots and their targets.
#[derive(Default)]
pub(super) struct GuardNodes {
    bound: FxHashMap<u64, binding::Bound>,
    /// The brains in the tree that no step has bound since they entered it.
    waiting: BTreeMap<u64, GuardNode>,
    order: running::Order,
    kits: kits::Kits,
    shots: HashMap<u64, shots::ShotNode>,
    targets: targets::SeenTargets,
    characters: Characters<PhysicsBody2D>,
    tile_sizes: layout::TileSizes,
    rays: OnceCell<Rc<rays::RayKit>>,
    /// How many spawners have yet to turn their tiles into guards.
    spawners_due: u32,
}

impl GuardNodes {
    pub fn len(&self) -> usize {
        self.bound.len()
    }
}

impl Stage {
    fn guard_nodes(&self) -> RefMut<'_, GuardNodes> {
        RefMut::map(self.bindings.borrow_mut(), |bindings| &mut bindings.guards)
    }
}
