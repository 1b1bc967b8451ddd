//! `EnemyBrainTopDown`: `EnemyBrain`'s own code, compiled again for 2D nodes. So in Rust it has that name.
#![allow(clippy::duplicate_mod)]

#[path = "brain/link.rs"]
mod link;
#[path = "brain/methods.rs"]
mod methods;
#[path = "brain/names.rs"]
mod names;

use std::rc::Rc;

use enemy_attacks_core::enemy::State;
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::ground::Body;
use godot::classes::{AnimationPlayer, CharacterBody2D, PackedScene, Path2D};
use godot::prelude::*;

use super::brain::members::members;
use crate::arguments::LooseDictionary;
use crate::convert::{to_core_2d, to_godot_2d};
use crate::scene;
use crate::sim::{Brain, Puppetry, Stage};
use crate::space::{Floor2D, Space};
use crate::view::actor::{ArtSetup, BrainSetup, TopDownSetup};
use crate::view::visuals::Style;

type Character = CharacterBody2D;
type Placed = Node2D;
type Route = Path2D;
type Vector = Vector2;

const NO_BODY: &str = "An EnemyBrainTopDown does nothing unless its parent is a CharacterBody2D. Move it under the enemy's body.";

/// [EnemyBrain] for a CharacterBody2D that is seen from above, with the same table, stats, methods
/// and signals. Its vectors are in pixels, and the table and the stats stay in metres.
///
/// Give it [member enemy_data], and put the player in the group `player` with a method
/// `take_damage(amount)`. It plays the AnimatedSprite2D, AnimationPlayer or AnimationTree under the
/// body, draws its telegraphs and shots, and never frees the body.
#[derive(GodotClass)]
#[class(init, tool, base = Node, rename = EnemyBrainTopDown)]
pub struct EnemyBrain {
    base: Base<Node>,
    /// Its stats, and by `id` its entry in the table: an [EnemyBrainStats], or any resource with
    /// fields of the same names.
    #[export]
    #[var(set = set_enemy_data)]
    enemy_data: Option<Gd<Resource>>,
    /// What a metre of the table and of the stats is here. All the enemies of a level need the same.
    #[export(range = (1.0, 256.0, or_greater, suffix = "px"))]
    #[var(set = set_pixels_per_metre)]
    #[init(val = 32.0)]
    pixels_per_metre: f64,
    /// The way that it faces. The body itself is never turned.
    #[export]
    #[var(get = get_facing, set = set_facing)]
    #[init(val = Vector2::DOWN)]
    facing: Vector2,
    /// If set, the one that it chases. Members of [member target_group] can still be hit.
    #[export]
    #[var(get = get_assigned_target, set = set_assigned_target)]
    target: PhantomVar<Option<Gd<Node2D>>>,
    /// The group whose nearest living member it chases.
    #[export]
    #[var(set = set_target_group)]
    #[init(val = "player".into())]
    target_group: StringName,
    /// Its side. Empty is `enemies`. If it is the name in [member target_group], it spares that group:
    /// so `player` makes an ally, and those who are after that group fight it too.
    #[export]
    #[var(set = set_faction)]
    faction: StringName,
    /// The factions that it fights, beside its [member target_group]. An ally has `enemies` here.
    #[export]
    #[var(set = set_hostile_to)]
    hostile_to: PackedStringArray,
    /// If false, your own code leads: it attacks only on [method start_attack], and moves the body
    /// only for an attack's travel.
    #[export]
    #[var(set = set_autonomous)]
    #[init(val = true)]
    autonomous: bool,
    /// If true, it does nothing and takes no damage until [method reveal]. Hiding it is up to you.
    #[export]
    #[var(get = is_dormant, set = set_dormant)]
    dormant: bool,
    /// If false, it starts no attack by itself, and still walks.
    #[export]
    #[var(set = set_can_attack)]
    #[init(val = true)]
    can_attack: bool,
    /// If false, hits hurt it without interrupting it.
    #[export]
    #[var(set = set_can_stagger)]
    #[init(val = true)]
    can_stagger: bool,
    /// For slow, freeze and hit-stop. 0 pauses it and cancels nothing. Released shots and the death
    /// clip ignore it.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set = set_time_scale)]
    #[init(val = 1.0)]
    time_scale: f64,
    /// Multiplies the damage that it deals, before rounding.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(set = set_damage_scale)]
    #[init(val = 1.0)]
    damage_scale: f64,
    /// Seeds its random choices. 0 draws a seed from the director.
    #[export]
    #[var(set = set_seed)]
    seed: i64,
    /// Writes over its head whom it is after, and what holds back each of its attacks.
    #[export]
    #[var(set = set_debug_explain)]
    debug_explain: bool,

