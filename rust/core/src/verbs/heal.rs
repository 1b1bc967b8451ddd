use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Verb};

/// A fraction of full health.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Heal(#[schemars(range(min = 0, max = 1))] pub f64);

impl Verb for Heal {
    fn describe(&self) -> String {
        format!("heal {}%", (self.0 * 100.0).round())
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        enemy.change_health(&|health| {
            let restored = (health.max() as f64 * self.0).round() as i64;
            health.set(health.points().saturating_add(restored).min(health.max()));
        });
    }
}
