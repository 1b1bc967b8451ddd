//! `puppet` and `puppet_state`, for both kinds of brain.

use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::save::Refusal;
use godot::prelude::*;

use super::Stage;

/// What a brain has been set to. A state may come before it is a puppet, or is in the tree.
#[derive(Default)]
pub struct Puppetry {
    pub is_puppet: bool,
    pub state: PackedByteArray,
}

impl Stage {
    pub fn puppet_state(&self, id: EnemyId) -> PackedByteArray {
        let age = self.simulation.borrow().age;
        self.fight().puppet_state(id, age).unwrap_or_default().into()
    }

    pub fn guard_puppet_state(&self, id: u64) -> PackedByteArray {
        let age = self.simulation.borrow().age;
        self.guards().get(id).map(|guard| guard.puppet_state(age)).unwrap_or_default().into()
    }

    pub fn follow_puppetry(&self, id: EnemyId, own: &Puppetry) {
        let mut fight = self.fight_mut();
        fight.set_puppet(id, own.is_puppet);
        self.pass_on(own, |bytes| fight.set_puppet_state(id, bytes));
    }

    pub fn follow_guard_puppetry(&self, id: u64, own: &Puppetry) {
        self.guards_mut().change(id, |guard| {
            guard.set_puppet(own.is_puppet);
            self.pass_on(own, |bytes| guard.set_puppet_state(bytes));
        });
    }

    /// A host's brain has an empty state until its first step.
    fn pass_on(&self, own: &Puppetry, receive: impl FnOnce(&[u8]) -> Result<(), Refusal>) {
        if own.is_puppet
            && !own.state.is_empty()
            && let Err(refusal) = receive(own.state.as_slice())
        {
            self.warn_later(
                "puppet_state",
                format!(
                    "A puppet_state was ignored, since {refusal}. Give a puppet only what the same \
                 property of its host's brain holds."
                ),
            );
        }
    }
}
