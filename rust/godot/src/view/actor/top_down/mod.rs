//! The nodes that play an enemy who is seen from above. Its body is moved, and never turned.

mod art;
mod blend_spaces;
mod frames;
mod picture;

use std::cell::{Cell, RefCell};

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::ground::Body;
use glam::{DVec2, DVec3};
use godot::classes::{CharacterBody2D, PhysicsBody2D};
use godot::prelude::*;

pub use art::{Art, ArtSetup};

use super::{Actor, BrainSetup, Nodes, Pose, stats_of};
use crate::characters::{Characters, Contacts, Extent, Outline, WITHIN_A_TICK};
use crate::convert::{to_core, to_godot};
use crate::scene;
use crate::space::{Floor2D, Space};
use crate::view::clips::Jump;
use crate::view::visuals::{Style, sort_by_y};

/// Less than this many pixels is the engine's rounding, and not the game's doing.
const NOISE: f32 = 1e-3;

/// The properties that only a top-down brain has.
#[derive(Clone, Copy)]
pub struct TopDownSetup {
    pub floor: Floor2D,
    pub facing: DVec2,
    pub art: ArtSetup,
    pub style: Style,
    pub sorts_by_y: bool,
}

pub struct TopDownScene {
    pub stats: Stats,
    pub rig: Rig,
    pub shape: Body,
    body: Gd<CharacterBody2D>,
    extent: Option<Extent>,
    art: Box<Art>,
    setup: TopDownSetup,
}

/// The fight has its enemy at the middle of the body's shapes, wherever the origin is.
pub struct Parts {
    pub art: Box<Art>,
    pub style: Style,
    body: Gd<Node2D>,
    floor: Floor2D,
    extent: Option<Extent>,
    contacts: Box<Contacts<PhysicsBody2D>>,
    /// From the body's origin to that middle.
    offset: Vector2,
    /// Where the origin was last seen or put, in the world.
    origin: Vector2,
    facing: DVec2,
    teleports: Option<u32>,
    is_loaded: bool,
}

impl TopDownScene {
    /// `None` if a getter of the stats has freed the body.
    pub fn read(
        body: Gd<CharacterBody2D>,
        brain: &BrainSetup,
        setup: &TopDownSetup,
    ) -> Option<Self> {
        let stats = brain.enemy_data.as_ref().map(stats_of).unwrap_or_default();
        let (body, floor) = (scene::alive(&body)?, setup.floor);
        let extent = Extent::of_any_from_above(&body.clone().upcast(), floor);
        let player = brain.player.as_ref().and_then(scene::alive);
        let art = Art::find(&body.clone().upcast(), player, offset_of(extent, floor), setup.art);
        let radius = extent.map_or(stats.collision_radius, |it| it.inner_radius().into());
        let shape = Body {
            radius,
            // A lower body would have each wall asked about twice, in case it is a roof.
            height: (2.4 * radius + 0.5).max(1.8),
            collision_layer: body.get_collision_layer(),
            collision_mask: body.get_collision_mask(),
            ..Body::default()
        };
        let rig = art.rig().with_overrides(brain.clips.clone());
        Some(Self { stats, rig, shape, body, extent, art: Box::new(art), setup: *setup })
    }

