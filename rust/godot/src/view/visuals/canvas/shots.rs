//! What flies, each sorted by the ground below it, and the hazards that lie on the ground.

use std::f64::consts::PI;

use enemy_attacks_core::Mark;
use enemy_attacks_core::fight::Shot;
use enemy_attacks_core::table::{ShotVisual, TechniqueShape};
use glam::{DVec2, DVec3};
use godot::classes::node::InternalMode;
use godot::classes::{PackedScene, RenderingServer};
use godot::prelude::*;

use super::layers::{Item, Layers};
use super::paint::Paint;
use super::{CanvasView, lifted};
use crate::convert::to_core;
use crate::scene;
use crate::space::Floor2D;
use crate::view::visuals::shots::{CustomLook, MUZZLE_FADE, color_of};

const SHADOW: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.25);
const MOST_FLAMES: f64 = 24.0;
/// Radians from one flame of a pool to the next, which spread them evenly over it.
const GOLDEN_ANGLE: f64 = 2.399_963;

pub struct Flying {
    home: u64,
    height_scale: f32,
    /// From where it left to the point of the floor that its muzzle is seen in front of.
    muzzle: Option<DVec3>,
    look: Look,
    /// The ground below it, and how it is seen from there. `None` once it is gone.
    place: Option<(Vector2, Transform2D)>,
    has_jumped: bool,
}

enum Look {
    /// It points along +X.
    Paint(Paint),
    /// One that is sorted, and one under it that is lifted and turned.
    Items([Item; 2]),
    Scene(Gd<PackedScene>),
    Nodes([Gd<Node2D>; 2]),
}

impl CanvasView {
    pub(super) fn add_shot(
        &mut self,
        shot: &Shot,
        look: Option<CustomLook>,
        height_scale: Option<f32>,
        shows_hazards: bool,
        floor: Floor2D,
    ) {
        let color = color_of(shot.plan(), shot.technique().map(|(_, technique)| technique));
        let height_scale = height_scale.unwrap_or(0.0);
        match shot.mark() {
            Some(mark) if shot.landing().is_some() => {
                self.layers(shot.home(), floor).ground.mark(&mark, color.with_alpha(0.2));
            }
            Some(mark) if shows_hazards => {
                return add_hazard(
                    self.layers(shot.home(), floor),
                    shot,
                    &mark,
                    color,
                    height_scale,
                );
            }
            Some(_) => return,
            None => {}
        }
        let flying = self.flying.entry(shot.id()).or_insert_with(|| {
            let (scene, muzzle) = look.map(|look| (look.scene, look.muzzle)).unwrap_or_default();
            Flying {
                home: shot.home(),
                height_scale,
                muzzle: muzzle.map(|at| to_core(at) - lifted(shot.origin(), height_scale)),
                look: scene.map_or_else(|| Look::Paint(paint(shot, color, floor)), Look::Scene),
                place: None,
                has_jumped: true,
            }
        });
        let (position, height_scale) = (shot.position(), flying.height_scale);
        let fade = (1.0 - position.distance(shot.origin()) / f64::from(MUZZLE_FADE)).max(0.0);
        let seen = lifted(position, height_scale) + flying.muzzle.unwrap_or_default() * fade;
        let heading = shot.heading();
        let angle =
            DVec2::new(heading.x, heading.z - heading.y * f64::from(height_scale)).to_angle();
        let lift = Transform2D::from_angle_origin(angle as f32, floor.to_pixels(seen - position));
        flying.place = Some((floor.to_pixels(position), lift));
    }
}

impl Flying {
    pub fn expect_jump(&mut self) {
        self.has_jumped = true;
    }

    /// False once the shot is gone.
    pub fn draw(&mut self, floor: Floor2D) -> bool {
        let home = scene::numbered::<Node>(self.home).filter(|home| home.is_inside_tree());
        let Some(((ground, lift), home)) = self.place.take().zip(home) else { return false };
        let mut server = RenderingServer::singleton();
        let has_jumped = std::mem::take(&mut self.has_jumped);
        match &mut self.look {
            Look::Paint(paint) => {
                let Some(sorted) = Item::under(&home, floor, i32::MAX) else { return false };
                let seen = Item(server.canvas_item_create());
                server.canvas_item_set_parent(seen.0, sorted.0);
                paint.hand_to(seen.0);
                if self.height_scale > 0.0 {
                    paint.oval(DVec3::ZERO, [0.2, 0.1], 10, SHADOW);
                    paint.hand_to(sorted.0);
                }
                self.look = Look::Items([sorted, seen]);
            }
            Look::Scene(scene) => {
                let (mut sorted, mut seen) = (Node2D::new_alloc(), Node2D::new_alloc());
                sorted.set_name("Shot");
                sorted.add_child(&seen);
                home.clone().add_child_ex(&sorted).internal(InternalMode::BACK).done();
                if let (Some(mut sorted), Some(mut seen)) =
                    (scene::alive(&sorted), scene::alive(&seen))
                {
                    // Before the game's scene enters, whose scripts may note where they are.
                    sorted.set_global_position(ground);
                    seen.set_transform(lift);
                }
                match scene.instantiate() {
                    Some(own) if seen.is_instance_valid() => seen.add_child(&own),
                    own => own.into_iter().for_each(Gd::free),
                }
                self.look = Look::Nodes([sorted, seen]);
            }
            _ => {}
        }
        match &mut self.look {
            Look::Items([sorted, seen]) => {
                sorted.put(&home, ground);
                server.canvas_item_set_transform(seen.0, lift);
                for item in [sorted, seen].into_iter().filter(|_| has_jumped) {
                    server.canvas_item_reset_physics_interpolation(item.0);
                }
            }
            Look::Nodes([sorted, seen])
                if seen.is_instance_valid() && sorted.is_instance_valid() =>
            {
                sorted.set_global_position(ground);
                seen.set_transform(lift);
                if has_jumped {
                    sorted.reset_physics_interpolation();
                }
            }
            _ => {}
        }
        true
    }
}

