//! The one table of combatants: the game's targets and the fight's own enemies.

mod saving;

use std::cmp::Ordering;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use slotmap::SlotMap;

pub use saving::{SavedTarget, Track};

use super::EnemyId;
use super::team::{Nearest, Team};
use crate::attack::TargetId;

/// How many factions a fight can tell apart.
pub const MOST_FACTIONS: usize = 32;
/// The height of a target that gives none.
const USUAL_HEIGHT: f32 = 1.8;
/// Seconds over which a target's velocity is averaged, since a game need not move it on every step.
const VELOCITY_SECONDS: f64 = 0.1;
/// Metres a second. What moves faster has been put somewhere else.
const FASTEST: f64 = 100.0;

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
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Foes {
    pub group: usize,
    pub assigned: Option<TargetId>,
    pub itself: TargetId,
    /// One bit for each faction.
    pub factions: u32,
}

/// A living target's body.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub position: DVec3,
    pub feet: DVec3,
    pub radius: f64,
    pub height: f64,
    pub velocity: DVec3,
}

#[derive(Debug, Clone)]
struct Row {
    target: Target,
    enemy: Option<EnemyId>,
    faction: Option<u8>,
    height: f32,
    foot_depth: f32,
    /// Where it was as the last step began.
    was_at: DVec3,
    velocity: Vec3,
    followed_at: u32,
}

impl Row {
    fn new(target: Target, enemy: Option<EnemyId>) -> Self {
        let (was_at, velocity) = (target.position, Vec3::ZERO);
        Self {
            target,
            enemy,
            faction: None,
            height: USUAL_HEIGHT,
            foot_depth: 0.0,
            was_at,
            velocity,
            followed_at: 0,
        }
    }

    fn follow_velocity(&mut self, seconds: f64) {
        let velocity = (self.target.position
            - std::mem::replace(&mut self.was_at, self.target.position))
            / seconds;
        let velocity = if velocity.length_squared() < FASTEST * FASTEST {
            velocity.as_vec3()
        } else {
            Vec3::ZERO
        };
        self.velocity = self.velocity.lerp(velocity, (seconds / VELOCITY_SECONDS).min(1.0) as f32);
    }
}

/// Every combatant of a fight, and the groups that they are in. Each enemy has a row of its own,
/// which the fight keeps up to date.
#[derive(Debug, Clone, Default)]
pub struct Targets {
    rows: SlotMap<TargetId, Row>,
    groups: Vec<Team>,
    factions: Vec<Team>,
    /// A faction's list names some who have left it.
    has_former_members: bool,
    /// One bit for each faction that any enemy has been hostile to. Only those are ever aimed at.
    hunted: u32,
    /// The rows that are not enemies', and until the next step some that were.
    others: Vec<TargetId>,
    /// Changes whenever the teams' indexes may be out of date.
    version: u64,
}

impl Targets {
    /// Adds a target that is in no group.
    pub fn add(&mut self, target: Target) -> TargetId {
        let id = self.rows.insert(Row::new(target, None));
        self.others.push(id);
        id
    }

