//! Stepping: one world's enemies and guards, and all that ties them to the scene.

mod binding;
mod blows;
mod cameras;
mod contacts;
mod decoys;
mod directors;
mod events;
mod flag;
mod grabs;
mod handlers;
pub mod hordes;
mod kits;
mod navigation;
mod orders;
pub mod patrol;
mod puppets;
mod query_parameters;
mod query_shapes;
mod replays;
mod rig_check;
mod saving;
mod seeds;
mod senses;
mod shared_bodies;
mod sides;
mod signals;
mod spaces;
mod state_ids;
mod stats_check;
mod step;
mod summons;
mod targets;
mod terrain;
mod top_down;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::{BTreeSet, HashMap};
use std::rc::{Rc, Weak};

use enemy_attacks_core::fight::{EnemyId, Fight};
use enemy_attacks_core::patrol::Guards;
use godot::classes::World3D;
use godot::prelude::*;

pub use binding::Brain;
pub use directors::{Director, DirectorNode, DirectorSettings, Drawing};
pub use puppets::Puppetry;
pub use seeds::SeedSource;
pub use sides::Side;

use crate::space::Space;
use crate::view::actor::Actor;
use crate::view::overlay::Overlay;
use crate::view::visuals::{CanvasView, ShotView};
use crate::warnings::Warnings;
use flag::Flag;

thread_local! {
    /// By World3D. Brains and directors own their stage, so it goes with the last of them.
    static STAGES: RefCell<HashMap<Option<InstanceId>, Weak<Stage>>> = RefCell::default();
}

/// One world. Neither cell is borrowed while a script can run.
///
/// A node's properties belong to the node. The stage reads them through [`Brain`], [`Director`] and
/// [`patrol::GuardBrain`], hands the core a copy, and never writes them.
#[derive(Default)]
pub struct Stage {
    this: Weak<Self>,
    world: Option<InstanceId>,
    /// What the fight's metres are to its enemies and their targets.
    space: Cell<Space>,
    simulation: RefCell<Simulation>,
    bindings: RefCell<Bindings>,
    /// Raised during what runs scripts and must not nest.
    stepping: Flag,
    reading_targets: Flag,
    announcing: Flag,
    loading: Flag,
    caller: handlers::Caller,
    pub warnings: Warnings,
}

/// The core's side: plain data that holds no node.
#[derive(Default)]
struct Simulation {
    fight: Fight,
    guards: Guards,
    kits: kits::Kits,
    /// That of the table from which the enemies have their kits.
    table_generation: u64,
    /// Seconds that were asked for while the physics could not be queried.
    postponed: Option<f64>,
    /// Handlers have looped in this step, so the rest of its events wait.
    has_looped: bool,
    /// The seconds that it has been stepped, which crossfades go by.
    seconds: f64,
    replays: replays::Replays,
    /// A save that was given at a moment when it could not be loaded.
    waiting_save: Option<Box<saving::Save>>,
    /// Seconds that have been stepped, but for replays. No load puts them back.
    age: f64,
}

/// The scene's side: the nodes that stand for the simulation's ids, and what shows them.
#[derive(Default)]
struct Bindings {
    enemies: binding::EnemyNodes,
    guards: patrol::GuardNodes,
    hordes: Vec<hordes::Listed>,
    held_brains: shared_bodies::HeldBrains,
    targets: targets::TargetNodes,
    factions: sides::Factions,
    grabs: grabs::Grabs,
    scenes: summons::Scenes,
    state_ids: state_ids::StateIds,
    paths: saving::Paths,
    directors: directors::Directors,
    physics: Option<terrain::Physics>,
    walls: Option<top_down::Walls>,
    cameras: cameras::Cameras,
    shots: ShotView,
    canvas: CanvasView,
    overlay: Overlay,
    /// The enemies that have `debug_explain` on.
    explained: BTreeSet<EnemyId>,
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
                let stage = Self::new(world);
                stages.insert(world, Rc::downgrade(&stage));
                stage
            })
        })
    }

    /// A stage for one brain that has not been in a tree yet.
    pub fn detached() -> Rc<Self> {
        Self::new(None)
    }

    /// The fight, to read.
    pub fn fight(&self) -> Ref<'_, Fight> {
        Ref::map(self.simulation.borrow(), |simulation| &simulation.fight)
    }

    /// The 2D guards, to read.
    pub fn guards(&self) -> Ref<'_, Guards> {
        Ref::map(self.simulation.borrow(), |simulation| &simulation.guards)
    }

    /// Runs `action` when Godot next flushes its deferred calls, if the stage is still there.
    pub fn defer(&self, action: impl Fn(&Self) + 'static) {
        self.callable(move |stage, _| action(stage)).call_deferred(&[]);
    }

    /// For a setter, which holds its node borrowed: a game's Logger may ask that node. It warns once
    /// for each `topic`.
    fn warn_later(&self, topic: &'static str, message: String) {
        self.defer(move |stage| stage.warnings.once_for(topic.into(), || message.clone()));
    }

    fn new(world: Option<InstanceId>) -> Rc<Self> {
        Rc::new_cyclic(|this| Self { this: this.clone(), world, ..Self::default() })
    }

    /// A Callable that does nothing once the stage has gone.
    fn callable(&self, action: impl Fn(&Self, &[&Variant]) + 'static) -> Callable {
        let stage = self.this.clone();
        Callable::from_fn("EnemyDirector", move |arguments| {
            if let Some(stage) = stage.upgrade() {
                action(&stage, arguments);
            }
        })
    }

    fn fight_mut(&self) -> RefMut<'_, Fight> {
        RefMut::map(self.simulation.borrow_mut(), |simulation| &mut simulation.fight)
    }

    fn guards_mut(&self) -> RefMut<'_, Guards> {
        RefMut::map(self.simulation.borrow_mut(), |simulation| &mut simulation.guards)
    }

    fn world(&self) -> Option<Gd<World3D>> {
        crate::scene::from_id(self.world)
    }

    fn body(&self, id: EnemyId) -> Option<Gd<Node>> {
        crate::scene::from_id(Some(self.actor(id)?.body_id))
    }

    fn actor(&self, id: EnemyId) -> Option<Rc<Actor>> {
        self.bindings.borrow().enemies.get(id).map(|bound| bound.actor.clone())
    }
}
