use serde::{Deserialize, Serialize};

/// What an enemy is doing, as a game sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It has noticed no one.
    Idle = 0,
    /// It is after a target.
    Chasing = 1,
    /// From the start of a telegraph to the end of the attack's last clip.
    Attacking = 2,
    /// It rests after an attack.
    Loafing = 3,
    /// It is staggered.
    Hurt = 4,
    /// It is dead.
    Dead = 5,
}

impl State {
    pub(crate) fn can_guard(self) -> bool {
        !matches!(self, Self::Attacking | Self::Hurt | Self::Dead)
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Chasing => "chasing",
            Self::Attacking => "attacking",
            Self::Loafing => "loafing",
            Self::Hurt => "hurt",
            Self::Dead => "dead",
        }
    }
}
