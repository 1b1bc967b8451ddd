use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Verb};

/// The name of a technique.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Cast(pub String);

impl Verb for Cast {
    fn describe(&self) -> String {
        format!("cast {}", self.0)
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        enemy.cast(&self.0);
    }
}
