use glam::DVec3;
use slotmap::SlotMap;

use crate::attack::TargetId;

/// Something that enemies chase and hit, as it is on this step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Target {
    /// Where it is.
    pub position: DVec3,
    /// Its radius in hit tests.
    pub radius: f64,
    /// A dead target is neither chased nor hit.
    pub alive: bool,
}

impl Target {
    /// A living target of the usual radius, 0.5.
    pub fn at(position: DVec3) -> Self {
        Self { position, radius: 0.5, alive: true }
    }
}

/// Whom one enemy is after.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Quarry {
    /// The group whose nearest living member it chases.
    pub group: usize,
    /// A target that it chases before any of the group.
    pub assigned: Option<TargetId>,
    /// Its own body, where enemies are targets too.
    pub itself: Option<TargetId>,
}

/// Every target of a fight, and the groups that they are in.
#[derive(Debug, Clone, Default)]
pub struct Targets {
    all: SlotMap<TargetId, Target>,
    groups: Vec<Vec<TargetId>>,
}

impl Targets {
    /// Adds a target that is in no group.
    pub fn add(&mut self, target: Target) -> TargetId {
        self.all.insert(target)
    }

    /// Takes a target out of the fight.
    pub fn remove(&mut self, id: TargetId) {
        self.all.remove(id);
    }

    /// One target.
    pub fn get(&self, id: TargetId) -> Option<&Target> {
        self.all.get(id)
    }

    /// One target, to move or to kill.
    pub fn get_mut(&mut self, id: TargetId) -> Option<&mut Target> {
        self.all.get_mut(id)
    }

    /// The members of a group, to change. Groups are numbered from 0.
    pub fn group_mut(&mut self, group: usize) -> &mut Vec<TargetId> {
        if self.groups.len() <= group {
            self.groups.resize(group + 1, Vec::new());
        }
        &mut self.groups[group]
    }

    pub(crate) fn living(&self, id: TargetId) -> Option<&Target> {
        self.all.get(id).filter(|target| target.alive)
    }

    pub(crate) fn all_living(&self) -> impl Iterator<Item = (TargetId, &Target)> {
        self.all.iter().filter(|(_, target)| target.alive)
    }

    pub(crate) fn group(&self, group: usize) -> &[TargetId] {
        self.groups.get(group).map_or(&[], Vec::as_slice)
    }

    /// The living targets that `quarry` may hit. One that is both assigned and a member comes twice.
    pub(crate) fn of(&self, quarry: Quarry) -> impl Iterator<Item = (TargetId, &Target)> {
        let ids = quarry.assigned.into_iter().chain(self.group(quarry.group).iter().copied());
        ids.filter(move |&id| Some(id) != quarry.itself)
            .filter_map(|id| Some((id, self.living(id)?)))
    }

    pub(crate) fn nearest(&self, quarry: Quarry, to: DVec3) -> Option<TargetId> {
        let distances =
            self.of(quarry).map(|(id, target)| (id, target.position.distance_squared(to)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}
