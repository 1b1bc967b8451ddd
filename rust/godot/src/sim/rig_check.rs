//! Warnings of what an enemy's table asks of its rig, and the rig lacks.

use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::json::{pick_one, quoted};
use enemy_attacks_core::kit::{Kit, Plan};
use enemy_attacks_core::table::Traits;
use godot::prelude::*;

use super::Stage;
use crate::scene;
use crate::view::actor::Actor;
use crate::view::clips::{NO_STATE_MACHINE, is_heard};

/// The metadata by which the room marks a 3D brain that stands for a top-down one.
const PICTURE_IN_THE_ROOM: &str = "_enemy_room_picture";

impl Stage {
    /// For an attack that has just started.
    pub(super) fn warn_of_attack(&self, id: EnemyId, plan: &Plan) {
        let kit = self.fight().enemy(id).map(|enemy| enemy.kit().clone());
        kit.into_iter().for_each(|kit| self.warn_of_missing_clips(&kit, plan));
        self.actor(id).into_iter().for_each(|actor| self.warn_of_rig(&actor, plan));
    }

    /// An enemy with no clips at all is a stand-in, and lacks nothing. Nor does a picture need bones.
    pub(super) fn warn_of_missing_bones(&self, actor: &Actor, kit: &Kit) {
        let is_picture = |brain: Gd<Node>| brain.has_meta(PICTURE_IN_THE_ROOM);
        if self.space().top_down().is_some() || scene::alive(&actor.brain).is_some_and(is_picture) {
            return;
        }
        let of_hits = kit.plans().iter().flat_map(|plan| {
            plan.missing_bones().map(|bone| (bone, "attack", &plan.attack().id, "an arc stands in"))
        });
        let of_parts = kit.entry().traits.parts.iter().filter_map(|(name, part)| {
            Some((part.bone.as_deref()?, "part", name, "only a hit that names the part strikes it"))
        });
        for (bone, what, name, result) in of_hits.chain(of_parts) {
            if kit.rig().names().is_empty() || actor.has_joint(bone) {
                continue;
            }
            let enemy = quoted(&kit.stats().id);
            self.warnings.once_for(format!("bone {enemy} {bone}"), || {
                let fix = pick_one(bone, actor.joint_names().iter().map(String::as_str));
                format!(
                    "The {what} {} of the enemy {enemy} names the bone {}, which its rig lacks, so \
                     {result}. Correct the table: {fix}",
                    quoted(name),
                    quoted(bone),
                )
            });
        }
    }

    /// For an enemy that has just blocked or had its poise broken, and so wants the clip at `key`.
    pub(super) fn warn_of_missing_clip(
        &self,
        id: EnemyId,
        key: &str,
        token: fn(&Traits) -> Option<&String>,
    ) {
        let Some(kit) = self.fight().enemy(id).map(|enemy| enemy.kit().clone()) else { return };
        let names = kit.rig().names();
        if let Some(token) =
            token(&kit.entry().traits).filter(|it| !names.is_empty() && kit.clip(it).is_none())
        {
            let enemy = quoted(&kit.stats().id);
            self.warnings.once_for(format!("{key} {enemy} {token}"), || {
                let fix = pick_one(token, names.iter().map(String::as_str));
                format!(
                    "The enemy {enemy} has no clip for its {key} {}. Correct the table: {fix}",
                    quoted(token)
                )
            });
        }
    }

    fn warn_of_rig(&self, actor: &Actor, plan: &Plan) {
        let attack = plan.attack();
        if let Some(bone) = attack.motion_bone.as_ref().filter(|bone| actor.lacks_bone(bone)) {
            self.warnings.once(format!(
                "The attack {:?} has the motion_bone {bone:?}, and its rig has no such bone. \
                 Correct the name in the table.",
                attack.id
            ));
        }
        if actor.has_foreign_rig()
            && let Some(brain) = scene::alive(&actor.brain).filter(|brain| !is_heard(brain))
        {
            self.warnings.once_for(format!("foreign rig {}", attack.id), || {
                format!("{}: {NO_STATE_MACHINE}", scene::describe(&brain))
            });
        }
    }

    fn warn_of_missing_clips(&self, kit: &Kit, plan: &Plan) {
        for token in plan.missing_clips().iter().filter(|_| !kit.rig().names().is_empty()) {
            self.warnings.once(format!(
                "The enemy {:?} has no clip for the token {token:?}, so its attack runs on a timer. Its clips are: {}. \
                 Correct the token in the table, or name the clip in EnemyBrain.clips.",
                kit.stats().id,
                kit.rig().names().join(", "),
            ));
        }
    }
}
