//! What "Make Enemy" proposes for a model: its clips, its body, its attacks and its entry.
//!
//! It is for this project's own tools, and may change in any release.

mod measure;
mod presets;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

pub use measure::{ActiveFrames, Figure, Swing};
use presets::Delivery;
pub use presets::{Guesses, Offer, Pose};

use crate::Stats;
use crate::clips::name_pieces;
use crate::json::{Document, Object, Path, Severity};
use crate::patrol::{Logics, StrikeKind};
use crate::table::{Kind, Table};

/// Metres past its own body that any blow reaches, so that it can hit a target who is solid.
const LEAST_REACH: f64 = 0.5;
/// It begins a blow this much beyond its reach, which the target's own radius makes up for.
const RANGE_MARGIN: f64 = 0.3;

/// All that has been chosen and measured for a new enemy.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub id: String,
    /// The name of its clip for each token.
    pub clips: BTreeMap<String, String>,
    pub attacks: Vec<ChosenAttack>,
    /// Half of its width: metres, or pixels for a guard.
    pub radius: f64,
    /// Pixels in a tile, for a guard.
    pub tile_size: f64,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct ChosenAttack {
    pub clip: String,
    pub swing: Option<Swing>,
    pub frames: Option<ActiveFrames>,
    pub frame_count: usize,
}

impl Recipe {
    /// Its entry in the table, by the preset `offer`.
    pub fn entry(&self, offer: &Offer) -> Value {
        let plain = [ChosenAttack::default()];
        let chosen = if self.attacks.is_empty() { &plain[..] } else { &self.attacks };
        let row = |(attack, id): (&ChosenAttack, String)| {
            let mut row = json!({ "id": id });
            if !attack.clip.is_empty() {
                row["clip"] = json!(attack.clip);
            }
            self.fill_in(&mut row, attack, &offer.attack);
            row
        };
        let attacks: Vec<_> = chosen.iter().zip(attack_ids(chosen)).map(row).collect();
        match offer.attack {
            Delivery::Guard(_) => json!({ "extends": offer.name, "attacks": attacks }),
            _ if self.clips.is_empty() => json!({ "archetype": offer.name, "attacks": attacks }),
            _ => json!({ "archetype": offer.name, "clips": self.clips, "attacks": attacks }),
        }
    }

    /// Its stats, which differ from the defaults by its size and its reach.
    pub fn stats(&self, offer: &Offer) -> Stats {
        let swings = self.attacks.iter().filter_map(|it| it.swing).filter(|_| !offer.shoots);
        let range = swings.map(|swing| self.reach(&swing) + RANGE_MARGIN).reduce(f64::max);
        let usual = Stats::default();
        let attack_range = range.unwrap_or(usual.attack_range.max(self.radius + 2.0 * LEAST_REACH));
        Stats {
            id: self.id.clone(),
            attack_range: rounded(attack_range),
            collision_radius: rounded(self.radius),
            ..usual
        }
    }

    fn reach(&self, swing: &Swing) -> f64 {
        rounded(swing.reach.max(self.radius + LEAST_REACH))
    }

    fn fill_in(&self, row: &mut Value, attack: &ChosenAttack, delivery: &Delivery) {
        if let Some(swing) = &attack.swing {
            row["windup_frac"] = json!(rounded(swing.from));
            row["damage_end_frac"] = json!(rounded(swing.to));
        }
        match delivery {
            Delivery::Shot(range) => {
                row["kind"] = json!("projectile");
                row["max_range"] = json!(range);
            }
            Delivery::Row(usual) if matches!(usual.kind, Kind::Projectile | Kind::Lob) => {}
            Delivery::Row(usual) => {
                let least = self.radius + LEAST_REACH;
                let reach = attack.swing.map_or(usual.hit_reach.max(least), |it| self.reach(&it));
                row["hit_reach"] = json!(rounded(reach));
                if usual.kind != Kind::MeleeArc {
                    return;
                }
                row["max_range"] = json!(rounded(reach + RANGE_MARGIN));
                if let Some(swing) = &attack.swing {
                    row["hit_half_angle_deg"] = json!((swing.half_angle_deg / 5.0).round() * 5.0);
                    if swing.has_root_motion {
                        row["root_motion"] = json!(true);
                    }
                }
            }
            Delivery::Guard(usual) => {
                let middle = attack.frame_count / 2;
                let frames = attack.frames.map_or([middle; 2], |it| [it.first, it.last]);
                if attack.frame_count > 0 {
                    row["active_frames"] = json!(frames);
                }
                row["damage"] = json!(usual.damage);
                if usual.kind != StrikeKind::Melee {
                    row["kind"] = json!(usual.kind.name());
                    row["max_range"] = json!(usual.max_range);
                } else if let Some(frames) = attack.frames {
                    row["max_range"] = json!(rounded(frames.reach / self.tile_size.max(1.0)));
                }
            }
        }
    }
}

/// Where a table keeps its entries.
pub fn section(is_of_guards: bool) -> Path {
    Path::root().key(if is_of_guards { "logics" } else { "enemies" })
}

/// Sets the entry `id`, unless the game would find a fault in it.
pub fn add_entry(
    document: &mut Document,
    is_of_guards: bool,
    id: &str,
    entry: &Value,
) -> Result<(), String> {
    let (path, mut changed) = (section(is_of_guards).key(id), document.clone());
    changed.set(&path, entry).map_err(|fault| fault.to_string())?;
    let found = match is_of_guards {
        true => Logics::parse(&changed.to_bytes()).diagnostics,
        false => Table::parse(&changed.to_bytes()).diagnostics,
    };
    match found.iter().find(|it| it.severity == Severity::Error && it.path.starts_with(&path)) {
        Some(fault) => Err(format!("{}; {}", fault.message, fault.fix)),
        None => {
            *document = changed;
            Ok(())
        }
    }
}

/// A short id for each attack: the words that tell its clip from the others, or else its last word.
fn attack_ids(attacks: &[ChosenAttack]) -> Vec<String> {
    let pieces: Vec<_> = attacks.iter().map(|attack| name_pieces(&attack.clip)).collect();
    let mut ids = Object::new();
    for own in &pieces {
        let is_shared = |&at: &usize| pieces.iter().all(|other| other.get(at) == own.get(at));
        let is_word = |piece: &String| piece.chars().filter(|it| it.is_alphabetic()).count() > 1;
        let last_word = own.iter().rposition(is_word).unwrap_or(0);
        let stem = own[(0..last_word).take_while(is_shared).count()..].join("_");
        let stem = if stem.is_empty() { "attack".into() } else { stem };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let id = [stem.clone()].into_iter().chain(numbered).find(|id| !ids.contains_key(id));
        ids.insert(id.unwrap_or_default(), Value::Null);
    }
    ids.into_iter().map(|(id, _)| id).collect()
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
