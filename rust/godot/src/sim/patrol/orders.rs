//! What the game asks of one guard, and tells it to do. No order reads a large group of targets.

use enemy_attacks_core::patrol::{Guard, World};

use super::GuardNode;
use super::binding::Freshness;
use super::seen_level::SeenLevel;
use crate::registry::LOGICS;
use crate::scene::{self, number};
use crate::sim::Stage;

impl Stage {
    /// Reads the brain's guard, or the one that it will have.
    pub fn ask_guard<T>(&self, brain: &GuardNode, read: impl FnOnce(&Guard) -> T) -> Option<T> {
        let has_guard = self.guards().get(number(brain.instance_id())).is_some();
        if !has_guard {
            return self.preview_guard(brain).as_ref().map(read);
        }
        let id = self.guard_for_order(brain)?;
        self.guards().get(id).map(read)
    }

    /// Gives the guard an order, and shows and tells what came of it.
    pub fn order_guard<T>(
        &self,
        brain: &GuardNode,
        order: impl FnOnce(&mut Guard) -> T,
    ) -> Option<T> {
        let id = self.guard_for_order(brain)?;
        let result = self.with_guard(id, |guard, _| order(guard));
        self.show_guard(id);
        self.announce();
        result
    }

    /// As [`order_guard`](Self::order_guard), for one that depends on where its targets are at this
    /// moment. `named` is one of them, whatever its groups, while the guard is after it.
    pub fn aimed_guard_order<T>(
        &self,
        brain: &GuardNode,
        named: Option<u64>,
        order: impl FnOnce(&mut Guard, &World) -> T,
    ) -> Option<T> {
        let id = self.guard_for_order(brain)?;
        let aim = brain.dyn_bind().controls().aim;
        let own = self.with_guard(id, |guard, bound| {
            bound.alerted_to = named.or(bound.alerted_to);
            [aim.assigned, bound.alerted_to, guard.target()]
        })?;
        self.read_settings();
        self.read_again(&aim.group, own.into_iter().flatten());
        let result = self.in_world(id, &aim, &mut SeenLevel::default(), |guards, world| {
            guards.change(id, |guard| order(guard, world))
        });
        self.show_guard(id);
        self.announce();
        result?
    }

    /// Changes a guard without telling of it yet. For setters, which hold their brain borrowed.
    pub fn change_guard(&self, id: u64, change: impl FnOnce(&mut Guard)) {
        self.guards_mut().change(id, change);
    }

    fn guard_for_order(&self, brain: &GuardNode) -> Option<u64> {
        let logics = LOGICS.get();
        let brain = scene::alive_dyn(brain)?;
        self.bind_guard(&brain, &logics, Freshness::Provisional)
            .then(|| number(brain.instance_id()))
    }
}
