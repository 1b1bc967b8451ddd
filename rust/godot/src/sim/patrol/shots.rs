//! The nodes of shots in flight. Each lives beside its guard's body, so it outlasts the guard, and
//! pauses and goes with the level.

use enemy_attacks_core::patrol::Shot;
use godot::prelude::*;

use super::rays::Space;
use super::{Aim, to_godot};
use crate::sim::Stage;
use crate::view::sketch::{HARM, Mark, OwnedSketch, Sketch};

const PLAIN_SHOT: Color = Color::from_rgb(1.0, 0.8, 0.3);
/// A plain lob's radius, as a share of its blast's.
const PLAIN_LOB: f32 = 0.15;

pub struct ShotNode {
    pub sketch: OwnedSketch,
    /// Its guard's at the release, and the target that `alert()` had named.
    pub aim: (Aim, Option<u64>),
    /// Whether the game's own scene shows it.
    has_look: bool,
}

impl Stage {
    /// Gives a shot that `guard` has released its node. The game's own scene runs its scripts.
    pub(super) fn add_shot_node(&self, guard: u64, id: u64) -> Option<()> {
        let (brain, level) = (self.guard_brain(guard)?, self.level_of_guard(guard)?);
        let (aim, scene) = (brain.dyn_bind().controls().aim, brain.dyn_bind().projectile_scene());
        let aim = (aim, self.guard_nodes().bound.get(&guard)?.alerted_to);
        self.add_shot_node_under(level, id, aim, scene)
    }

    pub(super) fn add_shot_node_under(
        &self,
        level: Gd<Node>,
        id: u64,
        aim: (Aim, Option<u64>),
        scene: Option<Gd<PackedScene>>,
    ) -> Option<()> {
        let (shot, has_look) = (self.guards().shot(id)?.clone(), scene.is_some());
        let sketch = OwnedSketch::under(level, |sketch| {
            sketch.set_as_top_level(true);
            show(sketch, &shot, !has_look);
        });
        match (scene.and_then(|scene| scene.instantiate()), sketch.get()) {
            (Some(look), Some(mut sketch)) => sketch.add_child(&look),
            (Some(look), None) => look.free(),
            (None, _) => {}
        }
        self.guard_nodes().shots.insert(id, ShotNode { sketch, aim, has_look });
        Some(())
    }

    /// Puts a shot's node where the shot is. `None` if it has none.
    pub(super) fn show_shot(&self, id: u64) -> Option<()> {
        let (mut sketch, has_look) = self
            .guard_nodes()
            .shots
            .get(&id)
            .and_then(|it| Some((it.sketch.get()?, it.has_look)))?;
        let shot = self.guards().shot(id)?.clone();
        show(&mut sketch, &shot, !has_look);
        Some(())
    }

    /// Flies a shot for `seconds`, unless it is paused.
    pub(super) fn step_shot(&self, id: u64, seconds: f64, debug_draw: bool) -> Option<()> {
        let parts = |it: &ShotNode| Some((it.sketch.get()?, it.aim.clone(), it.has_look));
        let found = self.guard_nodes().shots.get(&id).and_then(parts);
        let Some((mut sketch, (aim, named), has_look)) = found else {
            self.guards_mut().remove_shot(id);
            self.announce();
            return None;
        };
        if sketch.is_inside_tree() && sketch.can_process() {
            let around = self.surroundings(Space::around(&sketch.clone().upcast()), &aim, named);
            around.with_world(|world| self.guards_mut().fly_shot(id, seconds, world));
            drop(around);
            self.announce();
            let shot = self.guards().shot(id).filter(|_| sketch.is_instance_valid())?.clone();
            show(&mut sketch, &shot, debug_draw || !has_look);
        }
        Some(())
    }
}

fn show(sketch: &mut Gd<Sketch>, shot: &Shot, is_drawn: bool) {
    let (position, radius) = (shot.position(), shot.radius() as f32);
    let ball = |radius| Mark::Disc { centre: Vector2::ZERO, radius, color: PLAIN_SHOT };
    sketch.bind_mut().set_marks(match shot.landing() {
        _ if !is_drawn => Vec::new(),
        Some(landing) => {
            let (centre, color) = (to_godot(landing - position), HARM.with_alpha(0.2));
            vec![Mark::Disc { centre, radius, color }, ball(radius * PLAIN_LOB)]
        }
        None => vec![ball(radius)],
    });
    let angle = shot.heading().to_angle() as f32;
    sketch.set_transform(Transform2D::from_angle_origin(angle, to_godot(position)));
}