impl Drop for Flying {
    fn drop(&mut self) {
        if let Look::Nodes([sorted, _]) = &self.look {
            scene::alive(sorted).iter_mut().for_each(|node| node.queue_free());
        }
    }
}

fn paint(shot: &Shot, color: Color, floor: Floor2D) -> Paint {
    let (mut paint, core) = (Paint::new(floor), color.lerp(Color::WHITE, 0.6));
    let radius = if shot.landing().is_some() { 0.25 } else { shot.radius().max(0.1) };
    let visual =
        shot.technique().map_or(shot.plan().attack().projectile_visual, |(_, it)| it.visual);
    let (length, width, sides) = match visual {
        ShotVisual::Orb => (1.15, 1.0, 14),
        ShotVisual::Laser => (4.0, 0.45, 14),
        ShotVisual::Shard => (2.6, 0.9, 4),
        ShotVisual::Sonic => {
            for (size, behind) in [(1.0, 2.0), (1.5, 1.0)] {
                let radii = [0.3 * radius, size * radius];
                paint.oval(DVec3::NEG_X * behind * radius, radii, 14, color.with_alpha(0.6));
            }
            (0.4, 2.0, 14)
        }
    };
    for (share, color) in [(radius, color.with_alpha(0.85)), (0.6 * radius, core)] {
        paint.oval(DVec3::ZERO, [length * share, width * share], sides, color);
    }
    paint
}

fn add_hazard(layers: &mut Layers, shot: &Shot, mark: &Mark, color: Color, height_scale: f32) {
    let (centre, radius, pale) = (shot.position(), shot.radius(), color.lerp(Color::WHITE, 0.65));
    let shape = shot.technique().map(|(_, technique)| technique.shape);
    let is_alight = mark.is_hot && shape != Some(TechniqueShape::Mine);
    let strength = if is_alight { 0.5 } else { 0.1 + 0.15 * shot.readiness() as f32 };
    layers.ground.mark(mark, color.with_alpha(strength));
    match shape {
        Some(TechniqueShape::Beam) if mark.is_hot => {
            let [from, to] = [0.0, 1.0].map(|share| lifted(shot.path(share), height_scale));
            layers.air.line(from, to, 2.0 * radius, color.with_alpha(0.55));
            layers.air.line(from, to, 0.8 * radius, pale);
            [from, to]
                .into_iter()
                .for_each(|end| layers.air.disc(end, 1.3 * radius, pale.with_alpha(0.7)));
        }
        Some(TechniqueShape::Mine) => {
            let is_lit = mark.is_hot && (shot.age() / 0.6).fract() < 0.5;
            layers.ground.disc(centre, 0.3, color.darkened(0.75));
            layers.ground.disc(centre, 0.12, if is_lit { pale } else { color });
        }
        Some(TechniqueShape::Shockwave) if mark.is_hot => layers.ground.ring(centre, radius, pale),
        Some(TechniqueShape::Pool) if mark.is_hot => {
            let count = (5.0 * radius * radius).clamp(3.0, MOST_FLAMES);
            for flame in (0..count as u8).map(f64::from) {
                let spot = DVec2::from_angle(flame * GOLDEN_ANGLE)
                    * 0.85
                    * radius
                    * ((flame + 0.5) / count).sqrt();
                let life = ((shot.age() * 1.25 + flame * flame * 0.37).fract() * PI).sin()
                    * radius.min(1.0);
                let middle = centre + DVec3::new(spot.x, 0.0, spot.y - 0.15 * life);
                layers.ground.diamond(
                    middle,
                    [0.04 + 0.09 * life, 0.3 * life],
                    pale.with_alpha(0.8),
                );
            }
        }
        Some(TechniqueShape::Pool | TechniqueShape::Burst) => {
            layers.ground.disc(centre, radius * shot.readiness(), color.with_alpha(0.2));
        }
        _ => {}
    }
}
