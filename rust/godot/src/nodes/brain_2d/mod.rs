//! `EnemyBrain2D`: its properties and signals, which gdext wants beside the struct.
//!
//! A scene may be built on a thread, so until the brain has been in the tree a setter touches
//! nothing but the brain.

mod editor;
mod link;
mod methods;

use std::rc::Rc;

use enemy_attacks_core::patrol::State;
use godot::classes::PackedScene;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::arguments::LooseDictionary;
use crate::scene::{self, number, numbered};
use crate::sim::{Puppetry, Stage};

/// A side-scroller's guard. Add it to a CharacterBody2D that has a CollisionShape2D, and name a
/// [member logic]: the body patrols, and goes for any member of [member target_group] that it sees.
///
/// It drives the first AnimatedSprite2D or AnimationPlayer under the body, with the animations
/// `idle`, `walk`, `attack`, `hurt` and `death`, and `alert`, `run`, `jump` and `fly` if there are
/// such.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct EnemyBrain2D {
    base: Base<Node>,
    /// The name of its parameters in `enemy_logics.json`. `officer`, `captain`, `soldier`, `sentry`
    /// and `rat` are built in.
    #[export]
    #[var(set = set_logic)]
    #[init(val = "officer".into())]
    logic: GString,
    /// This guard's own values, with a logic's keys: `{"health": 60, "sight": {"width": 3}}`.
    #[export]
    #[var(set = set_overrides)]
    overrides: LooseDictionary,
    /// Pixels in a tile. 0 takes the level's TileSet, or else 64.
    #[export(range = (0.0, 256.0, or_greater, suffix = "px"))]
    #[var(set = set_tile_size)]
    tile_size: f64,
    /// The way that it looks: 1 is right and -1 is left.
    #[export(enum = (Left = -1, Right = 1))]
    #[var(get = get_facing, set = set_facing)]
    #[init(val = 1)]
    facing: i32,
    /// Turn this on if the pictures are drawn looking left.
    #[export]
    #[var(set = set_art_faces_left)]
    art_faces_left: bool,
    /// How many tiles it may go to the left of where it was put. Below 0 there is no limit.
    #[export(range = (-1.0, 32.0, 0.25, or_greater, suffix = "tiles"))]
    #[var(set = set_patrol_left)]
    #[init(val = -1.0)]
    patrol_left: f64,
    /// How many tiles it may go to the right of where it was put. Below 0 there is no limit.
    #[export(range = (-1.0, 32.0, 0.25, or_greater, suffix = "tiles"))]
    #[var(set = set_patrol_right)]
    #[init(val = -1.0)]
    patrol_right: f64,
    /// If set, the only one that it chases. Members of [member target_group] can still be hit.
    #[export]
    #[var(get = get_assigned_target, set = set_assigned_target)]
    target: PhantomVar<Option<Gd<Node2D>>>,
    /// The group whose living members it chases and hits.
    #[export]
    #[var(set = set_target_group)]
    #[init(val = "player".into())]
    target_group: StringName,
    /// The physics layers of floors and walls.
    #[export(flags_2d_physics)]
    #[var(set = set_world_mask)]
    #[init(val = 1)]
    world_mask: u32,
    /// It dies when it has fallen this many tiles below where it last stood. 0 is never.
    #[export(range = (0.0, 200.0, or_greater, suffix = "tiles"))]
    #[var(set = set_kill_depth)]
    #[init(val = 50.0)]
    kill_depth: f64,
    /// Seeds its choice of attacks and loot. 0 draws a seed from the director.
    #[export]
    #[var(set = set_seed)]
    seed: i64,
    /// For slow, freeze and hit-stop. Its shots and its death ignore it.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[var(set = set_time_scale)]
    #[init(val = 1.0)]
    time_scale: f64,
    /// Whether it sleeps far outside the camera's view.
    #[export]
    #[var(set = set_can_sleep)]
    #[init(val = true)]
    can_sleep: bool,
    /// Your own names for its animations: `{"attack": "slash"}`.
    #[export]
    #[var(set = set_clips)]
    clips: LooseDictionary,
    /// The look of its shots, pointing along +X. It is moved and turned for you.
    #[export]
    projectile_scene: Option<Gd<PackedScene>>,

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

    assigned_target: Option<u64>,
    /// That of the tree that it was last in.
    stage: Option<Rc<Stage>>,
    /// It is being freed, and must start nothing.
    is_leaving: bool,
    puppetry: Puppetry,
    preview: editor::Preview,
}

