//! A clip's bone path and root motion, for scripts.

use glam::DVec3;
use godot::prelude::*;

use crate::convert::to_godot;
use crate::nodes::brain::EnemyBrain;
use crate::sim::Brain;
use crate::view::actor::{Actor, EnemyScene};

/// It reads the scene afresh, so the fight is not disturbed.
pub fn measure(
    brain: &Gd<EnemyBrain>,
    clip: &str,
    bone: &str,
    root_motion: bool,
) -> Option<VarDictionary> {
    let (node, setup) = (brain.clone().upcast(), brain.bind().setup());
    let enemy_scene = EnemyScene::read(brain.get_parent()?.try_cast().ok()?, &setup)?;
    let clip = enemy_scene.rig.names().iter().position(|name| name == clip)? as u32;
    let actor = Actor::new(node, enemy_scene, &setup, None);
    let packed =
        |points: Vec<DVec3>| PackedVector3Array::from_iter(points.into_iter().map(to_godot));

    let mut measures = VarDictionary::new();
    if let Some(path) = root_motion.then(|| actor.root_path(clip, None)).flatten() {
        let travel = path.iter().map(|at| DVec3::new(at.x, 0.0, at.y)).collect();
        measures.set("travel", &packed(travel));
    }
    if let Some(path) = actor.bone_path(clip, bone, None) {
        let (origins, axes) = path.into_iter().unzip();
        measures.set("origins", &packed(origins));
        measures.set("axes", &packed(axes));
    }
    Some(measures)
}
