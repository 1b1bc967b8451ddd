//! How a guard's body stands, walks and falls.
//!
//! It stands on the floor under its centre, so its feet stay planted on a slope. Before it walks it
//! scouts along the ground to just past its toes, and then covers that stride without asking again.

mod fixed_floor;
mod flight;
mod jump;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::fixed_floor::FixedFloor;
use self::jump::Jump;
pub(super) use self::jump::JumpLimits;
use super::{Rect, Surface, Terrain};
use crate::stored::{Checked, NO_NODE, Named, Numbers, is_in_level, require};

/// The highest step, in tiles, that is walked up or down.
const STEP: f64 = 0.3;
/// A stride as a share of the step. It is short enough that no walkable slope rises by a step.
const STRIDE: f64 = 2.0 / 3.0;
/// A gap is no ledge if it is under this share of the body's width, and under two steps.
const BRIDGED: f64 = 0.7;
/// How many rays are spread over that width to find a gap's edges.
const GAP_RAYS: u32 = 8;
/// A level floor that lies this share of a step lower than expected may be the bottom of a crack.
const DIP: f64 = 0.1;
/// The share of its height that must fit under a ceiling.
const HEADROOM: f64 = 0.95;
/// Falling is no faster than this many seconds of gravity.
const LONGEST_FALL: f64 = 1.0;
/// Seconds of falling after which it is taken to have left the level.
const LOST_AFTER: f64 = 2.0;
/// Pixels below one that has never stood in which a floor is looked for.
const DEEPEST_FLOOR: f64 = 1e6;
/// Bounds the work of one call, whatever the speed or the size.
const MOST_STRIDES: u32 = 256;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Walker {
    /// The middle of the bottom of its box, not counting a hop.
    feet: DVec2,
    #[serde(skip)]
    size: DVec2,
    #[serde(skip)]
    step: f64,
    /// The owner of the floor that it stands on.
    floor: Option<u64>,
    /// Put somewhere by the game, perhaps sunk into the floor.
    just_placed: bool,
    /// Seconds since it last stood.
    airborne: f64,
    /// Where it last stood, or else was put, and which of the two.
    fell_from: f64,
    has_stood: bool,
    /// It has left the level, and falls no farther.
    is_lost: bool,
    /// How far a knockback has lifted it above `feet`, and how fast it is rising.
    hop: f64,
    hop_speed: f64,
    /// The signed distance that it knows to be free.
    scouted: f64,
    /// What it need not ask again of its floor. `None` unless that is fixed.
    fixed_floor: Option<FixedFloor>,
    jump: Option<Jump>,
}

impl Walker {
    pub fn new(bounds: Rect, tile: f64) -> Self {
        let size = bounds.size().max(DVec2::splat(tile / 16.0));
        Self {
            feet: bounds.feet(),
            size,
            step: (STEP * tile).clamp(size.y / 8.0, size.y / 2.0),
            floor: None,
            just_placed: true,
            airborne: 0.0,
            fell_from: bounds.feet().y,
            has_stood: false,
            is_lost: false,
            hop: 0.0,
            hop_speed: 0.0,
            scouted: 0.0,
            fixed_floor: None,
            jump: None,
        }
    }

    /// Takes another box. A jump goes on.
    pub fn refit(&mut self, bounds: Rect, tile: f64) {
        self.teleport(bounds.feet() - self.feet);
        *self = Self { jump: self.jump, ..Self::new(bounds, tile) };
    }

    /// A floor that cannot be named is still one.
    pub fn relink(&mut self, numbers: &mut dyn Numbers) {
        self.floor = self.floor.map(|it| numbers.number(Named::Node, it).unwrap_or(NO_NODE));
    }

    /// Takes all but its size from a save.
    pub fn load(&mut self, saved: Self) {
        *self = Self { size: self.size, step: self.step, ..saved };
    }

    pub fn check(&self) -> Checked {
        let is_inside = is_in_level(self.feet.extend(self.hop)) && self.hop_speed.abs() < 1e9;
        require(is_inside && self.airborne >= 0.0, "a guard stands outside any level")?;
        self.jump.iter().try_for_each(Jump::check)
    }

    pub fn bounds(&self) -> Rect {
        let feet = self.feet - DVec2::Y * self.hop;
        Rect::centred(feet - DVec2::Y * self.size.y / 2.0, self.size)
    }

    pub fn floor(&self) -> Option<u64> {
        self.floor
    }

    pub fn has_fallen_far(&self) -> bool {
        self.airborne > LOST_AFTER
    }

