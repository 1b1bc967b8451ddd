//! Telling a target who holds it.

use std::collections::HashMap;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::fight::EnemyId;
use godot::prelude::*;

use super::Stage;
use crate::{scene, target};

/// Those who are held. The node is kept, since it must be let go even if it is no longer a target.
#[derive(Default)]
pub struct Grabs(HashMap<TargetId, (Gd<Node>, Vec<EnemyId>)>);

impl Stage {
    pub(super) fn grab(&self, holder: EnemyId, held: TargetId) {
        let Some(node) = self.target_node(held) else { return };
        self.bindings.borrow_mut().grabs.0.entry(held).or_insert((node, Vec::new())).1.push(holder);
        self.tell_holder(held);
    }

    pub(super) fn let_go(&self, holder: EnemyId, held: TargetId) {
        let was_told_of = self.bindings.borrow_mut().grabs.0.get_mut(&held).is_some_and(|grab| {
            let latest = grab.1.last().copied();
            grab.1.retain(|&other| other != holder);
            latest == Some(holder)
        });
        if was_told_of {
            self.tell_holder(held);
        }
    }

    /// Tells those who are held or let go by a load.
    pub(super) fn follow_grabs(&self) {
        let held = |id| Some((id, self.fight().enemy(id)?.held()?));
        let wanted: Vec<_> = self.enemy_ids().into_iter().filter_map(held).collect();
        let mut known = Vec::new();
        for (&held, (_, holders)) in &self.bindings.borrow().grabs.0 {
            known.extend(holders.iter().map(|&holder| (holder, held)));
        }
        known
            .iter()
            .filter(|it| !wanted.contains(it))
            .for_each(|&(by, held)| self.let_go(by, held));
        wanted.iter().filter(|it| !known.contains(it)).for_each(|&(by, held)| self.grab(by, held));
    }

    /// Of several holders, it is told of the latest.
    fn tell_holder(&self, held: TargetId) -> Option<()> {
        let (node, holder) = {
            let grabs = &mut self.bindings.borrow_mut().grabs.0;
            let (node, holders) = grabs.get(&held)?;
            let (node, holder) = (scene::alive(node), holders.last().copied());
            if holder.is_none() {
                grabs.remove(&held);
            }
            (node?, holder)
        };
        let body = holder.and_then(|id| self.body(id));
        target::set_held(&node, body.as_ref(), &self.warnings);
        Some(())
    }
}
