//! What only the editor says of a brain: it would fight, but perhaps not as meant.

use enemy_attacks_core::kit::Kit;
use godot::prelude::*;

use crate::registry;
use crate::view::actor::{BrainSetup, Found};
use crate::view::visuals::is_sorted_by_y;

/// For a brain with this `parent` and `setup`.
pub fn advice(parent: Option<Gd<Node>>, setup: &BrainSetup) -> Vec<String> {
    let body = parent.filter(|_| setup.enemy_data.is_some());
    let Some(found) = body.clone().and_then(|body| Found::read(body, setup)) else {
        return Vec::new();
    };
    let ((stats, rig, _), table, mut advice) = (found.build(), registry::table(), Vec::new());
    // The root of the scene that is being edited has no owner, and its parent is the editor's.
    let home = body
        .filter(|it| it.is_instance_valid() && it.get_owner().is_some())
        .and_then(|it| it.get_parent());
    if setup.top_down.is_some_and(|own| own.sorts_by_y)
        && home.is_some_and(|it| !is_sorted_by_y(&it))
    {
        advice.push(
            "It is not sorted by Y, since its body is beside a floor that would then cover it, or under \
             no Node2D. Put the characters under a Node2D of their own, or switch Y Sort off."
                .into(),
        );
    }
    if !stats.id.is_empty() && !table.enemies.is_empty() && !table.enemies.contains_key(&stats.id) {
        advice.push(format!(
            "The attack table has no enemy {:?}, so it gets one basic swing. Correct the id of \
             enemy_data, or give it attacks in Project > Tools > Enemy Room.",
            stats.id
        ));
    }
    // A game may well load its model at run time, so having none is no fault.
    let kit = Kit::new(&table, stats.clone(), rig.clone());
    for plan in kit.plans().iter().filter(|_| !kit.rig().names().is_empty()) {
        advice.extend(plan.missing_clips().iter().map(|token| {
            format!(
                "The rig has no clip for {token:?}, so the attack {:?} runs on a timer. Name the \
                 clip in Clips, or pick one in Project > Tools > Enemy Room.",
                plan.attack().id
            )
        }));
    }
    advice
}
