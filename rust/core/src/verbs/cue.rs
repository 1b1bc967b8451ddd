use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Verb};

/// A word for the game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Cue(pub String);

impl Verb for Cue {
    fn describe(&self) -> String {
        format!("cue {}", self.0)
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        enemy.tell_cue(&self.0);
    }
}
