//! What a technique's shape implies, and the chains that `then` makes.

use std::collections::BTreeMap;

use crate::json::layer::Names;
use crate::json::words::quoted;
use crate::json::{Findings, Object, Path};
use crate::table::{MOST_SHOTS_OF_A_CAST, Technique};

/// The most techniques in one chain of `then`.
const LONGEST_CHAIN: usize = 8;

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
pub fn check_chains(
    techniques: &mut BTreeMap<String, Technique>,
    path: &Path,
    findings: &mut Findings,
) {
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
    for name in techniques.keys().cloned().collect::<Vec<_>>() {
        let chain =
            std::iter::successors(techniques.get(&name), |it| techniques.get(it.then.as_ref()?));
        let chain: Vec<_> = chain.take(LONGEST_CHAIN + 1).collect();
        let comes_back = chain.iter().any(|it| it.then.as_ref() == Some(&name));
        let ends = chain.len() <= LONGEST_CHAIN;
        let shots: f64 = chain.iter().map(|it| f64::from(it.waves) * f64::from(it.bolts)).product();
        // One that only leads into a circle is sound once the circle is cut.
        let circles_later = chain
            .iter()
            .enumerate()
            .any(|(at, it)| chain[..at].iter().any(|other| std::ptr::eq(*other, *it)));
        let (message, fix) = match () {
            () if comes_back => (
                format!(
                    "{} leads back to itself by `then`, so its shots would never end",
                    quoted(&name)
                ),
                "end the chain with a technique that has no `then`".to_owned(),
            ),
            () if circles_later => continue,
            () if !ends => (
                format!("this chain of `then` is over {LONGEST_CHAIN} techniques long"),
                "shorten it".into(),
            ),
            () if shots > MOST_SHOTS_OF_A_CAST as f64 => (
                format!("with its `then`, one cast makes {shots} shots"),
                format!(
                    "lower `bolts` or `waves` until they multiply to {MOST_SHOTS_OF_A_CAST} at most"
                ),
            ),
            () => continue,
        };
        findings.error(&path.key(&name).key("then"), format!("{message}: nothing follows it"), fix);
        if let Some(technique) = techniques.get_mut(&name) {
            technique.then = None;
        }
    }
}
