use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How an enemy notices a target, and loses it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Senses {
    /// Degrees to either side of its facing within which it sees, until it has noticed someone.
    #[schemars(range(min = 0, max = 180))]
    pub sight_angle_deg: f64,
    /// Whether walls hide a target from it.
    pub needs_line: bool,
    /// Metres within which it notices a target that it does not see. It also hears a noise from this
    /// much farther off.
    #[schemars(range(min = 0))]
    pub hearing: f64,
    /// Seconds after it has last seen or heard its target until it gives up, and searches there.
    #[schemars(range(min = 0))]
    pub memory: f64,
    /// Seconds for which it looks about at the place that it searches.
    #[schemars(range(min = 0))]
    pub search_duration: f64,
    /// Metres within which idle enemies of its side join in when it notices a target.
    #[schemars(range(min = 0))]
    pub alert_allies: f64,
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            sight_angle_deg: 180.0,
            needs_line: true,
            hearing: 0.0,
            memory: 5.0,
            search_duration: 4.0,
            alert_allies: 0.0,
        }
    }
}
