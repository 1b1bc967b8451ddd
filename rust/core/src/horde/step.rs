//! One step: clear away the dead, sort the living, and let each decide and walk.

use glam::Vec2;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::attacks::Turns;
use super::flow::{Flow, Way};
use super::grid::{Grid, Press, Runs};
use super::member::{Activity, Member, SLOT_BITS, Slots, any_direction, noise};
use super::{
    Breed, Contact, FARTHEST, Horde, Level, MOST_MEMBERS, MOST_TARGETS, Settings, Shot, Target,
    is_in_bounds, on_floor,
};
use crate::table::Loaf;

/// Steps between the times that rows are put in the grid's order, so that neighbours stay near in memory.
const REORDER_EVERY: u32 = 32;
/// Members whose spots are looked up together, so that their waits for memory overlap.
const BATCH: usize = 64;
/// The overlap with one ahead at which a member stops. So a crowd queues, and no pressure builds up.
const BLOCKING: f32 = 0.3;
/// Steps for which a member gives way or pushes on.
const GIVING_WAY: u32 = 64;
/// The sums of overlaps at which a member begins to scatter, and ends.
const PILE: [f32; 2] = [6.0, 2.0];
/// The most of a push that one step makes good, in body widths. With more, a crowd would shake.
const STIFFEST: f32 = 0.1;
/// Metres a second at which even the slowest make room.
const LEAST_SHOVE: f32 = 3.0;
/// The shares of its pace at which a member is seen to set off, and to stop.
const SEEN_TO_WALK: [f32; 2] = [0.3, 0.1];
/// Seconds at which a clock is put back, before it gets too coarse to count ticks.
const LONGEST_CLOCK: f32 = 4096.0;

/// All that one member's step reads and adds to.
pub struct Step<'a> {
    pub seconds: f32,
    pub number: u32,
    pub settings: Settings,
    pub breed: &'a Breed,
    pub level: &'a Level,
    pub targets: &'a [Target],
    pub slots: &'a Slots,
    pub contacts: &'a mut Vec<Contact>,
    pub shots: &'a mut Vec<Shot>,
    pub turns: Turns,
    flow: &'a Flow,
    grid: &'a Grid,
    seed: u64,
    /// The cosine and sine of the most that one turns.
    turn: Vec2,
    /// Metres: for a push of 1, and the most for any.
    stiffness: f32,
    longest_shove: f32,
    notice_range: f32,
    wait_range: f32,
    is_rooted: bool,
}

/// A member's target, as it lies from there.
pub struct Bearing {
    pub target: u8,
    pub toward: Vec2,
    pub distance: f32,
    /// The distance at which the two touch.
    pub touching: f32,
    /// The way to walk, if that is not straight.
    pub detour: Option<Vec2>,
}

impl Bearing {
    /// Takes from the move `by` what would end inside the target, up to `most` metres.
    #[inline]
    fn keep_out(&self, by: Vec2, most: f32) -> Vec2 {
        let inside = self.touching - self.distance + by.dot(self.toward);
        if inside > 0.0 { by - self.toward * inside.min(most.max(0.0)) } else { by }
    }
}

/// What the level, the paths and the grid hold for the place where a member is.
#[derive(Clone, Copy, Default)]
struct Spot {
    cell: usize,
    is_by_wall: bool,
    way: Way,
    neighbours: Runs,
}

