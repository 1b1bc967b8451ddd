//! Follow-ups that are never tested, and combos that never end.

use std::collections::HashMap;

use crate::json::words::quoted;
use crate::json::{Findings, Path};
use crate::table::{Attack, FollowUp, LONGEST_COMBO};

/// The attacks that can follow one, by their places.
struct Sequels {
    places: Vec<usize>,
    /// One of them always does.
    is_certain: bool,
}

/// `paths` has where each of `attacks` is written.
pub fn check(attacks: &[Attack], paths: &[Path], findings: &mut Findings) {
    if attacks.iter().all(|attack| attack.next.is_empty()) {
        return;
    }
    let places: HashMap<_, _> =
        attacks.iter().enumerate().rev().map(|(place, it)| (it.id.as_str(), place)).collect();
    let of = |(attack, path)| sequels(attack, path, attacks, &places, findings);
    let sequels: Vec<_> = attacks.iter().zip(paths).map(of).collect();

    // After each round, this holds the attacks from which a combo may end that soon.
    let mut can_end: Vec<_> = sequels.iter().map(|it| !it.is_certain).collect();
    for _ in 1..LONGEST_COMBO {
        let ends = |it: &Sequels| !it.is_certain || it.places.iter().any(|&place| can_end[place]);
        can_end = sequels.iter().map(ends).collect();
    }
    let mut is_told = can_end;
    for first in 0..attacks.len() {
        if is_told[first] {
            continue;
        }
        let message = format!(
            "the combo from {} can never end by itself: it is cut off after {LONGEST_COMBO} attacks",
            quoted(&attacks[first].id)
        );
        let fix = "give one of its follow-ups a `chance` below 1 or a `when`, or remove one";
        findings.warning(&paths[first].key("next"), message, fix);
        // That serves for every attack of the combo.
        let mut open = vec![first];
        while let Some(place) = open.pop() {
            if !std::mem::replace(&mut is_told[place], true) {
                open.extend(&sequels[place].places);
            }
        }
    }
}

fn sequels(
    attack: &Attack,
    path: &Path,
    attacks: &[Attack],
    places: &HashMap<&str, usize>,
    findings: &mut Findings,
) -> Sequels {
    let moment = |next: &FollowUp| next.at_frac.unwrap_or(f64::INFINITY);
    let mut tested: Vec<_> = attack.next.iter().collect();
    tested.sort_by(|a, b| moment(a).total_cmp(&moment(b)));
    let (mut reached, mut certain) = (Vec::new(), None::<&FollowUp>);
    for next in tested {
        if let Some(earlier) = certain {
            let message =
                format!("this is never tested: {} always follows first", quoted(&earlier.attack));
            let fix = "give that follow-up a `chance` below 1 or a `when`, or test this one first";
            findings.advice(&path.key("next").index(next.row), message, fix);
        } else if let Some(&place) = places.get(next.attack.as_str()).filter(|_| next.chance > 0.0)
        {
            reached.push(place);
            let is_sure =
                next.chance >= 1.0 && next.when.is_none() && attacks[place].is_always_ready();
            certain = is_sure.then_some(next);
        }
    }
    Sequels { places: reached, is_certain: certain.is_some() }
}
