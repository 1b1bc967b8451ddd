//! A 2D brain's coming and going, and what ties its guard to its body and its art.

use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::json::Severity;
use enemy_attacks_core::patrol::{Guard, Logics};
use enemy_attacks_core::prefetch;
use godot::prelude::*;

use super::body::Body;
use super::{Aim, GuardScene, GuardSetup, Problems};
use crate::registry::LOGICS;
use crate::scene::{self, number};
use crate::sim::{Puppetry, Stage};
use crate::view::guard_art::Art;
use crate::view::sketch::OwnedSketch;

/// What a stage needs of a 2D brain. None of it runs a script.
pub trait GuardBrain {
    fn setup(&self) -> GuardSetup;
    fn controls(&self) -> GuardControls;
    fn puppetry(&self) -> &Puppetry;
    fn projectile_scene(&self) -> Option<Gd<PackedScene>>;
}

pub type GuardNode = DynGd<Node, dyn GuardBrain>;

/// The brain's properties that a step needs. It tells its stage when one of them changes.
pub struct GuardControls {
    pub aim: Aim,
    pub time_scale: f64,
    pub kill_depth: f64,
    /// The tiles that it may go to the left and to the right.
    pub patrol_bounds: [Option<f64>; 2],
    pub can_sleep: bool,
    pub art_faces_left: bool,
}

/// How well a binding matches the scene.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Freshness {
    /// It must be made again before it is used.
    Stale,
    /// Made for a call between steps, when the game may still be setting the guard up.
    Provisional,
    /// Made in a step. Its problems have been logged.
    Settled,
}

/// The nodes of one guard.
pub struct Bound {
    pub brain: GuardNode,
    pub body: Body,
    /// The body's parent, where its shots and loot go.
    pub level: Option<InstanceId>,
    /// `None` outside the tree.
    pub viewport: Option<u64>,
    pub keeps_apart: bool,
    pub art: Rc<Art>,
    /// Its art is being written, which may run a script that gives it an order.
    pub is_showing: bool,
    pub sketch: Option<OwnedSketch>,
    /// Its sketch shows its boxes.
    pub is_outlined: bool,
    /// The target that `alert()` named, for as long as it is after that one.
    pub alerted_to: Option<u64>,
    /// The table that its logic came from.
    logics: Arc<Logics>,
    freshness: Freshness,
    /// `None` once the brain has changed one.
    controls: Option<Rc<GuardControls>>,
}

impl Bound {
    /// Whether it is in the tree, and can be stepped as it is.
    pub fn is_settled(&self, logics: &Arc<Logics>) -> bool {
        self.freshness == Freshness::Settled
            && self.viewport.is_some()
            && Arc::ptr_eq(&self.logics, logics)
            && self.brain.is_instance_valid()
    }

    /// Has the processor load what it points to.
    pub fn prefetch_parts(&self) {
        self.controls.iter().for_each(|controls| prefetch::<GuardControls>(controls));
        self.art.prefetch();
    }

    /// The brain must not have been freed.
    pub fn controls(&mut self) -> Rc<GuardControls> {
        self.controls.get_or_insert_with(|| Rc::new(self.brain.dyn_bind().controls())).clone()
    }
}

impl Stage {
    /// Has a brain that has entered the tree bound at the next step, when the game has finished
    /// setting it up. Its guard comes along if it was on the stage `from`.
    pub fn guard_enters(&self, brain: GuardNode, from: Option<&Self>) {
        let id = number(brain.instance_id());
        if let Some((guard, bound)) = from.and_then(|from| from.take_guard(id)) {
            self.guards_mut().insert(id, guard);
            self.guard_nodes().bound.insert(id, bound);
        }
        self.unbind_guard(id);
        self.guard_nodes().waiting.insert(id, brain);
    }

    /// Stops stepping a guard, which keeps its state.
    pub fn guard_leaves(&self, id: u64) {
        self.guards_mut().set_present(id, false);
        self.guard_nodes().waiting.remove(&id);
        let _sketch = self.guard_nodes().bound.get_mut(&id).and_then(|bound| {
            bound.viewport = None;
            bound.sketch.take()
        });
    }

    /// Has the brain's [`GuardControls`] read again when they are next needed.
    pub fn forget_guard_controls(&self, id: u64) {
        self.guard_nodes().bound.entry(id).and_modify(|it| it.controls = None);
    }

    pub(super) fn guard_controls(&self, id: u64) -> Option<Rc<GuardControls>> {
        let mut nodes = self.guard_nodes();
        Some(nodes.bound.get_mut(&id).filter(|it| it.brain.is_instance_valid())?.controls())
    }

    /// Takes a guard out for good.
    pub fn remove_guard(&self, id: u64) {
        self.take_guard(id);
    }

    /// Has the guard's scene read again, at the next step or the next call that needs it.
    pub fn unbind_guard(&self, id: u64) {
        self.guard_nodes().bound.entry(id).and_modify(|it| it.freshness = Freshness::Stale);
    }

    pub fn rename_guard(&self, id: u64, state_id: &str) {
        self.guards_mut().set_state_id(id, state_id);
        self.guard_nodes().order.forget();
    }

    /// The parent that the guard's body had when it was bound.
    pub fn level_of_guard(&self, id: u64) -> Option<Gd<Node>> {
        scene::from_id(self.guard_nodes().bound.get(&id)?.level)
    }

    /// Whether any guard is in the tree, or any of their shots in the air.
    pub(in crate::sim) fn has_guards(&self) -> bool {
        !(self.guard_nodes().waiting.is_empty() && self.guards().is_empty())
    }

