//! A row of the table, as a move. This is the only place that gives the kinds their meaning in time.

use super::{Action, Delivery, Kit, Length, Look, Motion, Move, Playback, Step, Then};
use crate::Difficulty;
use crate::attack::Phase;
use crate::combat::State;
use crate::table::{Attack, Kind, Pace, Technique, TechniqueShape};

/// Seconds that a windup, recovery, `st` or `ed` clip lasts when the rig lacks it.
pub const MISSING_SEGMENT: f64 = 0.4;
const MISSILE_WAVES: u8 = 3;
/// How far to either side of the target a pair of missiles lands, as a share of `hit_reach`.
const MISSILE_SPREAD: f64 = 0.6;

/// Where in an attack's steps the strike starts, and where its attack clip or `lp` is.
#[derive(Debug, Clone, Copy)]
pub struct Places {
    pub strike: usize,
    pub main: usize,
}

impl Places {
    pub fn of(attack: &Attack, kit: &Kit) -> Self {
        let strike = usize::from(kit.preset.telegraph.rise_clip.is_some()) + 1;
        let before = attack.windup_clips.len() + usize::from(attack.kind == Kind::Charge);
        Self { strike, main: strike + before }
    }
}

pub fn compile(
    attack: &Attack,
    technique: Option<&Technique>,
    kit: &Kit,
    difficulty: Difficulty,
) -> Move {
    let Places { strike, main } = Places::of(attack, kit);
    let mut steps = steps(attack, kit, difficulty, main - strike);
    steps[strike].add(0.0, Action::Enter(Phase::Windup));

    let (opens, closes) = match attack.kind {
        Kind::Charge => (0.0, 1.0),
        _ => {
            let closes = attack.damage_end_frac.min(1.0);
            ((attack.windup_frac * difficulty.reaction()).min(closes), closes)
        }
    };
    steps[main].add(opens, Action::Enter(Phase::Active));
    deliver(attack, technique, &mut steps[main], opens, closes);
    // Whoever hears that the window has closed finds the enemy in its next clip.
    match steps.get_mut(main + 1).filter(|_| closes == 1.0) {
        Some(next) => next.add(0.0, Action::Enter(Phase::Recovery)),
        None => steps[main].add(closes, Action::Enter(Phase::Recovery)),
    }

    if let Some(mult) = attack.recovery_vulnerable_mult {
        for (place, step) in steps[main + 1..].iter_mut().enumerate() {
            step.damage_taken = mult;
            // The player gets the whole opening after a charge.
            step.is_armored = attack.kind == Kind::Charge && place == 0;
        }
    }
    Move::new(State::Attacking, steps, Then::Loaf)
}

/// The telegraph, and a step for each of the attack's clips, of which `before` precede the main one.
fn steps(attack: &Attack, kit: &Kit, difficulty: Difficulty, before: usize) -> Vec<Step> {
    let (fsm, telegraph) = (&kit.entry.fsm, &kit.preset.telegraph);
    let hold = telegraph.hold_clip.as_ref().map(|token| kit.look(token, Playback::Loop));
    let hold = hold.filter(|look| look.clip.is_some()).unwrap_or(kit.poses.idle);
    let play = |token: &str, rate, fallback| Step::play(kit.clip(token), rate, hold, fallback);

    let hold_seconds = attack.telegraph_hold.unwrap_or(fsm.telegraph_hold) * difficulty.reaction();
    let warning = (telegraph.rise_clip.iter().map(|token| play(token, 1.0, MISSING_SEGMENT)))
        .chain([Step { look: Some(hold), ..Step::wait(hold_seconds) }])
        .map(|step| Step { motion: Motion::Face, ..step });
    let clips = attack.clip_tokens().into_iter().enumerate().map(|(place, token)| {
        let fallback = if place == before { fsm.attack_fallback_duration } else { MISSING_SEGMENT };
        let step = play(&token, attack.animation_speed, fallback);
        if place != before || attack.kind != Kind::Charge {
            return step;
        }
        let look = kit
            .clip(&token)
            .map_or(hold, |clip| Look { clip: Some(clip), playback: Playback::Loop });
        Step { look: Some(look), length: Length::Travel(kit.speed(Pace::Fast)), ..step }
    });
    warning.chain(clips).collect()
}

/// The beats of a window that lasts from the fraction `opens` to `closes`.
fn deliver(
    attack: &Attack,
    technique: Option<&Technique>,
    step: &mut Step,
    opens: f64,
    closes: f64,
) {
    if attack.tech.is_some() && !attack.kind.travels() {
        step.add(opens, Action::OfferCast);
    }
    if attack.kind == Kind::Leap {
        step.add(opens, Action::AimTravel);
    }
    if attack.kind.travels() {
        step.add(opens, Action::SetOff { until: closes });
    }
    let mut add = |at, delivery| step.add(at, Action::Deliver(delivery));
    match (technique.map(|technique| technique.shape), attack.kind) {
        (Some(TechniqueShape::Burst), _) => add(opens, Delivery::Blast),
        (Some(_), _) | (None, Kind::Projectile) => add(opens, Delivery::Bolts),
        (None, Kind::Lob) if attack.missile_waves => {
            for wave in 0..MISSILE_WAVES {
                let at = opens + (closes - opens) * f64::from(wave) / f64::from(MISSILE_WAVES);
                add(at, Delivery::Lob { aside: attack.hit_reach * MISSILE_SPREAD });
            }
        }
        (None, Kind::Lob) => add(opens, Delivery::Lob { aside: 0.0 }),
        (None, Kind::Leap) => add(closes, Delivery::Blast),
        (None, Kind::MeleeArc | Kind::Charge | Kind::Lunge) => add(opens, Delivery::Sweep),
    }
}
