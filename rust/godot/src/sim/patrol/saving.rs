//! What a save holds of the guards' nodes, and putting those back.

use std::collections::{BTreeMap, HashMap};

use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::Aim;
use super::seen_level::SeenLevel;
use crate::registry::LOGICS;
use crate::scene::{self, number, numbered};
use crate::sim::Stage;
use crate::sim::saving::SceneNames;

#[derive(Serialize, Deserialize)]
pub struct SavedGuardNodes {
    /// Where each floor was. One that is elsewhere after a load takes its guards along.
    floors: BTreeMap<String, [f32; 6]>,
    /// By the number of each shot, for when its guard is gone.
    shots: BTreeMap<u64, ShotHome>,
}

#[derive(Serialize, Deserialize)]
struct ShotHome {
    level: String,
    group: String,
    mask: u32,
}

impl Stage {
    /// Has a load wait until a spawner, whose call is deferred, has made its guards.
    pub fn expect_guards(&self) {
        self.guard_nodes().spawners_due += 1;
        self.defer(|stage| stage.guard_nodes().spawners_due -= 1);
    }

    pub(in crate::sim) fn expects_guards(&self) -> bool {
        self.guard_nodes().spawners_due > 0
    }

    /// Binds the new guards, paused or not, and follows those that the game has moved.
    pub(in crate::sim) fn read_guards(&self) {
        let waiting: Vec<_> =
            self.guard_nodes().waiting.values().filter_map(scene::alive_dyn).collect();
        for brain in waiting.iter().filter_map(scene::alive_dyn) {
            self.admit_guard(&brain, &LOGICS.get());
        }
        let awake: Vec<_> = self.guards().awake().collect();
        let level = &mut SeenLevel::default();
        awake.into_iter().for_each(|id| self.follow_moved_guard(id, level));
    }

    pub(in crate::sim) fn save_guard_nodes(&self, names: &mut SceneNames) -> SavedGuardNodes {
        let nodes = self.guard_nodes();
        let mut ids: Vec<_> = nodes.bound.keys().copied().collect();
        self.guards().sort(&mut ids);
        let floors: HashMap<_, _> =
            ids.iter().filter_map(|id| nodes.bound[id].body.floor).collect();
        let shots = nodes
            .shots
            .iter()
            .filter_map(|(&id, it)| Some((id, it.sketch.get()?, it.aim.0.clone())));
        let shots: Vec<_> = shots.collect();
        drop(nodes);
        let floors = floors.into_iter().filter_map(|(id, Transform2D { a, b, origin })| {
            Some((names.path_of(&numbered(id)?)?, [a.x, a.y, b.x, b.y, origin.x, origin.y]))
        });
        let floors = floors.collect();
        let shots = shots.into_iter().filter_map(|(id, sketch, Aim { group, mask, .. })| {
            let level = names.path_of(&sketch.get_parent()?)?;
            Some((id, ShotHome { level, group: group.to_string(), mask }))
        });
        SavedGuardNodes { floors, shots: shots.collect() }
    }

    /// Each of `guards` comes with whether it was asleep.
    pub(in crate::sim) fn load_guard_nodes(
        &self,
        saved: &SavedGuardNodes,
        guards: &[(u64, bool)],
        names: &mut SceneNames,
    ) {
        let floors = saved.floors.iter().filter_map(|(path, place)| {
            let [a, b, origin] = [0, 2, 4].map(|at| Vector2::new(place[at], place[at + 1]));
            Some((number(names.node_at(path)?.instance_id()), Transform2D { a, b, origin }))
        });
        let (floors, is_replaying): (HashMap<_, _>, _) = (floors.collect(), self.is_replaying());
        for &(id, is_asleep) in guards {
            self.with_guard(id, |guard, bound| {
                bound.body.seen_at = bound.body.node.get_global_position();
                bound.body.floor = guard.floor().and_then(|id| Some((id, *floors.get(&id)?)));
                bound.alerted_to = guard.target();
                if !is_replaying {
                    bound.art.expect_jump();
                }
            });
            self.show_guard(id);
            if is_asleep {
                self.put_to_sleep(id);
            }
        }
        let mut old = std::mem::take(&mut self.guard_nodes().shots);
        let shots: Vec<_> = self.guards().shots().collect();
        for id in shots {
            self.guard_nodes().shots.extend(old.remove_entry(&id));
            let owner = self.guards().shot_owner(id);
            let _ = (self.show_shot(id))
                .or_else(|| self.add_shot_node(owner?, id))
                .or_else(|| self.add_orphan(id, saved.shots.get(&id)?, names));
        }
    }

    fn add_orphan(&self, id: u64, home: &ShotHome, names: &mut SceneNames) -> Option<()> {
        let aim = Aim { group: names.group(&home.group)?, assigned: None, mask: home.mask };
        self.add_shot_node_under(names.node_at(&home.level)?, id, (aim, None), None)
    }
}
