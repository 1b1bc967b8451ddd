//! Making the scenes that enemies call up.

use std::collections::HashMap;

use enemy_attacks_core::fight::{EnemyId, Summons};
use enemy_attacks_core::json::{printable, quoted};
use godot::classes::{CharacterBody3D, ResourceLoader};
use godot::prelude::*;

use super::Stage;
use super::binding::{Brain, BrainNode};
use crate::characters::Extent;
use crate::convert::to_godot;
use crate::scene;

/// By path. Godot would read a scene from the disk again for each summons.
#[derive(Default)]
pub struct Scenes(HashMap<String, Gd<PackedScene>>);

/// An instance that is not in the tree yet.
pub struct Newcomer {
    pub root: Gd<Node>,
    pub body: Gd<CharacterBody3D>,
    pub brain: BrainNode,
}

impl Stage {
    /// Adds one enemy beside the body of `summoner`, on its side.
    pub(super) fn summon(&self, summoner: EnemyId, summons: &Summons) -> Option<()> {
        let made = match &summons.decoy {
            Some(decoy) => Ok(self.likeness_of(summoner, decoy.alpha)?),
            None => self.instantiate(&summons.scene),
        };
        let Newcomer { root, body, mut brain } =
            made.inspect_err(|fault| self.refuse(summoner, summons, fault)).ok()?;
        // Making it has run scripts.
        let home = self.body(summoner).and_then(|body| body.get_parent());
        let Some((own, mut home)) = self.brain(summoner).zip(home) else {
            root.free();
            return None;
        };
        let side = own.dyn_bind().side();
        brain.dyn_bind_mut().set_side(side);
        stand(&body, brain.dyn_bind().setup().front, &home, summons);
        home.add_child(&root);

        let brain = scene::alive_dyn(&brain).filter(|brain| brain.dyn_bind().is_on(self))?;
        let id = self.bind(&brain)?;
        self.read_targets_of(id, false, None);
        self.fight_mut().bind_summoned(summoner, summons, id);
        self.show(id);
        let brain = scene::alive_dyn(&brain)?.into_gd();
        scene::emit(&scene::alive_dyn(&own)?.into_gd(), "summoned", vslice![brain]);
        Some(())
    }

    /// The error says what is wrong with the scene, and how to mend it.
    fn instantiate(&self, path: &str) -> Result<Newcomer, &'static str> {
        let root = self.scene(path).and_then(|scene| scene.instantiate()).ok_or(
            "cannot be loaded as a scene. Correct the `scene` of that attack's summon in the table",
        )?;
        let with_body = |node: &Gd<Node>| {
            let brain = node.clone().try_dynify::<dyn Brain>().ok()?;
            Some((brain, node.get_parent()?.try_cast().ok()?))
        };
        match scene::find_below(&root, with_body) {
            Some((brain, body)) => Ok(Newcomer { root, body, brain }),
            None => {
                root.free();
                Err("has no EnemyBrain under a CharacterBody3D. Add one, or summon another scene")
            }
        }
    }

    fn scene(&self, path: &str) -> Option<Gd<PackedScene>> {
        let known = self.bindings.borrow().scenes.0.get(path).cloned();
        known.or_else(|| {
            let mut loader = ResourceLoader::singleton();
            let exists = loader.exists_ex(path).type_hint("PackedScene").done();
            let scene: Gd<PackedScene> = exists.then(|| try_load(path))?.ok()?;
            self.bindings.borrow_mut().scenes.0.insert(path.into(), scene.clone());
            Some(scene)
        })
    }

    fn refuse(&self, summoner: EnemyId, summons: &Summons, fault: &str) {
        self.fight_mut().refuse_summons(summons);
        let row = self.fight().enemy(summoner).and_then(|enemy| {
            let (attack, id) = (&enemy.attack()?.0.attack().id, &enemy.kit().stats().id);
            Some(format!("The attack {} of the enemy {}", quoted(attack), quoted(id)))
        });
        self.warnings.error_once_for(format!("summons {}", summons.scene), || {
            let row = row.as_deref().unwrap_or("An attack");
            format!("{row} summons \"{}\", which {fault}.", printable(&summons.scene))
        });
    }
}

/// Moves and turns a scene that will be a child of `home`, so that its `body` stands as summoned.
/// This comes before it enters the tree, where its scripts may note where they are.
fn stand(body: &Gd<CharacterBody3D>, front: f64, home: &Gd<Node>, summons: &Summons) {
    let holders = std::iter::successors(Some(body.clone().upcast::<Node3D>()), |node| {
        node.get_parent()?.try_cast().ok()
    });
    let holders: Vec<_> = holders.collect();
    let mut outermost = holders[holders.len() - 1].clone();
    let parent = home.clone().try_cast::<Node3D>().ok();
    let space = parent
        .filter(|it| it.is_inside_tree() && outermost.get_parent().is_none())
        .map(|parent| parent.get_global_transform())
        .filter(|it| !outermost.is_set_as_top_level() && it.basis.determinant().is_normal())
        .unwrap_or(Transform3D::IDENTITY);
    let place = holders.iter().rev().fold(space, |outer, node| outer * node.get_transform());

    let scale = place.basis.col_b().length() / body.get_basis().col_b().length().max(1e-6);
    let depth = Extent::of_any(&body.clone().upcast()).map_or(0.0, |it| it.foot_depth() * scale);
    let (ahead, facing) = (place.basis.col_c() * front as f32, summons.facing.as_vec2());
    let turn =
        Basis::from_axis_angle(Vector3::UP, facing.x.atan2(facing.y) - ahead.x.atan2(ahead.z));
    let origin = to_godot(summons.feet) + Vector3::UP * depth;
    let shift = Transform3D::new(turn, origin - turn * place.origin);
    let moved = space.affine_inverse() * shift * space * outermost.get_transform();
    outermost.set_transform(moved);
}
