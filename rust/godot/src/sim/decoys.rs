//! A likeness of an enemy: its shapes and its looks, with none of its scripts, groups or signals.

use enemy_attacks_core::fight::EnemyId;
use godot::classes::node::DuplicateFlags;
use godot::classes::{
    AnimationPlayer, CharacterBody3D, ClassDb, CollisionShape3D, GeometryInstance3D,
};
use godot::prelude::*;

use super::Stage;
use super::binding::Brain;
use super::summons::Newcomer;
use crate::scene;

/// What the brain of a likeness takes from that of the original.
const COPIED: [&str; 4] = ["enemy_data", "clips", "model_front", "world_mask"];

impl Stage {
    /// It frees itself when it dies.
    pub(super) fn likeness_of(&self, id: EnemyId, alpha: f64) -> Option<Newcomer> {
        let original = self.body(id)?.try_cast::<CharacterBody3D>().ok()?;
        let (own_brain, model) = (self.brain(id)?.into_gd(), self.actor(id)?.bare_model());
        let made = ClassDb::singleton().instantiate(&StringName::from(&own_brain.get_class()));
        let mut brain = made.try_to::<Gd<Node>>().ok()?.try_dynify::<dyn Brain>().ok()?;
        COPIED.into_iter().for_each(|name| brain.set(name, &own_brain.get(name)));
        brain.set("autonomous", &false.to_variant());
        brain.set_name(&own_brain.get_name());

        let mut body = CharacterBody3D::new_alloc();
        body.set_name("Decoy");
        body.set_basis(original.get_basis());
        body.set_collision_layer(original.get_collision_layer());
        body.set_collision_mask(original.get_collision_mask());
        for child in scene::children::<Node>(&original) {
            let own_model = model.as_ref().filter(|it| it.0.instance_id() == child.instance_id());
            if own_model.is_some() || is_copied(&child) {
                let copy = child.duplicate_node_ex().flags(DuplicateFlags::from_ord(0)).done();
                if let (Some((_, place)), Ok(mut copy)) =
                    (own_model, copy.clone().try_cast::<Node3D>())
                {
                    copy.set_transform(*place);
                }
                body.add_child(&copy);
            }
        }
        for mut mesh in scene::all_below::<GeometryInstance3D>(&body) {
            mesh.set_transparency(1.0 - alpha as f32);
        }
        brain.connect("died", &body.callable("queue_free"));
        body.add_child(&brain.clone().into_gd());
        Some(Newcomer { root: body.clone().upcast(), body, brain })
    }
}

fn is_copied(child: &Gd<Node>) -> bool {
    child.is_dynamic_class_of::<CollisionShape3D>()
        || child.is_dynamic_class_of::<AnimationPlayer>()
        || child.is_dynamic_class_of::<GeometryInstance3D>()
}
