//! A boss's attack, as a row of the attack table.

use super::file::{AttackRow, BossFsm, BossKind};
use crate::json::words::quoted;
use crate::json::{Findings, Path};
use crate::table::{
    Aim, Attack, AttackEvent, Color, Decoys, Hit, HitShape, Hold, Kind, Origin, Status, Style,
    Technique, TechniqueShape, Travel, Verbs,
};
use crate::verbs::{Cast, Heal};

const USUAL_REACH: f64 = 2.0;
const USUAL_MAX_RANGE: f64 = 999.0;
const SHOT_SPEED: f64 = 12.0;
const SHOT_RADIUS: f64 = 0.5;
/// Metres that a shot flies if nothing limits it.
const LONGEST_FLIGHT: f64 = 48.0;
/// Seconds between the hits of a beam or a spout.
const PULSE: f64 = 0.4;
/// A grab hurts this often, by this share of its damage, and lets go of a player who never strikes.
const GRAB_PULSE: f64 = 0.6;
const GRAB_SHARE: f64 = 0.4;
const LONGEST_GRAB: f64 = 6.0;
/// A charge runs at this multiple of `move_speed`, to within these metres.
pub const CHARGE_PACE: f64 = 2.0;
const CHARGE_GAP: f64 = 2.0;
const EVADE_DISTANCE: f64 = 4.0;
/// A `track_until_frac` that has it turn through its warning, and hardly beyond.
const THROUGH_THE_WARNING: f64 = 1e-3;
const MINE_COLOR: Color = Color([0xff, 0xe0, 0x60]);

/// What an attack needs to know of its boss.
pub struct Owner<'a> {
    pub id: &'a str,
    pub fsm: &'a BossFsm,
    pub has_anchors: bool,
}

/// The row, and the technique that it casts if it has one.
pub fn compile(row: &AttackRow, owner: &Owner) -> (Attack, Option<(String, Technique)>) {
    let mut attack = common(row, owner.fsm);
    let (opens, closes) = (row.windup_frac, row.damage_end_frac);
    let window = |verbs| AttackEvent { until: Some(closes), ..event(opens, verbs) };
    let mut technique = None;
    let (kind, events) = match row.kind {
        BossKind::MeleeArc => (Kind::MeleeArc, vec![]),
        BossKind::Projectile => (Kind::Projectile, vec![]),
        BossKind::Lob => (Kind::Lob, vec![]),
        BossKind::Lunge => (Kind::Lunge, vec![]),
        BossKind::Leap => (Kind::Leap, vec![]),
        BossKind::AoeBurst => (Kind::Burst, vec![]),
        BossKind::Charge => match attack.windup_clips.last() {
            None => (Kind::Charge, vec![]),
            Some(token) => {
                let gap = CHARGE_GAP.min(attack.hit_reach);
                let run = Travel { gap, speed_mult: Some(CHARGE_PACE), ..travel_to("target") };
                attack.track_until_frac = THROUGH_THE_WARNING;
                let clip = Some(token.clone());
                (
                    Kind::MeleeArc,
                    vec![AttackEvent { clip, until: Some(1.0), ..event(0.0, moving(run)) }],
                )
            }
        },
        BossKind::BeamSweep | BossKind::Spout => (
            Kind::None,
            vec![AttackEvent { every: Some(PULSE), ..window(hitting(Hit::default())) }],
        ),
        BossKind::Grab => {
            let hit = Hit {
                hold: Some(Hold::Seconds(LONGEST_GRAB)),
                hold_every: Some(GRAB_PULSE),
                hold_breaks: true,
                damage_mult: Some(row.damage_mult * GRAB_SHARE),
                ..Hit::default()
            };
            (Kind::None, vec![window(hitting(hit))])
        }
        BossKind::FlyPass => {
            let anywhere = if owner.has_anchors { "any_anchor" } else { "target" };
            let pass = Travel {
                style: Style::Fly,
                ..travel_to(row.anchor.as_deref().unwrap_or(anywhere))
            };
            let hit = Hit { shape: HitShape::Circle, ..Hit::default() };
            (Kind::None, vec![window(moving(pass)), window(hitting(hit))])
        }
        BossKind::Heal => {
            let heal = Some(Heal(row.damage_mult.min(1.0)));
            (Kind::None, vec![event(opens, Verbs { heal, ..Verbs::default() })])
        }
        BossKind::Evade => {
            let distance = Some(EVADE_DISTANCE);
            let jump = Travel { distance, style: Style::Jump, ..travel_to("back") };
            attack.telegraph_hold = Some(0.0);
            (Kind::None, vec![AttackEvent { until: Some(opens), ..event(0.0, moving(jump)) }])
        }
        BossKind::Clone => {
            let BossFsm { clone_ring_radius: radius, clone_life: life, clone_alpha: alpha, .. } =
                *owner.fsm;
            let decoys = Some(Decoys { count: row.split, radius, life, alpha });
            (Kind::None, vec![event(opens, Verbs { decoys, ..Verbs::default() })])
        }
        BossKind::Trap => {
            let name = format!("{}/{}", owner.id, attack.id);
            technique = Some((name.clone(), mines(row, attack.hit_reach, owner.fsm)));
            (Kind::None, vec![event(opens, Verbs { cast: Some(Cast(name)), ..Verbs::default() })])
        }
    };
    (attack.kind, attack.events) = (kind, events);
    if let Some(anchor) = row.anchor.as_ref().filter(|_| row.kind != BossKind::FlyPass) {
        let jump = Travel { style: Style::Jump, ..travel_to(anchor) };
        attack.events.insert(0, AttackEvent { until: Some(opens), ..event(0.0, moving(jump)) });
        attack.track_until_frac = opens;
    }
    if !matches!(kind, Kind::Projectile | Kind::Lob) {
        attack.split = 1;
    }
    (attack, technique)
}

