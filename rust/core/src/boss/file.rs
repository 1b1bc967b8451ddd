//! The boss table as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A game's bosses and their arenas.
#[derive(JsonSchema)]
#[schemars(title = "Enemy Attacks boss table")]
#[expect(dead_code, reason = "it only describes the file")]
pub struct BossFile {
    /// Where an editor finds this schema.
    #[schemars(rename = "$schema")]
    schema: Option<String>,
    /// The version of this format.
    #[schemars(range(min = 2, max = 2))]
    schema_version: Option<u32>,
    /// Anything, for designers.
    #[schemars(extend("x-tools-only" = true))]
    comment: Option<Value>,
    /// The stages, by id.
    arenas: Option<BTreeMap<String, Arena>>,
    /// The bosses, by the `id` of each one's stats.
    bosses: Option<BTreeMap<String, BossRow>>,
}

/// What changes no behaviour.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Prose {
    /// Its name, for people.
    #[schemars(extend("x-tools-only" = true))]
    label: Option<String>,
    /// Anything, for designers.
    #[schemars(extend("x-tools-only" = true))]
    note: Option<Value>,
}

/// One stage.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Arena {
    /// The folder of its assets.
    pub area: String,
    /// Whether it has a sky model.
    skybox: bool,
    /// No boss lives there.
    unassigned: bool,
    #[serde(flatten)]
    prose: Prose,
}

/// One boss.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BossRow {
    /// Its rig.
    pub model_id: String,
    /// Replaces the scale of its model.
    #[schemars(range(min = 0.0001))]
    pub model_scale: Option<f64>,
    /// Metres by which its model is lifted. It changes nothing about the fight.
    pub model_offset_y: f64,
    /// The id of its home stage.
    pub arena: String,
    /// The quest that spawns it.
    quest_source: Option<String>,
    /// Where it is put in its arena, even off the floor.
    pub spawn_pos: Option<[f64; 3]>,
    /// Named places in its arena.
    #[schemars(length(max = 256))]
    pub anchors: Vec<Anchor>,
    /// Its bodies, one for each phase.
    #[schemars(length(max = 16))]
    pub forms: Vec<Form>,
    /// Meshes beside its model: a name, or an object.
    #[schemars(length(max = 64))]
    pub parts: Vec<PartRow>,
    /// Stand in for what its resource lacks.
    pub stats: BossStats,
    /// How it moves, rests, is punished and relocates.
    pub fsm: BossFsm,
    /// The first opens the fight.
    #[schemars(length(max = 16))]
    phases: Vec<PhaseRow>,
    /// What it can do to a target.
    #[schemars(length(max = 256))]
    attacks: Vec<AttackRow>,
    /// What each clip shows, for designers.
    #[schemars(extend("x-tools-only" = true))]
    clip_notes: Option<Value>,
    #[serde(flatten)]
    prose: Prose,
}

/// A named place in an arena.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Anchor {
    /// What attacks call it.
    pub name: String,
    /// Metres from the arena's origin.
    pub pos: [f64; 3],
    #[serde(flatten)]
    prose: Prose,
}

/// One of a boss's bodies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Form {
    /// Its rig.
    pub model_id: String,
    /// The ordinary enemy that has this body.
    pub roster_id: Option<String>,
    /// The form that this one is a piece of. Such a piece has no phase of its own.
    pub part_of: Option<String>,
    #[serde(flatten)]
    prose: Prose,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum PartRow {
    Name(String),
    Whole(MeshPart),
}

/// A mesh beside a boss's model. It has no health.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MeshPart {
    /// The name of its model.
    pub part: String,
    /// Whether it plays the body's clips.
    #[serde(default = "yes")]
    pub animated: bool,
    /// Where its copies are. With none, there is one at the model's origin.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub instances: Vec<Instance>,
    #[serde(flatten)]
    prose: Prose,
}

/// One copy of a part.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Instance {
    /// Its place on the model.
    pub pos: [f64; 3],
    /// Degrees about Y.
    pub yaw_deg: f64,
    /// Degrees about X.
    pub pitch_deg: f64,
    /// Degrees about Z.
    pub roll_deg: f64,
    /// Two or more points along which its bones lie, in place of the rest.
    #[schemars(length(max = 64))]
    pub curve: Vec<[f64; 3]>,
    #[serde(flatten)]
    prose: Prose,
}

impl From<PartRow> for MeshPart {
    fn from(row: PartRow) -> Self {
        match row {
            PartRow::Name(part) => {
                Self { part, animated: true, instances: Vec::new(), prose: Prose::default() }
            }
            PartRow::Whole(part) => part,
        }
    }
}

