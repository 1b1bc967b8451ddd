//! A hit on an enemy, and how a hit can be answered.

use glam::DVec3;

use crate::attack::{Outcome, TargetId};

/// A hit on an enemy. Make one with [`Damage::new`], and then set the fields that you know.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Damage<'a> {
    /// The health that it takes, before the enemy's multipliers. Fractions add up.
    pub amount: f64,
    /// A velocity that dies away over the stagger.
    pub knockback: DVec3,
    /// Who dealt it. It draws the enemy's attention, unless the two are of one faction.
    pub source: Option<TargetId>,
    /// Whether `source` is on the enemy's side, though of no faction. It then draws no attention.
    pub is_from_a_friend: bool,
    /// Where it came from, if not from where `source` stands. A guard is judged by it.
    pub origin: Option<DVec3>,
    /// The name of the part that it struck.
    pub part: Option<&'a str>,
    /// The poise that it takes, if not its damage.
    pub poise: Option<f64>,
    /// Whether it passes a guard.
    pub unblockable: bool,
}

impl Damage<'_> {
    /// A hit with no source.
    pub fn new(amount: f64, knockback: DVec3) -> Self {
        Self { amount, knockback, ..Self::default() }
    }
}

/// What a target makes of a contact. Any of these uses up the resolution on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// It takes the damage and its effects.
    Hit,
    /// It was invincible.
    #[default]
    Dodged,
    /// It blocked.
    Blocked,
    /// It parried, which cancels a melee blow's attack and staggers the attacker.
    Parried,
}

impl Answer {
    /// Every answer.
    pub const ALL: &[Self] = &[Self::Hit, Self::Dodged, Self::Blocked, Self::Parried];

    /// The word that `answer_hit()` gives for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Dodged => "dodged",
            Self::Blocked => "blocked",
            Self::Parried => "parried",
        }
    }

    /// Whether the target takes the damage or is spared it.
    pub fn outcome(self) -> Outcome {
        if self == Self::Hit { Outcome::Hit } else { Outcome::Dodged }
    }
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        if outcome == Outcome::Hit { Self::Hit } else { Self::Dodged }
    }
}
