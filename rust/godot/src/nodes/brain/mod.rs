//! `EnemyBrain`: its properties and signals, which gdext wants beside the struct.

mod advice;
mod link;
mod methods;
mod names;

use std::rc::Rc;

use enemy_attacks_core::enemy::State;
use enemy_attacks_core::fight::EnemyId;
use godot::classes::notify::NodeNotification;
use godot::classes::{AnimationPlayer, PackedScene, Path3D};
use godot::prelude::*;

use crate::arguments::LooseDictionary;
use crate::scene;
use crate::sim::{Brain, Puppetry, Stage};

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

#[godot_api]
impl INode for EnemyBrain {
    // Notifications, unlike `_enter_tree` and the like, still come if a script extends the class.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !scene::is_editor() => self.enter_stage(),
            NodeNotification::EXIT_TREE => self.leave_stage(),
            NodeNotification::PAUSED
            | NodeNotification::UNPAUSED
            | NodeNotification::DISABLED
            | NodeNotification::ENABLED => {
                self.follow_pause();
            }
            NodeNotification::PARENTED => self.unbind(),
            NodeNotification::PREDELETE => self.remove_enemy(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let advice = advice::advice(self.base().get_parent(), &self.setup());
        let advice = advice.iter().map(GString::from);
        self.faults().into_iter().map(GString::from).chain(advice).collect()
    }
}

#[godot_api]
impl EnemyBrain {
    /// It has noticed no one.
    #[constant]
    const IDLE: i32 = State::Idle as i32;
    /// It is after a target.
    #[constant]
    const CHASING: i32 = State::Chasing as i32;
    /// From the start of a telegraph to the end of the attack's last clip.
    #[constant]
    const ATTACKING: i32 = State::Attacking as i32;
    /// It rests after an attack.
    #[constant]
    const LOAFING: i32 = State::Loafing as i32;
    /// It is staggered.
    #[constant]
    const HURT: i32 = State::Hurt as i32;
    /// It is dead.
    #[constant]
    const DEAD: i32 = State::Dead as i32;

    /// For [member model_front]: the body faces along +Z, as glTF models do.
    #[constant]
    const FRONT_POS_Z: i32 = 0;
    /// For [member model_front]: the body faces along -Z, as `look_at()` assumes.
    #[constant]
    const FRONT_NEG_Z: i32 = 1;

    /// It went from one state to another.
    #[signal]
    fn state_changed(from: i64, to: i64);
    /// It has taken up the fight, against `target`.
    #[signal]
    fn target_noticed(target: Option<Gd<Node3D>>);
    /// It has given the fight up.
    #[signal]
    fn target_lost();
    /// The telegraph has begun.
    #[signal]
    fn attack_started(attack_id: GString);
    /// The telegraph is over, and its facing is locked.
    #[signal]
    fn strike_started(attack_id: GString);
    /// The attack can hit from now on. One [signal window_closed] follows.
    #[signal]
    fn window_opened(attack_id: GString);
    /// The attack can no longer hit, though its shots still may.
    #[signal]
    fn window_closed(attack_id: GString);
    /// The attack's last clip is over.
    #[signal]
    fn attack_finished(attack_id: GString);
    /// The attack was broken off.
    #[signal]
    fn attack_cancelled(attack_id: GString);
    /// A hit has been delivered. `hit` has `attack_id`, `kind`, `damage`, `knockback`, `knockdown`,
    /// `technique`, `element`, `status`, `status_duration`, `position` and `direction`.
    #[signal]
    fn hit_landed(target: Option<Gd<Node3D>>, hit: VarDictionary);
    /// `target` was invincible when the attack touched it, and is safe from the rest of that attack.
    #[signal]
    fn hit_dodged(target: Option<Gd<Node3D>>, hit: VarDictionary);
    /// `target` has blocked the hit, and takes nothing of it.
    #[signal]
    fn hit_blocked(target: Option<Gd<Node3D>>, hit: VarDictionary);
    /// `target` has parried the hit. A melee blow's attack is cancelled, and the enemy staggers.
    #[signal]
    fn hit_parried(target: Option<Gd<Node3D>>, hit: VarDictionary);
    /// Its attack has reached a `cue` event. `position` is the enemy's.
    #[signal]
    fn cue_reached(cue: GString, position: Vector3);
    /// It has called up another enemy, which is in the tree and in the fight.
    #[signal]
    fn summoned(brain: Gd<EnemyBrain>);
    /// A projectile, a bolt, a lob or a hazard has left.
    #[signal]
    fn shot_released(position: Vector3);
    /// A shot is gone. `reason` is `contact`, `wall`, `range`, `landed` or `removed`.
    #[signal]
    fn shot_ended(position: Vector3, reason: GString);
    /// It has lost `amount` health.
    #[signal]
    fn damaged(amount: i64);
    /// Its health or its maximum has changed, by any cause.
    #[signal]
    fn health_changed(health: i64, max_health: i64);
    /// Its guard has blocked a hit. `details` has `damage`, `taken`, `source` and `part`.
    #[signal]
    fn guarded(details: VarDictionary);
    /// Its poise is used up, and it staggers.
    #[signal]
    fn poise_broken();
    /// One of its parts has no health left.
    #[signal]
    fn part_broken(part: GString);
    /// It has gone from one of its table's `phases` to another.
    #[signal]
    fn boss_phase_changed(from: GString, to: GString);
    /// Its new phase has another model. Swap that in, and call [method refresh].
    #[signal]
    fn form_changed(model_id: GString);
    /// These are the colours of the gems that it now shows.
    #[signal]
    fn gems_changed(colors: PackedStringArray);
    /// It has died, and its death clip has begun.
    #[signal]
    fn died();
    /// Its death clip is over.
    #[signal]
    fn death_finished();

