//! `EnemyDirector`: the settings and the clock of one world's [`Stage`].

use std::rc::Rc;

use enemy_attacks_core::Difficulty;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scene;
use crate::sim::{Director, DirectorNode, DirectorSettings, Drawing, Stage, random_seed};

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

    stage: Option<Rc<Stage>>,
    seeds: Option<Pcg32>,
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
        let stage = this.bind().stage.clone();
        match stage {
            _ if !(0.0..f64::INFINITY).contains(&delta) => {
                godot_error!(
                    "EnemyDirector.step() needs a number of seconds that is 0 or more, not {delta}."
                );
            }
            Some(stage) => stage.step(delta),
            None => godot_error!(
                "EnemyDirector.step() needs the director to be in the tree: add it first."
            ),
        }
    }

    /// Idle 3D enemies within `radius` metres of `position`, plus their own `hearing`, go there and search.
    #[func]
    fn make_noise(&self, position: Vector3, radius: f64) {
        match &self.stage {
            None => godot_error!(
                "EnemyDirector.make_noise() needs the director to be in the tree: add it first."
            ),
            Some(stage) if stage.make_noise(position, radius) => {}
            Some(_) => godot_error!(
                "EnemyDirector.make_noise() needs a finite position and a radius of 0 or more metres, not {position} and {radius}."
            ),
        }
    }

    /// The 3D shots in the air and the hazards on the ground. Each has `id`, `brain` (null once that
    /// is freed), `attack_id`, `technique`, `shape`, `position`, `velocity`, `end`, `radius`, `damage`
    /// and `armed`.
    #[func]
    fn get_shots(&self) -> Array<VarDictionary> {
        self.stage.as_ref().map(|stage| stage.describe_shots()).unwrap_or_default()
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
        (self.seed, self.seeds) = (seed, None);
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
            drawing: Drawing {
                animation_lod: self.animation_lod,
                debug_draw: self.debug_draw,
                show_hazards: self.show_hazards,
            },
        }
    }

    fn hit_handler(&self) -> Callable {
        self.hit_handler.clone()
    }

    fn technique_handler(&self) -> Callable {
        self.technique_handler.clone()
    }

    fn draw_seed(&mut self) -> u64 {
        let seed = self.seed;
        self.seeds
            .get_or_insert_with(|| {
                Pcg32::seed_from_u64(if seed == 0 { random_seed() } else { seed as u64 })
            })
            .random()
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
