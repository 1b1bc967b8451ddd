//! Shots in the air, and blasts.

use std::collections::{HashMap, HashSet};
use std::f32::consts::FRAC_PI_2;

use enemy_attacks_core::fight::{EnemyId, Fight, Shot};
use enemy_attacks_core::kit::Plan;
use enemy_attacks_core::table::{self, ShotVisual, Technique};
use glam::DVec3;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Mesh, PackedScene, TorusMesh};
use godot::prelude::*;

use super::batch::Batch;
use super::ground::{FloorFinder, tilt_at};
use super::hazards::HazardView;
use super::{ABOVE_THE_FLOOR, aimed_along, ball};
use crate::convert::to_godot;
use crate::scene;
use crate::view::between_ticks;

const DEFAULT_COLOR: Color = Color::from_rgb(1.0, 0.6, 0.2);
/// Metres over which a shot moves from its muzzle onto its true path.
pub const MUZZLE_FADE: f32 = 4.0;
pub const BLAST_SECONDS: f64 = 0.3;
pub const GLINT: Color = Color::from_rgb(1.0, 0.8, 0.25);
pub const GEM_RADIUS: f64 = 0.25;

#[derive(Default)]
pub struct ShotView {
    root: Option<Gd<Node>>,
    /// The director that `root` is under.
    host: Option<InstanceId>,
    balls: Batch,
    rings: Batch,
    spikes: Batch,
    hazards: HazardView,
    pub(super) custom_looks: HashMap<u64, CustomLook>,
    /// Where each shot was last drawn, with physics interpolation on.
    drawn_at: HashMap<u64, Vector3>,
    /// The slope under each shot that marks the ground, and where that was taken.
    tilts: HashMap<u64, (DVec3, Basis)>,
    /// The attackers whose rigs may have nothing to show for a telegraph.
    pub(super) telegraphing: HashSet<EnemyId>,
    pub(super) blasts: Vec<Blast>,
    /// The enemies that have gems, and the colour of each gem by its name.
    pub(super) gems: HashMap<EnemyId, Vec<(String, Color)>>,
}

/// The game's own scene or muzzle for one shot.
pub(super) struct CustomLook {
    /// Taken when it is instantiated.
    pub scene: Option<Gd<PackedScene>>,
    node: Option<Gd<Node>>,
    pub muzzle: Option<Vector3>,
    /// `None` once the shot is gone.
    place: Option<Transform3D>,
}

pub(super) struct Blast {
    pub centre: Vector3,
    pub radius: f32,
    pub color: Color,
    pub age: f64,
}

impl ShotView {
    pub fn customize(
        &mut self,
        shot: u64,
        scene: Option<Gd<PackedScene>>,
        muzzle: Option<Vector3>,
    ) {
        if scene.is_some() || muzzle.is_some() {
            // A replay releases it again.
            let look = CustomLook { scene, node: None, muzzle, place: None };
            self.custom_looks.entry(shot).or_insert(look);
        }
    }

    /// Shots are next drawn where a load has put them, and not on their way there.
    pub fn expect_jump(&mut self) {
        self.drawn_at.clear();
        self.blasts.clear();
    }

    pub fn add_blast(&mut self, plan: &Plan, centre: DVec3) {
        let (centre, color) = (to_godot(centre), color_of(plan, plan.technique()));
        self.blasts.push(Blast { centre, radius: plan.attack().hit_reach as f32, color, age: 0.0 });
    }

    pub fn add_burst(&mut self, centre: DVec3, radius: f64, color: table::Color) {
        let color = Color::from_rgba8(color.0[0], color.0[1], color.0[2], u8::MAX);
        self.blasts.push(Blast {
            centre: to_godot(centre),
            radius: radius as f32,
            color,
            age: 0.0,
        });
    }

    /// A name that is no colour's gives a white gem.
    pub fn show_gems(&mut self, enemy: EnemyId, names: &[String]) {
        let colored =
            |name: &String| (name.clone(), Color::from_string(name).unwrap_or(Color::WHITE));
        self.gems.insert(enemy, names.iter().map(colored).collect());
    }

    pub fn watch_telegraph(&mut self, enemy: EnemyId) {
        self.telegraphing.insert(enemy);
    }

