use serde::{Deserialize, Serialize};

use crate::clips::Clip;

/// How a clip plays, however it was imported.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Playback {
    /// To its end, where it stays.
    Once,
    /// Round and round.
    #[default]
    Loop,
    /// Its first frame only.
    Still,
}

/// A clip and how it plays.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Look {
    /// `None` if the rig has nothing for it.
    pub clip: Option<Clip>,
    /// How it plays.
    pub playback: Playback,
}

/// What an enemy's rig should show now. The simulation owns the clock, and the rig follows.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cue {
    /// The clip and how it plays.
    pub look: Look,
    /// Changes whenever a clip starts, even if it is the same one again.
    pub take: u32,
    /// How far it has played, in the clip's own seconds. It goes on counting past the end.
    pub time: f64,
}

impl Cue {
    pub(crate) fn restart(&mut self, look: Look) {
        *self = Self { look, take: self.take.wrapping_add(1), time: 0.0 };
    }

    pub(crate) fn show(&mut self, look: Look) {
        if self.look != look {
            self.restart(look);
        }
    }
}
