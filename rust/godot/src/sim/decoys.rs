//! A likeness of an enemy: its shapes and its looks, with none of its scripts, groups or signals.

use enemy_attacks_core::fight::EnemyId;
use godot::classes::node::DuplicateFlags;
use godot::classes::{CanvasItem, ClassDb, GeometryInstance3D};
use godot::prelude::*;

use super::Stage;
use super::binding::Brain;
use super::summons::Newcomer;
use crate::scene;

/// What the brain and the body of a likeness take from the original's, where they have such a property.
const OF_BRAIN: [&str; 9] = [
    "enemy_data",
    "clips",
    "model_front",
    "world_mask",
    "pixels_per_metre",
    "directions",
    "art_faces_left",
    "rotates_art",
    "y_sort",
];
const OF_BODY: [&str; 3] = ["transform", "collision_layer", "collision_mask"];
/// The classes of the children that are copied, beside a model.
const COPIED: [&str; 8] = [
    "CollisionShape3D",
    "AnimationPlayer",
    "GeometryInstance3D",
    "CollisionShape2D",
    "CollisionPolygon2D",
    "AnimatedSprite2D",
    "Sprite2D",
    "Polygon2D",
];

impl Stage {
    /// It frees itself when it dies.
    pub(super) fn likeness_of(&self, id: EnemyId, alpha: f64) -> Option<Newcomer> {
        let (original, own_brain) = (self.body(id)?, self.brain(id)?.into_gd());
        let mut brain = scene::as_dyn::<_, dyn Brain>(make_like(&own_brain, &OF_BRAIN)?)?;
        brain.set("autonomous", &false.to_variant());
        brain.set_name(&own_brain.get_name());

        let (model, mut body) = (self.actor(id)?.bare_model(), make_like(&original, &OF_BODY)?);
        body.set_name("Decoy");
        for child in scene::children::<Node>(&original) {
            let own_model = model.as_ref().filter(|it| it.0.instance_id() == child.instance_id());
            let is_copied =
                child.get_class() == "Node2D" || COPIED.iter().any(|&it| child.is_class(it));
            if own_model.is_some() || is_copied {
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
        if let Ok(mut picture) = body.clone().try_cast::<CanvasItem>() {
            picture.set_modulate(Color::WHITE.with_alpha(alpha as f32));
        }
        brain.connect("died", &body.callable("queue_free"));
        body.add_child(&brain.clone().into_gd());
        Some(Newcomer { root: body.clone(), body, brain })
    }
}

/// A node of the same class, with no script.
fn make_like(original: &Gd<Node>, properties: &[&str]) -> Option<Gd<Node>> {
    let made = ClassDb::singleton().instantiate(&StringName::from(&original.get_class()));
    let mut node = made.try_to::<Gd<Node>>().ok()?;
    properties.iter().for_each(|&name| node.set(name, &original.get(name)));
    Some(node)
}