    /// Works out what to draw. No script runs in here.
    pub fn gather(&mut self, fight: &Fight, seconds: f64, shows_hazards: bool, floor: FloorFinder) {
        self.custom_looks.values_mut().for_each(|look| look.place = None);
        let drawn_at = std::mem::take(&mut self.drawn_at);
        let tilts = std::mem::take(&mut self.tilts);
        for shot in fight.shots() {
            let place = shot.landing().or_else(|| Some(shot.mark()?.apex));
            let tilt = place.map_or(Basis::IDENTITY, |place| {
                let mask = fight.enemy(shot.owner()).map_or(1, |it| it.controls().body.mask);
                let known = tilts.get(&shot.id()).filter(|it| it.0 == place);
                let tilt = known.map_or_else(|| tilt_at(place, mask, floor), |it| it.1);
                self.tilts.insert(shot.id(), (place, tilt));
                tilt
            });
            self.gather_shot(shot, drawn_at.get(&shot.id()).copied(), tilt, shows_hazards);
        }
        self.gather_glints(fight);
        self.gather_gems(fight, shows_hazards);
        self.blasts.retain_mut(|blast| {
            let grown = (blast.age / BLAST_SECONDS) as f32;
            let dome = Vector3::new(1.0, 0.4, 1.0) * blast.radius * (0.6 + 0.4 * grown);
            self.balls.push(
                Transform3D::new(Basis::from_scale(dome), blast.centre),
                blast.color.with_alpha(0.4 * (1.0 - grown)),
            );
            self.rings
                .push(flat_ring(blast.centre, blast.radius), blast.color.with_alpha(1.0 - grown));
            blast.age += seconds;
            blast.age < BLAST_SECONDS
        });
    }

    /// Draws what was gathered, under `director`. The game's own shot scenes run their scripts.
    pub fn draw(&mut self, director: &Gd<Node>) {
        let mut root = self.root.as_ref().and_then(scene::alive).unwrap_or_else(|| {
            let mut root = Node::new_alloc();
            root.set_name("Shots");
            root.set_process_mode(ProcessMode::PAUSABLE);
            director.clone().add_child_ex(&root).internal(InternalMode::BACK).done();
            root
        });
        if self.host.replace(director.instance_id()) != self.host
            && let Some(mut old) = root.get_parent().filter(|parent| parent != director)
        {
            old.remove_child(&root);
            director.clone().add_child_ex(&root).internal(InternalMode::BACK).done();
        }
        self.root = Some(root.clone());
        self.balls.draw(&mut root, "Balls", || ball(16, 8));
        self.rings.draw(&mut root, "Rings", ring);
        self.spikes.draw(&mut root, "Spikes", || ball(4, 1));
        self.hazards.draw(&mut root);
        self.custom_looks.retain(|_, look| look.draw(&root));
    }

    /// A star that swells over the head until the strike.
    fn gather_glints(&mut self, fight: &Fight) {
        self.telegraphing.retain(|&id| {
            let Some(enemy) = fight.enemy(id).filter(|it| it.attack().is_some()) else {
                return false;
            };
            let body = enemy.controls().body;
            if let Some(share) = enemy.glint().filter(|_| enemy.controls().present) {
                let place =
                    to_godot(enemy.position() + DVec3::Y * (body.height - body.foot_depth + 0.4));
                let size = 0.15 + 0.3 * share as f32;
                for long in [Vector3::RIGHT, Vector3::UP, Vector3::BACK] {
                    let radii = (Vector3::splat(0.22) + long * 0.78) * size;
                    self.spikes.push(Transform3D::new(Basis::from_scale(radii), place), GLINT);
                }
            }
            true
        });
    }

    /// One floats at each shoulder.
    fn gather_gems(&mut self, fight: &Fight, are_shown: bool) {
        self.gems.retain(|&id, colors| {
            let Some(enemy) = fight.enemy(id) else { return false };
            let (body, facing) = (enemy.controls().body, enemy.facing());
            let middle = enemy.position() + DVec3::Y * (0.8 * body.height - body.foot_depth);
            let aside = DVec3::new(facing.y, 0.0, -facing.x) * (body.radius + 3.0 * GEM_RADIUS);
            let gems = enemy.gems().into_iter().zip([middle + aside, middle - aside]);
            for (gem, place) in gems.filter(|_| are_shown && enemy.controls().present) {
                let size = Basis::from_scale(Vector3::new(1.0, 1.6, 1.0) * GEM_RADIUS as f32);
                if let Some((_, color)) = colors.iter().find(|(name, _)| Some(&**name) == gem) {
                    self.spikes.push(Transform3D::new(size, to_godot(place)), *color);
                }
            }
            !colors.is_empty()
        });
    }

