//! One enemy of a [`Fight`](crate::fight::Fight): what it is doing, and how it spends a step.

mod activity;
mod behaviours;
mod controls;
mod delivery;
mod footprint;
mod gate;
mod harm;
mod motion;
mod orders;
mod senses;
mod swing;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use activity::Activity;
pub use activity::State;
use behaviours::Habits;
pub use controls::{Controls, Spawn};
pub use footprint::Footprint;
use senses::Senses;
use swing::Swing;

use crate::attack::Playhead;
use crate::fight::{EnemyId, Event, Happening, Jostle, Scene, Turn};
use crate::ground::{Route, Terrain, Walker};
use crate::kit::{Cue, Kit, Plan};

/// Sums of ticks drift by far less than this, and must not cost a whole tick at a deadline.
const ROUNDING: f64 = 1e-9;
/// Only a table full of zero durations gets through this many activities without an event.
const MOST_SLICES: u32 = 64;

/// One enemy. Read it here, and change it through its [`Fight`](crate::fight::Fight).
#[derive(Debug, Clone)]
pub struct Enemy {
    id: EnemyId,
    kit: Arc<Kit>,
    controls: Controls,
    rng: Pcg32,
    health: i64,
    max_health: i64,

    /// Seconds that it has lived, at its own `time_scale`. Every deadline is on this clock.
    clock: f64,
    /// Seconds of this step that it has yet to spend.
    budget: f64,
    activity: Activity,
    /// When the activity runs out.
    until: f64,
    /// A new activity gets to decide before any time passes in it.
    is_fresh: bool,
    swing: Option<Swing>,
    /// When the cooldown is over, and each attack's own.
    ready_at: f64,
    attack_ready_at: Box<[f64]>,

    walker: Walker,
    route: Route,
    facing: DVec2,
    /// Metres that it flies above its feet.
    lift: f64,
    /// The way that it last tried to go, and for how long that has got it nowhere.
    intent: Vec2,
    stalled: f32,
    teleports: u32,
    cue: Cue,
    senses: Senses,
    habits: Habits,

    /// Its place among the sleepers.
    pub(crate) bed: Option<u32>,
    pub(crate) jostle: Jostle,
    pub(crate) turn: Turn,
    /// Radians round its target to where it should wait for a turn.
    pub(crate) off_place: f32,
}

impl Enemy {
    pub(crate) fn new(id: EnemyId, spawn: Spawn) -> Self {
        let controls = spawn.controls.sane();
        let health = spawn.kit.full_health();
        let mut enemy = Self {
            id,
            controls,
            rng: Pcg32::seed_from_u64(spawn.seed),
            health,
            max_health: health,
            clock: 0.0,
            budget: 0.0,
            activity: Activity::Dormant,
            until: f64::INFINITY,
            is_fresh: false,
            swing: None,
            ready_at: 0.0,
            attack_ready_at: vec![0.0; spawn.kit.plans().len()].into(),
            walker: Walker::new(DVec3::ZERO),
            route: Route::default(),
            facing: DVec2::Y,
            lift: 0.0,
            intent: Vec2::ZERO,
            stalled: 0.0,
            teleports: 0,
            cue: Cue::default(),
            senses: Senses::default(),
            habits: Habits::default(),
            bed: None,
            jostle: Jostle::default(),
            turn: Turn::None,
            off_place: 0.0,
            kit: spawn.kit,
        };
        enemy.place(spawn.position, spawn.facing);
        if !spawn.dormant {
            // An entrance is part of IDLE, so there is nothing to tell.
            enemy.enter(&mut Scene::default());
        }
        enemy
    }

    /// Its stats, table entry and rig.
    pub fn kit(&self) -> &Arc<Kit> {
        &self.kit
    }

    /// What the game has set on it.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// Which of the six states it is in.
    pub fn state(&self) -> State {
        self.activity.state()
    }

    /// The attack that it is in, and how far it has got.
    pub fn attack(&self) -> Option<(&Arc<Plan>, &Playhead)> {
        self.swing.as_ref().map(|swing| (&swing.blow.plan, &swing.playhead))
    }

    /// Its health. Never below 0.
    pub fn health(&self) -> i64 {
        self.health
    }

    /// Its health when unhurt.
    pub fn max_health(&self) -> i64 {
        self.max_health
    }

    /// Where its body's origin is.
    pub fn position(&self) -> DVec3 {
        self.feet() + DVec3::Y * (self.controls.body.foot_depth + self.lift)
    }

    /// The point of the floor that it stands on, or hovers over.
    pub fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    /// The unit vector of X and Z that it faces along.
    pub fn facing(&self) -> DVec2 {
        self.facing
    }

    /// Changes whenever it has jumped from one place to another without passing between.
    pub fn teleports(&self) -> u32 {
        self.teleports
    }

    /// What its rig should show.
    pub fn cue(&self) -> Cue {
        self.cue
    }

    /// Whether steps leave it out, because no target is near.
    pub fn is_asleep(&self) -> bool {
        self.bed.is_some()
    }

    /// Whether it waits to be revealed.
    pub fn is_dormant(&self) -> bool {
        self.activity == Activity::Dormant
    }

    /// Whether it is dead, and its death clip is over.
    pub fn is_at_peace(&self) -> bool {
        self.activity == Activity::Dead
    }

    pub(crate) fn clock(&self) -> f64 {
        self.clock
    }

    pub(crate) fn could_sleep(&self) -> bool {
        let is_at_rest = match self.activity {
            Activity::Dormant => return self.until.is_infinite(),
            Activity::Stroll(_) | Activity::Lurk | Activity::Led | Activity::Dead => true,
            _ => false,
        };
        is_at_rest && self.lift == 0.0 && (self.walker.is_settled() || !self.controls.autonomous)
    }

    pub(crate) fn begin_step(&mut self, scene: &Scene, terrain: &mut dyn Terrain, seconds: f64) {
        self.budget = seconds * self.pace_of_time();
        self.is_fresh = false;
        if !self.controls.running || self.is_dormant() {
            return;
        }
        self.pick_target(&scene.targets);
        if self.controls.autonomous {
            self.follow_the_ground(terrain, self.budget);
        }
    }

    /// Spends its budget. True if it stopped early, so that an event can be handled.
    pub(crate) fn run(&mut self, scene: &mut Scene, terrain: &mut dyn Terrain) -> bool {
        // A shot tells of its own release, once the fight has taken it up.
        let news = |scene: &Scene| scene.events.len() + scene.new_shots.len();
        let told = news(scene);
        for _ in 0..MOST_SLICES {
            if self.pace_of_time() == 0.0 {
                break;
            }
            let goes_on = match self.swing.take() {
                Some(swing) => self.swing_on(swing, scene, terrain),
                None => self.carry_on(scene, terrain),
            };
            if news(scene) > told {
                return true;
            }
            if !goes_on {
                break;
            }
        }
        self.budget = 0.0;
        false
    }

    /// Its own seconds for each second of the fight.
    pub(crate) fn pace_of_time(&self) -> f64 {
        match self.state() {
            _ if !self.controls.running => 0.0,
            State::Dead => 1.0,
            _ => self.controls.time_scale,
        }
    }

    fn spend(&mut self, seconds: f64) {
        self.budget = (self.budget - seconds).max(0.0);
        self.clock += seconds;
    }

    fn has_passed(&self, deadline: f64) -> bool {
        self.clock >= deadline - ROUNDING
    }

    fn tell(&self, scene: &mut Scene, what: Happening) {
        scene.events.push_back(Event { enemy: self.id, what });
    }
}
