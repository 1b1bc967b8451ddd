//! A row of the table, as a move. This is the only place that gives the kinds their meaning in time.

use super::event_beats::{self, Moment};
use super::moves::Beat;
use super::{Action, Delivery, Kit, Length, Look, Motion, Move, Playback, Step, Then};
use crate::Difficulty;
use crate::attack::Phase;
use crate::combat::State;
use crate::table::{Attack, AttackEvent, Kind, Pace, RowState, Technique};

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
        Self { strike, main: strike + attack.main_clip() }
    }
}

/// `travel` is the metres of its longest charge.
pub fn compile(
    attack: &Attack,
    technique: Option<&Technique>,
    kit: &Kit,
    difficulty: Difficulty,
    travel: f64,
) -> Move {
    let places @ Places { strike, main } = Places::of(attack, kit);
    let mut steps = steps(attack, kit, difficulty, main - strike);
    steps[strike].add(0.0, Action::Enter(Phase::Windup));

    let (opens, closes) = match attack.kind {
        Kind::Charge => (0.0, 1.0),
        _ => {
            let closes = attack.damage_end_frac.min(1.0);
            ((attack.windup_frac * difficulty.reaction()).min(closes), closes)
        }
    };
    let delivers = attack.kind != Kind::None || attack.tech.is_some();
    let own = delivers.then_some([(main, opens), (main, closes)]);
    let windows = joined(own.into_iter().chain(event_beats::hit_spans(attack, places)).collect());
    for &[(step, at), _] in &windows {
        steps[step].add(at, Action::Enter(Phase::Active));
    }
    if delivers {
        deliver(attack, technique, &mut steps[main], opens, closes);
        move_releases(attack, &mut steps, places);
    }
    event_beats::add_events(attack, &mut steps, places, travel);
    let ends = windows.iter().map(|&[_, end]| end);
    let last = ends
        .clone()
        .next_back()
        .or(event_beats::last_moment(attack, places))
        .unwrap_or((main, opens));
    for (step, at) in ends.filter(|&end| end != last) {
        steps[step].add(at, Action::Enter(Phase::Windup));
    }
    // Whoever hears that the window has closed finds the enemy in its next clip.
    match steps.get_mut(last.0 + 1).filter(|_| last.1 == 1.0) {
        Some(next) => {
            next.beats.insert(0, Beat { at: 0.0, action: Action::Enter(Phase::Recovery) })
        }
        None => steps[last.0].add(last.1, Action::Enter(Phase::Recovery)),
    }
    event_beats::add_spans(attack, kit, &mut steps, places);
    event_beats::add_follow_ups(attack, &mut steps, places);
    let moves = attack.events.iter().any(|event| event.verbs.travel.is_some());
    steps[main].is_sampled =
        moves || steps[main].root_path.is_some() || attack.track_until_frac > opens;

    if let Some(mult) = attack.recovery_vulnerable_mult {
        for (place, step) in steps[main + 1..].iter_mut().enumerate() {
            step.damage_taken = mult;
            // The player gets the whole opening after a charge.
            step.armor = (attack.kind == Kind::Charge && place == 0).then_some(Step::WHOLE);
        }
    }
    steps.iter_mut().for_each(|step| step.damage_taken *= attack.vulnerable_mult);
    add_altitude(attack, &mut steps, places, [opens, closes]);
    super::wind_up::add(attack, kit, &mut steps, strike);
    let state = match attack.state {
        RowState::Attacking => State::Attacking,
        RowState::Chasing => State::Chasing,
        RowState::Hurt => State::Hurt,
    };
    Move::new(state, steps, if attack.is_attack() { Then::Loaf } else { Then::Engage })
}

/// Has its shot leave at the end of each `release_clip`.
fn move_releases(attack: &Attack, steps: &mut [Step], places: Places) {
    let is_release =
        |beat: &Beat| matches!(beat.action, Action::Deliver(Delivery::Cast | Delivery::Lob { .. }));
    let beats = &mut steps[places.main].beats;
    let (Some(token), Some(&release)) =
        (&attack.release_clip, beats.iter().find(|it| is_release(it)))
    else {
        return;
    };
    beats.retain(|beat| !is_release(beat));
    for (step, own) in steps[places.strike..].iter_mut().zip(attack.clip_tokens()) {
        if own == *token {
            step.add(1.0, release.action);
        }
    }
}

