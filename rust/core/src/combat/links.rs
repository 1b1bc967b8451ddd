use super::{EnemyId, Foes, MOST_FACTIONS};
use crate::attack::TargetId;
use crate::stored::{Named, Numbers};

/// Turns a fight's ids into those of a save, or back. What is gone becomes the null id.
pub trait Links: Numbers {
    fn target(&mut self, id: TargetId) -> TargetId;
    fn enemy(&mut self, id: EnemyId) -> EnemyId;
}

impl Foes {
    pub fn relink(&mut self, links: &mut dyn Links) {
        // No group has this number.
        self.group = links.number(Named::Group, self.group as u64).unwrap_or(u32::MAX.into()) as _;
        self.assigned = self.assigned.map(|id| links.target(id));
        self.itself = links.target(self.itself);
        let hostile = (0..MOST_FACTIONS as u64).filter(|bit| self.factions >> bit & 1 == 1);
        let bits = hostile.filter_map(|bit| links.number(Named::Faction, bit));
        self.factions = bits.filter_map(|bit| 1u32.checked_shl(bit as u32)).fold(0, |a, b| a | b);
    }
}
