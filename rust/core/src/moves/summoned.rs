use crate::combat::EnemyId;
use crate::verbs::{Summon, Summons};

/// The most summoned enemies that are alive in one fight.
pub const MOST_SUMMONS: usize = 256;

/// The living enemies that others have called up.
#[derive(Debug, Clone, Default)]
pub struct Summoned {
    living: Vec<Bond>,
    /// The scenes that the game could not make.
    refused: Vec<String>,
}

#[derive(Debug, Clone)]
struct Bond {
    enemy: EnemyId,
    /// `None` once that is gone.
    summoner: Option<EnemyId>,
    /// Empty for a decoy.
    scene: String,
    dies_with_summoner: bool,
}

impl Summoned {
    pub fn is_full(&self) -> bool {
        self.living.len() >= MOST_SUMMONS
    }

    /// How many more `summoner` may call up by `summon`.
    pub fn room_for(&self, summoner: EnemyId, summon: &Summon) -> usize {
        let own = self
            .living
            .iter()
            .filter(|it| it.summoner == Some(summoner) && it.scene == summon.scene);
        let most = if self.refused.contains(&summon.scene) { 0 } else { summon.max_alive as usize };
        most.saturating_sub(own.count()).min(MOST_SUMMONS.saturating_sub(self.living.len()))
    }

    pub fn add(&mut self, summoner: EnemyId, enemy: EnemyId, summons: &Summons) {
        let (scene, dies_with_summoner) = (summons.scene.clone(), summons.dies_with_summoner);
        self.living.push(Bond { enemy, summoner: Some(summoner), scene, dies_with_summoner });
    }

    pub fn decoys_of(&self, summoner: EnemyId) -> impl Iterator<Item = EnemyId> {
        let own = self.living.iter().filter(move |it| it.summoner == Some(summoner));
        own.filter(|bond| bond.scene.is_empty()).map(|bond| bond.enemy)
    }

    pub fn refuse(&mut self, scene: &str) {
        if !self.refused.iter().any(|it| it == scene) {
            self.refused.push(scene.into());
        }
    }

    /// Forgets `enemy`, and returns those that die with it.
    pub fn remove(&mut self, enemy: EnemyId) -> Vec<EnemyId> {
        self.living.retain(|bond| bond.enemy != enemy);
        let own = self
            .living
            .iter_mut()
            .filter_map(|bond| bond.summoner.take_if(|it| *it == enemy).map(|_| bond));
        own.filter(|bond| bond.dies_with_summoner).map(|bond| bond.enemy).collect()
    }
}