impl Horde {
    /// Lets `seconds` pass, of which a tenth is the most that looks right. It fights the first
    /// [`MOST_TARGETS`] of `targets`, which should keep their order from step to step.
    pub fn step(&mut self, seconds: f32, targets: &[Target], settings: Settings) {
        let seconds = if seconds > 0.0 { seconds.min(1.0) } else { 0.0 };
        let is_sound = |it: &&Target| is_in_bounds(it.position) && it.radius.abs() <= FARTHEST;
        let targets = &targets[..targets.iter().take(MOST_TARGETS).take_while(is_sound).count()];
        self.settings = settings;
        self.contacts.clear();
        self.deaths.clear();
        self.trails.clear();
        if self.members.len() > self.living {
            self.clear_away_dead(seconds);
        }
        if self.is_empty() || seconds == 0.0 {
            return;
        }
        self.flow.update(&self.level, targets);
        self.grid.sort(&self.members, self.living, 2.0 * self.breed.radius);
        if self.steps.is_multiple_of(REORDER_EVERY) {
            self.reorder();
        }
        (self.steps, self.sorted_rows) = (self.steps.wrapping_add(1), self.members.len());
        if settings.keeps_trails {
            self.trails.extend(self.members.iter().map(|it| it.position));
        }

        let breed = &*self.breed;
        let shove = breed.paces.run.max(LEAST_SHOVE) * seconds;
        let (sin, cos) = libm::sincosf((breed.turn_speed * seconds).min(std::f32::consts::PI));
        let mut step = Step {
            seconds,
            number: self.steps,
            settings,
            breed,
            level: &self.level,
            targets,
            slots: &self.slots,
            contacts: &mut self.contacts,
            shots: &mut self.shots,
            turns: Turns::default(),
            flow: &self.flow,
            grid: &self.grid,
            seed: self.seed,
            turn: Vec2::new(cos, sin),
            stiffness: shove.min(STIFFEST * 2.0 * breed.radius),
            longest_shove: shove,
            notice_range: (breed.kit.stats().detection_range * settings.difficulty.detection())
                as f32,
            wait_range: breed.kit.entry().fsm.wait_range as f32,
            is_rooted: breed.kit.is_rooted(),
        };
        self.drift = step.advance_all(&mut self.members) + 0.01;
        step.grant_turns(&mut self.members);
        step.fly_shots();
    }

    fn clear_away_dead(&mut self, seconds: f32) {
        let lasts = self.breed.death_clip.map_or(0.0, |clip| clip.length as f32);
        let mut row = 0;
        while row < self.members.len() {
            let lacks_room = self.members.len() > MOST_MEMBERS;
            let member = &mut self.members[row];
            if member.activity == Activity::Killed {
                let place = on_floor(&self.level, member.position);
                self.deaths.push((self.slots.id(member.slot), place));
                self.slots.release(member.slot);
                member.activity = Activity::Dying;
            }
            if member.activity == Activity::Dying && (member.clock + seconds >= lasts || lacks_room)
            {
                self.members.swap_remove(row);
                self.members.get(row).into_iter().for_each(|moved| self.slots.follow(moved, row));
                self.sorted_rows = 0;
            } else {
                row += 1;
            }
        }
    }

    /// Moves the rows round each cycle of the grid's order, which needs no second list.
    fn reorder(&mut self) {
        let (members, order) = (&mut self.members, &mut self.grid.rows);
        order.extend((0..members.len() as u32).filter(|&row| !members[row as usize].is_alive()));
        for start in 0..order.len() {
            let (first, mut row) = (members[start], start);
            while order[row] as usize != row {
                let from = std::mem::replace(&mut order[row], row as u32) as usize;
                members[row] = if from == start { first } else { members[from] };
                self.slots.follow(&members[row], row);
                row = from;
            }
        }
    }
}

