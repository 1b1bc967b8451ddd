use serde::{Deserialize, Serialize};

/// How hard enemies press. It changes aggro and timing, never health or damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    /// Everything as the table gives it.
    #[default]
    Normal,
    /// Sees a quarter farther and attacks sooner.
    Hard,
    /// Sees half as far again and attacks much sooner.
    SuperHard,
}

impl Difficulty {
    /// Every tier, easiest first.
    pub const ALL: [Self; 3] = [Self::Normal, Self::Hard, Self::SuperHard];

    /// The tier called `name`, in any letter case and with `-`, `_` or a space between words.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().replace(['_', ' '], "-");
        Self::ALL.into_iter().find(|tier| tier.name().eq_ignore_ascii_case(&name))
    }

    /// The name that games and the command line use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::SuperHard => "super-hard",
        }
    }

    /// Multiplies the distance at which a target is noticed.
    pub fn detection(self) -> f64 {
        match self {
            Self::Normal => 1.0,
            Self::Hard => 1.25,
            Self::SuperHard => 1.5,
        }
    }

    /// Multiplies the cooldown between attacks.
    pub fn cadence(self) -> f64 {
        match self {
            Self::Normal => 1.0,
            Self::Hard => 0.8,
            Self::SuperHard => 0.65,
        }
    }

    /// Multiplies the telegraph hold and the windup.
    pub fn reaction(self) -> f64 {
        match self {
            Self::Normal => 1.0,
            Self::Hard => 0.85,
            Self::SuperHard => 0.7,
        }
    }
}
