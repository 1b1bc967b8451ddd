//! An attack's `events`, spans and follow-ups, as beats and traits of its steps.

use super::attack_move::Places;
use super::{Action, Kit, Step};
use crate::table::{Attack, AttackEvent, MOST_PULSES};

/// A place in a move: a step, and a fraction of it.
pub type Moment = (usize, f64);

/// The step that `event` lies in.
fn step_of(attack: &Attack, event: &AttackEvent, places: Places) -> usize {
    attack.clip_of(event).map_or(places.main, |clip| places.strike + clip)
}

/// From when to when each `hit` is live.
pub fn hit_spans(attack: &Attack, places: Places) -> impl Iterator<Item = [Moment; 2]> {
    let hits = attack.events.iter().filter(|event| event.verbs.hit.is_some());
    hits.map(move |event| [event.at, event.end()].map(|at| (step_of(attack, event, places), at)))
}

/// When the last event ends.
pub fn last_moment(attack: &Attack, places: Places) -> Option<Moment> {
    let ends = attack.events.iter().map(|event| (step_of(attack, event, places), event.end()));
    ends.reduce(|a, b| if b > a { b } else { a })
}

/// `travel` is the metres of the longest charge, by which the pulses in its run are spaced.
pub fn add_events(attack: &Attack, steps: &mut [Step], places: Places, travel: f64) {
    for (event, place) in attack.events.iter().zip(0..u32::BITS as u8) {
        let step = &mut steps[step_of(attack, event, places)];
        let (at, end) = (event.at.max(0.0).min(event.end()), event.end());
        let period = event.every.map_or(f64::INFINITY, |every| every / step.seconds(travel));
        // Pulses beyond the most are made fewer and farther between, and still fill the span.
        let period = period.max((end - at) / MOST_PULSES as f64);
        let later = (1..MOST_PULSES).map(|pulse| at + period * pulse as f64);
        let pulses: Vec<_> =
            [at].into_iter().chain(later.take_while(|&it| it < end - 1e-9)).collect();
        for (pulse, &at) in pulses.iter().enumerate() {
            let until = pulses.get(pulse + 1).copied().unwrap_or(end);
            step.add(at, Action::Event { place, until });
        }
        if event.verbs.hit.is_some() {
            step.add(end, Action::EndHit(place));
        }
    }
}

pub fn add_follow_ups(attack: &Attack, steps: &mut [Step], places: Places) {
    for (next, place) in attack.next.iter().zip(0..u8::MAX) {
        let (step, at) = next.at_frac.map_or((steps.len() - 1, 1.0), |at| (places.main, at));
        steps[step].add(at, Action::FollowUp(place));
    }
}

/// Armour, invulnerability, tracking and root motion.
pub fn add_spans(attack: &Attack, kit: &Kit, steps: &mut [Step], places: Places) {
    for (place, step) in steps.iter_mut().enumerate().take(places.main + 1) {
        let within = |span: Option<[f64; 2]>| match span? {
            span if place == places.main => Some(span),
            [from, _] => (from == 0.0).then_some(Step::WHOLE),
        };
        (step.armor, step.invulnerable) = (within(attack.armor), within(attack.invulnerable));
        if attack.track_until_frac > 0.0 && place >= places.strike {
            step.tracks_until = if place == places.main { attack.track_until_frac } else { 1.0 };
            step.add(step.tracks_until, Action::Nothing);
        }
    }
    if attack.root_motion && !kit.is_rooted() {
        for (place, token) in (places.strike..).zip(attack.clip_tokens()) {
            let has_own_travel = place == places.main && attack.kind.travels();
            let clip = kit.clip(&token).filter(|_| !has_own_travel);
            steps[place].root_path = clip.and_then(|clip| kit.rig.root_path(clip));
        }
    }
}
