//! What happens during an attack, what follows it, and on what conditions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::verbs::{Verb, Verbs};

/// The most attacks in one combo.
pub const LONGEST_COMBO: u8 = 16;
/// The most times that one event pulses.
pub const MOST_PULSES: usize = 64;

/// Something that happens during an attack.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct AttackEvent {
    /// The fraction of the clip at which it happens.
    #[schemars(range(min = 0, max = 1))]
    pub at: f64,
    /// The fraction at which it ends. Without it, a hit lasts an instant, a move a quarter of the
    /// clip, and pulses go on to the end.
    #[schemars(range(min = 0, max = 1))]
    pub until: Option<f64>,
    /// Seconds between pulses, at each of which it happens again.
    #[schemars(range(min = 0.01))]
    pub every: Option<f64>,
    /// The token of the windup or recovery clip that it lies in, if not the attack clip.
    pub clip: Option<String>,
    /// What it does.
    #[serde(flatten)]
    pub verbs: Verbs,
    /// Its index in the file's list, which differs from its place once a faulty one is dropped.
    #[schemars(skip)]
    #[serde(skip_serializing)]
    pub row: usize,
}

impl AttackEvent {
    /// The key of its verb, such as `hit`.
    pub fn verb_key(&self) -> &'static str {
        self.verbs.given().next().map_or("", |(key, _)| key)
    }

    /// A few words on what it does.
    pub fn describe(&self) -> String {
        self.verb().map(Verb::describe).unwrap_or_default()
    }

    /// The fraction at which it ends.
    pub fn end(&self) -> f64 {
        let usual =
            if self.every.is_some() { 1.0 } else { self.verb().map_or(0.0, Verb::usual_span) };
        self.until.unwrap_or(self.at + usual).max(self.at).min(1.0)
    }

    pub(crate) fn verb(&self) -> Option<&dyn Verb> {
        self.verbs.given().next().map(|(_, verb)| verb)
    }
}

/// An attack that may follow another at once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct FollowUp {
    /// The `id` of the attack.
    pub attack: String,
    /// How likely it is, if its conditions hold.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// The fraction of the attack clip at which it is tested. The end of the attack, if left out.
    #[schemars(range(min = 0, max = 1))]
    pub at_frac: Option<f64>,
    /// What must hold.
    pub when: Option<When>,
    /// Its index in the file's list, which differs from its place once a faulty one is dropped.
    #[schemars(skip)]
    #[serde(skip_serializing)]
    pub row: usize,
}

impl Default for FollowUp {
    fn default() -> Self {
        Self { attack: String::new(), chance: 1.0, at_frac: None, when: None, row: 0 }
    }
}

/// Conditions on an attack. All that are given must hold.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct When {
    /// The enemy has this fraction of its health, or less.
    #[schemars(range(min = 0, max = 1))]
    pub hp_below: Option<f64>,
    /// It has more than this fraction.
    #[schemars(range(min = 0, max = 1))]
    pub hp_above: Option<f64>,
    /// The target is at least this many metres away.
    #[schemars(range(min = 0))]
    pub min_range: Option<f64>,
    /// The target is at most this many metres away.
    #[schemars(range(min = 0))]
    pub max_range: Option<f64>,
    /// The target is at least this many degrees off the facing: 120 is behind it.
    #[schemars(range(min = 0, max = 180))]
    pub min_angle_deg: Option<f64>,
    /// The target is at most this many degrees off the facing.
    #[schemars(range(min = 0, max = 180))]
    pub max_angle_deg: Option<f64>,
    /// This one of its `parts` is not broken.
    pub part_intact: Option<String>,
    /// This one of its `parts` is broken.
    pub part_broken: Option<String>,
    /// The attack has not just come this many times running.
    #[schemars(range(min = 1))]
    pub max_in_a_row: Option<u32>,
    /// The attack has been started fewer times than this.
    #[schemars(range(min = 0))]
    pub max_uses: Option<u32>,
    /// Whether any of its decoys stands.
    pub has_decoys: Option<bool>,
}

/// How an attack is aimed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aim {
    /// Along the facing. It hits at any height, and a shot follows the slope to its target.
    #[default]
    Planar,
    /// At the target, in three dimensions, so that it can be jumped or ducked.
    Target,
    /// As `target`, but ahead of one who is moving.
    Lead,
}
