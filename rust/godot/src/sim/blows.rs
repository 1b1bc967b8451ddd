//! A hit that the game deals to an enemy: who is behind it, and which part it strikes.

use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::fight::{Damage, EnemyId};
use glam::DVec3;
use godot::classes::BoneAttachment3D;
use godot::prelude::*;

use super::Stage;
use crate::arguments::HitDetails;
use crate::scene;

/// Metres from a part's bone within which a source strikes that part.
const BESIDE_A_BONE: f32 = 0.5;

impl Stage {
    /// Returns the health that the enemy lost.
    pub fn take_hit(
        &self,
        id: EnemyId,
        amount: f64,
        knockback: DVec3,
        details: &HitDetails,
    ) -> i64 {
        let mut damage = Damage::new(amount, knockback);
        (damage.poise, damage.unblockable) = (details.poise, details.unblockable);
        damage.part = details.part.as_deref();
        let Some(source) = scene::from_id::<Node>(details.source) else {
            return self.order(id, |fight| fight.deal(id, &damage));
        };

        let (body, side) = (self.body(id), self.brain(id).map(|brain| brain.dyn_bind().side()));
        let is_own = body.is_some_and(|it| {
            source.instance_id() == it.instance_id() || it.is_ancestor_of(&source)
        });
        let beside = damage.part.is_none().then(|| self.part_beside(id, &source, is_own)).flatten();
        damage.part = damage.part.or(beside.as_deref());
        // One of its own hurtboxes says nothing of where the hit came from.
        if let Some(side) = side.filter(|_| !is_own) {
            let dealer = self.dealer(&source, &side.target_group);
            damage.origin = self.place_of_target(dealer.as_ref().unwrap_or(&source));
            damage.is_from_a_friend =
                side.spares_group() && dealer.iter().any(|it| it.is_in_group(&side.target_group));
            damage.source = dealer.map(|node| self.row_of(node));
        }
        self.aimed_order(id, damage.source, |fight| fight.deal(id, &damage))
    }

    /// The character that `source` is or is carried by. A bullet has none, and is not chased.
    fn dealer(&self, source: &Gd<Node>, group: &StringName) -> Option<Gd<Node>> {
        let fights = |node: &Gd<Node>| {
            self.bindings.borrow().targets.id_of(node.instance_id()).is_some()
                || self.enemy_of(node.instance_id()).is_some()
                || node.is_in_group(group)
                || node.has_method("take_damage")
        };
        scene::lineage(source.clone()).filter(|node| self.space().suits(node)).find(fights)
    }

    fn row_of(&self, node: Gd<Node>) -> TargetId {
        let is_plain = self.is_plain_body(&node);
        let enemy = self.enemy_of(node.instance_id()).filter(|_| is_plain);
        let own = enemy.and_then(|id| Some(self.fight().enemy(id)?.as_target()));
        own.unwrap_or_else(|| self.name_target(node))
    }

    /// The part whose bone is nearest `source`, as the rig is posed now. A node of the enemy's own
    /// counts as being at the bone that it is attached to.
    fn part_beside(&self, id: EnemyId, source: &Gd<Node>, is_own: bool) -> Option<String> {
        let (kit, actor) = (self.fight().enemy(id)?.kit().clone(), self.actor(id)?);
        let attachment = scene::lineage(source.clone())
            .find_map(|node| node.try_cast::<BoneAttachment3D>().ok().filter(|_| is_own));
        let attached = attachment.and_then(|it| actor.bone_place(&it.get_bone_name().to_string()));
        let place = attached.or_else(|| place_of(source.clone()))?;
        let distances = kit.entry().traits.parts.iter().filter_map(|(name, part)| {
            Some((name, actor.bone_place(part.bone.as_ref()?)?.distance_to(place)))
        });
        let near = distances.filter(|&(_, metres)| metres <= BESIDE_A_BONE);
        Some(near.min_by(|a, b| a.1.total_cmp(&b.1))?.0.clone())
    }
}

fn place_of(node: Gd<Node>) -> Option<Vector3> {
    let node = node.try_cast::<Node3D>().ok().filter(|node| node.is_inside_tree())?;
    Some(node.get_global_position())
}
