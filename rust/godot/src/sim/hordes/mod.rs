//! Hordes: ties the core's [`Horde`] to its node, in 3D and in 2D.
//!
//! The members belong to the node and not to a stage, so they can be spawned before it is in the tree
//! and go with it to another world.

mod orders;
mod paths;
mod saving;
mod solids;
mod step;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::horde::{Breed, Horde};
use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::prelude::*;
use smallvec::SmallVec;

use super::{DirectorNode, Stage, stats_check};
use crate::view::actor::stats_of;
use crate::view::horde::{Art, HordeView};
use crate::warnings::Warnings;
use crate::{registry, scene};

/// What a stage needs of a horde's node. None of it runs a script.
pub trait HordeOwner {
    fn link(&self) -> &Rc<HordeLink>;
    fn space(&self) -> Space;
    fn setup(&self) -> HordeSetup;
}

/// The properties that each step reads.
pub struct HordeSetup {
    pub enemy_data: Option<Gd<Resource>>,
    pub target_group: StringName,
    pub max_attackers: i64,
    pub time_scale: f64,
    pub damage_scale: f64,
    pub seed: i64,
    pub state_id: GString,
    pub paths: PathSetup,
    pub art: Art,
}

/// The properties that the paths depend on, in metres.
#[derive(Clone, Copy, PartialEq)]
pub struct PathSetup {
    pub world_mask: u32,
    pub range: f32,
    pub cell_size: f32,
    /// `None` in 2D.
    pub highest_floor: Option<f32>,
}

/// How the core's plane lies in a node's world.
#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Spatial,
    /// With this many pixels to a metre.
    Flat(f32),
}

impl Space {
    /// The world's units in a metre.
    fn scale(self) -> f32 {
        match self {
            Self::Spatial => 1.0,
            Self::Flat(pixels) => pixels,
        }
    }

    /// A Vector3, or a Vector2 of its X and Z.
    fn vector(self, value: Vec3) -> Variant {
        match self {
            Self::Spatial => Vector3::from_array(value.into()).to_variant(),
            Self::Flat(_) => Vector2::from_array(value.xz().into()).to_variant(),
        }
    }

    /// Where `node`, which is in the tree, is in metres. `None` if it is of the other dimension.
    fn place_of(self, node: &Gd<Node>) -> Option<Vec3> {
        match self {
            Self::Spatial => Some(
                node.clone().try_cast::<Node3D>().ok()?.get_global_position().to_array().into(),
            ),
            Self::Flat(pixels) => {
                let at = node.clone().try_cast::<Node2D>().ok()?.get_global_position();
                Some(level(Vec2::new(at.x, at.y) / pixels))
            }
        }
    }
}

/// All of a horde that is no property. No cell is borrowed while a script can run.
#[derive(Default)]
pub struct HordeLink {
    horde: RefCell<Horde>,
    view: RefCell<HordeView>,
    stage: RefCell<Option<Rc<Stage>>>,
    /// The generation of the table, and the art, that its breed was made of.
    source: RefCell<Option<(u64, Art)>>,
    paths: Cell<paths::Paths>,
    is_seeded: Cell<bool>,
    /// It has changed since it was drawn.
    needs_drawing: Cell<bool>,
    /// The seconds of its last step, until that is drawn.
    stepped: Cell<f32>,
    /// The last physics tick after which it was to be drawn on each frame.
    smoothed_tick: Cell<u64>,
    warnings: Warnings,
}

impl HordeLink {
    /// Has the stats read again before they are next needed.
    pub fn forget_stats(&self) {
        self.source.take();
    }

    /// Has the next step draw a seed.
    pub fn forget_seed(&self) {
        self.is_seeded.set(false);
    }

    /// Has the next step or save give it a state id.
    pub fn forget_state_id(&self, node: InstanceId) {
        if let Some(stage) = &*self.stage.borrow() {
            stage.release_state_id(node);
            let hordes = &mut stage.bindings.borrow_mut().hordes;
            hordes.iter_mut().filter(|it| it.id() == node).for_each(|it| it.state_id = None);
        }
    }

    /// Joins the stage of the world that `node` has entered.
    pub fn enter(&self, node: HordeNode, make_director: fn(Rc<Stage>) -> DirectorNode) {
        self.leave(node.instance_id());
        if !scene::is_editor() {
            let stage = Stage::of(&node);
            stage.need_director(&node, make_director);
            stage.bindings.borrow_mut().hordes.push(Listed { node, state_id: None });
            self.stage.replace(Some(stage));
            self.paths.set(paths::Paths::on_arrival());
        }
    }

    pub fn leave(&self, node: InstanceId) {
        if let Some(stage) = self.stage.take() {
            stage.release_state_id(node);
            stage.bindings.borrow_mut().hordes.retain(|it| it.id() != node);
        }
    }
}

