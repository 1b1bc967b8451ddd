//! Many enemies of one kind, as rows of one list. They fight by a table's entry, on a plane whose
//! `Vec2` holds X and Z.
//!
//! ```
//! # use enemy_attacks_core::horde::*;
//! # use glam::Vec2;
//! let mut horde = Horde::default();
//! let id = horde.spawn(Vec2::new(1.5, 0.0))?;
//! let player = Target { position: Vec2::ZERO, feet: 0.0, radius: 0.5 };
//! while horde.contacts().is_empty() {
//!     horde.step(1.0 / 60.0, &[player], Settings::default());
//! }
//! assert_eq!(horde.contacts()[0].member, Some(id));
//! # Ok::<(), Refused>(())
//! ```

mod attacks;
mod breed;
mod flow;
mod grid;
mod instances;
mod left_out;
mod level;
mod member;
mod rounding;
mod saving;
mod shots;
mod step;
mod survey;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use attacks::Contact;
pub use breed::Breed;
pub use instances::{FLOATS_2D, FLOATS_3D};
pub use level::Level;
pub use member::MemberId;
pub use saving::SavedHorde;
pub use shots::{SHOT_HEIGHT, Shot};
pub use survey::{Floor, MOST_CELLS_ACROSS, Solids, Survey};

use crate::Difficulty;
use crate::combat::Answer;
use crate::table::Kind;
use member::{Activity, Member, Slots};

/// The most members that one horde holds.
pub const MOST_MEMBERS: usize = 200_000;
/// The most targets that one horde fights.
pub const MOST_TARGETS: usize = 8;
/// Metres from the origin, along either axis. Farther out, a position is too coarse to walk by.
pub const FARTHEST: f32 = 30_000.0;
/// Rows that a question looks through one by one, before it has them sorted into the grid.
const FEW_ROWS: usize = 128;

/// One whom a horde chases and hits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Target {
    /// Where it stands.
    pub position: Vec2,
    /// The height of its feet.
    pub feet: f32,
    /// It adds to every reach, and members keep out of it.
    pub radius: f32,
}

impl Target {
    fn at_feet(&self) -> Vec3 {
        Vec3::new(self.position.x, self.feet, self.position.y)
    }
}

/// What a game may change from one step to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Settings {
    /// How far members see, and how soon they strike.
    pub difficulty: Difficulty,
    /// How many may attack one target at once. 0 is no limit.
    pub max_attackers: u32,
    /// Whether it keeps where each was before the step, to draw the frames between two steps.
    pub keeps_trails: bool,
}

/// Why a member is not spawned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// It has [`MOST_MEMBERS`].
    #[error("a horde holds at most {MOST_MEMBERS} members")]
    Full,
    /// The position is no number, or beyond [`FARTHEST`].
    #[error("a position must be finite, and within {FARTHEST} metres of the origin")]
    OutOfBounds,
}

/// The members, their shots and their paths.
#[derive(Debug, Clone, Default)]
pub struct Horde {
    breed: Arc<Breed>,
    level: Level,
    settings: Settings,
    members: Vec<Member>,
    slots: Slots,
    living: usize,
    shots: Vec<Shot>,
    flow: flow::Flow,
    seed: u64,
    steps: u32,

    grid: grid::Grid,
    /// The rows before this one are in the grid.
    sorted_rows: usize,
    /// The farthest that any has gone since it was sorted in.
    drift: f32,
    /// Where each row was before the last step, if that is kept.
    trails: Vec<Vec2>,
    contacts: Vec<Contact>,
    deaths: Vec<(MemberId, Vec3)>,
    /// For sorting sprites.
    bands: Vec<u32>,
}

impl Horde {
    /// What its members are.
    pub fn breed(&self) -> &Arc<Breed> {
        &self.breed
    }

    /// Members keep the damage that they have taken, but none dies of the change.
    pub fn set_breed(&mut self, breed: Arc<Breed>) {
        self.breed = breed;
        self.fit_to_breed();
    }

    /// Where its members can walk.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The next step finds new paths, and puts those who are now inside a wall outside it.
    pub fn set_level(&mut self, level: Level) {
        if self.level != level {
            self.level = level;
            self.flow.forget();
        }
    }

