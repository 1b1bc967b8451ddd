//! Making and removing summoned enemies, to match a save.

use std::collections::BTreeMap;

use enemy_attacks_core::table::Table;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Save, SceneNames};
use crate::sim::{Side, Stage};

/// The node that a summoned enemy is under, and its side. They are for when its summoner is gone.
#[derive(Serialize, Deserialize)]
pub struct Place {
    home: String,
    target: Option<String>,
    target_group: String,
    faction: String,
    hostile_to: Vec<String>,
}

impl Place {
    fn find(&self, names: &mut SceneNames) -> Option<(Gd<Node>, Side)> {
        let faction = |name: &String| Some(names.faction(name)?.1);
        let side = Side {
            target_group: names.group(&self.target_group).unwrap_or_default(),
            faction: faction(&self.faction).unwrap_or_default(),
            hostile_to: self
                .hostile_to
                .iter()
                .filter_map(faction)
                .map(|it| GString::from(&it))
                .collect(),
            target: self.target.as_ref().and_then(|path| names.node_at(path)),
        };
        Some((names.node_at(&self.home)?, side))
    }
}

impl Stage {
    pub(super) fn save_summoned(&self, names: &mut SceneNames) -> BTreeMap<String, Place> {
        let places = self.summoned_roots().into_iter().filter_map(|(id, root)| {
            let side = self.brain(id)?.dyn_bind().side();
            let place = Place {
                home: names.path_of(&root.get_parent()?)?,
                target: side.target.and_then(|node| names.path_of(&node)),
                target_group: side.target_group.to_string(),
                faction: side.faction.to_string(),
                hostile_to: side.hostile_to.as_slice().iter().map(GString::to_string).collect(),
            };
            Some((self.fight().state_id(id).to_owned(), place))
        });
        places.collect()
    }

    pub(super) fn match_summoned(&self, save: &Save, table: &Table, names: &mut SceneNames) {
        let surplus = save.surplus(&self.fight());
        surplus.into_iter().for_each(|id| _ = self.unsummon(id));
        let missing = save.missing(&self.fight(), table);
        for missing in &missing {
            let summoner = missing.summoner(&self.fight());
            self.make_summoned(summoner, &missing.summons, &missing.state_id, || {
                let of_summoner = summoner.and_then(|id| self.place_of(id));
                of_summoner.or_else(|| save.own.summoned.get(&missing.state_id)?.find(names))
            });
        }
        if !missing.is_empty() {
            self.read_scene();
        }
    }
}
