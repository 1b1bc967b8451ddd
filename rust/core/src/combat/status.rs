use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An effect that a landed hit may leave on its target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Status {
    /// The game's name for it, such as `poison`.
    pub name: String,
    /// How likely it is: 0.2 is one hit in five.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// Seconds that it lasts.
    #[serde(default = "one")]
    #[schemars(range(min = 0))]
    pub duration: f64,
}

fn one() -> f64 {
    1.0
}
