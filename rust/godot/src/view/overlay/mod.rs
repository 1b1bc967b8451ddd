//! Rings, bands, arcs, shot paths and states: one drawing for `debug_draw`, the room and the editor.
//!
//! Every shape is the core's own, so what is drawn is what hits.

mod captions;
mod ink;
mod rings;
mod senses;
pub mod words;

use enemy_attacks_core::enemy::{Enemy, Footprint, State};
use enemy_attacks_core::fight::{Fight, Shot};
use enemy_attacks_core::{HitArc, Mark};
use glam::{DVec2, DVec3};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;

use captions::Captions;
use ink::Ink;
pub use rings::{Ring, band_color, rings_of};

use crate::convert::to_core;
use crate::scene;

const TELEGRAPH: Color = Color::from_rgb(1.0, 0.75, 0.2);
const SIGHT: Color = Color::from_rgb(1.0, 0.9, 0.45);
const HOT: Color = Color::from_rgb(1.0, 0.2, 0.15);
const BLADE: Color = Color::from_rgba(1.0, 0.85, 0.8, 0.35);
const DEFENCE: Color = Color::from_rgb(0.45, 0.8, 1.0);
/// Of a crowd, only this many enemies are drawn, and fewer have rings: those nearest to a target.
const MOST_DRAWN: usize = 48;
const MOST_RINGED: usize = 6;
const PATH_SEGMENTS: u32 = 16;

/// Collects shapes, and shows them until the next [`show`](Self::show).
#[derive(Default)]
pub struct Overlay {
    root: Option<Gd<Node3D>>,
    rings: Ink,
    /// Only the insides of hit shapes.
    arcs: Ink,
    lines: Ink,
    blades: Ink,
    captions: Captions,
}

