//! What an enemy sees and hears, where it is going, and why.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::enemy::{Enemy, State};
use enemy_attacks_core::fight::Explanation;
use glam::DVec3;
use godot::prelude::*;

use super::{HOT, Overlay, TELEGRAPH, above_head};

const HEARING: Color = Color::from_rgb(0.3, 0.75, 1.0);
const CALL: Color = Color::from_rgba(0.85, 0.55, 1.0, 0.6);
const ROUTE: Color = Color::from_rgba(0.45, 1.0, 0.6, 0.8);
/// Metres across a place that it goes to.
const SPOT: f64 = 0.35;
/// The lines over an enemy's head that its state and its defences take.
const LINES_TAKEN: usize = 2;
const MOST_ATTACKS: usize = 12;

impl Overlay {
    pub fn add_senses(&mut self, enemy: &Enemy, difficulty: Difficulty) {
        let feet = enemy.feet();
        if enemy.state() == State::Dead || enemy.is_dormant() {
            return;
        }
        if let Some(cone) = enemy.sight(difficulty) {
            self.add_cone(feet, enemy.facing(), cone);
        }
        if let Some(senses) = &enemy.kit().entry().traits.senses {
            self.rings.ring(feet, senses.hearing, HEARING);
            self.rings.dashed_ring(feet, senses.alert_allies, CALL);
        }
        self.lines.path(enemy.route(), ROUTE);
        if enemy.fsm().returns_home && enemy.route().is_empty() {
            self.lines.ring(enemy.post(), SPOT, ROUTE);
        }
        if let Some(place) = enemy.destination() {
            let color = if enemy.target().is_some() { HOT } else { TELEGRAPH };
            self.lines.ring(place, SPOT, color);
            self.lines.path(&[feet, place].map(|it| it + DVec3::Y * 0.01), color.with_alpha(0.5));
        }
    }

    pub fn add_explanation(&mut self, enemy: &Enemy, it: &Explanation, target: Option<&str>) {
        let about = format!("{}: {}", target.unwrap_or("no target"), it.about_target);
        let attacks = it.attacks.iter().take(MOST_ATTACKS).map(|attack| {
            let color = match attack.cause {
                "ready" | "playing" => ROUTE.with_alpha(1.0),
                "state" => Color::GRAY,
                _ => TELEGRAPH,
            };
            (format!("{}: {}", attack.id, attack.text), color)
        });
        let lines: Vec<_> = [(about, Color::WHITE)].into_iter().chain(attacks).collect();
        for (line, (text, color)) in lines.into_iter().rev().enumerate() {
            self.captions.add(above_head(enemy), LINES_TAKEN + line, text, color);
        }
    }
}