pub type HordeNode = DynGd<Node, dyn HordeOwner>;

/// A horde in its stage's list, which is in the order of the state ids.
pub(super) struct Listed {
    node: HordeNode,
    state_id: Option<String>,
}

impl Listed {
    fn id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }
}

/// A horde for the length of one call or step. Its node may be freed meanwhile.
pub struct HordeHandle {
    node: HordeNode,
    link: Rc<HordeLink>,
    space: Space,
}

impl HordeHandle {
    pub fn of(node: HordeNode) -> Self {
        let owner = node.dyn_bind();
        let (link, space) = (owner.link().clone(), owner.space());
        drop(owner);
        Self { node, link, space }
    }

    /// Its node, unless that has been freed.
    fn node(&self) -> Option<Gd<Node>> {
        scene::alive_dyn(&self.node).map(DynGd::into_gd)
    }

    fn setup(&self) -> Option<HordeSetup> {
        self.node.is_instance_valid().then(|| self.node.dyn_bind().setup())
    }

    fn describe(&self) -> String {
        self.node().map(|node| scene::describe(&node)).unwrap_or_default()
    }

    fn warn(&self, fault: &str) {
        self.link.warnings.once_for(fault.into(), || format!("{}: {fault}", self.describe()));
    }

    /// Gives it the breed that its stats, its art and the table now make. It may run any script.
    fn follow_breed(&self, setup: &HordeSetup) {
        let generation = registry::generation();
        let is_current = |(made, art): &(u64, Art)| *made == generation && *art == setup.art;
        if self.link.source.borrow().as_ref().is_some_and(is_current) {
            return;
        }
        self.link.source.replace(Some((generation, setup.art.clone())));
        match &setup.enemy_data {
            Some(data) => stats_check::warn(data, &self.link.warnings),
            None => self.warn(NO_STATS),
        }
        let stats = setup.enemy_data.as_ref().map(stats_of).unwrap_or_default();
        let (id, rig) = (stats.id.clone(), setup.art.rig(&|fault| self.warn(fault)));
        let breed = Breed::new(&registry::table(), stats, rig);
        if !breed.left_out().is_empty() {
            self.warn(&format!(
                "A horde cannot do all of the enemy {id:?}, and leaves out: {}. Give the horde an \
                 entry without these, or give that enemy a brain.",
                breed.left_out().join("; ")
            ));
        }
        self.link.horde.borrow_mut().set_breed(Arc::new(breed));
        self.link.needs_drawing.set(true);
    }
}

/// The warning, in the editor and in the game, for a horde with no `enemy_data`.
pub const NO_STATS: &str = "enemy_data is not set, so the members fight with the default stats. \
    Give it an EnemyBrainStats, or your own stats resource.";

impl Stage {
    pub(super) fn has_hordes(&self) -> bool {
        !self.bindings.borrow().hordes.is_empty()
    }

    /// Gives each new horde its state id and its seed.
    pub(super) fn admit_hordes(&self) {
        let mut has_newcomer = false;
        for (place, horde) in self.hordes().enumerate() {
            let is_named = self.bindings.borrow().hordes[place].state_id.is_some();
            let is_new = !is_named || !horde.link.is_seeded.get();
            let Some(setup) = is_new.then(|| horde.setup()).flatten() else { continue };
            let state_id = self.claim_state_id(&horde.node, &setup.state_id);
            self.bindings.borrow_mut().hordes[place].state_id = Some(state_id);
            if !horde.link.is_seeded.replace(true) {
                let seed = self.seed(setup.seed, horde.node.instance_id());
                horde.link.horde.borrow_mut().set_seed(seed);
            }
            has_newcomer = true;
        }
        if has_newcomer {
            self.bindings.borrow_mut().hordes.sort_by(|a, b| a.state_id.cmp(&b.state_id));
        }
    }

    /// Those that are here now, but for any that a script takes away meanwhile.
    fn hordes(&self) -> impl Iterator<Item = HordeHandle> {
        let listed = &self.bindings.borrow().hordes;
        let nodes: SmallVec<[_; 16]> = listed.iter().map(|it| it.node.clone()).collect();
        let handles = nodes.into_iter().filter(|it| it.is_instance_valid()).map(HordeHandle::of);
        handles.filter(|it| self.holds(it))
    }

    fn holds(&self, horde: &HordeHandle) -> bool {
        horde.link.stage.borrow().as_deref().is_some_and(|own| std::ptr::eq(own, self))
    }
}

fn level(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// A property that lengths are multiplied or divided by, or `usual` if it cannot be one.
pub fn sane_scale(scale: f32, usual: f32) -> f32 {
    if (1e-3..=1e5).contains(&scale) { scale } else { usual }
}