    /// Whether it has fallen `depth` pixels out of the level. One that was put in the air has not,
    /// if there is a floor below it.
    pub fn is_lost(&mut self, depth: f64, terrain: &mut dyn Terrain) -> bool {
        if !self.is_lost && depth > 0.0 && self.feet.y - self.fell_from >= depth {
            match (!self.has_stood).then(|| terrain.floor(self.feet, DEEPEST_FLOOR)).flatten() {
                Some(floor) => self.fell_from = floor.point.y,
                None => self.is_lost = true,
            }
        }
        self.is_lost
    }

    fn is_hopping(&self) -> bool {
        self.hop > 0.0 || self.hop_speed > 0.0
    }

    /// Is put `offset` away, and forgets what it knew of the ground.
    pub fn teleport(&mut self, offset: DVec2) {
        // A child of a moving platform is put a little way off on every tick.
        self.jump = self.jump.filter(|_| offset.length() < self.size.x).map(|it| it.moved(offset));
        self.fixed_floor = None;
        self.feet += offset;
        self.floor = None;
        self.just_placed = true;
        self.airborne = 0.0;
        (self.fell_from, self.has_stood, self.is_lost) = (self.feet.y, false, false);
        self.scouted = 0.0;
    }

    /// Moves with its platform, unless a wall holds it back.
    pub fn carry(&mut self, mut offset: DVec2, terrain: &mut dyn Terrain) {
        let centre = self.bounds().centre();
        let reach = offset.x + (self.size.x / 2.0).copysign(offset.x);
        // After a long sleep the platform may be anywhere, and what lies between is no matter.
        if offset.x != 0.0
            && offset.length() < self.size.x
            && terrain.wall(centre, centre + DVec2::X * reach).is_some()
        {
            offset.x = 0.0;
        }
        self.feet += offset;
        self.scouted = 0.0;
        self.fixed_floor = None;
    }

    pub fn launch(&mut self, upward_speed: f64) {
        if !self.is_jumping() {
            self.hop_speed = upward_speed;
        }
    }

    /// Keeps it on its floor, or lets it fall for `seconds`.
    pub fn settle(&mut self, seconds: f64, gravity: f64, terrain: &mut dyn Terrain) {
        if self.follow_jump(seconds, terrain) {
            return;
        }
        self.rise_out_of_floor(terrain);
        self.airborne += seconds;
        if self.is_lost {
            return;
        }
        let fall = gravity * self.airborne.min(LONGEST_FALL) * seconds;
        let depth = if self.floor.is_some() { self.step } else { fall };
        if self.trusts_floor(seconds) {
            self.airborne = 0.0;
        } else if !self.stand_at(self.feet, depth, terrain) {
            self.fixed_floor = None;
            self.floor = None;
            self.scouted = 0.0;
            self.feet.y += fall;
        }
        if self.is_hopping() {
            self.hop_speed -= gravity * seconds;
            let rise = self.hop_speed * seconds;
            let centre = self.bounds().centre();
            let crown = centre - DVec2::Y * (self.size.y / 2.0 + rise);
            if rise > 0.0 && terrain.wall(centre, crown).is_some() {
                self.hop_speed = 0.0;
            } else {
                self.hop = (self.hop + rise).max(0.0);
            }
        }
    }

    fn rise_out_of_floor(&mut self, terrain: &mut dyn Terrain) {
        if std::mem::take(&mut self.just_placed) {
            let head = self.feet - DVec2::Y * self.size.y * HEADROOM;
            if let Some(floor) = terrain.wall(head, self.feet).filter(|it| it.is_walkable()) {
                self.feet.y = floor.point.y;
            }
        }
    }

    /// Walks `distance` pixels along x. False if a ledge or a wall stopped it short.
    pub fn walk(&mut self, distance: f64, terrain: &mut dyn Terrain) -> bool {
        let way = distance.signum();
        let mut left = distance.abs();
        for _ in 0..MOST_STRIDES {
            if left <= 0.0 {
                break;
            }
            if !self.can_walk(way, terrain) {
                return false;
            }
            let stride = left.min(self.scouted.abs());
            let next = self.feet + DVec2::X * way * stride;
            if self.is_known_level(next.x) {
                self.feet = next;
            } else if !self.stand_at(next, self.step, terrain) {
                self.scouted = 0.0;
                return false;
            }
            self.scouted -= way * stride;
            left -= stride;
        }
        true
    }

    /// Whether it has room and floor to go `way`, which is 1 or -1.
    pub fn can_walk(&mut self, way: f64, terrain: &mut dyn Terrain) -> bool {
        if self.scouted * way <= 0.0 {
            let free = self.floor.is_some() && self.is_free(way, terrain);
            self.scouted = if free { way * self.step * STRIDE } else { 0.0 };
        }
        self.scouted != 0.0
    }

