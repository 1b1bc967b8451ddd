//! Who stands in for each scene that is summoned, since no scene is loaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use enemy_attacks_core::json::quoted;
use enemy_attacks_core::kit::Kit;

use crate::console::Console;
use crate::input::Game;

/// The kit of each scene that `kit` summons, or that those summon: the enemy named as the file is.
pub fn stand_ins(game: &Game, kit: &Kit, console: &mut Console) -> BTreeMap<String, Arc<Kit>> {
    let (mut kits, mut wanted) = (BTreeMap::new(), summoned_by(kit));
    while let Some(scene) = wanted.pop() {
        if kits.contains_key(&scene) {
            continue;
        }
        let file = scene.rsplit('/').next().unwrap_or_default();
        let id = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        console.note(match game.has(id) {
            true => format!("the enemy {} stands in for {scene}", quoted(id)),
            false => {
                format!("no enemy is called {}, so a basic one stands in for {scene}", quoted(id))
            }
        });
        let kit = game.kit(id);
        wanted.extend(summoned_by(&kit));
        kits.insert(scene, Arc::new(kit));
    }
    kits
}

fn summoned_by(kit: &Kit) -> Vec<String> {
    let events = kit.entry().attacks.iter().flat_map(|attack| &attack.events);
    events.filter_map(|event| Some(event.verbs.summon.as_ref()?.scene.clone())).collect()
}