impl Overlay {
    /// Adds the enemies, targets and shots of a running fight.
    pub fn add_fight(&mut self, fight: &Fight, viewer: Vector3) {
        let target_of = |enemy: &Enemy| fight.targets().get(enemy.target()?);
        let remoteness = |enemy: &Enemy| {
            let focus = target_of(enemy).map_or(to_core(viewer), |target| target.position);
            enemy.feet().distance(focus)
        };
        let enemies = fight.awake().map(|(_, enemy)| enemy);
        let mut enemies: Vec<_> = enemies
            .filter(|enemy| enemy.controls().present && !enemy.has_finished_dying())
            .map(|enemy| (remoteness(enemy), enemy))
            .collect();
        enemies.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, &(_, enemy)) in enemies.iter().take(MOST_DRAWN).enumerate() {
            if rank < MOST_RINGED && enemy.state() != State::Dead {
                self.add_rings(enemy.feet(), &rings_of(enemy, fight.settings().difficulty));
                self.add_senses(enemy, fight.settings().difficulty);
            }
            if let Some(target) = target_of(enemy).filter(|_| rank < MOST_RINGED) {
                let centre = target.position.with_y(enemy.feet().y);
                self.lines.ring(centre, target.radius, Color::WHITE.with_alpha(0.7));
            }
            self.add_enemy(enemy);
        }
        fight.shots().take(MOST_DRAWN).for_each(|shot| self.add_shot(shot));
    }

    /// Adds the cone of an enemy that has one, as it is while that is idle.
    pub fn add_cone(&mut self, feet: DVec3, facing: DVec2, cone: HitArc) {
        if cone.half_angle_deg < 180.0 {
            let cone = sector(feet, facing, cone, false);
            self.rings.fill(&cone, SIGHT.with_alpha(0.12));
            self.rings.border(&cone, SIGHT.with_alpha(0.8));
        }
    }

    pub fn add_rings(&mut self, centre: DVec3, rings: &[Ring]) {
        rings.iter().for_each(|ring| ring.draw(&mut self.rings, centre));
    }

    /// Lists the rings' names, each in its colour, upward from `place`.
    pub fn add_legend(&mut self, place: DVec3, rings: &[Ring]) {
        for (line, ring) in rings.iter().rev().enumerate() {
            self.captions.add(place, line, ring.caption.clone(), ring.color);
        }
    }

    /// Adds the ground that a hit shape covers.
    pub fn add_mark(&mut self, mark: &Mark, color: Color, fill: f32) {
        self.arcs.fill(mark, color.with_alpha(fill));
        self.lines.border(mark, color);
    }

    /// Replaces what is on show under `host` with what has been added since.
    pub fn show(&mut self, host: &Gd<Node>) {
        let mut root = self.root.as_ref().and_then(scene::alive).unwrap_or_else(|| {
            let mut root = Node3D::new_alloc();
            root.set_name("DebugDraw");
            root.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            host.clone().add_child_ex(&root).internal(InternalMode::BACK).done();
            root
        });
        if root.get_parent().as_ref() != Some(host) {
            root.reparent_ex(host).keep_global_transform(false).done();
        }
        self.rings.show(&mut root, "Rings", 0);
        self.arcs.show(&mut root, "Arcs", 1);
        self.lines.show(&mut root, "Lines", 2);
        self.blades.show(&mut root, "Blades", 2);
        self.captions.show(&mut root);
        self.root = Some(root);
    }

    /// Takes the drawing away.
    pub fn clear(&mut self) {
        if let Some(mut root) = self.root.take().as_ref().and_then(scene::alive) {
            root.set_name("Erased");
            root.hide();
            root.queue_free();
            *self = Self::default();
        }
    }

    fn add_threat(&mut self, mark: &Mark) {
        let (color, fill) = if mark.is_hot { (HOT, 0.55) } else { (TELEGRAPH, 0.28) };
        self.add_mark(mark, color, fill);
    }

    fn add_shot(&mut self, shot: &Shot) {
        if let Some(mark) = shot.mark().filter(|_| shot.landing().is_none()) {
            return self.add_threat(&mark);
        }
        let share = |step| f64::from(step) / f64::from(PATH_SEGMENTS);
        let path: Vec<DVec3> = (0..=PATH_SEGMENTS).map(|step| shot.path(share(step))).collect();
        self.lines.path(&path, HOT.with_alpha(0.7));
        let apex = shot.landing().unwrap_or(shot.position());
        self.add_threat(&sector(apex, DVec2::Y, HitArc::circle(shot.radius()), shot.is_armed()));
    }

    pub fn add_enemy(&mut self, enemy: &Enemy) {
        let (marks, body) = (enemy.marks(), enemy.controls().body);
        marks.iter().for_each(|mark| self.add_threat(mark));
        for (ends, radius) in enemy.blades() {
            self.blades.capsule(ends, radius, BLADE);
        }
        if let Some(guard) = enemy.guard() {
            let arc = HitArc { reach: body.radius + 0.4, half_angle_deg: guard.angle_deg };
            self.lines.border(&sector(enemy.feet(), enemy.facing(), arc, false), DEFENCE);
        }
        let head = above_head(enemy);
        let color = match () {
            () if marks.iter().any(|mark| mark.is_hot) => HOT,
            () if !marks.is_empty() => TELEGRAPH,
            () if enemy.attack().is_some() => Color::WHITE,
            () if enemy.is_dormant() => Color::GRAY,
            () if enemy.is_berserk() => HOT,
            () => Color::WHITE,
        };
        self.captions.add(head, 0, words::activity(enemy), color);
        if let Some(defences) = words::defences(enemy) {
            self.captions.add(head, 1, defences, DEFENCE);
        }
    }
}

fn above_head(enemy: &Enemy) -> DVec3 {
    let body = enemy.controls().body;
    enemy.position() + DVec3::Y * (body.height - body.foot_depth + 0.4)
}

fn sector(apex: DVec3, facing: DVec2, arc: HitArc, is_hot: bool) -> Mark {
    Footprint { arc, apex, facing, length: 0.0, is_hot }.into()
}
