use std::collections::HashMap;
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::Kit;

use crate::registry;

/// A game that rolls each enemy's stats gets a kit for each, and only the latest few are kept here.
const MOST_OF_ONE_ID: usize = 16;

/// The kits made from the active table, so that all enemies of a kind share one.
#[derive(Default)]
pub struct Kits {
    by_id: HashMap<String, Vec<Arc<Kit>>>,
    generation: u64,
}

impl Kits {
    pub fn get(&mut self, stats: &Stats, rig: &Rig) -> Arc<Kit> {
        let generation = registry::TABLE.generation();
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.by_id.clear();
        }
        let kits = self.by_id.entry(stats.id.clone()).or_default();
        if let Some(kit) = kits.iter().find(|kit| kit.stats() == stats && kit.rig() == rig) {
            return kit.clone();
        }
        let kit = Arc::new(Kit::new(&registry::table(), stats.clone(), rig.clone()));
        kits.truncate(MOST_OF_ONE_ID - 1);
        kits.insert(0, kit.clone());
        kit
    }
}
