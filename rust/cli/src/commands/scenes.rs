//! Who stands in for each scene that is summoned, since no scene is loaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use enemy_attacks_core::json::quoted;
use enemy_attacks_core::kit::Kit;

use crate::console::Console;
use crate::input::Game;

/// The kit of each scene that `kit` summons, or that those summon. It tells of each.
pub fn stand_ins(game: &Game, kit: &Kit, console: &mut Console) -> BTreeMap<String, Arc<Kit>> {
    let kits = game.roster.stand_ins(kit, &game.table);
    for (scene, id) in kits.iter().map(|(scene, kit)| (scene, &kit.stats().id)) {
        console.note(match game.has(id) {
            true => format!("the enemy {} stands in for {scene}", quoted(id)),
            false => {
                format!("no enemy is called {}, so a basic one stands in for {scene}", quoted(id))
            }
        });
    }
    kits
}
