//! `EnemyBrain`, and all that it shares with `EnemyBrainTopDown`. A Godot class cannot be generic, so
//! `link`, `methods` and `names` are compiled for each, against the types that each names.

pub(super) mod advice;
mod link;
pub(super) mod members;
mod methods;
mod names;

use std::rc::Rc;

use enemy_attacks_core::enemy::State;
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::ground::Body;
use godot::classes::{AnimationPlayer, CharacterBody3D, PackedScene, Path3D};
use godot::prelude::*;

use crate::arguments::LooseDictionary;
use crate::scene;
use crate::sim::{Brain, Puppetry, Stage};
use crate::space::Space;
use crate::view::actor::BrainSetup;

type Character = CharacterBody3D;
type Placed = Node3D;
type Route = Path3D;
type Vector = Vector3;

const NO_BODY: &str = "An EnemyBrain does nothing unless its parent is a CharacterBody3D. Move it under the enemy's body.";

/// Makes its parent, a CharacterBody3D, chase, telegraph and attack as the attack table says.
///
/// Give it [member enemy_data], and put the player in the group `player` with a method
/// `take_damage(amount)`. It plays the AnimationTree or AnimationPlayer under the body, and never
/// frees the body.
///
/// Every [signal attack_started] is followed by one [signal attack_finished] or one
/// [signal attack_cancelled]. A handler may call any method, add enemies and free nodes.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct EnemyBrain {
    base: Base<Node>,
    /// Its stats, and by `id` its entry in the table: an [EnemyBrainStats], or any resource with
    /// fields of the same names.
    #[export]
    #[var(set = set_enemy_data)]
    enemy_data: Option<Gd<Resource>>,
    /// If set, the one that it chases. Members of [member target_group] can still be hit.
    #[export]
    #[var(get = get_assigned_target, set = set_assigned_target)]
    target: PhantomVar<Option<Gd<Node3D>>>,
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
    /// The player of its clips. If not set, the first one under the body. An active AnimationTree
    /// that uses it is driven in its place.
    #[export]
    #[var(get = get_animation_player, set = set_animation_player)]
    animation_player: PhantomVar<Option<Gd<AnimationPlayer>>>,
    /// Clip names by token, for a rig whose names say nothing: `{"atk": "Take 003"}`.
    #[export]
    #[var(set = set_clips)]
    clips: LooseDictionary,
    /// The body's axis that faces forward.
    #[export(enum = (PositiveZ = 0, NegativeZ = 1))]
    #[var(set = set_model_front)]
    model_front: i32,
    /// Your own look for its shots, pointing along +Z. It is moved, turned and freed for you.
    #[export]
    projectile_scene: Option<Gd<PackedScene>>,
    /// The node that its shots are seen to leave from. It changes nothing about what they hit.
    #[export]
    #[var(get = get_muzzle, set = set_muzzle)]
    muzzle: PhantomVar<Option<Gd<Node3D>>>,

    #[export_group(name = "Movement")]
    /// The route that it walks while it is idle: round and round if the curve is closed, and otherwise
    /// to and fro. Call [method refresh] after changing the curve.
    #[export]
    #[var(get = get_patrol_path, set = set_patrol_path)]
    patrol_path: PhantomVar<Option<Gd<Path3D>>>,
    /// The physics layers of floors and walls.
    #[export(flags_3d_physics)]
    #[var(set = set_world_mask)]
    #[init(val = 1)]
    world_mask: u32,
    /// The navigation layers whose meshes and links it may use.
    #[export(flags_3d_navigation)]
    #[var(set = set_navigation_layers)]
    #[init(val = 1)]
    navigation_layers: u32,
    /// It dies when it has fallen this far below where it last stood. 0 is never.
    #[export(range = (0.0, 200.0, or_greater, suffix = "m"))]
    #[var(set = set_kill_depth)]
    #[init(val = 50.0)]
    kill_depth: f32,
    /// If true, the body is moved by `move_and_slide()` on every tick, at many times the cost.
    #[export]
    #[var(set = set_use_move_and_slide)]
    use_move_and_slide: bool,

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

members::members! {
    /// For [member model_front]: the body faces along +Z, as glTF models do.
    #[constant]
    const FRONT_POS_Z: i32 = 0;
    /// For [member model_front]: the body faces along -Z, as `look_at()` assumes.
    #[constant]
    const FRONT_NEG_Z: i32 = 1;

    #[func]
    fn set_model_front(&mut self, value: i32) {
        self.model_front = value;
        self.unbind();
    }

    #[func]
    fn set_kill_depth(&mut self, value: f32) {
        self.kill_depth = value;
        self.retune();
    }

    #[func]
    fn set_use_move_and_slide(&mut self, value: bool) {
        self.use_move_and_slide = value;
        self.unbind();
    }
}

impl EnemyBrain {
    fn own_space(&self) -> Space {
        Space::Spatial
    }

    fn own_body(&self, shared: Body) -> Body {
        Body { kill_depth: self.kill_depth, ..shared }
    }

    fn own_setup(&self, shared: BrainSetup) -> BrainSetup {
        let front = if self.model_front == Self::FRONT_NEG_Z { -1.0 } else { 1.0 };
        BrainSetup { front, slides: self.use_move_and_slide, ..shared }
    }
}
