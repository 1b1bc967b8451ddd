//! Rings, bands, arcs, shot paths and states: one drawing for `debug_draw`, the room and the editor.
//!
//! Every shape is the core's own, so what is drawn is what hits.

mod captions;
mod ink;
mod rings;

use enemy_attacks_core::enemy::{Enemy, Footprint, State};
use enemy_attacks_core::fight::{Fight, Shot};
use glam::{DVec2, DVec3};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;

use captions::Captions;
use ink::Ink;
pub use rings::{Ring, band_color, rings_of};

use crate::convert::to_core;
use crate::scene;

const TELEGRAPH: Color = Color::from_rgb(1.0, 0.75, 0.2);
const HOT: Color = Color::from_rgb(1.0, 0.2, 0.15);
/// Of a crowd, only this many enemies are drawn, and fewer have rings: those nearest to a target.
const MOST_DRAWN: usize = 48;
const MOST_RINGED: usize = 6;
const RIM_SEGMENTS: u32 = 96;
const PATH_SEGMENTS: u32 = 16;

/// Collects shapes, and shows them until the next [`show`](Self::show).
#[derive(Default)]
pub struct Overlay {
    root: Option<Gd<Node3D>>,
    rings: Ink,
    /// Only the insides of hit shapes.
    arcs: Ink,
    lines: Ink,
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
            }
            if let Some(target) = target_of(enemy).filter(|_| rank < MOST_RINGED) {
                let centre = target.position.with_y(enemy.feet().y);
                self.lines.ring(centre, target.radius, Color::WHITE.with_alpha(0.7));
            }
            enemy.footprint().into_iter().for_each(|footprint| self.add_threat(footprint));
            self.add_state(enemy);
        }
        fight.shots().take(MOST_DRAWN).for_each(|shot| self.add_shot(shot));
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
    pub fn add_footprint(&mut self, footprint: Footprint, color: Color, fill: f32) {
        let outline = footprint.outline(RIM_SEGMENTS);
        self.arcs.fan(footprint.apex, &outline, color.with_alpha(fill));
        self.lines.border(footprint.apex, &outline, color);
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

    fn add_threat(&mut self, footprint: Footprint) {
        let (color, fill) = if footprint.is_hot { (HOT, 0.55) } else { (TELEGRAPH, 0.28) };
        self.add_footprint(footprint, color, fill);
    }

    fn add_shot(&mut self, shot: &Shot) {
        let share = |step| f64::from(step) / f64::from(PATH_SEGMENTS);
        let path: Vec<DVec3> = (0..=PATH_SEGMENTS).map(|step| shot.path(share(step))).collect();
        self.lines.path(&path, HOT.with_alpha(0.7));
        let (arc, apex) = (shot.plan().arc(), shot.landing().unwrap_or(shot.position()));
        self.add_threat(Footprint { arc, apex, facing: DVec2::Y, length: 0.0, is_hot: true });
    }

    fn add_state(&mut self, enemy: &Enemy) {
        let (mut text, color) = match enemy.attack() {
            Some((plan, playhead)) => (
                format!("{}: {}", plan.attack().id, playhead.phase().name()),
                enemy
                    .footprint()
                    .map_or(Color::WHITE, |it| if it.is_hot { HOT } else { TELEGRAPH }),
            ),
            None if enemy.is_dormant() => ("dormant".into(), Color::GRAY),
            None if enemy.is_berserk() => ("berserk".into(), HOT),
            None => (enemy.state().name().to_lowercase(), Color::WHITE),
        };
        if enemy.damage_taken_multiplier() != 1.0 {
            text += &format!(", takes ×{}", enemy.damage_taken_multiplier());
        }
        let body = enemy.controls().body;
        let head = enemy.position() + DVec3::Y * (body.height - body.foot_depth + 0.4);
        self.captions.add(head, 0, text, color);
    }
}
