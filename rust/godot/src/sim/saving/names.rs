//! The names that a save gives to the nodes, groups and factions of a stage.

use std::collections::HashSet;

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::save::{Named, Names};
use godot::prelude::*;
use slotmap::{Key, KeyData};

use crate::scene;
use crate::sim::Stage;

/// For one save or load.
pub struct SceneNames<'a> {
    stage: &'a Stage,
    root: Option<Gd<Node>>,
    found_targets: HashSet<TargetId>,
}

impl<'a> SceneNames<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        stage.bindings.borrow_mut().paths.begin();
        Self { stage, root: stage.scene_root(), found_targets: HashSet::new() }
    }

    pub fn path_of(&mut self, node: &Gd<Node>) -> Option<String> {
        let root = scene::alive(self.root.as_ref()?).filter(|root| root.is_inside_tree())?;
        self.stage.bindings.borrow_mut().paths.path(&root, node)
    }

    pub fn node_at(&mut self, path: &str) -> Option<Gd<Node>> {
        let root = scene::alive(self.root.as_ref()?).filter(|root| root.is_inside_tree())?;
        self.stage.bindings.borrow_mut().paths.node(&root, path)
    }

    /// Each group costs every step a little, so only those that the game has are taken.
    pub fn group(&self, name: &str) -> Option<StringName> {
        let name = (!name.contains('\0')).then(|| StringName::from(name))?;
        let is_known = self.stage.bindings.borrow().targets.find_group(&name).is_some();
        (is_known || scene::tree()?.has_group(&name)).then_some(name)
    }

    /// The number and the name of a faction that the stage knows.
    pub fn faction(&self, name: &str) -> Option<(u8, StringName)> {
        let name = (!name.contains('\0')).then(|| StringName::from(name))?;
        Some((self.stage.bindings.borrow().factions.find(&name)?, name))
    }

    pub fn has_found(&self, target: TargetId) -> bool {
        self.found_targets.contains(&target)
    }

    /// One that is in no group is made a target, as `alert()` had made it.
    fn target(&mut self, path: &str) -> Option<TargetId> {
        let node = self.node_at(path).filter(|node| self.stage.space().suits(node))?;
        let known = self.stage.bindings.borrow().targets.id_of(node.instance_id());
        let id = known.unwrap_or_else(|| self.stage.name_target(node));
        self.found_targets.insert(id);
        Some(id)
    }
}

impl Names for SceneNames<'_> {
    fn name(&mut self, kind: Named, number: u64) -> Option<String> {
        let bindings = &self.stage.bindings;
        match kind {
            Named::Target => {
                // A group also holds the players of other worlds, such as a menu's preview.
                let node = self.stage.target_node(KeyData::from_ffi(number).into())?;
                let is_here = node.is_inside_tree() && self.stage.is_in_world(&node);
                is_here.then(|| self.path_of(&node))?
            }
            Named::Group => {
                Some(bindings.borrow().targets.group_name(number as usize)?.to_string())
            }
            Named::Faction => Some(bindings.borrow().factions.name(number as usize)?.to_string()),
            _ => self.path_of(&scene::numbered(number)?),
        }
    }

    fn find(&mut self, kind: Named, name: &str) -> Option<u64> {
        match kind {
            Named::Target => Some(self.target(name)?.data().as_ffi()),
            Named::Group => {
                let group = self.group(name)?;
                Some(self.stage.bindings.borrow_mut().targets.group(&group) as u64)
            }
            Named::Faction => Some(self.faction(name)?.0.into()),
            _ => Some(scene::number(self.node_at(name)?.instance_id())),
        }
    }
}
