//! The rows of `attacks`: what a short one implies, and the rules between its values.

use std::collections::HashSet;

use serde_json::Value;

use super::Reader;
use crate::json::layer::merged;
use crate::json::words::{listed, pick_one, quoted};
use crate::json::{Findings, Object, Path};
use crate::table::{Attack, Kind, Verbs};

/// The `max_range` of a lob, charge, lunge or leap that gives none.
const FAR_KIND_RANGE: f64 = 8.0;

impl Reader<'_, '_> {
    /// The sound attacks, and where each is written.
    pub(super) fn attacks(
        &mut self,
        rows: Vec<(Path, Object)>,
        defaults: &Object,
    ) -> (Vec<Path>, Vec<Attack>) {
        let mut paths = Vec::with_capacity(rows.len());
        let mut attacks = Vec::with_capacity(rows.len());
        let mut ids = HashSet::new();
        for (path, mut row) in rows {
            self.check_own_values(&mut row, &path);
            let inherits_telegraph =
                !row.contains_key("telegraph_hold") && defaults.contains_key("telegraph_hold");
            let attack = self.finish_attack(merged(defaults, &row), &path, inherits_telegraph);
            // A row that other entries inherit is read again, and a fault of an heir's is not its own.
            let is_sound = self.sound_rows.contains(&path) || !self.findings.has_error(&path);
            let Some(mut attack) = attack.filter(|_| is_sound) else {
                self.findings.drop_row(&path, "the attack is dropped");
                continue;
            };
            drop_faulty_events(&mut attack, &path, self.findings);
            if !ids.insert(attack.id.clone()) {
                let message = format!("duplicate attack id {}", quoted(&attack.id));
                let fix = "give each attack its own id: start_attack() finds only the first";
                self.findings.warning(&path.key("id"), message, fix);
            }
            self.sound_rows.insert(path.clone());
            paths.push(path);
            attacks.push(attack);
        }
        (paths, attacks)
    }

    /// Checks what a row itself says, so that a fault in `defaults` is told once.
    pub(super) fn check_own_values(&mut self, row: &mut Object, path: &Path) {
        if row.get("opener") != Some(&Value::Bool(false)) {
            self.check_telegraph(row, path);
        }
        row.retain(|key, value| !(matches!(key.as_str(), "id" | "clip") && value == ""));
        self.link_technique(row.get_mut("tech"), &path.key("tech"), "`kind` does");
        let events = row.get_mut("events").and_then(Value::as_array_mut);
        for (place, event) in events.into_iter().flatten().enumerate() {
            let path = path.key("events").index(place).key("cast");
            self.link_technique(event.get_mut("cast"), &path, "nothing is cast");
        }
    }

    fn link_technique(&mut self, name: Option<&mut Value>, path: &Path, otherwise: &str) {
        let Some(Value::String(name)) = name else { return };
        match self.techniques.find(name, path, self.findings) {
            Some(known) => *name = known,
            None => {
                let message = format!(
                    "unknown technique {}: unless a technique_handler delivers it, {otherwise}",
                    quoted(name)
                );
                self.findings.warning(path, message, self.techniques.fix(name));
            }
        }
    }