impl Step<'_> {
    /// The generator for one member's choices in this step.
    pub fn luck(&self, slot: u32) -> Pcg32 {
        Pcg32::seed_from_u64(self.seed ^ (u64::from(self.number) << 32 | u64::from(slot)))
    }

    /// A number that stands for one member in this step.
    pub fn key(&self, slot: u32) -> u32 {
        slot ^ self.number << SLOT_BITS
    }

    #[inline]
    pub fn turn(&self, member: &mut Member, goal: Vec2) {
        let facing = member.facing;
        let turned =
            facing * self.turn.x + facing.perp() * self.turn.y.copysign(facing.perp_dot(goal));
        // One step of Newton's method keeps its length at 1.
        let turned = turned * (1.5 - 0.5 * turned.length_squared());
        member.facing = if facing.dot(goal) >= self.turn.x { goal } else { turned };
    }

    #[inline]
    pub fn bearing_of(&self, member: &Member, target: u8, detour: Option<Vec2>) -> Option<Bearing> {
        let it = self.targets.get(usize::from(target))?;
        let offset = it.position - member.position;
        let distance = offset.length();
        let toward = if distance > 1e-3 { offset * distance.recip() } else { member.facing };
        Some(Bearing { target, toward, distance, touching: it.radius + self.breed.radius, detour })
    }

    /// Returns the farthest that any has gone.
    fn advance_all(&mut self, members: &mut [Member]) -> f32 {
        let (mut spots, mut longest) = ([Spot::default(); BATCH], 0.0);
        for (first, batch) in (0..).step_by(BATCH).zip(members.chunks_mut(BATCH)) {
            for (member, spot) in batch.iter().zip(&mut spots) {
                *spot = self.spot_at(member.position);
            }
            for ((row, member), spot) in (first..).zip(batch).zip(&spots) {
                let from = member.position;
                self.advance(member, row, spot);
                let squared = from.distance_squared(member.position);
                longest = if squared > longest { squared } else { longest };
            }
        }
        longest.sqrt()
    }

    #[inline]
    fn spot_at(&self, position: Vec2) -> Spot {
        let (cell, is_inside) = self.level.locate(position);
        let has_way = is_inside && !self.targets.is_empty();
        Spot {
            cell,
            is_by_wall: self.level.cells[cell] != 0,
            way: if has_way { self.flow.way(cell) } else { Way::default() },
            neighbours: self.grid.runs(position),
        }
    }

    #[inline]
    fn advance(&mut self, member: &mut Member, row: usize, spot: &Spot) {
        member.clock += self.seconds;
        member.wait -= self.seconds;
        if member.clock > LONGEST_CLOCK {
            member.clock -= LONGEST_CLOCK / 2.0;
        }
        let from = member.position;
        let by = match member.activity {
            Activity::Idle | Activity::Standing | Activity::Walking | Activity::Running => {
                self.chase(member, row, spot)
            }
            _ => self.carry_on(member, spot),
        };
        let by = if self.is_rooted { Vec2::ZERO } else { by };
        let to = self.level.walk(spot.cell, from, by, self.breed.radius);
        member.position = if is_in_bounds(to) { to } else { from };
    }

    #[inline]
    fn bearing(&self, member: &Member, way: Way) -> Option<Bearing> {
        let (target, detour) = match way.target() {
            Some(target) => (target, way.detour()),
            None => {
                let gaps =
                    self.targets.iter().map(|it| it.position.distance_squared(member.position));
                ((0..).zip(gaps).min_by(|a, b| a.1.total_cmp(&b.1))?.0, None)
            }
        };
        self.bearing_of(member, target, detour)
    }

    /// Returns the way that it tries to go.
    #[inline]
    fn chase(&mut self, member: &mut Member, row: usize, spot: &Spot) -> Vec2 {
        let bearing = self.bearing(member, spot.way);
        let is_roused = member.activity != Activity::Idle;
        let Some(bearing) = bearing.filter(|it| is_roused || it.distance <= self.notice_range)
        else {
            (member.activity, member.wait) = (Activity::Idle, member.wait.max(0.0));
            return self.make_room(
                member,
                &self.grid.press(&spot.neighbours, member.position, Vec2::ZERO),
            );
        };
        let (heading, speed, gait) = self.pace(member, &bearing);
        let press = self.grid.press(&spot.neighbours, member.position, heading);
        let mut drive = (1.0 - press.ahead * (1.0 / BLOCKING)).max(0.0);
        if spot.is_by_wall && press.ahead > 0.0 {
            drive = self.drive_in_a_gap(member.slot, drive);
        }
        let least = SEEN_TO_WALK[usize::from(member.activity > Activity::Standing)];
        member.activity = if speed > 0.0 && drive > least { gait } else { Activity::Standing };
        self.turn(member, if speed > 0.0 { heading } else { bearing.toward });

        let by = heading * (speed * drive * self.seconds) + self.make_room(member, &press);
        let by = bearing.keep_out(by, 2.0 * self.longest_shove);
        if bearing.distance > self.breed.longest_band.max(1.1 * bearing.touching) {
            member.wait = member.wait.max(0.0);
        } else if member.wait <= 0.0 && member.activity != Activity::Scattering {
            self.ask_to_attack(member, row, &bearing);
        }
        by
    }

    /// Two who press into a gap together would wedge each other, and two in a corner would each wait
    /// for the other. So each now and then holds back, or pushes on.
    fn drive_in_a_gap(&self, slot: u32, usual: f32) -> f32 {
        match noise(slot ^ (self.number / GIVING_WAY) << SLOT_BITS).x {
            0.7.. => 0.0,
            ..-0.8 => 1.0,
            _ => usual,
        }
    }

    /// The way that it wants to go, how fast, and how that looks.
    #[inline]
    fn pace(&self, member: &Member, bearing: &Bearing) -> (Vec2, f32, Activity) {
        let (paces, distance) = (&self.breed.paces, bearing.distance);
        if member.clock < member.amount {
            match self.breed.kit.preset().loaf {
                Loaf::Stand => return (bearing.toward, 0.0, Activity::Standing),
                Loaf::Curve => {
                    let aside =
                        bearing.toward.perp() * if member.slot & 1 == 0 { 0.8 } else { -0.8 };
                    return (aside - 0.6 * bearing.toward, paces.walk, Activity::Walking);
                }
                Loaf::KeepMoving | Loaf::Skip => {}
            }
        }
        let (speed, gait) = match distance <= paces.runs_within {
            true => (paces.run, Activity::Running),
            false => (paces.walk, Activity::Walking),
        };
        let nearest = match member.wait > 0.0 {
            true => paces.stops_within.max(self.wait_range),
            false => paces.stops_within.min(self.breed.longest_band),
        };
        match bearing.detour {
            Some(heading) => (heading, speed, gait),
            None if distance < paces.retreats_within && member.wait > 0.0 => {
                (-bearing.toward, paces.retreat, Activity::Walking)
            }
            None if distance <= nearest.max(1.05 * bearing.touching) => (bearing.toward, 0.0, gait),
            None => (bearing.toward, speed, gait),
        }
    }

    /// The way that its neighbours shove it. In a pile it begins to scatter.
    #[inline(always)]
    fn make_room(&self, member: &mut Member, press: &Press) -> Vec2 {
        if press.crowding > PILE[0] && member.activity <= Activity::Running && !self.is_rooted {
            member.begin(Activity::Scattering, f32::from(member.activity != Activity::Idle));
            member.facing = any_direction(self.key(member.slot));
        }
        // Two on the very same spot have no way to push each other.
        let nudge = noise(self.key(member.slot)) * (0.02 * press.crowding.clamp(0.0, 1.0));
        let shove = (press.push + nudge) * self.stiffness;
        let squared = shove.length_squared();
        match squared > self.longest_shove * self.longest_shove {
            true => shove * (self.longest_shove / squared.sqrt()),
            false => shove,
        }
    }

    /// For all but the idle and the chasing. Returns the way that it tries to go.
    #[inline(never)]
    fn carry_on(&mut self, member: &mut Member, spot: &Spot) -> Vec2 {
        if !member.is_alive() {
            return self.knockback(member);
        }
        let press = self.grid.press(&spot.neighbours, member.position, Vec2::ZERO);
        match member.activity {
            Activity::Scattering => self.scatter(member, spot.cell, &press),
            Activity::Hurt => {
                let by = self.knockback(member) + self.make_room(member, &press);
                if member.clock >= self.breed.hurt_seconds {
                    member.begin(Activity::Standing, 0.0);
                }
                by
            }
            _ => {
                // The crowd behind must not shove an attacker into its target.
                let shove = self.make_room(member, &press);
                let bearing = self.bearing_of(member, member.target, None);
                let shove = bearing.map_or(shove, |it| it.keep_out(shove, shove.dot(it.toward)));
                self.attack(member, spot.cell) + shove
            }
        }
    }

    /// The speed dies away evenly over the stagger.
    fn knockback(&self, member: &Member) -> Vec2 {
        let lasts = self.breed.hurt_seconds.clamp(1e-6, LONGEST_CLOCK);
        let [before, after] = [member.clock - self.seconds, member.clock]
            .map(|it| (1.0 - it / lasts).clamp(0.0, 1.0));
        member.facing * (member.amount * lasts / 2.0 * (after * after - before * before))
    }

    /// Each keeps a heading and a speed of its own, so a pile grows as an even disc.
    fn scatter(&self, member: &mut Member, cell: usize, press: &Press) -> Vec2 {
        if press.crowding < PILE[1] {
            member
                .begin(if member.amount > 0.0 { Activity::Standing } else { Activity::Idle }, 0.0);
            return Vec2::ZERO;
        }
        let by = member.facing * (2.0 * self.longest_shove * noise(member.slot).y.abs().sqrt());
        let went = self.level.walk(cell, member.position, by, self.breed.radius) - member.position;
        // It bounces off walls, where it would only make a new pile.
        let is_stopped = (went * by).cmplt(0.5 * by * by);
        member.facing = Vec2::select(is_stopped, -member.facing, member.facing);
        by
    }
}
