//! What only the editor says of a brain: it would fight, but perhaps not as meant.

use enemy_attacks_core::kit::Kit;
use godot::classes::{CharacterBody3D, Node};
use godot::prelude::*;

use crate::registry;
use crate::view::actor::{BrainSetup, EnemyScene};

/// For a brain with this `parent` and `setup`.
pub fn advice(parent: Option<Gd<Node>>, setup: &BrainSetup) -> Vec<String> {
    let body = parent.and_then(|parent| parent.try_cast::<CharacterBody3D>().ok());
    let enemy_scene = body.filter(|_| setup.enemy_data.is_some());
    let Some(EnemyScene { stats, rig, .. }) =
        enemy_scene.and_then(|body| EnemyScene::read(body, setup))
    else {
        return Vec::new();
    };
    let (table, mut advice) = (registry::table(), Vec::new());
    if !stats.id.is_empty() && !table.enemies.is_empty() && !table.enemies.contains_key(&stats.id) {
        advice.push(format!(
            "The attack table has no enemy {:?}, so it gets one basic swing. Correct the id of \
             enemy_data, or give it attacks in Project > Tools > Enemy Room.",
            stats.id
        ));
    }
    // A game may well load its model at run time, so having none is no fault.
    let kit = Kit::new(&table, stats, rig);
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
