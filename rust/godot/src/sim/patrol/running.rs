//! Which guards a step moves, and in what order.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::patrol::Logics;

use super::binding::Freshness;
use super::seen_level::SeenLevel;
use super::{GuardControls, GuardNode};
use crate::scene::number;
use crate::sim::Stage;

/// The last step's order, which holds for as long as the same guards run.
#[derive(Default)]
pub struct Order {
    /// By number, and as they are stepped.
    unsorted: Vec<u64>,
    sorted: Rc<[u64]>,
}

impl Order {
    /// For when a guard has another body or another name.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

impl Stage {
    /// Binds a brain that is in the tree, and has it stepped if it is new there.
    pub(super) fn admit_guard(&self, brain: &GuardNode, logics: &Arc<Logics>) {
        let id = number(brain.instance_id());
        let is_new = self.guard_nodes().waiting.remove(&id).is_some();
        self.bind_guard(brain, logics, Freshness::Settled);
        if is_new {
            self.guards_mut().set_present(id, true);
        }
    }

    /// The waking guards that are not paused, in order, and one for each body.
    pub(super) fn bind_running_guards(&self, level: &mut SeenLevel) -> Rc<[u64]> {
        let mut ids: Vec<u64> = self.guards().awake().collect();
        ids.extend(self.guard_nodes().waiting.keys());
        ids.sort_unstable();
        ids.retain(|&id| self.bind_if_running(id, level).is_some());
        if let order = &self.guard_nodes().order
            && order.unsorted == ids
        {
            return order.sorted.clone();
        }
        let mut by_body = BTreeMap::<_, Vec<u64>>::new();
        for &id in &ids {
            if let Some(body) = self.with_guard(id, |_, it| number(it.body.node.instance_id())) {
                by_body.entry(body).or_default().push(id);
            }
        }
        let choose = |brains: &Vec<u64>| match brains[..] {
            [only] => Some(only),
            _ => self.choose_brain(brains),
        };
        let mut sorted: Vec<_> = by_body.values().filter_map(choose).collect();
        self.guards().sort(&mut sorted);
        let sorted = Rc::<[u64]>::from(sorted);
        // The choice between two brains of one body is made afresh each time.
        if sorted.len() == ids.len() {
            self.guard_nodes().order = Order { unsorted: ids, sorted: sorted.clone() };
        }
        sorted
    }

    /// The controls of a guard whose turn has come, unless a handler has since stopped it.
    pub(super) fn ready_guard(&self, id: u64, level: &mut SeenLevel) -> Option<Rc<GuardControls>> {
        let logics = level.logics();
        if let Some(bound) = self.guard_nodes().bound.get_mut(&id)
            && bound.is_settled(logics)
        {
            return bound.brain.can_process().then(|| bound.controls());
        }
        // A handler may have changed its logic or its art since the step began.
        let brain = self.guard_brain(id).filter(|it| it.is_inside_tree() && it.can_process())?;
        self.bind_guard(&brain, logics, Freshness::Settled);
        self.guard_controls(id)
    }

    fn bind_if_running(&self, id: u64, level: &mut SeenLevel) -> Option<()> {
        let runs = |it: &GuardNode| it.can_process() && !it.is_queued_for_deletion();
        let logics = level.logics();
        let nodes = self.guard_nodes();
        let bound = nodes.bound.get(&id).filter(|it| it.is_settled(logics));
        let keeps_apart = match bound.filter(|_| !nodes.waiting.contains_key(&id)) {
            Some(bound) => runs(&bound.brain).then_some(bound.keeps_apart)?,
            None => {
                drop(nodes);
                let brain = self.guard_brain(id).filter(|it| it.is_inside_tree() && runs(it))?;
                self.admit_guard(&brain, logics);
                self.follow_moved_guard(id, level);
                return Some(());
            }
        };
        drop(nodes);
        // Its neighbours go by where it is as the step begins.
        if keeps_apart {
            self.follow_moved_guard(id, level);
        }
        Some(())
    }

    /// Follows a guard that the game has moved. One that its floor has carried is left for its own
    /// step, which can tell the two apart.
    pub(super) fn follow_moved_guard(&self, id: u64, level: &mut SeenLevel) {
        self.with_guard(id, |guard, it| {
            if !it.body.has_moving_floor(guard, level) {
                it.body.follow_game(guard);
            }
        });
    }
}
