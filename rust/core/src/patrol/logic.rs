use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::attack::Band;

/// The parameters of one kind of guard. Lengths are in tiles and times in seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Logic {
    /// The damage that it takes to kill it.
    #[schemars(range(min = 1))]
    pub health: u32,
    /// Tiles a second while it patrols.
    #[schemars(range(min = 0, max = 1000))]
    pub patrol_speed: f64,
    /// Tiles a second while it chases.
    #[schemars(range(min = 0, max = 1000))]
    pub chase_speed: f64,
    /// Roots it: it watches, turns and attacks from where it stands.
    pub stationary: bool,
    /// Seconds that it stands at the end of its beat before it turns.
    #[schemars(range(min = 0))]
    pub turn_pause: f64,
    /// Tiles a second that it gains each second while it falls.
    #[schemars(range(min = 0.01, max = 1000))]
    pub gravity: f64,
    /// It never falls while it lives, and chases up and down as well.
    pub flies: bool,
    /// How far a flyer patrols each way from where it was put, unless its brain sets a bound.
    #[schemars(range(min = 0, max = 10_000))]
    pub fly_range: f64,
    /// How far above its target's centre a flyer waits between attacks. It stays within half of
    /// its sight's `height`.
    #[schemars(range(min = 0, max = 10_000))]
    pub hover_height: f64,
    /// The highest ledge that it jumps onto, or down from, while it chases. At 0 it never jumps.
    #[schemars(range(min = 0, max = 100))]
    pub jump_height: f64,
    /// The widest gap that it jumps across.
    #[schemars(range(min = 0, max = 100))]
    pub jump_distance: f64,
    /// The gap that it keeps from other guards who have one too. At 0 it passes through them.
    #[schemars(range(min = 0, max = 100))]
    pub spacing: f64,
    /// Frames a second, for an AnimationPlayer or a missing clip. An AnimatedSprite2D has its own.
    #[schemars(range(min = 0.01, max = 1000))]
    pub fps: f64,
    /// The box that it sees in, from its centre forward: by default a `width` of 6 and a `height` of 2.
    pub sight: Extent,
    /// Whether walls block its sight. They never block its hearing.
    pub needs_line: bool,
    /// The box that it hears in, centred on it. By default its `width` is 0, which is deaf, and its
    /// `height` 2.
    pub hearing: Extent,
    /// Seconds between noticing a target and going for it: the telegraph.
    #[schemars(range(min = 0))]
    pub alert_duration: f64,
    /// Seconds that it keeps chasing a target that it no longer sees or hears.
    #[schemars(range(min = 0))]
    pub memory: f64,
    /// Seconds from the start of one attack until the next may start.
    #[schemars(range(min = 0))]
    pub attack_cooldown: f64,
    /// Its attacks: by default one, with every default. With none it only chases.
    #[schemars(length(max = 32))]
    pub attacks: Vec<Strike>,
    /// Multiplies the damage of its attacks, so that a stronger variant need not repeat them.
    #[schemars(range(min = 0, max = 1000))]
    pub damage_mult: f64,
    /// The damage dealt to a target that touches its body.
    pub touch_damage: u32,
    /// Seconds until the same target can be hurt by touch again.
    #[schemars(range(min = 0.01))]
    pub touch_interval: f64,
    /// Seconds that a hit staggers it.
    #[schemars(range(min = 0))]
    pub hurt_duration: f64,
    /// Seconds after a hit during which it takes no damage.
    #[schemars(range(min = 0))]
    pub iframes: f64,
    /// Multiplies the knockback that it takes: 0 cannot be pushed.
    #[schemars(range(min = 0, max = 1000))]
    pub knockback_mult: f64,
    /// What it drops when it dies.
    #[schemars(length(max = 32))]
    pub loot: Vec<Loot>,
}

impl Default for Logic {
    fn default() -> Self {
        Self {
            health: 30,
            patrol_speed: 1.5,
            chase_speed: 2.5,
            stationary: false,
            turn_pause: 0.0,
            gravity: 30.0,
            flies: false,
            fly_range: 4.0,
            hover_height: 0.0,
            jump_height: 0.0,
            jump_distance: 3.0,
            spacing: 0.0,
            fps: 10.0,
            sight: Extent { width: 6.0, height: 2.0 },
            needs_line: false,
            hearing: Extent { width: 0.0, height: 2.0 },
            alert_duration: 0.3,
            memory: 0.0,
            attack_cooldown: 1.0,
            attacks: vec![Strike::default()],
            damage_mult: 1.0,
            touch_damage: 0,
            touch_interval: 1.0,
            hurt_duration: 0.3,
            iframes: 0.5,
            knockback_mult: 1.0,
            loot: Vec::new(),
        }
    }
}

impl Logic {
    pub(super) fn jumps(&self) -> bool {
        self.jump_height > 0.0 && !self.flies && !self.stationary
    }