    fn gather_shot(
        &mut self,
        shot: &Shot,
        drawn_at: Option<Vector3>,
        tilt: Basis,
        shows_hazards: bool,
    ) {
        let (plan, technique) = (shot.plan(), shot.technique().map(|(_, technique)| technique));
        let color = color_of(plan, technique);
        if let Some(mark) = shot.mark().filter(|_| shot.landing().is_none()) {
            if shows_hazards {
                self.hazards.add(shot, &mark, tilt, color);
            }
            // The game's own scene is for what flies.
            return;
        }
        let mut place =
            Transform3D::new(aimed_along(to_godot(shot.heading())), to_godot(shot.position()));
        if let Some(landing) = shot.landing() {
            let ring = flat_ring(to_godot(landing), shot.radius() as f32);
            self.rings
                .push(Transform3D::new(tilt * ring.basis, ring.origin), color.with_alpha(0.7));
        }
        if let Some(look) = self.custom_looks.get_mut(&shot.id()) {
            let start = to_godot(shot.origin());
            let fade = (1.0 - place.origin.distance_to(start) / MUZZLE_FADE).max(0.0);
            place.origin += look.muzzle.map_or(Vector3::ZERO, |muzzle| (muzzle - start) * fade);
            look.place = Some(place);
            if look.scene.is_some() || look.node.is_some() {
                return;
            }
        }
        if between_ticks::tick().is_some() {
            self.drawn_at.insert(shot.id(), place.origin);
        }
        let trail = drawn_at.map_or(Vector3::ZERO, |before| before - place.origin);
        let radius = (if shot.landing().is_some() { 0.25 } else { shot.radius() as f32 }).max(0.1);
        let sized = |x: f32, y, z| place.scaled_local(Vector3::new(x, y, z) * radius);
        let core = color.lerp(Color::WHITE, 0.6);
        match technique.map_or(plan.attack().projectile_visual, |technique| technique.visual) {
            ShotVisual::Orb => {
                self.balls.push_moving(sized(1.0, 1.0, 1.2), color.with_alpha(0.8), trail);
                self.balls.push_moving(sized(0.6, 0.6, 0.7), core, trail);
            }
            ShotVisual::Laser => {
                self.balls.push_moving(sized(0.45, 0.45, 4.0), color.with_alpha(0.8), trail);
                self.balls.push_moving(sized(0.2, 0.2, 3.6), core, trail);
            }
            ShotVisual::Shard => {
                self.spikes.push_moving(sized(0.9, 0.9, 2.6), color.with_alpha(0.8), trail);
                self.spikes.push_moving(sized(0.4, 0.4, 1.8), core, trail);
            }
            ShotVisual::Sonic => {
                for (size, behind) in [(2.0, 0.0), (1.5, 1.0), (1.0, 2.0)] {
                    let ring = sized(size, size, 3.0 * size)
                        .translated(-place.basis.col_c() * behind * radius);
                    self.rings.push_moving(
                        ring.rotated_local(Vector3::RIGHT, FRAC_PI_2),
                        color,
                        trail,
                    );
                }
            }
        }
    }
}

impl CustomLook {
    /// False once the shot is gone.
    fn draw(&mut self, root: &Gd<Node>) -> bool {
        let Some(place) = self.place else {
            self.node.iter().filter_map(scene::alive).for_each(|mut node| node.queue_free());
            return false;
        };
        let is_new = self.scene.is_some();
        self.node = self.scene.take().and_then(|scene| scene.instantiate()).or(self.node.take());
        let Some(mut node) = self.node.as_ref().and_then(scene::alive) else { return true };
        if let Ok(mut spatial) = node.clone().try_cast::<Node3D>() {
            let scale = spatial.get_scale();
            spatial.set_transform(place.scaled_local(scale));
        }
        match scene::alive(root) {
            Some(mut root) if is_new => root.add_child(&node),
            None if is_new => node.queue_free(),
            _ => {}
        }
        true
    }
}

/// The row's colour is for its own shot, and not for what its events cast.
pub fn color_of(plan: &Plan, technique: Option<&Technique>) -> Color {
    let is_own = technique.map(std::ptr::from_ref) == plan.technique().map(std::ptr::from_ref);
    let of_row = plan.attack().projectile_color.filter(|_| is_own);
    of_row.or(technique.map(|technique| technique.color)).map_or(DEFAULT_COLOR, to_color)
}

fn to_color(table::Color([red, green, blue]): table::Color) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn flat_ring(centre: Vector3, radius: f32) -> Transform3D {
    Transform3D::new(
        Basis::from_scale(Vector3::new(radius, 0.3, radius)),
        centre + Vector3::UP * ABOVE_THE_FLOOR,
    )
}

/// Of outer radius 1, lying flat.
fn ring() -> Gd<Mesh> {
    let mut mesh = TorusMesh::new_gd();
    mesh.set_inner_radius(0.9);
    mesh.set_outer_radius(1.0);
    mesh.set_rings(32);
    mesh.set_ring_segments(4);
    mesh.upcast()
}
