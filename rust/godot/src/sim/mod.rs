//! One world's fight, and all that ties it to the scene.

mod audience;
mod binding;
mod direction;
mod events;
mod handlers;
mod kits;
mod navigation;
pub mod patrol;
mod roster;
mod step;
mod terrain;

use std::cell::{Cell, Ref, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use enemy_attacks_core::fight::{EnemyId, Fight};
use godot::classes::World3D;
use godot::prelude::*;
use slotmap::SecondaryMap;

use crate::nodes::brain::EnemyBrain;
use crate::sim::patrol::Garrison;
use crate::view::actor::Actor;
use crate::view::overlay::Overlay;
use crate::view::visuals::ShotView;
use crate::warnings::Warnings;

thread_local! {
    /// By World3D. Brains and directors own their stage, so it goes with the last of them.
    static STAGES: RefCell<HashMap<Option<InstanceId>, Weak<Stage>>> = RefCell::default();
}

/// Each part has its own cell, and none is borrowed while a script can run.
#[derive(Default)]
pub struct Stage {
    world: Option<InstanceId>,
    fight: RefCell<Fight>,
    actors: RefCell<SecondaryMap<EnemyId, Rc<Actor>>>,
    /// The brains that the next step binds, for the first time or afresh.
    unbound: RefCell<Vec<Gd<EnemyBrain>>>,
    directors: RefCell<direction::Directors>,
    roster: RefCell<roster::Roster>,
    terrain: RefCell<Option<terrain::Physics>>,
    kits: RefCell<kits::Kits>,
    table_generation: Cell<u64>,
    shots: RefCell<ShotView>,
    overlay: RefCell<Overlay>,
    audience: RefCell<audience::Audience>,
    caller: handlers::Caller,
    /// Held during what runs scripts and must not nest.
    stepping: RefCell<()>,
    reading_targets: RefCell<()>,
    announcing: RefCell<()>,
    /// The 2D guards, which share only the director with the fight.
    pub garrison: Garrison,
    pub warnings: Warnings,
}

impl Stage {
    /// The stage of the world that `node`, which is in the tree, belongs to.
    pub fn of(node: &Node) -> Rc<Self> {
        let world = node
            .get_viewport()
            .and_then(|viewport| viewport.find_world_3d())
            .map(|world| world.instance_id());
        STAGES.with_borrow_mut(|stages| {
            stages.retain(|_, stage| stage.strong_count() > 0);
            stages.get(&world).and_then(Weak::upgrade).unwrap_or_else(|| {
                let stage = Rc::new(Self { world, ..Self::default() });
                stages.insert(world, Rc::downgrade(&stage));
                stage
            })
        })
    }

    /// The fight, to read.
    pub fn fight(&self) -> Ref<'_, Fight> {
        self.fight.borrow()
    }

    /// Runs `action` when Godot next flushes its deferred calls, if the stage is still there.
    pub fn defer(self: &Rc<Self>, action: impl Fn(&Rc<Self>) + 'static) {
        let stage = Rc::downgrade(self);
        let callable = Callable::from_fn("EnemyDirector", move |_| {
            if let Some(stage) = stage.upgrade() {
                action(&stage);
            }
        });
        callable.call_deferred(&[]);
    }

    fn world(&self) -> Option<Gd<World3D>> {
        crate::scene::from_id(self.world)
    }

    fn actor(&self, id: EnemyId) -> Option<Rc<Actor>> {
        self.actors.borrow().get(id).cloned()
    }
}