    /// The farthest that any of its attacks hurts from.
    pub(super) fn reach(&self) -> f64 {
        let reach = |strike: &Strike| match strike.kind {
            StrikeKind::Melee => strike.max_range.min(strike.hit_box.width),
            _ => strike.max_range,
        };
        self.attacks.iter().map(reach).fold(0.0, f64::max)
    }
}

/// The size of a box, in tiles.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Extent {
    /// From side to side.
    #[schemars(range(min = 0, max = 10_000))]
    pub width: f64,
    /// From top to bottom: half of it lies above the guard's centre.
    #[schemars(range(min = 0, max = 10_000))]
    pub height: f64,
}

/// One attack of a guard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Strike {
    /// Names it in signals and in `start_attack()`. Its clip, if left out.
    pub id: String,
    /// The name of its animation.
    pub clip: String,
    /// How the hit gets to the target.
    pub kind: StrikeKind,
    /// Where a shot goes: along the `facing`, at the `target`, or with a `lead` on a target that
    /// moves. A lob takes `facing` for `target`.
    pub aim: Aim,
    /// The first and last frame on which it hurts, counted from 0. A shot leaves on the first.
    pub active_frames: [u16; 2],
    /// The nearest distance at which it is chosen, from the guard's centre to the target's box.
    #[schemars(range(min = 0, max = 10_000))]
    pub min_range: f64,
    /// The farthest distance at which it is chosen, and how far a shot carries. If left out, it
    /// is the width of a melee attack's box, and 6 for a shot.
    #[schemars(range(min = 0, max = 10_000))]
    pub max_range: f64,
    /// Its share among the attacks in range: 3 beside 1 is chosen 75% of the time.
    #[schemars(range(min = 0))]
    pub weight: f64,
    /// Seconds from its start until this attack can be chosen again.
    #[schemars(range(min = 0))]
    pub cooldown: f64,
    /// The hit box of a melee attack, from the guard's centre forward: by default 1.5 by 1.
    #[serde(rename = "box")]
    pub hit_box: Extent,
    /// The damage that it deals.
    pub damage: u32,
    /// The speed, in tiles a second, of the knockback given to the target.
    #[schemars(range(min = 0))]
    pub knockback: f64,
    /// Whether a hit knocks the target down.
    pub knockdown: bool,
    /// A projectile's speed, in tiles a second.
    #[schemars(range(min = 0.01))]
    pub projectile_speed: f64,
    /// A projectile's contact radius.
    #[schemars(range(min = 0))]
    pub projectile_radius: f64,
    /// Seconds that a lob is in the air.
    #[schemars(range(min = 0.01))]
    pub lob_duration: f64,
    /// How far a lob rises above the straight line to where it lands.
    #[schemars(range(min = 0, max = 10_000))]
    pub lob_height: f64,
    /// How far from where it lands a lob hurts.
    #[schemars(range(min = 0))]
    pub blast_radius: f64,
}

impl Default for Strike {
    fn default() -> Self {
        Self {
            id: "attack".into(),
            clip: "attack".into(),
            kind: StrikeKind::Melee,
            aim: Aim::Facing,
            active_frames: [3, 5],
            min_range: 0.0,
            max_range: 1.5,
            weight: 1.0,
            cooldown: 0.0,
            hit_box: Extent { width: 1.5, height: 1.0 },
            damage: 10,
            knockback: 5.0,
            knockdown: false,
            projectile_speed: 8.0,
            projectile_radius: 0.125,
            lob_duration: 0.9,
            lob_height: 1.5,
            blast_radius: 1.0,
        }
    }
}

impl Strike {
    /// Where and how often it is chosen.
    pub fn band(&self) -> Band {
        Band { min: self.min_range, max: self.max_range, weight: self.weight }
    }
}

/// How a guard's hit gets to the target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrikeKind {
    /// A box in front of the guard.
    #[default]
    Melee,
    /// A straight shot.
    Projectile,
    /// A bomb that lands where the target stood.
    Lob,
}

impl StrikeKind {
    /// Its name in the table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Melee => "melee",
            Self::Projectile => "projectile",
            Self::Lob => "lob",
        }
    }
}

/// Where a guard's shot goes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aim {
    /// Level, along the facing.
    #[default]
    Facing,
    /// At where the target is as the shot leaves.
    Target,
    /// At where the target will be, if it goes on as it did during the windup.
    Lead,
}

/// One thing that a dead guard may drop.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Loot {
    /// The game's name for it, such as `coin`.
    pub item: String,
    /// How many are dropped.
    #[schemars(range(min = 1, max = 10_000))]
    pub count: u32,
    /// How likely the drop is: 0.25 is one death in four.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// The path of a scene that is spawned `count` times where the guard died.
    pub scene: Option<String>,
}

impl Default for Loot {
    fn default() -> Self {
        Self { item: String::new(), count: 1, chance: 1.0, scene: None }
    }
}
