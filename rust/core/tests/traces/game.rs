use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::{Profile, Roster, Severity, Table};
use serde_json::Value;

/// A folder's `enemy_attacks.json`, `roster.json` and `rigs.json`.
pub struct Game {
    pub table: Table,
    pub roster: Roster,
}

impl Game {
    pub fn read(folder: &Path) -> Self {
        let read = |name: &str| {
            let path = folder.join(name);
            fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
        };
        let loaded = Table::parse(&read("enemy_attacks.json"));
        let is_sound = loaded.diagnostics.iter().all(|found| found.severity != Severity::Error);
        assert!(is_sound, "{:#?}", loaded.diagnostics);

        let mut roster = Roster::default();
        let enemies: BTreeMap<String, Value> =
            serde_json::from_slice(&read("roster.json")).unwrap();
        for (id, fields) in enemies {
            let profile = Profile {
                is_boss: fields["is_boss"] == true,
                animation_model_id: fields["animation_model_id"].as_str().unwrap_or("").into(),
                stats: Stats { id: id.clone(), ..serde_json::from_value(fields).unwrap() },
            };
            roster.enemies.insert(id, profile);
        }
        let rigs: BTreeMap<String, BTreeMap<String, f64>> =
            serde_json::from_slice(&read("rigs.json")).unwrap();
        roster.rigs.extend(rigs.into_iter().map(|(model, clips)| (model, Rig::new(clips))));
        Self { table: loaded.value.unwrap(), roster }
    }

    pub fn kit(&self, id: &str) -> Arc<Kit> {
        Arc::new(self.roster.kit(id, &self.table))
    }

    pub fn kit_without_clips(&self, id: &str) -> Arc<Kit> {
        Arc::new(Kit::new(&self.table, self.roster.stats(id, &self.table), Rig::default()))
    }
}
