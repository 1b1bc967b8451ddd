//! Where a guard's attacks go.

use glam::DVec2;

use super::Guard;
use super::attack::AttackRun;
use crate::patrol::{Aim, Rect, Strike, StrikeKind, Target, World};

/// How far below an airborne target a lob looks for a floor to land on, in tiles.
const LOB_DROP: f64 = 8.0;
/// Each guess at a shot's time of flight gives a better one.
const LEAD_GUESSES: u32 = 4;

impl Guard {
    /// Tells whether an attack from here is at the height to hit `target`. A guard that can do nothing
    /// about its height attacks anyway.
    pub(super) fn lines_up_with(&self, target: Target) -> impl Fn(&Strike) -> bool + use<> {
        let (logic, centre) = (&self.kit.logic, self.centre());
        let can_move = logic.jumps() || (logic.flies && !logic.stationary);
        let off_by = (target.bounds.nearest(centre).y - centre.y).abs() / self.kit.tile;
        move |strike| match (strike.kind, strike.aim) {
            (StrikeKind::Melee, _) if can_move => off_by <= strike.hit_box.height / 2.0,
            (StrikeKind::Projectile, Aim::Facing) if can_move => off_by <= strike.projectile_radius,
            _ => true,
        }
    }

    pub(super) fn watch_target(&self, attack: &mut AttackRun, world: &World) {
        if attack.strike.aim == Aim::Lead && attack.first_seen.is_none() {
            let seen = self.target.and_then(|id| world.target(id));
            attack.first_seen = seen.map(|target| (target.bounds.centre(), self.end_of_step()));
        }
    }

    /// Where the attack's shot ends, if it meets nothing.
    pub(super) fn aim(&self, attack: &AttackRun, world: &mut World) -> DVec2 {
        let (strike, centre) = (&attack.strike, self.centre());
        let target = self.target.and_then(|id| world.target(id));
        let target = target.map(|target| self.lead(attack, target.bounds));
        if strike.kind == StrikeKind::Lob {
            return self.landing(strike, target, world);
        }
        let (level, range) = (DVec2::X * self.facing, strike.max_range * self.kit.tile);
        let Some(target) = target.filter(|_| strike.aim != Aim::Facing) else {
            return centre + level * range;
        };
        // Its facing is locked, so a target that has got behind it is safe.
        let offset = target.centre() - centre;
        let is_behind = offset.x * self.facing < -target.size().x / 2.0;
        let way = if is_behind { level } else { offset.normalize_or(level) };
        // Its range was measured to the nearest corner, and it flies at the middle.
        centre + way * (range + target.size().length() / 2.0)
    }

    /// Where the target's box will be when the shot gets there.
    fn lead(&self, attack: &AttackRun, bounds: Rect) -> Rect {
        let Some((was_at, then)) = attack.first_seen else { return bounds };
        let (strike, watched) = (&attack.strike, self.end_of_step() - then);
        let velocity = (bounds.centre() - was_at) / watched;
        let after = |seconds: f64| bounds.moved(velocity * seconds);
        let speed = strike.projectile_speed * self.kit.tile;
        let longest = strike.max_range / strike.projectile_speed;
        let ahead = match strike.kind {
            StrikeKind::Lob => bounds.moved(velocity.with_y(0.0) * strike.lob_duration),
            _ => (0..LEAD_GUESSES).fold(bounds, |guess, _| {
                after((guess.centre().distance(self.centre()) / speed).min(longest))
            }),
        };
        if watched > 1e-6 && ahead.centre().length() < 1e9 { ahead } else { bounds }
    }

    /// Targets are seen as they are at this time.
    fn end_of_step(&self) -> f64 {
        self.now + self.unused
    }

    /// Just above the floor under `target`, as far as the attack's range allows.
    fn landing(&self, strike: &Strike, target: Option<Rect>, world: &mut World) -> DVec2 {
        let (x, range) = (self.centre().x, strike.max_range * self.kit.tile);
        let aim = target.unwrap_or(self.bounds().moved(DVec2::X * self.facing * range));
        let reach = range + aim.size().x / 2.0;
        let above = aim.centre().with_x(aim.centre().x.max(x - reach).min(x + reach));
        let floor = world.terrain.floor(above, aim.size().y / 2.0 + LOB_DROP * self.kit.tile);
        above.with_y(floor.map_or(aim.max.y, |floor| floor.point.y) - 1.0)
    }
}