    /// Takes a target out of the fight.
    pub fn remove(&mut self, id: TargetId) {
        self.has_former_members |= self.rows.remove(id).is_some_and(|row| row.faction.is_some());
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

    /// Gives a target's height, and how far its feet are below its position. They are 1.8 and 0
    /// until then.
    pub fn set_build(&mut self, id: TargetId, height: f64, foot_depth: f64) {
        if let Some(row) =
            self.rows.get_mut(id).filter(|_| height.is_finite() && foot_depth.is_finite())
        {
            (row.height, row.foot_depth) = (height.max(0.0) as f32, foot_depth as f32);
        }
    }

    /// The enemy whose row this is.
    pub fn enemy_of(&self, id: TargetId) -> Option<EnemyId> {
        self.rows.get(id)?.enemy
    }

    pub(crate) fn add_enemy(&mut self, enemy: EnemyId) -> TargetId {
        let target = Target { alive: false, ..Target::at(DVec3::ZERO) };
        self.rows.insert(Row::new(target, Some(enemy)))
    }

    /// A row that is in no list, for a puppet to aim at.
    pub(crate) fn add_stand_in(&mut self) -> TargetId {
        self.rows.insert(Row::new(Target::at(DVec3::ZERO), None))
    }

    /// Puts such a row's feet where a host sees its target, and gives it the build of `like`.
    pub(crate) fn place_stand_in(
        &mut self,
        id: TargetId,
        feet: Option<DVec3>,
        like: Option<TargetId>,
    ) {
        let like = like.and_then(|like| self.rows.get(like)).cloned();
        if let Some(row) = self.rows.get_mut(id) {
            *row = like.map_or(row.clone(), |like| Row { enemy: None, faction: None, ..like });
            row.target.alive = feet.is_some();
            row.target.position = feet.unwrap_or_default() + DVec3::Y * f64::from(row.foot_depth);
        }
    }

    /// Makes a row that of `enemy`, or with `None` a dead target's. False if there is no such row.
    pub(crate) fn hand_over(&mut self, id: TargetId, enemy: Option<EnemyId>) -> bool {
        let Some(row) = self.rows.get_mut(id) else { return false };
        (row.enemy, row.target.alive) = (enemy, false);
        self.has_former_members |= row.faction.take().is_some();
        self.others.extend(enemy.is_none().then_some(id));
        true
    }

    pub(crate) fn hunt(&mut self, factions: u32) {
        self.hunted |= factions;
    }

    /// Brings an enemy's row up to date. The indexes allow for one step's movement.
    pub(crate) fn follow_enemy(&mut self, id: TargetId, target: Target) {
        if let Some(row) = self.rows.get_mut(id) {
            row.target = target;
        }
    }

    pub(crate) fn set_faction(&mut self, id: TargetId, faction: Option<u8>) {
        let Some(row) = self.rows.get_mut(id).filter(|row| row.faction != faction) else { return };
        if let Some(former) = std::mem::replace(&mut row.faction, faction) {
            self.factions[usize::from(former)].members_mut().retain(|&member| member != id);
        }
        if let Some(faction) = faction.map(usize::from) {
            self.factions.resize_with(self.factions.len().max(faction + 1), Team::default);
            self.factions[faction].push(id);
        }
    }

    pub(crate) fn faction(&self, id: TargetId) -> Option<u8> {
        self.rows.get(id)?.faction
    }

    /// Puts the enemies of each team that has changed in `order`, after the game's own targets. So
    /// it makes no difference when each of them joined.
    pub(crate) fn sort_teams(&mut self, order: impl Fn(EnemyId, EnemyId) -> Ordering, all: bool) {
        let Self { rows, groups, factions, .. } = self;
        let enemy = |id| rows.get(id).and_then(|row| row.enemy);
        for team in groups.iter_mut().chain(factions.iter_mut()).filter(|_| all) {
            team.members_mut();
        }
        for team in groups.iter_mut().chain(hostile(factions.iter_mut(), self.hunted)) {
            team.sort_if_changed(|a, b| match (enemy(a), enemy(b)) {
                (Some(a), Some(b)) => order(a, b),
                (a, b) => a.is_some().cmp(&b.is_some()),
            });
        }
    }

    /// What is asked between two steps is answered by where everyone is by then, as after a load.
    pub(crate) fn end_step(&mut self) {
        self.version += 1;
    }

    pub(crate) fn begin_step(&mut self, seconds: f64) {
        let Self { rows, others, groups, factions, .. } = self;
        self.version += 1;
        others.retain(|&id| rows.get(id).is_some_and(|row| row.enemy.is_none()));
        if std::mem::take(&mut self.has_former_members) {
            for (team, number) in factions.iter_mut().zip(0..) {
                let is_member = |row: &Row| row.faction == Some(number);
                team.members_mut().retain(|&id| rows.get(id).is_some_and(is_member));
            }
        }
        let members =
            groups.iter().chain(hostile(factions.iter(), self.hunted)).flat_map(Team::members);
        for &id in others.iter().chain(members).filter(|_| seconds > 0.0) {
            // One that is in several lists is followed once.
            if let Some(row) = rows.get_mut(id).filter(|row| row.followed_at != self.version as u32)
            {
                row.followed_at = self.version as u32;
                row.follow_velocity(seconds);
            }
        }
    }

    pub(crate) fn figure(&self, id: TargetId) -> Option<Figure> {
        let row = self.rows.get(id).filter(|row| row.target.alive)?;
        let Target { position, radius, .. } = row.target;
        let feet = position - DVec3::Y * f64::from(row.foot_depth);
        Some(Figure {
            position,
            feet,
            radius,
            height: row.height.into(),
            velocity: row.velocity.as_dvec3(),
        })
    }

    pub(crate) fn living(&self, id: TargetId) -> Option<&Target> {
        self.get(id).filter(|target| target.alive)
    }

    pub(crate) fn living_ones(&self) -> impl Iterator<Item = (TargetId, &Target)> {
        self.rows.iter().map(|(id, row)| (id, &row.target)).filter(|(_, target)| target.alive)
    }

    pub(crate) fn living_non_enemies(&self) -> impl Iterator<Item = (TargetId, &Target)> {
        self.others.iter().filter_map(|&id| Some((id, self.living(id)?)))
    }

    pub(crate) fn count(&self, foes: Foes) -> usize {
        let factions = hostile(self.factions.iter(), foes.factions);
        self.groups.get(foes.group).into_iter().chain(factions).map(Team::len).sum()
    }

    /// The nearest living foe, and the square of its distance.
    pub(crate) fn nearest(&mut self, foes: Foes, to: DVec3) -> Option<(TargetId, f64)> {
        let Self { rows, groups, factions, version, .. } = self;
        let living = |id| rows.get(id).map(|row| &row.target).filter(|target| target.alive);
        let mut nearest = Nearest { to, except: foes.itself, found: None };
        if let Some(id) = foes.assigned {
            nearest.compare(id, living(id));
        }
        if let Some(group) = groups.get_mut(foes.group) {
            group.search(*version, living, &mut nearest);
        }
        for faction in hostile(factions.iter_mut(), foes.factions) {
            faction.search(*version, living, &mut nearest);
        }
        nearest.found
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
        let Self { rows, groups, factions, version, .. } = self;
        let living = |id| rows.get(id).map(|row| &row.target).filter(|target| target.alive);
        found.clear();
        found.extend(foes.assigned);
        for team in groups
            .get_mut(foes.group)
            .into_iter()
            .chain(hostile(factions.iter_mut(), foes.factions))
        {
            team.around(*version, living, centre, range, found);
        }
        found.retain(|&id| id != foes.itself && living(id).is_some());
    }
}

/// Those of the `factions` whose `bits` are set.
fn hostile<T>(factions: impl Iterator<Item = T>, bits: u32) -> impl Iterator<Item = T> {
    factions
        .zip(0..MOST_FACTIONS)
        .filter(move |(_, place)| bits >> place & 1 == 1)
        .map(|(team, _)| team)
}
