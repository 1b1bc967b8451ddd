//! Paths from the scene's root that hold in another run. A name that Godot has made up, such as
//! `@StaticBody3D@57`, is given the node's place among those of its kind in place of that number.

use std::collections::{HashMap, HashSet};

use godot::prelude::*;

use crate::scene;

/// Made-up paths must not have a large level looked through again and again.
const MOST_SEARCHES: usize = 256;

/// A parent, and the class in its children's made-up names.
type Family = (InstanceId, String);

#[derive(Default)]
pub struct Paths {
    /// In the order in which they were first seen. Those that are freed keep their places.
    families: HashMap<Family, Vec<InstanceId>>,
    places: HashMap<InstanceId, (InstanceId, usize)>,
    /// Those that have been looked through for this save or load.
    searched: HashSet<Family>,
}

impl Paths {
    /// Call it before each save and load.
    pub fn begin(&mut self) {
        self.searched.clear();
    }

    pub fn path(&mut self, root: &Gd<Node>, node: &Gd<Node>) -> Option<String> {
        let path = node.is_inside_tree().then(|| root.get_path_to(node).to_string())?;
        if !path.contains('@') {
            return Some(path);
        }
        let nodes = scene::lineage(node.clone()).map(Some).chain(std::iter::repeat(None));
        let names = path.rsplit('/').zip(nodes);
        let mut names: Vec<_> = names
            .map(|(name, node)| match made_up(name) {
                Some((class, _)) => Some(format!("@{class}@{}", self.place(&node?, class)?)),
                None => Some(name.to_owned()),
            })
            .collect::<Option<_>>()?;
        names.reverse();
        Some(names.join("/"))
    }

    /// `path` may have come from another player.
    pub fn node(&mut self, root: &Gd<Node>, path: &str) -> Option<Gd<Node>> {
        path.split('/').try_fold(root.clone(), |parent, name| match made_up(name) {
            Some((class, place)) => {
                let id = *self.family(&parent, class).get(place.parse::<usize>().ok()?)?;
                scene::from_id::<Node>(Some(id)).filter(|node| node.is_inside_tree())
            }
            None if name.is_empty() || name.contains([':', '%', '\0']) => None,
            None => parent.get_node_or_null(name),
        })
    }

    fn place(&mut self, node: &Gd<Node>, class: &str) -> Option<usize> {
        let parent = node.get_parent()?;
        let known = |this: &Self| {
            let &(under, place) = this.places.get(&node.instance_id())?;
            (under == parent.instance_id()).then_some(place)
        };
        known(self).or_else(|| {
            self.family(&parent, class);
            known(self)
        })
    }

    fn family(&mut self, parent: &Gd<Node>, class: &str) -> &[InstanceId] {
        let family = (parent.instance_id(), class.to_owned());
        if self.searched.insert(family.clone()) && self.searched.len() <= MOST_SEARCHES {
            self.search(parent, &family);
        }
        self.families.get(&family).map_or(&[], Vec::as_slice)
    }

    /// Enemies come and go, so they are counted after all else.
    fn search(&mut self, parent: &Gd<Node>, family: &Family) {
        let is_new = |child: &Gd<Node>| {
            self.places.get(&child.instance_id()).is_none_or(|&(under, _)| under != family.0)
                && made_up(&child.get_name().to_string())
                    .is_some_and(|(class, _)| class == family.1)
        };
        let mut new: Vec<_> = scene::children(parent).into_iter().filter(is_new).collect();
        if new.is_empty() {
            return;
        }
        new.sort_by_cached_key(has_brain);
        if !self.families.contains_key(family) && self.families.len().is_power_of_two() {
            self.families.retain(|(parent, _), _| parent.lookup_validity());
            self.places.retain(|node, _| node.lookup_validity());
        }
        let members = self.families.entry(family.clone()).or_default();
        for child in new {
            self.places.insert(child.instance_id(), (family.0, members.len()));
            members.push(child.instance_id());
        }
    }
}

/// The class and the number in a name that Godot has made up.
fn made_up(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix('@')?.split_once('@')
}

fn has_brain(node: &Gd<Node>) -> bool {
    let is_brain = |child: Gd<Node>| {
        ["EnemyBrain", "EnemyBrain2D", "EnemyBrainTopDown"].iter().any(|&it| child.is_class(it))
    };
    node.get_children().iter_shared().any(is_brain)
}
