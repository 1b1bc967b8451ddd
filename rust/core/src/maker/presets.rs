//! The presets that a new enemy can start from, and the clips that each would play.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use crate::clips::{Aliases, likely_clips, name_pieces, resolve};
use crate::json::{Document, Object};
use crate::patrol::{Logic, Logics, Strike, StrikeKind};
use crate::table::{Attack, Entry, Kind, Movement, PoseClips, ShotVisual, Table};

const MOST_ATTACKS: usize = 3;
/// A shot carries this many times as far as its enemy likes to stand.
const RANGE_OF_STANDOFF: f64 = 2.0;

/// A preset of the attack table, or a logic of the 2D one.
#[derive(Debug, Clone, Serialize)]
pub struct Offer {
    pub name: String,
    pub summary: String,
    pub shoots: bool,
    #[serde(skip)]
    pub(super) attack: Delivery,
    #[serde(skip)]
    attack_token: String,
    #[serde(skip)]
    poses: Vec<Pose>,
    #[serde(skip)]
    aliases: Aliases,
}

#[derive(Debug, Clone)]
pub(super) enum Delivery {
    /// What the preset makes of a row that says nothing.
    Row(Box<Attack>),
    /// The preset keeps away, but leaves it to each row to be a shot. It holds the range.
    Shot(f64),
    Guard(Box<Strike>),
}

/// A clip that an enemy plays outside its attacks.
#[derive(Debug, Clone, Serialize)]
pub struct Pose {
    /// The key of a preset's `clips`, such as `walk`.
    pub purpose: &'static str,
    pub token: String,
    /// Whether the enemy looks wrong without it.
    pub is_needed: bool,
    pub clip: Option<String>,
}

/// The clips of a rig that a preset would play.
#[derive(Debug, Clone, Serialize)]
pub struct Guesses {
    pub poses: Vec<Pose>,
    pub attacks: Vec<String>,
}

impl Pose {
    /// One for each token that these `clips` name.
    pub fn all_of(clips: &PoseClips) -> Vec<Self> {
        let all = [
            ("idle", Some(&clips.idle), true),
            ("walk", Some(&clips.walk), true),
            ("run", Some(&clips.run), true),
            ("back", clips.back.as_ref(), false),
            ("left", clips.left.as_ref(), false),
            ("right", clips.right.as_ref(), false),
            ("hurt", Some(&clips.hurt), true),
            ("death", Some(&clips.death), true),
        ];
        let mut poses = Vec::<Self>::new();
        for (purpose, token, is_needed) in all {
            if let Some(token) = token.filter(|&token| poses.iter().all(|it| it.token != *token)) {
                poses.push(Self { purpose, token: token.clone(), is_needed, clip: None });
            }
        }
        poses
    }
}

impl Offer {
    /// The presets of an attack table. Those for any game come first.
    pub fn all_of_table(document: &Document) -> Vec<Self> {
        // A preset's defaults for rows are known only through an entry, so each gets one.
        let Some(table) = Table::parse(&document.to_bytes()).value else { return Vec::new() };
        let entry = |name: &String| (name.clone(), json!({ "archetype": name, "attacks": [{}] }));
        let entries: Object = table.archetypes.keys().map(entry).collect();
        let mut trial = document.clone();
        let is_set = trial.set(&super::section(false), &entries.into()).is_ok();
        let table = Table::parse(&trial.to_bytes()).value.filter(|_| is_set).unwrap_or_default();
        let offer = |(name, entry): (&String, &Entry)| {
            let (preset, attack) = (table.archetypes.get(name)?, entry.attacks.first()?);
            let keeps_away = matches!(preset.movement, Movement::KeepDistance | Movement::Creep)
                && entry.fsm.hover_height == 0.0
                && attack.kind == Kind::MeleeArc;
            let shoots = keeps_away || matches!(attack.kind, Kind::Projectile | Kind::Lob);
            let attack_token = match attack.clip.as_str() {
                "atk" if keeps_away => "shoot",
                "atk" if shoots && attack.projectile_visual == ShotVisual::Orb => "cast",
                "atk" if shoots => "shoot",
                own => own,
            };
            Some(Self {
                name: name.clone(),
                summary: preset.summary.clone(),
                shoots,
                attack_token: attack_token.into(),
                attack: match keeps_away {
                    true => Delivery::Shot(entry.fsm.standoff_range * RANGE_OF_STANDOFF),
                    false => Delivery::Row(Box::new(attack.clone())),
                },
                poses: Pose::all_of(&preset.clips),
                aliases: table.clip_aliases.clone(),
            })
        };
        let mut offers: Vec<_> = table.enemies.iter().filter_map(offer).collect();
        let rank = |name: &str| Table::general_presets().position(|it| it == name);
        offers.sort_by_key(|offer| rank(&offer.name).unwrap_or(usize::MAX));
        offers
    }

    /// The logics of a 2D table that have an attack. Those that strike from near come first.
    pub fn all_of_logics(document: &Document) -> Vec<Self> {
        let logics = Logics::parse(&document.to_bytes()).value.unwrap_or_default();
        let pose = |purpose: &'static str| Pose {
            purpose,
            token: purpose.into(),
            is_needed: true,
            clip: None,
        };
        let offer = |(name, logic): (&String, &Arc<Logic>)| {
            let strike = logic.attacks.first()?;
            let shoots = strike.kind != StrikeKind::Melee;
            let pace = if logic.stationary { "Stays where it is put" } else { "Patrols" };
            let (kind, health) = (strike.kind.name(), logic.health);
            Some(Self {
                name: name.clone(),
                summary: format!("{pace}, with {health} health and a {kind} attack."),
                shoots,
                attack: Delivery::Guard(Box::new(strike.clone())),
                attack_token: if shoots { "shoot" } else { "attack" }.into(),
                poses: ["idle", "walk", "run", "hurt", "death"].map(pose).into(),
                aliases: Aliases::from([("idle".into(), vec!["default".into()])]),
            })
        };
        let mut offers: Vec<_> = logics.named.iter().filter_map(offer).collect();
        offers.sort_by_key(|offer| offer.shoots);
        offers
    }

    /// What it would play of a rig with these clips.
    pub fn guess(&self, names: &[String]) -> Guesses {
        let find = |token: &str| resolve(names, token, &self.aliases);
        let usual = json!(PoseClips::default());
        let pose = |pose: &Pose| {
            // A preset may have a token of its own for a pose that any rig has.
            let usual = || usual[pose.purpose].as_str().and_then(find);
            let clip = find(&pose.token).or_else(usual);
            Pose { clip: clip.map(|index| names[index].clone()), ..pose.clone() }
        };
        let of_token = |token: &str| {
            let likely = likely_clips(names, token);
            let Some(best) = find(token).or(likely.first().copied()) else { return Vec::new() };
            let mut others: Vec<_> = likely.into_iter().filter(|&it| it != best).collect();
            // Names that start alike are for the same weapon.
            let start = name_pieces(&names[best]).into_iter().next();
            others.sort_by_cached_key(|&it| name_pieces(&names[it]).into_iter().next() != start);
            let most = if self.shoots { 1 } else { MOST_ATTACKS };
            [best].into_iter().chain(others).take(most).map(|it| names[it].clone()).collect()
        };
        let mut found = [&self.attack_token, "atk"].into_iter().map(of_token);
        let attacks = found.find(|clips: &Vec<_>| !clips.is_empty()).unwrap_or_default();
        Guesses { poses: self.poses.iter().map(pose).collect(), attacks }
    }
}
