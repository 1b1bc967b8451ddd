//! The names under which brains are saved, seeded and stepped, in 3D and in 2D.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use godot::prelude::*;

use super::{Brain, Stage};
use crate::scene;

#[derive(Default)]
pub struct StateIds {
    claims: HashMap<InstanceId, Claim>,
    /// By the name that they all want.
    namesakes: HashMap<String, Namesakes>,
    /// No load puts this back.
    steps: u64,
}

struct Claim {
    name: String,
    /// Among its namesakes, from 0.
    place: usize,
    made_before_step: u64,
}

#[derive(Default)]
struct Namesakes {
    holders: BTreeMap<usize, InstanceId>,
    /// Places that have been given up.
    free: BTreeSet<usize>,
}

impl Claim {
    fn text(&self) -> String {
        if self.place == 0 {
            self.name.clone()
        } else {
            format!("{}#{}", self.name, self.place + 1)
        }
    }
}

impl StateIds {
    pub fn end_step(&mut self) {
        self.steps += 1;
    }

    fn claim(&mut self, brain: InstanceId, name: String) -> String {
        let Namesakes { holders, free } = self.namesakes.entry(name.clone()).or_default();
        let place = free.pop_first().unwrap_or(holders.len());
        holders.insert(place, brain);
        let claim = Claim { name, place, made_before_step: self.steps };
        self.claims.entry(brain).insert_entry(claim).get().text()
    }

    fn release(&mut self, brain: InstanceId) -> Option<()> {
        let Claim { name, place, .. } = self.claims.remove(&brain)?;
        let Namesakes { holders, free } = self.namesakes.get_mut(&name)?;
        holders.remove(&place);
        free.insert(place);
        holders.is_empty().then(|| _ = self.namesakes.remove(&name))
    }

    /// Those of a level that is on its way out must not keep their names from the next one.
    fn leavers(&self, name: &str) -> Vec<Gd<Node>> {
        let holders = self.namesakes.get(name).into_iter().flat_map(|it| it.holders.values().rev());
        let mut holders = holders.filter_map(|&id| scene::from_id::<Node>(Some(id))).peekable();
        let leaves =
            |node: &Gd<Node>| !node.is_inside_tree() || scene::is_being_freed(node.clone());
        if holders.peek().is_some_and(leaves) {
            holders.filter(leaves).collect()
        } else {
            Vec::new()
        }
    }
}

impl Stage {
    /// The id that a brain goes by, once it has one.
    pub fn state_id(&self, brain: InstanceId) -> Option<String> {
        self.bindings.borrow().state_ids.claims.get(&brain).map(Claim::text)
    }

    /// The id of a brain whose property is `own`, but for the number that tells it from namesakes.
    pub fn wanted_state_id(&self, brain: &Gd<Node>, own: &GString) -> String {
        let root = self.scene_root().filter(|_| own.is_empty() && brain.is_inside_tree());
        let Some(path) = root.map(|root| root.get_path_to(brain).to_string()) else {
            return own.to_string();
        };
        // The names that Godot makes up differ from run to run.
        let names = path.split('/').map(|name| if name.starts_with('@') { "@" } else { name });
        Vec::from_iter(names).join("/")
    }

    /// Gives a brain its id, unless it has one.
    pub(super) fn claim_state_id(&self, brain: &Gd<Node>, own: &GString) -> String {
        self.state_id(brain.instance_id()).unwrap_or_else(|| {
            let name = Some(self.wanted_state_id(brain, own)).filter(|name| !name.is_empty());
            let name = name.unwrap_or("@".into());
            let leavers = self.bindings.borrow().state_ids.leavers(&name);
            leavers
                .into_iter()
                .filter(|_| brain.is_inside_tree())
                .for_each(|it| self.take_state_id(it));
            self.bindings.borrow_mut().state_ids.claim(brain.instance_id(), name)
        })
    }

    /// Follows a brain's new `state_id`. `None` if that comes too late, and otherwise the id that its
    /// enemy or guard must be given, if it has one yet.
    pub fn change_state_id(&self, brain: &Gd<Node>, own: &GString) -> Option<Option<String>> {
        let is_new = {
            let StateIds { claims, steps, .. } = &self.bindings.borrow().state_ids;
            claims.get(&brain.instance_id()).map(|claim| claim.made_before_step == *steps)
        };
        match is_new {
            None => Some(None),
            Some(true) => {
                self.release_state_id(brain.instance_id());
                Some(Some(self.claim_state_id(brain, own)))
            }
            Some(false) if self.state_id(brain.instance_id()) == Some(own.to_string()) => {
                Some(None)
            }
            Some(false) => {
                let place = scene::describe(brain);
                self.warn_later("late state_id", format!(
                    "{place}: state_id cannot change after the brain's first step, so it stays as it \
                     was. Set it before the brain is added."
                ));
                None
            }
        }
    }

    pub fn release_state_id(&self, brain: InstanceId) {
        self.bindings.borrow_mut().state_ids.release(brain);
    }

    /// It claims another if it comes back.
    fn take_state_id(&self, brain: Gd<Node>) {
        self.release_state_id(brain.instance_id());
        self.guards_mut().set_state_id(scene::number(brain.instance_id()), "");
        let enemy = scene::as_dyn::<_, dyn Brain>(brain).and_then(|it| it.dyn_bind().enemy());
        enemy.into_iter().for_each(|id| self.fight_mut().set_state_id(id, ""));
    }
}