    /// Fills in what a short row implies. `None` if its values contradict each other.
    pub(super) fn finish_attack(
        &mut self,
        mut row: Object,
        path: &Path,
        inherits_telegraph: bool,
    ) -> Option<Attack> {
        let [has_id, has_reach, has_range] =
            ["id", "hit_reach", "max_range"].map(|key| row.contains_key(key));
        for list in ["events", "next"] {
            let items = row.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
            for (index, item) in
                items.enumerate().filter_map(|(index, it)| Some((index, it.as_object_mut()?)))
            {
                item.insert("row".into(), index.into());
            }
        }
        let mut attack: Attack = self.findings.typed(path, row)?;
        attack.inherits_telegraph = inherits_telegraph;
        if !has_id {
            attack.id.clone_from(&attack.clip);
        }
        match attack.kind {
            Kind::Projectile | Kind::None if has_range && !has_reach => {
                attack.hit_reach = attack.max_range
            }
            _ if has_range => {}
            Kind::MeleeArc | Kind::Projectile | Kind::Burst => attack.max_range = attack.hit_reach,
            Kind::None => {
                attack.max_range = reach_of_events(&attack, has_reach);
                attack.hit_reach = if has_reach { attack.hit_reach } else { attack.max_range };
            }
            _ => attack.max_range = FAR_KIND_RANGE,
        }

        let findings = &mut *self.findings;
        let range_is_guessed = !has_range
            && ["kind", "hit_reach"].iter().any(|key| findings.has_error(&path.key(key)));
        let band_holds = range_is_guessed
            || findings.in_order(
                path,
                ("min_range", attack.min_range),
                ("max_range", attack.max_range),
            );
        // A charge's window is its `lp` clip, whatever the fractions say.
        let window_holds = attack.kind == Kind::Charge
            || findings.in_order(
                path,
                ("windup_frac", attack.windup_frac),
                ("damage_end_frac", attack.damage_end_frac),
            );
        let casts_on_the_move = attack.tech.is_some() && attack.kind.travels();
        if casts_on_the_move {
            let message =
                format!("a {} travels, so it cannot cast a technique", attack.kind.name());
            findings.error(
                &path.key("tech"),
                message,
                "remove `tech`, or make the kind \"projectile\"",
            );
        }
        let tokens = attack.clip_tokens();
        if let Some(token) = attack.release_clip.take_if(|token| !tokens.contains(token)) {
            let message = format!("{} is not one of the attack's clips", quoted(&token));
            let fix = pick_one(&token, tokens.iter().map(String::as_str));
            findings.error(&path.key("release_clip"), message, fix);
        }
        let spans_hold = spans_hold(&attack, path, findings);
        (band_holds && window_holds && spans_hold && !casts_on_the_move).then_some(attack)
    }
}

/// How far off an attack with no kind of its own is of use: as far as its hits reach.
fn reach_of_events(attack: &Attack, has_reach: bool) -> f64 {
    let hits = attack.events.iter().filter_map(|event| event.verbs.hit.as_ref());
    let farthest = hits
        .map(|hit| hit.reach.unwrap_or(attack.hit_reach) + hit.origin().z.max(0.0))
        .reduce(f64::max);
    farthest.unwrap_or(if has_reach { attack.hit_reach } else { FAR_KIND_RANGE })
}

fn spans_hold(attack: &Attack, row: &Path, findings: &mut Findings) -> bool {
    let mut holds = true;
    for (key, span) in [("armor", attack.armor), ("invulnerable", attack.invulnerable)] {
        if let Some([from, to]) = span.filter(|[from, to]| from > to) {
            findings.error(
                &row.key(key),
                format!("this span ends at {to}, before it begins at {from}"),
                format!("write [{to}, {from}]"),
            );
            holds = false;
        }
    }
    holds
}

/// An event must lie in one of the attack's clips, and have one sound verb.
fn drop_faulty_events(attack: &mut Attack, row: &Path, findings: &mut Findings) {
    let mut events = std::mem::take(&mut attack.events);
    events.retain(|event| {
        let path = row.key("events").index(event.row);
        let keys: Vec<_> = event.verbs.given().map(|(key, _)| key).collect();
        if keys.len() != 1 && !findings.has_error(&path) {
            let (message, fix) = match keys.len() {
                0 => (
                    "this event does nothing".into(),
                    format!("give it one of {}", listed(Verbs::KEYS.iter().copied())),
                ),
                _ => (
                    format!("this event has the verbs {}", listed(keys.iter().copied())),
                    "give each an event of its own".into(),
                ),
            };
            findings.error(&path, message, fix);
        }
        event.verbs.given().for_each(|(key, verb)| verb.check(&path.key(key), findings));
        findings.in_order(&path, ("at", event.at), ("until", event.until.unwrap_or(1.0)));
        if let (Some(token), None) = (&event.clip, attack.clip_of(event)) {
            let message = format!(
                "this event lies in {}, which is not one of the attack's clips",
                quoted(token)
            );
            findings.error(
                &path.key("clip"),
                message,
                pick_one(token, attack.clip_tokens().iter().map(String::as_str)),
            );
        }
        let is_sound = !findings.has_error(&path);
        if !is_sound {
            findings.drop_row(&path, "the event is dropped");
        }
        is_sound
    });
    attack.events = events;
}
