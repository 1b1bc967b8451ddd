//! A list of targets that is searched by place, so that two armies cost no more than twice one.

use std::cmp::Ordering;

use glam::{DVec2, DVec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Target;
use crate::attack::TargetId;

/// A team of no more than this is simply looked through.
const SMALL: usize = 16;
/// Metres that a member may move after it was indexed, and still be found by `around`.
const SLACK: f64 = 1.0;
/// No level is this large, and the index cannot sort what is not finite.
const FARTHEST: f64 = 1e12;

/// The ground that a member covers, and its place in the list.
type Entry = GeomWithData<Rectangle<[f64; 2]>, usize>;

#[derive(Debug, Clone, Default)]
pub struct Team {
    members: Vec<TargetId>,
    index: RTree<Entry>,
    /// The version of the targets that `index` was built from.
    indexed: Option<u64>,
    places: Vec<usize>,
    is_sorted: bool,
}

/// A search for the target that is nearest `to` a point.
pub struct Nearest {
    pub to: DVec3,
    pub except: TargetId,
    /// With the square of its distance.
    pub found: Option<(TargetId, f64)>,
}

impl Nearest {
    pub fn compare(&mut self, id: TargetId, target: Option<&Target>) {
        let Some(target) = target.filter(|_| id != self.except) else { return };
        let squared = target.position.distance_squared(self.to);
        if self.found.is_none_or(|(_, least)| squared < least) {
            self.found = Some((id, squared));
        }
    }
}

impl Team {
    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn members(&self) -> &[TargetId] {
        &self.members
    }

    pub fn members_mut(&mut self) -> &mut Vec<TargetId> {
        (self.indexed, self.is_sorted) = (None, false);
        &mut self.members
    }

    /// A large team's searches find the newcomer from the next step on.
    pub fn push(&mut self, id: TargetId) {
        self.members.push(id);
        self.is_sorted = false;
    }

    pub fn sort_if_changed(&mut self, order: impl Fn(TargetId, TargetId) -> Ordering) {
        if !self.is_sorted {
            self.members_mut().sort_by(|&a, &b| order(a, b));
            self.is_sorted = true;
        }
    }

    /// Shows `nearest` every member that may be nearer than what it has found.
    #[inline]
    pub fn search<'t>(
        &mut self,
        version: u64,
        living: impl Fn(TargetId) -> Option<&'t Target>,
        nearest: &mut Nearest,
    ) {
        if self.members.len() > SMALL {
            return self.search_index(version, living, nearest);
        }
        self.members.iter().for_each(|&id| nearest.compare(id, living(id)));
    }

    // Apart, so that the usual search of one player stays a few instructions.
    #[inline(never)]
    fn search_index<'t>(
        &mut self,
        version: u64,
        living: impl Fn(TargetId) -> Option<&'t Target>,
        nearest: &mut Nearest,
    ) {
        self.update_index(version, &living);
        let entries = self.index.nearest_neighbor_iter_with_distance_2(ground(nearest.to).into());
        for (entry, at_least) in entries {
            let id = self.members[entry.data];
            nearest.compare(id, living(id));
            if nearest.found.is_some_and(|(_, squared)| squared < at_least) {
                break;
            }
        }
    }

    /// Adds to `found`, in the order of the list, all that may reach within `range` of `centre`.
    pub fn around<'t>(
        &mut self,
        version: u64,
        living: impl Fn(TargetId) -> Option<&'t Target>,
        centre: DVec3,
        range: f64,
        found: &mut Vec<TargetId>,
    ) {
        if !self.update_index(version, &living) {
            return found.extend(&self.members);
        }
        let inside = self.index.locate_in_envelope_intersecting(square(centre, range + SLACK));
        self.places.clear();
        self.places.extend(inside.map(|entry| entry.data));
        self.places.sort_unstable();
        found.extend(self.places.iter().map(|&place| self.members[place]));
    }

    /// False if the team is too small to need an index.
    fn update_index<'t>(
        &mut self,
        version: u64,
        living: impl Fn(TargetId) -> Option<&'t Target>,
    ) -> bool {
        let is_large = self.members.len() > SMALL;
        if is_large && self.indexed.replace(version) != Some(version) {
            let entries = self.members.iter().enumerate().filter_map(|(place, &id)| {
                let target = living(id)?;
                Some(Entry::new(square(target.position, target.radius).into(), place))
            });
            self.index = RTree::bulk_load(entries.collect());
        }
        is_large
    }
}

fn ground(point: DVec3) -> DVec2 {
    let within = |metres: f64| if metres.abs() < FARTHEST { metres } else { FARTHEST };
    DVec2::new(within(point.x), within(point.z))
}

fn square(centre: DVec3, radius: f64) -> AABB<[f64; 2]> {
    let (centre, radius) = (ground(centre), radius.min(FARTHEST));
    AABB::from_corners((centre - radius).into(), (centre + radius).into())
}
