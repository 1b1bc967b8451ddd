use std::f64::consts::TAU;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aim, AttackEvent, FollowUp, When};
use crate::attack::Band;
use crate::combat::Status;
use crate::plane::turned_left;

/// Degrees between the outermost projectiles of a `split`, and metres from its first lob to the rest.
const FAN_DEG: f64 = 50.0;
const LOB_RING: f64 = 3.0;

/// One attack of an enemy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Attack {
    /// Names it in signals and in `start_attack()`. Its clip token, if left out.
    #[schemars(extend("default" = null))]
    pub id: String,
    /// The token of its clip, such as `atk2`.
    pub clip: String,
    /// How the hit gets to the target.
    pub kind: Kind,
    /// The fraction of the clip at which the window opens: 0.35 of a 2 s clip is 0.7 s.
    #[schemars(range(min = 0, max = 1))]
    pub windup_frac: f64,
    /// The fraction of the clip at which the window closes.
    #[schemars(range(min = 0, max = 1))]
    pub damage_end_frac: f64,
    /// Degrees from the facing to either edge of the arc: 180 is a full circle.
    #[schemars(range(min = 0, max = 180))]
    pub hit_half_angle_deg: f64,
    /// Metres: the arc's radius, a projectile's flight, or the radius of a lunge or a blast.
    #[schemars(range(min = 0))]
    pub hit_reach: f64,
    /// Multiplies the enemy's `attack_base`.
    #[schemars(range(min = 0))]
    pub damage_mult: f64,
    /// Its share among the attacks in range: 3 beside 1 is chosen 75% of the time.
    #[schemars(range(min = 0))]
    pub weight: f64,
    /// The nearest distance at which it is chosen, in metres.
    #[schemars(range(min = 0))]
    pub min_range: f64,
    /// The farthest distance at which it is chosen, and the longest charge or lunge, in metres.
    /// If left out, it is `hit_reach` for an arc or a projectile, the longest `reach` of the hits of a `none`, and else 8.
    #[schemars(range(min = 0), extend("default" = null))]
    pub max_range: f64,
    /// Seconds of telegraph, in place of the enemy's `fsm.telegraph_hold`.
    #[schemars(range(min = 0))]
    pub telegraph_hold: Option<f64>,
    /// Seconds from the start of its strike until this attack can be chosen again.
    #[schemars(range(min = 0))]
    pub cooldown: f64,
    /// Multiplies the speed of its clips: 0.5 makes them last twice as long.
    #[schemars(range(min = 0.01))]
    pub animation_speed: f64,
    /// Tokens of harmless clips that play in turn before the attack clip.
    #[schemars(length(max = 64))]
    pub windup_clips: Vec<String>,
    /// The token of a harmless clip that plays after the attack clip.
    pub recovery_clip: Option<String>,
    /// Multiplies the damage that the enemy takes during `recovery_clip` and a charge's `ed`.
    #[schemars(range(min = 0))]
    pub recovery_vulnerable_mult: Option<f64>,
    /// The length of the knockback vector given to the target.
    #[schemars(range(min = 0))]
    pub knockback: f64,
    /// Whether a hit knocks the target down.
    pub knockdown: bool,
    /// A status that a landed hit may inflict.
    pub status: Option<Status>,
    /// A technique that is cast in place of the kind's own delivery.
    pub tech: Option<String>,
    /// Never chosen: it is the explosion of an enemy gone berserk.
    pub berserk_only: bool,
    /// A charge's three clips, where they are not `clip` + `_st`, `_lp` and `_ed`.
    pub charge_segments: Option<ChargeSegments>,
    /// Metres that a charge runs past where the target stood. Without it, it runs `max_range`.
    #[schemars(range(min = 0))]
    pub overshoot: Option<f64>,
    /// Whether a landed hit ends a charge.
    pub stop_on_hit: bool,
    /// Degrees a second that the model rolls forward during a charge, in place of its preset's.
    pub spin: Option<f64>,
    /// A bone whose X and Z are held still during the clip, since the body does the travelling.
    pub motion_bone: Option<String>,
    /// The most that a charge, lunge or leap travels, in metres.
    #[schemars(range(min = 0))]
    pub max_travel: Option<f64>,
    /// A projectile's speed, in metres a second.
    #[schemars(range(min = 0.01))]
    pub projectile_speed: f64,
    /// A projectile's contact radius, in metres.
    #[schemars(range(min = 0))]
    pub projectile_radius: f64,
    /// How a shot looks. It changes nothing about the hit.
    pub projectile_visual: ShotVisual,
    /// A shot's colour.
    pub projectile_color: Option<Color>,
    /// Makes a lob three pairs of lobs, spread over the window, that share one resolution.
    pub missile_waves: bool,
    /// A target more than this many metres above or below is not hit.
    #[schemars(range(min = 0))]
    pub hit_height: Option<f64>,
    /// Whether a wall between the two keeps the attack from being chosen and from hitting.
    pub needs_line_of_sight: bool,
    /// What happens during it, on top of its kind's own delivery.
    #[schemars(length(max = 32))]
    pub events: Vec<AttackEvent>,
    /// Its follow-ups. Each is tested once, at its moment, and the first that comes up starts.
    #[schemars(length(max = 32))]
    pub next: Vec<FollowUp>,
    /// If false, only `next`, a reaction, a phase, a broken part or `start_attack()` starts it.
    pub opener: bool,
    /// What must hold for it to be chosen, or to follow or answer anything.
    pub when: Option<When>,
    /// The ids of the boss phases in which it is used. All, if there are none.
    #[schemars(length(max = 16))]
    pub phases: Vec<String>,
    /// It goes on turning to the target until this fraction of the clip.
    #[schemars(range(min = 0, max = 1))]
    pub track_until_frac: f64,
    /// Whether the travel in its clips moves the body, as far as walls and ledges let it.
    pub root_motion: bool,
    /// The fractions `[from, to]` in which hits do not stagger it. From 0 covers the telegraph too.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub armor: Option<[f64; 2]>,
    /// The fractions `[from, to]` in which hits do nothing. From 0 covers the telegraph too.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub invulnerable: Option<[f64; 2]>,
    /// If false, a parry counts as a hit.
    pub parryable: bool,
    /// If false, a block counts as a hit.
    pub blockable: bool,
    /// How it is aimed, and whether height matters to it.
    pub aim: Aim,
    /// The state that the game sees. In any but `attacking` the row is no attack: it has no
    /// telegraph, no attack's signals and no loaf, and hits cost it no poise.
    pub state: RowState,
    /// Seconds for which the attack clip loops, in place of playing once.
    #[schemars(range(min = 0, max = 600))]
    pub duration: Option<f64>,
    /// Multiplies the damage that the enemy takes during all of it.
    #[schemars(range(min = 0))]
    pub vulnerable_mult: f64,
    /// Metres above the floor, or below it, that its first clip or its leap takes it to. With this
    /// it passes over and under walls and pits.
    pub altitude: Option<f64>,
    /// How many projectiles leave, fanned over 50 degrees; or how many lobs, the first at the target
    /// and the rest 3 m round it. They share one resolution.
    #[schemars(range(min = 1, max = 64))]
    pub split: u32,
    /// The token of one of its clips. Its projectile or lob leaves each time that this one ends, and
    /// not as the window opens.
    pub release_clip: Option<String>,
    /// The token of a clip that it plays when a hit has broken its grab.
    pub cancel_clip: Option<String>,
    /// Once drawn from beyond its reach, it first walks up to the target.
    pub closes_in: bool,
    /// Its knockback goes along its facing, and not straight away from it.
    pub shoves_ahead: bool,
    /// The colour of the gem that it spends, for an enemy with `gems`.
    pub gem: Option<String>,
    /// Its `telegraph_hold` is a default's and not its own, so as a follow-up it has no telegraph.
    #[serde(skip)]
    pub inherits_telegraph: bool,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            id: "atk".into(),
            clip: "atk".into(),
            kind: Kind::MeleeArc,
            windup_frac: 0.35,
            damage_end_frac: 0.6,
            hit_half_angle_deg: 45.0,
            hit_reach: 2.0,
            damage_mult: 1.0,
            weight: 1.0,
            min_range: 0.0,
            max_range: 2.0,
            telegraph_hold: None,
            cooldown: 0.0,
            animation_speed: 1.0,
            windup_clips: Vec::new(),
            recovery_clip: None,
            recovery_vulnerable_mult: None,
            knockback: 5.0,
            knockdown: false,
            status: None,
            tech: None,
            berserk_only: false,
            charge_segments: None,
            overshoot: None,
            stop_on_hit: true,
            spin: None,
            motion_bone: None,
            max_travel: None,
            projectile_speed: 10.0,
            projectile_radius: 0.25,
            projectile_visual: ShotVisual::Orb,
            projectile_color: None,
            missile_waves: false,
            hit_height: None,
            needs_line_of_sight: false,
            events: Vec::new(),
            next: Vec::new(),
            opener: true,
            when: None,
            phases: Vec::new(),
            track_until_frac: 0.0,
            root_motion: false,
            armor: None,
            invulnerable: None,
            parryable: true,
            blockable: true,
            aim: Aim::Planar,
            state: RowState::Attacking,
            duration: None,
            vulnerable_mult: 1.0,
            altitude: None,
            split: 1,
            release_clip: None,
            cancel_clip: None,
            closes_in: false,
            shoves_ahead: false,
            gem: None,
            inherits_telegraph: false,
        }
    }
}