#[godot_api]
impl INode for EnemyBrain2D {
    // Notifications, unlike `_enter_tree` and `_process`, still come if a script extends the class.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if scene::is_editor() => {
                self.refresh();
                self.base_mut().set_process_internal(true);
            }
            NodeNotification::ENTER_TREE => self.enter_stage(),
            NodeNotification::EXIT_TREE => self.leave_stage(),
            NodeNotification::UNPARENTED => self.preview = editor::Preview::default(),
            NodeNotification::PREDELETE => self.remove_guard(),
            NodeNotification::INTERNAL_PROCESS => {
                let brain = self.to_gd();
                let _unborrowed = self.base_mut();
                editor::preview(brain);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.preview.warnings.iter().map(GString::from).collect()
    }
}

#[godot_api]
impl EnemyBrain2D {
    /// Pacing between ledges and walls.
    #[constant]
    const PATROL: i32 = State::Patrol as i32;
    /// Standing, turned to a target that it has just noticed.
    #[constant]
    const ALERT: i32 = State::Alert as i32;
    /// Closing in, or waiting for its cooldown.
    #[constant]
    const CHASE: i32 = State::Chase as i32;
    /// Playing an attack.
    #[constant]
    const ATTACK: i32 = State::Attack as i32;
    /// Knocked back by a hit.
    #[constant]
    const HURT: i32 = State::Hurt as i32;
    /// Out of health.
    #[constant]
    const DEAD: i32 = State::Dead as i32;

    /// It left one state for another.
    #[signal]
    fn state_changed(from: i32, to: i32);
    /// An attack began. One [signal attack_finished] or [signal attack_cancelled] follows.
    #[signal]
    fn attack_started(attack_id: GString);
    /// Its facing locked. A swing has no hold, so this comes right after [signal attack_started].
    #[signal]
    fn strike_started(attack_id: GString);
    /// The active frames began.
    #[signal]
    fn window_opened(attack_id: GString);
    /// The active frames ended, or were cut short.
    #[signal]
    fn window_closed(attack_id: GString);
    /// The attack ran to its end.
    #[signal]
    fn attack_finished(attack_id: GString);
    /// The attack was cut short.
    #[signal]
    fn attack_cancelled(attack_id: GString);
    /// It hurt a target. The keys of `hit` are those of [signal EnemyBrain.hit_landed].
    #[signal]
    fn hit_landed(target: Option<Gd<Node2D>>, hit: VarDictionary);
    /// It touched a target that was invincible.
    #[signal]
    fn hit_dodged(target: Option<Gd<Node2D>>, hit: VarDictionary);
    /// A projectile or a lob left it.
    #[signal]
    fn shot_released(position: Vector2);
    /// A shot ended. `reason` is `contact`, `wall`, `range`, `landed` or `removed`.
    #[signal]
    fn shot_ended(position: Vector2, reason: GString);
    /// It lost health.
    #[signal]
    fn damaged(amount: i64);
    /// Its death dropped a row of its logic's `loot`.
    #[signal]
    fn loot_dropped(item: GString, count: i64, position: Vector2);
    /// It died. The brain never frees its body.
    #[signal]
    fn died();
    /// Its death animation is over.
    #[signal]
    fn death_finished();

    #[func]
    pub fn set_logic(&mut self, logic: GString) {
        self.logic = logic;
        self.refresh();
    }

