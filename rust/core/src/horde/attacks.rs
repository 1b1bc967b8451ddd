//! A member's attack: taking a turn, the four phases, and whom they touch.

use glam::{DVec3, Vec2, Vec3};
use rand::RngExt;

use super::member::{Activity, Member};
use super::step::{Bearing, Step};
use super::{MOST_TARGETS, MemberId, Target};
use crate::attack::select;
use crate::kit::Plan;
use crate::plane::level;
use crate::table::{Kind, Loaf};

/// Metres above or below its own feet within which an aimed blow finds a target's.
const AIMED_HEIGHT: f32 = 1.5;
/// Steps between the looks that a member takes for a clear line, where the paths say it has none.
const LOOK_EVERY: u32 = 8;
/// Sums of ticks drift by less than this, and must not cost a whole tick at a boundary.
const ROUNDING: f32 = 1e-5;

/// An attack has touched a target. Ask the target, and give its answer to
/// [`Horde::answer`](super::Horde::answer).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Whose blow it is. `None` for a shot.
    pub member: Option<MemberId>,
    /// The target's place among those that the step was given.
    pub target: usize,
    /// For [`Breed::plan`](super::Breed::plan).
    pub attack: u8,
    /// Where the target stands.
    pub position: Vec3,
    /// The way that the target is knocked.
    pub direction: Vec2,
    /// Whether the chance of the attack's status has come up.
    pub has_status: bool,
}

/// For each target, how many attack it, and who has waited longest to.
#[derive(Default)]
pub struct Turns {
    attackers: [u32; MOST_TARGETS],
    next: [Option<(f32, usize)>; MOST_TARGETS],
}

