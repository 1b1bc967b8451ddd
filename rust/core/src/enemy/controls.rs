use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::fight::Quarry;
use crate::ground::Body;
use crate::json::MAX_NUMBER;
use crate::kit::Kit;

/// What the game sets on one enemy, and may change at any time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Controls {
    /// Whom it is after.
    pub quarry: Quarry,
    /// False: it attacks only when told to, and moves only for an attack's travel.
    pub autonomous: bool,
    /// False: it starts no attack by itself.
    pub can_attack: bool,
    /// False: hits hurt it without interrupting it.
    pub can_stagger: bool,
    /// Its seconds for each second of the fight. Its shots and its death clip ignore this.
    pub time_scale: f64,
    /// Multiplies the damage that it deals.
    pub damage_scale: f64,
    /// How fast its rig plays: 2 halves every clip.
    pub clip_speed: f64,
    /// False while the game has it paused.
    pub running: bool,
    /// False while it is out of the scene, where it takes no room and no turn, and mourns no leader.
    pub present: bool,
    /// The room that it takes in the level.
    pub body: Body,
    /// The part of the scene that its shots pause and go with.
    pub home: u64,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            quarry: Quarry::default(),
            autonomous: true,
            can_attack: true,
            can_stagger: true,
            time_scale: 1.0,
            damage_scale: 1.0,
            clip_speed: 1.0,
            running: true,
            present: true,
            body: Body::default(),
            home: 0,
        }
    }
}

impl Controls {
    /// With every number in a range that the rules can work with.
    pub(crate) fn sane(self) -> Self {
        let within =
            |value: f64, least| if value.is_nan() { 1.0 } else { value.clamp(least, MAX_NUMBER) };
        Self {
            time_scale: within(self.time_scale, 0.0),
            damage_scale: within(self.damage_scale, 0.0),
            clip_speed: within(self.clip_speed, 1e-3),
            running: self.running && self.present,
            body: Body {
                radius: within(self.body.radius, 0.0),
                height: within(self.body.height, 0.2),
                foot_depth: within(self.body.foot_depth, -MAX_NUMBER),
                ..self.body
            },
            ..self
        }
    }
}

/// All that a new enemy starts from.
#[derive(Debug, Clone)]
pub struct Spawn {
    /// Its stats, table entry and rig.
    pub kit: Arc<Kit>,
    /// Where its body's origin is.
    pub position: DVec3,
    /// The X and Z that it faces along.
    pub facing: DVec2,
    /// Starts its luck.
    pub seed: u64,
    /// Whether it waits to be revealed.
    pub dormant: bool,
    /// What the game sets on it.
    pub controls: Controls,
}

impl Spawn {
    /// An enemy of `kit` at `position`, facing +Z, as wide as its stats say.
    pub fn new(kit: Arc<Kit>, position: DVec3, seed: u64) -> Self {
        let body = Body { radius: kit.stats().collision_radius, ..Body::default() };
        let controls = Controls { body, ..Controls::default() };
        Self { kit, position, facing: DVec2::Y, seed, dormant: false, controls }
    }
}
