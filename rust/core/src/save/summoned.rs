//! The summoned enemies that a game must make and remove before it loads a save.

use rustc_hash::FxHashMap;

use super::Save;
use crate::fight::{EnemyId, Fight, Summons};
use crate::moves::Origin;
use crate::stored::key_of;
use crate::table::{Entry, Table};
use crate::verbs::Decoys;

/// A summoned enemy that a save has, and a fight lacks. Add it, and give it its `state_id`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Missing {
    /// For [`Fight::set_state_id`].
    pub state_id: String,
    /// What to make, and where. The scene is one that the table names.
    pub summons: Summons,
    summoner: Option<u64>,
}

impl Missing {
    /// The enemy that summoned it, if that is still there.
    pub fn summoner(&self, fight: &Fight) -> Option<EnemyId> {
        fight.by_key().get(&self.summoner?).copied()
    }
}

impl<Own> Save<Own> {
    /// The fight's summoned enemies that the save lacks.
    pub fn surplus(&self, fight: &Fight) -> Vec<EnemyId> {
        // Another summoner would have given it another side, or other looks.
        let saved = self.fight.summoned().map(|(it, by, _)| (it.number, (it.scene, it.decoy, by)));
        let saved: FxHashMap<_, _> = saved.collect();
        let stays = |own: &Origin| {
            saved.get(&own.number).is_some_and(|&(scene, decoy, by)| {
                let is_of_another =
                    by.zip(fight.state_key(own.summoner)).is_some_and(|(a, b)| a != b);
                (scene, decoy) == (own.scene, own.decoy) && !is_of_another
            })
        };
        fight.summoned().filter(|(_, own)| !stays(own)).map(|(id, _)| id).collect()
    }

    /// Those that the fight lacks once the [`surplus`](Self::surplus) is gone, oldest first. A save
    /// has only a key for a scene, so one that `table` does not summon is left out.
    pub fn missing(&self, fight: &Fight, table: &Table) -> Vec<Missing> {
        let mut saved: Vec<_> = self.fight.summoned().collect();
        let present = if saved.is_empty() { Default::default() } else { fight.by_key() };
        saved.retain(|(it, ..)| !present.contains_key(&key_of(&Origin::state_id(it.number))));
        saved.sort_by_key(|(origin, ..)| origin.number);
        saved.dedup_by_key(|(origin, ..)| origin.number);
        let entries = table.enemies.values().filter(|_| !saved.is_empty());
        let scenes: FxHashMap<_, _> =
            entries.flat_map(scenes_of).map(|it| (key_of(it), it)).collect();
        let missing = saved.into_iter().filter_map(|(origin, summoner, (feet, facing))| {
            let decoy = origin.decoy.map(|alpha| Decoys { alpha, ..Decoys::default() });
            let scene = if decoy.is_some() { "" } else { scenes.get(&origin.scene)? }.into();
            let summons = Summons { scene, feet, facing, dies_with_summoner: false, decoy };
            Some(Missing { state_id: Origin::state_id(origin.number), summons, summoner })
        });
        missing.collect()
    }
}

fn scenes_of(entry: &Entry) -> impl Iterator<Item = &str> {
    let attacks = entry.by_preset.values().chain([entry]).flat_map(|entry| &entry.attacks);
    let events = attacks.flat_map(|attack| &attack.events);
    events.filter_map(|event| Some(event.verbs.summon.as_ref()?.scene.as_str()))
}
