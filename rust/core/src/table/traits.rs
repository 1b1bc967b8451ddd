//! How an enemy takes hits and answers them. An entry or its preset may say so.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fsm, Senses, When};

/// The keys that an entry and a preset have in common, beside `fsm`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Traits {
    /// With it, a hit staggers only when the poise is used up, which refills it.
    pub poise: Option<Poise>,
    /// Outside its attacks and staggers, it blocks hits from the front.
    pub guard: Option<Guard>,
    /// What can be hit by name, and broken.
    #[schemars(extend("maxProperties" = 64))]
    pub parts: BTreeMap<String, Part>,
    /// Attacks that it answers with. The first whose conditions hold is taken.
    #[schemars(length(max = 64))]
    pub reactions: Vec<Reaction>,
    /// A boss's phases, in order. The first opens the fight.
    #[schemars(length(max = 16))]
    pub phases: Vec<BossPhase>,
    /// Places for `move` events, as `[x, y, z]` metres from its `anchors_from`.
    #[schemars(extend("maxProperties" = 256))]
    pub anchors: BTreeMap<String, [f64; 3]>,
    /// What its anchors are measured from.
    pub anchors_from: AnchorsFrom,
    /// Where its feet are put, from its body's parent, if the body is left at that parent's origin.
    /// It does not fall from there if it is rooted, or has no floor below.
    pub spawn_pos: Option<[f64; 3]>,
    /// It shows two gems, and spends one at random on the attack of that colour.
    pub gems: Option<Gems>,
    /// A cone of sight, hearing and memory. Without it, it notices by distance alone and never forgets.
    pub senses: Option<Senses>,
    /// The damage dealt to a target that touches its body, but not while it is staggered or dead.
    pub touch_damage: u32,
    /// Seconds until the same target can be hurt by touch again. 1, if left out.
    #[schemars(range(min = 0.01))]
    pub touch_interval: Option<f64>,
}

/// What an enemy's anchors are measured from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnchorsFrom {
    /// Where it was put.
    #[default]
    Post,
    /// The origin of its body's parent, such as its arena.
    Parent,
}

/// Two gems of different colours, which hint at the next attack. They take the place of its bands,
/// its cooldown and its loaf.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Gems {
    /// Seconds from the end of a cast until a new gem appears.
    #[schemars(range(min = 0))]
    pub respawn_delay: f64,
    /// Seconds from then until the next cast.
    #[schemars(range(min = 0))]
    pub cast_delay: f64,
}

impl Default for Gems {
    fn default() -> Self {
        Self { respawn_delay: 2.5, cast_delay: 1.5 }
    }
}

/// How much it takes before it staggers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Poise {
    /// How much it has. A hit takes its damage in poise, unless it says otherwise.
    #[schemars(range(min = 0))]
    pub max: f64,
    /// How much comes back in a second.
    #[schemars(range(min = 0))]
    pub regen: f64,
    /// Seconds after a hit until it begins to come back.
    #[schemars(range(min = 0))]
    pub delay: f64,
    /// Seconds after a break in which hits cost no poise.
    #[schemars(range(min = 0))]
    pub grace: f64,
    /// The token of its clip when the poise breaks. Its hurt clip, if left out.
    pub break_clip: Option<String>,
    /// Seconds that a break staggers it. `fsm.hurt_duration`, if left out.
    #[schemars(range(min = 0))]
    pub break_duration: Option<f64>,
    /// Multiplies the damage that it takes meanwhile.
    #[schemars(range(min = 0))]
    pub break_vulnerable_mult: f64,
    /// The `id` of a row that starts at a break, in place of that stagger.
    pub on_break: Option<String>,
}

impl Default for Poise {
    fn default() -> Self {
        Self {
            max: 30.0,
            regen: 0.0,
            delay: 2.0,
            grace: 0.0,
            break_clip: None,
            break_duration: None,
            break_vulnerable_mult: 1.0,
            on_break: None,
        }
    }
}

