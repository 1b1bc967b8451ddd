//! Lets guards of one kind share their logic and clips, which then stay in the processor's cache.

use enemy_attacks_core::patrol::Kit;

/// A game that rolls each guard's overrides gets a kit for each, and only the latest are kept here.
const MOST_KEPT: usize = 16;

#[derive(Default)]
pub struct Kits(Vec<Kit>);

impl Kits {
    /// An equal kit that another guard has, or else `kit`.
    pub fn share(&mut self, kit: Kit) -> Kit {
        let is_equal =
            |it: &&Kit| it.tile == kit.tile && it.logic == kit.logic && it.reels == kit.reels;
        self.0.iter().find(is_equal).cloned().unwrap_or_else(|| {
            self.0.truncate(MOST_KEPT - 1);
            self.0.insert(0, kit.clone());
            kit
        })
    }
}
