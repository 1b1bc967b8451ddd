//! An attack touches a target: asking for its answer, delivering the hit, and telling of it.

use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::fight::{Answer, Contact, Damage, EnemyId};
use godot::prelude::*;

use super::Stage;
use super::handlers::{Reply, is_true};
use crate::convert::to_number;
use crate::space::Space;
use crate::target::Hit;
use crate::{scene, target};

impl Stage {
    /// Answers a contact of an enemy, which may be gone.
    pub(super) fn resolve(&self, id: EnemyId, contact: &Contact) {
        let Some(target) = self.target_node(contact.target) else { return };
        let actor = self.actor(id);
        // Its body may have become a target since the attack began.
        if actor.as_ref().is_some_and(|actor| actor.body_id == target.instance_id()) {
            return;
        }
        let Some(outcome) = self.outcome_on(&target) else {
            return self.write_target(contact.target, None);
        };
        self.simulation.borrow_mut().replays.end_events();
        let (hit, brain) =
            (describe(contact, self.space()), actor.as_ref().map(|actor| &actor.brain));
        let mut answer = match outcome {
            Outcome::Hit => contact.allows(self.ask_for_answer(id, contact, &target, &hit)),
            Outcome::Dodged => Answer::Dodged,
        };
        self.note_event(id, (answer.name(), &contact.plan.attack().id));
        // The hit may change the scene, and so take this one out of the tree.
        let director = self.director().map(DynGd::into_gd);
        // Only dealing the hit to another enemy shows whether that one blocks it.
        let is_open = answer == Answer::Hit && self.victim(&target).is_some();
        if !is_open {
            self.fight_mut().answer(id, contact, answer);
        }
        if answer == Answer::Hit {
            let damage = self.fight().damage_of(id, contact);
            answer = contact.allows(self.hand_over(brain, &target, &hit, damage));
        }
        if is_open {
            self.fight_mut().answer(id, contact, answer);
        }
        tell_of_contact(brain, director, &target, answer, &hit);
        if let Some(area) = actor.as_ref().and_then(|actor| actor.area.as_ref()?.node())
            && matches!(answer, Answer::Hit | Answer::Dodged)
        {
            target::emit_outcome(&area, &target, answer.outcome());
        }
    }

    /// How a contact with `target` turns out now. `None` if it is not there to be hit.
    pub(super) fn outcome_on(&self, target: &Gd<Node>) -> Option<Outcome> {
        let can_be_fought = || self.can_be_fought(target.instance_id_unchecked());
        if self.is_plain_body(target) {
            return (can_be_fought() && target::is_present(target)).then_some(Outcome::Hit);
        }
        (target::is_alive(target) && can_be_fought()).then(|| target::outcome(target))
    }

    /// Delivers a 2D guard's hit, or tells of a dodge. Either node may have been freed.
    pub(super) fn finish_contact(
        &self,
        brain: Option<&Gd<Node>>,
        target: &Gd<Node>,
        outcome: Outcome,
        hit: &VarDictionary,
    ) {
        let director = self.director().map(DynGd::into_gd);
        if outcome == Outcome::Hit {
            self.hand_over(brain, target, hit, Damage::default());
        }
        tell_of_contact(brain, director, target, outcome.into(), hit);
    }

    fn ask_for_answer(
        &self,
        id: EnemyId,
        contact: &Contact,
        target: &Gd<Node>,
        hit: &VarDictionary,
    ) -> Answer {
        let question = || {
            let (mut question, attack) = (hit.duplicate_shallow(), contact.plan.attack());
            question.set("attacker", &scene::or_null(self.body(id).as_ref()));
            question.set("melee", contact.is_melee());
            question.set("blockable", attack.blockable);
            question.set("parryable", attack.parryable);
            question
        };
        target::answer(target, question, &self.warnings)
    }