    /// What its random choices come of. It is 0 until it is set.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Seeds its random choices.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Adds a member.
    pub fn spawn(&mut self, position: Vec2) -> Result<MemberId, Refused> {
        if !is_in_bounds(position) {
            return Err(Refused::OutOfBounds);
        }
        // Those killed since the last step still hold their slots.
        if self.living >= MOST_MEMBERS || self.members.len() >= 2 * MOST_MEMBERS {
            return Err(Refused::Full);
        }
        let slot = self.slots.take(self.members.len());
        member::make_room(&mut self.members);
        self.members.push(Member {
            position,
            facing: member::any_direction(slot),
            damage: 0.0,
            clock: 0.0,
            wait: 0.0,
            amount: 0.0,
            slot,
            activity: Activity::Idle,
            attack: 0,
            target: 0,
            touched: 0,
        });
        self.living += 1;
        Ok(self.slots.id(slot))
    }

    /// Removes every member and shot, and tells of no death.
    pub fn clear(&mut self) {
        for member in self.members.drain(..).filter(|it| it.activity != Activity::Dying) {
            self.slots.release(member.slot);
        }
        (self.living, self.sorted_rows) = (0, 0);
        self.trails.clear();
        self.shots.clear();
        self.contacts.clear();
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.living
    }

    /// Whether it has no member, alive or dying, and no shot.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.shots.is_empty()
    }

    /// Whether the attack of a contact of the last step still stands: its member may have been hit
    /// or removed since.
    pub fn still_holds(&self, contact: &Contact) -> bool {
        let is_unhurt = |row: usize| self.members[row].activity != Activity::Hurt;
        !self.contacts.is_empty()
            && contact.member.is_none_or(|id| self.living_row(id).is_some_and(is_unhurt))
    }

    /// The living and where their feet are, in no lasting order.
    pub fn members(&self) -> impl Iterator<Item = (MemberId, Vec3)> {
        let living = self.members.iter().filter(|it| it.is_alive());
        living.map(|it| (self.slots.id(it.slot), on_floor(&self.level, it.position)))
    }

    /// Where a member's feet are. One that is killed is known until the next step.
    pub fn position(&self, id: MemberId) -> Option<Vec3> {
        Some(on_floor(&self.level, self.members[self.slots.row(id)?].position))
    }

    /// A member's health in whole points: 0 if it is dead or unknown.
    pub fn health(&self, id: MemberId) -> i64 {
        let left = |row: usize| (self.breed.health - self.members[row].damage.round()).max(1.0);
        self.living_row(id).map_or(0, |row| left(row) as i64)
    }

    /// The living member that is nearest to `point`. There is none for a point that is no number.
    pub fn nearest(&mut self, point: Vec2) -> Option<MemberId> {
        [2.0, 8.0, 32.0, f32::INFINITY].into_iter().find_map(|widths| {
            let mut best = (f32::INFINITY, u32::MAX);
            self.visit_within(point, widths * 2.0 * self.breed.radius, |member, _| {
                let own = (member.position.distance_squared(point), member.slot);
                best = if own < best { own } else { best };
            });
            (best.1 != u32::MAX).then(|| self.slots.id(best.1))
        })
    }

    /// Hurts a member. `knockback` is a velocity that dies away over the stagger. False if it is dead
    /// or unknown.
    pub fn hit(&mut self, id: MemberId, damage: f32, knockback: Vec2) -> bool {
        let Some(row) = self.living_row(id) else { return false };
        self.living -= usize::from(hurt(&mut self.members[row], &self.breed, damage, knockback));
        true
    }

    /// Hurts each member whose body touches the circle, knocks it away from the centre at the speed
    /// `knockback`, and returns how many those were.
    pub fn hit_circle(&mut self, centre: Vec2, radius: f32, damage: f32, knockback: f32) -> usize {
        let (mut hit, mut killed) = (0, 0);
        self.visit_within(centre, radius + self.breed.radius, |member, breed| {
            let away = (member.position - centre).normalize_or(-member.facing);
            killed += usize::from(hurt(member, breed, damage, away * knockback));
            hit += 1;
        });
        self.living -= killed;
        hit
    }

    /// The attacks that touched a target in the last step.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Takes the target's answer to a contact. A parry staggers, and a hit may end a charge.
    pub fn answer(&mut self, contact: &Contact, answer: Answer) {
        let Some(row) = contact.member.and_then(|id| self.living_row(id)) else { return };
        let (member, plan) = (&mut self.members[row], self.breed.plan(contact.attack));
        let stops =
            plan.is_some_and(|it| it.attack().kind == Kind::Charge && it.attack().stop_on_hit);
        match answer {
            Answer::Parried => member.begin(Activity::Hurt, 0.0),
            Answer::Hit if stops && member.activity == Activity::Active => {
                member.begin(Activity::Recovery, member.amount);
            }
            _ => {}
        }
    }

    /// What an answer to `contact` counts as, since some attacks cannot be blocked or parried.
    pub fn allows(&self, contact: &Contact, answer: Answer) -> Answer {
        match (answer, self.breed.plan(contact.attack).map(|plan| plan.attack())) {
            (Answer::Blocked, Some(attack)) if !attack.blockable => Answer::Hit,
            (Answer::Parried, Some(attack)) if !attack.parryable => Answer::Hit,
            _ => answer,
        }
    }

    /// Those whom the last step found killed, and where.
    pub fn deaths(&self) -> &[(MemberId, Vec3)] {
        &self.deaths
    }

    /// The shots in the air.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// How many are between the start of a telegraph and the end of an attack.
    pub fn attackers(&self) -> usize {
        self.members.iter().filter(|it| it.is_attacking()).count()
    }

    fn living_row(&self, id: MemberId) -> Option<usize> {
        self.slots.row(id).filter(|&row| self.members[row].is_alive())
    }

    fn visit_within(
        &mut self,
        centre: Vec2,
        reach: f32,
        mut visit: impl FnMut(&mut Member, &Breed),
    ) {
        if self.members.len() - self.sorted_rows > FEW_ROWS.max(self.sorted_rows / 32) {
            self.grid.sort(&self.members, self.living, 2.0 * self.breed.radius);
            (self.sorted_rows, self.drift) = (self.members.len(), 0.0);
        }
        let unsorted = self.sorted_rows..self.members.len();
        let mut try_row = |row: usize| {
            let member = &mut self.members[row];
            if member.is_alive() && member.position.distance_squared(centre) <= reach * reach {
                visit(member, &self.breed);
            }
        };
        if self.sorted_rows > 0 {
            self.grid.visit_near(centre, reach + self.drift, &mut try_row);
        }
        unsorted.for_each(try_row);
    }

    /// Ends what names an attack that the breed lacks.
    fn fit_to_breed(&mut self) {
        let is_known = |attack: u8| usize::from(attack) < self.breed.attacks.len();
        for member in self.members.iter_mut().filter(|it| it.is_attacking() && !is_known(it.attack))
        {
            member.begin(Activity::Standing, 0.0);
        }
        self.shots.retain(|shot| is_known(shot.attack));
        self.contacts.clear();
        self.trails.clear();
        self.sorted_rows = 0;
    }
}

/// True if that has killed it.
fn hurt(member: &mut Member, breed: &Breed, damage: f32, knockback: Vec2) -> bool {
    member.damage = (member.damage + damage.max(0.0)).min(breed.health);
    let is_killed = member.damage.round() >= breed.health;
    if is_killed || breed.kit.entry().fsm.flinches {
        // It faces the blow, so its facing also holds the way that it slides.
        let way = knockback.try_normalize();
        member.facing = way.map_or(member.facing, |way| -way);
        let speed = way.map_or(0.0, |_| knockback.length().min(breed::FASTEST));
        member.begin(if is_killed { Activity::Killed } else { Activity::Hurt }, speed);
    } else if member.activity == Activity::Idle {
        member.begin(Activity::Standing, 0.0);
    }
    is_killed
}

fn on_floor(level: &Level, point: Vec2) -> Vec3 {
    Vec3::new(point.x, level.height_at(point), point.y)
}

fn is_in_bounds(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(FARTHEST)).all()
}