    // A scene may be built on a thread, so until the brain has been in the tree a setter touches
    // nothing but the brain. Signals that a setter causes are emitted at the next step.

    #[func]
    fn set_enemy_data(&mut self, value: Option<Gd<Resource>>) {
        self.enemy_data = value;
        self.unbind();
        if scene::is_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn get_assigned_target(&self) -> Option<Gd<Node3D>> {
        scene::from_id(self.target_id)
    }

    #[func]
    fn set_assigned_target(&mut self, value: Option<Gd<Node3D>>) {
        self.target_id = value.as_ref().map(Gd::instance_id);
        self.retune();
    }

    #[func]
    fn set_target_group(&mut self, value: StringName) {
        self.target_group = value;
        self.retune();
    }

    #[func]
    fn set_faction(&mut self, value: StringName) {
        self.faction = value;
        self.retune();
    }

    #[func]
    fn set_hostile_to(&mut self, value: PackedStringArray) {
        self.hostile_to = value;
        self.retune();
    }

    #[func]
    fn set_autonomous(&mut self, value: bool) {
        self.autonomous = value;
        self.retune();
    }

    #[func]
    fn is_dormant(&self) -> bool {
        self.peek(|enemy| enemy.is_dormant()).unwrap_or(self.dormant)
    }

    #[func]
    fn set_dormant(&mut self, value: bool) {
        self.dormant = value;
        self.change(|fight, id| if value { fight.make_dormant(id) } else { fight.reveal(id, 0.0) });
    }

    #[func]
    fn set_can_attack(&mut self, value: bool) {
        self.can_attack = value;
        self.retune();
    }

    #[func]
    fn set_can_stagger(&mut self, value: bool) {
        self.can_stagger = value;
        self.retune();
    }

    #[func]
    fn set_time_scale(&mut self, value: f64) {
        self.time_scale = value;
        self.retune();
    }

    #[func]
    fn set_damage_scale(&mut self, value: f64) {
        self.damage_scale = value;
        self.retune();
    }

    #[func]
    fn set_seed(&mut self, value: i64) {
        self.seed = value;
        if value != 0 {
            self.change(|fight, id| fight.set_seed(id, value as u64));
        }
    }

    #[func]
    fn get_animation_player(&self) -> Option<Gd<AnimationPlayer>> {
        scene::from_id(self.player_id)
    }

    #[func]
    fn set_animation_player(&mut self, value: Option<Gd<AnimationPlayer>>) {
        self.player_id = value.as_ref().map(Gd::instance_id);
        self.unbind();
    }

    #[func]
    fn set_clips(&mut self, value: LooseDictionary) {
        self.clips = value;
        self.unbind();
    }

    #[func]
    fn set_model_front(&mut self, value: i32) {
        self.model_front = value;
        self.unbind();
    }

    #[func]
    fn get_muzzle(&self) -> Option<Gd<Node3D>> {
        scene::from_id(self.muzzle_id)
    }

    #[func]
    fn set_muzzle(&mut self, value: Option<Gd<Node3D>>) {
        self.muzzle_id = value.as_ref().map(Gd::instance_id);
    }

    #[func]
    fn get_patrol_path(&self) -> Option<Gd<Path3D>> {
        scene::from_id(self.patrol_path_id)
    }

    #[func]
    fn set_patrol_path(&mut self, value: Option<Gd<Path3D>>) {
        self.patrol_path_id = value.as_ref().map(Gd::instance_id);
        self.unbind();
    }

    #[func]
    fn set_debug_explain(&mut self, value: bool) {
        self.debug_explain = value;
        self.unbind();
    }

    #[func]
    fn set_world_mask(&mut self, value: u32) {
        self.world_mask = value;
        self.retune();
    }

    #[func]
    fn set_navigation_layers(&mut self, value: u32) {
        self.navigation_layers = value;
        self.retune();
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
            self.change(|fight, id| {
                fight.set_state_id(id, &state_id);
                seed.into_iter().for_each(|seed| fight.set_seed(id, seed));
            });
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
        self.stage.as_ref().zip(self.enemy).map(|(it, id)| it.puppet_state(id)).unwrap_or_default()
    }

    #[func]
    fn set_puppet_state(&mut self, value: PackedByteArray) {
        self.puppetry.state = value;
        self.follow_puppetry();
    }
}
