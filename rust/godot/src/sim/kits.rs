use std::collections::HashMap;
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;

/// A game that rolls each enemy's stats gets a kit for each, and only the latest few are kept here.
const MOST_OF_ONE_ID: usize = 16;

/// The kits made from the active table, so that all enemies of a kind share one.
#[derive(Default)]
pub struct Kits {
    by_id: HashMap<String, Vec<Arc<Kit>>>,
    table: Option<Arc<Table>>,
}

impl Kits {
    pub fn get(&mut self, table: &Arc<Table>, stats: &Stats, rig: &Rig) -> Arc<Kit> {
        if self.table.replace(table.clone()).is_none_or(|old| !Arc::ptr_eq(&old, table)) {
            self.by_id.clear();
        }
        let kits = self.by_id.entry(stats.id.clone()).or_default();
        if let Some(kit) = kits.iter().find(|kit| kit.stats() == stats && kit.rig() == rig) {
            return kit.clone();
        }
        let kit = Arc::new(Kit::new(table, stats.clone(), rig.clone()));
        kits.truncate(MOST_OF_ONE_ID - 1);
        kits.insert(0, kit.clone());
        kit
    }
}
