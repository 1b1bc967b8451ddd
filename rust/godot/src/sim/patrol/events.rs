//! Turns a guard's events into signals, hits and loot.

use std::mem::discriminant;

use enemy_attacks_core::json::{Severity, printable};
use enemy_attacks_core::patrol::{Event, Happening, Hit, StrikeKind};
use godot::classes::ResourceLoader;
use godot::prelude::*;

use super::{layout, to_godot};
use crate::sim::Stage;
use crate::{scene, target};

impl Stage {
    pub(in crate::sim) fn emit_guard_event(&self, id: u64, what: Happening) {
        // Found afresh for each signal, since a script may free it in between.
        let emit = |signal, arguments: &[Variant]| {
            if let Some(brain) = scene::numbered::<Node>(id) {
                scene::emit(&brain, signal, arguments);
            }
        };
        match &what {
            Happening::Guard(Event::Contact(_)) | Happening::ShotContact(_) => {}
            Happening::Guard(Event::StateChanged(_, to)) => self.note_guard_event(id, *to as u8),
            Happening::Guard(event) => self.note_guard_event(id, ("guard", discriminant(event))),
            other => self.note_guard_event(id, ("shot", discriminant(other))),
        }
        match what {
            Happening::Guard(Event::StateChanged(from, to)) => {
                self.show_guard(id);
                emit("state_changed", vslice![from as i32, to as i32]);
            }
            Happening::Guard(Event::AttackStarted(id)) => emit("attack_started", vslice![id]),
            Happening::Guard(Event::StrikeStarted(id)) => emit("strike_started", vslice![id]),
            Happening::Guard(Event::WindowOpened(id)) => emit("window_opened", vslice![id]),
            Happening::Guard(Event::WindowClosed(id)) => emit("window_closed", vslice![id]),
            Happening::Guard(Event::AttackFinished(id)) => emit("attack_finished", vslice![id]),
            Happening::Guard(Event::AttackCancelled(id)) => emit("attack_cancelled", vslice![id]),
            Happening::Guard(Event::Contact(hit)) | Happening::ShotContact(hit) => {
                self.resolve_guard_contact(id, &hit);
            }
            Happening::Guard(Event::Damaged(amount)) => emit("damaged", vslice![amount]),
            Happening::Guard(Event::Died) => emit("died", &[]),
            Happening::Guard(Event::LootDropped(loot, position)) => {
                let position = to_godot(position);
                if let Some(path) = loot.scene.as_ref().filter(|_| self.is_event_fresh()) {
                    self.spawn_loot(id, path, loot.count, position);
                }
                emit("loot_dropped", vslice![loot.item, loot.count, position]);
            }
            Happening::Guard(Event::DeathFinished) => emit("death_finished", &[]),
            Happening::ShotReleased { shot, position } => {
                self.add_shot_node(id, shot);
                emit("shot_released", vslice![to_godot(position)]);
            }
            Happening::ShotEnded { shot, position, reason } => {
                let _node = self.guard_nodes().shots.remove(&shot);
                emit("shot_ended", vslice![to_godot(position), reason]);
            }
            _ => {}
        }
    }

    fn resolve_guard_contact(&self, id: u64, hit: &Hit) {
        let Some(target) = scene::numbered(hit.target) else { return };
        let Some(outcome) = self.outcome_on(&target) else {
            return self.guard_nodes().targets.write(hit.target, None);
        };
        self.note_guard_event(id, (discriminant(&outcome), &hit.attack_id));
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
        };
        self.finish_contact(scene::numbered(id).as_ref(), &target, outcome, &hit.to_dictionary());
    }

    /// Deferred, since a guard is often killed in a physics callback, where no Area2D may be added.
    fn spawn_loot(&self, id: u64, path: &str, count: u32, position: Vector2) -> Option<()> {
        let level = self.guard_nodes().bound.get(&id)?.level?;
        let scene =
            ResourceLoader::singleton().exists(path).then(|| try_load::<PackedScene>(path).ok());
        let Some(scene) = scene.flatten() else {
            let problem =
                format!("the loot scene \"{}\" cannot be loaded; check its path", printable(path));
            self.log_guard_problem(id, Severity::Error, problem);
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
}