/// Names what [`compile`] has repaired in the row at `path`.
pub fn advise(row: &AttackRow, attack: &Attack, path: &Path, findings: &mut Findings) {
    let (reach, band) = (attack.hit_reach, attack.max_range);
    if row.hit_reach.is_none() && reach != USUAL_REACH {
        let message = format!(
            "the band goes beyond the default reach of {USUAL_REACH} m, so it is given a reach of {reach} m"
        );
        findings.advice(&path.key("max_range"), message, "give it a hit_reach");
    } else if attack.closes_in && attack.opener {
        let message = format!(
            "the band is longer than the attack reaches: it is chosen out to {band} m and reaches \
             {reach} m, so a boss that can walk closes in first"
        );
        let fix = format!("lower max_range to {reach}, or raise hit_reach");
        findings.advice(&path.key("max_range"), message, fix);
    }
    if row.chain.last().is_some_and(|last| *last != row.clip) && row.chain.contains(&row.clip) {
        let message =
            format!("the chain's last clip, {}, strikes in place of this", quoted(&attack.clip));
        findings.advice(&path.key("clip"), message, "name that one");
    }
    if row.lp_loops.is_some() && !row.chain.iter().any(|token| is_loop(token)) {
        let fix = "give the chain a token that ends in lp, or remove this";
        findings.advice(&path.key("lp_loops"), "no clip of this attack loops", fix);
    }
}

pub fn event(at: f64, verbs: Verbs) -> AttackEvent {
    AttackEvent { at, verbs, ..AttackEvent::default() }
}

pub fn moving(travel: Travel) -> Verbs {
    Verbs { travel: Some(travel), ..Verbs::default() }
}

pub fn travel_to(place: &str) -> Travel {
    Travel { to: place.into(), ..Travel::default() }
}

fn hitting(hit: Hit) -> Verbs {
    Verbs { hit: Some(hit), ..Verbs::default() }
}

/// All that does not depend on its kind's delivery.
fn common(row: &AttackRow, fsm: &BossFsm) -> Attack {
    use BossKind::{AoeBurst, BeamSweep, Grab, MeleeArc, Projectile, Spout};
    let plays = |token: &String| if is_loop(token) { row.lp_loops.unwrap_or(1) } else { 1 };
    let mut tokens: Vec<_> =
        row.chain.iter().flat_map(|token| vec![token.clone(); plays(token) as usize]).collect();
    let clip = tokens.pop().unwrap_or_else(|| row.clip.clone());
    let is_shot = row.kind == Projectile;
    let stands_to_hit = matches!(row.kind, MeleeArc | AoeBurst | BeamSweep | Spout | Grab);
    let hit_reach = (row.hit_reach)
        .or(row.max_range.filter(|_| stands_to_hit || is_shot))
        .unwrap_or(if is_shot { LONGEST_FLIGHT } else { USUAL_REACH });
    let max_range = row.max_range.unwrap_or(USUAL_MAX_RANGE);
    let fires_in_loops = is_shot && row.lp_loops.is_some();
    let release_clip = row.chain.iter().find(|token| fires_in_loops && is_loop(token)).cloned();
    Attack {
        id: row.id.clone().unwrap_or_else(|| row.clip.clone()),
        clip,
        windup_frac: row.windup_frac,
        damage_end_frac: row.damage_end_frac,
        hit_half_angle_deg: row.hit_half_angle_deg,
        hit_reach,
        damage_mult: row.damage_mult,
        weight: row.weight,
        min_range: row.min_range,
        max_range,
        // A chain is its own warning.
        telegraph_hold: (!tokens.is_empty()).then_some(0.0),
        windup_clips: tokens,
        knockback: row.knockback,
        shoves_ahead: true,
        status: (row.freeze.filter(|&seconds| seconds > 0.0)).map(|duration| Status {
            name: "freeze".into(),
            chance: 1.0,
            duration,
        }),
        projectile_speed: SHOT_SPEED,
        projectile_radius: SHOT_RADIUS,
        split: row.split,
        track_until_frac: if release_clip.is_some() { THROUGH_THE_WARNING } else { 0.0 },
        release_clip,
        // A level shot from up there would be seen to pass overhead.
        aim: if is_shot && fsm.hover_hold > 0.0 { Aim::Target } else { Aim::Planar },
        closes_in: (stands_to_hit || is_shot) && max_range > hit_reach,
        cancel_clip: row.cancel_clip.clone(),
        gem: row.gem.clone(),
        phases: row.phases.clone(),
        ..Attack::default()
    }
}

fn mines(row: &AttackRow, scatter: f64, fsm: &BossFsm) -> Technique {
    Technique {
        shape: TechniqueShape::Mine,
        origin: Origin::Target,
        bolts: row.split,
        radius: fsm.trap_radius,
        has_radius: true,
        duration: Some(fsm.trap_life),
        scatter: Some(scatter),
        catches_caster: fsm.self_trap,
        color: MINE_COLOR,
        ..Technique::default()
    }
}

fn is_loop(token: &str) -> bool {
    token.ends_with("lp")
}
