//! Who fights whom: a brain's group and factions, as the numbers by which the core knows them.

use enemy_attacks_core::enemy::Controls;
use enemy_attacks_core::fight::{MOST_FACTIONS, Quarry};
use enemy_attacks_core::json::quoted;
use godot::prelude::*;

use super::Stage;

/// The faction of a brain that names none.
const USUAL_FACTION: &str = "enemies";

/// The properties of a brain that say whom it fights. A summons takes its summoner's.
pub struct Side {
    pub target: Option<Gd<Node>>,
    pub target_group: StringName,
    pub faction: StringName,
    pub hostile_to: PackedStringArray,
}

impl Side {
    /// Whether it is on the side of its `target_group`, and leaves that alone.
    pub fn spares_group(&self) -> bool {
        !self.faction.is_empty() && self.faction == self.target_group
    }
}

pub struct Factions {
    /// By their numbers.
    names: Vec<StringName>,
    /// One bit for each that any enemy has been hostile to.
    hunted: u32,
}

impl Default for Factions {
    fn default() -> Self {
        Self { names: vec![USUAL_FACTION.into()], hunted: 0 }
    }
}

impl Factions {
    pub fn is_hunted(&self, faction: u8) -> bool {
        with_bit(self.hunted, faction) == self.hunted
    }

    pub fn name(&self, faction: usize) -> Option<&StringName> {
        self.names.get(faction)
    }

    pub fn find(&self, name: &StringName) -> Option<u8> {
        self.names.iter().position(|known| known == name).map(|number| number as u8)
    }
}

impl Stage {
    /// `controls`, with whom it fights as `side` has it.
    pub(super) fn take_side(&self, side: &Side, controls: Controls) -> Controls {
        let faction = if side.faction.is_empty() { Some(0) } else { self.faction(&side.faction) };
        let named = side.hostile_to.as_slice().iter().filter(|name| !name.is_empty());
        let hostile_to = named.filter_map(|name| self.faction(&name.into())).fold(0, with_bit);
        let assigned = side.target.clone().map(|node| self.name_target(node));

        let name = if side.spares_group() { &StringName::default() } else { &side.target_group };
        let group = self.bindings.borrow_mut().targets.group(name);
        let of_group = self.bindings.borrow().factions.find(name).filter(|&it| Some(it) != faction);
        let hostile_to = of_group.into_iter().fold(hostile_to, with_bit);
        self.hunt(hostile_to);
        Controls {
            quarry: Quarry { group, assigned, itself: None },
            faction,
            hostile_to,
            ..controls
        }
    }

    /// The number of a faction. `None` if there is none left for it.
    fn faction(&self, name: &StringName) -> Option<u8> {
        let mut bindings = self.bindings.borrow_mut();
        if let Some(known) = bindings.factions.find(name) {
            return Some(known);
        }
        let number = bindings.factions.names.len();
        if number == MOST_FACTIONS {
            let message = format!(
                "The faction {} is ignored, since a world can have only {MOST_FACTIONS}. Use fewer \
                 names in EnemyBrain.faction and hostile_to.",
                quoted(&name.to_string())
            );
            // A setter holds its brain borrowed, and a game's Logger may ask that brain.
            self.defer(move |stage| stage.warnings.once(message.clone()));
            return None;
        }
        bindings.factions.names.push(name.clone());
        let group = bindings.targets.find_group(name);
        drop(bindings);
        group.into_iter().for_each(|group| self.oppose(group, number as u8));
        Some(number as u8)
    }

    /// Those who are after `group` also fight the new `faction` of that name.
    fn oppose(&self, group: usize, faction: u8) {
        for id in self.enemy_ids() {
            let controls = self.fight().enemy(id).map(|enemy| *enemy.controls());
            if let Some(mut controls) = controls.filter(|it| it.quarry.group == group) {
                controls.hostile_to = with_bit(controls.hostile_to, faction);
                self.fight_mut().set_controls(id, controls);
                self.hunt(controls.hostile_to);
            }
        }
    }

    fn hunt(&self, factions: u32) {
        let before = self.bindings.borrow().factions.hunted;
        if before | factions != before {
            self.bindings.borrow_mut().factions.hunted |= factions;
            self.enemy_ids().into_iter().for_each(|id| self.watch_body(id));
        }
    }
}

fn with_bit(bits: u32, faction: u8) -> u32 {
    bits | 1 << faction
}