impl Step<'_> {
    /// For a member that is ready, and not too far off for every band.
    pub fn ask_to_attack(&mut self, member: &mut Member, row: usize, bearing: &Bearing) {
        let (place, distance) = (usize::from(bearing.target), f64::from(bearing.distance));
        let is_limited = self.settings.max_attackers > 0;
        if is_limited && self.turns.next[place].is_some_and(|(wait, _)| wait <= member.wait) {
            return;
        }
        let mut bands = self.breed.attacks.iter().map(|it| it.plan.attack().band());
        let is_in_range = bands.clone().any(|band| band.contains(distance))
            || bands.all(|band| distance < band.min)
            || bearing.distance <= 1.1 * bearing.touching;
        let looks = bearing.detour.is_none()
            || self.number.wrapping_add(member.slot).is_multiple_of(LOOK_EVERY);
        let target = &self.targets[place];
        if !(is_in_range
            && looks
            && self.level.is_clear(member.position, target.position, target.radius))
        {
            return;
        }
        member.target = bearing.target;
        if is_limited {
            self.turns.next[place] = Some((member.wait, row));
        } else {
            self.start_attack(member, distance);
        }
    }

    pub fn grant_turns(&mut self, members: &mut [Member]) {
        for (place, target) in self.targets.iter().enumerate() {
            if let Some((_, row)) = self.turns.next[place]
                && self.turns.attackers[place] < self.settings.max_attackers
            {
                let member = &mut members[row];
                self.start_attack(member, member.position.distance(target.position).into());
            }
        }
    }

    /// Plays on, through every phase that ends in this step. Returns the way that it dashes.
    pub fn attack(&mut self, member: &mut Member, cell: usize) -> Vec2 {
        let breed = self.breed;
        let strike = &breed.attacks[usize::from(member.attack)];
        let (plan, fsm) = (&*strike.plan, &breed.kit.entry().fsm);
        let bearing = self.bearing_of(member, member.target, None);
        let mut dash = Vec2::ZERO;
        if let Some(bearing) = bearing.as_ref().filter(|_| tracks(member, plan)) {
            self.turn(member, bearing.toward);
        }
        loop {
            let timeline = strike.timeline(self.settings.difficulty, member.amount);
            let (lasts, next) = match member.activity {
                Activity::Telegraph => (timeline.telegraph as f32, Activity::Windup),
                Activity::Windup => (timeline.windup as f32, Activity::Active),
                Activity::Active => (timeline.active as f32, Activity::Recovery),
                _ => (timeline.recovery as f32, Activity::Standing),
            };
            if member.activity == Activity::Active && plan.attack().kind != Kind::Projectile {
                let [before, after] = [member.clock - self.seconds, member.clock];
                let share =
                    if lasts > 0.0 { (after.min(lasts) - before.max(0.0)) / lasts } else { 1.0 };
                dash = member.facing * (member.amount * share.max(0.0));
                let end = self.level.walk(cell, member.position, dash, breed.radius);
                self.sweep(member, plan, (end - member.position).dot(member.facing).max(0.0));
            }
            if member.clock + ROUNDING < lasts {
                self.turns.attackers[usize::from(member.target)] += 1;
                return dash;
            }
            (member.activity, member.clock) = (next, (member.clock - lasts).max(0.0));
            match next {
                Activity::Windup => {
                    let cadence = self.settings.difficulty.cadence();
                    member.wait = (breed.kit.stats().attack_cooldown * cadence).min(1e6) as f32;
                    let Some(bearing) = &bearing else { continue };
                    member.amount = (plan.travel(bearing.distance.into()) as f32).min(1e3);
                    if fsm.turn_speed_deg.is_none() || fsm.snaps {
                        member.facing = bearing.toward;
                    }
                }
                Activity::Active if plan.attack().kind == Kind::Projectile => {
                    self.shoot(member, plan)
                }
                Activity::Standing => {
                    let share: f64 = self.luck(member.slot).random();
                    let loaf = fsm.loaf_duration_min
                        + share * (fsm.loaf_duration_max - fsm.loaf_duration_min);
                    let loafs = breed.kit.preset().loaf != Loaf::Skip;
                    member.amount = if loafs { loaf.clamp(0.0, 1e3) as f32 } else { 0.0 };
                    member.wait = member.wait.max(member.amount);
                    return dash;
                }
                _ => {}
            }
        }
    }

    /// Whether an attack from `position` can touch `target`, for all their heights.
    pub fn is_level_with(&self, plan: &Plan, position: Vec2, target: &Target) -> bool {
        let aimed = plan.minds_height().then_some(AIMED_HEIGHT);
        let most = plan.attack().hit_height.map(|it| it as f32).or(aimed);
        most.is_none_or(|most| (target.feet - self.level.height_at(position)).abs() <= most)
    }

    pub fn rolls_status(&self, plan: &Plan, key: u32) -> bool {
        plan.status().is_some_and(|it| self.luck(!key).random::<f64>() < it.chance)
    }

    fn start_attack(&self, member: &mut Member, distance: f64) {
        let bands = self.breed.attacks.iter().map(|it| it.plan.attack().band()).enumerate();
        if let Some(attack) = select(bands, distance, &mut self.luck(member.slot)) {
            (member.attack, member.touched) = (attack as u8, 0);
            member.begin(Activity::Telegraph, 0.0);
        }
    }

    /// Touches those whom its arc holds on its next `metres` ahead.
    fn sweep(&mut self, member: &mut Member, plan: &Plan, metres: f32) {
        let (arc, facing) = (plan.arc(), member.facing.as_dvec2());
        for (place, target) in self.targets.iter().enumerate() {
            let offset = target.position - member.position;
            let in_space: DVec3 = level(offset.as_dvec2());
            // One too wide for its reach still hits whom it touches.
            let radius = f64::from(target.radius)
                + (1.2 * f64::from(self.breed.radius) - arc.reach).max(0.0);
            if member.touched & 1 << place == 0
                && arc.first_contact(facing, in_space, radius, metres.into()).is_some()
                && self.is_level_with(plan, member.position, target)
                && self.level.is_clear(member.position, target.position, target.radius)
            {
                member.touched |= 1 << place;
                let away = offset.try_normalize().filter(|_| !plan.attack().shoves_ahead);
                self.contacts.push(Contact {
                    member: Some(self.slots.id(member.slot)),
                    target: place,
                    attack: member.attack,
                    position: target.at_feet(),
                    direction: away.unwrap_or(member.facing),
                    has_status: self.rolls_status(plan, member.slot),
                });
            }
        }
        if plan.attack().kind == Kind::Burst {
            member.touched = u8::MAX;
        }
    }
}

/// Whether it still turns to its target.
fn tracks(member: &Member, plan: &Plan) -> bool {
    let until = plan.attack().track_until_frac * plan.clip_seconds(1.0);
    member.activity == Activity::Telegraph
        || member.activity == Activity::Windup && f64::from(member.clock) <= until
}
