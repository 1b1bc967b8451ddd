//! Telegraphs, shots and hazards for a fight that is seen from above.
//!
//! They are canvas items under their enemy's parent, so they sort by Y, hide and fade with it. They
//! are no nodes, so that parent gains no children.

mod layers;
mod paint;
mod shots;

use std::collections::HashMap;

use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::fight::{EnemyId, Fight};
use glam::DVec3;
use godot::classes::ThemeDb;
use godot::prelude::*;

pub use layers::{is_sorted_by_y, sort_by_y};

use super::ShotView;
use super::shots::{BLAST_SECONDS, GEM_RADIUS, GLINT};
use crate::convert::to_core;
use crate::space::Floor2D;
use layers::Layers;
use shots::Flying;

/// Metres that a line of a note is high, and the size at which its letters are made.
const LINE_HEIGHT: f32 = 0.4;
const FONT_SIZE: i32 = 24;

/// How one enemy's attacks are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub shows_telegraphs: bool,
    pub telegraph_color: Color,
    pub hot_color: Color,
    /// The metres up the screen at which a metre of height is drawn.
    pub height_scale: f32,
}

/// What `debug_draw` and `debug_explain` show of one enemy.
pub struct Note {
    pub enemy: EnemyId,
    /// Each one's radius.
    pub rings: Vec<(f64, Color)>,
    /// From the top down.
    pub lines: Vec<String>,
}

#[derive(Default)]
pub struct CanvasView {
    /// By the number of the parent that they are under.
    homes: HashMap<u64, Layers>,
    flying: HashMap<u64, Flying>,
    /// Blasts belong to no one, and are drawn where anything last was.
    last_home: u64,
}

impl CanvasView {
    /// Works out what to draw, by the fight and what it has `told` of. No script runs in here.
    pub fn gather(
        &mut self,
        (fight, floor): (&Fight, Floor2D),
        told: &mut ShotView,
        (seconds, shows_hazards): (f64, bool),
        style_of: impl Fn(EnemyId) -> Option<Style>,
    ) {
        let shown = |id| fight.enemy(id).filter(|it| it.controls().present).zip(style_of(id));
        told.telegraphing.clear();
        for (id, _) in fight.awake().filter(|(_, enemy)| enemy.row().is_some()) {
            shown(id).into_iter().for_each(|(enemy, style)| self.add_threat(enemy, style, floor));
        }
        told.gems.retain(|&id, colors| {
            if let Some((enemy, style)) = shown(id).filter(|_| shows_hazards) {
                self.add_gems(enemy, colors, style, floor);
            }
            fight.enemy(id).is_some() && !colors.is_empty()
        });
        for shot in fight.shots() {
            let look = told.custom_looks.remove(&shot.id());
            let height_scale = style_of(shot.owner()).map(|style| style.height_scale);
            self.add_shot(shot, look, height_scale, shows_hazards, floor);
        }
        told.custom_looks.clear();
        told.blasts.retain_mut(|blast| {
            let (grown, centre) = ((blast.age / BLAST_SECONDS) as f32, to_core(blast.centre));
            let paint = &mut self.layers(self.last_home, floor).ground;
            let radius = f64::from(blast.radius);
            paint.disc(
                centre,
                radius * f64::from(0.6 + 0.4 * grown),
                blast.color.with_alpha(0.4 * (1.0 - grown)),
            );
            paint.ring(centre, radius, blast.color.with_alpha(1.0 - grown));
            blast.age += seconds;
            blast.age < BLAST_SECONDS
        });
    }

