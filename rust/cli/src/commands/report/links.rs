//! What starts each attack beside its band, and the combos that follow-ups make.

use std::collections::HashMap;

use enemy_attacks_core::table::{Attack, Entry, LONGEST_COMBO};
use serde::Serialize;

/// Follow-ups branch, so only this many combos are listed for one first attack.
const MOST_COMBOS: usize = 16;

/// Something that starts an attack.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Starter {
    /// The id of the attack that it follows.
    Attack(String),
    /// A reaction's `on`.
    Reaction(String),
    Phase(String),
    Part(String),
}

/// One way through the follow-ups, to an attack that has none or that has come before.
#[derive(Serialize)]
pub struct Combo {
    pub attacks: Vec<String>,
    /// Its last attack has come before, so it may go round again.
    pub repeats: bool,
}

impl Starter {
    pub fn is_attack(&self) -> bool {
        matches!(self, Self::Attack(_))
    }
}

/// By the id of the attack that they start.
pub fn starters(entry: &Entry) -> HashMap<&str, Vec<Starter>> {
    let traits = &entry.traits;
    let follow_ups = entry.attacks.iter().flat_map(|attack| {
        attack.next.iter().map(|next| (&next.attack, Starter::Attack(attack.id.clone())))
    });
    let reactions =
        traits.reactions.iter().map(|it| (&it.attack, Starter::Reaction(it.on.clone())));
    let phases = traits.phases.iter();
    let phases = phases.filter_map(|it| Some((it.enter.as_ref()?, Starter::Phase(it.id.clone()))));
    let parts = traits
        .parts
        .iter()
        .filter_map(|(name, part)| Some((part.on_break.as_ref()?, Starter::Part(name.clone()))));
    let of_poise = traits.poise.iter().filter_map(|poise| poise.on_break.as_ref());
    let reactions =
        reactions.chain(of_poise.map(|it| (it, Starter::Reaction("poise_broken".into()))));
    let mut starters = HashMap::<_, Vec<_>>::new();
    for (id, starter) in follow_ups.chain(reactions).chain(phases).chain(parts) {
        starters.entry(id.as_str()).or_default().push(starter);
    }
    starters.values_mut().for_each(Vec::dedup);
    starters
}

/// The combos that begin with an attack that `can_begin`.
pub fn combos(attacks: &[Attack], can_begin: impl Fn(&Attack) -> bool) -> Vec<Combo> {
    let by_id: HashMap<_, _> = attacks.iter().map(|attack| (&attack.id, attack)).collect();
    let mut combos = Vec::new();
    for first in attacks.iter().filter(|attack| !attack.next.is_empty() && can_begin(attack)) {
        let (mut open, full) = (vec![vec![first]], combos.len() + MOST_COMBOS);
        while let Some(path) = open.pop().filter(|_| combos.len() < full) {
            let Some((last, before)) = path.split_last() else { continue };
            let repeats = before.iter().any(|attack| attack.id == last.id);
            let mut next = Vec::<&Attack>::new();
            for &attack in last.next.iter().filter_map(|next| by_id.get(&next.attack)) {
                next.extend(next.iter().all(|known| known.id != attack.id).then_some(attack));
            }
            if repeats || next.is_empty() || path.len() == usize::from(LONGEST_COMBO) {
                let attacks = path.iter().map(|attack| attack.id.clone()).collect();
                combos.push(Combo { attacks, repeats });
            } else {
                open.extend(next.into_iter().rev().map(|attack| [&path[..], &[attack]].concat()));
            }
        }
    }
    combos
}
