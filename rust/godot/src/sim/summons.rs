//! Making the scenes that enemies call up.

use std::collections::HashMap;

use enemy_attacks_core::enemy::State;
use enemy_attacks_core::fight::{EnemyId, Summons};
use enemy_attacks_core::json::{printable, quoted};
use godot::classes::{CharacterBody2D, CharacterBody3D, ResourceLoader};
use godot::prelude::*;
use slotmap::SecondaryMap;

use super::binding::{Brain, BrainNode};
use super::{Side, Stage};
use crate::characters::Extent;
use crate::convert::{to_core, to_godot, to_godot_2d};
use crate::scene;
use crate::space::Floor2D;

#[derive(Default)]
pub struct Scenes {
    /// Godot would read a scene from the disk again for each summons.
    by_path: HashMap<String, Gd<PackedScene>>,
    /// Of the instances that have been made.
    roots: SecondaryMap<EnemyId, InstanceId>,
    /// The enemy room's, which is given each instance and returns what is to fight in its place.
    adapter: Option<Callable>,
}

/// An instance that is not in the tree yet.
pub struct Newcomer {
    pub root: Gd<Node>,
    pub body: Gd<Node>,
    pub brain: BrainNode,
}

impl Stage {
    /// Adds one enemy beside the body of `summoner`, on its side.
    pub(super) fn summon(&self, summoner: EnemyId, summons: &Summons) -> Option<()> {
        let state_id = self.fight().next_summoned_id();
        let id =
            self.make_summoned(Some(summoner), summons, &state_id, || self.place_of(summoner))?;
        self.read_targets_of(id, false, None);
        self.fight_mut().bind_summoned(summoner, summons, id);
        self.show(id);
        let brain = self.brain(id)?.into_gd();
        scene::emit(&self.brain(summoner)?.into_gd(), "summoned", vslice![brain]);
        Some(())
    }

    pub fn adapt_summons(&self, adapter: Callable) {
        self.bindings.borrow_mut().scenes.adapter = Some(adapter);
    }

    /// The node that an enemy's body is under, and its side.
    pub(super) fn place_of(&self, id: EnemyId) -> Option<(Gd<Node>, Side)> {
        let side = self.brain(id)?.dyn_bind().side();
        Some((self.body(id)?.get_parent()?, side))
    }

    /// `place` is asked last, since making a scene runs scripts.
    pub(super) fn make_summoned(
        &self,
        summoner: Option<EnemyId>,
        summons: &Summons,
        state_id: &str,
        place: impl FnOnce() -> Option<(Gd<Node>, Side)>,
    ) -> Option<EnemyId> {
        let made = match &summons.decoy {
            Some(decoy) => Ok(self.likeness_of(summoner?, decoy.alpha)?),
            None => self.instantiate(&summons.scene, summoner.is_some()),
        };
        let Newcomer { mut root, body, mut brain } =
            made.inspect_err(|fault| self.refuse(summoner, summons, fault)).ok()?;
        let Some((mut home, side)) = place() else {
            root.free();
            return None;
        };
        brain.dyn_bind_mut().set_side(side);
        brain.dyn_bind_mut().set_own_state_id(state_id.into());
        // The same on every machine, as a MultiplayerSpawner needs.
        let name = format!(
            "{}_{}",
            root.get_name(),
            state_id.trim_start_matches(|it: char| !it.is_numeric())
        );
        root.set_name(&name);
        let setup = brain.dyn_bind().setup();
        match (body.clone().try_cast(), setup.top_down) {
            (Ok(body), _) => stand(&body, setup.front, &home, summons),
            (_, own) => {
                let floor = self.space().top_down().or(own.map(|own| own.floor));
                floor.into_iter().for_each(|floor| stand_2d(&body, floor, &home, summons));
                brain.set("facing", &to_godot_2d(summons.facing).to_variant());
            }
        }
        home.add_child_ex(&root).force_readable_name(true).done();
        if root.is_instance_valid() && root.get_parent().is_none() {
            root.queue_free();
        }

        let brain = scene::alive_dyn(&brain).filter(|brain| brain.dyn_bind().is_on(self))?;
        let id = self.bind(&brain)?;
        self.bindings.borrow_mut().scenes.roots.insert(id, root.instance_id_unchecked());
        Some(id)
    }

    /// The scenes of the summoned enemies that are still in the fight.
    pub(super) fn summoned_roots(&self) -> Vec<(EnemyId, Gd<Node>)> {
        let roots = &mut self.bindings.borrow_mut().scenes.roots;
        roots.retain(|id, _| self.fight().enemy(id).is_some());
        roots.iter().filter_map(|(id, &root)| Some((id, scene::from_id(Some(root))?))).collect()
    }