    #[export_group(name = "Look")]
    /// How many directions it is shown in: by clips such as `walk_down` and `attack_left`, or by a
    /// blend space's points. A side that has no clip is the other one flipped. With 1 nothing is.
    #[export(enum = (One = 1, Two = 2, Four = 4, Eight = 8))]
    #[var(set = set_directions)]
    #[init(val = 4)]
    directions: i64,
    /// Whether clips that name no direction, or only `side`, face left.
    #[export]
    #[var(set = set_art_faces_left)]
    art_faces_left: bool,
    /// For art that is seen from straight above: its picture is turned, and never flipped.
    #[export]
    #[var(set = set_rotates_art)]
    rotates_art: bool,
    /// How far up the screen a metre of height is drawn, in metres: for jumps, flyers and shots.
    #[export(range = (0.0, 2.0, 0.05))]
    #[var(set = set_height_scale)]
    #[init(val = 0.5)]
    height_scale: f32,
    /// Switches on `y_sort_enabled` for the body's parent, unless a floor under that would then cover
    /// the body. Shots are sorted with the bodies.
    #[export]
    #[var(set = set_y_sort)]
    #[init(val = true)]
    y_sort: bool,
    /// Whether the ground that its attacks threaten is drawn.
    #[export]
    #[var(set = set_show_telegraphs)]
    #[init(val = true)]
    show_telegraphs: bool,
    /// The colour of that ground until it hurts.
    #[export]
    #[var(set = set_telegraph_color)]
    #[init(val = Color::from_rgba(1.0, 0.75, 0.2, 0.25))]
    telegraph_color: Color,
    /// Its colour while it hurts.
    #[export]
    #[var(set = set_hot_color)]
    #[init(val = Color::from_rgba(1.0, 0.2, 0.15, 0.45))]
    hot_color: Color,
    /// The player of its clips. If not set, the AnimatedSprite2D under the body, or else the first
    /// AnimationPlayer. An active AnimationTree that uses it is driven in its place.
    #[export]
    #[var(get = get_animation_player, set = set_animation_player)]
    animation_player: PhantomVar<Option<Gd<AnimationPlayer>>>,
    /// Clip names by token, for a rig whose names say nothing: `{"atk": "Take 003"}`.
    #[export]
    #[var(set = set_clips)]
    clips: LooseDictionary,
    /// Your own look for its shots, pointing along +X. It is moved, turned and freed for you.
    #[export]
    projectile_scene: Option<Gd<PackedScene>>,
    /// The node that its shots are seen to leave from. It changes nothing about what they hit.
    #[export]
    #[var(get = get_muzzle, set = set_muzzle)]
    muzzle: PhantomVar<Option<Gd<Node2D>>>,

    #[export_group(name = "Movement")]
    /// The route that it walks while it is idle: round and round if the curve is closed, and otherwise
    /// to and fro. Call [method refresh] after changing the curve.
    #[export]
    #[var(get = get_patrol_path, set = set_patrol_path)]
    patrol_path: PhantomVar<Option<Gd<Path2D>>>,
    /// The physics layers of walls, those of TileMapLayers among them.
    #[export(flags_2d_physics)]
    #[var(set = set_world_mask)]
    #[init(val = 1)]
    world_mask: u32,
    /// The navigation layers whose meshes and links it may use.
    #[export(flags_2d_navigation)]
    #[var(set = set_navigation_layers)]
    #[init(val = 1)]
    navigation_layers: u32,

