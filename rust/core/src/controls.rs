//! What the game sets on a fight and on each of its enemies.

use glam::Vec3;

use crate::Difficulty;
use crate::combat::{MOST_FACTIONS, Quarry};
use crate::ground::Body;
use crate::json::MAX_NUMBER;

/// What holds for every enemy of a fight. A change applies at once.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Settings {
    /// Scales aggro and timing.
    pub difficulty: Difficulty,
    /// How many enemies may attack one target at once. 0 is no limit.
    pub max_attackers: u32,
    /// Idle enemies farther than this from every target sleep. 0 is never.
    pub sleep_distance: f64,
}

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
    /// False while it is out of the scene, where it takes no room and no turn, and follows no leader.
    pub present: bool,
    /// The room that it takes in the level.
    pub body: Body,
    /// The part of the scene that its shots pause and go with.
    pub home: u64,
    /// Where the origin of its body's parent is, for `spawn_pos` and `anchors_from`.
    pub parent_origin: Vec3,
    /// Enemies are stepped by rank, lowest first, and those of one rank by their state ids.
    pub rank: u32,
    /// The number of its faction, below [`MOST_FACTIONS`](crate::fight::MOST_FACTIONS).
    pub faction: Option<u8>,
    /// The factions that it fights, beside its quarry: bit 0 for faction 0, and so on.
    pub hostile_to: u32,
    /// False: other enemies neither chase nor hit it.
    pub is_target: bool,
    /// Its radius in their hit tests, if not the `collision_radius` of its stats.
    pub target_radius: Option<f32>,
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
            parent_origin: Vec3::ZERO,
            rank: 0,
            faction: None,
            hostile_to: 0,
            is_target: true,
            target_radius: None,
        }
    }
}

impl Controls {
    /// Enemies for which this is equal are allies.
    pub(crate) fn side(&self) -> (Option<u8>, usize) {
        (self.faction, self.quarry.group)
    }

    /// With every number in a range that the rules can work with.
    pub(crate) fn sane(self) -> Self {
        let within =
            |value: f64, least| if value.is_nan() { 1.0 } else { value.clamp(least, MAX_NUMBER) };
        Self {
            time_scale: within(self.time_scale, 0.0),
            damage_scale: within(self.damage_scale, 0.0),
            clip_speed: within(self.clip_speed, 1e-3),
            running: self.running && self.present,
            parent_origin: Some(self.parent_origin).filter(|it| it.is_finite()).unwrap_or_default(),
            faction: self.faction.filter(|&faction| usize::from(faction) < MOST_FACTIONS),
            target_radius: self.target_radius.map(|radius| within(radius.into(), 0.0) as f32),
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
