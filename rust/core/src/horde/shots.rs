//! A horde's projectiles. They fly straight, at one height above the floor.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::breed::FASTEST;
use super::member::Member;
use super::step::Step;
use super::{Contact, is_in_bounds};
use crate::kit::Plan;
use crate::plane::turned_left;

/// Metres above the floor.
pub const SHOT_HEIGHT: f32 = 1.2;
/// No more leave while this many are in the air.
pub const MOST_SHOTS: usize = 50_000;
pub const LONGEST_FLIGHT: f32 = 10_000.0;

/// One projectile.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Shot {
    /// Where it is.
    pub position: Vec2,
    /// The way that it flies.
    pub heading: Vec2,
    /// For [`Breed::plan`](super::Breed::plan).
    pub attack: u8,
    pub(super) metres_left: f32,
    /// The shots of one attack have the same, and lie side by side.
    volley: u32,
    /// One bit for each target that its volley is done with.
    touched: u8,
}

impl Step<'_> {
    pub fn shoot(&mut self, member: &Member, plan: &Plan) {
        let volley = self.key(member.slot);
        let shots = plan.attack().fan().map(|angle| Shot {
            position: member.position,
            heading: turned_left(member.facing.as_dvec2(), angle).as_vec2(),
            attack: member.attack,
            metres_left: (plan.shot_range().unwrap_or(0.0) as f32).min(LONGEST_FLIGHT),
            volley,
            touched: 0,
        });
        self.shots.extend(shots.take(MOST_SHOTS - self.shots.len()));
    }

    pub fn fly_shots(&mut self) {
        for place in 0..self.shots.len() {
            let mut shot = self.shots[place];
            let touched = self.fly(&mut shot);
            self.shots[place] = shot;
            let Some(target) = touched else { continue };
            let (before, after) = self.shots.split_at_mut(place);
            let is_of_volley = |it: &&mut Shot| it.volley == shot.volley;
            let before = before.iter_mut().rev().take(64).take_while(is_of_volley);
            let after = after.iter_mut().take(64).take_while(is_of_volley);
            before.chain(after).for_each(|it| it.touched |= 1 << target);
        }
        self.shots.retain(|shot| shot.metres_left > 0.0 && is_in_bounds(shot.position));
    }

    /// Returns the target that it has ended on.
    fn fly(&mut self, shot: &mut Shot) -> Option<usize> {
        let plan = &*self.breed.attacks[usize::from(shot.attack)].plan;
        let (attack, from) = (plan.attack(), shot.position);
        let speed = (attack.projectile_speed as f32).min(FASTEST);
        let mut metres = (speed * self.seconds).min(shot.metres_left);
        shot.metres_left -= metres;
        let looks = (2.0 * metres / self.level.cell_size).min(256.0) as u32 + 1;
        let mut ahead = (1..=looks).map(|look| metres * look as f32 / looks as f32);
        if let Some(wall) = ahead.find(|&it| self.level.stops_shots(from + shot.heading * it)) {
            (metres, shot.metres_left) = (wall, 0.0);
        }
        shot.position += shot.heading * metres;

        let met = self.targets.iter().enumerate().filter_map(|(place, target)| {
            let along = (target.position - from).dot(shot.heading).max(0.0).min(metres);
            let gap = target.position.distance_squared(from + shot.heading * along);
            let reach = target.radius + attack.projectile_radius as f32;
            (gap <= reach * reach
                && shot.touched & 1 << place == 0
                && self.is_level_with(plan, from, target))
            .then_some((along, place))
        });
        let (_, target) = met.min_by(|a, b| a.0.total_cmp(&b.0))?;
        shot.metres_left = 0.0;
        self.contacts.push(Contact {
            member: None,
            target,
            attack: shot.attack,
            position: self.targets[target].at_feet(),
            direction: shot.heading,
            has_status: self.rolls_status(plan, shot.volley),
        });
        Some(target)
    }
}
