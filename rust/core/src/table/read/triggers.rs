//! Advice on reactions, parts and phases that nothing would set off.

use std::collections::HashSet;

use super::links::Places;
use crate::json::Findings;
use crate::json::words::{nearest, quoted};
use crate::table::Traits;

/// What an enemy answers with no word from the game.
const HEARD: [&str; 6] = ["hurt", "guarded", "parried", "poise_broken", "seconds", "attacks"];

pub fn check(traits: &Traits, places: &Places, findings: &mut Findings) {
    for (reaction, path) in traits.reactions.iter().zip(&places.reactions) {
        let lacks = |key| {
            (
                format!("this enemy has no {key}, so this never happens"),
                format!("give it a `{key}`"),
            )
        };
        let (message, fix) = match (reaction.on.as_str(), nearest(&reaction.on, HEARD)) {
            ("guarded", _) if traits.guard.is_none() => lacks("guard"),
            ("poise_broken", _) if traits.poise.is_none() => lacks("poise"),
            (word, Some(meant)) if word != meant => (
                format!("{} happens only if the game gives that word to notify()", quoted(word)),
                format!("did you mean {}?", quoted(meant)),
            ),
            _ => continue,
        };
        findings.advice(&path.key("on"), message, fix);
    }
    for (name, part) in &traits.parts {
        let path = places.entry.key("parts").key(name);
        if part.on_break.is_some() && part.health.is_none() && !findings.has_error(&path) {
            findings.advice(&path.key("on_break"), "this part never breaks", "give it a `health`");
        }
    }
    let (mut ids, mut lowest) = (HashSet::new(), f64::INFINITY);
    for (place, (phase, path)) in traits.phases.iter().zip(&places.phases).enumerate() {
        if !ids.insert(&phase.id) && !phase.id.is_empty() {
            let message = format!("duplicate phase id {}", quoted(&phase.id));
            findings.advice(&path.key("id"), message, "give each phase its own id");
        }
        let start = [
            ("hp_frac", phase.hp_frac.filter(|&it| it < 1.0)),
            ("after", phase.after.filter(|&it| it > 0.0)),
        ];
        if place == 0 {
            if let Some((key, _)) = start.iter().find(|(_, value)| value.is_some()) {
                let message = format!("the first phase opens the fight, whatever its {key}");
                findings.advice(
                    &path.key(key),
                    message,
                    r#"put one before it, such as { "id": "calm" }"#,
                );
            }
        } else if let Some(fraction) = phase.hp_frac {
            if fraction >= lowest {
                let message =
                    format!("a phase before this one begins at {lowest}, and is over at once");
                findings.advice(
                    &path.key("hp_frac"),
                    message,
                    "list the phases by falling hp_frac",
                );
            }
            lowest = lowest.min(fraction);
        }
    }
}
