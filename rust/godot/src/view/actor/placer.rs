//! Reads and writes where a node is, as each enemy does on each tick.
//!
//! gdext checks that a node is alive when its `Gd` is dereferenced, and again when the method is
//! called. Each check takes two locks. This dereferences once, which leaves the call's own check.

use enemy_attacks_core::prefetch;
use godot::prelude::*;
use self_cell::{MutBorrow, self_cell};

type Methods<'a> = &'a mut Node3D;

self_cell!(
    struct Dereferenced {
        owner: MutBorrow<Gd<Node3D>>,
        #[covariant]
        dependent: Methods,
    }
);

/// It does nothing once its node has been freed.
pub struct Placer {
    id: InstanceId,
    node: Dereferenced,
}

impl Placer {
    pub fn new(node: Gd<Node3D>) -> Self {
        let id = node.instance_id();
        Self { id, node: Dereferenced::new(MutBorrow::new(node), |node| node.borrow_mut()) }
    }

    pub fn prefetch(&self) {
        prefetch(self.node.borrow_dependent());
        prefetch(self.node.borrow_owner());
    }

    pub fn global_transform(&self) -> Option<Transform3D> {
        self.id.lookup_validity().then(|| self.node.borrow_dependent().get_global_transform())
    }

    pub fn set_position(&mut self, position: Vector3) {
        self.write(|node| node.set_position(position));
    }

    pub fn set_rotation(&mut self, rotation: Vector3) {
        self.write(|node| node.set_rotation(rotation));
    }

    fn write(&mut self, action: impl FnOnce(&mut Node3D)) {
        if self.id.lookup_validity() {
            self.node.with_dependent_mut(|_, node| action(node));
        }
    }
}
