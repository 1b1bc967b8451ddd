//! `EnemyDirector`: the settings and the clock of one world's [`Stage`].

use std::cell::RefCell;
use std::rc::Rc;

use enemy_attacks_core::Difficulty;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::scene;
use crate::sim::{Director, DirectorNode, DirectorSettings, Drawing, SeedSource, Stage};

/// Steps all the enemies and shots of its world together.
///
/// A scene that has none gets one: [method EnemyBrain.get_director] returns it. Place your own to
/// set it up in the inspector. Each enemy pauses by its own `process_mode`, never by this node's.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct EnemyDirector {
    base: Base<Node>,
    /// `normal`, `hard` or `super-hard`: how far enemies see and how soon they strike. Empty asks
    /// `SessionManager.get_session().difficulty` if that autoload exists, and is otherwise normal.
    #[export]
    #[var(set = set_difficulty, hint = ENUM_SUGGESTION, hint_string = "normal,hard,super-hard")]
    difficulty: GString,
    /// Fixes the seeds of the enemies that have none of their own. 0 is random.
    #[export]
    #[var(set = set_seed)]
    seed: i64,
    /// How many enemies may attack one target at once. The others circle it. 0 is no limit.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    max_attackers: i64,
    /// Idle enemies farther than this from every target sleep, and cost next to nothing. 0 is never.
    #[export(range = (0.0, 200.0, 0.5, or_greater, suffix = "m"))]
    sleep_distance: f64,
    /// Whether idle and movement clips are posed less often on rigs that are small on the screen or
    /// off it. Attacks, staggers and deaths are always posed, and no hit moves by it.
    #[export]
    #[init(val = true)]
    animation_lod: bool,
    /// If true, time passes only in [method step].
    #[export]
    manual_step: bool,
    /// Draws rings, arcs, shots and states over the running game.
    #[export]
    debug_draw: bool,
    /// Whether beams, pools, shockwaves and mines are drawn. Switch it off to draw your own.
    #[export]
    #[init(val = true)]
    show_hazards: bool,
    /// Is given each cast as a dictionary: `technique`, `caster` (the body), `target`, `origin`,
    /// `direction`, `range` and `damage`. If it returns `true`, nothing is released.
    #[var]
    #[init(val = Callable::invalid())]
    technique_handler: Callable,
    /// Is given `(brain, target, hit)` before a landed hit is delivered, and may change `hit`. If it
    /// returns `true`, the target's own methods are not called.
    #[var]
    #[init(val = Callable::invalid())]
    hit_handler: Callable,
    /// Reads as [method save_state], and is written as [method load_state].
    #[var(get = get_fight_state, set = set_fight_state)]
    fight_state: PhantomVar<PackedByteArray>,
    /// Set it for the load and the steps of a rollback. Bodies then move, but nothing is posed or
    /// drawn until it is cleared, and [method is_event_fresh] tells which signals come again.
    #[var(get = is_replaying, set = set_replaying)]
    replaying: PhantomVar<bool>,

    stage: Option<Rc<Stage>>,
    seeds: RefCell<SeedSource>,
    is_automatic: bool,
}

#[godot_api]
impl INode for EnemyDirector {
    // Notifications, unlike `_enter_tree` and `_physics_process`, still come if a script extends the class.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !scene::is_editor() => {
                self.enter_stage();
                let mut node = self.base_mut();
                node.set_process_mode(ProcessMode::ALWAYS);
                node.set_physics_process_internal(true);
            }
            NodeNotification::EXIT_TREE => {
                if let Some(stage) = &self.stage {
                    stage.remove_director(self.base().instance_id());
                }
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                let id = self.base().instance_id();
                let Some(stage) = self.stage.as_ref().filter(|it| it.is_led_by(id)) else { return };
                // At the end of the tick every player has moved, and no node that a handler might
                // free is still on the stack.
                if !self.manual_step {
                    let seconds = self.base().get_physics_process_delta_time();
                    stage.defer(move |stage| stage.step(seconds));
                } else if stage.has_postponed_step() {
                    stage.defer(|stage| stage.step(0.0));
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let name = self.difficulty.to_string();
        let is_unknown = !name.is_empty() && Difficulty::named(&name).is_none();
        let warning = "Difficulty is none of normal, hard and super-hard, so normal is used.";
        is_unknown.then(|| GString::from(warning)).into_iter().collect()
    }
}

#[godot_api]
impl EnemyDirector {
    /// An enemy's attack has hit `target`. `brain` is null if a shot has outlived its enemy.
    #[signal]
    fn hit_landed(brain: Option<Gd<Node>>, target: Option<Gd<Node>>, hit: VarDictionary);

