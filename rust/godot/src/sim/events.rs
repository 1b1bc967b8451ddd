//! The core's events as signals, and its questions put to the game.

use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::fight::{Cast, Contact, EnemyId, Event, Happening};
use enemy_attacks_core::kit::Plan;
use godot::prelude::*;

use super::Stage;
use crate::convert::to_godot;
use crate::nodes::brain::EnemyBrain;
use crate::target::Hit;
use crate::view::actor::Actor;
use crate::view::clips::{NO_STATE_MACHINE, is_heard};
use crate::{scene, target};

/// More events than this in one go, and this for each enemy, come of handlers that never end.
const MOST_EVENTS: usize = 10_000;
const EVENTS_OF_ONE: usize = 256;

impl Stage {
    /// Emits what has happened, oldest first. What handlers cause meanwhile waits its turn, so every
    /// listener hears one order. True if there was anything.
    pub fn announce(&self) -> bool {
        let Ok(_announcing) = self.announcing.try_borrow_mut() else { return false };
        let most = MOST_EVENTS + EVENTS_OF_ONE * self.actors.borrow().len();
        let next = || self.fight.borrow_mut().next_event();
        let count = std::iter::from_fn(next).take(most).map(|it| self.announce_one(it)).count();
        if count == most {
            self.warnings.once(
                "Signal handlers keep setting each other off, as take_hit() does inside `damaged`. \
                 Their signals are put off so that the game does not hang. Break the loop."
                    .into(),
            );
        }
        if count > 0 && self.stepping.try_borrow().is_err() {
            self.rebind_changed();
        }
        count > 0
    }

    /// Emits an enemy's signals ahead of their turn, since it will not be here by then.
    pub fn announce_last_words(&self, id: EnemyId) {
        let _announcing = self.announcing.try_borrow_mut();
        let next = || self.fight.borrow_mut().next_event_of(id);
        std::iter::from_fn(next).take(EVENTS_OF_ONE).for_each(|event| self.announce_one(event));
    }

    fn announce_one(&self, Event { enemy: id, what }: Event) {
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
                let brain = actor
                    .and_then(|actor| scene::alive(&actor.brain)?.try_cast::<EnemyBrain>().ok());
                let (scene, muzzle) =
                    brain.map(|brain| brain.bind().shot_look()).unwrap_or_default();
                self.shots.borrow_mut().customize(shot, scene, muzzle);
                emit("shot_released", &[muzzle.unwrap_or(to_godot(position)).to_variant()]);
            }
            Happening::ShotEnded { position, reason, .. } => {
                emit("shot_ended", &[to_godot(position).to_variant(), reason.name().to_variant()]);
            }
            Happening::Blast { plan, position } => {
                self.shots.borrow_mut().add_blast(&plan, position)
            }
            Happening::Damaged(amount) => emit("damaged", &[amount.to_variant()]),
            Happening::Died => emit("died", &[]),
            Happening::DeathFinished => emit("death_finished", &[]),
        }
    }

    fn resolve(&self, id: EnemyId, actor: Option<&Actor>, contact: &Contact) {
        let Some(target) =
            self.target_node(contact.target).map(Gd::upcast::<Node>).filter(target::is_alive)
        else {
            return;
        };
        // Its body may have become a target since the attack began.
        let is_itself = actor.is_some_and(|actor| actor.body_id == target.instance_id());
        if is_itself || !self.can_be_fought(target.instance_id()) {
            return;
        }
        let outcome = target::outcome(&target);
        self.fight.borrow_mut().resolve(id, contact, outcome);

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
        let brain = actor.map(|actor| &actor.brain);
        match (outcome, brain) {
            (Outcome::Hit, _) => self.land_hit(brain, &target, &hit),
            (Outcome::Dodged, Some(brain)) => {
                scene::emit(
                    brain,
                    "hit_dodged",
                    &[scene::or_null(Some(&target)), hit.to_variant()],
                );
            }
            (Outcome::Dodged, None) => {}
        }
        if let Some(area) = actor.and_then(|actor| actor.area.as_ref()) {
            crate::nodes::arc_area::announce(area, &target, outcome);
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
        let handler = self.director().map(|director| director.bind().technique_handler.clone());
        if self.is_handled("technique_handler", "cast", handler, &[details.to_variant()]) {
            self.fight.borrow_mut().withhold(id, cast);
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
