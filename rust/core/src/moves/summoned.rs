use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

use crate::combat::EnemyId;
use crate::stored::key_of;
use crate::verbs::{Summon, Summons};

/// The most summoned enemies that are alive in one fight.
pub const MOST_SUMMONS: usize = 256;

/// The enemies that others have called up.
#[derive(Debug, Clone, Default)]
pub struct Summoned {
    /// Of the dead too, since a load makes and removes those as well.
    origins: SecondaryMap<EnemyId, Origin>,
    /// Oldest first.
    living: Vec<(EnemyId, Bond)>,
    /// How many there have been.
    pub count: u32,
    /// The scenes that the game could not make.
    refused: Vec<u64>,
}

/// How a summoned enemy came to be.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// From 1.
    pub number: u32,
    pub summoner: EnemyId,
    /// The key of its scene, which is empty for a decoy.
    #[serde(with = "postcard::fixint::le")]
    pub scene: u64,
    /// How solid it looks, if it is a decoy.
    pub decoy: Option<f64>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bond {
    has_summoner: bool,
    dies_with_summoner: bool,
}

impl Origin {
    pub fn state_id(number: u32) -> String {
        format!("summoned#{number}")
    }
}

impl Summoned {
    pub fn is_full(&self) -> bool {
        self.living.len() >= MOST_SUMMONS
    }

    /// How many more `summoner` may call up by `summon`.
    pub fn room_for(&self, summoner: EnemyId, summon: &Summon) -> usize {
        let scene = key_of(&summon.scene);
        let own = self.living_of(summoner).filter(|(_, origin)| origin.scene == scene);
        let most = if self.refused.contains(&scene) { 0 } else { summon.max_alive as usize };
        most.saturating_sub(own.count()).min(MOST_SUMMONS.saturating_sub(self.living.len()))
    }

    pub fn add(&mut self, summoner: EnemyId, enemy: EnemyId, summons: &Summons) {
        self.count = self.count.wrapping_add(1);
        let (scene, decoy) = (key_of(&summons.scene), summons.decoy.as_ref().map(|it| it.alpha));
        let bond = Bond { has_summoner: true, dies_with_summoner: summons.dies_with_summoner };
        self.insert(enemy, Origin { number: self.count, summoner, scene, decoy }, Some(bond));
    }

    /// One that is alive has a `bond`.
    pub fn insert(&mut self, enemy: EnemyId, origin: Origin, bond: Option<Bond>) {
        self.origins.insert(enemy, origin);
        self.living.retain(|&(other, _)| other != enemy);
        let is_older = |(id, _): &(EnemyId, _)| self.origins[*id].number < origin.number;
        let place = self.living.partition_point(is_older);
        self.living.splice(place..place, bond.map(|bond| (enemy, bond)));
    }

    pub fn origins(&self) -> &SecondaryMap<EnemyId, Origin> {
        &self.origins
    }

    pub fn bond(&self, enemy: EnemyId) -> Option<Bond> {
        self.living.iter().find(|(id, _)| *id == enemy).map(|&(_, bond)| bond)
    }

    pub fn decoys_of(&self, summoner: EnemyId) -> impl Iterator<Item = EnemyId> {
        self.living_of(summoner).filter(|(_, origin)| origin.decoy.is_some()).map(|(id, _)| id)
    }

    pub fn refuse(&mut self, scene: &str) {
        if !self.refused.contains(&key_of(scene)) {
            self.refused.push(key_of(scene));
        }
    }

    /// `enemy` no longer lives or summons. Returns those that die with it.
    pub fn remove(&mut self, enemy: EnemyId) -> Vec<EnemyId> {
        self.living.retain(|&(id, _)| id != enemy);
        let own = self.living.iter_mut().filter(|(id, _)| self.origins[*id].summoner == enemy);
        let dies = |(id, bond): &mut (EnemyId, Bond)| {
            (std::mem::take(&mut bond.has_summoner) && bond.dies_with_summoner).then_some(*id)
        };
        own.filter_map(dies).collect()
    }

    /// `enemy` counts as the game's own from now on.
    pub fn forget(&mut self, enemy: EnemyId) {
        self.living.retain(|&(id, _)| id != enemy);
        self.origins.remove(enemy);
    }

    fn living_of(&self, summoner: EnemyId) -> impl Iterator<Item = (EnemyId, &Origin)> {
        let bound = self.living.iter().filter(|(_, bond)| bond.has_summoner);
        bound.map(|&(id, _)| (id, &self.origins[id])).filter(move |(_, it)| it.summoner == summoner)
    }
}
