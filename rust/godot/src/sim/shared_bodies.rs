//! Which of several brains under one body runs it, in 3D and in 2D.

use std::collections::HashMap;

use godot::prelude::*;

use super::Stage;
use crate::scene::{self, numbered};

/// Brains come and go, so what is known of them is forgotten beyond this many.
const MOST_REMEMBERED: usize = 4096;

/// For each brain that shares a body: whether the body's script keeps it in a variable.
#[derive(Default)]
pub struct HeldBrains(HashMap<u64, bool>);

impl Stage {
    /// Of the `brains` that want to run one body, the one that the body's script keeps, or else the
    /// oldest. The rest get a warning. It runs the script's getters.
    pub(super) fn choose_brain(&self, brains: &[u64]) -> Option<u64> {
        let chosen = brains.iter().copied().min_by_key(|&brain| (!self.is_held(brain), brain))?;
        let spare = brains.iter().find(|&&brain| brain != chosen);
        if let Some(spare) = spare.and_then(|&brain| numbered::<Node>(brain)) {
            self.warnings.once_for("spare brain".into(), || {
                format!(
                    "{}: its body has another brain, so this one does nothing. duplicate() makes two \
                     when a script adds one in _init(). Free this one, or instantiate the scene instead.",
                    scene::describe(&spare)
                )
            });
        }
        Some(chosen)
    }

    fn is_held(&self, brain: u64) -> bool {
        if let Some(&known) = self.bindings.borrow().held_brains.0.get(&brain) {
            return known;
        }
        let is_held = is_held_by_parent(brain).unwrap_or(false);
        let known = &mut self.bindings.borrow_mut().held_brains.0;
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        known.insert(brain, is_held);
        is_held
    }
}

fn is_held_by_parent(brain: u64) -> Option<bool> {
    let node = numbered::<Node>(brain)?;
    let (body, held) = (node.get_parent()?, node.to_variant());
    let variables = body.get_script()?.get_script_property_list();
    let mut names = variables.iter_shared().map(|it| it.get_or_nil("name").stringify());
    Some(names.any(|name| body.is_instance_valid() && body.get(&StringName::from(&name)) == held))
}
