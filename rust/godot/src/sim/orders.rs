//! What the game tells one 3D enemy to do. No order costs time for each target.

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::fight::{EnemyId, Fight};

use super::Stage;

impl Stage {
    /// Gives the fight an order about one enemy, and shows and tells what came of it.
    pub fn order<T>(&self, id: EnemyId, order: impl FnOnce(&mut Fight) -> T) -> T {
        self.read_settings();
        self.read_targets_of(id, false, None);
        self.carry_out(id, order)
    }

    /// As [`order`](Self::order), for one that depends on where the enemy's targets, or `named`, are
    /// at this moment.
    pub fn aimed_order<T>(
        &self,
        id: EnemyId,
        named: Option<TargetId>,
        order: impl FnOnce(&mut Fight) -> T,
    ) -> T {
        self.read_settings();
        self.read_targets_of(id, true, named);
        self.carry_out(id, order)
    }

    /// Changes the fight without telling of it yet. For setters, which hold their brain borrowed.
    pub fn change(&self, change: impl FnOnce(&mut Fight)) {
        change(&mut self.fight_mut());
    }

    /// An order by the settings and targets as they were last read.
    pub(super) fn carry_out<T>(&self, id: EnemyId, order: impl FnOnce(&mut Fight) -> T) -> T {
        self.read(id);
        let result = order(&mut self.fight_mut());
        self.show(id);
        self.announce();
        result
    }
}
