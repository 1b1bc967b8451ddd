//! Saving and loading a stage: the core's state, and what ties it to the scene.

mod names;
mod paths;
mod summoned;

use std::collections::{BTreeMap, HashSet};

use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::horde::SavedHorde;
use enemy_attacks_core::save::{Loaded, Refusal};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

pub use names::SceneNames;
pub use paths::Paths;

use super::patrol::SavedGuardNodes;
use super::seeds::{SeedSource, Seeds};
use super::{Simulation, Stage};
use crate::view::clips::Jump;
use crate::{registry, scene};

pub type Save = enemy_attacks_core::save::Save<Own>;

/// What the stage adds to the core's save. Nodes go by their paths.
#[derive(Serialize, Deserialize)]
pub struct Own {
    tick: u64,
    seeds: Option<Seeds>,
    /// Where each platform was. One that is elsewhere after a load takes its riders along.
    platforms: BTreeMap<String, [[f32; 3]; 4]>,
    /// By their state ids.
    summoned: BTreeMap<String, summoned::Place>,
    guards: SavedGuardNodes,
    /// By their state ids.
    hordes: BTreeMap<String, SavedHorde>,
}

impl Stage {
    pub fn save_state(&self) -> Vec<u8> {
        self.simulation.borrow_mut().replays.start_remembering();
        self.take_save().to_bytes()
    }

    /// Two machines need not have begun counting their steps together.
    pub fn state_hash(&self) -> u64 {
        let mut save = self.take_save();
        save.own.tick = 0;
        save.hash()
    }

    /// It is loaded now if the engine allows that, and otherwise before the next step.
    pub fn load_state(&self, bytes: &[u8]) -> Result<(), Refusal> {
        let save = Save::from_bytes(bytes)?;
        save.own.hordes.values().try_for_each(SavedHorde::check)?;
        self.simulation.borrow_mut().waiting_save = Some(Box::new(save));
        if scene::is_in_physics_callback() || self.expects_guards() || self.is_being_set_up() {
            self.defer(Self::load_waiting_save);
        } else {
            self.load_waiting_save();
        }
        Ok(())
    }

    pub(super) fn load_waiting_save(&self) {
        let is_due = !self.stepping.is_raised() && self.simulation.borrow().waiting_save.is_some();
        let Some(_loading) = is_due.then(|| self.loading.raise()).flatten() else { return };
        let save = self.simulation.borrow_mut().waiting_save.take();
        save.into_iter().for_each(|save| self.load(*save));
    }

    /// A level takes no summoned enemy while it is adding its own children.
    fn is_being_set_up(&self) -> bool {
        let waiting = self
            .simulation
            .borrow()
            .waiting_save
            .as_ref()
            .is_some_and(|it| !it.own.summoned.is_empty());
        waiting && self.scene_root().is_some_and(|root| !root.is_node_ready())
    }

    /// Does what the next step would begin with, but for looking at the targets again.
    fn read_scene(&self) {
        if self.stepping.is_raised() {
            return;
        }
        self.bind_waiting();
        self.follow_table();
        self.enemy_ids().into_iter().for_each(|id| self.read(id));
        self.read_new_targets();
        self.read_guards();
        self.admit_hordes();
    }

    fn take_save(&self) -> Save {
        self.load_waiting_save();
        self.read_scene();
        let names = &mut SceneNames::new(self);
        let platforms = self.with_physics(|physics, _| physics.platforms()).unwrap_or_default();
        let platforms = platforms.into_iter().filter_map(|(id, Transform3D { basis, origin })| {
            let [x, y, z] = basis.rows;
            Some((names.path_of(&scene::numbered(id)?)?, [x, y, z, origin].map(|it| it.to_array())))
        });
        let own = Own {
            tick: self.simulation.borrow().replays.tick,
            seeds: self
                .director()
                .and_then(|director| director.dyn_bind().seeds().1.borrow().seeds),
            platforms: platforms.collect(),
            summoned: self.save_summoned(names),
            guards: self.save_guard_nodes(names),
            hordes: self.save_hordes(),
        };
        Save::of(&self.fight(), &self.guards(), names, own)
    }