    /// Gives a hit to the game's `hit_handler`, or else to its target. Returns how that met it.
    pub(super) fn hand_over(
        &self,
        brain: Option<&Gd<Node>>,
        target: &Gd<Node>,
        hit: &VarDictionary,
        damage: Damage<'static>,
    ) -> Answer {
        let arguments = [scene::or_null(brain), scene::or_null(Some(target)), hit.to_variant()];
        let handler = self.director().map(|director| director.dyn_bind().hit_handler());
        match self.call_handler("hit_handler", "brain, target, hit", handler, &arguments) {
            Reply::Handled => {}
            Reply::Unhandled => return self.deliver(brain, target, hit, damage),
            Reply::Awaits(coroutine) => self.deliver_after(coroutine, brain, target, hit, damage),
        }
        Answer::Hit
    }

    /// Until a handler that awaits has answered, it is unknown whether it has dealt the hit itself.
    fn deliver_after(
        &self,
        mut coroutine: Gd<Object>,
        brain: Option<&Gd<Node>>,
        target: &Gd<Node>,
        hit: &VarDictionary,
        damage: Damage<'static>,
    ) {
        self.warnings.once(
            "EnemyDirector.hit_handler awaits, so a hit that it does not handle arrives late, after \
             hit_landed. Return true or false at once, and await in another function."
                .into(),
        );
        let [brain, target] = [brain, Some(target)].map(|it| it.map(Gd::instance_id_unchecked));
        let hit = hit.clone();
        let deliver = self.callable(move |stage, answer| {
            let is_handled = answer.first().is_some_and(|answer| is_true(answer));
            if let Some(target) = scene::from_id(target).filter(|_| !is_handled) {
                stage.deliver(scene::from_id(brain).as_ref(), &target, &hit, damage);
            }
        });
        coroutine.connect("completed", &deliver);
    }

    /// The amount and the knockback are those of `hit`, which the game's handler may have changed.
    fn deliver(
        &self,
        brain: Option<&Gd<Node>>,
        target: &Gd<Node>,
        hit: &VarDictionary,
        mut damage: Damage,
    ) -> Answer {
        if let Some(id) = self.victim(target) {
            damage.amount = to_number(&hit.get_or_nil("damage")).unwrap_or(0.0);
            damage.knockback = self.space().metres(&hit.get_or_nil("knockback"));
            return self.carry_out(id, |fight| fight.meet(id, &damage));
        }
        let is_listening = || {
            let emitters = [brain.and_then(scene::alive), self.director().map(DynGd::into_gd)];
            emitters.iter().flatten().any(|node| node.has_connections("hit_landed"))
        };
        if target.is_instance_valid() {
            target::deliver(target, hit, is_listening, &self.warnings);
        }
        Answer::Hit
    }

    /// The enemy that takes the hits on `target`: its body needs no script to be hurt.
    fn victim(&self, target: &Gd<Node>) -> Option<EnemyId> {
        let id = self.enemy_of(scene::alive(target)?.instance_id())?;
        (!target.has_method("take_damage")).then_some(id)
    }
}

fn describe(contact: &Contact, space: Space) -> VarDictionary {
    let (attack, technique) = (contact.plan.attack(), contact.technique());
    Hit {
        attack_id: &attack.id,
        kind: attack.kind.name(),
        damage: contact.damage,
        knockback: space.vector(contact.knockback()),
        knockdown: contact.knockdown(),
        technique: technique.map_or("", |(name, _)| name),
        element: technique.map_or("", |(_, technique)| &technique.element),
        status: contact.status(),
        position: space.vector(contact.position),
        direction: space.direction(contact.direction),
    }
    .to_dictionary()
}

/// Any of the nodes may have been freed.
pub(super) fn tell_of_contact(
    brain: Option<&Gd<Node>>,
    director: Option<Gd<Node>>,
    target: &Gd<Node>,
    answer: Answer,
    hit: &VarDictionary,
) {
    let arguments = || [scene::or_null(brain), scene::or_null(Some(target)), hit.to_variant()];
    let signal = match answer {
        Answer::Hit => "hit_landed",
        Answer::Blocked => "hit_blocked",
        Answer::Parried => "hit_parried",
        _ => "hit_dodged",
    };
    if let Some(brain) = brain {
        scene::emit(brain, signal, &arguments()[1..]);
    }
    if let Some(director) = director.filter(|_| answer == Answer::Hit) {
        scene::emit(&director, signal, &arguments());
    }
}
