//! `when`, `next` and `reactions`, as tests.

use super::{Kit, Test};
use crate::table::{Attack, Reaction, When};

/// An attack that may start because something else happened.
#[derive(Debug, Clone)]
pub struct Branch {
    /// The place of its plan.
    pub attack: u32,
    pub tests: Vec<Test>,
}

impl Branch {
    /// `None` if the attack was dropped.
    pub fn new(kit: &Kit, id: &str, when: &Option<When>, chance: f64) -> Option<Self> {
        let mut tests = tests_of(when, kit);
        tests.extend((chance < 1.0).then_some(Test::Chance(chance)));
        Some(Self { attack: kit.attack_index(id)? as u32, tests })
    }

    pub fn of_reaction(kit: &Kit, reaction: &Reaction) -> Option<Self> {
        Self::new(kit, &reaction.attack, &reaction.when, reaction.chance)
    }
}

/// What must hold for `attack` to start by anything but the game's order.
pub fn tests_of_attack(attack: &Attack, kit: &Kit) -> Vec<Test> {
    let mut tests = tests_of(&attack.when, kit);
    let phase = kit.entry.traits.phases.get(usize::from(kit.phase));
    if !attack.phases.is_empty() && phase.is_none_or(|phase| !attack.phases.contains(&phase.id)) {
        tests.push(Test::Never);
    }
    tests.extend(
        attack.events.iter().any(|event| event.verbs.summon.is_some()).then_some(Test::CanSummon),
    );
    tests
}

fn tests_of(when: &Option<When>, kit: &Kit) -> Vec<Test> {
    let Some(when) = when else { return Vec::new() };
    let between = |least: Option<f64>, most: Option<f64>| {
        least.or(most).map(|_| [least.unwrap_or(0.0), most.unwrap_or(f64::INFINITY)])
    };
    let tests = [
        when.hp_below.map(Test::HealthAtMost),
        when.hp_above.map(Test::HealthAbove),
        between(when.min_range, when.max_range).map(Test::Distance),
        between(when.min_angle_deg, when.max_angle_deg).map(Test::Bearing),
        when.part_intact
            .as_ref()
            .and_then(|name| Some(Test::Part { place: kit.part_index(name)?, is_broken: false })),
        (when.part_broken.as_ref()).map(|name| {
            kit.part_index(name).map_or(Test::Never, |place| Test::Part { place, is_broken: true })
        }),
        when.max_in_a_row.map(Test::FewerInARow),
        when.max_uses.map(Test::FewerUses),
        when.has_decoys.map(Test::HasDecoys),
    ];
    tests.into_iter().flatten().collect()
}
