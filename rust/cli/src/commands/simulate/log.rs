//! A fight's events under the names of `EnemyBrain`'s signals, and their sum.

use std::collections::BTreeMap;
use std::fmt;

use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::fight::Happening;
use enemy_attacks_core::kit::Plan;
use enemy_attacks_core::sandbox::Logged;
use serde::Serialize;
use serde_json::{Value, json};

use crate::commands::rounded;

#[derive(Serialize)]
pub struct Line {
    time: f64,
    event: &'static str,
    /// Metres between the two.
    distance: f64,
    #[serde(flatten)]
    details: Value,
}

impl Line {
    pub fn of(logged: &Logged, distance: f64) -> Self {
        let attack = |plan: &Plan| json!({ "attack": plan.attack().id });
        let (event, details) = match &logged.event.what {
            Happening::StateChanged(from, to) => {
                ("state_changed", json!({ "from": from, "to": to }))
            }
            Happening::AttackStarted(plan) => ("attack_started", attack(plan)),
            Happening::StrikeStarted(plan) => ("strike_started", attack(plan)),
            Happening::WindowOpened(plan) => ("window_opened", attack(plan)),
            Happening::WindowClosed(plan) => ("window_closed", attack(plan)),
            Happening::AttackFinished(plan) => ("attack_finished", attack(plan)),
            Happening::AttackCancelled(plan) => ("attack_cancelled", attack(plan)),
            Happening::Contact(contact) if logged.outcome == Some(Outcome::Dodged) => {
                ("hit_dodged", attack(&contact.plan))
            }
            Happening::Contact(contact) => {
                let mut hit = attack(&contact.plan);
                hit["damage"] = contact.damage.into();
                if let Some(status) = contact.status() {
                    hit["status"] = status.name.as_str().into();
                }
                ("hit_landed", hit)
            }
            Happening::Cast(cast) => ("cast", json!({ "technique": cast.plan.attack().tech })),
            Happening::ShotReleased { .. } => ("shot_released", json!({})),
            Happening::ShotEnded { reason, .. } => {
                ("shot_ended", json!({ "reason": reason.name() }))
            }
            Happening::Blast { plan, .. } => ("blast", attack(plan)),
            Happening::Damaged(amount) => ("damaged", json!({ "damage": amount })),
            Happening::Died => ("died", json!({})),
            Happening::DeathFinished => ("death_finished", json!({})),
        };
        Self { time: rounded(logged.time), event, distance: rounded(distance), details }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:8.3} s {:6.2} m  {:16}", self.time, self.distance, self.event)?;
        self.details.as_object().into_iter().flatten().try_for_each(|(key, value)| match value {
            Value::String(text) => write!(out, " {key}={text}"),
            _ => write!(out, " {key}={value}"),
        })
    }
}

#[derive(Default, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub all: Tally,
    pub first_hit: Option<f64>,
    pub by_attack: BTreeMap<String, Tally>,
}

#[derive(Default, Serialize)]
pub struct Tally {
    attacks: u64,
    hits: u64,
    dodges: u64,
    pub damage: i64,
}

impl Summary {
    pub fn add(&mut self, logged: &Logged) {
        let (plan, damage) = match &logged.event.what {
            Happening::AttackStarted(plan) => (plan, 0),
            Happening::Contact(contact) => (&contact.plan, contact.damage),
            _ => return,
        };
        for tally in [&mut self.all, self.by_attack.entry(plan.attack().id.clone()).or_default()] {
            match logged.outcome {
                None => tally.attacks += 1,
                Some(Outcome::Dodged) => tally.dodges += 1,
                Some(Outcome::Hit) => {
                    tally.hits += 1;
                    tally.damage = tally.damage.saturating_add(damage);
                    self.first_hit.get_or_insert(rounded(logged.time));
                }
            }
        }
    }
}

impl Tally {
    pub const HEADING: &str = "attacks   hits dodges  damage";
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:7} {:6} {:6} {:7}", self.attacks, self.hits, self.dodges, self.damage)
    }
}