    /// Lets `delta` seconds pass for every enemy and shot. Use it with [member manual_step].
    /// Over 1000 is taken for a mistake: it warns, and lets 60 pass.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f64) {
        if !(0.0..f64::INFINITY).contains(&delta) {
            godot_error!(
                "EnemyDirector.step() needs a number of seconds that is 0 or more, not {delta}."
            );
        } else if let Some(stage) = Self::stage_for(&this, "step") {
            stage.step(delta);
        }
    }

    /// Idle enemies within `radius` of `position`, plus their own `hearing`, go there and search. It
    /// takes a Vector3 and metres, or for top-down enemies a Vector2 and pixels.
    #[func]
    fn make_noise(&self, position: Variant, radius: f64) {
        match &self.stage {
            None => godot_error!(
                "EnemyDirector.make_noise() needs the director to be in the tree: add it first."
            ),
            Some(stage) if stage.make_noise(&position, radius) => {}
            Some(_) => godot_error!(
                "EnemyDirector.make_noise() needs a finite position and a radius of 0 or more metres, not {position} and {radius}."
            ),
        }
    }

    /// The shots of 3D or top-down enemies in the air and the hazards on the ground. Each has `id`,
    /// `brain` (null once that is freed), `attack_id`, `technique`, `shape`, `position`, `velocity`,
    /// `end`, `radius`, `damage` and `armed`.
    #[func]
    fn get_shots(&self) -> Array<VarDictionary> {
        self.stage.as_ref().map(|stage| stage.describe_shots()).unwrap_or_default()
    }

    /// The state of every enemy, guard and shot of its world. It holds no property of any node.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> PackedByteArray {
        Self::stage_for(&this, "save_state").map(|it| it.save_state()).unwrap_or_default().into()
    }

    /// Puts the fight back as [method save_state] gave it, with no signal. For bytes that are no
    /// sound save it logs the cause, changes nothing and returns `false`.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let Some(stage) = Self::stage_for(&this, "load_state") else { return false };
        let refusal = stage.load_state(bytes.as_slice()).err();
        refusal
            .inspect(|cause| {
                godot_error!("EnemyDirector.load_state() changed nothing, since {cause}.")
            })
            .is_none()
    }

    /// A number that is the same wherever the fight's state is, to find out whether peers agree.
    #[func(gd_self)]
    fn get_state_hash(this: Gd<Self>) -> i64 {
        Self::stage_for(&this, "get_state_hash").map_or(0, |stage| stage.state_hash() as i64)
    }

    /// In a signal's handler or a target's method: `false` if a rollback is telling of this event
    /// again. Play sounds only if it is `true`, and deal damage either way.
    #[func]
    fn is_event_fresh(&self) -> bool {
        self.stage.as_ref().is_none_or(|stage| stage.is_event_fresh())
    }

    #[func]
    fn get_fight_state(&self) -> PackedByteArray {
        self.stage.as_ref().map(|stage| stage.save_state()).unwrap_or_default().into()
    }

    #[func]
    fn set_fight_state(&mut self, bytes: PackedByteArray) {
        let (this, _unborrowed) = (self.to_gd(), self.base_mut());
        Self::load_state(this, bytes);
    }

    #[func]
    fn is_replaying(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| stage.is_replaying())
    }

    #[func]
    fn set_replaying(&mut self, value: bool) {
        let (stage, _unborrowed) = (self.stage.clone(), self.base_mut());
        stage.iter().for_each(|stage| stage.set_replaying(value));
    }

    #[func]
    fn set_difficulty(&mut self, difficulty: GString) {
        self.difficulty = difficulty;
        if scene::is_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        (self.seed, self.seeds) = (seed, RefCell::default());
    }
}

impl EnemyDirector {
    /// One for a scene that has none. It can be stepped before it is in the tree.
    pub fn automatic(stage: Rc<Stage>) -> DirectorNode {
        let mut director = Self::new_alloc();
        director.set_name("EnemyDirector");
        director.bind_mut().stage = Some(stage);
        director.bind_mut().is_automatic = true;
        director.into_dyn().upcast()
    }

    fn stage_for(this: &Gd<Self>, method: &str) -> Option<Rc<Stage>> {
        let stage = this.bind().stage.clone();
        if stage.is_none() {
            godot_error!(
                "EnemyDirector.{method}() needs the director to be in the tree: add it first."
            );
        }
        stage
    }

    /// A stage's director, as its own class.
    pub fn from_node(node: DirectorNode) -> Option<Gd<Self>> {
        node.into_gd().try_cast().ok()
    }
}

#[godot_dyn]
impl Director for EnemyDirector {
    fn settings(&self) -> DirectorSettings {
        DirectorSettings {
            difficulty: self.difficulty.to_string(),
            max_attackers: self.max_attackers,
            sleep_distance: self.sleep_distance,
        }
    }

    fn drawing(&self) -> Drawing {
        let Self { animation_lod, debug_draw, show_hazards, .. } = *self;
        Drawing { animation_lod, debug_draw, show_hazards }
    }

    fn hit_handler(&self) -> Callable {
        self.hit_handler.clone()
    }

    fn technique_handler(&self) -> Callable {
        self.technique_handler.clone()
    }

    fn seeds(&self) -> (i64, &RefCell<SeedSource>) {
        (self.seed, &self.seeds)
    }

    fn enter_stage(&mut self) {
        let stage = Stage::of(&self.base());
        if let Some(old) = self.stage.replace(stage.clone()).filter(|old| !Rc::ptr_eq(old, &stage))
        {
            old.remove_director(self.base().instance_id());
        }
        stage.need_director(&self.base(), Self::automatic);
        stage.add_director(self.to_gd().into_dyn().upcast(), self.is_automatic);
    }
}
