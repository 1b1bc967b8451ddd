//! Attacks that are never chosen, or are chosen from too far away.

use super::{Check, SAME};
use crate::attack::chances;
use crate::json::Path;
use crate::json::words::quoted;
use crate::kit::Plan;
use crate::table::{Attack, HitShape, Kind};

/// The radius of a target that gives none.
const TARGET_RADIUS: f64 = 0.5;
/// Comparing more attacks than this with each other would take too long.
const MOST_COMPARED: usize = 256;

impl Check<'_, '_> {
    pub(super) fn attacks(&mut self) {
        let rows = self.own_rows().zip(drawn(&self.entry.attacks));
        // A row that only follows or answers needs no band and no weight.
        for ((path, plan), is_drawn) in rows.filter(|((_, plan), _)| plan.attack().opener) {
            if let Some((key, why, fix)) = self.why_never_chosen(plan.attack(), is_drawn) {
                let message = format!("{} can never be chosen: {why}", quoted(&plan.attack().id));
                self.findings.advice(&path.key(key), message, fix);
            } else if !self.findings.has_error(&path.key("events")) {
                self.reach(plan, &path);
            }
        }
    }

    /// The key at fault, the cause and the fix.
    fn why_never_chosen(
        &self,
        attack: &Attack,
        is_drawn: bool,
    ) -> Option<(&'static str, &'static str, &'static str)> {
        let when = attack.when.clone().unwrap_or_default();
        if attack.berserk_only {
            let why = "it is berserk_only, and nothing in this archetype sets that off";
            let fix = "use an archetype with `berserk`, unless the game calls go_berserk()";
            self.kit.preset().berserk.is_none().then_some(("berserk_only", why, fix))
        } else if self.entry.fsm.leash_range.is_some_and(|leash| attack.min_range > leash) {
            let why = "its band starts beyond fsm.leash_range";
            Some(("min_range", why, "lower min_range, or raise fsm.leash_range"))
        } else if attack.max_range == 0.0 && self.kit.plans().len() > 1 {
            Some(("max_range", "its band ends at 0 m", "raise max_range"))
        } else if when.min_range.is_some_and(|least| least > attack.max_range)
            || when.max_range.is_some_and(|most| most < attack.min_range)
        {
            let why = "its `when` holds only outside its band";
            Some(("when", why, "widen the band, with min_range and max_range beside `when`"))
        } else {
            let why = "its weight is 0, and other attacks cover its band";
            let fix = "give it a weight, or else \"opener\": false";
            (!is_drawn).then_some(("weight", why, fix))
        }
    }

    fn reach(&mut self, plan: &Plan, path: &Path) {
        let attack = plan.attack();
        let most = attack.when.as_ref().and_then(|when| when.max_range);
        let band = most.map_or(attack.max_range, |most| most.min(attack.max_range));
        if let Some(reach) = reach_of(plan, band).filter(|reach| band > reach + SAME) {
            let reach = ((reach + SAME) * 100.0).floor() / 100.0;
            let message = format!(
                "the band is longer than the attack reaches: it is chosen out to {band} m, and \
                 hits a target of radius {TARGET_RADIUS} out to {reach} m"
            );
            let key = if attack.kind == Kind::None { "a hit's reach" } else { "hit_reach" };
            let fix = format!("lower max_range to {reach} or less, or raise {key}");
            self.findings.advice(&path.key("max_range"), message, fix);
        }
    }
}

/// How far off it hits a target that is `distance` away. `None` if it does not hit, or if that takes
/// more than adding up lengths.
fn reach_of(plan: &Plan, distance: f64) -> Option<f64> {
    let attack = plan.attack();
    let lands_on_target = attack.kind == Kind::Lob && plan.technique().is_none();
    let goes_on = plan
        .technique()
        .is_some_and(|it| it.then.is_some() || it.duration.is_some() || it.gravity != 0.0);
    let is_open = attack.events.iter().map(|event| &event.verbs).any(|verbs| {
        let follows_a_bone = verbs.hit.as_ref().is_some_and(|hit| hit.shape == HitShape::Bone);
        follows_a_bone || verbs.cast.is_some() || verbs.travel.is_some()
    });
    let is_special = attack.berserk_only || attack.root_motion || plan.has_hazard();
    if lands_on_target || goes_on || is_open || is_special {
        return None;
    }
    let delivers = attack.kind != Kind::None || plan.technique().is_some();
    let own = delivers.then(|| plan.shot_range().unwrap_or(0.0) + plan.arc().reach);
    let of_events = (0..attack.events.len()).filter_map(|place| plan.event_reach(place));
    Some(plan.travel(distance) + of_events.chain(own).reduce(f64::max)? + TARGET_RADIUS)
}

/// Whether each attack is ever drawn inside its band: beside all the others, or while those with a
/// cooldown or a condition are ruled out.
fn drawn(attacks: &[Attack]) -> Vec<bool> {
    let is_sure = |attack: &Attack| attack.weight > 0.0 || attacks.len() > MOST_COMPARED;
    let mut drawn: Vec<_> = attacks.iter().map(is_sure).collect();
    if !drawn.contains(&false) {
        return drawn;
    }
    let mut ends: Vec<_> = attacks.iter().flat_map(|it| [it.min_range, it.max_range]).collect();
    ends.sort_by(f64::total_cmp);
    for distance in ends.windows(2).flat_map(|ends| [ends[0], ends[0].midpoint(ends[1]), ends[1]]) {
        for all_are_ready in [true, false] {
            let usable = attacks.iter().enumerate().filter(|(_, attack)| {
                let is_ready = all_are_ready || attack.weight == 0.0 || attack.is_always_ready();
                attack.is_drawn() && is_ready
            });
            for (index, chance) in chances(usable.map(|(at, it)| (at, it.band())), distance) {
                drawn[index] |= chance > 0.0 && attacks[index].band().contains(distance);
            }
        }
    }
    drawn
}
