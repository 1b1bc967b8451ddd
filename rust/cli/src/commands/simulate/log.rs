//! A fight's events under the names of `EnemyBrain`'s signals.

use std::fmt;

use enemy_attacks_core::fight::{Answer, Happening, Notice};
use enemy_attacks_core::kit::Plan;
use enemy_attacks_core::sandbox::Logged;
use serde::Serialize;
use serde_json::{Value, json};

use super::summary::Context;
use crate::commands::rounded;

#[derive(Serialize)]
pub struct Line {
    time: f64,
    event: &'static str,
    /// Metres between the player and the enemy whose line it is.
    distance: f64,
    #[serde(flatten)]
    details: Value,
}

impl Line {
    pub fn of(logged: &Logged, context: Context, distance: f64) -> Self {
        let attack = |plan: &Plan| json!({ "attack": plan.attack().id });
        let (event, details) = match &logged.event.what {
            Happening::StateChanged(from, to) => {
                ("state_changed", json!({ "from": from, "to": to }))
            }
            Happening::AttackStarted(plan) if context.combo > 1 => {
                ("attack_started", json!({ "attack": plan.attack().id, "combo": context.combo }))
            }
            Happening::AttackStarted(plan) => ("attack_started", attack(plan)),
            Happening::StrikeStarted(plan) => ("strike_started", attack(plan)),
            Happening::WindowOpened(plan) => ("window_opened", attack(plan)),
            Happening::WindowClosed(plan) => ("window_closed", attack(plan)),
            Happening::AttackFinished(plan) => ("attack_finished", attack(plan)),
            Happening::AttackCancelled(plan) => ("attack_cancelled", attack(plan)),
            Happening::Contact(contact) => {
                let mut hit = attack(&contact.plan);
                let event = match context.answer {
                    Some(Answer::Hit) => "hit_landed",
                    Some(Answer::Blocked) => "hit_blocked",
                    Some(Answer::Parried) => "hit_parried",
                    _ => "hit_dodged",
                };
                if context.answer == Some(Answer::Hit) {
                    hit["damage"] = contact.damage.into();
                    if let Some(status) = contact.status() {
                        hit["status"] = status.name.as_str().into();
                    }
                }
                // The attack's own `tech` goes without saying.
                let technique = contact.technique().map(|(name, _)| name);
                if technique.is_some() && technique != contact.plan.attack().tech.as_deref() {
                    hit["technique"] = technique.into();
                }
                (event, hit)
            }
            Happening::Cast(cast) => ("cast", json!({ "technique": cast.name() })),
            Happening::ShotReleased { .. } => ("shot_released", json!({})),
            Happening::ShotEnded { reason, .. } => {
                ("shot_ended", json!({ "reason": reason.name() }))
            }
            Happening::Blast { plan, .. } => ("blast", attack(plan)),
            Happening::Damaged(amount) => ("damaged", json!({ "damage": amount })),
            Happening::Died => ("died", json!({})),
            Happening::DeathFinished => ("death_finished", json!({})),
        };
        Self::new(logged.time, event, distance, details)
    }

    /// `None` for a summons, which is told once it has come.
    pub fn of_notice(time: f64, notice: &Notice, distance: f64) -> Option<Self> {
        let (event, details) = match notice {
            Notice::HealthChanged { health, max_health } => {
                ("health_changed", json!({ "health": health, "max_health": max_health }))
            }
            Notice::Guarded { damage, taken, .. } => {
                ("guarded", json!({ "damage": damage, "taken": taken }))
            }
            Notice::PoiseBroken => ("poise_broken", json!({})),
            Notice::PartBroken(part) => ("part_broken", json!({ "part": part })),
            Notice::PhaseChanged { from, to } => {
                ("boss_phase_changed", json!({ "from": from, "to": to }))
            }
            Notice::FormChanged(model_id) => ("form_changed", json!({ "model_id": model_id })),
            Notice::GemsChanged(colors) => ("gems_changed", json!({ "colors": colors })),
            Notice::Cue { cue, .. } => ("cue_reached", json!({ "cue": cue })),
            Notice::Grabbed(_) => ("grabbed", json!({})),
            Notice::LetGo(_) => ("let_go", json!({})),
            Notice::Burst { radius, .. } => ("blast", json!({ "radius": radius })),
            Notice::LimitReached { what, most } => {
                ("limit_reached", json!({ "of": what, "most": most }))
            }
            _ => return None,
        };
        Some(Self::new(time, event, distance, details))
    }

    pub fn of_summons(time: f64, (id, count): (&str, usize), distance: f64) -> Self {
        Self::new(time, "summoned", distance, json!({ "brain": format!("{id}#{count}") }))
    }

    /// Names the summoned enemy whose line it is.
    pub fn by(mut self, summoned: Option<(&str, usize)>) -> Self {
        if let Some((id, count)) = summoned {
            self.details["by"] = format!("{id}#{count}").into();
        }
        self
    }

    fn new(time: f64, event: &'static str, distance: f64, details: Value) -> Self {
        Self { time: rounded(time), event, distance: rounded(distance), details }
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
