//! `use_move_and_slide`: the engine takes the body to where the core has it, if it can.

use enemy_attacks_core::ground::STEP_HEIGHT;
use glam::DVec3;
use godot::classes::{CharacterBody3D, Engine, PhysicsRayQueryParameters3D};
use godot::prelude::*;

use crate::characters::Extent;
use crate::convert::{to_core, to_godot};

/// Metres that a grounded body is pressed down, so that `is_on_floor()` holds.
const PRESS: f32 = 0.01;
/// Metres by which the engine may miss the goal sideways.
const SIDEWAYS_SLACK: f64 = 0.02;
/// How often one move is tried again, without the characters that it has just met.
const MOST_RETRIES: usize = 6;
/// A character that has not been met for this many moves is forgotten.
const MEMORY: u32 = 60;

/// Characters are never walls. An exception works both ways, so each lasts only for our own move:
/// the player still bumps into the enemy.
pub struct Slider {
    /// Metres by which it may miss the goal in height. The core has the floor under the body's
    /// middle, but on a slope or a step the body rests on its rim.
    height_slack: f64,
    /// Metres by which its corners reach beyond the circle that the core takes it for.
    corner: f32,
    /// Metres from its origin down to its soles.
    foot_depth: f32,
    met: Vec<(Gd<CharacterBody3D>, u32)>,
}

impl Slider {
    pub fn new(extent: Option<Extent>) -> Self {
        let rim = extent.map_or(0.5, |extent| extent.outer_radius());
        let (corner, foot_depth) =
            extent.map_or((0.0, 0.0), |it| (rim - it.inner_radius(), it.foot_depth()));
        Self { height_slack: STEP_HEIGHT + f64::from(rim), corner, foot_depth, met: Vec::new() }
    }

    /// Returns where the body got to.
    pub fn slide(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        goal: DVec3,
        is_grounded: bool,
    ) -> DVec3 {
        let (local_start, start) = (body.get_position(), body.get_global_position());
        // The time that `move_and_slide` itself will assume.
        let is_physics = Engine::singleton().is_in_physics_frame();
        let seconds = if is_physics {
            body.get_physics_process_delta_time()
        } else {
            body.get_process_delta_time()
        };
        // A disabled body is not in the physics world.
        if seconds <= 0.0 || !body.can_process() {
            if !(to_godot(goal) - start).is_zero_approx() {
                body.set_global_position(to_godot(goal));
            }
            return goal;
        }
        let velocity =
            (to_godot(goal) - start - Vector3::UP * if is_grounded { PRESS } else { 0.0 })
                / seconds as f32;

        self.met.retain_mut(|(other, age)| {
            *age += 1;
            *age < MEMORY && other.is_instance_valid()
        });
        // The goal already has a platform's motion in it.
        let platform_layers = body.get_platform_floor_layers();
        body.set_platform_floor_layers(0);
        self.met.iter().for_each(|(other, _)| body.add_collision_exception_with(other));
        for retries_left in (0..=MOST_RETRIES).rev() {
            body.set_velocity(velocity);
            body.move_and_slide();
            if !self.meet_characters(body) || retries_left == 0 {
                break;
            }
            body.set_position(local_start);
        }
        let is_held = |body: &Gd<CharacterBody3D>| {
            is_grounded && self.held_at(to_core(body.get_global_position()), goal).is_some()
        };
        if is_held(body) {
            self.step_up(body, local_start, goal);
        }
        if is_held(body) {
            self.slip_past(body, Vector3 { y: 0.0, ..to_godot(goal) - start });
            // The engine rolls a round foot off an edge, where the core has kept it on the floor.
            if !self.has_floor(body) {
                body.set_global_position(to_godot(goal));
            }
        }
        self.met.iter().for_each(|(other, _)| body.remove_collision_exception_with(other));
        body.set_platform_floor_layers(platform_layers);
        to_core(body.get_global_position())
    }

    /// Where the core should have its enemy, if the body did not get near enough to `goal`.
    pub fn held_at(&self, reached: DVec3, goal: DVec3) -> Option<DVec3> {
        if (reached.y - goal.y).abs() > self.height_slack {
            return Some(reached);
        }
        Some(reached.with_y(goal.y)).filter(|level| level.distance(goal) > SIDEWAYS_SLACK)
    }

    /// True if the last move ran into a character that it did not yet pass through.
    fn meet_characters(&mut self, body: &mut Gd<CharacterBody3D>) -> bool {
        let known = self.met.len();
        for slide in 0..body.get_slide_collision_count() {
            let Some(collision) = body.get_slide_collision(slide) else { continue };
            for index in 0..collision.get_collision_count() {
                let collider = collision.get_collider_ex().collision_index(index).done();
                if let Some(other) =
                    collider.and_then(|collider| collider.try_cast::<CharacterBody3D>().ok())
                    && self.met.iter().all(|(met, _)| *met != other)
                {
                    body.add_collision_exception_with(&other);
                    self.met.push((other, 0));
                }
            }
        }
        self.met.len() > known
    }

    /// Moves it aside, if only a corner of it keeps it from going on by `step`.
    fn slip_past(&self, body: &mut Gd<CharacterBody3D>, step: Vector3) {
        let Some(ahead) = step.try_normalized().filter(|_| self.corner > 0.0) else { return };
        let place = body.get_global_transform().translated(Vector3::UP * 2.0 * PRESS);
        let reach = ahead.cross(Vector3::UP) * 2.0 * self.corner;
        let mut shifts = [0.25, 0.5, 1.0].into_iter().flat_map(|it| [reach * it, reach * -it]);
        let clear = shifts.find(|&shift| {
            !body.test_move(place, shift)
                && !body.test_move(place.translated(shift), ahead * self.corner)
        });
        clear
            .into_iter()
            .for_each(|shift| _ = body.move_and_collide(shift.limit_length(Some(step.length()))));
    }

    fn has_floor(&self, body: &Gd<CharacterBody3D>) -> bool {
        let soles = body.get_global_position() + Vector3::DOWN * self.foot_depth;
        let range = Vector3::UP * self.height_slack as f32;
        let mut ray = PhysicsRayQueryParameters3D::new_gd();
        ray.set_from(soles + Vector3::UP * STEP_HEIGHT as f32);
        ray.set_to(soles - range);
        ray.set_collision_mask(body.get_collision_mask());
        ray.set_exclude(&array![body.get_rid()]);
        let space = body.get_world_3d().and_then(|world| world.get_direct_space_state());
        space.is_none_or(|mut space| !space.intersect_ray(&ray).is_empty())
    }

    /// `move_and_slide` climbs no stairs, so the move is tried again over a step, and kept if that does it.
    fn step_up(&self, body: &mut Gd<CharacterBody3D>, local_start: Vector3, goal: DVec3) {
        let held_at = body.get_position();
        body.set_position(local_start);
        let start = body.get_global_position();
        body.move_and_collide(Vector3::UP * STEP_HEIGHT as f32);
        let raised = body.get_global_position();
        body.move_and_collide(Vector3 { y: 0.0, ..to_godot(goal) - raised });
        body.move_and_collide(Vector3::DOWN * (raised.y - start.y.min(goal.y as f32) + PRESS));
        if self.held_at(to_core(body.get_global_position()), goal).is_some() {
            body.set_position(held_at);
        }
    }
}