    #[func]
    pub fn set_overrides(&mut self, overrides: LooseDictionary) {
        self.overrides = overrides;
        self.refresh();
    }

    #[func]
    pub fn set_tile_size(&mut self, tile_size: f64) {
        self.tile_size = tile_size;
        self.refresh();
    }

    #[func]
    pub fn set_clips(&mut self, clips: LooseDictionary) {
        self.clips = clips;
        self.refresh();
    }

    #[func]
    pub fn get_facing(&self) -> i32 {
        self.peek(|guard| if guard.faces_left() { -1 } else { 1 }).unwrap_or(self.facing)
    }

    #[func]
    pub fn set_facing(&mut self, facing: i32) {
        self.facing = if facing < 0 { -1 } else { 1 };
        self.change(|guard| guard.face(facing < 0));
    }

    #[func]
    pub fn set_seed(&mut self, seed: i64) {
        self.seed = seed;
        if seed != 0 {
            self.change(|guard| guard.reseed(seed as u64));
        }
    }

    #[func]
    pub fn set_art_faces_left(&mut self, art_faces_left: bool) {
        self.art_faces_left = art_faces_left;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_patrol_left(&mut self, patrol_left: f64) {
        self.patrol_left = patrol_left;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_patrol_right(&mut self, patrol_right: f64) {
        self.patrol_right = patrol_right;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_target_group(&mut self, target_group: StringName) {
        self.target_group = target_group;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_world_mask(&mut self, world_mask: u32) {
        self.world_mask = world_mask;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_kill_depth(&mut self, kill_depth: f64) {
        self.kill_depth = kill_depth;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_time_scale(&mut self, time_scale: f64) {
        self.time_scale = time_scale;
        self.tell_of_controls();
    }

    #[func]
    pub fn set_can_sleep(&mut self, can_sleep: bool) {
        self.can_sleep = can_sleep;
        self.tell_of_controls();
        // Any change wakes it.
        self.change(|_| ());
    }

    #[func]
    pub fn get_assigned_target(&self) -> Option<Gd<Node2D>> {
        numbered(self.assigned_target?)
    }

    #[func]
    pub fn set_assigned_target(&mut self, target: Option<Gd<Node2D>>) {
        self.assigned_target = target.map(|target| number(target.instance_id()));
        self.tell_of_controls();
    }

    #[func]
    fn get_state_id(&self) -> GString {
        let (Some(stage), node) = (&self.stage, self.base()) else { return self.state_id.clone() };
        let wanted = || stage.wanted_state_id(&node, &self.state_id);
        GString::from(&stage.state_id(node.instance_id()).unwrap_or_else(wanted))
    }

    #[func]
    fn set_state_id(&mut self, value: GString) {
        let Some(stage) = self.stage.clone() else { return self.state_id = value };
        let node = self.base().clone();
        let Some(new) = stage.change_state_id(&node, &value) else { return };
        self.state_id = value;
        if let Some(state_id) = new {
            let seed = (self.seed == 0).then(|| stage.seed(0, node.instance_id()));
            stage.rename_guard(self.number(), &state_id);
            seed.into_iter().for_each(|seed| self.change(|guard| guard.reseed(seed)));
        }
    }

    #[func]
    fn is_puppet(&self) -> bool {
        self.puppetry.is_puppet
    }

    #[func]
    fn set_puppet(&mut self, value: bool) {
        if std::mem::replace(&mut self.puppetry.is_puppet, value) && !value {
            self.puppetry.state.clear();
        }
        self.follow_puppetry();
    }

    #[func]
    fn get_puppet_state(&self) -> PackedByteArray {
        self.stage.as_ref().map(|it| it.guard_puppet_state(self.number())).unwrap_or_default()
    }

    #[func]
    fn set_puppet_state(&mut self, value: PackedByteArray) {
        self.puppetry.state = value;
        self.follow_puppetry();
    }
}
