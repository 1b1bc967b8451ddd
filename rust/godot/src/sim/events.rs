//! The 3D fight's events as signals, and its questions put to the game.

use enemy_attacks_core::fight::{Cast, Contact, EnemyId, Event, Happening};
use enemy_attacks_core::kit::Plan;
use godot::prelude::*;

use super::Stage;
use super::handlers::Answer;
use crate::convert::to_godot;
use crate::target::Hit;
use crate::view::actor::Actor;
use crate::view::clips::{NO_STATE_MACHINE, is_heard};
use crate::{scene, target};

impl Stage {
    pub(super) fn emit_enemy_event(&self, Event { enemy: id, what }: Event) {
        let actor = self.actor(id);
        let actor = actor.as_deref();
        let emit = |signal, arguments: &[Variant]| {
            if let Some(actor) = actor {
                scene::emit(&actor.brain, signal, arguments);
            }
        };
        let of_attack = |signal, plan: &Plan| emit(signal, &[plan.attack().id.to_variant()]);
        match what {
            Happening::StateChanged(from, to) => {
                // It may have come of an order to another enemy, such as a leader's death.
                self.show(id);
                emit("state_changed", &[(from as i64).to_variant(), (to as i64).to_variant()]);
            }
            Happening::AttackStarted(plan) => {
                self.warn_of_missing_clips(id, &plan);
                actor.into_iter().for_each(|actor| self.warn_of_rig(actor, &plan));
                of_attack("attack_started", &plan);
            }
            Happening::StrikeStarted(plan) => of_attack("strike_started", &plan),
            Happening::WindowOpened(plan) => of_attack("window_opened", &plan),
            Happening::WindowClosed(plan) => of_attack("window_closed", &plan),
            Happening::AttackFinished(plan) => of_attack("attack_finished", &plan),
            Happening::AttackCancelled(plan) => of_attack("attack_cancelled", &plan),
            Happening::Contact(contact) => self.resolve(id, actor, &contact),
            Happening::Cast(cast) => self.offer(id, actor, &cast),
            Happening::ShotReleased { shot, position } => {
                let (scene, muzzle) =
                    self.brain(id).map(|brain| brain.dyn_bind().shot_look()).unwrap_or_default();
                self.bindings.borrow_mut().shots.customize(shot, scene, muzzle);
                emit("shot_released", &[muzzle.unwrap_or(to_godot(position)).to_variant()]);
            }
            Happening::ShotEnded { position, reason, .. } => {
                emit("shot_ended", &[to_godot(position).to_variant(), reason.name().to_variant()]);
            }
            Happening::Blast { plan, position } => {
                self.bindings.borrow_mut().shots.add_blast(&plan, position)
            }
            Happening::Damaged(amount) => emit("damaged", &[amount.to_variant()]),
            Happening::Died => emit("died", &[]),
            Happening::DeathFinished => emit("death_finished", &[]),
        }
    }

    fn resolve(&self, id: EnemyId, actor: Option<&Actor>, contact: &Contact) {
        let Some(target) = self.target_node(contact.target).map(Gd::upcast::<Node>) else { return };
        // Its body may have become a target since the attack began.
        if actor.is_some_and(|actor| actor.body_id == target.instance_id()) {
            return;
        }
        let Some(outcome) = self.outcome_on(&target) else {
            return self.write_target(contact.target, None);
        };
        self.fight_mut().resolve(id, contact, outcome);

        let (attack, technique) = (contact.plan.attack(), contact.plan.technique());
        let hit = Hit {
            attack_id: &attack.id,
            kind: attack.kind.name(),
            damage: contact.damage,
            knockback: to_godot(contact.knockback()).to_variant(),
            knockdown: attack.knockdown,
            technique: technique.and(attack.tech.as_deref()).unwrap_or_default(),
            element: technique.map_or("", |technique| &technique.element),
            status: contact.status(),
            position: to_godot(contact.position).to_variant(),
            direction: to_godot(contact.direction).to_variant(),
        }
        .to_dictionary();
        self.finish_contact(actor.map(|actor| &actor.brain), &target, outcome, &hit);
        if let Some(area) = actor.and_then(|actor| actor.area.as_ref()?.node()) {
            target::emit_outcome(&area, &target, outcome);
        }
    }

    fn offer(&self, id: EnemyId, actor: Option<&Actor>, cast: &Cast) {
        let attack = cast.plan.attack();
        let caster = actor.and_then(|actor| scene::from_id::<Node>(Some(actor.body_id)));
        let details: VarDictionary = vdict! {
            "technique" => attack.tech.as_deref().unwrap_or_default(),
            "caster" => &scene::or_null(caster.as_ref()),
            "target" => &scene::or_null(cast.target.and_then(|target| self.target_node(target)).as_ref()),
            "origin" => to_godot(cast.origin),
            "direction" => to_godot(cast.direction),
            "range" => attack.hit_reach,
            "damage" => cast.damage,
        };
        let handler = self.director().map(|director| director.dyn_bind().technique_handler());
        let answer =
            self.call_handler("technique_handler", "cast", handler, &[details.to_variant()]);
        if let Answer::Awaits(_) = answer {
            self.warnings.once(
                "EnemyDirector.technique_handler awaits, and a cast cannot wait for its answer, so \
                 nothing is released. Return true or false at once, and await in another function."
                    .into(),
            );
        }
        if !matches!(answer, Answer::Unhandled) {
            self.fight_mut().withhold(id, cast);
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

    /// An enemy with no clips at all is a stand-in, and lacks nothing.
    fn warn_of_missing_clips(&self, id: EnemyId, plan: &Plan) {
        let Some(kit) = self.fight().enemy(id).map(|enemy| enemy.kit().clone()) else { return };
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