fn add_altitude(attack: &Attack, steps: &mut [Step], places: Places, window: [f64; 2]) {
    let Some(height) = attack.altitude else { return };
    let (first, span) =
        if attack.kind.travels() { (places.main, window) } else { (places.strike, Step::WHOLE) };
    for (place, step) in steps.iter_mut().enumerate() {
        (step.is_airborne, step.takes_no_room) = (true, height != 0.0);
        step.climb =
            (place >= first).then_some((height, if place == first { span } else { [0.0; 2] }));
    }
}

/// In order, with those that touch or overlap made one.
fn joined(mut spans: Vec<[Moment; 2]>) -> Vec<[Moment; 2]> {
    spans.sort_by(|[a, _], [b, _]| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    spans.dedup_by(|[opens, closes], [_, end]| {
        let touches = *opens <= *end || (end.1 == 1.0 && *opens == (end.0 + 1, 0.0));
        if touches && *closes > *end {
            *end = *closes;
        }
        touches
    });
    spans
}

/// The telegraph, and a step for each of the attack's clips, of which `before` precede the main one.
fn steps(attack: &Attack, kit: &Kit, difficulty: Difficulty, before: usize) -> Vec<Step> {
    let (fsm, telegraph) = (&kit.entry.fsm, &kit.preset.telegraph);
    let hold = telegraph.hold_clip.as_ref().map(|token| kit.look(token, Playback::Loop));
    let hold = hold.filter(|look| look.clip.is_some()).unwrap_or(kit.poses.idle);
    let play = |token: &str, rate, fallback| Step::play(kit.clip(token), rate, hold, fallback);

    let hold_seconds = attack.telegraph_hold.unwrap_or(fsm.telegraph_hold) * difficulty.reaction();
    let hold_seconds = if attack.is_attack() { hold_seconds } else { 0.0 };
    let warning = (telegraph.rise_clip.iter().map(|token| play(token, 1.0, MISSING_SEGMENT)))
        .chain([Step { look: Some(hold), ..Step::wait(hold_seconds) }])
        .map(|step| Step { motion: Motion::Face, ..step });
    let clips = attack.clip_tokens().into_iter().enumerate().map(|(place, token)| {
        let fallback = if place == before { fsm.attack_fallback_duration } else { MISSING_SEGMENT };
        let step = play(&token, attack.animation_speed, fallback);
        let is_paced = |event: &AttackEvent| {
            let travel = event.verbs.travel.as_ref();
            travel.is_some_and(|it| it.speed_mult.is_some()) && attack.clip_of(event) == Some(place)
        };
        let length = match attack.duration {
            _ if place == before && attack.kind == Kind::Charge => {
                Length::Travel(kit.speed(Pace::Fast))
            }
            Some(seconds) if place == before => Length::Seconds(seconds),
            _ if attack.events.iter().any(is_paced) => step.length,
            _ => return step,
        };
        let look = kit
            .clip(&token)
            .map_or(hold, |clip| Look { clip: Some(clip), playback: Playback::Loop });
        Step { look: Some(look), length, ..step }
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
    match (technique, attack.kind) {
        (Some(_), _) | (None, Kind::Projectile) => add(opens, Delivery::Cast),
        (None, Kind::Lob) if attack.missile_waves => {
            for wave in 0..MISSILE_WAVES {
                let at = opens + (closes - opens) * f64::from(wave) / f64::from(MISSILE_WAVES);
                add(at, Delivery::Lob { aside: attack.hit_reach * MISSILE_SPREAD });
            }
        }
        (None, Kind::Lob) => add(opens, Delivery::Lob { aside: 0.0 }),
        (None, Kind::Leap) => add(closes, Delivery::Blast),
        (None, Kind::Burst) => add(opens, Delivery::Blast),
        (None, Kind::MeleeArc | Kind::Charge | Kind::Lunge) => add(opens, Delivery::Sweep),
        (None, Kind::None) => {}
    }
    step.add(closes, Action::EndDelivery);
}
