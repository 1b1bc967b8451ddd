//! The boxes that a guard sees, hears and hits in.

use glam::DVec2;

use super::Guard;
use crate::Difficulty;
use crate::attack::Phase;
use crate::patrol::{Event, Extent, Hit, Rect, State, Strike, StrikeKind, Target, Terrain, World};

/// The share of a body's height that its eyes are above its centre.
const EYE_HEIGHT: f64 = 0.35;

/// A guard's boxes and probes, for drawing. The rules test these same shapes.
#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// Its body.
    pub body: Rect,
    /// Where it sees.
    pub sight: Rect,
    /// Where it hears, unless it is deaf.
    pub hearing: Option<Rect>,
    /// The hit box of each melee attack, and whether it is live.
    pub hit_boxes: Vec<(Rect, bool)>,
    /// The ends of the ledge probe and of the wall probe.
    pub probes: [[DVec2; 2]; 2],
    /// The x of each end of its patrol that is set.
    pub beat: [Option<f64>; 2],
}

impl Guard {
    /// Its boxes and probes as they now lie.
    pub fn outline(&self, difficulty: Difficulty) -> Outline {
        let live = |strike: &Strike| {
            self.phase() == Some(Phase::Active) && self.attack_id() == Some(&strike.id)
        };
        let melee = self.kit.logic.attacks.iter().filter(|it| it.kind == StrikeKind::Melee);
        Outline {
            body: self.bounds(),
            sight: self.sight(difficulty),
            hearing: self.hearing(difficulty),
            hit_boxes: melee.map(|it| (self.in_front(it.hit_box, 1.0), live(it))).collect(),
            probes: self.walker.probes(self.facing),
            beat: [-1.0, 1.0].map(|way| self.patrol_end(way)),
        }
    }

    /// The target that it sees or hears: the one that it is after, or else the nearest.
    pub(super) fn sense(&self, world: &mut World) -> Option<Target> {
        let (sight, hearing) = (self.sight(world.difficulty), self.hearing(world.difficulty));
        let candidates = candidates(world);
        let mut is_sensed = |target: &Target| {
            hearing.is_some_and(|it| it.overlaps(target.bounds))
                || (sight.overlaps(target.bounds) && self.has_line_to(target.bounds, world.terrain))
        };
        let is_own = |target: &Target| Some(target.id) == self.target;
        let own = candidates.clone().find(is_own).filter(&mut is_sensed);
        own.or_else(|| self.nearest(candidates.filter(|it| !is_own(it)).filter(is_sensed)))
    }

    /// Whether its eyes can see the middle or the head of `bounds`, as far as walls go.
    fn has_line_to(&self, bounds: Rect, terrain: &mut dyn Terrain) -> bool {
        let head = |of: Rect| of.centre() - DVec2::Y * of.size().y * EYE_HEIGHT;
        let is_seen = |point| terrain.wall(head(self.bounds()), point).is_none();
        !self.kit.logic.needs_line || [bounds.centre(), head(bounds)].into_iter().any(is_seen)
    }

    /// The target that an order is about: the one that it is after, or else the nearest.
    pub(super) fn pick_target(&self, world: &World) -> Option<Target> {
        self.target.and_then(|id| world.target(id)).or_else(|| self.nearest(candidates(world)))
    }

    /// Tiles from its centre to the target's box.
    pub(super) fn range_to(&self, target: Target) -> f64 {
        target.bounds.distance(self.centre()) / self.kit.tile
    }

    /// The box of `extent` from its centre forward, with its width multiplied by `scale`.
    pub(super) fn in_front(&self, extent: Extent, scale: f64) -> Rect {
        let size = self.pixels(extent, scale);
        Rect::centred(self.centre() + DVec2::X * self.facing * size.x / 2.0, size)
    }

    /// The farthest x that its centre may reach going `way`.
    pub(super) fn patrol_end(&self, way: f64) -> Option<f64> {
        let roams = self.kit.logic.flies && self.state == State::Patrol;
        self.patrol_bounds[usize::from(way > 0.0)]
            .or(roams.then_some(self.kit.logic.fly_range))
            .map(|tiles| self.post.x + way * tiles * self.kit.tile)
    }

    /// Hurts one target that touches its body. False if there is none to hurt.
    pub(super) fn touch(&mut self, world: &World) -> bool {
        let logic = &self.kit.logic;
        if logic.touch_damage == 0 || matches!(self.state, State::Hurt | State::Dead) {
            return false;
        }
        self.touched.retain(|&(_, until)| until > self.now);
        let fresh = |target: &&Target| self.touched.iter().all(|&(id, _)| id != target.id);
        let mut touching = world.targets.iter().filter(|it| it.bounds.overlaps(self.bounds()));
        let Some(target) = touching.find(fresh) else { return false };

        let blow = Strike { id: "touch".into(), damage: logic.touch_damage, ..Strike::default() };
        let position = target.bounds.nearest(self.centre());
        let hit = Hit::of(&blow, self.kit.tile, target.id, position, self.way_to(*target));
        self.touched.push((target.id, self.now + logic.touch_interval));
        self.events.push_back(Event::Contact(Hit { kind: None, ..hit }));
        true
    }

    /// The side that the target is on. Its own facing, if the target is right on top of it.
    pub(super) fn way_to(&self, target: Target) -> f64 {
        let offset = target.bounds.centre().x - self.centre().x;
        if offset.abs() > self.bounds().size().x / 8.0 { offset.signum() } else { self.facing }
    }

    fn sight(&self, difficulty: Difficulty) -> Rect {
        self.in_front(self.kit.logic.sight, difficulty.detection())
    }

    fn hearing(&self, difficulty: Difficulty) -> Option<Rect> {
        let size = self.pixels(self.kit.logic.hearing, difficulty.detection());
        (size.x > 0.0).then(|| Rect::centred(self.centre(), size))
    }

    fn pixels(&self, extent: Extent, scale: f64) -> DVec2 {
        DVec2::new(extent.width * scale, extent.height) * self.kit.tile
    }

    fn nearest(&self, targets: impl Iterator<Item = Target>) -> Option<Target> {
        targets.min_by(|&a, &b| self.range_to(a).total_cmp(&self.range_to(b)))
    }
}

fn candidates<'a>(world: &World<'a>) -> impl Iterator<Item = Target> + Clone + use<'a> {
    let quarry = world.quarry;
    world.targets.iter().copied().filter(move |target| quarry.is_none_or(|id| id == target.id))
}
