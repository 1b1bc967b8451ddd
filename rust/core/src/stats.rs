use serde::{Deserialize, Serialize};

/// The fields that are read from an enemy's `EnemyData`. A table's `stats` block only mirrors them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    /// The key of its entry in the table.
    pub id: String,
    /// Its model. Presets use it to tell a leader, or one unique enemy, from the rest.
    pub model_id: String,
    /// Health when new.
    pub hp_base: f64,
    /// The damage of an attack whose `damage_mult` is 1.
    pub attack_base: f64,
    /// Metres a second, before the `fsm` multipliers: 3 walks at 1.5 and runs at 4.5.
    pub move_speed: f64,
    /// Sizes the ring inside which it runs, and the band of the default attack.
    pub attack_range: f64,
    /// The distance at which it notices a target.
    pub detection_range: f64,
    /// Seconds from the start of one strike until it may choose the next attack.
    pub attack_cooldown: f64,
    /// The room it takes among other characters.
    pub collision_radius: f64,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            id: String::new(),
            model_id: String::new(),
            hp_base: 100.0,
            attack_base: 10.0,
            move_speed: 3.0,
            attack_range: 2.0,
            detection_range: 15.0,
            attack_cooldown: 1.5,
            collision_radius: 0.5,
        }
    }
}

impl Stats {
    /// With the default for what is not a number, and 0 for what is negative.
    pub(crate) fn sane(self) -> Self {
        let usual = Self::default();
        let or = |value: f64, usual| if value.is_nan() { usual } else { value.clamp(0.0, 1e15) };
        Self {
            hp_base: or(self.hp_base, usual.hp_base),
            attack_base: or(self.attack_base, usual.attack_base),
            move_speed: or(self.move_speed, usual.move_speed),
            attack_range: or(self.attack_range, usual.attack_range),
            detection_range: or(self.detection_range, usual.detection_range),
            attack_cooldown: or(self.attack_cooldown, usual.attack_cooldown),
            collision_radius: or(self.collision_radius, usual.collision_radius),
            ..self
        }
    }

    /// Whether the model is `family` or a variant of it, as `lion_rare` is of `lion`.
    pub fn model_is(&self, family: &str) -> bool {
        self.model_id
            .strip_prefix(family)
            .is_some_and(|variant| variant.is_empty() || variant.starts_with('_'))
    }
}
