//! Warnings of names that a game gives a brain, and that its enemy does not know.

use enemy_attacks_core::json::{pick_one, quoted};
use enemy_attacks_core::kit::Kit;
use godot::prelude::*;

use super::EnemyBrain;

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Named {
    Part,
    Clip,
    Phase,
}

impl Named {
    fn is_in(self, kit: &Kit, name: &str) -> bool {
        match self {
            Self::Clip => kit.clip(name).is_some(),
            _ => self.all_in(kit).contains(&name),
        }
    }

    fn all_in(self, kit: &Kit) -> Vec<&str> {
        let traits = &kit.entry().traits;
        match self {
            Self::Part => traits.parts.keys().map(String::as_str).collect(),
            Self::Clip => kit.rig().names().iter().map(String::as_str).collect(),
            Self::Phase => traits.phases.iter().map(|phase| phase.id.as_str()).collect(),
        }
    }

    /// Its word, and the fix for an enemy that has none at all.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Part => ("part", "give its entry in the table `parts`"),
            Self::Clip => ("clip", "give its body a rig with clips"),
            Self::Phase => ("phase", "give its entry in the table `phases`"),
        }
    }
}

impl EnemyBrain {
    /// Whether its enemy knows the `name` that `method` was given. If not, it warns once.
    /// False too if asking has freed the brain.
    pub(super) fn check_name(this: &Gd<Self>, method: &str, what: Named, name: &str) -> bool {
        let kit = this.is_instance_valid().then(|| Self::ask(this, |it| Some(it.kit().clone())));
        let Some(kit) = kit.flatten().filter(|_| this.is_instance_valid()) else { return false };
        if what.is_in(&kit, name) {
            return true;
        }
        let (names, (word, fix)) = (what.all_in(&kit), what.words());
        let fix = if names.is_empty() { fix.into() } else { pick_one(name, names.into_iter()) };
        let stage = this.bind().stage.clone();
        stage.iter().for_each(|stage| {
            let (enemy, name) = (quoted(&kit.stats().id), quoted(name));
            stage
                .warnings
                .once(format!("{method}(): the enemy {enemy} has no {word} {name}: {fix}"));
        });
        false
    }
}
