use std::collections::BTreeMap;

use serde_json::Value;

use super::Table;
use crate::Stats;
use crate::clips::Rig;

/// What a game knows of its enemies beside the table. The default one knows nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster {
    /// By enemy id. Unless it is empty, it is taken to be all of them.
    pub enemies: BTreeMap<String, Profile>,
    /// By model id, or by enemy id.
    pub rigs: BTreeMap<String, Rig>,
}

/// One enemy's `EnemyData`, as tools read it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    /// What the game reads.
    pub stats: Stats,
    /// A boss needs no entry.
    pub is_boss: bool,
    /// The model whose clips it plays, if its own has none.
    pub animation_model_id: String,
}

impl Roster {
    /// The clips of the enemy `id`: those of its model, else of its animation model, else of a rig
    /// named as it is.
    pub fn rig(&self, id: &str) -> Option<&Rig> {
        self.rigs.get(self.model_with_clips(id)?)
    }

    /// The key of that rig.
    pub fn model_with_clips(&self, id: &str) -> Option<&str> {
        let profile = self.enemies.get(id).into_iter();
        let models = profile.flat_map(|it| [it.stats.model_id.as_str(), &it.animation_model_id]);
        let mut rigs = models.chain([id]).filter_map(|model| self.rigs.get_key_value(model));
        rigs.find(|(_, rig)| !rig.names().is_empty()).map(|(model, _)| model.as_str())
    }

    /// The stats of the enemy `id`. For one that the roster lacks, a tool's best guess is the
    /// entry's `stats` mirror over the defaults, on a model named as it is.
    pub fn stats(&self, id: &str, table: &Table) -> Stats {
        if let Some(profile) = self.enemies.get(id) {
            return profile.stats.clone();
        }
        let mirror = table.enemies.get(id).into_iter().flat_map(|entry| &entry.stats_mirror);
        let mirror: Value = mirror.map(|(key, &value)| (key, value)).collect();
        let stats = serde_json::from_value(mirror).unwrap_or_default();
        Stats { id: id.into(), model_id: id.into(), ..stats }
    }
}
