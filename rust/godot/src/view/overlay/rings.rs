//! The distances at which an enemy notices, runs and chooses each attack.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::enemy::Enemy;
use glam::DVec3;
use godot::prelude::*;

use super::ink::Ink;

const DETECTION: Color = Color::from_rgb(0.55, 0.65, 0.8);
const CHARGE: Color = Color::from_rgb(0.95, 0.85, 0.5);
const ATTACK: Color = Color::from_rgb(1.0, 0.55, 0.45);
const BANDS: [Color; 5] = [
    Color::from_rgb(0.3, 0.78, 1.0),
    Color::from_rgb(0.75, 0.55, 1.0),
    Color::from_rgb(0.35, 0.9, 0.6),
    Color::from_rgb(1.0, 0.5, 0.8),
    Color::from_rgb(0.75, 0.9, 0.3),
];
/// A band that ends farther out than this many metres is drawn as open-ended.
const FARTHEST: f64 = 100.0;
const MOST_BANDS: usize = 12;

/// A dashed ring, or an attack's band.
pub struct Ring {
    pub caption: String,
    pub color: Color,
    /// Where a band begins.
    pub inner: Option<f64>,
    pub outer: f64,
}

/// The colour that stands for an enemy's `index`th attack.
pub fn band_color(index: usize) -> Color {
    BANDS[index % BANDS.len()]
}

pub fn rings_of(enemy: &Enemy, difficulty: Difficulty) -> Vec<Ring> {
    let kit = enemy.kit();
    let ring = |name, outer, color| Ring {
        caption: format!("{name} {} m", metres(outer)),
        color,
        inner: None,
        outer,
    };
    let rings = [
        ring("detection", enemy.notice_range(difficulty), DETECTION),
        ring("charge ring", kit.charge_ring(), CHARGE),
        ring("attack range", kit.stats().attack_range, ATTACK),
    ];
    let attacks = kit.entry().attacks.iter().enumerate().filter(|(_, it)| it.is_drawn());
    let bands = attacks.take(MOST_BANDS).map(|(index, attack)| {
        let band = attack.band();
        Ring {
            caption: format!("{} {}–{} m", attack.id, metres(band.min), metres(band.max)),
            color: band_color(index),
            inner: Some(band.min),
            outer: band.max,
        }
    });
    rings.into_iter().chain(bands).collect()
}

impl Ring {
    pub(super) fn draw(&self, ink: &mut Ink, centre: DVec3) {
        let Some(inner) = self.inner else {
            return ink.dashed_ring(centre, self.outer, self.color.with_alpha(0.75));
        };
        ink.ring(centre, inner, self.color.with_alpha(0.6));
        if self.outer <= FARTHEST {
            ink.ring(centre, self.outer, self.color.with_alpha(0.6));
            ink.annulus(centre, inner, self.outer, self.color.with_alpha(0.06));
        }
    }
}

/// To the centimetre.
fn metres(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