/// Blocking hits from the front.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Guard {
    /// Degrees to either side of its facing that it covers.
    #[schemars(range(min = 0, max = 180))]
    pub angle_deg: f64,
    /// How likely it is to block such a hit.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// Multiplies the damage of a blocked hit, which still costs all its poise.
    #[schemars(range(min = 0))]
    pub damage_mult: f64,
    /// The token of a clip that it stands in after a block, for `fsm.hurt_duration`.
    pub clip: Option<String>,
}

impl Default for Guard {
    fn default() -> Self {
        Self { angle_deg: 60.0, chance: 1.0, damage_mult: 0.0, clip: None }
    }
}

/// A piece of an enemy that a hit can name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Part {
    /// Multiplies the damage of a hit on it.
    #[schemars(range(min = 0))]
    pub damage_mult: f64,
    /// The damage that breaks it. Without it, it never breaks.
    #[schemars(range(min = 1))]
    pub health: Option<f64>,
    /// The bone that it is at. A hit whose `source` is beside that bone counts as on the part.
    pub bone: Option<String>,
    /// The `id` of an attack that starts at once when it breaks.
    pub on_break: Option<String>,
}

impl Default for Part {
    fn default() -> Self {
        Self { damage_mult: 1.0, health: None, bone: None, on_break: None }
    }
}

/// An attack that answers something, as soon as the enemy is free to start it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Reaction {
    /// `hurt`, `guarded`, `parried`, `poise_broken`, `seconds`, `attacks`, or a word that the game
    /// gives to `notify()`.
    pub on: String,
    /// For `seconds` and `attacks`: after how many seconds of fighting, or how many attacks.
    #[schemars(range(min = 0.1))]
    pub every: Option<f64>,
    /// The `id` of the attack.
    pub attack: String,
    /// How likely it is, if its conditions hold.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// Seconds until it can answer so again.
    #[schemars(range(min = 0))]
    pub cooldown: f64,
    /// What must hold.
    pub when: Option<When>,
}

impl Reaction {
    pub(crate) const SECONDS: &str = "seconds";
    pub(crate) const ATTACKS: &str = "attacks";

    /// Whether `word` is one that needs an `every`.
    pub(crate) fn is_counted(word: &str) -> bool {
        [Self::SECONDS, Self::ATTACKS].contains(&word)
    }
}

impl Default for Reaction {
    fn default() -> Self {
        let (on, every, attack, when) = Default::default();
        Self { on, every, attack, chance: 1.0, cooldown: 0.0, when }
    }
}

/// One stage of a boss's fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BossPhase {
    /// Names it in an attack's `phases` and in signals.
    pub id: String,
    /// It begins at or below this fraction of full health.
    #[schemars(range(min = 0, max = 1))]
    pub hp_frac: Option<f64>,
    /// It begins after this many seconds of fighting in the phase before.
    #[schemars(range(min = 0))]
    pub after: Option<f64>,
    /// The `id` of an attack that starts at once as it begins.
    pub enter: Option<String>,
    /// Multiplies `move_speed`.
    #[schemars(range(min = 0))]
    pub speed_mult: f64,
    /// Multiplies `attack_cooldown` and the loaf.
    #[schemars(range(min = 0))]
    pub cooldown_mult: f64,
    /// Multiplies `attack_base`.
    #[schemars(range(min = 0))]
    pub damage_mult: f64,
    /// Changes to the enemy's `fsm`.
    pub fsm: Option<Fsm>,
    /// The ids of rows. With any, it is no stage of the fight: it is shown while one of them plays.
    #[schemars(length(max = 64))]
    pub during: Vec<String>,
    /// The model of its form, which `form_changed` gives the game.
    pub model_id: Option<String>,
}

impl Default for BossPhase {
    fn default() -> Self {
        let (id, hp_frac, after, enter, fsm, during, model_id) = Default::default();
        Self {
            id,
            hp_frac,
            after,
            enter,
            speed_mult: 1.0,
            cooldown_mult: 1.0,
            damage_mult: 1.0,
            fsm,
            during,
            model_id,
        }
    }
}
