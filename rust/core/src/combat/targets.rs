//! The one table of combatants: the game's targets and the fight's own enemies.

use glam::DVec3;
use slotmap::SlotMap;

use super::EnemyId;
use super::team::Team;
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

/// Whom one enemy, or one of its shots, may hit.
#[derive(Debug, Clone, Copy)]
pub struct Foes {
    pub group: usize,
    pub assigned: Option<TargetId>,
    pub itself: TargetId,
}

#[derive(Debug, Clone)]
struct Row {
    target: Target,
    enemy: Option<EnemyId>,
}

/// Every combatant of a fight, and the groups that they are in. Each enemy has a row of its own,
/// which the fight keeps up to date.
#[derive(Debug, Clone, Default)]
pub struct Targets {
    rows: SlotMap<TargetId, Row>,
    groups: Vec<Team>,
    /// Changes whenever the teams' indexes may be out of date.
    version: u64,
}

impl Targets {
    /// Adds a target that is in no group.
    pub fn add(&mut self, target: Target) -> TargetId {
        self.rows.insert(Row { target, enemy: None })
    }

    /// Takes a target out of the fight.
    pub fn remove(&mut self, id: TargetId) {
        self.rows.remove(id);
    }

    /// One target.
    pub fn get(&self, id: TargetId) -> Option<&Target> {
        self.rows.get(id).map(|row| &row.target)
    }

    /// One target, to move or to kill.
    pub fn get_mut(&mut self, id: TargetId) -> Option<&mut Target> {
        self.version += 1;
        self.rows.get_mut(id).map(|row| &mut row.target)
    }

    /// The members of a group, to change. Groups are numbered from 0.
    pub fn group_mut(&mut self, group: usize) -> &mut Vec<TargetId> {
        if self.groups.len() <= group {
            self.groups.resize_with(group + 1, Team::default);
        }
        self.groups[group].members_mut()
    }

    /// The enemy whose row this is.
    pub fn enemy_of(&self, id: TargetId) -> Option<EnemyId> {
        self.rows.get(id)?.enemy
    }

    pub(crate) fn add_enemy(&mut self, enemy: EnemyId) -> TargetId {
        let target = Target { alive: false, ..Target::at(DVec3::ZERO) };
        self.rows.insert(Row { target, enemy: Some(enemy) })
    }

    /// Brings an enemy's row up to date. The indexes allow for one step's movement.
    pub(crate) fn follow_enemy(&mut self, id: TargetId, target: Target) {
        if let Some(row) = self.rows.get_mut(id) {
            row.target = target;
        }
    }

    pub(crate) fn begin_step(&mut self) {
        self.version += 1;
    }

    pub(crate) fn living(&self, id: TargetId) -> Option<&Target> {
        self.get(id).filter(|target| target.alive)
    }

    pub(crate) fn living_non_enemies(&self) -> impl Iterator<Item = (TargetId, &Target)> {
        let rows = self.rows.iter().filter(|(_, row)| row.enemy.is_none() && row.target.alive);
        rows.map(|(id, row)| (id, &row.target))
    }

    pub(crate) fn count(&self, foes: Foes) -> usize {
        self.groups.get(foes.group).map_or(0, Team::len)
    }

    /// The nearest living foe, and the square of its distance.
    pub(crate) fn nearest(&mut self, foes: Foes, to: DVec3) -> Option<(TargetId, f64)> {
        let Self { rows, groups, version } = self;
        let living = |id| rows.get(id).map(|row| &row.target).filter(|target| target.alive);
        let team = groups.get_mut(foes.group);
        let member = team.and_then(|team| team.nearest(*version, living, to, foes.itself));
        let ids = foes.assigned.filter(|&id| id != foes.itself).into_iter().chain(member);
        ids.filter_map(|id| Some((id, living(id)?.position.distance_squared(to))))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Fills `found` with every living foe that reaches within `range` of `centre` along the
    /// ground, and some that do not. One that is both assigned and a member comes twice.
    pub(crate) fn around(
        &mut self,
        foes: Foes,
        centre: DVec3,
        range: f64,
        found: &mut Vec<TargetId>,
    ) {
        let Self { rows, groups, version } = self;
        let living = |id| rows.get(id).map(|row| &row.target).filter(|target| target.alive);
        found.clear();
        found.extend(foes.assigned);
        if let Some(team) = groups.get_mut(foes.group) {
            team.around(*version, living, centre, range, found);
        }
        found.retain(|&id| id != foes.itself && living(id).is_some());
    }
}
