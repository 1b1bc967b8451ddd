//! Turns a guard's events into signals, hits and loot.

use enemy_attacks_core::attack::{Outcome, Phase};
use enemy_attacks_core::json::{Severity, printable};
use enemy_attacks_core::patrol::{Event, Hit, StrikeKind};
use godot::classes::ResourceLoader;
use godot::prelude::*;

use super::shots::Flight;
use super::{layout, to_godot};
use crate::nodes::brain_2d::EnemyBrain2D;
use crate::nodes::brain_2d::drive::with_binding;
use crate::sim::Stage;
use crate::{scene, target};

type Brain = Gd<EnemyBrain2D>;

pub fn emit(brain: &Brain, event: Event) {
    let Some(stage) = scene::alive(brain).map(|brain| brain.bind().stage.clone()) else { return };
    let send = |signal, arguments: &[Variant]| scene::emit(brain, signal, arguments);
    match event {
        Event::StateChanged(from, to) => send("state_changed", vslice![from as i32, to as i32]),
        Event::AttackStarted(id) => send("attack_started", vslice![id]),
        Event::StrikeStarted(id) => send("strike_started", vslice![id]),
        Event::WindowOpened(id) => send("window_opened", vslice![id]),
        Event::WindowClosed(id) => send("window_closed", vslice![id]),
        Event::AttackFinished(id) => send("attack_finished", vslice![id]),
        Event::AttackCancelled(id) => send("attack_cancelled", vslice![id]),
        Event::Contact(hit) => {
            // A script that the art ran may have cut the swing short since the contact was found.
            let is_live = with_binding(brain, |it| it.guard.phase() == Some(Phase::Active));
            if let Some(stage) = stage.filter(|_| hit.kind.is_none() || is_live == Some(true)) {
                resolve(&stage, brain.instance_id(), &hit);
            }
        }
        Event::ShotReleased(shot) => {
            let position = to_godot(shot.position());
            if let Some((stage, flight)) = stage.zip(Flight::release(brain, *shot)) {
                stage.garrison.flights.borrow_mut().push(flight);
            }
            send("shot_released", vslice![position]);
        }
        Event::Damaged(amount) => send("damaged", vslice![amount]),
        Event::Died => send("died", &[]),
        Event::LootDropped(loot, position) => {
            let position = to_godot(position);
            if let Some(path) = &loot.scene {
                spawn_loot(brain, path, loot.count, position);
            }
            send("loot_dropped", vslice![loot.item, loot.count, position]);
        }
        Event::DeathFinished => send("death_finished", &[]),
    }
}

/// Lets the target dodge the hit, or else delivers it. `owner` may have been freed.
pub fn resolve(stage: &Stage, owner: InstanceId, hit: &Hit) {
    let Some(target) = scene::numbered(hit.target).filter(target::is_alive) else { return };
    let hit = target::Hit {
        attack_id: &hit.attack_id,
        kind: hit.kind.map_or("touch", StrikeKind::name),
        damage: hit.damage.into(),
        knockback: to_godot(hit.knockback).to_variant(),
        knockdown: hit.knockdown,
        technique: "",
        element: "",
        status: None,
        position: to_godot(hit.position).to_variant(),
        direction: to_godot(hit.direction).to_variant(),
    }
    .to_dictionary();
    match (target::outcome(&target), scene::from_id::<Node>(Some(owner))) {
        (Outcome::Hit, owner) => stage.land_hit(owner.as_ref(), &target, &hit),
        (Outcome::Dodged, Some(owner)) => {
            scene::emit(&owner, "hit_dodged", &[scene::or_null(Some(&target)), hit.to_variant()]);
        }
        (Outcome::Dodged, None) => {}
    }
}

/// Deferred, since a guard is often killed in a physics callback, where no Area2D may be added.
fn spawn_loot(brain: &Brain, path: &str, count: u32, position: Vector2) -> Option<()> {
    let level = brain.get_parent()?.get_parent()?.instance_id();
    let scene =
        ResourceLoader::singleton().exists(path).then(|| try_load::<PackedScene>(path).ok());
    let Some(scene) = scene.flatten() else {
        let problem =
            format!("the loot scene \"{}\" cannot be loaded; check its path", printable(path));
        brain.bind().stage.as_ref()?.garrison.tell(brain, Severity::Error, problem);
        return None;
    };
    let spawn = move || {
        for _ in 0..count {
            let level = Gd::<Node>::try_from_instance_id(level).ok()?;
            layout::add_at(level, scene.instantiate()?, position);
        }
        Some(())
    };
    Callable::from_fn("spawn_loot", move |_| _ = spawn()).call_deferred(&[]);
    Some(())
}