    #[export_group(name = "Saving and Networks")]
    /// What it is saved, seeded and stepped by. Empty is its path from the root of the director's
    /// scene. It can be set until its first step.
    #[export]
    #[var(get = get_state_id, set = set_state_id)]
    state_id: GString,
    /// If true, it decides nothing and deals no damage, and shows what [member puppet_state] is given.
    #[export]
    #[var(get = is_puppet, set = set_puppet)]
    puppet: PhantomVar<bool>,
    /// All that its puppets need to know now. Have a MultiplayerSynchronizer send it always.
    #[var(get = get_puppet_state, set = set_puppet_state)]
    puppet_state: PhantomVar<PackedByteArray>,

    // Nodes are held by id, since the game may free them.
    target_id: Option<InstanceId>,
    player_id: Option<InstanceId>,
    muzzle_id: Option<InstanceId>,
    patrol_path_id: Option<InstanceId>,

    stage: Option<Rc<Stage>>,
    enemy: Option<EnemyId>,
    presence: link::Presence,
    puppetry: Puppetry,
}

members! {
    #[func]
    fn set_pixels_per_metre(&mut self, value: f64) {
        if !(0.01..=1e6).contains(&value) {
            return self.refuse("pixels_per_metre", value, "a number above 0, such as the side of a tile");
        }
        self.pixels_per_metre = value;
        self.unbind();
    }

    #[func]
    fn get_facing(&self) -> Vector2 {
        self.peek(|enemy| to_godot_2d(enemy.facing())).unwrap_or(self.facing)
    }

    #[func]
    fn set_facing(&mut self, value: Vector2) {
        let Some(facing) = to_core_2d(value).try_normalize() else { return };
        self.facing = value;
        if let Some(position) = self.peek(|enemy| enemy.position()) {
            self.change(|fight, id| fight.place(id, position, facing));
        }
    }

    #[func]
    fn set_directions(&mut self, value: i64) {
        if ![1, 2, 4, 8].contains(&value) {
            return self.refuse("directions", value, "1, 2, 4 or 8");
        }
        self.directions = value;
        self.unbind();
    }

    #[func]
    fn set_art_faces_left(&mut self, value: bool) {
        self.art_faces_left = value;
        self.unbind();
    }

    #[func]
    fn set_rotates_art(&mut self, value: bool) {
        self.rotates_art = value;
        self.unbind();
    }

    #[func]
    fn set_height_scale(&mut self, value: f32) {
        self.height_scale = value;
        self.unbind();
    }

    #[func]
    fn set_y_sort(&mut self, value: bool) {
        self.y_sort = value;
        self.unbind();
    }

    #[func]
    fn set_show_telegraphs(&mut self, value: bool) {
        self.show_telegraphs = value;
        self.unbind();
    }

    #[func]
    fn set_telegraph_color(&mut self, value: Color) {
        self.telegraph_color = value;
        self.unbind();
    }

    #[func]
    fn set_hot_color(&mut self, value: Color) {
        self.hot_color = value;
        self.unbind();
    }
}

impl EnemyBrain {
    fn floor(&self) -> Floor2D {
        let viewport = self.base().is_inside_tree().then(|| self.base().get_viewport()).flatten();
        let world = viewport.and_then(|it| it.find_world_2d()).map(|it| it.instance_id());
        Floor2D { pixels_per_metre: self.pixels_per_metre, world }
    }

    fn own_space(&self) -> Space {
        Space::TopDown(self.floor())
    }

    fn own_body(&self, shared: Body) -> Body {
        shared
    }

    fn own_setup(&self, shared: BrainSetup) -> BrainSetup {
        let own = TopDownSetup {
            floor: self.floor(),
            facing: to_core_2d(self.facing).normalize(),
            art: ArtSetup::new(self.directions as u8, self.art_faces_left, self.rotates_art),
            style: Style {
                shows_telegraphs: self.show_telegraphs,
                telegraph_color: self.telegraph_color,
                hot_color: self.hot_color,
                height_scale: if self.height_scale.is_finite() { self.height_scale } else { 0.0 },
            },
            sorts_by_y: self.y_sort,
        };
        BrainSetup { top_down: Some(own), ..shared }
    }

    fn refuse(&mut self, property: &str, value: impl std::fmt::Display, wanted: &str) {
        let name = scene::describe(&self.base());
        // A game's Logger may ask this brain.
        let _unborrowed = self.base_mut();
        godot_error!(
            "{name}: {property} cannot be {value}, so it stays as it was. Give it {wanted}."
        );
    }
}