    fn load(&self, save: Save) {
        let (table, names) = (registry::table(), &mut SceneNames::new(self));
        self.read_settings();
        self.read_scene();
        self.match_summoned(&save, &table, names);
        let save = save.look_up(names);
        self.keep_named_targets(names);
        let Loaded { enemies, guards, absent, own, .. } = {
            let Simulation { fight, guards, .. } = &mut *self.simulation.borrow_mut();
            save.load(fight, guards, &table)
        };
        self.simulation.borrow_mut().replays.go_to(own.tick);
        self.simulation.borrow_mut().postponed = None;
        if let Some(director) = self.director() {
            director.dyn_bind().seeds().1.replace(SeedSource::new(own.seeds));
        }
        let platforms = own.platforms.iter().filter_map(|(path, place)| {
            let [x, y, z, origin] = place.map(Vector3::from_array);
            let id = scene::number(names.node_at(path)?.instance_id());
            Some((id, Transform3D::new(Basis::from_rows(x, y, z), origin)))
        });
        let platforms = platforms.collect();
        self.with_physics(|physics, _| physics.set_platforms(platforms));

        enemies.iter().for_each(|&id| _ = self.show_loaded(id));
        self.load_guard_nodes(&own.guards, &guards, names);
        self.load_hordes(own.hordes);
        self.follow_grabs();
        self.show_loaded_shots();
        if absent > 0 && enemies.is_empty() && guards.is_empty() && self.has_own_members() {
            self.warnings.once(
                "load_state() found none of the save's enemies in the scene. Each must have the \
                 state_id, by default the path, that it was saved with."
                    .into(),
            );
        }
    }

    fn has_own_members(&self) -> bool {
        self.fight().awake().any(|(_, it)| !it.is_puppet())
            || self.guards().awake().next().is_some()
    }

    /// A node that has become a target since the save is one no more.
    fn keep_named_targets(&self, names: &SceneNames) {
        let assigned = |id| self.fight().enemy(id)?.controls().quarry.assigned;
        let assigned: HashSet<_> = self.enemy_ids().into_iter().filter_map(assigned).collect();
        self.bindings.borrow_mut().targets.keep_named(|id| {
            let is_enemy = self.fight().targets().enemy_of(id).is_some();
            is_enemy || assigned.contains(&id) || names.has_found(id)
        });
        self.read_new_targets();
    }

    fn show_loaded(&self, id: EnemyId) -> Option<()> {
        let jump = if self.is_replaying() { Jump::Replay } else { Jump::Load };
        self.actor(id)?.expect_jump(jump);
        self.show_if(id, |_| true);
        let fight = self.fight();
        let enemy = fight.enemy(id)?;
        let gems: Vec<_> = enemy.gems().into_iter().flatten().map(String::from).collect();
        if !gems.is_empty() {
            self.bindings.borrow_mut().shots.show_gems(id, &gems);
        }
        // The save has put back its `autonomous`, and the game may be about to do the same.
        let brain = self.brain(id)?;
        if brain.dyn_bind().controls(enemy.controls().body).autonomous
            != enemy.controls().autonomous
        {
            self.bindings.borrow_mut().enemies.out_of_tune.push(id);
        }
        Some(())
    }

    fn show_loaded_shots(&self) {
        let shots: Vec<_> = self.fight().shots().map(|shot| (shot.id(), shot.owner())).collect();
        for (shot, brain) in shots.into_iter().filter_map(|(id, by)| Some((id, self.brain(by)?))) {
            let (scene, _) = brain.dyn_bind().shot_look();
            self.bindings.borrow_mut().shots.customize(shot, scene, None);
        }
        if !self.is_replaying() {
            self.bindings.borrow_mut().shots.expect_jump();
            self.bindings.borrow_mut().canvas.expect_jump();
        }
        self.redraw();
    }
}