    /// Godot frees nodes at the end of a frame, which would come later in a rollback's replay than it first did.
    pub(super) fn remove_finished_summons(&self) {
        for (id, root) in self.summoned_roots() {
            // A load may have made a decoy again just after it died.
            let is_dead_decoy =
                self.fight().enemy(id).is_some_and(|it| it.is_decoy() && it.state() == State::Dead);
            if is_dead_decoy || root.is_queued_for_deletion() {
                self.unsummon(id);
            }
        }
    }

    /// Takes a summoned enemy away with no signal.
    pub(super) fn unsummon(&self, id: EnemyId) -> Option<()> {
        let root = self.bindings.borrow_mut().scenes.roots.remove(id);
        let brain = self.brain(id);
        self.remove(id);
        brain.iter().for_each(|brain| self.release_state_id(brain.instance_id()));
        let mut root: Gd<Node> = scene::from_id(root)?;
        root.queue_free();
        root.get_parent()?.remove_child(&root);
        Some(())
    }

    /// The error says what is wrong with the scene, and how to mend it.
    fn instantiate(&self, path: &str, has_summoner: bool) -> Result<Newcomer, &'static str> {
        let root = self.scene(path).and_then(|scene| scene.instantiate()).ok_or(
            "cannot be loaded as a scene. Correct the `scene` of that attack's summon in the table",
        )?;
        let adapter = self.bindings.borrow().scenes.adapter.clone().filter(Callable::is_valid);
        let root = adapter.and_then(|it| it.call(vslice![root]).try_to().ok()).unwrap_or(root);
        let with_body = |node: &Gd<Node>| {
            let (brain, body) = (scene::as_dyn::<_, dyn Brain>(node.clone())?, node.get_parent()?);
            let is_sound = match brain.dyn_bind().space().top_down() {
                Some(_) => body.is_dynamic_class_of::<CharacterBody2D>(),
                None => body.is_dynamic_class_of::<CharacterBody3D>(),
            };
            // A save may hold none but summoned enemies, which then decide on the space.
            (is_sound && (!has_summoner || self.space().suits(&body))).then_some((brain, body))
        };
        match scene::find_below(&root, with_body) {
            Some((brain, body)) => Ok(Newcomer { root, body, brain }),
            None => {
                root.free();
                Err(match self.space().top_down() {
                    None => {
                        "has no EnemyBrain under a CharacterBody3D. Add one, or summon another scene"
                    }
                    Some(_) => {
                        "has no EnemyBrainTopDown under a CharacterBody2D. Add one, or summon another scene"
                    }
                })
            }
        }
    }

    fn scene(&self, path: &str) -> Option<Gd<PackedScene>> {
        let known = self.bindings.borrow().scenes.by_path.get(path).cloned();
        known.or_else(|| {
            let mut loader = ResourceLoader::singleton();
            let exists = loader.exists_ex(path).type_hint("PackedScene").done();
            let scene: Gd<PackedScene> = exists.then(|| try_load(path))?.ok()?;
            self.bindings.borrow_mut().scenes.by_path.insert(path.into(), scene.clone());
            Some(scene)
        })
    }

    fn refuse(&self, summoner: Option<EnemyId>, summons: &Summons, fault: &str) {
        self.fight_mut().refuse_summons(summons);
        let row = self.fight().enemy(summoner.unwrap_or_default()).and_then(|enemy| {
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

/// As [`stand`], for a body that is seen from above, which is not turned.
fn stand_2d(body: &Gd<Node>, floor: Floor2D, home: &Gd<Node>, summons: &Summons) {
    let holders = scene::lineage(body.clone()).map_while(|node| node.try_cast::<Node2D>().ok());
    let holders: Vec<_> = holders.collect();
    let Some(mut outermost) = holders.last().cloned() else { return };
    let space = (home.clone().try_cast::<Node2D>().ok())
        .filter(|it| it.is_inside_tree() && outermost.get_parent().is_none())
        .map(|parent| parent.get_global_transform())
        .filter(|it| !outermost.is_set_as_top_level() && it.determinant().is_normal())
        .unwrap_or(Transform2D::IDENTITY);
    let place = holders.iter().rev().fold(space, |outer, node| outer * node.get_transform());
    let offset = Extent::of_any_from_above(body, floor).map(|it| to_core(it.level_offset()));
    let shift = floor.to_pixels(summons.feet - offset.unwrap_or_default()) - place.origin;
    let moved = outermost.get_position() + space.affine_inverse().basis_xform(shift);
    outermost.set_position(moved);
}
