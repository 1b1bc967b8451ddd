use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decoys, Performer, Verb};
use crate::json::{Findings, Path};
use crate::plane::{level, turned_left};

/// Spots that are tried for each enemy, before it is left out.
const TRIES: usize = 12;

/// Calling up other enemies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Summon {
    /// The scene of one, such as `res://skeleton.tscn`.
    pub scene: String,
    /// How many come at once.
    #[schemars(range(min = 1, max = 64))]
    pub count: u32,
    /// The most of that scene that this enemy keeps alive.
    #[schemars(range(min = 1, max = 64))]
    pub max_alive: u32,
    /// Metres from the enemy at which they appear, if there is room.
    #[schemars(range(min = 0))]
    pub radius: f64,
    /// Whether they die when it does.
    pub dies_with_summoner: bool,
}

impl Default for Summon {
    fn default() -> Self {
        Self {
            scene: String::new(),
            count: 1,
            max_alive: 8,
            radius: 3.0,
            dies_with_summoner: false,
        }
    }
}

/// One enemy for the game to make. Add it, then call
/// [`Fight::bind_summoned`](crate::fight::Fight::bind_summoned).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summons {
    /// What to make.
    pub scene: String,
    /// The floor that it stands on.
    pub feet: DVec3,
    /// The unit vector of X and Z that it faces along.
    pub facing: DVec2,
    /// Whether it dies when its summoner does.
    pub dies_with_summoner: bool,
    /// If given, there is no scene: make a likeness of the summoner, which does not lead itself.
    pub decoy: Option<Decoys>,
}

impl Verb for Summon {
    fn describe(&self) -> String {
        format!("summon {} × {}", self.count, self.scene.rsplit('/').next().unwrap_or_default())
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        let count = enemy.summons_left(self).min(self.count as usize);
        let (first, apart) = (enemy.roll() * TAU, 2.0 * enemy.radius());
        let mut taken = vec![enemy.feet()];
        for place in 0..count {
            let spot = (0..TRIES).find_map(|attempt| {
                // Later tries go round, and out and in by turns.
                let angle = first + TAU * (place as f64 / count as f64 + attempt as f64 * 0.382);
                let reach = (self.radius * [1.0, 1.0, 0.6, 1.4][attempt % 4])
                    .max(apart * (1.2 + attempt as f64 / 8.0));
                let spot = enemy
                    .clear_floor(enemy.feet() + level(turned_left(DVec2::Y, angle) * reach))?;
                (taken.iter().all(|other| other.distance(spot) >= apart) && enemy.sees(spot))
                    .then_some(spot)
            });
            if let Some(feet) = spot {
                taken.push(feet);
                let (scene, dies_with_summoner) = (self.scene.clone(), self.dies_with_summoner);
                enemy.tell_summons(Summons {
                    scene,
                    feet,
                    facing: enemy.facing(),
                    dies_with_summoner,
                    decoy: None,
                });
            }
        }
    }

    fn check(&self, path: &Path, findings: &mut Findings) {
        if self.scene.is_empty() && !findings.has_error(path) {
            let fix = r#"add one, such as "scene": "res://skeleton.tscn""#;
            findings.error(path, "this summon names no scene", fix);
        }
    }
}
