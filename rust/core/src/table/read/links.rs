//! The names by which the parts of an entry refer to each other. A link that leads nowhere is cut.

use crate::json::layer::Names;
use crate::json::words::quoted;
use crate::json::{Findings, Path};
use crate::table::{Entry, Reaction, When};
use crate::verbs::Travel;

/// Where an entry, and each row of its lists, is written.
#[derive(Default)]
pub struct Places {
    pub entry: Path,
    pub attacks: Vec<Path>,
    pub reactions: Vec<Path>,
    pub phases: Vec<Path>,
}

struct Linker<'a, 's> {
    attacks: &'a Names,
    parts: Names,
    findings: &'a mut Findings<'s>,
}

/// `written_ids` has the ids of dropped attacks too, whose faults have been told already.
pub fn check(entry: &mut Entry, places: &Places, written_ids: &Names, findings: &mut Findings) {
    let traits = &mut entry.traits;
    let phases = Names::new(traits.phases.iter().map(|phase| &phase.id));
    let goals: Vec<_> = Travel::PLACES
        .iter()
        .map(|&it| it.to_owned())
        .chain(traits.anchors.keys().cloned())
        .collect();
    let goals = Names::new(&goals);
    let mut linker =
        Linker { attacks: written_ids, parts: Names::new(traits.parts.keys()), findings };

    for (attack, path) in entry.attacks.iter_mut().zip(&places.attacks) {
        linker.when(&mut attack.when, path);
        attack.next.retain_mut(|next| {
            let path = path.key("next").index(next.row);
            linker.when(&mut next.when, &path);
            linker.attack(&mut next.attack, &path.key("attack"), "the follow-up is dropped")
        });
        for (place, phase) in attack.phases.iter_mut().enumerate() {
            linker.link(
                &phases,
                "phase",
                phase,
                &path.key("phases").index(place),
                "it is never in it",
            );
        }
        for event in &mut attack.events {
            if let Some(travel) = &mut event.verbs.travel {
                let path = path.key("events").index(event.row).key("move").key("to");
                linker.link(
                    &goals,
                    "place or anchor",
                    &mut travel.to,
                    &path,
                    "it stays where it is",
                );
            }
        }
    }
    let mut paths = places.reactions.iter();
    traits.reactions.retain_mut(|reaction| {
        paths.next().is_some_and(|path| {
            if reaction.on.is_empty() {
                let fix = r#"add "on": "hurt", "guarded", "parried", "poise_broken", or a word for notify()"#;
                linker.findings.error(path, "this reaction answers nothing", fix);
            }
            if Reaction::is_counted(&reaction.on) && reaction.every.is_none() && !linker.findings.has_error(path) {
                let message = format!("this reaction does not say after how many {}", reaction.on);
                linker.findings.error(path, message, r#"add "every", such as "every": 10"#);
            }
            linker.when(&mut reaction.when, path);
            linker.attack(&mut reaction.attack, &path.key("attack"), "the reaction is dropped") && !reaction.on.is_empty()
        })
    });
    for (name, part) in &mut traits.parts {
        let path = places.entry.key("parts").key(name).key("on_break");
        part.on_break.take_if(|attack| !linker.attack(attack, &path, "nothing follows the break"));
    }
    if let Some(poise) = &mut traits.poise {
        let path = places.entry.key("poise").key("on_break");
        poise.on_break.take_if(|attack| !linker.attack(attack, &path, "it staggers instead"));
    }
    for (phase, path) in traits.phases.iter_mut().zip(&places.phases) {
        for (place, row) in phase.during.iter_mut().enumerate() {
            linker.attack(row, &path.key("during").index(place), "the phase is not shown for it");
        }
        phase.enter.take_if(|attack| {
            !linker.attack(attack, &path.key("enter"), "the phase begins without it")
        });
    }
}

impl Linker<'_, '_> {
    fn attack(&mut self, id: &mut String, path: &Path, outcome: &str) -> bool {
        self.link(self.attacks, "attack", id, path, outcome)
    }

    fn when(&mut self, when: &mut Option<When>, owner: &Path) {
        let (Some(when), path) = (when, owner.key("when")) else { return };
        let parts = std::mem::replace(&mut self.parts, Names::new([]));
        for (key, part) in
            [("part_intact", &mut when.part_intact), ("part_broken", &mut when.part_broken)]
        {
            if let Some(part) = part {
                self.link(&parts, "part", part, &path.key(key), "it counts as never broken");
            }
        }
        self.parts = parts;
        let bounds = [
            (("hp_above", when.hp_above), ("hp_below", when.hp_below)),
            (("min_range", when.min_range), ("max_range", when.max_range)),
            (("min_angle_deg", when.min_angle_deg), ("max_angle_deg", when.max_angle_deg)),
        ];
        for ((low_key, low), (high_key, high)) in bounds {
            if let (Some(low), Some(high)) = (low, high) {
                self.findings.in_order(&path, (low_key, low), (high_key, high));
            }
        }
    }

    /// Gives `name` its standard spelling. False, with an error, if it is none of `names`.
    fn link(
        &mut self,
        names: &Names,
        what: &str,
        name: &mut String,
        path: &Path,
        outcome: &str,
    ) -> bool {
        let found = names.find(name, path, self.findings);
        if found.is_none() {
            let message = match name.as_str() {
                "" => format!("this names no {what}: {outcome}"),
                _ => format!("this enemy has no {what} {}: {outcome}", quoted(name)),
            };
            let fix = if names.is_empty() {
                format!("give it that {what}, or remove this")
            } else {
                names.fix(name)
            };
            self.findings.error(path, message, fix);
        }
        found.map(|found| *name = found).is_some()
    }
}
