//! What a game asks of a horde. Points and lengths are in its world's units, with Y up.

use std::cell::RefMut;

use enemy_attacks_core::horde::{Horde, MemberId, Refused, SHOT_HEIGHT};
use glam::{Vec2, Vec3};

use super::{HordeHandle, level};

/// In place of a member's id.
pub const NO_MEMBER: i64 = -1;

impl HordeHandle {
    pub fn spawn(&self, position: Vec2) -> i64 {
        let spawned = self.horde_mut().spawn(position / self.space.scale());
        spawned.map(|id| id.0 as i64).unwrap_or_else(|cause| {
            let fix = match cause {
                Refused::Full => "Compare get_count() with MAX_MEMBERS first".into(),
                _ => format!("It was given {position}"),
            };
            self.refuse(&format!("spawn() returned -1, since {cause}"), &fix);
            NO_MEMBER
        })
    }

    pub fn clear(&self) {
        self.horde_mut().clear();
    }

    pub fn count(&self) -> i64 {
        self.link.horde.borrow().count() as i64
    }

    pub fn ids(&self) -> Vec<i64> {
        self.link.horde.borrow().members().map(|(id, _)| id.0 as i64).collect()
    }

    pub fn position(&self, id: i64) -> Vec3 {
        let position = self.link.horde.borrow().position(MemberId(id as u64));
        position.map(|it| it * self.space.scale()).unwrap_or_else(|| {
            self.refuse(
                "get_member_position() returned INF, since no member has that id",
                "Ask get_member_health() whether it still lives",
            );
            Vec3::INFINITY
        })
    }

    pub fn health(&self, id: i64) -> i64 {
        self.need_stats();
        self.link.horde.borrow().health(MemberId(id as u64))
    }

    pub fn shot_positions(&self) -> Vec<Vec3> {
        let horde = self.link.horde.borrow();
        let place = |at| level(at).with_y(horde.level().height_at(at) + SHOT_HEIGHT);
        horde.shots().iter().map(|shot| place(shot.position) * self.space.scale()).collect()
    }

    pub fn nearest(&self, point: Vec2) -> i64 {
        if !point.is_finite() {
            self.refuse("find_nearest() needs a finite point", &format!("It was given {point}"));
            return NO_MEMBER;
        }
        let nearest = self.link.horde.borrow_mut().nearest(point / self.space.scale());
        nearest.map_or(NO_MEMBER, |id| id.0 as i64)
    }

    pub fn hit(&self, id: i64, damage: f64, knockback: Vec2) -> bool {
        if !(damage >= 0.0 && knockback.is_finite()) {
            self.refuse(
                "hit_member() needs a damage of 0 or more and a finite knockback",
                &format!("It was given {damage} and {knockback}"),
            );
            return false;
        }
        self.need_stats();
        self.horde_mut().hit(MemberId(id as u64), damage as f32, knockback / self.space.scale())
    }

    pub fn hit_circle(&self, centre: Vec2, radius: f32, damage: f64, knockback: f32) -> i64 {
        if !(centre.is_finite() && radius >= 0.0 && damage >= 0.0 && knockback.is_finite()) {
            self.refuse(
                "hit_circle() needs a finite centre and knockback, and a radius and a damage of 0 \
                 or more",
                &format!("It was given {centre}, {radius}, {damage} and {knockback}"),
            );
            return 0;
        }
        self.need_stats();
        let (scale, damage) = (self.space.scale(), damage as f32);
        self.horde_mut().hit_circle(centre / scale, radius / scale, damage, knockback / scale)
            as i64
    }

    fn horde_mut(&self) -> RefMut<'_, Horde> {
        self.link.needs_drawing.set(true);
        self.link.horde.borrow_mut()
    }

    /// A game may ask before any step has read the stats.
    fn need_stats(&self) {
        if self.link.source.borrow().is_none() {
            self.setup().iter().for_each(|setup| self.follow_breed(setup));
        }
    }

    /// Once for each `fault`, since a game calls a horde thousands of times a tick.
    fn refuse(&self, fault: &str, more: &str) {
        let message = || format!("{}: {fault}. {more}.", self.describe());
        self.link.warnings.error_once_for(fault.into(), message);
    }
}