impl Attack {
    /// Where and how often it is chosen.
    pub fn band(&self) -> Band {
        Band { min: self.min_range, max: self.max_range, weight: self.weight }
    }

    /// Whether an enemy ever draws it by its band.
    pub fn is_drawn(&self) -> bool {
        self.opener && !self.berserk_only
    }

    /// Whether the game sees it as an attack, and not as some other thing that the enemy does.
    pub fn is_attack(&self) -> bool {
        self.state == RowState::Attacking
    }

    /// Radians to the left of the facing at which each of its projectiles leaves.
    pub(crate) fn fan(&self) -> impl Iterator<Item = f64> + use<> {
        let gaps = f64::from(self.split.max(1) - 1);
        let share = move |shot| if gaps > 0.0 { f64::from(shot) / gaps - 0.5 } else { 0.0 };
        (0..self.split.max(1)).map(move |shot| share(shot) * FAN_DEG.to_radians())
    }

    /// From the target to where each of its lobs lands, for an enemy that has this `facing`.
    pub(crate) fn lob_spots(&self, facing: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let round = self.split.max(1) - 1;
        let spot = move |lob| turned_left(facing, TAU * (f64::from(lob) / f64::from(round) + 0.25));
        [DVec2::ZERO].into_iter().chain((0..round).map(move |lob| spot(lob) * LOB_RING))
    }