    pub fn add_note(&mut self, (fight, floor): (&Fight, Floor2D), note: Note) {
        let Some(enemy) = fight.enemy(note.enemy) else { return };
        let (feet, radius) = (enemy.feet(), enemy.controls().body.radius);
        let layers = self.layers(enemy.controls().home, floor);
        for (radius, color) in note.rings.into_iter().chain([(radius, Color::WHITE)]) {
            layers.air.ring(feet, radius, color.with_alpha(0.6));
        }
        layers.air.line(
            feet,
            feet + DVec3::new(enemy.facing().x, 0.0, enemy.facing().y),
            0.05,
            Color::WHITE,
        );
        let head = floor.to_pixels(feet - DVec3::Z * enemy.controls().body.height);
        let line_height = LINE_HEIGHT * floor.pixels_per_metre as f32;
        let lines = note.lines.into_iter().rev().zip(0_u8..u8::MAX);
        layers.captions.extend(
            lines.map(|(text, line)| (head + Vector2::UP * line_height * f32::from(line), text)),
        );
    }

    /// Draws what was gathered. The game's own shot scenes run their scripts.
    pub fn draw(&mut self, floor: Floor2D) {
        let scale = LINE_HEIGHT * floor.pixels_per_metre as f32 / (1.2 * FONT_SIZE as f32);
        self.homes.retain(|&home, layers| {
            layers.draw(
                home,
                |item, text| {
                    let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
                    let width = font.get_string_size_ex(text).font_size(FONT_SIZE).done().x;
                    let start = Vector2::LEFT * width / 2.0;
                    let outline =
                        font.draw_string_outline_ex(item, start, text).font_size(FONT_SIZE);
                    outline.size(6).modulate(Color::BLACK).done();
                    font.draw_string_ex(item, start, text).font_size(FONT_SIZE).done();
                },
                scale,
            )
        });
        self.flying.retain(|_, shot| shot.draw(floor));
    }

    /// Shots are next drawn where a load has put them, and not on their way there.
    pub fn expect_jump(&mut self) {
        self.flying.values_mut().for_each(Flying::expect_jump);
    }

    fn layers(&mut self, home: u64, floor: Floor2D) -> &mut Layers {
        self.last_home = home;
        self.homes.entry(home).or_insert_with(|| Layers::new(floor))
    }

    fn add_threat(&mut self, enemy: &Enemy, style: Style, floor: Floor2D) {
        let layers = self.layers(enemy.controls().home, floor);
        if !style.shows_telegraphs {
            return;
        }
        let marks = enemy.marks();
        for (place, mark) in marks.iter().enumerate() {
            if !marks[..place].iter().any(|earlier| super::marks::covers_the_same(earlier, mark)) {
                layers
                    .ground
                    .mark(mark, if mark.is_hot { style.hot_color } else { style.telegraph_color });
            }
        }
        if let Some(share) = enemy.glint() {
            let place = lifted(
                enemy.position() + DVec3::Y * (enemy.controls().body.height + 0.8),
                style.height_scale,
            );
            let size = 0.15 + 0.3 * share;
            layers.air.diamond(place, [size, 0.25 * size], GLINT);
            layers.air.diamond(place, [0.25 * size, size], GLINT);
        }
    }

    /// One floats at each shoulder.
    fn add_gems(
        &mut self,
        enemy: &Enemy,
        colors: &[(String, Color)],
        style: Style,
        floor: Floor2D,
    ) {
        let (body, air) =
            (enemy.controls().body, &mut self.layers(enemy.controls().home, floor).air);
        let middle = lifted(enemy.position() + DVec3::Y * 0.8 * body.height, style.height_scale);
        let aside = DVec3::X * (body.radius + 3.0 * GEM_RADIUS);
        for (gem, place) in enemy.gems().into_iter().zip([middle + aside, middle - aside]) {
            if let Some((_, color)) = colors.iter().find(|(name, _)| Some(&**name) == gem) {
                air.diamond(place, [GEM_RADIUS, 1.6 * GEM_RADIUS], *color);
            }
        }
    }
}

/// The point of the floor that `point` is seen in front of.
fn lifted(point: DVec3, height_scale: f32) -> DVec3 {
    DVec3::new(point.x, 0.0, point.z - point.y.max(0.0) * f64::from(height_scale))
}