    /// Brings a brain's binding up to `wanted`. False if it has no guard.
    pub(super) fn bind_guard(
        &self,
        brain: &GuardNode,
        logics: &Arc<Logics>,
        wanted: Freshness,
    ) -> bool {
        let id = number(brain.instance_id());
        let holds = |it: &Bound| it.freshness >= wanted && Arc::ptr_eq(&it.logics, logics);
        if self.guard_nodes().bound.get(&id).is_some_and(holds) {
            return true;
        }
        let (setup, mut problems) = (brain.dyn_bind().setup(), Problems::new());
        let found = self.read_guard_scene(brain, &setup, logics, &mut problems);
        let is_bound = found.is_some();
        match found {
            Some(found) => self.fit_guard(brain, &setup, found, logics.clone(), wanted),
            // Its next body comes with another entry into the tree.
            None => self.remove_guard(id),
        }
        for (severity, problem) in problems.into_iter().filter(|_| wanted == Freshness::Settled) {
            self.log_guard_problem(id, severity, problem);
        }
        is_bound
    }

    /// The guard that a brain would get. None is added and no seed is drawn, so a question before
    /// the first step leaves a seeded fight as it is.
    pub(super) fn preview_guard(&self, brain: &GuardNode) -> Option<Guard> {
        let setup = brain.dyn_bind().setup();
        let found = self.read_guard_scene(brain, &setup, &LOGICS.get(), &mut Problems::new())?;
        Some(Guard::new(found.kit, found.bounds, setup.faces_left, 0))
    }

    /// Borrows a guard and its nodes, unless a script has freed its body. It wakes the guard.
    pub(super) fn with_guard<T>(
        &self,
        id: u64,
        act: impl FnOnce(&mut Guard, &mut Bound) -> T,
    ) -> Option<T> {
        let mut nodes = self.guard_nodes();
        let bound = nodes.bound.get_mut(&id).filter(|it| it.body.node.is_instance_valid())?;
        self.guards_mut().change(id, |guard| act(guard, bound))
    }

    /// The brain of a guard, unless it has been freed.
    pub(super) fn guard_brain(&self, id: u64) -> Option<GuardNode> {
        let nodes = self.guard_nodes();
        scene::alive_dyn(
            nodes.bound.get(&id).map(|it| &it.brain).or_else(|| nodes.waiting.get(&id))?,
        )
    }

    /// Logs a problem, unless another guard has had the same.
    pub(super) fn log_guard_problem(&self, id: u64, severity: Severity, problem: String) {
        let Some(brain) = scene::numbered::<Node>(id) else { return };
        let message = || format!("{}: {problem}", scene::describe(&brain));
        match severity {
            Severity::Error => self.warnings.error_once_for(problem.clone(), message),
            Severity::Warning => self.warnings.once_for(problem.clone(), message),
        }
    }

    fn read_guard_scene(
        &self,
        brain: &Node,
        setup: &GuardSetup,
        logics: &Logics,
        problems: &mut Problems,
    ) -> Option<GuardScene> {
        let level_tile = |body: &_| self.guard_nodes().tile_sizes.around(body);
        GuardScene::read(brain, setup, logics, level_tile, problems)
    }

    /// Gives the brain a guard, or fits the one that it has to what was `found`.
    fn fit_guard(
        &self,
        brain: &GuardNode,
        setup: &GuardSetup,
        found: GuardScene,
        logics: Arc<Logics>,
        freshness: Freshness,
    ) {
        let (id, GuardScene { body, bounds, art, kit }) = (number(brain.instance_id()), found);
        let kit = self.guard_nodes().kits.share(kit);
        let keeps_apart = kit.logic.spacing > 0.0;
        let mut old = self.guard_nodes().bound.remove(&id);
        let state_id = self.claim_state_id(brain, &setup.state_id);
        if let Some(old) = &old {
            art.carry_on_from(&old.art);
            self.guards_mut().change(id, |guard| {
                guard.teleport(bounds.feet() - guard.bounds().feet());
                guard.refit(kit, bounds);
            });
        } else {
            let guard = Guard::new(
                kit,
                bounds,
                setup.faces_left,
                self.seed(setup.seed, brain.instance_id()),
            );
            self.guards_mut().insert(id, guard);
        }
        self.rename_guard(id, &state_id);
        self.follow_guard_puppetry(id, brain.dyn_bind().puppetry());
        let viewport = brain.is_inside_tree().then(|| brain.get_viewport()).flatten();
        let world = viewport.as_ref().and_then(|it| it.find_world_2d());
        self.guards_mut().set_level(id, world.map_or(0, |it| number(it.instance_id())));
        let bound = Bound {
            viewport: viewport.map(|it| number(it.instance_id())),
            keeps_apart,
            controls: None,
            is_outlined: old.as_ref().is_some_and(|old| old.is_outlined),
            brain: brain.clone(),
            level: body.get_parent().map(|level| level.instance_id()),
            body: Body::new(body, bounds),
            art: Rc::new(art),
            is_showing: old.as_ref().is_some_and(|old| old.is_showing),
            sketch: old.as_mut().and_then(|old| old.sketch.take()),
            alerted_to: old.as_ref().and_then(|old| old.alerted_to),
            logics,
            freshness,
        };
        self.guard_nodes().bound.insert(id, bound);
    }

    fn take_guard(&self, id: u64) -> Option<(Guard, Bound)> {
        InstanceId::try_from_i64(id as i64).into_iter().for_each(|it| self.release_state_id(it));
        let bound = self.guard_nodes().bound.remove(&id);
        self.guards_mut().remove(id).zip(bound)
    }
}
