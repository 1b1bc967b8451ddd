//! What a technique's shape implies, and the chains that `then` makes.

use std::collections::BTreeMap;

use crate::json::layer::Names;
use crate::json::words::quoted;
use crate::json::{Findings, Object, Path};
use crate::table::{MOST_SHOTS_OF_A_CAST, Technique};

/// The most techniques in one chain of `then`.
const LONGEST_CHAIN: usize = 8;

type Techniques = BTreeMap<String, Technique>;

/// Fills in the values that suit the shape better than a bolt's.
pub fn fill_in(technique: &mut Object) {
    let has_radius = technique.contains_key("radius");
    let usual: &[(&str, f64)] = match technique.get("shape").and_then(|shape| shape.as_str()) {
        Some("pool") => &[("radius", 2.0)],
        Some("mine") => &[("radius", 1.0)],
        Some("shockwave") => &[("radius", 0.4), ("speed", 6.0)],
        _ => &[],
    };
    for &(key, value) in usual {
        technique.entry(key).or_insert(value.into());
    }
    technique.insert("has_radius".into(), has_radius.into());
}

/// Cuts each `then` that names nothing, goes round in a circle or makes too many shots.
pub fn check_chains(techniques: &mut Techniques, path: &Path, findings: &mut Findings) {
    let names = Names::new(techniques.keys());
    for (name, technique) in techniques.iter_mut() {
        let (Some(then), path) = (technique.then.take(), path.key(name).key("then")) else {
            continue;
        };
        technique.then = names.find(&then, &path, findings);
        if technique.then.is_none() {
            let message = format!("unknown technique {}: nothing follows", quoted(&then));
            findings.error(&path, message, names.fix(&then));
        }
    }
    let mut cut = |all: &mut Techniques, name: &str, message: String, fix: &str| {
        findings.error(&path.key(name).key("then"), format!("{message}: nothing follows it"), fix);
        all.get_mut(name).into_iter().for_each(|technique| technique.then = None);
    };
    let mut names: Vec<_> = techniques.keys().cloned().collect();
    for name in &names {
        if chain(techniques, name).any(|it| it.then.as_ref() == Some(name)) {
            let message = format!(
                "{} leads back to itself by `then`, so its shots would never end",
                quoted(name)
            );
            cut(techniques, name, message, "end the chain with a technique that has no `then`");
        }
    }
    // From the ends of the chains, since one cut there may mend all that lead to it.
    names.sort_by_cached_key(|name| chain(techniques, name).count());
    for name in &names {
        let each = chain(techniques, name).map(|it| f64::from(it.waves) * f64::from(it.bolts));
        let shots: f64 = each.product();
        if chain(techniques, name).count() > LONGEST_CHAIN {
            let message = format!("this chain of `then` is over {LONGEST_CHAIN} techniques long");
            cut(techniques, name, message, "shorten it");
        } else if shots > MOST_SHOTS_OF_A_CAST as f64 {
            let fix = format!(
                "lower `bolts` or `waves` until they multiply to {MOST_SHOTS_OF_A_CAST} at most"
            );
            cut(techniques, name, format!("with its `then`, one cast makes {shots} shots"), &fix);
        }
    }
}

/// The technique `name` and those that follow it, up to one more than a chain may have.
fn chain<'a>(all: &'a Techniques, name: &str) -> impl Iterator<Item = &'a Technique> {
    std::iter::successors(all.get(name), |it| all.get(it.then.as_ref()?)).take(LONGEST_CHAIN + 1)
}
