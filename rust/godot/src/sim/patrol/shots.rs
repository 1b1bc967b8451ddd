//! Shots in flight. Each lives beside its guard's body, so it outlasts the guard, and pauses and
//! goes with the level.

use enemy_attacks_core::patrol::Shot;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::tick::{Aim, Tick};
use super::{signals, to_godot};
use crate::nodes::brain_2d::EnemyBrain2D;
use crate::nodes::brain_2d::sketch::{HARM, Mark, Sketch};
use crate::scene;
use crate::sim::Stage;

const PLAIN_SHOT: Color = Color::from_rgb(1.0, 0.8, 0.3);
/// A plain lob's radius, as a share of its blast's.
const PLAIN_LOB: f32 = 0.15;

pub struct Flight {
    shot: Shot,
    aim: Aim,
    owner: InstanceId,
    node: Gd<Sketch>,
    /// Whether the game's own scene shows it.
    has_look: bool,
}

impl Flight {
    pub fn release(brain: &Gd<EnemyBrain2D>, shot: Shot) -> Option<Self> {
        let mut level = brain.get_parent()?.get_parent()?;
        let (aim, scene) = (brain.bind().aim(), brain.bind().projectile_scene.clone());
        let (owner, has_look) = (brain.instance_id(), scene.is_some());
        let mut flight = Self { shot, aim, owner, node: Sketch::new_alloc(), has_look };
        flight.node.set_as_top_level(true);
        flight.show(false);
        let mut node = flight.node.clone().upcast::<Node>();
        level.add_child_ex(&node).internal(InternalMode::BACK).done();
        match scene.and_then(|scene| scene.instantiate()) {
            Some(look) if node.is_instance_valid() => node.add_child(&look),
            Some(look) => look.free(),
            None => {}
        }
        Some(flight)
    }

    /// Flies for `seconds`. False once it is over.
    pub fn fly(&mut self, seconds: f64, stage: &Stage, tick: &mut Tick) -> bool {
        if !self.node.is_instance_valid() {
            self.announce_end("removed");
            return false;
        }
        if !self.node.is_inside_tree() || !self.node.can_process() {
            return true;
        }
        let around = tick.surroundings(&self.node.clone().upcast(), &self.aim);
        let Some(impact) = tick.world(&around, |world| self.shot.fly(seconds, world)) else {
            self.show(tick.debug_draw);
            return true;
        };
        impact.hits.iter().for_each(|hit| signals::resolve(stage, self.owner, hit));
        self.announce_end(impact.reason);
        tick.forget_targets();
        false
    }

    fn announce_end(&self, reason: &str) {
        if let Some(owner) = scene::from_id::<Node>(Some(self.owner)) {
            scene::emit(&owner, "shot_ended", vslice![to_godot(self.shot.position()), reason]);
        }
    }

    fn show(&mut self, debug_draw: bool) {
        if !self.node.is_instance_valid() {
            return;
        }
        let (position, radius) = (self.shot.position(), self.shot.radius() as f32);
        let angle = self.shot.heading().to_angle() as f32;
        self.node.set_transform(Transform2D::from_angle_origin(angle, to_godot(position)));

        let ball = |radius| Mark::Disc { centre: Vector2::ZERO, radius, color: PLAIN_SHOT };
        let marks = match self.shot.landing() {
            _ if self.has_look && !debug_draw => Vec::new(),
            Some(landing) => {
                let (centre, color) = (to_godot(landing - position), HARM.with_alpha(0.2));
                vec![Mark::Disc { centre, radius, color }, ball(radius * PLAIN_LOB)]
            }
            None => vec![ball(radius)],
        };
        let mut sketch = self.node.bind_mut();
        sketch.set_marks(marks);
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }
}