    /// The ledge probe and the wall probe, as they lie on level ground.
    pub fn probes(&self, way: f64) -> [[DVec2; 2]; 2] {
        let toe = self.feet + DVec2::X * way * self.reach();
        let step = DVec2::Y * self.step;
        [[toe - step, toe + step], [self.feet - step, toe - step]]
    }

    fn reach(&self) -> f64 {
        self.size.x / 2.0 + self.step * STRIDE
    }

    /// Follows the ground to one stride past its toes. `None` at a ledge or a wall, and otherwise
    /// whether all of it is level with its floor.
    fn scout(&self, way: f64, terrain: &mut dyn Terrain) -> Option<bool> {
        let strides = (self.reach() / (self.step * STRIDE)).ceil().min(MOST_STRIDES.into());
        let stride = DVec2::X * way * self.reach() / strides;
        let knee = DVec2::NEG_Y * self.step;
        let mut at = self.feet;
        // One that was put down overhanging an edge may still walk in from it.
        let mut overhangs = self.floor_near(at, self.step, terrain).is_none()
            && self.bridge(at, self.step, terrain).is_none();
        let mut is_level = !overhangs;
        for _ in 0..strides as u32 {
            clear(terrain, at + knee, at + knee + stride)?;
            at += stride;
            let floor = self
                .support(at, self.step, terrain)
                .or_else(|| self.bridge(at, self.step, terrain));
            is_level &= floor.is_some_and(|floor| self.is_level_with(floor));
            match floor {
                Some(floor) if floor.is_walkable() => (at.y, overhangs) = (floor.point.y, false),
                None if overhangs => {}
                _ => return None,
            }
        }
        let head = DVec2::NEG_Y * self.size.y * HEADROOM;
        clear(terrain, at + knee, at + head)?;
        clear(terrain, self.feet + head, at + head)?;
        clear(terrain, self.feet + head / 2.0, at + head / 2.0)?;
        (!overhangs).then_some(is_level)
    }

    /// Stands at `feet` if there is a floor within `depth` below its centre, or else its soles.
    fn stand_at(&mut self, feet: DVec2, depth: f64, terrain: &mut dyn Terrain) -> bool {
        let soles = [0.125, -0.125, 0.25, -0.25, 0.375, -0.375, 0.48, -0.48];
        let floor = self.support(feet, depth, terrain).or_else(|| {
            soles.into_iter().find_map(|share| {
                self.floor_near(feet + DVec2::X * share * self.size.x, depth, terrain)
            })
        });
        if let Some(floor) = floor {
            if !self.is_level_with(floor) {
                self.fixed_floor = None;
            }
            self.feet = DVec2::new(feet.x, floor.point.y);
            self.floor = Some(floor.owner);
            self.airborne = 0.0;
            (self.fell_from, self.has_stood) = (self.feet.y, true);
        }
        floor.is_some()
    }

    /// The floor within `depth` below `at`, or the edge of a crack if that floor is its bottom.
    fn support(&self, at: DVec2, depth: f64, terrain: &mut dyn Terrain) -> Option<Surface> {
        let floor = self.floor_near(at, depth, terrain)?;
        let (dip, least) = (floor.point.y - at.y, DIP * self.step);
        let may_be_crack = dip > least && floor.normal.x.abs() < 1e-3;
        may_be_crack.then(|| self.bridge(at, dip - least, terrain)).flatten().or(Some(floor))
    }

    /// The lower edge of a gap at `at`, if the body spans it and both are within `depth` below.
    fn bridge(&self, at: DVec2, depth: f64, terrain: &mut dyn Terrain) -> Option<Surface> {
        let spacing = (self.size.x * BRIDGED).min(2.0 * self.step) / f64::from(GAP_RAYS);
        let mut edge = |way: f64, most: u32| {
            (1..=most).find_map(|rays| {
                let beside = at + DVec2::X * way * spacing * f64::from(rays);
                Some((rays, self.floor_near(beside, depth, terrain)?))
            })
        };
        let (rays, left) = edge(-1.0, GAP_RAYS)?;
        let (_, right) = edge(1.0, GAP_RAYS + 1 - rays)?;
        Some(if left.point.y > right.point.y { left } else { right })
    }

    fn floor_near(&self, at: DVec2, depth: f64, terrain: &mut dyn Terrain) -> Option<Surface> {
        terrain.floor(at - DVec2::Y * self.step, self.step + depth)
    }
}

fn clear(terrain: &mut dyn Terrain, from: DVec2, to: DVec2) -> Option<()> {
    terrain.wall(from, to).is_none().then_some(())
}