fn yes() -> bool {
    true
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BossStats {
    /// Health when new.
    #[schemars(range(min = 1))]
    pub hp: f64,
    /// Metres a second.
    #[schemars(range(min = 0))]
    pub move_speed: f64,
    /// Seconds from one strike until it may choose the next attack.
    #[schemars(range(min = 0))]
    pub attack_cooldown: f64,
    /// The damage of an attack whose `damage_mult` is 1.
    #[schemars(range(min = 0))]
    pub attack_base: f64,
    /// Degrees a second.
    #[schemars(range(min = 0))]
    pub turn_speed_deg: f64,
}

impl Default for BossStats {
    fn default() -> Self {
        Self {
            hp: 300.0,
            move_speed: 4.0,
            attack_cooldown: 2.5,
            attack_base: 12.0,
            turn_speed_deg: 120.0,
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BossFsm {
    /// The token of its entrance. Empty is none.
    pub intro_clip: String,
    /// The token of walking. Empty is none.
    pub walk_clip: String,
    /// The token of standing. Empty is none.
    pub idle_clip: String,
    /// It moves only to relocate.
    pub stationary: bool,
    /// Metres above the floor at which it rests.
    #[schemars(range(min = 0))]
    pub hover_hold: f64,
    /// The fewest seconds that it rests after an attack.
    #[schemars(range(min = 0))]
    pub loaf_duration_min: f64,
    /// The most seconds that it does.
    #[schemars(range(min = 0))]
    pub loaf_duration_max: f64,
    /// The damage that opens its punish window. 0 is never.
    #[schemars(range(min = 0))]
    pub punish_break_damage: f64,
    /// The number of its own attacks that opens that. 0 is never.
    pub fatigue_attacks: u32,
    /// The token of falling.
    pub punish_start_clip: String,
    /// The token of lying there.
    pub punish_clip: String,
    /// The token of rising.
    pub punish_end_clip: String,
    /// Seconds that `punish_clip` loops. 0 plays it once.
    #[schemars(range(min = 0, max = 600))]
    pub punish_duration: f64,
    /// Multiplies the damage that it takes in all three clips.
    #[schemars(range(min = 0))]
    pub punish_vulnerable_mult: f64,
    /// How it relocates.
    pub relocate_kind: Relocation,
    /// Seconds of fighting between relocations. 0 is never.
    #[schemars(range(min = 0))]
    pub flight_interval: f64,
    /// Its pace meanwhile, as a multiple of `move_speed`.
    #[schemars(range(min = 0.01))]
    pub fly_speed_mult: f64,
    /// Hits do nothing meanwhile.
    pub relocate_untargetable: bool,
    /// The metres of a flight's altitude.
    #[schemars(range(min = 0))]
    pub hover_height: f64,
    /// How many times it bombs in one flight.
    #[schemars(range(max = 12))]
    pub flight_attacks: u32,
    /// The metres that it dives.
    #[schemars(range(min = 0))]
    pub submerge_depth: f64,
    /// The token that loops while it dives.
    pub relocate_loop_clip: String,
    /// Seconds of fighting between blinks. 0 is never.
    #[schemars(range(min = 0))]
    pub teleport_interval: f64,
    /// The most metres from the arena's origin that it blinks to.
    #[schemars(range(min = 0))]
    pub teleport_radius: f64,
    /// It shows two gems, and casts by them.
    pub gem_caster: bool,
    /// Seconds from a cast until a new gem appears.
    #[schemars(range(min = 0))]
    pub gem_respawn_delay: f64,
    /// Seconds from then until the next cast.
    #[schemars(range(min = 0))]
    pub gem_cast_delay: f64,
    /// Metres above an anchor at which it perches.
    #[schemars(range(min = 0))]
    pub post_height: f64,
    /// Metres from the target at which its decoys stand.
    #[schemars(range(min = 0))]
    pub clone_ring_radius: f64,
    /// How solid they look.
    #[schemars(range(min = 0, max = 1))]
    pub clone_alpha: f64,
    /// The most seconds that they stay.
    #[schemars(range(min = 0))]
    pub clone_life: f64,
    /// The radius of its mines.
    #[schemars(range(min = 0))]
    pub trap_radius: f64,
    /// The seconds that they stay.
    #[schemars(range(min = 0, max = 600))]
    pub trap_life: f64,
    /// They catch it too.
    pub self_trap: bool,
    /// The token of being caught.
    pub frozen_clip: String,
    #[serde(flatten)]
    prose: Prose,
}

impl Default for BossFsm {
    fn default() -> Self {
        Self {
            intro_clip: "tht".into(),
            walk_clip: "wlk1".into(),
            idle_clip: "wat".into(),
            stationary: false,
            hover_hold: 0.0,
            loaf_duration_min: 2.5,
            loaf_duration_max: 4.0,
            punish_break_damage: 60.0,
            fatigue_attacks: 0,
            punish_start_clip: String::new(),
            punish_clip: "dmg1".into(),
            punish_end_clip: String::new(),
            punish_duration: 0.0,
            punish_vulnerable_mult: 2.0,
            relocate_kind: Relocation::Flight,
            flight_interval: 0.0,
            fly_speed_mult: 2.5,
            relocate_untargetable: false,
            hover_height: 8.0,
            flight_attacks: 1,
            submerge_depth: 3.0,
            relocate_loop_clip: "float".into(),
            teleport_interval: 0.0,
            teleport_radius: 10.0,
            gem_caster: false,
            gem_respawn_delay: 2.5,
            gem_cast_delay: 1.5,
            post_height: 6.0,
            clone_ring_radius: 8.0,
            clone_alpha: 0.9,
            clone_life: 15.0,
            trap_radius: 1.6,
            trap_life: 12.0,
            self_trap: false,
            frozen_clip: "dmg".into(),
            prose: Prose::default(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relocation {
    /// It climbs, flies off, bombs, comes back and lands.
    Flight,
    /// It sinks, and rises somewhere else.
    Submerge,
    /// It jumps onto an anchor, perches, and leaps down.
    Post,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct PhaseRow {
    /// Names it in an attack's `phases` and in signals.
    pub id: String,
    /// It begins at or below this fraction of full health.
    #[schemars(range(min = 0, max = 1))]
    pub hp_frac: Option<f64>,
    /// Multiplies `move_speed`.
    #[schemars(range(min = 0))]
    pub speed_mult: Option<f64>,
    /// Multiplies `attack_cooldown` and the rest after an attack.
    #[schemars(range(min = 0))]
    pub cooldown_mult: Option<f64>,
    #[serde(flatten)]
    prose: Prose,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AttackRow {
    /// Names it in signals and in `start_attack()`. Its clip token, if left out.
    pub id: Option<String>,
    /// The token of its clip.
    pub clip: String,
    /// What it does.
    pub kind: BossKind,
    /// The fraction of its last clip at which the window opens.
    #[schemars(range(min = 0, max = 1))]
    pub windup_frac: f64,
    /// The fraction at which the window closes.
    #[schemars(range(min = 0, max = 1))]
    pub damage_end_frac: f64,
    /// Degrees from the facing to either edge of its arc.
    #[schemars(range(min = 0, max = 180))]
    pub hit_half_angle_deg: f64,
    /// Metres that it reaches. If left out it is `max_range` for arcs, bursts, beams, grabs and
    /// projectiles, and otherwise 2.
    #[schemars(range(min = 0))]
    pub hit_reach: Option<f64>,
    /// Multiplies `attack_base`. For a heal, it is the fraction of full health.
    #[schemars(range(min = 0))]
    pub damage_mult: f64,
    /// Its share among the attacks in range.
    #[schemars(range(min = 0))]
    pub weight: f64,
    /// The nearest distance at which it is chosen.
    #[schemars(range(min = 0))]
    pub min_range: f64,
    /// The farthest distance at which it is chosen, 999 if left out.
    #[schemars(range(min = 0))]
    pub max_range: Option<f64>,
    /// The ids of the phases in which it is chosen. All, if there are none.
    #[schemars(length(max = 16))]
    pub phases: Vec<String>,
    /// Tokens that play in turn, in place of `clip`. All but the last warn.
    #[schemars(length(max = 8))]
    pub chain: Vec<String>,
    /// How often each token that ends in `lp` plays. With this, a projectile leaves after each.
    #[schemars(range(min = 1, max = 16))]
    pub lp_loops: Option<u32>,
    /// How many impacts, fanned shots, decoys or traps.
    #[schemars(range(min = 1, max = 64))]
    pub split: u32,
    /// The length of its shove, along the boss's facing.
    #[schemars(range(min = 0))]
    pub knockback: f64,
    /// Seconds of the status `freeze` that a hit inflicts.
    #[schemars(range(min = 0))]
    pub freeze: Option<f64>,
    /// The name of the anchor that it goes to.
    pub anchor: Option<String>,
    /// The token of a grab that a hit has broken.
    pub cancel_clip: Option<String>,
    /// The colour of the gem that it spends.
    pub gem: Option<String>,
    #[serde(flatten)]
    prose: Prose,
}

impl Default for AttackRow {
    fn default() -> Self {
        Self {
            id: None,
            clip: "atk".into(),
            kind: BossKind::MeleeArc,
            windup_frac: 0.35,
            damage_end_frac: 0.6,
            hit_half_angle_deg: 45.0,
            hit_reach: None,
            damage_mult: 1.0,
            weight: 1.0,
            min_range: 0.0,
            max_range: None,
            phases: Vec::new(),
            chain: Vec::new(),
            lp_loops: None,
            split: 1,
            knockback: 0.0,
            freeze: None,
            anchor: None,
            cancel_clip: None,
            gem: None,
            prose: Prose::default(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BossKind {
    /// A flat arc in front.
    MeleeArc,
    /// Straight shots.
    Projectile,
    /// Bombs that land where the target stood.
    Lob,
    /// With a chain, it runs up during its warning and then swings. Without, an enemy's charge.
    Charge,
    /// A dash during the window.
    Lunge,
    /// A jump that lands where the target stood.
    Leap,
    /// A blast round the boss, as the window opens.
    AoeBurst,
    /// An arc that hits again every 0.4 s.
    BeamSweep,
    /// The same.
    Spout,
    /// It holds and hurts until the boss is struck.
    Grab,
    /// It flies to an anchor, and hits whom it passes.
    FlyPass,
    /// It restores `damage_mult` of its full health.
    Heal,
    /// A harmless jump backwards.
    Evade,
    /// Decoys ring the target.
    Clone,
    /// Mines round the target.
    Trap,
}