    /// Whether no cooldown and no condition ever rules it out.
    pub(crate) fn is_always_ready(&self) -> bool {
        let summons = self.events.iter().any(|event| event.verbs.summon.is_some());
        self.cooldown == 0.0 && self.when.is_none() && self.phases.is_empty() && !summons
    }

    /// The place in [`clip_tokens`](Self::clip_tokens) of the clip that `event` lies in.
    pub fn clip_of(&self, event: &AttackEvent) -> Option<usize> {
        match &event.clip {
            Some(token) if *token != self.clip => {
                self.clip_tokens().iter().position(|it| it == token)
            }
            _ => Some(self.main_clip()),
        }
    }

    /// The place in [`clip_tokens`](Self::clip_tokens) of the attack clip, or of a charge's `lp`.
    pub fn main_clip(&self) -> usize {
        self.windup_clips.len() + usize::from(self.kind == Kind::Charge)
    }

    /// The tokens of a charge's `st`, `lp` and `ed` clips.
    pub fn charge_tokens(&self) -> [String; 3] {
        let named = self.charge_segments.clone().unwrap_or_default();
        [(named.st, "st"), (named.lp, "lp"), (named.ed, "ed")]
            .map(|(token, suffix)| token.unwrap_or_else(|| format!("{}_{suffix}", self.clip)))
    }

    /// Every clip token that it plays, in order.
    pub fn clip_tokens(&self) -> Vec<String> {
        let mut tokens = self.windup_clips.clone();
        match self.kind {
            Kind::Charge => tokens.extend(self.charge_tokens()),
            _ => tokens.push(self.clip.clone()),
        }
        tokens.extend(self.recovery_clip.clone());
        tokens
    }
}

/// How an attack's hit gets to the target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A flat arc in front of the enemy.
    #[default]
    MeleeArc,
    /// A straight shot along the facing.
    Projectile,
    /// A grenade that lands where the target stood.
    Lob,
    /// A run along the facing, between a windup clip and a recovery clip.
    Charge,
    /// A dash during the window of one clip.
    Lunge,
    /// A jump that lands where the target stood.
    Leap,
    /// Nothing of its own: only its `events` act.
    None,
    /// A blast all round the enemy, as the window opens.
    Burst,
}

impl Kind {
    /// Its name in the table.
    pub fn name(self) -> &'static str {
        match self {
            Self::MeleeArc => "melee_arc",
            Self::Projectile => "projectile",
            Self::Lob => "lob",
            Self::Charge => "charge",
            Self::Lunge => "lunge",
            Self::Leap => "leap",
            Self::None => "none",
            Self::Burst => "burst",
        }
    }

    /// Whether the enemy itself moves during the window.
    pub fn travels(self) -> bool {
        matches!(self, Self::Charge | Self::Lunge | Self::Leap)
    }
}

/// The state that a game sees during a row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RowState {
    /// An attack.
    #[default]
    Attacking,
    /// A display, or a way of getting somewhere.
    Chasing,
    /// An opening for the player. It refills the poise, and starts the count of attacks over.
    Hurt,
}

/// The clip tokens of a charge.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ChargeSegments {
    /// The windup, in place.
    pub st: Option<String>,
    /// The loop that plays while it runs.
    pub lp: Option<String>,
    /// The recovery, in place.
    pub ed: Option<String>,
}

/// How a shot looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShotVisual {
    /// A glowing ball.
    #[default]
    Orb,
    /// A ring that faces the way it flies.
    Sonic,
    /// A thin streak.
    Laser,
    /// A crystal spike.
    Shard,
}

/// Red, green and blue as six hex digits, such as `ff8066`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "color"))]
pub struct Color(pub [u8; 3]);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if is_hex => Ok(Self([red, green, blue])),
            _ => Err("a colour is six hex digits, such as \"ff8066\"".into()),
        }
    }
}

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("{red:02x}{green:02x}{blue:02x}")
    }
}