    pub fn into_actor(self, brain: Gd<Node>, previous: Option<&Actor>) -> Actor {
        let Self { body, extent, mut art, setup, shape, .. } = self;
        let TopDownSetup { floor, mut facing, style, .. } = setup;
        if let Some(mut old) = previous.and_then(Actor::top_down) {
            art.carry_on_from(&mut old.art);
            facing = old.facing;
        }
        let home = body.get_parent();
        home.iter().filter(|_| setup.sorts_by_y).for_each(sort_by_y);
        let parent_origin = home.as_ref().and_then(|it| Space::TopDown(floor).place_of(it));
        Actor {
            brain,
            body_id: body.instance_id(),
            body_rid: body.get_rid(),
            shape,
            home: home.map_or(0, |home| scene::number(home.instance_id())),
            parent_origin: parent_origin.unwrap_or_default().as_vec3(),
            area: None,
            clip_fault: None,
            clip_speed: Cell::new(art.speed().unwrap_or(1.0)),
            contact_range: extent.map_or(0.0, |it| it.outer_radius()) + 2.0 * WITHIN_A_TICK,
            has_contacts: Cell::new(false),
            nodes: RefCell::new(Nodes::TopDown(Parts {
                art,
                style,
                contacts: Box::new(Contacts::new(body.clone().upcast())),
                body: body.upcast(),
                floor,
                extent,
                offset: offset_of(extent, floor),
                origin: Vector2::splat(f32::NAN),
                facing,
                teleports: None,
                is_loaded: false,
            })),
        }
    }
}

impl Parts {
    /// Where it stands and faces.
    pub fn look_up(&mut self) -> (DVec3, DVec2) {
        if let Some(body) = scene::alive(&self.body) {
            let is_in_tree = body.is_inside_tree();
            self.origin = if is_in_tree { body.get_global_position() } else { body.get_position() };
        }
        (self.floor.to_metres(self.origin + self.offset), self.facing)
    }

    /// Where the game has put the body, if it has. Its height and its facing stay as the core `knows` them.
    pub fn moved_from(&mut self, knows: impl FnOnce() -> (DVec3, DVec2)) -> Option<(DVec3, DVec2)> {
        let origin = self.body.is_instance_valid().then(|| self.body.get_global_position())?;
        let noise = NOISE + origin.x.abs().max(origin.y.abs()) * 1e-6;
        if origin.distance_squared_to(self.origin) <= noise * noise {
            return None;
        }
        self.origin = origin;
        let ((before, facing), now) = (knows(), self.floor.to_metres(origin + self.offset));
        let is_in_place = self.floor.to_pixels(now - before).length() <= noise;
        (!is_in_place).then(|| (now.with_y(before.y.max(0.0)), facing))
    }

    /// The next pose is loaded, and not walked to.
    pub fn expect(&mut self, jump: Jump) {
        self.is_loaded |= jump == Jump::Load;
        self.art.expect(jump);
    }

    /// Returns what [`Art::show`] does.
    pub fn show(&mut self, pose: &Pose) -> bool {
        self.show_body(pose);
        self.art.lift(pose.lift, self.floor.pixels_per_metre as f32 * self.style.height_scale);
        self.art.show(&pose.cue, pose.facing, pose.rig_owner, pose.is_dead)
    }

    pub fn show_body(&mut self, pose: &Pose) {
        let origin = self.floor.to_pixels(pose.position) - self.offset;
        let has_jumped = std::mem::take(&mut self.is_loaded)
            | self.teleports.replace(pose.teleports).is_some_and(|it| it != pose.teleports);
        self.facing = pose.facing;
        if origin != self.origin && origin.is_finite() && self.body.is_instance_valid() {
            self.origin = origin;
            self.body.set_global_position(origin);
            if has_jumped && self.body.is_instance_valid() {
                self.body.reset_physics_interpolation();
            }
        }
    }

    /// Returns whether there is anything to undo later.
    pub fn spare(&mut self, characters: &Characters<PhysicsBody2D>, pose: &Pose) -> bool {
        if let Some(extent) = self.extent {
            let origin = to_godot(pose.position.with_y(0.0));
            let extent = Extent { centre: extent.centre - extent.level_offset(), ..extent };
            let outline = Outline { extent, origin, forward: Vector2::DOWN };
            self.contacts.follow(outline, pose.is_corpse, characters);
        }
        !self.contacts.is_idle()
    }
}

fn offset_of(extent: Option<Extent>, floor: Floor2D) -> Vector2 {
    extent.map_or(Vector2::ZERO, |extent| floor.to_pixels(to_core(extent.centre)))
}
